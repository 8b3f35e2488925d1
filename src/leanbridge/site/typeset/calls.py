"""Typeset function calls, in conventional notation where a built-in function has one."""

from collections.abc import Sequence

from leanbridge.compiler.names import is_known_name
from leanbridge.site import mathml
from leanbridge.site.mathml import (
    Formula,
    add_brackets,
    join_with_commas,
    make_element,
    make_identifier,
    make_infix,
    make_row,
    make_text,
)
from leanbridge.site.typeset.binders import typeset_binder
from leanbridge.site.typeset.operators import add_superscript
from leanbridge.syntax.ast import AstNode, split_keyword_argument
lazy from leanbridge.site.typeset.typesetter import Typesetter

_FUNCTION_BRACKETS = {"abs": "||", "floor": "⌊⌋", "ceil": "⌈⌉", "norm": "‖‖"}
# The qualified functions that mean the same as the bare name, wherever that has a conventional notation.
_CONVENTIONAL_FUNCTIONS = frozenset(
    [
        *(f"numpy.{name}" for name in ("abs", "floor", "ceil", "sqrt", "log2", "log10", "transpose", "kron", "eye")),
        *(f"math.{name}" for name in ("floor", "ceil", "sqrt", "factorial", "comb", "log2", "log10")),
        *(f"numpy.linalg.{name}" for name in ("inv", "pinv", "norm")),
    ]
)
_DERIVATIVE_SYMBOLS = {"gradient": "∇", "jacobian": "D", "hessian": "∇²"}


def typeset_call(scope: Typesetter, node: AstNode) -> Formula:
    name, arguments = node.value, node.args
    is_builtin = scope.resolves_to_builtin(name)
    if is_builtin and not any(map(split_keyword_argument, arguments)):
        is_binder = len(arguments) == 1 and arguments[0].kind == "comprehension" and arguments[0].value == "bare"
        if (
            formula := typeset_binder(scope, name, arguments[0])
            if is_binder
            else _typeset_builtin_call(scope, name, arguments)
        ):
            return formula
    argument_markups = [_typeset_argument(scope, argument, name, is_builtin) for argument in arguments]
    return Formula(make_identifier(name) + add_brackets(join_with_commas(argument_markups)))


def typeset_method(scope: Typesetter, node: AstNode) -> Formula:
    receiver, *arguments = node.args
    qualified_name = scope.module.get_qualified_name(node, scope.local_names)
    is_conventional = qualified_name in _CONVENTIONAL_FUNCTIONS and not any(map(split_keyword_argument, arguments))
    if is_conventional and (formula := _typeset_builtin_call(scope, node.value, arguments)):
        return formula
    if qualified_name == "numpy.array" and len(arguments) == 1 and arguments[0].kind == "list":
        return scope.typeset(arguments[0])
    head = make_text(receiver.text) if qualified_name else scope.typeset_operand(mathml.ATOM, receiver)
    argument_markups = [_typeset_argument(scope, argument, "", is_builtin=True) for argument in arguments]
    return Formula(head + make_text(f".{node.value}") + add_brackets(join_with_commas(argument_markups)))


def typeset_application(scope: Typesetter, node: AstNode) -> Formula:
    function, *arguments = node.args
    return Formula(scope.typeset_operand(mathml.ATOM, function) + add_brackets(scope.typeset_sequence(arguments)))


def typeset_lambda(scope: Typesetter, node: AstNode) -> Formula:
    parameters = scope.typeset_parameters(node.value)
    body = scope.enter_scope([parameter.name for parameter in node.value]).typeset_operand(mathml.MODULO, node.args[0])
    head = parameters if len(node.value) == 1 else add_brackets(parameters)
    return Formula(head + make_infix("↦") + body, mathml.ARROW)


def _typeset_argument(scope: Typesetter, argument: AstNode, callee: str, is_builtin: bool) -> str:
    if keyword := split_keyword_argument(argument):
        name, value = keyword
        binding = None if callee in scope.local_names else scope.module.find_binding(callee)
        is_parameter = binding and any(parameter.name == name for parameter in binding.definition.parameters or ())
        if is_builtin or is_parameter or not (name in scope.local_names or is_known_name(name, scope.module)):
            return make_row(make_text(f"{name}: ") + scope.typeset_operand(mathml.MODULO, value))
    return scope.typeset_operand(mathml.ARROW, argument)


def _typeset_builtin_call(scope: Typesetter, name: str, arguments: Sequence[AstNode]) -> Formula | None:
    def typeset_argument_at(index: int) -> str:
        return scope.typeset(arguments[index]).markup

    match name, len(arguments):
        case (("abs" | "floor" | "ceil" | "norm"), 1):
            return Formula(add_brackets(typeset_argument_at(0), *_FUNCTION_BRACKETS[name]))
        case "norm", 2:
            order = (
                make_text("F")
                if arguments[1].kind == "string" and arguments[1].value == "fro"
                else typeset_argument_at(1)
            )
            return Formula(make_element("msub", add_brackets(typeset_argument_at(0), "‖", "‖"), order))
        case "sqrt", 1:
            return Formula(make_element("msqrt", typeset_argument_at(0)), mathml.SCRIPTED)
        case "factorial", 1:
            return Formula(scope.typeset_operand(mathml.ATOM, arguments[0]) + make_text("!"), mathml.SCRIPTED)
        case "comb", 2:
            return Formula(
                add_brackets(make_element('mfrac linethickness="0"', typeset_argument_at(0), typeset_argument_at(1)))
            )
        case "dot", 2:
            return Formula(add_brackets(scope.typeset_sequence(arguments), "⟨", "⟩"))
        case "transpose", 1:
            return add_superscript(scope, arguments[0], make_text("⊤"))
        case "inv", 1:
            return add_superscript(scope, arguments[0], "<mo>−</mo><mn>1</mn>")
        case "pinv", 1:
            return add_superscript(scope, arguments[0], make_text("+"))
        case "kron", 2:
            operands = (scope.typeset_operand(mathml.SCRIPTED, argument) for argument in arguments)
            return Formula(make_infix("⊗").join(operands), mathml.MODULO)
        case "eye", 1:
            return Formula(make_element("msub", make_text("𝐈"), typeset_argument_at(0)), mathml.SCRIPTED)
        case "iid", 2:
            return add_superscript(
                scope, arguments[0], make_text("⊗") + scope.typeset_operand(mathml.ATOM, arguments[1])
            )
        case ("log", 2) | (("log2" | "log10"), 1):
            base = typeset_argument_at(1) if name == "log" else f"<mn>{name[3:]}</mn>"
            return Formula(make_element("msub", make_identifier("log"), base) + add_brackets(typeset_argument_at(0)))
        case "derivative", 2:
            function = scope.typeset_operand(mathml.ATOM, arguments[0])
            return Formula(function + make_text("′") + add_brackets(typeset_argument_at(1)))
        case (("gradient" | "jacobian" | "hessian"), 2):
            function = scope.typeset_operand(mathml.ATOM, arguments[0])
            return Formula(make_text(_DERIVATIVE_SYMBOLS[name]) + function + add_brackets(typeset_argument_at(1)))
    return None
