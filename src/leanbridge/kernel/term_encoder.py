"""Encode IR as the prefix tokens from which the worker builds kernel terms. `Decode.lean` lists the tokens."""

from collections.abc import Callable, Sequence
from functools import cache

from leanbridge.ir import Function, InvalidIrError, Node
from leanbridge.ir.operations import Operation, get_operation
from leanbridge.ir.types import NAT, Type, erase_type
from leanbridge.ir.validator import infer_type_arguments
from leanbridge.kernel.declarations import Declaration
from leanbridge.kernel.names import CONNECTIVES, TYPE_CONSTANTS, to_lean_name
from leanbridge.kernel.tables import build_row_literals


def encode_proposition(node: Node) -> str:
    """Encode a closed proposition."""
    encoder = _Encoder()
    encoder.emit_proposition(node, 0)
    return " ".join(encoder.tokens)


def encode_definition(declaration: Declaration) -> dict[str, str]:
    """Encode a definition's token, type and value."""
    return (_encode_cached_definition if declaration.function.in_prelude else _encode_definition)(declaration)


def _encode_definition(declaration: Declaration) -> dict[str, str]:
    encoder, parameters = _Encoder(), declaration.function.parameters
    for depth, parameter in enumerate(parameters):
        encoder.open_binder("λ", parameter, depth)
    encoder.emit_value(declaration.body, len(parameters))
    arrows = "".join(f"→ {_encode_type(parameter.type)} " for parameter in parameters)
    token = _get_function_token(declaration.function, declaration.is_domain)
    return {"token": token, "type": arrows + _encode_type(declaration.body.type), "value": " ".join(encoder.tokens)}


_encode_cached_definition = cache(_encode_definition)


def _get_function_token(function: Function, is_domain: bool) -> str:
    return (":" if function.in_prelude else ".") + to_lean_name(function.name) + (".defined" if is_domain else "")


@cache
def _encode_type(type_: Type) -> str:
    erased = erase_type(type_)
    return " ".join([TYPE_CONSTANTS[erased.kind], *map(_encode_type, erased.arguments)])


class _Encoder:
    """`depth` is always the number of enclosing binders, and a variable's token is the depth of its binder."""

    def __init__(self) -> None:
        self.tokens: list[str] = []
        self._scopes: dict[Node, list[str]] = {}  # a stack for each variable, since a shared `lambda` may nest

    def open_binder(self, binder: str, variable: Node, depth: int) -> None:
        self.tokens += (binder, to_lean_name(variable.data), _encode_type(variable.type))
        self._scopes.setdefault(variable, []).append(f"#{depth}")

    def _emit_function(self, node: Node, depth: int, emit_body: Callable[[Node, int], None]) -> None:
        variable, body = node.args
        self.open_binder("λ", variable, depth)
        emit_body(body, depth + 1)
        self._scopes[variable].pop()

    def _emit_application(self, operation: Operation, constant: str, node: Node, depth: int) -> None:
        self.tokens.append(constant)
        if operation.is_generic:
            self.tokens += map(_encode_type, infer_type_arguments(operation, node))
        for arg in node.args:
            self.emit_value(arg, depth)

    def emit_value(self, node: Node, depth: int) -> None:
        if node.op == "number":
            mantissa, exponent, _ = node.data
            self.tokens.append(f"{mantissa}e{exponent}" if exponent else str(mantissa))
        elif node.op == "var":
            if not (scope := self._scopes.get(node)):
                raise InvalidIrError(f"the variable `{node.data}` is out of scope")
            self.tokens.append(scope[-1])
        elif (operation := get_operation(node)).is_proposition:
            self.tokens.append("Decidable.decide")
            self.emit_proposition(node, depth)
        elif operation.lean_constant:
            self._emit_application(operation, operation.lean_constant, node, depth)
        elif operation.value_index is not None:
            self.emit_value(node.args[operation.value_index], depth)
        elif node.op == "lambda":
            self._emit_function(node, depth, self.emit_value)
        else:
            for arg in _SPECIAL_FORMS[node.op](self, node, depth):
                self.emit_value(arg, depth)

    def emit_proposition(self, node: Node, depth: int) -> None:
        operation, args, tokens = get_operation(node), node.args, self.tokens
        if operation.value_index is not None:
            self.emit_proposition(args[operation.value_index], depth)
        elif node.op == "bool":
            tokens.append("True" if node.data else "False")
        elif not operation.is_proposition:
            tokens.append("Eq Bool")
            self.emit_value(node, depth)
            tokens.append("Bool.true")
        elif node.op == "differentiable":
            tokens.append("Differentiable")
            self._emit_function(args[0], depth, self.emit_proposition)
            self.emit_value(args[1], depth)
            self.emit_value(args[2], depth)
        elif not operation.lean_constant:
            self._emit_quantifier(node, depth)
        elif node.op in CONNECTIVES:
            tokens.append(operation.lean_constant)
            for index, arg in enumerate(args):
                # An implication is a binder: its conclusion is in the scope of its premise.
                self.emit_proposition(arg, depth + (index if node.op == "implies" else 0))
        else:
            self._emit_application(operation, operation.lean_constant, node, depth)

    def _emit_quantifier(self, node: Node, depth: int) -> None:
        variable, body = node.args[-1].args
        is_universal = node.op in ("all", "forall")
        if not is_universal:
            self.tokens += ("Exists", _encode_type(variable.type))
        self.open_binder("∀" if is_universal else "λ", variable, depth)
        scope = self._scopes[variable]
        if node.op in ("all", "any"):
            token = scope.pop()  # the domain is outside the variable's scope
            self.tokens += ("→" if is_universal else "And", "!mem", _encode_type(variable.type), token)
            self.emit_value(node.args[0], depth + 1)
            scope.append(token)
        self.emit_proposition(body, depth + (2 if node.op == "all" else 1))
        scope.pop()

    # Each method below emits the head of a special form, and returns the values that follow it.

    def emit_call(self, node: Node, _: int) -> Sequence[Node]:
        self.tokens.append(_get_function_token(node.data, node.op == "defined"))
        return node.args

    def emit_conditional(self, node: Node, depth: int) -> Sequence[Node]:
        self.tokens += ("ite", _encode_type(node.type))
        self.emit_proposition(node.args[0], depth)
        return node.args[1:]

    def emit_list(self, node: Node, _: int) -> Sequence[Node]:
        elements = build_row_literals(node) if node.op == "table" else node.args
        self.tokens += ("[", str(len(elements)), _encode_type(node.type.element))
        return elements

    def emit_tuple(self, node: Node, depth: int) -> Sequence[Node]:
        rest = erase_type(node.type)
        for arg in node.args[:-1]:
            first, rest = rest.arguments
            self.tokens += ("Prod.mk", _encode_type(first), _encode_type(rest))
            self.emit_value(arg, depth)
        return node.args[-1:]

    def emit_projection(self, node: Node, _: int) -> Sequence[Node]:
        product, projections = node.args[0].type, []
        rest = erase_type(product)
        for index in range(min(node.data + 1, len(product.arguments) - 1)):
            first, rest = rest.arguments
            name = "Prod.fst" if index == node.data else "Prod.snd"
            projections.append(f"{name} {_encode_type(first)} {_encode_type(rest)}")
        self.tokens += reversed(projections)
        return node.args

    def emit_power(self, node: Node, depth: int) -> Sequence[Node]:
        self.tokens.append("!npow")
        self.emit_value(node.args[0], depth)
        self.tokens.append(f"'{node.data}")
        return ()

    def emit_head(self, node: Node, _: int) -> Sequence[Node]:
        if node.op == "string":
            self.tokens += ("Label.mk [", str(len(node.data)), "Nat", *(f"'{ord(letter)}" for letter in node.data))
        elif node.op == "cast":
            self.tokens.append("!ofNat" if node.args[0].type is NAT else "!ofInt")
        elif node.op == "apply":
            self.tokens.append("@")
        else:
            self.tokens.append("Bool.true" if node.data else "Bool.false")
        return node.args


_SPECIAL_FORMS: dict[str, Callable[[_Encoder, Node, int], Sequence[Node]]] = {
    **dict.fromkeys(["call", "defined"], _Encoder.emit_call),
    **dict.fromkeys(["list", "table"], _Encoder.emit_list),
    **dict.fromkeys(["string", "cast", "apply", "bool"], _Encoder.emit_head),
    "if": _Encoder.emit_conditional,
    "tuple": _Encoder.emit_tuple,
    "projection": _Encoder.emit_projection,
    "npow": _Encoder.emit_power,
}
