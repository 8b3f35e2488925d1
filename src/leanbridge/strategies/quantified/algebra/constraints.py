"""Sign constraints on polynomials, each with its derivation (`Auto.Certificate` in Lean)."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from enum import IntEnum
from functools import reduce
from typing import Any

from leanbridge.strategies.quantified.algebra.polynomials import Polynomial, Scalar, make_constant, make_variable
from leanbridge.strategies.quantified.algebra.ring import Ring
from leanbridge.strategies.quantified.logic.proofs import Fact


class Sign(IntEnum):
    """Ordered so that a sum has the maximum sign of its operands, and a product the minimum."""

    zero = 0
    nonneg = 1
    pos = 2


COMPARISON_SIGNS = {"eq": Sign.zero, "le": Sign.nonneg, "lt": Sign.pos}


@dataclass(frozen=True, slots=True, eq=False)
class Constraint:
    """`polynomial` has `sign`. `derivation` is a constructor of Lean's `Certificate` with its arguments."""

    polynomial: Polynomial
    sign: Sign
    derivation: tuple[Any, ...]

    def __add__(self, other: Constraint) -> Constraint:
        return Constraint(self.polynomial + other.polynomial, max(self.sign, other.sign), ("add", self, other))

    def __mul__(self, other: Constraint) -> Constraint:
        return Constraint(self.polynomial * other.polynomial, min(self.sign, other.sign), ("mul", self, other))

    def scale(self, factor: Polynomial | Scalar) -> Constraint:
        """Multiply an equation by any `factor`, or an inequality by a positive number."""
        if not isinstance(factor, Polynomial) and factor > 0:
            return self if factor == 1 else self * make_positive_constant(factor)
        assert self.sign is Sign.zero
        multiplier = factor if isinstance(factor, Polynomial) else make_constant(factor)
        return self * Constraint(multiplier, Sign.pos, ("any",))

    def eliminate_atom(self, atom: int, solution: Constraint) -> Constraint:
        """Substitute the value of `atom`. The polynomial of `solution` is `atom` minus that value."""
        if not self.polynomial.contains_atom(atom):
            return self
        quotient, remainder = self.polynomial.divide_by_linear(atom, make_variable(atom) - solution.polynomial)
        multiplier = Constraint(-quotient, Sign.pos, ("any",))
        multiple = Constraint(remainder - self.polynomial, Sign.zero, ("mul", solution, multiplier))
        return Constraint(remainder, self.sign, ("add", self, multiple))

    @property
    def is_contradiction(self) -> bool:
        """Whether the polynomial is a constant that violates `sign`."""
        value = self.polynomial.constant_term
        return not self.polynomial.degree and not (value == 0, value >= 0, value > 0)[self.sign]


def make_positive_constant(value: Scalar) -> Constraint:
    """Return the constraint `value > 0`."""
    return Constraint(make_constant(value), Sign.pos, ("positive",))


def make_square(base: Polynomial) -> Constraint:
    """Return the constraint `base² ≥ 0`."""
    return Constraint(base * base, Sign.nonneg, ("square", base))


def make_constraint(ring: Ring, comparison: Fact) -> Constraint:
    """Return the sign constraint on the right side of `comparison` minus its left side."""
    left, right = map(ring.to_polynomial, comparison.formula.args)
    return Constraint(right - left, COMPARISON_SIGNS[comparison.formula.op], ("given", comparison))


def sum_constraints(constraints: Iterable[Constraint]) -> Constraint:
    """Return the sum of one or more `constraints`, as a balanced tree."""
    summands = list(constraints)
    while len(summands) > 1:
        summands = [reduce(Constraint.__add__, summands[index : index + 2]) for index in range(0, len(summands), 2)]
    return summands[0]


def generate_products(
    constraints: Sequence[Constraint], max_degree: int, max_factors: int, max_count: int
) -> list[Constraint]:
    """Return products of the inequalities among `constraints`, those with fewer factors first."""
    factors = [c for c in constraints if c.sign is not Sign.zero and c.polynomial.degree <= max_degree]
    products, latest = list(factors), list(enumerate(factors))
    for _ in range(max_factors - 1):
        pairs = [
            (index, product, factor)
            for first_index, product in latest
            for index, factor in enumerate(factors[first_index:], first_index)
            if product.polynomial.degree + factor.polynomial.degree <= max_degree
        ]
        latest = [(index, product * factor) for index, product, factor in pairs[: max(0, max_count - len(products))]]
        products += [product for _, product in latest]
    return products


def find_solvable_atoms(equation: Polynomial) -> list[int]:
    """Return the atoms that occur in `equation` only linearly, with a constant coefficient."""
    nonlinear_atoms = {atom for monomial in equation.terms if len(monomial) > 1 for atom in monomial}
    return [atom for atom in equation.atoms if atom not in nonlinear_atoms]


def solve_for_atom(atom: int, equation: Constraint) -> Constraint:
    """Scale `equation` so that the coefficient of `atom` is 1."""
    return equation.scale((make_constant(1) / equation.polynomial.terms[atom,]).constant_term)
