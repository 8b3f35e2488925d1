"""MathML constructors, and the precedence rules for parentheses."""

import re
from collections.abc import Iterable, Sequence
from html import escape
from typing import NamedTuple

from markupsafe import Markup

# Precedence in print, lowest first. It differs from the parser's: a fraction needs no parentheses, `mod` binds less
# tightly than a sum, and a big operator extends over the product to its right.
QUANTIFIED, ARROW, JUNCTION, NEGATION, RELATION, MODULO, SUM, SIGNED, BIG, PRODUCT, SCRIPTED, ATOM = range(12)

# Browsers do not wrap a formula, so `to_html` splits it into several at these markers.
BREAK = "<!---->"
BRACKETS = {"list": "[]", "tuple": "()", "bare": "()", "set": "{}", "dict": "{}"}
_TALL_ELEMENTS = ("<mfrac>", "<mfrac l", "<mtable", "<munder", "∫")
_TAG_OR_ENTITY = re.compile(r"<[^>]*>|(?<=&)[^;]*;")
_MAX_SHORT_LENGTH = 28  # visible characters


class Formula(NamedTuple):
    """A row of MathML elements, with the precedence of its outermost operator."""

    markup: str
    precedence: int = ATOM

    def parenthesize_below(self, precedence: int) -> str:
        """Return the markup, in parentheses if its precedence is lower than `precedence`."""
        return self.markup if self.precedence >= precedence else add_brackets(self.markup)


def is_short(markup: str) -> bool:
    """Return whether `markup` fits on one line of a phone, and so needs no line break."""
    return len(markup) < 60 * _MAX_SHORT_LENGTH and len(_TAG_OR_ENTITY.sub("", markup)) <= _MAX_SHORT_LENGTH


def make_row(markup: str) -> str:
    """Wrap `markup` in one `mrow`, removing its break markers."""
    return f"<mrow>{markup.replace(BREAK, '')}</mrow>"


def make_element(tag: str, *children: str) -> str:
    """Return an element with a fixed number of children, such as `msup`."""
    return f"<{tag}>{''.join(map(make_row, children))}</{tag.partition(' ')[0]}>"


def make_identifier(name: str) -> str:
    """Return an identifier. A single letter is italic, and `D_neg` gets a subscript."""
    if len(name) > 2 and name[1] == "_" and name[2:].isalnum():
        return f"<msub>{make_identifier(name[0])}{make_identifier(name[2:])}</msub>"
    return f"<mi>{escape(name)}</mi>"


def make_text(text: str) -> str:
    """Return upright text, with spaces preserved."""
    return f"<mtext>{escape(text).replace(' ', '&#160;')}</mtext>"


def make_infix(symbol: str, *, wide: bool = False) -> str:
    """Return an infix operator, preceded by a break marker."""
    space = ' lspace="0.6em" rspace="0.6em"' if wide else ""
    return f'{BREAK}<mo form="infix" stretchy="false"{space}>{symbol}</mo>'


def join_with_commas(items: Iterable[str]) -> str:
    """Join `items` with commas, each followed by a break marker."""
    return f"<mo>,</mo>{BREAK}".join(items)


def add_brackets(markup: str, opening: str = "(", closing: str = ")") -> str:
    """Enclose `markup` in brackets, which stretch only around tall content."""
    is_long = BREAK in markup and not is_short(markup)
    is_stretchy = not is_long and any(symbol in markup for symbol in _TALL_ELEMENTS)
    left, right = (
        f'<mo lspace="0" rspace="0" stretchy="{str(is_stretchy).lower()}">{symbol}</mo>' if symbol else ""
        for symbol in (opening, closing)
    )
    return left + markup + right if is_long else make_row(left + markup + right)


def make_table(rows: Iterable[Sequence[str]], css_class: str) -> str:
    """Return an `mtable` of `rows`. `css_class` names a class in `site.css`."""
    lines = ("".join(f"<mtd>{make_row(cell)}</mtd>" for cell in cells) for cells in rows)
    return f'<mtable class="{css_class}"><mtr>{"</mtr><mtr>".join(lines)}</mtr></mtable>'


def to_html(markup: str, *, display: bool = True) -> Markup:
    """Split `markup` at its break markers into `math` elements, between which a line may wrap."""
    opening = '<math displaystyle="true">' if display else "<math>"
    return Markup(opening + markup.replace(BREAK, f"</math><wbr>{opening}") + "</math>")
