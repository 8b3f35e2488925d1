"""Typeset arithmetic, comparisons, logical connectives and conditionals."""

from leanbridge.site import mathml
from leanbridge.site.mathml import Formula, add_brackets, make_element, make_infix, make_row, make_text
from leanbridge.site.typeset.binders import typeset_domain
from leanbridge.syntax.ast import AstNode
lazy from leanbridge.site.typeset.typesetter import Typesetter

_RELATIONS = {"==": "=", "!=": "≠", "<": "&lt;", "<=": "≤", ">": "&gt;", ">=": "≥", "in": "∈", "not in": "∉"}
CONNECTIVES: dict[str, tuple[str, int]] = {
    "and": ("∧", mathml.JUNCTION),
    "or": ("∨", mathml.JUNCTION),
    "implies": ("⟹", mathml.ARROW),
    "iff": ("⟺", mathml.ARROW),
}


def typeset_unary_sign(scope: Typesetter, node: AstNode) -> Formula:
    operand = scope.typeset(node.args[0])
    symbol = "−" if node.kind == "neg" else "+"
    markup = f'<mo form="prefix" lspace="0" rspace="0">{symbol}</mo>{operand.parenthesize_below(mathml.BIG)}'
    return Formula(markup, mathml.SUM if operand.precedence == mathml.BIG else mathml.SIGNED)


def typeset_sum(scope: Typesetter, node: AstNode) -> Formula:
    left, right = node.args
    symbol = make_infix({"-": "−"}.get(node.kind, node.kind))
    return Formula(
        scope.typeset_operand(mathml.SUM, left) + symbol + scope.typeset_operand(mathml.BIG, right), mathml.SUM
    )


def typeset_product(scope: Typesetter, node: AstNode) -> Formula:
    first, second = node.args
    left, right = scope.typeset(first), scope.typeset(second)
    mixes_operators = first.kind in ("*", "@") and first.kind != node.kind
    is_signed = left.precedence == mathml.SIGNED and not mixes_operators
    left_markup = (
        left.markup if is_signed else left.parenthesize_below(mathml.SCRIPTED if mixes_operators else mathml.PRODUCT)
    )
    right_base = second.args[0] if second.kind == "^" else second
    if node.kind == "@":
        symbol = '<mo lspace="0.22em" rspace="0.22em">@</mo>'
    elif (
        first.kind == "number"
        and left.precedence == mathml.ATOM
        and right_base.kind == "name"
        and len(right_base.value) == 1
    ):
        symbol = ""
    else:
        symbol = make_infix("⋅")
    return Formula(
        left_markup + symbol + right.parenthesize_below(mathml.SCRIPTED), mathml.SIGNED if is_signed else mathml.PRODUCT
    )


def typeset_fraction(scope: Typesetter, node: AstNode) -> Formula:
    is_small = all(part.kind == "number" for part in node.args)
    tag = 'mfrac displaystyle="false"' if is_small else "mfrac"
    markup = make_element(tag, *(scope.typeset(part).markup for part in node.args))
    return Formula(add_brackets(markup, "⌊", "⌋")) if node.kind == "//" else Formula(markup, mathml.SCRIPTED)


def typeset_modulo(scope: Typesetter, node: AstNode) -> Formula:
    left, right = (scope.typeset_operand(mathml.SCRIPTED, part) for part in node.args)
    return Formula(left + make_text(" mod ") + right, mathml.MODULO)


def add_superscript(scope: Typesetter, base: AstNode, script: str) -> Formula:
    return Formula(make_element("msup", scope.typeset_operand(mathml.ATOM, base), script), mathml.SCRIPTED)


def typeset_power(scope: Typesetter, node: AstNode) -> Formula:
    base, exponent = node.args
    if node.has_matrix_operand:  # the Hadamard power
        return add_superscript(scope, base, make_text("∘") + scope.typeset_operand(mathml.ATOM, exponent))
    return add_superscript(scope, base, scope.typeset(exponent).markup)


def typeset_comparison(scope: Typesetter, node: AstNode) -> Formula:
    markup = scope.typeset_operand(mathml.MODULO, node.args[0])
    for operator, operand in zip(node.value, node.args[1:], strict=True):
        right = (
            typeset_domain(scope, operand) if operator.endswith("in") else scope.typeset_operand(mathml.MODULO, operand)
        )
        markup += make_infix(_RELATIONS.get(operator, operator)) + right
    return Formula(make_row(markup) if mathml.is_short(markup) else markup, mathml.RELATION)


def typeset_tolerance(scope: Typesetter, node: AstNode) -> Formula:
    return Formula(
        make_infix("±").join(scope.typeset_operand(mathml.SIGNED, part) for part in node.args), mathml.MODULO
    )


def typeset_negation(scope: Typesetter, node: AstNode) -> Formula:
    return Formula(
        '<mo lspace="0" rspace="0">¬</mo>' + scope.typeset_operand(mathml.ATOM, node.args[0]), mathml.NEGATION
    )


def typeset_connective(scope: Typesetter, node: AstNode) -> Formula:
    symbol, precedence = CONNECTIVES[node.kind]
    is_associative = precedence == mathml.JUNCTION
    operands = (
        scope.typeset_operand(precedence if is_associative and operand.kind == node.kind else precedence + 1, operand)
        for operand in node.args
    )
    return Formula(make_infix(symbol, wide=True).join(operands), precedence)


def typeset_bitwise(scope: Typesetter, node: AstNode) -> Formula:
    left, right = node.args
    left_markup = scope.typeset_operand(mathml.JUNCTION if left.kind == node.kind else mathml.SCRIPTED, left)
    symbol = make_infix("∧" if node.kind == "&" else "∨")
    return Formula(left_markup + symbol + scope.typeset_operand(mathml.SCRIPTED, right), mathml.JUNCTION)


def typeset_conditional(scope: Typesetter, node: AstNode) -> Formula:
    rows = []
    while node.kind == "if":
        condition, value, node = node.args
        rows.append([scope.typeset(value).markup, make_text("if ") + scope.typeset(condition).markup])
    rows.append([scope.typeset(node).markup, make_text("otherwise")])
    return Formula(add_brackets(mathml.make_table(rows, "cases"), "{", ""), mathml.QUANTIFIED)
