"""Static shape inference, by abstract interpretation of the IR.

Shapes are run-time values. Where they are known at compile time, broadcasting and shape checks are left out.
Each result describes the value of an expression wherever that is defined; `None` means unknown.
"""

import operator
from collections.abc import Callable
from functools import lru_cache, reduce
from typing import Any, NamedTuple

from leanbridge import ir
from leanbridge.ir import Node
from leanbridge.ir.definedness import build_definedness_condition
from leanbridge.ir.nodes import PENDING
from leanbridge.ir.operations import get_operation


class _List(NamedTuple):
    length: int | None = None
    element: Abstract = None  # describes every element


type Abstract = Any  # an `int`, a `bool`, a `_List`, a `tuple` of abstract values, or `None`
type Environment = frozendict[Node, Abstract]
_NO_VARIABLES: Environment = frozendict()


def infer_shape(array: Node) -> list[int | None]:
    """The length of each axis. A known length is that of every list at its depth."""
    lengths, value = [], _evaluate_node(array, _NO_VARIABLES) if array.type.rank else None
    for _ in range(array.type.rank):
        length, value = value or _List()
        lengths.append(length)
    return lengths


def has_static_shape(array: Node) -> bool:
    """Whether each length is known, and only the last can be 0, so that the nested lists determine the shape."""
    shape = infer_shape(array)
    return None not in shape and 0 not in shape[:-1]


def infer_integer(number: Node) -> int | None:
    """The value of an integer expression that is constant and has no definedness condition."""
    value = _evaluate_node(number, _NO_VARIABLES)
    return value if type(value) is int and build_definedness_condition(number) is ir.TRUE else None


@lru_cache(maxsize=2048)
def _evaluate_node(node: Node, variables: Environment) -> Abstract:
    op, args = node.op, node.args

    def evaluate_list(index: int) -> _List:
        return _evaluate_node(args[index], variables) or _List()

    def apply_lambda(function: Node, *values: Abstract) -> Abstract:
        inner = variables
        for value in values:
            inner, function = inner | {function.args[0]: value}, function.args[1]
        return _evaluate_node(function, inner)

    if (value_index := get_operation(node).value_index) is not None:
        return _evaluate_node(args[value_index], variables)
    match op:
        case "var":
            return variables.get(node)
        case "number":
            return ir.get_integer_literal(node)
        case "list":
            is_nested = args and node.type.rank > 1
            elements = (_evaluate_node(arg, variables) for arg in args)
            return _List(len(args), reduce(_join_values, elements) if is_nested else None)
        case "table":  # the reader guarantees that the rows of a matrix have one length
            rows = node.data.rows
            return _List(len(rows), _List(len(rows[0])) if rows and node.type.rank > 1 else None)
        case "map" | "flat_map":
            length, element = evaluate_list(0)
            body = apply_lambda(args[1], element) if node.type.rank > 1 or op == "flat_map" else None
            if op == "map":
                return _List(length, body)
            return _List(_combine_known(operator.mul, length, (body or _List()).length), (body or _List()).element)
        case "zip_with":
            first, second = evaluate_list(0), evaluate_list(1)
            body = apply_lambda(args[2], first.element, second.element) if node.type.rank > 1 else None
            return _List(second.length if first.length is None else first.length, body)
        case "if":
            condition = _evaluate_node(args[0], variables)
            branches = args[1:] if condition is None else [args[1 if condition else 2]]
            return reduce(_join_values, (_evaluate_node(branch, variables) for branch in branches))
        case "call" if node.data.domain is not PENDING and node.data.measure_index is None:
            values = [_evaluate_node(arg, variables) for arg in args]
            return _evaluate_node(node.data.body, frozendict(zip(node.data.parameters, values, strict=True)))
        case "tuple":
            return tuple(_evaluate_node(arg, variables) for arg in args)
        case "projection":
            return components[node.data] if (components := _evaluate_node(args[0], variables)) else None
        case "len":
            return evaluate_list(0).length
        case "item":
            return evaluate_list(0).element
        case "sorted" | "reversed":
            return evaluate_list(0)
        case "filter" | "slice":
            is_whole = op == "slice" and args[1].op == args[2].op == "none" and ir.get_integer_literal(args[3]) == 1
            return evaluate_list(0) if is_whole else _List(None, evaluate_list(0).element)
        case "mat_vec":
            return _List(evaluate_list(0).length)
        case "concat":
            first, second = evaluate_list(0), evaluate_list(1)
            length = _combine_known(operator.add, first.length, second.length)
            return _List(length, _join_values(first.element, second.element))
        case "transpose":
            row_count, row = evaluate_list(0)
            return _List(row.length, _List(row_count, row.element)) if row_count and row else None
        case _ if op in _INTEGER_OPERATIONS:
            return _combine_known(_INTEGER_OPERATIONS[op], *(_evaluate_node(arg, variables) for arg in args))
    return None


_INTEGER_OPERATIONS: dict[str, Callable[..., Abstract]] = {
    **{name: getattr(operator, name) for name in ("neg", "add", "sub", "eq")},
    "range": lambda start, stop: _List(max(0, stop - start)),
}


def _combine_known(combine: Callable[..., Abstract], *integers: Abstract) -> Abstract:
    return combine(*integers) if all(type(each) is int for each in integers) else None


def _join_values(first: Abstract, second: Abstract) -> Abstract:
    if isinstance(first, _List) and isinstance(second, _List):
        return _List(_join_values(first.length, second.length), _join_values(first.element, second.element))
    return first if first == second else None
