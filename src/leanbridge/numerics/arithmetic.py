"""The value of each strict operation of the IR, as a function of its arguments."""

import math
import operator
from collections.abc import Callable, Sequence
from fractions import Fraction
from functools import reduce
from itertools import groupby

from leanbridge import limits
from leanbridge.deadline import check_deadline
from leanbridge.numerics.big_numbers import (
    SHORT_BITS,
    apply_operator,
    compute_floor,
    compute_gcd,
    compute_power,
    count_bits,
)
from leanbridge.numerics.values import (
    Law,
    ResourceLimitError,
    UndefinedValueError,
    Value,
    format_number,
    is_exact,
    sort_values,
)

_MIN_SPLIT_LENGTH = 8
_MAX_SCALED_BITS = 4096


def _make_size_error() -> ResourceLimitError:
    return ResourceLimitError(f"a number grows past the limit of {limits.MAX_NUMBER_BITS:,} bits")


def count_rational_steps(number: Value) -> int:
    """The extra steps that a rational result costs. Reducing a fraction takes time quadratic in its length."""
    divisor = number.denominator.bit_length()
    if divisor > limits.MAX_DENOMINATOR_BITS:
        raise ResourceLimitError(f"a denominator grows past the limit of {limits.MAX_DENOMINATOR_BITS:,} bits")
    return int((number.numerator.bit_length() >> 8) + (divisor >> 11) ** 2)


def _add(first: Value, second: Value) -> Value:
    if (type(first) is Fraction or type(second) is Fraction) and count_bits(first) + count_bits(second) > SHORT_BITS:
        return apply_operator(operator.add, first, second)
    return first + second


def _subtract(first: Value, second: Value) -> Value:
    if (type(first) is Fraction or type(second) is Fraction) and count_bits(first) + count_bits(second) > SHORT_BITS:
        return apply_operator(operator.sub, first, second)
    return first - second


def compute_sum(entries: Sequence[Value]) -> Value:
    """Sum pairwise, which keeps denominators small and detects an oversized one early."""
    half = len(entries) // 2
    if half < _MIN_SPLIT_LENGTH:
        result: Value = reduce(_add, entries, 0)
    else:
        check_deadline()
        result = _add(compute_sum(entries[:half]), compute_sum(entries[half:]))
    if type(result) is Fraction:
        count_rational_steps(result)
    return result


def multiply(first: Value, second: Value) -> Value:
    """A product, within the limit on size."""
    if (bit_count := count_bits(first) + count_bits(second)) > limits.MAX_NUMBER_BITS:
        raise _make_size_error()
    return apply_operator(operator.mul, first, second) if bit_count > SHORT_BITS else first * second


def _compute_product(entries: Sequence[Value]) -> Value:
    if sum(max(0, count_bits(entry) - 2) for entry in entries) > limits.MAX_NUMBER_BITS:
        raise _make_size_error()
    return _multiply_by_halves(entries)


def _multiply_by_halves(entries: Sequence[Value]) -> Value:
    half = len(entries) // 2
    if half < _MIN_SPLIT_LENGTH:
        return reduce(multiply, entries, 1)
    return multiply(_multiply_by_halves(entries[:half]), _multiply_by_halves(entries[half:]))


def divide(dividend: Value, divisor: Value) -> Value:
    """An exact quotient."""
    if divisor == 0:
        raise UndefinedValueError("division by zero")
    if type(dividend) is int and type(divisor) is int:
        if dividend.bit_length() < SHORT_BITS:
            return Fraction(dividend, divisor) if dividend % divisor else dividend // divisor
    elif count_bits(dividend) + count_bits(divisor) > limits.MAX_NUMBER_BITS:
        raise _make_size_error()
    return apply_operator(operator.truediv, dividend, divisor)


def raise_to_integer_power(base: Value, exponent: int) -> Value:
    """A power with an integer exponent."""
    if exponent < 0:
        return divide(1, raise_to_integer_power(base, -exponent))
    if is_exact(base) and base not in (0, 1, -1) and (count_bits(base) - 2) * exponent > limits.MAX_NUMBER_BITS:
        raise _make_size_error()
    if exponent.bit_length() > 10_000:
        raise _make_size_error()
    return compute_power(base, exponent)


def to_integer(number: Value) -> int | None:
    """The number as an `int`, or `None` if it is not an integer."""
    if type(number) is int:
        return number
    floor = compute_floor(number)
    return floor if number == floor else None


def _expect_integer(number: Value, description: str) -> int:
    whole = to_integer(number)
    if whole is None:
        raise UndefinedValueError(f"{description} is {format_number(number)}, which is not an integer")
    return whole


def _is_natural(number: Value) -> bool:
    return to_integer(number) is not None and number >= 0


def check_size(size: int) -> None:
    """Raise `ResourceLimitError` if `size` exceeds the limit on collections."""
    if size > limits.MAX_COLLECTION_SIZE:
        raise ResourceLimitError(
            f"a collection of {format_number(size)} entries is past the limit of {limits.MAX_COLLECTION_SIZE:,}"
        )


def _make_range(start: Value, stop: Value) -> Value:
    first, last = _expect_integer(start, "a bound of the range"), _expect_integer(stop, "a bound of the range")
    check_size(last - first)
    return tuple(range(first, last))


def _get_item(entries: Sequence[Value], index: Value) -> Value:
    position = _expect_integer(index, "the index")
    if not -len(entries) <= position < len(entries):
        raise UndefinedValueError(f"the index {format_number(position)} is out of range for {len(entries)} entries")
    return entries[position]


def _get_slice(entries: Sequence[Value], *bounds: Value) -> Value:
    start, stop, step = (None if bound is None else _expect_integer(bound, "a bound of the slice") for bound in bounds)
    if step == 0:
        raise UndefinedValueError("the step of the slice is 0")
    return entries[start:stop:step]


def zip_equal_length(first: Sequence[Value], second: Sequence[Value]) -> Sequence[tuple[Value, Value]]:
    """Zip two lists. Raises `UndefinedValueError` if their lengths differ."""
    if len(first) != len(second):
        raise UndefinedValueError(f"the shapes do not fit: lengths {len(first)} and {len(second)}")
    return tuple(zip(first, second, strict=True))


def _compute_dot_product(first: Sequence[Value], second: Sequence[Value]) -> Value:
    return compute_sum([multiply(a, b) for a, b in zip_equal_length(first, second)])


class Matrix:
    """A matrix prepared for repeated products: over a common denominator, a dot product needs integers only."""

    def __init__(self, rows: Sequence[Sequence[Value]]) -> None:
        self.rows = rows
        self._denominator = _find_common_denominator([entry for row in rows for entry in row])
        self._numerators = [_scale_numerators(row, self._denominator) for row in rows] if self._denominator else []

    def multiply_vector(self, vector: Sequence[Value]) -> tuple[Value, ...]:
        """The product with a vector."""
        denominator = self._denominator and _find_common_denominator(vector)
        if not denominator or any(len(row) != len(vector) for row in self.rows):
            return tuple(_compute_dot_product(row, vector) for row in self.rows)
        numerators, denominator = _scale_numerators(vector, denominator), denominator * self._denominator
        return tuple(
            divide(sum(map(operator.mul, row, numerators, strict=True)), denominator) for row in self._numerators
        )


def _find_common_denominator(numbers: Sequence[Value]) -> int:
    """0 unless the numbers are all rational, and short over one denominator."""
    if not set(map(type, numbers)) <= {int, Fraction}:
        return 0
    common = 1
    for denominator in {number.denominator for number in numbers}:
        if (
            denominator.bit_length() > _MAX_SCALED_BITS
            or (common := math.lcm(common, denominator)).bit_length() > _MAX_SCALED_BITS
        ):
            return 0
    return common if all(number.numerator.bit_length() <= _MAX_SCALED_BITS for number in numbers) else 0


def _scale_numerators(numbers: Sequence[Value], denominator: int) -> list[int]:
    return [number.numerator * (denominator // number.denominator) for number in numbers]


def _transpose_rows(rows: Sequence[Sequence[Value]]) -> Value:
    if len({len(row) for row in rows}) > 1:
        raise UndefinedValueError("the rows have different lengths")
    return tuple(zip(*rows, strict=True))


def _expect_nonempty(entries: Sequence[Value]) -> Sequence[Value]:
    if not entries:
        raise UndefinedValueError("the collection is empty")
    return entries


def _concatenate_lists(first: tuple[Value, ...], second: tuple[Value, ...]) -> Value:
    check_size(len(first) + len(second))
    return first + second


def _read_cell(cell: Value) -> Value:
    if cell is None:
        raise UndefinedValueError("the cell is missing")
    return cell


def _make_law(table: Sequence[tuple[Value, Value]]) -> Law:
    if any(weight < 0 for _, weight in table):
        raise UndefinedValueError("a probability is negative")
    if (mass := compute_sum([weight for _, weight in table])) != 1:
        raise UndefinedValueError(f"the probabilities sum to {format_number(mass)}, not 1")
    return Law([entry for entry in table if entry[1] != 0])


def _make_uniform_law(entries: Sequence[Value]) -> Law:
    weight = Fraction(1, len(_expect_nonempty(entries)))
    return Law([(entry, weight) for entry in entries])


def _normalize_law(law: Law) -> Law:
    if not law.outcomes:
        raise UndefinedValueError("the condition has probability 0")
    mass = compute_sum([weight for _, weight in law.outcomes])
    return Law([(outcome, divide(weight, mass)) for outcome, weight in law.outcomes])


OPERATIONS: dict[str, Callable[..., Value]] = {
    **{name: getattr(operator, name) for name in ("neg", "abs", "eq", "ne", "lt", "le", "gt", "ge")},
    "add": _add,
    "sub": _subtract,
    "mul": multiply,
    "div": divide,
    "floor": compute_floor,
    "floor_div": lambda dividend, divisor: compute_floor(divide(dividend, divisor)),
    "mod": lambda dividend, divisor: _subtract(
        dividend, apply_operator(operator.mul, divisor, compute_floor(divide(dividend, divisor)))
    ),
    "max": max,
    "min": min,
    "gcd": lambda first, second: compute_gcd(
        _expect_integer(first, "an argument"), _expect_integer(second, "an argument")
    ),
    "cast": lambda number: number,
    "is_int": lambda number: to_integer(number) is not None,
    "is_nat": _is_natural,
    "descends": lambda inner, outer: _is_natural(inner) and _is_natural(outer) and inner < outer,
    "not": operator.not_,
    "iff": operator.eq,
    "same": operator.eq,
    "member": lambda value, entries: value in entries,
    "list": lambda *entries: entries,
    "tuple": lambda *entries: entries,
    "unit": lambda: None,
    "none": lambda: None,
    "some": lambda value: value,
    "present": _read_cell,
    "len": len,
    "item": _get_item,
    "slice": _get_slice,
    "range": _make_range,
    "zip": zip_equal_length,
    "concat": _concatenate_lists,
    "reversed": lambda entries: entries[::-1],
    "sorted": lambda entries: tuple(sort_values(entries)),
    "to_set": lambda entries: tuple(entry for entry, _ in groupby(sort_values(entries))),
    "sum": compute_sum,
    "prod": _compute_product,
    "maximum": lambda entries: max(_expect_nonempty(entries)),
    "minimum": lambda entries: min(_expect_nonempty(entries)),
    "argmax": lambda entries: max(range(len(_expect_nonempty(entries))), key=entries.__getitem__),
    "dot": _compute_dot_product,
    "transpose": _transpose_rows,
    "has_width": lambda rows, width: all(len(row) == width for row in rows),
    "law": _make_law,
    "uniform": _make_uniform_law,
    "normalize": _normalize_law,
    "merged": lambda law: Law(law.merge_outcomes()),
    "support": lambda law: tuple(outcome for outcome, _ in law.outcomes),
}
