"""Identify the code that this process runs, for cache keys and for comparison with other processes.

Modules, the prelude and the Lean sources are read on demand, so the files on disk identify the loaded code only while
they are unchanged. Their metadata is recorded when leanbridge is imported, and any later change is an error.
"""

import hashlib
import importlib.util
import os
import sys
import time
from collections.abc import Iterable, Iterator
from functools import cache
from pathlib import Path

from leanbridge.errors import LeanUnavailable
from leanbridge.toolchain.package_files import PACKAGE_DIRECTORY, PROJECT_DIRECTORY, list_project_files

type _Snapshot = dict[str, tuple[int, int] | None]

_RESCAN_INTERVAL_SECONDS = 1.0  # for modules that are reloaded in place, as by a notebook's autoreload
_IGNORED_DIRECTORIES = frozenset(["__pycache__", "lake", "assets", "templates"])
# The dependencies that can affect a verdict or its message: the distribution's name for each module.
_DISTRIBUTION_NAMES = frozendict(
    clarabel="clarabel",
    flint="python_flint",
    gmpy2="gmpy2",
    mpmath="mpmath",
    msgspec="msgspec",
    numpy="numpy",
    scipy="scipy",
    sympy="sympy",
    yaml="pyyaml",
    z3="z3_solver",
)


class SourcesChangedError(LeanUnavailable):
    """leanbridge or one of its solvers was edited or upgraded after this process imported it."""


def _list_python_sources() -> Iterator[str]:
    """Yield the package's modules and data files, except the site's assets and editors' temporary files."""
    for directory, subdirectories, names in os.walk(PACKAGE_DIRECTORY):
        subdirectories[:] = [name for name in subdirectories if name not in _IGNORED_DIRECTORIES and name[0] != "."]
        yield from (f"{directory}/{name}" for name in names if name[0] not in ".#" and not name.endswith("~"))


def _read_metadata(path: str) -> tuple[int, int] | None:
    try:
        status = os.stat(path)
    except OSError:
        return None
    return status.st_mtime_ns, status.st_size


def _take_snapshot(paths: Iterable[str]) -> _Snapshot:
    return {path: _read_metadata(path) for path in paths}


def _verify_snapshot(snapshot: _Snapshot) -> None:
    for path, metadata in snapshot.items():
        if _read_metadata(path) != metadata:
            raise SourcesChangedError(f"{path} changed after leanbridge was imported. Restart this process.")


_python_snapshot = _take_snapshot(sorted(_list_python_sources()))
_lean_snapshot = _take_snapshot(map(str, list_project_files()))
_data_snapshot = {path: metadata for path, metadata in _python_snapshot.items() if not path.endswith(".py")}
_dependency_snapshot: _Snapshot = {}
_last_scan = (0, 0.0)  # the number of imported modules, and the time


def verify_sources_unchanged(*, force: bool = False) -> None:
    """Raise `SourcesChangedError` if a module, the prelude or a solver has changed on disk.

    Scanning every module would double the time of a warm check. An edit to a module has no effect until something is
    imported, so without `force` the modules are rescanned only after an import or `_RESCAN_INTERVAL_SECONDS`.
    """
    global _last_scan
    module_count, now = len(sys.modules), time.monotonic()
    if force or module_count != _last_scan[0] or now - _last_scan[1] > _RESCAN_INTERVAL_SECONDS:
        _last_scan = (0, now)  # until this scan succeeds
        _verify_snapshot(_python_snapshot | _dependency_snapshot)
        _last_scan = (module_count, now)
    else:
        _verify_snapshot(_data_snapshot)


def _read_files(snapshot: _Snapshot, root: Path) -> dict[str, bytes]:
    contents, prefix = {}, f"{root}/"
    try:
        for path in snapshot:
            with open(path, "rb", buffering=0) as file:
                contents[path.removeprefix(prefix)] = file.read()
    finally:
        _verify_snapshot(snapshot)
    return contents


def _hash_files(contents: dict[str, bytes]) -> str:
    digest = hashlib.sha256()
    for relative_path, content in contents.items():
        if "/" in relative_path:
            digest.update(f"{'/'.join(relative_path.split('/')[-2:])} {len(content)}\n".encode())
        digest.update(content)
    return digest.hexdigest()


def read_lean_sources() -> dict[str, bytes]:
    """Return each file of the Lake project as it was at import, by relative path. Raises `SourcesChangedError`."""
    return _read_files(_lean_snapshot, PROJECT_DIRECTORY)


@cache
def compute_library_digest() -> str:
    """Return the digest of the Lean sources as they were at import."""
    return _hash_files(read_lean_sources())


@cache
def compute_python_digest() -> str:
    """Return the digest of the Python sources and the prelude as they were at import."""
    return _hash_files(_read_files(_python_snapshot, PACKAGE_DIRECTORY))


@cache
def get_dependency_versions() -> frozendict[str, str]:
    """Return the version of Python and of each installed solver, without importing a solver.

    The names of `.dist-info` directories give the versions; `importlib.metadata` would add tens of milliseconds.
    """
    versions, list_directory = {"python": sys.version}, cache(os.listdir)
    for module_name, distribution_name in _DISTRIBUTION_NAMES.items():
        if not ((spec := importlib.util.find_spec(module_name)) and spec.origin):
            continue
        site_directory = os.path.dirname(os.path.dirname(spec.origin))
        names = [name for name in list_directory(site_directory) if name.lower().startswith(f"{distribution_name}-")]
        _dependency_snapshot.update(_take_snapshot([spec.origin]))
        installed = [name.partition("-")[2].removesuffix(".dist-info") for name in sorted(names)]
        # A module that is already imported may predate an upgrade. One without metadata is identified by its file.
        loaded_version = getattr(sys.modules.get(module_name), "__version__", None)
        versions[module_name] = str(loaded_version or " ".join(installed) or _dependency_snapshot[spec.origin])
    return frozendict(versions)
