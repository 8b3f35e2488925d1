"""Exporting goals for external provers, and importing their proofs."""

import asyncio
import hashlib
import json
import os
import shutil
import subprocess
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
import rattler
from filelock import FileLock

from leanbridge import UsageError, dojo
from leanbridge.dojo.rewrite import insert_proofs, write_proofs
from leanbridge.sources.yaml_reader import read_statement
from leanbridge.toolchain.package_files import get_cache_directory

# A proof that fails keeps a claim unknown, however strong automation is.
STATEMENT = """\
# Kept: this comment.
let: |
  f(x) = 2*x + 1
  hinge(t) = relu(1 - t)
claims:
  known: f(1) = 3
  grows:
    claim: all(f(x) > 2*x for x in Real)  # kept too
    proof: skip
  never-negative:
    claim: all(hinge(t) >= 0 for t in Real)
    proof: skip
  next:
    claim: f(f(1)) > 6
    proof: skip
  zero:
    claim: 0 / f(1) = 0
    proof: case defined => skip
"""
LEAN_DOJO_REQUIREMENTS = ["lean-dojo==4.20.0", "gitpython<3.3"]
NAMES = ["grows", "«never-negative»", "next", "zero", "zero_defined"]


@pytest.fixture(scope="module")
def exported(tmp_path_factory):
    directory = tmp_path_factory.mktemp("dojo")
    (directory / "open.yaml").write_text(STATEMENT)
    dojo.export_goals(directory / "open.yaml", out=directory / "goals", jobs=1)
    return directory / "goals"


def run_git(directory, *arguments):
    return subprocess.run(["git", *arguments], cwd=directory, capture_output=True, text=True, check=True).stdout.strip()


def test_export_lists_each_open_goal_of_a_clean_repository(exported):
    entries = json.loads((exported / "theorems.json").read_bytes())
    assert [entry["full_name"] for entry in entries] == [f"Statement.«open».{name}" for name in NAMES]
    assert run_git(exported, "status", "--porcelain") == ""
    for entry, name in zip(entries, NAMES, strict=True):
        assert set(entry) == {"url", "commit", "file_path", "full_name", "start", "end", "traced_tactics"}
        assert (entry["url"], entry["commit"]) == (str(exported), run_git(exported, "rev-parse", "HEAD"))
        lines = (exported / entry["file_path"]).read_text().split("\n")
        assert lines[entry["start"][0] - 1].startswith(f"theorem {name} :")
        assert lines[entry["end"][0] - 1][: entry["end"][1] - 1] == "  sorry"


def test_exported_goals_compile_and_accept_valid_proofs(exported, compile_lean):
    source = (exported / "lean/Statements/Open/Open.lean").read_text()
    proved = source.replace("sorry", "simp only [f]; grind", 1).replace("sorry", "simp only [hinge, relu]; grind", 1)
    proved = proved.replace("sorry", "rw [known]; decide", 1)
    assert compile_lean(exported, "Prelude", "Open", then=proved).count("declaration uses") == 2


def test_repeated_export_keeps_commit_and_foreign_directory_is_rejected(exported, run, tmp_path):
    commit = run_git(exported, "rev-parse", "HEAD")
    assert run("dojo", "export", exported.parent / "open.yaml", "--out", exported).returncode == 0
    assert run_git(exported, "rev-parse", "HEAD") == commit
    (tmp_path / "notes.txt").write_text("mine")
    (tmp_path / "done.yaml").write_text("claims: {one: 1 = 1}")
    assert run("dojo", "export", "done.yaml", "--out", tmp_path).returncode == 2
    assert not (tmp_path / ".git").exists()


def test_second_export_neither_commits_nor_overwrites_user_changes(exported, tmp_path):
    repository, statement = shutil.copytree(exported, tmp_path / "goals"), tmp_path / "other.yaml"
    statement.write_text("claims: {c: {claim: all(x = x for x in Real), proof: skip}}")
    for name in ("lean/Statements/Open/Open.lean", "theorems.json"):
        original = (repository / name).read_text()
        (repository / name).write_text(original + "edit")
        with pytest.raises(UsageError, match=f"{name}: edited"):
            dojo.export_goals(statement, out=repository, jobs=1)
        assert (repository / name).read_text() == original + "edit"
        (repository / name).write_text(original)

    (repository / "lean/Statements/Open/Draft.lean").write_text("-- untracked")
    (repository / "notes.txt").write_text("staged")
    run_git(repository, "add", "notes.txt")
    dojo.export_goals(statement, out=repository, jobs=1)
    assert run_git(repository, "status", "--porcelain") == "A  notes.txt\n?? lean/Statements/Open/Draft.lean"
    assert run_git(repository, "ls-files", "lean/Statements/Open") == "lean/Statements/Open/Other.lean"


@pytest.fixture(scope="module")
def lean_dojo_python():
    """Return a Python 3.12 with lean-dojo and without leanbridge. The environment is cached between runs."""
    key = hashlib.sha256(" ".join(LEAN_DOJO_REQUIREMENTS).encode()).hexdigest()[:8]
    downloads = (get_cache_directory() / "downloads").resolve()  # outlives the run's own cache directory
    prefix = downloads.parent / f"test-lean-dojo-{key}"
    python = prefix / "bin" / "python"

    async def install_python():
        records = await rattler.solve(
            ["conda-forge"],
            ["python=3.12", "pip"],
            gateway=rattler.Gateway(cache_dir=downloads / "index"),
            virtual_packages=rattler.VirtualPackage.detect(),
        )
        await rattler.install(records, prefix, cache_dir=downloads / "packages", show_progress=False)

    with FileLock(prefix.with_suffix(".lock")):
        if not (prefix / "installed").exists():
            shutil.rmtree(prefix, ignore_errors=True)
            with ThreadPoolExecutor(1) as executor:  # Playwright may be running an event loop on this thread
                executor.submit(asyncio.run, install_python()).result()
            subprocess.run([python, "-I", "-m", "pip", "install", "--no-compile", *LEAN_DOJO_REQUIREMENTS], check=True)
            (prefix / "installed").touch()
    return python


def test_loader_returns_lean_dojo_theorems_without_network_access(exported, lean_dojo_python, tmp_path):
    script = """
import importlib.util
import sys

def block_network(event, _):
    if event in ("socket.connect", "socket.getaddrinfo", "socket.gethostbyname"):
        print(event)
        raise OSError("network access is blocked in this test")

sys.addaudithook(block_network)
from load_theorems import load_theorems
import lean_dojo

assert lean_dojo.constants.DISABLE_REMOTE_CACHE and not importlib.util.find_spec("leanbridge")
for theorem in load_theorems():
    assert isinstance(theorem, lean_dojo.Theorem) and theorem.repo.exists()
    assert theorem.repo.lean_version.startswith("v4.") and theorem.repo.uses_lakefile_lean()
    assert (theorem.repo.repo.working_dir / theorem.file_path).is_file()
    assert not lean_dojo.is_available_in_cache(theorem.repo)
    print(theorem.full_name)
"""
    # The environment is not inherited: with GITHUB_ACCESS_TOKEN set, importing lean-dojo signs in to GitHub.
    environment = {"PATH": os.environ["PATH"], "HOME": str(tmp_path), "PYTHONPATH": str(exported), "PYTHONUTF8": "1"}
    process = subprocess.run(
        [lean_dojo_python, "-c", script], cwd=tmp_path, env=environment, capture_output=True, text=True, check=False
    )
    assert process.stdout.split() == [f"Statement.«open».{name}" for name in NAMES], process.stderr
    assert run_git(exported, "status", "--porcelain") == ""


def test_import_writes_only_validated_proofs(run, write, tmp_path):
    path = write(STATEMENT.replace("\n", "\r\n").encode(), "open.yaml")
    path.chmod(0o640)
    candidates = [
        ("grows", "sorry"),
        ("grows", ["intro x", "grind [f]"]),
        ("«never-negative»", "native_decide"),
        ("«never-negative»", None),
        ("next", "by\n  have := grows (f 1)\n  grind [known]"),
        ("zero", "decide"),
        ("known", "decide"),
    ]
    lines = [json.dumps({"full_name": f"Statement.open.{name}", "proof": proof}) for name, proof in candidates]
    (tmp_path / "found.jsonl").write_text("\n".join(lines))
    process = run("dojo", "import", "found.jsonl", path)
    assert process.returncode == 1 and "Proofs written: 2." in process.stdout, process.stdout
    assert "`native_decide` is not allowed" in process.stdout and "no candidate for" in process.stdout
    assert "Statement.open.known: no open goal" in process.stdout
    expected = STATEMENT.replace("too\n    proof: skip", "too\n    proof: |\n      intro x\n      grind [f]")
    expected = expected.replace("6\n    proof: skip", "6\n    proof: |\n      have := grows (f 1)\n      grind [known]")
    assert path.read_bytes() == expected.replace("\n", "\r\n").encode()
    assert path.stat().st_mode & 0o777 == 0o640


def test_proofs_of_several_goals_are_combined_into_one_block(write, check, tmp_path):
    draft = "case defined => skip; case inhabited => skip"
    path = write(f"claims:\n  c:\n    claim: all(x / x = 1 for x in Real if x > 0)\n    proof: {draft}\n")
    proofs = {"c": "grind", "c_defined": "intro x h\ngrind", "c_inhabited": "exact ⟨1, by decide⟩"}
    candidates = [{"full_name": f"Statement.example.{name}", "proof": proof} for name, proof in proofs.items()]
    (tmp_path / "found.json").write_text(json.dumps(candidates))
    assert dojo.import_proofs(tmp_path / "found.json", path, jobs=1).exit_status == 0
    assert "      case defined =>\n        intro x h\n" in path.read_text()
    assert check(path.read_bytes()).status == "verified"


@pytest.mark.parametrize("content", ["{", "[1]", '[{"full_name": "a"}]', '{"full_name": "a", "proof": [1]}'])
def test_malformed_candidates_file_is_a_usage_error(tmp_path, content):
    (tmp_path / "found.json").write_text(content)
    with pytest.raises(UsageError, match=r"found\.json"):
        dojo.import_proofs(tmp_path / "found.json", tmp_path)


BLOCK = "    proof: |\n      intro x\n      unfold f"


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("claims:\n  c: 1 = 1", f"claims:\n  c:\n    claim: 1 = 1\n{BLOCK}"),
        (
            "\ufeffclaims:\n  c: α = 1  # a\n        # b\n\n  # d\n  d: 2 = 2\n",
            f"\ufeffclaims:\n  c:\n    claim: α = 1  # a\n        # b\n{BLOCK}\n\n  # d\n  d: 2 = 2\n",
        ),
        (
            "claims:\n  c: >  # a\n    1 =\n    1\n\nid: x\n",
            f"claims:\n  c:\n    claim: >  # a\n      1 =\n      1\n{BLOCK}\n\nid: x\n",
        ),
        ("claims:\n  c:  # a\n    1 =\n    1\n", f"claims:\n  c:  # a\n    claim: 1 =\n      1\n{BLOCK}\n"),
        ("claims:\r  c:\r    claim: '1 = 1'\r", f"claims:\n  c:\n    claim: '1 = 1'\n{BLOCK}\n".replace("\n", "\r")),
        ("claims:\n  c:\n    proof:\n    claim: 1 = 1\n", f"claims:\n  c:\n{BLOCK}\n    claim: 1 = 1\n"),
        (
            "claims:\n  c:\n    proof: |-  # a\n      old # Lean\n\n    claim: 1 = 1\n",
            "claims:\n  c:\n    proof: |  # a\n      intro x\n      unfold f\n\n    claim: 1 = 1\n",
        ),
        (
            "claims:\n  c: {claim: 1 = 1}  # a\n",
            'claims:\n  c: {claim: 1 = 1, "proof": "intro x\\nunfold f"}  # a\n',
        ),
        ("claims: {c: 1 = 1}", 'claims: {c: {"claim": 1 = 1, "proof": "intro x\\nunfold f"}}'),
    ],
)
def test_a_proof_is_put_in_without_touching_the_rest(before, after):
    assert insert_proofs(before.encode(), Path("s.yaml"), {"c": "intro x\nunfold f"}).decode() == after


def test_a_file_is_left_alone_where_an_edit_is_not_safe(write):
    content = "claims:\n  b: &same 1 = 1\n  c: *same\n"
    path = write(content)
    statement = read_statement(path)
    with pytest.raises(UsageError, match="manually"):
        write_proofs(statement, {"c": "rfl"})
    path.write_text(content + "# edited meanwhile\n")
    with pytest.raises(UsageError, match="has changed"):
        write_proofs(statement, {"b": "rfl"})
    assert path.read_text() == content + "# edited meanwhile\n"
