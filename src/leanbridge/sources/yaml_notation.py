"""Read YAML nodes as text in the notation: claims, `let` blocks and inputs."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

import yaml

from leanbridge.errors import SourceError
from leanbridge.source_text import Span, Text, count_non_whitespace
from leanbridge.sources import yaml_errors
from leanbridge.sources.yaml_document import MERGE_KEY, YamlDocument
from leanbridge.sources.yaml_scalars import (
    TAG_PREFIX,
    UNICODE_LINE_BREAK,
    get_content_start,
    is_empty,
    is_flow_collection,
    is_plain,
    is_quoted,
    iter_nodes,
)
lazy from leanbridge.syntax.lexer import tokenize
lazy from leanbridge.syntax.parser import parse_definitions, parse_expression

# A YAML library wraps a line only where the next word would end past this column.
_MIN_WRAP_COLUMN = 72
_PYYAML_WIDTH = 80  # it wraps at the first space past this column
_LINE_BREAK_AFTER_COMMENT = re.compile(r"^(.*#.*)\n(?= *(\S+))", re.MULTILINE)
_STRING_OR_COMMENT = re.compile(r""""[^"\n]*"|'[^'\n]*'|(#.*)""")
_COMPARISON = re.compile("[=<>≈≤≥≠]")
_FOLDED_LINE_BREAK = re.compile(r"(?<![\\\n])\n")
_UNCLOSED_STRING = re.compile(r"""(?:[^"'#]|"[^"]*"|'[^']*')*+["']""")
_YAML_ONLY_SYNTAX = re.compile(r"""[&*!"']|\.inf""")
_STRING_LITERAL = re.compile(r""""[^"]*"|'[^']*'""")
_WORDS = re.compile(r"(?!(?:[Tt]rue|[Ff]alse|inf)$)[^\W\d][\w ]*")
_INFINITIES = {".inf": "inf", "-.inf": "-inf"}
_BRACKETS_BY_TAG = {TAG_PREFIX + "python/tuple": ("(", ",)"), TAG_PREFIX + "set": ("{", "}")}


@dataclass(slots=True)
class CollectionText(Text):
    """The notation for a YAML collection: the concatenation of `parts`."""

    parts: tuple[Text | str, ...] = ()

    def iter_source_spans(self) -> Iterator[Span]:
        """Yield the spans of the items. Generated punctuation has the span of the character before it."""
        span = (self.index, self.index)
        for part in self.parts:
            if isinstance(part, str):
                yield from [span] * count_non_whitespace(part)
            else:
                for _, span in zip(range(count_non_whitespace(part.value)), part.iter_source_spans(), strict=False):
                    yield span


def read_notation(document: YamlDocument, node: yaml.Node, description: str, *, is_let: bool = False) -> Text:
    """Read a scalar that holds an expression or, with `is_let`, definitions."""
    file, end = document.file, node.end_mark.index
    text = document.read_scalar(node, description)
    if document.has_unicode_line_breaks and (line_break := UNICODE_LINE_BREAK.search(file.content, text.index, end)):
        raise yaml_errors.make_line_break_error(file, line_break.start())
    if is_plain(node) and file.content.startswith(" #", end) and _UNCLOSED_STRING.match(text.value):
        yaml_errors.check_trailing_comment(file, node, is_prose=True)
    is_folded = node.start_mark.line != node.end_mark.line and getattr(node, "style", None) != "|"
    if is_folded and (is_let or "#" in text.value):
        text.value = _resolve_folding(text, node, description, is_let=is_let)
    return text


def _resolve_folding(text: Text, node: yaml.Node, description: str, *, is_let: bool) -> str:
    """Choose between the value of a multi-line scalar, whose lines YAML joins, and its lines as written.

    A library that wraps long lines means the first. A person who writes one definition or comment per line means
    the second. The readings differ only in line breaks, so usually one alone parses, or both have the same tokens.
    """
    folded, source = text.value, text.file.content[text.index : node.end_mark.index]
    unfolded = str(yaml.load(_FOLDED_LINE_BREAK.sub("\n\n", source), yaml.CBaseLoader)) if is_quoted(node) else source
    folded_error = _find_syntax_error(folded, is_let=is_let)
    comments = (match[1].strip() for match in _STRING_OR_COMMENT.finditer(folded) if match[1])
    wrapped_comments = [comment for comment in comments if comment not in unfolded]
    if folded_error is None and not wrapped_comments:
        return folded
    unfolded_error = _find_syntax_error(unfolded, is_let=is_let)
    if folded_error is not None:
        return unfolded if unfolded_error is None or unfolded_error >= folded_error else folded
    if unfolded_error is None and _list_tokens(folded) == _list_tokens(unfolded):
        return folded
    # The text after a line break is part of a comment in one reading, and code (perhaps mistyped) in the other.
    lines = text.file.content[text.file.content.rfind("\n", 0, text.index) + 1 : node.end_mark.index]
    breaks = _LINE_BREAK_AFTER_COMMENT.findall(lines)
    if not is_quoted(node) and all(len(line) + len(word) < _MIN_WRAP_COLUMN for line, word in breaks):
        return unfolded
    is_wrapped_by_pyyaml = is_quoted(node) and all(len(line) > _PYYAML_WIDTH for line, _ in breaks)
    if unfolded_error is not None and (is_wrapped_by_pyyaml or not any(map(_COMPARISON.search, wrapped_comments))):
        return folded
    message = f"YAML joins these lines, so a `#` comment hides the next one; write {description} as a `|` block"
    raise yaml_errors.make_ambiguity_error(message, text.file, node.start_mark.index, node)


def _find_syntax_error(source: str, *, is_let: bool) -> int | None:
    """Return the number of non-whitespace characters before the first syntax error, or `None` if `source` parses."""
    try:
        (parse_definitions if is_let else parse_expression)(Text.from_string(source, ""))
    except SourceError as error:
        position = error.position
        return count_non_whitespace(
            "".join([*source.split("\n")[: position.line - 1], position.excerpt[: position.column]])
        )
    except RecursionError:
        pass  # the compiler parses it again, with a larger stack
    return None


def _list_tokens(source: str) -> list[str]:
    return [token[1] for token in tokenize(Text.from_string(source, ""), keep_newlines=False)]


def read_input_value(document: YamlDocument, node: yaml.Node, description: str) -> Text:
    """Read an input: a scalar in the notation, or a YAML collection of values."""
    if isinstance(node, yaml.ScalarNode):
        if is_empty(node):
            raise document.make_error(f"{description} has no value", node)
        text = read_notation(document, node, description)
        return Text(_INFINITIES[text.value], text.file, text.index) if text.value in _INFINITIES else text
    file, start, end = document.file, get_content_start(document.file, node), node.end_mark.index
    if is_flow_collection(node) and not _needs_yaml_semantics(document, node):
        # YAML splits `[f(1, 2)]` at the comma and reads the set `{1, 2}` as a mapping, so the source is used.
        return Text(file.content[start:end], file, start)
    parts = tuple(_iter_parts(document, node, description))
    return CollectionText("".join(part if isinstance(part, str) else part.value for part in parts), file, start, parts)


def _needs_yaml_semantics(document: YamlDocument, collection: yaml.Node) -> bool:
    """Return whether a flow collection has anchors, aliases, tags, escapes or wrapped strings."""
    file, content = document.file, document.file.content
    if collection.tag in _BRACKETS_BY_TAG:
        return True
    if not _YAML_ONLY_SYNTAX.search(content, get_content_start(file, collection), collection.end_mark.index):
        return False
    for node in iter_nodes(collection):
        start, end = node.start_mark.index, node.end_mark.index
        if node is not collection and (
            start < collection.start_mark.index
            or get_content_start(file, node) != start
            or (is_quoted(node) and content[start + 1 : end - 1] != node.value)
            or (is_plain(node) and node.value in _INFINITIES)
        ):
            return True
    return False


def _iter_parts(document: YamlDocument, collection: yaml.Node, description: str) -> Iterator[Text | str]:
    """Yield the notation for `collection`."""
    is_mapping = isinstance(collection, yaml.MappingNode)
    opening, closing = _BRACKETS_BY_TAG.get(collection.tag, ("{", "}") if is_mapping else ("[", "]"))
    columns = [collection.value]  # the items; or the keys, and the values
    if is_mapping:
        entries = collection.value
        if any(key.value == MERGE_KEY for key, _ in entries):
            entries = [(key, value) for _, key, value in document.read_entries(collection, description)]
        keys, values = [key for key, _ in entries], [value for _, value in entries]
        may_be_set = is_flow_collection(collection) or collection.tag in _BRACKETS_BY_TAG
        columns = [keys] if may_be_set and all(map(is_empty, values)) else [keys, values]
    # A library writes ["cat", "dog"] without quotes. In the flow style, a word is a name, as in the notation.
    hold_words = [not is_flow_collection(collection) and all(map(_is_string_or_word, nodes)) for nodes in columns]
    yield opening
    for index, nodes in enumerate(zip(*columns, strict=True)):
        for separator, node, is_word in zip((", " if index else "", ": "), nodes, hold_words, strict=False):
            yield separator
            yield from _iter_item_parts(document, node, description, is_word=is_word)
    yield closing


def _is_quoted_string(node: yaml.Node) -> bool:
    return is_quoted(node) and node.tag == TAG_PREFIX + "str"


def _is_string_or_word(node: yaml.Node) -> bool:
    return _is_quoted_string(node) or (is_plain(node) and not is_empty(node) and bool(_WORDS.fullmatch(node.value)))


def _iter_item_parts(
    document: YamlDocument, node: yaml.Node, description: str, *, is_word: bool
) -> Iterator[Text | str]:
    """Yield the notation for one item, key or value of a collection."""
    if not isinstance(node, yaml.ScalarNode):
        yield from _iter_parts(document, node, description)
    elif (is_word or _is_quoted_string(node)) and not _STRING_LITERAL.fullmatch(node.value):
        quote = "'" if '"' in node.value else '"'
        if quote in node.value:
            raise document.make_error(f"a string in {description} cannot contain both `'` and `\"`", node)
        yield from (quote, document.read_string(node, description), quote)
    else:
        # Parentheses keep `- 1, 2` one item, and the line break ends a comment.
        text = read_input_value(document, node, f"an entry of {description}")
        is_split_by_yaml = text.value.count("(") != text.value.count(")")
        yield from ("(", text, "\n)") if re.search("[,#]", text.value) and not is_split_by_yaml else (text,)
