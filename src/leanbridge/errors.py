"""The errors that leanbridge raises, and the source positions that they carry."""

from collections.abc import Iterable
from dataclasses import dataclass
lazy import difflib

from leanbridge import limits


class LeanbridgeError(Exception):
    """The base class of every error that leanbridge raises for its callers."""


class UsageError(LeanbridgeError):
    """An argument is invalid, such as a path, option or name that does not exist."""


class LeanUnavailable(LeanbridgeError):
    """Lean is not installed, has an unsupported version, or fails to run. The message gives the fix."""


@dataclass(frozen=True, slots=True)
class Position:
    """A span within one source line. `line` and `column` are 1-based; `excerpt` is the text of the line."""

    path: str
    line: int = 1
    column: int = 1
    width: int = 1
    excerpt: str = ""


class SourceError(LeanbridgeError):
    """An error at a known source position."""

    def __init__(self, message: str, position: Position) -> None:
        super().__init__(message, position)
        self.message = message
        self.position = position
        self.other_errors: list[SourceError] = []  # independent errors in the same statement
        self.partial_result: object = None  # what could be read in spite of the errors

    def list_errors(self) -> list[SourceError]:
        """Return this error and the others, in the order of their positions."""
        return sorted([self, *self.other_errors], key=lambda error: (error.position.line, error.position.column))

    def __str__(self) -> str:
        position = self.position
        return f"{position.path}:{position.line}:{position.column}: {self.message}"


class FatalSourceError(SourceError):
    """An error after which the search for further errors stops, such as an exceeded limit."""


class FollowOnError(Exception):
    """Something depends on a definition whose error is already collected."""


class ErrorCollector:
    """Collects independent errors: `with collector:` records an error in its block, and continues after the block."""

    def __init__(self) -> None:
        self.errors: dict[Position, SourceError] = {}
        self._failure_count = 0

    def add_error(self, error: SourceError) -> None:
        """Record `error` and its `other_errors`. Raises them all at a fatal one, or at the limit."""
        for each in (error, *error.other_errors):
            self.errors.setdefault(each.position, each)
        self._failure_count += 1
        if isinstance(error, FatalSourceError) or self._failure_count >= limits.MAX_REPORTED_ERRORS:
            self.raise_errors()

    def raise_errors(self, partial_result: object = None) -> None:
        """Raise the first error, if there is one, with the rest as its `other_errors`."""
        if self.errors:
            first, *others = self.errors.values()
            first.other_errors = others[: limits.MAX_REPORTED_ERRORS - 1]
            first.partial_result = partial_result
            raise first from None

    def __enter__(self) -> None:
        pass

    def __exit__(self, _: object, error: BaseException | None, __: object) -> bool:
        if isinstance(error, SourceError):
            self.add_error(error)
        return isinstance(error, SourceError | FollowOnError)


def suggest_name(word: str, choices: Iterable[str]) -> str:
    """Return a "did you mean" suffix with the choice most similar to `word`, or "" if none is similar."""
    choices_by_casefold = {choice.casefold(): choice for choice in choices}
    matches = difflib.get_close_matches(word[:100].casefold(), choices_by_casefold, n=1)
    return f"; did you mean `{choices_by_casefold[matches[0]]}`?" if matches else ""
