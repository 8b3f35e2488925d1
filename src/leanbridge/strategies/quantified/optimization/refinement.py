"""Refine a floating-point solution by Newton's method on the Karush-Kuhn-Tucker equations, and identify it."""

import math
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from fractions import Fraction

import flint
import numpy as np
lazy import mpmath

from leanbridge.strategies.quantified.algebra.polynomials import from_flint, to_flint
from leanbridge.strategies.quantified.logic.evaluation import approximate_term
from leanbridge.strategies.quantified.logic.problem import Problem
from leanbridge.strategies.quantified.logic.proofs import HOLE
from leanbridge.strategies.quantified.logic.terms import ONE, PI, Term, iter_subterms, make_number, substitute
from leanbridge.strategies.quantified.optimization.floats import compile_term, select_branches
from leanbridge.strategies.quantified.optimization.program import Program, compute_degree, get_slack
from leanbridge.strategies.quantified.optimization.reasoning import require_result

type Vector = Sequence[Fraction]
ACCURACY = Fraction(1, 10**42)  # of a refined coordinate, relative to 1 or to its size
_DIFFERENCE_STEP = Fraction(1, 10**25)
_ROUNDING_SCALE = 10**55
_RATIONAL_OPERATORS = frozenset("number var add sub mul div neg npow eq le lt".split())
_MAX_CUBE_HEIGHT = 100  # for a larger radicand, an enclosure is easier to reason about than the cube root
_MAX_NEWTON_STEPS = 9


@dataclass(frozen=True)
class Location:
    """What a numerical search found. With no `points`, the objective may decrease along a direction or to a limit."""

    points: Sequence[Vector] = field(default_factory=list)  # each attains the minimum
    is_exact: bool = False
    directions: Sequence[Vector] = field(default_factory=list)
    limits: Sequence[Vector] = field(default_factory=list)


def evaluate_at(program: Program, term: Term, point: Vector) -> Fraction:
    """Return the value of `term` at `point`, to about 70 digits. A truth value is 0 or 1."""
    return require_result(approximate_term(program.problem, term, dict(zip(program.variables, point, strict=True))))


def solve_linear_system(rows: Sequence[Vector]) -> list[Fraction]:
    """Return a solution, with each free unknown 0, of the system whose augmented matrix is `rows`."""
    reduced, rank = flint.fmpq_mat([[to_flint(entry) for entry in row] for row in rows]).rref()
    solution = [Fraction(0)] * len(rows[0])
    for row in reduced.tolist()[:rank]:
        solution[next(index for index, entry in enumerate(row) if entry)] = from_flint(row[-1])
    return require_result(None if solution[-1] else solution[:-1])


def _shift(point: Vector, index: int, step: Fraction) -> list[Fraction]:
    return [x + step if position == index else x for position, x in enumerate(point)]


def compute_gradient(program: Program, term: Term, point: Vector) -> list[Fraction]:
    """Return central differences, which are exact for a quadratic."""
    step = _DIFFERENCE_STEP
    return [
        (
            evaluate_at(program, term, _shift(point, index, step))
            - evaluate_at(program, term, _shift(point, index, -step))
        )
        / (2 * step)
        for index in range(len(point))
    ]


def is_rational_quadratic(objective: Term, constraints: Sequence[Term]) -> bool:
    """Whether these form a quadratic program with rational coefficients, which one Newton step solves exactly."""
    is_rational = all(part.op in _RATIONAL_OPERATORS for part in iter_subterms([objective, *constraints]))
    return is_rational and compute_degree(objective) <= 2 and all(compute_degree(term) <= 1 for term in constraints)


def _solve_kkt_equations(program: Program, objective: Term, active: list[Term], point: Vector) -> Vector | None:
    """Find a point near `point` where each of `active` is zero and `objective` is stationary subject to that."""
    ring, size = program.problem.ring, len(point)
    is_quadratic = is_rational_quadratic(objective, active)
    if is_quadratic:
        objective = ring.to_term(ring.to_polynomial(objective))
    for _ in range(_MAX_NEWTON_STEPS):
        normals = [compute_gradient(program, term, point) for term in active]
        lagrangian = objective
        gradient = compute_gradient(program, objective, point)
        if any(compute_degree(term) > 1 for term in active):
            multipliers = np.linalg.lstsq(np.array(normals, dtype=float).T, np.array(gradient, dtype=float))[0]
            for multiplier, term in zip(multipliers, active, strict=True):
                lagrangian -= make_number(Fraction(multiplier)) * term
        center = gradient if lagrangian is objective else compute_gradient(program, lagrangian, point)
        rows = []
        for index in range(size):
            shifted = compute_gradient(program, lagrangian, _shift(point, index, _DIFFERENCE_STEP))
            hessian_row = [(after - before) / _DIFFERENCE_STEP for before, after in zip(center, shifted, strict=True)]
            rows.append([*hessian_row, *(normal[index] for normal in normals), -gradient[index]])
        for term, normal in zip(active, normals, strict=True):
            rows.append([*normal, *[Fraction(0)] * len(active), -evaluate_at(program, term, point)])
        step = solve_linear_system(rows)[:size]
        point = [x + dx for x, dx in zip(point, step, strict=True)]
        if is_quadratic:
            return point
        if max(map(abs, point)) > 1e15:
            return None
        point = [Fraction(round(x * _ROUNDING_SCALE), _ROUNDING_SCALE) for x in point]
        if all(abs(dx) < ACCURACY * (1 + abs(x)) for x, dx in zip(point, step, strict=True)):
            return point
    return None


def find_active_constraints(program: Program, point: Sequence[float], tolerance: float) -> list[Term]:
    """Return the comparisons whose two sides agree at `point` within the relative `tolerance`."""
    active = []
    for comparison in program.comparisons:
        left, right = (
            compile_term(program.problem, side, program.variables)(np.array(point, dtype=float))
            for side in comparison.args
        )
        if comparison.op == "eq" or abs(right - left) <= tolerance * (1 + abs(left)):
            active.append(comparison)
    return active


def refine_point(program: Program, start: Sequence[float], tolerance: float) -> Vector | None:
    """Return the stationary point near `start`, subject to the constraints and kinks within `tolerance` of it."""
    problem, variables = program.problem, program.variables
    objective, active = select_branches(problem, program.objective, variables, start, tolerance)
    for comparison in find_active_constraints(program, start, tolerance):
        slack, switches = select_branches(problem, get_slack(comparison), variables, start, tolerance)
        active += [slack, *switches]
    point = [Fraction(f"{x:.9g}") for x in start]
    return _solve_kkt_equations(program, objective, list(dict.fromkeys(active)), point)


def find_rational(value: Fraction) -> Fraction | None:
    """Return the fraction of moderate denominator that agrees with the refined `value`."""
    nearest = value.limit_denominator(10**15)
    return nearest if abs(nearest - value) < ACCURACY * (1 + abs(value)) else None


def _make_square_root(radicand: Fraction) -> Term:
    """Return `sqrt(radicand)` as a rational multiple of the root of an integer with no small square factor."""
    integer, multiplier = radicand.numerator * radicand.denominator, Fraction(1, radicand.denominator)
    for factor in range(2, min(1000, math.isqrt(integer)) + 1):
        while integer % factor**2 == 0:
            integer, multiplier = integer // factor**2, multiplier * factor
    return make_number(multiplier) * Term("sqrt", make_number(integer))


def _generate_quadratic_irrationals(value: Fraction) -> Iterator[Term]:
    """Yield both roots of a quadratic with small integer coefficients that vanishes at `value`."""
    context = mpmath.MPContext()
    context.dps = 45
    polynomial = context.findpoly(context.mpf(value.numerator) / value.denominator, 2, maxcoeff=10**8, maxsteps=300)
    if polynomial and len(polynomial) == 3 and polynomial[0]:
        a, b, c = polynomial
        if b * b > 4 * a * c:
            center, offset = make_number(Fraction(-b, 2 * a)), _make_square_root(Fraction(b * b - 4 * a * c, 4 * a * a))
            yield from (center + offset, center - offset)


def _generate_closed_forms(problem: Problem, value: Fraction) -> Iterator[Term]:
    """Yield terms that may equal the positive `value`."""
    if square := find_rational(value**2):
        yield _make_square_root(square)
    number = make_number(value)
    # Each term in `HOLE` inverts the function that is applied to `number` beside it.
    inverses = [(number / PI, HOLE * PI), (Term("log", number), Term("exp", HOLE))]
    inverses += [(Term("exp", number), Term("log", HOLE))] if value < 30 else []
    for image, inverse in inverses:
        if rational := find_rational(require_result(approximate_term(problem, image))):
            yield substitute(inverse, {HOLE: make_number(rational)})
    cube = find_rational(value**3)
    if cube and cube.numerator * cube.denominator <= _MAX_CUBE_HEIGHT:
        yield Term("pow", make_number(cube), ONE / 3)
    yield from _generate_quadratic_irrationals(value)
    yield from (Term("sqrt", radicand) for radicand in _generate_quadratic_irrationals(value**2))


def find_closed_form(
    problem: Problem, value: Fraction, candidates: Iterable[Term], *, allow_any_rational: bool
) -> Term | None:
    """Return a closed term that agrees with the refined `value`. `candidates` are preferred to irrational guesses."""
    if (rational := find_rational(value)) is not None or allow_any_rational:
        return make_number(value if allow_any_rational or rational is None else rational)
    for source in (candidates, _generate_closed_forms(problem, abs(value))):
        for term in source:
            approximation = approximate_term(problem, term)
            if approximation and abs(abs(approximation) - abs(value)) < 100 * ACCURACY * (1 + abs(value)):
                return term if (approximation > 0) == (value > 0) else -term
    return None
