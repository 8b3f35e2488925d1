"""The options that write a run's results in CI report formats."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import wraps
from pathlib import Path
from typing import Any

import click

from leanbridge.cli.common import print_line
from leanbridge.cli.terminal import format_totals
from leanbridge.errors import UsageError
from leanbridge.results import Report
lazy from leanbridge.reporting import cases, github, junit, markdown
lazy from leanbridge.reporting.cases import Suite


@dataclass(slots=True)
class ReportOptions:
    """The report formats that were requested in addition to the log."""

    junit: Path | None
    summary: Path | None
    annotations: bool

    def write_reports(
        self,
        log: str,
        report: Report,
        *,
        suites: Sequence[Suite] = (),
        totals: Sequence[str] = (),
        log_is_json: bool = False,
    ) -> None:
        """Print `log`, and write each requested format. `suites` and `totals` are appended to those of `report`."""
        if log_is_json or not self.annotations:
            print_line(log)
        if not (self.junit or self.summary or self.annotations):
            return
        suites = [*cases.build_suites(report), *suites]
        if self.annotations:
            print_line(github.format_annotated_log("" if log_is_json else log, suites), err=log_is_json)
        if self.junit:
            _write_file(self.junit, junit.format_junit_xml(suites))
        if self.summary:
            # Other commands of the same job step may have written to this file, perhaps without a final newline.
            _write_file(
                self.summary, "\n" + markdown.format_job_summary([format_totals(report), *totals], suites), mode="a"
            )


def _write_file(path: Path, content: str, mode: str = "w") -> None:
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with path.open(mode) as file:
            file.write(content)
    except OSError as error:
        raise UsageError(f"{path} cannot be written: {error.strerror}") from None


def add_report_options(command: Callable[..., None]) -> Callable[..., None]:
    """Add the report options to `command`, which receives them as `outputs`."""

    @click.option("--junit", type=Path, metavar="FILE", help="Write JUnit XML, with a test for each claim.")
    @click.option("--summary", type=Path, metavar="FILE", help="Append a job summary in Markdown.")
    @click.option("--annotations", is_flag=True, help="Have GitHub Actions show each failure at its line.")
    @wraps(command)
    def wrapper(*, junit: Path | None, summary: Path | None, annotations: bool, **other_options: Any) -> None:
        command(outputs=ReportOptions(junit, summary, annotations), **other_options)

    return wrapper
