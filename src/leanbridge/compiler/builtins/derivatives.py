"""`derivative`, and the arrays of partial derivatives: `gradient`, `jacobian` and `hessian`."""

from collections.abc import Callable, Sequence
from functools import partial

from leanbridge import ir
from leanbridge.compiler.builtins.registry import register_builtin
from leanbridge.compiler.coercion import convert_to_list, expect_numeric, expect_type
from leanbridge.compiler.context import Callee, Context
from leanbridge.ir import Node
from leanbridge.ir.types import NUMBER, VECTOR
from leanbridge.syntax.ast import AstNode

type ArrayFunction = Callable[[Node], Node]


def _convert_to_array(value: Node, call: AstNode) -> Node:
    return expect_numeric(convert_to_list(value, call) if value.type.kind in ("tuple", "set") else value, call)


def _call_scalar_function(context: Context, call: AstNode, function: Callee, argument: Node) -> Node:
    value = context.compiler.build_call(function, [argument], call, context)
    if value.type is not NUMBER:
        advice = "; use `jacobian`" if value.type.rank else ""
        raise call.make_error(
            f"this needs a function that gives a number, but it gives {value.type.describe()}{advice}"
        )
    return value


def _map_indexes(array: Node, build_entry: Callable[[Sequence[Node]], Node], prefix: Sequence[Node] = ()) -> Node:
    """The array that has the shape of `array`, and `build_entry(indexes)` at each sequence of indexes."""
    part = _get_entry(array, prefix)
    if part.type is NUMBER:
        return build_entry(prefix)
    indexes = Node("range", VECTOR, (ir.make_number(0), ir.make_numeric("len", part)))
    return ir.make_map(indexes, lambda index: _map_indexes(array, build_entry, [*prefix, index]))


def _get_entry(array: Node, indexes: Sequence[Node]) -> Node:
    for index in indexes:
        array = Node("item", array.type.element, (array, index))
    return array


def _differentiate(
    context: Context, call: AstNode, function: ArrayFunction, point: Node, indexes: Sequence[Node]
) -> Node:
    """The derivative of a scalar `function` with respect to the entry of `point` at `indexes`."""
    context.owner.features.add("calculus")

    def replace_entry(array: Node, rest: Sequence[Node], value: Node) -> Node:
        if not rest:
            return value
        inner = replace_entry(_get_entry(array, rest[:1]), rest[1:], value)
        return context.call_prelude("_replaced", call, array, rest[0], inner)

    variable = ir.make_variable("t", NUMBER)
    restriction = ir.make_lambda(variable, function(replace_entry(point, indexes, variable)))
    return ir.make_numeric("derivative", restriction, _get_entry(point, indexes))


@register_builtin("derivative", "f x")
def _build_derivative(context: Context, call: AstNode, function: Callee, point: Node) -> Node:
    call_function = partial(_call_scalar_function, context, call, function)
    return _differentiate(context, call, call_function, expect_type(point, NUMBER, call), ())


def _build_gradient(call: AstNode, context: Context, function: Callee, point: Node) -> Node:
    call_function = partial(_call_scalar_function, context, call, function)
    return _map_indexes(point, partial(_differentiate, context, call, call_function, point))


def _build_jacobian(call: AstNode, context: Context, function: Callee, point: Node) -> Node:
    def call_function(argument: Node) -> Node:
        return _convert_to_array(context.compiler.build_call(function, [argument], call, context), call)

    def build_row(indexes: Sequence[Node]) -> Node:
        return _map_indexes(
            point, partial(_differentiate, context, call, lambda x: _get_entry(call_function(x), indexes), point)
        )

    return ir.make_let(call_function(point), lambda value: _map_indexes(value, build_row))


def _build_hessian(call: AstNode, context: Context, function: Callee, point: Node) -> Node:
    call_function = partial(_call_scalar_function, context, call, function)

    def build_row(indexes: Sequence[Node]) -> Node:
        def build_first_derivative(argument: Node) -> Node:
            return ir.make_let(argument, lambda x: _differentiate(context, call, call_function, x, indexes))

        return _map_indexes(point, partial(_differentiate, context, call, build_first_derivative, point))

    return _map_indexes(point, build_row)


def _call_operator(
    name: str, build_body: Callable[..., Node], context: Context, call: AstNode, function: Callee, point: Node
) -> Node:
    """A definition of its own lets Lean's `flatten` wait for the shape of `point` before it differentiates."""
    arguments = {"f": function, "x": _convert_to_array(point, call)}
    return context.compiler.build_outlined_call(name, arguments, partial(build_body, call), context)


register_builtin("gradient", "f v")(partial(_call_operator, "gradient", _build_gradient))
register_builtin("jacobian", "f x")(partial(_call_operator, "jacobian", _build_jacobian))
register_builtin("hessian", "f x")(partial(_call_operator, "hessian", _build_hessian))
