"""The `for` and `if` clauses that all binders share, and list comprehensions."""

from collections.abc import Callable, Sequence
from functools import reduce
from typing import NamedTuple

from leanbridge import ir
from leanbridge.compiler.coercion import convert_to_list
from leanbridge.compiler.context import Context
from leanbridge.ir import Node
from leanbridge.ir.types import INT, NAT, Type, make_list_type
from leanbridge.syntax.ast import AstNode, get_pattern_names

type BodyBuilder = Callable[[Context], Node]


class Generator(NamedTuple):
    """A `for` clause, with the `if` clauses that follow it."""

    pattern: AstNode
    domain: AstNode
    conditions: list[AstNode]


def get_generators(comprehension: AstNode) -> list[Generator]:
    """The clauses of a `comprehension` node."""
    generators: list[Generator] = []
    for clause in comprehension.args[1:]:
        if clause.kind == "for":
            generators.append(Generator(clause.args[0], clause.args[1], []))
        else:
            generators[-1].conditions.append(clause.args[0])
    return generators


def destructure_pattern(pattern: AstNode, value: Node, names: dict[str, Node], length_checks: list[Node]) -> None:
    """Add the names that `pattern` binds to `names`, and the lengths that it requires to `length_checks`."""
    if pattern.kind == "name":
        if pattern.value in names and pattern.value != "_":
            raise pattern.make_error(f"`{pattern.value}` occurs twice in this pattern")
        names[pattern.value] = value
        return
    length = len(pattern.args)
    if value.type.kind in ("list", "set"):
        length_checks.append(ir.make_boolean("eq", ir.make_numeric("len", value), ir.make_number(length)))
        items = (Node("item", value.type.element, (value, ir.make_number(index))) for index in range(length))
        components = [ir.make_assume(item, "the pattern checks the length") for item in items]
    elif value.type.kind == "tuple" and len(value.type.arguments) == length:
        components = [ir.make_projection(value, index) for index in range(length)]
    else:
        raise pattern.make_error(f"this pattern has {length} parts, but its value is {value.type.describe()}")
    for subpattern, component in zip(pattern.args, components, strict=True):
        destructure_pattern(subpattern, component, names, length_checks)


def bind_pattern(
    pattern: AstNode, value: Node, context: Context, build_body: BodyBuilder
) -> tuple[Node, dict[str, Node]]:
    """The body in the scope of `pattern`, and the nodes of the pattern's names."""
    names: dict[str, Node] = {}
    length_checks: list[Node] = []
    destructure_pattern(pattern, value, names, length_checks)
    body = build_body(context.bind_names(names))
    if length_checks:
        reason = f"a list does not match the pattern `{pattern.text}`"
        body = ir.make_require(reduce(ir.make_conjunction, length_checks), reason, body)
    return body, names


def build_pattern_lambda(pattern: AstNode, type_: Type, context: Context, build_body: BodyBuilder) -> Node:
    """A `lambda` that matches its argument, of `type_`, against `pattern`."""
    variable = ir.make_variable("_".join(name.value for name in get_pattern_names(pattern)), type_)
    value = ir.make_numeric("cast", variable) if type_ in (NAT, INT) else variable
    return ir.make_lambda(variable, *bind_pattern(pattern, value, context, build_body))


def elaborate_conditions(conditions: Sequence[AstNode], context: Context) -> Node:
    """The conjunction of one or more `if` clauses."""
    nodes = [context.elaborate_boolean(condition) for condition in conditions]
    return reduce(lambda rest, first: ir.make_boolean("and", first, rest), reversed(nodes))


def filter_domain(filter_op: str, domain: Node, generator: Generator, context: Context) -> Node:
    """The list or law `domain`, restricted by the generator's conditions."""
    if not generator.conditions:
        return domain
    predicate = build_pattern_lambda(
        generator.pattern, domain.type.element, context, lambda inner: elaborate_conditions(generator.conditions, inner)
    )
    return Node(filter_op, domain.type, (domain, predicate))


def elaborate_generators(
    syntax: AstNode,
    context: Context,
    convert_domain: Callable[[Node, AstNode], Node],
    build_map: Callable[[Node, Node], Node],
    *,
    filter_op: str,
    bind_op: str,
) -> Node:
    """A comprehension over lists or over laws: `bind_op` for each generator but the last, and `build_map` for that."""

    def build_generators(generators: Sequence[Generator], outer: Context) -> Node:
        if not generators:
            return outer.elaborate_value(syntax.args[0])
        first, *rest = generators
        domain = filter_domain(
            filter_op, convert_domain(outer.elaborate_value(first.domain), first.domain), first, outer
        )
        function = build_pattern_lambda(
            first.pattern, domain.type.element, outer, lambda inner: build_generators(rest, inner)
        )
        return Node(bind_op, function.type, (domain, function)) if rest else build_map(domain, function)

    return build_generators(get_generators(syntax), context)


def elaborate_comprehension(syntax: AstNode, context: Context) -> Node:
    """The list of the body's values."""

    def build_map(elements: Node, function: Node) -> Node:
        is_identity = function.args[0] is function.args[1]
        return elements if is_identity else Node("map", make_list_type(function.type), (elements, function))

    return elaborate_generators(syntax, context, convert_to_list, build_map, filter_op="filter", bind_op="flat_map")
