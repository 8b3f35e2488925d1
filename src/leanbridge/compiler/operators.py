"""The arithmetic operators, at each combination of types."""

from functools import partial

from leanbridge import ir
from leanbridge.compiler.broadcasting import broadcast, broadcast_arrays, broadcast_blocks, broadcast_operation
from leanbridge.compiler.coercion import (
    AmbiguityError,
    convert_to_array,
    expect_array,
    expect_numeric,
    expect_type,
    get_scalar_type,
)
from leanbridge.compiler.context import Context
from leanbridge.compiler.masks import elaborate_elementwise
from leanbridge.ir import Node
from leanbridge.ir.types import BOOL, MASKED, MATRIX, NUMBER, VECTOR
from leanbridge.syntax.ast import AstNode

ARITHMETIC_OPS = {"+": "add", "-": "sub", "*": "mul", "/": "div", "//": "floor_div", "%": "mod"}


def elaborate_arithmetic(syntax: AstNode, context: Context) -> Node:
    """`+ - * / // %`."""
    left, right = elaborate_elementwise(syntax.args[0], context), elaborate_elementwise(syntax.args[1], context)
    if left.type is NUMBER and right.type is NUMBER:
        return Node(ARITHMETIC_OPS[syntax.kind], NUMBER, (left, right))
    is_repetition = syntax.kind == "*" and not (left.type.rank and right.type.rank)
    if is_repetition:
        literal, count = syntax.args if left.type.rank else reversed(syntax.args)
        if literal.kind == "list" and len(literal.args) == 1:
            element, factor = literal.args[0].text[:80], count.text[:80]
            repetition, product = f"[{element} for _ in range({factor})]", f"array([{element}]) * {factor}"
            raise AmbiguityError.create(
                syntax, f"write `{repetition}` to repeat the entry, or `{product}` to multiply it"
            )
    is_concatenation = syntax.kind == "+" and left.type.rank and right.type.rank
    if (is_concatenation or is_repetition) and any(_is_python_list(operand, context) for operand in syntax.args):
        raise AmbiguityError.create(
            syntax,
            "write `concat(u, v)` or `tile(v, n)` for Python's result, or use `array(...)` to work entry by entry",
        )
    return build_arithmetic(ARITHMETIC_OPS[syntax.kind], context, syntax, left, right)


def _is_python_list(syntax: AstNode, context: Context) -> bool:
    """Whether `syntax` explicitly converts to a Python list, which `+` concatenates and `*` repeats."""
    is_builtin_call = syntax.kind == "call" and not context.module.find_binding(syntax.value)
    return (is_builtin_call and syntax.value == "list") or (syntax.kind == "method" and syntax.value == "tolist")


def build_arithmetic(op: str, context: Context, syntax: AstNode, left: Node, right: Node) -> Node:
    """An arithmetic operation on arrays. A tuple beside an array is an array."""
    if left.type.rank or right.type.rank:
        left, right = (convert_to_array(x, syntax) if x.type.kind == "tuple" else x for x in (left, right))
    if op == "add":
        _check_not_both_boolean(left, right, syntax, "`a | b`")
        if get_scalar_type(right) is MASKED:
            left, right = right, left
    if get_scalar_type(left) is not MASKED or op not in ("add", "sub"):
        return broadcast_operation(op, (left, right), syntax, context)

    def shift_masked_number(masked: Node, offset: Node) -> Node:
        number = ir.make_numeric(op, ir.make_projection(masked, 1), offset)
        return Node("tuple", MASKED, (ir.make_projection(masked, 0), number))

    return broadcast_arrays(shift_masked_number, (left, expect_numeric(right, syntax)), context)


def _check_not_both_boolean(left: Node, right: Node, syntax: AstNode, logical_form: str) -> None:
    if all(side.type.rank and get_scalar_type(side) is BOOL for side in (left, right)):
        readings = f"multiply one array of truth values by 1 to count, or write {logical_form} for NumPy's result"
        raise AmbiguityError.create(syntax, readings)


def elaborate_power(syntax: AstNode, context: Context) -> Node:
    """`^` and `**`."""
    base, exponent = (expect_numeric(elaborate_elementwise(side, context), side) for side in syntax.args)
    has_matrix_operand = max(base.type.rank, exponent.type.rank) > 1
    syntax.has_matrix_operand |= has_matrix_operand
    if syntax.value == "^" and has_matrix_operand:
        raise syntax.make_error("`^` on a matrix is ambiguous: write `M ** k` for its entries, or `matrix_power(M, k)`")
    if context.get_native_name(syntax.args[0]) == "e":
        return broadcast_operation("exp", [exponent], syntax)
    return build_power(context, syntax, base, exponent)


def build_power(context: Context, syntax: AstNode, base: Node, exponent: Node) -> Node:
    """The elementwise power of two numeric arrays."""
    literal = ir.get_integer_literal(exponent)
    if literal is not None and literal >= 0:
        return broadcast(lambda number: Node("npow", NUMBER, (number,), literal), [base])
    return broadcast_operation("pow", (base, exponent), syntax, context)


def build_matrix_product(context: Context, call: AstNode, left: Node, right: Node) -> Node:
    """`@`. An operand of rank 3 or more is a stack of matrices."""
    _check_not_both_boolean(left, right, call, "`(1 * a) @ b > 0`")
    if max(left.type.rank, right.type.rank) > 2:
        operands = [expect_array(side, call) for side in (left, right)]
        return broadcast_blocks(partial(build_matrix_product, context, call), operands, 2, context)
    left, right = (convert_to_array(x, call) if get_scalar_type(x).kind == "tuple" else x for x in (left, right))
    left, right = (expect_type(side, MATRIX if side.type.rank > 1 else VECTOR, call) for side in (left, right))
    if right.type is MATRIX:
        return context.call_prelude("_matrix_matrix" if left.type is MATRIX else "_vector_matrix", call, left, right)
    return Node("mat_vec", VECTOR, (left, right)) if left.type is MATRIX else ir.make_numeric("dot", left, right)
