"""Refute comparisons that a model satisfies only because it treats transcendental functions as uninterpreted."""

import itertools
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass

from leanbridge.numerics.real_functions import REAL_FUNCTIONS
from leanbridge.strategies.quantified.analysis.derivatives import differentiate
from leanbridge.strategies.quantified.analysis.intervals import supports_intervals
from leanbridge.strategies.quantified.analysis.subdivision import refute_on_box
from leanbridge.strategies.quantified.logic.evaluation import approximate_term, evaluate_term
from leanbridge.strategies.quantified.logic.problem import Problem
from leanbridge.strategies.quantified.logic.proofs import (
    HOLE,
    Fact,
    Proof,
    make_excluded_middle,
    refute_cases,
    rewrite_fact,
)
from leanbridge.strategies.quantified.logic.terms import (
    COMPARISONS,
    ONE,
    ZERO,
    Term,
    get_free_variables,
    iter_subterms,
    make_conjunction,
    make_eq,
    make_le,
    replace_subterm,
    substitute,
)
from leanbridge.strategies.quantified.tableau.branch import Branch
from leanbridge.strategies.quantified.tableau.model import Model
from leanbridge.strategies.quantified.witnesses.point_search import prepare_point_search

type BranchRefuter = Callable[[Branch, Sequence[Fact]], Proof | None]
_TRANSCENDENTAL_OPERATORS = frozenset([*REAL_FUNCTIONS, "pow"])
_MAX_DERIVATIVE_ORDER = 5
_QUICK_STEPS = 40_000
_ATTEMPT_STEPS = 250_000


def _is_transcendental(formula: Term) -> bool:
    return any(
        subterm.op in _TRANSCENDENTAL_OPERATORS and subterm.free_variables for subterm in iter_subterms([formula])
    )


def find_violated_comparisons(branch: Branch, model: Model) -> list[Fact]:
    """Return the comparisons that are false at the point of `model` under true function values, latest first."""
    point = model.get_point()
    comparisons = [
        fact for formula, fact in branch.literals.items() if formula.op in COMPARISONS and _is_transcendental(formula)
    ]
    return [
        fact
        for fact in reversed(comparisons)
        if evaluate_term(branch.problem, fact.formula, point, assume_ties=True) is False
    ]


def is_piecewise(term: Term) -> bool:
    """Whether `term` is defined by cases and has a free variable."""
    return term.op in ("abs", "max", "min", "call") and bool(term.free_variables)


def _resolve_piecewise(branch: Branch, fact: Fact) -> Fact:
    """Rewrite each `abs`, `max`, `min` and `if` in `fact` to the case that `branch` has selected."""
    for formula, equation in branch.literals.items():
        is_selected_case = formula.op == "eq" and is_piecewise(piecewise := formula.args[0]) and equation is not fact
        if (
            is_selected_case
            and piecewise not in iter_subterms([formula.args[1]])
            and piecewise in iter_subterms([fact.formula])
        ):
            return _resolve_piecewise(
                branch, rewrite_fact(replace_subterm(fact.formula, piecewise, HOLE), equation, fact)
            )
    return fact


def refute_by_subdivision(branch: Branch, violated: Sequence[Fact]) -> Proof | None:
    """Refute `violated` on a box: first alone, then with the other constraints between the variables."""
    facts = [
        fact if all(map(supports_intervals, fact.formula.args)) else _resolve_piecewise(branch, fact)
        for fact in violated
    ]
    initial = [fact for fact in branch.initial_literals if fact.formula.op in COMPARISONS and fact not in violated]
    others = [fact for fact in initial if len(fact.formula.free_variables) > 1 or _is_transcendental(fact.formula)]
    return refute_on_box(branch, facts) or (refute_on_box(branch, facts + others) if others else None)


def refute_by_mean_value(branch: Branch, comparison: Fact, refute: BranchRefuter) -> Proof | None:
    """If `a < b` fails at an anchor and holds at `x`, then `b - a` increases towards `x` at a point between them."""
    problem, comparison = branch.problem, _resolve_piecewise(branch, comparison)
    if comparison.formula.op == "eq" or branch.derivative_order >= _MAX_DERIVATIVE_ORDER:
        return None
    context = [
        fact
        for formula, fact in branch.literals.items()
        if formula.free_variables and _is_polynomial_comparison(formula)
    ]
    bounds = [make_le(ZERO, branch.ring.to_term(bound.polynomial)) for bound in branch.bounds.get_constraints()]
    context += filter(
        None,
        (
            branch.find_fact(bound)
            for bound in bounds
            if len(bound.free_variables) > 1 and _is_polynomial_comparison(bound)
        ),
    )
    for variable, anchor in itertools.islice(_generate_anchors(branch, comparison.formula), 4):
        attempt = _MeanValueAttempt(problem, context, comparison, variable, anchor, refute, branch.derivative_order + 1)
        if proof := problem.budget.run_with_limit(_ATTEMPT_STEPS, attempt.refute):
            return proof
    return None


def _is_polynomial_comparison(formula: Term) -> bool:
    parts = iter_subterms([formula], lambda subterm: bool(subterm.free_variables))
    return formula.op in COMPARISONS and not any(
        subterm.free_variables
        and (subterm.op in _TRANSCENDENTAL_OPERATORS or is_piecewise(subterm) or subterm.op == "inv")
        for subterm in parts
    )


def _generate_anchors(branch: Branch, comparison: Term) -> Iterator[tuple[Term, Term]]:
    """Yield each variable with a term at which both sides are equal, and then with its constant bounds."""
    problem, unknowns = branch.problem, get_free_variables(comparison)
    difference = comparison.args[1] - comparison.args[0]
    samples = [
        {x: approximate_term(problem, ONE * (index + 2) / denominator) for index, x in enumerate(unknowns)}
        for denominator in (7, 11)
    ]
    fallbacks = []
    for x in sorted(unknowns, key=lambda x: x.data[1]):
        bounds = [f.args[f.args[0] is x] for f in branch.literals if f.op in ("le", "lt") and x in f.args]
        bounds = [
            bound
            for bound in bounds
            if x not in bound.free_variables and _is_polynomial_comparison(make_le(ZERO, bound))
        ]
        for anchor in dict.fromkeys(
            [*(y for y in unknowns if y is not x), *bounds, ZERO, ONE, ONE / 2, -ONE, Term("exp", ONE)]
        ):
            if all(
                evaluate_term(problem, make_eq(substitute(difference, {x: anchor}), ZERO), sample, assume_ties=True)
                for sample in samples
            ):
                yield x, anchor
            elif anchor in bounds and not anchor.free_variables:
                fallbacks.append((x, anchor))
    yield from fallbacks if len(unknowns) == 1 and branch.derivative_order < 2 else []


@dataclass(frozen=True, slots=True)
class _MeanValueAttempt:
    """One application of the mean value theorem to `comparison`, between `anchor` and the variable `x`."""

    problem: Problem
    context: list[Fact]
    comparison: Fact
    x: Term
    anchor: Term
    refute_branch: BranchRefuter
    derivative_order: int

    def _refute_quickly(self, facts: Sequence[Fact]) -> Proof | None:
        return self.refute_branch(Branch(self.problem), [*self.context, *facts])

    def refute(self) -> Proof | None:
        def refute_unequal(disequality: Fact) -> Proof | None:
            return refute_cases(self.problem.normalize_head(disequality), self._refute_ordered)

        return refute_cases(
            make_excluded_middle(make_eq(self.x, self.anchor)),
            lambda equation: self._refute_quickly([equation, self.comparison]),
            refute_unequal,
        )

    def _refute_ordered(self, order: Fact) -> Proof | None:
        if proof := self._refute_quickly([order]):
            return proof
        low, high = order.formula.args
        difference = self.comparison.formula.args[1] - self.comparison.formula.args[0]
        function = differentiate(self.problem, difference if high is self.x else -difference, self.x)
        name = "exists_deriv_pos" if self.comparison.formula.op == "lt" else "exists_deriv_nonneg"
        if (
            theorem := function.instantiate_theorem(
                name, low, high, lambda facts: self._refute_quickly([order, *facts])
            )
        ) is None:
            return None

        def refute_intermediate_point(existential: Fact) -> Proof | None:
            formula = make_conjunction(
                [*(fact.formula for fact in self.context), order.formula, existential.formula.args[1]]
            )
            if prepare_point_search(self.problem, get_free_variables(formula), formula).try_simple_values():
                return None
            proof = self.problem.budget.run_with_limit(_QUICK_STEPS, lambda: self._refute_quickly([order, existential]))
            root = Branch(self.problem, exhaustive=True)
            root.derivative_order = self.derivative_order
            return proof or self.refute_branch(root, [*self.context, order, existential])

        alternatives = self.problem.normalize_head(theorem.apply(order))
        return refute_cases(
            alternatives,
            lambda no_increase: self._refute_quickly([order, self.comparison, no_increase]),
            refute_intermediate_point,
        )
