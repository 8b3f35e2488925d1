"""Split the notation into tokens."""

import re
from collections.abc import Iterable
from functools import lru_cache

from leanbridge import limits
from leanbridge.errors import SourceError
from leanbridge.source_text import Text
from leanbridge.syntax.ast import Numeral

type Token = tuple[str, str, int, int]  # kind, text, start, end

KEYWORDS = frozenset(["and", "or", "not", "implies", "iff", "if", "else", "for", "in", "true", "false"])

_DIGITS = "[0-9]+(?:_[0-9]+)*"
_TOKEN_PATTERN = re.compile(
    rf"""(?P<number>(?:{_DIGITS}(?:\.(?!\.)(?:{_DIGITS})?)?|\.{_DIGITS})(?:[eE][-+]?{_DIGITS})?)
    |(?P<name>[^\W\d]\w*)
    |(?P<string>"[^"\n\\]*"|'[^'\n\\]*')
    |(?P<comment>\#[^\n]*)
    |(?P<symbol>\.\.\.|\.\.|\*\*|//|\+/-|[=!<>~]=|[\S\n])""",
    re.VERBOSE,
)
_TOKEN_KINDS = {
    **{symbol: symbol for symbol in "+ - * / // % @ ^ .. ... = != < <= > >= ≈ ± ( ) [ ] { } , : . ∉ & | ~".split()},
    **{keyword: keyword for keyword in KEYWORDS},
    **{"**": "^", "==": "=", "~=": "≈", "+/-": "±", "…": "...", "≤": "<=", "≥": ">=", "≠": "!="},
    **{"−": "-", "×": "*", "·": "*", "⋅": "*", "÷": "/", "∈": "in", "\n": "newline", ";": "newline"},
}
_CHARACTER_ADVICE = {
    "!": "write `factorial(n)`, or `not`",
    "\\": "the notation is not LaTeX: write `a / b`, `sqrt(x)`, `a * b`",
    "$": "the notation is not LaTeX: leave the dollar signs out",
    "√": "write `sqrt(x)`",
    "–": "write a minus sign as `-`",
    **dict.fromkeys("\"'", "a string must end on the same line, and must not contain a backslash"),
    **dict.fromkeys("“”‘’", "write strings in straight quotes"),
}


def tokenize(text: Text, *, keep_newlines: bool) -> list[Token]:
    """The tokens, up to one of kind `end`. With `keep_newlines`, a line break outside brackets is a token."""
    tokens: list[Token] = []
    open_brackets: list[int] = []
    for match in _TOKEN_PATTERN.finditer(text.value):
        lexeme = match[0]
        start, end = match.span()
        kind = _TOKEN_KINDS.get(lexeme)
        if kind is None:
            kind = match.lastgroup or ""
            if kind == "comment":
                continue
        elif kind == "newline":
            if lexeme == "\n" and (open_brackets or not keep_newlines):
                continue
        elif kind in "([{":
            open_brackets.append(start)
            if len(open_brackets) > limits.MAX_BRACKET_NESTING:
                raise text.make_error(
                    f"brackets nest deeper than the limit of {limits.MAX_BRACKET_NESTING}", start, end
                )
        elif kind in ")]}" and open_brackets:
            open_brackets.pop()
        tokens.append((kind, lexeme, start, end))
    if len(tokens) > limits.MAX_EXPRESSION_TOKENS:
        raise text.make_error(f"this is longer than the limit of {limits.MAX_EXPRESSION_TOKENS:,} tokens", 0, 1)
    if open_brackets:
        tokens.append(("unclosed", text.value[open_brackets[-1]], open_brackets[-1], open_brackets[-1] + 1))
    tokens.append(("end", "", len(text.value), len(text.value)))
    return tokens


def find_lexical_error(text: Text, tokens: Iterable[Token]) -> SourceError | None:
    """The error for the first token of kind `symbol` or `unclosed`, which no rule of the grammar accepts."""
    for kind, lexeme, start, end in tokens:
        if kind == "unclosed":
            return text.make_error(f"this `{lexeme}` is never closed", start, end)
        if kind == "symbol":
            advice = f": {_CHARACTER_ADVICE[lexeme]}" if lexeme in _CHARACTER_ADVICE else ""
            description = f"`{lexeme}`" if lexeme.isprintable() else f"U+{ord(lexeme):04X}"
            return text.make_error(f"{description} is not part of the notation{advice}", start, end)
    return None


@lru_cache(maxsize=1024)
def read_numeral(lexeme: str) -> Numeral:
    """The value of an unsigned numeral. Raises `ValueError` beyond the limits."""
    if len(lexeme) > limits.MAX_NUMERAL_DIGITS:
        raise ValueError(f"this numeral is longer than the limit of {limits.MAX_NUMERAL_DIGITS:,} digits")
    if lexeme.isdigit():
        return Numeral(int(lexeme))
    digits, _, exponent_text = lexeme.replace("_", "").lower().partition("e")
    integer_digits, _, fraction_digits = digits.partition(".")
    exponent = int(exponent_text or 0) - len(fraction_digits)
    if abs(exponent) > limits.MAX_NUMERAL_EXPONENT:
        raise ValueError(f"this numeral's exponent exceeds the limit of {limits.MAX_NUMERAL_EXPONENT:,}")
    return Numeral(int(integer_digits + fraction_digits), exponent)
