"""The bounds of intervals and of continuous uniform laws."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from leanbridge import ir
from leanbridge.compiler.context import Context
from leanbridge.ir import Node
from leanbridge.syntax.ast import AstNode


def get_bounds(interval: Node) -> Sequence[Node]:
    """The lower and upper bound. `interval` must come from `make_let`, which checks that it is defined."""
    inner = interval
    while inner.op in ("given", "let", "require"):
        inner = inner.args[-1]
    if inner.op == "tuple":
        return [ir.make_assume(_unshare_value(bound), "the interval is defined") for bound in inner.args]
    return [ir.make_projection(interval, 0), ir.make_projection(interval, 1)]


def _unshare_value(node: Node) -> Node:
    """The value behind a `given`, whose `let` is inside the interval and so out of scope for the caller."""
    return node.args[0] if node.op == "given" else node


def build_interval_membership(value: Node, interval: Node) -> Node:
    """The condition that the number `value` lies in the closed `interval`."""
    lower, upper = get_bounds(interval)
    return ir.make_boolean("and", ir.make_boolean("le", lower, value), ir.make_boolean("le", value, upper))


def elaborate_unbounded_interval(syntax: AstNode, context: Context) -> Callable[[Node], Node] | None:
    """If `syntax` is an `interval` with an infinite end, a builder of the condition that a number lies in it."""
    is_interval = syntax.kind == "call" and context.get_native_name(replace(syntax, kind="name")) == "interval"
    if not is_interval or len(syntax.args) != 2:
        return None

    def is_infinity(bound: AstNode) -> bool:
        return (context.get_native_name(bound) or context.get_qualified_name(bound)) in ("inf", "numpy.inf", "math.inf")

    lower, upper = syntax.args
    is_unbounded_below = lower.kind == "neg" and is_infinity(lower.args[0])
    if is_infinity(upper):
        if is_unbounded_below:
            return lambda _: replace(ir.TRUE)
        return lambda x: ir.make_boolean("le", context.elaborate_number(lower), x)
    return (lambda x: ir.make_boolean("le", x, context.elaborate_number(upper))) if is_unbounded_below else None
