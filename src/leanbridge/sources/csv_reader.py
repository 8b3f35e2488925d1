"""Read a CSV file as a typed table of exact numbers and strings."""

import re
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from itertools import chain

from leanbridge.errors import Position, SourceError, suggest_name
from leanbridge.ir.types import MATRIX, Column, Type, make_list_type, make_row_type
from leanbridge.source_text import SourceFile
from leanbridge.sources.csv_layout import split_table
from leanbridge.sources.csv_numbers import CellError, Decimal, infer_decimal_separator, looks_numeric, parse_number
from leanbridge.sources.csv_rows import COMMENT_PREFIX, QUOTED_NA, Row, make_option_error, split_rows
from leanbridge.sources.model import CsvOptions

type Numbers = Mapping[str, Decimal | None]  # the value of each distinct cell that may be a number

_ZERO_PADDED = re.compile(r"0[0-9]+")
_DEFAULT_OPTIONS = CsvOptions()


@dataclass(slots=True)
class Table:
    """A matrix of decimals, or rows that each pair their numeric cells with their string cells, in file order."""

    type: Type
    rows: Sequence[Sequence[Decimal]] | Sequence[tuple[Sequence[Decimal | None], Sequence[str | None]]]


def parse_table(file: SourceFile, options: CsvOptions = _DEFAULT_OPTIONS) -> Table:
    """Read a data file. Raises `SourceError` if it is malformed, too large, or ambiguous under `options`."""
    delimiter, rows = split_rows(file, options)
    header, rows = split_table(rows, options, file.path)
    if header:
        names = [cell.replace(QUOTED_NA, "NA") for cell in header.cells]
    else:
        names = [f"column{index + 1}" for index in range(len(rows[0].cells))]
    declared_types = dict(options.types)
    for name in declared_types:
        if name not in names:
            message = f"`types` names the column `{name}`, which this file does not have{suggest_name(name, names)}"
            raise SourceError(message, Position(file.path, (header or rows[0]).line))
    missing_cells = {"", "NA", *options.missing}
    distinct_cells = [
        tuple(cell for cell in dict.fromkeys(row.cells[index] for row in rows) if cell not in missing_cells)
        for index in range(len(names))
    ]
    candidates = [
        cells for name, cells in zip(names, distinct_cells, strict=True) if declared_types.get(name) != "string"
    ]
    numbers = _parse_numbers(candidates, delimiter, options, rows, file.path)
    column_types = [
        declared_types.get(name) or _infer_column_type(cells, numbers)
        for name, cells in zip(names, distinct_cells, strict=True)
    ]
    if not header:
        is_complete = not any(numbers.get(cell) is None for row in rows for cell in row.cells)
        if is_complete and "string" not in column_types:
            return Table(MATRIX, [tuple(filter(None, map(numbers.get, row.cells))) for row in rows])
        if options.header is None:
            raise _make_matrix_error(rows, numbers, column_types, file.path)

    # A writer that quotes NA among numbers also quotes it for a missing string.
    if "NA" in options.missing or any(
        QUOTED_NA in cells and type_ == "number" for cells, type_ in zip(distinct_cells, column_types, strict=True)
    ):
        missing_cells.add(QUOTED_NA)
    repeated_header = (
        next((row for row in rows if row.cells == header.cells), None) if header and len(names) > 1 else None
    )
    columns: list[Column] = []
    indexes_by_type: dict[str, list[int]] = {"number": [], "string": []}
    for index, (name, type_) in enumerate(zip(names, column_types, strict=True)):
        error = None
        cell = _find_non_number(distinct_cells[index], numbers) if type_ == "number" else None
        if repeated_header and (cell or type_ == "string"):
            error = f"the header of {file.path} is repeated on line {repeated_header.line}"
        elif cell:
            error = _describe_non_number(
                name, cell, next(row.line for row in rows if row.cells[index] == cell), file.path
            )
        columns.append(Column(name, type_ == "number", len(indexes_by_type[type_]), error))
        indexes_by_type[type_].append(index)
    if names[0].startswith(COMMENT_PREFIX) and (name := names[0].removeprefix(COMMENT_PREFIX)) not in names:
        columns.append(columns[0]._replace(name=name))
    strings = (
        dict.fromkeys(missing_cells)
        if QUOTED_NA in missing_cells
        else {QUOTED_NA: "NA", **dict.fromkeys(missing_cells)}
    )
    number_indexes, string_indexes = indexes_by_type.values()
    records = [
        (
            tuple([numbers.get(cells[index]) for index in number_indexes]),
            tuple([strings.get(cells[index], cells[index]) for index in string_indexes]),
        )
        for _, cells, _, _ in rows
    ]
    return Table(make_list_type(make_row_type(tuple(columns))), records)


def _parse_numbers(
    columns: Sequence[Sequence[str]], delimiter: str, options: CsvOptions, rows: Sequence[Row], path: str
) -> Numbers:
    """Parse each distinct cell of `columns` once."""

    def find_position(cell: str) -> Position:
        return Position(path, next(row.line for row in rows if cell in row.cells))

    numbers: dict[str, Decimal | None] = dict.fromkeys(chain.from_iterable(columns))
    try:
        separator = options.decimal or infer_decimal_separator(numbers, delimiter)
    except CellError as error:
        message = f"{error}; set `decimal: '.'` or `decimal: ','`"
        raise make_option_error(message, find_position(error.cell)) from None
    for cell in numbers:
        try:
            numbers[cell] = parse_number(cell, separator, allow_grouping=options.decimal is not None)
        except ValueError as error:
            raise SourceError(str(error), find_position(cell)) from None
    return numbers


def _infer_column_type(distinct_cells: Collection[str], numbers: Numbers) -> str:
    """Return "number" for a column that has, or seems meant to have, numbers; otherwise "string"."""
    cells = [cell for cell in distinct_cells if cell != QUOTED_NA]
    numeric_cells = [cell for cell in cells if numbers[cell]]
    if numeric_cells:
        # Leading zeros, as in the id 007, are part of a label.
        is_label = all(map(str.isdigit, numeric_cells)) and any(map(_ZERO_PADDED.fullmatch, numeric_cells))
        return "string" if is_label else "number"
    is_numeric = all(looks_numeric(cell) and "," in cell for cell in cells)
    return "number" if is_numeric and (cells or not distinct_cells) else "string"


def _find_non_number(cells: Sequence[str], numbers: Numbers) -> str | None:
    return next((cell for cell in cells if not numbers[cell] and cell != QUOTED_NA), None)


def _describe_non_number(column_name: str, cell: str, line: int, path: str) -> str:
    if looks_numeric(cell) and ("," in cell or "." in cell or " " in cell):
        fix = "`decimal: '.'` or `decimal: ','`"
    else:
        fix = f"`missing: ['{cell}']` if it marks a missing cell"
    return (
        f"the column `{column_name}` holds numbers, but `{cell}` on line {line} of {path} is not a plain number; "
        f"correct the cell, or set the data option {fix}, or `types: {{'{column_name}': string}}`"
    )


def _make_matrix_error(rows: Sequence[Row], numbers: Numbers, column_types: Sequence[str], path: str) -> SourceError:
    """Create the error for the first cell that keeps a file without a header from being a matrix."""
    line, index, cell = next(
        (row.line, index, cell)
        for row in rows
        for index, cell in enumerate(row.cells)
        if not numbers.get(cell) or column_types[index] == "string"
    )
    problem = f"is `{cell.replace(QUOTED_NA, 'NA')}`" if cell else "is empty"
    if numbers.get(cell):
        problem = "is in a column of labels, such as ids with leading zeros"
    message = (
        f"the first row is numbers, so this file is a matrix, but cell {index + 1} {problem}; for rows with labels or "
        "missing cells set `header: true` or `header: false`"
    )
    if not any(next(row.cells for row in rows if row.line == line)):
        message += ", and to drop empty rows set `skip_empty_rows: true`"
    return make_option_error(message, Position(path, line))
