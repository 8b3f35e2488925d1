"""Evaluate the IR in Python, to propose a verdict and to explain it. Nothing here is trusted."""

import re
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import cache

from leanbridge import ir, limits
from leanbridge.deadline import check_deadline
from leanbridge.ir import Function, Node
from leanbridge.ir.nodes import UNSUPPORTED
from leanbridge.ir.operations import OPTIMA
from leanbridge.numerics import cost_model
from leanbridge.numerics.arithmetic import (
    OPERATIONS,
    Matrix,
    check_size,
    compute_sum,
    count_rational_steps,
    multiply,
    raise_to_integer_power,
    zip_equal_length,
)
from leanbridge.numerics.optima import KnownPoint, select_optimum
from leanbridge.numerics.real_functions import REAL_FUNCTIONS, evaluate_real_function
from leanbridge.numerics.tables import evaluate_table
from leanbridge.numerics.values import (
    Choices,
    Environment,
    Law,
    PrecisionError,
    ResourceLimitError,
    UndefinedValueError,
    Value,
    convert_decimal,
    format_binding,
    format_shape,
    is_exact,
)
from leanbridge.recursion import retry_if_stack_is_small
lazy from leanbridge.numerics import balls, calculus, conventions, eigen

NO_DECREASE_REASON = "the recursive call's argument is not a natural number that decreases"
_SHAPE_REASONS = ("the shapes do not fit", "the rows have different lengths")
_PRECISIONS = (192, 1024, 4096)
_MIN_HOISTING_ITERATIONS = 4  # iterations
_MAX_HASHED_LENGTH = 64
_MATRIX_CACHE_SIZE = 64
_CELLS_PER_STEP = 64
_SIZE_INCREASING_OPS = frozenset(["add", "sub", "mul", "div", "npow", "pow", "sum", "prod", "dot", "expect"])
_TRIVIAL_OPS = frozenset(["var", "string", "bool", "once"])


class Evaluator:
    """Evaluates the expressions of one program, and memoizes its constants and recursive calls."""

    def __init__(self) -> None:
        self.bits = 0  # the precision of balls; 0 while every number is rational
        self.steps = 0
        self.cost = 0  # the estimate of `cost_model`, excluding constants
        self.constant_costs: dict[Function, int] = {}
        self.read_columns: list[set[int]] = []  # of each data file, by the current claim
        self.choices = Choices()
        self.known_points: Sequence[KnownPoint] = ()  # the candidates for optima and roots
        self._matrices: dict[int, Matrix] = {}
        self.tie_digits: int | None = None  # the digits of agreement of two numbers that were assumed equal
        self.spare_bits = 0  # the precision that the closest comparison did not need
        self._memoized: dict[tuple[Value, ...], tuple[Value, Sequence[Value]]] = {}
        self._hoisted: dict[Node, tuple[Node, list[Node]]] = {}

    def run_with_precision[Result](self, compute: Callable[[], Result]) -> Result:
        """Run a computation on rationals, and on each `PrecisionError` again on balls of higher precision."""
        self.bits = self.steps = self.cost = 0
        self.tie_digits = None
        try:
            try:
                return compute()
            except PrecisionError:
                return self._run_on_balls(compute)
        except RecursionError:
            retry_if_stack_is_small()
            raise ResourceLimitError("a recursive definition exceeds the depth limit") from None
        except MemoryError:
            self._memoized.clear()
            raise ResourceLimitError("it needs more than this machine's limit on memory") from None

    def _run_on_balls[Result](self, compute: Callable[[], Result]) -> Result:
        for bits in _PRECISIONS:
            self.bits, self.steps, self.cost = bits, 0, 0
            with balls.use_precision(bits, assume_ties=bits == _PRECISIONS[-1]) as mode:
                try:
                    return compute()
                except PrecisionError:
                    continue
                finally:
                    self.tie_digits, self.spare_bits = mode.tie_digits, mode.spare_bits
        raise ResourceLimitError(f"{bits} bits of precision are too few")

    def evaluate_node(self, node: Node, env: Environment) -> Value:
        """The value of an expression. Raises `UndefinedValueError` or `ResourceLimitError`."""
        op = node.op
        if op == "var":
            return env[node]
        if op == "number":
            return convert_decimal(node.data.mantissa, node.data.exponent)
        try:
            if operation := OPERATIONS.get(op):
                arguments = []
                for arg in node.args:  # this loop and the inlined lookup are faster than a comprehension
                    arguments.append(env[arg] if arg.op == "var" else self.evaluate_node(arg, env))
                result = operation(*arguments)
                if op in cost_model.ESTIMATED_OPS:
                    self.cost += cost_model.estimate_operation(op, arguments)
                if type(result) is tuple:
                    self.spend_steps(len(result) // 8)
            else:
                result = _FORMS[op](self, node, env)
            if op in _SIZE_INCREASING_OPS and is_exact(result) and (steps := count_rational_steps(result)):
                self.spend_steps(steps)
            return result
        except UndefinedValueError as undefined:
            if undefined.node is None and node.source and node.source.origin.file.path != "prelude":
                undefined.node, undefined.names = node, self.collect_bindings(node, env)
                if undefined.reason.startswith(_SHAPE_REASONS) and len(shapes := self._format_shapes(node, env)) > 1:
                    undefined.reason = f"{_SHAPE_REASONS[0]}: {' and '.join(shapes)}"
            raise

    def _format_shapes(self, node: Node, env: Environment) -> list[str]:
        """The shapes of the arrays among the operands of the source expression of `node`."""
        inner_nodes, shapes = [*ir.walk_nodes(node)], []
        operands = node.source.args if node.source else ()
        if (
            node.source
            and node.source.kind in ("call", "method")
            and len(operands) == 1 + (node.source.kind == "method")
        ):
            operands = (
                operands[-1].args[:4] if operands[-1].kind in ("list", "tuple") else operands
            )  # as in `vstack([A, B])`
        for operand in operands:
            for inner in inner_nodes:
                is_variable = inner.op == "var" and operand.kind == "name" and inner.data == operand.value
                if inner.type.rank and (inner.source is operand or (is_variable and inner in env)):
                    with suppress(UndefinedValueError, KeyError):
                        shapes.append(format_shape(self.evaluate_node(inner, dict(env)), inner.type.rank))
                    break
        return shapes

    def collect_bindings(self, node: Node, env: Environment) -> dict[str, str]:
        """The variables and constants that an expression mentions, in the author's names."""
        named = {}
        inside = list(ir.walk_nodes(node))
        local = {inner.args[0] for inner in inside if inner.op == "lambda"}
        env = {key: value for key, value in env.items() if key not in local}
        for inner in reversed(inside):
            is_name = inner.source is not None and inner.source.kind == "name"
            if (inner.op == "var" and inner in env) or (is_name and inner is not node):
                try:
                    named[inner.source.text if inner.source else inner.data] = format_binding(
                        self.evaluate_node(inner, env), inner.type
                    )
                except UndefinedValueError, KeyError:
                    continue
        words = set(re.findall(r"\w+", node.source.text)) if node.source else set()
        return {name: value for name, value in named.items() if name in words}

    def spend_steps(self, steps: int) -> None:
        """Charge `steps` to the step budget, and check the deadline."""
        self.steps += steps
        if self.steps > limits.MAX_EVALUATION_STEPS:
            raise ResourceLimitError(f"it takes more than the limit of {limits.MAX_EVALUATION_STEPS:,} steps")
        check_deadline()

    def map_lambda(
        self, function: Node, entries: Sequence[Value], env: Environment, *, until_true: bool = False
    ) -> list[Value]:
        """Apply a `lambda` to each of `entries`. Loop-invariant subexpressions are evaluated once."""
        self.spend_steps(len(entries))
        self.cost += cost_model.ITERATION_COST * len(entries)
        bound, body = function.args
        if len(entries) >= _MIN_HOISTING_ITERATIONS:
            if function not in self._hoisted:
                self._hoisted[function] = _hoist_invariants(function)
            body, invariants = self._hoisted[function]
            for invariant in invariants:
                env.pop(invariant, None)
        results = []
        for entry in entries:
            check_deadline()
            env[bound] = entry
            results.append(self.evaluate_node(body, env))
            if until_true and results[-1]:
                break
        return results

    def _evaluate_call(self, node: Node, env: Environment) -> Value:
        function: Function = node.data
        arguments = [self.evaluate_node(arg, env) for arg in node.args]
        self.spend_steps(1)
        measure = function.measure_index
        if measure is None and arguments:
            return self.evaluate_node(function.body, dict(zip(function.parameters, arguments, strict=True)))
        outer = env.get(function.parameters[measure]) if measure is not None else None
        if measure is not None and outer is not None and not OPERATIONS["descends"](arguments[measure], outer):
            if function.is_measure_unique:
                raise UndefinedValueError(NO_DECREASE_REASON)
            name = function.parameters[measure].data
            raise ResourceLimitError(
                f"`{name}` does not go down in a call of `{function.name}`, and no other argument plainly does"
            )
        key = (function, self.bits, *map(_make_cache_key, arguments))
        if key not in self._memoized:
            before = self.cost
            result = self.evaluate_node(function.body, dict(zip(function.parameters, arguments, strict=True)))
            self._memoized[key] = result, arguments
            if not arguments:
                self.constant_costs[function], self.cost = self.cost - before, before
        return self._memoized[key][0]

    def _evaluate_let(self, node: Node, env: Environment) -> Value:
        shared, body = node.args
        if shared in env:
            return self.evaluate_node(body, env)
        env[shared] = self.evaluate_node(shared, env)
        result = self.evaluate_node(body, env)
        del env[shared]
        return result

    def _evaluate_given(self, node: Node, env: Environment) -> Value:
        return env[node.args[0]] if node.args[0] in env else self.evaluate_node(node.args[0], env)

    def _evaluate_invariant(self, node: Node, env: Environment) -> Value:
        if node not in env:
            env[node] = self.evaluate_node(node.args[0], env)
        return env[node]

    def _evaluate_require(self, node: Node, env: Environment) -> Value:
        if not self.evaluate_node(node.args[0], env):
            raise (ResourceLimitError if node.data.startswith(UNSUPPORTED) else UndefinedValueError)(node.data)
        return self.evaluate_node(node.args[1], env)

    def _evaluate_list_binder(self, node: Node, env: Environment) -> Value:
        entries = self.evaluate_node(node.args[0], env)
        return _COMBINE_LIST[node.op](
            entries, self.map_lambda(node.args[1], entries, env, until_true=node.data is True)
        )

    def _evaluate_law_binder(self, node: Node, env: Environment) -> Value:
        outcomes = self.evaluate_node(node.args[0], env).outcomes
        results = self.map_lambda(node.args[1], [outcome for outcome, _ in outcomes], env)
        self.cost += 2 * cost_model.ARITHMETIC_COST * len(outcomes) * (node.op in ("expect", "prob"))
        return _COMBINE_LAW[node.op](zip(outcomes, results, strict=True))

    def _evaluate_zip_with(self, node: Node, env: Environment) -> Value:
        first, (second, body) = node.args[2].args[0], node.args[2].args[1].args
        entries = zip_equal_length(self.evaluate_node(node.args[0], env), self.evaluate_node(node.args[1], env))
        self.spend_steps(len(entries))
        results = []
        for env[first], env[second] in entries:
            check_deadline()
            results.append(self.evaluate_node(body, env))
        return tuple(results)

    def _evaluate_matrix_product(self, node: Node, env: Environment) -> Value:
        rows, vector = (self.evaluate_node(arg, env) for arg in node.args)
        is_new = id(rows) not in self._matrices
        self.spend_steps(1 + len(rows) * len(vector) // _CELLS_PER_STEP)
        self.cost += cost_model.estimate_matrix_product(len(rows), len(vector), is_new=is_new)
        # Reinsertion keeps the dictionary in least-recently-used order.
        matrix = self._matrices[id(rows)] = Matrix(rows) if is_new else self._matrices.pop(id(rows))
        if len(self._matrices) > _MATRIX_CACHE_SIZE:
            del self._matrices[next(iter(self._matrices))]
        return matrix.multiply_vector(vector)

    def _evaluate_real_function(self, node: Node, env: Environment) -> Value:
        self.cost += cost_model.REAL_FUNCTION_COST if self.bits else cost_model.ARITHMETIC_COST
        return evaluate_real_function(
            node.op, [self.evaluate_node(arg, env) for arg in node.args], allow_irrational=self.bits > 0
        )

    def _decompose(self, node: Node, env: Environment) -> Value:
        if not self.bits:
            raise PrecisionError
        arguments = [self.evaluate_node(arg, env) for arg in node.args]
        if node.op in conventions.OPERATIONS:
            return conventions.OPERATIONS[node.op](self.choices, *arguments)
        self.spend_steps(len(arguments[0]) ** 3 // _CELLS_PER_STEP)
        values, vectors = eigen.compute_eigenpairs(arguments[0], self.bits)
        if node.op == "eigenvector_images":
            self.spend_steps(len(arguments[1]) * len(vectors) ** 2 // _CELLS_PER_STEP)
            return tuple(map(Matrix(arguments[1]).multiply_vector, vectors))
        return values if node.op == "eigenvalues" else vectors

    def _evaluate_calculus(self, node: Node, env: Environment) -> Value:
        return calculus.evaluate_calculus(self, node, env)

    def _optimum(self, node: Node, env: Environment) -> Value:
        def evaluate_at(argument: Node, point: Value) -> Value:
            return self.evaluate_node(argument, {**env, node.args[1].args[0]: point})

        return select_optimum(node, self.known_points, evaluate_at, allow_irrational=self.bits > 0)

    def _evaluate_infinite_quantifier(self, _: Node, __: Environment) -> Value:
        raise ResourceLimitError("a quantifier over an infinite domain cannot be evaluated")


def _make_cache_key(argument: Value) -> Value:
    """The memoization key of an argument. A long list is keyed by identity, since hashing it is too slow."""
    return (id(argument), None) if type(argument) is tuple and len(argument) > _MAX_HASHED_LENGTH else argument


def _hoist_invariants(function: Node) -> tuple[Node, list[Node]]:
    """The body, with a `once` around each maximal subexpression that mentions no variable bound in the `lambda`."""
    local = {node.args[0] for node in ir.walk_nodes(function) if node.op == "lambda"}
    invariants: list[Node] = []

    @cache
    def find_local_variables(node: Node) -> frozenset[Node]:
        if node.op == "var":
            return frozenset({node} & local)
        found = frozenset[Node]().union(*map(find_local_variables, node.args))
        return found - {node.args[0]} if node.op == "lambda" else found

    def wrap_invariant(node: Node) -> Node | None:
        if node.op == "lambda" or find_local_variables(node):
            return None
        if node.op in _TRIVIAL_OPS:
            return node
        invariants.append(Node("once", node.type, (node,), None, node.source))
        return invariants[-1]

    return ir.rewrite_nodes(function.args[1], wrap_invariant), invariants


def _flatten_lists(lists: Sequence[Sequence[Value]]) -> tuple[Value, ...]:
    check_size(sum(map(len, lists)))
    return tuple(entry for entries in lists for entry in entries)


def _bind_laws(weighted: Value) -> Law:
    draws = [(weight, law.outcomes) for (_, weight), law in weighted]
    check_size(sum(len(outcomes) for _, outcomes in draws))
    return Law([(outcome, weight * inner) for weight, outcomes in draws for outcome, inner in outcomes])


_COMBINE_LIST: dict[str, Callable[[Sequence[Value], list[Value]], Value]] = {
    "map": lambda _, results: tuple(results),
    "filter": lambda entries, results: tuple(entry for entry, kept in zip(entries, results, strict=True) if kept),
    "flat_map": lambda _, results: _flatten_lists(results),
    "count": lambda _, results: sum(results),
    "all": lambda _, results: all(results),
    "any": lambda _, results: any(results),
}
_COMBINE_LAW: dict[str, Callable[[Value], Value]] = {
    "law_map": lambda weighted: Law([(result, weight) for (_, weight), result in weighted]),
    "law_filter": lambda weighted: Law([entry for entry, kept in weighted if kept]),
    "law_bind": _bind_laws,
    "expect": lambda weighted: compute_sum([multiply(weight, result) for (_, weight), result in weighted]),
    "prob": lambda weighted: compute_sum([weight for (_, weight), holds in weighted if holds]),
}
_FORMS: dict[str, Callable[[Evaluator, Node, Environment], Value]] = {
    **dict.fromkeys(_COMBINE_LIST, Evaluator._evaluate_list_binder),
    **dict.fromkeys(_COMBINE_LAW, Evaluator._evaluate_law_binder),
    **dict.fromkeys(["pi", "pow", *REAL_FUNCTIONS], Evaluator._evaluate_real_function),
    **dict.fromkeys(["derivative", "integral"], Evaluator._evaluate_calculus),
    **dict.fromkeys(["eigenvalues", "eigenvectors", "eigenvector_images"], Evaluator._decompose),
    **dict.fromkeys(["eigenvalue_order", "up_to_sign", "unspecified"], Evaluator._decompose),
    **dict.fromkeys(OPTIMA, Evaluator._optimum),
    **dict.fromkeys(["forall", "exists"], Evaluator._evaluate_infinite_quantifier),
    **dict.fromkeys(["string", "bool"], lambda _, node, __: node.data),
    "table": lambda self, node, _: evaluate_table(node, convert_decimal, self.read_columns),
    **dict.fromkeys(["assume", "coerce"], lambda self, node, env: self.evaluate_node(node.args[0], env)),
    "projection": lambda self, node, env: self.evaluate_node(node.args[0], env)[node.data],
    "npow": lambda self, node, env: raise_to_integer_power(self.evaluate_node(node.args[0], env), node.data),
    "and": lambda self, node, env: self.evaluate_node(node.args[0], env) and self.evaluate_node(node.args[1], env),
    "or": lambda self, node, env: self.evaluate_node(node.args[0], env) or self.evaluate_node(node.args[1], env),
    "implies": lambda self, node, env: (
        not self.evaluate_node(node.args[0], env) or self.evaluate_node(node.args[1], env)
    ),
    "if": lambda self, node, env: self.evaluate_node(node.args[1 if self.evaluate_node(node.args[0], env) else 2], env),
    "mat_vec": Evaluator._evaluate_matrix_product,
    "call": Evaluator._evaluate_call,
    "let": Evaluator._evaluate_let,
    "given": Evaluator._evaluate_given,
    "once": Evaluator._evaluate_invariant,
    "require": Evaluator._evaluate_require,
    "zip_with": Evaluator._evaluate_zip_with,
}
