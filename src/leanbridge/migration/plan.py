"""Decide which files of a library belong to release 0.1, and which of them a migration changes. Writes nothing."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from leanbridge.compiler.statement import compile_statement
from leanbridge.errors import SourceError
from leanbridge.library.discovery import get_record_path
from leanbridge.library.resolved import ResolvedStatement
from leanbridge.library.resolver import Library
from leanbridge.migration.rewriter import Rewrites, rewrite_statements
from leanbridge.records.content_graph import ContentGraph
from leanbridge.records.store import RecordError, StoredRecord, read_record
from leanbridge.recursion import run_with_large_stack
from leanbridge.runner.loading import load_file
from leanbridge.runner.review_status import Format1Matcher


@dataclass(frozen=True, slots=True)
class MigrationPlan:
    """The changes to one library."""

    original: Library
    migrated: Library  # with every old file rewritten in memory, including those that are not selected
    rewrites: Rewrites
    files_to_write: list[Path]  # dependencies first
    affected_paths: list[Path]  # the statements whose records are updated


def plan_migration(library: Library, selected_paths: Sequence[Path]) -> MigrationPlan:
    """Plan the migration of `selected_paths` and of the statements that they use."""
    selected_paths = list(map(library.get_canonical_path, selected_paths))
    paths = list(dict.fromkeys([*map(library.get_canonical_path, library.scan.statement_files), *selected_paths]))
    records: dict[Path, StoredRecord | None] = {}
    for path in paths:
        with suppress(RecordError):
            records[path] = read_record(get_record_path(path))
    rewrites = _find_rewrites(library, paths, records)
    migrated = Library(library.root, rewrites.contents)
    scope: dict[Path, None] = {}
    for path in selected_paths:
        if path not in scope:
            closure = [member.statement.path for member in _get_closure(migrated, path)] or [path]
            scope |= dict.fromkeys(map(library.get_canonical_path, closure))
    files_to_write = [path for path in scope if path in rewrites.contents]
    before = ContentGraph(library)
    after = ContentGraph(Library(library.root, {path: rewrites.contents[path] for path in files_to_write}))

    def is_affected(path: Path) -> bool:
        stored = records.get(path)
        if path in scope and (path not in records or (stored and stored.has_format_1_data)):
            return True
        return bool(files_to_write) and before.compute_digest(path) != after.compute_digest(path)

    return MigrationPlan(library, migrated, rewrites, files_to_write, list(filter(is_affected, paths)))


def _find_rewrites(library: Library, paths: list[Path], records: dict[Path, StoredRecord | None]) -> Rewrites:
    """Rewrite each file that format 1 data identifies by its digest, and each invalid one that may be as old.

    A file with no record, or edited since release 0.1 checked it, may have been written for either release.
    """
    matcher = Format1Matcher(library)
    old_digests: set[str] = set()
    for path, stored in records.items():
        if stored and stored.has_format_1_data:
            baseline = matcher.match_record(load_file(path, library), stored).baseline
            old_digests.update(baseline.digests if baseline else ())
    # A file with a damaged record stays as it is, because its reviews could not follow a rewrite.
    old_paths = {path for path in records if not old_digests.isdisjoint(matcher.get_variants(path))}
    undated_paths = {path for path, stored in records.items() if not stored or stored.baseline} - old_paths
    rewrites = rewrite_statements(library, paths, old_paths | undated_paths)
    old_paths.update(path for path in undated_paths & rewrites.contents.keys() if not _is_valid(library, path))
    return Rewrites(
        {path: content for path, content in rewrites.contents.items() if path in old_paths},
        {path: problems for path, problems in rewrites.problems.items() if path in old_paths},
    )


def _get_closure(library: Library, path: Path) -> list[ResolvedStatement]:
    resolved = library.resolve(path)
    return [] if isinstance(resolved, SourceError) else resolved.compute_closure()


def _is_valid(library: Library, path: Path) -> bool:
    closure = _get_closure(library, path)
    return bool(closure) and run_with_large_stack(partial(_compiles, closure))


def _compiles(closure: list[ResolvedStatement]) -> bool:
    try:
        compile_statement(closure[-1])
    except SourceError:
        return False
    return True
