"""Evaluate terms on NumPy arrays of points, and select the branches of piecewise terms."""

import operator
from collections.abc import Callable, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from leanbridge.numerics.real_functions import REAL_FUNCTIONS
from leanbridge.numerics.values import ResourceLimitError
from leanbridge.strategies.quantified.logic.evaluation import approximate_term, parse_definition
from leanbridge.strategies.quantified.logic.problem import Problem
from leanbridge.strategies.quantified.logic.terms import COMPARISONS, Term, iter_subterms
from leanbridge.strategies.quantified.optimization.program import Point, get_slack

type Floats = NDArray[np.float64]
_OPERATIONS: dict[str, Callable[..., Any]] = {
    **{name: getattr(np, name) for name in (*REAL_FUNCTIONS, "abs", "floor", "pow", "mod")},
    **{name: getattr(operator, name) for name in ("add", "sub", "mul", "neg", "eq", "le", "lt")},
    **{"div": np.divide, "inv": np.reciprocal, "floorDiv": np.floor_divide, "max": np.maximum, "min": np.minimum},
    **{"And": np.logical_and, "Or": np.logical_or, "Not": np.logical_not, "Iff": operator.eq, "ite": np.where},
    "implies": lambda premise, conclusion: np.logical_or(np.logical_not(premise), conclusion),
    "IsInt": lambda x: np.floor(x) == x,
}


def expand_definitions(problem: Problem, term: Term) -> Term:
    """Return `term` with its abbreviations expanded, and each `if` as a node `ite`, which no proof may contain."""
    expanded: dict[Term, Term] = {}
    for subterm in iter_subterms([term], lambda part: bool(part.free_variables)):
        if not subterm.free_variables:
            expanded[subterm] = subterm
        elif (definition := problem.get_definition(subterm)) and definition.kind == "choice":
            (condition, then), (_, otherwise) = parse_definition(definition.fact.instantiate(*subterm.args).formula)[1]
            expanded[subterm] = expand_definitions(problem, Term("ite", condition, then, otherwise))
        elif (expansion := problem.expand_abbreviation(subterm)) is not subterm:
            expanded[subterm] = expand_definitions(problem, expansion)
        else:
            expanded[subterm] = subterm.with_args(expanded[arg] for arg in subterm.args)
    return expanded[term]


def compile_term(problem: Problem, term: Term, variables: Point) -> Callable[[Floats], Floats]:
    """Return `term` as a function of an array whose first axis indexes `variables`. A truth value is 0 or 1."""
    root = expand_definitions(problem, term)
    constants: dict[Term, Any] = {}
    steps = []
    for subterm in iter_subterms([root], lambda part: bool(part.free_variables)):
        if not subterm.free_variables:
            value = approximate_term(problem, subterm)
            constants[subterm] = np.float64(np.nan if value is None or abs(value) > 1e300 else value)
        elif subterm.op in _OPERATIONS or subterm.op == "npow":
            steps.append(subterm)
        elif subterm not in variables:
            raise ResourceLimitError(f"`{subterm.op}` cannot be evaluated in floating point")

    def evaluate_points(points: Floats) -> Floats:
        problem.budget.spend(1 + len(steps) * (1 + points[0].size // 500) // 4)
        values = constants | dict(zip(variables, points, strict=True))
        with np.errstate(all="ignore"):
            for step in steps:
                operands = [values[arg] for arg in step.args]
                values[step] = operands[0] ** step.data if step.op == "npow" else _OPERATIONS[step.op](*operands)
        return np.broadcast_to(values[root], points.shape[1:]).astype(float)

    return evaluate_points


def select_branches(
    problem: Problem, term: Term, variables: Point, point: Sequence[float], tolerance: float = 0
) -> tuple[Term, list[Term]]:
    """Return the smooth term that equals `term` at `point`, and the switches within `tolerance` of zero there."""
    selected: dict[Term, Term] = {}
    switches = []

    def evaluate_at_point(part: Term) -> float:
        return float(compile_term(problem, part, variables)(np.array(point, dtype=float)))

    root = expand_definitions(problem, term)
    for subterm in iter_subterms([root], lambda part: bool(part.free_variables)):
        if not subterm.free_variables:
            selected[subterm] = subterm
            continue
        args = [selected[arg] for arg in subterm.args]
        selected[subterm], switch = subterm.with_args(args), None
        if subterm.op == "ite":
            selected[subterm] = args[1 if evaluate_at_point(args[0]) else 2]
            switch = get_slack(args[0]) if args[0].op in COMPARISONS else None
        elif subterm.op in ("abs", "max", "min"):
            first, second = (args[0], -args[0]) if subterm.op == "abs" else args
            switch = first - second
            selected[subterm] = first if (evaluate_at_point(switch) >= 0) != (subterm.op == "min") else second
        if switch and abs(evaluate_at_point(switch)) < tolerance:
            switches.append(switch)
    return selected[root], switches
