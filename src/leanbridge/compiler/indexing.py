"""Indexes, slices, and the columns of data rows."""

from collections.abc import Sequence
from functools import reduce

from leanbridge import ir
from leanbridge.compiler import axes
from leanbridge.compiler.broadcasting import broadcast_arrays
from leanbridge.compiler.coercion import (
    convert_to_array,
    convert_to_list,
    expect_numeric,
    expect_type,
    get_scalar_type,
    make_type_error,
)
from leanbridge.compiler.context import Context
from leanbridge.compiler.masks import elaborate_elementwise
from leanbridge.errors import suggest_name
from leanbridge.ir import Node
from leanbridge.ir.nodes import UNSUPPORTED
from leanbridge.ir.preconditions import is_positive
from leanbridge.ir.types import BOOL, NONE, NUMBER, NUMBER_CELL, STRING, Type
from leanbridge.syntax.ast import AstNode

type Index = Node | slice[Node | None]
STACKER = Type("stacking object")  # of `np.r_` and `np.c_`, whose `data` is the function that a subscript calls
_MAX_LISTED_COLUMNS = 20


def elaborate_subscripts(target: Node, subscripts: Sequence[AstNode], context: Context) -> Node:
    """NumPy's indexing: integers, slices, `None`, `...`, integer arrays and masks."""
    syntax = subscripts[0]
    if target.type is STACKER:
        arrays = axes.make_tuple(*map(context.elaborate_value, subscripts))
        return context.compiler.build_call(target.data, [arrays], syntax, context)
    position = next((position for position, each in enumerate(subscripts) if each.kind == "ellipsis"), None)
    indexes = [_elaborate_index(each, context) for index, each in enumerate(subscripts) if index != position]
    sole_index = indexes[0] if len(subscripts) == 1 and indexes and target.type.rank else None
    if isinstance(sole_index, Node) and sole_index.type.kind == "tuple":  # `M[(i, j)]` is `M[i, j]`
        components = range(len(sole_index.type.arguments))
        return ir.make_let(
            sole_index,
            lambda x: _apply_indexes(target, [ir.make_projection(x, i) for i in components], syntax, context),
        )
    if position is not None:
        skipped_count = target.type.rank - sum(map(_count_axes, indexes))
        if skipped_count == 0 and 0 < position < len(indexes) and sum(map(_is_array, indexes)):
            raise subscripts[position].make_error("`...` stands for no axis here; leave it out")
        indexes[position:position] = [slice(None)] * skipped_count
    return _apply_indexes(target, indexes, syntax, context)


def _elaborate_index(syntax: AstNode, context: Context) -> Index:
    if syntax.kind != "slice":
        return elaborate_elementwise(syntax, context)
    omitted = [each.kind == "omitted" or context.get_native_name(each) == "None" for each in syntax.args]
    return slice(*(None if omitted[i] else context.elaborate_number(each) for i, each in enumerate(syntax.args)))


def _is_array(index: Index) -> bool:
    return isinstance(index, Node) and index.type.kind in ("list", "tuple")


def _is_mask(index: Index) -> bool:
    return isinstance(index, Node) and index.type.rank > 0 and get_scalar_type(index) is BOOL


def _count_axes(index: Index) -> int:
    if isinstance(index, slice):
        return 1
    return index.type.rank if _is_mask(index) else int(index.type is not NONE)


def _apply_indexes(target: Node, indexes: Sequence[Index], syntax: AstNode, context: Context) -> Node:
    advanced = {i: index for i, index in enumerate(indexes) if isinstance(index, Node) and index.type is not NONE}
    array_count = sum(map(_is_array, indexes))
    is_adjacent = not advanced or max(advanced) - min(advanced) < len(advanced)
    if array_count == 0 or (array_count == 1 and is_adjacent):
        return _apply_in_turn(target, indexes, syntax, context)
    if is_adjacent and min(advanced):  # the broadcast axes replace the indexed ones, where they otherwise come first
        sliced = _apply_in_turn(target, indexes[: min(advanced)], syntax, context)
        rest = indexes[min(advanced) :]
        return axes.map_at_depth(sliced, min(advanced), lambda x: _apply_indexes(x, rest, syntax, context))
    if sum(map(_count_axes, indexes)) > target.type.rank:
        raise syntax.make_error(f"there are too many indexes for {target.type.describe()}")

    def select_elements(array: Node) -> Node:
        expanded: list[Index] = []
        tests = []
        for index in indexes:
            if isinstance(index, Node) and _is_mask(index):
                tests.append(_test_mask_shape(array, sum(map(_count_axes, expanded)), index, context))
                coordinates = context.compiler.build_call("nonzero", [index], syntax, context)
                expanded += [ir.make_projection(coordinates, axis) for axis in range(index.type.rank)]
            else:
                expanded.append(
                    convert_to_array(index, syntax) if isinstance(index, Node) and _is_array(index) else index
                )
        arrays = {i: index for i, index in enumerate(expanded) if isinstance(index, Node) and index.type is not NONE}

        def select_element(*numbers: Node) -> Node:
            replacements = dict(zip(arrays, numbers, strict=True))
            return _apply_in_turn(array, [replacements.get(i, x) for i, x in enumerate(expanded)], syntax, context)

        result = broadcast_arrays(select_element, [expect_numeric(x, syntax) for x in arrays.values()], context)
        return ir.make_require(reduce(ir.make_conjunction, tests), _MASK_REASON, result) if tests else result

    return ir.make_let(axes.check_rectangular(context, target), select_elements)


_MASK_REASON = "the shapes do not fit: a mask has the lengths of the axes that it indexes"


def _test_mask_shape(array: Node, first_axis: int, mask: Node, context: Context) -> Node:
    array_shape, mask_shape = axes.build_shape(context, array), axes.build_shape(context, mask)
    tests = [
        ir.make_boolean("eq", ir.make_projection(array_shape, first_axis + axis), ir.make_projection(mask_shape, axis))
        for axis in range(mask.type.rank)
    ]
    has_entries = is_positive(ir.make_projection(mask_shape, mask.type.rank - 1))  # NumPy lets an empty mask fit
    return ir.make_require(has_entries, UNSUPPORTED + "an empty mask", reduce(ir.make_conjunction, tests))


def _apply_in_turn(target: Node, indexes: Sequence[Index], syntax: AstNode, context: Context) -> Node:
    """Apply each index to its own axis."""
    if not indexes:
        return target
    index, rest = indexes[0], indexes[1:]

    def apply_rest(element: Node) -> Node:
        return _apply_in_turn(element, rest, syntax, context)

    def map_rest(elements: Node) -> Node:
        return ir.make_map(elements, apply_rest) if rest else elements

    if isinstance(index, Node):
        syntax = index.source or syntax
        if index.type is NONE:
            return ir.make_let(index, lambda _: axes.make_list(apply_rest(target)))
    if target.type.kind == "row":
        if not isinstance(index, Node) or index.type is not STRING or index.op != "string":
            raise syntax.make_error('name a column in quotes, as in `row["body mass"]`')
        return apply_rest(read_column(target, index.data, syntax))
    if target.type.kind not in ("list", "tuple"):
        raise make_type_error(target, "a list or a tuple", syntax)
    if isinstance(index, slice):
        elements = convert_to_list(target, syntax)
        if not (index.start or index.stop or index.step):
            return map_rest(elements)
        ends = (index.start, index.stop)
        bounds = [Node("some", NUMBER_CELL, (each,)) if each else Node("none", NUMBER_CELL) for each in ends]
        return map_rest(Node("slice", elements.type, (elements, *bounds, index.step or ir.make_number(1))))
    if _is_mask(index):
        return map_rest(_select_by_mask(convert_to_list(target, syntax), index, syntax, context))
    if _is_array(index):
        numbers = axes.check_rectangular(context, expect_numeric(convert_to_array(index, syntax), syntax))
        return ir.make_let(
            convert_to_list(target, syntax),
            lambda xs: axes.map_at_depth(numbers, numbers.type.rank, lambda i: apply_rest(axes.make_item(xs, i))),
        )
    number = expect_type(index, NUMBER, syntax)
    literal, length = ir.get_integer_literal(number), len(target.type.arguments)
    if target.type.kind != "tuple" or literal is None:
        return apply_rest(axes.make_item(convert_to_list(target, syntax), number))
    element = ir.make_projection(target, literal % length)
    if not -length <= literal < length:
        element = ir.make_require(Node("bool", BOOL, (), False), "the index is out of range", element)
    return apply_rest(element)


def _select_by_mask(array: Node, mask: Node, syntax: AstNode, context: Context) -> Node:
    rank = mask.type.rank
    if rank > array.type.rank:
        raise syntax.make_error(f"a mask of rank {rank} cannot index {array.type.describe()}")
    if rank == 1:
        return context.call_prelude("_select", syntax, array, mask)
    merged = (axes.merge_first_axes(each, rank) for each in (array, mask))
    selected = context.call_prelude("_select", syntax, *merged)
    return ir.make_require(_test_mask_shape(array, 0, mask, context), _MASK_REASON, selected)


def read_column(row: Node, name: str, syntax: AstNode) -> Node:
    """`row.name`. Without an exact match, `name` matches in any letter case."""
    if row.type.kind != "row":
        raise make_type_error(row, "a row of a data file", syntax)
    columns = row.type.columns
    matches = [column for column in columns if column.name == name] or [
        column for column in columns if column.name.casefold() == name.casefold()
    ]
    if not matches:
        names = [column.name for column in columns]
        advice = suggest_name(name, names) or f"; the columns are {', '.join(names[:_MAX_LISTED_COLUMNS])}"
        raise syntax.make_error(f"no column `{name}`{advice}")
    if len(matches) > 1:
        raise syntax.make_error(f"the data file has {len(matches)} columns named `{name}`; rename them")
    (column,) = matches
    if column.error:
        raise syntax.make_error(column.error)

    def select_cell(cells: Node) -> Node:
        cell = Node("item", cells.type.element, (cells, ir.make_number(column.cell_index)))
        return ir.make_assume(cell, "every row has every column")

    return ir.make_let(ir.make_projection(row, 0 if column.is_numeric else 1), select_cell)
