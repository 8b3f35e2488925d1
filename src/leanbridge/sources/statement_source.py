"""The interface of everything that holds statements, and its implementation for a YAML file."""

from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Protocol

from leanbridge.errors import SourceError
from leanbridge.sources.model import Location, Statement
from leanbridge.sources.yaml_reader import parse_statement


@dataclass(frozen=True, slots=True)
class InvalidStatement:
    """A statement that could not be parsed. It does not affect the others in its source."""

    location: Location
    id: str
    error: SourceError


class StatementSource(Protocol):
    """A file, document, notebook cell or string that holds any number of statements."""

    def read_statements(self) -> Iterator[Statement | InvalidStatement]:
        """Yield the statements in source order, with positions in the enclosing document."""
        ...


@dataclass(frozen=True, slots=True)
class YamlFileSource:
    """A statement file with the bytes `content`."""

    path: Path
    content: bytes

    def read_statements(self) -> Iterator[Statement | InvalidStatement]:
        """Yield the file's one statement."""
        try:
            yield parse_statement(self.content, self.path)
        except SourceError as error:
            yield InvalidStatement(Location.from_path(self.path), self.path.stem, error)
