"""Resolve the ids and data paths of the statements in one library."""

import os
import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path

from leanbridge import limits
from leanbridge.errors import Position, SourceError, suggest_name
from leanbridge.files import compute_text_digest
from leanbridge.library.discovery import DirectoryScan, get_record_path, scan_directory
from leanbridge.library.resolved import DataFile, ResolvedStatement, build_dependency_error
from leanbridge.source_text import Text
from leanbridge.sources import files
from leanbridge.sources.model import Statement
from leanbridge.sources.statement_source import InvalidStatement, YamlFileSource

_ID_KEY = re.compile(rb"""\bid["']?\s*:""", re.IGNORECASE)
_STARTS_UNINDENTED = re.compile(rb"(?:#[ -~]*\n|\r?\n)*[a-z]+:")
_INDENTED_LINE = re.compile(rb"\n[ -][ -~]*")


@dataclass(slots=True, eq=False)
class _FileState:
    """The memoized stages of loading one statement file."""

    path: Path
    content: bytes | SourceError | None = None
    cached_id: str | None = None
    statement: Statement | SourceError | None = None
    overrides: Mapping[str, str] = field(default_factory=dict)
    resolved: ResolvedStatement | SourceError | None = None


class Library:
    """The statements below the directory `root`. Each file is read at most once.

    `contents` replaces what is on disk for the given statement files.
    """

    def __init__(self, root: Path, contents: Mapping[Path, bytes] = frozendict()) -> None:
        self.root = root
        self._files = {os.path.abspath(path): _FileState(path, content) for path, content in contents.items()}
        self._data_files: dict[Path, DataFile] = {}

    @property
    def description(self) -> str:
        """The name of this library in error messages."""
        return str(self.root)

    def _get_state(self, path: Path) -> _FileState:
        key = os.path.abspath(path)
        if key not in self._files:
            self._files[key] = _FileState(path)
        return self._files[key]

    def get_canonical_path(self, path: Path) -> Path:
        """Return the same object for every relative or absolute spelling of `path`."""
        return self._get_state(path).path

    def set_cached_id(self, path: Path, statement_id: str) -> None:
        """Supply the id of the file at `path`, so that it need not be parsed."""
        self._get_state(path).cached_id = statement_id

    def set_overrides(self, path: Path, overrides: Mapping[str, str]) -> None:
        """Change inputs of the statement at `path`. Call this before any statement is resolved."""
        self._get_state(path).overrides = overrides

    def set_read_error(self, path: Path, message: str) -> None:
        """Make `path` load as an invalid statement with the error `message`."""
        self._get_state(path).content = SourceError(message, Position(str(path)))

    def read_content(self, path: Path) -> bytes | SourceError:
        """Return the bytes of a statement file, or the error of reading it."""
        state = self._get_state(path)
        if state.content is None:
            try:
                state.content = files.read_bytes(path, limits.MAX_FILE_BYTES)
            except SourceError as error:
                state.content = error
        return state.content

    def compute_file_digest(self, path: Path) -> str | None:
        """Return the digest of a statement file without parsing it, or `None` if it cannot be read."""
        content = self.read_content(path)
        return None if isinstance(content, SourceError) else compute_text_digest(content)

    def read_statement(self, path: Path) -> Statement | SourceError:
        """Return the parsed statement, or the error of reading or parsing it."""
        state = self._get_state(path)
        if state.statement is None:
            content = self.read_content(path)
            if isinstance(content, SourceError):
                state.statement = content
            else:
                (parsed,) = YamlFileSource(path, content).read_statements()
                state.statement = parsed.error if isinstance(parsed, InvalidStatement) else parsed
        return state.statement

    @cached_property
    def scan(self) -> DirectoryScan:
        """The files below `root`."""
        return scan_directory(self.root)

    @cached_property
    def paths_by_id(self) -> dict[str, list[Path]]:
        """The files that declare each id."""
        index: dict[str, list[Path]] = {}
        for path in self.scan.statement_files:
            index.setdefault(self.get_id(path), []).append(path)
        return index

    @cached_property
    def _paths_by_record(self) -> dict[str, list[Path]]:
        index: dict[str, list[Path]] = {}
        for path in self.scan.statement_files:
            index.setdefault(_strip_suffix(path), []).append(path)
        return index

    def get_id(self, path: Path) -> str:
        """Return the id of the statement at `path`. That of a file that does not parse is its stem."""
        state = self._get_state(path)
        if state.statement is None:
            if state.cached_id:
                return state.cached_id
            # Checking one file must not parse the whole library.
            content = self.read_content(path)
            if isinstance(content, SourceError) or not _may_declare_id(content):
                return path.stem
        statement = self.read_statement(path)
        return path.stem if isinstance(statement, SourceError) else statement.id.value

    def find_duplicate_id(self, path: Path, statement_id: str) -> Path | None:
        """Return a file other than `path` that declares `statement_id`."""
        return _find_other_path(path, self.paths_by_id.get(statement_id, []))

    def find_record_conflict(self, path: Path) -> Path | None:
        """Return another file that has the same record path, as `a.yml` has for `a.yaml`."""
        return _find_other_path(path, self._paths_by_record.get(_strip_suffix(path), []))

    def resolve(self, path: Path) -> ResolvedStatement | SourceError:
        """Return the statement at `path` with its dependencies and data, or the first error among them."""
        requested = self._get_state(path)
        # The path of a depth-first search, each file with the prefix of its `uses` that is resolved.
        stack: dict[_FileState, list[ResolvedStatement]] = {requested: []}
        while requested.resolved is None:
            state = next(reversed(stack))
            try:
                if dependency := self._advance_resolution(state, stack):
                    stack[dependency] = []
                    continue
            except SourceError as error:
                state.resolved = error
            stack.popitem()
        return requested.resolved

    def _advance_resolution(
        self, state: _FileState, stack: dict[_FileState, list[ResolvedStatement]]
    ) -> _FileState | None:
        """Return the next unresolved dependency of `state`; if there is none, set `state.resolved`."""
        statement, uses = self._read_unique_statement(state.path), stack[state]
        while len(uses) < len(statement.uses):
            name = statement.uses[len(uses)]
            if name.value not in self.paths_by_id:
                suggestion = suggest_name(name.value, self.paths_by_id)
                raise name.make_error(f"no statement in {self.description} has the id `{name.value}`{suggestion}")
            dependency = self._get_state(self.paths_by_id[name.value][0])
            if dependency in stack:
                cycle = [self.get_id(member.path) for member in [*stack][[*stack].index(dependency) :]]
                raise name.make_error(f"a cycle of `uses`: {' -> '.join([*cycle, name.value])}")
            if dependency.resolved is None:
                return dependency
            if isinstance(dependency.resolved, SourceError):
                raise build_dependency_error(name, dependency.resolved)
            uses.append(dependency.resolved)
        data = {entry.name.value: self.read_data_file(state.path, entry.value) for entry in statement.data}
        state.resolved = ResolvedStatement(statement, uses, data, state.overrides)
        return None

    def _read_unique_statement(self, path: Path) -> Statement:
        statement = self.read_statement(path)
        if isinstance(statement, SourceError):
            raise statement
        if other := self.find_record_conflict(path):
            record_name = get_record_path(path).name
            raise statement.id.make_error(
                f"this file and {other} would share the record {record_name}; rename one of them"
            )
        if other := self.find_duplicate_id(path, statement.id.value):
            raise statement.id.make_error(
                f"the id `{statement.id.value}` is also that of {other}; give one of them another `id`"
            )
        return statement

    def read_data_file(self, statement_path: Path, reference: Text) -> DataFile:
        """Return the data file at the path `reference`, relative to `statement_path`. Raises `SourceError`."""
        path, root = statement_path.parent / reference.value, Path(os.path.realpath(self.root))
        real_path = Path() if "\0" in reference.value else Path(os.path.realpath(path))
        if not real_path.is_relative_to(root):
            raise reference.make_error(
                f"`{reference.value}` lies outside the library {self.root}; data files must be inside it"
            )
        if real_path not in self._data_files:
            try:
                content = files.read_bytes(real_path, limits.MAX_DATA_BYTES)
            except SourceError as error:
                raise reference.make_error(f"`{reference.value}`: {error.message}") from None
            name = real_path.relative_to(root).as_posix()
            self._data_files[real_path] = DataFile(path, name, content, compute_text_digest(content))
        return self._data_files[real_path]


def _strip_suffix(path: Path) -> str:
    return os.path.abspath(path).rpartition(".")[0]


def _find_other_path(path: Path, candidates: list[Path]) -> Path | None:
    others = (other for other in candidates if other != path)
    return next((other for other in others if os.path.abspath(other) != os.path.abspath(path)), None)


def _may_declare_id(content: bytes) -> bool:
    """Return whether `content` may have a top-level `id`. If its keys are unindented, an indented `id` is a step's."""
    if _STARTS_UNINDENTED.match(content):
        content = _INDENTED_LINE.sub(b"\n", content)
    return bool(_ID_KEY.search(content))
