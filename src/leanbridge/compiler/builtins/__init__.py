"""The native functions: those that are operations of the IR, or that dispatch on the types of their arguments."""

from leanbridge.compiler.builtins import (  # noqa: F401  (they register)
    analysis,
    combinatorics,
    creation,
    decompositions,
    derivatives,
    elementwise,
    higher_order,
    laws,
    lists,
    matrices,
    namespaces,
    norms,
    products,
    rearranging,
    reductions,
    statistics,
)
from leanbridge.compiler.builtins.registry import BINDERS, BUILTINS, CONSTANTS, call_builtin

__all__ = ["BINDERS", "BUILTINS", "CONSTANTS", "call_builtin"]
