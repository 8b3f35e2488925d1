"""The `goal`, `dojo export` and `dojo import` commands."""

from pathlib import Path

import click

from leanbridge import api
from leanbridge.cli.common import (
    jobs_option,
    out_option,
    path_argument,
    paths_argument,
    print_line,
    progress,
    timeout_option,
)
from leanbridge.cli.terminal import escape_control_characters, format_source_error
lazy from leanbridge.dojo import benchmark, import_proofs


@click.command()
@path_argument
@click.argument("claim")
def goal(path: Path, claim: str) -> None:
    """Print the Lean goal that a claim's `proof` must close."""
    print_line(escape_control_characters(api.goal(path, claim, progress=progress)))


@click.group()
def dojo() -> None:
    """Export unknown claims for external provers, and import their proofs."""


@dojo.command("export")
@paths_argument
@out_option
@jobs_option
def export_goals(paths: tuple[Path, ...], out: Path, jobs: int | None) -> None:
    """Write the unknown claims as a git repository of open goals, listed in LeanDojo's format."""
    exported = benchmark.export_goals(*paths, out=out, jobs=jobs, progress=progress)
    for error in exported.errors:
        print_line(format_source_error(error), err=True)
    print_line(
        escape_control_characters(
            f"Wrote {out}. Open goals listed in {out / benchmark.THEOREM_LIST_NAME}: {len(exported.theorems)}"
        )
    )
    raise click.exceptions.Exit(2 if exported.errors else 0)


@dojo.command("import")
@click.argument("candidates", type=Path)
@paths_argument
@jobs_option
@timeout_option
def import_candidates(candidates: Path, paths: tuple[Path, ...], jobs: int | None, timeout: float | None) -> None:
    """Check candidate proofs, and write the accepted ones into the statements."""
    import_result = import_proofs(candidates, *paths, jobs=jobs, timeout=timeout, progress=progress)
    for error in import_result.errors:
        print_line(format_source_error(error), err=True)
    for claim_result in import_result.claim_results:
        status = click.style("not written", fg="red") if claim_result.error else click.style("written", fg="green")
        print_line(
            f"{escape_control_characters(claim_result.path)}: {escape_control_characters(claim_result.claim)}: {status}"
        )
        for line in escape_control_characters(claim_result.error).splitlines():
            print_line(f"    {line}")
    for name in import_result.unmatched_names:
        print_line(escape_control_characters(f"{name}: no open goal has this name"))
    written_count = sum(not claim_result.error for claim_result in import_result.claim_results)
    print_line(
        f"Proofs written: {written_count}."
        + (" Run `leanbridge check` to update the records." if written_count else "")
    )
    raise click.exceptions.Exit(import_result.exit_status)
