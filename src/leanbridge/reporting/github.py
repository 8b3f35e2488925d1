"""GitHub Actions workflow commands that annotate each failure at its line."""

import os
import secrets
from collections.abc import Iterable

from leanbridge.reporting.cases import Finding, Suite, escape_nonprintable, iterate_findings


def _escape_data(text: object) -> str:
    return escape_nonprintable(text).replace("%", "%25").replace("\n", "%0A")


def _escape_property(text: object) -> str:
    return _escape_data(text).replace(":", "%3A").replace(",", "%2C")


def _format_annotation(title: str, finding: Finding) -> str:
    properties: dict[str, object] = {"title": title}
    if position := finding.position:
        file = os.path.relpath(position.path, os.environ.get("GITHUB_WORKSPACE") or os.curdir)
        properties = {"file": file, "line": position.line, "col": position.column, **properties}
    property_list = ",".join(f"{name}={_escape_property(value)}" for name, value in properties.items())
    return f"::error {property_list}::{_escape_data(finding.message)}"


def format_annotated_log(log: str, suites: Iterable[Suite]) -> str:
    """Return `log`, then an annotation for each finding. Commands are disabled within `log`, which quotes user text."""
    token = secrets.token_hex(16)
    log_lines = [f"::stop-commands::{token}", log, f"::{token}::"] if log else []
    return "\n".join([*log_lines, *(_format_annotation(title, finding) for title, finding in iterate_findings(suites))])
