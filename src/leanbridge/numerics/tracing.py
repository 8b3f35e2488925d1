"""Numbers that record their formula in a variable, for symbolic differentiation and integration."""

import itertools
import math
import operator
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from functools import partial, reduce
from typing import Any

from leanbridge.numerics.arithmetic import divide, multiply, raise_to_integer_power, to_integer
from leanbridge.numerics.real_functions import REAL_FUNCTIONS, evaluate_real_function
from leanbridge.numerics.values import UndefinedValueError, Value, is_exact

type Operations = Mapping[str, Callable[..., Any]]
FUNCTIONS = tuple(REAL_FUNCTIONS)
_TIE_BREAKING_DERIVATIVES = 4
_MAX_DEGREE = 2000
_levels = itertools.count(1)


@dataclass(eq=False)
class Variable:
    """One run of a function. In nested calculus, the inner variable has the higher level."""

    irrationals: bool
    side: int = 0  # -1 or 1 to follow the function just beside the point
    level: int = field(default_factory=_levels.__next__)
    switches: list[TracedNumber] = field(default_factory=list)  # everything whose sign was asked for
    at_switch: bool = False  # whether one of them was 0

    def trace_point(self, point: Value) -> TracedNumber:
        """The variable itself, with this value."""
        return TracedNumber(self, "var", (), point)

    def apply(self, name: str, *arguments: Value) -> Value:
        """An operation on numbers of any kind."""
        if name in _ARITHMETIC:
            return _ARITHMETIC[name](*arguments)
        if name == "sqrt" and compute_sign(arguments[0]) == 0:
            return 0
        return evaluate_real_function(name, list(arguments), allow_irrational=self.irrationals)


CONSTANT = Variable(irrationals=True, level=0)  # of irrational numbers that record their closed form
_ARITHMETIC: Operations = {
    "add": operator.add,
    "sub": operator.sub,
    "mul": multiply,
    "div": divide,
    "npow": raise_to_integer_power,
}


def get_untraced_value(number: Value) -> Value:
    """The number, without its formula."""
    return get_untraced_value(number.value) if isinstance(number, TracedNumber) else number


def compute_sign(number: Value) -> int:
    """-1, 0 or 1. A ball that holds 0 counts as 0, since the roots of switches are such ties."""
    if isinstance(number, TracedNumber):
        return number.sign()
    size = number if is_exact(number) else number.arb
    return int(size > 0) - int(size < 0)


def _get_level(number: Value) -> int:
    return number.variable.level if isinstance(number, TracedNumber) else -1


def apply_traced(name: str, *arguments: Value) -> TracedNumber:
    """An operation of which at least one argument is traced."""
    variable = max(arguments, key=_get_level).variable
    values = [argument.value if _get_level(argument) == variable.level else argument for argument in arguments]
    return TracedNumber(variable, name, arguments, variable.apply(name, *values))


def _make_binary_operator(
    name: str,
) -> tuple[Callable[[TracedNumber, Value], Value], Callable[[TracedNumber, Value], Value]]:
    def apply(first: Value, second: Value) -> Value:
        if is_exact(second) and second == 0 and name != "div":
            return 0 if name == "mul" else first
        if is_exact(first) and first == 0 and name != "sub":
            return second if name == "add" else 0
        return apply_traced(name, first, second)

    return apply, lambda traced, other: apply(other, traced)


def _make_comparison_operator(holds: Callable[[int, int], bool]) -> Callable[[TracedNumber, Any], bool]:
    return lambda traced, other: other is not None and holds(compute_sign(traced - other), 0)


class TracedNumber:
    """A number, with the formula that gives it from a variable. It mixes with the evaluator's numbers.

    Its `value`, and the constants of its formula, may themselves be traced in an outer variable.
    """

    __slots__ = ("_derivative", "arguments", "name", "value", "variable")

    def __init__(self, variable: Variable, name: str, arguments: Sequence[Value], value: Value) -> None:
        self.variable, self.name, self.arguments, self.value = variable, name, arguments, value
        self._derivative: Value = None

    __add__, __radd__ = _make_binary_operator("add")
    __sub__, __rsub__ = _make_binary_operator("sub")
    __mul__, __rmul__ = _make_binary_operator("mul")
    __truediv__, __rtruediv__ = _make_binary_operator("div")
    __lt__, __le__ = _make_comparison_operator(operator.lt), _make_comparison_operator(operator.le)
    __gt__, __ge__ = _make_comparison_operator(operator.gt), _make_comparison_operator(operator.ge)
    __eq__ = _make_comparison_operator(operator.eq)

    def __hash__(self) -> int:
        return id(self)

    def __neg__(self) -> TracedNumber:
        return apply_traced("sub", 0, self)

    def __abs__(self) -> TracedNumber:
        return -self if self < 0 else self

    def __pow__(self, exponent: int) -> Value:
        return apply_traced("npow", self, exponent) if exponent else 1

    def __floor__(self) -> int:
        number = get_untraced_value(self)
        nearest = math.floor(number + Fraction(1, 2) if is_exact(number) else float(number.arb) + 0.5)
        floor: int = nearest - (self < nearest)
        compute_sign(self - (floor + 1 if floor == nearest else floor))  # the step on the other side is a switch too
        return floor

    def sign(self) -> int:
        """The sign at the point, or just beside it. It is noted as a switch."""
        variable, formula = self.variable, self
        if variable is not CONSTANT:
            variable.switches.append(self)
        found = compute_sign(self.value)
        variable.at_switch |= not found
        for order in range(1, _TIE_BREAKING_DERIVATIVES + 1):
            if found or not variable.side:
                break
            formula = differentiate_formula(formula, variable)
            found = compute_sign(get_value(formula, variable)) * variable.side**order
        return found

    def apply_real_function(self, name: str, arguments: Sequence[Value]) -> Value:
        """`pow` or one of `FUNCTIONS`, with its domain checked by comparisons that are noted."""
        base, exponent = arguments[0], arguments[-1]
        if name == "pow":
            if _get_level(exponent) > 0 and base > 0:
                return apply_traced(name, base, exponent)
            if (integer := to_integer(exponent)) is not None:
                return raise_to_integer_power(base, integer)
        if (name == "pow" or REAL_FUNCTIONS[name].domain != "real") and (side := compute_sign(base)) <= 0:
            if side and not compute_sign(get_untraced_value(base)):
                raise UndefinedValueError(f"the argument of `{name}` turns negative")
            return self.variable.apply(
                name, get_untraced_value(base) if side else 0, *map(get_untraced_value, arguments[1:])
            )
        return apply_traced(name, *arguments)


def depends_on(number: Value, variable: Variable) -> bool:
    """Whether the number's formula is one in this variable."""
    return isinstance(number, TracedNumber) and number.variable is variable


def get_value(number: Value, variable: Variable) -> Value:
    """The number at the variable's point."""
    return number.value if depends_on(number, variable) else number


def fold_formula(number: Value, variable: Variable, constant: Callable[[Value], Any], operations: Operations) -> Any:
    """The formula, read with other operations. The exponent of `npow` stays an `int`."""
    done: dict[int, Any] = {}

    def visit_formula(part: Value) -> Any:
        if not depends_on(part, variable):
            return constant(part)
        if id(part) not in done:
            is_integer_power = part.name == "npow"
            arguments = (
                [visit_formula(part.arguments[0]), part.arguments[1]]
                if is_integer_power
                else map(visit_formula, part.arguments)
            )
            done[id(part)] = operations[part.name](*arguments)
        return done[id(part)]

    return visit_formula(number)


def differentiate_formula(number: Value, variable: Variable) -> Value:
    """The derivative of the formula. Raises `UndefinedValueError` where it is infinite."""
    if not depends_on(number, variable):
        return 0
    if number._derivative is None:
        derivatives = [differentiate_formula(argument, variable) for argument in number.arguments]
        number._derivative = _DERIVATIVE_RULES[number.name](number, *number.arguments, *derivatives)
    return number._derivative


def _may_be_nonzero(rate: Value) -> bool:
    return not is_exact(rate) or rate != 0


def _apply_chain_rule(name: str, y: Value, x: Value, dx: Value) -> Value:
    return REAL_FUNCTIONS[name].differentiate(apply_traced, x, y, dx)


_DERIVATIVE_RULES: Operations = {
    "var": lambda _: 1,
    "add": lambda _, __, ___, da, db: da + db,
    "sub": lambda _, __, ___, da, db: da - db,
    "mul": lambda _, a, b, da, db: da * b + a * db,
    "div": lambda y, _, b, da, db: divide(da - y * db, b),
    "npow": lambda _, a, n, da, __: n * a ** (n - 1) * da,
    "pow": lambda y, a, b, da, db: (
        y * (divide(b * da, a) + (db * y.variable.apply("log", a) if _may_be_nonzero(db) else 0))
    ),
    **{name: partial(_apply_chain_rule, name) for name in REAL_FUNCTIONS},
}


class _NotPolynomialError(Exception):
    pass


def find_coefficients(number: Value, variable: Variable) -> list[Value] | None:
    """The formula's coefficients from the constant term up, if it is written as a polynomial."""

    def reject_operation(*_: Value) -> None:
        raise _NotPolynomialError

    operations: Operations = {
        **dict.fromkeys([*FUNCTIONS, "pow"], reject_operation),
        "var": lambda: [0, 1],
        "add": lambda p, q: [a + b for a, b in itertools.zip_longest(p, q, fillvalue=0)],
        "sub": lambda p, q: [a - b for a, b in itertools.zip_longest(p, q, fillvalue=0)],
        "mul": _multiply_polynomials,
        "div": lambda p, q: [divide(a, q[0]) for a in p] if len(q) == 1 else reject_operation(),
        "npow": lambda p, n: (
            reduce(_multiply_polynomials, [p] * n) if n * len(p) <= _MAX_DEGREE else reject_operation()
        ),
    }
    try:
        found = list(fold_formula(number, variable, lambda constant: [constant], operations))
    except _NotPolynomialError:
        return None
    while found and is_exact(found[-1]) and found[-1] == 0:
        found.pop()
    return found


def _multiply_polynomials(first: Sequence[Value], second: Sequence[Value]) -> list[Value]:
    product: list[Value] = [0] * (len(first) + len(second) - 1)
    for i, a in enumerate(first):
        for j, b in enumerate(second):
            product[i + j] += a * b
    return product
