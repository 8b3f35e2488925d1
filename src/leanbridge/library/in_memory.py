"""A library of statements that are not files, optionally on top of a directory."""

from functools import cached_property
from pathlib import Path
from typing import override

from leanbridge.library.discovery import DirectoryScan, scan_directory
from leanbridge.library.resolved import DataFile
from leanbridge.library.resolver import Library
from leanbridge.source_text import Text
from leanbridge.sources.model import Statement
from leanbridge.sources.statement_source import InvalidStatement


class InMemoryLibrary(Library):
    """The statements passed to `add_statement`, and those below `root`. Without `root`, no file is read."""

    def __init__(self, root: Path | None) -> None:
        super().__init__(root or Path())
        self._has_root = root is not None
        self._ids_by_key: dict[Path, str] = {}

    def add_statement(self, statement: Statement | InvalidStatement) -> Path:
        """Add `statement` before any is resolved, and return the key that stands for its path in other methods."""
        location = statement.location
        key = Path(f"{location.label}:{location.line} (statement {len(self._ids_by_key) + 1})")
        self._get_state(key).statement = statement.error if isinstance(statement, InvalidStatement) else statement
        self._ids_by_key[key] = statement.id if isinstance(statement, InvalidStatement) else statement.id.value
        return key

    @property
    @override
    def description(self) -> str:
        return f"this source or {self.root}" if self._has_root else "this source"

    @cached_property
    @override
    def scan(self) -> DirectoryScan:
        scan = scan_directory(self.root) if self._has_root else DirectoryScan()
        return DirectoryScan([*self._ids_by_key, *scan.statement_files])

    @override
    def get_id(self, path: Path) -> str:
        return self._ids_by_key.get(path) or super().get_id(path)

    @override
    def find_record_conflict(self, path: Path) -> Path | None:
        return None  # no record is read or written

    @override
    def read_data_file(self, statement_path: Path, reference: Text) -> DataFile:
        if not self._has_root:
            raise reference.make_error(
                "a statement that is not a file needs `library`, the directory of its data files"
            )
        is_in_memory = statement_path in self._ids_by_key
        return super().read_data_file(self.root / "statement" if is_in_memory else statement_path, reference)
