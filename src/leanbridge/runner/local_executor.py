"""Distribute statement checks across the cores of this machine."""

from collections.abc import Callable, Sequence
from concurrent.futures import Future, as_completed
from functools import partial

from leanbridge.library.resolved import ResolvedStatement
from leanbridge.runner.executor import (
    MAX_BATCH_SIZE,
    Executor,
    Outcome,
    OutcomeCallback,
    check_statement_batch,
    split_into_batches,
)
from leanbridge.runner.pool import WorkerPool
from leanbridge.toolchain.worker import Worker

LARGE_RUN_STATEMENT_COUNT = 200  # smaller runs gain nothing from batches or from more interpreters


class ThreadExecutor(Executor):
    """Compiles statements on the threads of `pool`."""

    def __init__(self, pool: WorkerPool) -> None:
        self._pool = pool

    def execute(self, statements: Sequence[ResolvedStatement], timeout: float, on_outcome: OutcomeCallback) -> None:
        max_batch_size = MAX_BATCH_SIZE if len(statements) >= LARGE_RUN_STATEMENT_COUNT else 1
        start_indexes = {
            self._submit(partial(check_statement_batch, statements[batch], timeout)): batch.start
            for batch in split_into_batches(len(statements), len(self._pool.workers), max_batch_size)
        }
        for future in as_completed(start_indexes):
            for index, outcome in enumerate(future.result(), start_indexes[future]):
                on_outcome(index, outcome)

    def _submit(self, task: Callable[[Worker], list[Outcome]]) -> Future[list[Outcome]]:
        return self._pool.submit(task)


class SubprocessExecutor(ThreadExecutor):
    """Compiles statements in the subprocesses of `pool`: one interpreter cannot saturate several Lean workers."""

    def prepare(self) -> None:
        self._pool.start_subprocesses()

    def _submit(self, task: Callable[[Worker], list[Outcome]]) -> Future[list[Outcome]]:
        return self._pool.submit(task, prefer_subprocess=True)


def select_local_executor(pool: WorkerPool, statement_count: int) -> Executor:
    """Return the faster executor for `statement_count` statements."""
    is_large_run = statement_count >= LARGE_RUN_STATEMENT_COUNT and len(pool.workers) > 1
    return SubprocessExecutor(pool) if is_large_run else ThreadExecutor(pool)
