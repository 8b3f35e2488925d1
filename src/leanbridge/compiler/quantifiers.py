"""`all` and `any` with `for` clauses, over finite and infinite domains."""

from collections.abc import Callable, Sequence

from leanbridge import ir
from leanbridge.compiler.coercion import convert_to_list
from leanbridge.compiler.comprehensions import (
    BodyBuilder,
    Generator,
    bind_pattern,
    build_pattern_lambda,
    destructure_pattern,
    elaborate_conditions,
    get_generators,
)
from leanbridge.compiler.context import Context
from leanbridge.compiler.intervals import build_interval_membership, elaborate_unbounded_interval
from leanbridge.ir import Node
from leanbridge.ir.types import BOOL, INT, INTERVAL, NAT, NUMBER, VECTOR, Type
from leanbridge.syntax.ast import AstNode, get_pattern_names

NUMBER_SETS = {"Nat": NAT, "Int": INT, "Real": NUMBER}
CLAUSE = "clause"  # the `data` of an `implies` that comes from a domain or an `if` clause, and not from the author
MAX_NAMED_COORDINATES = 64
_SUBSCRIPTS = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")


def is_real_space(domain: AstNode, context: Context) -> bool:
    """Whether `domain` is `Real^n`."""
    return domain.kind == "^" and context.get_native_name(domain.args[0]) == "Real"


def elaborate_quantifier(syntax: AstNode, context: Context, *, is_universal: bool) -> Node:
    """One nested quantifier for each `for` clause."""
    finite_op, infinite_op, guard_op = ("all", "forall", "implies") if is_universal else ("any", "exists", "and")

    def build_generators(generators: Sequence[Generator], outer: Context) -> Node:
        if not generators:
            return outer.elaborate_boolean(syntax.args[0])
        pattern, domain, conditions = generators[0]

        def build_body(inner: Context) -> Node:
            if not conditions:
                return build_generators(generators[1:], inner)
            guard = elaborate_conditions(conditions, inner)
            return Node(guard_op, BOOL, (guard, build_generators(generators[1:], inner)), CLAUSE)

        def quantify_type(type_: Type, build_guard: Callable[[Node], Node] | None = None) -> Node:
            outer.owner.features.add("infinite")
            function = build_pattern_lambda(pattern, type_, outer, build_body)
            if build_guard:
                variable, body = function.args
                guarded = Node(guard_op, BOOL, (build_guard(variable), body), CLAUSE)
                function = ir.make_lambda(variable, guarded, function.data)
            return ir.make_boolean(infinite_op, function)

        def quantify_vectors(dimension: Node) -> Node:
            quantifier = quantify_type(VECTOR, lambda v: ir.make_boolean("eq", ir.make_numeric("len", v), dimension))
            reason = "the dimension is not a natural number"
            return ir.make_require(ir.make_boolean("is_nat", dimension), reason, quantifier)

        if type_ := NUMBER_SETS.get(outer.get_native_name(domain) or ""):
            return quantify_type(type_)
        if is_real_space(domain, outer):
            dimension = outer.elaborate_number(domain.args[1])
            if 0 < (literal := ir.get_integer_literal(dimension) or 0) <= MAX_NAMED_COORDINATES:
                return _quantify_coordinates(infinite_op, pattern, literal, outer, build_body)
            return ir.make_let(dimension, quantify_vectors)
        if build_guard := elaborate_unbounded_interval(domain, outer):
            return quantify_type(NUMBER, build_guard)
        elements = outer.elaborate_value(domain)
        if elements.type is INTERVAL:
            return ir.make_let(
                elements, lambda ends: quantify_type(NUMBER, lambda x: build_interval_membership(x, ends))
            )
        elements = convert_to_list(elements, domain)
        function = build_pattern_lambda(pattern, elements.type.element, outer, build_body)
        return ir.make_boolean(finite_op, elements, function)

    return build_generators(get_generators(syntax), context)


def _quantify_coordinates(op: str, pattern: AstNode, dimension: int, context: Context, build_body: BodyBuilder) -> Node:
    """A quantifier over `Real^dimension`, as one quantifier for each coordinate."""
    context.owner.features.add("infinite")
    is_unpacked = pattern.kind == "tuple" and len(pattern.args) == dimension
    if is_unpacked:
        names = [subpattern.text for subpattern in pattern.args]
    else:
        stem = "_".join(name.value for name in get_pattern_names(pattern))
        names = [stem + str(index).translate(_SUBSCRIPTS) for index in range(dimension)]
    coordinates = [ir.make_variable(name, NUMBER) for name in names]
    vector = Node("list", VECTOR, coordinates)
    if is_unpacked and all(subpattern.kind == "name" for subpattern in pattern.args):
        destructure_pattern(pattern, vector, {}, [])  # rejects a repeated name
        pattern_names = dict(zip(names, coordinates, strict=True))
        body = build_body(context.bind_names(pattern_names))
    else:
        body, pattern_names = bind_pattern(pattern, vector, context, build_body)
    for coordinate in reversed(coordinates):
        is_innermost = coordinate is coordinates[-1]
        body = ir.make_boolean(op, ir.make_lambda(coordinate, body, pattern_names if is_innermost else None))
    return body
