"""Prove a formula that mentions optima and roots: solve each program, and rewrite the formula with its solution."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import partial

import numpy as np

from leanbridge import ir
from leanbridge.ir import Claim
from leanbridge.ir.operations import OPTIMA
from leanbridge.numerics import balls
from leanbridge.numerics.optima import KnownPoint
from leanbridge.numerics.real_functions import REAL_FUNCTIONS
from leanbridge.numerics.values import ResourceLimitError
from leanbridge.strategies.quantified.logic.evaluation import evaluate_term
from leanbridge.strategies.quantified.logic.problem import Problem
from leanbridge.strategies.quantified.logic.proofs import (
    HOLE,
    Fact,
    Proof,
    conjoin_facts,
    make_assumption,
    make_lambda,
    prove_by_contradiction,
)
from leanbridge.strategies.quantified.logic.terms import (
    FALSE,
    ONE,
    TRUE,
    ZERO,
    Term,
    is_decidable,
    iter_subterms,
    make_number,
    replace_subterm,
    substitute,
)
from leanbridge.strategies.quantified.optimization import reasoning
from leanbridge.strategies.quantified.optimization.optimality import Hints
from leanbridge.strategies.quantified.optimization.program import Enclosure, parse_program
from leanbridge.strategies.quantified.optimization.refinement import ACCURACY
from leanbridge.strategies.quantified.optimization.solutions import ProgramSolver, Solution
from leanbridge.strategies.quantified.proof_search import prove_formula

_POINT_ATOMS = frozenset(["Program.HasUniqueSolution", "Program.coordinate"])
_ATOMS = frozenset(["Program.HasSolution", "Program.value", *_POINT_ATOMS])
_NUMERIC_OPERATORS = frozenset([*REAL_FUNCTIONS, "add", "sub", "mul", "div", "pow", "pi"])
_PROPOSITION_HOLE = Term("var", Term("proposition"))
_POINT_RADIUS = ACCURACY * 10**6  # within which an approximate coordinate is taken to be
_BALL_BITS = 256
_SMALL_VALUES = [ZERO, ONE, -ONE, ONE / 2, make_number(3)]
_MIN_DIGITS, _MAX_DIGITS = 12, 38


@dataclass(frozen=True)
class _Scope:
    """What is known of the free variables of a formula."""

    premises: Sequence[Fact]
    enclosure: Enclosure

    @property
    def facts(self) -> list[Fact]:
        return [*self.premises, *self.enclosure.equations, *self.enclosure.bounds]


def _list_atoms(formula: Term) -> list[Term]:
    return [part for part in iter_subterms([formula]) if part.op in _ATOMS]


def _is_compound(formula: Term) -> bool:
    """Whether `formula` is one that `_prove_compound` decomposes."""
    operand = formula.args[0] if formula.op == "Not" else formula
    return operand.op in ("And", "forall", "implies") or formula.op == "exists"


def _collect_hints(goal: Term) -> Hints:
    parts = list(iter_subterms([goal], lambda part: part.op not in _ATOMS))
    is_opaque: dict[Term, bool] = {}
    for part in parts:
        is_opaque[part] = part.op in _ATOMS or any(is_opaque[arg] for arg in part.args)
    closed_terms = [p for p in parts if p.op in _NUMERIC_OPERATORS and not p.free_variables and not is_opaque[p]]
    numeral_bits = max((part.data.bit_length() for part in parts if part.op == "number"), default=0)
    return Hints(closed_terms[:200], min(_MAX_DIGITS, _MIN_DIGITS + numeral_bits // 3))


def _rewrite_formula(formula: Term, known: Fact) -> tuple[Term, tuple[str, Term, *tuple[Term, ...]]]:
    """Return `formula` rewritten with `known`, and the lemma and arguments that take a proof of that to `formula`."""
    if known.formula.op == "eq":
        atom, value = known.formula.args
        context = make_lambda(HOLE, replace_subterm(formula, atom, HOLE))
        return replace_subterm(formula, atom, value), ("Logic.transport_back", context, atom, value, known.proof)
    holds = known.formula.op != "Not"
    atom = known.formula if holds else known.formula.args[0]
    context = make_lambda(_PROPOSITION_HOLE, replace_subterm(formula, atom, _PROPOSITION_HOLE))
    lemma = "Logic.of_true" if holds else "Logic.of_false"
    return replace_subterm(formula, atom, TRUE if holds else FALSE), (lemma, context, atom, known.proof)


class OptimumRewriter:
    """Holds the solutions of the programs in one goal."""

    def __init__(self, problem: Problem) -> None:
        self._problem, self._hints = problem, _collect_hints(problem.goal)
        self._solutions: dict[tuple[Term, bool], Solution | None] = {}

    @property
    def solutions(self) -> Sequence[Solution | None]:
        """The solution of each program so far, or `None` where none was proved."""
        return list(self._solutions.values())

    def list_known_points(self) -> list[KnownPoint]:
        """Return the points that were found, for the evaluator."""
        return [
            KnownPoint(solution.point, Fraction(0) if solution.is_rational else _POINT_RADIUS)
            for solution in self.solutions
            if solution and solution.point is not None
        ]

    def describe_missing_solution(self, claim: Claim) -> str | None:
        """Return why an optimum or a root of `claim` has no value, if that was proved of one."""
        reason = next((solution.reason for solution in self.solutions if solution and solution.reason), None)
        bodies = [claim.body, *(function.body for function in ir.find_reachable_functions(claim.calls))]
        nodes = (node for body in bodies for node in ir.walk_nodes(body) if node.op in OPTIMA)
        calls = {f"`{node.op.removesuffix('_value')}({node.source.text})`" for node in nodes if node.source}
        return reason and f"{calls.pop() if len(calls) == 1 else 'an optimum or a root'} has no value: {reason}"

    def _solve_program(self, term: Term, scope: _Scope, *, needs_point: bool) -> Solution | None:
        problem, key = self._problem, (term, needs_point)
        if term.free_variables or key not in self._solutions:
            solver, witnesses = ProgramSolver(parse_program(problem, term), term, self._hints), dict(problem.witnesses)
            solve = partial(solver.solve_with_parameters, scope.facts, scope.enclosure)
            with np.errstate(all="ignore"):
                method = partial(solve if term.free_variables else solver.solve, needs_point=needs_point)
                self._solutions[key] = reasoning.try_method(problem, method)
            problem.witnesses, problem.candidate_points = witnesses, []
        return self._solutions[key]

    def prove_formula(self, formula: Term) -> Fact | None:
        """Return `formula` as a fact, or `None` if no proof is found."""
        return reasoning.try_method(self._problem, partial(self._prove, formula, _Scope([], Enclosure())))

    def _prove(self, formula: Term, scope: _Scope) -> Fact:
        """Rewrite with the solution of each program, innermost first. One with parameters waits for their premises."""
        rewritten, enclosure, steps = formula, Enclosure(), []
        visited: set[Term] = set()
        while True:
            parameters = frozenset() if _is_compound(rewritten) else rewritten.free_variables
            atoms = [a for a in _list_atoms(rewritten) if a.free_variables <= parameters and a.args[0] not in visited]
            inner_scope = _Scope(scope.premises, scope.enclosure | enclosure)
            if not atoms:
                break
            visited.add(term := atoms[0].args[0])
            needs_point = any(atom.op in _POINT_ATOMS and atom.args[0] is term for atom in atoms)
            if solution := self._solve_program(term, inner_scope, needs_point=needs_point):
                enclosure |= solution.enclosure
                for known in solution.facts:
                    result, step = _rewrite_formula(rewritten, known)
                    steps += [step] if result is not rewritten else []
                    rewritten = result
        prove_rest = self._prove_compound if _list_atoms(rewritten) else self._prove_arithmetic
        proof = prove_rest(rewritten, inner_scope).proof
        for step in reversed(steps):
            proof = Term(*step, proof)
        absurdity = make_assumption(~formula).apply(Fact(formula, proof)).proof
        return prove_by_contradiction(formula, lambda: enclosure.discharge(absurdity))

    def _prove_compound(self, formula: Term, scope: _Scope) -> Fact:
        """Decompose a formula whose programs have parameters, or were not solved."""
        problem, args = self._problem, formula.args
        if formula.op == "And":
            return conjoin_facts([self._prove(operand, scope) for operand in args])
        if formula.op == "forall":
            variable = problem.make_fresh_variable(args[0])
            instance = self._prove(substitute(args[1], {args[0]: variable}), scope)
            return Fact(formula, reasoning.generalize([variable], [], instance).proof)
        if formula.op == "implies":
            premises = reasoning.split_conjuncts(problem, make_assumption(args[0]))
            premises = [premise for premise in premises if not _list_atoms(premise.formula)]
            conclusion = self._prove(args[1], _Scope([*scope.premises, *premises], scope.enclosure))
            return reasoning.generalize([], args[:1], conclusion)
        negation = problem.normalize_head(make_assumption(~formula))
        proof = self._refute(reasoning.require_result(negation if _is_compound(formula) else None), scope)
        return prove_by_contradiction(formula, lambda: proof)

    def _refute(self, fact: Fact, scope: _Scope) -> Proof:
        """Refute one conjunct of `fact`, or its instance at a small number."""
        problem, formula = self._problem, fact.formula

        def refute_instance(value: Term) -> Proof:
            proof = self._refute(fact.instantiate(value), scope)
            problem.witnesses[formula.args[0]] = value
            return proof

        if formula.op == "And" and _list_atoms(formula):
            return reasoning.try_in_order(problem, (partial(self._refute, f, scope) for f in fact.split_conjunction()))
        if formula.op == "forall" and _list_atoms(formula):
            return reasoning.try_in_order(problem, (partial(refute_instance, value) for value in _SMALL_VALUES))
        if formula.op == "implies" and _list_atoms(formula):
            return self._refute(fact.apply(self._prove(formula.args[0], scope)), scope)
        if formula.op == "Not":
            return fact.apply(self._prove(formula.args[0], scope)).proof
        return self._prove(~formula, scope).apply(fact).proof

    def _prove_arithmetic(self, formula: Term, scope: _Scope) -> Fact:
        problem, enclosure = self._problem, scope.enclosure
        holds, is_tie = None, False
        if is_decidable(formula) and formula.free_variables <= enclosure.approximations.keys():
            with balls.use_precision(_BALL_BITS, assume_ties=False):
                point = {x: balls.make_ball(value, _POINT_RADIUS) for x, value in enclosure.approximations.items()}
            holds = evaluate_term(problem, formula, point, assume_ties=True)
            is_tie = evaluate_term(problem, formula, point) is None
        if holds is False and not scope.premises:
            raise ResourceLimitError("the formula is false at the solution")
        # The definedness of an objective is a long conjunction, which `reasoning.prove` splits.
        if not (formula.free_variables or scope.premises or holds or formula.op == "And"):
            return reasoning.require_result(prove_formula(problem, formula))
        facts = [*scope.premises, *enclosure.bounds] if holds and not is_tie else scope.facts
        return reasoning.prove(problem, formula, facts, problem.budget.limit // 4)
