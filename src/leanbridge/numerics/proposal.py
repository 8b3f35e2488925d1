"""Propose a verdict for a claim by evaluating it, with a message that explains it."""

import operator
from collections.abc import Iterator
from dataclasses import dataclass, field
from fractions import Fraction

from leanbridge.compiler.figures import Figure, Figures
from leanbridge.ir import Node, walk_nodes
from leanbridge.numerics.big_numbers import apply_operator, compute_floor
from leanbridge.numerics.evaluator import Evaluator
from leanbridge.numerics.values import (
    Environment,
    ResourceLimitError,
    UndefinedValueError,
    Value,
    convert_decimal,
    format_binding,
    format_fixed_point,
    format_number,
    format_result,
    format_value,
)

_COMPARISONS = frozenset(["eq", "ne", "lt", "le", "gt", "ge", "same", "iff", "member"])
_LITERAL_FORMS = frozenset(["list", "tuple", "neg"])
VACUOUS_MESSAGE = "no point meets its premises, so it says nothing"
_MAX_QUOTED_CHARACTERS = 200
_MAX_LISTED_ELEMENTS = 1000


@dataclass(slots=True)
class Proposal:
    """What evaluation suggests: `proved`, `refuted`, `undefined`, `vacuous`, or `unknown` at a limit."""

    verdict: str
    message: str = ""
    counterexample: dict[str, str] = field(default_factory=dict)
    tie_digits: int | None = None
    cost: int = 0  # the estimate of `cost_model`, excluding constants


def propose_verdict(
    evaluator: Evaluator, claim: Node, env: Environment | None = None, inhabited: Node | None = None
) -> Proposal:
    """Evaluate a truth value, with `env` giving its free variables. It is vacuous if `inhabited` is false."""
    for indexes in evaluator.read_columns:
        indexes.clear()

    def evaluate_claim() -> Proposal:
        proposal, bindings = Proposal("proved"), dict(env or {})
        try:
            holds, proposal.cost = evaluator.evaluate_node(claim, bindings), evaluator.cost
            if not holds:
                proposal.verdict, evaluator.steps = "refuted", 0
                _explain_failure(evaluator, claim, bindings, proposal, {})
            elif inhabited:
                evaluator.steps = 0
                if not evaluator.evaluate_node(inhabited, bindings):
                    return Proposal("vacuous", VACUOUS_MESSAGE, cost=evaluator.cost)
        except UndefinedValueError as undefined:
            return Proposal("undefined", describe_undefined(undefined), cost=evaluator.cost)
        return proposal

    try:
        proposal = evaluator.run_with_precision(evaluate_claim)
    except ResourceLimitError as limit:
        return Proposal("unknown", str(limit))
    proposal.tie_digits = evaluator.tie_digits
    return proposal


def describe_value(node: Node) -> str:
    """An expression's value in full, or why it has none."""
    evaluator = Evaluator()
    try:
        return evaluator.run_with_precision(
            lambda: format_value(evaluator.evaluate_node(node, {}), node.type, _MAX_LISTED_ELEMENTS, hide_unread=False)
        )
    except UndefinedValueError as undefined:
        return f"undefined: {describe_undefined(undefined)}"
    except ResourceLimitError as limit:
        return f"unknown: {limit}"


def describe_undefined(undefined: UndefinedValueError) -> str:
    """Describe the undefined subexpression, the reason, and the values of its variables."""
    subject = _quote_source(undefined.node) if undefined.node else "the claim"
    return f"{subject} has no value: {undefined.reason}{_format_bindings(undefined.names)}"


def _quote_source(node: Node) -> str:
    text = node.source.text if node.source else ""
    return (
        f"`{text if len(text) <= _MAX_QUOTED_CHARACTERS else text[:_MAX_QUOTED_CHARACTERS] + ' ...'}`"
        if text
        else "the claim"
    )


def _format_bindings(names: dict[str, str]) -> str:
    return f" (where {', '.join(f'{name} = {value}' for name, value in names.items())})" if names else ""


def _explain_failure(
    evaluator: Evaluator, node: Node, env: Environment, proposal: Proposal, names: dict[str, str]
) -> None:
    """Find the smallest false subexpression of `node`, and set the message of `proposal`."""
    op, args = node.op, node.args
    inner: Node | None = None
    if op == "and":
        inner = args[1] if evaluator.evaluate_node(args[0], env) else args[0]
    elif op in ("implies", "require") or (op == "let" and node.data is None and args[1].op != "bool"):
        env[args[0]] = evaluator.evaluate_node(args[0], env)
        inner = args[1]
    elif op == "if":
        inner = args[1 if evaluator.evaluate_node(args[0], env) else 2]
    elif op == "call" and not node.data.in_prelude:
        env = {bound: evaluator.evaluate_node(arg, env) for bound, arg in zip(node.data.parameters, args, strict=True)}
        names = {bound.data: format_binding(value, bound.type) for bound, value in env.items()}
        inner = node.data.body
    elif op == "all" and args[1].data:
        entries = evaluator.evaluate_node(args[0], env)
        env[args[1].args[0]] = entries[evaluator.map_lambda(args[1], entries, env).index(False)]
        point = {
            name: format_binding(evaluator.evaluate_node(part, env), part.type) for name, part in args[1].data.items()
        }
        proposal.counterexample |= point
        names, inner = names | point, args[1].args[1]
    if inner is not None and inner.op != "var":
        _explain_failure(evaluator, inner, env, proposal, names)
    else:
        proposal.message = (
            f"{_quote_source(node)} is false{_format_bindings(names)}{_describe_operands(evaluator, node, env)}"
        )


def _describe_operands(evaluator: Evaluator, node: Node, env: Environment) -> str:
    if node.op == "not" and node.args[0].op in _COMPARISONS:
        node = node.args[0]
    if node.op == "let" and node.data is not None:
        value = evaluator.evaluate_node(node.args[0], env)
        description = f": the left side is {format_result(value, node.args[0].type)}"
        return description if node.data == "±" else description + _describe_corrections(value, node.data)
    if node.op not in _COMPARISONS:
        return ": no entry makes it true" if node.op == "any" else ""
    values = [evaluator.evaluate_node(side, env) for side in node.args]
    left, right = (format_result(value, side.type) for value, side in zip(values, node.args, strict=True))
    is_literal = [_is_literal(side) for side in node.args]
    if node.args[1].op == "div" and all(map(_is_literal, node.args[1].args)):
        is_literal[1] = not is_literal[0]
    if is_literal[1] or is_literal[0]:
        description = f": the left side is {left}" if is_literal[1] else f": the right side is {right}"
    else:
        description = f": the left side is {left} and the right side is {right}"
    if node.op == "eq" and any(_is_rounding(side, value) for side, value in zip(node.args, values[::-1], strict=True)):
        return f"{description}; `=` is exact, so write a rounded figure after `≈` (or `~=`)"
    return description + (
        _describe_first_difference(node.args[0], *values) if node.op == "eq" and "..." in left + right else ""
    )


def _is_rounding(figure: Node, value: Value) -> bool:
    """Whether `figure` is a decimal numeral, or a list of numerals, within one unit of its last digit of `value`."""

    def is_close(node: Node, entry: Value) -> bool:
        if node.op == "list":
            return len(node.args) == len(entry) and all(map(is_close, node.args, entry, strict=True))
        if node.op == "neg":
            return is_close(node.args[0], -entry)
        if node.op != "number":
            return False
        units = apply_operator(operator.mul, entry, convert_decimal(1, -node.data.exponent))
        return bool(abs(units - node.data.mantissa) < 1)

    return is_close(figure, value) and any(node.op == "number" and node.data.exponent for node in walk_nodes(figure))


def _is_literal(node: Node) -> bool:
    return node.op in ("number", "string") or (node.op in _LITERAL_FORMS and all(map(_is_literal, node.args)))


def _describe_first_difference(side: Node, left: Value, right: Value) -> str:
    if side.type.kind != "list":
        return ""
    if len(left) != len(right):
        return f"; their lengths are {len(left)} and {len(right)}"
    index = next(index for index, (a, b) in enumerate(zip(left, right, strict=True)) if a != b)
    return f"; entry {index} is " + " and ".join(format_value(each[index], side.type.element) for each in (left, right))


def _describe_corrections(value: Value, figures: Figures) -> str:
    corrections = [
        (position, figure, correction)
        for position, number, figure in _pair_with_figures(value, figures, "")
        if (correction := _find_correction(number, figure))
    ]
    if len(corrections) == 1 and not corrections[0][0]:
        return f", so the figure should be {corrections[0][2]}"
    listed = [
        f"entry {position} should be {correction}, not {figure.syntax.text}"
        for position, figure, correction in corrections[:5]
    ]
    return "; " + "; ".join(listed) + (f"; and {len(corrections) - 5} more" if len(corrections) > 5 else "")


def _pair_with_figures(value: Value, figures: Figures, position: str) -> Iterator[tuple[str, Value, Figure]]:
    if not isinstance(value, tuple):
        assert isinstance(figures, Figure)
        yield position, value, figures
        return
    is_broadcast = _get_depth(value) > _get_depth(figures)
    for index, entry in enumerate(value):
        yield from _pair_with_figures(
            entry, figures if is_broadcast or isinstance(figures, Figure) else figures[index], f"{position}[{index}]"
        )


def _get_depth(nested: Value) -> int:
    if isinstance(nested, Figure) or not isinstance(nested, tuple | list):
        return 0
    return 1 + max(map(_get_depth, nested), default=0)


def _find_correction(number: Value, figure: Figure) -> str | None:
    """The figure that should have been printed to the same last digit, if it is not this one."""
    mantissa, exponent, is_truncated = figure.numeral
    units = apply_operator(operator.mul, number, convert_decimal(1, -exponent))
    magnitude = -units if figure.is_negative else units
    if (mantissa <= magnitude < mantissa + 1) if is_truncated else abs(magnitude - mantissa) <= Fraction(1, 2):
        return None
    digits = compute_floor(abs(units) + (0 if is_truncated else Fraction(1, 2)))
    if digits.bit_length() > 20_000:
        return format_number(number)
    return (
        ("-" if units < 0 and (digits or is_truncated) else "")
        + format_fixed_point(digits, exponent)
        + ("..." if is_truncated else "")
    )
