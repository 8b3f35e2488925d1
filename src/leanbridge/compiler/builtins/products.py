"""Products of arrays, convolutions and polynomials."""

import re
from collections.abc import Mapping, Sequence
from functools import partial, reduce

from leanbridge import ir
from leanbridge.compiler import axes
from leanbridge.compiler.broadcasting import broadcast, broadcast_blocks, broadcast_operation, repeat_single_element
from leanbridge.compiler.builtins import options
from leanbridge.compiler.builtins.creation import build_diagonal
from leanbridge.compiler.builtins.registry import register_array_function, register_numpy_function
from leanbridge.compiler.coercion import convert_to_list, expect_array, expect_type, get_scalar_type, make_type_error
from leanbridge.compiler.context import Context
from leanbridge.compiler.generated import call_generated_function
from leanbridge.compiler.operators import build_matrix_product
from leanbridge.ir import Node
from leanbridge.ir.preconditions import ZERO
from leanbridge.ir.types import BOOL, VECTOR
from leanbridge.syntax.ast import AstNode

type Labels = Sequence[int]  # of the axes of an operand; equal labels share an index

register_numpy_function("matmul", "x1 x2")(build_matrix_product)


@register_array_function("dot", "u v")
@register_array_function("numpy.dot", "a b")
def _build_dot(context: Context, call: AstNode, left: Node, right: Node) -> Node:
    if left.type.kind == "number" or right.type.kind == "number":
        return broadcast_operation("mul", (expect_array(left, call), expect_array(right, call)), call)
    if right.type.rank < 3 or left.type.rank < 2:
        return build_matrix_product(context, call, left, right)
    return ir.make_let(right, lambda stack: ir.make_map(left, lambda row: _build_dot(context, call, row, stack)))


@register_numpy_function("inner", "a b")
def _build_inner(context: Context, call: AstNode, left: Node, right: Node) -> Node:
    if right.type.rank > 1 and left.type.rank:
        right = axes.move_axis(context, right, right.type.rank - 1, right.type.rank - 2)
    return _build_dot(context, call, left, right)


@register_array_function("outer", "u v")
@register_array_function("numpy.outer", "a b")
def _build_outer(context: Context, call: AstNode, *operands: Node) -> Node:
    arrays = (expect_array(convert_to_list(x, call) if x.type.kind == "set" else x, call) for x in operands)
    return context.call_prelude("_outer", call, *(axes.flatten_array(context, array) for array in arrays))


@register_array_function("trace", "M offset?")
def _build_trace(context: Context, call: AstNode, matrix: Node, offset: Node | None = None) -> Node:
    return _build_numpy_trace(context, call, matrix, offset) if offset else context.call_prelude("_trace", call, matrix)


@register_array_function("numpy.trace", "a offset?")
def _build_numpy_trace(context: Context, call: AstNode, matrix: Node, offset: Node | None = None) -> Node:
    return ir.make_numeric("sum", build_diagonal(context, call, expect_array(matrix, call), offset))


@register_numpy_function("kron", "a b")
def _build_kron(context: Context, call: AstNode, *operands: Node) -> Node:
    def multiply_blocks(left: Node, right: Node) -> Node:
        if not left.type.rank:
            return ir.make_numeric("mul", left, right)
        return axes.merge_first_axes(ir.make_map(left, lambda x: ir.make_map(right, partial(multiply_blocks, x))), 2)

    arrays = [axes.check_rectangular(context, expect_array(operand, call)) for operand in operands]
    rank = max(array.type.rank for array in arrays)
    padded = [reduce(axes.insert_axis, [0] * (rank - array.type.rank), array) for array in arrays]
    return call_generated_function(context, "kron", padded, lambda _, *pair: multiply_blocks(*pair))


@register_numpy_function("cross", "a b")
def _build_cross(context: Context, call: AstNode, *operands: Node) -> Node:
    arrays = [expect_array(convert_to_list(operand, call), call) for operand in operands]
    return broadcast_blocks(partial(context.call_prelude, "_cross", call), arrays, 1, context)


def _parse_subscripts(text: str, ranks: Sequence[int], call: AstNode) -> tuple[list[Labels], Labels]:
    """The labels of each operand and of the result. A letter is its code point, and the axes of `...` are negative."""
    inputs, arrow, output = text.replace(" ", "").partition("->")
    terms = inputs.split(",")
    if len(terms) != len(ranks) or not all(re.fullmatch(r"[a-zA-Z]*(\.\.\.)?[a-zA-Z]*", x) for x in [*terms, output]):
        raise call.make_error(f'"{text}" is not a list of subscripts for {len(ranks)} operands, such as "ij,jk->ik"')

    def expand_term(term: str, ellipsis_rank: int) -> Labels:
        before, ellipsis, after = term.partition("...")
        return [*map(ord, before), *range(-ellipsis_rank if ellipsis else 0, 0), *map(ord, after)]

    operands = [expand_term(term, rank - len(term) + 3) for term, rank in zip(terms, ranks, strict=True)]
    for term, labels, rank in zip(terms, operands, ranks, strict=True):
        if len(labels) != rank:
            raise call.make_error(f'the subscripts "{term}" do not fit an operand of rank {rank}')
    used = [label for labels in operands for label in labels]
    broadcast_labels = {label for label in used if label < 0}
    if not arrow:
        return operands, sorted(broadcast_labels | {label for label in used if used.count(label) == 1})
    result = expand_term(output, len(broadcast_labels))
    if len(set(result)) < len(result) or not broadcast_labels <= set(result) <= set(used):
        raise call.make_error(f'the output subscripts "{output}" must be distinct, occur in an operand, and keep `...`')
    return operands, result


def _contract_axes(operand_labels: Sequence[Labels], result: Labels, context: Context, *arrays: Node) -> Node:
    """The sum of products of `einsum`. An axis of length 1 is repeated, unless one operand has its label twice."""
    lengths: dict[int, Node] = {}
    tests = []
    for array, labels in zip(arrays, operand_labels, strict=True):
        for axis, label in enumerate(labels):
            length = axes.get_axis_length(array, axis)
            if labels.index(label) < axis:
                tests.append(ir.make_boolean("eq", length, axes.get_axis_length(array, labels.index(label))))
            elif earlier := lengths.get(label):
                is_single = [ir.make_boolean("eq", each, ir.make_number(1)) for each in (earlier, length)]
                tests.append(
                    reduce(partial(ir.make_boolean, "or"), [ir.make_boolean("eq", earlier, length), *is_single])
                )
                lengths[label] = ir.make_numeric("if", is_single[0], length, earlier)
            else:
                lengths[label] = length

    def build_loops(labels: Labels, indexes: Mapping[int, Node]) -> Node:
        if not labels:
            entries = [
                reduce(partial(select_element, indexes), own, array)
                for array, own in zip(arrays, operand_labels, strict=True)
            ]
            return reduce(partial(ir.make_numeric, "mul"), entries)
        label = labels[0]
        loop = ir.make_map(
            Node("range", VECTOR, (ZERO, lengths[label])), lambda i: build_loops(labels[1:], {**indexes, label: i})
        )
        return loop if label in result else ir.make_numeric("sum", loop)

    def select_element(indexes: Mapping[int, Node], elements: Node, label: int) -> Node:
        return axes.make_item(repeat_single_element(context, elements, lengths[label]), indexes[label])

    value = build_loops([*result, *(label for label in lengths if label not in result)], {})
    value = ir.make_assume(value, "the lengths of each label are equal or 1")
    return ir.make_require(reduce(ir.make_conjunction, tests), "the shapes do not fit", value) if tests else value


@register_numpy_function("einsum", "subscripts operand ...")
def _build_einsum(context: Context, call: AstNode, subscripts: Node, *operands: Node) -> Node:
    if subscripts.op != "string":
        raise make_type_error(subscripts, 'a string such as "ij,jk->ik"', call)
    if all(get_scalar_type(operand) is BOOL for operand in operands):
        raise make_type_error(operands[0], "an array of numbers", call)
    arrays = [axes.check_shape(context, expect_array(operand, call)) for operand in operands]
    operand_labels, result = _parse_subscripts(subscripts.data, [array.type.rank for array in arrays], call)
    terms = (
        "".join(chr(label) if label > 0 else f"{-label}'" for label in labels) for labels in [*operand_labels, result]
    )
    return call_generated_function(
        context, "einsum_" + "_".join(terms), arrays, partial(_contract_axes, operand_labels, result)
    )


@register_numpy_function("convolve", "a v mode?")
def _build_convolve(context: Context, call: AstNode, signal: Node, kernel: Node, mode: Node | None = None) -> Node:
    name = options.get_choice(mode, "mode", ["full", "same", "valid"], call)
    return context.call_prelude(f"_convolve_{name}", call, signal, kernel)


@register_numpy_function("correlate", "a v mode?")
def _build_correlate(context: Context, call: AstNode, signal: Node, kernel: Node, mode: Node | None = None) -> Node:
    name = options.get_choice(mode, "mode", ["valid", "same", "full"], call)
    if name == "same":
        return context.call_prelude("_correlate_same", call, signal, kernel)
    return context.call_prelude(
        f"_convolve_{name}", call, signal, Node("reversed", VECTOR, (expect_type(kernel, VECTOR, call),))
    )


@register_numpy_function("polyval", "p x")
def _build_polyval(context: Context, call: AstNode, coefficients: Node, points: Node) -> Node:
    return ir.make_let(
        expect_type(coefficients, VECTOR, call),
        lambda p: broadcast(lambda x: context.call_prelude("_polyval", call, p, x), [expect_array(points, call)]),
    )


register_numpy_function("polyfit", "x y deg")(lambda context, call, *xs: context.call_prelude("_polyfit", call, *xs))


@register_array_function("matrix_rank numpy.linalg.matrix_rank", "A")
def _build_matrix_rank(context: Context, call: AstNode, value: Node) -> Node:
    array = expect_array(value, call)
    return context.call_prelude("rank", call, axes.make_list(array) if array.type is VECTOR else array)
