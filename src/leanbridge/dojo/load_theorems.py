"""Load this repository's open goals as `lean_dojo.Theorem`s.

`leanbridge dojo export` copies this module next to `theorems.json`. It runs in the prover's environment, which needs
lean-dojo (Python 3.9 to 3.12, with `gitpython<3.3`) and does not need leanbridge.
"""

import json
import os
from pathlib import Path

# lean-dojo reads this on import. Without it, the repository's name and commit are sent to the public cache.
os.environ.setdefault("DISABLE_REMOTE_CACHE", "1")

from lean_dojo import LeanGitRepo, Theorem


def load_theorems() -> list[Theorem]:
    """Return a `Theorem` for each entry of `theorems.json`."""
    directory = Path(__file__).resolve().parent
    entries = json.loads((directory / "theorems.json").read_bytes())
    repositories = {commit: LeanGitRepo(str(directory), commit) for commit in {entry["commit"] for entry in entries}}
    return [Theorem(repositories[entry["commit"]], Path(entry["file_path"]), entry["full_name"]) for entry in entries]
