"""The result of `leanbridge migrate`."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from leanbridge.results import Report


@dataclass(frozen=True, slots=True)
class ChangedClaim:
    """A claim whose verdict the migration cannot keep."""

    path: Path
    name: str
    old_verdict: str
    new_verdict: str  # `invalid` if the statement is


@dataclass(frozen=True, slots=True)
class MigrationReport:
    """What a migration changed, and what it could not keep."""

    rewritten_files: Sequence[Path]
    changed_claims: Sequence[ChangedClaim]
    check: Report  # the check of the migrated statements, which wrote their records

    @property
    def exit_status(self) -> int:
        """2 if a statement is invalid or a file is inaccessible, 1 if a verdict or a reading changed, otherwise 0."""
        if any(result.errors or result.record_error for result in self.check.statements):
            return 2
        return 1 if self.changed_claims or self.check.warnings else 0
