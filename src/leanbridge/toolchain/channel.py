"""JSON lines to and from a worker process, with a timeout and a memory limit."""

import os
import select
import subprocess
import tempfile
import time
from collections.abc import Iterable
from contextlib import ExitStack, suppress
from dataclasses import dataclass, field
from enum import Enum, auto
from typing import IO

import msgspec
lazy import psutil

from leanbridge import limits
from leanbridge.toolchain.build import Installation
from leanbridge.toolchain.process import start_process_group

# The kernel allocates and frees small objects constantly; larger pages and free lists save about 10%.
_ALLOCATOR_SETTINGS = {
    "MIMALLOC_ALLOW_LARGE_OS_PAGES": "1",
    "GLIBC_TUNABLES": ":".join(
        f"glibc.malloc.{setting}" for setting in ("mxfast=0", "top_pad=67108864", "hugetlb=1", "tcache_count=16384")
    ),
}
_POLL_INTERVAL_SECONDS = 0.25


class Failure(Enum):
    """Why a worker process gave no valid response."""

    TIMEOUT = auto()
    MEMORY = auto()
    CRASH = auto()


class WorkerFailureError(Exception):
    """The worker process gave no valid response, and must be stopped."""

    def __init__(self, failure: Failure) -> None:
        super().__init__(failure)
        self.failure = failure


def open_channel(installation: Installation, thread_count: int) -> Channel:
    """Start a worker process."""
    settings = limits.get_lean_stack_environment() | {"LEAN_NUM_THREADS": str(thread_count)}
    with ExitStack() as resources:
        stderr_file = resources.enter_context(tempfile.TemporaryFile())
        process = resources.enter_context(
            start_process_group(
                [installation.worker, *installation.search_path],
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=stderr_file,
                env=_ALLOCATOR_SETTINGS | installation.toolchain.get_environment() | settings,
            )
        )
        assert process.stdin and process.stdout
        os.set_blocking(process.stdin.fileno(), False)
        return Channel(process, process.stdin.fileno(), process.stdout.fileno(), stderr_file, resources.pop_all())


@dataclass(slots=True, eq=False)
class Channel:
    """The pipes of a running worker process."""

    process: subprocess.Popen[bytes]
    _stdin_fd: int
    _stdout_fd: int
    _stderr_file: IO[bytes]
    _resources: ExitStack
    memory_bytes: int = 0  # as last measured during a long wait
    _read_buffer: bytes = b""
    _write_buffer: memoryview = field(default_factory=lambda: memoryview(b""))

    def send(self, messages: Iterable[object]) -> None:
        """Send one line for each message. What does not fit in the pipe is written during `receive`."""
        self._write_buffer = memoryview(bytes(self._write_buffer) + msgspec.json.Encoder().encode_lines(messages))
        self._flush_buffer()

    def _flush_buffer(self) -> None:
        try:
            with suppress(BlockingIOError):
                self._write_buffer = self._write_buffer[os.write(self._stdin_fd, self._write_buffer) :]
        except OSError:  # the process has exited; `receive` reports that after its last complete line
            self._write_buffer = memoryview(b"")

    def receive[Message](self, decoder: msgspec.json.Decoder[Message], timeout: float) -> Message:
        """Decode the next line. Raises `WorkerFailureError` if no valid line arrives within `timeout` seconds."""
        deadline = time.monotonic() + timeout
        while b"\n" not in self._read_buffer:
            poller = select.poll()
            poller.register(self._stdout_fd, select.POLLIN)
            if self._write_buffer:
                poller.register(self._stdin_fd, select.POLLOUT)
            ready = dict(poller.poll(1000 * max(0, min(_POLL_INTERVAL_SECONDS, deadline - time.monotonic()))))
            if self._stdout_fd in ready:
                if not (chunk := os.read(self._stdout_fd, 1 << 16)):
                    raise WorkerFailureError(Failure.CRASH)
                self._read_buffer += chunk
            elif ready:
                self._flush_buffer()
            elif time.monotonic() >= deadline:
                raise WorkerFailureError(Failure.TIMEOUT)
            else:
                self._check_memory()
        line, _, self._read_buffer = self._read_buffer.partition(b"\n")
        try:
            return decoder.decode(line)
        except ValueError:
            raise WorkerFailureError(Failure.CRASH) from None

    def _check_memory(self) -> None:
        with suppress(psutil.Error):
            usage = psutil.Process(self.process.pid).memory_info()
            self.memory_bytes = usage.rss - getattr(usage, "shared", 0)  # Lean's mapped modules do not count
        if self.memory_bytes > limits.get_worker_memory_limit():
            raise WorkerFailureError(Failure.MEMORY)

    def read_stderr(self) -> str:
        """Return the start of what the process wrote to standard error."""
        self._stderr_file.seek(0)
        return self._stderr_file.read(2000).decode(errors="replace").strip()

    def close(self) -> None:
        """Kill the process."""
        self._resources.close()
