"""Interpret records of format 1, whose digests were of raw bytes and did not cover citations."""

import codecs
import hashlib
import math
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import product

from leanbridge.files import normalize_text
from leanbridge.records.record import Json

# The digests that one file has under each line ending and byte order mark. The first is that of its bytes on disk.
type DigestVariants = tuple[str, ...]
_MAX_COMBINATIONS = 4096


@dataclass(frozen=True, slots=True)
class Baseline:
    """What release 0.1 found for a statement. It stays in the record for as long as a migration needs it."""

    digests: Sequence[str]  # of the statement file, the statements that it uses, then their data files
    verdicts: dict[str, str] = field(default_factory=dict)  # by claim name
    migrated: str | None = None  # the manifest digest that `leanbridge migrate` gives the statement

    def to_json(self) -> Json:
        """Return the record's field `format_1`."""
        migrated = {"migrated": self.migrated} if self.migrated else {}
        return {"digests": list(self.digests), "verdicts": self.verdicts, **migrated}

    def matches_files(self, files: Sequence[DigestVariants]) -> bool:
        """Return whether `files` are those that release 0.1 checked."""
        return len(files) == len(self.digests) and all(map(tuple.__contains__, files, self.digests, strict=True))


def extract_verdicts(record: Json) -> dict[str, str]:
    """Return the verdict that a record of either format states for each claim."""
    return {claim["name"]: claim["verdict"] for claim in record["predicate"]["evidence"]["lean"]["claims"]}


def extract_baseline(record: Json) -> Baseline | None:
    """Return the baseline of a record of either format. Raises `LookupError` or `TypeError` if it is malformed."""
    predicate = record["predicate"]
    if predicate["format"] == 1:
        digests = [resource["digest"]["sha256"] for resource in [record["subject"][0], *predicate["dependencies"]]]
        return Baseline(list(map(str, digests)), extract_verdicts(record))
    if stored := predicate.get("format_1"):
        return Baseline(list(map(str, stored["digests"])), dict(stored["verdicts"]), stored.get("migrated"))
    return None


def compute_digest_variants(content: bytes) -> DigestVariants:
    """Return the digests that format 1 gives `content` in each checkout."""
    text = normalize_text(content)
    own_mark = codecs.BOM_UTF8 if content.startswith(codecs.BOM_UTF8) else b""
    marks = (own_mark, b"" if own_mark else codecs.BOM_UTF8)
    variants = (mark + text.replace(b"\n", ending) for mark in marks for ending in (b"\n", b"\r\n"))
    return tuple(hashlib.sha256(variant).hexdigest() for variant in (content, *variants))


def compute_review_digests(files: Sequence[DigestVariants], baseline: Baseline | None) -> set[str]:
    """Return the values of `content` that a format 1 review of `files` can have.

    With few files every combination of variants is tried; otherwise the uniform ones, and the one in `baseline`.
    """
    combinations: list[Sequence[str]] = list(zip(*files, strict=True))
    if baseline and baseline.matches_files(files):
        combinations.append(baseline.digests)
    distinct = [set(variants) for variants in files]
    if math.prod(map(len, distinct)) <= _MAX_COMBINATIONS:
        combinations += product(*distinct)
    return {hashlib.sha256(" ".join(digests).encode()).hexdigest() for digests in combinations}
