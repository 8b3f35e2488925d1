"""Parse and validate one statement in YAML."""

import os
import re
from pathlib import Path

import yaml

from leanbridge import limits
from leanbridge.errors import ErrorCollector
from leanbridge.files import compute_text_digest
from leanbridge.source_text import SourceFile, Text
from leanbridge.sources import files, yaml_errors
from leanbridge.sources.model import (
    KINDS,
    PROVENANCE_VALUES,
    VERDICTS,
    Assignment,
    Citation,
    CsvOptions,
    DataDeclaration,
    Fact,
    Location,
    PartialStatement,
    Provenance,
    Statement,
    Step,
    WrittenClaim,
)
from leanbridge.sources.yaml_document import MappingEntry, YamlDocument
from leanbridge.sources.yaml_notation import read_input_value, read_notation
from leanbridge.sources.yaml_scalars import is_empty, is_null, is_quoted

type Fields = dict[str, yaml.Node]

_STATEMENT_KEYS = (
    *("id", "title", "text", "kind", "topic", "provenance", "sources", "uses"),
    *("facts", "symbols", "inputs", "data", "let", "claims", "steps"),
)
_DATA_KEYS = ("path", "header", "delimiter", "decimal", "skip_lines", "skip_empty_rows", "missing", "types")
_PROSE_KEYS = frozenset(["title", "text", "topic", "cite", "pipeline"])
_DELIMITERS_BY_NAME = {"tab": "\t", "\\t": "\t", "space": " "}
_HARMLESS_SUGGESTION = re.compile("did you mean `(?!let|inputs|data|uses)")
_MAX_NAME_LENGTH = 200


def read_statement(path: Path) -> Statement:
    """Read and validate a statement file. Raises `SourceError`."""
    return parse_statement(files.read_bytes(path, limits.MAX_FILE_BYTES), path)


def parse_statement(content: bytes, path: Path) -> Statement:
    """Validate the content of a statement file. Raises `SourceError`."""
    directory_name = os.path.basename(os.path.abspath(path.parent))
    file, location = files.decode_text(content, path), Location.from_path(path)
    return parse_document(
        file, location, compute_text_digest(content), default_id=path.stem, default_topic=directory_name
    )


def parse_document(
    file: SourceFile, location: Location, digest: str, *, default_id: str, default_topic: str
) -> Statement:
    """Validate one YAML document. Raises `SourceError`; syntax errors in the notation are left to the compiler."""
    document = YamlDocument(file)
    if document.has_unicode_line_breaks:
        yaml_errors.check_line_breaks(document.file, document.root)
    errors = ErrorCollector()
    fields = document.read_fields(document.root, "a statement", _STATEMENT_KEYS, errors)
    # An unknown key may be meant as `let`, unless it is close to a key that defines nothing.
    has_all_definitions = all(_HARMLESS_SUGGESTION.search(error.message) for error in errors.errors.values())
    default_name = Text(default_id, SourceFile(file.path, "", file.line_offset))
    statement = Statement(location, digest, default_name, default_topic, "example", None, None)
    with errors:
        statement.id = _validate_name(_read_optional(document, fields, "id") or default_name)
    for key in sorted(fields, key=lambda key: key != "kind"):  # `claims` depends on `kind`
        is_read = False
        with errors:
            _read_field(document, statement, key, fields[key], errors)
            is_read = True
        has_all_definitions &= key not in ("uses", "data") and (is_read or key not in ("let", "inputs"))
    errors.raise_errors(PartialStatement(statement, has_all_definitions))
    return statement


def _read_field(
    document: YamlDocument, statement: Statement, key: str, node: yaml.Node, errors: ErrorCollector
) -> None:
    description = f"`{key}`"
    match key:
        case "kind":
            statement.kind = document.read_choice(node, description, KINDS)
        case "topic":
            statement.topic = document.read_string(node, description, is_prose=True).value
        case "title":
            statement.title = document.read_string(node, description, is_prose=True)
        case "text":
            statement.text = document.read_string(node, description, is_prose=True)
        case "provenance":
            statement.provenance = _read_provenance(document, node)
        case "sources":
            statement.sources = [_read_citation(document, item) for item in document.read_items(node)]
        case "uses":
            statement.uses = document.read_strings(node, description)
        case "facts":
            statement.facts = [_read_fact(document, entry) for entry in document.read_entries(node, description)]
        case "symbols":
            statement.symbols = [
                Assignment(name, _read_prose(document, value, f"`{name.value}`"))
                for name, _, value in document.read_entries(node, description)
            ]
        case "inputs":
            statement.inputs = [
                Assignment(name, read_input_value(document, value, f"the input `{name.value}`"))
                for name, _, value in document.read_entries(node, description)
            ]
        case "data":
            statement.data = [_read_data(document, entry) for entry in document.read_entries(node, description)]
        case "let":
            statement.let = read_notation(document, node, description, is_let=True)
        case "claims":
            default_verdict = "refuted" if statement.kind == "false-statement" else "proved"
            for entry in document.read_entries(node, description):
                with errors:
                    statement.claims.append(_read_claim(document, entry, default_verdict))
        case "steps":
            for item in document.read_items(node):
                with errors:
                    statement.steps.append(_read_step(document, item))


def _read_optional(document: YamlDocument, fields: Fields, key: str) -> Text | None:
    return document.read_string(fields[key], f"`{key}`", is_prose=key in _PROSE_KEYS) if key in fields else None


def _read_required(document: YamlDocument, fields: Fields, key: str, parent: yaml.Node, description: str) -> Text:
    if text := _read_optional(document, fields, key):
        return text
    raise document.make_error(f"{description} needs the key `{key}`", parent)


def _read_prose(document: YamlDocument, node: yaml.Node, description: str) -> Text:
    """Read prose, for which null is the empty string."""
    text = document.read_string(node, description, is_prose=True)
    return Text("", text.file, text.index) if is_null(node) else text


def _validate_name(name: Text) -> Text:
    """Return `name` if it can be part of a Lean identifier, as an id or a claim's name must be."""
    value = name.value
    if not (0 < len(value) <= _MAX_NAME_LENGTH and value.isprintable()) or "«" in value or "»" in value:
        raise name.make_error(f"a name is one line of at most {_MAX_NAME_LENGTH} printable characters, without « or »")
    return name


def _read_provenance(document: YamlDocument, node: yaml.Node) -> Provenance:
    fields = document.read_fields(node, "`provenance`", ("statement", "proof", "pipeline"))
    statement, proof = (
        document.read_choice(fields[key], f"`{key}`", PROVENANCE_VALUES) if key in fields else "unspecified"
        for key in ("statement", "proof")
    )
    pipeline = _read_optional(document, fields, "pipeline")
    return Provenance(
        statement, proof, pipeline.value if pipeline else None, Text("", document.file, node.start_mark.index)
    )


def _read_citation(document: YamlDocument, node: yaml.Node) -> Citation:
    if not isinstance(node, yaml.MappingNode):
        return Citation(_read_prose(document, node, "a source"))
    fields = document.read_fields(node, "a source", ("cite", "url"))
    url = _read_optional(document, fields, "url")
    return Citation(
        url if url and "cite" not in fields else _read_required(document, fields, "cite", node, "a source"), url
    )


def _read_fact(document: YamlDocument, entry: MappingEntry) -> Fact:
    label, _, node = entry
    if not isinstance(node, yaml.MappingNode):
        return Fact(label, _read_prose(document, node, "a fact"), [])
    fields = document.read_fields(node, f"the fact `{label.value}`", ("text", "uses"))
    return Fact(label, _read_optional(document, fields, "text"), document.read_strings(fields.get("uses"), "`uses`"))


def _read_claim(document: YamlDocument, entry: MappingEntry, expected_verdict: str) -> WrittenClaim:
    name, key, node = entry
    description, line = f"the claim `{_validate_name(name).value}`", document.get_line_number(key)
    if is_empty(node):
        raise document.make_error(f"{description} is empty", key)
    if not isinstance(node, yaml.MappingNode):
        return WrittenClaim(name, line, read_notation(document, node, description), expected_verdict)
    fields = document.read_fields(node, description, ("claim", "expect", "proof", "text"))
    if "expect" in fields:
        expected_verdict = document.read_choice(fields["expect"], "`expect`", VERDICTS)
    if "claim" not in fields:
        raise document.make_error(f"{description} needs the key `claim`", key)
    claim = read_notation(document, fields["claim"], description)
    proof = None
    if proof_node := fields.get("proof"):
        # A proof holds no LaTeX, so every escape in quotes is intended.
        proof = (document.read_scalar if is_quoted(proof_node) else document.read_string)(proof_node, "`proof`")
    return WrittenClaim(name, line, claim, expected_verdict, proof, _read_optional(document, fields, "text"))


def _read_step(document: YamlDocument, node: yaml.Node) -> Step:
    fields = document.read_fields(node, "a step", ("id", "by", "text", "claims"))
    return Step(
        _read_required(document, fields, "id", node, "a step"),
        document.read_strings(fields.get("by"), "`by`"),
        _read_optional(document, fields, "text"),
        document.read_strings(fields.get("claims"), "`claims`"),
    )


def _read_data(document: YamlDocument, entry: MappingEntry) -> DataDeclaration:
    name, key, node = entry
    description = f"the data entry `{name.value}`"
    if is_empty(node):
        raise document.make_error(f"{description} needs the path of a CSV file", key)
    if not isinstance(node, yaml.MappingNode):
        return DataDeclaration(name, document.read_string(node, description))
    fields = document.read_fields(node, description, _DATA_KEYS)
    return DataDeclaration(
        name, _read_required(document, fields, "path", key, description), _read_options(document, fields)
    )


def _read_options(document: YamlDocument, fields: Fields) -> CsvOptions:
    header, skip_empty_rows = (
        document.read_choice(fields[key], f"`{key}`", ("true", "false")) == "true" if key in fields else None
        for key in ("header", "skip_empty_rows")
    )
    decimal = document.read_choice(fields["decimal"], "`decimal`", (".", ",")) if "decimal" in fields else None
    delimiter = None
    if text := _read_optional(document, fields, "delimiter"):
        delimiter = _DELIMITERS_BY_NAME.get(text.value.lower(), text.value)
        if len(delimiter) != 1 or delimiter.isalnum() or delimiter in '"\r\n':
            raise text.make_error(
                f"`delimiter` must be one punctuation character, `tab` or `space`, not `{text.value}`"
            )
    skip_lines = None
    if text := _read_optional(document, fields, "skip_lines"):
        if not (text.value.isdecimal() and len(text.value) < 10):
            raise text.make_error(f"`skip_lines` must be a number of lines, not `{text.value}`")
        skip_lines = int(text.value)
    missing = tuple(text.value for text in document.read_strings(fields.get("missing"), "`missing`"))
    types = tuple(
        (name.value, document.read_choice(value, "a column type", ("number", "string")))
        for name, _, value in document.read_entries(fields.get("types"), "`types`")
    )
    return CsvOptions(header, delimiter, decimal, skip_lines, skip_empty_rows, missing, types)
