"""Options and helpers that several commands share."""

from pathlib import Path

import click

from leanbridge.cli.terminal import ProgressLine, format_report
from leanbridge.results import Report

progress = ProgressLine()


def _parse_assignments(_: click.Context, __: click.Parameter, assignments: tuple[str, ...]) -> dict[str, str]:
    pairs = [text.partition("=") for text in assignments]
    if not all(name.strip() and value.strip() for name, _, value in pairs):
        raise click.BadParameter("expected NAME=VALUE, such as n=250")
    return {name.strip(): value for name, _, value in pairs}


paths_argument = click.argument("paths", nargs=-1, type=Path, metavar="[PATH]...")
path_argument = click.argument("path", type=Path)
out_option = click.option("--out", required=True, type=Path, metavar="DIR", help="The output directory.")
jobs_option = click.option(
    "--jobs", "-j", type=click.IntRange(1, 1024), metavar="N", help="Lean processes (default: the cores)."
)
timeout_option = click.option(
    "--timeout", type=click.FloatRange(0, min_open=True), metavar="SECONDS", help="Wall-clock limit for one claim."
)
set_option = click.option(
    "--set",
    "inputs",
    multiple=True,
    callback=_parse_assignments,
    metavar="NAME=VALUE",
    help="Change an input for this run; no record is written.",
)


def print_line(text: str, *, err: bool = False) -> None:
    """Clear the progress line, and print `text`."""
    progress.clear()
    click.echo(text, err=err)


def exit_with_report(report: Report, *, verbose: bool = False) -> None:
    """Print `report`, and exit with its status."""
    print_line(format_report(report, verbose=verbose))
    raise click.exceptions.Exit(report.exit_status)
