"""Arithmetic on very long rationals.

A deadline cannot interrupt one operation, and CPython's division and gcd take minutes on operands of millions of
bits. Such operands go to FLINT, whose algorithms are quasi-linear.
"""

import math
import operator
from collections.abc import Callable
from fractions import Fraction
from typing import Any, NamedTuple

lazy import flint

from leanbridge.deadline import check_deadline
from leanbridge.numerics.values import Value, is_exact

SHORT_BITS = 2**12  # an operation on fewer bits takes microseconds
_FLINT_BITS = 2**17
_MAX_STR_LENGTH = 640  # the lowest limit on digits that `sys.set_int_max_str_digits` allows


class _ReducedRatio(NamedTuple):
    """A ratio in lowest terms. `Fraction` copies it without computing a gcd."""

    numerator: int
    denominator: int

    def as_integer_ratio(self) -> tuple[int, int]:
        return self


def count_bits(number: Value) -> int:
    """Return the total length of a rational's numerator and denominator, or 0 for any other number."""
    return int(number.numerator.bit_length() + number.denominator.bit_length()) if is_exact(number) else 0


def _to_flint(number: Value) -> Any:
    return flint.fmpq(number.numerator, number.denominator)


def _from_flint(number: Any) -> int | Fraction:
    if number.q == 1:
        return int(number.p)
    ratio: Any = _ReducedRatio(int(number.p), int(number.q))
    return Fraction(ratio)


def apply_operator(operation: Callable[[Any, Any], Any], first: Value, second: Value) -> Value:
    """Return `operation(first, second)` for a field operation, after checking the deadline."""
    check_deadline()
    if is_exact(first) and is_exact(second) and count_bits(first) + count_bits(second) > _FLINT_BITS:
        return _from_flint(operation(_to_flint(first), _to_flint(second)))
    if operation is operator.truediv and type(first) is type(second) is int:
        return Fraction(first, second) if first % second else first // second
    return operation(first, second)


def compute_power(base: Value, exponent: int) -> Value:
    """Return `base` to the natural power `exponent`."""
    if count_bits(base) * exponent > _FLINT_BITS and base not in (0, 1, -1):
        return _from_flint(_to_flint(base) ** exponent)
    return base**exponent


def compute_floor(number: Value) -> int:
    """Return the floor of any number."""
    if type(number) is Fraction and count_bits(number) > _FLINT_BITS:
        return int(flint.fmpz(number.numerator) // number.denominator)
    floor: int = math.floor(number)
    return floor


def compute_gcd(first: int, second: int) -> int:
    """Return the greatest common divisor."""
    if first.bit_length() + second.bit_length() > _FLINT_BITS:
        return int(flint.fmpz(first).gcd(second))
    return math.gcd(first, second)


def find_rational_sqrt(number: int | Fraction) -> int | Fraction | None:
    """Return the square root of a non-negative rational, if it is rational."""
    if count_bits(number) > _FLINT_BITS:
        root = flint.fmpq(flint.fmpz(number.numerator).isqrt(), flint.fmpz(number.denominator).isqrt())
        return _from_flint(root) if root * root == _to_flint(number) else None
    fraction = Fraction(math.isqrt(number.numerator), math.isqrt(number.denominator))
    return fraction if fraction * fraction == number else None


def format_integer(number: int) -> str:
    """Return all the digits of `number`. `str` refuses more than a few thousand."""
    return str(number if number.bit_length() <= _MAX_STR_LENGTH else flint.fmpz(number))


def parse_rational(text: str) -> Fraction:
    """Parse an integer or `numerator/denominator` of any length."""
    return Fraction(text if len(text) <= _MAX_STR_LENGTH else _from_flint(flint.fmpq(text)))
