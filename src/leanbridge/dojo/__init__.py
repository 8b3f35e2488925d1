"""Export open goals as a LeanDojo benchmark for external provers, and validate and import their proofs.

`docs/proofs.md` is the guide.
"""

from leanbridge.dojo.benchmark import Benchmark, export_goals
from leanbridge.dojo.candidates import ClaimImportResult, ImportResult, import_proofs

__all__ = ["Benchmark", "ClaimImportResult", "ImportResult", "export_goals", "import_proofs"]
