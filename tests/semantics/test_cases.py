"""Worked examples with known verdicts, files to refuse, and the project's own library."""

import re
from pathlib import Path

import pytest

CASES = Path(__file__).parents[1] / "cases"
STATEMENTS = Path(__file__).parents[2] / "statements"


def parametrize_cases(*directories):
    paths = [path for directory in directories for path in sorted((CASES / directory).glob("*.yaml"))]
    return pytest.mark.parametrize("path", paths, ids=lambda path: f"{path.parent.name}/{path.stem}")


@pytest.fixture(scope="module")
def case_results(checker, request):
    """The result of each selected case. One check of them all uses every core."""
    items = [item for item in request.session.items if "case_results" in item.fixturenames]
    report = checker.check(*(item.callspec.params["path"] for item in items), write=False)
    return {result.path: result for result in report.statements}


@parametrize_cases("finite", "real", "forall", "arrays", "textbook")
def test_case_is_verified(case_results, path):
    result = case_results[path]
    surprises = [(claim.name, claim.status, claim.message) for claim in result.claims if not claim.as_expected]
    assert result.status == "verified", surprises or result.errors
    assert all(claim.theorem and claim.statement for claim in result.claims)


@parametrize_cases("invalid")
def test_case_is_refused_at_its_line(checker, path):
    line, word = re.match(r"# line (\d+) names: (.*)", path.read_text()).groups()
    (result,) = checker.check(path, write=False).statements
    assert result.status == "invalid"
    assert result.errors[0].position.line == int(line)
    assert word in result.errors[0].message


def test_library_is_as_its_records_say(checker):
    report = checker.check(STATEMENTS, write=False)
    assert {result.status for result in report.statements} <= {"verified", "unchecked"}
    frozen = checker.check(STATEMENTS, frozen=True)
    assert [result.id for result in frozen.statements if result.exit_status] == []
