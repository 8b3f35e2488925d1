"""Functions that build laws, or take one directly."""

from leanbridge import ir
from leanbridge.compiler.builtins.registry import register_builtin
from leanbridge.compiler.coercion import convert_to_list, expect_type, make_type_error, read_cells
from leanbridge.compiler.context import Context
from leanbridge.compiler.expectations import build_law_mean
from leanbridge.compiler.intervals import get_bounds
from leanbridge.ir import Node
from leanbridge.ir.types import CONTINUOUS, NUMBER, Type, make_law_type, make_list_type
from leanbridge.syntax.ast import AstNode

register_builtin("Pr", "P")(lambda context, call, law: context.call_prelude("_law_probability", call, law))


def _call_on_bounds(name: str, context: Context, call: AstNode, law: Node) -> Node:
    return ir.make_let(law, lambda shared: context.call_prelude(name, call, *get_bounds(shared)))


@register_builtin("E", "P")
def _build_mean(context: Context, call: AstNode, law: Node) -> Node:
    if law.type is CONTINUOUS:
        return _call_on_bounds("_uniform_mean", context, call, law)
    return build_law_mean(context, call, law)


@register_builtin("Var", "P")
def _build_variance(context: Context, call: AstNode, law: Node) -> Node:
    if law.type is CONTINUOUS:
        return _call_on_bounds("_uniform_variance", context, call, law)
    return context.call_prelude("_law_variance", call, law)


@register_builtin("law", "table")
def _build_law(_: Context, call: AstNode, table: Node) -> Node:
    if table.type.kind != "dict":
        raise make_type_error(table, "`{outcome: probability, ...}` or a `for` expression over laws", call)
    outcome_type = table.type.element.arguments[0]
    pairs = ir.make_coercion(table, make_list_type(table.type.element))
    pairs = expect_type(pairs, make_list_type(Type("tuple", (outcome_type, NUMBER))), call)
    return Node("law", make_law_type(outcome_type), (pairs,))


@register_builtin("uniform", "a b?")
def _build_uniform(_: Context, call: AstNode, first: Node, second: Node | None = None) -> Node:
    if second is None:
        outcomes = read_cells(convert_to_list(first, call))
        return Node("uniform", make_law_type(outcomes.type.element), (outcomes,))

    def build_law(a: Node, b: Node) -> Node:
        reason = "the lower bound is not less than the upper bound"
        return ir.make_require(ir.make_boolean("lt", a, b), reason, Node("tuple", CONTINUOUS, (a, b)))

    lower, upper = expect_type(first, NUMBER, call), expect_type(second, NUMBER, call)
    return ir.make_let(lower, lambda a: ir.make_let(upper, lambda b: build_law(a, b)))


@register_builtin("entropy", "p base?")
def _build_entropy(context: Context, call: AstNode, p: Node, base: Node | None = None) -> Node:
    nats = context.call_prelude("_law_entropy" if p.type.kind == "law" else "_entropy", call, p)
    return ir.make_numeric("div", nats, ir.make_numeric("log", expect_type(base, NUMBER, call))) if base else nats
