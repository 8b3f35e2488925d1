"""Recognize, from digests alone, the statements whose check would find and write nothing new.

The cache holds the manifest of each checked statement, under the digest of its file. While the manifest is current,
the file is not parsed and its record is not built. The verdicts still come from the cache, never from the record.
"""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from leanbridge.errors import SourceError
from leanbridge.files import compute_text_digest
from leanbridge.library.discovery import get_record_path
from leanbridge.library.manifest import DataDependency, Manifest
from leanbridge.library.resolver import Library
from leanbridge.library.selection import SelectedFile
from leanbridge.results import StatementResult
from leanbridge.runner.cache import VerdictCache
from leanbridge.runner.loading import CheckedStatement
from leanbridge.source_text import Text


class _CacheEntry(NamedTuple):
    manifest: Manifest
    referenced_ids: list[str]  # which must exist for the precheck to pass
    record_digest: str


def store_manifest(cache: VerdictCache, entry: CheckedStatement, record_content: bytes) -> None:
    """Cache the manifest of a statement whose record is `record_content`, if a repeated check has the same result."""
    result = entry.result
    if entry.resolved and not (result.errors or result.precheck) and all(claim.repeatable for claim in result.claims):
        manifest = entry.resolved.manifest
        cache_entry = _CacheEntry(manifest, sorted(entry.referenced_ids), compute_text_digest(record_content))
        cache.store_value(cache.compute_key(result.path.name, manifest.file_digest), cache_entry)


def load_cached_results(cache: VerdictCache, files: Sequence[SelectedFile]) -> dict[Path, StatementResult]:
    """Return the result of each of `files` for which nothing has changed."""
    validators = {file.library: _ManifestValidator(cache, file.library) for file in files}
    # All ids are supplied before a library indexes them, so that it parses no file for its id.
    cached = [(path, validators[library]) for path, library in files if validators[library].load_entry(path)]
    return {path: result for path, validator in cached if (result := validator.load_result(path))}


class _ManifestValidator:
    """Compares the cached manifests of one library with its files. Each is compared once."""

    def __init__(self, cache: VerdictCache, library: Library) -> None:
        self._cache, self._library = cache, library
        self._entries: dict[Path, _CacheEntry | None] = {}
        self._digests: dict[Path, str | None] = {}

    def load_entry(self, path: Path) -> _CacheEntry | None:
        """Return the cache entry for the content of the file at `path`."""
        if path not in self._entries:
            self._entries[path] = None
            if fields := self._cache.load_value(
                self._cache.compute_key(path.name, self._library.compute_file_digest(path))
            ):
                manifest = Manifest(*fields[0])
                manifest = manifest._replace(data=tuple(DataDependency(*file) for file in manifest.data))
                self._entries[path] = _CacheEntry(manifest, *fields[1:])
                self._library.set_cached_id(path, manifest.id)
        return self._entries[path]

    def load_result(self, path: Path) -> StatementResult | None:
        """Return the cached result for `path` if its manifest, its references and its record are unchanged."""
        entry, index = self.load_entry(path), self._library.paths_by_id
        if not entry or self._compute_manifest_digest(path) != entry.manifest.digest:
            return None
        try:
            record_digest = compute_text_digest(get_record_path(path).read_bytes())
        except OSError:
            return None
        if record_digest != entry.record_digest or not all(name in index for name in entry.referenced_ids):
            return None
        if verdicts := self._cache.load_verdicts(self._cache.compute_statement_key(entry.manifest)):
            return StatementResult(entry.manifest.id, path, verdicts.claims, verdicts.definitions, cached=True)
        return None

    def _compute_manifest_digest(self, start: Path) -> str | None:
        """Return the digest of the current manifest of `start`, or `None` if it cannot be resolved."""
        index = self._library.paths_by_id
        stack = [(start, False)]
        while stack:
            path, is_expanded = stack.pop()
            if is_expanded:
                self._digests[path] = self._combine_digests(path)
            elif path not in self._digests:
                self._digests[path] = None  # which is what a cycle finds
                stack.append((path, True))
                if entry := self.load_entry(path):
                    stack += ((index[name][0], False) for name in entry.manifest.uses if name in index)
        return self._digests[start]

    def _combine_digests(self, path: Path) -> str | None:
        entry = self.load_entry(path)
        if entry and self._is_current(entry.manifest, path):
            return entry.manifest.digest
        resolved = self._library.resolve(path)
        return None if isinstance(resolved, SourceError) else resolved.manifest.digest

    def _is_current(self, manifest: Manifest, path: Path) -> bool:
        library, index = self._library, self._library.paths_by_id
        if library.find_duplicate_id(path, manifest.id) or library.find_record_conflict(path):
            return False
        if any(name not in index or self._digests[index[name][0]] != used for name, used in manifest.uses.items()):
            return False
        try:
            for reference, name, digest in manifest.data:
                file = library.read_data_file(path, Text.from_string(reference, manifest.id))
                if (file.name, file.digest) != (name, digest):
                    return False
        except SourceError:
            return False
        return True
