"""Typeset literals, names, collections and element access."""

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
from leanbridge.syntax.ast import AstNode, Numeral
lazy from leanbridge.site.typeset.typesetter import Typesetter

_MAX_MATRIX_DIMENSION = 12
_MAX_POSITIONAL_DECIMALS = 20
_CONSTANTS = {"pi": "π", "π": "π", "e": "e", "inf": "∞", "Nat": "ℕ", "Int": "ℤ", "Real": "ℝ"}


def typeset_name(scope: Typesetter, node: AstNode) -> Formula:
    if scope.resolves_to_builtin(node.value) and node.value in _CONSTANTS:
        return Formula(f'<mi mathvariant="normal">{_CONSTANTS[node.value]}</mi>')
    return Formula(make_identifier(node.value))


def typeset_collection(scope: Typesetter, node: AstNode) -> Formula:
    rows = node.args
    width = len(rows[0].args) if node.kind == "list" and 1 < len(rows) <= _MAX_MATRIX_DIMENSION else 0
    if 0 < width <= _MAX_MATRIX_DIMENSION and all(line.kind == "list" and len(line.args) == width for line in rows):
        cells = [[scope.typeset(cell).markup for cell in line.args] for line in rows]
        return Formula(add_brackets(mathml.make_table(cells, "matrix"), "[", "]"))
    return Formula(add_brackets(scope.typeset_sequence(rows), *mathml.BRACKETS[node.kind]))


def typeset_tuple(scope: Typesetter, node: AstNode) -> Formula:
    if node.value == ":":
        return Formula(
            make_row(make_infix("↦").join(scope.typeset_operand(mathml.MODULO, part) for part in node.args)),
            mathml.ARROW,
        )
    if len(node.args) == 1:
        return Formula(add_brackets(scope.typeset_sequence(node.args) + "<mo>,</mo>"))
    return typeset_collection(scope, node)


def typeset_range(scope: Typesetter, node: AstNode) -> Formula:
    first, last = (scope.typeset_operand(mathml.MODULO, end) for end in node.args)
    return Formula(add_brackets(join_with_commas([first, "<mi>…</mi>", last]), "[", "]"))


def typeset_index(scope: Typesetter, node: AstNode) -> Formula:
    return Formula(
        scope.typeset_operand(mathml.ATOM, node.args[0]) + add_brackets(scope.typeset_sequence(node.args[1:]), "[", "]")
    )


def typeset_slice(scope: Typesetter, node: AstNode) -> Formula:
    parts = node.args[: 2 if node.args[2].kind == "omitted" else 3]
    return Formula(make_text(":").join(scope.typeset_operand(mathml.SUM, part) for part in parts))


def typeset_field(scope: Typesetter, node: AstNode) -> Formula:
    if qualified_name := scope.module.get_qualified_name(node, scope.local_names):
        module, _, name = qualified_name.rpartition(".")
        symbol = _CONSTANTS.get(name) if module in ("numpy", "math") else None
        return Formula(f'<mi mathvariant="normal">{symbol}</mi>' if symbol else make_text(node.text))
    receiver = scope.typeset_operand(mathml.ATOM, node.args[0])
    if node.value == "T" and not _has_column(scope, "T"):
        return Formula(make_element("msup", receiver, make_text("⊤")), mathml.SCRIPTED)
    return Formula(receiver + make_text(f".{node.value}"))


def _has_column(scope: Typesetter, name: str) -> bool:
    bodies = (binding.definition.body for binding in (*scope.module.own.values(), *scope.module.imported.values()))
    columns = (column for body in bodies if body.kind == "data" for column in body.value.type.element.columns)
    return any(column.name.casefold() == name.casefold() for column in columns)


def typeset_numeral(numeral: Numeral) -> Formula:
    """Keep every digit that was written, since the last one sets the tolerance of `≈`."""
    digits, exponent, ellipsis = str(numeral.mantissa), numeral.exponent, "…" if numeral.is_truncated else ""
    if exponent == 0:
        return Formula(f"<mn>{digits}{ellipsis}</mn>")
    if -max(_MAX_POSITIONAL_DECIMALS, len(digits)) <= exponent < 0:
        digits = digits.zfill(1 - exponent)
        return Formula(f"<mn>{digits[:exponent]}.{digits[exponent:]}{ellipsis}</mn>")
    leading = f"{digits[0]}.{digits[1:]}".rstrip(".")
    power = str(exponent + len(digits) - 1).replace("-", "−")
    return Formula(f"<mn>{leading}{ellipsis}</mn><mo>×</mo><msup><mn>10</mn><mn>{power}</mn></msup>", mathml.PRODUCT)
