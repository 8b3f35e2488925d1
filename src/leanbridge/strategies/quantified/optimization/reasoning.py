"""The proof steps that the methods of this package share. Each raises `ResourceLimitError` if it finds no proof."""

import math
from collections.abc import Callable, Iterable, Sequence
from functools import reduce

from leanbridge.numerics.values import ResourceLimitError
from leanbridge.strategies.quantified.algebra.constraints import Constraint, make_constraint
from leanbridge.strategies.quantified.analysis.subdivision import refute_on_box
from leanbridge.strategies.quantified.logic.evaluation import evaluate_term
from leanbridge.strategies.quantified.logic.problem import Problem
from leanbridge.strategies.quantified.logic.proofs import (
    HOLE,
    Fact,
    Proof,
    conjoin_facts,
    discharge_assumption,
    introduce_exists,
    make_assumption,
    make_lambda,
    prove_by_contradiction,
    prove_by_evaluation,
    refute_cases,
    rewrite_fact,
)
from leanbridge.strategies.quantified.logic.terms import (
    COMPARISONS,
    TRUE,
    Term,
    is_decidable,
    make_eq,
    make_le,
    substitute,
)
from leanbridge.strategies.quantified.nonlinear.nonlinear_search import refute_linearized
from leanbridge.strategies.quantified.optimization.program import compute_degree
from leanbridge.strategies.quantified.proof_search import refute_facts
from leanbridge.strategies.quantified.tableau.branch import Branch
from leanbridge.strategies.quantified.tableau.tableau_search import refute_branch

QUICK_STEPS = 60_000
_DEFAULT_STEPS = 300_000
TRUTH = Fact(TRUE, Term("True.intro"))


def require_result[Result](result: Result | None) -> Result:
    """Return `result`, which must not be `None`."""
    if result is None:
        raise ResourceLimitError("no proof was found")
    return result


def try_method[Result](problem: Problem, method: Callable[[], Result | None]) -> Result | None:
    """Return the result of `method`, or `None` if it finds no proof or a floating-point sample is not finite."""
    try:
        return problem.budget.run_with_limit(problem.budget.limit, method)
    except OverflowError, ZeroDivisionError, ValueError:
        return None


def try_in_order[Result](problem: Problem, methods: Iterable[Callable[[], Result | None]]) -> Result:
    """Return the result of the first of `methods` that succeeds."""
    results = (try_method(problem, method) for method in methods)
    return require_result(next((result for result in results if result is not None), None))


def split_conjuncts(problem: Problem, fact: Fact) -> list[Fact]:
    """Return the conjuncts of `fact`, in normal form."""
    fact = problem.normalize_head(fact)
    if fact.formula.op != "And":
        return [] if fact.formula is TRUE else [fact]
    return [conjunct for operand in fact.split_conjunction() for conjunct in split_conjuncts(problem, operand)]


def refute_by_linear_arithmetic(
    problem: Problem, facts: Sequence[Fact], products: Sequence[Constraint] = ()
) -> Proof | None:
    """Refute the comparisons among `facts` and `products`, with no use of the meaning of any function."""
    comparisons = [make_constraint(problem.ring, fact) for fact in facts if fact.formula.op in COMPARISONS]
    return refute_linearized(problem, [*comparisons, *products])


def prove_by_linear_arithmetic(
    problem: Problem, formula: Term, facts: Sequence[Fact], products: Sequence[Constraint] = ()
) -> Fact | None:
    """Prove the comparison `formula` by `refute_by_linear_arithmetic`."""
    negation = problem.normalize_head(make_assumption(~formula))

    def refute_case(case: Fact) -> Proof | None:
        return refute_by_linear_arithmetic(problem, [*facts, case], products)

    proof = refute_cases(negation, refute_case) if formula.op == "eq" else refute_case(negation)
    return prove_by_contradiction(formula, lambda: proof) if proof else None


def refute_by_subdivision(problem: Problem, facts: Sequence[Fact]) -> Proof | None:
    """Refute the last of `facts` by interval arithmetic, if the linear ones bound its variables."""
    claim = problem.normalize_head(facts[-1]) if facts else TRUTH
    if claim.formula.op not in ("le", "lt") or math.isfinite(compute_degree(claim.formula)):
        return None
    bounds = [fact for fact in facts if compute_degree(fact.formula) == 1]
    return problem.budget.run_with_limit(
        QUICK_STEPS, lambda: refute_branch(Branch(problem), bounds, lambda branch: refute_on_box(branch, [claim]))
    )


def refute(problem: Problem, facts: Sequence[Fact], steps: int = _DEFAULT_STEPS) -> Proof:
    """Refute `facts` by linear arithmetic, by subdivision, or else by the general search."""
    return require_result(
        refute_by_linear_arithmetic(problem, facts)
        or refute_by_subdivision(problem, facts)
        or problem.budget.run_with_limit(steps, lambda: refute_facts(problem, facts))
    )


def prove(problem: Problem, formula: Term, facts: Sequence[Fact] = (), steps: int = _DEFAULT_STEPS) -> Fact:
    """Prove `formula` from `facts`: introduce its variables and premises, and prove each conjunct separately."""
    if known := next((fact for fact in (TRUTH, *facts) if fact.formula is formula), None):
        return known
    if not formula.free_variables and is_decidable(formula) and evaluate_term(problem, formula, assume_ties=True):
        return prove_by_evaluation(formula)
    if formula.op == "And":
        return conjoin_facts([prove(problem, operand, facts, steps) for operand in formula.args])
    if formula.op == "forall" and not is_decidable(formula):
        variable = problem.make_fresh_variable(formula.args[0])
        instance = prove(problem, substitute(formula.args[1], {formula.args[0]: variable}), facts, steps)
        return Fact(formula, generalize([variable], [], instance).proof)
    if formula.op == "implies":
        premises = split_conjuncts(problem, make_assumption(formula.args[0]))
        return generalize([], formula.args[:1], prove(problem, formula.args[1], [*facts, *premises], steps))
    if formula.op in COMPARISONS and (fact := prove_by_linear_arithmetic(problem, formula, facts)):
        return fact
    proof = refute(problem, [*facts, make_assumption(~formula)], steps)
    return prove_by_contradiction(formula, lambda: proof)


def generalize(variables: Sequence[Term], premises: Sequence[Term], fact: Fact) -> Fact:
    """Discharge the assumptions `premises` from `fact`, and then quantify it over `variables`."""
    formula, proof = fact.formula, fact.proof
    for premise in reversed(premises):
        formula, proof = Term("implies", premise, formula), discharge_assumption(premise, proof)
    for variable in reversed(variables):
        formula, proof = Term("forall", variable, formula), make_lambda(variable, proof)
    return Fact(formula, proof)


def prove_premises(problem: Problem, implication: Fact, facts: Sequence[Fact]) -> Fact:
    """Return the conclusion of a chain of implications, whose premises follow from `facts`."""
    while implication.formula.op == "implies":
        implication = implication.apply(prove(problem, implication.formula.args[0], facts))
    return implication


def make_existential(variables: Sequence[Term], body: Term) -> Term:
    """Return `∃ variables, body`."""
    return reduce(lambda inner, variable: Term("exists", variable, inner), reversed(variables), body)


def prove_existential(variables: Sequence[Term], body: Term, values: Sequence[Term], instance: Fact) -> Fact:
    """Prove `∃ variables, body` from its `instance` at `values`."""
    for index in reversed(range(len(variables))):
        outer = dict(zip(variables[:index], values[:index], strict=True))
        inner = substitute(make_existential(variables[index + 1 :], body), outer)
        instance = introduce_exists(variables[index], inner, values[index], instance)
    return instance


def prove_reflexivity(term: Term) -> Fact:
    """Prove `term = term`."""
    return Fact(make_eq(term, term), Term("Logic.eq_refl", term))


def rewrite_variable(fact: Fact, equation: Fact) -> Fact:
    """Replace the variable on the left of `equation` throughout `fact`."""
    return rewrite_fact(substitute(fact.formula, {equation.formula.args[0]: HOLE}), equation, fact)


def prove_weak_inequality(problem: Problem, strictness: Fact) -> Fact:
    """Prove `b <= a` from `a <= b → x = c`, where `a` and `b` agree once `c` replaces the variable `x`."""
    goal = make_le(*reversed(strictness.formula.args[0].args))
    violation = problem.normalize_head(make_assumption(~goal))
    absurdity = refute(problem, [rewrite_variable(violation, prove_premises(problem, strictness, [violation]))])
    return prove_by_contradiction(goal, lambda: absurdity)
