"""A statement together with the statements and data files that it depends on."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path

from leanbridge.errors import SourceError
from leanbridge.library.manifest import DataDependency, Manifest
from leanbridge.source_text import Text
from leanbridge.sources.model import Statement


@dataclass(slots=True)
class DataFile:
    """The content of a data file."""

    path: Path
    name: str  # the path relative to the library root
    content: bytes
    digest: str


@dataclass(frozen=True, slots=True, eq=False, weakref_slot=True)
class ResolvedStatement:
    """A statement with everything that its verdicts depend on. Checking it reads no file."""

    statement: Statement
    uses: list[ResolvedStatement] = field(default_factory=list, repr=False)
    data: dict[str, DataFile] = field(default_factory=dict)
    overrides: Mapping[str, str] = field(default_factory=dict)  # the inputs that `--set` changes
    manifest: Manifest = field(init=False)

    def __post_init__(self) -> None:
        statement = self.statement
        manifest = Manifest(
            statement.id.value,
            statement.digest,
            {used.manifest.id: used.manifest.digest for used in self.uses},
            tuple(
                DataDependency(entry.value.value, file.name, file.digest)
                for entry, file in zip(statement.data, self.data.values(), strict=True)
            ),
            dict(self.overrides),
        )
        object.__setattr__(self, "manifest", manifest)

    def compute_closure(self) -> list[ResolvedStatement]:
        """Return the transitive closure of `uses` in postorder, which ends with this statement."""
        postorder: dict[ResolvedStatement, None] = {}
        stack = [(self, iter(self.uses))]
        while stack:
            if used := next((used for used in stack[-1][1] if used not in postorder), None):
                stack.append((used, iter(used.uses)))
            else:
                postorder[stack.pop()[0]] = None
        return list(postorder)


def build_dependency_error(name: Text, error: SourceError) -> SourceError:
    """Return the error for a `uses` entry `name` whose statement is invalid. It quotes the root cause."""
    root_cause = error.message.partition(" is invalid: ")[2] or str(error)
    return name.make_error(f"`{name.value}` is invalid: {root_cause}")
