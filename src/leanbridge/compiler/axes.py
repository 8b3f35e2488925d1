"""The axes of an array, which is a nest of lists: check, measure, permute, insert and merge them.

An empty list does not keep the lengths of the axes below it. An operation that needs them is `UNSUPPORTED`.
"""

from collections.abc import Callable, Sequence
from functools import reduce

from leanbridge import ir
from leanbridge.compiler.context import Context
from leanbridge.compiler.generated import call_generated_function
from leanbridge.compiler.shapes import has_static_shape, infer_shape
from leanbridge.ir import Node
from leanbridge.ir.nodes import UNSUPPORTED
from leanbridge.ir.preconditions import ZERO, is_nonempty, is_rectangular
from leanbridge.ir.types import Type, make_list_type

LOST_SHAPE_REASON = UNSUPPORTED + "the shape of an array with no rows"


def make_list(*elements: Node) -> Node:
    """A list of one or more elements of one type."""
    return Node("list", make_list_type(elements[0].type), elements)


def make_tuple(*components: Node) -> Node:
    """A tuple of one or more components."""
    return Node("tuple", Type("tuple", tuple(component.type for component in components)), components)


def make_item(elements: Node, index: Node) -> Node:
    """`elements[index]`."""
    return Node("item", elements.type.element, (elements, index))


def map_at_depth(array: Node, depth: int, build_body: Callable[[Node], Node]) -> Node:
    """Apply a function to each element that is `depth` lists deep."""
    return ir.make_map(array, lambda x: map_at_depth(x, depth - 1, build_body)) if depth else build_body(array)


def merge_first_axes(array: Node, count: int) -> Node:
    """Merge the first `count` axes into one, in row-major order."""
    for _ in range(count - 1):
        array = Node("flat_map", array.type.element, (array, ir.make_element_lambda(array, lambda row: row, "row")))
    return array


def flatten_array(context: Context, array: Node) -> Node:
    """NumPy's `ravel`."""
    return merge_first_axes(check_rectangular(context, array), array.type.rank) if array.type.rank else make_list(array)


def insert_axis(array: Node, axis: int) -> Node:
    """Insert an axis of length 1."""
    return map_at_depth(array, axis, make_list)


def check_rectangular(context: Context, array: Node) -> Node:
    """`array`, which is undefined if two lists at one depth have different lengths."""

    def build_body(_: Context, nest: Node) -> Node:
        levels = [merge_first_axes(nest, count) for count in range(1, nest.type.rank)]
        tests = [ir.make_boolean("implies", is_nonempty(rows), is_rectangular(rows)) for rows in levels]
        return ir.make_require(reduce(ir.make_conjunction, tests), "the rows have different lengths", nest)

    if array.type.rank < 2 or None not in infer_shape(array)[1:]:
        return array
    return call_generated_function(context, "asArray", [array], build_body)


def check_shape(context: Context, array: Node) -> Node:
    """`check_rectangular`, where the nested lists must also determine the length of every axis."""

    def build_body(inner: Context, nest: Node) -> Node:
        has_rows = is_nonempty(merge_first_axes(nest, nest.type.rank - 1))
        return ir.make_let(check_rectangular(inner, nest), lambda _: ir.make_require(has_rows, LOST_SHAPE_REASON, nest))

    if array.type.rank < 2 or has_static_shape(array):
        return array
    return call_generated_function(context, "withShape", [array], build_body)


def get_axis_length(array: Node, axis: int) -> Node:
    """The length of an axis of an array that has passed `check_shape`."""
    for _ in range(axis):
        array = ir.make_assume(make_item(array, ZERO), "`check_shape` requires a row")
    return ir.make_numeric("len", array)


def build_shape(context: Context, array: Node) -> Node:
    """The tuple of the lengths of the axes."""

    def build_body(_: Context, nest: Node) -> Node:
        return make_tuple(*(get_axis_length(nest, axis) for axis in range(nest.type.rank)))

    return call_generated_function(context, "shape", [check_shape(context, array)], build_body)


def _swap_first_axes(context: Context, array: Node) -> Node:
    def build_body(_: Context, rows: Node) -> Node:
        return ir.make_require(is_nonempty(rows), LOST_SHAPE_REASON, Node("transpose", rows.type, (rows,)))

    if infer_shape(array)[0]:
        return Node("transpose", array.type, (array,))
    return call_generated_function(context, "transpose", [array], build_body)


def permute_axes(context: Context, array: Node, order: Sequence[int]) -> Node:
    """NumPy's `transpose(array, order)`."""

    def build_body(inner: Context, nest: Node) -> Node:
        remaining = sorted(order)
        for position, axis in enumerate(order):
            for depth in reversed(range(position, position + remaining.index(axis))):
                nest = map_at_depth(nest, depth, lambda rows: _swap_first_axes(inner, rows))
            remaining.remove(axis)
        return nest

    if sorted(order) == [*order]:
        return check_rectangular(context, array)
    if len(order) == 2:
        return _swap_first_axes(context, array)
    name = "transposeAxes" + "_".join(map(str, order))
    return call_generated_function(context, name, [check_rectangular(context, array)], build_body)


def move_axis(context: Context, array: Node, source: int, destination: int) -> Node:
    """NumPy's `moveaxis`."""
    order = [axis for axis in range(array.type.rank) if axis != source]
    order.insert(destination, source)
    return permute_axes(context, array, order)


def apply_along_axis(context: Context, array: Node, axis: int, build_result: Callable[[Node], Node]) -> Node:
    """Apply a function to each vector along `axis`. A scalar result removes that axis, and a vector stays on it."""
    last_axis = array.type.rank - 1
    result = map_at_depth(move_axis(context, array, axis, last_axis), last_axis, build_result)
    keeps_axis = result.type.rank == array.type.rank and axis != last_axis
    return move_axis(context, result, last_axis, axis) if keeps_axis else result
