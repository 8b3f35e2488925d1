"""The command line, run as a process."""

import json
import os

import pytest


def test_new_statement_is_verified(run, tmp_path):
    assert run("new", "statements/dice").returncode == 0
    assert run("new", "statements/dice.yaml").returncode == 2
    process = run("check")
    assert (process.returncode, process.stdout.split()[0]) == (0, "verified")
    assert run("check", "--frozen").returncode == 0
    assert run("check", "--set", "sides=8").returncode == 1
    assert "did you mean `sides`?" in run("check", "--set", "side=8").stderr
    assert (
        run("review", "statements/dice.yaml", "--role", "owner", "--by", "a test", "--verdict", "fail").returncode == 0
    )
    assert '"by": "a test"' in (tmp_path / "statements/dice.provenance.json").read_text()


def test_json_report_and_highest_exit_status(run, write):
    write("claims:\n  risk: 1/3 = 1/2\n", "a.yaml")
    assert run("check").returncode == 1
    write("claims:\n  b: 2 = oops\n", "b.yaml")
    process = run("check", "--json")
    failed, invalid = json.loads(process.stdout)["statements"]
    assert process.returncode == 2
    assert (failed["id"], failed["path"], failed["status"]) == ("a", "statements/a.yaml", "failed")
    (claim,) = failed["claims"]
    assert (claim["name"], claim["status"], claim["expect"], claim["line"]) == ("risk", "refuted", "proved", 2)
    assert claim["theorem"] == "Statement.a.Claim.risk"
    assert set(claim["axioms"]) <= {"propext", "Classical.choice", "Quot.sound"}
    assert invalid["errors"] == [{"line": 2, "column": 10, "message": "unknown name `oops`"}]


@pytest.mark.parametrize("arguments", [["check"], ["check", "--jobs", "0"], ["check", "--set", "n"], ["nonsense"]])
def test_usage_error_exits_with_2(run, arguments):
    assert run(*arguments).returncode == 2


def test_eval_needs_no_lean(run, write):
    path = write("inputs: {n: 3}\nlet: f(x) = x / n\nclaims: {unfinished: f(}")
    without_lean = {"env": os.environ | {"LEANBRIDGE_LEAN": "absent"}}
    assert run("eval", path, "-f([1, 6])", **without_lean).stdout.startswith("[-1/3, -2]  (unchecked")
    assert "division by zero" in run("eval", path, "f(1)", "--set", "n=0", **without_lean).stdout
    assert run("eval", path, "g(1)", **without_lean).returncode == 2


def test_control_characters_are_escaped_in_terminal_output(run, write):
    write("claims:\n  a: \"'\\e[2J' = 'x'\"\n")
    process = run("check")
    assert "\\x1b[2J" in process.stdout
    assert "\x1b" not in process.stdout


@pytest.mark.parametrize(
    "script", [None, "exit 0", "exit 1", "echo 'Lean (version 4.9.0, x86_64, commit 8f9843a4a5fe, Release)'"]
)
def test_unusable_lean_exits_with_3_and_changes_no_record(run, write, tmp_path, script):
    path = write("claims: {a: 1 = 1}")
    run("check")
    record = path.with_name("example.provenance.json").read_bytes()
    path.write_text("claims: {a: 1 = 2}")
    lean = tmp_path / "lean"
    if script:
        lean.write_text(f"#!/bin/sh\n{script}\n")
        lean.chmod(0o755)
    process = run("check", env=os.environ | {"LEANBRIDGE_LEAN": str(lean)})
    assert process.returncode == 3
    assert "leanbridge setup" in process.stderr
    assert path.with_name("example.provenance.json").read_bytes() == record
