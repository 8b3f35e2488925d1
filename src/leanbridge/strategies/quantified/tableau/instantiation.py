"""Select terms that instantiate a universal fact. For a negated goal they are candidate witnesses."""

import itertools

from leanbridge.strategies.quantified.logic.evaluation import evaluate_term
from leanbridge.strategies.quantified.logic.problem import Problem
from leanbridge.strategies.quantified.logic.terms import (
    COMPARISONS,
    ONE,
    ZERO,
    Term,
    get_free_variables,
    iter_subterms,
    make_number,
    substitute,
)
from leanbridge.strategies.quantified.tableau.branch import Branch
from leanbridge.strategies.quantified.tableau.model import Model
from leanbridge.strategies.quantified.witnesses.equations import get_conjuncts, solve_equation

_MAX_MATCHES = 6


def generate_candidates(problem: Problem, universal: Term) -> list[Term]:
    """Return terms that may falsify the body of `universal`: roots of its comparisons, and nearby points."""
    bound, body = universal.args
    inner_variables = dict.fromkeys(
        subterm.args[0] for subterm in iter_subterms([body]) if subterm.op in ("forall", "exists")
    )
    matrix = substitute(_strip_quantifiers(body), dict.fromkeys(inner_variables, ZERO))
    comparisons = [
        subterm for subterm in iter_subterms([matrix]) if subterm.op in COMPARISONS and bound in subterm.free_variables
    ]
    ordered = sorted(comparisons[:12], key=lambda subterm: subterm.op != "eq")
    roots = list(dict.fromkeys(root for subterm in ordered for root in solve_equation(problem, bound, *subterm.args)))[
        :6
    ]
    parameters = get_free_variables(universal)[:4]
    terms = [*roots, *(root + step for root in roots for step in (1, -1))]
    terms += [(a + b) / 2 for a, b in itertools.combinations(roots, 2)]
    terms += [
        Term(op, a, b) + step for a, b in itertools.combinations(roots, 2) for op, step in (("max", 1), ("min", -1))
    ]
    terms += [ZERO, ONE, *parameters, *(x for p in parameters for x in (-p, p + 1, p * 2, Term("abs", p) + 1))]
    if Term("IsInt", bound) in get_conjuncts(problem, ~body):
        terms = [x for term in terms for x in (term, Term("floor", term), Term("floor", Term("abs", term)) + 1)]
        terms += [Term("floor", p / divisor) for p in parameters for divisor in (2, 3)]
        terms += [Term("floor", ONE / p) + 1 for p in parameters]
    if inner_variables:
        terms += [p / divisor for p in parameters for divisor in (2, 3, 5, 10, 100)]
        terms += [Term("min", ONE, p / divisor) for p in parameters for divisor in (10, 100)]
        terms += [Term("min", ONE, p / (Term("abs", q) * 2 + 1)) for p, q in itertools.permutations(parameters, 2)]
        terms += [make_number(scale) / p + 1 for p in parameters for scale in (1, 10)]
    return list({problem.ring.to_polynomial(term): term for term in reversed(terms)}.values())[::-1]


def _strip_quantifiers(formula: Term) -> Term:
    if formula.op in ("forall", "exists"):
        return _strip_quantifiers(formula.args[1])
    return (
        formula
        if formula.op in COMPARISONS or not formula.args
        else formula.with_args(map(_strip_quantifiers, formula.args))
    )


def instantiate_universals(branch: Branch, model: Model) -> bool:
    """Instantiate each universal fact where it matches an atom of `branch`, or where it is false in `model`."""
    changed, point = False, model.get_point()
    for universal in list(branch.universals):
        bound, body = universal.formula.args
        terms = _find_matches(branch, bound, body)
        for term in generate_candidates(branch.problem, universal.formula) + list(point) if not terms else []:
            if evaluate_term(branch.problem, substitute(body, {bound: term}), point, assume_ties=True) is False:
                terms.append(term)
                break
        for term in terms or list(point)[:_MAX_MATCHES]:
            changed |= branch.assume(universal.instantiate(term))
    return changed


def match_universals(branch: Branch) -> bool:
    """Instantiate each universal fact where it matches a sum or call of `branch`. Return whether any was new."""
    return branch.assume_all(
        fact.instantiate(term) for fact in branch.universals for term in _find_matches(branch, *fact.formula.args)
    )


def _find_matches(branch: Branch, bound: Term, body: Term) -> list[Term]:
    matches = {}
    for pattern in iter_subterms([body]):
        if branch.problem.is_recursive(pattern) and bound in pattern.free_variables:
            for atom in (atom for atom in branch.atoms if (atom.op, atom.data) == (pattern.op, pattern.data)):
                for pattern_argument, argument in zip(pattern.args, atom.args, strict=True):
                    for term in solve_equation(branch.problem, bound, pattern_argument, argument)[:1]:
                        if all(variable in branch.atoms for variable in get_free_variables(term)):
                            matches[branch.reduce_term(term)] = term
    return list(matches.values())[-_MAX_MATCHES:]
