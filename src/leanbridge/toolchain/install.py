"""Find a supported Lean toolchain, or install one."""

import os
import re
import shutil
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path
lazy import asyncio
lazy from concurrent.futures import ThreadPoolExecutor

lazy import rattler

from leanbridge.errors import LeanUnavailable
from leanbridge.toolchain import gmp
from leanbridge.toolchain.package_files import get_cache_directory, get_lean_version
from leanbridge.toolchain.process import capture_output

type Progress = Callable[[str], None]

_VERSION_PATTERN = re.compile(r"Lean \(version ([^,\s]+),.*commit ([0-9a-f]+)")
_ELAN_PREFIX = "leanprover--lean4---v"
_INSTALL_HINT = (
    "Run `leanbridge setup` again, or install Lean with "
    f"`elan toolchain install leanprover/lean4:v{gmp.FIRST_LEAN_WITH_GMP_CHECK}`."
)


@dataclass(frozen=True, slots=True)
class Toolchain:
    """An installation of Lean."""

    prefix: Path
    version: str
    commit: str

    def get_executable(self, name: str) -> str:
        """Return the path of `lean`, `lake` or `leanchecker`."""
        return str(self.prefix / "bin" / name)

    def get_environment(self) -> dict[str, str]:
        """Return environment variables under which this toolchain's programs use no other toolchain."""
        inherited = {name: value for name, value in os.environ.items() if not name.startswith(("LEAN_", "ELAN_"))}
        return inherited | {"PATH": os.pathsep.join([str(self.prefix / "bin"), os.environ.get("PATH", os.defpath)])}


class _UnsupportedToolchainError(Exception):
    pass


def get_managed_prefix() -> Path:
    """Return the directory into which leanbridge installs Lean."""
    return get_cache_directory() / f"lean-{get_lean_version()}"


def _get_release_series() -> str:
    return get_lean_version().rpartition(".")[0]


def find_lean_executables() -> Iterator[Path]:
    """Yield the candidate `lean` executables. `LEANBRIDGE_LEAN` excludes all others."""
    if configured := os.environ.get("LEANBRIDGE_LEAN"):
        yield Path(configured) / "bin" / "lean" if Path(configured).is_dir() else Path(configured)
        return
    on_path = shutil.which("lean")
    # elan's `lean` is a proxy that may start a download, so its toolchains are inspected directly.
    if on_path and not Path(on_path).with_name("elan").exists():
        yield Path(on_path)
    elan_home = Path(os.environ.get("ELAN_HOME") or Path.home() / ".elan")
    yield from sorted(elan_home.glob(f"toolchains/{_ELAN_PREFIX}{_get_release_series()}.*/bin/lean"))
    if (get_managed_prefix() / "installed").exists():
        yield get_managed_prefix() / "bin" / "lean"


def _inspect_toolchain(lean: Path) -> Toolchain:
    """Return the toolchain of a `lean` executable. Raises `_UnsupportedToolchainError`."""
    if not lean.exists():
        raise _UnsupportedToolchainError(f"{lean} does not exist")
    if not (match := _VERSION_PATTERN.search(capture_output([lean, "--version"]))):
        raise _UnsupportedToolchainError(f"`{lean} --version` does not print a Lean version")
    version, commit = match.groups()
    actual, minimum = gmp.parse_version(version), gmp.parse_version(get_lean_version())
    if actual[:2] != minimum[:2] or actual < minimum:
        raise _UnsupportedToolchainError(f"{lean} is Lean {version}")
    toolchain = Toolchain(Path(capture_output([lean, "--print-prefix"]).strip()), version, commit)
    if not shutil.which(toolchain.get_executable("lake")):
        raise _UnsupportedToolchainError(f"{lean} has no `lake` in its toolchain")
    if problem := gmp.find_gmp_problem(toolchain.prefix, version):
        raise _UnsupportedToolchainError(f"{lean} {problem}")
    return toolchain


def find_toolchain(progress: Progress) -> Toolchain:
    """Return the newest supported toolchain, after installing one if there is none. Raises `LeanUnavailable`."""
    toolchains, rejections = [], []
    for lean in find_lean_executables():
        try:
            toolchains.append(_inspect_toolchain(lean))
        except _UnsupportedToolchainError as error:
            rejections.append(str(error))
    if toolchains:
        return max(toolchains, key=lambda toolchain: gmp.parse_version(toolchain.version))
    if os.environ.get("LEANBRIDGE_LEAN"):
        raise LeanUnavailable(
            f"Lean {get_lean_version()} or a later patch release is needed, but {rejections[0]}. "
            "Set LEANBRIDGE_LEAN to a supported toolchain, or unset it and run `leanbridge setup` to install one."
        )
    skipped = "".join(f"\nNot used: {rejection}." for rejection in rejections)
    progress(f"Installing Lean {_get_release_series()} from conda-forge into {get_managed_prefix()}")
    try:
        _install_toolchain()
        return _inspect_toolchain(get_managed_prefix() / "bin" / "lean")
    except Exception as error:  # rattler's exceptions have no common base class
        raise LeanUnavailable(f"Lean could not be installed: {error}{skipped}\n{_INSTALL_HINT}") from None


def _install_toolchain() -> None:
    prefix = get_managed_prefix()

    async def install() -> None:
        download_directory = get_cache_directory() / "downloads"
        records = await rattler.solve(
            ["conda-forge"],
            [f"lean4 >={get_lean_version()},{_get_release_series()}.*", f"gmp >={gmp.MINIMUM_GMP_VERSION}"],
            gateway=rattler.Gateway(cache_dir=download_directory / "index"),
            virtual_packages=rattler.VirtualPackage.detect(),
        )
        await rattler.install(records, prefix, cache_dir=download_directory / "packages", show_progress=False)

    shutil.rmtree(prefix, ignore_errors=True)
    with ThreadPoolExecutor(1) as thread_pool:  # a notebook's main thread already runs an event loop
        thread_pool.submit(asyncio.run, install()).result()
    (prefix / "installed").touch()  # written last, so that an interrupted installation is repeated
