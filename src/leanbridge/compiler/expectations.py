"""The binders over laws (`law`, `E`, `Pr`, `Var`) and over intervals (`integral`)."""

from collections.abc import Sequence

from leanbridge import ir
from leanbridge.compiler.coercion import expect_numeric, expect_type, make_type_error, read_cells
from leanbridge.compiler.comprehensions import (
    BodyBuilder,
    Generator,
    build_pattern_lambda,
    elaborate_conditions,
    elaborate_generators,
    filter_domain,
    get_generators,
)
from leanbridge.compiler.context import Context
from leanbridge.compiler.intervals import get_bounds
from leanbridge.ir import Node
from leanbridge.ir.preconditions import is_nonzero
from leanbridge.ir.types import BOOL, CONTINUOUS, INTERVAL, NUMBER, make_law_type, make_list_type
from leanbridge.syntax.ast import AstNode


def _expect_finite_law(law: Node, syntax: AstNode) -> Node:
    if law.type.kind == "law":
        return law
    if law.type is CONTINUOUS:
        raise syntax.make_error("the continuous `uniform(a, b)` can be drawn from in `E`, `Var` and `Pr` only")
    advice = " (such as `uniform(...)` of it)" if law.type.kind in ("list", "set") else ""
    raise make_type_error(law, "a law" + advice, syntax)


def elaborate_image_law(syntax: AstNode, context: Context) -> Node:
    """`law(body for ...)`."""

    def build_map(law: Node, function: Node) -> Node:
        return Node("law_map", make_law_type(function.type), (law, function))

    law = elaborate_generators(
        syntax, context, _expect_finite_law, build_map, filter_op="law_filter", bind_op="law_bind"
    )
    is_conditional = any(generator.conditions for generator in get_generators(syntax))
    return Node("normalize", law.type, (law,)) if is_conditional else law


def _build_integral(generator: Generator, interval: Node, context: Context, build_body: BodyBuilder) -> Node:
    """The integral of the body, which counts as 0 where the generator's conditions are false."""

    def build_integrand(inner: Context) -> Node:
        value = build_body(inner)
        if value.type is BOOL:
            value = ir.make_numeric("if", value, ir.make_number(1), ir.make_number(0))
        if not generator.conditions:
            return value
        return ir.make_numeric("if", elaborate_conditions(generator.conditions, inner), value, ir.make_number(0))

    context.owner.features.add("calculus")
    integrand = build_pattern_lambda(generator.pattern, NUMBER, context, build_integrand)
    return ir.make_numeric("integral", integrand, *get_bounds(interval))


def _build_weighted_total(generators: Sequence[Generator], context: Context, build_body: BodyBuilder) -> Node:
    """The sum or integral of body * probability over the draws that satisfy the conditions."""
    if not generators:
        return build_body(context)
    first = generators[0]
    law = context.elaborate_value(first.domain)

    def build_rest(inner: Context) -> Node:
        return _build_weighted_total(generators[1:], inner, build_body)

    def build_average(interval: Node) -> Node:
        lower, upper = get_bounds(interval)
        integral = _build_integral(first, interval, context, build_rest)
        return ir.make_numeric("div", integral, ir.make_numeric("sub", upper, lower))

    if law.type is CONTINUOUS:
        return ir.make_let(law, build_average)
    law = filter_domain("law_filter", _expect_finite_law(law, first.domain), first, context)
    function = build_pattern_lambda(first.pattern, law.type.element, context, build_rest)
    return ir.make_numeric("prob" if function.type is BOOL else "expect", law, function)


def _build_conditional_mean(syntax: AstNode, context: Context, build_body: BodyBuilder) -> Node:
    generators = get_generators(syntax)
    total = _build_weighted_total(generators, context, build_body)
    if not any(generator.conditions for generator in generators):
        return total
    return ir.make_let(
        _build_weighted_total(generators, context, lambda _: ir.make_number(1)),
        lambda mass: ir.make_require(
            is_nonzero(mass), "the condition has probability 0", ir.make_numeric("div", total, mass)
        ),
    )


def elaborate_probability(syntax: AstNode, context: Context) -> Node:
    """`Pr(body for ...)`."""
    return _build_conditional_mean(syntax, context, lambda inner: inner.elaborate_boolean(syntax.args[0]))


class _ArrayBodyError(Exception):
    """The body of an expectation is an array."""


def elaborate_expectation(syntax: AstNode, context: Context) -> Node:
    """`E(body for ...)`, which is elementwise for an array."""

    def build_body(inner: Context) -> Node:
        value = inner.elaborate_value(syntax.args[0])
        if value.type.kind == "list":
            raise _ArrayBodyError
        return expect_type(value, NUMBER, syntax)

    try:
        return _build_conditional_mean(syntax, context, build_body)
    except _ArrayBodyError:
        return build_law_mean(context, syntax, elaborate_image_law(syntax, context))


def build_law_mean(context: Context, call: AstNode, law: Node) -> Node:
    """The mean of a finite law of numbers, or of arrays of one shape."""
    law = read_cells(_expect_finite_law(law, call))
    identity = ir.make_element_lambda(law, lambda outcome: expect_numeric(outcome, call))
    if identity.type is NUMBER:
        return ir.make_numeric("expect", law, identity)
    return context.call_prelude("_mean_outcome", call, law, Node("support", make_list_type(law.type.element), (law,)))


def elaborate_variance(syntax: AstNode, context: Context) -> Node:
    """`Var(body for ...)`, as the mean of the square minus the square of the mean."""
    body = syntax.args[0]
    mean = _build_conditional_mean(syntax, context, lambda inner: inner.elaborate_number(body))
    second_moment = _build_conditional_mean(
        syntax, context, lambda inner: Node("npow", NUMBER, (inner.elaborate_number(body),), 2)
    )
    return ir.make_numeric("sub", second_moment, Node("npow", NUMBER, (mean,), 2))


def elaborate_integral(syntax: AstNode, context: Context) -> Node:
    """`integral(body for x in interval(a, b))`. Several `for` clauses give nested integrals."""

    def build_generators(generators: Sequence[Generator], outer: Context) -> Node:
        if not generators:
            return outer.elaborate_number(syntax.args[0])
        first, *rest = generators
        return ir.make_let(
            expect_type(outer.elaborate_value(first.domain), INTERVAL, first.domain),
            lambda interval: _build_integral(first, interval, outer, lambda inner: build_generators(rest, inner)),
        )

    return build_generators(get_generators(syntax), context)
