"""`leanbridge migrate`."""

from pathlib import Path

import click

from leanbridge import api
from leanbridge.cli.common import jobs_option, paths_argument, print_line, progress, timeout_option
from leanbridge.cli.terminal import escape_control_characters, format_report


@click.command()
@paths_argument
@jobs_option
@timeout_option
def migrate(paths: tuple[Path, ...], jobs: int | None, timeout: float | None) -> None:
    """Rewrite statements and records of an earlier release so that they keep their meaning."""
    report = api.migrate(*paths, jobs=jobs, timeout=timeout, progress=progress)
    if not report.check.statements:
        print_line("Nothing to migrate.")
        return
    lines = [f"Rewrote {path}" for path in report.rewritten_files]
    if report.changed_claims:
        lines.append("These claims cannot keep their verdicts. Correct each one, and have it reviewed again:")
        lines += (
            f"  {claim.path}: {claim.name}: was {claim.old_verdict}, is now {claim.new_verdict}"
            for claim in report.changed_claims
        )
    print_line("\n".join([*map(escape_control_characters, lines), format_report(report.check)]))
    raise click.exceptions.Exit(report.exit_status)
