"""Start child processes that never outlive leanbridge."""

import os
import signal
import subprocess
from collections.abc import Iterator, Mapping, Sequence
from contextlib import AbstractContextManager, contextmanager, suppress
from pathlib import Path
from typing import Any

type Command = Sequence[str | os.PathLike[str]]

# Kills its process group when its standard input closes, which happens at the latest when this process exits.
_WATCHDOG_COMMAND = ["/bin/sh", "-c", "read -r _; kill -s KILL 0"]
_CAPTURE_TIMEOUT_SECONDS = 60


@contextmanager
def start_process_group(command: Command, **options: Any) -> Iterator[subprocess.Popen[Any]]:
    """Run `command` in a process group that is killed when the block, or this process, exits."""
    with subprocess.Popen(
        _WATCHDOG_COMMAND, stdin=subprocess.PIPE, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL, process_group=0
    ) as watchdog:
        process = subprocess.Popen(command, process_group=watchdog.pid, **options)
        try:
            yield process
        finally:
            with suppress(OSError):
                os.killpg(watchdog.pid, signal.SIGKILL)
            with suppress(OSError), process:
                pass


def start_logged_process(
    command: Command, *, cwd: Path, env: Mapping[str, str]
) -> AbstractContextManager[subprocess.Popen[str]]:
    """Call `start_process_group` with no input, and with standard error merged into the text stream `stdout`."""
    return start_process_group(
        command,
        cwd=cwd,
        env=env,
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
        errors="replace",
    )


def capture_output(command: Command) -> str:
    """Return the standard output of a short-running `command`, or `""` if it fails."""
    try:
        return subprocess.run(
            command, capture_output=True, check=True, timeout=_CAPTURE_TIMEOUT_SECONDS, text=True, errors="replace"
        ).stdout
    except OSError, subprocess.SubprocessError:
        return ""
