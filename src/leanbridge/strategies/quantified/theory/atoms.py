"""The defining facts of each atom in a branch, and the equations between atoms."""

import math
from collections.abc import Iterator
from fractions import Fraction

from leanbridge.numerics.real_functions import REAL_FUNCTIONS
from leanbridge.numerics.values import ResourceLimitError, is_exact
from leanbridge.strategies.quantified.algebra.polynomials import Polynomial, Scalar
from leanbridge.strategies.quantified.logic.evaluation import approximate_term, evaluate_term
from leanbridge.strategies.quantified.logic.proofs import Fact, prove_by_evaluation
from leanbridge.strategies.quantified.logic.terms import Term, make_eq, make_number
from leanbridge.strategies.quantified.tableau.branch import Branch
from leanbridge.strategies.quantified.theory.identities import (
    ADDITION_FAMILIES,
    expand_gcd,
    expand_inverse,
    expand_logarithm,
    expand_power_base,
    expand_sum_argument,
)
from leanbridge.strategies.quantified.theory.lemmas import generate_congruences
from leanbridge.strategies.quantified.theory.trigonometry import generate_trig_facts
from leanbridge.strategies.quantified.theory.unfolding import connect_calls

_OPERATORS_WITH_RULE = frozenset("abs max min div inv floor floorDiv mod gcd pow pi".split())
_MAX_ATOMS = 400


def introduce_atoms(branch: Branch) -> bool:
    """Assume the defining facts of each new atom. Return whether there was one."""
    new_atoms = [atom for atom in branch.atoms if branch.mark_visited("introduced", atom)]
    if len(branch.atoms) > _MAX_ATOMS:
        raise ResourceLimitError(f"branch has {len(branch.atoms)} atoms; the limit is {_MAX_ATOMS}")
    for atom in new_atoms:
        for fact in _generate_defining_facts(branch, atom):
            branch.assume(fact)
    return bool(new_atoms)


def _generate_defining_facts(branch: Branch, atom: Term) -> Iterator[Fact]:
    problem = branch.problem
    value = None if atom.free_variables else evaluate_term(problem, atom)
    if value is not None and (isinstance(value, bool) or is_exact(value)):
        yield prove_by_evaluation(
            (atom if value else ~atom) if atom.op == "holds" else make_eq(atom, make_number(value))
        )
        return
    yield from generate_trig_facts(problem, atom)
    if (atom.op in _OPERATORS_WITH_RULE or atom.op in REAL_FUNCTIONS) and problem.has_rule(f"of_{atom.op}"):
        yield problem.instantiate_rule(f"of_{atom.op}", *atom.args)
    elif (definition := problem.get_definition(atom)) and definition.kind == "choice":
        yield definition.fact.instantiate(*atom.args)
    if atom.op == "floor" and atom.args[0].op == "div" and atom.args[0].args[1].free_variables:
        yield problem.instantiate_rule("of_mod", *atom.args[0].args)
    for lemma in problem.lemmas.get(atom.data, []) if problem.is_recursive(atom) else []:
        yield lemma.instantiate(*atom.args)


def relate_atoms(branch: Branch) -> bool:
    """Assume the identities that apply to the reduced arguments of each atom. Return whether any was new."""
    changed = False
    representatives: dict[object, Term] = {}
    for atom in list(branch.atoms):
        if atom.args and atom.op not in ("div", "mod", "floorDiv"):
            arguments = tuple(map(branch.reduce_term, atom.args))
            key = (atom.op, atom.data, arguments)
            first = representatives.setdefault(key, atom)
            facts = (
                list(generate_congruences(first, atom))
                if first is not atom and branch.mark_visited("same", first, atom)
                else []
            )
            if (first is atom or not atom.free_variables) and branch.mark_visited(
                "related", key if atom.free_variables else atom
            ):
                facts += _generate_identities(branch, atom, arguments)
            for fact in facts:
                changed |= branch.assume(fact)
    return changed or connect_calls(branch)


def _generate_identities(branch: Branch, atom: Term, arguments: tuple[Polynomial, ...]) -> Iterator[Fact]:
    if atom.free_variables and not any(argument.degree for argument in arguments):
        yield from generate_congruences(
            atom.with_args(make_number(argument.constant_term) for argument in arguments), atom
        )
    elif not atom.free_variables and is_exact(evaluate_term(branch.problem, atom)):
        return
    elif atom.op == "inv":
        yield from expand_inverse(branch, atom.args[0], arguments[0])
    elif atom.op == "log":
        yield from expand_logarithm(branch, atom.args[0], arguments[0])
    elif atom.op == "gcd":
        yield from expand_gcd(branch, atom, *arguments)
    elif atom.op in ADDITION_FAMILIES and branch.splits_exponents:
        yield from expand_sum_argument(branch, atom, arguments[-1])
        if atom.op == "pow" and len(arguments[1].terms) == 1:
            yield from expand_power_base(branch, atom, arguments[0])


def find_enclosure(branch: Branch, atom: Term, excluded_value: Scalar) -> Fact | None:
    """Return the coarsest decimal enclosure of a closed `atom` that rules out `excluded_value`."""
    true_value = approximate_term(branch.problem, atom) if atom.op != "holds" else None
    if true_value is None or is_exact(evaluate_term(branch.problem, atom)):
        return None
    for scale in (10**digits for digits in (1, 2, 4, 7, 12, 20)):
        low = Fraction(math.ceil(true_value * scale - Fraction(1, 10**30)) - 1, scale)
        high = Fraction(math.floor(true_value * scale + Fraction(1, 10**30)) + 1, scale)
        if not low < excluded_value < high:
            return prove_by_evaluation(
                Term("And", Term("lt", make_number(low), atom), Term("lt", atom, make_number(high)))
            )
    return None
