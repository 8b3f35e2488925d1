"""Iterate over the statements with `unknown` claims, and name their goals for external provers."""

from collections.abc import Callable, Sequence
from functools import partial

from leanbridge.errors import UsageError
from leanbridge.kernel import names
from leanbridge.library.resolved import ResolvedStatement
from leanbridge.runner.checker import Checker
from leanbridge.runner.goals import ProofSession, open_proof_session
from leanbridge.runner.loading import CheckedStatement
from leanbridge.strategies.user_proof import ClaimEntry
from leanbridge.toolchain.worker import Worker


def get_full_name(proofs: ProofSession, entry: ClaimEntry, goal: str) -> str:
    """Return the fully qualified Lean name of `goal`."""
    return f"{names.get_namespace(proofs.statement_id)}.{names.quote_name(proofs.context.get_goal_name(entry, goal))}"


def map_open_statements[Result](
    checker: Checker, checked: Sequence[CheckedStatement], task: Callable[[ResolvedStatement, ProofSession], Result]
) -> list[tuple[CheckedStatement, Result]]:
    """Call `task` on a worker for each statement that has an `unknown` claim."""

    timeout = checker.timeout  # the task must be picklable, so it cannot refer to `checker`

    def run_task(resolved: ResolvedStatement, statement: CheckedStatement, worker: Worker) -> Result:
        return task(resolved, open_proof_session(resolved, statement.result.claims, timeout, worker))

    open_statements = [entry for entry in checked if any(claim.status == "unknown" for claim in entry.result.claims)]
    if len({entry.result.id for entry in open_statements}) < len(open_statements):
        raise UsageError("statements of different libraries share an id; pass one library at a time")
    futures = [
        (entry, checker.pool.submit(partial(run_task, entry.resolved, entry)))
        for entry in open_statements
        if entry.resolved
    ]
    return [(entry, future.result()) for entry, future in futures]
