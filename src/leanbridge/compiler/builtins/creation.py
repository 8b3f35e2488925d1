"""NumPy's functions that create arrays."""

from functools import partial

from leanbridge import ir
from leanbridge.compiler import axes
from leanbridge.compiler.broadcasting import broadcast, broadcast_arrays
from leanbridge.compiler.builtins import options
from leanbridge.compiler.builtins.registry import register_array_function, register_numpy_function
from leanbridge.compiler.coercion import convert_to_array, expect_array, expect_type, get_scalar_type, make_type_error
from leanbridge.compiler.context import Context
from leanbridge.compiler.masks import convert_to_mask, convert_to_numbers
from leanbridge.ir import Node
from leanbridge.ir.preconditions import ZERO
from leanbridge.ir.types import BOOL, NUMBER, VECTOR
from leanbridge.syntax.ast import AstNode


def _convert_dtype(context: Context, call: AstNode, array: Node, dtype: Node | None) -> Node:
    """`float` keeps the exact value, `int` rounds toward 0, and `bool` compares with 0."""
    if dtype is None:
        return array
    if dtype.data == "bool":
        return convert_to_mask(array, call)
    numbers = convert_to_numbers(array, call)
    is_fractional = dtype.data == "int" and get_scalar_type(array) is not BOOL
    return context.call_prelude("_trunc", call, numbers) if is_fractional else numbers


def _convert_scalar(name: str, context: Context, call: AstNode, value: Node) -> Node:
    if value.type.rank:
        raise make_type_error(value, f"a number (for an array, write `.astype({name})`)", call)
    return _convert_dtype(context, call, value, Node("string", value.type, (), name))


for _name in ("float", "int", "bool"):
    register_array_function(_name, "value")(partial(_convert_scalar, _name))


@register_array_function("array", "v dtype?")
@register_array_function("numpy.array", "object dtype?")
@register_array_function("ndarray.astype", "self dtype")
@register_array_function("numpy.copy ndarray.tolist", "a")
@register_numpy_function("asarray", "a dtype?")
def _build_array(context: Context, call: AstNode, value: Node, dtype: Node | None = None) -> Node:
    return _convert_dtype(context, call, axes.check_rectangular(context, convert_to_array(value, call)), dtype)


@register_numpy_function("full", "shape fill_value dtype?")
def _build_full(context: Context, call: AstNode, shape: Node, value: Node, dtype: Node | None = None) -> Node:
    array = _convert_dtype(context, call, _expect_scalar(value, call), dtype)
    for length in reversed(options.split_numbers(shape, call)):
        array = context.call_prelude("_copies", call, array, length)
    return array


@register_numpy_function("full_like", "a fill_value dtype?")
def _build_full_like(context: Context, call: AstNode, array: Node, value: Node, dtype: Node | None = None) -> Node:
    array = _build_array(context, call, array)
    value = _expect_scalar(value, call)
    if dtype is None and get_scalar_type(array) is BOOL:
        value = convert_to_mask(value, call)
    return ir.make_let(
        _convert_dtype(context, call, value, dtype),
        lambda x: ir.make_let(array, lambda nest: axes.map_at_depth(nest, nest.type.rank, lambda _: x)),
    )


def _expect_scalar(value: Node, call: AstNode) -> Node:
    return value if value.type.kind in ("bool", "string") else expect_type(value, NUMBER, call)


for _name, _value in (("zeros", 0), ("ones", 1)):
    for _suffix, _signature, _build in (("", "shape dtype?", _build_full), ("_like", "a dtype?", _build_full_like)):
        register_numpy_function(_name + _suffix, _signature)(
            lambda context, call, first, dtype=None, build=_build, value=_value: build(
                context, call, first, ir.make_number(value), dtype
            )
        )


@register_numpy_function("eye", "N M? k? dtype?")
def _build_eye(
    context: Context, call: AstNode, n: Node, m: Node | None = None, k: Node | None = None, dtype: Node | None = None
) -> Node:
    if m is None and k is None:
        matrix = context.call_prelude("identity", call, expect_type(n, NUMBER, call))
    else:
        matrix = context.call_prelude("_eye", call, n, options.get_number(m, n, call), options.get_number(k, 0, call))
    return _convert_dtype(context, call, matrix, dtype)


@register_numpy_function("arange", "start stop? step? * dtype")
def _build_arange(
    context: Context,
    call: AstNode,
    start: Node,
    stop: Node | None = None,
    step: Node | None = None,
    dtype: Node | None = None,
) -> Node:
    options.get_choice(dtype, "dtype", ["float"], call)
    bounds = [expect_type(each, NUMBER, call) for each in ((start, stop) if stop else (ZERO, start))]
    if step is None and all(ir.get_integer_literal(bound) is not None or bound.op == "len" for bound in bounds):
        return Node("range", VECTOR, bounds)
    return context.call_prelude("_arange", call, *bounds, options.get_number(step, 1, call))


@register_numpy_function("linspace", "start stop num? endpoint?")
def _build_linspace(
    context: Context, call: AstNode, start: Node, stop: Node, num: Node | None = None, endpoint: Node | None = None
) -> Node:
    count = options.get_number(num, 50, call)
    gap_count = ir.make_numeric(
        "sub", count, ir.make_number(int(options.get_flag(endpoint, "endpoint", call, default=True)))
    )
    return context.call_prelude("_linspace", call, start, stop, count, gap_count)


@register_numpy_function("diagonal", "a offset?")
def build_diagonal(context: Context, call: AstNode, matrix: Node, offset: Node | None = None) -> Node:
    """The entries `matrix[i, i + offset]`."""
    matrix = _build_array(context, call, matrix)
    if matrix.type.rank != 2:
        raise make_type_error(matrix, "a matrix", call)
    return context.call_prelude("_diagonal", call, matrix, options.get_number(offset, 0, call))


@register_numpy_function("diag", "v k?")
def _build_diag(context: Context, call: AstNode, array: Node, k: Node | None = None) -> Node:
    if convert_to_array(array, call).type.rank > 1:
        return build_diagonal(context, call, array, k)
    return context.call_prelude("_diagonal_matrix", call, array, options.get_number(k, 0, call))


def _build_triangle(side: int, context: Context, call: AstNode, array: Node, k: Node | None = None) -> Node:
    array = _build_array(context, call, array)
    if array.type.rank < 2:
        raise make_type_error(array, "a matrix", call)
    zero = Node("bool", BOOL, (), False) if get_scalar_type(array) is BOOL else ZERO

    def build_matrices(offset: Node) -> Node:
        arguments = ir.make_number(side), offset, zero
        return axes.map_at_depth(
            array, array.type.rank - 2, lambda M: context.call_prelude("_triangle", call, M, *arguments)
        )

    return ir.make_let(options.get_number(k, 0, call), build_matrices)


register_numpy_function("tril", "m k?")(partial(_build_triangle, -1))
register_numpy_function("triu", "m k?")(partial(_build_triangle, 1))


@register_numpy_function("meshgrid", "x1 x2 * indexing")
def _build_meshgrid(context: Context, call: AstNode, first: Node, second: Node, indexing: Node | None = None) -> Node:
    xs, ys = (axes.flatten_array(context, expect_array(each, call)) for each in (first, second))
    if options.get_choice(indexing, "indexing", ["xy", "ij"], call) == "xy":
        ys = axes.insert_axis(ys, 1)
    else:
        xs = axes.insert_axis(xs, 1)
    return ir.make_let(broadcast_arrays(axes.make_tuple, [xs, ys], context, "pair"), _unzip_pairs)


def _build_triangle_indices(
    side: int, context: Context, call: AstNode, n: Node, k: Node | None = None, m: Node | None = None
) -> Node:
    arguments = n, options.get_number(m, n, call), ir.make_number(side), options.get_number(k, 0, call)
    return ir.make_let(context.call_prelude("_triangle_pairs", call, *arguments), _unzip_pairs)


register_numpy_function("tril_indices", "n k? m?")(partial(_build_triangle_indices, -1))
register_numpy_function("triu_indices", "n k? m?")(partial(_build_triangle_indices, 1))


def _unzip_pairs(pairs: Node) -> Node:
    return axes.make_tuple(*(broadcast(partial(ir.make_projection, index=index), [pairs]) for index in (0, 1)))


@register_numpy_function("vander", "x N? increasing?")
def _build_vander(
    context: Context, call: AstNode, x: Node, n: Node | None = None, increasing: Node | None = None
) -> Node:
    points = expect_type(x, VECTOR, call)
    rows = context.call_prelude("_vander", call, points, options.get_number(n, ir.make_numeric("len", points), call))
    is_increasing = options.get_flag(increasing, "increasing", call)
    return ir.make_map(rows, lambda row: Node("reversed", VECTOR, (row,))) if is_increasing else rows
