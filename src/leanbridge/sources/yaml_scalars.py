"""The source form of YAML scalars: where their characters are, and how to quote them."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

import yaml

from leanbridge.source_text import SourceFile, Span, Text

# A node's anchor and tag, which its start mark includes.
_NODE_PROPERTIES = re.compile(r"(?:[&!][^\s,\[\]{}]*(?:\s+#.*)*\s*)*")
_CHARACTER_BY_QUOTE = {
    "'": re.compile(r"''|\S"),
    '"': re.compile(r"\\(?:x(..)|u(.{4})|U(.{8})|([\stnvfrNLP_])|.)|\S"),
}
_NULL_SPELLINGS = frozenset(["~", "null", "Null", "NULL"])
UNLIMITED_WIDTH = 2**30
TAG_PREFIX = "tag:yaml.org,2002:"
# YAML 1.1 parsers end a line at these characters. Most editors, and YAML 1.2, do not.
UNICODE_LINE_BREAK = re.compile("[\x85\u2028\u2029]")


@dataclass(slots=True)
class QuotedText(Text):
    """The value of a quoted scalar. `index` is that of the opening quote."""

    def iter_source_spans(self) -> Iterator[Span]:
        """Yield the source span of each non-whitespace character, which may be an escape sequence."""
        content = self.file.content
        for match in _CHARACTER_BY_QUOTE[content[self.index]].finditer(content, self.index + 1):
            is_whitespace = match.lastindex and (match.lastindex == 4 or chr(int(match[match.lastindex], 16)).isspace())
            if not is_whitespace:
                yield match.span()


def get_content_start(file: SourceFile, node: yaml.Node) -> int:
    """Return the index at which `node` starts, after its anchor and tag."""
    start = node.start_mark.index
    if file.content.startswith(("&", "!"), start) and (properties := _NODE_PROPERTIES.match(file.content, start)):
        return min(properties.end(), node.end_mark.index)
    return start


def make_text(file: SourceFile, node: yaml.ScalarNode) -> Text:
    """Return the value of `node` with its source position."""
    start = get_content_start(file, node)
    if is_quoted(node):
        return QuotedText(node.value, file, start)
    if node.style and node.value:
        start = file.content.find("\n", start) + 1
    return Text(node.value, file, start)


def iter_nodes(root: yaml.Node) -> Iterator[yaml.Node]:
    """Yield `root` and its descendants, keys included, in document order and once for each anchor."""
    stack, visited = [root], set()
    while stack:
        node = stack.pop()
        if node not in visited:
            visited.add(node)
            yield node
            if isinstance(node, yaml.MappingNode):
                stack += (child for entry in reversed(node.value) for child in reversed(entry))
            elif isinstance(node, yaml.SequenceNode):
                stack += reversed(node.value)


def is_quoted(node: yaml.Node) -> bool:
    """Return whether `node` is a single-quoted or double-quoted scalar."""
    return getattr(node, "style", None) in ("'", '"')


def is_plain(node: yaml.Node) -> bool:
    """Return whether `node` is a scalar with neither quotes nor a block indicator."""
    return isinstance(node, yaml.ScalarNode) and not node.style


def is_flow_collection(node: yaml.Node) -> bool:
    """Return whether `node` is written as `[...]` or `{...}`."""
    return bool(getattr(node, "flow_style", False))


def is_null(node: yaml.Node) -> bool:
    """Return whether `node` is an explicit null."""
    return (
        isinstance(node, yaml.ScalarNode)
        and node.value in _NULL_SPELLINGS
        and (not node.style or node.tag == TAG_PREFIX + "null")
    )


def is_empty(node: yaml.Node) -> bool:
    """Return whether `node` is null or an empty scalar."""
    return node.value == "" or is_null(node)


def is_valid_yaml(source: str) -> bool:
    """Return whether `source` is one syntactically valid YAML document."""
    try:
        yaml.compose(source, yaml.CBaseLoader)
    except yaml.YAMLError:
        return False
    return True


def quote_single(value: str) -> str:
    """Return `value` in single quotes."""
    return "'" + value.replace("'", "''") + "'"


def quote_double(value: str) -> str:
    """Return `value` as a double-quoted scalar on one line."""
    return yaml.safe_dump(value, default_style='"', allow_unicode=True, width=UNLIMITED_WIDTH).rstrip("\n")
