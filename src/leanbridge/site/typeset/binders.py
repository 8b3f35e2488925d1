"""Typeset comprehensions, quantifiers, big operators, expectations and integrals."""

from collections.abc import Sequence

from leanbridge.site import mathml
from leanbridge.site.mathml import (
    Formula,
    add_brackets,
    join_with_commas,
    make_element,
    make_infix,
    make_row,
    make_text,
)
from leanbridge.syntax.ast import AstNode, get_pattern_names
lazy from leanbridge.site.typeset.typesetter import Typesetter

_BIG_OPERATORS = {"sum": "<mo>∑</mo>", "prod": "<mo>∏</mo>"}
_OPTIMIZER_LABELS = {"minimizer": "arg min", "maximizer": "arg max"}
_PROBABILITY_OPERATORS = {"E": "𝔼", "Pr": "Pr", "Var": "Var", "law": "Law"}
_INFINITY = '<mi mathvariant="normal">∞</mi>'
_THIN_SPACE = '<mspace width="0.17em"></mspace>'
_CONDITION_BAR = make_infix("∣")


def typeset_domain(scope: Typesetter, domain: AstNode) -> str:
    # After ∈, a reader would take the list [0, 1] for an interval.
    markup = scope.typeset_operand(mathml.MODULO, domain)
    return make_text("list") + markup if domain.kind == "list" and len(domain.args) == 2 else markup


def _typeset_clauses(scope: Typesetter, comprehension: AstNode, symbol: str = "∈") -> tuple[list[str], Typesetter]:
    """Return each clause's markup, and the scope of the body."""
    clause_markups, inner = [], scope
    for clause in comprehension.args[1:]:
        if clause.kind == "where":
            condition = clause.args[0]
            clause_markups.append(
                inner.typeset_operand(mathml.JUNCTION if condition.kind == "and" else mathml.NEGATION, condition)
            )
            continue
        pattern, domain = clause.args
        outer, inner = inner, inner.enter_scope([name.value for name in get_pattern_names(pattern)])
        pattern_markup = inner.typeset(pattern).markup
        if outer.is_builtin_call(domain, "interval", 2):
            lower, upper = (outer.typeset_operand(mathml.MODULO, end) for end in domain.args)
            brackets = (
                "("
                if domain.args[0].kind == "neg" and outer.typeset(domain.args[0].args[0]).markup == _INFINITY
                else "[",
                ")" if upper == _INFINITY else "]",
            )
            clause_markups.append(
                make_row(
                    pattern_markup
                    + make_infix("∈")
                    + make_element("msub", add_brackets(join_with_commas([lower, upper]), *brackets), make_text("ℝ"))
                )
            )
        else:
            clause_markups.append(
                pattern_markup + make_infix(symbol).removeprefix(mathml.BREAK) + typeset_domain(outer, domain)
            )
    return clause_markups, inner


def typeset_comprehension(scope: Typesetter, node: AstNode) -> Formula:
    clauses, inner = _typeset_clauses(scope, node)
    body = inner.typeset_operand(mathml.ARROW, node.args[0])
    return Formula(add_brackets(body + _CONDITION_BAR + join_with_commas(clauses), *mathml.BRACKETS[node.value]))


def typeset_assignment(scope: Typesetter, node: AstNode) -> Formula:
    rows: list[list[str]] = []
    while node.kind == "assign":
        pattern, value, node = node.args
        value_markup = scope.typeset_operand(mathml.MODULO, value)
        scope = scope.enter_scope([name.value for name in get_pattern_names(pattern)])
        rows.append([make_text("let ") + scope.typeset(pattern).markup + make_infix("≔") + value_markup])
    rows.append([make_text("in ") + scope.typeset(node).markup])
    return Formula(mathml.make_table(rows, "cases"), mathml.QUANTIFIED)


def typeset_binder(scope: Typesetter, name: str, binder: AstNode) -> Formula | None:
    if name in ("all", "any"):
        return _typeset_quantifier(scope, "∀" if name == "all" else "∃", binder)
    if name in _PROBABILITY_OPERATORS:
        return _typeset_probability_operator(scope, _PROBABILITY_OPERATORS[name], binder)
    if name in ("sum", "prod", "min", "max", "mean", "count", "minimizer", "maximizer"):
        return _typeset_big_operator(scope, name, binder)
    if name == "root":
        clauses, inner = _typeset_clauses(scope, binder)
        equation = inner.typeset_operand(mathml.MODULO, binder.args[0]) + make_infix("=") + "<mn>0</mn>"
        markup = make_text("the ") + join_with_commas(clauses) + make_text(" such that ") + mathml.BREAK + equation
        return Formula(markup, mathml.QUANTIFIED)
    return _typeset_integral(scope, binder) if name == "integral" else None


def _typeset_quantifier(scope: Typesetter, symbol: str, binder: AstNode) -> Formula:
    clauses, inner = _typeset_clauses(scope, binder)
    markup, previous_kind = "", ""
    for clause, clause_markup in zip(binder.args[1:], clauses, strict=True):
        if clause.kind == "for":
            markup += (f"<mo>,</mo>{mathml.BREAK}" if previous_kind else "") + make_text(symbol) + clause_markup
        else:
            markup += make_text(" with " if previous_kind == "for" else " and ") + mathml.BREAK + clause_markup
        previous_kind = clause.kind
    return Formula(markup + make_text(" :  ") + mathml.BREAK + inner.typeset(binder.args[0]).markup, mathml.QUANTIFIED)


def _typeset_probability_operator(scope: Typesetter, symbol: str, binder: AstNode) -> Formula:
    clauses, inner = _typeset_clauses(scope, binder, "∼")
    # Only conditions after the last `for` follow the bar: a later `for` could capture a name in the others.
    last_for_index = max(index for index, clause in enumerate(binder.args) if clause.kind == "for")
    body = inner.typeset_operand(mathml.ARROW, binder.args[0])
    if conditions := clauses[last_for_index:]:
        body += _CONDITION_BAR + join_with_commas(conditions)
    head = (
        make_element("msub", make_text(symbol), clauses[0])
        if last_for_index == 1
        else _add_underscript(make_text(symbol), clauses[:last_for_index])
    )
    return Formula(head + _THIN_SPACE + add_brackets(body, "[", "]"))


def _typeset_big_operator(scope: Typesetter, name: str, binder: AstNode) -> Formula:
    clauses, inner = _typeset_clauses(scope, binder)
    symbol, (pattern, domain) = (
        _BIG_OPERATORS.get(name, make_text(_OPTIMIZER_LABELS.get(name, name))),
        binder.args[1].args,
    )
    if name in _BIG_OPERATORS and len(clauses) == 1 and domain.kind == "..":
        first, last = (scope.typeset(end).markup for end in domain.args)
        lower_limit = inner.typeset(pattern).markup + make_infix("=") + first
        head = f"<munderover>{symbol}{make_row(lower_limit)}{make_row(last)}</munderover>"
    else:
        head = _add_underscript(symbol, clauses)
    body = inner.typeset(binder.args[0])
    return Formula(
        head
        + _THIN_SPACE
        + (add_brackets(body.markup, "[", "]") if name == "count" else body.parenthesize_below(mathml.BIG)),
        mathml.BIG,
    )


def _typeset_integral(scope: Typesetter, binder: AstNode) -> Formula | None:
    signs, differentials, inner = "", "", scope
    for clause in binder.args[1:]:
        if clause.kind != "for" or not inner.is_builtin_call(clause.args[1], "interval", 2):
            return None
        pattern, domain = clause.args
        signs += f"<msubsup><mo>∫</mo>{''.join(make_row(inner.typeset(end).markup) for end in domain.args)}</msubsup>"
        inner = inner.enter_scope([name.value for name in get_pattern_names(pattern)])
        differentials = _THIN_SPACE + make_text("d") + inner.typeset(pattern).markup + differentials
    return Formula(signs + inner.typeset_operand(mathml.BIG, binder.args[0]) + differentials, mathml.BIG)


def _add_underscript(symbol: str, clauses: Sequence[str]) -> str:
    below = make_row(clauses[0]) if len(clauses) == 1 else mathml.make_table(([clause] for clause in clauses), "stack")
    return f"<munder>{symbol}{below}</munder>"
