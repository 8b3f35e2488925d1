"""The meaning of `≈`: rounded figures, truncated figures and explicit tolerances."""

from collections.abc import Callable
from typing import NamedTuple

from leanbridge import ir
from leanbridge.compiler.broadcasting import broadcast, broadcast_operation
from leanbridge.compiler.coercion import expect_array, expect_numeric, unify_nodes
from leanbridge.compiler.context import Context
from leanbridge.ir import Node
from leanbridge.ir.types import BOOL, NUMBER, Type, make_list_type
from leanbridge.syntax.ast import AstNode, Numeral


class Figure(NamedTuple):
    """A printed figure with its sign."""

    numeral: Numeral
    is_negative: bool
    syntax: AstNode


type Figures = Figure | list[Figures]
_BOUNDS_TYPE = Type("tuple", (NUMBER, NUMBER, NUMBER, BOOL))
_EMPTY_REASON = "one figure is compared with the entries of an empty list"


def elaborate_approximation(value: Node, right: AstNode, context: Context) -> Node:
    """`value ≈ right`, as a `let` whose `data` keeps the figures for the report."""
    value = expect_array(value, right)
    shared = Node("given", value.type, (value,))
    if right.kind == "±":
        center, tolerance = (expect_array(context.elaborate_value(side), side) for side in right.args)
        return Node("let", BOOL, (value, _build_tolerance_test(shared, center, tolerance, right)), "±")
    figures = _read_figures(right)
    center = _build_literal(figures, _build_center, right)
    center.source = right
    if center.type.rank > value.type.rank:
        raise right.make_error(f"the left side of `≈` is {value.type.describe()}, which does not have this shape")
    if _has_truncated_figure(figures):
        test = _build_bounds_test(shared, figures, right)
    else:
        test = _build_tolerance_test(shared, center, _build_literal(figures, _build_half_unit, right), right)
    return Node("let", BOOL, (value, test), figures)


def _read_figures(syntax: AstNode) -> Figures:
    if syntax.kind in ("list", "tuple"):
        return [_read_figures(element) for element in syntax.args]
    unsigned = syntax.args[0] if syntax.kind in ("neg", "pos") else syntax
    if unsigned.kind != "number":
        raise syntax.make_error(
            f"the right side of `≈` must be a printed figure, or have a tolerance: `{syntax.text} ± 0.001`"
        )
    return Figure(unsigned.value, syntax.kind == "neg", syntax)


def _has_truncated_figure(figures: Figures) -> bool:
    return figures.numeral.is_truncated if isinstance(figures, Figure) else any(map(_has_truncated_figure, figures))


def _build_literal(figures: Figures, build_leaf: Callable[[Figure], Node], syntax: AstNode) -> Node:
    if isinstance(figures, Figure):
        return build_leaf(figures)
    literals = [_build_literal(element, build_leaf, syntax) for element in figures]
    elements, common = unify_nodes(literals, syntax, "the entries of a list")
    return Node("list", make_list_type(common), elements)


def _build_center(figure: Figure) -> Node:
    mantissa, exponent, _ = figure.numeral
    return ir.make_number(-mantissa if figure.is_negative else mantissa, exponent)


def _build_half_unit(figure: Figure) -> Node:
    return ir.make_number(5, figure.numeral.exponent - 1)


def _build_conjunction(flags: Node) -> Node:
    if flags.type is BOOL:
        return flags
    return ir.make_boolean("all", flags, ir.make_element_lambda(flags, _build_conjunction, "close"))


def _build_tolerance_test(value: Node, center: Node, tolerance: Node, syntax: AstNode) -> Node:
    operands = value, expect_numeric(center, syntax)
    difference = broadcast(lambda x, y: ir.make_numeric("sub", x, y), operands, _EMPTY_REASON)
    distance = broadcast_operation("abs", [difference], syntax)
    empty_reason = _EMPTY_REASON if tolerance.type.rank > distance.type.rank else None
    operands = distance, expect_numeric(tolerance, syntax)
    return _build_conjunction(broadcast(lambda x, y: ir.make_boolean("le", x, y), operands, empty_reason))


def _build_bounds(figure: Figure) -> Node:
    """The sign, the bounds on sign * value, and whether the upper bound is inclusive."""
    mantissa, exponent, is_truncated = figure.numeral
    bounds = [ir.make_number(10 * mantissa + offset, exponent - 1) for offset in ((0, 10) if is_truncated else (-5, 5))]
    sign = ir.make_number(-1 if figure.is_negative else 1)
    return Node("tuple", _BOUNDS_TYPE, [sign, *bounds, Node("bool", BOOL, (), not is_truncated)])


def _build_bounds_test(value: Node, figures: Figures, syntax: AstNode) -> Node:
    if isinstance(figures, Figure):
        mantissa, exponent, _ = figures.numeral

        def test_truncation(number: Node) -> Node:
            magnitude = ir.make_numeric("neg", number) if figures.is_negative else number
            is_above = ir.make_boolean("le", ir.make_number(mantissa, exponent), magnitude)
            is_below = ir.make_boolean("lt", magnitude, ir.make_number(mantissa + 1, exponent))
            return ir.make_boolean("and", is_above, is_below)

        return _build_conjunction(broadcast(test_truncation, [value], _EMPTY_REASON))

    def test_bounds(number: Node, bounds: Node) -> Node:
        sign, lower, upper, is_inclusive = (ir.make_projection(bounds, index) for index in range(4))
        magnitude = ir.make_numeric("mul", sign, number)
        comparisons = (ir.make_boolean(op, magnitude, upper) for op in ("le", "lt"))
        is_below = ir.make_boolean("if", is_inclusive, *comparisons)
        return ir.make_boolean("and", ir.make_boolean("le", lower, magnitude), is_below)

    operands = value, _build_literal(figures, _build_bounds, syntax)
    return _build_conjunction(broadcast(test_bounds, operands, _EMPTY_REASON))
