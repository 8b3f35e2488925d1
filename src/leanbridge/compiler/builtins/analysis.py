"""Functions of numbers, and intervals."""

from functools import partial, reduce

from leanbridge import ir
from leanbridge.compiler.broadcasting import broadcast, broadcast_operation
from leanbridge.compiler.builtins.registry import register_builtin
from leanbridge.compiler.coercion import expect_type, get_scalar_type
from leanbridge.compiler.context import Context
from leanbridge.ir import Node
from leanbridge.ir.operations import OPERATIONS
from leanbridge.ir.types import INTERVAL, MASKED, NUMBER
from leanbridge.syntax.ast import AstNode


def _build_elementwise(op: str, _: Context, call: AstNode, x: Node) -> Node:
    if op == "exp" and get_scalar_type(x) is MASKED:
        return broadcast(_build_masked_exp, [x])
    return broadcast_operation(op, [x], call)


def _build_masked_exp(masked: Node) -> Node:
    value = ir.make_numeric("exp", ir.make_projection(masked, 1))
    return ir.make_numeric("if", ir.make_projection(masked, 0), value, ir.make_number(0))


for _operation in OPERATIONS.values():
    if _operation.is_public:
        register_builtin(_operation.name, "x")(partial(_build_elementwise, _operation.name))


@register_builtin("log", "x base?")
def _build_log(context: Context, call: AstNode, x: Node, base: Node | None = None) -> Node:
    return context.call_prelude("_log", call, x, base) if base else broadcast_operation("log", [x], call)


@register_builtin("gcd", "a b ...")
def _build_gcd(context: Context, call: AstNode, *numbers: Node) -> Node:
    return reduce(lambda left, right: broadcast_operation("gcd", (left, right), call, context), numbers)


@register_builtin("lcm", "a b ...")
def _build_lcm(context: Context, call: AstNode, *numbers: Node) -> Node:
    return reduce(lambda left, right: context.call_prelude("_lcm", call, left, right), numbers)


@register_builtin("interval", "a b")
def _build_interval(_: Context, call: AstNode, *bounds: Node) -> Node:
    return Node("tuple", INTERVAL, [expect_type(bound, NUMBER, call) for bound in bounds])


@register_builtin("require", "condition reason value")
def _build_require(_: Context, __: AstNode, condition: Node, reason: Node, value: Node) -> Node:
    return ir.make_require(condition, reason.data, value)


@register_builtin("assume_defined", "reason value")
def _build_assumption(_: Context, __: AstNode, reason: Node, value: Node) -> Node:
    return ir.make_assume(value, reason.data)
