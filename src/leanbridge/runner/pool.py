"""A pool of warm Lean workers, each with a thread and a Python subprocess."""

from collections.abc import Callable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import contextmanager, suppress
from queue import Empty, LifoQueue

from leanbridge.recursion import run_with_fallback
from leanbridge.runner.checker_subprocess import CheckerSubprocess
from leanbridge.toolchain.build import Installation
from leanbridge.toolchain.task_process import SubprocessFailure
from leanbridge.toolchain.worker import Worker
lazy from leanbridge.toolchain.closure_pickler import pickle_closure


class WorkerPool:
    """Runs tasks that take a `Worker`. Each process starts on first use, and runs until `close`."""

    def __init__(self, installation: Installation, worker_count: int) -> None:
        self.workers = [Worker(installation, worker_count) for _ in range(worker_count)]
        self._subprocesses = {worker: CheckerSubprocess(installation, worker_count) for worker in self.workers}
        self._is_closed = False
        self._threads = ThreadPoolExecutor(worker_count, "leanbridge")
        self._idle_workers: LifoQueue[Worker] = LifoQueue()  # LIFO reuses the workers that are already running
        for worker in reversed(self.workers):
            self._idle_workers.put(worker)

    def submit[Result](self, task: Callable[[Worker], Result], *, prefer_subprocess: bool = False) -> Future[Result]:
        """Schedule `task` on the next idle worker. It has the requirements of `run_with_large_stack`.

        The task runs on a thread, and again in a subprocess if it exceeds the caller's recursion limit. With
        `prefer_subprocess` it runs on the thread only if the subprocess fails.
        """

        def run_task(worker: Worker) -> Result:
            subprocess = self._subprocesses[worker]
            if prefer_subprocess:
                with suppress(SubprocessFailure):
                    return subprocess.run_with_worker(task)
            return run_with_fallback(
                lambda: task(worker), lambda: subprocess.run_with_worker(task, serialize=pickle_closure)
            )

        def run_on_idle_worker() -> Result:
            worker = self._idle_workers.get()
            try:
                return run_task(worker)
            finally:
                self._idle_workers.put(worker)
                if self._is_closed:
                    self._stop_idle_workers()

        return self._threads.submit(run_on_idle_worker)

    def start_subprocesses(self) -> None:
        """Start the subprocess of each idle worker, without waiting for it to load."""
        with self._acquire_idle_workers() as workers, suppress(SubprocessFailure):
            for worker in workers:
                self._subprocesses[worker].start()

    def close(self) -> None:
        """Cancel the pending tasks, and stop every process."""
        self._is_closed = True
        # A task that is running Python code is not awaited: it fails at its next request to Lean.
        self._threads.shutdown(wait=False, cancel_futures=True)
        for worker in self.workers:
            worker.interrupt()
        self._stop_idle_workers()
        for subprocess in self._subprocesses.values():
            subprocess.interrupt()

    def _stop_idle_workers(self) -> None:
        with self._acquire_idle_workers() as workers:
            for worker in workers:
                worker.stop()
                self._subprocesses[worker].close()

    @contextmanager
    def _acquire_idle_workers(self) -> Iterator[list[Worker]]:
        workers = []
        with suppress(Empty):
            while True:
                workers.append(self._idle_workers.get_nowait())
        try:
            yield workers
        finally:
            for worker in reversed(workers):
                self._idle_workers.put(worker)
