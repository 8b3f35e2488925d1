"""Complete the results of loaded statements: from the verdict cache or an executor, then the precheck."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from itertools import count

from leanbridge.errors import SourceError
from leanbridge.library.resolved import ResolvedStatement
from leanbridge.prose.precheck import run_precheck
from leanbridge.runner.cache import VerdictCache
from leanbridge.runner.executor import Outcome, OutcomeCallback
from leanbridge.runner.loading import CheckedStatement
from leanbridge.toolchain.install import Progress


@dataclass(frozen=True, slots=True)
class CheckPipeline:
    """The stages of one run. With `reads_cache=False`, verdicts are stored but not looked up."""

    cache: VerdictCache
    execute: Callable[[Sequence[ResolvedStatement], OutcomeCallback], None]
    progress: Progress
    reads_cache: bool

    def check_entries(
        self, entries: Sequence[CheckedStatement], on_result: Callable[[CheckedStatement], None] = lambda _: None
    ) -> None:
        """Set the result of each entry and pass it to `on_result`, while Lean works on the remaining ones."""
        pending: list[tuple[CheckedStatement, ResolvedStatement, bytes]] = []
        deferred: list[CheckedStatement] = []  # no record may change until Lean has shown that it works
        for entry in entries:
            if entry.resolved:
                key = self.cache.compute_statement_key(entry.resolved.manifest)
                if not (self.reads_cache and (verdicts := self.cache.load_verdicts(key))):
                    pending.append((entry, entry.resolved, key))
                    continue
                entry.result = replace(
                    entry.result, claims=verdicts.claims, definitions=verdicts.definitions, cached=True
                )
            deferred.append(entry)
        completed_count = count(1)

        def finish_entry(entry: CheckedStatement) -> None:
            if entry.resolved and not entry.result.errors:
                problems = run_precheck(entry.resolved.statement, entry.library, entry.referenced_ids)
                entry.result = replace(entry.result, precheck=problems)
            on_result(entry)

        def receive_outcome(index: int, outcome: Outcome) -> None:
            entry, _, key = pending[index]
            if isinstance(outcome, SourceError):
                entry.result = replace(entry.result, errors=outcome.list_errors())
            else:
                entry.result = replace(entry.result, claims=outcome.claims, definitions=outcome.definitions)
                self.cache.store_verdicts(key, outcome)
            if entry.result.claims:
                finish_entry(entry)
            else:
                deferred.append(entry)
            self.progress(f"Checking statements [{next(completed_count)}/{len(pending)}]")

        if pending:
            self.execute([resolved for _, resolved, _ in pending], receive_outcome)
        for entry in deferred:
            finish_entry(entry)
