"""The public functions, on which the commands are built."""

from collections.abc import Callable, Mapping
from pathlib import Path

from leanbridge.errors import UsageError, suggest_name
from leanbridge.library.discovery import SUFFIXES
from leanbridge.library.resolved import ResolvedStatement
from leanbridge.library.selection import SelectedFile
from leanbridge.records.renames import carry_over_reviews
from leanbridge.records.store import RecordError
from leanbridge.recursion import run_with_large_stack
from leanbridge.results import Report, StatementResult
from leanbridge.runner.checker import Checker
from leanbridge.runner.loading import CheckedStatement, PathLike, load_statements
from leanbridge.toolchain.build import Installation, ensure_installed
from leanbridge.toolchain.install import Progress
lazy from leanbridge.compiler.statement import compile_statement
lazy from leanbridge.exporter.lake_project import render_project, write_project
lazy from leanbridge.migration.migrate import migrate_paths
lazy from leanbridge.migration.report import MigrationReport
lazy from leanbridge.numerics.proposal import describe_value
lazy from leanbridge.runner.goals import Goals, open_proof_session
lazy from leanbridge.site.catalogue import build_catalogue
lazy from leanbridge.site.pages import Site
lazy from leanbridge.site.server import LiveSite, start_live_site
lazy from leanbridge.site.static_site import write_site
lazy from leanbridge.source_text import Text
lazy from leanbridge.syntax.parser import parse_expression
lazy from leanbridge.toolchain.worker import Worker


def check(
    *paths: PathLike,
    inputs: Mapping[str, object] | None = None,
    cache: bool = True,
    frozen: bool = False,
    write: bool = True,
    shard: tuple[int, int] = (1, 1),
    scheduler: str | None = None,
    jobs: int | None = None,
    timeout: float | None = None,
    progress: Progress | None = None,
) -> Report:
    """Check statements once. See `Checker` for the options, and to reuse Lean processes between checks."""
    with Checker(jobs=jobs, timeout=timeout, scheduler=scheduler, progress=progress) as checker:
        return checker.check(*paths, inputs=inputs, cache=cache, frozen=frozen, write=write, shard=shard)


def setup(*, progress: Progress | None = None) -> Installation:
    """Find or install Lean, and build or repair the support library."""
    return ensure_installed(progress or (lambda _: None), repair=True)


def new(path: PathLike) -> Path:
    """Create a statement file from the template, and return its path. Raises `UsageError` if it exists."""
    file = Path(path) if Path(path).suffix.lower() in SUFFIXES else Path(f"{Path(path)}.yaml")
    try:
        file.parent.mkdir(parents=True, exist_ok=True)
        with file.open("xb") as target:
            target.write((Path(__file__).parent / "sources" / "template.yaml").read_bytes())
    except OSError as error:
        raise UsageError(
            f"{file} already exists" if file.exists() else f"{file} cannot be written: {error.strerror}"
        ) from None
    return file


def evaluate(path: PathLike, expression: str, *, inputs: Mapping[str, object] | None = None) -> str:
    """Return the value of `expression` over a statement's definitions, computed in Python. It is not a verdict."""
    resolved = _load_valid_statement(path, inputs or {})

    def compute_value() -> str:
        syntax = parse_expression(Text.from_string(expression, "expression"))
        return describe_value(compile_statement(resolved, claims=False).program.compile_expression(syntax).body)

    return run_with_large_stack(compute_value)


def goal(path: PathLike, claim: str, *, progress: Progress | None = None) -> Goals:
    """Return the goals that the `proof` of `claim` must close, with the definitions and lemmas in scope."""
    claim_names = [source_claim.name.value for source_claim in _load_valid_statement(path, {}).statement.claims]
    if claim not in claim_names:
        raise UsageError(f"{path} has no claim `{claim}`{suggest_name(claim, claim_names)}")
    with Checker(jobs=1, progress=progress) as checker:
        entry = checker.run([path])[0]
        resolved, claims, timeout = _require_valid(entry), entry.result.claims, checker.timeout

        def build_goals(worker: Worker) -> Goals:
            session = open_proof_session(resolved, claims, timeout, worker)
            return session.format_goals(session.context.entries[claim_names.index(claim)])

        return checker.pool.submit(build_goals).result()


def export(*paths: PathLike, out: PathLike, jobs: int | None = None, progress: Progress | None = None) -> Report:
    """Check statements, and write the valid ones as a Lake project with a theorem for each verdict."""
    with Checker(jobs=jobs, progress=progress) as checker:
        checked = checker.run(paths)
    return write_export(checked, out)


def write_export(checked: list[CheckedStatement], out: PathLike) -> Report:
    """Write the Lake project of statements that are already checked."""
    valid_statements = [
        (entry.resolved, entry.result) for entry in checked if entry.resolved and not entry.result.errors
    ]
    files = run_with_large_stack(
        lambda: render_project([(compile_statement(resolved), result) for resolved, result in valid_statements])
    )
    write_project(files, Path(out))
    return Report([entry.result for entry in checked])


def build_site(
    *paths: PathLike,
    out: PathLike,
    jobs: int | None = None,
    timeout: float | None = None,
    progress: Progress | None = None,
) -> Report:
    """Check statements, and write the static site for them and their dependencies to `out`. No record is written."""
    with Checker(jobs=jobs, timeout=timeout, progress=progress) as checker:
        catalogue = build_catalogue(checker, paths)
    job_count = checker.jobs
    run_with_large_stack(lambda: write_site(Site(catalogue).files, Path(out), job_count))
    return catalogue.report


def serve(
    *paths: PathLike,
    port: int | None = None,
    jobs: int | None = None,
    timeout: float | None = None,
    progress: Progress | None = None,
    on_check: Callable[[Report], None] | None = None,
) -> LiveSite:
    """Start serving the live site on loopback, and return it: see its `url`, `wait` and `close`.

    `port` defaults to 8000, or a free port if that is in use. `on_check` receives the report of each check.
    """
    checker = Checker(jobs=jobs, timeout=timeout, progress=progress)
    return start_live_site(checker, paths, port, on_check or (lambda _: None))


def review(
    path: PathLike, *, role: str, by: str, verdict: str, note: str | None = None, progress: Progress | None = None
) -> StatementResult:
    """Update a statement's record, and store an external review in it."""
    with Checker(progress=progress) as checker:
        entry = checker.run([_require_file(path)])[0]
        _require_valid(entry)
        carry_over_reviews([SelectedFile(entry.result.path, entry.library)], [])
        checker.create_record_writer().add_review(entry, role, by, verdict, note)
    if entry.result.record_error:
        raise RecordError(entry.result.record_error)
    return entry.result


def migrate(
    *paths: PathLike, jobs: int | None = None, timeout: float | None = None, progress: Progress | None = None
) -> MigrationReport:
    """Rewrite statements and records of an earlier release so that they keep their meaning and their reviews."""
    with Checker(jobs=jobs, timeout=timeout, progress=progress) as checker:
        return migrate_paths(checker, paths)


def _load_valid_statement(path: PathLike, inputs: Mapping[str, object]) -> ResolvedStatement:
    return _require_valid(load_statements([_require_file(path)], inputs)[0])


def _require_file(path: PathLike) -> PathLike:
    if Path(path).is_dir():
        raise UsageError(f"{path} is a directory; specify one statement file")
    return path


def _require_valid(entry: CheckedStatement) -> ResolvedStatement:
    if entry.result.errors or entry.resolved is None:
        raise entry.result.errors[0]
    return entry.resolved
