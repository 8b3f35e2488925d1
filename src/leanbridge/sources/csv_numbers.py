"""Parse CSV cells as exact decimals."""

import re
from collections.abc import Iterable

from leanbridge.syntax.lexer import read_numeral

type Decimal = tuple[int, int]  # a signed mantissa and an exponent of ten

_NUMBER = re.compile(r"([-+−]?)((?:[0-9]+\.?[0-9]*|\.[0-9]+)(?:[eE][-+]?[0-9]+)?)(\s?%)?")
_NUMERIC_LOOKING = re.compile(r"[-+−(]?[$€£]?\s?[.,]?[0-9][0-9.,'’\s]*(?:[eE][-+]?[0-9]+)?\s?[%$€£)]?")
_AMBIGUOUS_SEPARATOR = re.compile(r"[-+−]?[1-9][0-9]{0,2}[.,][0-9]{3}(?:\s?%)?")
_THOUSANDS_GROUPS = {
    ".": re.compile(r"[-+−]?[1-9][0-9]{0,2}(?:[,'’\s][0-9]{3})+(?=$|[.%])"),
    ",": re.compile(r"[-+−]?[1-9][0-9]{0,2}(?:[.'’\s][0-9]{3})+(?=$|[,%])"),
}
_GROUP_SEPARATOR = re.compile(r"[.,'’\s]")


class CellError(Exception):
    """A cell cannot be read. The caller knows its position."""

    def __init__(self, message: str, cell: str) -> None:
        super().__init__(message)
        self.cell = cell


def looks_numeric(cell: str) -> bool:
    """Return whether `cell` is a number in some locale, possibly with a currency or percent sign."""
    return _NUMERIC_LOOKING.fullmatch(cell) is not None


def infer_decimal_separator(cells: Iterable[str], delimiter: str) -> str:
    """Return the decimal separator that all `cells` use. Raises `CellError` if they do not determine one."""
    if delimiter == ",":
        return "."
    examples: dict[str, str] = {}  # a cell in which the separator cannot separate thousands, by separator
    ambiguous_cells = []
    for cell in cells:
        if _AMBIGUOUS_SEPARATOR.fullmatch(cell):
            ambiguous_cells.append(cell)
        elif ("," in cell or "." in cell) and _NUMBER.fullmatch(cell.replace(",", ".")):
            examples.setdefault("," if "," in cell else ".", cell)
    if len(examples) > 1:
        message = f"`{examples['.']}` has a decimal point, but `{examples[',']}` has a decimal comma"
        raise CellError(message, examples["."])
    separator = "," if "," in examples else "."
    for cell in ambiguous_cells:
        if separator not in cell or (not examples and delimiter == ";"):
            raise CellError(f"`{cell}` may have a decimal separator or a thousands separator", cell)
    return separator


def parse_number(cell: str, decimal_separator: str, *, allow_grouping: bool) -> Decimal | None:
    """Return the value of `cell`, or `None` if it is not a number. Raises `ValueError` past the limits on numerals."""
    if allow_grouping and (groups := _THOUSANDS_GROUPS[decimal_separator].match(cell)):
        cell = _GROUP_SEPARATOR.sub("", groups[0]) + cell[groups.end() :]
    if decimal_separator == ",":
        cell = "" if "." in cell else cell.replace(",", ".")
    if not (match := _NUMBER.fullmatch(cell)):
        return None
    mantissa, exponent, _ = read_numeral(match[2])
    return (-mantissa if match[1] in ("-", "−") else mantissa, exponent - 2 if match[3] else exponent)
