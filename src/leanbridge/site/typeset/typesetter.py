"""Resolve names in a scope, and dispatch each AST node to its typesetting rule."""

from collections.abc import Callable, Sequence

from leanbridge.compiler.module import Binding, Module
from leanbridge.site import mathml
from leanbridge.site.mathml import (
    Formula,
    add_brackets,
    join_with_commas,
    make_identifier,
    make_infix,
    make_row,
    make_text,
)
from leanbridge.site.typeset import binders, calls, operators, values
from leanbridge.syntax.ast import AstNode, Definition, Parameter, get_pattern_names, split_keyword_argument

_MAX_SOURCE_LENGTH = 20_000


class Typesetter:
    """Typesets in one scope, and collects in `referenced_bindings` the user's definitions that it resolves."""

    def __init__(self, module: Module, local_names: frozenset[str] = frozenset()) -> None:
        self.module, self.local_names = module, local_names
        self.referenced_bindings: dict[Binding, None] = {}

    def typeset_expression(self, node: AstNode, precedence: int = mathml.QUANTIFIED) -> str:
        """Return the markup of an expression, or a placeholder if its source exceeds `_MAX_SOURCE_LENGTH`."""
        if node.end - node.start > _MAX_SOURCE_LENGTH:
            return make_text("(too long to typeset)")
        return self.typeset_operand(precedence, node)

    def typeset_definition(self, definition: Definition) -> str:
        """Return the markup of `f(x) := body`."""
        if definition.body.kind == "unpack":
            pattern, value = definition.body.args
            head = self.enter_scope([name.value for name in get_pattern_names(pattern)]).typeset(pattern).markup
            return make_row(head) + make_infix("≔") + self.typeset_expression(value, mathml.MODULO)
        head = make_identifier(definition.name.value)
        if definition.parameters is not None:
            head += add_brackets(self.typeset_parameters(definition.parameters))
        inner = self.enter_scope([parameter.name for parameter in definition.parameters or ()])
        precedence = mathml.QUANTIFIED if definition.body.kind in ("if", "assign") else mathml.MODULO
        return make_row(head) + make_infix("≔") + inner.typeset_expression(definition.body, precedence)

    def typeset_parameters(self, parameters: Sequence[Parameter]) -> str:
        return join_with_commas(
            make_identifier(name) + (make_infix("=") + self.typeset_expression(default) if default else "")
            for name, _, default in parameters
        )

    def typeset(self, node: AstNode) -> Formula:
        """Return the markup of `node` with its precedence."""
        return _RULES[node.kind](self, node)

    def typeset_operand(self, precedence: int, node: AstNode) -> str:
        """Return the markup of `node`, in parentheses if its precedence is lower than `precedence`."""
        return self.typeset(node).parenthesize_below(precedence)

    def typeset_sequence(self, entries: Sequence[AstNode]) -> str:
        return join_with_commas(self.typeset_operand(mathml.ARROW, entry) for entry in entries)

    def enter_scope(self, names: Sequence[str]) -> Typesetter:
        inner = Typesetter(self.module, self.local_names.union(names))
        inner.referenced_bindings = self.referenced_bindings
        return inner

    def resolves_to_builtin(self, name: str) -> bool:
        if name in self.local_names or name in self.module.aliases:
            return False
        binding = self.module.find_binding(name)
        if binding and not binding.module.is_prelude:
            self.referenced_bindings[binding] = None
            return False
        return True

    def is_builtin_call(self, node: AstNode, name: str, argument_count: int) -> bool:
        is_positional = (
            node.kind == "call" and len(node.args) == argument_count and not any(map(split_keyword_argument, node.args))
        )
        return is_positional and node.value == name and self.resolves_to_builtin(name)


_RULES: dict[str, Callable[[Typesetter, AstNode], Formula]] = {
    "number": lambda _, node: values.typeset_numeral(node.value),
    "string": lambda _, node: Formula(make_text(f"“{node.value}”")),
    "truth": lambda _, node: Formula(make_text(str(node.value).lower())),
    "data": lambda _, node: Formula(make_text(f"a table of {len(node.value.rows):,} rows")),
    "omitted": lambda *_: Formula(""),
    "name": values.typeset_name,
    **dict.fromkeys(["list", "set", "dict"], values.typeset_collection),
    "tuple": values.typeset_tuple,
    "..": values.typeset_range,
    "index": values.typeset_index,
    "slice": values.typeset_slice,
    "field": values.typeset_field,
    **dict.fromkeys(["neg", "pos"], operators.typeset_unary_sign),
    **dict.fromkeys(["+", "-"], operators.typeset_sum),
    **dict.fromkeys(["*", "@"], operators.typeset_product),
    **dict.fromkeys(["/", "//"], operators.typeset_fraction),
    "%": operators.typeset_modulo,
    "^": operators.typeset_power,
    "compare": operators.typeset_comparison,
    "±": operators.typeset_tolerance,
    "not": operators.typeset_negation,
    **dict.fromkeys(operators.CONNECTIVES, operators.typeset_connective),
    "if": operators.typeset_conditional,
    "call": calls.typeset_call,
    "method": calls.typeset_method,
    "assign": binders.typeset_assignment,
    "apply": calls.typeset_application,
    "lambda": calls.typeset_lambda,
    **dict.fromkeys(["&", "|"], operators.typeset_bitwise),
    "~": operators.typeset_negation,
    "starred": lambda scope, node: Formula(make_text("∗") + scope.typeset_operand(mathml.ATOM, node.args[0])),
    "ellipsis": lambda *_: Formula("<mi>…</mi>"),
    "comprehension": binders.typeset_comprehension,
}
