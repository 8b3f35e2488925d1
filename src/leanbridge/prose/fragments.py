"""Find the formulas, quotations and references in Markdown prose.

The precheck and the site both use `iter_fragments`, so the site renders exactly what the precheck validated.
"""

import re
from collections.abc import Iterator
from functools import cache, lru_cache
from typing import NamedTuple

lazy from math_core import LatexError, LatexToMathML

from leanbridge.source_text import Text
from leanbridge.sources.model import Statement

_MAX_LATEX_LENGTH = 10_000
_MAX_LATEX_DEPTH = 100
_OPENING_DELIMITER = re.compile(r"[$\[{]")
# Escapes, code spans and URLs match first and yield no fragment, so their content is skipped. Dollar signs follow
# Pandoc's rule, under which "$5 or $10" is text.
_FRAGMENT = re.compile(
    r"""\\.
    |(?P<ticks>(?<!`)`{1,4}(?!`)|^~~~).*?(?<!`)(?P=ticks)(?!`)
    |\]\([^\s()\]]*\)|<https?://[^\s<>]*>
    |\$\$(?P<display>(?:[^$\\]|\\.)+)\$\$
    |\$(?!\s)(?P<inline>(?:[^$`\\]|\\.)+)(?<!\s)\$(?!\d)
    |(?P<unclosed>\$\$?)(?=\\[A-Za-z])
    |\{\{(?P<quotation>[^{}\n]+)\}\}
    |\[\[(?P<statement>[^\W\d][^\[\],\n]*)\]\]
    |(?<![\w\]])\[(?P<fact>[A-Z][0-9]+)\](?![(\[:])
    |(?<![\w\]])\[[Ss]tep\ (?P<step>[^\s\[\]]+)\](?![(\[:])""",
    re.VERBOSE | re.DOTALL | re.MULTILINE,
)


class Fragment(NamedTuple):
    """A span of prose. `kind` is a group name in `_FRAGMENT`, and `content` is the text between the delimiters."""

    kind: str
    content: str
    start: int
    end: int


def iter_fragments(prose: str) -> Iterator[Fragment]:
    """Yield the formulas, quotations and references in `prose`, in order."""
    if _OPENING_DELIMITER.search(prose):
        for match in _FRAGMENT.finditer(prose):
            if (kind := match.lastgroup) and kind != "ticks":
                yield Fragment(kind, match[kind].strip(), *match.span())


def list_prose_fields(statement: Statement) -> list[Text]:
    """Return every field of `statement` that is parsed as prose."""
    fields = [statement.title, statement.text]
    fields += [fact.text for fact in statement.facts]
    fields += [part for symbol in statement.symbols for part in (symbol.name, symbol.value)]
    fields += [claim.text for claim in statement.claims]
    fields += [step.text for step in statement.steps]
    return [field for field in fields if field]


@lru_cache(maxsize=4096)
def convert_latex(latex: str, display: bool) -> str:
    """Return `latex` as MathML. Raises `ValueError` with the cause if it is invalid."""
    # The converter recurses on the native stack.
    if len(latex) > _MAX_LATEX_LENGTH or _compute_nesting_depth(latex) > _MAX_LATEX_DEPTH:
        raise ValueError(
            f"it exceeds the limits of {_MAX_LATEX_LENGTH:,} characters and {_MAX_LATEX_DEPTH} nested groups"
        )
    try:
        return _get_converter().convert_with_local_state(latex, displaystyle=display)
    except LatexError as error:
        raise ValueError(re.sub(r"^[\d.:\s]+", "", str(error)).rstrip(".")) from None


def _compute_nesting_depth(latex: str) -> int:
    depth = max_depth = 0
    for token in re.findall(r"[{}]|\\left|\\right|\\begin|\\end", latex):
        depth += 1 if token in ("{", r"\left", r"\begin") else -1
        max_depth = max(max_depth, depth)
    return max_depth


@cache
def _get_converter() -> LatexToMathML:
    return LatexToMathML(fancy_error=False, allow_unreliable_rendering=True, id_prefix="equation-")
