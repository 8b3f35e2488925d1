"""The `setup`, `new`, `eval`, `export` and `review` commands."""

from pathlib import Path

import click

from leanbridge import api
from leanbridge.cli.common import (
    exit_with_report,
    jobs_option,
    out_option,
    path_argument,
    paths_argument,
    print_line,
    progress,
    set_option,
)
from leanbridge.cli.terminal import escape_control_characters
from leanbridge.library.discovery import get_record_path
from leanbridge.records.reviews import REVIEW_VERDICTS, ROLES
from leanbridge.records.store import read_record


@click.command()
def setup() -> None:
    """Find or install Lean, and build the support library."""
    installation = api.setup(progress=progress)
    lean = installation.toolchain
    print_line(escape_control_characters(f"Lean {lean.version} in {lean.prefix}\nLibrary in {installation.directory}"))


@click.command()
@path_argument
def new(path: Path) -> None:
    """Start a statement from a commented template."""
    file = api.new(path)
    print_line(escape_control_characters(f"Wrote {file}. Edit it, then run: leanbridge check {file}"))


@click.command("eval", context_settings={"ignore_unknown_options": True})
@path_argument
@click.argument("expression")
@set_option
def evaluate(path: Path, expression: str, inputs: dict[str, str]) -> None:
    """Evaluate an expression in Python, without Lean."""
    print_line(
        escape_control_characters(api.evaluate(path, expression, inputs=inputs))
        + click.style("  (unchecked: computed without Lean)", dim=True)
    )


@click.command()
@paths_argument
@out_option
@jobs_option
def export(paths: tuple[Path, ...], out: Path, jobs: int | None) -> None:
    """Write a Lake project that `lake build` checks with no Python."""
    report = api.export(*paths, out=out, jobs=jobs, progress=progress)
    print_line(escape_control_characters(f"Wrote {out}; run `lake build` there."))
    exit_with_report(report)


@click.command()
@path_argument
@click.option("--role", required=True, type=click.Choice(ROLES, case_sensitive=False))
@click.option("--by", required=True, metavar="NAME", help="The person or model that reviewed it.")
@click.option("--verdict", required=True, type=click.Choice(REVIEW_VERDICTS, case_sensitive=False))
@click.option("--note", help="The reviewer's comment.")
def review(path: Path, role: str, by: str, verdict: str, note: str | None) -> None:
    """Store an external review in a statement's record."""
    api.review(path, role=role, by=by, verdict=verdict, note=note, progress=progress)
    print_line(escape_control_characters(f"Stored in {get_record_path(path)}: {role} {verdict} ({by})"))
    stored = read_record(get_record_path(path))
    if stored and all(review["stale"] for review in stored.reviews):
        print_line("The review is stale, because a statement that is cited under `facts` fails.")
