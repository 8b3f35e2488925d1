"""Read stored records, and lock them for writing. No verdict is ever taken from one."""

import fcntl
import json
import os
import re
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from leanbridge.errors import LeanbridgeError
from leanbridge.files import normalize_text
from leanbridge.records.format_1 import Baseline, extract_baseline, extract_verdicts
from leanbridge.records.record import FORMAT, Json
from leanbridge.records.reviews import is_valid_review

_CONFLICT_MARKER = re.compile(rb"^(?:<{7}|={7}|>{7}|\|{7})", re.MULTILINE)
_MERGE_ADVICE = (
    'To keep the reviews of both sides of a merge, put each in its own `{...}` in a single "reviews" list, separated '
    "by commas. For every other field keep either side. Then run `leanbridge check`."
)


class RecordError(LeanbridgeError):
    """A stored record is damaged, has a newer format or cannot be accessed. It is left unchanged."""


@dataclass(frozen=True, slots=True)
class StoredRecord:
    """A parsed record of format 1 or 2."""

    content: bytes  # with normalized line endings
    document: Json
    format: int
    file_digest: str
    lean_version: str
    reviews: list[Json]  # each has `content_format`
    verdicts: dict[str, str]  # by claim name; only ever compared with new ones
    baseline: Baseline | None

    @property
    def has_format_1_data(self) -> bool:
        """Whether it has a baseline or a review that release 0.1 wrote."""
        return bool(self.baseline) or any(review["content_format"] == 1 for review in self.reviews)


def read_record(path: Path) -> StoredRecord | None:
    """Return the record at `path`, or `None` if there is none. Raises `RecordError`."""
    try:
        content = normalize_text(path.read_bytes())
    except FileNotFoundError:
        return None
    except OSError as error:
        raise RecordError(f"{path} could not be read: {error.strerror}") from None
    try:
        return _parse_record(content)
    except RecordError as error:
        problem = str(error)
    except (ValueError, LookupError, TypeError, AttributeError, RecursionError) as error:
        if marker := _CONFLICT_MARKER.search(content):
            line = content.count(b"\n", 0, marker.start()) + 1
            problem = f"is damaged: line {line} is a merge conflict marker. {_MERGE_ADVICE}"
        else:
            cause = str(error) if isinstance(error, json.JSONDecodeError) else "a field is missing or invalid"
            problem = f"is damaged: {cause}. Restore it, or delete it if it holds no review. {_MERGE_ADVICE}"
    raise RecordError(f"{path} {problem} The file was left unchanged.")


def _parse_record(content: bytes) -> StoredRecord:
    document = _DECODER.decode(content.decode())
    predicate = document["predicate"]
    record_format = predicate["format"]
    if record_format > FORMAT:
        raise RecordError(f"has the newer format {record_format}; upgrade leanbridge.")
    reviews = predicate["evidence"]["reviews"]
    if not (isinstance(reviews, list) and all(map(is_valid_review, reviews))):
        raise ValueError("invalid reviews")
    if reviews:
        json.dumps(reviews, allow_nan=False)  # Python parses `NaN`, which is not JSON
    return StoredRecord(
        content,
        document,
        record_format,
        str(document["subject"][0]["digest"]["sha256"]),
        str(predicate.get("tools", {}).get("lean", {}).get("version")),
        # A merge may put a review of format 1, which has no `content_format`, into a record of format 2.
        [review | {"content_format": review.get("content_format", 1)} for review in reviews],
        extract_verdicts(document),
        extract_baseline(document),
    )


def _build_object(pairs: list[tuple[str, Any]]) -> Json:
    members = dict(pairs)
    if len(members) < len(pairs):
        key = Counter(key for key, _ in pairs).most_common(1)[0][0]
        raise RecordError(f"is damaged: an object has the duplicate key {json.dumps(key)}. {_MERGE_ADVICE}")
    return members


_DECODER = json.JSONDecoder(object_pairs_hook=_build_object)


@contextmanager
def lock_directories(*directories: Path) -> Iterator[None]:
    """Exclude other writers of the records in `directories`, so that no concurrently added review is lost."""
    descriptors = []
    try:
        for directory in sorted(set(map(os.path.realpath, directories))) if directories[1:] else directories:
            descriptors.append(os.open(directory, os.O_RDONLY))
            with suppress(OSError):  # some network file systems have no locks
                fcntl.flock(descriptors[-1], fcntl.LOCK_EX)
        yield
    finally:
        for descriptor in descriptors:
            os.close(descriptor)
