"""Solve an equation for one unknown, in closed form or by bracketing a root."""

from fractions import Fraction

from leanbridge.strategies.quantified.logic.evaluation import approximate_term
from leanbridge.strategies.quantified.logic.problem import Problem
from leanbridge.strategies.quantified.logic.proofs import make_assumption
from leanbridge.strategies.quantified.logic.terms import ONE, Term

_BISECTION_COUNT = 30


def bracket_roots(
    problem: Problem, term: Term, variable: Term, samples: list[Fraction]
) -> list[tuple[Term, Fraction, Fraction]]:
    """Return narrow intervals on which `term`, or its negation, changes sign from negative to positive."""

    def get_sign(point: Fraction) -> int:
        value = approximate_term(problem, term, {variable: point})
        return 0 if not value else 1 if value > 0 else -1

    signed = [(point, sign) for point in sorted(set(samples)) if (sign := get_sign(point))]
    brackets = []
    for (low, low_sign), (high, high_sign) in zip(signed, signed[1:], strict=False):  # noqa: RUF007
        if low_sign != high_sign:
            for _ in range(_BISECTION_COUNT):
                sign = get_sign(middle := (low + high) / 2)
                low, high = (middle, high) if sign == low_sign else (low, middle) if sign == high_sign else (low, high)
            brackets.append((term if low_sign < 0 else -term, low, high))
    return brackets


_INVERSE_FUNCTIONS = {"exp": "log", "log": "exp"}


def get_conjuncts(problem: Problem, formula: Term) -> list[Term]:
    """Return the conjuncts of `formula`, each with a normalized head."""
    normalized = problem.normalize_head(make_assumption(formula)).formula
    return (
        [conjunct for operand in normalized.args for conjunct in get_conjuncts(problem, operand)]
        if normalized.op == "And"
        else [normalized]
    )


def solve_equation(problem: Problem, unknown: Term, left: Term, right: Term) -> list[Term]:
    """Return candidate terms for `unknown` that may satisfy `left = right`."""
    ring = problem.ring
    difference = ring.to_polynomial(left) - ring.to_polynomial(right)
    dependent_atoms = [atom for atom in difference.atoms if unknown in ring.atoms[atom].free_variables]
    if len(dependent_atoms) != 1:
        return []
    coefficients, atom = difference.get_coefficients(dependent_atoms[0]), ring.atoms[dependent_atoms[0]]
    negated_constant, leading = ring.to_term(-coefficients[0]), ring.to_term(coefficients[-1])
    quotient = (
        negated_constant / leading
        if coefficients[-1].degree
        else ring.to_term(-coefficients[0] / coefficients[-1].constant_term)
    )
    if len(coefficients) == 2:
        values = [quotient]
    elif not any(coefficients[1:-1]):
        degree = len(coefficients) - 1
        root = Term("sqrt", quotient) if degree == 2 else Term("pow", quotient, ONE / degree)
        values = [root, -root if degree % 2 == 0 else -Term("pow", -quotient, ONE / degree)]
    elif len(coefficients) == 3:
        root = Term("sqrt", ring.to_term(coefficients[1] * coefficients[1] - coefficients[0] * coefficients[2] * 4))
        values = [
            (ring.to_term(-coefficients[1]) + signed_root) / ring.to_term(coefficients[2] * 2)
            for signed_root in (root, -root)
        ]
    else:
        return []
    if atom is unknown:
        return values
    return [
        x
        for atom_value in values
        for sides in _invert_atom(atom, atom_value, unknown)
        for x in solve_equation(problem, unknown, *sides)
    ]


def _invert_atom(atom: Term, atom_value: Term, unknown: Term) -> list[tuple[Term, Term]]:
    """Return equations on the arguments of `atom` that may imply `atom = atom_value`."""
    op, args = atom.op, atom.args
    if op in _INVERSE_FUNCTIONS:
        return [(args[0], Term(_INVERSE_FUNCTIONS[op], atom_value))]
    if op == "pow" and unknown in args[1].free_variables:
        return [(args[1], Term("log", atom_value) / Term("log", args[0]))]
    if op == "pow":
        return [(args[0], Term("pow", atom_value, ONE / args[1]))]
    if op == "div":
        return [(args[0], atom_value * args[1])]
    if op in ("abs", "max", "min", "floor"):
        return [(arg, atom_value) for arg in args] + ([(args[0], -atom_value)] if op == "abs" else [])
    return [(args[0], atom_value**2)] if op == "sqrt" else []
