"""A Python subprocess with its own Lean worker."""

import pickle
from collections.abc import Callable
from functools import cache, partial

from leanbridge.runner.executor import check_statement_batch
from leanbridge.toolchain import task_process
from leanbridge.toolchain.build import Installation
from leanbridge.toolchain.worker import Worker


class CheckerSubprocess(task_process.TaskProcess):
    """Runs tasks that take a `Worker`. One evaluation in that worker uses up to `thread_count` cores."""

    def __init__(self, installation: Installation, thread_count: int = 1) -> None:
        super().__init__()
        self._worker_arguments = (installation, thread_count)

    def _get_initializer(self) -> Callable[[], object]:
        return partial(_start_worker, *self._worker_arguments)

    def run_with_worker[Result](
        self, task: Callable[[Worker], Result], *, serialize: Callable[[object], bytes] = pickle.dumps
    ) -> Result:
        """Return the result of `task(worker)` in the subprocess, as `run` does."""
        return self.run(partial(_call_with_worker, task, *self._worker_arguments), serialize=serialize)


# The rest of this module runs in the subprocess.


@cache
def _start_worker(installation: Installation, thread_count: int) -> Worker:
    worker = Worker(installation, thread_count)
    task_process.exit_callbacks.callback(worker.stop)
    worker.start()
    check_statement_batch([], 0, worker)  # imports the compiler while Lean loads
    return worker


def _call_with_worker[Result](
    task: Callable[[Worker], Result], installation: Installation, thread_count: int
) -> Result:
    return task(_start_worker(installation, thread_count))
