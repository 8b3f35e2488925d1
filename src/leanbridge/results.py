"""The immutable results of a check."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from enum import StrEnum, auto
from pathlib import Path
from typing import Any

from leanbridge.errors import SourceError


class _PlainStrEnum(StrEnum):
    """An enum whose members also print as plain strings inside a list or a dictionary."""

    __repr__ = str.__repr__


class Verdict(_PlainStrEnum):
    """The status of a claim. Each but `UNKNOWN` rests on a theorem that the kernel accepted."""

    PROVED = auto()
    REFUTED = auto()
    UNDEFINED = auto()
    VACUOUS = auto()
    UNKNOWN = auto()


class Status(_PlainStrEnum):
    """The status of a statement."""

    VERIFIED = auto()
    FAILED = auto()
    UNCHECKED = auto()
    INVALID = auto()


@dataclass(frozen=True, slots=True)
class ClaimResult:
    """A claim and its verdict."""

    name: str
    text: str
    line: int
    expect: Verdict
    status: Verdict = Verdict.UNKNOWN
    message: str = ""
    counterexample: Mapping[str, str] | None = None
    theorem: str | None = None  # the theorem's name in Lean
    statement: str | None = None  # the theorem's proposition, as Lean source
    axioms: Sequence[str] = field(default_factory=list)
    proof: str | None = None  # the tactic script; `None` for a proof by kernel evaluation
    repeatable: bool = True  # false after a timeout or a crash
    lemmas: Sequence[Sequence[str]] | None = None  # that a user proof cites: each `name : statement` and its script

    def __post_init__(self) -> None:
        # A result that is decoded from JSON gets plain strings.
        object.__setattr__(self, "expect", Verdict(self.expect))
        object.__setattr__(self, "status", Verdict(self.status))

    @property
    def as_expected(self) -> bool:
        """Whether `status` equals `expect`."""
        return self.status == self.expect

    def format_explanation(self) -> list[str]:
        """Return the lines of `message`, followed by the counterexample unless the message contains it."""
        assignments = [f"{name} = {value}" for name, value in (self.counterexample or {}).items()]
        lines = self.message.splitlines()
        if not all(assignment in self.message for assignment in assignments):
            lines.append("counterexample: " + ", ".join(assignments))
        return lines

    def to_json(self) -> dict[str, Any]:
        """Return this claim's entry in the output of `check --json`."""
        entry = {
            "name": self.name,
            "status": self.status.value,
            "expect": self.expect.value,
            "line": self.line,
            "message": self.message,
        }
        counterexample = {"counterexample": dict(self.counterexample)} if self.counterexample else {}
        return {**entry, **counterexample, "theorem": self.theorem, "axioms": list(self.axioms)}


@dataclass(frozen=True, slots=True)
class Verdicts:
    """The part of a `StatementResult` that needs Lean, and that the cache stores."""

    claims: Sequence[ClaimResult] = field(default_factory=list)
    definitions: Sequence[str] = field(default_factory=list)  # that the theorems mention, as Lean source


@dataclass(frozen=True, slots=True)
class StatementResult:
    """The result of checking one statement."""

    id: str
    path: Path
    claims: Sequence[ClaimResult] = field(default_factory=list)
    definitions: Sequence[str] = field(default_factory=list)
    errors: Sequence[SourceError] = field(default_factory=list)  # why the statement is invalid
    precheck: Sequence[SourceError] = field(default_factory=list)  # the problems in its written argument
    cached: bool = False
    record_differs: bool = False  # set by a check with `frozen=True`
    record_changes: Sequence[str] = field(default_factory=list)  # a description of each difference
    record_error: str | None = None  # why the record could not be read or written

    @property
    def status(self) -> Status:
        """`verified`, `failed`, `unchecked` or `invalid`."""
        if self.errors:
            return Status.INVALID
        if self.precheck or not all(claim.as_expected for claim in self.claims):
            return Status.FAILED
        return Status.VERIFIED if self.claims else Status.UNCHECKED

    @property
    def exit_status(self) -> int:
        """0, 1 or 2, as the command line reports it."""
        if self.errors or self.record_error:
            return 2
        return 1 if self.status == Status.FAILED or self.record_differs else 0

    def to_json(self) -> dict[str, Any]:
        """Return this statement's entry in the output of `check --json`."""
        entry: dict[str, Any] = {"id": self.id, "path": str(self.path), "status": self.status.value}
        entry["errors"] = [_serialize_error(error, self.path) for error in self.errors]
        entry["precheck"] = [_serialize_error(problem, self.path) for problem in self.precheck]
        entry["claims"] = [claim.to_json() for claim in self.claims]
        if self.record_error or self.record_differs:
            entry["record"] = self.record_error or "the record is not what this run finds"
        if self.record_changes:
            entry["changes"] = list(self.record_changes)
        return entry


def _serialize_error(error: SourceError, statement_path: Path) -> dict[str, Any]:
    position = error.position
    message = error.message if position.path == str(statement_path) else str(error)
    return {"line": position.line, "column": position.column, "message": message}


@dataclass(frozen=True, slots=True)
class RecordWarning:
    """An orphaned record, or a statement that awaits `leanbridge migrate`."""

    path: Path
    message: str
    is_failure: bool  # in a check with `frozen=True`


@dataclass(frozen=True, slots=True)
class Report:
    """The results of one check, in the order of the files."""

    statements: Sequence[StatementResult]
    warnings: Sequence[RecordWarning] = ()

    @property
    def exit_status(self) -> int:
        """The highest exit status of any statement, and at least 1 if a warning is a failure."""
        minimum = 1 if any(warning.is_failure for warning in self.warnings) else 0
        return max([minimum, *(statement.exit_status for statement in self.statements)])

    @property
    def ok(self) -> bool:
        """Whether `exit_status` is 0."""
        return self.exit_status == 0

    def to_json(self) -> dict[str, Any]:
        """Return the output of `check --json`."""
        report = {"statements": [statement.to_json() for statement in self.statements]}
        if self.warnings:
            report["warnings"] = [{"path": str(warning.path), "message": warning.message} for warning in self.warnings]
        return report
