"""Poll a library's files for changes."""

import os
import threading
import time
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from leanbridge.library.discovery import RECORD_SUFFIX, SUFFIXES, find_library_root

_MIN_POLL_INTERVAL_SECONDS = 0.15
_DEBOUNCE_SECONDS = 0.04
_IDLE_TO_SCAN_RATIO = 10  # bounds the CPU usage for a large library

type _Snapshot = dict[str, tuple[int, int, int]]


class Watcher:
    """Watches the statements and data files of the libraries that contain `paths`, and with `records` their records."""

    def __init__(self, paths: Sequence[str | os.PathLike[str]], *, records: bool = False) -> None:
        self._paths = paths or ["statements"]
        self._suffixes = (*SUFFIXES, ".csv", ".tsv", *([RECORD_SUFFIX] if records else []))
        self._stop_event = threading.Event()
        self._roots: set[Path] = set()
        self._snapshot: _Snapshot = {}

    def start(self) -> None:
        """Take the initial snapshot. Call this before the first check, so that a save during it counts as a change."""
        self._roots = {find_library_root(Path(path)) for path in self._paths}
        self._snapshot = self._take_snapshot()

    def wait(self) -> bool:
        """Block until files have changed and then stopped changing. Return false after `stop`."""
        interval, has_changed = _MIN_POLL_INTERVAL_SECONDS, False
        while not self._stop_event.wait(interval):
            start_time = time.monotonic()
            previous_snapshot, self._snapshot = self._snapshot, self._take_snapshot()
            if previous_snapshot != self._snapshot:
                interval, has_changed = _DEBOUNCE_SECONDS, True
            elif has_changed:
                return True
            else:
                interval = max(_MIN_POLL_INTERVAL_SECONDS, _IDLE_TO_SCAN_RATIO * (time.monotonic() - start_time))
        return False

    def stop(self) -> None:
        """Make `wait` return. This is thread-safe."""
        self._stop_event.set()

    def _take_snapshot(self) -> _Snapshot:
        snapshot = {}
        for root in self._roots:
            for directory, subdirectories, names in os.walk(root):
                subdirectories[:] = [name for name in subdirectories if not name.startswith(".")]
                for name in names:
                    if name.lower().endswith(self._suffixes) and not name.startswith("."):
                        with suppress(OSError):
                            status = os.stat(path := os.path.join(directory, name))
                            snapshot[path] = (status.st_mtime_ns, status.st_size, status.st_ino)
        return snapshot
