"""Write the records of a run, or compare them with the stored ones."""

from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial

from leanbridge.errors import SourceError
from leanbridge.files import write_atomically
from leanbridge.library.discovery import SUFFIXES, get_record_path
from leanbridge.library.resolver import Library
from leanbridge.records.changes import describe_record_changes
from leanbridge.records.record import Json, build_record, serialize_record
from leanbridge.records.reviews import append_review, create_review, mark_review
from leanbridge.records.store import RecordError, StoredRecord, lock_directories, read_record
from leanbridge.results import RecordWarning, StatementResult
from leanbridge.runner.loading import CheckedStatement
from leanbridge.runner.review_status import CheckFunction, ReviewEvaluator, ReviewStatus

_NO_REVIEWS = ReviewStatus([], None, needs_migration=False, is_cacheable=True)
_MIGRATION_ADVICE = "This statement was written for leanbridge 0.1; run `leanbridge migrate` to keep its meaning."


class RecordWriter:
    """Updates the record of each submitted statement or, if `frozen`, compares it. It sets the results' record fields.

    `check` checks cited statements that are not part of the run. `on_cacheable` receives each statement whose record
    is up to date and determined by its manifest, with the record's content.
    """

    def __init__(
        self,
        lean_version: str,
        check: CheckFunction,
        *,
        frozen: bool = False,
        on_cacheable: Callable[[CheckedStatement, bytes], None] = lambda *_: None,
    ) -> None:
        self.warnings: list[RecordWarning] = []
        self._lean_version, self._check, self._frozen, self._on_cacheable = lean_version, check, frozen, on_cacheable
        self._deferred: dict[CheckedStatement, StoredRecord] = {}

    def submit(self, entry: CheckedStatement) -> None:
        """Update the record now, unless it has reviews or format 1 data: those wait for `finish`."""

        def defer(stored: StoredRecord | None) -> ReviewStatus | None:
            if stored and (stored.reviews or stored.baseline):
                self._deferred[entry] = stored
                return None
            return _NO_REVIEWS

        self.update_record(entry, defer)

    def finish(self, results: Sequence[StatementResult]) -> None:
        """Update the deferred records. `results` are those of the whole run."""
        for entry, evaluator in _prepare_evaluators(self._deferred, self._check, results).items():
            self.update_record(entry, partial(_evaluate_record, evaluator, entry))

    def update_records(self, entries: Sequence[CheckedStatement]) -> None:
        """Submit all of `entries`, and finish."""
        for entry in entries:
            self.submit(entry)
        self.finish([entry.result for entry in entries])

    def add_review(self, entry: CheckedStatement, role: str, by: str, verdict: str, note: str | None) -> None:
        """Update the record of `entry` with one more review."""
        evaluator = ReviewEvaluator(entry.library, self._check, [entry.result])
        review = create_review(role, by, verdict, note, evaluator.graph.compute_digest(entry.result.path))
        marked = mark_review(review, evaluator.compute_current_digest(entry))

        def append(stored: StoredRecord | None) -> ReviewStatus:
            status = _evaluate_record(evaluator, entry, stored)
            return replace(status, reviews=append_review(status.reviews, marked))

        self.update_record(entry, append)

    def update_record(
        self, entry: CheckedStatement, get_status: Callable[[StoredRecord | None], ReviewStatus | None]
    ) -> None:
        """Under the lock, update the record with the reviews that `get_status` returns. For `None`, leave it."""
        path = entry.result.path
        if not entry.resolved and (path.suffix.lower() not in SUFFIXES or entry.library.find_record_conflict(path)):
            return  # the record path is not this entry's alone
        record_path = get_record_path(path)
        try:
            with lock_directories(record_path.parent):
                stored = read_record(record_path)
                if status := get_status(stored):
                    self._apply_status(entry, stored, status)
        except RecordError as error:
            entry.result = replace(entry.result, record_error=str(error))
        except OSError as error:
            message = f"{record_path} could not be {'read' if self._frozen else 'written'}: {error.strerror}"
            entry.result = replace(entry.result, record_error=message)

    def _apply_status(self, entry: CheckedStatement, stored: StoredRecord | None, status: ReviewStatus) -> None:
        result = entry.result
        # An invalid statement gets no new record, but an existing one must not go on saying `verified`.
        if stored is None and result.errors and not status.baseline:
            return
        if status.needs_migration:
            self._advise_migration(entry)
        file_digest = entry.resolved.manifest.file_digest if entry.resolved else _compute_digest(entry, stored)
        baseline = status.baseline.to_json() if status.baseline else None
        # A record from another patch release of Lean is up to date if nothing else differs.
        lean_version = self._lean_version
        if stored and stored.lean_version.split(".")[:2] == lean_version.split(".")[:2]:
            lean_version = stored.lean_version
        record = build_record(result, entry.resolved, file_digest, lean_version, status.reviews, baseline)
        content = serialize_record(record)
        if stored is None or content != stored.content:
            if self._frozen:
                changes = describe_record_changes(stored, record)
                entry.result = replace(entry.result, record_differs=True, record_changes=changes)
                return
            if lean_version != self._lean_version:
                record["predicate"]["tools"]["lean"]["version"] = self._lean_version
                content = serialize_record(record)
            write_atomically(get_record_path(result.path), content)
        if status.is_cacheable:
            self._on_cacheable(entry, content)

    def _advise_migration(self, entry: CheckedStatement) -> None:
        result = entry.result
        if result.errors:
            first, *rest = result.errors
            advised = SourceError(f"{first.message}\n{_MIGRATION_ADVICE}", first.position)
            entry.result = replace(result, errors=[advised, *rest])
        else:
            message = f"its meaning has changed, so any earlier review is stale. {_MIGRATION_ADVICE}"
            self.warnings.append(RecordWarning(result.path, message, is_failure=self._frozen))


def _compute_digest(entry: CheckedStatement, stored: StoredRecord | None) -> str:
    """Return the digest of a file that does not resolve. For an unreadable file the stored digest is kept."""
    return entry.library.compute_file_digest(entry.result.path) or (stored.file_digest if stored else "")


def _evaluate_record(evaluator: ReviewEvaluator, entry: CheckedStatement, stored: StoredRecord | None) -> ReviewStatus:
    return evaluator.evaluate_record(entry, stored) if stored else _NO_REVIEWS


def _prepare_evaluators(
    records: dict[CheckedStatement, StoredRecord], check: CheckFunction, results: Sequence[StatementResult]
) -> dict[CheckedStatement, ReviewEvaluator]:
    by_library: dict[Library, dict[CheckedStatement, StoredRecord]] = {}
    for entry, stored in records.items():
        by_library.setdefault(entry.library, {})[entry] = stored
    evaluators: dict[CheckedStatement, ReviewEvaluator] = {}
    for library, library_records in by_library.items():
        evaluator = ReviewEvaluator(library, check, results)
        evaluator.prepare_records(library_records)
        evaluators |= dict.fromkeys(library_records, evaluator)
    return evaluators


def read_reviews(entries: Iterable[CheckedStatement], check: CheckFunction) -> dict[CheckedStatement, list[Json]]:
    """Return the marked reviews of checked statements, and write nothing. A damaged record has no item."""
    reviews: dict[CheckedStatement, list[Json]] = {}
    records = {}
    results = []
    for entry in entries:
        results.append(entry.result)
        with suppress(RecordError):
            stored = read_record(get_record_path(entry.result.path))
            reviews[entry] = []
            if stored and stored.reviews:
                records[entry] = stored
    for entry, evaluator in _prepare_evaluators(records, check, results).items():
        reviews[entry] = evaluator.evaluate_record(entry, records[entry]).reviews
    return reviews
