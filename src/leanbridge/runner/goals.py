"""Inspect and attempt the goals of user proofs, after their statement has been checked."""

from collections.abc import Sequence
from dataclasses import dataclass

from leanbridge.compiler.statement import compile_statement
from leanbridge.exporter import source_printer
from leanbridge.ir import Node
from leanbridge.kernel.declarations import collect_declarations
from leanbridge.kernel.driver import Conclusion
from leanbridge.library.resolved import ResolvedStatement
from leanbridge.results import ClaimResult
from leanbridge.runner.scheduler import Scheduler
from leanbridge.runner.statement_check import format_definition, update_result
from leanbridge.strategies.proof_script import ProofScript
from leanbridge.strategies.user_proof import MAIN_GOAL, SIDE_CONDITIONS, ClaimEntry, ProofContext
from leanbridge.toolchain.worker import Worker


@dataclass(frozen=True, slots=True)
class Goals:
    """The initial proof state of a claim's `proof:` block, as Lean source."""

    definitions: list[str]
    lemmas: list[str]  # each as `name : statement`
    goals: dict[str, str]  # `claim` first; then `defined` and `inhabited`, unless automation proved them

    def __str__(self) -> str:
        goals = [f"⊢ {self.goals[MAIN_GOAL]}"]
        if len(self.goals) > 1:
            goals = [
                f"case {name}{f'  -- {SIDE_CONDITIONS[name]}' if name in SIDE_CONDITIONS else ''}\n⊢ {goal}"
                for name, goal in self.goals.items()
            ]
        context = ["\n".join(self.definitions), "\n".join(f"theorem {lemma}" for lemma in self.lemmas)]
        return "\n\n".join([*filter(None, context), *goals])


@dataclass(frozen=True, slots=True)
class ProofSession:
    """Runs the strategies of a `ProofContext` one at a time."""

    statement_id: str
    context: ProofContext
    scheduler: Scheduler

    def find_goals(self, entry: ClaimEntry) -> dict[str, Node]:
        """Return the goals that a user proof of `entry` must close, by name."""
        return self.scheduler.run_task(self.statement_id, self.context.find_obligations(entry)).return_value.goals

    def format_goals(self, entry: ClaimEntry) -> Goals:
        """Return the goals of `entry`, with the definitions and lemmas that its proof can use."""
        goals = self.find_goals(entry)
        return Goals(
            [format_definition(declaration) for declaration in collect_declarations(self.context.get_scope(entry))],
            [lemma.format_signature() for lemma in self.context.list_lemmas(entry)],
            {name: source_printer.print_proposition(goal, entry.claim.calls) for name, goal in goals.items()},
        )

    def try_goal(self, entry: ClaimEntry, goal: str, proof: ProofScript) -> Conclusion:
        """Run `proof` on one goal of `entry`. This gives no verdict."""
        return self.scheduler.run_task(self.statement_id, self.context.prove_goal(entry, goal, proof)).return_value

    def check_user_proof(self, entry: ClaimEntry) -> bool:
        """Check `entry.proof`, replace `entry.result`, and return whether the claim has its expected verdict."""
        update_result(entry, self.scheduler.run_task(self.statement_id, self.context.prove_by_user_proof(entry)))
        return entry.result.as_expected


def open_proof_session(
    resolved: ResolvedStatement, results: Sequence[ClaimResult], timeout: float, worker: Worker
) -> ProofSession:
    """Return a session for a statement whose claims have `results`."""
    claims = zip(compile_statement(resolved).claims, results, strict=True)
    entries = [ClaimEntry(claim, result, source.proof) for (source, claim), result in claims]
    return ProofSession(resolved.statement.id.value, ProofContext(entries), Scheduler(worker, timeout))
