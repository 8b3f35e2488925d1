"""The user's cache of verdicts, keyed on every input and tool that a verdict depends on."""

import hashlib
import json
import sqlite3
import time
from contextlib import suppress
from operator import attrgetter
from typing import Any

from leanbridge.library.manifest import Manifest
from leanbridge.results import ClaimResult, Verdicts
from leanbridge.toolchain import fingerprint, package_files
from leanbridge.toolchain.install import Toolchain

_get_claim_fields = attrgetter(*ClaimResult.__slots__)
_MAX_ENTRY_COUNT = 400_000
_FLUSH_INTERVAL_SECONDS = 2.0


class VerdictCache:
    """An SQLite database. A database error or a corrupt entry is a cache miss. With `read_only`, writes are ignored."""

    def __init__(self, toolchain: Toolchain, *, read_only: bool = False) -> None:
        fingerprint.verify_sources_unchanged()
        self._read_only = read_only
        self._tool_versions = " ".join(
            [
                toolchain.version,
                toolchain.commit,
                fingerprint.compute_library_digest(),
                fingerprint.compute_python_digest(),
                str(fingerprint.get_dependency_versions()),
            ]
        )
        self._path = package_files.get_cache_directory() / "verdicts.sqlite"
        self._buffered_entries: list[tuple[bytes, bytes, bytes]] = []
        self._last_flush_time = time.monotonic()
        self._database: sqlite3.Connection | None = None

    def _connect(self) -> sqlite3.Connection:
        if self._database is None:
            self._database = sqlite3.connect(self._path, timeout=10)
            self._database.execute("pragma synchronous = off")
            self._database.execute("create table if not exists verdicts (key blob unique, checksum blob, value blob)")
        return self._database

    def compute_statement_key(self, manifest: Manifest) -> bytes:
        """Return the key of the verdicts of the statement with this manifest."""
        return self.compute_key(manifest.digest)

    def compute_key(self, *parts: object) -> bytes:
        """Return the digest of `parts` and the versions of leanbridge, Lean and the solvers."""
        return hashlib.sha256(json.dumps([self._tool_versions, parts]).encode()).digest()

    def load_verdicts(self, key: bytes) -> Verdicts | None:
        """Return the verdicts stored under `key`, if any."""
        stored = self.load_value(key)
        return Verdicts([ClaimResult(*fields) for fields in stored[0]], stored[1]) if stored else None

    def store_verdicts(self, key: bytes, verdicts: Verdicts) -> None:
        """Store `verdicts`, unless a timeout or a crash affected them."""
        if all(claim.repeatable for claim in verdicts.claims):
            self.store_value(key, [list(map(_get_claim_fields, verdicts.claims)), verdicts.definitions])

    def load_value(self, key: bytes) -> Any:
        """Return the value stored under `key`, or `None` if it is absent or corrupt."""
        try:
            row = self._connect().execute("select * from verdicts where key = ?", (key,)).fetchone()
        except sqlite3.Error:
            return None
        match row:
            case (_, checksum, bytes(content)) if checksum == _compute_checksum(key, content):
                return json.loads(content)
        return None

    def store_value(self, key: bytes, value: object) -> None:
        """Buffer a JSON-serializable `value` for storage under `key`."""
        if self._read_only:
            return
        content = json.dumps(value).encode()
        self._buffered_entries.append((key, _compute_checksum(key, content), content))
        if time.monotonic() - self._last_flush_time > _FLUSH_INTERVAL_SECONDS:
            self._flush()

    def _flush(self) -> None:
        entries, self._buffered_entries, self._last_flush_time = self._buffered_entries, [], time.monotonic()
        fingerprint.verify_sources_unchanged()
        try:
            with self._connect() as database:
                database.executemany("replace into verdicts values (?, ?, ?)", entries)
                database.execute(
                    "delete from verdicts where rowid <= (select max(rowid) from verdicts) - ?", (_MAX_ENTRY_COUNT,)
                )
        except sqlite3.Error as error:
            self._disconnect()
            if getattr(error, "sqlite_errorname", "") in ("SQLITE_CORRUPT", "SQLITE_NOTADB", "SQLITE_ERROR"):
                with suppress(OSError):
                    self._path.unlink()

    def _disconnect(self) -> None:
        if self._database:
            self._database.close()
            self._database = None

    def close(self) -> None:
        """Flush the buffered entries and disconnect."""
        try:
            if self._buffered_entries:
                self._flush()
        finally:
            self._disconnect()


def _compute_checksum(key: bytes, value: bytes) -> bytes:
    return hashlib.sha256(key + value).digest()
