"""Monotonicity, tangent and congruence lemmas, which the tableau adds on demand."""

import itertools
from collections.abc import Iterator

from leanbridge.numerics.real_functions import REAL_FUNCTIONS
from leanbridge.strategies.quantified.logic.proofs import Fact, prove_congruence
from leanbridge.strategies.quantified.logic.terms import COMPARISONS, PI, Term, iter_subterms, make_le
from leanbridge.strategies.quantified.tableau.branch import Branch
from leanbridge.strategies.quantified.theory.trigonometry import SINUSOIDS


def generate_congruences(first: Term, second: Term) -> Iterator[Fact]:
    yield prove_congruence(second, first)
    if first.op == "holds":
        yield prove_congruence(first, second)


def generate_lemmas(branch: Branch) -> Iterator[Fact]:
    """Yield facts that introduce no new atom. The caller assumes only those that a model violates."""
    instantiate_rule = branch.problem.instantiate_rule
    distinct = {(atom.op, atom.data, *map(branch.reduce_term, atom.args)): atom for atom in branch.atoms}
    groups: dict[object, list[Term]] = {}
    for atom in distinct.values():
        if atom.args and atom.op not in ("div", "mod", "floor", "floorDiv", "abs", "max", "min", "inv", "log", "sqrt"):
            groups.setdefault((atom.op, atom.data), []).append(atom)
    for atom in groups.get(("pow", None), []):
        yield instantiate_rule("pow_ne_zero", *atom.args)
        yield instantiate_rule("pow_bounds", *atom.args)
    for name in REAL_FUNCTIONS:
        if branch.problem.has_rule(rule := f"{name}_near_zero"):
            yield from (instantiate_rule(rule, *atom.args) for atom in groups.get((name, None), []))
    for atom in groups.get(("sin", None), []) if PI in branch.atoms else []:
        yield instantiate_rule("trig_signs", *atom.args)
    for name in REAL_FUNCTIONS:
        if branch.problem.has_rule(rule := f"{name}_pair"):
            for first, second in itertools.permutations(groups.get((name, None), []), 2):
                yield instantiate_rule(rule, *first.args, *second.args)
    for first, second in itertools.permutations(groups.get(("pow", None), []), 2):
        yield from _generate_power_lemmas(branch, first, second)
    for group in groups.values():
        for first, second in itertools.combinations(group[:30], 2):
            yield from generate_congruences(first, second)


def get_exponent_pairs(branch: Branch) -> Iterator[tuple[Term, Term]]:
    """Return the ordered pairs of distinct arguments of `exp`."""
    distinct = {branch.reduce_term(atom.args[0]): atom.args[0] for atom in branch.atoms if atom.op == "exp"}
    return itertools.permutations(list(distinct.values())[:12], 2)


def generate_tangent_lemmas(branch: Branch) -> Iterator[Fact]:
    """Yield the lemmas that each exponential lies above the tangent at each other one."""
    yield from (
        branch.problem.instantiate_rule("exp_above", *atom.args) for atom in list(branch.atoms) if atom.op == "exp"
    )
    for name, pair in itertools.product(("exp_support", "exp_tangent"), get_exponent_pairs(branch)):
        yield branch.problem.instantiate_rule(name, *pair)


def add_exponential_lemmas(branch: Branch) -> bool:
    """Assume the relevant lemmas on `exp` and `log` that need no case split. Return whether any was new."""
    for formula in list(branch.literals):
        operations = {subterm.op for subterm in iter_subterms([formula], lambda subterm: subterm.op != "log")}
        if formula.op in COMPARISONS and "log" in operations and "exp" not in operations:
            difference = branch.reduce_term(formula.args[1] - formula.args[0])
            logarithms = [atom for atom in difference.atoms if branch.ring.atoms[atom].op == "log"]
            is_linear = len(logarithms) > 1 and difference.degree == 1
            if (
                is_linear
                and branch.mark_visited("exponentiated", difference)
                and branch.consume_attempt("exponentiate", 3)
            ):
                return branch.assume(branch.problem.instantiate_rule("of_exp", branch.ring.to_term(difference)))
    visited_count = len(branch.visited)
    for pair in get_exponent_pairs(branch):
        if (order := branch.find_fact(make_le(*pair))) and not branch.find_fact(
            make_le(*(Term("exp", side) for side in pair))
        ):
            branch.assume(branch.problem.instantiate_rule("exp_le", *pair).apply(order))
    present = {monomial for form in branch.bounds.lower_bounds for monomial in form.terms}
    inverted = [branch.reduce_term(atom.args[0]) for atom in branch.atoms if atom.op == "inv"]
    log_arguments = (
        [atom.args[0] for atom in branch.atoms if atom.op == "log" and atom.free_variables] if inverted else []
    )
    for first, second in itertools.permutations(log_arguments[:6], 2):
        if branch.reduce_term(first) in inverted and not branch.reduce_term(second - first).degree:
            branch.assume(branch.problem.instantiate_rule("log_support", first, second))
    facts = (branch.problem.instantiate_rule("exp_support", *pair) for pair in get_exponent_pairs(branch))
    products = ((fact, {m for m in branch.reduce_term(fact.formula.args[0]).terms if len(m) > 1}) for fact in facts)
    return (
        branch.assume_all(fact for fact, required in products if required and required <= present)
        or len(branch.visited) > visited_count
    )


def _generate_power_lemmas(branch: Branch, first: Term, second: Term) -> Iterator[Fact]:
    instantiate_rule = branch.problem.instantiate_rule
    if branch.reduce_term(first.args[0]) == branch.reduce_term(second.args[0]):
        yield instantiate_rule("pow_lt", *first.args, second.args[1])
    elif branch.reduce_term(first.args[1]) == branch.reduce_term(second.args[1]):
        yield instantiate_rule("lt_pow", first.args[0], second.args[0], first.args[1])


def add_generative_lemmas(branch: Branch) -> bool:
    """Assume the lemmas that introduce new atoms. Return whether any was new."""
    problem, changed = branch.problem, False
    for atom in list(branch.atoms):
        if atom.op == "gcd" and atom.free_variables:
            changed |= branch.assume(problem.instantiate_rule("gcd_divides", *atom.args))
        elif atom.op in ("pow", "exp") and atom.free_variables and not branch.reduce_term(atom).degree:
            changed |= branch.assume(problem.instantiate_rule(f"log_{atom.op}", *atom.args))
        elif atom.op == "pow" and not branch.find_fact(Term("IsInt", atom.args[1])):
            changed |= branch.assume(problem.instantiate_rule("pow_exp", *atom.args))
        elif atom.op in SINUSOIDS and PI not in branch.atoms:
            changed |= branch.assume(problem.instantiate_rule("of_pi"))
    return changed
