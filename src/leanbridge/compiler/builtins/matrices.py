"""Linear algebra that dispatches on the ranks of its arguments."""

from leanbridge import ir
from leanbridge.compiler.builtins.registry import register_builtin
from leanbridge.compiler.context import Context
from leanbridge.ir import Node
from leanbridge.syntax.ast import AstNode

register_builtin("has_width", "M n")(lambda _, __, rows, width: ir.make_boolean("has_width", rows, width))
register_builtin("swap_axes", "M")(lambda _, __, rows: Node("transpose", rows.type, (rows,)))


@register_builtin("solve", "A b")
def _build_solve(context: Context, call: AstNode, matrix: Node, right: Node) -> Node:
    return context.call_prelude("_solve" if right.type.rank > 1 else "_solve_vector", call, matrix, right)
