"""The value of a derivative or an integral, or the reason that it has none."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from fractions import Fraction

from leanbridge.ir import Node
from leanbridge.numerics.arithmetic import divide
from leanbridge.numerics.tracing import (
    CONSTANT,
    TracedNumber,
    Variable,
    compute_sign,
    depends_on,
    differentiate_formula,
    find_coefficients,
    get_value,
)
from leanbridge.numerics.values import (
    Environment,
    PrecisionError,
    ResourceLimitError,
    UndefinedValueError,
    Value,
    format_number,
)
lazy from leanbridge.numerics import quadrature
lazy from leanbridge.numerics.evaluator import Evaluator

_MAX_PIECES = 1000
_SAMPLE_POSITION = Fraction(463, 997)  # of the way along a piece; unlikely to be a switching point


@dataclass(slots=True)
class Piece:
    """A part of an integral's interval on which the integrand has one formula."""

    variable: Variable
    formula: Value
    start: Value
    stop: Value


@dataclass(slots=True)
class IntegralHints:
    """The roots and pieces that the Lean tactic cannot find by itself."""

    roots: list[tuple[TracedNumber, Value]] = field(default_factory=list)  # of switches that are not linear
    pieces: list[Piece] = field(default_factory=list)  # that are not polynomial
    sample: Value = None  # the last point tried inside a piece, which is the witness if a claim is undefined


@dataclass(slots=True)
class _Function:
    evaluator: Evaluator
    node: Node
    env: Environment
    findings: IntegralHints

    def trace_at(self, point: Value, side: int = 0) -> tuple[Variable, Value]:
        bound, body = self.node.args
        variable = Variable(self.evaluator.bits > 0, side)
        self.evaluator.spend_steps(1)
        return variable, self.evaluator.evaluate_node(body, {**self.env, bound: variable.trace_point(point)})


def evaluate_calculus(
    evaluator: Evaluator, node: Node, env: Environment, findings: IntegralHints | None = None
) -> Value:
    """The value of a `derivative` or an `integral`."""
    function = _Function(evaluator, node.args[0], env, findings or IntegralHints())
    points = [evaluator.evaluate_node(point, env) for point in node.args[1:]]
    return _compute_derivative(function, *points) if node.op == "derivative" else _compute_integral(function, *points)


def _evaluate_derivative_formula(variable: Variable, formula: Value) -> Value:
    return get_value(differentiate_formula(formula, variable), variable)


def _compute_derivative(function: _Function, point: Value) -> Value:
    variable, formula = function.trace_at(point)
    if not variable.at_switch:
        return _evaluate_derivative_formula(variable, formula)
    derivatives = []
    for side, name in ((-1, "left"), (1, "right")):
        try:
            one_sided = function.trace_at(point, side)
            limit = get_value(one_sided[1], one_sided[0])
            derivatives.append(_evaluate_derivative_formula(*one_sided))
        except UndefinedValueError as undefined:
            raise UndefinedValueError(
                f"the function has no derivative just {name} of {format_number(point)} ({undefined.reason})"
            ) from None
        if compute_sign(limit - get_value(formula, variable)):
            raise UndefinedValueError(f"the function jumps at {format_number(point)}")
    left, right = derivatives
    if compute_sign(left - right):
        sides = f"{format_number(left)} from the left and {format_number(right)} from the right"
        raise UndefinedValueError(f"at {format_number(point)} the derivative is {sides}")
    return right


def _compute_integral(function: _Function, start: Value, stop: Value) -> Value:
    width = compute_sign(stop - start)
    if width < 0:
        raise UndefinedValueError(f"the interval runs backwards, from {format_number(start)} to {format_number(stop)}")
    function.trace_at(start)
    function.trace_at(stop)
    pieces = list(_find_pieces(function, start, stop)) if width else []
    return sum(_integrate_piece(function, piece) for piece in pieces)


def _find_pieces(function: _Function, start: Value, stop: Value) -> Iterator[Piece]:
    """Trace the integrand at a sample, and shrink the piece around it to the nearest roots of its switches."""
    pending = [(start, stop)]
    for _ in range(_MAX_PIECES):
        if not pending:
            return
        low, high = ends = pending.pop()
        sample = low + (high - low) * _SAMPLE_POSITION
        function.findings.sample = sample
        variable, formula = function.trace_at(sample, side=1)
        for switch in list(variable.switches):
            for root in _find_roots(function, switch, low, high):
                if compute_sign(root - low) > 0 and compute_sign(high - root) > 0:
                    low, high = (low, root) if compute_sign(root - sample) > 0 else (root, high)
        for root, rest in ((low, (ends[0], low)), (high, (high, ends[1]))):
            if rest[0] is not rest[1]:
                function.trace_at(root)
                pending.append(rest)
        yield Piece(variable, formula, low, high)
    raise ResourceLimitError(f"an integrand has more than {_MAX_PIECES:,} pieces")


def _find_roots(function: _Function, switch: TracedNumber, low: Value, high: Value) -> list[Value]:
    line = find_coefficients(switch, switch.variable)
    if line is not None and len(line) <= 2:
        return [divide(-line[0], line[1])] if len(line) == 2 and compute_sign(line[1]) else []
    _require_numbers(function, switch.variable, switch, low, high)
    roots = quadrature.find_roots(switch, low, high, quadrature.choose_accuracy(function.evaluator.bits))
    function.findings.roots += [(switch, root) for root in roots]
    return roots


def _integrate_piece(function: _Function, piece: Piece) -> Value:
    polynomial = find_coefficients(piece.formula, piece.variable)
    if polynomial is not None:
        return sum(
            divide(coefficient * (piece.stop**power - piece.start**power), power)
            for power, coefficient in enumerate(polynomial, 1)
        )
    _require_numbers(function, piece.variable, piece.formula, piece.start, piece.stop)
    function.findings.pieces.append(piece)
    bits = quadrature.choose_accuracy(function.evaluator.bits)
    return quadrature.integrate_formula(piece.formula, piece.variable, piece.start, piece.stop, bits)


def _require_numbers(function: _Function, variable: Variable, *formulas: Value) -> None:
    """Numerical methods need balls, and constants that do not depend on an outer variable."""
    seen, pending = set(), list(formulas)
    while pending:
        part = pending.pop()
        if depends_on(part, variable):
            if id(part) not in seen:
                seen.add(id(part))
                pending += part.arguments
        elif isinstance(part, TracedNumber) and part.variable is not CONSTANT:
            raise ResourceLimitError(
                "an integral that depends on the variable of another integral or of a derivative must be "
                "a polynomial in pieces, with linear conditions"
            )
    if not function.evaluator.bits:
        raise PrecisionError
