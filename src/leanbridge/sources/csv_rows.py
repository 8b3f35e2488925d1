"""Split a CSV file into rows of strings, within the limits on rows and cells."""

import csv
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cache
from itertools import dropwhile, islice
from typing import NamedTuple

from leanbridge import limits
from leanbridge.errors import Position, SourceError
from leanbridge.source_text import SourceFile
from leanbridge.sources.csv_numbers import looks_numeric
from leanbridge.sources.model import CsvOptions

SAMPLE_SIZE = 50  # rows from which the layout is inferred
COMMENT_PREFIX = "# "  # as `numpy.savetxt` writes it
# Stands for a quoted "NA", since `csv` does not report quoting. Decoded UTF-8 never contains a lone surrogate.
QUOTED_NA = "NA\ud800"
_MAX_SAMPLE_LINE_LENGTH = 65_000
_LINE = re.compile(r"[^\n]*\n|[^\n]+")
_DELIMITER_DECLARATION = re.compile(r'"?sep=(.)"?\n', re.IGNORECASE)
_NUMBER_WITH_SEPARATORS = re.compile(
    r"[-+−]?[$€£]?(?:[\d.]*\d(?:,\d+)?|\d{1,3}(?:,\d{3})+(?:\.\d+)?)(?:[eE][-+]?\d+)?\s?[%$€£]?|NA"
)
_SPACE_GROUPED_NUMBER = re.compile(r"[-+−]?\d{1,3}(?: \d{3})*(?:\.\d+)?")


class Row(NamedTuple):
    """One row, with whitespace stripped from its cells."""

    line: int  # 1-based, of its first character
    cells: tuple[str, ...]
    preceding_blank_lines: int = 0
    source: str = ""  # its last line, for the rows of the sample only


def split_rows(file: SourceFile, options: CsvOptions) -> tuple[str, list[Row]]:
    """Return the delimiter and the rows. A blank line is not a row."""
    declaration = _DELIMITER_DECLARATION.match(file.content)
    skipped_count = max(options.skip_lines or 0, 1 if declaration else 0)

    def iter_lines() -> Iterator[str]:
        return (match[0] for match in islice(_LINE.finditer(file.content), skipped_count, None))

    delimiter = options.delimiter or (declaration[1] if declaration else None)
    if delimiter is None:
        nonblank_lines = (line for line in iter_lines() if not line.isspace())
        sample = [line[:_MAX_SAMPLE_LINE_LENGTH].rstrip("\n") for line in islice(nonblank_lines, SAMPLE_SIZE)]
        delimiter = _infer_delimiter(sample, options, Position(file.path, skipped_count + 1))
    return delimiter, _read_rows(iter_lines(), delimiter, file.path, skipped_count)


def _read_rows(lines: Iterator[str], delimiter: str, path: str, skipped_count: int) -> list[Row]:
    quoted_na = re.compile(rf'(?<![^ {re.escape(delimiter)}])"NA"(?![^\n{re.escape(delimiter)}])')
    rows: list[Row] = []
    last_line, start_line, cell_count, blank_line_count = "", skipped_count + 1, 0, 0

    def make_limit_error(limit: str) -> SourceError:
        message = f"this data file exceeds the limit of {limit}; keep only the rows and columns that the claims read"
        return SourceError(message, Position(path, start_line))

    def preprocess_line(line: str) -> str:
        nonlocal last_line
        if len(line) > limits.MAX_DATA_CELLS and line.count(delimiter) > limits.MAX_DATA_CELLS:
            raise make_limit_error(f"{limits.MAX_DATA_CELLS:,} cells")
        last_line = line.replace("\t", " ").strip() + "\n" if delimiter == " " else line
        return quoted_na.sub(QUOTED_NA, last_line) if '"NA"' in line else last_line

    strip_cell = cache(str.strip)  # also makes equal cells share one string
    reader = csv.reader(map(preprocess_line, lines), delimiter=delimiter, skipinitialspace=True, strict=True)
    try:
        for cells in reader:
            if len(cells) <= 1 and last_line.isspace():
                blank_line_count += 1
            else:
                cell_count += len(cells)
                if cell_count > limits.MAX_DATA_CELLS:
                    raise make_limit_error(f"{limits.MAX_DATA_CELLS:,} cells")
                if len(rows) > limits.MAX_DATA_ROWS:
                    raise make_limit_error(f"{limits.MAX_DATA_ROWS:,} rows")
                if delimiter == " " and cells[0] == "#":
                    cells[:2] = [" ".join(cells[:2])]
                source = last_line if len(rows) < SAMPLE_SIZE else ""
                rows.append(Row(start_line, tuple(map(strip_cell, cells)), blank_line_count, source))
                blank_line_count = 0
            start_line = skipped_count + reader.line_num + 1
    except csv.Error as error:
        raise SourceError(f"this is not valid CSV: {error}", Position(path, start_line)) from None
    return rows


def _infer_delimiter(sample: Sequence[str], options: CsvOptions, position: Position) -> str:
    """Return the character that splits most lines into equally many cells. A comma may be decimal, so it loses ties."""
    lines = list(dropwhile(lambda line: line.startswith(COMMENT_PREFIX), sample))

    def count_consistent_lines(delimiter: str) -> int:
        widths = Counter(len(cells) for cells in csv.reader(lines, delimiter=delimiter))
        return max((count for width, count in widths.items() if width > 1), default=0)

    delimiter = max("\t;|,", key=count_consistent_lines)
    if delimiter != "," and 2 * count_consistent_lines(delimiter) >= max(len(lines), 1):
        return delimiter
    # What remains is comma-separated, whitespace-separated, or one column.
    body = [line.strip() for line in dropwhile(lambda line: "," not in line and not _starts_with_number(line), sample)]
    has_text_line = len(body) < len(sample)
    with_comma = next((line for line in body if "," in line), None)
    if with_comma and all(map(_NUMBER_WITH_SEPARATORS.fullmatch, body)):
        if options.decimal == "," or (
            has_text_line and options.header is not False and (options.header or options.decimal)
        ):
            return "\t"
        if has_text_line and options.header is None:
            message = (
                f"`{with_comma}` may be one number below a header, or a row of a matrix below a title; for one column "
                "set `decimal: ','` (decimal comma) or `decimal: '.'` (thousands separator), and for a matrix "
                "set `header: false`"
            )
            raise make_option_error(message, position)
    split_lines = [line.split() for line in body if not line.startswith(COMMENT_PREFIX)]
    if not with_comma and any(len(words) > 1 for words in split_lines) and all(map(_is_numeric_row, split_lines)):
        has_plain_header = len(lines) > len(body)
        if all(map(_SPACE_GROUPED_NUMBER.fullmatch, body)) or (has_plain_header and "." not in "".join(body)):
            message = "the spaces in this file may separate cells; set `delimiter: space`, or `delimiter: ','` if not"
            raise make_option_error(message, position)
        return " "
    return ","


def _starts_with_number(line: str) -> bool:
    return _is_numeric_row(line.split()[:1])


def _is_numeric_row(words: Sequence[str]) -> bool:
    return all(looks_numeric(word) or word in ("nan", "inf", "-inf", "NA") for word in words)


def make_option_error(message: str, position: Position) -> SourceError:
    """Create an error whose `message` names an option, and show where options are written."""
    return SourceError(
        f"{message}. Options go in the statement, as in `data: {{name: {{path: ..., header: true}}}}`", position
    )
