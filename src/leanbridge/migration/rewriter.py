"""Apply every text rewriter to the statement files of one library, in memory."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from leanbridge.errors import SourceError
from leanbridge.library.resolver import Library
from leanbridge.migration.data_options import migrate_data_options
from leanbridge.migration.notation import migrate_notation
from leanbridge.migration.yaml_text import migrate_yaml_text
from leanbridge.recursion import run_with_large_stack


@dataclass(frozen=True, slots=True)
class Rewrites:
    """The outcome of `rewrite_statements`. Files that already keep their meaning are in neither mapping."""

    contents: dict[Path, bytes]
    problems: dict[Path, list[str]]  # readings of data files that no rewrite preserves


def rewrite_statements(library: Library, paths: Iterable[Path], old_paths: Collection[Path]) -> Rewrites:
    """Rewrite `old_paths` so that they keep the meaning of release 0.1. `paths` includes them and all that they use."""
    originals = {path: content for path in paths if isinstance(content := library.read_content(path), bytes)}
    return run_with_large_stack(partial(_rewrite_contents, library.root, originals, originals.keys() & old_paths))


def _rewrite_contents(root: Path, originals: dict[Path, bytes], old_paths: set[Path]) -> Rewrites:
    contents = originals | {path: migrate_yaml_text(originals[path], path) for path in old_paths}
    library, problems = Library(root, contents), {}
    for path in old_paths:
        if _has_readable_data(library, path):
            contents[path], reasons = migrate_data_options(contents[path], path)
            if reasons:
                problems[path] = [
                    f"the data `{name}` cannot be read as before: {text}" for name, text in reasons.items()
                ]
    contents = migrate_notation(root, contents, old_paths)
    return Rewrites({path: contents[path] for path in old_paths if contents[path] != originals[path]}, problems)


def _has_readable_data(library: Library, path: Path) -> bool:
    """Return whether the statement has data files, and all of them can be read from inside the library."""
    statement = library.read_statement(path)
    try:
        return not isinstance(statement, SourceError) and bool(
            [library.read_data_file(path, entry.value) for entry in statement.data]
        )
    except SourceError:
        return False
