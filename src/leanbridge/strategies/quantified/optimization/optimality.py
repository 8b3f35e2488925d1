"""Prove that a located point is optimal, or the only solution, by the first method that applies."""

import math
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial, reduce

from leanbridge.numerics.values import ResourceLimitError
from leanbridge.strategies.quantified.logic.evaluation import approximate_term
from leanbridge.strategies.quantified.logic.proofs import (
    HOLE,
    Fact,
    conjoin_facts,
    make_assumption,
    rewrite_fact,
)
from leanbridge.strategies.quantified.logic.terms import (
    ZERO,
    Term,
    make_conjunction,
    make_eq,
    make_le,
    substitute,
)
from leanbridge.strategies.quantified.optimization import reasoning, univariate
from leanbridge.strategies.quantified.optimization.convexity import (
    Tangent,
    TangentProver,
    decompose_term,
    deduce_equations,
)
from leanbridge.strategies.quantified.optimization.existence import enclose_convex_solution
from leanbridge.strategies.quantified.optimization.location import locate_solutions
from leanbridge.strategies.quantified.optimization.program import (
    Enclosure,
    FeasiblePoint,
    Point,
    Program,
    UniqueSolution,
    compute_degree,
    get_slack,
    make_point_equation,
)
from leanbridge.strategies.quantified.optimization.reasoning import (
    QUICK_STEPS,
    generalize,
    prove,
    require_result,
    split_conjuncts,
    try_in_order,
)
from leanbridge.strategies.quantified.optimization.refinement import (
    Vector,
    evaluate_at,
    find_active_constraints,
    find_closed_form,
    find_rational,
)
from leanbridge.strategies.quantified.optimization.transforms import Transform, list_transforms
from leanbridge.strategies.quantified.witnesses.equations import solve_equation

_LAST_RESORT_STEPS = 800_000
_MAX_CONVEX_HINT_DIGITS = 21  # `Hints.digits` for a figure that the enclosure of a convex program can decide


@dataclass(frozen=True)
class Hints:
    """What the claim says of the solution: closed terms that may be coordinates, and the digits that it needs."""

    closed_terms: Sequence[Term]
    digits: int


@dataclass(frozen=True)
class OptimalitySearch:
    """The proofs about the point of `program` that is approximately, or if `is_exact` precisely, `approximation`."""

    program: Program
    approximation: Vector
    is_exact: bool
    hints: Hints

    def find_closed_point(self) -> FeasiblePoint | None:
        """Return the point in closed form, if one is recognized."""
        problem = self.program.problem
        point = [
            find_closed_form(problem, x, self.hints.closed_terms, allow_any_rational=self.is_exact)
            for x in self.approximation
        ]
        if None in point:
            return None
        closed = list(filter(None, point))
        return FeasiblePoint(
            closed, prove(problem, self.program.instantiate(self.program.constraint, closed)), Enclosure()
        )

    def find_point(self) -> FeasiblePoint:
        """Return the point in closed form or, for one variable, enclosed."""
        if closed := self.find_closed_point():
            return closed
        if len(self.approximation) > 1:
            raise ResourceLimitError("the point has no closed form")
        return univariate.enclose_solution(self.program, self.approximation[0], self.hints.digits)

    def _assume_feasible(self) -> tuple[list[Term], Term, list[Fact]]:
        other = self.program.make_fresh_point()
        constraint = self.program.instantiate(self.program.constraint, other)
        return other, constraint, split_conjuncts(self.program.problem, make_assumption(constraint))

    def _prove_tangents(self, point: Point, other: Point, facts: Sequence[Fact]) -> tuple[list[Tangent], list[Fact]]:
        """Return the tangents of the objective and of the active constraints at `point`, and their bounds."""
        program, prover = self.program, TangentProver(self.program, self.approximation)
        active = find_active_constraints(program, list(map(float, self.approximation)), 1e-12)
        functions = [program.objective, *(-get_slack(comparison) for comparison in active)]
        terms = [term for function in functions for term in decompose_term(program, function)]
        tangents = require_result(prover.prove_tangents(terms, point, other, facts) or None)
        return tangents, [fact for tangent in tangents for fact in prover.simplify_slope(tangent)]

    def _bound_by_simplified_value(self, goal: Term, facts: Sequence[Fact]) -> Fact:
        """Prove `value <= objective` by the general search, with `value` in its simplest closed form."""
        problem, (value, objective) = self.program.problem, goal.args
        approximation = None if value.free_variables else approximate_term(problem, value)
        closed = (
            None if approximation is None else find_closed_form(problem, approximation, [], allow_any_rational=False)
        )
        if closed is None:
            return prove(problem, goal, facts, _LAST_RESORT_STEPS)
        bound = prove(problem, make_le(closed, objective), facts, _LAST_RESORT_STEPS)
        return prove(problem, goal, [bound, prove(problem, make_eq(value, closed))])

    def prove_lower_bound(self, candidate: FeasiblePoint) -> Fact:
        """Prove that no feasible point is better than `candidate`."""
        program, problem = self.program, self.program.problem
        other, constraint, facts = self._assume_feasible()
        goal = make_le(*(program.instantiate(program.objective, point) for point in (candidate.point, other)))
        methods = [
            lambda: reasoning.prove_by_linear_arithmetic(problem, goal, facts),
            lambda: (
                prove(problem, goal, [*facts, *self._prove_tangents(candidate.point, other, facts)[1]], QUICK_STEPS)
                if len(other) > 1
                else None
            ),
            lambda: self._bound_by_simplified_value(goal, facts),
        ]
        return generalize(other, [constraint], try_in_order(problem, methods))

    def _prove_unique(
        self, candidate: FeasiblePoint, method: Callable[[FeasiblePoint, Point, list[Fact]], Fact]
    ) -> UniqueSolution:
        """`method` proves that a point is the candidate, from its constraint and, last, its objective."""
        other, constraint, facts = self._assume_feasible()
        is_as_good = make_le(*(self.program.instantiate(self.program.objective, p) for p in (other, candidate.point)))
        equality = method(candidate, other, [*facts, make_assumption(is_as_good)])
        uniqueness = generalize(other, [constraint, is_as_good], equality)
        return UniqueSolution(candidate.point, candidate.feasibility, candidate.enclosure, uniqueness)

    def _equate_by_search(self, steps: int, candidate: FeasiblePoint, other: Point, facts: list[Fact]) -> Fact:
        equations: list[Fact] = []
        for x, value in zip(other, candidate.point, strict=True):
            equations.append(prove(self.program.problem, make_eq(x, value), [*facts, *equations], steps))
        return conjoin_facts([*equations, reasoning.TRUTH])

    def _equate_by_derivatives(self, candidate: FeasiblePoint, other: Point, facts: list[Fact]) -> Fact:
        return conjoin_facts(
            [univariate.prove_only_solution(self.program, candidate, other[0], facts), reasoning.TRUTH]
        )

    def _equate_by_tangents(self, candidate: FeasiblePoint, other: Point, facts: list[Fact]) -> Fact:
        tangents, bounds = self._prove_tangents(candidate.point, other, facts[:-1])
        # If the tangents do not show that the point is optimal, this fails sooner than each equation would.
        prove(self.program.problem, make_le(*reversed(facts[-1].formula.args)), [*facts[:-1], *bounds], QUICK_STEPS)
        equations = deduce_equations(self.program.problem, tangents, [*facts, *bounds])
        return self._equate_by_search(QUICK_STEPS, candidate, other, [*equations, *facts])

    def _generate_eliminations(self) -> Iterator[tuple[int, Term]]:
        """Yield a coordinate and its value in the others: by an active constraint, or else where it is stationary."""
        program, problem = self.program, self.program.problem
        active = find_active_constraints(program, list(map(float, self.approximation)), 1e-12)
        equations = [
            (comparison.args, index) for comparison in active for index in reversed(range(len(program.variables)))
        ]
        for index, x in enumerate(program.variables):
            differentiate = partial(univariate.differentiate_term, problem, program.objective, x)
            if slope := problem.budget.run_with_limit(QUICK_STEPS, differentiate):
                factors = problem.ring.to_polynomial(slope).factorize()[1]
                equations += [((problem.ring.to_term(factor), ZERO), index) for factor, _ in factors]
        for sides, index in equations:
            for value in solve_equation(problem, program.variables[index], *sides):
                if abs(evaluate_at(program, value, self.approximation) - self.approximation[index]) < 1e-20:
                    yield index, value

    def _solve_by_elimination(self, index: int, value: Term) -> UniqueSolution:
        """Show that moving coordinate `index` to `value` improves a point, and solve the program in the others."""
        program, problem, at = self.program, self.program.problem, self.program.instantiate
        other, constraint, facts = self._assume_feasible()
        moved = [at(value, other) if position == index else x for position, x in enumerate(other)]
        is_moved = make_eq(other[index], moved[index])
        objectives = at(program.objective, moved), at(program.objective, other)
        touches = make_le(*objectives[::-1])
        strictness = generalize(
            [], [touches], prove(problem, is_moved, [*facts, make_assumption(touches)], QUICK_STEPS * 2)
        )
        improvement = reasoning.prove_weak_inequality(problem, strictness)

        def drop_coordinate[Entry](entries: Sequence[Entry]) -> list[Entry]:
            return [*entries[:index], *entries[index + 1 :]]

        replacement = {program.variables[index]: value}
        variables = drop_coordinate(program.variables)
        kept = [c for c in program.conjuncts if program.variables[index] not in c.free_variables]
        for conjunct in [substitute(c, replacement) for c in program.conjuncts if c not in kept]:
            is_implied = partial(prove, problem, conjunct, list(map(make_assumption, kept)), QUICK_STEPS)
            if not problem.budget.run_with_limit(QUICK_STEPS, is_implied):
                kept.append(conjunct)
        reduced = Program(problem, variables, make_conjunction(kept), substitute(program.objective, replacement))
        moved_feasibility = prove(problem, at(reduced.constraint, other), facts, QUICK_STEPS)
        inner = OptimalitySearch(reduced, drop_coordinate(self.approximation), self.is_exact, self.hints).prove_unique()
        point = [*inner.point[:index], reduced.instantiate(value, inner.point), *inner.point[index:]]
        is_as_good = make_assumption(make_le(objectives[1], at(program.objective, point)))
        rest = inner.uniqueness.instantiate(*drop_coordinate(other)).apply(moved_feasibility)
        equations = split_conjuncts(problem, reasoning.prove_premises(problem, rest, [is_as_good, improvement]))
        # With the other coordinates in place, the moved point is the solution, so the move was no improvement.
        equal_objectives = _substitute_equations(reasoning.prove_reflexivity(objectives[0]), equations)
        position = reasoning.prove_premises(problem, strictness, [is_as_good, equal_objectives])
        equations.append(_substitute_equations(position, equations))
        equality = prove(problem, make_point_equation(other, point), equations)
        uniqueness = generalize(other, [constraint, is_as_good.formula], equality)
        known = [*split_conjuncts(problem, inner.feasibility), *inner.enclosure.bounds]
        return UniqueSolution(point, prove(problem, at(program.constraint, point), known), inner.enclosure, uniqueness)

    def _solve_by_transform(self, transform: Transform) -> UniqueSolution:
        program, problem = self.program, self.program.problem
        location = locate_solutions(transform.program)
        approximation = location.points[0] if location.is_exact and location.points else self.approximation
        inner = OptimalitySearch(transform.program, approximation, location.is_exact, self.hints).prove_unique()
        other, constraint, facts = self._assume_feasible()
        facts += [*split_conjuncts(problem, inner.feasibility), *inner.enclosure.bounds]
        is_as_good = make_le(*(program.instantiate(program.objective, point) for point in (other, inner.point)))
        premises = transform.prove_transfer(other, inner.point, make_assumption(is_as_good), facts)
        equality = reduce(Fact.apply, premises, inner.uniqueness.instantiate(*other))
        is_restricted = transform.program.constraint is not program.constraint
        feasibility = inner.feasibility.split_conjunction()[0] if is_restricted else inner.feasibility
        uniqueness = generalize(other, [constraint, is_as_good], equality)
        return UniqueSolution(inner.point, feasibility, inner.enclosure, uniqueness)

    def _generate_methods(self) -> Iterator[Callable[[], UniqueSolution | None]]:
        program = self.program
        is_smooth = not program.integer_variables
        transforms = list_transforms(program, self.approximation) if is_smooth else []
        if len(self.approximation) > 1:
            yield from (partial(self._solve_by_transform, transform) for transform in transforms)
        candidate = self.find_point() if len(self.approximation) == 1 else self.find_closed_point()
        is_closed = candidate is not None and not candidate.enclosure.existentials
        is_polynomial = all(math.isfinite(compute_degree(t)) for t in (program.objective, *program.comparisons))
        summands = [term for term in decompose_term(program, program.objective) if compute_degree(term.function) > 2]
        # The second derivative of a long sum is hard to bound, whereas each summand may be convex.
        is_separable = len(self.approximation) > 1 or (len(summands) > 1 and not is_polynomial)
        if candidate and is_closed and is_separable:
            yield partial(self._prove_unique, candidate, self._equate_by_tangents)
        is_precise_enough = len(self.approximation) > 1 or self.hints.digits <= _MAX_CONVEX_HINT_DIGITS
        is_rational = self.is_exact or all(find_rational(x) is not None for x in self.approximation)
        if is_smooth and is_separable and (summands or not candidate) and is_precise_enough and not is_rational:
            yield partial(enclose_convex_solution, program, self.approximation)
        if candidate and is_closed and (is_polynomial or self.is_exact):
            yield partial(self._prove_unique, candidate, partial(self._equate_by_search, QUICK_STEPS))
        if candidate and is_smooth and len(self.approximation) == 1:
            yield partial(self._prove_unique, candidate, self._equate_by_derivatives)
            yield from (partial(self._solve_by_transform, transform) for transform in transforms)
        if is_smooth and 1 < len(self.approximation) <= 4 and not self.is_exact:
            yield from (partial(self._solve_by_elimination, *e) for e in self._generate_eliminations())
        if candidate and is_closed:
            yield partial(self._prove_unique, candidate, partial(self._equate_by_search, _LAST_RESORT_STEPS))

    def prove_unique(self) -> UniqueSolution:
        """Prove that the point is the only solution."""
        return try_in_order(self.program.problem, self._generate_methods())


def _substitute_equations(fact: Fact, equations: Sequence[Fact]) -> Fact:
    """Rewrite the right side of the equation `fact` with `equations`, each of which has a variable on its left."""
    for equation in equations:
        left, right = fact.formula.args
        fact = rewrite_fact(make_eq(left, substitute(right, {equation.formula.args[0]: HOLE})), equation, fact)
    return fact
