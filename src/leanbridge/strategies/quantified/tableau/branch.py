"""The facts of one tableau branch, and their consequences that need no case split."""

import copy
import math
from collections.abc import Callable, Iterable
from fractions import Fraction

from leanbridge.strategies.quantified.algebra.bounds import Bounds
from leanbridge.strategies.quantified.algebra.certificates import build_refutation, prove_strict_inequality
from leanbridge.strategies.quantified.algebra.constraints import (
    COMPARISON_SIGNS,
    Constraint,
    Sign,
    find_solvable_atoms,
    make_constraint,
    make_positive_constant,
    solve_for_atom,
)
from leanbridge.strategies.quantified.algebra.polynomials import Monomial, Polynomial, make_variable
from leanbridge.strategies.quantified.algebra.ring import is_atom
from leanbridge.strategies.quantified.logic.problem import Problem
from leanbridge.strategies.quantified.logic.proofs import (
    HOLE,
    Fact,
    Proof,
    eliminate_disjunction,
    eliminate_exists,
    make_assumption,
    prove_by_contradiction,
    rewrite_fact,
)
from leanbridge.strategies.quantified.logic.terms import (
    BINDERS,
    COMPARISONS,
    CONNECTIVES,
    FALSE,
    Term,
    iter_subterms,
    make_eq,
    make_nat_literal,
    make_number,
    substitute,
)

type LazyProof = Callable[[], Proof]
_FORMULA_OPERATORS = COMPARISONS | CONNECTIVES | BINDERS | {"IsInt", "IsNat", "inRange", "PowDefined"}
_COPIED_FIELDS = "bounds solutions integer_atoms atoms literals clauses universals pending_equations visited".split()


class BranchClosed(Exception):
    """The branch is contradictory. `args[0]` is the refutation."""


class Branch:
    """Each equation is solved for an atom if possible, and no stored constraint contains a solved atom."""

    def __init__(self, problem: Problem, *, exhaustive: bool = False) -> None:
        self.problem, self.ring = problem, problem.ring
        self.exhaustive = exhaustive  # whether to run the expensive steps that rarely succeed
        self.splits_exponents = True
        self.bounds = Bounds()
        self.solutions: dict[int, Constraint] = {}
        self.integer_atoms: dict[int, Fact] = {}  # by atom index: the fact `IsInt`
        self.atoms: dict[Term, None] = {}  # an ordered set, which includes predicates
        self.literals: dict[Term, Fact] = {}  # comparisons and predicates, before reduction
        self.clauses: list[Fact] = []
        self.universals: list[Fact] = []
        self.pending_equations: list[Fact] = []  # not yet processed
        self.visited: set[object] = set()  # assumed formulas, and the keys of `mark_visited`
        self.skolem_witnesses: list[tuple[Fact, Term]] = []
        self.unfolding_targets: list[Term] | None = None  # the calls towards which others are unfolded
        self.initial_literals: list[Fact] = []  # those assumed before any rule was instantiated
        self.depth = self.derivative_order = 0
        self._reduction_cache: dict[Term, Polynomial] = {}

    def fork(self) -> Branch:
        """Return a copy to which a case can be added."""
        self.problem.budget.spend(5 + len(self.visited) // 50)
        child = copy.copy(self)
        for name in _COPIED_FIELDS:
            setattr(child, name, getattr(self, name).copy())
        child.skolem_witnesses = []
        return child

    def discharge_witnesses(self, proof: Proof) -> Proof:
        """Eliminate from `proof` the Skolem witnesses that this branch introduced."""
        for existential, witness in reversed(self.skolem_witnesses):
            proof = eliminate_exists(existential, witness, proof)
        return proof

    def mark_visited(self, *key: object) -> bool:
        """Record `key`, and return whether it was new on this branch."""
        return key not in self.visited and not self.visited.add(key)  # type: ignore[func-returns-value]

    def consume_attempt(self, step: str, max_attempts: int) -> bool:
        """Count one attempt at `step`. Return `False` if this branch has already made `max_attempts`."""
        return any(self.mark_visited(step, attempt) for attempt in range(max_attempts))

    def assume(self, fact: Fact) -> bool:
        """Add `fact`, and return whether it was new. Raises `BranchClosed` on an immediate contradiction."""
        if fact.formula in self.visited:
            return False
        self.visited.add(fact.formula)
        self.problem.budget.spend(8)
        fact = self.problem.normalize_head(fact)
        formula = fact.formula
        if formula.op == "And":
            for conjunct in fact.split_conjunction():
                self.assume(conjunct)
        elif formula.op == "exists":
            witness = self.problem.make_fresh_variable(formula.args[0])
            self.skolem_witnesses.append((fact, witness))
            self.assume(make_assumption(substitute(formula.args[1], {formula.args[0]: witness})))
        elif formula.op == "forall":
            self.universals.append(fact)
        else:
            self.register_atoms(formula)
            if formula.op == "Or":
                self.clauses.append(fact)
            else:
                self._assume_literal(fact)
        return True

    def assume_all(self, facts: Iterable[Fact]) -> bool:
        """Add `facts`, and return whether any was new."""
        return sum(map(self.assume, list(facts))) > 0

    def register_atoms(self, term: Term) -> None:
        """Add the atoms of a term or formula to `atoms`."""
        for subterm in iter_subterms([term], lambda subterm: subterm.op not in BINDERS and subterm not in self.atoms):
            if subterm.op not in _FORMULA_OPERATORS and is_atom(subterm):
                self.atoms[subterm] = None

    def _assume_literal(self, fact: Fact) -> None:
        formula = fact.formula
        self.literals[formula] = fact
        if formula.op == "eq":
            self.pending_equations.append(fact)
        elif formula.op in COMPARISONS:
            self.add_constraint(self.reduce_comparison(fact))
        elif proof := self.find_refutation(fact):
            raise BranchClosed(proof())
        elif formula.op == "IsInt":
            self._assume_integer(fact)
        elif formula.op == "Not" and formula.args[0].op == "IsInt":
            self.assume(self.problem.instantiate_rule("not_int", *formula.args[0].args).apply(fact))

    def _assume_integer(self, fact: Fact) -> None:
        term = fact.formula.args[0]
        if is_atom(term) and self.ring.get_index(term) not in self.solutions:
            self.integer_atoms[atom := self.ring.get_index(term)] = fact
            for form, bound in list(self.bounds.lower_bounds.items()):
                if form.contains_atom(atom):
                    self._tighten_bound(bound)
        elif not self.is_integer_polynomial(self.reduce_term(term)):
            self.assume(self.problem.instantiate_rule("int_floor", term).apply(fact))

    def reduce_term(self, term: Term) -> Polynomial:
        """Return `term` as a polynomial, with the solved atoms substituted."""
        if term not in self._reduction_cache:
            polynomial = self.ring.to_polynomial(term)
            for atom in polynomial.atoms:
                if atom in self.solutions:
                    polynomial = polynomial.divide_by_linear(
                        atom, make_variable(atom) - self.solutions[atom].polynomial
                    )[1]
                    self.problem.budget.spend(2 + len(polynomial.terms))
            self._reduction_cache[term] = polynomial
        return self._reduction_cache[term]

    def reduce_comparison(self, comparison: Fact) -> Constraint:
        """Return `comparison` as a constraint on the unsolved atoms."""
        constraint = make_constraint(self.ring, comparison)
        for atom in constraint.polynomial.atoms:
            if atom in self.solutions:
                constraint = constraint.eliminate_atom(atom, self.solutions[atom])
                self.problem.budget.spend(3 + len(constraint.polynomial.terms))
        return constraint

    def process_equations(self) -> None:
        """Add the pending equations. They are deferred until it is known which atoms are integers."""
        while self.pending_equations:
            equation = self.pending_equations.pop(0)
            self.add_constraint(self.reduce_comparison(equation), equation.formula.args[0])

    def add_constraint(self, constraint: Constraint, preferred_atom: Term | None = None) -> None:
        """Add a constraint on unsolved atoms. An equation is solved for `preferred_atom` if possible."""
        self.problem.budget.spend(5 + 2 * len(constraint.polynomial.terms))
        if contradiction := self.bounds.find_contradiction(constraint):
            raise BranchClosed(build_refutation(self.ring, contradiction))
        if not constraint.polynomial.degree:
            return
        if (
            constraint.sign is Sign.zero
            and (atom := self._select_pivot(constraint.polynomial, preferred_atom)) is not None
        ):
            self._add_solution(atom, solve_for_atom(atom, constraint))
            return
        for bound in self.bounds.add(constraint):
            if not any(atom in self.solutions for atom in bound.polynomial.atoms):
                self._tighten_bound(bound)
            opposite = self.bounds.lower_bounds.get(-bound.polynomial + bound.polynomial.constant_term)
            if bound.sign is Sign.nonneg and opposite and not opposite.polynomial + bound.polynomial:
                self._assume_if_implied(make_eq(self.ring.to_term(bound.polynomial), make_number(0)))

    def _assume_if_implied(self, formula: Term) -> None:
        if fact := self.find_fact(formula):
            self.assume(fact)

    def _select_pivot(self, equation: Polynomial, preferred_atom: Term | None) -> int | None:
        """Select the atom to solve for: not one nested in another, nor an integer with a non-integer solution."""
        outer = [self.ring.atoms[atom] for atom in equation.atoms]
        nested = set(iter_subterms(arg for term in outer if term.op not in ("floor", "gcd") for arg in term.args))
        candidates = [
            atom
            for atom in find_solvable_atoms(equation)
            if self.ring.atoms[atom] not in nested
            and (atom not in self.integer_atoms or self.is_integer_polynomial(equation / equation.terms[atom,]))
        ]
        return max(
            candidates,
            key=lambda a: (self.ring.atoms[a] is preferred_atom, self.ring.atoms[a].op != "var", a),
            default=None,
        )

    def _add_solution(self, atom: int, solution: Constraint) -> None:
        self.solutions = {other: old.eliminate_atom(atom, solution) for other, old in self.solutions.items()}
        self.solutions[atom] = solution
        self._reduction_cache = {}
        self.problem.budget.spend(len(self.solutions) + len(self.bounds.lower_bounds))
        affected = [
            self.bounds.lower_bounds.pop(form) for form in list(self.bounds.lower_bounds) if form.contains_atom(atom)
        ]
        for constraint in affected:
            for other in constraint.polynomial.atoms:
                if other in self.solutions:
                    constraint = constraint.eliminate_atom(other, self.solutions[other])
            self.add_constraint(constraint)

    def is_integer_monomial(self, monomial: Monomial) -> bool:
        """Whether every atom of `monomial` is an integer."""
        return all(atom in self.integer_atoms for atom in monomial)

    def is_integer_polynomial(self, polynomial: Polynomial) -> bool:
        """Whether all atoms and coefficients of `polynomial` are integers."""
        return all(w.denominator == 1 and self.is_integer_monomial(m) for m, w in polynomial.terms.items())

    def prove_integer(self, term: Term) -> Fact:
        """Prove `IsInt term` for an integer polynomial in the form that `Ring.to_term` returns."""
        integer_atoms = self.integer_atoms.copy()

        def build_proof(subterm: Term) -> Proof:
            if subterm.op == "number":
                return Term("Real.isInt_ofNat", make_nat_literal(subterm.data))
            if is_atom(subterm):
                return integer_atoms[self.ring.get_index(subterm)].proof
            if subterm.op == "npow":
                return Term("IsInt.pow", subterm.args[0], build_proof(subterm.args[0]), make_nat_literal(subterm.data))
            return Term(f"Rule.int_{subterm.op}", *subterm.args, *map(build_proof, subterm.args))

        return Fact(Term("IsInt", term), lambda: build_proof(term))

    def make_integer_split(self, form: Polynomial, value: int) -> Fact:
        """Prove `form ≤ value ∨ value + 1 ≤ form` for an integer polynomial `form`."""
        term, bound = self.ring.to_term(form), make_number(value)
        return (
            self.problem.instantiate_rule("int_gap", term, bound)
            .apply(self.prove_integer(term))
            .apply(self.prove_integer(bound))
        )

    def _tighten_bound(self, bound: Constraint) -> None:
        """Round a bound on an integer polynomial to the next integer."""
        limit = -bound.polynomial.constant_term
        form = bound.polynomial + limit
        if not self.is_integer_polynomial(form) or (limit.denominator == 1 and bound.sign is not Sign.pos):
            return
        floor, term = make_number(math.floor(limit)), self.ring.to_term(form)
        strict = bound + make_positive_constant(limit % 1) if limit % 1 else bound
        step = (
            self.problem.instantiate_rule("int_step", floor, term)
            .apply(self.prove_integer(floor))
            .apply(self.prove_integer(term))
        )
        self.add_constraint(self.reduce_comparison(step.apply(prove_strict_inequality(self.ring, strict, floor, term))))

    def get_range(self, form: Polynomial) -> tuple[Fraction | None, Fraction | None]:
        """Return the stored lower and upper bounds of a primitive `form`."""
        low, high = self.bounds.lower_bounds.get(form), self.bounds.lower_bounds.get(-form)
        return -Fraction(low.polynomial.constant_term) if low else None, Fraction(
            high.polynomial.constant_term
        ) if high else None

    def find_fact(self, formula: Term) -> Fact | None:
        """Return `formula` as a fact, if it follows from the literals and bounds without search."""
        if formula in self.literals:
            return self.literals[formula]
        proof = self.find_refutation(make_assumption(~formula))
        return prove_by_contradiction(formula, proof) if proof else None

    def find_refutation(self, fact: Fact) -> LazyProof | None:
        """Return a lazy refutation of `fact`, if it contradicts the literals and bounds without search."""
        self.problem.budget.spend(2)
        fact = self.problem.normalize_head(fact)
        formula = fact.formula
        if formula.op == "And":
            left, right = fact.split_conjunction()
            return self.find_refutation(left) or self.find_refutation(right)
        if formula.op == "Or":
            first = self.find_refutation(make_assumption(formula.args[0]))
            second = first and self.find_refutation(make_assumption(formula.args[1]))
            return (lambda: eliminate_disjunction(fact, first(), second())) if first and second else None
        if formula.op in COMPARISONS:
            is_excluded = self.bounds.find_violation(
                self.reduce_term(formula.args[1] - formula.args[0]), COMPARISON_SIGNS[formula.op]
            )
            contradiction = self.bounds.find_contradiction(self.reduce_comparison(fact)) if is_excluded else None
            return (lambda: build_refutation(self.ring, contradiction)) if contradiction else None
        if formula.op == "Not":
            negated = formula.args[0]
            affirmation = self.literals.get(negated) or (
                self._find_integer_fact(negated.args[0]) if negated.op == "IsInt" else None
            )
            return (lambda: fact.apply(affirmation).proof) if affirmation else None
        if negation := self.literals.get(~formula):
            return lambda: negation.apply(fact).proof
        return (lambda: fact.proof) if formula is FALSE else None

    def _find_integer_fact(self, term: Term) -> Fact | None:
        if not self.is_integer_polynomial(self.reduce_term(term)):
            return None
        canonical = self.ring.to_term(self.reduce_term(term))
        equation = self.find_fact(make_eq(canonical, term))
        return equation and rewrite_fact(Term("IsInt", HOLE), equation, self.prove_integer(canonical))

    def propagate_clauses(self) -> bool:
        """Drop satisfied clauses and apply unit resolution. Return whether a new fact was added."""
        clauses, self.clauses, changed = self.clauses, [], False
        for clause in clauses:
            if unit := self._resolve_clause(clause):
                changed |= self.assume(unit)
            elif not any(self.find_fact(disjunct) for disjunct in clause.formula.args):
                self.clauses.append(clause)
        return changed

    def _resolve_clause(self, clause: Fact) -> Fact | None:
        left, right = clause.formula.args
        for refuted, remaining in ((left, right), (right, left)):
            if proof := self.find_refutation(make_assumption(refuted)):
                return _prove_remaining_disjunct(clause, remaining, proof)
        return None


def _prove_remaining_disjunct(clause: Fact, disjunct: Term, refute_other: LazyProof) -> Fact:
    def refute_negation() -> Proof:
        proofs = [make_assumption(~disjunct).apply(make_assumption(disjunct)).proof, refute_other()]
        return eliminate_disjunction(clause, *(proofs if clause.formula.args[0] is disjunct else reversed(proofs)))

    return prove_by_contradiction(disjunct, refute_negation)
