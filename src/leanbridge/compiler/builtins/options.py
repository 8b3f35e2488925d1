"""The arguments that must be known at compile time, because they determine a rank or select a function."""

from collections.abc import Collection

from leanbridge import ir
from leanbridge.compiler.axes import make_item
from leanbridge.compiler.coercion import expect_type
from leanbridge.compiler.shapes import infer_integer, infer_shape
from leanbridge.ir import Node
from leanbridge.ir.definedness import build_definedness_condition
from leanbridge.ir.types import NONE, NUMBER
from leanbridge.syntax.ast import AstNode

MAX_RANK = 32


def is_none(node: Node | None) -> bool:
    """Whether an argument is omitted or `None`."""
    return node is None or (node.type is NONE and build_definedness_condition(node) is ir.TRUE)


def get_number(node: Node | None, default: int | Node, call: AstNode) -> Node:
    """An optional argument that is a number."""
    if node is None or is_none(node):
        return ir.make_number(default) if isinstance(default, int) else default
    return expect_type(node, NUMBER, call)


def get_flag(node: Node | None, parameter: str, call: AstNode, *, default: bool = False) -> bool:
    """An optional argument that is `True` or `False`."""
    if node is None:
        return default
    if node.op != "bool":
        raise (node.source or call).make_error(f"`{parameter}` must be `True` or `False`")
    return bool(node.data)


def get_choice(node: Node | None, parameter: str, choices: Collection[str], call: AstNode) -> str:
    """An optional argument that is one of some strings, of which the first is the default."""
    if node is None:
        return next(iter(choices))
    if node.op != "string" or node.data not in choices:
        source, listed = node.source or call, ", ".join(f'"{choice}"' for choice in choices)
        raise source.make_error(f"`{parameter}={source.text}` is not supported; the choices are {listed}")
    return str(node.data)


def get_axis(node: Node | None, rank: int, call: AstNode, default: int = 0) -> int:
    """An optional argument that is an axis of an array of that `rank`, counted from 0."""
    axis = default if node is None else infer_integer(node)
    if axis is None or not -rank <= axis < rank:
        expected = f"an integer numeral from {-rank} to {rank - 1}" if rank else "left out"
        raise ((node and node.source) or call).make_error(f"for an array of rank {rank}, `axis` must be {expected}")
    return axis % rank


def get_axes(node: Node | None, rank: int, call: AstNode) -> list[int]:
    """An axis, a tuple of distinct axes, or `None` for all of them."""
    if node is None or is_none(node):
        return [*range(rank)]
    axes = [get_axis(each, rank, call) for each in split_components(node, call)]
    if len(set(axes)) < len(axes):
        raise (node.source or call).make_error("an axis is repeated")
    return axes


def split_components(node: Node, call: AstNode) -> list[Node]:
    """The components of a tuple or of a list whose length is a constant. Any other value is one component."""
    if node.op in ("tuple", "list"):
        components = [*node.args]
    elif node.type.kind == "tuple":
        components = [ir.make_projection(node, index) for index in range(len(node.type.arguments))]
    elif node.type.kind == "list":
        length = min(infer_shape(node)[0] or 0, MAX_RANK + 1)
        components = [make_item(node, ir.make_number(index)) for index in range(length)]
    else:
        return [node]
    if not 0 < len(components) <= MAX_RANK:
        raise (node.source or call).make_error(f"this must be a tuple of 1 to {MAX_RANK} entries, one for each axis")
    return components


def split_numbers(node: Node, call: AstNode) -> list[Node]:
    """`split_components`, where each is a number."""
    return [expect_type(component, NUMBER, call) for component in split_components(node, call)]


def get_count(node: Node | None, parameter: str, default: int, call: AstNode) -> int:
    """An optional argument that is a small natural number."""
    count = default if node is None else infer_integer(node)
    if count is None or not 0 <= count <= MAX_RANK:
        raise call.make_error(f"`{parameter}` must be an integer numeral from 0 to {MAX_RANK}")
    return count
