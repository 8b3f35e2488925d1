"""Convert the Python values of the API's `inputs` to source text in the notation.

Conversion is by type. `str(value)` is never used: NumPy prints `[3 -4]`, which the notation reads as `[-1]`.
"""

import numbers
import sys
from collections.abc import Iterable, Mapping, Sequence, Set
from decimal import Decimal
from typing import Any

lazy import numpy

from leanbridge import limits
from leanbridge.errors import UsageError

_MAX_NUMERAL_BITS = 3 * min(limits.MAX_NUMERAL_DIGITS, sys.int_info.str_digits_check_threshold)
_MAX_VALUE_COUNT = limits.MAX_EXPRESSION_TOKENS // 2  # each value takes at least one token and a separator


class _ConversionError(Exception):
    def __init__(self, message: str) -> None:
        super().__init__(message)
        self.indexes: list[int] = []  # of the offending value, outermost first


def convert_inputs(inputs: Mapping[str, object]) -> dict[str, str]:
    """Return the notation for each input. A top-level `str` already is notation. Raises `UsageError`."""
    if not isinstance(inputs, Mapping) or not all(isinstance(name, str) for name in inputs):
        raise UsageError("`inputs` must be a mapping whose keys are the inputs' names")
    converted = {}
    for name, value in inputs.items():
        try:
            converted[name] = str.__str__(value) if isinstance(value, str) else _Converter().convert(value, 0)
        except _ConversionError as error:
            subscripts = "".join(f"[{index}]" for index in error.indexes[:8])
            raise UsageError(f"input `{name}{subscripts}` {error}") from None
    return converted


class _Converter:
    """Converts one input, and counts its values so that an oversized one is rejected early."""

    def __init__(self) -> None:
        self._value_count = 0

    def convert(self, value: Any, depth: int) -> str:
        self._value_count += 1
        if self._value_count > _MAX_VALUE_COUNT:
            raise _ConversionError(f"exceeds the limit of {_MAX_VALUE_COUNT:,} values; use a data file")
        if depth > limits.MAX_BRACKET_NESTING:
            raise _ConversionError(
                f"contains itself, or exceeds the limit of {limits.MAX_BRACKET_NESTING} nesting levels"
            )
        # An instance of a NumPy or pandas type implies that the caller has imported that library.
        if "numpy" in sys.modules and isinstance(value, numpy.ndarray | numpy.generic):
            value = _unwrap_numpy(value)
        elif pandas := sys.modules.get("pandas"):
            value = _unwrap_pandas(value, pandas)
        match value:
            case bool():
                return "true" if value else "false"
            case str():
                return _format_label(value)
            case float():
                return _format_decimal(Decimal(float.__repr__(value)))
            case Decimal():
                return _format_decimal(value)
            case numbers.Rational():
                return _format_ratio(int(value.numerator), int(value.denominator))
            case range():
                return f"range({', '.join(map(_format_integer, (value.start, value.stop, value.step)))})"
            case tuple():
                if len(value) < 2:
                    raise _ConversionError("is a tuple of fewer than two entries; use a list")
                return f"({', '.join(self._convert_entries(value, depth))})"
            case Mapping():
                if not value:
                    raise _ConversionError("is an empty dictionary, which the notation cannot express")
                keys, values = self._convert_entries(value, depth), self._convert_entries(value.values(), depth)
                return "{" + ", ".join(f"{key}: {entry}" for key, entry in zip(keys, values, strict=True)) + "}"
            case Set():  # sorted, so that the cache key does not depend on the hash seed
                return "{" + ", ".join(sorted(self._convert_entries(value, depth))) + "}"
            case Sequence() if not isinstance(value, bytes | bytearray | memoryview):
                return f"[{', '.join(self._convert_entries(value, depth))}]"
        raise _create_type_error(value)

    def _convert_entries(self, entries: Iterable[object], depth: int) -> list[str]:
        converted: list[str] = []
        try:
            for entry in entries:
                converted.append(self.convert(entry, depth + 1))
        except _ConversionError as error:
            error.indexes.insert(0, len(converted))
            raise
        return converted


def _create_type_error(value: object) -> _ConversionError:
    if value is None:
        return _ConversionError("is None; every value must be present")
    if isinstance(value, numbers.Complex) and not isinstance(value, numbers.Real):
        return _ConversionError("is complex; the notation has only real numbers")
    return _ConversionError(
        f"has the unsupported type `{type(value).__qualname__}`; pass a number, a bool, a str, a collection of them, "
        "a NumPy array or a pandas object"
    )


def _unwrap_numpy(value: Any) -> object:
    """Return the built-in equivalent of an array or scalar. An array's entries are left as NumPy values."""
    if isinstance(value, numpy.ndarray):
        if isinstance(value, numpy.ma.MaskedArray):
            raise _ConversionError("is a masked array; pass its `compressed()` or `filled(...)` values")
        if type(value) not in (numpy.ndarray, numpy.matrix, numpy.memmap, numpy.recarray):
            raise _create_type_error(value)  # a subclass may carry units or a scale
        _check_size(value.size)
        if value.ndim:
            _check_size(len(value))
            return list(numpy.asarray(value))
        value = value[()]
        if not isinstance(value, numpy.generic):
            return value
    match value.dtype.kind:
        case "b" | "i" | "u" | "U":
            return value.item()
        case "f":  # `item` would widen float32(0.1) to 0.10000000149011612
            return Decimal(numpy.format_float_scientific(value, unique=True, trim="-"))
        case "V" if value.dtype.names:
            return tuple(value)
    raise _create_type_error(value)


def _unwrap_pandas(value: Any, pandas: Any) -> object:
    """Return the values of a pandas object without its index, or any other value unchanged."""
    if value is pandas.NA or value is pandas.NaT:
        raise _ConversionError("is missing (NA); every value must be present")
    if isinstance(value, pandas.Series | pandas.Index | pandas.api.extensions.ExtensionArray):
        _check_size(len(value))
        return list(value.to_numpy())
    if isinstance(value, pandas.DataFrame):
        _check_size(value.size)
        # Column by column: a common dtype would round large integers and widen float32.
        columns = [column.to_numpy() for _, column in value.items()]
        is_matrix = len({"f" if column.dtype.kind in "iu" else column.dtype.kind for column in columns}) <= 1
        row_type = list if is_matrix else tuple
        return [row_type(column[index] for column in columns) for index in range(len(value))]
    return value


def _check_size(value_count: int) -> None:
    if value_count > _MAX_VALUE_COUNT:
        raise _ConversionError(f"has {value_count:,} values; the limit is {_MAX_VALUE_COUNT:,}. Use a data file")


def _format_label(label: str) -> str:
    quote = "'" if '"' in label else '"'
    if any(character in (quote, "\\", "\n") or "\ud800" <= character <= "\udfff" for character in label):
        raise _ConversionError("is a label with a backslash, a line break, a surrogate or both kinds of quote")
    return "".join([quote, label, quote])


def _format_decimal(number: Decimal) -> str:
    _, digits, exponent = number.as_tuple()
    if not isinstance(exponent, int):
        raise _ConversionError(f"is {'nan' if number.is_nan() else 'inf'}; every number must be finite")
    if abs(exponent) > limits.MAX_NUMERAL_EXPONENT:
        raise _ConversionError(f"has the exponent {exponent:,}; the limit is {limits.MAX_NUMERAL_EXPONENT:,}")
    if 3 * len(digits) > _MAX_NUMERAL_BITS:
        return _format_ratio(*number.as_integer_ratio())
    return Decimal.__format__(number, "f" if abs(number.adjusted()) < 16 else "e")


def _format_ratio(numerator: int, denominator: int) -> str:
    return _format_integer(numerator) + ("" if denominator == 1 else f"/{_format_integer(denominator)}")


def _format_integer(number: int) -> str:
    """Return a numeral, or a parenthesized expression of numerals if `number` is too long for one."""
    bit_count = number.bit_length()
    if bit_count <= _MAX_NUMERAL_BITS:
        return f"{number:d}"
    if bit_count > limits.MAX_NUMBER_BITS:
        raise _ConversionError(f"has {bit_count:,} bits; the limit is {limits.MAX_NUMBER_BITS:,}")
    shift = bit_count // 2
    return f"({_format_integer(number >> shift)} * 2^{shift} + {_format_integer(number & ((1 << shift) - 1))})"
