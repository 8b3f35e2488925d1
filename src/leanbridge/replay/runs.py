"""The implementation of `leanbridge replay` and `leanbridge nightly`."""

import tempfile
from contextlib import nullcontext
from dataclasses import replace
from pathlib import Path

from leanbridge import api
from leanbridge.errors import UsageError
from leanbridge.library.selection import select_statement_files
from leanbridge.records.renames import report_orphaned_records
from leanbridge.replay.project import Project
from leanbridge.replay.verify import ReplayResult, verify_project
from leanbridge.runner.checker import Checker
from leanbridge.runner.loading import CheckedStatement, PathLike
from leanbridge.toolchain.install import Progress


def run_replay(
    *paths: PathLike,
    keep: PathLike | None = None,
    jobs: int | None = None,
    timeout: float | None = None,
    progress: Progress | None = None,
) -> ReplayResult:
    """Check statements and replay their verdicts. `keep` names a new directory in which the project is kept."""
    if keep and Path(keep).exists() and (not Path(keep).is_dir() or any(Path(keep).iterdir())):
        raise UsageError(f"{keep} is not empty; a replay needs a clean build, so choose a new directory")
    with Checker(jobs=jobs, timeout=timeout, progress=progress) as checker:
        checked = checker.run(paths)
    return _export_and_verify(checker, checked, keep)


def run_nightly(
    *paths: PathLike,
    out: PathLike,
    jobs: int | None = None,
    timeout: float | None = None,
    progress: Progress | None = None,
) -> ReplayResult:
    """Check without the cache, compare the records, write the site to `out`, and replay the verdicts."""
    with Checker(jobs=jobs, timeout=timeout, progress=progress) as checker:
        checked = checker.run(paths, cache=False)
        checker.create_record_writer(frozen=True).update_records(checked)
    api.build_site(*paths, out=out, jobs=jobs, timeout=timeout, progress=progress)
    result = _export_and_verify(checker, checked)
    warnings = report_orphaned_records(select_statement_files(paths).orphaned_records, frozen=True)
    return replace(result, report=replace(result.report, warnings=warnings))


def _export_and_verify(checker: Checker, checked: list[CheckedStatement], keep: PathLike | None = None) -> ReplayResult:
    try:
        with nullcontext(keep) if keep else tempfile.TemporaryDirectory(prefix="leanbridge-replay-") as directory:
            report = api.write_export(checked, directory)
            project = Project(
                Path(directory).absolute(), checker.installation.toolchain, checker.jobs, checker.progress
            )
            return verify_project(project, report)
    except OSError as error:
        raise UsageError(f"the replay's directory cannot be written: {error}") from None
