"""`map`, `filter`, and the `key` and `reverse` arguments of `min`, `max` and `sorted`."""

from leanbridge import ir
from leanbridge.compiler.builtins.registry import call_builtin, register_builtin
from leanbridge.compiler.coercion import convert_to_list, expect_type, read_cells
from leanbridge.compiler.context import Callee, Context
from leanbridge.ir import Node
from leanbridge.ir.types import BOOL, VECTOR
from leanbridge.syntax.ast import AstNode

KEYWORD_PARAMETERS = {"min": {"key"}, "max": {"key"}, "sorted": {"key", "reverse"}}


@register_builtin("map", "f xs")
def _build_map(context: Context, call: AstNode, function: Callee, elements: Node) -> Node:
    return ir.make_map(
        convert_to_list(elements, call), lambda x: context.compiler.build_call(function, [x], call, context)
    )


@register_builtin("filter", "f xs")
def _build_filter(context: Context, call: AstNode, function: Callee, collection: Node) -> Node:
    elements = convert_to_list(collection, call)
    predicate = ir.make_element_lambda(
        elements, lambda x: expect_type(context.compiler.build_call(function, [x], call, context), BOOL, call)
    )
    return Node("filter", elements.type, (elements, predicate))


def build_ordering(
    name: str, collection: Node, key: Callee | None, reverse: Node | None, call: AstNode, context: Context
) -> Node:
    """`min`, `max` or `sorted` by `key`. As in Python, elements with equal keys keep their order."""

    def order_elements(elements: Node) -> Node:
        keys = read_cells(_build_map(context, call, key, elements) if key else elements)
        if name != "sorted":
            return context.call_prelude(f"_{name}_by", call, elements, expect_type(keys, VECTOR, call))
        call_builtin("sorted", [keys], call, context)  # it refuses keys that have no total order
        return context.call_prelude("_sorted_by", call, elements, keys, reverse or Node("bool", BOOL, (), False))

    return ir.make_let(convert_to_list(collection, call), order_elements)
