"""Render the site's files in parallel, and write them to an output directory."""

import os
import pickle
import sys
import tempfile
import threading
import warnings
from collections.abc import Callable, Mapping, Sequence
from contextlib import ExitStack
from itertools import batched
from pathlib import Path
from typing import IO

from leanbridge.output_directory import sync_directory

type _Batch = Sequence[tuple[str, Callable[[], bytes]]]
MIN_FILES_PER_PROCESS = 100
MANIFEST_NAME = ".leanbridge-site"


def write_site(renderers: Mapping[str, Callable[[], bytes]], output_directory: Path, jobs: int) -> None:
    """Render each file on up to `jobs` cores, and synchronise `output_directory`. Raises `UsageError`."""
    sync_directory(output_directory, _render_in_parallel(list(renderers.items()), jobs), MANIFEST_NAME)


def _render_batch(batch: _Batch) -> dict[str, bytes]:
    return {name: render() for name, render in batch}


def _render_in_parallel(renderers: _Batch, jobs: int) -> dict[str, bytes]:
    """Split a large site across forked processes, unless another thread could hold a lock that they need."""
    other_threads = set(threading.enumerate()) - {threading.current_thread(), threading.main_thread()}
    can_fork = sys.platform == "linux" and not other_threads
    process_count = max(1, min(jobs, len(renderers) // MIN_FILES_PER_PROCESS)) if can_fork else 1
    own_batch, *other_batches = batched(renderers, -(-len(renderers) // process_count), strict=False)
    with ExitStack() as stack:
        children = {}
        try:
            for batch in other_batches:
                result_file = stack.enter_context(tempfile.TemporaryFile())
                children[_fork_renderer(batch, result_file)] = batch, result_file
            files = _render_batch(own_batch)
        finally:
            failed_pids = {pid for pid in children if os.waitpid(pid, 0)[1]}
        for pid, (batch, result_file) in children.items():
            result_file.seek(0)
            # Rendering a failed batch again raises the child's exception in this process.
            files |= _render_batch(batch) if pid in failed_pids else pickle.load(result_file)
    return files


def _fork_renderer(batch: _Batch, result_file: IO[bytes]) -> int:
    """Start a child process that pickles the rendered `batch` to `result_file`, and return its PID."""
    with warnings.catch_warnings(action="ignore", category=DeprecationWarning):  # the main thread is only waiting
        pid = os.fork()
    if pid == 0:
        try:
            pickle.dump(_render_batch(batch), result_file)
            result_file.flush()
            os._exit(0)
        finally:
            os._exit(1)
    return pid
