"""Run deeply recursive code without changing the recursion limit or the thread stack size of a caller's process.

leanbridge's own processes raise both limits at startup. In any other process a task first runs under the caller's
limits, and runs again in a subprocess if it exceeds them. Its result therefore does not depend on those limits.
"""

import gc
import sys
import threading
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress
from contextvars import ContextVar

from leanbridge import limits
lazy from leanbridge.toolchain.closure_pickler import pickle_closure
lazy from leanbridge.toolchain.task_process import TaskProcess

# Under a higher recursion limit, C code that does not check its depth could overflow a default-sized stack.
_MAX_CALLER_RECURSION_LIMIT = 20_000

_is_own_process = False
_can_retry = ContextVar("can_retry", default=False)


class _RetryRequest(BaseException):
    """Unwinds a task through its `except Exception` handlers."""


def configure_own_process() -> None:
    """Set the interpreter's limits. Only the entry point of a leanbridge process may call this."""
    global _is_own_process
    sys.setrecursionlimit(limits.PYTHON_RECURSION_LIMIT)
    threading.stack_size(limits.cap_stack_size(limits.PYTHON_STACK_BYTES))
    gc.set_threshold(limits.GC_THRESHOLD)
    _is_own_process = True


def retry_if_stack_is_small() -> None:
    """Restart the current task in a subprocess if it is running under a caller's limits.

    Every handler that can catch a `RecursionError` inside a task must call this before it handles the error.
    """
    if _can_retry.get():
        raise _RetryRequest


def run_with_fallback[Result](task: Callable[[], Result], fallback: Callable[[], Result]) -> Result:
    """Return `task()`, or `fallback()` if the caller's limits are unsuitable for `task`."""
    if _is_own_process or _can_retry.get():
        return task()
    if sys.getrecursionlimit() <= _MAX_CALLER_RECURSION_LIMIT:
        with suppress(RecursionError, _RetryRequest), _can_retry.set(True):
            return task()
    return fallback()


def run_with_large_stack[Result](task: Callable[[], Result]) -> Result:
    """Return `task()`, which may recurse deeply.

    `task` may run a second time in a subprocess, so it must be idempotent, and both its closure and its result must
    be picklable.
    """
    if _is_own_process and threading.current_thread() is threading.main_thread():
        thread_pool = ThreadPoolExecutor(1)  # the main thread's stack cannot be resized
        future = thread_pool.submit(task)
        thread_pool.shutdown(wait=False)  # Ctrl-C must not wait for the thread
        return future.result()

    def run_in_subprocess() -> Result:
        with closing(TaskProcess()) as process:
            return process.run(task, serialize=pickle_closure)

    return run_with_fallback(task, run_in_subprocess)
