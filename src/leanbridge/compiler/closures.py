"""Closure conversion, which keeps the IR first-order.

A call of a `lambda` is inlined. A function that takes one is instantiated for that `lambda`, and gets each captured
value as a further parameter.
"""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import replace

from leanbridge import ir
from leanbridge.compiler.context import Argument, Callee, Closure, Context
from leanbridge.ir import Node
from leanbridge.ir.types import Type
from leanbridge.syntax.ast import AstNode, walk_syntax

type Signature = tuple[Type | Callee, ...]  # a `Closure` here holds the types of its captured values


def create_closure(syntax: AstNode, context: Context) -> Closure:
    """The function that a `lambda` node denotes."""
    mentioned = {node.value for node in walk_syntax(syntax) if node.kind in ("name", "call")}
    names = tuple(name for name in context.local_names if name in mentioned)
    return Closure(syntax, context.module, names, tuple(context.local_names[name] for name in names))


def get_signature(arguments: Sequence[Argument]) -> Signature:
    """What selects a function's instance: the type of each value, and each function."""
    return tuple(
        replace(each, captures=get_signature(each.captures))
        if isinstance(each, Closure)
        else each.type
        if isinstance(each, Node)
        else each
        for each in arguments
    )


def create_parameter(name: str, entry: Type | Callee) -> Argument:
    """What a parameter denotes in the body of an instance, for one entry of its signature."""
    if isinstance(entry, Closure):
        return replace(entry, captures=tuple(map(create_parameter, entry.names, entry.captures, strict=True)))
    return ir.make_variable(name, entry) if isinstance(entry, Type) else entry


def flatten_values(arguments: Sequence[Argument]) -> Iterator[Node]:
    """The values among `arguments`, and those that they capture."""
    for argument in arguments:
        if isinstance(argument, Closure):
            yield from flatten_values(argument.captures)
        elif isinstance(argument, Node):
            yield argument


def bind_values(arguments: Mapping[str, Argument], context: Context, build_body: Callable[[Context], Node]) -> Node:
    """Build a body in which each name denotes its argument. Each value is evaluated once, and must be defined."""
    if not arguments:
        return build_body(context)
    (name, first), *rest = arguments.items()

    def bind_rest(argument: Argument) -> Node:
        return bind_values(dict(rest), context.bind_names({name: argument}), build_body)

    return ir.make_let(first, bind_rest) if isinstance(first, Node) else bind_rest(first)


def inline_call(closure: Closure, arguments: Sequence[Argument], context: Context) -> Node:
    """The body of `closure`, with one of `arguments` for each parameter."""

    def bind_parameters(inner: Context) -> Node:
        names = (parameter.name for parameter in closure.syntax.value)
        parameters = dict(zip(names, arguments, strict=True))
        return bind_values(parameters, inner, lambda scope: scope.elaborate_value(closure.syntax.args[0]))

    captures = dict(zip(closure.names, closure.captures, strict=True))
    return bind_values(captures, context.enter_module(closure.module), bind_parameters)
