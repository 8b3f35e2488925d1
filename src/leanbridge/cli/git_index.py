"""`check --tracked`: find files that a check read from the working tree but that a commit would not contain."""

import os
import subprocess
from collections.abc import Iterator, Sequence
from pathlib import Path

from leanbridge.errors import UsageError
from leanbridge.library.discovery import find_library_root, get_record_path
from leanbridge.runner.loading import CheckedStatement, load_statements


def find_untracked_dependencies(paths: Sequence[Path]) -> dict[Path, Path]:
    """Map each untracked file that a tracked statement or record requires to one file that requires it."""
    untracked = _list_untracked_files([find_library_root(path) for path in paths or [Path("statements")]])
    if not untracked:
        return {}
    return {
        dependency: dependent
        for entry in load_statements(paths, {})
        for dependent, dependency in _list_dependency_edges(entry)
        if dependency.resolve() in untracked and dependent.exists() and dependent.resolve() not in untracked
    }


def _list_dependency_edges(entry: CheckedStatement) -> Iterator[tuple[Path, Path]]:
    path = entry.result.path
    yield path, get_record_path(path)
    yield get_record_path(path), path
    if resolved := entry.resolved:
        yield from ((path, data_file.path) for data_file in resolved.data.values())
        for name in resolved.statement.uses + [name for fact in resolved.statement.facts for name in fact.uses]:
            yield from ((path, dependency) for dependency in entry.library.paths_by_id.get(name.value, ()))


def _list_untracked_files(directories: Sequence[Path]) -> set[Path]:
    """Return the real paths of the files in `directories` that are not in git's index, ignored files included."""
    command = ["git", "--literal-pathspecs", "ls-files", "-z", "--others", "--", *map(os.path.realpath, directories)]
    try:
        process = subprocess.run(command, capture_output=True, check=False)
    except OSError as error:
        raise UsageError(f"`--tracked` needs git: {error.strerror}") from None
    if process.returncode:
        raise UsageError(f"`--tracked` needs a git repository: {process.stderr.decode(errors='replace').strip()}")
    return {Path(os.path.abspath(os.fsdecode(name))) for name in process.stdout.split(b"\0") if name}
