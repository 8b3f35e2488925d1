"""Comparisons, membership tests, and chains of them."""

from leanbridge import ir
from leanbridge.compiler.coercion import (
    check_comparable,
    convert_to_list,
    expect_type,
    make_type_error,
    read_cells,
    unify_nodes,
)
from leanbridge.compiler.context import Context
from leanbridge.compiler.figures import elaborate_approximation
from leanbridge.compiler.intervals import build_interval_membership
from leanbridge.compiler.masks import COMPARISON_OPS, compare_arrays
from leanbridge.compiler.quantifiers import NUMBER_SETS
from leanbridge.ir import Node
from leanbridge.ir.types import BOOL, INTERVAL, MISSING, NUMBER, join_types, make_list_type
from leanbridge.syntax.ast import AstNode

_ORDER_OPS = ("<", "<=", ">", ">=")


def elaborate_chain(syntax: AstNode, context: Context) -> Node:
    """A chain of comparisons. Each is evaluated only if those before it hold."""
    operators, operands = syntax.value, syntax.args

    def build_links(left: Node, index: int) -> Node:
        operator, operand, is_last = operators[index], operands[index + 1], index + 1 == len(operators)
        link_syntax = syntax
        if len(operators) > 1:
            pair = operands[index : index + 2]
            link_syntax = AstNode("compare", pair, [operator], syntax.origin, pair[0].start, pair[1].end)

        def build_link(right: Node | None) -> Node:
            if operator == "≈":
                link = elaborate_approximation(left, operand, context)
            else:
                link = _build_comparison(operator, left, right or operand, link_syntax, context)
            if link.type.rank and len(operators) > 1:
                raise syntax.make_error("a chain cannot compare arrays: write `(a < x) & (x < b)`")
            link.source = link_syntax
            return link

        if operator == "≈" or (operator.endswith("in") and context.get_native_name(operand) in NUMBER_SETS):
            if is_last:
                return build_link(None)
            next_left = context.elaborate_value(operand.args[0] if operand.kind == "±" else operand)
            return ir.make_boolean("and", build_link(None), build_links(next_left, index + 1))
        value = context.elaborate_value(operand)
        if is_last:
            return build_link(value)
        return ir.make_let(
            value, lambda right: ir.make_boolean("and", build_link(right), build_links(right, index + 1))
        )

    return build_links(context.elaborate_value(operands[0]), 0)


def _build_comparison(operator: str, left: Node, right: Node | AstNode, syntax: AstNode, context: Context) -> Node:
    """`right` is an `AstNode` for `Nat`, `Int` or `Real`, which have no value."""
    if isinstance(right, AstNode):
        test = _build_number_set_membership(expect_type(left, NUMBER, right), right.value)
    elif _is_elementwise(operator, left, right):
        return compare_arrays(COMPARISON_OPS[operator], context, syntax, left, right)
    elif operator in _ORDER_OPS:
        return Node(COMPARISON_OPS[operator], BOOL, [expect_type(side, NUMBER, syntax) for side in (left, right)])
    else:
        test = (_build_membership if operator.endswith("in") else _build_equality)(left, right, syntax)
    if operator == "!=" and test.op == "eq":
        return ir.make_boolean("ne", *test.args)
    return ir.make_boolean("not", test) if operator in ("!=", "not in") else test


def _is_elementwise(operator: str, left: Node, right: Node) -> bool:
    """Whether the result is an array. `==` and `!=` give one between an array and a scalar."""
    if left.type.kind != "list" and right.type.kind != "list":
        return False
    has_scalar = any(side.type.kind in ("number", "string", "bool", "cell") for side in (left, right))
    return operator in _ORDER_OPS or (operator in ("==", "!=") and has_scalar)


def _build_number_set_membership(value: Node, set_name: str) -> Node:
    if set_name == "Real":
        return ir.make_boolean("let", value, ir.TRUE)
    return ir.make_boolean("is_nat" if set_name == "Nat" else "is_int", value)


def _build_equality(left: Node, right: Node, syntax: AstNode) -> Node:
    if left.type is NUMBER and right.type is NUMBER:
        return Node("eq", BOOL, (left, right))
    if MISSING in (left.type, right.type):
        cell, missing = (right, left) if left.type is MISSING else (left, right)
        if cell.type.kind == "cell":
            test = ir.make_boolean("eq", cell, Node("none", cell.type))
        elif cell.type.kind in ("number", "string"):
            test = ir.make_boolean("let", cell, Node("bool", BOOL, (), False))
        else:
            raise make_type_error(cell, "a data cell", syntax)
        return test if missing.op == "unit" else ir.make_boolean("let", missing, test)
    sides, common = unify_nodes([read_cells(left), read_cells(right)], syntax, "the two sides of a comparison")
    check_comparable(common, syntax)
    return ir.make_boolean("iff" if common is BOOL else "same" if common.contains_kind("law") else "eq", *sides)


def _build_membership(value: Node, collection: Node, syntax: AstNode) -> Node:
    if collection.type is INTERVAL:
        number = expect_type(value, NUMBER, syntax)
        return ir.make_let(number, lambda x: ir.make_let(collection, lambda ends: build_interval_membership(x, ends)))
    value, elements = read_cells(value), read_cells(convert_to_list(collection, syntax))
    common = join_types(value.type, elements.type.element)
    if common is None:
        raise syntax.make_error(f"{value.type.describe()} cannot be an entry of {collection.type.describe()}")
    check_comparable(common, syntax)
    value, elements = expect_type(value, common, syntax), expect_type(elements, make_list_type(common), syntax)
    if not common.contains_kind("law"):
        return ir.make_boolean("member", value, elements)

    def search_elements(law: Node) -> Node:
        return ir.make_boolean(
            "any", elements, ir.make_element_lambda(elements, lambda x: _build_equality(law, x, syntax))
        )

    return ir.make_let(value, search_elements)
