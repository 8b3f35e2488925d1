"""Convert expressions to the types that an operation needs, or raise a type error."""

from collections.abc import Sequence

from leanbridge import ir
from leanbridge.errors import SourceError
from leanbridge.ir import Node
from leanbridge.ir.types import (
    BOOL,
    BOTTOM,
    MATRIX,
    NUMBER,
    STRING_CELL,
    VECTOR,
    Type,
    erase_type,
    join_types,
    make_list_type,
    unwrap_cell_types,
)
from leanbridge.syntax.ast import AstNode


class AmbiguityError(SourceError):
    """An expression means different things in Python and in NumPy. The message shows how to write each reading."""

    syntax: AstNode
    function_name: str  # of the call that lacks an argument, if that is the cause

    @classmethod
    def create(cls, syntax: AstNode, readings: str, function_name: str = "") -> AmbiguityError:
        """The error at `syntax`."""
        position = syntax.origin.get_position(syntax.start, syntax.end)
        error = cls(f"`{syntax.text[:80]}` is ambiguous: {readings}", position)
        error.syntax, error.function_name = syntax, function_name
        return error


def make_type_error(node: Node, expected: str, fallback: AstNode) -> SourceError:
    """The error for a value that is not what `expected` describes, at its own source or else at `fallback`."""
    syntax = node.source or fallback
    advice = "; write `1 if ... else 0`, or use `count`" if node.type is BOOL and expected == "a number" else ""
    if expected == BOOL.describe():
        advice = get_mask_advice(node)
    if expected == BOOL.describe() and get_scalar_type(node) is BOOL:
        advice = "; write `all(...)` or `any(...)`, or combine arrays with `& | ~`"
    return syntax.make_error(f"`{syntax.text[:80]}` is {node.type.describe()}, but {expected} is needed here{advice}")


def get_mask_advice(node: Node) -> str:
    """The advice for an array of truth values where one truth value is needed, or "" for any other node."""
    return "; write `all(...)` or `any(...)`" if node.type.rank and get_scalar_type(node) is BOOL else ""


def convert_node(node: Node, target: Type) -> Node:
    """`node` at a type that `join_types` gave: cells are read, and `[]` gets an element type."""
    source = node.type
    if source is target:
        return node
    if source.kind == "cell":
        return Node("present", target, (node,), None, node.source)
    if node.op == "list":
        return Node("list", target, [convert_node(element, target.element) for element in node.args], None, node.source)
    if erase_type(source) is erase_type(target):
        return ir.make_coercion(node, target)
    if source is BOTTOM:
        placeholder = Node("present", target, (Node("none", Type("cell", (target,))),))
        return Node("let", target, (node, ir.make_assume(placeholder, "no element of an empty list is defined")))
    if source.kind == "tuple":

        def convert_components(product: Node) -> Node:
            components = (ir.make_projection(product, index) for index in range(len(source.arguments)))
            return Node("tuple", target, [*map(convert_node, components, target.arguments, strict=True)])

        return ir.make_let(node, convert_components)
    function = ir.make_element_lambda(node, lambda element: convert_node(element, target.element))
    converted = Node("law_map" if source.kind == "law" else "map", target, (node, function), None, node.source)
    return Node("to_set", target, (converted,)) if source.kind == "set" else converted


def read_cells(node: Node) -> Node:
    """`node` with each data cell replaced by its content, which is undefined for a missing cell."""
    return convert_node(node, unwrap_cell_types(node.type))


def expect_type(node: Node, expected: Type, syntax: AstNode) -> Node:
    """`node` at exactly the `expected` type."""
    if node.type is expected:
        return node
    if expected.kind == "list" and node.type.kind in ("set", "tuple"):
        node = convert_to_list(node, syntax)
    if expected in (VECTOR, MATRIX) and node.type.rank == expected.rank and get_scalar_type(node) is BOOL:
        return convert_booleans(node)
    if join_types(node.type, expected) is not expected:
        raise make_type_error(node, expected.describe(), syntax)
    return convert_node(node, expected)


def expect_numeric(node: Node, syntax: AstNode) -> Node:
    """`node` as a number, or as an array of numbers of the same rank. In an array, a truth value is 0 or 1."""
    if node.type.rank and get_scalar_type(node) is BOOL:
        return convert_booleans(node)
    expected = NUMBER
    for _ in range(node.type.rank):
        expected = make_list_type(expected)
    return expect_type(node, expected, syntax)


def get_scalar_type(array: Node) -> Type:
    """The type of the elements inside all the nested lists."""
    type_ = array.type
    while type_.kind == "list":
        type_ = type_.element
    return type_


def convert_booleans(array: Node) -> Node:
    """A truth value, or each one in an array, as 0 or 1."""
    if array.type.rank:
        return ir.make_map(array, convert_booleans)
    return ir.make_numeric("if", array, ir.make_number(1), ir.make_number(0))


def convert_to_array(node: Node, syntax: AstNode) -> Node:
    """`node` as NumPy reads it: a tuple at any depth is an axis, and cells are read."""
    kind = get_scalar_type(node).kind
    if kind == "tuple" and node.type.rank:
        return ir.make_map(node, lambda element: convert_to_array(element, syntax))
    if kind == "tuple":
        return convert_to_array(convert_to_list(node, syntax), syntax)
    if kind in ("number", "bottom", "cell") and get_scalar_type(node) is not STRING_CELL:
        return expect_numeric(node, syntax)
    if kind not in ("bool", "string", "cell", "masked"):
        raise make_type_error(node, "an array", syntax)
    return read_cells(node)


def expect_array(node: Node, syntax: AstNode) -> Node:
    """`convert_to_array` and `expect_numeric`."""
    return expect_numeric(convert_to_array(node, syntax), syntax)


def unify_nodes(nodes: Sequence[Node], syntax: AstNode, description: str) -> tuple[Sequence[Node], Type]:
    """`nodes` at one common type, and that type. `description` names them in the error message."""
    common = nodes[0].type if nodes else BOTTOM
    if all(node.type is common for node in nodes):
        return nodes, common
    for node in nodes:
        joined = join_types(common, node.type)
        if joined is None:
            found = f"{common.describe()} and {node.type.describe()}"
            raise syntax.make_error(f"{description} must have one type, but the types are {found}")
        common = joined
    return [convert_node(node, common) for node in nodes], common


def convert_to_list(node: Node, syntax: AstNode) -> Node:
    """The elements of a list, a set, or a tuple whose components have one type."""
    kind = node.type.kind
    if kind == "list":
        return node
    if kind == "set":
        return ir.make_coercion(node, make_list_type(node.type.element))
    if kind == "dict":
        raise syntax.make_error(
            "a dictionary does not keep insertion order: iterate over `sorted(d)` or `sorted(d.items())`"
        )
    if kind != "tuple":
        raise make_type_error(node, "a finite collection", syntax)

    def build_list(components: Sequence[Node]) -> Node:
        elements, common = unify_nodes(components, syntax, "the entries of a tuple that is used as a collection")
        return Node("list", make_list_type(common), elements, None, node.source)

    if node.op == "tuple":
        return build_list(node.args)
    indexes = range(len(node.type.arguments))
    return ir.make_let(node, lambda product: build_list([ir.make_projection(product, index) for index in indexes]))


def check_comparable(type_: Type, syntax: AstNode) -> None:
    """Raise `SourceError` if values of `type_` have no finite representation to compare."""
    for kind in ("interval", "continuous", "inf", "missing", "None", "masked"):
        if type_.contains_kind(kind):
            raise syntax.make_error(f"{Type(kind).describe()} cannot be compared, sorted or put in a set")
