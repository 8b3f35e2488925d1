"""Locate the solutions of a program numerically: on a grid for one variable, and by SLSQP for several."""

import itertools
import math
import warnings
from collections.abc import Callable, Iterator, Sequence
from fractions import Fraction
from functools import partial
from typing import Any

import numpy as np
lazy from scipy.optimize import minimize

from leanbridge.strategies.quantified.logic.terms import Term, make_conjunction
from leanbridge.strategies.quantified.optimization.floats import Floats, compile_term
from leanbridge.strategies.quantified.optimization.linear_programs import is_piecewise_linear, locate_linear
from leanbridge.strategies.quantified.optimization.program import Program, compute_degree, get_slack
from leanbridge.strategies.quantified.optimization.refinement import (
    ACCURACY,
    Location,
    Vector,
    evaluate_at,
    is_rational_quadratic,
    refine_point,
)

_MAX_LOCAL_MINIMA = 6
_START_COUNT = 6
_INTEGER_SCAN_RADIUS = 130
_FAR = 1e7  # a coordinate of this size suggests divergence
_PENALTY = 1e30  # in place of a value that is not finite
_REFINEMENT_STEPS = 400_000


def find_bounds(program: Program, variable: Term) -> tuple[float, float]:
    """Return the bounds that the linear comparisons in `variable` alone give it."""
    low, high = -math.inf, math.inf
    for comparison in program.comparisons:
        if comparison.free_variables == {variable} and compute_degree(comparison) == 1 and comparison.op != "eq":
            offset, total = compile_term(program.problem, get_slack(comparison), [variable])(np.array([[0.0, 1.0]]))
            if slope := total - offset:
                low, high = (max(low, -offset / slope), high) if slope > 0 else (low, min(high, -offset / slope))
    return low, high


def make_grid(low: float, high: float) -> Floats:
    """Return ascending points of `[low, high]`: evenly spaced, and geometrically spaced around 0 and each end."""
    offsets = np.geomspace(1e-7, 1e9, 800)
    centers = [center for center in (0.0, low, high) if math.isfinite(center)]
    start = low if math.isfinite(low) else min(high, 0) - 20
    even = np.linspace(start, high if math.isfinite(high) else max(start, 0) + 20, 1601)
    points = np.concatenate([even, *(center + sign * offsets for center in centers for sign in (-1, 1))])
    return np.unique(points[(low <= points) & (points <= high)])


def _scan_grid(program: Program) -> list[Sequence[float]]:
    """Return the best local minima of one variable. An equation takes the place of the objective."""
    compile_function = partial(compile_term, program.problem, variables=program.variables)
    equation = next((comparison for comparison in program.comparisons if comparison.op == "eq"), None)
    others = [c for c in program.conjuncts if c is not equation and c.op != "IsInt"]
    is_feasible = compile_function(make_conjunction(others))
    objective = compile_function(Term("abs", get_slack(equation)) if equation else program.objective)

    def evaluate_grid(points: Floats) -> Floats:
        values = objective(points[None])
        return np.where((is_feasible(points[None]) > 0) & ~np.isnan(values), values, np.inf)

    grid = make_grid(*find_bounds(program, program.variables[0]))
    values = np.pad(evaluate_grid(grid), 1, constant_values=np.inf)
    indexes = np.flatnonzero((values[1:-1] < values[:-2]) & (values[1:-1] <= values[2:]))
    minima = []
    for index in sorted(indexes, key=lambda index: (abs(grid[index]) > 1e3, values[index + 1]))[:40]:
        cell, best = grid, index
        for _ in range(7):
            cell = np.union1d(np.linspace(cell[max(best - 1, 0)], cell[min(best + 1, len(cell) - 1)], 40), cell[best])
            best = np.argmin(cell_values := evaluate_grid(cell))
        minima.append((float(f"{round(cell_values[best], 7):.7g}"), abs(cell[best]), cell[best]))
    return [[x] for _, _, x in sorted(minima)[:_MAX_LOCAL_MINIMA]]


def _make_finite(function: Callable[[Floats], Floats], scale: float = 1) -> dict[str, Any]:
    """Return `function / scale` and its gradient by central differences, under SciPy's names."""

    def compute_gradient(point: Floats) -> Floats:
        steps = 1e-6 * np.maximum(np.abs(point), 1e-3)
        after, before = (function(point[:, None] + sign * np.diag(steps)) for sign in (1, -1))
        center = function(point)
        is_inside = np.isfinite(after) & np.isfinite(before)
        one_sided = np.where(np.isfinite(after), after - center, center - before)
        return np.asarray(np.nan_to_num(np.where(is_inside, (after - before) / 2, one_sided) / steps / scale))

    def compute_value(point: Floats) -> float:
        return float(np.nan_to_num(function(point) / scale, nan=_PENALTY, posinf=_PENALTY, neginf=-_PENALTY))

    return {"fun": compute_value, "jac": compute_gradient}


def _run_slsqp(program: Program) -> list[Sequence[float]]:
    """Return the feasible results of several seeded starts, best first."""
    compile_function = partial(compile_term, program.problem, variables=program.variables)
    objective = compile_function(program.objective)
    low, high = np.array([find_bounds(program, variable) for variable in program.variables]).T
    margin = np.where(low < high, 1e-10, 0)
    constraints = [
        {"type": "eq" if comparison.op == "eq" else "ineq", **_make_finite(compile_function(get_slack(comparison)))}
        for comparison in program.comparisons
    ]
    generator, results = np.random.default_rng(0), []
    for spread in np.geomspace(0.3, 30, _START_COUNT):
        offsets = spread * generator.normal(size=len(low))
        point = np.where(
            np.isfinite(low), low + abs(offsets), np.where(np.isfinite(high), high - abs(offsets), offsets)
        )
        point = np.where(np.isfinite(high - low), low + (high - low) * generator.random(len(low)), point)
        for _ in range(2):  # the second run rescales the objective
            scale = float(np.clip(np.linalg.norm(_make_finite(objective)["jac"](point)), 1e-4, 1e12))
            point = minimize(
                x0=point,
                **_make_finite(objective, scale),
                method="SLSQP",
                bounds=list(zip(low + margin, high - margin, strict=True)),
                constraints=constraints,
                options={"maxiter": 120, "ftol": 1e-14},
            ).x
        slacks = [(c["fun"](point), c["type"]) for c in constraints]
        violation = max((abs(slack) if kind == "eq" else -slack for slack, kind in slacks), default=0)
        if violation < 1e-5 * (1 + np.abs(point).max()) and np.isfinite(point).all():
            results.append((_make_finite(objective)["fun"](point), point.tolist()))
    distinct: list[Sequence[float]] = []
    for _, candidate in sorted(results):
        if not any(np.allclose(candidate, other, rtol=1e-3, atol=1e-4) for other in distinct):
            distinct.append(candidate)
    return distinct


def _is_feasible(program: Program, point: Vector, *, allow_boundary: bool = False) -> bool:
    """Whether `point` satisfies the constraint, up to the accuracy of a refined point."""
    for conjunct in program.conjuncts:
        if conjunct not in program.comparisons:
            is_satisfied = bool(evaluate_at(program, conjunct, point))
        else:
            slack, error = evaluate_at(program, get_slack(conjunct), point), ACCURACY * 10**12
            is_strict = conjunct.op == "lt" and not allow_boundary
            is_satisfied = abs(slack) < error if conjunct.op == "eq" else slack > (error if is_strict else -error)
        if not is_satisfied:
            return False
    return True


def _generate_refinements(program: Program, start: Sequence[float]) -> Iterator[Vector]:
    for tolerance in (1e-6, 1e-3, 1e-9):
        refine = partial(refine_point, program, start, tolerance)
        if point := program.problem.budget.run_with_limit(_REFINEMENT_STEPS, refine):
            yield point
    rounded = [Fraction(x).limit_denominator(100) for x in start]  # for a degenerate minimum, as of `x^4`
    if np.allclose(np.array(rounded, dtype=float), start, rtol=0, atol=2e-3) and max(map(abs, start)) < 30:
        yield rounded


def _select_best(program: Program, points: Sequence[Vector]) -> list[Vector]:
    """Return the distinct `points` of least objective."""
    values = [evaluate_at(program, program.objective, point) for point in points]
    best: list[Vector] = []
    for point, value in zip(points, values, strict=True):
        is_new = all(max(abs(a - b) for a, b in zip(point, other, strict=True)) > 1e-20 for other in best)
        if is_new and value - min(values) < ACCURACY * 10**12:
            best.append(point)
    return best


def _find_local_minima(program: Program) -> list[Sequence[float]]:
    with warnings.catch_warnings(action="ignore"):  # SLSQP warns when it clips a step to the bounds
        return _scan_grid(program) if len(program.variables) == 1 else _run_slsqp(program)


def _locate_integers(program: Program) -> Location:
    """Evaluate the integer points near the minima of the relaxation, and for one variable those near 0."""
    starts = program.problem.budget.run_with_limit(_REFINEMENT_STEPS, lambda: _find_local_minima(program)) or []
    radius = 2 if len(program.variables) <= 4 else 0
    points: list[Vector] = []
    for start in starts:
        ranges = [range(math.floor(x) - radius, math.ceil(x) + radius + 1) for x in start if abs(x) < _FAR]
        if len(ranges) == len(start):
            points += (list(map(Fraction, point)) for point in itertools.islice(itertools.product(*ranges), 2000))
    if len(program.variables) == 1:
        points += ([Fraction(x)] for x in range(-_INTEGER_SCAN_RADIUS, _INTEGER_SCAN_RADIUS + 1))
    best = _select_best(program, [point for point in points if evaluate_at(program, program.constraint, point)])
    has_diverged = bool(starts) and max(map(abs, starts[0])) >= _FAR and program.objective.free_variables
    return Location([] if has_diverged else best, is_exact=True, directions=_guess_directions(starts))


def _guess_directions(starts: Sequence[Sequence[float]]) -> list[Vector]:
    return [[Fraction(x / max(map(abs, start))).limit_denominator(10) for x in start] for start in starts if any(start)]


def locate_solutions(program: Program) -> Location:
    """Search for the points of least objective."""
    if is_piecewise_linear(program):
        return locate_linear(program)
    if len(program.integer_variables) == len(program.variables):
        return _locate_integers(program)
    starts = _find_local_minima(program)
    objective = compile_term(program.problem, program.objective, program.variables)
    values = [float(objective(np.array(start))) for start in starts]
    least = min(values, default=0)
    threshold = least + 1e-4 * (1 + abs(least)) if math.isfinite(least) else -_PENALTY
    points, limits = [], []
    for start, value in zip(starts, values, strict=True):
        for point in _generate_refinements(program, start) if value <= threshold else ():
            if _is_feasible(program, point) and evaluate_at(program, program.objective, point) <= threshold:
                points.append(point)
                break
            if _is_feasible(program, point, allow_boundary=True):
                limits.append([x.limit_denominator(10**9) for x in point])
    is_quadratic = is_rational_quadratic(program.objective, program.conjuncts)
    return Location(_select_best(program, points), is_quadratic, _guess_directions(starts), limits)
