"""Apply scalar operations to arrays elementwise, with NumPy's broadcasting."""

from collections.abc import Callable, Sequence
from functools import reduce

from leanbridge import ir
from leanbridge.compiler import axes
from leanbridge.compiler.coercion import expect_numeric
from leanbridge.compiler.context import Context
from leanbridge.compiler.generated import call_generated_function
from leanbridge.compiler.shapes import has_static_shape, infer_shape
from leanbridge.ir import Node
from leanbridge.ir.definedness import build_definedness_condition
from leanbridge.ir.preconditions import ZERO, is_nonempty, is_positive
from leanbridge.ir.types import NUMBER, VECTOR, Type, make_list_type
from leanbridge.syntax.ast import AstNode


def broadcast(build_scalar: Callable[..., Node], operands: Sequence[Node], empty_reason: str | None = None) -> Node:
    """Apply a function of one or two scalars elementwise. The operand of lower rank repeats; no other axis does.

    With `empty_reason`, repeating an operand over an empty list is undefined for that reason.
    """
    first, second = operands[0], operands[-1]
    if first.type.kind != "list" and second.type.kind != "list":
        return build_scalar(*operands)

    def broadcast_elements(*elements: Node) -> Node:
        return broadcast(build_scalar, elements, empty_reason)

    def map_elements(array: Node, build_body: Callable[[Node], Node]) -> Node:
        if empty_reason is None or is_nonempty(array) is ir.TRUE:
            return ir.make_map(array, build_body)
        return ir.make_let(
            array,
            lambda xs: ir.make_require(
                is_positive(ir.make_numeric("len", xs)), empty_reason, ir.make_map(xs, build_body)
            ),
        )

    if len(operands) == 1:
        return map_elements(first, broadcast_elements)
    if first.type.rank > second.type.rank:
        return ir.make_let(second, lambda y: map_elements(first, lambda x: broadcast_elements(x, y)))
    if first.type.rank < second.type.rank:
        return ir.make_let(first, lambda x: map_elements(second, lambda y: broadcast_elements(x, y)))
    function = ir.make_element_lambda(
        first, lambda x: ir.make_element_lambda(second, lambda y: broadcast_elements(x, y), "y")
    )
    return Node("zip_with", make_list_type(function.type), (first, second, function))


def broadcast_operation(op: str, operands: Sequence[Node], syntax: AstNode, context: Context | None = None) -> Node:
    """Apply an operation on numbers elementwise. Axes of length 1 are repeated in a `context` outside the prelude."""
    arrays = [expect_numeric(operand, syntax) for operand in operands]

    def build_scalar(*numbers: Node) -> Node:
        return Node(op, NUMBER, numbers)

    if context is None or context.module.is_prelude:
        return broadcast(build_scalar, arrays)
    return broadcast_arrays(build_scalar, arrays, context, op)


def broadcast_arrays(
    build_scalar: Callable[..., Node], operands: Sequence[Node], context: Context, name: str = ""
) -> Node:
    """NumPy's broadcasting of any number of operands.

    A `name` identifies a `build_scalar` of two operands that captures no node. It saves a list of pairs.
    """
    if len(operands) > 2:
        index = next((index for index, operand in enumerate(operands) if not operand.type.rank), None)
        if index is not None:

            def broadcast_others(scalar: Node) -> Node:
                others = [*operands[:index], *operands[index + 1 :]]
                return broadcast_arrays(lambda *xs: build_scalar(*xs[:index], scalar, *xs[index:]), others, context)

            return ir.make_let(operands[index], broadcast_others)
        first, second, *rest = operands
        return broadcast_arrays(
            lambda pair, *others: build_scalar(*_split_pair(pair), *others),
            [broadcast_arrays(axes.make_tuple, [first, second], context, "pair"), *rest],
            context,
        )
    if len(operands) == 1 or not _may_repeat_axis(*operands):
        return broadcast(build_scalar, operands)
    if not name:
        pairs = broadcast_arrays(axes.make_tuple, operands, context, "pair")
        return broadcast(lambda pair: build_scalar(*_split_pair(pair)), [pairs])

    def build_body(inner: Context, first: Node, second: Node) -> Node:
        # The first branch costs one comparison of lengths more than `broadcast` alone.
        tests = [is_nonempty(array) for array in (first, second) if array.type.rank > 1]
        tests.append(build_definedness_condition(broadcast(axes.make_tuple, (first, second))))
        is_aligned = ir.make_assume(reduce(ir.make_conjunction, tests), "it is a definedness condition")
        aligned = broadcast(build_scalar, (first, second))
        repeated = broadcast(build_scalar, (_repeat_axes(inner, first, second), _repeat_axes(inner, second, first)))
        return Node("if", aligned.type, (is_aligned, aligned, repeated))

    return call_generated_function(context, "broadcast" + name.title().replace("_", ""), operands, build_body)


def broadcast_blocks(build_block: Callable[..., Node], operands: Sequence[Node], rank: int, context: Context) -> Node:
    """Apply a function to the subarrays on the last `rank` axes, and broadcast the other axes."""

    def hide_axes(type_: Type) -> Type:  # a set has a list's representation, and rank 0
        return make_list_type(hide_axes(type_.element)) if type_.rank > rank else Type("set", type_.arguments)

    def build_scalar(*blocks: Node) -> Node:
        return build_block(*(ir.make_coercion(block, make_list_type(block.type.element)) for block in blocks))

    stacks = [ir.make_coercion(axes.check_shape(context, operand), hide_axes(operand.type)) for operand in operands]
    return broadcast_arrays(build_scalar, stacks, context)


def _split_pair(pair: Node) -> list[Node]:
    return [ir.make_projection(pair, 0), ir.make_projection(pair, 1)]


def _may_repeat_axis(first: Node, second: Node) -> bool:
    if not (first.type.rank and second.type.rank):
        return False
    if not (has_static_shape(first) and has_static_shape(second)):
        return True
    lengths = zip(reversed(infer_shape(first)), reversed(infer_shape(second)), strict=False)
    return any(left != right and 1 in (left, right) for left, right in lengths)


def repeat_single_element(context: Context, elements: Node, length: Node) -> Node:
    """A list of one element as `length` copies of it. Any other list is unchanged."""

    def build_body(_: Context, xs: Node, count: Node) -> Node:
        copies = ir.make_map(Node("range", VECTOR, (ZERO, count)), lambda _: axes.make_item(xs, ZERO))
        is_single = ir.make_boolean("eq", ir.make_numeric("len", xs), ir.make_number(1))
        return Node("if", xs.type, (is_single, ir.make_assume(copies, "`count` is a length, and `xs` has one"), xs))

    return call_generated_function(context, "repeatSingle", [elements, length], build_body)


def _repeat_axes(context: Context, array: Node, other: Node) -> Node:
    """`array`, with each axis of length 1 repeated to the length of the corresponding axis of `other`."""

    def build_body(inner: Context, nest: Node, target: Node) -> Node:
        def repeat_axis(result: Node, offset: int) -> Node:
            length = axes.get_axis_length(target, target.type.rank - offset)
            return axes.map_at_depth(result, nest.type.rank - offset, lambda x: repeat_single_element(inner, x, length))

        return reduce(repeat_axis, range(1, min(nest.type.rank, target.type.rank) + 1), nest)

    arrays = [axes.check_shape(context, array), axes.check_shape(context, other)]
    return call_generated_function(context, "broadcastTo", arrays, build_body)
