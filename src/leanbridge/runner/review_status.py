"""Decide which stored reviews are current, and whether a statement of release 0.1 still has its meaning."""

import os
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from functools import cache, cached_property
from pathlib import Path

from leanbridge.errors import SourceError
from leanbridge.library.resolved import ResolvedStatement
from leanbridge.library.resolver import Library
from leanbridge.records.content_graph import ContentGraph
from leanbridge.records.format_1 import Baseline, DigestVariants, compute_digest_variants, compute_review_digests
from leanbridge.records.record import Json
from leanbridge.records.reviews import bind_review, mark_review
from leanbridge.records.store import StoredRecord
from leanbridge.results import ClaimResult, StatementResult, Status
from leanbridge.runner.loading import CheckedStatement, load_file
lazy from leanbridge.migration.rewriter import rewrite_statements

type CheckFunction = Callable[[list[CheckedStatement]], object]


@dataclass(frozen=True, slots=True)
class ReviewStatus:
    """The parts of a new record that derive from the stored one."""

    reviews: list[Json]  # each with `stale` set
    baseline: Baseline | None
    needs_migration: bool
    is_cacheable: bool  # whether the statement's manifest determines it


@dataclass(frozen=True, slots=True)
class Format1Match:
    """How the format 1 data of a record relates to a statement's present content."""

    baseline: Baseline | None
    review_digests: set[str]  # the values of `content` in the format 1 reviews of this content
    old_verdicts: dict[str, str]  # what release 0.1 found for this content, by claim name


class Format1Matcher:
    """Matches format 1 data against the bytes of the files in `library`."""

    def __init__(self, library: Library) -> None:
        self._library = library
        self._compute_variants = cache(compute_digest_variants)

    def get_variants(self, path: Path) -> DigestVariants:
        """Return the format 1 digests of the statement file at `path`."""
        content = self._library.read_content(path)
        return () if isinstance(content, SourceError) else self._compute_variants(content)

    def find_files(self, digests: Iterable[str]) -> list[Path]:
        """Return the statement files of the library that have one of the format 1 `digests`."""
        return [path for digest in digests for path in self._paths_by_digest.get(digest, ())]

    @cached_property
    def _paths_by_digest(self) -> dict[str, list[Path]]:
        index: dict[str, list[Path]] = {}
        for path in self._library.scan.statement_files:
            for digest in set(self.get_variants(path)):
                index.setdefault(digest, []).append(path)
        return index

    def list_variants(self, resolved: ResolvedStatement) -> list[DigestVariants]:
        """Return the digests of each file that a format 1 review of `resolved` covers, in its order."""
        closure = resolved.compute_closure()
        data = {file.name: file.content for member in closure for file in member.data.values()}
        statements = [self.get_variants(member.statement.path) for member in [resolved, *closure[:-1]]]
        return statements + list(map(self._compute_variants, data.values()))

    def match_record(self, entry: CheckedStatement, stored: StoredRecord) -> Format1Match:
        """Compare `stored` with the content and the verdicts of `entry`."""
        baseline = stored.baseline
        if not stored.has_format_1_data:
            return Format1Match(None, set(), {})
        # Of a statement that does not resolve only its own file is known.
        files = self.list_variants(entry.resolved) if entry.resolved else [self.get_variants(entry.result.path)]
        digests = {review["content"] for review in stored.reviews if review["content_format"] == 1}
        if digests:
            digests &= compute_review_digests(files, baseline)
        if baseline and (
            (_is_migrated(entry, baseline) or baseline.matches_files(files))
            if entry.resolved
            else baseline.digests[0] in files[0]
        ):
            return Format1Match(baseline, digests, baseline.verdicts)
        if digests:  # an edit was undone, back to content that was reviewed under release 0.1
            baseline = Baseline([variants[0] for variants in files])
        return Format1Match(baseline, digests, {})


class ReviewEvaluator:
    """Evaluates the records of one library. `check` is called for cited statements that are not in `results`."""

    def __init__(self, library: Library, check: CheckFunction, results: Iterable[StatementResult]) -> None:
        self.graph = ContentGraph(library)
        self._library, self._check = library, check
        self._matcher = Format1Matcher(library)
        self._results = {os.path.abspath(result.path): result for result in results}
        self._is_rewritten: dict[Path, bool] = {}

    def prepare_records(self, records: Mapping[CheckedStatement, StoredRecord]) -> None:
        """Do in one batch the checks and trial migrations that `evaluate_record` needs for `records`."""
        self._check_citations([entry.result.path for entry, stored in records.items() if stored.reviews])
        self._run_trial_migration(records)

    def evaluate_record(self, entry: CheckedStatement, stored: StoredRecord) -> ReviewStatus:
        """Mark the reviews of `stored`, and bind those of format 1 that are current to a format 2 digest."""
        path = entry.result.path
        cites_nothing = not stored.reviews or not self.graph.has_citation(path)
        self._run_trial_migration({entry: stored})
        match = self._matcher.match_record(entry, stored)
        baseline = match.baseline
        is_migrated = _is_migrated(entry, baseline)
        has_new_meaning = _contradicts(entry.result.claims, match.old_verdicts) or (
            not is_migrated and self._is_pending(entry, baseline)
        )
        has_old_meaning = not (has_new_meaning or entry.result.errors)
        # `migrate` also lists the claims that have become `unknown`.
        keeps_baseline = not has_old_meaning or any(
            match.old_verdicts.get(claim.name, "unknown") not in ("unknown", claim.status)
            for claim in entry.result.claims
        )
        current_digest = self.compute_current_digest(entry) if stored.reviews else None
        reviews = []
        for review in stored.reviews:
            if current_digest and has_old_meaning and review["content"] in match.review_digests:
                review = bind_review(review, current_digest)
            reviews.append(mark_review(review, current_digest))
        needs_migration = has_new_meaning and not is_migrated
        return ReviewStatus(
            reviews, baseline if keeps_baseline else None, needs_migration, cites_nothing and not needs_migration
        )

    def compute_current_digest(self, entry: CheckedStatement) -> str | None:
        """Return the `content` of a current review of `entry`, or `None` if no review can be current."""
        path = entry.result.path
        self._check_citations([path])
        if not entry.resolved or self.graph.has_citation(path, self._has_failed):
            return None
        return self.graph.compute_digest(path)

    def _has_failed(self, path: Path) -> bool:
        return self._results[os.path.abspath(path)].status in (Status.FAILED, Status.INVALID)

    def _check_citations(self, paths: list[Path]) -> None:
        unchecked = [path for path in self.graph.find_cited_paths(paths) if os.path.abspath(path) not in self._results]
        if entries := [load_file(path, self._library) for path in unchecked]:
            self._check(entries)
            self._results |= {os.path.abspath(entry.result.path): entry.result for entry in entries}

    def _run_trial_migration(self, records: Mapping[CheckedStatement, StoredRecord]) -> None:
        """Find out which of the files that `records` depend on `leanbridge migrate` would rewrite."""
        paths = {
            path
            for entry, stored in records.items()
            if (baseline := self._matcher.match_record(entry, stored).baseline)
            for path in self._list_dependency_paths(entry, baseline)
        }
        if not paths <= self._is_rewritten.keys():
            rewrites = rewrite_statements(self._library, sorted(paths), paths)
            self._is_rewritten |= {path: path in rewrites.contents or path in rewrites.problems for path in paths}

    def _is_pending(self, entry: CheckedStatement, baseline: Baseline | None) -> bool:
        """Return whether a file that `baseline` covers needs rewriting to mean what it meant."""
        digests = set(baseline.digests if baseline else ())
        return bool(digests) and any(
            self._is_rewritten[path] and not digests.isdisjoint(self._matcher.get_variants(path))
            for path in self._list_dependency_paths(entry, baseline)
        )

    def _list_dependency_paths(self, entry: CheckedStatement, baseline: Baseline | None) -> list[Path]:
        """Return the files of `entry` and its transitive `uses`. If it does not resolve, `baseline` identifies them."""
        if entry.resolved:
            paths = [member.statement.path for member in entry.resolved.compute_closure()]
        else:
            paths = self._matcher.find_files(baseline.digests if baseline else ())
        return list(map(self._library.get_canonical_path, paths))


def _is_migrated(entry: CheckedStatement, baseline: Baseline | None) -> bool:
    return bool(baseline and entry.resolved and baseline.migrated == entry.resolved.manifest.digest)


def _contradicts(claims: Iterable[ClaimResult], old_verdicts: Mapping[str, str]) -> bool:
    """Return whether a claim has had two verdicts other than `unknown`, which shows that its meaning changed."""
    return any(len({claim.status, old_verdicts.get(claim.name, "unknown")} - {"unknown"}) > 1 for claim in claims)
