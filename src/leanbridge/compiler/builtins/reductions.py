"""Functions of a vector that apply to an array along an `axis`."""

from collections.abc import Sequence
from functools import partial, reduce

from leanbridge import ir
from leanbridge.compiler import axes
from leanbridge.compiler.broadcasting import broadcast_operation
from leanbridge.compiler.builtins import options
from leanbridge.compiler.builtins.lists import build_sorted, check_ordered
from leanbridge.compiler.builtins.registry import register_array_function, register_builtin, register_numpy_function
from leanbridge.compiler.coercion import (
    AmbiguityError,
    convert_to_array,
    convert_to_list,
    expect_array,
    expect_numeric,
    expect_type,
    get_scalar_type,
    make_type_error,
)
from leanbridge.compiler.context import Context
from leanbridge.compiler.generated import call_generated_function
from leanbridge.compiler.masks import check_not_whole_comparison, convert_to_mask, convert_to_numbers
from leanbridge.ir import Node
from leanbridge.ir.types import BOOL, MASKED, NUMBER, make_list_type, unwrap_cell_types
from leanbridge.syntax.ast import AstNode

# The prelude defines the other functions of a vector, as `_name`.
_VECTOR_OPS = {"sum": "sum", "prod": "prod", "min": "minimum", "max": "maximum", "argmax": "argmax"}
_BOOLEAN_OPS = ("all", "any", "count")
_DEFINED_IF_EMPTY = ("sum", "prod", *_BOOLEAN_OPS)
_MASKED_FUNCTIONS = ("max", "softmax", "logsumexp")  # these take `-inf`
_ELEMENTWISE_BINDERS = ("sum", "prod", "mean")  # these combine the arrays of a `for` expression elementwise


def reduce_booleans(op: str, flags: Node) -> Node:
    """`all` or `any` of a truth value or an array of them, or `count` of a vector."""
    if not flags.type.rank:
        return flags
    if flags.op == "map" and flags.type.rank == 1:
        operands = flags.args
    else:
        operands = (flags, ir.make_element_lambda(flags, partial(reduce_booleans, op), "holds"))
    return Node(op, NUMBER if op == "count" else BOOL, operands)


@register_builtin("finite_entries", "v")
def _select_finite_entries(_: Context, __: AstNode, vector: Node) -> Node:
    is_finite = ir.make_element_lambda(vector, lambda x: ir.make_projection(x, 0))
    return ir.make_map(Node("filter", vector.type, (vector, is_finite)), lambda x: ir.make_projection(x, 1))


def _apply_to_vector(name: str, context: Context, call: AstNode, vector: Node, *arguments: Node) -> Node:
    if name in _BOOLEAN_OPS:
        return reduce_booleans(name, vector)
    if name == "sort":
        return Node("sorted", vector.type, (vector,))
    if vector.type.element is MASKED:
        if name == "softmax":
            return context.call_prelude("_masked_softmax", call, vector)
        vector = _select_finite_entries(context, call, vector)
    if name in _VECTOR_OPS:
        return ir.make_numeric(_VECTOR_OPS[name], vector)
    return context.call_prelude(f"_{name}", call, vector, *arguments)


def apply_on_axes(
    name: str,
    context: Context,
    call: AstNode,
    array: Node,
    indexes: Sequence[int],
    *arguments: Node,
    keepdims: bool = False,
) -> Node:
    """Apply the function `name` of a vector and `arguments` over some axes of `array`."""
    if array.type.rank == 1 and not keepdims:
        return _apply_to_vector(name, context, call, array, *arguments)
    indexes = sorted(indexes)
    kept = [axis for axis in range(array.type.rank) if axis not in indexes]

    def build_body(inner: Context, nest: Node, *parameters: Node) -> Node:
        def apply_function(block: Node) -> Node:
            return _apply_to_vector(name, inner, call, axes.merge_first_axes(block, len(indexes)), *parameters)

        if len(indexes) == 1:
            result = axes.apply_along_axis(inner, nest, indexes[0], apply_function)
        else:
            result = axes.map_at_depth(axes.permute_axes(inner, nest, kept + indexes), len(kept), apply_function)
        return reduce(axes.insert_axis, indexes, result) if keepdims else result

    function_name = f"{name}Axis{'_'.join(map(str, indexes))}{'Keepdims' if keepdims else ''}"
    return call_generated_function(context, function_name, [array, *arguments], build_body)


def reduce_array(
    name: str,
    context: Context,
    call: AstNode,
    array: Node,
    axis: Node | None,
    *arguments: Node,
    keepdims: Node | None = None,
) -> Node:
    """NumPy's reduction `name` of an array whose entries have the right type."""
    if not array.type.rank:
        array, keepdims = axes.make_list(check_not_whole_comparison(array, call)), None
    indexes = options.get_axes(axis, array.type.rank, call)
    keeps_axes = options.get_flag(keepdims, "keepdims", call)
    if name in ("all", "any") and len(indexes) == array.type.rank and not keeps_axes:
        return reduce_booleans(name, axes.check_rectangular(context, array))
    if name in ("argmax", "argmin") and axis and axis.type.kind == "tuple":
        raise call.make_error(f"`{name}` takes one axis, or `None`")
    if name == "softmax" and len(indexes) > 1:
        if len(indexes) < array.type.rank:
            raise call.make_error("`softmax` takes one axis, or `None`")
        return context.call_prelude("_array_softmax", call, axes.check_rectangular(context, array))
    if array.type.rank > 1 and 0 in indexes and name not in _DEFINED_IF_EMPTY:
        array = context.call_prelude("_nonempty", call, array)
    return apply_on_axes(name, context, call, array, indexes, *arguments, keepdims=keeps_axes)


def _convert_entries(name: str, array: Node, call: AstNode) -> Node:
    if name in _BOOLEAN_OPS:
        return convert_to_mask(array, call)
    return array if get_scalar_type(array) is MASKED and name in _MASKED_FUNCTIONS else convert_to_numbers(array, call)


def _build_numpy_reduction(
    name: str,
    context: Context,
    call: AstNode,
    value: Node,
    axis: Node | None = None,
    *,
    keepdims: Node | None = None,
    ddof: Node | None = None,
) -> Node:
    if call.args and call.args[0].kind == "comprehension" and call.args[0].value == "bare":
        raise call.make_error(f"`{call.value}` takes an array: put `[...]` around the `for` expression")
    arguments = [options.get_number(ddof, 0, call)] if name in ("var", "std") else []
    return reduce_array(name, context, call, _convert_entries(name, value, call), axis, *arguments, keepdims=keepdims)


def _build_bare_reduction(
    name: str,
    context: Context,
    call: AstNode,
    collection: Node,
    ddof: Node | None = None,
    *,
    axis: Node | None = None,
    keepdims: Node | None = None,
) -> Node:
    array = convert_to_list(collection, call)
    if get_scalar_type(array) is not MASKED or name not in _MASKED_FUNCTIONS:
        array = expect_numeric(array, call)
    if axis is None and array.type.rank > 1:
        _check_binder(name, collection, call)
        array, axis = context.call_prelude("_nonempty", call, array), ir.make_number(0)
    arguments = [options.get_number(ddof, 0, call)] if name in ("var", "std") else []
    return reduce_array(name, context, call, array, axis, *arguments, keepdims=keepdims)


def _check_binder(name: str, collection: Node, call: AstNode) -> None:
    """Without an axis, only a `for` expression or a set of arrays has one reading."""
    argument = call.args[0] if call.kind == "call" and call.args else None
    is_binder = bool(argument and argument.kind == "comprehension" and argument.value == "bare")
    if name in _ELEMENTWISE_BINDERS and (is_binder or collection.type.kind == "set"):
        return
    text = argument.text if argument and len(argument.text) <= 40 else "M"
    total = f"softmax({text}, axis=None)" if name == "softmax" else f"{name}(flatten({text}))"
    raise AmbiguityError.create(
        call,
        f"write `{name}({text}, axis=0)` for each column, `{name}({text}, axis=1)` for each row, "
        f"or `{total}` for all the entries together",
        name,
    )


def _build_extremum(name: str, context: Context, call: AstNode, *operands: Node, **keywords: Node) -> Node:
    if len(operands) > 1:
        if keywords:
            raise call.make_error(f"`{name}` of several arguments works entry by entry, and takes no `{min(keywords)}`")
        return reduce(lambda left, right: broadcast_operation(name, (left, right), call, context), operands)
    element_type = unwrap_cell_types(convert_to_list(operands[0], call).type.element)
    if element_type.kind not in ("tuple", "string") or keywords:
        return _build_bare_reduction(name, context, call, operands[0], **keywords)
    index = ir.make_number(0 if name == "min" else -1)
    return Node("item", element_type, (build_sorted(context, call, operands[0]), index))


def _build_boolean_reduction(
    name: str, context: Context, call: AstNode, value: Node, *, axis: Node | None = None, keepdims: Node | None = None
) -> Node:
    flags = convert_to_list(value, call)
    if get_scalar_type(flags) is not BOOL:
        flags = expect_type(flags, make_list_type(BOOL), call)
    if flags.type.rank > 1 and call.args and call.args[0].kind == "comprehension" and call.args[0].value == "bare":
        raise call.args[0].args[0].make_error("this is an array of truth values: write `all(...)` or `any(...)`")
    return reduce_array(name, context, call, flags, axis, keepdims=keepdims)


def _build_index_reduction(
    name: str, context: Context, call: AstNode, value: Node, axis: Node | None = None, keepdims: Node | None = None
) -> Node:
    return reduce_array(name, context, call, expect_array(convert_to_list(value, call), call), axis, keepdims=keepdims)


for _name in ("sum", "prod", "mean", "median", "min", "max", "argmin", "argmax", "all", "any", "var", "std"):
    _keywords = "ddof keepdims" if _name in ("var", "std") else "keepdims"
    register_array_function(f"numpy.{_name}", f"a axis? * {_keywords}")(partial(_build_numpy_reduction, _name))
for _name, _names in {
    "min": "amin numpy.amin",
    "max": "amax numpy.amax",
    "ptp": "ptp numpy.ptp",
    "count": "count_nonzero numpy.count_nonzero",
    "logsumexp": "logsumexp scipy.special.logsumexp",
}.items():
    register_array_function(_names, "a axis? * keepdims")(partial(_build_numpy_reduction, _name))
register_array_function("scipy.special.softmax", "x axis?")(partial(_build_numpy_reduction, "softmax"))
register_array_function("softmax", "v * axis")(partial(_build_bare_reduction, "softmax"))
for _name in ("sum", "prod", "mean", "median", "var", "std"):
    _signature = "v ddof?" if _name in ("var", "std") else "v"
    register_array_function(_name, f"{_signature} * axis keepdims")(partial(_build_bare_reduction, _name))
for _name in ("min", "max"):
    register_array_function(_name, "x ... * axis keepdims")(partial(_build_extremum, _name))
    register_array_function(f"arg{_name}", "v axis? * keepdims")(partial(_build_index_reduction, f"arg{_name}"))
for _name in _BOOLEAN_OPS:
    register_array_function(_name, "v * axis keepdims")(partial(_build_boolean_reduction, _name))


@register_array_function("log_softmax scipy.special.log_softmax", "x axis?")
def _build_log_softmax(context: Context, call: AstNode, value: Node, axis: Node | None = None) -> Node:
    def subtract_logsumexp(array: Node) -> Node:
        total = reduce_array("logsumexp", context, call, array, axis, keepdims=ir.TRUE)
        return broadcast_operation("sub", (array, total), call, context)

    return ir.make_let(expect_array(value, call), subtract_logsumexp)


def _build_scan(
    name: str, context: Context, call: AstNode, array: Node, axis: Node | None, default_axis: int | None
) -> Node:
    """A function from a vector to a vector. An axis of `None` flattens the array."""
    if options.is_none(axis) and (axis or default_axis is None):
        return apply_on_axes(name, context, call, axes.flatten_array(context, array), [0])
    return apply_on_axes(name, context, call, array, [options.get_axis(axis, array.type.rank, call, default_axis or 0)])


def _build_accumulation(name: str, context: Context, call: AstNode, value: Node, axis: Node | None = None) -> Node:
    return _build_scan(name, context, call, expect_array(convert_to_list(value, call), call), axis, None)


register_array_function("cumsum", "v axis?")(partial(_build_accumulation, "cumsum"))
register_array_function("numpy.cumsum", "a axis?")(partial(_build_accumulation, "cumsum"))
register_numpy_function("cumprod", "a axis?")(partial(_build_accumulation, "cumprod"))


def _build_sort(
    name: str, context: Context, call: AstNode, value: Node, axis: Node | None = None, kind: Node | None = None
) -> Node:
    options.get_choice(kind, "kind", ["stable", "mergesort"], call)
    return _build_scan(name, context, call, convert_to_array(value, call), axis, -1)


register_numpy_function("sort", "a axis? kind?")(partial(_build_sort, "sort"))
register_array_function("numpy.argsort", "a axis? kind?")(partial(_build_sort, "argsort"))


@register_array_function("argsort", "v axis?")
def _build_argsort(context: Context, call: AstNode, collection: Node, axis: Node | None = None) -> Node:
    elements = convert_to_list(collection, call)  # tuples are ordered as wholes, and are no axis
    check_ordered(elements, call, context)
    return _build_scan("argsort", context, call, elements, axis, -1)


@register_numpy_function("diff", "a n? axis?")
def _build_diff(context: Context, call: AstNode, value: Node, n: Node | None = None, axis: Node | None = None) -> Node:
    if get_scalar_type(value) is BOOL:
        raise make_type_error(value, "an array of numbers", call)
    array, order = expect_array(value, call), options.get_count(n, "n", 1, call)
    index = options.get_axis(axis, array.type.rank, call, -1)
    return reduce(lambda result, _: apply_on_axes("diff", context, call, result, [index]), range(order), array)


def _build_running_extremum(name: str, context: Context, call: AstNode, value: Node, axis: Node | None = None) -> Node:
    return _build_scan(name, context, call, expect_array(value, call), axis, 0)


for _name in ("max", "min"):
    register_array_function(f"numpy.{_name}imum.accumulate", "array axis?")(
        partial(_build_running_extremum, f"running_{_name}")
    )
