"""Arrays of truth values: elementwise comparisons, and the logical operations on them."""

from leanbridge import ir
from leanbridge.compiler.broadcasting import broadcast, broadcast_arrays
from leanbridge.compiler.coercion import (
    AmbiguityError,
    convert_booleans,
    convert_to_array,
    expect_numeric,
    get_scalar_type,
    make_type_error,
)
from leanbridge.compiler.context import Context
from leanbridge.ir import Node
from leanbridge.ir.preconditions import ZERO
from leanbridge.ir.types import BOOL, NUMBER, STRING
from leanbridge.syntax.ast import AstNode

COMPARISON_OPS = {"<": "lt", "<=": "le", ">": "gt", ">=": "ge", "=": "eq", "==": "eq", "!=": "ne"}


def elaborate_elementwise(syntax: AstNode, context: Context) -> Node:
    """An expression in a position where only an array can stand, so that `=`, `==` and `!=` are elementwise."""
    if syntax.kind == "compare" and len(syntax.value) == 1 and syntax.value[0] in ("=", "==", "!="):
        left, right = (elaborate_elementwise(side, context) for side in syntax.args)
        if left.type.rank or right.type.rank:
            mask = compare_arrays(COMPARISON_OPS[syntax.value[0]], context, syntax, left, right)
            mask.source = syntax
            return mask
    node = context.elaborate_value(syntax)
    if node.type is BOOL and syntax.kind == "name" and syntax.value not in context.local_names:
        binding = context.module.find_binding(syntax.value)  # as in `hits = a == b` and then `mean(hits)`
        if binding and binding.definition.body.kind in ("compare", "name"):
            mask = elaborate_elementwise(binding.definition.body, context.enter_module(binding.module))
            return mask if mask.type.rank else node
    return node


def compare_arrays(op: str, context: Context, syntax: AstNode, left: Node, right: Node) -> Node:
    """The array of the results of a comparison."""
    operands = [convert_to_array(side, syntax) for side in (left, right)]
    if op not in ("eq", "ne") or any(get_scalar_type(side) is not STRING for side in operands):
        operands = [convert_to_numbers(side, syntax) for side in operands]
    return broadcast_arrays(lambda x, y: ir.make_boolean(op, x, y), operands, context, op)


def convert_to_numbers(array: Node, syntax: AstNode) -> Node:
    """A numeric array or a number, where a single truth value also counts as 0 or 1."""
    if array.type is BOOL:
        return convert_booleans(check_not_whole_comparison(array, syntax))
    return expect_numeric(convert_to_array(array, syntax), syntax)


def convert_to_mask(array: Node, syntax: AstNode) -> Node:
    """A truth value or an array of them. A number is true unless it is 0."""
    if get_scalar_type(array) is BOOL:
        return array
    array = convert_to_array(array, syntax)
    if get_scalar_type(array) is BOOL:
        return array
    return broadcast(lambda x: ir.make_boolean("ne", x, ZERO), [expect_numeric(array, syntax)])


def check_not_whole_comparison(flag: Node, syntax: AstNode, *, allow_variable: bool = False) -> Node:
    """`flag`. Raises `SourceError` if it is one truth value that may come from comparing whole arrays."""
    stack, visited = [flag], set[Node]()
    while stack:
        if (node := stack.pop()).type is not BOOL or node in visited:
            continue
        visited.add(node)
        if (node.op in ("eq", "ne") and node.args[0].type.rank) or (node.op == "var" and not allow_variable):
            raise AmbiguityError.create(
                flag.source or syntax,
                "it may compare whole arrays here; write `equal(a, b)` or `not_equal(a, b)` for each entry, "
                "or `array_equal(a, b)` for one truth value",
            )
        if node.op != "call":
            stack += node.args if node.op not in ("all", "any", "forall", "exists") else ()
        elif not node.data.in_prelude and hasattr(node.data, "body"):
            stack += [*node.args, node.data.body]
            visited.update(node.data.parameters)
    return flag


def build_logical_operation(op: str, context: Context, syntax: AstNode, *masks: Node) -> Node:
    """Apply `and`, `or`, `xor` or `not` elementwise. Unlike the keywords, this needs each operand to be defined."""

    def build_scalar(*flags: Node) -> Node:
        if op == "xor":
            return ir.make_boolean("not", ir.make_boolean("iff", *flags))
        return ir.make_let(flags[-1], lambda last: ir.make_boolean(op, *flags[:-1], last))

    for mask in masks:
        check_not_whole_comparison(mask, syntax, allow_variable=not any(each.type.rank for each in masks))
    return broadcast_arrays(build_scalar, masks, context, op)


def elaborate_bitwise(syntax: AstNode, context: Context) -> Node:
    """`&`, `|` and `~`, on truth values only."""
    masks = [elaborate_elementwise(operand, context) for operand in syntax.args]
    for mask in masks:
        if get_scalar_type(mask) is NUMBER:
            example = "`~(a < b)`" if syntax.kind == "~" else f"`(a < b) {syntax.kind} (c < d)`"
            raise syntax.make_error(
                f"`{syntax.kind}` combines truth values, and binds tighter than `<`: write {example}"
            )
        if get_scalar_type(mask) is not BOOL:
            raise make_type_error(mask, "a truth value or an array of them", syntax)
    return build_logical_operation({"&": "and", "|": "or", "~": "not"}[syntax.kind], context, syntax, *masks)
