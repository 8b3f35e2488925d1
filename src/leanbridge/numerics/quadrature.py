"""Roots and integrals of one formula, with Arb."""

import operator
from collections.abc import Callable
from fractions import Fraction
from functools import partial
from itertools import pairwise
from typing import Any

import flint

from leanbridge.deadline import check_deadline, get_remaining_seconds
from leanbridge.numerics.balls import Ball, to_arb
from leanbridge.numerics.real_functions import REAL_FUNCTIONS
from leanbridge.numerics.tracing import (
    FUNCTIONS,
    Operations,
    TracedNumber,
    Variable,
    differentiate_formula,
    fold_formula,
    get_untraced_value,
)
from leanbridge.numerics.values import ResourceLimitError, UndefinedValueError, Value

FIRST_ACCURACY, LAST_ACCURACY = 96, 320  # bits
ERROR_MARGIN_BITS = 8  # bits by which a result is wider than its accuracy
_SAMPLE_COUNT = 97
_MAX_QUADRATURE_POINTS = 100_000
_MAX_DENOMINATOR = 10**6
_FIELD_OPERATIONS: Operations = {
    "add": operator.add,
    "sub": operator.sub,
    "mul": operator.mul,
    "div": operator.truediv,
    "npow": lambda base, n: base * base if n == 2 else base**n,
}


def choose_accuracy(bits: int) -> int:
    """The bits to find a root or an integral to, when the evaluator works with `bits`."""
    return FIRST_ACCURACY if bits < LAST_ACCURACY else LAST_ACCURACY


def _to_real_ball(number: Value) -> Any:
    return to_arb(get_untraced_value(number))


def _compile_formula(formula: Value, variable: Variable) -> Callable[[Any], Any]:
    methods = {name: operator.methodcaller(name) for name in FUNCTIONS}
    return lambda x: fold_formula(
        formula, variable, _to_real_ball, {**_FIELD_OPERATIONS, **methods, "pow": operator.pow, "var": lambda: x}
    )


def _apply_complex(name: str, analytic: bool, z: Any) -> Any:
    """Apply `name` to a complex ball. With `analytic`, the result is NaN unless it is holomorphic there."""
    function = REAL_FUNCTIONS[name]
    if analytic and function.meets_branch_cut and function.meets_branch_cut(z):
        return flint.acb("nan")
    return getattr(z, name)(**({} if function.domain == "real" else {"analytic": analytic}))


def integrate_formula(formula: Value, variable: Variable, start: Value, stop: Value, bits: int) -> Ball:
    """The integral of a formula that has no pole. Its error is scaled as that of Lean's enclosure is."""

    def integrand(z: Any, analytic: bool) -> Any:
        if not get_remaining_seconds():  # an exception cannot pass through Arb; zeros make it return at once
            return flint.acb(0)

        def power(base: Any, exponent: Any) -> Any:
            if not analytic and base.contains(0) and exponent.real > 0:
                return flint.acb(flint.arb(0, (abs(base).upper() ** exponent.real).upper()))
            return base.pow(exponent, analytic=analytic)

        operations: Operations = {
            **_FIELD_OPERATIONS,
            **{name: partial(_apply_complex, name, analytic) for name in REAL_FUNCTIONS},
            "pow": power,
            "var": lambda: z,
        }
        return fold_formula(formula, variable, lambda constant: flint.acb(_to_real_ball(constant)), operations)

    with flint.ctx.workprec(bits):
        low, high = _to_real_ball(start), _to_real_ball(stop)
        bound = (abs(integrand(flint.acb(low.union(high)), analytic=False)) * (high - low)).upper()
        scale, unit = bound if bound < 1 else flint.arb(1), flint.arb(2) ** -bits
        integral = flint.acb.integral(
            integrand, low, high, abs_tol=scale * unit, eval_limit=_MAX_QUADRATURE_POINTS
        ).real
    check_deadline()
    if not integral.is_finite():
        raise ResourceLimitError("no bound on the integrand was found")
    return Ball(integral + flint.arb(0, (scale.max(abs(integral)) * unit * 2**ERROR_MARGIN_BITS).upper()))


def find_roots(switch: TracedNumber, start: Value, stop: Value, bits: int) -> list[Value]:
    """The roots between the ends that sampling finds: changes of sign, and extrema at 0."""
    with flint.ctx.workprec(bits + 32):
        low, high = _to_real_ball(start).mid(), _to_real_ball(stop).mid()
        evaluate_formula, error = _compile_formula(switch, switch.variable), (high - low) * flint.arb(2) ** -bits
        margin = (high - low) * flint.arb(2) ** (-bits // 2)
        grid = [low + margin, *(low + (high - low) * k / _SAMPLE_COUNT for k in range(1, _SAMPLE_COUNT)), high - margin]
        try:
            extrema = _find_sign_changes(
                _compile_formula(differentiate_formula(switch, switch.variable), switch.variable), grid, error
            )
        except UndefinedValueError:
            extrema = []
        touching = [extremum for extremum in extrema if evaluate_formula(extremum).contains(0)]
        crossing = _find_sign_changes(evaluate_formula, sorted([*grid, *extrema], key=lambda point: point.mid()), error)
        return [_simplify_root(root) for root in touching + crossing]


def _find_sign_changes(evaluate_formula: Callable[[Any], Any], grid: list[Any], error: Any) -> list[Any]:
    values = [(point.mid(), evaluate_formula(point)) for point in grid]
    signs = [(point, bool(value > 0)) for point, value in values if value > 0 or value < 0]
    found = []
    for (low, positive), (high, next_positive) in pairwise(signs):
        if positive == next_positive:
            continue
        while high - low > error:
            check_deadline()
            middle = ((low + high) / 2).mid()
            if middle in (low, high):
                break
            low, high = (middle, high) if (evaluate_formula(middle).mid() > 0) == positive else (low, middle)
        found.append(flint.arb(low, (2**ERROR_MARGIN_BITS * error).upper()))
    return found


def find_nearby_fraction(number: Any) -> Fraction | None:
    """A simple fraction inside an Arb ball, if there is one."""
    mantissa, exponent = number.mid().man_exp()
    fraction = (int(mantissa) * Fraction(2) ** int(exponent)).limit_denominator(_MAX_DENOMINATOR)
    return fraction if number.overlaps(to_arb(fraction)) else None


def _simplify_root(root: Any) -> Value:
    fraction = find_nearby_fraction(root)
    return Ball(root) if fraction is None else fraction
