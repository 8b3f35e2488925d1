"""leanbridge: worked examples in YAML, proved or refuted by Lean's kernel. `docs/api.md` is the guide."""

from leanbridge.api import build_site, check, evaluate, export, goal, migrate, new, review, serve, setup
from leanbridge.errors import LeanbridgeError, LeanUnavailable, SourceError, UsageError
from leanbridge.results import ClaimResult, Report, StatementResult
from leanbridge.runner.checker import Checker
from leanbridge.version import __version__

__all__ = [
    "Checker",
    "ClaimResult",
    "LeanUnavailable",
    "LeanbridgeError",
    "Report",
    "SourceError",
    "StatementResult",
    "UsageError",
    "__version__",
    "build_site",
    "check",
    "evaluate",
    "export",
    "goal",
    "migrate",
    "new",
    "review",
    "serve",
    "setup",
]
