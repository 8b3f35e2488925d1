"""Locate the Lean sources that ship with leanbridge, and the user's cache directory."""

import os
from functools import cache
from pathlib import Path

import platformdirs

PACKAGE_DIRECTORY = Path(__file__).resolve().parents[1]
# A wheel contains the Lake project inside the package; an editable install has it at the root of the checkout.
PROJECT_DIRECTORY = (
    PACKAGE_DIRECTORY / "lake" if (PACKAGE_DIRECTORY / "lake").is_dir() else PACKAGE_DIRECTORY.parents[1]
)


def get_cache_directory() -> Path:
    """Return the directory for Lean, the built library and cached verdicts."""
    return Path(os.environ.get("LEANBRIDGE_CACHE") or platformdirs.user_cache_dir("leanbridge")).absolute()


@cache
def get_lean_version() -> str:
    """Return the oldest Lean release that the library supports."""
    return (PROJECT_DIRECTORY / "lean-toolchain").read_text().strip().rpartition(":v")[2]


def list_project_files() -> list[Path]:
    """Return every file of the Lake project."""
    modules = sorted((PROJECT_DIRECTORY / "lean").rglob("*.lean"))
    return [PROJECT_DIRECTORY / "lakefile.lean", PROJECT_DIRECTORY / "lean-toolchain", *modules]
