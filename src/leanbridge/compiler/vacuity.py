"""The condition that some point satisfies the premises of a claim that is an `all`."""

from collections.abc import Callable, Sequence
from functools import reduce

from leanbridge import ir
from leanbridge.compiler.quantifiers import CLAUSE
from leanbridge.ir import Function, Node
from leanbridge.ir.preconditions import is_nonempty, is_positive
from leanbridge.ir.types import BOOL, VECTOR


class InhabitanceBuilder:
    """Turns each `all` into an `any` over the same clauses. A definition that is an `all` gets a companion."""

    def __init__(self, allocate_name: Callable[[str], str]) -> None:
        self._allocate_name = allocate_name
        self._companions: dict[Function, Function | None] = {}

    def build_condition(self, claim: Node, owner: Function) -> Node | None:
        """The condition, or `None` if `claim` is no `all` or the condition is trivial. `owner` gains its callees."""
        condition = self._build_witness(claim, owner, is_body=False, dimensions=())
        return None if condition is ir.TRUE else condition

    def _build_witness(self, node: Node, owner: Function, *, is_body: bool, dimensions: Sequence[Node]) -> Node:
        """`dimensions` are those of the enclosing quantifiers over `Real^n`, of which one must be positive."""
        op, args = node.op, node.args
        if op == "require" or (op == "let" and node.data is None):
            inner = self._build_witness(args[1], owner, is_body=is_body, dimensions=dimensions)
            return inner if op == "require" or inner is ir.TRUE else Node("let", BOOL, (args[0], inner))
        if op in ("all", "forall"):
            variable, body = args[-1].args
            if op == "forall" and variable.type is VECTOR:
                dimensions = [*dimensions, body.args[0].args[1]]  # the guard is `len(variable) = dimension`
            inner = self._build_witness(body, owner, is_body=True, dimensions=dimensions)
            function = ir.make_lambda(variable, inner, args[-1].data)
            if op == "forall":
                return ir.make_boolean("exists", function)
            is_trivial = inner is ir.TRUE and _is_always_nonempty(args[0])
            return ir.TRUE if is_trivial else Node("any", BOOL, (args[0], function), True)
        if op == "implies" and node.data == CLAUSE:
            return ir.make_boolean(
                "and", args[0], self._build_witness(args[1], owner, is_body=True, dimensions=dimensions)
            )
        condition = args[0] if op == "implies" and is_body else ir.TRUE
        if op == "call" and (companion := self._get_companion(node.data)):
            owner.calls[companion] = None
            condition = Node("call", BOOL, args, companion)
        if not dimensions:
            return condition
        has_element = reduce(lambda first, second: ir.make_boolean("or", first, second), map(is_positive, dimensions))
        return ir.make_conjunction(has_element, condition)

    def _get_companion(self, function: Function) -> Function | None:
        if function not in self._companions:
            self._companions[function] = None
            if not function.in_prelude and function.measure_index is None:
                companion = Function("", function.parameters, False, domain=ir.TRUE, calls=dict(function.calls))
                if body := self.build_condition(function.body, companion):
                    companion.name, companion.body = self._allocate_name(f"{function.name}_inhabited"), body
                    self._companions[function] = companion
        return self._companions[function]


def _is_always_nonempty(elements: Node) -> bool:
    if elements.op == "range":
        start, stop = map(ir.get_integer_literal, elements.args)
        return start is not None and stop is not None and start < stop
    return is_nonempty(elements) is ir.TRUE
