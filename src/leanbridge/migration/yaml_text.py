"""Rewrite the YAML that today's reader rejects, or reads differently, so that it keeps its format 1 meaning."""

import re
from collections.abc import Iterator
from fnmatch import fnmatchcase
from pathlib import Path

import yaml

from leanbridge.errors import SourceError
from leanbridge.source_text import SourceFile
from leanbridge.sources import files
from leanbridge.sources.yaml_document import MERGE_KEY, YamlDocument
from leanbridge.sources.yaml_errors import AmbiguousScalarError
from leanbridge.sources.yaml_reader import parse_statement
from leanbridge.sources.yaml_scalars import UNICODE_LINE_BREAK, is_null, is_plain, is_quoted, quote_double
from leanbridge.yaml_edits import Edit, apply_edits, quote_scalar

type KeyPath = tuple[str, ...]  # lower-case keys from the root; sequences add nothing

# In format 1 a null was the text `null`, which these keys rejected.
_NON_TEXT_PATHS = (
    *("kind", "let", "provenance", "facts", "symbols", "inputs", "data", "claims", "steps"),
    *("provenance/statement", "provenance/proof", "claims/*/expect"),
)
_NOTATION_PATHS = ("let", "inputs/*", "claims/*", "claims/*/claim")
_BLOCK_HEADER = re.compile("[|>][^\n\x85\u2028\u2029]*")
_LINE_BREAK_AND_INDENT = re.compile(f"{UNICODE_LINE_BREAK.pattern} *")


def migrate_yaml_text(content: bytes, path: Path) -> bytes:
    """Return the statement file with its format 1 meaning made explicit. Errors are left for `check` to report."""
    for build_edits in (_replace_line_breaks, _quote_reserved_words):
        try:
            document = YamlDocument(files.decode_text(content, path))
        except SourceError:
            return content
        content = apply_edits(content, build_edits(document, path))
    while True:
        try:
            parse_statement(content, path)
        except AmbiguousScalarError as error:
            content = apply_edits(content, [_disambiguate_scalar(files.decode_text(content, path), error)])
        except SourceError:
            return content
        else:
            return content


def _iter_values(node: yaml.Node | None, key_path: KeyPath = ()) -> Iterator[tuple[KeyPath, yaml.Node]]:
    """Yield `node` and each value below it, with its key path. An input's value is one node."""
    if node is not None:
        yield key_path, node
    if _matches_any(key_path, ("inputs/*",)):
        return
    if isinstance(node, yaml.MappingNode):
        for key, value in node.value:
            yield from _iter_values(value, (*key_path, str(key.value).lower()))
    elif isinstance(node, yaml.SequenceNode):
        for item in node.value:
            yield from _iter_values(item, key_path)


def _matches_any(key_path: KeyPath, patterns: tuple[str, ...]) -> bool:
    return any(
        len(parts := pattern.split("/")) == len(key_path) and all(map(fnmatchcase, key_path, parts, strict=True))
        for pattern in patterns
    )


def _replace_line_breaks(document: YamlDocument, _: Path) -> Iterator[Edit]:
    """Replace each Unicode line break with the newline or space that it acted as."""
    if not document.has_unicode_line_breaks:
        return
    content = document.file.content
    scalars = [entry for entry in _iter_values(document.root) if isinstance(entry[1], yaml.ScalarNode)]
    for match in _LINE_BREAK_AND_INDENT.finditer(content):
        index = match.start()
        key_path, node = next(
            (entry for entry in scalars if entry[1].start_mark.index <= index < entry[1].end_mark.index), ((), None)
        )
        is_notation = _matches_any(key_path, _NOTATION_PATHS)
        if node and is_quoted(node) and not is_notation:
            continue
        # To the notation these were spaces, unless YAML had converted U+0085 to a newline.
        if node and is_notation and not (match[0][0] == "\x85" and getattr(node, "style", None) == "|"):
            line_before = content[content.rfind("\n", 0, index) + 1 : index]
            ends_block_header = _BLOCK_HEADER.fullmatch(content, node.start_mark.index, index)
            if line_before.strip() and match.end() < node.end_mark.index and not ends_block_header:
                yield Edit(index, match.end(), " ")
                continue
        yield Edit(index, index + 1, "\n")


def _quote_reserved_words(document: YamlDocument, path: Path) -> list[Edit]:
    """Quote each `null`, `~` and `<<` that was ordinary text."""
    nodes: dict[yaml.Node, None] = {}
    for key_path, node in _iter_values(document.root):
        if is_plain(node) and is_null(node):
            is_unknown_id = key_path == ("uses",) and not any(path.parent.glob(f"**/{node.value}.y*ml"))
            if not key_path or is_unknown_id or _matches_any(key_path, _NON_TEXT_PATHS):
                return []
            nodes[node] = None
        elif isinstance(node, yaml.MappingNode) and key_path in (("claims",), ("facts",), ("symbols",)):
            for key, value in node.value:
                is_entry = isinstance(value, yaml.ScalarNode) or any(
                    isinstance(field, tuple) and field[0].value in ("claim", "text", "uses") for field in value.value
                )
                if key.value == MERGE_KEY and is_plain(key) and is_entry:
                    nodes[key] = None
    return [quote_scalar(document.file, node) for node in nodes]


def _disambiguate_scalar(file: SourceFile, error: AmbiguousScalarError) -> Edit:
    """Return the edit that makes the scalar's format 1 reading explicit."""
    node = error.node
    start, end = node.start_mark.index, node.end_mark.index
    if error.is_truncation:
        return quote_scalar(file, node)
    # Format 1 joined the lines of a quoted scalar, and kept those of any other.
    if getattr(node, "style", None) == ">":
        indicator_index = file.content.index(">", start)
        return Edit(indicator_index, indicator_index + 1, "|")
    start = quote_scalar(file, node).start
    return Edit(start, end, quote_double(node.value if is_quoted(node) else file.content[start:end]))
