"""Deep recursion works through the API without changing, or depending on, the caller's interpreter limits."""

import ast
import json
import subprocess
import sys
import threading
import urllib.request
from pathlib import Path

import psutil
import pytest

import leanbridge
from leanbridge import dojo

LONG_SUM = " + ".join(["n"] * 1200)
DEEP_STATEMENT = f"""
text: The result is {{{{nested}}}}.
inputs: {{n: 1}}
let: |
  depth(k) = 0 if k = 0 else depth(k - 1) + 1
  total = {LONG_SUM}
claims:
  recursive: depth(1500) = 1500
  long: total = 1200 * n
  nested: {"(" * 190}n{" + 0)" * 190} = n
"""


@pytest.fixture(autouse=True)
def forbid_limit_changes(monkeypatch):
    monkeypatch.setattr(sys, "setrecursionlimit", lambda *_: pytest.fail("the recursion limit was changed"))
    monkeypatch.setattr(threading, "stack_size", lambda *_: pytest.fail("the thread stack size was changed"))


def get_child_pids():
    return {child.pid for child in psutil.Process().children(recursive=True)}


def test_deep_statement_is_verified_and_checker_stays_warm(write):
    path, initial_pids = write(DEEP_STATEMENT), get_child_pids()
    with leanbridge.Checker(jobs=1) as checker:
        assert checker.check(path, cache=False).statements[0].status == "verified"
        warm_pids = get_child_pids()
        assert checker.check(path, cache=False, inputs={"n": 2}).statements[0].status == "verified"
        assert get_child_pids() == warm_pids
    assert get_child_pids() <= initial_pids


def test_shallow_statement_starts_no_python_subprocess(write, monkeypatch):
    monkeypatch.setattr(sys, "executable", "/nonexistent")
    assert leanbridge.check(write("claims: {a: 1 + 1 = 2}"), cache=False).ok


@pytest.mark.parametrize("recursion_limit", [150, 10**6])
def test_report_does_not_depend_on_recursion_limit(write, run, recursion_limit):
    write("let: f(k) = 0 if k = 0 else f(k - 1)\nclaims:\n  a: f(60) = 0\n  b: f(10^9) = 0\n", "recursive.yaml")
    path = write("claims:\n  a: all(x^2 + 1 >= 2*x for x in Real)\n", "quantified.yaml")
    program = (
        f"import json, sys, leanbridge; sys.setrecursionlimit({recursion_limit})\n"
        "print(json.dumps(leanbridge.check(cache=False, jobs=1).to_json()))"
    )
    output = subprocess.check_output([sys.executable, "-c", program], cwd=path.parents[1])
    assert json.loads(output) == json.loads(run("check", "--json", "--no-cache", "--jobs", 1).stdout)


def test_evaluate_handles_deep_recursion(write):
    path = write(DEEP_STATEMENT)
    assert leanbridge.evaluate(path, "depth(20000) + total") == "21200"
    with pytest.raises(leanbridge.SourceError, match="unknown name `oops`"):
        leanbridge.evaluate(path, f"{LONG_SUM} + oops")


def test_long_chain_of_dependencies_is_loaded(write):
    write("let: v0 = 7", "s0.yaml")
    for index in range(1, 500):
        path = write(f"uses: [s{index - 1}]\nlet: v{index} = v{index - 1}", f"s{index}.yaml")
    assert leanbridge.evaluate(path, "v499") == "7"


def test_goal_export_and_site_handle_long_expressions(write, tmp_path):
    path = write(DEEP_STATEMENT)
    assert "total" in str(leanbridge.goal(path, "long"))
    assert leanbridge.export(path, out=tmp_path / "project").ok
    assert any("depth" in file.read_text() for file in (tmp_path / "project").rglob("Statements/*.lean"))
    assert leanbridge.build_site(path, out=tmp_path / "site").ok
    assert (tmp_path / "site/statements/example.html").read_text().count("<mi>n</mi>") >= 1200


def test_live_site_handles_long_expressions(write):
    with leanbridge.serve(write(DEEP_STATEMENT), port=0, jobs=1) as site:
        url = site.url + "statements/example.html"
        for body in (None, b'{"n": "2"}'):
            request = urllib.request.Request(url, body, {"Content-Type": "application/json"})
            with urllib.request.build_opener(urllib.request.ProxyHandler({})).open(request) as response:
                assert response.read().count(b"<mi>n</mi>") >= 1200


def test_pytest_plugin_handles_deep_recursion(write, tmp_path):
    write(DEEP_STATEMENT)
    (tmp_path / "test_limit.py").write_text("import sys\ndef test_limit(): assert sys.getrecursionlimit() == 1000\n")
    command = [sys.executable, "-m", "pytest", "--leanbridge", "statements", "test_limit.py"]
    assert "4 passed" in subprocess.check_output(command, cwd=tmp_path, text=True)


def test_every_handler_of_recursion_errors_requests_a_retry():
    package = Path(leanbridge.__file__).parent
    phases = ["syntax", "ir", "compiler", "numerics", "kernel", "strategies", "exporter", "prose"]
    handlers = {
        f"{file.relative_to(package)}:{node.lineno}": ast.unparse(node)
        for phase in phases
        for file in (package / phase).rglob("*.py")
        for node in ast.walk(ast.parse(file.read_text()))
        if isinstance(node, ast.ExceptHandler)
        and {"RecursionError", "RuntimeError", "Exception"} & {getattr(n, "id", "") for n in ast.walk(node.type)}
    }
    assert handlers
    assert [location for location, source in handlers.items() if "retry_if_stack_is_small()" not in source] == []


def test_dojo_export_handles_long_expressions(write, tmp_path):
    claim = "all(any(is_prime(p) and is_prime(p + 2) and p > k + total for p in Nat) for k in Nat)"
    path = write(f"let: |\n  n = 1\n  total = {LONG_SUM}\nclaims:\n  twin_primes: {claim}\n")
    dojo.export_goals(path, out=tmp_path / "goals", jobs=1)
    assert any("sorry" in file.read_text() for file in (tmp_path / "goals").rglob("Open/*.lean"))
