"""The simplex method in exact rationals, with each monomial as an independent variable."""

from collections.abc import Sequence
from fractions import Fraction

from leanbridge.strategies.quantified.algebra.constraints import Constraint, Sign, sum_constraints
from leanbridge.strategies.quantified.algebra.polynomials import Monomial, Polynomial, Scalar
from leanbridge.strategies.quantified.budget import StepBudget

type MonomialValues = dict[Monomial, Scalar]
_DeltaRational = tuple[Scalar, Scalar]  # a rational plus a multiple of a positive infinitesimal
_Row = dict[int, Scalar]


def evaluate_linearized(polynomial: Polynomial, values: MonomialValues) -> Scalar:
    """Return the value of `polynomial` at `values`, where a missing monomial is 0."""
    return sum(
        coefficient * values.get(monomial, 0) if monomial else coefficient
        for monomial, coefficient in polynomial.terms.items()
    )


def solve_linear(constraints: Sequence[Constraint], budget: StepBudget) -> Constraint | MonomialValues:
    """Return a contradictory combination of `constraints` (a Farkas certificate), or values that satisfy them.

    The tableau has one slack variable for each constraint, and pivots follow Bland's rule.
    """
    monomials = list(dict.fromkeys(m for constraint in constraints for m in constraint.polynomial.terms if m))
    # Unbounded variables have negative indices, so that they enter the basis first.
    columns = {monomial: index - len(monomials) for index, monomial in enumerate(monomials)}
    rows: dict[int, _Row] = {
        slack: {
            columns[monomial]: coefficient for monomial, coefficient in constraint.polynomial.terms.items() if monomial
        }
        for slack, constraint in enumerate(constraints)
    }
    lower_bounds: list[_DeltaRational] = [(-c.polynomial.constant_term, int(c.sign is Sign.pos)) for c in constraints]
    fixed = {slack for slack, constraint in enumerate(constraints) if constraint.sign is Sign.zero}
    values: dict[int, _DeltaRational] = dict.fromkeys(range(-len(monomials), len(constraints)), (0, 0))
    budget.spend(5 + len(constraints))
    while True:
        violated = [
            s for s in rows if s >= 0 and (values[s] != lower_bounds[s] if s in fixed else values[s] < lower_bounds[s])
        ]
        if not violated:
            return _eliminate_infinitesimal(values, lower_bounds, columns)
        leaving = min(violated)
        direction = 1 if values[leaving] < lower_bounds[leaving] else -1
        row = rows.pop(leaving)
        entering_candidates = [
            v for v, coefficient in row.items() if v < 0 or (v not in fixed and coefficient * direction > 0)
        ]
        if not entering_candidates:
            summands = [constraints[slack].scale(-direction * coefficient) for slack, coefficient in row.items()]
            return sum_constraints([constraints[leaving].scale(direction), *summands])
        budget.spend(_pivot(rows, values, row, leaving, min(entering_candidates), lower_bounds[leaving]))


def _pivot(
    rows: dict[int, _Row],
    values: dict[int, _DeltaRational],
    row: _Row,
    leaving: int,
    entering: int,
    target: _DeltaRational,
) -> int:
    """Exchange `leaving` and `entering` in the basis, set `leaving` to `target`, and return the step count."""
    pivot = row.pop(entering)
    inverse = pivot if pivot in (1, -1) else 1 / Fraction(pivot)
    shift = (target[0] - values[leaving][0]) * inverse, (target[1] - values[leaving][1]) * inverse
    solved = {variable: -other * inverse for variable, other in row.items()} | {leaving: inverse}
    rows[entering], values[leaving] = {entering: 1}, target
    steps = len(rows) // 16
    for basic, other in rows.items():
        if factor := other.pop(entering, 0):
            values[basic] = values[basic][0] + factor * shift[0], values[basic][1] + factor * shift[1]
            for variable, coefficient in solved.items():
                if updated := other.pop(variable, 0) + factor * coefficient:
                    other[variable] = updated
            steps += 1 + len(solved) // 2
    return steps


def _eliminate_infinitesimal(
    values: dict[int, _DeltaRational], lower_bounds: list[_DeltaRational], columns: dict[Monomial, int]
) -> MonomialValues:
    delta = Fraction(1)
    for slack, (bound, bound_delta) in enumerate(lower_bounds):
        value, value_delta = values[slack]
        while value_delta < bound_delta and value + value_delta * delta < bound + bound_delta * delta:
            delta /= 2
    return {monomial: values[column][0] + values[column][1] * delta for monomial, column in columns.items()}
