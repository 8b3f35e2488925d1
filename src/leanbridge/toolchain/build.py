"""Build the support library and the worker executable, once for each user."""

import hashlib
import json
import os
import re
import shutil
import time
from dataclasses import dataclass
from pathlib import Path

lazy from filelock import FileLock, Timeout

from leanbridge.errors import LeanUnavailable
from leanbridge.files import write_atomically
from leanbridge.toolchain import fingerprint, package_files
from leanbridge.toolchain.gmp import MINIMUM_GMP_VERSION
from leanbridge.toolchain.install import Progress, Toolchain, find_lean_executables, find_toolchain
from leanbridge.toolchain.process import start_logged_process

_PROGRESS_PATTERN = re.compile(r"\[(\d+/\d+)\]")
_BUILD_EXPIRY_SECONDS = 30 * 24 * 3600


@dataclass(frozen=True, slots=True)
class Installation:
    """A toolchain, and the directory in which it built the library."""

    toolchain: Toolchain
    directory: Path

    @property
    def worker(self) -> Path:
        """The worker executable."""
        return self.directory / ".lake" / "build" / "bin" / "leanbridge-worker"

    @property
    def search_path(self) -> list[str]:
        """The directories of compiled modules."""
        return [str(self.toolchain.prefix / "lib" / "lean"), str(self.directory / ".lake" / "build" / "lib" / "lean")]


def ensure_installed(progress: Progress = lambda _: None, *, repair: bool = False) -> Installation:
    """Return a toolchain with the library built. Raises `LeanUnavailable`.

    After the first call this starts no process, unless `repair` forces it to inspect the toolchain and rebuild.
    """
    cache_directory = package_files.get_cache_directory()
    try:
        if not repair and (cached := _load_installation()):
            return cached
        cache_directory.mkdir(parents=True, exist_ok=True)
        lock = FileLock(cache_directory / "setup.lock")
        try:
            lock.acquire(blocking=False)
        except Timeout:
            progress("Waiting for another leanbridge process that is setting up Lean")
            lock.acquire()
        try:
            toolchain = find_toolchain(progress)
            installation = Installation(toolchain, _get_build_path(toolchain))
            if repair or not (installation.directory / "built").exists() or not installation.worker.exists():
                _build_library(installation, progress)
            _store_installation(installation)
            return installation
        finally:
            lock.release()
    except OSError as error:
        raise LeanUnavailable(
            f"Lean could not be set up in {cache_directory}: {error}. Set LEANBRIDGE_CACHE to a writable directory."
        ) from None


def _get_build_path(key: object) -> Path:
    """Return a path in the directory of builds that is unique to `key` and the Lean sources."""
    digest = hashlib.sha256(f"{fingerprint.compute_library_digest()} {key}".encode()).hexdigest()
    return package_files.get_cache_directory() / "builds" / digest[:16]


def _get_installation_file() -> Path:
    """Return the file that caches the selection among the current `lean` executables."""
    executables = [
        (str(lean), os.stat(lean)[:3], os.stat(lean).st_mtime_ns) for lean in find_lean_executables() if lean.exists()
    ]
    return _get_build_path((executables, MINIMUM_GMP_VERSION)).with_suffix(".json")


def _store_installation(installation: Installation) -> None:
    toolchain = installation.toolchain
    fields = [str(toolchain.prefix), toolchain.version, toolchain.commit, str(installation.directory)]
    write_atomically(_get_installation_file(), json.dumps(fields).encode())


def _load_installation() -> Installation | None:
    try:
        prefix, version, commit, directory = map(str, json.loads(_get_installation_file().read_bytes()))
    except OSError, ValueError, TypeError:
        return None
    installation = Installation(Toolchain(Path(prefix), version, commit), Path(directory))
    return installation if installation.worker.exists() else None


def _build_library(installation: Installation, progress: Progress) -> None:
    directory, toolchain = installation.directory, installation.toolchain
    _remove_expired_builds(directory.parent)
    sources = fingerprint.read_lean_sources()
    (directory / "built").unlink(missing_ok=True)
    for relative_path, content in sources.items():
        (directory / relative_path).parent.mkdir(parents=True, exist_ok=True)
        (directory / relative_path).write_bytes(content)
    progress("Building the Lean library (once; a few minutes)")
    output_lines = []
    with start_logged_process(
        [toolchain.get_executable("lake"), "build", "--no-ansi", "--rehash"],
        cwd=directory,
        env=toolchain.get_environment(),
    ) as lake:
        for line in lake.stdout or ():
            if match := _PROGRESS_PATTERN.search(line):
                progress(f"Building the Lean library [{match[1]}]")
            if not line.startswith(("✔", "trace:")):
                output_lines.append(line)
        lake.wait()
    if lake.returncode or not installation.worker.exists():
        raise LeanUnavailable(
            f"The Lean library did not build in {directory}:\n{''.join(output_lines[-30:])}"
            f"Remove that directory and run `leanbridge setup`. If that fails, reinstall Lean in {toolchain.prefix}."
        )
    (directory / "built").touch()


def _remove_expired_builds(builds_directory: Path) -> None:
    """Delete the builds from which no worker has started for `_BUILD_EXPIRY_SECONDS`."""
    for marker in builds_directory.glob("*/built"):
        if time.time() - marker.stat().st_mtime > _BUILD_EXPIRY_SECONDS:
            shutil.rmtree(marker.parent, ignore_errors=True)
