"""The pytest plugin, run in a separate pytest process."""

import os
import subprocess
import sys

import pytest


@pytest.fixture
def run_pytest(tmp_path):
    """Return a function that runs pytest in `tmp_path`, and returns each test's outcome and the process."""

    def run(*arguments, **environment):
        plugin_environment = {"PYTEST_DISABLE_PLUGIN_AUTOLOAD": "1", "PYTEST_PLUGINS": "pytest_leanbridge"}
        process = subprocess.run(
            [sys.executable, "-m", "pytest", "-v", "--strict-markers", *arguments],
            cwd=tmp_path,
            env=os.environ | plugin_environment | environment,
            capture_output=True,
            text=True,
            check=False,
        )
        assert "INTERNALERROR" not in process.stdout
        return dict(line.split()[:2] for line in process.stdout.splitlines() if line.endswith("%]")), process

    return run


def test_each_claim_is_a_test(run_pytest, write, tmp_path):
    write("let: n = 2", "base.yaml")
    write("uses: [base]\nclaims:\n  right: n = 2\n  wrong: 1/3 = 1/n\n", "topic/a.yaml")
    write("claims: {b: 2 = oops}", "b.yaml")
    write("clams: 1", "c.yaml")
    write("claims: {d: 1 = 1}\nsteps: [{id: 1.1, by: F9, text: So., claims: d}]", "d.yaml")
    outcomes, process = run_pytest("--leanbridge", "statements/")
    assert outcomes == {
        "statements/b.yaml::b": "FAILED",
        "statements/base.yaml::(file)": "SKIPPED",
        "statements/c.yaml::(file)": "FAILED",
        "statements/d.yaml::d": "PASSED",
        "statements/d.yaml::(precheck)": "FAILED",
        "statements/topic/a.yaml::right": "PASSED",
        "statements/topic/a.yaml::wrong": "FAILED",
    }
    assert "a.yaml:4: refuted, expected proved: 1/3 = 1/n" in process.stdout
    assert "unknown name `oops`" in process.stdout
    assert not list(tmp_path.rglob("*.provenance.json"))
    assert run_pytest("--leanbridge", "statements/topic/a.yaml::right")[0] == {
        "statements/topic/a.yaml::right": "PASSED"
    }


def test_plugin_imports_nothing_until_enabled(run_pytest, write, tmp_path):
    write("claims: {a: 1 = 2}")
    (tmp_path / "test_own.py").write_text("import sys\ndef test_own():\n    assert 'leanbridge' not in sys.modules\n")
    assert run_pytest()[0] == {"test_own.py::test_own": "PASSED"}


def test_setting_ignores_other_yaml_and_frozen_tests_records(run_pytest, write, tmp_path, checker):
    checker.check(write("claims: {a: 1 = 1}", "old.yaml"))
    write("claims: {a: 2 = 2}", "new.yaml")
    (tmp_path / "pytest.ini").write_text("[pytest]\nleanbridge = true\n")
    (tmp_path / "compose.yaml").write_text("services: {}")
    assert run_pytest("--leanbridge-frozen", ".")[0] == {
        "statements/new.yaml::a": "PASSED",
        "statements/new.yaml::(record)": "FAILED",
        "statements/old.yaml::a": "PASSED",
        "statements/old.yaml::(record)": "PASSED",
    }


def test_statements_share_one_worker(run_pytest, write, tmp_path):
    for index in range(4):
        write(f"claims: {{a: {index} = {index}}}", f"s{index}.yaml")
    (tmp_path / "conftest.py").write_text(
        "import sys\nstarts = []\n"
        "sys.addaudithook(lambda event, given: event == 'subprocess.Popen' and starts.append(str(given[0])))\n"
        "def pytest_unconfigure():\n    print('workers started:', sum('leanbridge-worker' in s for s in starts))\n"
    )
    outcomes, process = run_pytest("--leanbridge", "--leanbridge-no-cache", "--leanbridge-jobs=1")
    assert list(outcomes.values()) == ["PASSED"] * 4
    assert "workers started: 1" in process.stdout


def test_without_lean_tests_are_collected_and_fail(run_pytest, write):
    write("claims: {a: 1 = 1, b: 2 = 2}")
    outcomes, process = run_pytest("--leanbridge", LEANBRIDGE_LEAN="absent")
    assert list(outcomes.values()) == ["FAILED"] * 2
    assert "leanbridge setup" in process.stdout


@pytest.mark.parametrize("option", ["--leanbridge-frozen", "--leanbridge-no-cache", "--leanbridge-jobs=1"])
def test_each_option_enables_the_plugin_even_outside_testpaths(run_pytest, write, tmp_path, option):
    write("claims: {a: 1 = 2}")
    (tmp_path / "test_own.py").write_text("def test_own(): pass")
    (tmp_path / "pytest.ini").write_text("[pytest]\ntestpaths = test_own.py\n")
    outcomes, _ = run_pytest(option)
    assert (outcomes["test_own.py::test_own"], outcomes["statements/example.yaml::a"]) == ("PASSED", "FAILED")


def test_option_without_any_statement_is_a_usage_error(run_pytest, tmp_path):
    (tmp_path / "test_own.py").write_text("def test_own(): pass")
    _, process = run_pytest("--leanbridge-frozen", "test_own.py")
    assert process.returncode == pytest.ExitCode.USAGE_ERROR
    assert "no statement was collected" in process.stderr
    (tmp_path / "pytest.ini").write_text("[pytest]\naddopts = --leanbridge-frozen\n")
    assert run_pytest()[1].returncode == pytest.ExitCode.USAGE_ERROR
    assert run_pytest("test_own.py")[1].returncode == pytest.ExitCode.OK


def test_no_subdirectory_is_skipped_silently(run_pytest, write, tmp_path):
    library = write("claims: {a: 1 = 1}").parent
    write("claims: {a: 1 = 2}", "dist/normal.yaml")
    (library / "linked").symlink_to(write("claims: {a: 1 = 2}", "../elsewhere/other.yaml").parent)
    (library / "dangling").symlink_to("missing")
    (library / "unreadable").mkdir()
    # File permissions do not restrict root, so the error is injected.
    (tmp_path / "conftest.py").write_text(
        "import os\nscandir = os.scandir\n"
        "def restricted_scandir(path):\n"
        "    if str(path).endswith('unreadable'): raise PermissionError(13, 'Permission denied')\n"
        "    return scandir(path)\n"
        "os.scandir = restricted_scandir\n"
    )
    outcomes, process = run_pytest("--leanbridge", "statements")
    assert outcomes == {
        "statements/example.yaml::a": "PASSED",
        "statements/dist/normal.yaml::a": "FAILED",
        "statements/linked::(file)": "FAILED",
        "statements/dangling::(file)": "FAILED",
        "statements/unreadable::(file)": "FAILED",
    }
    assert "Permission denied" in process.stdout
    assert run_pytest("--leanbridge", "statements/example.yaml")[0] == {"statements/example.yaml::a": "PASSED"}
