"""Carry reviews over to statement files that were renamed or moved, and report the records that remain orphaned."""

import os
from collections.abc import Iterable, Sequence
from contextlib import suppress
from copy import deepcopy
from pathlib import Path

from leanbridge.files import write_atomically
from leanbridge.library.discovery import RECORD_SUFFIX, get_record_path, is_orphaned_record
from leanbridge.library.selection import SelectedFile
from leanbridge.records.format_1 import compute_digest_variants
from leanbridge.records.record import serialize_record
from leanbridge.records.reviews import merge_reviews
from leanbridge.records.store import RecordError, StoredRecord, lock_directories, read_record
from leanbridge.results import RecordWarning


def carry_over_reviews(files: Sequence[SelectedFile], changed: Sequence[SelectedFile]) -> set[Path]:
    """Give each of `files` the reviews of any other record whose subject has its content. Returns the recipients.

    An orphaned record is moved. The record of one of `changed` is copied, since that file may be edited back: this
    covers a file that takes over the name of another, as when examples are renumbered.
    """
    libraries = dict.fromkeys(file.library for file in files)
    orphans = {os.path.abspath(path): path for library in libraries for path in library.scan.orphaned_records}
    sources = [(path, stored, True) for path in orphans.values() if (stored := _read_if_valid(path))]
    for path, library in changed:
        stored = _read_if_valid(record_path := get_record_path(path))
        if stored and stored.reviews and not _has_subject(stored, SelectedFile(path, library)):
            sources.append((record_path, stored, False))
    if not sources:
        return set()
    files_by_digest: dict[str, list[SelectedFile]] = {}
    for file in files:
        for digest in _compute_subject_digests(file):
            files_by_digest.setdefault(digest, []).append(file)
    recipients: set[Path] = set()
    for source_path, stored, is_orphan in sources:
        candidates = [
            file
            for file in files_by_digest.get(stored.file_digest, ())
            if not file.library.find_record_conflict(file.path)
            and (is_orphan or not _has_subject(_read_if_valid(get_record_path(file.path)), file))
        ]
        if candidates:
            recipient = min(candidates, key=lambda file: _rank_recipient(file, source_path)).path
            recipients.add(recipient)
            # After a failure the source is intact, and it is reported as an orphan or keeps its reviews.
            with suppress(OSError, RecordError), lock_directories(source_path.parent, recipient.parent):
                if is_orphan:
                    _move_record(source_path, get_record_path(recipient))
                else:
                    _merge_record(stored, get_record_path(recipient))
    return recipients


def _read_if_valid(path: Path) -> StoredRecord | None:
    try:
        return read_record(path)
    except RecordError:
        return None


def _compute_subject_digests(file: SelectedFile) -> set[str]:
    content = file.library.read_content(file.path)
    return set(compute_digest_variants(content)) if isinstance(content, bytes) else set()


def _has_subject(stored: StoredRecord | None, file: SelectedFile) -> bool:
    return stored is not None and stored.file_digest in _compute_subject_digests(file)


def _rank_recipient(file: SelectedFile, source_path: Path) -> tuple[bool, ...]:
    """Among identical files, prefer one without a record of its own, then the same name, then the same directory."""
    record_path = get_record_path(file.path)
    has_record = _has_subject(_read_if_valid(record_path), file)
    return has_record, record_path.name != source_path.name, record_path.parent != source_path.parent


def _move_record(source_path: Path, target_path: Path) -> None:
    if stored := read_record(source_path):
        _merge_record(stored, target_path)
        source_path.unlink()


def _merge_record(source: StoredRecord, target_path: Path) -> None:
    target = read_record(target_path)
    # The source describes the statement's content, so its other fields replace the target's.
    document = deepcopy(source.document)
    document["predicate"]["evidence"]["reviews"] = merge_reviews(target.reviews if target else [], source.reviews)
    write_atomically(target_path, serialize_record(document))


def report_orphaned_records(paths: Iterable[Path], *, frozen: bool) -> list[RecordWarning]:
    """Return a warning for each of `paths` that is still an orphaned record. With `frozen`, it fails the run."""
    return [
        RecordWarning(path, describe_orphaned_record(path), is_failure=frozen)
        for path in paths
        if os.path.lexists(path) and is_orphaned_record(path)
    ]


def describe_orphaned_record(path: Path) -> str:
    """Return the message for the orphaned record at `path`."""
    stored = _read_if_valid(path)
    reviews = f" (reviews in it: {len(stored.reviews)})" if stored else ""
    return (
        f"this record is orphaned: there is no {path.name.removesuffix(RECORD_SUFFIX)}.yaml{reviews}. "
        "`leanbridge check` moves it if the statement was only renamed; otherwise rename it to match its statement, "
        "or delete it"
    )
