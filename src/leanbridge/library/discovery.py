"""Find the statement files and records below a directory."""

import os
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path

SUFFIXES = (".yaml", ".yml")
RECORD_SUFFIX = ".provenance.json"


@dataclass(slots=True)
class DirectoryScan:
    """The contents of a directory tree, in a fixed order and without hidden entries."""

    statement_files: list[Path] = field(default_factory=list)
    orphaned_records: list[Path] = field(default_factory=list)  # records that have no statement file
    skipped_directories: dict[Path, str] = field(default_factory=dict)  # that may hold statements, with the reason


def get_record_path(statement_path: Path) -> Path:
    """Return the path of the record of the statement file at `statement_path`."""
    return statement_path.parent / (statement_path.stem + RECORD_SUFFIX)


def is_orphaned_record(path: Path) -> bool:
    """Return whether `path` names a record with no statement file beside it."""
    if not path.name.endswith(RECORD_SUFFIX) or path.name.startswith("."):
        return False
    base = str(path).removesuffix(RECORD_SUFFIX)
    spellings = (spelling for suffix in SUFFIXES for spelling in (suffix, suffix.upper(), suffix.title()))
    return not any(os.path.lexists(base + spelling) for spelling in spellings)


def scan_directory(directory: Path) -> DirectoryScan:
    """List the tree below `directory`. Symbolic links to directories are not followed."""
    scan = DirectoryScan()
    for parent, entries in _walk_directory(directory):
        if isinstance(entries, OSError):
            scan.skipped_directories[parent] = f"cannot list this directory: {entries.strerror}"
            continue
        stems, record_names = set(), []
        for entry in entries:
            if _is_statement_file(entry):
                scan.statement_files.append(parent / entry.name)
                stems.add(entry.name.rpartition(".")[0])
            elif entry.name.endswith(RECORD_SUFFIX):
                record_names.append(entry.name)
            elif entry.is_symlink() and (reason := _explain_skipped_link(Path(entry.path), directory)):
                scan.skipped_directories[parent / entry.name] = reason
        unpaired = (parent / name for name in record_names if name.removesuffix(RECORD_SUFFIX) not in stems)
        scan.orphaned_records += filter(is_orphaned_record, unpaired)  # the file system may ignore case
    return scan


def _walk_directory(directory: Path) -> Iterator[tuple[Path, list[os.DirEntry[str]] | OSError]]:
    """Yield each directory in preorder with its entries other than subdirectories, or the error of listing it."""
    stack = [directory]
    while stack:
        parent = stack.pop()
        try:
            with os.scandir(parent) as iterator:
                entries = sorted((entry for entry in iterator if entry.name[0] != "."), key=lambda entry: entry.name)
        except OSError as error:
            yield parent, error
            continue
        stack += (parent / entry.name for entry in reversed(entries) if entry.is_dir(follow_symlinks=False))
        yield parent, [entry for entry in entries if not entry.is_dir(follow_symlinks=False)]


def _is_statement_file(entry: os.DirEntry[str]) -> bool:
    return entry.name.lower().endswith(SUFFIXES)


def _explain_skipped_link(link: Path, scanned_directory: Path) -> str | None:
    """Return an error message if the symbolic link may lead to statements that the scan does not reach."""
    if not os.path.exists(link):
        return None if link.suffix else "the target of this symbolic link does not exist; repair or remove the link"
    target, root = Path(os.path.realpath(link)), os.path.realpath(scanned_directory)
    is_scanned = target.is_relative_to(root) and not any(part[0] == "." for part in target.relative_to(root).parts)
    if is_scanned or not target.is_dir():
        return None
    for _, entries in _walk_directory(target):
        if isinstance(entries, OSError) or any(_is_statement_file(entry) or os.path.isdir(entry) for entry in entries):
            return (
                "this symbolic link to a directory is not followed, so the statements in it are not checked; "
                "replace the link with the directory, or remove the link and check its target separately"
            )
    return None


def find_statement_files(directory: Path) -> list[Path]:
    """Return the statement files below `directory`."""
    return scan_directory(directory).statement_files


def find_library_root(path: Path) -> Path:
    """Return the nearest enclosing directory named `statements`; without one, `path` or the file's directory."""
    directory = path if path.is_dir() else path.parent
    absolute = Path(os.path.abspath(directory))
    for depth, ancestor in enumerate((absolute, *absolute.parents)):
        if ancestor.name == "statements":
            return Path(os.path.normpath(directory.joinpath(*[".."] * depth)))
    return directory
