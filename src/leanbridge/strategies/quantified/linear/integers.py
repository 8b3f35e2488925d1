"""Select case splits for constraints that have real solutions but may have no integer solution."""

import itertools
import math
from collections.abc import Sequence
from fractions import Fraction

import flint

from leanbridge.strategies.quantified.algebra.constraints import Constraint, Sign
from leanbridge.strategies.quantified.algebra.polynomials import Polynomial, from_flint
from leanbridge.strategies.quantified.linear.simplex import MonomialValues, evaluate_linearized
from leanbridge.strategies.quantified.tableau.branch import Branch

_MAX_BISECTED_WIDTH = 64  # of a range whose values are enumerated
_MAX_PAIRS = 60
_MAX_RESIDUE_TUPLES = 2000
_SMALL_MODULI = (2, 3, 4, 5, 7, 8, 9, 11, 13, 16)


def project_to_integers(branch: Branch, values: MonomialValues) -> bool:
    """Eliminate the real unknowns (Fourier-Motzkin), and add a constraint whose rounding excludes `values`."""
    inequalities = list(branch.bounds.lower_bounds.values())
    for monomial in dict.fromkeys(
        m for inequality in inequalities for m in inequality.polynomial.terms if not branch.is_integer_monomial(m)
    ):
        coefficients = [(inequality.polynomial.terms.get(monomial, 0), inequality) for inequality in inequalities]
        pairs = [(a, low, b, high) for a, low in coefficients if a > 0 for b, high in coefficients if b < 0][
            :_MAX_PAIRS
        ]
        branch.problem.budget.spend(5 * len(pairs))
        inequalities = [inequality for coefficient, inequality in coefficients if not coefficient] + [
            low.scale(-b) + high.scale(a) for a, low, b, high in pairs
        ]
    for inequality in (inequality for inequality in inequalities if inequality.polynomial.degree):
        scale = abs(inequality.polynomial.get_primitive()[0])
        limit = -inequality.polynomial.constant_term / scale
        rounded_limit = math.floor(limit) + 1 if inequality.sign is Sign.pos else math.ceil(limit)
        if evaluate_linearized(inequality.polynomial, values) / scale + limit < rounded_limit and branch.mark_visited(
            "projected", inequality.polynomial
        ):
            branch.add_constraint(inequality)
            return True
    return False


def find_cut(branch: Branch, core: Sequence[Constraint], values: MonomialValues) -> tuple[Polynomial, int] | None:
    """Return an integer form and a value to split it at, for a `core` that has no integer solution."""
    forms = [
        c.polynomial.get_primitive()[1] for c in core if branch.is_integer_polynomial(c.polynomial.get_primitive()[1])
    ]
    equations = [c.polynomial for c in branch.bounds.get_constraints() if c.sign is Sign.zero]
    form = _find_fractional_form(branch, equations, values)
    if form is None:
        ranges = [(branch.get_range(form), form) for form in forms]
        narrow = [(high - low, low, f) for (low, high), f in ranges if low is not None and high is not None]
        if narrow := [entry for entry in narrow if 0 < entry[0] <= _MAX_BISECTED_WIDTH]:
            width, low, form = min(narrow, key=lambda entry: entry[0])
            return form, math.floor(low + width / 2)
        tight = [c.polynomial for c in branch.bounds.get_constraints() if not evaluate_linearized(c.polynomial, values)]
        form = _find_fractional_form(branch, equations + tight, values)
    if form is None or form.height > 10**4:
        fractional = [m for m, value in values.items() if value.denominator > 1 and branch.is_integer_monomial(m)]
        in_core = [monomial for monomial in fractional if any(monomial in c.polynomial.terms for c in core)]
        form = Polynomial({(in_core or fractional)[0]: 1}) if fractional else None
    return (form, math.floor(evaluate_linearized(form, values))) if form else None


def _find_fractional_form(branch: Branch, equations: Sequence[Polynomial], values: MonomialValues) -> Polynomial | None:
    """Return a combination of `equations` that is an integer form but has a non-integer value at `values`."""
    monomials = list(dict.fromkeys(m for polynomial in equations for m in polynomial.terms if m))
    real_monomials = [monomial for monomial in monomials if not branch.is_integer_monomial(monomial)]
    integer_monomials = [monomial for monomial in monomials if monomial not in real_monomials]
    if not integer_monomials:
        return None
    branch.problem.budget.spend(len(equations) * len(monomials))
    forms = [polynomial.get_primitive()[1] for polynomial in equations]
    echelon = (
        flint.fmpz_mat([[int(form.terms.get(m, 0)) for m in real_monomials + integer_monomials] for form in forms])
        .hnf()
        .tolist()
    )
    rows = [row[len(real_monomials) :] for row in echelon if any(row) and not any(row[: len(real_monomials)])]
    if not rows:
        return None
    # The columns of `matrix` and of `lattice` span the same lattice, so `lattice⁻¹ matrix` is integral.
    matrix = flint.fmpz_mat(rows)
    lattice = flint.fmpz_mat(matrix.transpose().hnf().tolist()[: len(rows)]).transpose()
    basis = flint.fmpz_mat([[int(from_flint(entry)) for entry in row] for row in lattice.solve(matrix).tolist()]).lll()
    candidates = (Polynomial(dict(zip(integer_monomials, map(int, row), strict=True))) for row in basis.tolist())
    return next((form for form in candidates if evaluate_linearized(form, values).denominator > 1), None)


def find_residue_split(branch: Branch) -> tuple[int, int] | None:
    """Return an atom and a modulus, if the integer constraints are unsatisfiable modulo that number."""
    ranges = []
    for form in branch.bounds.lower_bounds:
        low, high = branch.get_range(form)
        if low is not None and high is not None and branch.is_integer_polynomial(form) and form.get_primitive()[0] > 0:
            ranges.append((form, math.ceil(low), math.floor(high)))
    if not any(form.degree > 1 for form, _, _ in ranges):
        return None
    coefficients = {
        abs(int(w)) for form, _, _ in ranges for m, w in form.terms.items() if len(m) == 1 and -1000 < w < 1000
    }
    divisors = {d for coefficient in coefficients for d in range(2, coefficient + 1) if coefficient % d == 0}
    multiples = {math.lcm(a, b) for a in coefficients for b in coefficients}
    for modulus in sorted({*_SMALL_MODULI, *divisors, *multiples} - {1}):
        if (atom := _find_modular_obstruction(branch, ranges, modulus)) is not None:
            return atom, modulus
    return None


def _find_modular_obstruction(
    branch: Branch, ranges: Sequence[tuple[Polynomial, int, int]], modulus: int
) -> int | None:
    reduced = [
        (Polynomial({m: int(coefficient) % modulus for m, coefficient in form.terms.items()}), low, high - low)
        for form, low, high in ranges
        if high - low < modulus - 1
    ]
    atoms = sorted({atom for form, _, _ in reduced for atom in form.atoms})
    nonlinear = [atom for form, _, _ in reduced for monomial in form.terms if len(monomial) > 1 for atom in monomial]
    if not nonlinear or modulus ** len(atoms) > _MAX_RESIDUE_TUPLES:
        return None
    for residues in itertools.product(range(modulus), repeat=len(atoms)):
        branch.problem.budget.spend(len(reduced))
        point = dict(zip(atoms, residues, strict=True))
        if all((form.evaluate(point) - low) % modulus <= width for form, low, width in reduced):
            return None
    return min(nonlinear)


def find_narrowest_atom(branch: Branch, max_width: int) -> tuple[int, Fraction, Fraction] | None:
    """Return the integer atom with the smallest range among those nested in an atom or product, and its bounds."""
    nested_atoms = {index for atom in branch.atoms for arg in atom.args for index in branch.reduce_term(arg).atoms}
    nested_atoms |= {index for form in branch.bounds.lower_bounds for m in form.terms if len(m) > 1 for index in m}
    ranges = [
        (atom, *branch.get_range(Polynomial({(atom,): 1}))) for atom in branch.integer_atoms if atom in nested_atoms
    ]
    narrow = [(a, low, high) for a, low, high in ranges if low is not None and high is not None and low < high]
    return min((entry for entry in narrow if entry[2] - entry[1] < max_width), key=lambda e: e[2] - e[1], default=None)
