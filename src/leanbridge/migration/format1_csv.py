"""How the release that wrote format 1 read a CSV file, expressed as today's explicit options."""

import csv
import io
import re
from collections import Counter
from collections.abc import Sequence

from leanbridge.sources.csv_numbers import looks_numeric
from leanbridge.sources.model import CsvOptions

type NumberedRow = tuple[int, list[str]]  # the 1-based line on which it starts, and its cells

_MISSING_CELLS = ("", "NA")
_NUMBER = re.compile(r"[-+−]?(?:[0-9]+\.?[0-9]*|\.[0-9]+)(?:[eE][-+]?[0-9]+)?")
_GROUPED_NUMBER = re.compile(r"[-+−]?[1-9][0-9]{0,2}[.,][0-9]{3}")
_DELIMITER_DECLARATION = re.compile(r"sep=(.)\n", re.IGNORECASE)


def infer_format1_options(content: str) -> tuple[CsvOptions, int] | None:
    """Return options that state every format 1 guess, and its number of data rows; `None` if it rejected `content`."""
    declaration = _DELIMITER_DECLARATION.match(content)
    lines = content.split("\n")
    try:
        delimiter = declaration[1] if declaration else _guess_delimiter(lines[:50])
        rows = _split_rows(content, lines, delimiter)
    except csv.Error:
        return None
    if not rows:
        return None
    used_indexes = {index for _, cells in rows for index, cell in enumerate(cells) if cell}
    used = slice(min(used_indexes), max(used_indexes) + 1)
    rows = [(line, cells[used]) for line, cells in rows]
    has_decimal_comma = delimiter != "," and any(
        "," in cell and _NUMBER.fullmatch(cell.replace(",", ".")) and not _GROUPED_NUMBER.fullmatch(cell)
        for _, cells in rows
        for cell in cells
    )
    decimal = "," if has_decimal_comma else "."
    rows = _drop_title(rows, decimal)
    if len({len(cells) for _, cells in rows}) != 1:
        return None
    first_line, first_cells = rows[0]
    has_header = not all(_is_number(cell, decimal) or cell in _MISSING_CELLS for cell in first_cells)
    body, types = rows[has_header:], {}
    for index, name in enumerate(first_cells):
        filled_cells = [cells[index] for _, cells in body if cells[index] not in _MISSING_CELLS]
        texts = [cell for cell in filled_cells if not _is_number(cell, decimal)]
        if has_header:
            # Using a repeated name, a mixed column, or one of numbers such as "1,5" was an error.
            is_mixed = len(texts) < len(filled_cells) or all(looks_numeric(cell) and "," in cell for cell in texts)
            if first_cells.count(name) == 1 and not (texts and is_mixed):
                types[name] = "string" if texts else "number"
        elif all(_is_number(cells[index], decimal) for _, cells in body):
            types[f"column{index + 1}"] = "number"
        else:
            return None
    # Empty rows were dropped, except for `""` in a table of one column.
    skip_empty_rows = all(any(cells) for _, cells in body) or None
    options = CsvOptions(has_header, delimiter, decimal, first_line - 1, skip_empty_rows, ("NA",), tuple(types.items()))
    return options, len(body)


def _is_number(cell: str, decimal: str) -> bool:
    return _NUMBER.fullmatch(cell.replace(decimal, ".")) is not None


def _guess_delimiter(sample: Sequence[str]) -> str:
    def count_consistent_lines(delimiter: str) -> int:
        widths = Counter(len(row) for row in csv.reader((line[:65_000] for line in sample), delimiter=delimiter))
        return max((count for width, count in widths.items() if width > 1), default=0)

    delimiter = max("\t;|,", key=count_consistent_lines)
    return delimiter if 2 * count_consistent_lines(delimiter) >= sum(bool(line.strip()) for line in sample) else ","


def _split_rows(content: str, lines: Sequence[str], delimiter: str) -> list[NumberedRow]:
    reader = csv.reader(io.StringIO(content), delimiter=delimiter, skipinitialspace=True, strict=True)
    rows: list[NumberedRow] = []
    start_line = 1
    for row in reader:
        cells = [cell.strip() for cell in row]
        is_missing_cell = cells == [""] and rows and len(rows[0][1]) == 1 and lines[reader.line_num - 1] == '""'
        if (any(cells) or is_missing_cell) and not (start_line == 1 and _DELIMITER_DECLARATION.match(content)):
            rows.append((start_line, cells))
        start_line = reader.line_num + 1
    return rows


def _drop_title(rows: list[NumberedRow], decimal: str) -> list[NumberedRow]:
    if len(rows[-1][1]) <= 1:
        return rows
    start = next(
        (index for index, (_, cells) in enumerate(rows) if any(cells[1:]) or _is_number("".join(cells[:1]), decimal)), 0
    )
    width = Counter(len(cells) for _, cells in rows[start:]).most_common(1)[0][0]
    while len(rows[start][1]) < width - 1 and not any(_is_number(cell, decimal) for cell in rows[start][1]):
        start += 1
    return rows[start:]
