"""A run modelled as test suites, from which every report format is generated."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import Literal

from leanbridge.errors import Position, SourceError
from leanbridge.results import ClaimResult, Report, StatementResult

type Outcome = Literal["passed", "failed", "error", "skipped"]
# Names of the test cases that are not claims.
FILE, PRECHECK, RECORD = "(file)", "(precheck)", "(record)"


@dataclass(frozen=True, slots=True)
class Finding:
    """A problem, with its position if it is in a user's file."""

    message: str
    position: Position | None = None

    def __str__(self) -> str:
        return f"{self.position.path}:{self.position.line}: {self.message}" if self.position else self.message


@dataclass(slots=True)
class Case:
    """One test."""

    name: str
    outcome: Outcome = "passed"
    findings: list[Finding] = field(default_factory=list)
    position: Position | None = None


@dataclass(slots=True)
class Suite:
    """The tests of one statement, or of one stage of a run."""

    name: str
    cases: list[Case]


def escape_nonprintable(text: object) -> str:
    """Escape every non-printable character of `text` except the newline, as XML and logs require."""
    return "".join(
        character if character.isprintable() or character == "\n" else repr(character)[1:-1] for character in str(text)
    )


def build_claim_case(statement: StatementResult, claim: ClaimResult) -> Case:
    """Return the case of `claim`, which passes if the claim has its expected verdict."""
    position = Position(str(statement.path), claim.line)
    if claim.as_expected:
        return Case(claim.name, position=position)
    lines = [f"{claim.status}, expected {claim.expect}: {claim.text}", *claim.format_explanation()]
    return Case(claim.name, "failed", [Finding("\n".join(lines), position)], position)


def _build_error_case(name: str, outcome: Outcome, errors: Sequence[SourceError]) -> Case:
    return Case(name, outcome, [Finding(error.message, error.position) for error in errors], errors[0].position)


def build_statement_cases(statement: StatementResult) -> list[Case]:
    """Return a case for each claim, and one each for file, precheck and record problems."""
    file_position = Position(str(statement.path))
    cases = [build_claim_case(statement, claim) for claim in statement.claims]
    if statement.errors:
        cases.append(_build_error_case(FILE, "error", statement.errors))
    elif not cases:
        cases.append(Case(FILE, "skipped", position=file_position))
    if statement.precheck:
        cases.append(_build_error_case(PRECHECK, "failed", statement.precheck))
    if statement.record_error:
        cases.append(Case(RECORD, "error", [Finding(statement.record_error, file_position)], file_position))
    elif statement.record_differs:
        lines = ["its record differs from this run's results", *statement.record_changes]
        cases.append(Case(RECORD, "failed", [Finding("\n".join(lines), file_position)], file_position))
    return cases


def build_suites(report: Report) -> list[Suite]:
    """Return a suite for each statement, and one for the warnings that are failures."""
    suites = [Suite(statement.id, build_statement_cases(statement)) for statement in report.statements]
    findings = [
        Finding(warning.message, Position(str(warning.path))) for warning in report.warnings if warning.is_failure
    ]
    return [*suites, Suite("(library)", [Case("records", "failed", findings)])] if findings else suites


def iterate_findings(suites: Iterable[Suite]) -> Iterator[tuple[str, Finding]]:
    """Yield each finding, with a title made of its suite's and case's names."""
    for suite in suites:
        for case in suite.cases:
            for finding in case.findings:
                yield f"{suite.name}: {case.name}", finding
