"""Induction, as the refutation of a least counterexample."""

import itertools
from collections.abc import Iterator, Sequence
from functools import cached_property

from leanbridge.strategies.quantified.algebra.polynomials import make_variable
from leanbridge.strategies.quantified.logic.problem import Problem
from leanbridge.strategies.quantified.logic.proofs import (
    Fact,
    Proof,
    conjoin_facts,
    eliminate_exists,
    introduce_exists,
    make_assumption,
    make_lambda,
    refute_cases,
)
from leanbridge.strategies.quantified.logic.terms import (
    Term,
    get_free_variables,
    iter_subterms,
    make_conjunction,
    make_eq,
    make_le,
    make_lt,
    make_number,
    substitute,
)
from leanbridge.strategies.quantified.tableau.branch import Branch
from leanbridge.strategies.quantified.tableau.tableau_search import close_branch, refute_branch, saturate_branch
from leanbridge.strategies.quantified.theory.unfolding import unfold_call

_ATTEMPT_STEPS = 600_000


def find_induction_variables(problem: Problem, formulas: Sequence[Term]) -> list[Term]:
    """Return the variables in exponents, in range ends and in the decreasing arguments of recursive calls."""
    measures = []
    for subterm in iter_subterms(formulas):
        if problem.is_recursive(subterm):
            measures.append(subterm.args[problem.definitions[subterm.data].decreasing_index])
        elif subterm.op in ("pow", "inRange"):
            measures.append(subterm.args[-1])
        elif problem.get_definition(subterm):
            measures += find_induction_variables(
                problem,
                [problem.definitions[subterm.data].fact.instantiate(*subterm.args).formula.args[0].args[1].args[1]],
            )
    return get_free_variables(*measures)


def refute_by_induction(root: Branch, facts: Sequence[Fact]) -> Proof | None:
    """Refute `facts` by induction on one of their variables."""
    problem, formulas = root.problem, [fact.formula for fact in facts]
    subterms = list(iter_subterms(formulas))
    is_periodic = any(subterm.op == "mod" for subterm in subterms) and any(
        subterm.op in ("pow", "call") for subterm in subterms
    )
    strides = [1, 2, *([3, 4, 6] if is_periodic else [])]
    candidates = [
        variable
        for variable in find_induction_variables(problem, formulas)
        if variable in get_free_variables(*formulas)
    ][:3]
    for stride, generalizes, variable in itertools.product(strides, (False, True), candidates):
        recursive_calls = [
            subterm
            for subterm in subterms
            if problem.is_recursive(subterm) and problem.definitions[subterm.data].kind == "recursion"
        ]
        others = [
            other
            for other in get_free_variables(*recursive_calls)
            if other is not variable and other in get_free_variables(*formulas)
        ]
        if generalizes and (not others or stride > 2):
            continue
        attempt = _Induction(root, facts, variable, others if generalizes else [], stride)
        if proof := problem.budget.run_with_limit(_ATTEMPT_STEPS // min(stride**2, 4), attempt.refute):
            return proof
    return None


class _Induction:
    """The least counterexample is among the first `stride` values, or `stride` above a non-counterexample."""

    def __init__(
        self, root: Branch, facts: Sequence[Fact], variable: Term, generalized: list[Term], stride: int
    ) -> None:
        self.root = root
        self.problem = root.problem
        self.variable = variable
        self.generalized = generalized
        self.stride = stride
        self.facts = facts

    @cached_property
    def dependent_facts(self) -> list[Fact]:
        return [
            fact
            for fact in self.facts
            if not fact.formula.free_variables.isdisjoint([self.variable, *self.generalized])
        ]

    @cached_property
    def independent_facts(self) -> list[Fact]:
        return [fact for fact in self.facts if fact not in self.dependent_facts]

    def refute(self) -> Proof | None:
        return refute_branch(
            self.root, self.independent_facts + self.dependent_facts, self._refute_least_counterexample
        )

    def _generate_lower_bounds(self, branch: Branch) -> Iterator[Term]:
        for formula in branch.literals:
            is_bound = formula.op == "le" and formula.args[1] is self.variable and formula.args[0].free_variables
            if is_bound and formula.args[0].free_variables.isdisjoint([self.variable, *self.generalized]):
                yield formula.args[0]
        if (low := branch.get_range(make_variable(branch.ring.get_index(self.variable)))[0]) is not None:
            yield make_number(low)

    def _refute_least_counterexample(self, branch: Branch) -> Proof | None:
        variable = self.variable
        start = next(
            (start for start in self._generate_lower_bounds(branch) if branch.find_fact(Term("IsInt", start))), None
        )
        is_integer = branch.find_fact(Term("IsInt", variable))
        above_start = branch.find_fact(make_le(start or variable, variable))
        if start is None or is_integer is None or above_start is None:
            return None
        counterexample = conjoin_facts(self.dependent_facts)
        for other in self.generalized:
            counterexample = introduce_exists(other, counterexample.formula, other, counterexample)
        least, smaller = self.problem.make_fresh_variable(variable), self.problem.make_fresh_variable(variable)

        def make_range_condition(term: Term) -> Term:
            return Term("And", Term("IsInt", term), make_le(start, term))

        is_smaller = Term("And", make_range_condition(smaller), make_lt(smaller, least))
        hypothesis = Term(
            "forall", smaller, Term("implies", is_smaller, ~substitute(counterexample.formula, {variable: smaller}))
        )
        minimality = make_conjunction(
            [make_range_condition(least), substitute(counterexample.formula, {variable: least}), hypothesis]
        )
        arguments = (
            make_lambda(variable, counterexample.formula),
            start,
            variable,
            is_integer.proof,
            above_start.proof,
            counterexample.proof,
        )
        bounds, rest = make_assumption(minimality).split_conjunction()
        proof = refute_branch(
            self.root,
            [*self.independent_facts, bounds],
            lambda child: self._refute_from_offset(child, least, start, 0, *rest.split_conjunction()),
        )
        return proof and eliminate_exists(
            Fact(Term("exists", least, minimality), Term("Logic.exists_least", *arguments)), least, proof
        )

    def _refute_from_offset(
        self, branch: Branch, least: Term, start: Term, offset: int, counterexample: Fact, hypothesis: Fact
    ) -> Proof | None:
        if offset < self.stride:
            return refute_cases(
                branch.make_integer_split(branch.ring.to_polynomial(least - start), offset),
                lambda disjunct: refute_branch(branch, [disjunct, counterexample]),
                lambda disjunct: refute_branch(
                    branch,
                    [disjunct],
                    lambda child: self._refute_from_offset(child, least, start, offset + 1, counterexample, hypothesis),
                ),
            )
        predecessor = self.problem.make_fresh_variable(least)
        shift = Term("And", Term("IsInt", predecessor), make_eq(least, predecessor + self.stride))
        instance = branch.find_fact(substitute(shift, {predecessor: least - self.stride}))
        if instance is None:
            return None
        hypotheses = [
            hypothesis.instantiate(least - distance)
            for distance in (range(1, 3) if self.stride == 2 else [self.stride])
        ]
        is_strong = any(self.problem.is_recursive(subterm) for subterm in iter_subterms([counterexample.formula]))
        facts = [introduce_exists(predecessor, shift, least - self.stride, instance), counterexample, *hypotheses]
        if is_strong:
            facts.append(hypothesis)

        def refute_step(child: Branch) -> Proof | None:
            saturate_branch(child)
            for atom in list(child.atoms):
                if (
                    self.problem.is_recursive(atom)
                    and atom.args[self.problem.definitions[atom.data].decreasing_index] is least
                ):
                    unfold_call(child, atom)
            return close_branch(child)

        return refute_branch(branch, facts, refute_step)
