"""Edit a YAML file's text, preserving its comments, layout, byte order mark and line endings."""

import re
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterable, Sequence
from itertools import islice
from pathlib import Path
from typing import NamedTuple

import yaml

from leanbridge.source_text import SourceFile, Text, count_non_whitespace
from leanbridge.sources import files
from leanbridge.sources.yaml_document import YamlDocument
from leanbridge.sources.yaml_notation import CollectionText
from leanbridge.sources.yaml_scalars import (
    get_content_start,
    is_flow_collection,
    is_plain,
    is_valid_yaml,
    iter_nodes,
    make_text,
    quote_double,
    quote_single,
)

_LINE_ENDING = re.compile(r"\r\n?|\n")


class Edit(NamedTuple):
    """Replace the characters from `start` up to `end` with `replacement`."""

    start: int
    end: int
    replacement: str


def apply_edits(content: bytes, edits: Iterable[Edit]) -> bytes:
    """Apply non-overlapping `edits`, whose indexes refer to the text that `files.decode_text` returns for `content`."""
    raw = content.decode()
    bom_length = int(raw.startswith("\ufeff"))
    line_ending = match[0] if (match := _LINE_ENDING.search(raw)) else "\n"
    crlf_indexes = [match.start() - bom_length - count for count, match in enumerate(re.finditer("\r\n", raw))]

    def to_raw_index(index: int) -> int:
        return bom_length + index + bisect_left(crlf_indexes, index)

    raw_edits = [
        Edit(to_raw_index(start), to_raw_index(end), new.replace("\n", line_ending)) for start, end, new in edits
    ]
    return _splice(raw, raw_edits).encode()


def edit_scalars(content: bytes, path: Path, edits: Iterable[tuple[Text, Edit]]) -> bytes:
    """Edit the values of scalars of any style, escaping and adding quotes as needed.

    Each `Text` comes from the statement parsed from `content`. Its `Edit` indexes `Text.value`, starts and ends at
    token boundaries, and has a replacement of one line. Raises `SourceError` for a `CollectionText`.
    """
    edits_by_index: defaultdict[int, dict[Edit, None]] = defaultdict(dict)  # aliases repeat an edit
    texts = {}
    for text, edit in edits:
        edits_by_index[text.index][edit] = None
        texts[text.index] = text
    if not texts:
        return content
    document = YamlDocument(files.decode_text(content, path))
    file, file_edits = document.file, []
    flow_end = 0  # of the outermost enclosing flow collection
    for node in iter_nodes(document.root) if document.root else ():
        is_in_flow = node.start_mark.index < flow_end
        if isinstance(node, yaml.ScalarNode):
            index = make_text(file, node).index
        elif is_flow_collection(node):
            index, flow_end = get_content_start(file, node), max(flow_end, node.end_mark.index)
        else:
            continue
        if node.value != "" and index in texts and not isinstance(texts[index], CollectionText):
            file_edits += _edit_scalar(node, texts.pop(index), list(edits_by_index[index]), is_in_flow=is_in_flow)
    for text in texts.values():
        raise text.make_error("cannot rewrite a value that is assembled from several YAML nodes; edit it manually")
    return apply_edits(content, file_edits)


def quote_scalar(file: SourceFile, node: yaml.Node) -> Edit:
    """Return the edit that puts the plain scalar `node` in single quotes."""
    start, end = get_content_start(file, node), node.end_mark.index
    return Edit(start, end, quote_single(file.content[start:end]) if node.value else " ''")


def _edit_scalar(node: yaml.Node, text: Text, edits: Sequence[Edit], *, is_in_flow: bool) -> list[Edit]:
    """Translate `edits` of `text.value` into edits of the file."""
    spans = list(islice(text.iter_source_spans(), count_non_whitespace(text.value)))
    style = getattr(node, "style", None)
    file_edits = []
    for start, end, replacement in edits:
        first, last = count_non_whitespace(text.value[:start]), count_non_whitespace(text.value[:end])
        if first < last:
            source_start, source_end = spans[first][0], spans[last - 1][1]
        elif first == len(spans) or text.value[start - 1 : start].strip():
            source_start = source_end = spans[first - 1][1]
        else:
            source_start = source_end = spans[first][0]
        if style in ("'", '"'):
            replacement = (quote_single if style == "'" else quote_double)(replacement)[1:-1]
        file_edits.append(Edit(source_start, source_end, replacement))
    if style:
        return file_edits
    start, end = text.index, node.end_mark.index
    shifted = [Edit(edit.start - start, edit.end - start, edit.replacement) for edit in file_edits]
    source = _splice(text.file.content[start:end], shifted)
    if _is_plain_scalar(source, is_in_flow=is_in_flow) if is_plain(node) else is_valid_yaml(source):
        return file_edits
    return [Edit(start, end, quote_single(source))]


def _is_plain_scalar(source: str, *, is_in_flow: bool) -> bool:
    """Return whether YAML reads all of `source` as one plain scalar."""
    line = " ".join(source.split())
    try:
        return bool(yaml.load(f"[{line}]" if is_in_flow else f"- {line}", yaml.CBaseLoader) == [line])
    except yaml.YAMLError:
        return False


def _splice(string: str, edits: Iterable[Edit]) -> str:
    """Apply `edits` to `string`. Insertions at one index keep their order."""
    pieces, copied_end = [], 0
    for start, end, replacement in sorted(edits, key=lambda edit: (edit.start, edit.end)):
        pieces += [string[copied_end:start], replacement]
        copied_end = end
    return "".join(pieces) + string[copied_end:]
