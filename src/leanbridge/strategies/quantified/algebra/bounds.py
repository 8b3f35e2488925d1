"""The strongest known bound on each polynomial, which detects contradictions without search."""

from collections.abc import Sequence
from functools import reduce

from leanbridge.strategies.quantified.algebra.constraints import (
    Constraint,
    Sign,
    make_positive_constant,
    make_square,
    sum_constraints,
)
from leanbridge.strategies.quantified.algebra.polynomials import Monomial, Polynomial, Scalar, make_variable

# The bound, whether it is strict, and the weighted constraints whose sum proves it.
type _LowerBound = tuple[Scalar, bool, Sequence[tuple[Constraint, Scalar]]]


def _get_strength(bound: Constraint) -> tuple[object, ...]:
    return -bound.polynomial.constant_term, bound.sign is Sign.pos, bound.sign is Sign.zero


class Bounds:
    """Maps each primitive form `f`, and `-f`, to the strongest constraint `f + constant ≥ 0`."""

    def __init__(self) -> None:
        self.lower_bounds: dict[Polynomial, Constraint] = {}
        self._product_bounds: dict[tuple[Monomial, int], Constraint | None] = {}  # derived from atom signs

    def copy(self) -> Bounds:
        """Return an independent copy."""
        copied = Bounds()
        copied.lower_bounds, copied._product_bounds = dict(self.lower_bounds), self._product_bounds
        return copied

    def add(self, constraint: Constraint) -> list[Constraint]:
        """Add a non-constant `constraint`, and return the bounds that it improved."""
        improved = []
        scale, form = constraint.polynomial.get_primitive()
        for direction in (1, -1):
            if constraint.sign is Sign.zero or direction * scale > 0:
                key, bound = form * direction, constraint.scale(direction / scale)
                if key not in self.lower_bounds or _get_strength(bound) > _get_strength(self.lower_bounds[key]):
                    self.lower_bounds[key] = bound
                    self._product_bounds = {} if len(key.terms) == key.degree == 1 else self._product_bounds
                    improved.append(bound)
        return improved

    def get_constraints(self) -> list[Constraint]:
        """Return constraints equivalent to all that were added, with each equation once."""
        by_form: dict[Polynomial, Constraint] = {}
        for form, bound in self.lower_bounds.items():
            opposite = by_form.get(-form) if bound.sign is Sign.zero else None
            if opposite is None or opposite.sign is not Sign.zero or opposite.polynomial != -bound.polynomial:
                by_form[form] = bound
        return list(by_form.values())

    def prove_nonnegative(self, polynomial: Polynomial) -> Constraint | None:
        """Return a constraint `polynomial > 0` or `polynomial ≥ 0`, if the stored bounds imply one."""
        if not polynomial.degree:
            return make_positive_constant(polynomial.constant_term) if polynomial.constant_term > 0 else None
        lower_bound, _, summands = self._compute_lower_bound(polynomial, 1)
        if not summands or lower_bound < 0:
            return None
        slack = [make_positive_constant(lower_bound)] if lower_bound > 0 else []
        return sum_constraints([bound.scale(coefficient) for bound, coefficient in summands] + slack)

    def find_violation(self, polynomial: Polynomial, sign: Sign) -> int:
        """Return 1 if `polynomial` is too small to have `sign` by the stored bounds, -1 if too large, otherwise 0."""
        for direction in (1, -1) if sign is Sign.zero else (1,):
            lower_bound, is_strict, summands = self._compute_lower_bound(polynomial, -direction)
            if (summands or not polynomial.degree) and (
                lower_bound > 0 or (lower_bound == 0 and (is_strict or sign is Sign.pos))
            ):
                return direction
        return 0

    def find_contradiction(self, constraint: Constraint) -> Constraint | None:
        """Return a contradiction that follows from `constraint` and the stored bounds, if there is one."""
        if not (direction := self.find_violation(constraint.polynomial, constraint.sign)):
            return None
        summands = self._compute_lower_bound(constraint.polynomial, -direction)[2]
        return sum_constraints(
            [constraint.scale(direction), *(bound.scale(coefficient) for bound, coefficient in summands)]
        )

    def _compute_lower_bound(self, polynomial: Polynomial, direction: int) -> _LowerBound:
        """Return the better lower bound on `direction * polynomial`: the stored one or the termwise sum."""
        constant_term = polynomial.constant_term * direction
        if not polynomial.degree:
            return constant_term, False, []
        scale, form = polynomial.get_primitive()
        stored = self.lower_bounds.get(form if scale * direction > 0 else -form)
        options: list[list[tuple[Constraint, Scalar]]] = [[(stored, abs(scale))]] if stored else []
        summands: list[tuple[Constraint, Scalar]] = []
        for monomial, coefficient in polynomial.terms.items() if len(form.terms) > 1 or form.degree > 1 else ():
            if monomial:
                if (bound := self._get_monomial_bound(monomial, 1 if coefficient * direction > 0 else -1)) is None:
                    break
                summands.append((bound, max(coefficient, -coefficient)))
        else:
            options += [summands] if summands else []
        candidates: list[_LowerBound] = [
            (
                constant_term - sum(c.polynomial.constant_term * w for c, w in option),
                any(c.sign is Sign.pos for c, _ in option),
                option,
            )
            for option in options
        ]
        return max(candidates, key=lambda entry: entry[:2], default=(0, False, []))

    def _get_monomial_bound(self, monomial: Monomial, direction: int) -> Constraint | None:
        stored = self.lower_bounds.get(Polynomial({monomial: direction}))
        if len(monomial) == 1 or (stored and stored.polynomial.constant_term < 0):
            return stored
        if (monomial, direction) not in self._product_bounds:
            self._product_bounds[monomial, direction] = self._compute_product_bound(monomial, direction)
        return max(filter(None, [stored, self._product_bounds[monomial, direction]]), key=_get_strength, default=None)

    def _compute_product_bound(self, monomial: Monomial, direction: int) -> Constraint | None:
        factors, sign = [], 1
        for atom in dict.fromkeys(monomial):
            atom_sign = self.prove_nonnegative(make_variable(atom)) or self.prove_nonnegative(-make_variable(atom))
            if atom_sign:
                factors += [atom_sign] * monomial.count(atom)
                sign *= int(atom_sign.polynomial.terms[atom,]) ** monomial.count(atom)
            elif monomial.count(atom) % 2:
                return None
            else:
                factors.append(make_square(make_variable(atom) ** (monomial.count(atom) // 2)))
        return reduce(Constraint.__mul__, factors) if sign == direction else None
