"""The `init`, `schema`, `replay` and `nightly` commands."""

from pathlib import Path

import click

from leanbridge.cli.common import jobs_option, out_option, paths_argument, print_line, progress, timeout_option
from leanbridge.cli.outputs import ReportOptions, add_report_options
from leanbridge.cli.terminal import escape_control_characters, format_report
lazy from leanbridge.replay import runs
lazy from leanbridge.replay.verify import ReplayResult
lazy from leanbridge.scaffold.project import SCHEMA_PATH, create_scaffold


@click.command()
@click.argument("directory", type=Path, default=".", metavar="[DIR]")
@click.option("--source", metavar="URL", help="What the workflow's pip installs (default: this copy of leanbridge).")
def init(directory: Path, source: str | None) -> None:
    """Start a library, with settings for editors, pre-commit and GitHub Actions."""
    for name, is_new in create_scaffold(directory, source).items():
        print_line(
            escape_control_characters(f"Wrote {directory / name}" if is_new else f"Kept {directory / name} as it is")
        )
    print_line(escape_control_characters(f"Next: leanbridge check {directory / 'statements'}"))


@click.command()
def schema() -> None:
    """Print the JSON Schema of statement files."""
    print_line(SCHEMA_PATH.read_text().rstrip())


@click.command()
@paths_argument
@click.option("--keep", type=Path, metavar="DIR", help="Build in this new directory, and keep it.")
@jobs_option
@timeout_option
@add_report_options
def replay(
    paths: tuple[Path, ...], keep: Path | None, jobs: int | None, timeout: float | None, outputs: ReportOptions
) -> None:
    """Confirm every verdict with a clean `lake build` and `leanchecker`."""
    _exit_with_replay_result(runs.run_replay(*paths, keep=keep, jobs=jobs, timeout=timeout, progress=progress), outputs)


@click.command()
@paths_argument
@out_option
@jobs_option
@timeout_option
@add_report_options
def nightly(
    paths: tuple[Path, ...], out: Path, jobs: int | None, timeout: float | None, outputs: ReportOptions
) -> None:
    """Check without the cache, compare the records, write the site, and replay."""
    _exit_with_replay_result(runs.run_nightly(*paths, out=out, jobs=jobs, timeout=timeout, progress=progress), outputs)


def _exit_with_replay_result(result: ReplayResult, outputs: ReportOptions) -> None:
    suites = result.build_suites()
    findings = [
        click.style(f"{case.name}: ", fg="red", bold=True) + escape_control_characters(finding).replace("\n", "\n    ")
        for suite in suites
        for case in suite.cases
        for finding in case.findings
    ]
    log = "\n".join([format_report(result.report), *findings, str(result)])
    outputs.write_reports(log, result.report, suites=suites, totals=[str(result)])
    raise click.exceptions.Exit(result.exit_status)
