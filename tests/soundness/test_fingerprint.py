"""Cache keys describe the code that a process has loaded, and its solvers."""

import os
import shutil
import subprocess
import sys
import textwrap

import pytest

from leanbridge.toolchain.package_files import PACKAGE_DIRECTORY, PROJECT_DIRECTORY

PRELUDE_PATTERN = "src/leanbridge/compiler/**/*.txt"
PREAMBLE = """
import sys
from pathlib import Path
import leanbridge

def append_newline(pattern):
    with next(Path().glob(pattern)).open("a") as file:
        file.write("\\n")

def print_cached(checker=leanbridge, **options):
    try:
        print(checker.check("statements", write=False, **options).statements[0].cached)
    except leanbridge.LeanUnavailable as error:
        print("restart" if "Restart this process" in str(error) else error)
"""


@pytest.fixture
def run_script(checker, write, tmp_path):
    """Return a function that runs a script against a private copy of leanbridge and a private cache."""
    write("claims:\n  a: mean([1, 3]) = 2")
    shutil.copytree(PACKAGE_DIRECTORY, tmp_path / "src/leanbridge")
    shutil.copytree(PROJECT_DIRECTORY / "lean", tmp_path / "lean")
    for name in ("lakefile.lean", "lean-toolchain"):
        shutil.copy(PROJECT_DIRECTORY / name, tmp_path)
    (tmp_path / "cache").mkdir()
    (tmp_path / "cache/builds").symlink_to(checker.installation.directory.parent)
    environment = os.environ | {
        "PYTHONPATH": str(tmp_path / "src"),
        "LEANBRIDGE_CACHE": str(tmp_path / "cache"),
        "LEANBRIDGE_LEAN": str(checker.installation.toolchain.prefix),
    }

    def run(script):
        command = [sys.executable, "-c", PREAMBLE + textwrap.dedent(script)]
        return subprocess.check_output(command, cwd=tmp_path, env=environment, text=True).split()

    return run


@pytest.mark.parametrize(
    ("pattern", "next_statement"),
    [("src/leanbridge/replay/verify.py", "import leanbridge.replay.verify"), (PRELUDE_PATTERN, "pass")],
)
def test_edit_stops_the_running_process_and_invalidates_the_cache(run_script, pattern, next_statement):
    script = f"""
        with leanbridge.Checker(jobs=1) as checker:
            print_cached(checker)
            append_newline({pattern!r})
            {next_statement}
            print_cached(checker)
    """
    assert run_script(script) == ["False", "restart"]
    assert run_script("print_cached(); print_cached()") == ["False", "True"]


@pytest.mark.parametrize("pattern", ["src/leanbridge/api.py", "lean/LeanBridge.lean"])
def test_edit_before_the_first_check_is_detected(run_script, pattern):
    assert run_script(f"append_newline({pattern!r}); print_cached()") == ["restart"]


def test_verdicts_are_not_cached_after_an_edit_during_the_check(run_script):
    script = f"""
        file = next(Path().glob({PRELUDE_PATTERN!r}))
        original = file.read_bytes()
        print_cached(progress=lambda message: message.startswith("Checking") and append_newline(str(file)))
        file.write_bytes(original)
    """
    assert run_script(script) == ["restart"]
    assert run_script("print_cached()") == ["False"]


def test_solver_version_is_in_the_cache_key_without_an_import(run_script, tmp_path):
    (tmp_path / "src/z3").mkdir()
    (tmp_path / "src/z3/__init__.py").write_text("raise SystemExit('z3 was imported')")
    metadata = tmp_path / "src/z3_solver-1.0.dist-info"
    metadata.mkdir()
    assert run_script("print_cached()") + run_script("print_cached()") == ["False", "True"]
    metadata.rename(metadata.with_name("z3_solver-1.1.dist-info"))
    script = "print_cached(); append_newline('src/z3/*.py'); import colorsys; print_cached()"
    assert run_script(script) == ["False", "restart"]
