"""One request in transit: its responses so far, its deadlines, and what to send again after a worker fails."""

import time
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import batched
from typing import Any

import msgspec

from leanbridge import limits
from leanbridge.deadline import Deadline
from leanbridge.kernel.protocol import Accepted, Cause, Described, Rejected, Request, Response
from leanbridge.toolchain.channel import Channel, Failure, WorkerFailureError

_CONJUNCTION_SIZE = 16  # the kernel's memory grows with the total work of a conjunction
_CONJUNCTION_TIME_FRACTION = 0.25  # so that one slow conjunct leaves the others most of their time


class ConjunctionFailed(msgspec.Struct, tag=True):
    """The worker's notice that it now checks the theorems of a conjunction one at a time."""


_DECODER = msgspec.json.Decoder(Accepted | Rejected | Described | ConjunctionFailed)


@dataclass(slots=True)
class Exchange:
    """A request with the deadline of each theorem. `responses` maps a theorem's index to its response."""

    request: Request
    deadlines: Sequence[Deadline]
    responses: dict[int, Response] = field(default_factory=dict)
    _allows_conjunctions: bool = True
    _crashed_indices: set[int] = field(default_factory=set)

    def reject_expired(self) -> None:
        """Reject each pending theorem whose deadline has passed."""
        for index in self.get_pending_indices():
            if (deadline := self.deadlines[index]).remaining_seconds <= 0:
                self.responses[index] = _reject_for_timeout(deadline)

    def get_pending_indices(self) -> list[int]:
        """Return the indices of the theorems that have no response."""
        return [index for index in range(len(self.request.theorems)) if index not in self.responses]

    def _get_conjunction_size(self) -> int:
        needs_tactics = any(theorem.script or theorem.query for theorem in self.request.theorems)
        return _CONJUNCTION_SIZE if self._allows_conjunctions and not needs_tactics else 1

    def build_message(self) -> dict[str, Any]:
        """Return the message that requests the pending theorems."""
        return {
            "statementId": self.request.statement_id,
            "definitions": self.request.definitions,
            "theorems": [self.request.theorems[index] for index in self.get_pending_indices()],
            "tacticHeartbeats": limits.TACTIC_HEARTBEATS,
            "evaluationHeartbeats": limits.KERNEL_HEARTBEATS,
            "stagedHeartbeats": limits.STAGED_HEARTBEATS,
            "conjunctionSize": self._get_conjunction_size(),
            "conjunctionHeartbeats": limits.KERNEL_HEARTBEATS
            if self.request.shares_decomposition
            else min(limits.SHARED_HEARTBEATS, limits.KERNEL_HEARTBEATS),
        }

    def receive_responses(self, channel: Channel) -> None:
        """Read the responses to `build_message`. A `WorkerFailureError` is recorded, then raised again."""
        for indices in batched(self.get_pending_indices(), self._get_conjunction_size(), strict=False):
            if len(indices) > 1:
                self._receive(channel, indices)
            for index in indices:
                if index not in self.responses:
                    self._receive(channel, [index])

    def _receive(self, channel: Channel, indices: Sequence[int]) -> None:
        """Read one message about the theorems at `indices`, and count the wait against each of their deadlines."""
        is_conjunction = len(indices) > 1
        timeout = min(self.deadlines[index].remaining_seconds for index in indices)
        start_time = time.monotonic()
        try:
            message = channel.receive(_DECODER, timeout * _CONJUNCTION_TIME_FRACTION if is_conjunction else timeout)
            if is_conjunction and isinstance(message, ConjunctionFailed):
                return
            expected_name = self.request.get_full_name(self.request.theorems[indices[0]])
            if isinstance(message, ConjunctionFailed) or message.name != expected_name:
                raise WorkerFailureError(Failure.CRASH)  # its later responses would be out of order too
            self.responses[indices[0]] = message
        except WorkerFailureError as error:
            if is_conjunction:  # any conjunct may be the cause, so each is sent again on its own
                self._allows_conjunctions = False
            else:
                self._record_failure(indices[0], error.failure)
            raise
        finally:
            elapsed = time.monotonic() - start_time
            for index in indices:
                self.deadlines[index].elapsed += elapsed

    def _record_failure(self, index: int, failure: Failure) -> None:
        """Reject the theorem at `index`, unless this is its first crash."""
        if failure == Failure.TIMEOUT:
            rejection = _reject_for_timeout(self.deadlines[index])
        elif failure == Failure.MEMORY:
            megabytes = limits.get_worker_memory_limit() // 2**20
            rejection = Rejected(Cause.CRASH, f"Lean exceeded the memory cap of {megabytes:,} MB")
        elif index in self._crashed_indices:
            rejection = Rejected(Cause.CRASH, "Lean crashed twice on it, perhaps for lack of memory")
        else:
            self._crashed_indices.add(index)
            if self.request.support_count:  # a new worker has none of the theorems that this one cites
                self.responses.clear()
            return
        for rejected_index in self.get_pending_indices() if self.request.support_count else [index]:
            self.responses[rejected_index] = rejection


def _reject_for_timeout(deadline: Deadline) -> Rejected:
    return Rejected(Cause.TIMEOUT, f"the timeout of {deadline.timeout:g} s was reached")
