"""A job summary in Markdown. User text appears only in code spans and blocks, where markup and mentions are inert."""

import re
from collections.abc import Sequence

from leanbridge.reporting.cases import Finding, Suite, escape_nonprintable, iterate_findings

# GitHub drops a summary of more than 1 MiB.
_MAX_LISTED_FINDINGS = 100
_MAX_CHARACTERS = 1500


def _prepare_code(text: str) -> tuple[str, str]:
    """Return a backtick fence longer than any run in `text`, and `text` escaped and truncated."""
    escaped = escape_nonprintable(text)
    escaped = escaped if len(escaped) <= _MAX_CHARACTERS else escaped[:_MAX_CHARACTERS] + "…"
    return "`" * max([3, *(len(run) + 1 for run in re.findall("`+", escaped))]), escaped


def _format_finding(title: str, finding: Finding) -> str:
    location = f" ({finding.position.path}:{finding.position.line})" if finding.position else ""
    delimiter, heading = _prepare_code(f"{title}{location}".replace("\n", " "))
    fence, message = _prepare_code(finding.message)
    return f"### {delimiter} {heading} {delimiter}\n\n{fence}text\n{message}\n{fence}"


def format_job_summary(totals: Sequence[str], suites: Sequence[Suite]) -> str:
    """Return a heading, `totals` and the findings. `totals` is not escaped, so it must hold no user text."""
    findings = list(iterate_findings(suites))
    state = f"{len(findings):,} failed" if findings else "all passed"
    blocks = [f"## leanbridge: {state}", "\n".join(f"- {line}" for line in totals)]
    blocks += [_format_finding(title, finding) for title, finding in findings[:_MAX_LISTED_FINDINGS]]
    if len(findings) > _MAX_LISTED_FINDINGS:
        blocks.append(f"The log has the other {len(findings) - _MAX_LISTED_FINDINGS:,}.")
    return "\n\n".join(blocks) + "\n"
