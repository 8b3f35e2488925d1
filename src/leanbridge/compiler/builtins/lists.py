"""Functions that build, measure and rearrange lists."""

from functools import reduce

from leanbridge import ir
from leanbridge.compiler.builtins.registry import register_builtin
from leanbridge.compiler.coercion import (
    check_comparable,
    convert_to_list,
    expect_type,
    read_cells,
    unify_nodes,
)
from leanbridge.compiler.context import Context
from leanbridge.ir import Node
from leanbridge.ir.types import NUMBER, VECTOR, Type, make_list_type
from leanbridge.syntax.ast import AstNode


@register_builtin("list", "v")
def _build_list(_: Context, call: AstNode, collection: Node) -> Node:
    return convert_to_list(collection, call)


@register_builtin("range", "start stop? step?")
def _build_range(context: Context, call: AstNode, *bounds: Node) -> Node:
    numbers = [expect_type(bound, NUMBER, call) for bound in bounds]
    if len(numbers) == 3:
        return context.call_prelude("_stepped_range", call, *numbers)
    return Node("range", VECTOR, [ir.make_number(0), *numbers][-2:])


@register_builtin("len", "v")
def _build_len(_: Context, call: AstNode, collection: Node) -> Node:
    if collection.type.kind == "tuple":
        return ir.make_numeric("let", collection, ir.make_number(len(collection.type.arguments)))
    return ir.make_numeric("len", convert_to_list(collection, call))


@register_builtin("zip", "u v ...")
def _build_zip(_: Context, call: AstNode, *collections: Node) -> Node:
    lists = [convert_to_list(collection, call) for collection in collections]
    pairs = lists[-1]
    for elements in reversed(lists[:-1]):
        pairs = Node(
            "zip", make_list_type(Type("tuple", (elements.type.element, pairs.type.element))), (elements, pairs)
        )
    if len(lists) == 2:
        return pairs

    def flatten_pairs(rest: Node) -> Node:
        components = []
        for _ in lists[1:]:
            components.append(ir.make_projection(rest, 0))
            rest = ir.make_projection(rest, 1)
        return Node("tuple", Type("tuple", tuple(elements.type.element for elements in lists)), (*components, rest))

    return ir.make_map(pairs, flatten_pairs)


def check_ordered(elements: Node, call: AstNode, context: Context) -> None:
    """Raise `SourceError` unless the elements have a total order."""
    check_comparable(elements.type, call)
    is_unordered = elements.type.contains_kind("set") or elements.type.contains_kind("dict")
    if is_unordered and not context.module.is_prelude:
        raise call.make_error("sets and dictionaries have no total order; compare `sorted(S)` of each set instead")


@register_builtin("sorted", "v")
def build_sorted(context: Context, call: AstNode, collection: Node) -> Node:
    """The elements in ascending order."""
    elements = read_cells(convert_to_list(collection, call))
    check_ordered(elements, call, context)
    return Node("sorted", elements.type, (elements,))


@register_builtin("reversed", "v")
def _build_reversed(_: Context, call: AstNode, collection: Node) -> Node:
    elements = convert_to_list(collection, call)
    return Node("reversed", elements.type, (elements,))


@register_builtin("concat", "u v ...")
def _build_concat(_: Context, call: AstNode, *collections: Node) -> Node:
    lists, common = unify_nodes([convert_to_list(each, call) for each in collections], call, "the lists in `concat`")
    return reduce(lambda rest, first: Node("concat", common, (first, rest)), reversed(lists))


@register_builtin("flatten", "M")
def build_flatten(_: Context, call: AstNode, collection: Node) -> Node:
    """The elements of nested collections, as one list."""
    elements = convert_to_list(collection, call)
    while elements.type.element.kind in ("list", "set"):
        function = ir.make_element_lambda(elements, lambda row: convert_to_list(row, call), "row")
        elements = Node("flat_map", function.type, (elements, function))
    return elements
