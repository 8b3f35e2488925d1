"""Find a CSV file's title, header and data rows. A layout that has two plausible readings is an error."""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import pairwise

from leanbridge import limits
from leanbridge.errors import Position, SourceError
from leanbridge.sources.csv_numbers import looks_numeric
from leanbridge.sources.csv_rows import COMMENT_PREFIX, QUOTED_NA, SAMPLE_SIZE, Row, make_option_error
from leanbridge.sources.model import CsvOptions

# Cells that are evidence neither of a number nor of a column name.
_PLACEHOLDERS = frozenset(
    ["", "na", "n/a", "#n/a", "nan", "null", "none", "inf", "-inf", "?", "-", ".", QUOTED_NA.lower()]
)
_YEAR = re.compile(r"(?:1[89]|2[01])\d\d")


def split_table(rows: list[Row], options: CsvOptions, path: str) -> tuple[Row | None, list[Row]]:
    """Return the header, if there is one, and the data rows, all of one width."""
    if options.skip_empty_rows:
        rows = [row for row in rows if any(row.cells)]
    rows = _trim_empty_columns(rows, path)
    if options.skip_lines is None and (title_length := _count_title_rows(rows[:SAMPLE_SIZE], options, path)):
        rows = _trim_empty_columns(rows[title_length:], path)
    first_index = next(index for index, row in enumerate(rows) if any(row.cells))
    first_row = rows[first_index]
    width = len(first_row.cells)
    for index, row in enumerate(rows):
        if len(row.cells) != width:
            if row.cells == ("```",):
                raise SourceError("this is a Markdown code fence; remove both fences", Position(path, row.line))
            if any(row.cells):
                message = (
                    f"this row has {len(row.cells)} cells, but the row on line {first_row.line} has {width}; correct "
                    "the row, or set `delimiter`, or `skip_lines` for lines above the table"
                )
                raise make_option_error(message, Position(path, row.line))
            rows[index] = row._replace(cells=("",) * width)
    has_header = options.header
    if has_header is None:
        has_header = _infer_header(rows[first_index:], options, path)
    if has_header:
        rows = rows[first_index:]
    if width == 1 and not options.skip_empty_rows:
        rows = _resolve_blank_lines(rows, options, path)
    return (rows[0], rows[1:]) if has_header else (None, rows)


def _trim_empty_columns(rows: list[Row], path: str) -> list[Row]:
    """Remove the empty columns on either side of the table, which spreadsheets write."""
    if not any(any(row.cells) for row in rows):
        raise SourceError("this data file is empty", Position(path))
    width = max(len(row.cells) for row in rows)
    start, end = width, 0
    for row in rows:
        cells = row.cells
        start = next((index for index in range(min(start, len(cells))) if cells[index]), start)
        end = next((index for index in range(len(cells), end, -1) if cells[index - 1]), end)
        if (start, end) == (0, width):
            return rows
    return [row._replace(cells=row.cells[start:end]) for row in rows]


def _count_title_rows(sample: Sequence[Row], options: CsvOptions, path: str) -> int:
    """Return the number of rows above the table that can be neither its header nor its data."""
    widths = Counter(len(row.cells) for row in reversed(sample) if any(row.cells))
    width = max(widths, key=widths.__getitem__, default=0)

    def is_comment(row: Row) -> bool:
        return row.cells[0].startswith(COMMENT_PREFIX)

    def may_be_title(row: Row) -> bool:
        if not any(row.cells) or is_comment(row):
            return True
        is_short = len(row.cells) < width or not any(row.cells[1:])
        return width > 1 and is_short and not looks_numeric(row.cells[0])

    start = next((index for index, row in enumerate(sample) if not may_be_title(row)), 0)
    titles, table = [row for row in sample[:start] if any(row.cells)], sample[start:]
    if not titles or _is_unambiguous_header(table):
        return start
    is_matrix = _is_numeric_row(table[0])
    if all(map(is_comment, titles)):
        has_comment_header = len(titles[-1].cells) == width and options.header is not False
        return sample.index(titles[-1]) if has_comment_header else start
    full_width_titles = [row for row in titles if len(row.cells) == width]
    if full_width_titles:
        # `name,` is a header with an unnamed column if data follows it, and otherwise perhaps a padded title.
        is_mixed = not is_matrix and any(map(looks_numeric, table[0].cells))
        if options.header is not None or (is_mixed and len(titles) == 1):
            return sample.index(full_width_titles[0])
    elif all(len(row.cells) == 1 for row in titles) and (
        is_matrix or table[0].preceding_blank_lines or options.header is not None or options.delimiter
    ):
        return start
    message = (
        f"this line may be a title or part of the table; for a title set `skip_lines: {table[0].line - 1}`, and for a "
        + (
            "header set `header: true`"
            if full_width_titles
            else "header set a `delimiter` that the file does not contain"
        )
    )
    raise make_option_error(message, Position(path, titles[-1].line))


def _may_be_number(cell: str) -> bool:
    """Return whether `cell` is a number, or has digits and no letter as a mistyped one does."""
    return looks_numeric(cell) or (any(map(str.isdigit, cell)) and not any(map(str.isalpha, cell)))


def _is_text(cell: str) -> bool:
    return cell.lower() not in _PLACEHOLDERS and not looks_numeric(cell)


def _is_numeric_row(row: Row) -> bool:
    return any(map(looks_numeric, row.cells)) and not any(map(_is_text, row.cells))


def _list_columns(rows: Sequence[Row]) -> list[tuple[str, list[str]]]:
    """Pair each cell of the first row with a sample of the cells below it, without placeholders."""
    body = [row.cells for row in rows[1:SAMPLE_SIZE] if len(row.cells) == len(rows[0].cells)]
    return [
        (first, [cells[index] for cells in body if cells[index].lower() not in _PLACEHOLDERS])
        for index, first in enumerate(rows[0].cells)
    ]


def _is_unambiguous_header(rows: Sequence[Row]) -> bool:
    """Return whether the first row has no number, and has text above a column of numbers."""
    return (
        bool(rows)
        and not any(map(_may_be_number, rows[0].cells))
        and any(_is_text(first) and cells and all(map(looks_numeric, cells)) for first, cells in _list_columns(rows))
    )


def _infer_header(rows: Sequence[Row], options: CsvOptions, path: str) -> bool:
    """Return whether the first row is a header. Raises `SourceError` if it may be either a header or data."""
    first_row, position = rows[0], Position(path, rows[0].line)
    is_numeric = _is_numeric_row(first_row) or (
        len(rows) > 1 and set(first_row.cells) <= {"", "NA"} and _is_numeric_row(rows[1])
    )
    if is_numeric:
        cause = _explain_numeric_header(rows)
    elif _is_unambiguous_header(rows):
        cause = None
    elif options.skip_lines is None and _may_be_title(rows):
        message = (
            f"this line may be a title or the header; for a title set `skip_lines: {rows[1].line - 1}`, "
            "and for the header set `header: true`"
        )
        raise make_option_error(message, position)
    else:
        cause = _explain_resemblance_to_data(rows)
    if cause:
        message = f"the first row {cause}, so it may be a header or data; set `header: true` or `header: false`"
        raise make_option_error(message, position)
    return not is_numeric


def _may_be_title(rows: Sequence[Row]) -> bool:
    """Return whether the first row may be a title that happens to have as many cells as the table."""
    if len(rows) < 3:
        return False
    is_followed_by_blank_line = rows[1].preceding_blank_lines > rows[2].preceding_blank_lines
    has_prose_comma = ", " in rows[0].source and ", " not in rows[1].source
    return is_followed_by_blank_line or has_prose_comma or _is_unambiguous_header(rows[1:SAMPLE_SIZE])


def _explain_numeric_header(rows: Sequence[Row]) -> str | None:
    """Return why a first row of numbers may be a header, or `None` if nothing suggests it."""
    cells, columns = rows[0].cells, _list_columns(rows)
    body_cells = [cell for _, column in columns for cell in column]
    if '"' in rows[0].source:
        return "has quoted numbers"
    if cells == tuple(map(str, range(len(cells)))):
        return "counts from 0, as the default column names of pandas do"
    if (
        len(cells) > 2
        and cells == tuple(map(str, range(1, len(cells) + 1)))
        and body_cells
        and not any(map(str.isdigit, body_cells))
    ):
        return "counts from 1"
    if all(map(_YEAR.fullmatch, cells)):
        is_consecutive = {int(second) - int(first) for first, second in pairwise(cells)} in ({1}, {-1})
        if is_consecutive or (body_cells and not any(map(_YEAR.fullmatch, body_cells))):
            return "looks like years"
    return None


def _explain_resemblance_to_data(rows: Sequence[Row]) -> str | None:
    """Return how a first row that contains text resembles the rows below it, or `None` if it does not."""
    for index, (first, cells) in enumerate(_list_columns(rows)):
        if _may_be_number(first) and (not cells or any(map(_may_be_number, cells))):
            return f"has a number in column {index + 1}"
        if first and first.lower() in _PLACEHOLDERS and cells and all(map(looks_numeric, cells)):
            return f"has a missing value in column {index + 1}"
        if _is_text(first) and any(row.cells[index] == first for row in rows[1:]):
            return f"has a value that occurs again in column {index + 1}"
        shape = _get_shape(first)
        if "0" in shape and cells and all(_get_shape(cell) == shape for cell in cells):
            return f"has the same format as the data in column {index + 1}"
    return None


def _get_shape(cell: str) -> str:
    """Replace each run of letters with `a` and each run of digits with `0`."""
    return re.sub(r"\d+", "0", re.sub(r"[^\W\d]+", "a", cell))


def _resolve_blank_lines(rows: list[Row], options: CsvOptions, path: str) -> list[Row]:
    """In a table of one column, a blank line between rows may be a missing cell."""
    blank_counts = [row.preceding_blank_lines for row in rows[1:]]
    if options.skip_empty_rows is None:
        is_double_spaced = len(blank_counts) > 2 and set(blank_counts) == {1}
        if not any(blank_counts) or is_double_spaced:
            return rows
        line = next(row.line - 1 for row in rows[1:] if row.preceding_blank_lines)
        message = (
            "in a table of one column, a blank line may be a missing cell; set `skip_empty_rows: false` if it is, "
            "or `skip_empty_rows: true`"
        )
        raise make_option_error(message, Position(path, line))
    if len(blank_counts) + sum(blank_counts) > limits.MAX_DATA_ROWS:
        raise SourceError(f"this data file exceeds the limit of {limits.MAX_DATA_ROWS:,} rows", Position(path))
    expanded_rows = rows[:1]
    for row in rows[1:]:
        expanded_rows += (Row(line, ("",)) for line in range(row.line - row.preceding_blank_lines, row.line))
        expanded_rows.append(row)
    return expanded_rows
