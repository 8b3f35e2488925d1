"""The parser's trees and error messages."""

import pytest

from leanbridge import SourceError
from leanbridge.source_text import Text
from leanbridge.syntax.ast import split_keyword_argument
from leanbridge.syntax.parser import parse_definitions, parse_expression


def parse(source):
    return parse_expression(Text.from_string(source, "test"))


def format_tree(node):
    if not node.args:
        return node.text
    head = " ".join(node.value) if node.kind == "compare" else node.value if node.kind == "call" else node.kind
    return f"({head} {' '.join(map(format_tree, node.args))})"


@pytest.mark.parametrize(
    ("source", "tree"),
    [
        ("1 - 2 - 3", "(- (- 1 2) 3)"),
        ("-2^2", "(neg (^ 2 2))"),
        ("2 ** -3 ^ 2", "(^ 2 (neg (^ 3 2)))"),
        ("a + b × c @ d", "(+ a (@ (* b c) d))"),
        ("1..n + 1", "(.. 1 (+ n 1))"),
        ("0 < x ≤ 1", "(< <= 0 x 1)"),
        ("x ~= 1 +/- 2", "(≈ x (± 1 2))"),
        ("not a = b and c or d", "(or (and (not (= a b)) c) d)"),
        ("a implies b implies c iff d", "(iff (implies a (implies b c)) d)"),
        ("a if p else b if q else c", "(if p a (if q b c))"),
        ("x not in S", "(not in x S)"),
        ("M[i, j][k]", "(index (index M i j) k)"),
        ("f(x for x in v if p)", "(f (comprehension x (for x v) (where p)))"),
        ("{1: 2}", "(dict (tuple 1 2))"),
    ],
)
def test_tree(source, tree):
    assert format_tree(parse(source)) == tree


@pytest.mark.parametrize(
    ("source", "numeral"), [("0.10", (10, -2)), ("1_000", (1000, 0)), (".5e3", (5, 2)), ("1.", (1, 0))]
)
def test_numeral_keeps_every_digit(source, numeral):
    assert parse(source).value[:2] == numeral


@pytest.mark.parametrize(
    ("argument", "value"),
    [
        ("b=1", "1"),
        ("b=x < 2", "(< x 2)"),
        ("b=not x or y", "(or (not x) y)"),
        ("b=x and y if p else z", "(if p (and x y) z)"),
        ("b == 1", None),
        ("(b = 1)", None),
        ("(b = 1) and c", None),
        ("b[0] = 1", None),
        ("b = 1 for b in v", None),
    ],
)
def test_keyword_argument_extends_to_the_comma(argument, value):
    keyword = split_keyword_argument(parse(f"f({argument})").args[0])
    assert (keyword and (keyword[0], format_tree(keyword[1]))) == (value and ("b", value))


@pytest.mark.parametrize(
    ("source", "column", "message"),
    [
        ("2x", 1, "a product needs an operator: write `2*x`"),
        ("1 + 010", 5, "`010` starts with a zero: write `10`"),
        ("f(1, [2", 6, "this `[` is never closed"),
        ("1 +", 3, "expected a value, but the line ends"),
        ("5!", 2, "write `factorial(n)`"),
        ("{1: 2, 3}", 1, "write every entry as"),
    ],
)
def test_syntax_error(source, column, message):
    with pytest.raises(SourceError) as raised:
        parse(source)
    assert (raised.value.position.column, message in raised.value.message) == (column, True)


def test_definitions_continue_inside_brackets():
    definitions = parse_definitions(Text.from_string("a = [1,  # one\n 2]; f(x, y=2) = x\n\nb = 3", "test"))
    assert [(each.name.value, len(each.parameters or ())) for each in definitions] == [("a", 0), ("f", 2), ("b", 0)]
