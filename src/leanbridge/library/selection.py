"""Map command-line paths to statement files and their libraries."""

import os
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from leanbridge.errors import UsageError
from leanbridge.library.discovery import SUFFIXES, DirectoryScan, find_library_root, scan_directory
from leanbridge.library.resolver import Library


class SelectedFile(NamedTuple):
    """A statement file and the library in which its ids are resolved."""

    path: Path
    library: Library


@dataclass(slots=True)
class Selection:
    """What some paths contain. A directory that cannot be scanned is in `files`, and loads as an invalid statement."""

    files: list[SelectedFile]
    orphaned_records: list[Path]


def select_statement_files(paths: Iterable[str | os.PathLike[str]]) -> Selection:
    """Select the statement files in `paths` (default `statements/`). Raises `UsageError` if there is none."""
    libraries: dict[str, Library] = {}
    selected: dict[str, SelectedFile] = {}
    orphaned_records: dict[str, Path] = {}

    def get_library(root: Path) -> Library:
        return libraries.setdefault(os.path.abspath(root), Library(root))

    arguments = [Path(path) for path in paths] or [Path("statements")]
    for path in arguments:
        if not os.path.lexists(path):
            raise UsageError(f"{path} does not exist")
        default_library = get_library(find_library_root(path))
        if path.is_dir():
            scan = default_library.scan if default_library.root == path else scan_directory(path)
        elif path.suffix.lower() in SUFFIXES:
            scan = DirectoryScan([path])
        else:
            raise UsageError(f"{path} is not a statement file: its name must end in .yaml or .yml")
        by_directory: dict[Path, Library] = {}
        for file in scan.statement_files:
            if (library := by_directory.get(file.parent)) is None:
                root = find_library_root(file.parent)
                is_named = os.path.basename(os.path.abspath(root)) == "statements"
                library = by_directory[file.parent] = get_library(root) if is_named else default_library
            selected.setdefault(os.path.abspath(file), SelectedFile(file, library))
        for directory, reason in scan.skipped_directories.items():
            default_library.set_read_error(directory, reason)
            selected.setdefault(os.path.abspath(directory), SelectedFile(directory, default_library))
        orphaned_records |= {os.path.abspath(record): record for record in scan.orphaned_records}
    if not selected:
        searched = ", ".join(map(str, arguments))
        raise UsageError(f"no statement (.yaml) was found in {searched}; `leanbridge new` starts one")
    return Selection(list(selected.values()), list(orphaned_records.values()))
