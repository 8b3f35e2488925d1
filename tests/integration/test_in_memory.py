"""Statements that are not files, checked with Lean."""

from fractions import Fraction

import numpy
import pytest

from leanbridge import UsageError

DOCUMENTS = """\
# Not a statement.
---
uses: dice
claims:
  mean: E(x for x in die) = 3.5
  wrong: E(x for x in die) = 3
---
id: dice
let: die = uniform(1..6)
---
id: broken
title: Problem #3
---
uses: broken
---
claims:
  typo: oops = 1
---
"""


def test_text_holds_several_statements_with_document_positions(checker, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    report = checker.check_source(DOCUMENTS, label="notes.md", line_offset=100, cache=False)
    user, _, broken, dependent, typo = report.statements
    assert [(result.id, result.status) for result in report.statements] == [
        ("statement1", "failed"),
        ("dice", "unchecked"),
        ("broken", "invalid"),
        ("statement4", "invalid"),
        ("statement5", "invalid"),
    ]
    assert [(claim.status, claim.line) for claim in user.claims] == [("proved", 105), ("refuted", 106)]
    assert str(user.path) == "notes.md"
    assert str(broken.errors[0]).startswith("notes.md:112:16:")
    assert "`broken` is invalid: notes.md:112" in dependent.errors[0].message
    assert str(typo.errors[0]).startswith("notes.md:117:9: unknown name `oops`")
    assert not list(tmp_path.iterdir())


def test_cached_verdict_has_the_current_line(checker):
    reports = [checker.check_source("claims:\n  a: 1 + 1 = 2", line_offset=offset) for offset in (0, 7)]
    assert [report.statements[0].claims[0].line for report in reports] == [2, 9]


def test_mappings_convert_inputs_by_type(checker):
    inputs = {"w": numpy.array([3, -4]), "p": Fraction(1, 3), "names": ["e", "pi"]}
    mappings = [
        {"id": "base", "inputs": inputs, "let": "a = norm(w)  # length\nb = 3 * p\n"},
        {"uses": ("base",), "claims": {"c": 'a = 5 and b = 1 and names[1] = "pi"'}},
    ]
    assert [result.status for result in checker.check_source(mappings, cache=False).statements] == [
        "unchecked",
        "verified",
    ]


def test_library_supplies_statements_and_data(checker, write):
    write("let: two = 2", "base.yaml")
    library = write("0,1\n1,0\n", "m.csv").parent
    statement = {"uses": "base", "data": {"M": {"path": "m.csv", "header": False}}, "claims": {"c": "len(M) = two"}}
    assert checker.check_source(statement, library=library, cache=False).statements[0].status == "verified"
    assert sorted(path.name for path in library.iterdir()) == ["base.yaml", "m.csv"]
    assert "needs `library`" in checker.check_source({"data": {"M": "m.csv"}}).statements[0].errors[0].message


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        ("id: a\n---\nid: a", "is also that of <string>:2"),
        ("id: a\nuses: b\n---\nid: b\nuses: a", "a cycle"),
        ("uses: b", "no statement in this source"),
    ],
)
def test_unresolvable_statement_is_invalid(checker, source, expected):
    assert expected in checker.check_source(source).statements[0].errors[0].message


@pytest.mark.parametrize("source", ["# nothing", 3, ["claims: {}"], {"title": object()}])
def test_invalid_source_raises_usage_error(checker, source):
    with pytest.raises(UsageError):
        checker.check_source(source)
