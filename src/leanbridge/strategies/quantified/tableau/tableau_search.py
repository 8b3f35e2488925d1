"""Refute a branch by case splits. Each step finds a model of the constraints, then a fact that it violates."""

import math
from collections.abc import Callable, Iterable
from fractions import Fraction

from leanbridge.numerics.real_functions import REAL_FUNCTIONS
from leanbridge.strategies.quantified.algebra.certificates import build_refutation
from leanbridge.strategies.quantified.algebra.constraints import Constraint, Sign
from leanbridge.strategies.quantified.algebra.polynomials import Polynomial, make_variable
from leanbridge.strategies.quantified.analysis.analysis_search import (
    find_violated_comparisons,
    is_piecewise,
    refute_by_mean_value,
    refute_by_subdivision,
)
from leanbridge.strategies.quantified.linear.integers import (
    find_cut,
    find_narrowest_atom,
    find_residue_split,
    project_to_integers,
)
from leanbridge.strategies.quantified.linear.separable import bound_independent_parts
from leanbridge.strategies.quantified.linear.simplex import solve_linear
from leanbridge.strategies.quantified.logic.evaluation import approximate_term, evaluate_term
from leanbridge.strategies.quantified.logic.proofs import Fact, Proof, make_excluded_middle, refute_cases
from leanbridge.strategies.quantified.logic.terms import (
    ZERO,
    Term,
    get_variable_name,
    iter_subterms,
    make_conjunction,
    make_eq,
    make_number,
)
from leanbridge.strategies.quantified.nonlinear.nonlinear_search import refute_nonlinear
from leanbridge.strategies.quantified.tableau.branch import Branch, BranchClosed
from leanbridge.strategies.quantified.tableau.instantiation import instantiate_universals, match_universals
from leanbridge.strategies.quantified.tableau.model import Model
from leanbridge.strategies.quantified.theory.atoms import find_enclosure, introduce_atoms, relate_atoms
from leanbridge.strategies.quantified.theory.lemmas import (
    add_exponential_lemmas,
    add_generative_lemmas,
    generate_lemmas,
    generate_tangent_lemmas,
    get_exponent_pairs,
)
from leanbridge.strategies.quantified.theory.unfolding import unfold_call

_SAMPLED_OPERATORS = frozenset([*REAL_FUNCTIONS, "pow", "call", "gcd"]) - {"sqrt"}  # the rule for `sqrt` is complete
_MAX_DEPTH = 150
_MAX_ENUMERATED_VALUES = 130  # for one integer atom
_SEPARATION_CLAUSE_THRESHOLD = 5
_MAX_CUTS = 30
_MAX_SAMPLES = 6  # function values sampled on one branch
_INSTANTIATION_ROUNDS = 3  # of unfolding and quantifier instantiation
_NONLINEAR_STEPS = 400_000


class _BranchOpen(Exception):
    """No method applies to the branch."""


def refute_branch(
    parent: Branch, facts: Iterable[Fact], method: Callable[[Branch], Proof | None] | None = None
) -> Proof | None:
    """Refute `parent` extended with `facts`, using `method` or by default `close_branch`."""
    branch = parent.fork()
    branch.depth += 1
    try:
        for fact in facts:
            branch.assume(fact)
        proof = None if branch.depth > _MAX_DEPTH else (method or close_branch)(branch)
    except BranchClosed as closed:
        proof = closed.args[0]
    return proof and branch.discharge_witnesses(proof)


def saturate_branch(branch: Branch) -> None:
    """Add every consequence that needs no case split. Raises `BranchClosed` on a contradiction."""
    branch.initial_literals = branch.initial_literals or list(branch.literals.values())
    while True:
        if introduce_atoms(branch) or branch.propagate_clauses():
            continue
        if branch.pending_equations:
            branch.process_equations()
        elif not relate_atoms(branch):
            return


def close_branch(branch: Branch) -> Proof | None:
    """Search for a refutation. Raises `BranchClosed` if the contradiction is immediate."""
    try:
        while True:
            saturate_branch(branch)
            if proof := _run_step(branch):
                return proof
    except _BranchOpen:
        return None


def close_by_tangents(branch: Branch) -> Proof | None:
    """Refute a convexity claim: keep each exponential unexpanded, and bound it by the tangents at the others."""
    branch.splits_exponents = False
    saturate_branch(branch)
    branch.assume_all(branch.problem.instantiate_rule("exp_support", *pair) for pair in get_exponent_pairs(branch))
    return close_branch(branch)


def _split_clause(branch: Branch, clause: Fact) -> Proof:
    child = branch.fork()
    child.clauses = [other for other in child.clauses if other is not clause]
    return _require_proof(refute_cases(clause, lambda disjunct: refute_branch(child, [disjunct])))


def _require_proof(proof: Proof | None) -> Proof:
    if proof is None:
        raise _BranchOpen
    return proof


def _find_violated_clause(branch: Branch, model: Model) -> Fact | None:
    """Return a clause that `model` violates, preferring one that is relevant to the constraints."""
    first = None
    for clause in branch.clauses:
        if not model.satisfies(clause.formula):
            if _is_relevant_case(branch, clause.formula.args[0]):
                return clause
            first = first or clause
    return first


def _is_relevant_case(branch: Branch, case: Term) -> bool:
    """False for a case of a `max` that only its arguments bound from below; likewise for `min` and `abs`."""
    if case.op != "eq" or (piecewise := case.args[0]).op not in ("abs", "max", "min"):
        return True
    atom, direction = branch.ring.get_index(piecewise), -1 if piecewise.op == "min" else 1
    differences = [
        branch.reduce_term(piecewise - arg)
        for arg in (piecewise.args if piecewise.op != "abs" else (*piecewise.args, -piecewise.args[0]))
    ]
    defining_forms = [
        form
        for difference in differences
        if difference.degree
        for form in (difference.get_primitive()[1], -difference.get_primitive()[1])
    ]
    bounding_forms = (
        form
        for form in branch.bounds.lower_bounds
        if form.terms.get((atom,), 0) * direction > 0 or (form.degree > 1 and form.contains_atom(atom))
    )
    return atom in branch.solutions or any(form not in defining_forms for form in bounding_forms)


def _run_step(branch: Branch) -> Proof | None:
    """Return a refutation, or `None` after adding a fact. Raises `_BranchOpen` if neither is possible."""
    problem, constraints = branch.problem, branch.bounds.get_constraints()
    if branch.universals and branch.consume_attempt("match", 2) and match_universals(branch):
        return None
    values = solve_linear(constraints, problem.budget)
    if isinstance(values, Constraint):
        return build_refutation(branch.ring, values)
    model = Model(branch, values, is_linearized=any(constraint.polynomial.degree > 1 for constraint in constraints))
    if clause := _find_violated_clause(branch, model):
        has_many_clauses = len(branch.clauses) > _SEPARATION_CLAUSE_THRESHOLD
        return (
            None
            if has_many_clauses and bound_independent_parts(branch, refute_branch)
            else _split_clause(branch, clause)
        )
    if model.is_fractional:
        if project_to_integers(branch, model.values):
            return None
        result = problem.solver.check_linear(constraints, branch.is_integer_monomial)
        if isinstance(result, dict):
            model = Model(branch, result, is_linearized=model.is_linearized)
        elif (cut := find_cut(branch, result or constraints, values)) and branch.consume_attempt("cut", _MAX_CUTS):
            return _split_clause(branch, branch.make_integer_split(*cut))
    if add_exponential_lemmas(branch):
        return None
    if branch.exhaustive and (proof := _refute_by_analysis(branch, model)):
        return proof
    if model.is_linearized:
        outcome = _run_nonlinear_step(branch, constraints, model)
        if not isinstance(outcome, Model):
            return outcome
        model = outcome
    if clause := _find_violated_clause(branch, model):
        return _split_clause(branch, clause)
    return (
        None
        if _add_enclosures(branch, model) or _add_violated_lemma(branch, model, generate_lemmas(branch))
        else _extend_branch(branch, model)
    )


def _run_nonlinear_step(branch: Branch, constraints: list[Constraint], linear_model: Model) -> Proof | Model:
    """Return a refutation, or the most accurate model available."""
    problem = branch.problem
    for constraint in constraints:
        factors = constraint.polynomial.split_factor() if constraint.sign is Sign.zero else None
        if factors and branch.mark_visited("factored", constraint.polynomial):
            terms = list(map(branch.ring.to_term, factors))
            if not any(branch.find_fact(make_eq(term, ZERO)) for term in terms):
                return _split_clause(branch, problem.instantiate_rule("mul_zero", *terms))
    if residue := find_residue_split(branch):
        return _split_residues(branch, *residue)
    result = problem.solver.check_polynomial(constraints)
    if result.status != "sat":
        if proof := problem.budget.run_with_limit(_NONLINEAR_STEPS, lambda: refute_nonlinear(problem, constraints)):
            return proof
        if branch.clauses:
            return _split_clause(branch, branch.clauses[0])
        if result.status == "unsat":
            raise _BranchOpen
        return linear_model
    model = Model(branch, {(int(atom),): value for atom, value in result.values.items()}, is_linearized=False)
    if model.is_fractional and not _find_violated_clause(branch, model):
        integer_result = problem.solver.check_polynomial(constraints, branch.integer_atoms)
        if integer_result.status == "sat":
            return Model(
                branch, {(int(atom),): value for atom, value in integer_result.values.items()}, is_linearized=False
            )
        fractional = [
            (abs(v), m) for m, v in model.values.items() if v.denominator > 1 and m[0] in branch.integer_atoms
        ]
        if branch.consume_attempt("cut", _MAX_CUTS):
            monomial = min(fractional)[1]
            return _split_clause(
                branch, branch.make_integer_split(make_variable(monomial[0]), math.floor(model.values[monomial]))
            )
    return model


def _split_residues(branch: Branch, atom: int, modulus: int) -> Proof:
    term = branch.ring.atoms[atom]
    quotient = Term("floor", term / modulus)
    remainder = branch.ring.to_polynomial(term - quotient * modulus)
    facts = [branch.problem.instantiate_rule("of_floor", term / modulus)]
    return _require_proof(
        refute_branch(branch, facts, lambda child: _enumerate_values(child, remainder, 0, modulus - 1))
    )


def _enumerate_values(branch: Branch, form: Polynomial, low: int, high: int) -> Proof | None:
    if low == high:
        return close_branch(branch)
    middle = (low + high) // 2
    return refute_cases(
        branch.make_integer_split(form, middle),
        lambda disjunct: refute_branch(branch, [disjunct], lambda child: _enumerate_values(child, form, low, middle)),
        lambda disjunct: refute_branch(
            branch, [disjunct], lambda child: _enumerate_values(child, form, middle + 1, high)
        ),
    )


def _add_enclosures(branch: Branch, model: Model) -> bool:
    """Assume enclosures of the closed atoms whose value in `model` is incorrect."""
    constants = [atom for atom in branch.atoms if not atom.free_variables and atom.op != "holds"]
    bounds = [fact for atom in constants if (fact := find_enclosure(branch, atom, model.evaluate(atom)))]
    return branch.assume_all(bounds)


def _add_violated_lemma(branch: Branch, model: Model, lemmas: Iterable[Fact]) -> bool:
    """Assume the first of `lemmas` that `model` violates."""
    return any(
        fact.formula not in branch.visited and not model.satisfies(fact.formula) and branch.assume(fact)
        for fact in lemmas
    )


def _extend_branch(branch: Branch, model: Model) -> Proof | None:
    """Add facts or split a case, given that `model` satisfies every current fact."""
    problem, point = branch.problem, model.get_point()
    if not branch.universals and evaluate_term(problem, make_conjunction(branch.literals), point):
        problem.candidate_points.append({get_variable_name(variable): value for variable, value in point.items()})
        if evaluate_term(problem, make_conjunction(clause.formula for clause in branch.clauses), point):
            raise _BranchOpen
    calls = [atom for atom in branch.atoms if problem.is_recursive(atom)]
    for round_index in range(_INSTANTIATION_ROUNDS if branch.exhaustive else 1):
        if branch.mark_visited("unfolding", round_index) and sum(unfold_call(branch, atom) for atom in calls):
            return None
        if (
            branch.universals
            and branch.consume_attempt(f"instances {round_index}", 2)
            and instantiate_universals(branch, model)
        ):
            return None
    if atom_range := find_narrowest_atom(branch, _MAX_ENUMERATED_VALUES):
        return _require_proof(
            _enumerate_values(branch, make_variable(atom_range[0]), int(atom_range[1]), int(atom_range[2]))
        )
    if branch.consume_attempt("widen", 2) and add_generative_lemmas(branch):
        return None
    if not branch.exhaustive:
        raise _BranchOpen
    if _add_violated_lemma(branch, model, generate_tangent_lemmas(branch)):
        return None
    return _sample_function(branch, model) if branch.consume_attempt("sample", _MAX_SAMPLES) else _require_proof(None)


def _refute_by_analysis(branch: Branch, model: Model) -> Proof | None:
    violated = find_violated_comparisons(branch, model)
    key = ("analysed", *(fact.formula for fact in violated))
    if not violated or key in branch.visited:
        return None
    if proof := refute_by_subdivision(branch, violated):
        return proof
    piecewise_terms = {
        subterm for fact in violated for subterm in iter_subterms([fact.formula]) if is_piecewise(subterm)
    }
    for clause in branch.clauses:
        if any(disjunct.op == "eq" and disjunct.args[0] in piecewise_terms for disjunct in clause.formula.args):
            return _split_clause(branch, clause)
    branch.visited.add(key)
    return next(filter(None, (refute_by_mean_value(branch, fact, refute_branch) for fact in violated[:2])), None)


def _sample_function(branch: Branch, model: Model) -> Proof | None:
    """Add the true value of a function near the point where `model` has the largest error."""
    errors = []
    for atom in branch.atoms:
        if atom.op not in _SAMPLED_OPERATORS or not atom.free_variables:
            continue
        arguments = [Fraction(model.evaluate(arg)).limit_denominator(8) for arg in atom.args]
        true_value = (
            approximate_term(branch.problem, atom.with_args(map(make_number, arguments)))
            if max(map(abs, arguments)) <= 64
            else None
        )
        if true_value is not None and true_value != model.evaluate(atom):
            errors.append((abs(true_value - model.evaluate(atom)), atom, arguments))
    for _, atom, arguments in sorted(errors, key=lambda entry: -entry[0]):
        integer_indices = [
            index for arg in atom.args for index in branch.reduce_term(arg).atoms if index in branch.integer_atoms
        ]
        for term in (branch.ring.atoms[index] for index in integer_indices if atom.op in ("call", "gcd", "pow")):
            if branch.mark_visited("sampled", term, value := round(model.evaluate(term))):
                branch.register_atoms(atom.with_args(map(make_number, arguments)) if atom.op == "pow" else ZERO)
                return _split_clause(branch, make_excluded_middle(make_eq(term, make_number(value))))
        if (
            atom.op not in ("call", "gcd")
            and (closed_atom := atom.with_args(map(make_number, arguments))) not in branch.atoms
        ):
            branch.register_atoms(closed_atom)
            return None
    raise _BranchOpen
