"""The functions of `itertools`. Each result is a list of tuples, or of lists where their length is not a constant."""

from functools import partial

from leanbridge import ir
from leanbridge.compiler import axes
from leanbridge.compiler.builtins import options
from leanbridge.compiler.builtins.registry import register_array_function
from leanbridge.compiler.coercion import convert_to_list
from leanbridge.compiler.context import Context
from leanbridge.compiler.shapes import infer_integer, infer_shape
from leanbridge.ir import Node
from leanbridge.syntax.ast import AstNode


def _arrange_elements(
    name: str, context: Context, call: AstNode, elements: Node, size: Node, length: int | None
) -> Node:
    """The lists of `size` elements that the prelude function `name` gives, as tuples if their `length` is known."""
    lists = context.call_prelude(name, call, elements, size)
    lists = ir.make_require(ir.make_boolean("is_nat", size), "the size is not a natural number", lists)
    if not length or not 0 < length <= options.MAX_RANK:
        return lists

    def convert_to_tuple(chosen: Node) -> Node:
        components = (axes.make_item(chosen, ir.make_number(index)) for index in range(length))
        return ir.make_assume(axes.make_tuple(*components), "each list has `size` elements")

    return ir.make_map(lists, convert_to_tuple)


def _build_selections(name: str, context: Context, call: AstNode, collection: Node, r: Node | None = None) -> Node:
    elements = convert_to_list(collection, call)
    size = options.get_number(r, ir.make_numeric("len", elements), call)
    length = infer_shape(elements)[0] if options.is_none(r) else infer_integer(size)
    return _arrange_elements(name, context, call, elements, size, length)


for _name, _signature, _function in (
    ("permutations", "iterable r?", "_permutations"),
    ("combinations", "iterable r", "_choices"),
    ("combinations_with_replacement", "iterable r", "_multisets"),
):
    register_array_function(f"{_name} itertools.{_name}", _signature)(partial(_build_selections, _function))


@register_array_function("product itertools.product", "iterable ... * repeat")
def _build_product(context: Context, call: AstNode, *collections: Node, repeat: Node | None = None) -> Node:
    pools = [convert_to_list(collection, call) for collection in collections]
    size = options.get_number(repeat, 1, call)
    if len(pools) == 1:
        return _arrange_elements("_product", context, call, pools[0], size, infer_integer(size))
    pools *= options.get_count(repeat, "repeat", 1, call)

    def build_tuples(*chosen: Node) -> Node:
        if len(chosen) == len(pools):
            return axes.make_list(axes.make_tuple(*chosen))
        return axes.merge_first_axes(ir.make_map(pools[len(chosen)], partial(build_tuples, *chosen)), 2)

    if not pools:
        raise call.make_error("with several collections, `repeat` must be positive")
    return ir.make_let(axes.make_tuple(*pools), lambda _: build_tuples())
