"""NumPy's functions that work entry by entry."""

from functools import partial

from leanbridge import ir
from leanbridge.compiler import axes
from leanbridge.compiler.broadcasting import broadcast, broadcast_arrays, broadcast_operation
from leanbridge.compiler.builtins import options
from leanbridge.compiler.builtins.rearranging import build_nonzero
from leanbridge.compiler.builtins.reductions import reduce_booleans
from leanbridge.compiler.builtins.registry import register_array_function, register_numpy_function
from leanbridge.compiler.coercion import convert_to_array, expect_array, expect_type, get_scalar_type
from leanbridge.compiler.context import Context
from leanbridge.compiler.generated import call_generated_function
from leanbridge.compiler.masks import (
    build_logical_operation,
    check_not_whole_comparison,
    compare_arrays,
    convert_to_mask,
    convert_to_numbers,
)
from leanbridge.compiler.operators import build_arithmetic, build_power
from leanbridge.ir import Node
from leanbridge.ir.types import BOOL, MASKED, NEGATIVE_INF, NUMBER, STRING
from leanbridge.syntax.ast import AstNode

_ARITHMETIC_OPS = {
    **{"add": "add", "subtract": "sub", "multiply": "mul", "divide": "div", "floor_divide": "floor_div", "mod": "mod"},
    **{"maximum": "max", "minimum": "min"},
}
_COMPARISON_OPS = {
    **{"equal": "eq", "not_equal": "ne", "less": "lt", "less_equal": "le", "greater": "gt", "greater_equal": "ge"}
}


def _build_binary_operation(op: str, context: Context, call: AstNode, *operands: Node) -> Node:
    return build_arithmetic(op, context, call, *(convert_to_array(operand, call) for operand in operands))


def _build_logical_function(op: str, context: Context, call: AstNode, *operands: Node) -> Node:
    return build_logical_operation(op, context, call, *(convert_to_mask(operand, call) for operand in operands))


def _build_outer_operation(op: str, context: Context, call: AstNode, left: Node, right: Node) -> Node:
    return ir.make_let(
        convert_to_array(right, call),
        lambda y: broadcast(lambda x: build_arithmetic(op, context, call, x, y), [convert_to_array(left, call)]),
    )


for _name, _op in _ARITHMETIC_OPS.items():
    register_array_function(f"numpy.{_name}.outer", "A B")(partial(_build_outer_operation, _op))
    register_numpy_function(_name, "x1 x2")(partial(_build_binary_operation, _op))
for _name, _op in _COMPARISON_OPS.items():
    register_numpy_function(_name, "x1 x2")(partial(compare_arrays, _op))
for _op in ("and", "or", "xor", "not"):
    register_numpy_function(f"logical_{_op}", "x1" if _op == "not" else "x1 x2")(partial(_build_logical_function, _op))


@register_numpy_function("power", "x1 x2")
def _build_power(context: Context, call: AstNode, base: Node, exponent: Node) -> Node:
    return build_power(context, call, expect_array(base, call), expect_array(exponent, call))


register_numpy_function("square", "x")(lambda context, call, x: _build_power(context, call, x, ir.make_number(2)))


@register_numpy_function("clip", "a a_min? a_max? * min max")
def _build_clip(context: Context, call: AstNode, value: Node, *bounds: Node | None, **named_bounds: Node) -> Node:
    if bounds and named_bounds:
        raise call.make_error("`clip` takes `a_min` and `a_max`, or `min` and `max`, but not both")
    array = expect_array(value, call)
    for op, bound in zip(("max", "min"), bounds or map(named_bounds.get, ("min", "max")), strict=False):
        if bound and not options.is_none(bound):
            array = broadcast_operation(op, (array, expect_array(bound, call)), call, context)
    return array


@register_numpy_function("where", "condition x? y?")
def _build_where(
    context: Context, call: AstNode, condition: Node, x: Node | None = None, y: Node | None = None
) -> Node:
    if x is None and y is None:
        return build_nonzero(context, call, condition)
    if x is None or y is None:
        raise call.make_error("`where` needs both `x` and `y`, or neither")
    mask = convert_to_mask(condition, call)
    check_not_whole_comparison(mask, call, allow_variable=not (x.type.rank or y.type.rank))
    if x.type is NEGATIVE_INF:
        mask, x, y = build_logical_operation("not", context, call, mask), y, x
    if y.type is NEGATIVE_INF:
        return broadcast_arrays(
            lambda *pair: Node("tuple", MASKED, pair), [mask, expect_array(x, call)], context, "mask"
        )
    branches = [convert_to_array(branch, call) for branch in (x, y)]
    if get_scalar_type(branches[0]) is not get_scalar_type(branches[1]):
        branches = [convert_to_numbers(branch, call) for branch in branches]

    def select_branch(flag: Node, first: Node, second: Node) -> Node:
        return ir.make_let(first, lambda a: ir.make_let(second, lambda b: Node("if", a.type, (flag, a, b))))

    return broadcast_arrays(select_branch, [mask, *branches], context)


@register_numpy_function("isclose", "a b rtol? atol?")
def _build_isclose(
    context: Context, call: AstNode, a: Node, b: Node, rtol: Node | None = None, atol: Node | None = None
) -> Node:
    tolerances = (
        options.get_number(rtol, ir.make_number(1, -5), call),
        options.get_number(atol, ir.make_number(1, -8), call),
    )
    operands = [expect_array(a, call), expect_array(b, call), *tolerances]
    return broadcast_arrays(partial(context.call_prelude, "_isclose", call), operands, context)


@register_numpy_function("allclose", "a b rtol? atol?")
def _build_allclose(context: Context, call: AstNode, *arguments: Node) -> Node:
    flags = _build_isclose(context, call, *arguments)
    # In a function, because a claim that is itself an `all` is vacuous over an empty array.
    return call_generated_function(context, "allTrue", [flags], lambda _, x: reduce_booleans("all", x))


@register_array_function("math.isclose", "a b * rel_tol abs_tol")
def _build_math_isclose(
    context: Context, call: AstNode, a: Node, b: Node, rel_tol: Node | None = None, abs_tol: Node | None = None
) -> Node:
    tolerances = options.get_number(rel_tol, ir.make_number(1, -9), call), options.get_number(abs_tol, 0, call)
    return context.call_prelude("_symmetric_isclose", call, expect_type(a, NUMBER, call), b, *tolerances)


@register_numpy_function("array_equal", "a1 a2")
def _build_array_equal(context: Context, call: AstNode, *operands: Node) -> Node:
    first, second = (axes.check_shape(context, convert_to_array(operand, call)) for operand in operands)
    if first.type.rank != second.type.rank:
        return ir.make_let(axes.make_tuple(first, second), lambda _: Node("bool", BOOL, (), False))
    if get_scalar_type(first) is not STRING or get_scalar_type(second) is not STRING:
        first, second = convert_to_numbers(first, call), convert_to_numbers(second, call)
    return call_generated_function(
        context, "arrayEqual", [first, second], lambda _, *pair: ir.make_boolean("eq", *pair)
    )


@register_numpy_function("isin", "element test_elements")
def _build_isin(context: Context, call: AstNode, *operands: Node) -> Node:
    array, candidates = (convert_to_array(operand, call) for operand in operands)
    if get_scalar_type(array) is not STRING or get_scalar_type(candidates) is not STRING:
        array, candidates = convert_to_numbers(array, call), convert_to_numbers(candidates, call)
    return ir.make_let(
        axes.flatten_array(context, candidates),
        lambda xs: broadcast(lambda x: ir.make_boolean("member", x, xs), [array]),
    )
