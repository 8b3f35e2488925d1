"""Irrational numbers for the evaluator, as Arb balls."""

import operator
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from fractions import Fraction
from typing import Any

import flint

from leanbridge.deadline import check_deadline
from leanbridge.numerics.values import PrecisionError, ResourceLimitError, Value

_TIE_BITS = 40
_MAX_FLOOR_BITS = 100_000
_lock = threading.RLock()  # Arb's precision is global


class _PrecisionState:
    assume_ties = False
    tie_digits: int | None = None
    spare_bits = 0  # the precision that the closest comparison did not need


@contextmanager
def use_precision(bits: int, *, assume_ties: bool) -> Iterator[type[_PrecisionState]]:
    """Compute with this many bits. With `assume_ties`, narrow balls that overlap count as equal."""
    while not _lock.acquire(timeout=0.1):
        check_deadline()
    try:
        with flint.ctx.workprec(bits):
            _PrecisionState.assume_ties, _PrecisionState.tie_digits, _PrecisionState.spare_bits = (
                assume_ties,
                None,
                bits,
            )
            yield _PrecisionState
    finally:
        _lock.release()


def to_arb(number: Value) -> Any:
    """Any of the evaluator's numbers as an Arb ball."""
    if isinstance(number, Ball):
        return number.arb
    return flint.arb(flint.fmpq(number.numerator, number.denominator))


def _is_plain(number: Value) -> bool:
    return isinstance(number, Ball | int | Fraction)


def _make_arithmetic_operators(
    apply: Callable[[Any, Any], Any],
) -> tuple[Callable[[Ball, Value], Ball], Callable[[Ball, Value], Ball]]:
    def apply_forward(a: Ball, b: Value) -> Value:
        return Ball(apply(a.arb, to_arb(b))) if _is_plain(b) else NotImplemented

    return apply_forward, (lambda a, b: Ball(apply(to_arb(b), a.arb)))


def _make_comparison_operator(holds: Callable[[int, int], bool]) -> Callable[[Ball, Any], bool]:
    return lambda a, b: holds(a.compare(b), 0) if _is_plain(b) else NotImplemented


class Ball:
    """A real number that is known to lie in a ball. It mixes with `int` and `Fraction`."""

    __slots__ = ("arb",)

    def __init__(self, arb: Any) -> None:
        self.arb = arb

    __add__, __radd__ = _make_arithmetic_operators(operator.add)
    __sub__, __rsub__ = _make_arithmetic_operators(operator.sub)
    __mul__, __rmul__ = _make_arithmetic_operators(operator.mul)
    __truediv__, __rtruediv__ = _make_arithmetic_operators(operator.truediv)
    __lt__, __le__ = _make_comparison_operator(operator.lt), _make_comparison_operator(operator.le)
    __gt__, __ge__ = _make_comparison_operator(operator.gt), _make_comparison_operator(operator.ge)
    __eq__ = _make_comparison_operator(operator.eq)

    def __hash__(self) -> int:
        return id(self)

    def __neg__(self) -> Ball:
        return Ball(-self.arb)

    def __abs__(self) -> Ball:
        return Ball(abs(self.arb))

    def __pow__(self, exponent: int) -> Ball:
        half = (self ** (exponent // 2)).arb if exponent > 1 else flint.arb(1)
        return Ball(half * half * self.arb if exponent % 2 else half * half)

    def format_digits(self, count: int) -> str:
        """The midpoint, to `count` significant digits."""
        return "0" if self.arb.contains(0) else str(self.arb.mid().str(count, radius=False))

    def compare(self, other: Value) -> int:
        """-1, 0 or 1."""
        difference = self.arb - to_arb(other)
        if difference > 0 or difference < 0 or difference.is_zero():
            _PrecisionState.spare_bits = min(_PrecisionState.spare_bits, difference.rel_accuracy_bits())
            return int(difference > 0) - int(difference < 0)
        if not _PrecisionState.assume_ties:
            raise PrecisionError
        width = difference.rad() / max(abs(self.arb).lower(), flint.arb(1))
        if not width < 2.0**-_TIE_BITS:
            raise ResourceLimitError(f"{flint.ctx.prec} bits are too few to tell two of its numbers apart")
        digits = int(-float(width.log().mid()) / 2.302585092994046) - 1
        _PrecisionState.tie_digits = min(digits, _PrecisionState.tie_digits or digits)
        return 0

    def __floor__(self) -> int:
        if not abs(self.arb) < flint.arb(2) ** _MAX_FLOOR_BITS:
            raise (
                ResourceLimitError("a number is too large to take its floor")
                if _PrecisionState.assume_ties
                else PrecisionError
            )
        nearest = int((self.arb.mid() + 0.5).mid().floor().unique_fmpz() or 0)
        if self.compare(nearest - Fraction(2, 3)) <= 0 or self.compare(nearest + Fraction(2, 3)) >= 0:
            raise (
                ResourceLimitError("a number is too large to take its floor")
                if _PrecisionState.assume_ties
                else PrecisionError
            )
        return nearest - (self.compare(nearest) < 0)


def apply_function(name: str, number: Value) -> Ball:
    """Apply one of `REAL_FUNCTIONS` to a number in its domain."""
    return Ball(getattr(to_arb(number), name)())


def make_ball(center: Fraction, radius: Fraction) -> Ball:
    """The numbers within `radius` of `center`."""
    return Ball(to_arb(center) + flint.arb(0, to_arb(radius)))


def compute_pi() -> Ball:
    """π."""
    return Ball(flint.arb.pi())
