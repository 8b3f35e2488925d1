import json
import subprocess
import sys
from pathlib import Path

import jsonschema
import pytest

import leanbridge
from leanbridge.prose.fragments import iter_fragments
from leanbridge.prose.precheck import run_precheck
from leanbridge.runner.loading import load_statements

ROOT = Path(__file__).parents[2]
VALID_STATEMENT = r"""
title: One $\frac{1}{2}$
provenance: {statement: literature-sourced}
sources: [A book]
text: |
  By [F1] and [step 1.1], {{half}} of {{n}} is {{f(2)}}; see {{sum}}, {{claim:half}} and [[other]].
  It costs $5 or $10, `$\nothing$` is code, and [[1, 2]] is a matrix.
  $$\begin{pmatrix} 1 & 2 \end{pmatrix}$$
facts:
  F1: {text: A fact, uses: [other]}
  lemma: Another.
inputs: {n: 2}
let: |
  half = 1/2
  f(x) = half * x
claims:
  half: half = 0.5
  sum: 1 + 1 = 2 and f(2) ≈ 1.0
  wrong: {claim: f(4) = 3, expect: refuted}
steps:
  - {id: 1.1, by: [given, F1, lemma, Cauchy-Schwarz], claims: [half]}
  - {id: 1.10, by: [step 1.1, Step 1.1, 1.1], text: Done.}
"""


@pytest.fixture
def find_problems(write):
    """Return the line and message of each problem that the precheck finds, without Lean."""

    def run_on_content(content):
        write("title: Other", "other.yaml")
        (entry,) = load_statements([write(content)], {})
        return [
            (problem.position.line, problem.message)
            for problem in run_precheck(entry.resolved.statement, entry.library)
        ]

    return run_on_content


def test_valid_statement_passes(find_problems):
    assert find_problems(VALID_STATEMENT) == []


@pytest.mark.parametrize(
    ("valid_text", "invalid_text", "line", "message"),
    [
        ("sources: [A book]", "#", 2, "needs an entry in `sources`"),
        (r"\frac{1}{2}$", r"\frac{1}{2$", 1, "LaTeX does not parse"),
        (r"$\frac{1}{2}$", r"$\frac{1}{2} $", 1, "no closing `$`"),
        (r"\end{pmatrix}", r"\end{bmatrix}", 7, "LaTeX does not parse"),
        ("Another.", r"$\nothing$", 10, r"\nothing"),
        ("Another.", "$" + "{" * 200 + "}" * 200 + "$", 10, "exceeds the limits"),
        ("[F1] and", "[F2] and", 5, "declares no `F2`"),
        ("[step 1.1],", "[step 7],", 5, "no step 7"),
        ("[[other]]", "[[others]]", 5, "did you mean `other`"),
        ("{{half}}", "{{halve}}", 5, "`halve` is not a claim"),
        ("{{f(2)}}", "{{f(3)}}", 5, "`f(3)` is not a claim"),
        ("{{f(2)}}", "{{f(4)}}", 5, "`f(4)` is not a claim"),
        ("uses: [other]", "uses: [nowhere]", 9, "has the id `nowhere`"),
        ("uses: [other]", "uses: [example]", 9, "the statement that cites it"),
        ("given, F1", "given, A1", 20, "declares no `A1`"),
        ("given, F1", "step 1.10, F1", 20, "only earlier steps"),
        ("given, F1", "step 1.1, F1", 20, "only earlier steps"),
        ("claims: [half]", "claims: [halves]", 20, "no claim `halves`"),
        ("Step 1.1,", "step 2.1,", 21, "no step 2.1"),
        ("id: 1.10", "id: 1.1", 21, "already has the id"),
    ],
)
def test_problem_is_reported_with_its_line(find_problems, valid_text, invalid_text, line, message):
    ((actual_line, actual_message),) = find_problems(VALID_STATEMENT.replace(valid_text, invalid_text, 1))
    assert actual_line == line
    assert message in actual_message


@pytest.mark.parametrize(
    "prose", [r"\$x\$", "$5, or $6", "`{{a}}`", "```\n[F1] $x$\n```", "x[F1]", "[F1](https://a.example/$x$)", "{a}"]
)
def test_plain_text_has_no_fragments(prose):
    assert list(iter_fragments(prose)) == []


@pytest.mark.parametrize("directory", ["statements", *(f"tests/cases/{kind}" for kind in ("finite", "real", "forall"))])
def test_bundled_statements_pass(directory):
    for entry in load_statements([ROOT / directory], {}):
        assert run_precheck(entry.resolved.statement, entry.library) == []


def test_failed_precheck_fails_a_cached_statement(checker, write):
    cited = write("title: Other", "other.yaml")
    path = write("facts:\n  F1: {uses: [other]}\nclaims:\n  sum: 1 + 1 = 2")
    assert checker.check(path).statements[0].status == "verified"
    cited.unlink()
    report = checker.check(path)
    (result,) = report.statements
    assert (result.cached, result.status, result.claims[0].status, report.exit_status) == (True, "failed", "proved", 1)
    record = json.loads(path.with_suffix(".provenance.json").read_text())
    schema = Path(leanbridge.__file__).parent / "records" / "record.schema.json"
    jsonschema.validate(record, json.loads(schema.read_text()))
    evidence = record["predicate"]["evidence"]["precheck"]
    assert (evidence["status"], evidence["problems"][0]["line"]) == ("fail", 2)


def test_command_reports_the_position(run, write):
    write("title: No claims\nsteps:\n  - {id: 1, by: [F1]}")
    assert "example.yaml:3:18: precheck: `facts` declares no `F1`" in run("check").stdout
    process = run("check", "--json")
    (statement,) = json.loads(process.stdout)["statements"]
    assert (process.returncode, statement["status"], statement["errors"]) == (1, "failed", [])
    assert statement["precheck"][0]["line"] == 3


def test_latex_parser_is_imported_lazily(write):
    script = "import sys, leanbridge; leanbridge.check(sys.argv[1]); print('math_core' in sys.modules)"
    assert subprocess.check_output([sys.executable, "-c", script, write("title: Plain")], text=True) == "False\n"
