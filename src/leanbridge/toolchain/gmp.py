"""Detect Lean builds that link a version of GMP with known soundness bugs.

The kernel does its big-number arithmetic with GMP. Lean requires GMP 6.3.0 from release 4.33.1 on, because earlier
versions can give incorrect results (https://github.com/leanprover/lean4/pull/14833).
"""

import re
import sys
from pathlib import Path

from leanbridge.toolchain.process import capture_output

MINIMUM_GMP_VERSION = "6.3.0"
FIRST_LEAN_WITH_GMP_CHECK = "4.33.1"

# The dynamic loader resolves the symbol in Lean's runtime or in the libraries that it links.
_PROBE = "import ctypes, sys; print(ctypes.c_char_p.in_dll(ctypes.CDLL(sys.argv[1]), '__gmp_version').value.decode())"


def parse_version(version: str) -> tuple[int, ...]:
    """Return the numeric components of a release such as `4.33.1`, or `()` for any other text."""
    return tuple(map(int, version.split("."))) if re.fullmatch(r"[0-9]+(\.[0-9]+)+", version) else ()


def detect_gmp_version(prefix: Path) -> str:
    """Return the version of GMP that the Lean in `prefix` loads, or `""` if its runtime does not export one."""
    runtime = prefix / "lib" / "lean" / f"libleanshared.{'dylib' if sys.platform == 'darwin' else 'so'}"
    return capture_output([sys.executable, "-I", "-S", "-c", _PROBE, runtime]).strip()


def find_gmp_problem(prefix: Path, lean_version: str) -> str | None:
    """Return why the build's GMP cannot be trusted, if it cannot.

    A statically linked GMP may not export its version. It is accepted only in a release that checks it at build time.
    """
    gmp_version = detect_gmp_version(prefix)
    if parse_version(gmp_version):
        if parse_version(gmp_version) < parse_version(MINIMUM_GMP_VERSION):
            return f"links GMP {gmp_version}, and GMP before {MINIMUM_GMP_VERSION} has soundness bugs"
    elif parse_version(lean_version) < parse_version(FIRST_LEAN_WITH_GMP_CHECK):
        return (
            f"does not report its GMP version, and official builds of Lean {lean_version} can link a GMP with "
            "soundness bugs"
        )
    return None
