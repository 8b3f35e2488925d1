"""Bound the variable-disjoint parts of a sum separately, so that their case counts add instead of multiplying."""

import itertools
from fractions import Fraction

from leanbridge.numerics.values import is_exact
from leanbridge.strategies.quantified.algebra.polynomials import Polynomial
from leanbridge.strategies.quantified.analysis.analysis_search import BranchRefuter, is_piecewise
from leanbridge.strategies.quantified.logic.evaluation import evaluate_term
from leanbridge.strategies.quantified.logic.proofs import Fact, make_assumption, prove_by_contradiction
from leanbridge.strategies.quantified.logic.terms import (
    Term,
    get_free_variables,
    iter_subterms,
    make_conjunction,
    make_le,
    make_number,
)
from leanbridge.strategies.quantified.tableau.branch import Branch

_MIN_PART_COUNT = 3
_PART_STEPS = 20_000


def bound_independent_parts(branch: Branch, refute: BranchRefuter) -> bool:
    """Assume an upper bound on each independent part of a constraint. Return whether any was new."""
    changed = False
    for constraint in branch.bounds.get_constraints():
        if len(constraint.polynomial.terms) > _MIN_PART_COUNT and branch.mark_visited(
            "separated", constraint.polynomial
        ):
            parts = [
                part
                for part in _split_independent_parts(branch, constraint.polynomial)
                if any(map(is_piecewise, iter_subterms([part])))
            ]
            for part in parts if len(parts) >= _MIN_PART_COUNT else []:
                if branch.mark_visited("bounded", part) and (bound := _prove_upper_bound(branch, part, refute)):
                    changed |= branch.assume(bound)
    return changed


def _split_independent_parts(branch: Branch, polynomial: Polynomial) -> list[Term]:
    groups: list[tuple[frozenset[Term], Polynomial]] = []
    for monomial, coefficient in polynomial.terms.items():
        free, part = branch.ring.to_term(Polynomial({monomial: 1})).free_variables, Polynomial({monomial: coefficient})
        for overlapping in [group for group in groups if group[0] & free]:
            groups.remove(overlapping)
            free, part = free | overlapping[0], part + overlapping[1]
        groups.append((free, part))
    return [branch.ring.to_term(part) for free, part in groups if 0 < len(free) <= 3]


def _prove_upper_bound(branch: Branch, part: Term, refute: BranchRefuter) -> Fact | None:
    """Prove that the maximum of `part` over some sample points is an upper bound."""
    problem, unknowns = branch.problem, get_free_variables(part)
    context = [
        fact
        for fact in branch.initial_literals
        if fact.formula.free_variables and fact.formula.free_variables <= part.free_variables
    ]
    premise = make_conjunction(fact.formula for fact in context)
    constants = (
        evaluate_term(problem, term)
        for term in iter_subterms([part, premise])
        if term.op in ("number", "div") and not term.free_variables
    )
    magnitudes = list(
        dict.fromkeys([0, 1, *(constant for constant in constants if is_exact(constant)), Fraction(1, 2), 2])
    )
    coordinates = [
        magnitude * sign for magnitude in magnitudes[: 12 // len(unknowns)] for sign in (1, -1) if magnitude or sign > 0
    ]
    points = (dict(zip(unknowns, point, strict=True)) for point in itertools.product(coordinates, repeat=len(unknowns)))
    values = [evaluate_term(problem, part, point) for point in points if evaluate_term(problem, premise, point)]
    if not values or not all(map(is_exact, values)):
        return None
    bound = make_le(part, make_number(max(values)))
    proof = problem.budget.run_with_limit(
        _PART_STEPS, lambda: refute(Branch(problem), [*context, make_assumption(~bound)])
    )
    return prove_by_contradiction(bound, lambda: proof) if proof else None
