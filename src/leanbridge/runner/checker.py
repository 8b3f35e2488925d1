"""`Checker`, which runs a check from the selection of files to their records."""

import os
from collections.abc import Iterator, Mapping, Sequence
from contextlib import closing, contextmanager
from functools import cached_property, partial
from typing import Self

from leanbridge import limits
from leanbridge.errors import UsageError
from leanbridge.library.resolved import ResolvedStatement
from leanbridge.library.selection import select_statement_files
from leanbridge.records.renames import carry_over_reviews, report_orphaned_records
from leanbridge.results import Report
from leanbridge.runner import incremental
from leanbridge.runner.cache import VerdictCache
from leanbridge.runner.executor import Executor, OutcomeCallback
from leanbridge.runner.loading import CheckedStatement, PathLike, load_files, load_sources, load_statements
from leanbridge.runner.local_executor import select_local_executor
from leanbridge.runner.pipeline import CheckPipeline
from leanbridge.runner.pool import WorkerPool
from leanbridge.runner.recording import RecordWriter
from leanbridge.toolchain.build import Installation, ensure_installed
from leanbridge.toolchain.install import Progress
lazy from leanbridge.runner.dask_executor import DaskExecutor
lazy from leanbridge.sources.in_memory import MappingSource, YamlTextSource


class Checker:
    """Keeps Lean workers warm from one check to the next. Use it in a `with` block, or call `close`.

    `jobs` is the number of Lean processes (default: the cores). `timeout` is the wall-clock limit for one
    claim, in seconds. `progress` is called with status messages during long operations. With `scheduler`, the address
    of a Dask scheduler, the checks run on its workers.
    """

    def __init__(
        self,
        *,
        jobs: int | None = None,
        timeout: float | None = None,
        scheduler: str | None = None,
        progress: Progress | None = None,
    ) -> None:
        if (jobs is not None and jobs < 1) or (timeout is not None and not timeout > 0):
            raise UsageError("the number of jobs and the timeout must be positive")
        self.jobs = jobs or os.process_cpu_count() or 1
        self.timeout = min(timeout or limits.DEFAULT_TIMEOUT_SECONDS, 1e8)
        self.scheduler = scheduler
        self.progress: Progress = progress or (lambda _: None)

    @cached_property
    def installation(self) -> Installation:
        """Lean and the built library, which are set up on first use."""
        return ensure_installed(self.progress)

    @cached_property
    def pool(self) -> WorkerPool:
        """The pool of Lean workers."""
        return WorkerPool(self.installation, self.jobs)

    def check(
        self,
        *paths: PathLike,
        inputs: Mapping[str, object] | None = None,
        cache: bool = True,
        frozen: bool = False,
        write: bool = True,
        shard: tuple[int, int] = (1, 1),
    ) -> Report:
        """Check files and directories (default `statements/`) and write their records.

        `inputs` changes inputs for this run, and no record is written. With `frozen`, records are compared instead
        of written. With `write=False` they are neither. `shard=(i, n)` takes every `n`th file, from the `i`th.
        """
        if not 1 <= shard[0] <= shard[1]:
            raise UsageError("a shard I/N needs 1 <= I <= N")
        if frozen and inputs:
            raise UsageError(
                "`--frozen` cannot be combined with `--set` (`frozen=True` with `inputs`): "
                "a record holds the results for the statement's own inputs"
            )
        shard_slice = slice(shard[0] - 1, None, shard[1])
        if inputs or not (write or frozen):
            entries = self.run_loaded(load_statements(paths, inputs or {})[shard_slice], cache=cache)
            return Report([entry.result for entry in entries])
        selection = select_statement_files(paths)
        files = selection.files[shard_slice]
        with self._open_pipeline(cache=cache) as pipeline:
            cached = incremental.load_cached_results(pipeline.cache, files) if cache else {}
            if not frozen:
                for path in carry_over_reviews(selection.files, [file for file in files if file.path not in cached]):
                    cached.pop(path, None)
            changed = [file for file in files if file.path not in cached]
            self._select_executor(len(changed)).prepare()
            entries = load_files(changed)
            store_manifest = partial(incremental.store_manifest, pipeline.cache)
            lean_version = self.installation.toolchain.version
            writer = RecordWriter(lean_version, pipeline.check_entries, frozen=frozen, on_cacheable=store_manifest)
            pipeline.check_entries(entries, writer.submit)
            writer.finish([*cached.values(), *(entry.result for entry in entries)])
        results = cached | {entry.result.path: entry.result for entry in entries}
        warnings = writer.warnings + report_orphaned_records(selection.orphaned_records, frozen=frozen)
        return Report([results[file.path] for file in files], warnings)

    def check_source(
        self,
        source: str | Mapping[str, object] | Sequence[Mapping[str, object]],
        *,
        label: str = "<string>",
        line_offset: int = 0,
        library: PathLike | None = None,
        cache: bool = True,
    ) -> Report:
        """Check statements that are not files: YAML documents separated by `---`, or mappings. No record is written.

        Errors name `label`, and add `line_offset` to the lines of a string. The statements may use each other, and
        the statements and data files in the directory `library`.
        """
        statement_source = (
            YamlTextSource(source, label, line_offset) if isinstance(source, str) else MappingSource(source, label)
        )
        entries = self.run_loaded(load_sources([statement_source], library), cache=cache)
        if not entries:
            raise UsageError(f"no statement was found in {label}")
        return Report([entry.result for entry in entries])

    def run(
        self, paths: Sequence[PathLike], *, inputs: Mapping[str, object] | None = None, cache: bool = True
    ) -> list[CheckedStatement]:
        """Check the statements in `paths` without accessing their records."""
        return self.run_loaded(load_statements(paths, inputs or {}), cache=cache)

    def run_loaded(self, entries: list[CheckedStatement], *, cache: bool = True) -> list[CheckedStatement]:
        """Set the results of loaded statements, and return `entries`."""
        with self._open_pipeline(cache=cache) as pipeline:
            pipeline.check_entries(entries)
        return entries

    def create_record_writer(self, *, frozen: bool = False) -> RecordWriter:
        """Return a writer for the records of statements that `run` or `run_loaded` has checked."""
        return RecordWriter(self.installation.toolchain.version, self.run_loaded, frozen=frozen)

    @contextmanager
    def _open_pipeline(self, *, cache: bool) -> Iterator[CheckPipeline]:
        # Only verdicts from this machine's kernel may be cached.
        with closing(VerdictCache(self.installation.toolchain, read_only=bool(self.scheduler))) as verdict_cache:
            yield CheckPipeline(verdict_cache, self._execute, self.progress, reads_cache=cache)

    def _execute(self, statements: Sequence[ResolvedStatement], on_outcome: OutcomeCallback) -> None:
        try:
            self._select_executor(len(statements)).execute(statements, self.timeout, on_outcome)
        except BaseException:
            self.close()
            raise

    def _select_executor(self, statement_count: int) -> Executor:
        if self.scheduler:
            return DaskExecutor(self.scheduler, self.installation.toolchain, self.progress)
        return select_local_executor(self.pool, statement_count)

    def close(self) -> None:
        """Stop the workers. A later check starts new ones."""
        if pool := self.__dict__.pop("pool", None):
            pool.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()
