"""Weighted means, quantiles, frequencies and covariances."""

from functools import partial

from leanbridge import ir
from leanbridge.compiler import axes
from leanbridge.compiler.broadcasting import broadcast, broadcast_operation
from leanbridge.compiler.builtins import options
from leanbridge.compiler.builtins.reductions import reduce_array
from leanbridge.compiler.builtins.registry import register_array_function, register_numpy_function
from leanbridge.compiler.coercion import AmbiguityError, convert_to_array, expect_array, expect_type, make_type_error
from leanbridge.compiler.context import Context
from leanbridge.ir import Node
from leanbridge.ir.preconditions import ZERO
from leanbridge.ir.types import MATRIX, NUMBER, VECTOR
from leanbridge.syntax.ast import AstNode


@register_numpy_function("average", "a axis? weights? * keepdims")
def _build_average(
    context: Context,
    call: AstNode,
    value: Node,
    axis: Node | None = None,
    weights: Node | None = None,
    keepdims: Node | None = None,
) -> Node:
    array = expect_array(value, call)
    if weights is None or options.is_none(weights):
        return reduce_array("mean", context, call, array, axis, keepdims=keepdims)
    weights = expect_array(weights, call)
    if weights.type.rank == 1 == len(options.get_axes(axis, array.type.rank, call)):
        return reduce_array("average", context, call, array, axis, weights, keepdims=keepdims)
    if weights.type.rank != array.type.rank:
        raise call.make_error("`weights` must have the shape of `a`, or be a vector along one `axis`")
    terms = broadcast_operation("mul", (array, weights), call), weights
    return broadcast_operation(
        "div", [reduce_array("sum", context, call, x, axis, keepdims=keepdims) for x in terms], call
    )


def _build_quantile(
    scale: int,
    context: Context,
    call: AstNode,
    value: Node,
    levels: Node,
    axis: Node | None = None,
    *,
    method: Node | None = None,
    keepdims: Node | None = None,
) -> Node:
    options.get_choice(method, "method", ["linear"], call)

    def build_quantile(array: Node, level: Node) -> Node:
        fraction = level if scale == 1 else ir.make_numeric("div", level, ir.make_number(scale))
        return reduce_array("quantile", context, call, array, axis, fraction, keepdims=keepdims)

    return ir.make_let(
        expect_array(value, call), lambda x: broadcast(partial(build_quantile, x), [expect_array(levels, call)])
    )


for _name, _scale in (("quantile", 1), ("percentile", 100)):
    register_numpy_function(_name, "a q axis? * method keepdims")(partial(_build_quantile, _scale))


@register_numpy_function("unique", "ar * return_index return_inverse return_counts")
def _build_unique(context: Context, call: AstNode, value: Node, **flags: Node) -> Node:
    array = convert_to_array(value, call)
    extras = [
        name
        for name in ("index", "inverse", "counts")
        if options.get_flag(flags.get(f"return_{name}"), f"return_{name}", call)
    ]
    if "inverse" in extras and array.type.rank != 1:
        raise call.make_error("`return_inverse` is supported for a vector only")

    def build_results(vector: Node) -> Node:
        values = context.call_prelude("_unique", call, vector)
        others = [context.call_prelude(f"_unique_{name}", call, vector) for name in extras]
        return axes.make_tuple(values, *others) if others else values

    return ir.make_let(axes.flatten_array(context, array), build_results)


@register_numpy_function("bincount", "x weights? minlength?")
def _build_bincount(
    context: Context, call: AstNode, value: Node, weights: Node | None = None, length: Node | None = None
) -> Node:
    vector = expect_type(value, VECTOR, call)
    if weights is None or options.is_none(weights):
        weights = ir.make_map(vector, lambda _: ir.make_number(1))
    return context.call_prelude("_bincount", call, vector, weights, options.get_number(length, 0, call))


def _stack_variables(context: Context, call: AstNode, first: Node, second: Node | None, rowvar: Node | None) -> Node:
    """A matrix with one row for each variable."""

    def convert_to_rows(value: Node) -> Node:
        array = expect_array(value, call)
        if array.type is VECTOR:
            return axes.make_list(array)
        if array.type is not MATRIX:
            raise make_type_error(value, "a vector or a matrix", call)
        return axes.permute_axes(
            context, array, (0, 1) if options.get_flag(rowvar, "rowvar", call, default=True) else (1, 0)
        )

    if second is None or options.is_none(second):
        return convert_to_rows(first)
    return Node("concat", MATRIX, (convert_to_rows(first), convert_to_rows(second)))


def _unwrap_single_variable(matrix: Node, call: AstNode, first: Node, second: Node | None) -> Node:
    is_single = options.is_none(second) and convert_to_array(first, call).type.rank == 1
    return axes.make_item(axes.make_item(matrix, ZERO), ZERO) if is_single else matrix


@register_array_function("numpy.cov", "m y? rowvar? bias? ddof?")
def _build_numpy_cov(
    context: Context,
    call: AstNode,
    first: Node,
    second: Node | None = None,
    rowvar: Node | None = None,
    bias: Node | None = None,
    ddof: Node | None = None,
) -> Node:
    offset = options.get_number(ddof, 0 if options.get_flag(bias, "bias", call) else 1, call)
    matrix = context.call_prelude("_cov_matrix", call, _stack_variables(context, call, first, second, rowvar), offset)
    return _unwrap_single_variable(matrix, call, first, second)


@register_numpy_function("corrcoef", "x y? rowvar?")
def _build_corrcoef(
    context: Context, call: AstNode, first: Node, second: Node | None = None, rowvar: Node | None = None
) -> Node:
    matrix = context.call_prelude("_corr_matrix", call, _stack_variables(context, call, first, second, rowvar))
    return _unwrap_single_variable(matrix, call, first, second)


@register_array_function("cov", "u v? ddof? * rowvar")
def _build_cov(
    context: Context,
    call: AstNode,
    u: Node,
    v: Node | None = None,
    ddof: Node | None = None,
    rowvar: Node | None = None,
) -> Node:
    if ddof is None:
        operands = "u, v" if v else "M"
        readings = (
            f"write `cov({operands}, ddof=1)` to divide by n - 1 as NumPy does, "
            f"or `cov({operands}, ddof=0)` to divide by n"
        )
        raise AmbiguityError.create(call, readings, "cov")
    if v is None:
        return _build_numpy_cov(context, call, u, None, rowvar, None, ddof)
    return context.call_prelude("_cov", call, u, v, expect_type(ddof, NUMBER, call))


@register_numpy_function("trapezoid", "y x? dx?")
def _build_trapezoid(context: Context, call: AstNode, y: Node, x: Node | None = None, dx: Node | None = None) -> Node:
    widths = context.call_prelude("_diff", call, x) if x and not options.is_none(x) else options.get_number(dx, 1, call)
    heights = context.call_prelude("_midpoints", call, y)
    return ir.make_numeric("sum", broadcast_operation("mul", (widths, heights), call, context))


@register_numpy_function("interp", "x xp fp")
def _build_interp(context: Context, call: AstNode, points: Node, xs: Node, ys: Node) -> Node:
    return broadcast(lambda x: context.call_prelude("_interp", call, x, xs, ys), [expect_array(points, call)])


@register_numpy_function("searchsorted", "a v side?")
def _build_searchsorted(
    context: Context, call: AstNode, elements: Node, values: Node, side: Node | None = None
) -> Node:
    return _search_sorted(options.get_choice(side, "side", ["left", "right"], call), context, call, elements, values)


@register_numpy_function("digitize", "x bins right?")
def _build_digitize(context: Context, call: AstNode, values: Node, edges: Node, right: Node | None = None) -> Node:
    return _search_sorted("left" if options.get_flag(right, "right", call) else "right", context, call, edges, values)


def _search_sorted(side: str, context: Context, call: AstNode, elements: Node, values: Node) -> Node:
    return broadcast(partial(context.call_prelude, f"_search_{side}", call, elements), [expect_array(values, call)])


@register_numpy_function("histogram", "a bins? range?")
def _build_histogram(
    context: Context, call: AstNode, value: Node, bins: Node | None = None, bounds: Node | None = None
) -> Node:
    vector = axes.flatten_array(context, expect_array(value, call))
    if bins and bins.type is not NUMBER:
        edges = expect_type(bins, VECTOR, call)
    else:
        ends = expect_type(bounds or context.call_prelude("_data_range", call, vector), VECTOR, call)
        low, high = (axes.make_item(ends, ir.make_number(index)) for index in (0, 1))
        edges = context.call_prelude("_bin_edges", call, low, high, options.get_number(bins, 10, call))
    return axes.make_tuple(context.call_prelude("_histogram", call, vector, edges), edges)
