"""The untrusted table of real functions. A value is exact where it is evidently rational, and a ball otherwise."""

from collections.abc import Callable
from typing import Any, Literal, NamedTuple

from leanbridge.numerics.arithmetic import raise_to_integer_power, to_integer
from leanbridge.numerics.big_numbers import find_rational_sqrt
from leanbridge.numerics.values import PrecisionError, UndefinedValueError, Value, format_number, is_exact
lazy from leanbridge.numerics import balls


class RealFunction(NamedTuple):
    """What the numerical code knows about one function. Its key is also its name in the IR, in Arb and in SymPy."""

    rational_point: tuple[int, int]  # an argument at which the value is rational, and that value
    # The derivative of `y = f(x)`, from `apply(name, *arguments)`, `x`, `y` and the derivative of `x`.
    differentiate: Callable[[Callable[..., Value], Value, Value, Value], Value]
    domain: Literal["real", "nonnegative", "positive"] = "real"  # Arb's complex extension has a branch cut outside it
    meets_branch_cut: Callable[[Any], bool] | None = None  # of a complex ball, for a cut that is off the real line


REAL_FUNCTIONS = {
    "sqrt": RealFunction((0, 0), lambda apply, x, y, dx: apply("div", dx, 2 * y), "nonnegative"),
    "exp": RealFunction((0, 1), lambda apply, x, y, dx: y * dx),
    "log": RealFunction((1, 0), lambda apply, x, y, dx: dx / x, "positive"),
    "sin": RealFunction((0, 0), lambda apply, x, y, dx: apply("cos", x) * dx),
    "cos": RealFunction((0, 1), lambda apply, x, y, dx: -apply("sin", x) * dx),
    "atan": RealFunction(
        (0, 0),
        lambda apply, x, y, dx: dx / (1 + x**2),
        meets_branch_cut=lambda z: z.real.contains(0) and not abs(z.imag) < 1,
    ),
}


def evaluate_real_function(name: str, arguments: list[Value], *, allow_irrational: bool) -> Value:
    """Apply `pi`, `pow` or one of `REAL_FUNCTIONS`. Raises `PrecisionError` for a ball that is not allowed."""
    for argument in arguments:
        if hasattr(argument, "apply_real_function"):  # a traced number, inside a derivative or an integral
            return argument.apply_real_function(name, arguments)
    if name == "pow":
        return _evaluate_power(arguments[0], arguments[1], allow_irrational)
    exact = _find_exact_value(name, arguments[0]) if arguments else None
    if exact is not None:
        return exact
    if not allow_irrational:
        raise PrecisionError
    return balls.apply_function(name, arguments[0]) if arguments else balls.compute_pi()


def _find_exact_value(name: str, number: Value) -> Value:
    (point, value), _, domain = REAL_FUNCTIONS[name][:3]
    if (domain == "positive" and number <= 0) or (domain == "nonnegative" and number < 0):
        raise UndefinedValueError(f"{format_number(number)} is outside the domain of `{name}`")
    if name != "sqrt":
        return value if is_exact(number) and number == point else None
    if not is_exact(number):
        return 0 if number == 0 else None
    return find_rational_sqrt(number)


def _evaluate_power(base: Value, exponent: Value, allow_irrational: bool) -> Value:
    integer_exponent = to_integer(exponent)
    if integer_exponent is not None:
        return raise_to_integer_power(base, integer_exponent)
    if base < 0:
        raise UndefinedValueError(f"a fractional power of the negative number {format_number(base)}")
    if base == 0:
        return raise_to_integer_power(0, 1 if exponent > 0 else -1)
    logarithm = evaluate_real_function("log", [base], allow_irrational=allow_irrational)
    return evaluate_real_function("exp", [exponent * logarithm], allow_irrational=allow_irrational)
