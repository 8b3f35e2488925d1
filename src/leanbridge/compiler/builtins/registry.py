"""The tables of native names, and the check of a call's arguments."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

from leanbridge import ir
from leanbridge.compiler import expectations, optimization
from leanbridge.compiler.coercion import make_type_error
from leanbridge.compiler.context import Argument, Context
from leanbridge.compiler.quantifiers import elaborate_quantifier
from leanbridge.ir import Node
from leanbridge.ir.types import BOOL, INF, MISSING, NONE
from leanbridge.syntax.ast import AstNode

type Builder = Callable[..., Node]


class Builtin(NamedTuple):
    """A native function. `build` takes the context, the call's AST node, and then the arguments."""

    build: Builder
    parameters: Sequence[str]  # the positional ones; a first one named `f` takes a function
    required_count: int
    is_variadic: bool
    keyword_parameters: Sequence[str]
    # Whether `==` in an argument is elementwise, and `build` gets `None` for an optional argument that is skipped.
    is_array_function: bool = False


OMITTED = Node("unit", NONE)  # an optional argument of an array function that a later keyword argument skips
BUILTINS: dict[str, Builtin] = {}
CONSTANTS: dict[str, Callable[[], Node]] = {
    "pi": lambda: ir.make_numeric("pi"),
    "e": lambda: ir.make_numeric("exp", ir.make_number(1)),
    "inf": lambda: Node("unit", INF),
    "missing": lambda: Node("unit", MISSING),
    "None": lambda: Node("unit", NONE),
    "True": lambda: Node("bool", BOOL, (), True),
    "False": lambda: Node("bool", BOOL, (), False),
}
# The functions that elaborate a `for` expression themselves. Any other function gets it as a list.
BINDERS: dict[str, Callable[[AstNode, Context], Node]] = {
    "all": partial(elaborate_quantifier, is_universal=True),
    "any": partial(elaborate_quantifier, is_universal=False),
    "law": expectations.elaborate_image_law,
    "E": expectations.elaborate_expectation,
    "Pr": expectations.elaborate_probability,
    "Var": expectations.elaborate_variance,
    "integral": expectations.elaborate_integral,
    **{name: partial(optimization.elaborate_optimum, name) for name in ("minimizer", "maximizer", "root")},
}


def register_builtin(name: str, signature: str) -> Callable[[Builder], Builder]:
    """In `signature`, `x?` is optional, `...` allows more arguments, and the parameters after `*` are keyword-only."""

    def register_builder(build: Builder) -> Builder:
        positional, _, keywords = signature.partition("*")
        words = positional.replace("...", "").split()
        required_count = sum(not word.endswith("?") for word in words)
        parameters = [word.rstrip("?") for word in words]
        BUILTINS[name] = Builtin(build, parameters, required_count, "..." in positional, keywords.split())
        return build

    return register_builder


def register_array_function(names: str, signature: str) -> Callable[[Builder], Builder]:
    """`register_builtin` for a function of NumPy, under each of `names`. A name with a dot is a full Python name."""

    def register_builder(build: Builder) -> Builder:
        for name in names.split():
            register_builtin(name, signature)(build)
            BUILTINS[name] = BUILTINS[name]._replace(is_array_function=True)
        return build

    return register_builder


def register_numpy_function(name: str, signature: str) -> Callable[[Builder], Builder]:
    """`register_array_function` with and without the prefix `np.`."""
    return register_array_function(f"{name} numpy.{name}", signature)


def call_builtin(name: str, arguments: Sequence[Argument], call: AstNode, context: Context, **keywords: Node) -> Node:
    """Check the number and the kinds of the arguments, and build the call."""
    builtin = BUILTINS.get(name)
    if builtin is None:
        usage = f"`{name}(f(x) for x in interval(a, b))`" if name in BINDERS else f"`all(... for x in {name})`"
        raise call.make_error(f"`{name}` is used as in {usage}")
    if len(arguments) < builtin.required_count:
        raise call.make_error(f"`{name}` needs its argument `{builtin.parameters[len(arguments)]}`")
    if not builtin.is_variadic:
        advice = "; write an axis as in `axis=0`" if "axis" in builtin.keyword_parameters else ""
        check_argument_count(name, len(builtin.parameters), len(arguments), call, advice)
    if builtin.is_array_function:
        values = [None if value is OMITTED else value for value in expect_values(arguments, call)]
        return builtin.build(context, call, *values, **keywords)
    if builtin.parameters[0] != "f":
        return builtin.build(context, call, *expect_values(arguments, call), **keywords)
    if isinstance(arguments[0], Node):
        raise make_type_error(arguments[0], "the name of a function", call)
    return builtin.build(context, call, arguments[0], *expect_values(arguments[1:], call), **keywords)


def check_argument_count(name: str, max_count: int, count: int, call: AstNode, advice: str = "") -> None:
    """Raise `SourceError` if the function `name` gets more than `max_count` arguments."""
    if count > max_count:
        noun = "argument" if max_count == 1 else "arguments"
        raise call.make_error(f"`{name}` takes {max_count} {noun}, but gets {count}{advice}")


def expect_values(arguments: Sequence[Argument], call: AstNode) -> list[Node]:
    """`arguments`, of which none may be a function."""
    values = [argument for argument in arguments if isinstance(argument, Node)]
    if len(values) < len(arguments):
        raise call.make_error(f"`{call.text[:80]}` gets a function or an infinite domain where a value is needed")
    return values
