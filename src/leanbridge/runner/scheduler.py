"""Run strategies against a worker, each under the deadline of its claim."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, override

from leanbridge.deadline import Deadline
from leanbridge.kernel.driver import Driver, ProofBatch, Strategy, build_batches
from leanbridge.kernel.protocol import Rejected, Response
from leanbridge.toolchain.exchange import Exchange
from leanbridge.toolchain.worker import Worker


@dataclass(slots=True, eq=False)
class Task[Result](Driver[Result]):
    """A driver whose strategy and requests share one deadline."""

    deadline: Deadline

    @override
    def advance(self) -> None:
        with self.deadline.activate():
            super().advance()


@dataclass(frozen=True, slots=True)
class Scheduler:
    """Runs tasks on one worker. `timeout` is the limit of each task, in seconds."""

    worker: Worker
    timeout: float

    def start_task[Result](self, statement_id: str, strategy: Strategy[Result]) -> Task[Result]:
        """Run `strategy` up to its first attempt, which needs no Lean."""
        task = Task(statement_id, strategy, Deadline(self.timeout))
        task.advance()
        return task

    def run_batches(self, batches: Sequence[ProofBatch[Task[Any]]]) -> None:
        """Send `batches`, and then the later attempts of their tasks, until every task has ended."""
        while batches:
            exchanges = [_create_exchange(batch) for batch in batches]
            self.worker.run_exchanges(exchanges)
            next_batches = []
            for batch, exchange in zip(batches, exchanges, strict=True):
                batch.apply_responses(_get_attempt_responses(exchange))
                tasks = [task for task, _, _ in batch.items]
                for task in tasks:
                    task.advance()
                next_batches += build_batches(tasks)
            batches = next_batches

    def run_task[Result](self, statement_id: str, strategy: Strategy[Result]) -> Task[Result]:
        """Run one strategy to its end."""
        task: Task[Any] = self.start_task(statement_id, strategy)
        self.run_batches(build_batches([task]))
        return task


def _create_exchange(batch: ProofBatch[Task[Any]]) -> Exchange:
    deadlines = [task.deadline for task, _, _ in batch.items]
    return Exchange(batch.request, deadlines[:1] * batch.request.support_count + deadlines)


def _get_attempt_responses(exchange: Exchange) -> list[Response]:
    """Return the responses after the support theorems. A rejected support theorem explains any later rejection."""
    request = exchange.request
    responses = [exchange.responses[index] for index in range(len(request.theorems))]
    attempt_responses = responses[request.support_count :]
    for theorem, response in zip(request.theorems[: request.support_count], responses, strict=False):
        if isinstance(response, Rejected):
            rejection = Rejected(response.cause, f"`{theorem.name}` could not be proved again: {response.message}")
            return [rejection if isinstance(later, Rejected) else later for later in attempt_responses]
    return attempt_responses
