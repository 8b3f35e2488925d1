"""Synchronise an output directory with generated files, without replacing or deleting a user's file or edit.

A manifest in the directory has one `SHA-256  path` line for each generated file. A file may be replaced or deleted
only while its content matches a line of the manifest.
"""

import hashlib
import os
import re
from collections.abc import Iterable, Mapping
from pathlib import Path, PurePosixPath

from leanbridge.errors import UsageError
from leanbridge.files import write_atomically

_MANIFEST_LINE = re.compile(r"^([0-9a-f]{64})  ([^\x00\n]+)$", re.MULTILINE)
_MAX_LISTED_CONFLICTS = 10


def sync_directory(directory: Path, files: Mapping[str, bytes], manifest_name: str) -> set[str]:
    """Write `files`, keyed on relative POSIX paths, and delete obsolete generated files. Return the deleted paths.

    Raises `UsageError`. A conflict with a user's file is detected before anything is changed.
    """
    manifest_path = directory / manifest_name
    try:
        old_entries = _read_manifest(manifest_path)
        new_entries = {(name, _compute_digest(content)) for name, content in files.items()}
        known_entries = old_entries | new_entries
        paths = {name: directory / name for name, _ in known_entries}
        _reject_symlinks(directory, paths)
        existing = {name: _compute_digest(path.read_bytes()) for name, path in paths.items() if path.exists()}
        if conflicts := sorted(name for name, _ in existing.items() - known_entries):
            raise UsageError(_format_conflicts(directory, conflicts, {name for name, _ in old_entries}))

        directory.mkdir(parents=True, exist_ok=True)
        # With both versions listed, the files of an interrupted run are not mistaken for edits.
        _write_manifest(manifest_path, known_entries)
        obsolete = paths.keys() - files.keys()
        for name in obsolete:
            paths[name].unlink(missing_ok=True)
        outdated = [name for name, _ in new_entries - existing.items()]
        for parent in {os.path.dirname(name) for name in outdated}:
            (directory / parent).mkdir(parents=True, exist_ok=True)
        for name in outdated:
            write_atomically(paths[name], files[name])
        _write_manifest(manifest_path, new_entries)
    except OSError as error:
        raise UsageError(f"{error.filename or directory} cannot be written: {error.strerror}") from None
    return obsolete


def _compute_digest(content: bytes) -> str:
    """Hash `content` with normalised line ends, since git's conversion of them is not an edit."""
    return hashlib.sha256(content.replace(b"\r\n", b"\n")).hexdigest()


def _read_manifest(path: Path) -> set[tuple[str, str]]:
    """Return the `(name, digest)` entries, ignoring any name that points outside the directory."""
    lines = _MANIFEST_LINE.findall(path.read_text(errors="replace")) if path.exists() else []
    return {(name, digest) for digest, name in lines if {"", ".", ".."}.isdisjoint(name.split("/"))}


def _write_manifest(path: Path, entries: Iterable[tuple[str, str]]) -> None:
    write_atomically(path, "".join(f"{digest}  {name}\n" for name, digest in sorted(entries)).encode())


def _reject_symlinks(directory: Path, paths: Mapping[str, Path]) -> None:
    parents = [PurePosixPath(parent) for parent in set(map(os.path.dirname, paths)) if parent]
    subdirectories = {directory / ancestor for parent in parents for ancestor in (parent, *parent.parents[:-1])}
    if symlink := min(filter(os.path.islink, [*subdirectories, *paths.values()]), default=None):
        raise UsageError(f"{symlink} is a symbolic link; remove it or choose another output directory")


def _format_conflicts(directory: Path, conflicts: list[str], generated_names: set[str]) -> str:
    lines = [f"nothing was written, because {len(conflicts):,} of the files in {directory} would be lost:"]
    for name in conflicts[:_MAX_LISTED_CONFLICTS]:
        reason = (
            "edited since it was generated" if name in generated_names else "not in the manifest of generated files"
        )
        lines.append(f"  {directory / name}: {reason}")
    if len(conflicts) > _MAX_LISTED_CONFLICTS:
        lines.append("  ...")
    return "\n".join([*lines, "Move or delete them, or choose another output directory."])
