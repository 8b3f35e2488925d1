"""NumPy's syntax: attributes, methods, one-entry tuples, and the arguments of array functions."""

from dataclasses import replace

from leanbridge.compiler.axes import make_tuple
from leanbridge.compiler.builtins import call_builtin
from leanbridge.compiler.builtins.namespaces import find_qualified_name
from leanbridge.compiler.context import Argument, Context
from leanbridge.compiler.indexing import read_column
from leanbridge.compiler.masks import elaborate_elementwise
from leanbridge.ir import Node
from leanbridge.ir.types import NEGATIVE_INF, STRING
from leanbridge.syntax.ast import AstNode

_ATTRIBUTES = {"T": "transpose", "mT": "matrix_transpose", "shape": "shape", "ndim": "ndim", "size": "size"}
# The methods that are the NumPy function of their name. The others are registered as `ndarray.name`.
_FUNCTION_METHODS = frozenset(
    """all any argmax argmin argsort clip copy cumprod cumsum diagonal dot max mean min nonzero prod ravel repeat round
    squeeze std sum swapaxes trace var""".split()
)
_DTYPES = {"float": "float", "float64": "float", "int": "int", "int64": "int", "bool": "bool", "bool_": "bool"}


def resolve_qualified_name(name: str, syntax: AstNode) -> Argument:
    """The constant or function with a full Python name, such as `numpy.linalg.solve` or `math.pi`."""
    if (found := find_qualified_name(name)) is None:
        raise syntax.make_error(f"`{name}` is not supported")
    return found


def elaborate_attribute(syntax: AstNode, context: Context) -> Node:
    """A `field` node whose receiver is a value."""
    receiver = elaborate_elementwise(syntax.args[0], context)
    if receiver.type.kind == "row" or (receiver.type.kind != "list" and syntax.value not in _ATTRIBUTES):
        return read_column(receiver, syntax.value, syntax)
    if syntax.value not in _ATTRIBUTES:
        raise syntax.make_error(
            f"the attribute `{syntax.value}` is not supported; arrays have {', '.join(_ATTRIBUTES)}"
        )
    return call_builtin(f"numpy.{_ATTRIBUTES[syntax.value]}", [receiver], syntax, context)


def elaborate_method(syntax: AstNode, context: Context) -> Node:
    """A `method` node whose receiver is a value, which becomes the first argument."""
    name = syntax.value
    callee = find_qualified_name(f"numpy.{name}" if name in _FUNCTION_METHODS else f"ndarray.{name}")
    if callee is None or isinstance(callee, Node):
        advice = "; it works in place, so write `np.sort(a)`" if name == "sort" else ""
        raise syntax.make_error(f"the method `{name}` is not supported{advice}")
    return context.compiler.elaborate_call(callee, replace(syntax, kind="call"), context)


def elaborate_short_tuple(syntax: AstNode, context: Context) -> Node:
    """`()` and `(x,)`."""
    if not syntax.args:
        raise syntax.make_error("a tuple has at least one entry; write an empty list as `[]`")
    return make_tuple(context.elaborate_value(syntax.args[0]))


def elaborate_array_argument(parameter: str, syntax: AstNode, context: Context) -> Node:
    """The argument of an array function for `parameter`."""
    if parameter == "dtype":
        name = syntax.value if syntax.kind == "string" else _get_builtin_name(syntax, context)
        if name not in _DTYPES:
            raise syntax.make_error(f"the dtype `{syntax.text}` is not supported; write `float`, `int` or `bool`")
        return Node("string", STRING, (), _DTYPES[name])
    if (
        parameter in ("x", "y", "ord", "p")
        and syntax.kind == "neg"
        and _get_builtin_name(syntax.args[0], context) == "inf"
    ):
        return Node("unit", NEGATIVE_INF, (), None, syntax)
    if parameter == "tup" and syntax.kind == "list" and syntax.args:  # its arrays may differ in rank
        syntax = replace(syntax, kind="tuple")
    if parameter == "arrays" and syntax.kind == "list" and syntax.args:  # the rows of `block`
        return make_tuple(*(elaborate_array_argument("tup", row, context) for row in syntax.args))
    return elaborate_elementwise(syntax, context)


def _get_builtin_name(syntax: AstNode, context: Context) -> str | None:
    qualified_name = context.get_qualified_name(syntax) if syntax.kind in ("name", "field") else None
    return qualified_name.rpartition(".")[2] if qualified_name else context.get_native_name(syntax)
