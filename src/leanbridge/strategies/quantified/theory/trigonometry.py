"""What the search knows of the trigonometric functions, beyond the rules that it finds by name."""

import math
from collections.abc import Iterator
from fractions import Fraction

from leanbridge.strategies.quantified.logic.evaluation import approximate_term
from leanbridge.strategies.quantified.logic.problem import Problem
from leanbridge.strategies.quantified.logic.proofs import Fact, prove_by_evaluation
from leanbridge.strategies.quantified.logic.terms import PI, Term, make_eq, make_number

SINUSOIDS = ("sin", "cos")
STANDARD_ANGLES = tuple(PI * make_number(Fraction(k, 12)) for k in (12, 6, 3, 2, 4, 24, 18, -6, -12))


def enclose_sinusoid(name: str, interval: tuple[float, float]) -> tuple[float, float]:
    """Return a floating-point enclosure of the sinusoid `name` on `interval`."""
    if not (radius := (interval[1] - interval[0]) / 2) < 2:
        return -1, 1
    middle = getattr(math, name)(interval[0] + radius)
    return max(-1, middle - radius), min(1, middle + radius)


def _find_simple_fraction(problem: Problem, term: Term, max_denominator: int) -> Term | None:
    if (approximation := approximate_term(problem, term)) is None:
        return None
    rational = approximation.limit_denominator(max_denominator)
    return make_number(rational) if abs(approximation - rational) < Fraction(1, 10**50) else None


def generate_trig_facts(problem: Problem, atom: Term) -> Iterator[Fact]:
    """Yield the exact value of a closed `atom` at a standard angle, and the relation between `atan` and a sinusoid."""
    if atom.op in SINUSOIDS and atom.args[0].op == "atan":
        yield problem.instantiate_rule("atan_tangent", *atom.args[0].args)
    if atom.free_variables:
        return
    if atom.op == "atan" and (multiple := _find_simple_fraction(problem, atom / PI, 12)):
        yield prove_by_evaluation(make_eq(atom, multiple * PI))
    for term in (atom, atom**2) if atom.op in SINUSOIDS else ():
        if value := _find_simple_fraction(problem, term, 4):
            yield prove_by_evaluation(make_eq(term, value))
            return
