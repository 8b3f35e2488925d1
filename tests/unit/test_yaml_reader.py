"""The YAML reader, without Lean: library output, comments, Unicode line breaks and source edits."""

import json
import random
from pathlib import Path

import pytest
import yaml

from leanbridge.errors import SourceError
from leanbridge.source_text import Text
from leanbridge.sources.model import CsvOptions
from leanbridge.sources.yaml_reader import parse_statement
from leanbridge.syntax.lexer import tokenize
from leanbridge.yaml_edits import Edit, edit_scalars

PATH = Path("example.yaml")


def parse(source):
    return parse_statement(source.encode(), PATH)


def get_error(source):
    with pytest.raises(SourceError) as raised:
        parse(source)
    return raised.value


def list_tokens(source):
    """Return the tokens of `source`, with one line break between definitions."""
    words = " ".join(token[1] for token in tokenize(Text.from_string(source, ""), keep_newlines=True))
    return [line.strip() for line in words.split("\n") if line.strip()]


def generate_statement(generator):
    def generate_prose():
        words = [
            "mass",
            "#3",
            "#",
            "a:",
            "it's",
            '"x"',
            "≈",
            "$x$",
            r"$\frac{1}{2}$",
            "\n",
            "null",
            "[1]",
            "-",
            "\u2028",
        ]
        return " ".join(["The", *generator.choices(words, k=generator.randrange(40)), "end"])

    def generate_expression():
        terms = ["1/3", "max(1, 2)", "[1, 2][0]", 'len(["body mass", "a #b"])', "len({1: 2})", "α", "0.10"]
        comment = generator.choice(["", "", "  # a long comment: " + "these words may be wrapped, " * 4])
        return " + ".join(generator.choices(terms, k=generator.randrange(1, 25))) + comment

    row = [generator.randrange(-9, 9), 0.25, 1e-05]
    claim = {"claim": "0 = " + generate_expression(), "expect": "refuted", "text": generate_prose(), "proof": None}
    definitions = [f"x{index} = {generate_expression()}" for index in range(generator.randrange(1, 4))]
    return {
        "title": generate_prose(),
        "text": None,
        "uses": None,
        "inputs": {"n": 3, "flag": True, "v": row, "M": [row, row, list(row)], "d": {1: row, 2: [0]}},
        "let": "\n".join(definitions) + generator.choice(["", "\n"]),
        "claims": {"a": claim, "b": claim, "c": "1 = " + generate_expression()},
    }


@pytest.mark.parametrize("seed", range(8))
def test_safe_dump_output_round_trips(seed):
    generator = random.Random(seed)
    for _ in range(25):
        data = generate_statement(generator)
        options = {
            "Dumper": generator.choice([yaml.SafeDumper, yaml.CSafeDumper]),
            "allow_unicode": generator.random() < 0.5,
            "default_flow_style": generator.choice([False, None, True]),
            "default_style": generator.choice([None, None, None, '"', "'"]),
            "explicit_start": generator.random() < 0.5,
            "explicit_end": generator.random() < 0.5,
            "width": generator.choice([None, None, 30, 1000]),
        }
        statement = parse(yaml.dump(data, **options))
        assert (statement.title.value, statement.text, statement.uses) == (data["title"], None, [])
        assert list_tokens(statement.let.value) == list_tokens(data["let"])
        inputs = {entry.name.value: yaml.safe_load(entry.value.value) for entry in statement.inputs}
        assert inputs == data["inputs"]
        _, aliased_claim, scalar_claim = statement.claims
        assert (aliased_claim.expect, aliased_claim.proof) == ("refuted", None)
        assert aliased_claim.text.value == data["claims"]["b"]["text"]
        assert aliased_claim.claim.value == data["claims"]["b"]["claim"]
        assert scalar_claim.claim.value == data["claims"]["c"]


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        ("\n  - 1/3\n  - 0.10  # exact", "[1/3, 0.10]"),
        ("\n  - - 1\n    - 2\n  - [3, 4]", "[[1, 2], [3, 4]]"),
        ("\n  - 'cat'\n  - \"7\"\n  - '\"dog\"'", '["cat", "7", "dog"]'),
        ("\n  - cat\n  - 'no'\n  - New York", '["cat", "no", "New York"]'),
        ("\n  - pi\n  - 1", "[pi, 1]"),
        ("\n  - true\n  - false", "[true, false]"),
        ("\n    heads: 1/2\n    tails: 1/2", '{"heads": 1/2, "tails": 1/2}'),
        ("\n  - 1, 2\n  - (3, 4)", "[(1, 2), ((3, 4))]"),
        ("\n    1: 0.3\n    2: 0.7", "{1: 0.3, 2: 0.7}"),
        (" [max(1, 2), 2*3]", "[max(1, 2), 2*3]"),
        (" [&row [max(1, 2)], *row]", "[[max(1, 2)], [max(1, 2)]]"),
        (' ["caf\\xE9"]', '["café"]'),
        (" !!set {1: null, 2: null}", "{1, 2}"),
        (" !!python/tuple [1]", "(1,)"),
        (" [-.inf]", "[-inf]"),
    ],
)
def test_input_collection_becomes_notation(source, expected):
    assert list_tokens(parse(f"inputs:\n  v:{source}\n").inputs[0].value.value) == list_tokens(expected)


@pytest.mark.parametrize(
    ("source", "line", "column"),
    [("v:\n  - 1\n  - 2 + oops\n  - 3", 4, 9), ('v: "\\u03b1 +\\n\\\n    \\ oops"', 3, 7), ("v: &name oops", 2, 12)],
)
def test_position_accounts_for_yaml_syntax(source, line, column):
    text = parse(f"inputs:\n  {source}\n").inputs[0].value
    position = text.get_position(text.value.index("oops"))
    assert (position.line, position.column) == (line, column)


def test_merge_keys_give_priority_to_own_and_earlier_entries():
    source = "claims:\n  a: &a {claim: 1 = 2, expect: refuted}\n  b: &b {claim: 1 = 3, expect: undefined, text: B}\n"
    claim = parse(source + "  c:\n    claim: 1 = 4\n    <<: [*a, *b]\n").claims[2]
    assert (claim.claim.value, claim.expect, claim.text.value) == ("1 = 4", "refuted", "B")


def test_only_an_unquoted_null_is_absent():
    statement = parse("---\ntitle: 'null'\ntext: ~\nkind: null\nlet: NULL\nclaims: null\nsources: [null]\n---\n")
    assert (statement.title.value, statement.text, statement.let, statement.sources) == ("null", None, None, [])
    assert "has no value" in get_error("inputs: {n: null}").message


@pytest.mark.parametrize(
    ("source", "fixed_line"),
    [
        ("title: Problem #3", "title: 'Problem #3'"),
        ("title: The # of heads", "title: 'The # of heads'"),
        ("title: #1 fan's bet", "title: '#1 fan''s bet'"),
        ("text: See problem\n  #3 for details", "text: 'See problem #3 for details'"),
        ("id: problem #3", "id: 'problem #3'"),
        ("sources:\n- Ross, Exercise #12", "- 'Ross, Exercise #12'"),
        ("sources: [Ross #12, Feller]", "sources: ['Ross #12', 'Feller']"),
        ("symbols:\n  n: the # of trials", "n: 'the # of trials'"),
        ("facts:\n  F1: {text: Rule #2}", "F1: {text: 'Rule #2'}"),
        ("data:\n  t: run #2.csv", "t: 'run #2.csv'"),
        ('claims:\n  a: x = "room #2"', """a: 'x = "room #2"'"""),
    ],
)
def test_comment_that_may_truncate_a_value_is_rejected(source, fixed_line):
    assert get_error(source + "\n").message.splitlines()[-1] == fixed_line


@pytest.mark.parametrize(
    "source",
    [
        "title: Dice  # shown on the site",
        "title: 'Dice' #shown",
        "title: Dice\n#3 is next\nkind: lemma #not a theorem",
        "title: Dice\nid: dice # stable\nuses: # none yet\nclaims: #all\n  a: 1 = 1 #3\n  b: 2 = 2 # it's fine",
        "title: Dice\ninputs:\n  n: 6 #sides",
    ],
)
def test_unambiguous_comment_is_accepted(source):
    assert parse(source + "\n").title.value == "Dice"


@pytest.mark.parametrize("character", ["\u2028", "\u2029", "\x85"])
@pytest.mark.parametrize(
    "template",
    ["# note{}kind: false-statement", "let: |\n  a = 1 # one{}  b = 2", "let: 'a = 1 # one{} b = 2'", "text: a{}b"],
)
def test_unicode_line_break_is_rejected(template, character):
    source = "title: Dice\n" + template.format(character)
    error = get_error(source + "\n")
    assert f"U+{ord(character):04X}" in error.message
    assert error.position.line == source.count("\n") + 1
    assert error.message.split("\n")[-1] == template.format(" ").split("\n")[-1].strip()


def test_mistyped_line_after_a_comment_is_never_hidden():
    claim = parse("claims:\n  a: >\n    1 = 1 # so far\n    and 1 = 2x").claims[0].claim
    assert list_tokens(claim.value) == ["1 = 1", "and 1 = 2 x"]
    assert "`|` block" in get_error("claims:\n  a: '1 = 1 # so far\n    and 1 = 2x'").message
    assert "`|` block" in get_error("let: >\n  a = 1 # " + "word " * 14 + "end\n  pi = 3x").message


def test_wrapped_comment_with_a_formula_round_trips():
    definitions = "a = 1  # " + "word " * 16 + "so that n = 5 is the size\nb = 2\n"
    assert parse(yaml.safe_dump({"let": definitions})).let.value == definitions


def test_wrapped_comment_that_is_also_code_is_rejected():
    source = "let: >-\n  a = 1 # " + "word " * 13 + "where\n  pi = 3\n"
    assert "`|` block" in get_error(source).message


@pytest.mark.parametrize("text", ["costs $5\nand $6", "$$\nx = 1\n$$", "a\n\tb"])
def test_escaped_whitespace_is_not_mistaken_for_latex(text):
    assert parse(json.dumps({"text": text})).text.value == text


@pytest.mark.parametrize(
    "source",
    [
        "inputs: {v: &v [*v]}",
        "inputs:\n  v0: &v0 [1]\n" + "".join(f"  v{n + 1}: &v{n + 1} [*v{n}, *v{n}]\n" for n in range(40)),
    ],
    ids=["recursive", "exponential"],
)
def test_alias_expansion_is_limited(source):
    assert "limit" in get_error(source).message


def test_data_options_are_parsed():
    source = "data:\n  t: {path: t.csv, header: False, delimiter: tab, decimal: ',', skip_lines: 2, missing: '?'}\n"
    assert parse(source).data[0].options == CsvOptions(False, "\t", ",", 2, missing=("?",))


@pytest.mark.parametrize("option", ["header: 1", "delimiter: ';;'", "decimal: x", "skip_lines: -1", "types: {a: date}"])
def test_invalid_data_option_is_rejected(option):
    assert get_error(f"data:\n  t:\n    path: t.csv\n    {option}\n").position.line == 4


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("a: sum(M) = 1  # total", "a: sum(M, axis=0) = 1  # total"),
        ("a: {claim: sum(M) = 1}", "a: {claim: 'sum(M, axis=0) = 1'}"),
        ("a: '''x'' != y and\n    sum(M) = 1'", "a: '''x'' != y and\n    sum(M, axis=0) = 1'"),
        ('a: "\\u03b1\\t\\u2248 \\\n    sum(M)"', 'a: "\\u03b1\\t\\u2248 \\\n    sum(M, axis=0)"'),
        ("a: &a |  # M)\n    sum(M) = 1\n  b: *a", "a: &a |  # M)\n    sum(M, axis=0) = 1\n  b: *a"),
    ],
)
def test_edit_scalars_preserves_style_and_line_endings(before, after):
    def encode(source):
        return f"\ufeff# é\nclaims:\n  {source}\n".replace("\n", "\r\n").encode()

    texts = [claim.claim for claim in parse_statement(encode(before), PATH).claims]
    edits = [(text, Edit(text.value.index("M)") + 1, text.value.index("M)") + 1, ", axis=0")) for text in texts]
    assert edit_scalars(encode(before), PATH, edits) == encode(after)
