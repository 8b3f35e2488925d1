"""The data model of a statement."""

from dataclasses import dataclass, field
from pathlib import Path

from leanbridge.errors import UsageError
from leanbridge.source_text import Text

KINDS = ("example", "counterexample", "false-statement", "definition", "lemma", "theorem")
PROVENANCE_VALUES = ("literature-sourced", "ai-adapted", "ai-generated", "human", "unspecified")
VERDICTS = ("proved", "refuted", "undefined", "vacuous")


@dataclass(slots=True)
class WrittenClaim:
    """A claim's source text and its expected verdict."""

    name: Text
    line: int
    claim: Text
    expect: str
    proof: Text | None = None
    text: Text | None = None


@dataclass(slots=True)
class Provenance:
    """The `provenance` of the statement and of its proof. It does not affect verdicts."""

    statement: str = "unspecified"
    proof: str = "unspecified"
    pipeline: str | None = None
    source_text: Text | None = None  # locates the `provenance` mapping, for errors


@dataclass(slots=True)
class Citation:
    """A citation: one entry of `sources`."""

    cite: Text
    url: Text | None = None


@dataclass(slots=True)
class Fact:
    """A fact or assumption that steps may cite, and the ids of the statements that it comes from."""

    label: Text
    text: Text | None
    uses: list[Text]


@dataclass(slots=True)
class Step:
    """One step of the written argument."""

    id: Text
    by: list[Text]
    text: Text | None
    claims: list[Text]


@dataclass(slots=True)
class Assignment:
    """One entry of `inputs` or `symbols`."""

    name: Text
    value: Text


@dataclass(frozen=True, slots=True)
class CsvOptions:
    """The options of a `data` entry. `None` means that the reader infers the value, or rejects an ambiguous file."""

    header: bool | None = None
    delimiter: str | None = None  # " " matches any run of whitespace
    decimal: str | None = None
    skip_lines: int | None = None
    skip_empty_rows: bool | None = None
    missing: tuple[str, ...] = ()  # cells that are missing, in addition to empty cells and an unquoted NA
    types: tuple[tuple[str, str], ...] = ()  # column names, each with "number" or "string"


@dataclass(slots=True)
class DataDeclaration(Assignment):
    """One entry of `data`. `value` is the path of the CSV file."""

    options: CsvOptions = CsvOptions()


@dataclass(frozen=True, slots=True)
class Location:
    """Where a statement comes from. Positions within it are carried by each `Text`."""

    label: str  # as errors show it
    path: Path | None = None  # the file that holds exactly this statement
    line: int = 1  # on which the statement starts

    @classmethod
    def from_path(cls, path: Path) -> Location:
        """Return the location of a statement file."""
        return cls(str(path), path)


@dataclass(slots=True)
class Statement:
    """One parsed statement."""

    location: Location
    digest: str  # SHA-256 of the source
    id: Text
    topic: str
    kind: str = "example"
    title: Text | None = None
    text: Text | None = None
    provenance: Provenance = field(default_factory=Provenance)
    sources: list[Citation] = field(default_factory=list)
    uses: list[Text] = field(default_factory=list)
    facts: list[Fact] = field(default_factory=list)
    symbols: list[Assignment] = field(default_factory=list)
    inputs: list[Assignment] = field(default_factory=list)
    data: list[DataDeclaration] = field(default_factory=list)
    let: Text | None = None
    claims: list[WrittenClaim] = field(default_factory=list)
    steps: list[Step] = field(default_factory=list)

    @property
    def path(self) -> Path:
        """The statement's file. Raises `UsageError` if it is not a file of its own."""
        if self.location.path is None:
            raise UsageError(f"the statement `{self.id.value}` in {self.location.label} is not a statement file")
        return self.location.path


@dataclass(frozen=True, slots=True)
class PartialStatement:
    """The keys and values of an invalid file that could be read, whose notation can still be checked."""

    statement: Statement
    has_all_definitions: bool  # whether each name that the notation may use is defined in `statement` itself
