"""Prelude functions whose bodies the compiler builds, because they depend on a rank or an axis."""

from collections.abc import Callable, Sequence

from leanbridge import ir
from leanbridge.compiler.context import Context
from leanbridge.compiler.module import load_prelude
from leanbridge.ir import Function, Node
from leanbridge.ir.definedness import build_definedness_condition
from leanbridge.ir.types import Type
from leanbridge.ir.validator import validate_expression

_functions: dict[tuple[str, tuple[Type, ...]], Function] = {}


def call_generated_function(
    context: Context, name: str, arguments: Sequence[Node], build_body: Callable[..., Node]
) -> Node:
    """Call the function whose body is `build_body(its context, *its parameters)`.

    `name` and the types of `arguments` must determine that body, which can capture no other node.
    """
    types = tuple(argument.type for argument in arguments)
    if not (function := _functions.get((name, types))):
        parameters = [ir.make_variable(f"a{index}", type_) for index, type_ in enumerate(types)]
        function = Function("_".join([name, *map(mangle_type, types)]), parameters, True, name)
        function.body = build_body(Context(context.compiler, load_prelude(), function, {}), *parameters)
        validate_expression(function.body, parameters)
        function.domain = build_definedness_condition(function.body)
        function = _functions.setdefault((name, types), function)
    context.owner.calls[function] = None
    return Node("call", function.body.type, arguments, function)


def mangle_type(type_: Type) -> str:
    """`type_` as a part of a Lean name."""
    name = {"number": "R", "bool": "Truth", "string": "Label"}.get(type_.kind, type_.kind.capitalize())
    length = str(len(type_.arguments)) if type_.kind == "tuple" else ""
    return name + length + ("" if type_.kind == "row" else "".join(map(mangle_type, type_.arguments)))
