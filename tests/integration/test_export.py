"""`leanbridge export` writes readable Lean, and never overwrites a user's files."""

import subprocess
from pathlib import Path

import pytest

import leanbridge
from leanbridge.exporter.lake_project import assign_module_names
from leanbridge.kernel import names

TESTS = Path(__file__).parents[1]


def test_export_reads_like_the_yaml(tmp_path):
    leanbridge.export(TESTS.parent / "statements" / "margin-loss.yaml", out=tmp_path)
    text = (tmp_path / "lean/Statements/MarginLoss.lean").read_text()
    assert "def γ : ℝ := 1 / 2" in text
    assert "error = 0.4 := by\n  decide +kernel" in text


def test_export_rejects_nonempty_directory_without_manifest(write, tmp_path):
    (tmp_path / "lakefile.lean").write_text("mine")
    with pytest.raises(leanbridge.UsageError, match="did not write"):
        leanbridge.export(write("claims: {a: 1 = 1}"), out=tmp_path)
    assert (tmp_path / "lakefile.lean").read_text() == "mine"


def test_second_export_keeps_user_files_and_edits(write, tmp_path):
    first, second, out = write("claims: {a: 1 = 1}", "a.yaml"), write("claims: {b: 2 = 2}", "b.yaml"), tmp_path / "out"
    modules = out / "lean/Statements"
    leanbridge.export(first, out=out)
    (modules / "Custom.lean").write_text("-- custom")
    leanbridge.export(second, out=out)
    assert sorted(path.stem for path in modules.iterdir()) == ["B", "Custom", "Prelude"]
    (modules / "B.lean").write_text("-- edited")
    with pytest.raises(leanbridge.UsageError, match=r"B\.lean: edited"):
        leanbridge.export(second, out=out)
    (out / ".leanbridge-export").unlink()  # as in an export of release 0.1.0
    with pytest.raises(leanbridge.UsageError, match="manifest"):
        leanbridge.export(second, out=out)
    assert (modules / "B.lean").read_text() == "-- edited"


def test_module_names_differ_whatever_the_ids():
    modules = assign_module_names(["a-b", "a_b", "AB", "prelude", "1", "é", "ü", "Type"])
    assert len({module.lower() for module in [*modules, "Statements.Prelude"]}) == 9


def test_every_lean_keyword_is_quoted(checker, tmp_path):
    (tmp_path / "Tokens.lean").write_text(
        "import LeanBridge.Tactic\nopen LeanBridge Lean\n"
        "run_meta for token in (Parser.getTokenTable (← getEnv)).values do IO.println token\n",
    )
    installation = checker.installation
    environment = installation.toolchain.get_environment() | {"LEAN_PATH": installation.search_path[1]}
    tokens = subprocess.check_output(["lean", tmp_path / "Tokens.lean"], env=environment, text=True).split()
    assert "theorem" in tokens
    assert [token for token in tokens if token.isidentifier() and names.quote_name(token) == token] == []
