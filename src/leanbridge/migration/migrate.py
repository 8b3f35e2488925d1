"""Migrate statement files and records of release 0.1.

The order of the writes makes an interruption safe. First each record gets its reviews bound to the migrated content,
and keeps the digest of the old file. Then the files are replaced, dependencies first. Last, a check updates the
records. Until a file is replaced its record identifies it as old, so another run completes the migration.
"""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path

from leanbridge.errors import UsageError
from leanbridge.files import write_atomically
from leanbridge.library.resolver import Library
from leanbridge.library.selection import SelectedFile, select_statement_files
from leanbridge.migration.plan import MigrationPlan, plan_migration
from leanbridge.migration.report import ChangedClaim, MigrationReport
from leanbridge.records.content_graph import ContentGraph
from leanbridge.records.format_1 import Baseline
from leanbridge.records.record import Json
from leanbridge.records.renames import carry_over_reviews
from leanbridge.records.reviews import bind_review, mark_review
from leanbridge.records.store import RecordError, StoredRecord
from leanbridge.results import RecordWarning, Report, StatementResult
from leanbridge.runner.checker import Checker
from leanbridge.runner.loading import CheckedStatement, PathLike, load_files
from leanbridge.runner.review_status import Format1Match, Format1Matcher, ReviewStatus


def migrate_paths(checker: Checker, paths: Sequence[PathLike]) -> MigrationReport:
    """Migrate the statements in `paths`, and those that they use."""
    files = select_statement_files(paths).files
    carry_over_reviews(files, files)
    by_library: dict[Library, list[Path]] = {}
    for path, library in files:
        by_library.setdefault(library, []).append(path)
    rewritten_files: list[Path] = []
    changed_claims: list[ChangedClaim] = []
    results: list[StatementResult] = []
    warnings: list[RecordWarning] = []
    for library, selected_paths in by_library.items():
        plan = plan_migration(library, selected_paths)
        changed_claims += _prepare_records(checker, plan)
        for path in plan.files_to_write:
            _replace_file(plan, path)
            rewritten_files.append(path)
        entries = _check_files(checker, Library(library.root), plan.affected_paths)
        writer = checker.create_record_writer()
        writer.update_records(entries)
        results += (entry.result for entry in entries)
        results += _list_skipped_directories(library, selected_paths)
        warnings += writer.warnings
        for path in plan.affected_paths:
            warnings += (RecordWarning(path, text, is_failure=False) for text in plan.rewrites.problems.get(path, ()))
    return MigrationReport(rewritten_files, changed_claims, Report(results, warnings))


def _check_files(checker: Checker, library: Library, paths: Sequence[Path]) -> list[CheckedStatement]:
    entries = load_files([SelectedFile(path, library) for path in paths])
    return checker.run_loaded(entries) if entries else []


def _list_skipped_directories(library: Library, paths: Sequence[Path]) -> Iterator[StatementResult]:
    skipped = [SelectedFile(path, library) for path in paths if not path.is_file()]
    return (entry.result for entry in load_files(skipped))


def _prepare_records(checker: Checker, plan: MigrationPlan) -> list[ChangedClaim]:
    """Write the records of the migrated statements, and return the claims whose verdicts change."""
    binder, writer = _ReviewBinder(plan), checker.create_record_writer()
    for entry in _check_files(checker, plan.migrated, plan.affected_paths):
        writer.update_record(entry, partial(binder.bind_record, entry))
        if entry.result.record_error and plan.files_to_write:
            raise RecordError(f"{entry.result.record_error} No statement file in {plan.original.root} was changed.")
    return binder.changed_claims


def _replace_file(plan: MigrationPlan, path: Path) -> None:
    try:
        if path.read_bytes() != plan.original.read_content(path):
            raise UsageError(f"{path} changed during the migration; run `leanbridge migrate` again")
        write_atomically(path.resolve(), plan.rewrites.contents[path], keep_mode=True)
    except OSError as error:
        raise UsageError(f"{path} cannot be written: {error.strerror}; run `leanbridge migrate` again") from None


class _ReviewBinder:
    """Binds the reviews of the original content to the migrated content, where the verdicts are the same."""

    def __init__(self, plan: MigrationPlan) -> None:
        self.changed_claims: list[ChangedClaim] = []
        self._plan = plan
        self._matcher = Format1Matcher(plan.original)
        self._original_graph, self._migrated_graph = ContentGraph(plan.original), ContentGraph(plan.migrated)

    def bind_record(self, entry: CheckedStatement, stored: StoredRecord | None) -> ReviewStatus:
        """Return the reviews and the baseline for the record of `entry`, a checked statement of `plan.migrated`."""
        path = entry.result.path
        match = self._matcher.match_record(entry, stored) if stored else Format1Match(None, set(), {})
        variants, baseline = self._matcher.get_variants(path), match.baseline
        if path in self._plan.rewrites.contents and not (baseline and baseline.digests[0] in variants):
            baseline = Baseline(variants[:1])
        if baseline and entry.resolved:
            baseline = replace(baseline, verdicts=match.old_verdicts, migrated=entry.resolved.manifest.digest)
        reviews = self._bind_reviews(entry.result, stored, match) if stored else []
        return ReviewStatus(reviews, baseline, needs_migration=False, is_cacheable=False)

    def _bind_reviews(self, result: StatementResult, stored: StoredRecord, match: Format1Match) -> list[Json]:
        path, old_verdicts = result.path, match.old_verdicts
        is_unedited = stored.file_digest == self._plan.original.compute_file_digest(path)
        if is_unedited and not (match.baseline or result.errors):  # of this release, but it depends on an old file
            old_verdicts = stored.verdicts
        new_verdicts = {claim.name: str(claim.status) for claim in result.claims}
        changed = [
            ChangedClaim(path, name, verdict, new_verdicts.get(name, "invalid"))
            for name, verdict in old_verdicts.items()
            if verdict not in ("unknown", new_verdicts.get(name))
        ]
        self.changed_claims += changed
        new_digest = self._migrated_graph.compute_digest(path)
        old_digests: set[str] = set()
        if not result.errors and all(claim.new_verdict == "unknown" for claim in changed):
            old_digests = {*match.review_digests, self._original_graph.compute_digest(path)}
        return [
            mark_review(bind_review(review, new_digest) if review["content"] in old_digests else review, new_digest)
            for review in stored.reviews
        ]
