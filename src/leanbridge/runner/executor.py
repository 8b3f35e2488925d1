"""The interface through which a checker runs statement checks, and the unit of work that executors share."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Sequence

from leanbridge.errors import SourceError
from leanbridge.library.resolved import ResolvedStatement
from leanbridge.results import Verdicts
from leanbridge.toolchain import fingerprint
from leanbridge.toolchain.worker import Worker
lazy from leanbridge.runner.statement_check import check_statements

type Outcome = Verdicts | SourceError
type OutcomeCallback = Callable[[int, Outcome], None]

MAX_BATCH_SIZE = 16


class Executor(ABC):
    """Checks statements on threads, in subprocesses or on a cluster. Constructors start and connect to nothing."""

    def prepare(self) -> None:  # noqa: B027
        """Optionally begin slow startup work, which overlaps with the caller's work before `execute`."""

    @abstractmethod
    def execute(self, statements: Sequence[ResolvedStatement], timeout: float, on_outcome: OutcomeCallback) -> None:
        """Check `statements`, and call `on_outcome(index, outcome)` on this thread for each, in completion order."""


def check_statement_batch(statements: Sequence[ResolvedStatement], timeout: float, worker: Worker) -> list[Outcome]:
    """Return each statement's verdicts, or the error that makes it invalid."""
    if any(resolved.statement.claims for resolved in statements):
        worker.start()  # Lean loads while Python imports the compiler
    try:
        return list(check_statements(statements, timeout, worker))
    finally:
        fingerprint.verify_sources_unchanged()  # a lazy import may have loaded another version


def split_into_batches(statement_count: int, worker_count: int, max_batch_size: int) -> Iterator[slice]:
    """Yield slices of `range(statement_count)`. Their sizes decrease, so that the workers finish together."""
    start = 0
    while start < statement_count:
        size = max(1, min(max_batch_size, (statement_count - start) // (4 * worker_count)))
        yield slice(start, start + size)
        start += size
