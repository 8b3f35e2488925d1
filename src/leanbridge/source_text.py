"""Strings that map their characters back to positions in a source file."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice

from leanbridge.errors import Position, SourceError

type Span = tuple[int, int]  # a start index and an exclusive end index


@dataclass(frozen=True, slots=True)
class SourceFile:
    """Source text, and the path or label that errors show for it."""

    path: str
    content: str
    line_offset: int = 0  # the number of lines that precede `content` in an enclosing document

    def get_position(self, index: int, width: int = 1) -> Position:
        """Return the line and column of `content[index]`."""
        line_start = self.content.rfind("\n", 0, index) + 1
        excerpt = self.content[line_start:].partition("\n")[0]
        column = index - line_start
        width = max(1, min(width, len(excerpt) - column))
        return Position(
            self.path, self.line_offset + self.content.count("\n", 0, index) + 1, column + 1, width, excerpt
        )


@dataclass(slots=True)
class Text:
    """A string value, and the index in `file.content` at which its source starts."""

    value: str
    file: SourceFile
    index: int = 0

    @classmethod
    def from_string(cls, value: str, label: str) -> Text:
        """Create a text that has no enclosing file, such as a command-line argument."""
        return cls(value, SourceFile(label, value))

    def iter_source_spans(self) -> Iterator[Span]:
        """Yield the source span of each non-whitespace character of `value`. Readers may change whitespace."""
        content, search_start = self.file.content, self.index
        for character in self.value:
            if not character.isspace():
                if (index := content.find(character, search_start)) >= 0:
                    search_start = index + 1
                yield max(search_start - 1, self.index), search_start

    def get_position(self, start: int = 0, end: int | None = None) -> Position:
        """Return the source position of `value[start:end]`."""
        index = self.index
        for span in islice(self.iter_source_spans(), count_non_whitespace(self.value[: start + 1])):
            index = span[0]
        return self.file.get_position(index, (len(self.value) if end is None else end) - start)

    def make_error(self, message: str, start: int = 0, end: int | None = None) -> SourceError:
        """Create an error located at `value[start:end]`."""
        return SourceError(message, self.get_position(start, end))


def count_non_whitespace(string: str) -> int:
    """Count the characters of `string` that are not whitespace."""
    return sum(map(len, string.split()))
