"""The wall-clock limit on all the work for one claim."""

import math
import time
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass

_expiry_time: ContextVar[float] = ContextVar("expiry_time", default=math.inf)  # on the monotonic clock


class DeadlineExceededError(BaseException):
    """The current claim has no time left.

    It is not an `Exception`, so that no solver or fallback takes it for an ordinary, repeatable failure.
    """


@dataclass(slots=True)
class Deadline:
    """A claim's `timeout` in seconds. Claims are checked in batches, so only time spent on this claim counts."""

    timeout: float
    elapsed: float = 0.0

    @property
    def remaining_seconds(self) -> float:
        """The time left, which is negative after the deadline."""
        return self.timeout - self.elapsed

    @contextmanager
    def activate(self) -> Iterator[None]:
        """Count the block's duration as elapsed, and make this the deadline that `check_deadline` tests in it."""
        start_time = time.monotonic()
        token = _expiry_time.set(start_time + self.remaining_seconds)
        try:
            yield
        finally:
            _expiry_time.reset(token)
            self.elapsed += time.monotonic() - start_time


def get_remaining_seconds() -> float:
    """Return the time until the active deadline: 0 after it, and infinity if there is none."""
    return max(0.0, _expiry_time.get() - time.monotonic())


def check_deadline() -> None:
    """Raise `DeadlineExceededError` if the active deadline has passed."""
    if time.monotonic() >= _expiry_time.get():
        raise DeadlineExceededError
