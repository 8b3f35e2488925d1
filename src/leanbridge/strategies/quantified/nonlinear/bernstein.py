"""Sign certificates for a univariate polynomial on an interval, from its Bernstein coefficients."""

import itertools
import math
from fractions import Fraction

from leanbridge.strategies.quantified.algebra.constraints import Constraint, make_positive_constant, sum_constraints
from leanbridge.strategies.quantified.algebra.polynomials import make_variable


def choose_split_point(low: Constraint | None, high: Constraint | None) -> Fraction:
    """Return the midpoint of a cell or, if it is unbounded, a point at least 1 beyond its endpoint."""
    endpoints = [-Fraction(bound.polynomial.constant_term) * sign for bound, sign in ((low, 1), (high, -1)) if bound]
    if len(endpoints) == 1:
        return endpoints[0] + max(Fraction(1), abs(endpoints[0])) * (1 if low else -1)
    return sum(endpoints, Fraction(0)) / 2


def refute_on_cell(
    constraint: Constraint, atom: int, low: Constraint | None, high: Constraint | None
) -> Constraint | None:
    """Return a contradiction if all Bernstein coefficients of `constraint` between `low` and `high` are negative."""
    if not (endpoint := low or high):
        return None
    degree, orientation = constraint.polynomial.degree, endpoint.polynomial.terms[atom,]
    shifted = constraint.polynomial.divide_by_linear(
        atom, (make_variable(atom) - endpoint.polynomial.constant_term) * orientation
    )[1]
    coefficients = [-coefficient.constant_term for coefficient in shifted.get_coefficients(atom)]
    other, margin = make_positive_constant(1), coefficients[0]
    if low and high:
        other, width = high, Fraction((low.polynomial + high.polynomial).constant_term)
        control_points = [
            sum(coefficients[k] * width**k * math.comb(i, k) / math.comb(degree, k) for k in range(i + 1))
            for i in range(degree + 1)
        ]
        margin = min(control_points)
        coefficients = [
            (control_point - margin) * math.comb(degree, i) / width**degree
            for i, control_point in enumerate(control_points)
        ]
    else:
        coefficients[0] = 0
    if margin <= 0 or min(coefficients) < 0:
        return None
    endpoint_powers, other_powers = (
        list(itertools.accumulate([make_positive_constant(1)] + [c] * degree, Constraint.__mul__))
        for c in (endpoint, other)
    )
    return sum_constraints(
        [
            constraint,
            *((endpoint_powers[i] * other_powers[degree - i]).scale(w) for i, w in enumerate(coefficients) if w),
        ]
    )
