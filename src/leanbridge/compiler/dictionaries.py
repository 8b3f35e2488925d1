"""Look-up in dictionaries, and iteration over them.

A dictionary is stored sorted by key, whereas Python iterates in insertion order. So iteration is allowed only where
the result does not depend on the order: at the AST nodes that `mark_unordered` has marked.
"""

from collections.abc import Sequence

from leanbridge import ir
from leanbridge.compiler.coercion import expect_type, read_cells, unify_nodes
from leanbridge.compiler.context import Context
from leanbridge.ir import Node
from leanbridge.ir.types import Type, make_list_type
from leanbridge.syntax.ast import AstNode

_FUNCTIONS_OF_KEYS = frozenset(["len", "max", "min", "set", "sorted", "sum"])  # Python's, which take a dictionary
_ORDER_INDEPENDENT_FUNCTIONS = _FUNCTIONS_OF_KEYS | {"all", "any", "count", "mean", "median", "prod"}
METHODS = frozenset(["get", "items", "keys", "values"])


def mark_unordered(collection: AstNode) -> None:
    """Record that the order of `collection` is not observed, nor that of its domains if it is a comprehension."""
    if collection.kind != "comprehension":
        collection.is_unordered = True
        return
    collection.is_unordered = collection.value == "dict"
    mark_unordered_domains(collection)


def mark_unordered_domains(comprehension: AstNode) -> None:
    """Mark the domain of each `for` clause."""
    for clause in comprehension.args[1:]:
        if clause.kind == "for":
            mark_unordered(clause.args[1])


def mark_unordered_argument(call: AstNode, context: Context) -> None:
    """Mark the one argument of a built-in function that does not observe its order."""
    name, module = call.value, context.module
    if name in _ORDER_INDEPENDENT_FUNCTIONS and call.kind == "call" and len(call.args) == 1:
        is_hidden = any(name in scope for scope in (context.local_names, module.own, module.imported))
        if not is_hidden and (name in _FUNCTIONS_OF_KEYS or call.args[0].kind in ("comprehension", "method")):
            mark_unordered(call.args[0])


def _get_pairs(dictionary: Node) -> Node:
    return ir.make_coercion(dictionary, make_list_type(dictionary.type.element))


def build_view(dictionary: Node, name: str) -> Node:
    """The list of the `keys`, `values` or `items`, in ascending order of key."""
    pairs = _get_pairs(dictionary)
    return (
        pairs if name == "items" else ir.make_map(pairs, lambda pair: ir.make_projection(pair, int(name == "values")))
    )


def _find_values(dictionary: Node, key: Node, syntax: AstNode, context: Context) -> Node:
    """The list of the values at `key`: one or none."""
    if dictionary.type.element.kind != "tuple":
        raise syntax.make_error("this dictionary has no entries")
    key = expect_type(read_cells(key), dictionary.type.element.arguments[0], syntax)
    return context.call_prelude("_values_at", syntax, _get_pairs(dictionary), key)


def elaborate_lookup(dictionary: Node, subscripts: Sequence[AstNode], syntax: AstNode, context: Context) -> Node:
    """`d[key]`, where `d[a, b]` is `d[(a, b)]`."""
    keys = [context.elaborate_value(subscript) for subscript in subscripts]
    key = keys[0] if len(keys) == 1 else Node("tuple", Type("tuple", tuple(each.type for each in keys)), keys)
    return context.call_prelude("_found_value", syntax, _find_values(dictionary, key, syntax, context))


def elaborate_method(dictionary: Node, syntax: AstNode, context: Context) -> Node:
    """`d.get(key, default)`, `d.items()`, `d.keys()` and `d.values()`."""
    name, arguments = syntax.value, [context.elaborate_value(argument) for argument in syntax.args[1:]]
    if len(arguments) != (2 if name == "get" else 0):
        raise syntax.make_error("write `d.get(key, default)`, `d.items()`, `d.keys()` or `d.values()`")
    if name == "get":
        values = _find_values(dictionary, arguments[0], syntax, context)
        default = Node("list", make_list_type(arguments[1].type), arguments[1:])
        lists, common = unify_nodes([values, default], syntax, "a dictionary's values and the default")
        return context.call_prelude("_found_value", syntax, Node("concat", common, lists))
    if not syntax.is_unordered:
        receiver = syntax.args[0].text[:80]
        raise syntax.make_error(
            f"`{syntax.text[:80]}` would depend on insertion order, which a dictionary does not keep: "
            f"write `sorted({receiver}.{name}())`, or `[{receiver}[key] for key in [...]]`"
        )
    return build_view(dictionary, name)
