"""Each way of installing leanbridge can check a statement in an empty directory outside the checkout."""

import json
import os
import site
import subprocess
import sys
import tarfile
import venv
import zipfile
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]


def run_command(*command, cwd):
    environment = {name: value for name, value in os.environ.items() if not name.startswith(("GIT_", "PYTHONPATH"))}
    process = subprocess.run(command, cwd=cwd, env=environment, capture_output=True, text=True, check=False)
    assert process.returncode == 0, process.stdout + process.stderr
    return process.stdout


@pytest.fixture(scope="module")
def repository(tmp_path_factory):
    """A snapshot of the work tree, committed to a repository of its own."""
    directory = tmp_path_factory.mktemp("repository")
    run_command("git", "init", "--quiet", cwd=directory)
    git = ["git", f"--git-dir={directory / '.git'}", f"--work-tree={ROOT}", "-c", "commit.gpgsign=false"]
    run_command(*git, "add", "--all", cwd=ROOT)
    run_command(
        *git, "-c", "user.name=test", "-c", "user.email=test@example.invalid", "commit", "-nqm", "Snapshot", cwd=ROOT
    )
    run_command("git", "checkout", "--quiet", ".", cwd=directory)
    return directory


@pytest.fixture(scope="module")
def distributions(repository, tmp_path_factory):
    """The sdist, and the wheel that is built from it."""
    out = tmp_path_factory.mktemp("dist")
    run_command(sys.executable, "-m", "build", "--no-isolation", "--outdir", out, cwd=repository)
    return {"sdist": next(out.glob("*.tar.gz")), "wheel": next(out.glob("*.whl"))}


def test_distributions_contain_all_sources_and_no_build_output(repository, distributions):
    tracked = run_command("git", "ls-files", cwd=repository).splitlines()
    python = {name.removeprefix("src/") for name in tracked if name.startswith("src/")}
    lean = {f"leanbridge/lake/{name}" for name in tracked if name.startswith(("lean/", "lean-", "lakefile"))}
    with zipfile.ZipFile(distributions["wheel"]) as wheel, tarfile.open(distributions["sdist"]) as sdist:
        assert {name for name in wheel.namelist() if ".dist-info/" not in name} == python | lean
        assert {name.partition("/")[2] for name in sdist.getnames()} == {*tracked, "PKG-INFO"}


@pytest.mark.parametrize("route", ["wheel", "git"])
def test_installed_package_checks_a_statement(route, repository, distributions, checker, tmp_path):
    prefix, working_directory = tmp_path / "environment", tmp_path / "empty é"
    venv.create(prefix, symlinks=True)
    working_directory.mkdir()
    # The dependencies are shared, to avoid network access. This does not make the checkout importable.
    (next(prefix.glob("lib/*/site-packages")) / "dependencies.pth").write_text("\n".join(site.getsitepackages()))
    source = distributions["wheel"] if route == "wheel" else f"git+{repository.as_uri()}"
    offline_options = ["--no-deps", "--no-index", "--no-build-isolation", "--ignore-installed", "--no-compile"]
    run_command(prefix / "bin/python", "-m", "pip", "install", *offline_options, source, cwd=working_directory)

    script = "from leanbridge.toolchain import package_files; print(package_files.PROJECT_DIRECTORY)"
    assert Path(run_command(prefix / "bin/python", "-c", script, cwd=working_directory).strip()).is_relative_to(
        prefix.resolve()
    )
    run_command(prefix / "bin/leanbridge", "init", cwd=working_directory)
    (statement,) = json.loads(
        run_command(prefix / "bin/leanbridge", "check", "--no-cache", "--json", cwd=working_directory)
    )["statements"]
    assert statement["status"] == "verified"
    assert "4 passed" in run_command(
        prefix / "bin/python", "-m", "pytest", "--leanbridge", "statements", cwd=working_directory
    )
    assert checker.check(working_directory / "statements", frozen=True).ok
