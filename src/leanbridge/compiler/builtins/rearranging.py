"""NumPy's functions that measure an array or rearrange its entries."""

from collections.abc import Callable, Sequence
from functools import partial, reduce

from leanbridge import ir
from leanbridge.compiler import axes
from leanbridge.compiler.broadcasting import broadcast, broadcast_blocks, repeat_single_element
from leanbridge.compiler.builtins import options
from leanbridge.compiler.builtins.lists import build_flatten
from leanbridge.compiler.builtins.registry import register_array_function, register_numpy_function
from leanbridge.compiler.coercion import (
    convert_booleans,
    convert_to_array,
    convert_to_list,
    expect_array,
    expect_type,
    get_scalar_type,
    make_type_error,
    unify_nodes,
)
from leanbridge.compiler.context import Context
from leanbridge.compiler.generated import call_generated_function
from leanbridge.compiler.masks import convert_to_mask
from leanbridge.compiler.shapes import infer_shape
from leanbridge.ir import Node
from leanbridge.ir.preconditions import ZERO
from leanbridge.ir.types import BOOL, NONE, NUMBER, VECTOR, make_list_type
from leanbridge.syntax.ast import AstNode


def _read_array(context: Context, call: AstNode, value: Node, min_rank: int = 0) -> Node:
    """A rectangular array, with leading axes of length 1 up to `min_rank`."""
    array = axes.check_rectangular(context, convert_to_array(value, call))
    return reduce(axes.insert_axis, [0] * (min_rank - array.type.rank), array)


def _read_with_axis(context: Context, call: AstNode, value: Node, axis: Node | None) -> tuple[Node, int]:
    """The array and the axis of a function that flattens its argument where `axis` is `None`."""
    array = _read_array(context, call, value)
    if options.is_none(axis):
        return axes.flatten_array(context, array), 0
    return array, options.get_axis(axis, array.type.rank, call)


@register_numpy_function("shape", "a")
def _build_shape(context: Context, call: AstNode, value: Node) -> Node:
    return axes.build_shape(context, convert_to_array(convert_to_list(value, call), call))


@register_numpy_function("ndim", "a")
def _build_ndim(context: Context, call: AstNode, value: Node) -> Node:
    array = axes.check_shape(context, convert_to_array(value, call))
    return ir.make_let(array, lambda _: ir.make_number(array.type.rank))


@register_numpy_function("size", "a")
def _build_size(context: Context, call: AstNode, value: Node) -> Node:
    return ir.make_numeric("len", _build_ravel(context, call, value))


@register_array_function("ravel numpy.ravel ndarray.flatten", "a")
def _build_ravel(context: Context, call: AstNode, value: Node) -> Node:
    return axes.flatten_array(context, convert_to_array(value, call))


@register_array_function("ndarray.item", "self")
def _build_item(context: Context, call: AstNode, value: Node) -> Node:
    return context.call_prelude("_only", call, _build_ravel(context, call, value))


@register_array_function("transpose", "M axes?")
@register_array_function("numpy.transpose", "a axes?")
def _build_transpose(context: Context, call: AstNode, array: Node, order: Node | None = None) -> Node:
    if array.type.rank < 2:
        array = convert_to_array(array, call)
    if options.is_none(order):
        return axes.permute_axes(context, array, range(array.type.rank)[::-1])
    if len(permutation := options.get_axes(order, array.type.rank, call)) != array.type.rank:
        raise call.make_error(f"`axes` must list all {array.type.rank} axes")
    return axes.permute_axes(context, array, permutation)


@register_array_function("ndarray.transpose", "self axes? ...")
def _build_transpose_method(context: Context, call: AstNode, array: Node, *order: Node) -> Node:
    return _build_transpose(context, call, array, *([axes.make_tuple(*order)] if len(order) > 1 else order))


@register_numpy_function("swapaxes", "a axis1 axis2")
def _build_swapaxes(context: Context, call: AstNode, value: Node, *pair: Node) -> Node:
    array = convert_to_array(value, call)
    order = [*range(array.type.rank)]
    first, second = (options.get_axis(axis, array.type.rank, call) for axis in pair)
    order[first], order[second] = second, first
    return axes.permute_axes(context, array, order)


@register_numpy_function("matrix_transpose", "a")
def _build_matrix_transpose(context: Context, call: AstNode, value: Node) -> Node:
    return _build_swapaxes(context, call, value, ir.make_number(-1), ir.make_number(-2))


@register_numpy_function("moveaxis", "a source destination")
def _build_moveaxis(context: Context, call: AstNode, value: Node, *pair: Node) -> Node:
    array = convert_to_array(value, call)
    return axes.move_axis(context, array, *(options.get_axis(axis, array.type.rank, call) for axis in pair))


def reshape_vector(context: Context, call: AstNode, vector: Node, lengths: Sequence[Node]) -> Node:
    """The entries of `vector` in row-major order, in a shape of which one length may be negative."""

    def build_body(inner: Context, elements: Node, *requested: Node) -> Node:
        def multiply(factors: Sequence[Node]) -> Node:
            return reduce(partial(ir.make_numeric, "mul"), factors)

        size = ir.make_numeric("len", elements)
        shape = [inner.call_prelude("_shape_length", call, each, multiply(requested), size) for each in requested]
        for axis in reversed(range(1, len(shape))):
            elements = inner.call_prelude("_split", call, elements, multiply(shape[:axis]), shape[axis])
        tests = [*(ir.make_boolean("is_nat", each) for each in shape), ir.make_boolean("eq", multiply(shape), size)]
        return ir.make_require(reduce(ir.make_conjunction, tests), "the shape does not fit the size", elements)

    return call_generated_function(context, "reshape", [vector, *lengths], build_body)


@register_array_function("numpy.reshape", "a shape")
@register_array_function("ndarray.reshape", "self shape ...")
def _build_reshape(context: Context, call: AstNode, value: Node, *shape: Node) -> Node:
    lengths = options.split_numbers(shape[0] if len(shape) == 1 else axes.make_tuple(*shape), call)
    return reshape_vector(context, call, _build_ravel(context, call, value), lengths)


@register_array_function("reshape", "v rows? columns? * shape")
def _build_bare_reshape(
    context: Context, call: AstNode, value: Node, *lengths: Node, shape: Node | None = None
) -> Node:
    if bool(shape) == bool(lengths) or None in lengths:
        raise call.make_error("write `reshape(v, rows, columns)` or `reshape(v, shape)`")
    if len(lengths) == 2:  # this form also takes sets, and rows of different lengths
        numbers = [expect_type(length, NUMBER, call) for length in lengths]
        return reshape_vector(context, call, build_flatten(context, call, value), numbers)
    return _build_reshape(context, call, value, shape or lengths[0])


@register_numpy_function("squeeze", "a axis?")
def _build_squeeze(context: Context, call: AstNode, value: Node, axis: Node | None = None) -> Node:
    array = _read_array(context, call, value)
    if not options.is_none(axis):
        removed = options.get_axes(axis, array.type.rank, call)
    elif None in (shape := infer_shape(array)):
        raise call.make_error("the lengths of this array are not constants, so `squeeze` needs `axis`")
    else:
        removed = [index for index, length in enumerate(shape) if length == 1]
    array = axes.check_shape(context, array)
    for index in sorted(removed, reverse=True):
        array = axes.map_at_depth(array, index, lambda x: context.call_prelude("_only", call, x))
    return array


@register_numpy_function("expand_dims", "a axis")
def _build_expand_dims(context: Context, call: AstNode, value: Node, axis: Node) -> Node:
    array = _read_array(context, call, value)
    rank = array.type.rank + len(options.split_components(axis, call))
    return reduce(axes.insert_axis, sorted(options.get_axes(axis, rank, call)), array)


register_numpy_function("atleast_2d", "a")(lambda context, call, value: _read_array(context, call, value, 2))


def _read_arrays(context: Context, call: AstNode, sequence: Node, convert: Callable[[Node], Node]) -> Node:
    """The list of `convert` of each array in a list, or in a tuple of arrays of any ranks."""

    def convert_array(value: Node) -> Node:
        return axes.check_shape(context, convert(_read_array(context, call, value)))

    if sequence.type.kind == "list":
        return context.call_prelude("_nonempty", call, ir.make_map(sequence, convert_array))
    if sequence.type.kind != "tuple":
        raise make_type_error(sequence, "a list or a tuple of arrays", call)
    components = (ir.make_projection(sequence, index) for index in range(len(sequence.type.arguments)))
    arrays = [*map(convert_array, sequence.args if sequence.op == "tuple" else components)]
    if any(get_scalar_type(array) is NUMBER for array in arrays):
        arrays = [convert_booleans(array) if get_scalar_type(array) is BOOL else array for array in arrays]
    elements, common = unify_nodes(arrays, call, "the arrays that are joined")
    return Node("list", make_list_type(common), elements)


def _join_arrays(context: Context, call: AstNode, arrays: Node, axis: int) -> Node:
    def join_on_axis(inner: Context, parts: Node, depth: int) -> Node:
        if depth == 0:
            return axes.merge_first_axes(parts, 2)
        return ir.make_map(Node("transpose", parts.type, (parts,)), lambda rows: join_on_axis(inner, rows, depth - 1))

    def build_body(inner: Context, parts: Node) -> Node:
        return axes.check_rectangular(inner, join_on_axis(inner, parts, axis))

    if arrays.type.rank < 2:
        raise call.make_error("numbers cannot be concatenated: write `array([...])` or `hstack([...])`")
    return call_generated_function(context, f"concatenateAxis{axis}", [arrays], build_body)


@register_array_function("concatenate numpy.concatenate numpy.concat", "tup axis?")
def _build_concatenate(context: Context, call: AstNode, sequence: Node, axis: Node | None = None) -> Node:
    if axis and options.is_none(axis):
        return _join_arrays(
            context, call, _read_arrays(context, call, sequence, partial(axes.flatten_array, context)), 0
        )
    arrays = _read_arrays(context, call, sequence, lambda array: array)
    return _join_arrays(context, call, arrays, options.get_axis(axis, max(arrays.type.rank - 1, 1), call))


@register_numpy_function("append", "arr values axis?")
def _build_append(context: Context, call: AstNode, first: Node, second: Node, axis: Node | None = None) -> Node:
    return _build_concatenate(context, call, axes.make_tuple(first, second), axis or Node("unit", NONE))


@register_numpy_function("stack", "tup axis?")
def _build_stack(context: Context, call: AstNode, sequence: Node, axis: Node | None = None) -> Node:
    arrays = _read_arrays(context, call, sequence, lambda array: array)
    return axes.move_axis(context, arrays, 0, options.get_axis(axis, arrays.type.rank, call))


@register_numpy_function("vstack", "tup")
def _build_vstack(context: Context, call: AstNode, sequence: Node) -> Node:
    return _join_arrays(
        context, call, _read_arrays(context, call, sequence, lambda x: _read_array(context, call, x, 2)), 0
    )


@register_numpy_function("hstack", "tup")
def _build_hstack(context: Context, call: AstNode, sequence: Node) -> Node:
    arrays = _read_arrays(context, call, sequence, lambda array: array if array.type.rank else axes.make_list(array))
    return _join_arrays(context, call, arrays, int(arrays.type.rank > 2))


@register_array_function("numpy.r_[]", "tup")
def _build_row_join(context: Context, call: AstNode, sequence: Node) -> Node:
    return _join_arrays(
        context, call, _read_arrays(context, call, sequence, lambda x: _read_array(context, call, x, 1)), 0
    )


def _convert_to_columns(array: Node) -> Node:
    return array if array.type.rank > 1 else axes.insert_axis(array if array.type.rank else axes.make_list(array), 1)


@register_numpy_function("column_stack", "tup")
def _build_column_stack(context: Context, call: AstNode, sequence: Node) -> Node:
    return _join_arrays(context, call, _read_arrays(context, call, sequence, _convert_to_columns), 1)


@register_array_function("numpy.c_[]", "tup")
def _build_column_join(context: Context, call: AstNode, sequence: Node) -> Node:
    arrays = _read_arrays(context, call, sequence, _convert_to_columns)
    return _join_arrays(context, call, arrays, arrays.type.rank - 2)


@register_numpy_function("block", "arrays")
def _build_block(context: Context, call: AstNode, rows: Node) -> Node:
    if rows.op != "tuple" or any(row.op != "tuple" or any(x.type.rank > 2 for x in row.args) for row in rows.args):
        raise call.make_error("`block` takes a list of rows of matrices, as in `block([[A, B], [C, D]])`")
    joined = [
        _join_arrays(context, call, _read_arrays(context, call, row, lambda x: _read_array(context, call, x, 2)), 1)
        for row in rows.args
    ]
    return _build_vstack(context, call, axes.make_tuple(*joined))


def _apply_on_axis(context: Context, call: AstNode, name: str, array: Node, axis: int, argument: Node) -> Node:
    """Apply a prelude function of a list and one more argument to each list at depth `axis`."""
    return ir.make_let(
        argument,
        lambda shared: axes.map_at_depth(
            axes.check_shape(context, array), axis, lambda x: context.call_prelude(name, call, x, shared)
        ),
    )


@register_numpy_function("tile", "A reps")
def _build_tile(context: Context, call: AstNode, value: Node, repetitions: Node) -> Node:
    counts = options.split_numbers(repetitions, call)
    array = _read_array(context, call, value, len(counts))
    for offset, count in enumerate(reversed(counts), 1):
        array = _apply_on_axis(context, call, "_tile", array, array.type.rank - offset, count)
    return array


@register_numpy_function("repeat", "a repeats axis?")
def _build_repeat(context: Context, call: AstNode, value: Node, repeats: Node, axis: Node | None = None) -> Node:
    array, index = _read_with_axis(context, call, value, axis)
    counts = expect_type(_read_array(context, call, repeats, 1), VECTOR, call)
    length = ir.make_projection(axes.build_shape(context, array), index)
    return _apply_on_axis(context, call, "_repeat", array, index, repeat_single_element(context, counts, length))


@register_numpy_function("roll", "a shift axis?")
def _build_roll(context: Context, call: AstNode, value: Node, shift: Node, axis: Node | None = None) -> Node:
    array = _read_array(context, call, value)
    if options.is_none(axis) and array.type.rank != 1:
        rolled = _build_roll(context, call, axes.flatten_array(context, array), shift)
        return _build_reshape(context, call, rolled, _build_shape(context, call, array))
    shifts, indexes = options.split_numbers(shift, call), options.get_axes(axis, array.type.rank, call)
    if len(shifts) not in (1, len(indexes)):
        raise call.make_error("`shift` must be a number, or have one entry for each entry of `axis`")
    for position, index in enumerate(indexes):
        array = _apply_on_axis(context, call, "_roll", array, index, shifts[position % len(shifts)])
    return array


@register_numpy_function("delete", "arr obj axis?")
def _build_delete(context: Context, call: AstNode, value: Node, indexes: Node, axis: Node | None = None) -> Node:
    if get_scalar_type(indexes) is BOOL:
        raise make_type_error(indexes, "an index or a list of them (for a mask, write `a[~mask]`)", call)
    array, index = _read_with_axis(context, call, value, axis)
    return _apply_on_axis(context, call, "_delete", array, index, _read_array(context, call, indexes, 1))


@register_numpy_function("flip", "m axis?")
def _build_flip(context: Context, call: AstNode, value: Node, axis: Node | None = None) -> Node:
    array = _read_array(context, call, value)
    for index in options.get_axes(axis, array.type.rank, call):
        array = axes.map_at_depth(array, index, lambda x: Node("reversed", x.type, (x,)))
    return array


register_numpy_function("flipud", "m")(lambda context, call, m: _build_flip(context, call, m, ZERO))
register_numpy_function("fliplr", "m")(lambda context, call, m: _build_flip(context, call, m, ir.make_number(1)))


@register_numpy_function("pad", "array pad_width mode? * constant_values")
def _build_pad(
    context: Context,
    call: AstNode,
    value: Node,
    widths: Node,
    mode: Node | None = None,
    constant_values: Node | None = None,
) -> Node:
    array = _read_array(context, call, convert_to_list(value, call))
    name = options.get_choice(mode, "mode", ["constant", "edge", "reflect", "symmetric", "wrap"], call)
    if constant_values and name != "constant":
        raise call.make_error('`constant_values` needs `mode="constant"`')
    fill = options.get_number(constant_values, 0, call)
    fill = convert_to_mask(fill, call) if get_scalar_type(array) is BOOL else fill
    rows = [options.split_numbers(row, call) for row in options.split_components(widths, call)]
    if convert_to_array(widths, call).type.rank < 2:
        rows = [options.split_numbers(widths, call)]
    if len(rows) not in (1, array.type.rank) or any(len(row) > 2 for row in rows):
        raise call.make_error("`pad_width` must be a number, a pair `(before, after)`, or a pair for each axis")

    def pad_axis(axis: int, inner: Context, nest: Node, *arguments: Node) -> Node:
        return axes.apply_along_axis(
            inner, nest, axis, lambda v: inner.call_prelude(f"_pad_{name}", call, v, *arguments)
        )

    for axis in range(array.type.rank):
        row = rows[axis % len(rows)]
        arguments = [axes.check_shape(context, array), row[0], row[-1], *([fill] if name == "constant" else [])]
        array = call_generated_function(context, f"pad{name.title()}Axis{axis}", arguments, partial(pad_axis, axis))
    return array


@register_numpy_function("flatnonzero", "a")
def _build_flatnonzero(context: Context, call: AstNode, value: Node) -> Node:
    return context.call_prelude("_nonzero", call, axes.flatten_array(context, convert_to_mask(value, call)))


@register_numpy_function("nonzero", "a")
def build_nonzero(context: Context, call: AstNode, value: Node) -> Node:
    """For each axis, the indexes on it of the entries that are true."""

    def build_body(inner: Context, mask: Node) -> Node:
        indexes, coordinates = _build_flatnonzero(inner, call, mask), []
        for axis in reversed(range(1, mask.type.rank)):
            length = axes.get_axis_length(mask, axis)
            coordinates.append(ir.make_map(indexes, lambda i, n=length: ir.make_numeric("mod", i, n)))  # type: ignore[misc]
            indexes = ir.make_map(indexes, lambda i, n=length: ir.make_numeric("floor_div", i, n))  # type: ignore[misc]
        return axes.make_tuple(indexes, *reversed(coordinates))

    mask = convert_to_mask(convert_to_list(value, call), call)
    return call_generated_function(context, "nonzeroIndexes", [axes.check_shape(context, mask)], build_body)


@register_numpy_function("argwhere", "a")
def _build_argwhere(context: Context, call: AstNode, value: Node) -> Node:
    return _build_column_stack(context, call, build_nonzero(context, call, value))


@register_numpy_function("split", "ary indices_or_sections axis?")
def _build_split(context: Context, call: AstNode, value: Node, divisions: Node, axis: Node | None = None) -> Node:
    array = axes.check_shape(context, convert_to_array(value, call))
    index = options.get_axis(axis, array.type.rank, call)
    name = "_sections" if divisions.type is NUMBER else "_split_at"
    parts = context.call_prelude(name, call, axes.move_axis(context, array, index, 0), divisions)
    return ir.make_map(parts, lambda part: axes.move_axis(context, part, 0, index))


@register_numpy_function("take", "a indices axis?")
def _build_take(context: Context, call: AstNode, value: Node, indexes: Node, axis: Node | None = None) -> Node:
    array, index = _read_with_axis(context, call, value, axis)
    return ir.make_let(
        expect_array(indexes, call),
        lambda shared: axes.map_at_depth(array, index, lambda xs: broadcast(partial(axes.make_item, xs), [shared])),
    )


@register_numpy_function("take_along_axis", "arr indices axis?")
def _build_take_along_axis(
    context: Context, call: AstNode, value: Node, indexes: Node, axis: Node | None = None
) -> Node:
    arrays = convert_to_array(value, call), expect_array(indexes, call)
    last_axis = arrays[0].type.rank - 1
    if arrays[1].type.rank != last_axis + 1 or get_scalar_type(indexes) is BOOL:
        raise call.make_error("`indices` must be an array of integers with the rank of `arr`")
    index = options.get_axis(axis, last_axis + 1, call, -1)
    moved = [axes.move_axis(context, array, index, last_axis) for array in arrays]
    taken = broadcast_blocks(lambda xs, chosen: ir.make_map(chosen, partial(axes.make_item, xs)), moved, 1, context)
    return axes.move_axis(context, taken, last_axis, index)
