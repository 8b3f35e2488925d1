"""Solve a program that has parameters, at a point that the claim states or that solves the optimality equations."""

import itertools
from collections.abc import Iterator, Sequence
from functools import partial

from leanbridge.strategies.quantified.logic.proofs import Fact, make_assumption
from leanbridge.strategies.quantified.logic.terms import (
    ZERO,
    Term,
    get_free_variables,
    get_variable_name,
    iter_subterms,
    make_le,
    substitute,
)
from leanbridge.strategies.quantified.optimization.program import (
    Enclosure,
    FeasiblePoint,
    Point,
    Program,
    get_slack,
    make_point_equation,
)
from leanbridge.strategies.quantified.optimization.reasoning import (
    generalize,
    prove,
    split_conjuncts,
    try_in_order,
    try_method,
)
from leanbridge.strategies.quantified.optimization.univariate import differentiate_term
from leanbridge.strategies.quantified.witnesses.equations import solve_equation

_MAX_CANDIDATES = 6


def _generate_stated_points(program: Program) -> Iterator[Point]:
    """Yield the points that the goal equates with the coordinates of some program, in this one's parameters."""
    parameters = {get_variable_name(x): x for x in get_free_variables(program.to_term()) if not x.args}
    stated: dict[Term, dict[int, Term]] = {}
    for equation in (part for part in iter_subterms([program.problem.goal]) if part.op == "eq"):
        for atom, value in (equation.args, equation.args[::-1]):
            renaming = {x: parameters.get(get_variable_name(x), x) for x in get_free_variables(value)}
            if atom.op == "Program.coordinate" and set(renaming.values()) <= set(parameters.values()):
                stated.setdefault(atom.args[0], {})[atom.data] = substitute(value, renaming)
    for coordinates in stated.values():
        if sorted(coordinates) == list(range(len(program.variables))):
            yield [coordinates[index] for index in sorted(coordinates)]


def _generate_zeros(program: Program, variables: Point, equations: Sequence[Term]) -> Iterator[list[Term]]:
    """Yield values of `variables` at which all `equations` may be zero, by successive substitution."""
    if not variables:
        yield []
        return
    first, *rest = variables
    for equation in equations:
        for value in solve_equation(program.problem, first, equation, ZERO):
            remaining = [substitute(other, {first: value}) for other in equations if other is not equation]
            for values in _generate_zeros(program, rest, remaining):
                yield [substitute(value, dict(zip(rest, values, strict=True))), *values]


def _generate_stationary_points(program: Program) -> Iterator[Point]:
    problem, variables = program.problem, program.variables
    equations = [get_slack(c) for c in program.comparisons if c.op == "eq" and c.free_variables & set(variables)]
    for x in variables:
        if slope := try_method(problem, partial(differentiate_term, problem, program.objective, x)):
            factors = problem.ring.to_polynomial(slope).factorize()[1] if problem.ring.to_polynomial(slope) else []
            equations += (problem.ring.to_term(factor) for factor, _ in factors)
    yield from _generate_zeros(program, variables, equations)


def solve_parametric(program: Program, facts: Sequence[Fact], *, needs_point: bool) -> tuple[FeasiblePoint, Fact]:
    """Return a solution under `facts`, and that it is the only one or, unless `needs_point`, that none is better."""
    problem, other = program.problem, program.make_fresh_point()
    constraint = program.instantiate(program.constraint, other)
    context = [*facts, *split_conjuncts(problem, make_assumption(constraint))]

    def prove_candidate(point: Point) -> tuple[FeasiblePoint, Fact]:
        feasibility = prove(problem, program.instantiate(program.constraint, point), facts)
        value, other_value = (program.instantiate(program.objective, p) for p in (point, other))
        premises = [make_le(other_value, value)] if needs_point else []
        goal = make_point_equation(other, point) if needs_point else make_le(value, other_value)
        conclusion = prove(problem, goal, [*context, *map(make_assumption, premises)])
        return FeasiblePoint(point, feasibility, Enclosure()), generalize(other, [constraint, *premises], conclusion)

    candidates = itertools.chain(_generate_stated_points(program), _generate_stationary_points(program))
    return try_in_order(problem, (partial(prove_candidate, p) for p in itertools.islice(candidates, _MAX_CANDIDATES)))
