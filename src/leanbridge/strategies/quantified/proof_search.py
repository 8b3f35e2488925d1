"""Prove a formula: decompose its negation, and select a refutation method for the resulting facts."""

from collections.abc import Callable, Sequence
from fractions import Fraction
from functools import cached_property, partial

from leanbridge.strategies.quantified.algebra.polynomials import make_variable
from leanbridge.strategies.quantified.analysis.derivatives import differentiate
from leanbridge.strategies.quantified.induction.conjectures import prove_conjectures
from leanbridge.strategies.quantified.induction.induction_search import find_induction_variables, refute_by_induction
from leanbridge.strategies.quantified.logic.evaluation import evaluate_term
from leanbridge.strategies.quantified.logic.problem import Problem
from leanbridge.strategies.quantified.logic.proofs import (
    Fact,
    Proof,
    conjoin_facts,
    eliminate_exists,
    make_assumption,
    prove_by_contradiction,
    prove_by_evaluation,
    refute_cases,
)
from leanbridge.strategies.quantified.logic.terms import (
    FALSE,
    TRUE,
    Term,
    get_free_variables,
    get_variable_name,
    is_decidable,
    iter_subterms,
    make_conjunction,
    make_number,
    substitute,
)
from leanbridge.strategies.quantified.tableau.branch import Branch
from leanbridge.strategies.quantified.tableau.instantiation import generate_candidates
from leanbridge.strategies.quantified.tableau.tableau_search import close_by_tangents, refute_branch
from leanbridge.strategies.quantified.witnesses.point_search import prepare_point_search

_FIRST_ATTEMPT_STEPS = 40_000  # for a method that is retried later
_TABLEAU_STEPS = 700_000
_CANDIDATE_STEPS = 100_000
_MAX_CANDIDATES = 5
_MAX_BOX_POINTS = 20_000  # that the kernel enumerates


def prove_formula(problem: Problem, formula: Term) -> Fact | None:
    """Return `formula` as a fact, or `None` if no proof is found."""
    if formula is TRUE:
        return Fact(TRUE, Term("True.intro"))
    proof = _refute_facts(problem, [], [make_assumption(~formula)])
    return prove_by_contradiction(formula, lambda: proof) if proof else None


def refute_facts(problem: Problem, facts: Sequence[Fact]) -> Proof | None:
    """Return a proof of `False` from `facts`, or `None` if none is found."""
    return _refute_facts(problem, [], facts)


def _refute_facts(problem: Problem, decomposed: Sequence[Fact], pending: Sequence[Fact]) -> Proof | None:
    """Decompose the conjunctions and existentials in `pending`, then refute the result with `decomposed`."""
    if not pending:
        return _Goal(problem, decomposed).refute()
    problem.budget.spend(5)
    first, rest = pending[0], pending[1:]
    is_closed = not first.formula.free_variables and is_decidable(first.formula)
    if is_closed and (holds := evaluate_term(problem, first.formula)) is not None:
        return (
            _refute_facts(problem, decomposed, rest)
            if holds
            else prove_by_evaluation(~first.formula).apply(first).proof
        )
    fact = problem.normalize_head(first)
    formula = fact.formula
    if formula is FALSE:
        return fact.proof
    if formula.op == "And":
        return _refute_facts(problem, decomposed, [*fact.split_conjunction(), *rest])
    if formula.op == "exists":
        witness = problem.make_fresh_variable(formula.args[0])
        proof = _refute_facts(
            problem, decomposed, [make_assumption(substitute(formula.args[1], {formula.args[0]: witness})), *rest]
        )
        return proof and eliminate_exists(fact, witness, proof)
    return _refute_facts(problem, [*decomposed, fact], rest)


class _Goal:
    """Facts to refute: literals, disjunctions and universal formulas."""

    def __init__(self, problem: Problem, facts: Sequence[Fact]) -> None:
        self.problem, self.facts = problem, list(facts)

    @cached_property
    def formula(self) -> Term:
        return make_conjunction(fact.formula for fact in self.facts)

    @cached_property
    def unknowns(self) -> list[Term]:
        return get_free_variables(self.formula)

    def refute(self) -> Proof | None:
        problem = self.problem
        for fact in reversed(self.facts):
            if fact.formula.op == "Or" and not is_decidable(fact.formula):
                return self._refute_by_cases(fact)
        for fact in reversed(self.facts):
            if fact.formula.op == "forall" and not is_decidable(fact.formula):
                if proof := self._refute_by_witness(fact):
                    return proof
                if not fact.formula.free_variables:
                    return _refute_facts(problem, self._get_other_facts(fact), []) if len(self.facts) > 1 else None
        search = prepare_point_search(problem, self.unknowns, self.formula)
        if search.try_simple_values() is not None:
            return None
        self._prove_lemmas("holds")
        if proof := self._refute_by_tableau():
            return proof
        last = self.facts[-1].formula if self.facts else TRUE
        if last.op == "Or" and sum(bool(find_induction_variables(problem, [disjunct])) for disjunct in last.args) == 1:
            return self._refute_by_enumeration() or self._refute_by_cases(self.facts[-1]) or self._refute_by_induction()
        if proof := self._refute_by_enumeration() or self._refute_by_induction():
            return proof
        if problem.is_proving_conjecture or (is_decidable(self.formula) and search.try_all_methods() is not None):
            return None
        methods: list[Callable[[], Proof | None]] = [
            self._refute_by_conjuncts,
            self._refute_by_convexity,
            lambda: self._refute_by_tableau(exhaustive=True),
            lambda: refute_by_induction(Branch(problem, exhaustive=True), self.facts),
        ]
        return next(filter(None, (method() for method in methods)), None)

    def _get_other_facts(self, fact: Fact) -> list[Fact]:
        return [other for other in self.facts if other is not fact]

    def _refute_by_cases(self, clause: Fact) -> Proof | None:
        return refute_cases(
            clause, lambda disjunct: _refute_facts(self.problem, self._get_other_facts(clause), [disjunct])
        )

    def _refute_by_tableau(self, *, exhaustive: bool = False) -> Proof | None:
        root = Branch(self.problem, exhaustive=exhaustive)
        is_inductive = not exhaustive and find_induction_variables(self.problem, [self.formula])
        steps = _FIRST_ATTEMPT_STEPS if is_inductive else _TABLEAU_STEPS
        return self.problem.budget.run_with_limit(steps, lambda: refute_branch(root, self.facts))

    def _refute_by_convexity(self) -> Proof | None:
        if (
            not 3
            <= sum(
                subterm.op in ("exp", "log") and bool(subterm.free_variables)
                for subterm in iter_subterms([self.formula])
            )
            <= 5
        ):
            return None
        return self.problem.budget.run_with_limit(
            _CANDIDATE_STEPS, lambda: refute_branch(Branch(self.problem), self.facts, close_by_tangents)
        )

    def _prove_lemmas(self, op: str) -> bool:
        """Prove lemmas on the recursive predicates (`op` is `holds`) or functions (`call`) of the goal."""
        problem = self.problem
        if problem.is_proving_conjecture or not any(
            op in (p.op, "call") and problem.is_recursive(p) for p in iter_subterms([self.formula])
        ):
            return False
        problem.is_proving_conjecture = True
        changed = problem.budget.run_with_limit(
            _TABLEAU_STEPS, lambda: prove_conjectures(problem, op, partial(prove_formula, problem))
        )
        problem.is_proving_conjecture = False
        return bool(changed)

    def _refute_by_induction(self) -> Proof | None:
        budget, attempt = self.problem.budget, partial(refute_by_induction, Branch(self.problem), self.facts)
        step_limit = budget.spent + _FIRST_ATTEMPT_STEPS
        if proof := budget.run_with_limit(_FIRST_ATTEMPT_STEPS, attempt):
            return proof
        exceeded_limit = budget.spent > step_limit
        if self._prove_lemmas("call"):
            return self._refute_by_tableau() or attempt()
        return attempt() if exceeded_limit else None

    def _refute_by_conjuncts(self) -> Proof | None:
        """Split a negated conjunction, since its conjuncts may need different methods."""
        last = self.facts[-1].formula if self.facts else TRUE
        return self._refute_by_cases(self.facts[-1]) if last.op == "Or" and last.args[0].op == "Not" else None

    def _refute_by_witness(self, universal: Fact) -> Proof | None:
        problem, bound = self.problem, universal.formula.args[0]

        def refute_instance(term: Term) -> Proof | None:
            if proof := _refute_facts(problem, self._get_other_facts(universal), [universal.instantiate(term)]):
                problem.witnesses[bound] = term
            return proof

        if problem.witness_hint and get_variable_name(bound) in problem.witness_hint:
            return refute_instance(problem.witness_hint[get_variable_name(bound)])
        if not universal.formula.free_variables:
            search = prepare_point_search(problem, *_strip_existentials(problem, ~universal.formula, []))
            point = search.try_all_methods()
            if point is not None and (proof := refute_instance(point[bound])):
                return proof
            for bracket in search.find_root_brackets():
                if proof := problem.budget.run_with_limit(
                    _CANDIDATE_STEPS, partial(self._refute_by_root, universal, *bracket)
                ):
                    return proof
            if is_decidable(search.formula) and (len(search.unknowns) == 1 or not search.has_equation):
                return None
        attempt_count = 0
        for term in generate_candidates(problem, universal.formula):
            rest = make_conjunction(
                [*(fact.formula for fact in self._get_other_facts(universal)), universal.instantiate(term).formula]
            )
            search = prepare_point_search(problem, *_strip_existentials(problem, rest, get_free_variables(rest)))
            if (
                search.try_simple_values() is None
                and problem.budget.run_with_limit(20_000, search.try_all_methods) is None
            ):
                if (
                    proof := problem.budget.run_with_limit(_CANDIDATE_STEPS, partial(refute_instance, term))
                ) or attempt_count == _MAX_CANDIDATES:
                    return proof
                attempt_count += 1
        return None

    def _refute_by_root(self, universal: Fact, difference: Term, low: Fraction, high: Fraction) -> Proof | None:
        """Instantiate `universal` at a root of `difference` in `[low, high]` that has no closed form."""
        problem, bound = self.problem, universal.formula.args[0]
        function, root = differentiate(problem, difference, bound), problem.make_fresh_variable(bound)
        theorem = function.instantiate_theorem(
            "exists_zero", make_number(low), make_number(high), partial(_refute_facts, problem, [])
        )
        if theorem is None:
            return None
        for _ in range(2):
            theorem = theorem.apply(prove_by_evaluation(theorem.formula.args[0]))
        root_fact = make_assumption(substitute(theorem.formula.args[1], {function.x: root}))
        proof = refute_branch(Branch(problem, exhaustive=True), [root_fact, universal.instantiate(root)])
        problem.witnesses[bound] = Term("about", data=f"{float(low):.7g}")
        return proof and eliminate_exists(theorem, root, proof)

    def _refute_by_enumeration(self) -> Proof | None:
        """Have the kernel evaluate every point, if the variables are integers in a small box."""
        if not is_decidable(self.formula):
            return None
        return refute_branch(Branch(self.problem), self.facts, self._enumerate_box)

    def _enumerate_box(self, branch: Branch) -> Proof | None:
        memberships, point_count = [], 1
        for unknown in self.unknowns:
            low, high = branch.get_range(make_variable(branch.ring.get_index(unknown)))
            if low is None or high is None:
                return None
            point_count *= int(high - low + 1)
            memberships.append(branch.find_fact(Term("inRange", unknown, make_number(low), make_number(high + 1))))
        if point_count > _MAX_BOX_POINTS or not all(memberships):
            return None
        universal = ~self.formula
        for unknown, membership in zip(reversed(self.unknowns), reversed(memberships), strict=True):
            universal = Term("forall", unknown, Term("implies", membership.formula if membership else TRUE, universal))
        holds = evaluate_term(self.problem, universal, assume_ties=True)
        if holds is False or (
            holds is None
            and self.problem.witness_hint is None
            and (self.problem.has_opaque_symbols or not self.unknowns)
        ):
            return None
        fact = prove_by_evaluation(universal)
        for unknown, membership in zip(self.unknowns, filter(None, memberships), strict=True):
            fact = fact.instantiate(unknown).apply(membership)
        return fact.apply(conjoin_facts(self.facts)).proof


def _strip_existentials(problem: Problem, formula: Term, unknowns: list[Term]) -> tuple[list[Term], Term]:
    """Return `unknowns` extended with the existential variables of `formula`, and `formula` without those binders."""
    if is_decidable(formula):
        return unknowns, formula
    normalized = problem.normalize_head(make_assumption(formula)).formula
    if normalized.op == "exists":
        if normalized.args[0] not in unknowns:
            unknowns.append(normalized.args[0])
        return _strip_existentials(problem, normalized.args[1], unknowns)
    if normalized.op in ("And", "Or"):
        return unknowns, normalized.with_args(
            [_strip_existentials(problem, operand, unknowns)[1] for operand in normalized.args]
        )
    return unknowns, normalized
