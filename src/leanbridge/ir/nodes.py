"""The nodes of the typed, first-order IR, which the evaluator, the term encoder and the source printer all read.

Every operation is total, as in Lean. `definedness.py` derives the condition under which an expression has a value.
"""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from leanbridge.errors import LeanbridgeError
from leanbridge.ir.types import BOOL, NUMBER, Type, make_list_type
from leanbridge.syntax.ast import AstNode, Numeral


class InvalidIrError(LeanbridgeError):
    """The compiler produced ill-formed IR. This is a bug in leanbridge, and no verdict may rest on that IR."""


@dataclass(slots=True, eq=False)
class Node:
    """One application of the operation `OPERATIONS[op]`, which says what `args` and `data` hold."""

    op: str
    type: Type
    args: Sequence[Node] = ()
    data: Any = None
    source: AstNode | None = None


# The prefix of a `require` node's reason where Python has a value that the notation lacks. The claim is then `unknown`.
UNSUPPORTED = "leanbridge cannot represent "
TRUE = Node("bool", BOOL, (), True)
PENDING = Node("bool", BOOL, (), False)  # the `domain` of a function whose body is being analysed


@dataclass(slots=True, eq=False)
class Function:
    """A definition, instantiated at one list of argument types. A constant has no parameters."""

    name: str
    parameters: Sequence[Node]
    in_prelude: bool
    source_name: str = ""  # of the definition, whereas `name` identifies the instance
    body: Node = field(init=False)
    domain: Node = PENDING  # the definedness condition of `body`
    measure_index: int | None = None  # of a recursive function: the parameter that must decrease
    is_measure_unique: bool = True  # whether no other parameter could be the measure
    calls: dict[Function, None] = field(default_factory=dict)
    features: set[str] = field(default_factory=set)  # `calculus` and `infinite`, including those of callees


@dataclass(frozen=True, slots=True, eq=False)
class Claim:
    """A compiled claim, or any other top-level expression."""

    syntax: AstNode
    body: Node
    domain: Node  # the definedness condition of `body`
    inhabited: Node | None  # of an `all`: some point satisfies its premises. `None` if that is trivial
    calls: dict[Function, None]
    features: set[str]


_ATOMIC_OPS = frozenset(["number", "var", "string", "bool", "given", "assume"])


def make_number(mantissa: int, exponent: int = 0) -> Node:
    """The numeral `mantissa * 10^exponent`."""
    literal = Node("number", NUMBER, (), Numeral(abs(mantissa), exponent))
    return literal if mantissa >= 0 else Node("neg", NUMBER, (literal,))


def get_integer_literal(node: Node) -> int | None:
    """The value of a signed integer numeral, or `None` for any other node."""
    if node.op == "neg":
        value = get_integer_literal(node.args[0])
        return None if value is None else -value
    return int(node.data.mantissa) if node.op == "number" and node.data.exponent == 0 else None


def make_numeric(op: str, *args: Node) -> Node:
    """A node of type NUMBER."""
    return Node(op, NUMBER, args)


def make_boolean(op: str, *args: Node) -> Node:
    """A node of type BOOL."""
    return Node(op, BOOL, args)


def make_conjunction(first: Node, second: Node) -> Node:
    """A right-nested conjunction, without the operands that are `TRUE`."""
    if first is TRUE or second is TRUE:
        return second if first is TRUE else first
    if first.op == "and":
        return make_conjunction(first.args[0], make_conjunction(first.args[1], second))
    return Node("and", BOOL, (first, second))


def make_variable(name: str, type_: Type) -> Node:
    """A fresh variable."""
    return Node("var", type_, (), name)


def make_lambda(variable: Node, body: Node, pattern_names: Mapping[str, Node] | None = None) -> Node:
    """A `lambda`. Its `type` is that of its body."""
    return Node("lambda", body.type, (variable, body), pattern_names)


def make_element_lambda(collection: Node, build_body: Callable[[Node], Node], name: str = "x") -> Node:
    """A `lambda` over the elements of a collection or the outcomes of a law."""
    variable = make_variable(name, collection.type.element)
    return make_lambda(variable, build_body(variable))


def make_map(elements: Node, build_body: Callable[[Node], Node]) -> Node:
    """The list of `build_body(x)` for each `x` in `elements`."""
    function = make_element_lambda(elements, build_body)
    return Node("map", make_list_type(function.type), (elements, function))


def make_projection(product: Node, index: int) -> Node:
    """Component `index` of a tuple."""
    return Node("projection", product.type.arguments[index], (product,), index)


def make_let(value: Node, build_body: Callable[[Node], Node]) -> Node:
    """Share `value` in a body. It must be defined even where the body does not reach it."""
    if value.op in _ATOMIC_OPS:
        return build_body(value)
    body = build_body(Node("given", value.type, (value,), None, value.source))
    return Node("let", body.type, (value, body))


def make_require(condition: Node, reason: str, value: Node) -> Node:
    """`value`, which is undefined for `reason` unless `condition` holds."""
    return Node("require", value.type, (condition, value), reason)


def make_assume(value: Node, reason: str) -> Node:
    """`value` with no definedness condition, because `reason` shows that it is defined."""
    return Node("assume", value.type, (value,), reason)


def make_coercion(value: Node, type_: Type) -> Node:
    """`value` at another type that has the same representation."""
    return Node("coerce", type_, (value,), None, value.source)


def rewrite_nodes(node: Node, find_replacement: Callable[[Node], Node | None]) -> Node:
    """A copy of `node` in which each outermost node that has a replacement is replaced."""
    copies: dict[Node, Node] = {}

    def copy_node(old: Node) -> Node:
        if old not in copies:
            copies[old] = find_replacement(old) or (
                Node(old.op, old.type, [copy_node(arg) for arg in old.args], old.data, old.source) if old.args else old
            )
        return copies[old]

    return copy_node(node)


def walk_nodes(node: Node) -> Iterator[Node]:
    """Yield each node of an expression once."""
    visited, stack = {node}, [node]
    while stack:
        yield (current := stack.pop())
        children = [arg for arg in current.args if arg not in visited]
        visited.update(children)
        stack += children


def find_reachable_functions(roots: Mapping[Function, None]) -> list[Function]:
    """`roots` and their transitive callees, each after its callees."""
    ordered: dict[Function, None] = {}

    def visit_function(function: Function) -> None:
        if function not in ordered:
            for callee in function.calls:
                visit_function(callee)
            ordered[function] = None

    for root in roots:
        visit_function(root)
    return list(ordered)
