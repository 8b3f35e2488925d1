"""Check statements on one worker."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from leanbridge.compiler.statement import compile_statement
from leanbridge.errors import SourceError
from leanbridge.exporter import source_printer
from leanbridge.kernel.declarations import Declaration, collect_declarations
from leanbridge.kernel.driver import Conclusion, ProofBatch, build_batches
from leanbridge.kernel.protocol import Request
from leanbridge.library.resolved import ResolvedStatement
from leanbridge.numerics.evaluator import Evaluator
from leanbridge.results import ClaimResult, Verdict, Verdicts
from leanbridge.runner.scheduler import Scheduler, Task
from leanbridge.strategies.automatic import needs_search, prove_automatically
from leanbridge.strategies.user_proof import ClaimEntry, ProofContext
from leanbridge.toolchain.worker import Worker

_MAX_PENDING_CHARACTERS = 100_000


@dataclass(frozen=True, slots=True)
class _StartedCheck:
    """A compiled statement, with a started task for each claim that evaluation decides."""

    statement_id: str
    entries: Sequence[ClaimEntry]
    evaluation_tasks: dict[ClaimEntry, Task[Conclusion]]


def check_statements(
    statements: Sequence[ResolvedStatement], timeout: float, worker: Worker
) -> Iterator[Verdicts | SourceError]:
    """Yield the verdicts of each statement, or the error that makes it invalid.

    The requests of small statements are sent together, because Python and Lean both run faster with fewer switches.
    """
    scheduler = Scheduler(worker, timeout)
    checks: list[_StartedCheck | SourceError] = []
    batches: list[ProofBatch[Task[Any]]] = []
    pending_characters = 0
    for count, statement in enumerate(statements, 1):
        try:
            check = _start_check(scheduler, statement)
            new_batches = build_batches(list(check.evaluation_tasks.values()))
        except SourceError as error:
            checks.append(error)
        else:
            checks.append(check)
            batches += new_batches
            pending_characters += sum(_estimate_size(batch.request) for batch in new_batches)
        if pending_characters > _MAX_PENDING_CHARACTERS or count == len(statements):
            scheduler.run_batches(batches)
            for started in checks:
                yield _finish_check(scheduler, started) if isinstance(started, _StartedCheck) else started
            checks, batches, pending_characters = [], [], 0


def _estimate_size(request: Request) -> int:
    definitions_size = sum(len(definition["value"]) for definition in request.definitions)
    return definitions_size + sum(len(theorem.proposition) for theorem in request.theorems)


def _start_check(scheduler: Scheduler, resolved: ResolvedStatement) -> _StartedCheck:
    """Compile and evaluate a statement. Raises `SourceError` if it is invalid."""
    statement_id, evaluator = resolved.statement.id.value, Evaluator()
    entries = []
    for source, claim in compile_statement(resolved).claims:
        unchecked = ClaimResult(source.name.value, source.claim.value.strip(), source.line, Verdict(source.expect))
        entries.append(ClaimEntry(claim, unchecked, source.proof))
    tasks = {
        entry: scheduler.start_task(statement_id, prove_automatically(entry.result.name, entry.claim, evaluator))
        for entry in entries
        if not entry.proof and not needs_search(entry.claim)
    }
    return _StartedCheck(statement_id, entries, tasks)


def _finish_check(scheduler: Scheduler, check: _StartedCheck) -> Verdicts:
    """Run the remaining claims one at a time, in order, as a user proof can cite those above it."""
    context = ProofContext(check.entries)
    for entry in check.entries:
        if entry in check.evaluation_tasks:
            task = check.evaluation_tasks[entry]
        elif entry.proof:
            task = scheduler.run_task(check.statement_id, context.prove_or_diagnose(entry))
        else:
            task = scheduler.run_task(check.statement_id, prove_automatically(entry.result.name, entry.claim))
        update_result(entry, task)
    declarations = collect_declarations(entry.claim for entry in check.entries if entry.result.theorem)
    definitions = [
        format_definition(declaration) for declaration in declarations if not declaration.function.in_prelude
    ]
    return Verdicts([entry.result for entry in check.entries], definitions)


def update_result(entry: ClaimEntry, task: Task[Conclusion]) -> None:
    """Replace the result of `entry` with the one that the driver builds from the finished `task`."""
    entry.result = task.build_result(
        entry.result, entry.claim, lambda proposition: source_printer.print_proposition(proposition, entry.claim.calls)
    )


def format_definition(declaration: Declaration) -> str:
    """Return a definition as Lean source. A table's rows are omitted, since the record has its file's digest."""
    if declaration.body.op == "table":
        return f"{source_printer.print_signature(declaration)} -- the rows of its data file"
    return source_printer.print_definition(declaration)
