"""Write the unknown claims as a git repository of open Lean goals, with their list in LeanDojo's benchmark format."""

import json
import os
import shutil
import subprocess
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from leanbridge.compiler.statement import compile_statement
from leanbridge.dojo.open_claims import get_full_name, map_open_statements
from leanbridge.errors import SourceError, UsageError
from leanbridge.exporter import lake_project, source_printer
from leanbridge.kernel import names
from leanbridge.recursion import run_with_large_stack
from leanbridge.runner.checker import Checker
from leanbridge.runner.goals import ProofSession
from leanbridge.runner.loading import CheckedStatement, PathLike
from leanbridge.toolchain.install import Progress

THEOREM_LIST_NAME = "theorems.json"
_LOADER_PATH = Path(__file__).with_name("load_theorems.py")
_GITIGNORE = f"/.lake/\n/__pycache__/\n/lake-manifest.json\n/{lake_project.MANIFEST_NAME}\n/{THEOREM_LIST_NAME}\n"
_PREAMBLE = "set_option warningAsError false\nopen LeanBridge.Author Prelude"


@dataclass(frozen=True, slots=True)
class Benchmark:
    """The result of `export_goals`."""

    theorems: list[dict[str, Any]]  # the entries of `theorems.json`
    errors: list[SourceError]  # of the invalid statements, which are omitted


def export_goals(
    *paths: PathLike, out: PathLike, jobs: int | None = None, progress: Progress | None = None
) -> Benchmark:
    """Check statements, and commit to `out` a Lake project in which each open goal is a theorem proved by `sorry`."""
    if not shutil.which("git"):
        raise UsageError("LeanDojo reads a git repository, so `git` must be installed")
    directory = Path(out).absolute()
    with Checker(jobs=jobs, progress=progress) as checker:
        checked = checker.run(paths)
        statements = map_open_statements(checker, checked, lambda _, proofs: _collect_declarations(proofs))
    files, locations = run_with_large_stack(lambda: _render_repository(statements))
    deleted_paths = lake_project.write_project(files, directory)
    # The list names the commit, so it is written second and is not tracked.
    repository = {
        "url": str(directory),
        "commit": _commit_paths(directory, [*files, *deleted_paths - {THEOREM_LIST_NAME}]),
    }
    entries = [{**repository, **location, "traced_tactics": []} for location in locations]
    files[THEOREM_LIST_NAME] = (json.dumps(entries, indent=2, ensure_ascii=False) + "\n").encode()
    lake_project.write_project(files, directory)
    return Benchmark(entries, [error for entry in checked for error in entry.result.errors])


def _collect_declarations(proofs: ProofSession) -> dict[str, str | None]:
    """Map the source of each lemma to `None`, and that of each open goal to its full name, in claim order."""
    exported = {heading for entry in proofs.context.entries for heading, _ in entry.result.lemmas or []}
    declarations: dict[str, str | None] = {}
    for entry in proofs.context.entries:
        if not entry.result.theorem:
            for goal, statement in proofs.find_goals(entry).items():
                name = names.quote_name(proofs.context.get_goal_name(entry, goal))
                heading = f"{name} :\n    {source_printer.print_proposition(statement, entry.claim.calls)}"
                declarations[lake_project.format_lemma(heading, "sorry")] = get_full_name(proofs, entry, goal)
        elif (lemma := proofs.context.build_lemma(entry)).format_signature() not in exported:
            declarations[lake_project.format_lemma(lemma.format_signature(), lemma.script)] = None
    return declarations


def _render_repository(
    statements: list[tuple[CheckedStatement, dict[str, str | None]]],
) -> tuple[dict[str, bytes], list[dict[str, Any]]]:
    """Return the repository's files, and the source location of each open goal."""
    compiled = [(compile_statement(entry.resolved), entry.result) for entry, _ in statements if entry.resolved]
    files = lake_project.render_project(compiled, include_unknown=True)
    files |= {".gitignore": _GITIGNORE.encode(), _LOADER_PATH.name: _LOADER_PATH.read_bytes()}
    locations = []
    modules = lake_project.assign_module_names([result.id for _, result in compiled])
    for (entry, declarations), module in zip(statements, modules, strict=True):
        heading, namespace = f"The open goals of {entry.result.path.name}", names.get_namespace(entry.result.id)
        content = lake_project.format_module(
            [module, "LeanBridge.Tactic"], heading, namespace, [_PREAMBLE, *declarations]
        )
        path = lake_project.get_module_path(module.replace(".", ".Open.", 1))
        files[path] = content.encode()
        for source, name in declarations.items():
            if name:
                line, lines = content.count("\n", 0, content.index(f"\n{source}\n")) + 2, source.split("\n")
                span = {"start": [line, 1], "end": [line + len(lines) - 1, len(lines[-1]) + 1]}
                locations.append({"file_path": path, "full_name": name, **span})
    return files, locations


def _commit_paths(directory: Path, paths: list[str]) -> str:
    """Commit only `paths`, ignoring the user's git configuration, and return the hash of HEAD."""
    environment = {name: value for name, value in os.environ.items() if not name.startswith("GIT_")}
    environment |= {"GIT_CONFIG_GLOBAL": os.devnull, "GIT_CONFIG_NOSYSTEM": "1"}

    def run_git(*arguments: str, stdin: str = "") -> str:
        command = ["git", "-c", "user.name=leanbridge", "-c", "user.email=leanbridge@invalid", *arguments]
        process = subprocess.run(
            command, cwd=directory, env=environment, input=stdin.encode(), capture_output=True, check=False
        )
        if process.returncode:
            raise UsageError(
                f"`git {arguments[0]}` failed in {directory}: {process.stderr.decode(errors='replace').strip()}"
            )
        return process.stdout.decode(errors="replace").strip()

    run_git("init")
    run_git("update-index", "--add", "--remove", "--stdin", stdin="\n".join(paths))
    if changed := set(paths).intersection(run_git("diff", "--cached", "--name-only", "--no-renames").splitlines()):
        run_git(
            "commit", "--only", "--message", "State the open goals", "--pathspec-from-file=-", stdin="\n".join(changed)
        )
    return run_git("rev-parse", "HEAD")
