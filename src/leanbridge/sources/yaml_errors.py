"""Detect text that YAML reads differently from what its author meant, and show the corrected line."""

import re

import yaml

from leanbridge.errors import SourceError
from leanbridge.source_text import SourceFile
from leanbridge.sources.yaml_scalars import (
    UNICODE_LINE_BREAK,
    get_content_start,
    is_quoted,
    is_valid_yaml,
    iter_nodes,
    quote_single,
)

_MAX_REWRITTEN_LINE_LENGTH = 2000
_ENTRY = re.compile(r"(?P<prefix>\s*(?:- )?(?P<key>[\w.' -]+):|\s*-)\s+(?P<value>\S.*?)\s*$")
_FLOW_KEY = re.compile(r"(?:^|,)\s*(claim|expect|proof|text|cite|url|id|by|claims|uses|path)\s*:\s")
_LIST_KEYS = ("by", "claims", "uses", "sources")
_PASTED_TEXT_CAUSES = {
    re.compile(r"^(```)", re.MULTILINE): "this is a Markdown code fence; remove the opening and closing fences",
    re.compile(r"^(?: *[\w.-]+:| *-)?(\u00a0)", re.MULTILINE): "this is a no-break space; YAML requires U+0020 here",
}

_BACKSLASH_CAUSE = "inside double quotes YAML reads a backslash as an escape, which corrupts LaTeX"
_CONTROL_ESCAPE_COMMAND = re.compile(r"(?<!\\)\\[abefvr][a-z]")
_WHITESPACE_ESCAPE_COMMAND = re.compile(
    r"\$[^$]*(?<!\\)\\(?:[abefvtLNP]|n(?:i|eg|orm|mid|[lg]eq|ewline|onumber|olimits|subseteq|exists)\b)[^$]*\$"
    r"|(?<!\\)\\(?:t(?:imes|heta|au|ext\w*|ilde|frac|anh?|op?)\b|n(?:abla|eq?|u|ot|otin)\b|[LNP][a-z]+)"
)
# An escaped backslash, a code point or an escaped line break: the writer knew YAML's escapes, as a library does.
_DELIBERATE_ESCAPE = re.compile(r"\\(?:[\\\n]|[uU][0-9A-Fa-f]{4}|x[0-9A-Fa-f]{2})")

_TRAILING_COMMENT = re.compile(r"(?P<gap>[ \t]+)#(?P<text>.*)|[ \t]*\n(?P<indent> +)#(?P<continuation>\d.*)")
_LINE_PREFIX = re.compile(r" *(?:- +)*")


class AmbiguousScalarError(SourceError):
    """Valid YAML whose scalar `node` has two plausible readings."""

    node: yaml.Node
    is_truncation = False  # whether a comment after `node` may be part of its value

    def __reduce__(self) -> tuple[object, ...]:
        """Pickle without `node`, which is only meaningful beside its document."""
        return SourceError, self.args


def make_ambiguity_error(message: str, file: SourceFile, index: int, node: yaml.Node) -> AmbiguousScalarError:
    """Create the error for `node`, located at `index`."""
    error = AmbiguousScalarError(message, file.get_position(index))
    error.node = node
    return error


def _quote_value(value: str) -> str:
    if value[0] == value[-1] == '"' and '"' not in value[1:-1]:
        value = value[1:-1]
    return quote_single(value)


def _quote_line(line: str) -> str | None:
    """Return `line` with its value in single quotes. A flow mapping keeps its keys, and a list of names its items."""
    entry = _ENTRY.match(line) if len(line) < _MAX_REWRITTEN_LINE_LENGTH else None
    if not entry:
        return None
    value = entry["value"]
    parts = _FLOW_KEY.split(value[1:-1]) if value[0] == "{" and value[-1] == "}" else []
    if len(parts) > 1 and not parts[0].strip() and all(part.strip() for part in parts[1:]):
        fields = [(key, text.strip()) for key, text in zip(parts[1::2], parts[2::2], strict=True)]
        unquoted_keys = ("expect", *_LIST_KEYS)
        value = ", ".join(f"{key}: {text if key in unquoted_keys else _quote_value(text)}" for key, text in fields)
        value = "{" + value + "}"
    elif entry["key"] in _LIST_KEYS and value[0] == "[" and value[-1] == "]":
        value = "[" + ", ".join(_quote_value(item.strip()) for item in value[1:-1].split(",") if item.strip()) + "]"
    else:
        value = _quote_value(value)
    return f"{entry['prefix']} {value}"


def make_quoting_error(message: str, file: SourceFile, index: int, width: int = 1) -> SourceError:
    """Create an error at `index` that ends with the line's quoted form."""
    position = file.get_position(index, width)
    fixed_line = _quote_line(position.excerpt)
    return SourceError(
        f"{message}. Put it in single quotes:\n{fixed_line.strip()}" if fixed_line else message, position
    )


def explain_syntax_error(error: yaml.YAMLError, file: SourceFile) -> SourceError:
    """Convert a parser error into one that names the probable cause."""
    if line_break := UNICODE_LINE_BREAK.search(file.content):
        return make_line_break_error(file, line_break.start())
    if not isinstance(error, yaml.MarkedYAMLError) or error.problem_mark is None:
        non_printable = yaml.reader.Reader.NON_PRINTABLE.search(file.content)
        index = non_printable.start() if non_printable else 0
        return SourceError("this file contains a control character", file.get_position(index))
    # The parser may report pasted text one line late.
    line_start = error.problem_mark.index - error.problem_mark.column
    previous_line_start = file.content.rfind("\n", 0, max(0, line_start - 1)) + 1
    for pattern, cause in _PASTED_TEXT_CAUSES.items():
        if (match := pattern.search(file.content, previous_line_start)) and match.start() <= line_start:
            return SourceError(cause, file.get_position(match.start(1), len(match[1])))
    marks = [mark for mark in (error.problem_mark, error.context_mark) if mark]
    for mark in marks:
        line = file.get_position(mark.index).excerpt
        fixed_line = _quote_line(line)
        if fixed_line and not is_valid_yaml(line) and is_valid_yaml(fixed_line):
            is_bad_escape = "escape" in (error.problem or "") or "hexdecimal" in (error.problem or "")
            cause = _BACKSLASH_CAUSE if is_bad_escape else "YAML reads part of this value as YAML syntax"
            return make_quoting_error(cause, file, mark.index)
    position = file.get_position(min(marks[0].index, len(file.content.rstrip())))
    suggestion = "; indent with spaces, not tabs" if position.excerpt.lstrip(" ").startswith("\t") else ""
    message = f"this is not valid YAML: {error.context or ''} {error.problem}{suggestion}"
    return SourceError(message.replace("  ", " "), position)


def check_latex_escapes(file: SourceFile, start: int, end: int) -> None:
    """Reject a double-quoted scalar in which a LaTeX command, such as `\\frac`, is also a valid YAML escape."""
    source = file.content[start:end]
    if _CONTROL_ESCAPE_COMMAND.search(source) or (
        _WHITESPACE_ESCAPE_COMMAND.search(source) and not _DELIBERATE_ESCAPE.search(source)
    ):
        raise make_quoting_error(_BACKSLASH_CAUSE, file, start, end - start)


def check_trailing_comment(file: SourceFile, node: yaml.Node, *, is_prose: bool) -> None:
    """Reject a comment that may be part of the plain scalar `node` before it.

    An unambiguous comment has a space after `#`. After prose, as in `the # of heads`, it also has two before `#`.
    """
    end = node.end_mark.index
    comment = _TRAILING_COMMENT.match(file.content, end)
    if not comment:
        return
    start = get_content_start(file, node)
    prefix = file.content[file.content.rfind("\n", 0, start) + 1 : start]
    if comment["indent"]:
        line_prefix = _LINE_PREFIX.match(prefix)
        assert line_prefix
        # A continuation line is indented further than the key, or as far as a value that has no key on its line.
        if len(comment["indent"]) < line_prefix.end() + int(line_prefix.end() < len(prefix)):
            return
    elif (
        not comment["text"][:1].strip()
        and not (comment["gap"] == " " and (is_prose or (node.value and comment["text"].strip().isdecimal())))
    ) or (not is_prose and not node.value and not comment["text"][:1].isdecimal()):
        return
    fixed_value = quote_single(" ".join(file.content[start : comment.end()].split()))
    message = (
        "YAML reads ` #` as the start of a comment and drops the rest of the line. If it is a comment, move it to "
        f"its own line. Otherwise put the value in single quotes:\n{f'{prefix.strip()} {fixed_value}'.strip()}"
    )
    error = make_ambiguity_error(message, file, file.content.index("#", end), node)
    error.is_truncation = True
    raise error


def check_line_breaks(file: SourceFile, root: yaml.Node | None) -> None:
    """Reject U+0085, U+2028 and U+2029 outside quoted scalars, where they can hide a key from a reader."""
    quoted_nodes = [node for node in iter_nodes(root) if is_quoted(node)] if root else []
    starts = [0, *(node.end_mark.index for node in quoted_nodes)]
    ends = [*(get_content_start(file, node) for node in quoted_nodes), len(file.content)]
    for start, end in zip(starts, ends, strict=True):
        if line_break := UNICODE_LINE_BREAK.search(file.content, start, end):
            raise make_line_break_error(file, line_break.start())


def make_line_break_error(file: SourceFile, index: int) -> SourceError:
    """Create the error for the Unicode line break at `index`."""
    position = file.get_position(index)
    message = (
        f"YAML reads the invisible character U+{ord(file.content[index]):04X} as a line break, but most editors do "
        f"not. Replace it with a newline, or with a space:\n{UNICODE_LINE_BREAK.sub(' ', position.excerpt).strip()}"
    )
    return SourceError(message, position)
