"""`norm` and `cond`, with NumPy's signatures. `prelude/linear_algebra.txt` defines each norm."""

from functools import partial

from leanbridge import ir
from leanbridge.compiler import axes
from leanbridge.compiler.builtins import options
from leanbridge.compiler.builtins.decompositions import map_matrices
from leanbridge.compiler.builtins.registry import register_array_function
from leanbridge.compiler.coercion import expect_array
from leanbridge.compiler.context import Context
from leanbridge.ir import Node
from leanbridge.ir.types import INF, NEGATIVE_INF, STRING
from leanbridge.syntax.ast import AstNode


def _get_order_name(order: Node, call: AstNode) -> str | None:
    """The suffix of the prelude function for a constant `order`, or `None` if the general function takes it."""
    if order.type is STRING:
        return options.get_choice(order, "ord", ("fro", "nuc"), call)
    if order.type in (INF, NEGATIVE_INF):
        return "inf" if order.type is INF else "negative_inf"
    return str(value) if (value := ir.get_integer_literal(order)) in (1, 2) else None


def _apply_norm(context: Context, call: AstNode, order: Node | None, array: Node) -> Node:
    """The norm of a vector or a matrix."""
    stem = "_norm" if array.type.rank == 1 else "_matrix_norm"
    if order is None or options.is_none(order):
        return context.call_prelude("_norm_2" if array.type.rank == 1 else "_matrix_norm_fro", call, array)
    if order.type is STRING and array.type.rank == 1:
        raise call.make_error('`ord` must be a number or `inf` for a vector; "fro" and "nuc" are norms of a matrix')
    if name := _get_order_name(order, call):
        result = context.call_prelude(f"{stem}_{name}", call, array)
        return result if order.type is NEGATIVE_INF else ir.make_let(order, lambda _: result)
    return context.call_prelude(stem, call, array, order)


@register_array_function("numpy.linalg.norm", "x ord? axis? keepdims?")
@register_array_function("norm", "v p? axis? keepdims? * ord")
def _build_norm(
    context: Context,
    call: AstNode,
    value: Node,
    order: Node | None = None,
    axis: Node | None = None,
    keepdims: Node | None = None,
    **keywords: Node,
) -> Node:
    if order and keywords:
        raise call.make_error("`norm` gets both `p` and `ord`, which are the same argument")
    array, order = expect_array(value, call), order or keywords.get("ord")
    rank = array.type.rank
    reduced = options.get_axes(axis, rank, call)
    if len(reduced) in (1, 2):
        moved = axes.permute_axes(context, array, [*(index for index in range(rank) if index not in reduced), *reduced])
        result = axes.map_at_depth(moved, rank - len(reduced), partial(_apply_norm, context, call, order))
    elif options.is_none(order) and options.is_none(axis):
        result = _apply_norm(context, call, None, axes.flatten_array(context, array))
    else:
        raise call.make_error(f"a norm with `ord` or `axis` takes one or two axes, not {len(reduced)}")
    for index in sorted(reduced) if options.get_flag(keepdims, "keepdims", call) else ():
        result = axes.insert_axis(result, index)
    return result


@register_array_function("cond", "x p?")
def _build_cond(context: Context, call: AstNode, array: Node, order: Node | None = None) -> Node:
    def build_product(matrix: Node) -> Node:
        inverse = context.call_prelude("inv", call, matrix)
        return ir.make_numeric("mul", *(_apply_norm(context, call, order, each) for each in (matrix, inverse)))

    def build_condition_number(matrix: Node) -> Node:
        if order is None or options.is_none(order):
            return context.call_prelude("_cond_2", call, matrix)
        if order.type in (STRING, INF, NEGATIVE_INF):
            return ir.make_let(matrix, build_product)
        return context.call_prelude("_cond", call, matrix, order)

    return map_matrices(call, array, build_condition_number)
