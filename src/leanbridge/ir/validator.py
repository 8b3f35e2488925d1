"""Check the compiler's output: types, scopes, and the sharing on which definedness conditions rely."""

from collections.abc import Iterable
from functools import cache

from leanbridge.ir.nodes import InvalidIrError, Node
from leanbridge.ir.operations import TYPE_VARIABLES, Operation, get_operation
from leanbridge.ir.types import BOOL, Type, erase_type


def validate_expression(root: Node, parameters: Iterable[Node] = ()) -> None:
    """Raise `InvalidIrError` unless `root` is well typed, and closed except for `parameters`."""
    _validate_node(root, set(parameters), set())


def _validate_node(node: Node, variables: set[Node], shared_values: set[Node]) -> None:
    op, args = node.op, node.args
    if op == "var":
        if node not in variables:
            raise InvalidIrError(f"the variable `{node.data}` is out of scope")
        return
    if op == "lambda":
        _validate_in_scope(args[1], variables, shared_values, variables, args[0])
    elif op == "let":
        _validate_node(args[0], variables, shared_values)
        _validate_in_scope(args[1], variables, shared_values, shared_values, args[0])
    elif op == "given":
        if args[0] not in shared_values:
            raise InvalidIrError("a `given` node has no enclosing `let`, so its definedness would go unchecked")
    else:
        for arg in args:
            _validate_node(arg, variables, shared_values)
    if (operation := get_operation(node)).signature is not None:
        infer_type_arguments(operation, node)
    elif not _has_valid_special_type(node):
        raise InvalidIrError(f"the arguments of `{op}` do not match its type")


def _validate_in_scope(body: Node, variables: set[Node], shared: set[Node], scope: set[Node], bound: Node) -> None:
    was_in_scope = bound in scope
    scope.add(bound)
    _validate_node(body, variables, shared)
    if not was_in_scope:
        scope.remove(bound)


def _has_valid_special_type(node: Node) -> bool:
    actual = [arg.type for arg in node.args]
    if node.op == "list":
        expected = [node.type.element] * len(actual)
    elif node.op == "tuple":
        expected = list(node.type.arguments)
    elif node.op == "projection":
        actual, expected = [node.type], [actual[0].arguments[node.data]]
    else:
        result_type = BOOL if node.op == "defined" else node.data.body.type
        actual, expected = [*actual, node.type], [*(parameter.type for parameter in node.data.parameters), result_type]
    return actual == expected or list(map(erase_type, actual)) == list(map(erase_type, expected))


def infer_type_arguments(operation: Operation, node: Node) -> tuple[Type, ...]:
    """The erased type of each type variable in the operation's signature. Raises `InvalidIrError`."""
    argument_types = [_get_function_type(arg) if arg.op == "lambda" else arg.type for arg in node.args]
    if node.op == "lambda":
        argument_types[1] = node.args[1].type
    return _match_signature(operation, *argument_types, node.type)


def _get_function_type(node: Node) -> Type:
    return Type("function", (node.args[0].type, _get_function_type(node.args[1]))) if node.op == "lambda" else node.type


@cache
def _match_signature(operation: Operation, *types: Type) -> tuple[Type, ...]:
    bindings: dict[Type, Type] = {}

    def match_types(patterns: tuple[Type, ...], actual_types: tuple[Type, ...]) -> bool:
        return len(patterns) == len(actual_types) and all(
            bindings.setdefault(pattern, actual) is actual
            if pattern in TYPE_VARIABLES
            else pattern.kind == actual.kind and match_types(pattern.arguments, actual.arguments)
            for pattern, actual in zip(patterns, actual_types, strict=True)
        )

    if not match_types(operation.signature or (), tuple(map(erase_type, types))):
        described = ", ".join(type_.describe() for type_ in types)
        raise InvalidIrError(f"the signature of `{operation.name}` does not match the types: {described}")
    return tuple(bindings[variable] for variable in TYPE_VARIABLES if variable in bindings)
