"""Large runs use Python subprocesses, and incremental runs skip statements whose digests are unchanged."""

import subprocess
import sys

import pytest

import leanbridge
from leanbridge.library import resolver
from leanbridge.runner import local_executor
from leanbridge.runner.checker_subprocess import CheckerSubprocess


@pytest.fixture
def library(write):
    write("let: a = 2\n", "base.yaml")
    write("claims:\n  broken: 1 +\n", "invalid.yaml")
    for index in range(12):
        path = write(f"uses: [base]\nclaims:\n  x: a * {index} = 6\n  y: 1 / {index} > 0\n", f"s{index}.yaml")
    return path.parent


@pytest.mark.parametrize("fault", [None, "no interpreter", "killed"])
def test_subprocesses_report_the_same_as_threads(checker, library, monkeypatch, fault):
    expected = checker.check(library, cache=False)
    started, completed, run_with_worker = [], [], CheckerSubprocess.run_with_worker

    def run_with_fault(process, task):
        if fault == "killed" and started:
            process.start().kill()
        started.append(task)
        completed.append(outcomes := run_with_worker(process, task))
        return outcomes

    monkeypatch.setattr(local_executor, "LARGE_RUN_STATEMENT_COUNT", 2)
    monkeypatch.setattr(CheckerSubprocess, "run_with_worker", run_with_fault)
    if fault == "no interpreter":
        monkeypatch.setattr(sys, "executable", str(library / "nonexistent"))
    assert leanbridge.check(library, cache=False, frozen=True, jobs=2).to_json() == expected.to_json()
    assert (0 < len(started) == len(completed)) == (fault is None)


def test_script_needs_no_main_guard(library, tmp_path):
    script = tmp_path / "script.py"
    script.write_text(
        "import leanbridge\nleanbridge.runner.local_executor.LARGE_RUN_STATEMENT_COUNT = 2\nprint('once')\n"
        "print(len(leanbridge.check(cache=False, jobs=2).statements))\n"
    )
    process = subprocess.run([sys.executable, script], cwd=tmp_path, capture_output=True, text=True, check=True)
    assert process.stdout.split() == ["once", "14"]


@pytest.fixture
def checked_path(checker, write):
    write("1,2\n", "row.csv")
    write("id: shared\ndata: {M: row.csv}\nlet: a = M[0][0]\n", "base.yaml")
    write("title: Cited\n", "cited.yaml")
    path = write("uses: [shared]\nfacts:\n  F1: {text: A fact., uses: [cited]}\nclaims:\n  one: a = 1\n")
    assert checker.check(path.parent).ok
    return path


def test_unchanged_library_is_not_parsed(checker, checked_path, monkeypatch):
    expected = checker.check(checked_path.parent, cache=False)
    monkeypatch.setattr(resolver, "YamlFileSource", lambda *_: pytest.fail("a file was parsed"))
    cached_report = checker.check(checked_path.parent)
    assert cached_report.to_json() == expected.to_json()
    assert all(statement.cached for statement in cached_report.statements)


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("row.csv", "3,2\n"),
        ("row.csv", None),
        ("base.yaml", "id: shared\nlet: a = 2\n"),
        ("base.yaml", None),
        ("cited.yaml", None),
        ("duplicate.yaml", "id: example\n"),
        ("duplicate.yaml", "title: A duplicate\nID: shared\n"),
        ("duplicate.yaml", "  title: A duplicate\n  id: shared\n"),
        ("example.provenance.json", "{}"),
        ("example.provenance.json", None),
    ],
)
def test_change_to_a_related_file_invalidates_the_cached_result(checker, checked_path, write, name, content):
    if content is None:
        checked_path.with_name(name).unlink()
    else:
        write(content.encode(), name)
    report = checker.check(checked_path, frozen=True)
    assert not report.ok
    assert report.to_json() == checker.check(checked_path, frozen=True, cache=False).to_json()


def test_batched_claims_have_individual_verdicts(check_claims):
    claims = [f"f({index}) = {index * index + (index % 7 == 3)}" for index in range(40)]
    results = check_claims(*claims, let="f(x) = x * x")
    assert [result.status for result in results] == ["refuted" if index % 7 == 3 else "proved" for index in range(40)]
