"""Merge functions that call each other into one function that calls itself.

That function takes a measure, the index of a member, and the member's arguments. With `k` members, the measure is
`k * n + offset`, where `n` is one of the member's arguments. The offsets order the calls that keep `n`.
"""

import itertools
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from leanbridge import ir
from leanbridge.compiler.recursion import find_guard_nodes, merge_law_outcomes
from leanbridge.ir import Function, Node
from leanbridge.ir.types import NUMBER, Type, make_list_type
from leanbridge.syntax.ast import AstNode

_MAX_MEASURE_CANDIDATES = 4096


class _Measure(NamedTuple):
    indexes: Mapping[Function, int]  # of each member's parameter `n`
    offsets: Mapping[Function, int]
    score: tuple[int, ...]


def _get_increment(argument: Node, parameter: Node) -> int | None:
    """`argument - parameter`, if its form shows that this is an integer constant."""
    if argument.op == "given":
        return _get_increment(argument.args[0], parameter)
    if argument.op in ("add", "sub") and (literal := ir.get_integer_literal(argument.args[1])) is not None:
        inner = _get_increment(argument.args[0], parameter)
        return None if inner is None else inner + (literal if argument.op == "add" else -literal)
    return 0 if argument is parameter else None


def _solve_offsets(
    members: Sequence[Function], edges: Sequence[tuple[Function, Function, int]]
) -> dict[Function, int] | None:
    """Offsets with which the measure decreases on each (caller, callee, increment), by Bellman-Ford."""
    offsets = dict.fromkeys(members, 0)
    for _ in range(len(members) + 1):
        previous = dict(offsets)
        for caller, callee, increment in edges:
            offsets[caller] = max(offsets[caller], offsets[callee] + len(members) * increment + 1)
        if offsets == previous:
            return offsets
    return None


def _choose_measure(members: Sequence[Function], name: AstNode) -> tuple[_Measure, bool]:
    """The most plausible measure, and whether no other one could make a call defined."""
    calls = [(each, node) for each in members for node in _find_calls(each.body, members)]
    guards = {node for member in members for node in find_guard_nodes(member.body)}
    candidates = [[index for index, p in enumerate(each.parameters) if p.type is NUMBER] for each in members]
    measures = []
    for choice in itertools.islice(itertools.product(*candidates), _MAX_MEASURE_CANDIDATES):
        indexes = dict(zip(members, choice, strict=True))
        edges = [
            (caller, call.data, _get_increment(call.args[indexes[call.data]], caller.parameters[indexes[caller]]))
            for caller, call in calls
        ]
        unknown_count = sum(increment is None for *_, increment in edges)
        guard_count = sum(member.parameters[index] in guards for member, index in indexes.items())
        for assumed in (0, -1):
            if offsets := _solve_offsets(members, [(f, g, assumed if step is None else step) for f, g, step in edges]):
                measures.append(_Measure(indexes, offsets, (-unknown_count, guard_count)))
                break
    if not measures:
        names = ", ".join(dict.fromkeys(f"`{member.source_name}`" for member in members))
        raise name.make_error(
            f"circular definition: {names} call each other, so each needs an argument that is a natural number, "
            "and that decreases in every cycle of calls"
        )
    best = max(measures, key=lambda measure: measure.score)
    return best, len(measures) == 1 and best.score[0] == 0


def _find_calls(body: Node, members: Sequence[Function]) -> list[Node]:
    return [node for node in ir.walk_nodes(body) if node.op == "call" and node.data in members]


class _Layout:
    """Slots that hold the values of any one member. A slot that some member does not use is a list of 0 or 1 values."""

    def __init__(self, types: Mapping[Function, Sequence[Type]]) -> None:
        self._keys = {
            member: [(type_, own[:index].count(type_)) for index, type_ in enumerate(own)]
            for member, own in types.items()
        }
        self._slots = list(dict.fromkeys(key for keys in self._keys.values() for key in keys))
        self.types = [
            key[0] if all(key in keys for keys in self._keys.values()) else make_list_type(key[0])
            for key in self._slots
        ]

    def pack_values(self, member: Function, values: Sequence[Node]) -> list[Node]:
        used = dict(zip(self._keys[member], values, strict=True))
        return [
            used[key] if type_ is key[0] else Node("list", type_, [used[key]] if key in used else [])
            for key, type_ in zip(self._slots, self.types, strict=True)
        ]

    def unpack_values(self, member: Function, slots: Sequence[Node]) -> list[Node]:
        def read_slot(slot: Node, type_: Type) -> Node:
            if slot.type is type_:
                return slot
            item = Node("item", type_, (slot, ir.make_number(0)))
            return ir.make_assume(item, "the member that is called fills its slots")

        return [read_slot(slots[self._slots.index(key)], key[0]) for key in self._keys[member]]


def merge_functions(members: Sequence[Function], name: AstNode) -> Function:
    """The merged function. The body of each member becomes a call of it. Errors are reported at `name`."""
    measure, is_unique = _choose_measure(members, name)
    inputs = _Layout({member: [parameter.type for parameter in member.parameters] for member in members})
    outputs = _Layout({member: [member.body.type] for member in members})
    result_type = outputs.types[0] if len(outputs.types) == 1 else Type("tuple", tuple(outputs.types))
    selector = ir.make_variable("member", NUMBER)
    slots = [ir.make_variable(f"x{index}", type_) for index, type_ in enumerate(inputs.types)]
    merged = Function("", [ir.make_variable("measure", NUMBER), selector, *slots], False)
    merged.measure_index, merged.is_measure_unique = 0, is_unique

    def build_call(member: Function, arguments: Sequence[Node]) -> Node:
        def call_merged(n: Node) -> Node:
            scaled = ir.make_numeric("mul", ir.make_number(len(members)), n)
            shifted = ir.make_numeric("add", scaled, ir.make_number(measure.offsets[member]))
            size = ir.make_numeric("if", ir.make_boolean("is_nat", n), shifted, ir.make_number(-1))
            values = inputs.pack_values(member, [*arguments[:index], n, *arguments[index + 1 :]])
            return Node("call", result_type, [size, ir.make_number(members.index(member)), *values], merged)

        def read_result(result: Node) -> Node:
            components = [ir.make_projection(result, each) for each in range(len(outputs.types))]
            return outputs.unpack_values(member, components)[0]

        index = measure.indexes[member]
        call = ir.make_let(arguments[index], call_merged)
        return call if len(outputs.types) == 1 else ir.make_let(call, read_result)

    def build_branch(member: Function) -> Node:
        substitution = dict(zip(member.parameters, inputs.unpack_values(member, slots), strict=True))
        body = ir.rewrite_nodes(merge_law_outcomes(member.body), substitution.get)
        for node in _find_calls(body, members):  # in place, so that each `given` keeps its `let`
            call = build_call(node.data, node.args)
            node.op, node.args, node.data = call.op, call.args, call.data
        results = outputs.pack_values(member, [body])
        return results[0] if len(results) == 1 else Node("tuple", result_type, results)

    merged.body = build_branch(members[-1])
    for index in reversed(range(len(members) - 1)):
        is_selected = ir.make_boolean("eq", selector, ir.make_number(index))
        merged.body = Node("if", result_type, (is_selected, build_branch(members[index]), merged.body))
    for member in members:
        merged.calls |= member.calls
        merged.features |= member.features
    for member in members:
        member.body = build_call(member, member.parameters)
        member.calls, member.features = {merged: None}, merged.features
    return merged
