"""Human-readable terminal output."""

import re
import sys
import time
from collections import Counter
from collections.abc import Sequence

import click

from leanbridge.errors import SourceError
from leanbridge.results import ClaimResult, Report, StatementResult

_COLOURS = {"verified": "green", "failed": "red", "invalid": "red", "unchecked": "yellow"}
_CONTROL_CHARACTER = re.compile("[\x00-\x09\x0b-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069]")
_EXCERPT_WIDTH = 120
_MAX_LISTED = 30
_LOG_INTERVAL_SECONDS = 5.0


def escape_control_characters(text: object) -> str:
    """Escape the characters of `text` that a terminal would interpret."""
    return _CONTROL_CHARACTER.sub(lambda match: " " if match[0] == "\t" else repr(match[0])[1:-1], str(text))


class ProgressLine:
    """A status line on standard error. On a terminal it is updated in place; in a log it is rate-limited."""

    def __init__(self) -> None:
        self._is_terminal = sys.stderr.isatty()
        self._last_update_time = time.monotonic()
        self._is_visible = False

    def __call__(self, message: str) -> None:
        """Display `message`. A counter update, which ends in `]`, may be dropped by the rate limit."""
        now = time.monotonic()
        if message.endswith("]") and now - self._last_update_time < (
            0.1 if self._is_terminal else _LOG_INTERVAL_SECONDS
        ):
            return
        self._last_update_time = now
        self.clear()
        self._is_visible = self._is_terminal and message.endswith("]")
        click.echo(escape_control_characters(message), nl=not self._is_visible, err=True)

    def clear(self) -> None:
        """Erase the line from the terminal."""
        if self._is_visible:
            click.echo("\r\x1b[K", nl=False, err=True)
            self._is_visible = False


def format_source_error(error: SourceError, label: str = "error") -> str:
    """Format `error` with its source line, and carets under its position."""
    position = error.position
    message, _, details = escape_control_characters(error.message).partition("\n")
    lines = [
        click.style(f"{escape_control_characters(position.path)}:{position.line}:{position.column}: ", bold=True)
        + click.style(f"{label}: ", fg="red", bold=True)
        + message
    ]
    if position.excerpt:
        start = max(0, position.column - _EXCERPT_WIDTH + 40) if len(position.excerpt) > _EXCERPT_WIDTH else 0
        margin = " " * len(str(position.line))
        indent = " " * len(escape_control_characters(position.excerpt[start : position.column - 1]))
        carets = click.style("^" * min(position.width, _EXCERPT_WIDTH - len(indent)), fg="red", bold=True)
        lines += [
            f" {position.line} | {escape_control_characters(position.excerpt[start : start + _EXCERPT_WIDTH])}",
            f" {margin} | {indent}{carets}",
        ]
    return "\n".join(lines + [f"    {line}" for line in details.splitlines()])


def pluralize(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def _format_claim(statement: StatementResult, claim: ClaimResult) -> str:
    colour = "green" if claim.as_expected else "yellow" if claim.status == "unknown" else "red"
    heading = f"{escape_control_characters(claim.name)}: {click.style(claim.status, fg=colour)}"
    if not claim.as_expected:
        heading = f"{escape_control_characters(statement.path)}:{claim.line}: {heading}, expected {claim.expect}"
    return "\n".join(
        [f"  {heading}", *(f"    {escape_control_characters(line)}" for line in claim.format_explanation())]
    )


def _format_status_counts(noun: str, statuses: Sequence[str]) -> str:
    return f"{pluralize(len(statuses), noun)}: " + ", ".join(
        f"{count:,} {status}" for status, count in Counter(statuses).most_common()
    )


def format_report(report: Report, *, verbose: bool = False) -> str:
    """Format the statements and the totals. Past `_MAX_LISTED`, only failures are listed unless `verbose`."""
    lines = []
    statements = report.statements
    for statement in statements:
        if not (verbose or statement.exit_status or len(statements) <= _MAX_LISTED):
            continue
        status = click.style(f"{statement.status:9}", fg=_COLOURS[statement.status], bold=True)
        claims = f" ({pluralize(len(statement.claims), 'claim')})" if statement.claims else ""
        lines.append(f"{status} {escape_control_characters(statement.path)}{claims}")
        lines += map(format_source_error, statement.errors)
        lines += (format_source_error(problem, "precheck") for problem in statement.precheck)
        list_all_claims = verbose or (len(statements) == 1 and len(statement.claims) <= _MAX_LISTED)
        lines += [
            _format_claim(statement, claim) for claim in statement.claims if list_all_claims or not claim.as_expected
        ]
        if statement.record_differs:
            lines.append("  its record differs from this run's results; run `leanbridge check` and commit the record")
            lines += (f"    {escape_control_characters(change)}" for change in statement.record_changes)
        if statement.record_error:
            lines.append(
                f"  {click.style('error:', fg='red', bold=True)} {escape_control_characters(statement.record_error)}"
            )
    for warning in report.warnings:
        label, color = ("error", "red") if warning.is_failure else ("warning", "yellow")
        path, message = map(escape_control_characters, (warning.path, warning.message))
        lines.append(f"{path}: {click.style(f'{label}:', fg=color, bold=True)} {message}")
    return "\n".join([*lines, format_totals(report)])


def format_totals(report: Report) -> str:
    """Format the number of statements and claims with each status."""
    summary = _format_status_counts("statement", [statement.status for statement in report.statements])
    verdicts = [claim.status for statement in report.statements for claim in statement.claims]
    return f"{summary}; {_format_status_counts('claim', verdicts)}" if verdicts else summary.removesuffix(": ")
