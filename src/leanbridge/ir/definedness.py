"""The condition under which an expression has a value.

Lean's functions are total, so the theorem of every verdict states this condition beside the claim.
"""

from leanbridge.ir.nodes import TRUE, Node
from leanbridge.ir.operations import ALWAYS_DEFINED, get_operation


def build_definedness_condition(node: Node) -> Node:
    """The condition under which `node` is defined. Raises `InvalidIrError` for an unregistered operation."""
    precondition = get_operation(node).precondition
    if precondition is ALWAYS_DEFINED:
        return TRUE
    return precondition(node, *[build_definedness_condition(arg) for arg in node.args])
