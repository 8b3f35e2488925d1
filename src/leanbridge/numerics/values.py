"""The evaluator's values, and how they are shown.

A number is an `int`, a `Fraction` or a `Ball`. Lists, sets and tuples are Python tuples, and a missing cell is `None`.
"""

import heapq
from collections.abc import Callable, Hashable, Mapping, Sequence
from dataclasses import dataclass, field
from decimal import Context, Decimal
from fractions import Fraction
from functools import lru_cache, partial, total_ordering
from itertools import batched
from typing import Any

from leanbridge.deadline import check_deadline
from leanbridge.ir import Node
from leanbridge.ir.types import NUMBER, Type
from leanbridge.numerics.tables import Cells

Value = Any
type Environment = dict[Node, Value]
_SORT_RUN_LENGTH = 20_000
_MAX_SHOWN_ELEMENTS = 12
_MAX_EXACT_BITS = 200
_SMALL_DENOMINATOR_BOUND = 100


class UndefinedValueError(Exception):
    """An expression has no value. The evaluator records the innermost expression of the author's source."""

    def __init__(self, reason: str) -> None:
        super().__init__(reason)
        self.reason = reason
        self.node: Node | None = None
        self.names: dict[str, str] = {}


class ResourceLimitError(Exception):
    """A limit on work or size was reached, or the evaluator cannot compute this."""


class ConventionError(ResourceLimitError):
    """An expression reads a complex eigenvalue, or a vector that is not determined up to sign."""


@dataclass(slots=True)
class Choices:
    """The option selected for each convention, 0 by default, and the conventions that were read, in order."""

    selected: Mapping[Hashable, int] = frozendict()
    option_counts: dict[Hashable, int] = field(default_factory=dict)
    matrix_keys: dict[int, tuple[str, Value]] = field(default_factory=dict)  # by `id`, with the matrix kept alive

    def select_option(self, key: Hashable, option_count: int) -> int:
        """Record that the convention `key` is read, and return its option."""
        self.option_counts[key] = option_count
        return self.selected.get(key, 0)


class PrecisionError(Exception):
    """A value is irrational, or an enclosure is too wide to decide a comparison."""


@total_ordering
@dataclass(frozen=True, slots=True, eq=False)
class Law:
    """Outcomes with their weights, none of them 0. An outcome may be repeated."""

    outcomes: Sequence[tuple[Value, Value]]

    def merge_outcomes(self) -> list[tuple[Value, Value]]:
        """Each outcome once, in ascending order."""
        table: list[tuple[Value, Value]] = []
        for outcome, weight in sort_values(self.outcomes, key=lambda entry: entry[0]):
            if table and table[-1][0] == outcome:
                check_deadline()
                weight += table.pop()[1]
            table.append((outcome, weight))
        return table

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Law) and self.merge_outcomes() == other.merge_outcomes()

    def __lt__(self, other: Law) -> bool:
        return self.merge_outcomes() < other.merge_outcomes()

    def __hash__(self) -> int:
        return id(self)


def sort_values(values: Sequence[Value], key: Callable[[Value], Value] | None = None) -> list[Value]:
    """Sort stably. A long list is sorted in runs that are then merged, so that the deadline can interrupt it."""
    if len(values) <= _SORT_RUN_LENGTH:
        return sorted(values, key=key)
    runs, merged = [], list[Value]()
    for run in batched(values, _SORT_RUN_LENGTH, strict=False):
        check_deadline()
        runs.append(sorted(run, key=key))
    for run in batched(heapq.merge(*runs, key=key), _SORT_RUN_LENGTH, strict=False):
        check_deadline()
        merged += run
    return merged


def is_exact(number: Value) -> bool:
    """Whether a number is held as a rational."""
    return type(number) is int or type(number) is Fraction


@lru_cache(maxsize=1024)
def convert_decimal(mantissa: int, exponent: int) -> int | Fraction:
    """`mantissa * 10^exponent`."""
    return mantissa * 10**exponent if exponent >= 0 else Fraction(mantissa, 10**-exponent)


def format_fixed_point(units: int, exponent: int) -> str:
    """`units * 10^exponent`, with every digit of `units`."""
    value = Decimal(units).scaleb(exponent, Context(prec=units.bit_length() + 1, Emax=10**9, Emin=-(10**9)))
    return format(value, "f" if value.adjusted() > -30 and exponent <= 0 else "e").replace("e+", "e")


def _format_rounded(number: Value, digits: int) -> str:
    context = Context(prec=digits + 15, Emax=10**9, Emin=-(10**9))
    if not is_exact(number):
        text: str = number.format_digits(digits)
    else:
        # Only the leading bits are turned into decimal, as the number may have millions.
        numerator, denominator = number.numerator, number.denominator
        shift = numerator.bit_length() - denominator.bit_length() - 4 * digits - 30
        leading = (numerator << -shift) // denominator if shift < 0 else numerator // (denominator << shift)
        text = format(context.multiply(Decimal(leading), context.power(Decimal(2), shift)), f".{digits}g")
    mantissa, mark, exponent = text.partition("e")
    return "about " + (mantissa.rstrip("0").rstrip(".") if "." in mantissa else mantissa) + mark + exponent.lstrip("+")


def _is_short(number: Value) -> bool:
    return is_exact(number) and max(number.numerator.bit_length(), number.denominator.bit_length()) <= _MAX_EXACT_BITS


def _format_terminating_decimal(number: Value) -> str | None:
    """The decimal expansion of a short rational, or `None` if it does not terminate."""
    decimal_places = next(
        (decimal_places for decimal_places in range(_MAX_EXACT_BITS) if 10**decimal_places % number.denominator == 0),
        None,
    )
    return None if decimal_places is None else format_fixed_point(int(number * 10**decimal_places), -decimal_places)


def format_number(number: Value) -> str:
    """Format a number exactly if it is short, and else to 15 digits."""
    if hasattr(number, "variable"):  # a number inside a derivative or an integral
        return format_number(number.value)
    if not _is_short(number):
        return _format_rounded(number, 15)
    return (
        str(number)
        if number.denominator in (1, 2, 4, 8) and abs(number) < 1
        else _format_terminating_decimal(number) or str(number)
    )


def format_result(value: Value, type_: Type) -> str:
    """Format an operand. A number appears as both a fraction and a decimal where that helps."""
    if type_.kind != "number":
        return format_value(value, type_)
    if not _is_short(value):
        return _format_rounded(value, 20)
    decimal = _format_terminating_decimal(value)
    if decimal and not 1 < value.denominator < _SMALL_DENOMINATOR_BOUND:
        return decimal
    return f"{value} ({decimal or _format_rounded(value, 12)})"


def format_shape(array: Value, rank: int) -> str:
    """The shape as NumPy prints it, with each distinct length of an axis that is not rectangular."""
    lists, lengths = [array], []
    for depth in range(rank):
        lists = [row for rows in lists for row in rows] if depth else lists
        lengths.append(" or ".join(map(str, sorted(set(map(len, lists)))[:3])) or "?")
    return f"({', '.join(lengths)}{',' if rank == 1 else ''})"


def format_binding(value: Value, type_: Type) -> str:
    """The value of a variable. Of a data matrix, it shows only the columns that the claim has read."""
    return format_value(value, type_, hide_unread=True)


def format_value(
    value: Value, type_: Type, max_length: int = _MAX_SHOWN_ELEMENTS, *, hide_unread: bool | None = None
) -> str:
    """A value in the notation, with at most `max_length` elements of each collection.

    Unread cells are left out of data rows unless `hide_unread` is false, and of a data matrix if it is true.
    """
    kind, arguments = type_.kind, type_.arguments
    format_element = partial(format_value, max_length=max_length, hide_unread=hide_unread)
    if value is None:
        return kind if kind in ("inf", "None") else "missing"
    if kind == "cell":
        return format_element(value, type_.element)
    if not arguments:
        return {"bool": lambda holds: str(holds).lower(), "string": '"{}"'.format}.get(kind, format_number)(value)
    prefix = ""
    if kind == "row":
        prefix = f"row {value[0].get_row_number()} "
        cells = [dict(enumerate(side)) if hide_unread is False else side.get_read_cells() for side in value]
        elements = [
            f"{column.name}: {format_element(cells[side][column.cell_index], arguments[side].element)}"
            for column in type_.columns
            if column.cell_index in cells[side := 0 if column.is_numeric else 1]
        ]
    elif hide_unread and isinstance(value, Cells) and len(read_cells := value.get_read_cells()) < len(value):
        kind, prefix = "row", f"row {value.get_row_number()} "
        elements = [f"{index}: {format_number(cell)}" for index, cell in read_cells.items()]
    elif kind in ("law", "dict"):
        pairs = value.merge_outcomes() if kind == "law" else value
        key_type, value_type = (type_.element, NUMBER) if kind == "law" else type_.element.arguments
        elements = [
            f"{format_element(k, key_type)}: {format_element(v, value_type)}" for k, v in pairs[: max_length + 1]
        ]
    elif kind in ("list", "set"):
        elements = [format_element(element, type_.element) for element in value[: max_length + 1]]
    else:
        elements = [*map(format_element, value, arguments, strict=True)]
    if len(elements) > max_length:
        elements[max_length:] = ["..."]
    return (prefix + _BRACKETS.get(kind, "{%s}") % ", ".join(elements)).removesuffix(" {}")


_BRACKETS = {
    "list": "[%s]",
    "tuple": "(%s)",
    "law": "law({%s})",
    "interval": "interval(%s)",
    "continuous": "uniform(%s)",
}
