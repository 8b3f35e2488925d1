"""A Python subprocess that runs pickled tasks under leanbridge's own interpreter limits.

It is a new interpreter, not a fork, and does not import the caller's script. It is therefore safe with threads,
notebooks and scripts without a `__main__` guard.
"""

import os
import pickle
import subprocess
import sys
import traceback
from collections.abc import Callable
from contextlib import ExitStack, suppress
from typing import cast

from leanbridge import recursion
from leanbridge.errors import LeanUnavailable
from leanbridge.toolchain import fingerprint
from leanbridge.toolchain.process import start_process_group

_PROGRAM = f"from {__name__} import main; main()"
_EXIT_TIMEOUT_SECONDS = 5


class SubprocessFailure(LeanUnavailable):
    """The subprocess could not be started, or exited without a response."""


class TaskProcess:
    """Starts on first use, and again after a failure. Only `interrupt` is thread-safe."""

    def __init__(self) -> None:
        self._process: subprocess.Popen[bytes] | None = None
        self._resources = ExitStack()
        self.is_interrupted = False

    def start(self) -> subprocess.Popen[bytes]:
        """Start the process if it is not running, without waiting for it to load. Raises `SubprocessFailure`."""
        if self._process is None and not self.is_interrupted:
            fingerprint.verify_sources_unchanged(force=True)
            try:
                self._process = self._resources.enter_context(
                    start_process_group(
                        [sys.executable or "", "-P", "-c", _PROGRAM, fingerprint.compute_python_digest()],
                        stdin=subprocess.PIPE,
                        stdout=subprocess.PIPE,
                        stderr=subprocess.DEVNULL,
                        env=os.environ | {"PYTHONPATH": os.pathsep.join(map(str, sys.path))},
                    )
                )
                _send(self._process, pickle.dumps(self._get_initializer()))
            except OSError as error:
                self._kill()
                raise SubprocessFailure(f"cannot start the Python subprocess `{sys.executable}`: {error}") from None
        if self._process is None or self.is_interrupted:
            raise SubprocessFailure("the Python subprocess was interrupted")
        return self._process

    def _get_initializer(self) -> Callable[[], object] | None:
        """Return a picklable function that the process calls before its first task."""
        return None

    def run[Result](self, task: Callable[[], Result], *, serialize: Callable[[object], bytes] = pickle.dumps) -> Result:
        """Return the result of `task()` in the process, or raise its exception. Raises `SubprocessFailure`."""
        request, process = serialize(task), self.start()
        assert process.stdout
        try:
            _send(process, request)
            result, exception = pickle.load(process.stdout)
        except OSError, EOFError, ValueError, pickle.PickleError:
            self._kill()
            raise SubprocessFailure("the Python subprocess exited without a response") from None
        except BaseException:
            self._kill()  # its response must not be matched with the next task
            raise
        if exception:
            raise exception
        return cast(Result, result)

    def interrupt(self) -> None:
        """Abort the running task and reject later ones."""
        self.is_interrupted = True
        if process := self._process:
            process.kill()

    def close(self) -> None:
        """Let the idle process exit, and release its resources."""
        if self._process:
            with suppress(OSError, subprocess.TimeoutExpired):
                self._process.communicate(timeout=_EXIT_TIMEOUT_SECONDS)
        self._kill()

    def _kill(self) -> None:
        self._process = None
        self._resources.close()


def _send(process: subprocess.Popen[bytes], message: bytes) -> None:
    assert process.stdin
    process.stdin.write(message)
    process.stdin.flush()


# The rest of this module runs in the subprocess.

exit_callbacks = ExitStack()


def main() -> None:
    """Run tasks until standard input closes. The command-line argument is the digest of the parent's sources."""
    if sys.argv[1] == fingerprint.compute_python_digest():
        recursion.configure_own_process()
        recursion.run_with_large_stack(_serve_tasks)
    os._exit(0)  # skips the interpreter's slow finalization


def _serve_tasks() -> None:
    with exit_callbacks, open(os.dup(1), "wb") as responses, suppress(EOFError):
        os.dup2(2, 1)  # a library's output must not corrupt the responses
        if initializer := pickle.load(sys.stdin.buffer):
            initializer()
        while True:
            task = pickle.load(sys.stdin.buffer)
            try:
                response = pickle.dumps((task(), None))
            except Exception as exception:
                exception.add_note(f"In the subprocess:\n{traceback.format_exc(-20)}")
                response = pickle.dumps((None, exception))
            responses.write(response)
            responses.flush()
