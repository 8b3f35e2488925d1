"""`min` and `max` over infinite domains, and `minimizer`, `maximizer` and `root`.

The variables of all `for` clauses form one vector, the point. The domains and the `if` clauses form its constraint.
"""

from dataclasses import replace

from leanbridge import ir
from leanbridge.compiler.coercion import convert_to_list, expect_type
from leanbridge.compiler.comprehensions import (
    destructure_pattern,
    elaborate_comprehension,
    elaborate_conditions,
    get_generators,
)
from leanbridge.compiler.context import Context
from leanbridge.compiler.intervals import build_interval_membership, elaborate_unbounded_interval
from leanbridge.compiler.quantifiers import MAX_NAMED_COORDINATES, NUMBER_SETS, is_real_space
from leanbridge.ir import Node
from leanbridge.ir.types import BOOL, INTERVAL, NUMBER, VECTOR, Type
from leanbridge.syntax.ast import AstNode

_INTEGRALITY_OPS = {"Nat": "is_nat", "Int": "is_int"}
_IN_RANGE = "the point has an entry for each variable"


def has_infinite_domain(syntax: AstNode, context: Context) -> bool:
    """Whether a `for` clause ranges over an infinite set. Only the first may do so through a definition."""
    domains = [generator.domain for generator in get_generators(syntax)]
    for domain in domains:
        name = context.get_native_name(replace(domain, kind="name") if domain.kind == "call" else domain)
        if name in (*NUMBER_SETS, "interval") or is_real_space(domain, context):
            return True
    is_definition = domains[0].kind in ("name", "call") and context.module.find_binding(domains[0].value)
    return bool(is_definition) and context.elaborate_value(domains[0]).type is INTERVAL


def elaborate_optimum(name: str, syntax: AstNode, context: Context) -> Node:
    """`name(body for ...)`. `min` and `max` come here only if `has_infinite_domain`."""
    if name not in ("min", "max") and not has_infinite_domain(syntax, context):
        return _elaborate_finite_search(name, syntax, context)
    context.owner.features.add("infinite")
    point = ir.make_variable("point", VECTOR)
    generators = get_generators(syntax)
    dimensions = [
        context.elaborate_number(domain.args[1]) if is_real_space(domain, context) else None
        for _, domain, _ in generators
    ]
    values, size = _split_point(point, dimensions)
    inner, constraint = context, ir.TRUE
    for (pattern, domain, conditions), value in zip(generators, values, strict=True):
        constraint = ir.make_conjunction(constraint, _build_membership(value, domain, inner))
        names: dict[str, Node] = {}
        length_checks: list[Node] = []
        destructure_pattern(pattern, value, names, length_checks)
        for check in length_checks:
            reason = f"the dimension does not match the pattern `{pattern.text}`"
            constraint = ir.make_conjunction(constraint, ir.make_require(check, reason, replace(ir.TRUE)))
        inner = inner.bind_names(names)
        if conditions:
            constraint = ir.make_conjunction(constraint, elaborate_conditions(conditions, inner))
    body = inner.elaborate_value(syntax.args[0])
    body = _expect_equations(body, syntax) if name == "root" else expect_type(body, NUMBER, syntax.args[0])
    arguments = (size, ir.make_lambda(point, constraint), ir.make_lambda(point, body))
    if name in ("min", "max"):
        result = Node(f"{name}_value", NUMBER, arguments, None, syntax)
    else:
        solution = Node(name, VECTOR, arguments, None, syntax)
        result = ir.make_let(solution, lambda shared: _pack_values(_split_point(shared, dimensions)[0]))
    for dimension in filter(None, dimensions):
        if (ir.get_integer_literal(dimension) or -1) < 0:
            result = ir.make_require(
                ir.make_boolean("is_nat", dimension), "the dimension is not a natural number", result
            )
    return result


def _expect_equations(body: Node, syntax: AstNode) -> Node:
    if body.type is BOOL:
        raise syntax.args[0].make_error("`root` takes a number: for the equation `a = b`, write `root(a - b for ...)`")
    if body.type.kind == "list":
        return expect_type(body, VECTOR, syntax.args[0])
    return Node("list", VECTOR, [expect_type(body, NUMBER, syntax.args[0])])


def _pack_values(values: list[Node]) -> Node:
    return values[0] if len(values) == 1 else Node("tuple", Type("tuple", tuple(v.type for v in values)), values)


def _split_point(point: Node, dimensions: list[Node | None]) -> tuple[list[Node], Node]:
    """The number or vector that each clause takes from `point`, and the size of `point`."""

    def add_numbers(first: Node, second: Node) -> Node:
        left, right = ir.get_integer_literal(first), ir.get_integer_literal(second)
        if left is not None and right is not None:
            return ir.make_number(left + right)
        return second if left == 0 else ir.make_numeric("add", first, second)

    def build_value(start: Node, dimension: Node | None) -> Node:
        if dimension is None:
            return ir.make_numeric("item", point, start)
        if 0 < (literal := ir.get_integer_literal(dimension) or 0) <= MAX_NAMED_COORDINATES:
            indexes = [add_numbers(start, ir.make_number(index)) for index in range(literal)]
            return Node("list", VECTOR, [build_value(index, None) for index in indexes])
        index_range = Node("range", VECTOR, (start, add_numbers(start, dimension)))
        return ir.make_map(index_range, lambda index: build_value(index, None))

    values, size = [], ir.make_number(0)
    for dimension in dimensions:
        is_whole_point = dimension and len(dimensions) == 1
        values.append(point if is_whole_point else ir.make_assume(build_value(size, dimension), _IN_RANGE))
        size = add_numbers(size, dimension or ir.make_number(1))
    return values, size


def _build_membership(value: Node, domain: AstNode, context: Context) -> Node:
    """The condition that `value` is in `domain`."""
    name = context.get_native_name(domain)
    if name in _INTEGRALITY_OPS:
        return ir.make_boolean(_INTEGRALITY_OPS[name], value)
    if name == "Real" or is_real_space(domain, context):
        return ir.TRUE
    if build_guard := elaborate_unbounded_interval(domain, context):
        return build_guard(value)
    elements = context.elaborate_value(domain)
    if elements.type is INTERVAL:
        return ir.make_let(elements, lambda ends: build_interval_membership(value, ends))
    return ir.make_boolean("member", value, expect_type(convert_to_list(elements, domain), VECTOR, domain))


def _elaborate_finite_search(name: str, syntax: AstNode, context: Context) -> Node:
    """`minimizer`, `maximizer` or `root` over finite collections, by evaluating the body at every point."""
    patterns = tuple(generator.pattern for generator in get_generators(syntax))
    point = patterns[0] if len(patterns) == 1 else replace(syntax, kind="tuple", args=patterns)
    points = elaborate_comprehension(replace(syntax, args=(point, *syntax.args[1:])), context)
    values = expect_type(elaborate_comprehension(syntax, context), VECTOR, syntax.args[0])
    return context.call_prelude(f"_finite_{name}", syntax, points, values)
