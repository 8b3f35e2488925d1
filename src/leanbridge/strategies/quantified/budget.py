"""The step budget of a search. It counts steps instead of time, so a search is deterministic."""

from collections.abc import Callable

from leanbridge.deadline import check_deadline
from leanbridge.numerics.values import ResourceLimitError


class StepBudget:
    """The steps spent and their limit. One step takes roughly ten microseconds."""

    def __init__(self, limit: int) -> None:
        self.spent = 0
        self.limit = limit

    def spend(self, steps: int) -> None:
        """Add `steps` to `spent`. Raises `ResourceLimitError` if that exceeds `limit`, and checks the deadline."""
        check_deadline()
        self.spent += steps
        if self.spent > self.limit:
            raise ResourceLimitError(f"the search exceeded its limit of {self.limit:,} steps")

    def run_with_limit[Result](self, steps: int, search: Callable[[], Result | None]) -> Result | None:
        """Run `search` for at most `steps` more steps. Return `None` if it exceeds any resource limit."""
        outer_limit = self.limit
        self.limit = min(outer_limit, self.spent + steps)
        try:
            return search() if self.spent < outer_limit else None
        except ResourceLimitError:
            return None
        finally:
            self.limit = outer_limit
