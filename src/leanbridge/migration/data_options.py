"""Add the options under which each data file is read as it was in format 1."""

from contextlib import suppress
from dataclasses import fields, replace
from pathlib import Path

import yaml

from leanbridge import limits
from leanbridge.errors import SourceError
from leanbridge.migration.format1_csv import infer_format1_options
from leanbridge.source_text import SourceFile
from leanbridge.sources import files
from leanbridge.sources.csv_reader import Table, parse_table
from leanbridge.sources.model import CsvOptions
from leanbridge.sources.yaml_document import YamlDocument
from leanbridge.sources.yaml_scalars import get_content_start, is_plain, is_quoted, quote_double, quote_single
from leanbridge.yaml_edits import Edit, apply_edits

# Options that the reader does not need are removed in this order, so that `header` remains where several would do.
_REMOVAL_ORDER = ("skip_lines", "decimal", "missing", "skip_empty_rows", "delimiter", "header")
_DEFAULT_OPTIONS = CsvOptions()


def migrate_data_options(content: bytes, path: Path) -> tuple[bytes, dict[str, str]]:
    """Return the statement file with the options added, and the reason for each data name that no option preserves.

    Entries that already have options, and files that format 1 rejected, are left unchanged.
    """
    try:
        document = YamlDocument(files.decode_text(content, path))
        statement_fields = document.read_entries(document.root, "a statement", fold_case=True)
        data_node = next((value for name, _, value in statement_fields if name.value == "data"), None)
        entries = document.read_entries(data_node, "`data`")
    except SourceError:
        return content, {}
    edits, reasons = {}, {}  # edits by node, since aliases share one
    for name, _, node in entries:
        if not isinstance(node, yaml.ScalarNode):
            continue
        data_path = path.parent / node.value
        try:
            file = files.decode_text(files.read_bytes(data_path, limits.MAX_DATA_BYTES), data_path)
        except SourceError:
            continue
        try:
            options = _find_minimal_options(file)
        except SourceError as error:
            reasons[name.value] = f"{node.value}:{error.position.line}: {error.message}"
            continue
        if options != _DEFAULT_OPTIONS:
            edits[node] = _build_edit(document.file, node, options)
    return apply_edits(content, edits.values()), reasons


def _find_minimal_options(file: SourceFile) -> CsvOptions:
    """Return the fewest options that give the format 1 table. Raises `SourceError` if none do."""
    if not (format1_reading := infer_format1_options(file.content)):
        return _DEFAULT_OPTIONS
    options, row_count = format1_reading
    expected = parse_table(file, options)
    if len(expected.rows) != row_count:
        message = f"format 1 read {row_count} rows, and no option selects them from the {len(expected.rows)} read now"
        raise SourceError(message, file.get_position(0))

    def try_parse(candidate: CsvOptions) -> Table | None:
        with suppress(SourceError):
            return parse_table(file, candidate)
        return None

    if try_parse(_DEFAULT_OPTIONS) == expected:
        return _DEFAULT_OPTIONS
    untyped = try_parse(replace(options, types=()))
    if untyped == expected:
        options = replace(options, types=())
    elif untyped and (columns := untyped.type.element.columns):
        inferred_types = {(column.name, "number" if column.is_numeric else "string") for column in columns}
        options = replace(options, types=tuple(entry for entry in options.types if entry not in inferred_types))
    for name in _REMOVAL_ORDER:
        if try_parse(candidate := replace(options, **{name: getattr(_DEFAULT_OPTIONS, name)})) == expected:
            options = candidate
    return options


def _build_edit(file: SourceFile, node: yaml.ScalarNode, options: CsvOptions) -> Edit:
    """Return the edit that replaces the path `node` with a flow mapping of the path and `options`."""
    start = get_content_start(file, node)
    source = file.content[start : node.end_mark.index].rstrip()
    is_reusable = is_quoted(node) or (is_plain(node) and not any(character in source for character in ",[]{}:?"))
    entries = [f"path: {source if is_reusable else quote_double(node.value)}"]
    for field in fields(options):
        if (value := getattr(options, field.name)) != field.default:
            entries.append(f"{field.name}: {_format_option(field.name, value)}")
    return Edit(start, start + len(source), "{" + ", ".join(entries) + "}")


def _format_option(name: str, value: object) -> str:
    if isinstance(value, tuple):
        if name == "types":
            return "{" + ", ".join(f"{quote_double(column)}: {type_}" for column, type_ in value) + "}"
        return f"[{', '.join(value)}]"
    if isinstance(value, str):
        return "tab" if value == "\t" else quote_single(value)
    return str(value).lower()
