"""Statement sources that are not files: YAML text, and Python mappings."""

import os
import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import pairwise

import yaml

from leanbridge import limits
from leanbridge.errors import SourceError, UsageError
from leanbridge.files import compute_text_digest
from leanbridge.source_text import SourceFile
from leanbridge.sources.files import normalize_line_endings
from leanbridge.sources.model import Location, Statement
from leanbridge.sources.python_values import convert_inputs
from leanbridge.sources.statement_source import InvalidStatement
from leanbridge.sources.yaml_reader import parse_document
from leanbridge.sources.yaml_scalars import UNLIMITED_WIDTH

# YAML forbids `---` at the start of a line inside a scalar, so each document can be parsed, and fail, on its own.
_DOCUMENT_START = re.compile(r"^(?:%.*\n)*---(?=\s|\Z)", re.MULTILINE)
_CONTENT_LINE = re.compile(r"^(?!%|\.\.\.)(?:---)?+[ \t]*[^#\s]", re.MULTILINE)
_ID_LINE = re.compile(r"""^id: +(["']?)([\w.-]+)\1\s*(?:#.*)?$""", re.MULTILINE)


@dataclass(frozen=True, slots=True)
class YamlTextSource:
    """YAML documents, one for each statement, that start after line `line_offset` of the document `label`."""

    text: str
    label: str
    line_offset: int = 0

    def read_statements(self) -> Iterator[Statement | InvalidStatement]:
        """Yield a statement for each document that has more than comments."""
        text = normalize_line_endings(self.text.removeprefix("\ufeff"))
        boundaries = [0, *(match.start() for match in _DOCUMENT_START.finditer(text)), len(text)]
        line_offset, statement_count = self.line_offset, 0
        for start, end in pairwise(boundaries):
            document = text[start:end]
            if _CONTENT_LINE.search(document):
                statement_count += 1
                yield _parse_statement(SourceFile(self.label, document, line_offset), statement_count)
            line_offset += document.count("\n")


@dataclass(frozen=True, slots=True)
class MappingSource:
    """One mapping with the keys of a statement file, or a sequence of them. Positions refer to their YAML form."""

    mappings: Mapping[str, object] | Sequence[Mapping[str, object]]
    label: str

    def read_statements(self) -> Iterator[Statement | InvalidStatement]:
        """Yield a statement for each mapping. Raises `UsageError` for a value that has no YAML form."""
        mappings = [self.mappings] if isinstance(self.mappings, Mapping) else self.mappings
        if not isinstance(mappings, Sequence) or not all(isinstance(mapping, Mapping) for mapping in mappings):
            raise UsageError("`source` must be YAML text, a mapping, or a list of mappings")
        for index, mapping in enumerate(mappings):
            label = self.label if mapping is self.mappings else f"{self.label}[{index}]"
            fields = {
                key: convert_inputs(value) if str(key).lower() == "inputs" and isinstance(value, Mapping) else value
                for key, value in mapping.items()
            }
            text = yaml.safe_dump(_to_plain_data(fields, 0), allow_unicode=True, sort_keys=False, width=UNLIMITED_WIDTH)
            yield _parse_statement(SourceFile(label, text), index + 1)


def _to_plain_data(value: object, depth: int) -> object:
    """Convert `value` to the built-in types that `yaml.safe_dump` accepts."""
    if depth > limits.MAX_YAML_NESTING:
        raise UsageError(
            f"a statement contains itself, or exceeds the limit of {limits.MAX_YAML_NESTING} nesting levels"
        )
    if isinstance(value, str | os.PathLike):
        return str.__str__(os.fspath(value))
    if isinstance(value, Mapping):
        return {_to_plain_data(key, depth + 1): _to_plain_data(item, depth + 1) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return [_to_plain_data(item, depth + 1) for item in value]
    if value is None or type(value) in (bool, int, float):
        return value
    raise UsageError(f"a statement cannot hold a value of type `{type(value).__qualname__}` outside `inputs`")


def _parse_statement(file: SourceFile, ordinal: int) -> Statement | InvalidStatement:
    location, default_id = Location(file.path, line=file.line_offset + 1), f"statement{ordinal}"
    try:
        # Cached verdicts hold line numbers, so the digest covers the offset.
        content = f"{file.line_offset}\n{file.content}".encode()
        if len(content) > limits.MAX_FILE_BYTES:
            raise SourceError(
                f"this statement exceeds the limit of {limits.MAX_FILE_BYTES // 10**6} MB", file.get_position(0)
            )
        return parse_document(
            file, location, compute_text_digest(content), default_id=default_id, default_topic=file.path
        )
    except UnicodeEncodeError:
        error = SourceError("this statement contains a lone surrogate, which is not Unicode text", file.get_position(0))
    except SourceError as raised:
        error = raised
    # With its declared id, the statements that use it report the cause instead of an unknown id.
    return InvalidStatement(location, match[2] if (match := _ID_LINE.search(file.content)) else default_id, error)
