"""Withhold a verdict that only a convention of a matrix decomposition causes."""

from collections.abc import Hashable, Iterator, Sequence
from dataclasses import replace
from itertools import islice

from leanbridge import ir, limits
from leanbridge.deadline import DeadlineExceededError
from leanbridge.ir import Claim, Node
from leanbridge.kernel.driver import Conclusion, Strategy
from leanbridge.numerics.arithmetic import zip_equal_length
from leanbridge.numerics.evaluator import Evaluator
from leanbridge.numerics.values import (
    Choices,
    ConventionError,
    Environment,
    ResourceLimitError,
    UndefinedValueError,
    Value,
)
from leanbridge.results import Verdict

_CONVENTIONS = "the signs of a decomposition's vectors, or the order of `eig`"
_ADVICE = "Compare `abs(...)` or `sorted(...)`, or state a property that every choice has."


class _ShortCircuitEvaluator(Evaluator):
    """Stops comparing an array with its figures at the first mismatch, so that it reads few signs."""

    def evaluate_node(self, node: Node, env: Environment) -> Value:
        """The value of `node`, where that is defined."""
        if node.op != "all" or node.args[0].op != "zip_with":
            return super().evaluate_node(node, env)
        elements = self._split_elements(node.args[0], env)
        return all(self.evaluate_node(_substitute_arguments(node.args[1], [element]), env) for element in elements)

    def _split_elements(self, node: Node, env: Environment) -> list[Node]:
        """An expression for each element of the list `node`. Elementwise operations are left unevaluated."""
        if node.op in ("map", "zip_with"):
            operands = [self._split_elements(operand, env) for operand in node.args[:-1]]
            rows = zip_equal_length(*operands) if node.op == "zip_with" else zip(*operands, strict=True)
            return [_substitute_arguments(node.args[-1], row) for row in rows]
        variables = {ir.make_variable("element", node.type.element): value for value in self.evaluate_node(node, env)}
        env.update(variables)
        return list(variables)


def _substitute_arguments(function: Node, arguments: Sequence[Node]) -> Node:
    """The body of nested `lambda` nodes, with `arguments` in place of their variables."""
    replacements = {}
    for argument in arguments:
        variable, function = function.args
        replacements[variable] = argument
    return ir.rewrite_nodes(function, replacements.get)


def respect_conventions(claim: Claim, strategy: Strategy) -> Strategy:
    """Run `strategy`. The claim is `unknown` if it fails, but may hold under another convention."""
    conclusion = yield from strategy
    if "conventions" not in claim.features or (conclusion.attempt and conclusion.attempt.verdict == Verdict.PROVED):
        return conclusion
    try:
        if "infinite" not in claim.features:
            message = _search_conventions(claim, has_verdict=conclusion.attempt is not None)
        elif conclusion.attempt and _may_read_convention(claim.body, None, set()):
            message = f"It fails, but it may depend on {_CONVENTIONS}, which are conventions."
        else:
            message = None
    except ConventionError as error:
        message = f"It has no verdict: {error}."
    except DeadlineExceededError:
        if not conclusion.attempt:
            return replace(conclusion, repeatable=False)
        message = f"It fails, but the timeout was reached before other choices of {_CONVENTIONS} were ruled out."
        return Conclusion(None, message, repeatable=False)
    return Conclusion(None, message) if message else conclusion


def _search_conventions(claim: Claim, *, has_verdict: bool) -> str | None:
    """Why the verdict is withheld, or `None` if `claim` fails under every convention."""
    step_count = 0
    for count, (holds, steps) in enumerate(_evaluate_alternatives(claim, {})):
        if not has_verdict:
            return None
        if holds:
            return f"It fails only because of a convention: it holds with another choice of {_CONVENTIONS}. {_ADVICE}"
        step_count += steps
        if holds is None or count >= limits.CONVENTION_CHOICES or (count and step_count > limits.MAX_EVALUATION_STEPS):
            return f"It fails, but there are too many choices of {_CONVENTIONS} to rule out a convention. {_ADVICE}"
    return None


def _evaluate_alternatives(claim: Claim, selected: dict[Hashable, int]) -> Iterator[tuple[bool | None, int]]:
    """For each extension of `selected` to the conventions that `claim` reads: whether it holds, and the step count."""
    evaluator = _ShortCircuitEvaluator()
    evaluator.choices = choices = Choices(selected)
    holds: bool | None
    try:
        holds = evaluator.run_with_precision(
            lambda: all(evaluator.evaluate_node(part, {}) for part in (claim.body, claim.inhabited) if part)
        )
    except UndefinedValueError:
        holds = False
    except ConventionError:
        raise
    except ResourceLimitError:
        holds = None
    if holds is None and not choices.option_counts:
        holds = False
    yield holds, evaluator.steps
    fixed = dict(selected)
    for key, option_count in choices.option_counts.items():
        if key not in selected:
            for option in islice(range(1, option_count), limits.CONVENTION_CHOICES + 1):
                yield from _evaluate_alternatives(claim, fixed | {key: option})
            fixed[key] = 0


def _may_read_convention(node: Node, component: int | None, visited: set[tuple[Node, int | None]]) -> bool:
    """Whether `node`, or that `component` of it if it is a tuple, reaches an operation whose value is a convention."""
    if (node, component) in visited:
        return False
    visited.add((node, component))
    if node.op in ("up_to_sign", "eigenvalue_order"):
        return True
    children: list[tuple[Node, int | None]] = [(arg, None) for arg in node.args]
    if node.op == "projection":
        children = [(node.args[0], node.data)]
    elif node.op == "tuple" and component is not None:
        children = [children[component]]
    elif node.op in ("let", "given"):  # the body of a `let` reaches its value through `given`
        children = [(node.args[-1], component)]
    elif node.op == "call":
        children.append((node.data.body, component))
    return any(_may_read_convention(child, part, visited) for child, part in children)
