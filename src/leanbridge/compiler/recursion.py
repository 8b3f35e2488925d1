"""Recursive functions: choose the parameter that must decrease, and keep the laws that they build small."""

from leanbridge import ir
from leanbridge.ir import Function, Node
from leanbridge.ir.types import NUMBER
from leanbridge.syntax.ast import AstNode

_DECREASING_OPS = frozenset(["sub", "floor_div", "mod", "floor", "div"])


def find_guard_nodes(body: Node) -> set[Node]:
    """The nodes of the conditions that decide which parts of `body` are reached."""
    guards = [node.args[0] for node in ir.walk_nodes(body) if node.op in ("if", "and", "or", "implies", "range")]
    return {node for guard in guards for node in ir.walk_nodes(guard)}


def choose_measure(function: Function, name: AstNode) -> None:
    """Set `function.measure_index`. That the measure decreases is part of each call's definedness condition."""
    calls = [node for node in ir.walk_nodes(function.body) if node.op == "call" and node.data is function]
    guard_nodes = find_guard_nodes(function.body)

    def score_parameter(index: int) -> tuple[bool, ...]:
        parameter, arguments = function.parameters[index], [call.args[index] for call in calls]
        return (
            not any(_never_decreases(argument, parameter) for argument in arguments),
            parameter in guard_nodes,
            all(argument.op in _DECREASING_OPS for argument in arguments),
            all(argument.op != "div" for argument in arguments),
        )

    scores = {index: score_parameter(index) for index, each in enumerate(function.parameters) if each.type is NUMBER}
    if not scores:
        raise name.make_error(
            f"`{name.text}` calls itself, so one of its arguments must be a natural number that decreases"
        )
    function.measure_index = max(scores, key=scores.__getitem__)
    function.is_measure_unique = sum(can_decrease for can_decrease, *_ in scores.values()) <= 1


def merge_law_outcomes(body: Node) -> Node:
    """Merge equal outcomes after each draw, so that the law of a sum of `n` dice does not have 6^n entries."""

    def find_replacement(node: Node) -> Node | None:
        if node.op == "law_bind" and not node.type.contains_kind("list"):
            return Node("merged", node.type, (node,), None, node.source)
        return None

    return ir.rewrite_nodes(body, find_replacement)


def _never_decreases(argument: Node, parameter: Node) -> bool:
    if argument.op == "add":
        return argument.args[0] is parameter and argument.args[1].op == "number"
    return argument is parameter
