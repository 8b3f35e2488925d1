"""Solve a program: prove what its value and coordinates are, or why it has no solution or several."""

import itertools
import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from fractions import Fraction
from functools import partial, reduce

from leanbridge.numerics.values import ResourceLimitError
from leanbridge.strategies.quantified.logic.evaluation import approximate_term
from leanbridge.strategies.quantified.logic.proofs import Fact, make_assumption, prove_by_contradiction
from leanbridge.strategies.quantified.logic.terms import (
    Term,
    make_conjunction,
    make_eq,
    make_le,
    make_lt,
    make_number,
    substitute,
)
from leanbridge.strategies.quantified.optimization import reasoning
from leanbridge.strategies.quantified.optimization.location import find_bounds, locate_solutions
from leanbridge.strategies.quantified.optimization.optimality import Hints, OptimalitySearch
from leanbridge.strategies.quantified.optimization.parametric import solve_parametric
from leanbridge.strategies.quantified.optimization.program import (
    Enclosure,
    FeasiblePoint,
    Point,
    Program,
    compute_degree,
    encode_point,
    make_point_equation,
)
from leanbridge.strategies.quantified.optimization.reasoning import (
    generalize,
    prove,
    prove_existential,
    require_result,
    split_conjuncts,
    try_in_order,
)
from leanbridge.strategies.quantified.optimization.refinement import Location, Vector, evaluate_at
from leanbridge.strategies.quantified.witnesses.point_search import prepare_point_search

_MAX_ESCAPE_ATTEMPTS = 4


@dataclass(frozen=True)
class Solution:
    """What is proved of one program. `facts` are equations for its numbers, and its predicates or their negations."""

    facts: Sequence[Fact]
    enclosure: Enclosure = field(default_factory=Enclosure)
    point: Vector | None = None  # an approximate solution
    is_rational: bool = False
    reason: str = ""  # why there is no unique solution


@dataclass(frozen=True)
class ProgramSolver:
    """Solves `program`, whose Lean term in the goal is `term`."""

    program: Program
    term: Term
    hints: Hints

    def _make_atom(self, name: str, index: int | None = None) -> Term:
        return Term(f"Program.{name}", self.term, data=index)

    def _approximate(self, candidate: FeasiblePoint) -> list[Fraction]:
        values = candidate.enclosure.approximations
        return [require_result(approximate_term(self.program.problem, x, values)) for x in candidate.point]

    def _build_solution(self, candidate: FeasiblePoint, lemma: str, hypothesis: Fact) -> Solution:
        arguments = self.program.prove_attainment(candidate.point, candidate.feasibility)
        formula = Term("And", self._make_atom("HasSolution"), make_eq(self._make_atom("value"), arguments[2]))
        if lemma == "unique_solution":
            coordinates = [self._make_atom("coordinate", index) for index in range(len(candidate.point))]
            uniqueness = [self._make_atom("HasUniqueSolution"), make_point_equation(coordinates, candidate.point)]
            formula = make_conjunction([formula, *uniqueness])
        facts = split_conjuncts(
            self.program.problem, Fact(formula, Term(f"Program.{lemma}", *arguments, hypothesis.proof))
        )
        if any(not x.free_variables <= candidate.enclosure.approximations.keys() for x in candidate.point):
            return Solution(facts)
        point = self._approximate(candidate)
        return Solution(facts, candidate.enclosure, point, list(map(make_number, point)) == list(candidate.point))

    def _solve_uniquely(self, search: OptimalitySearch) -> Solution:
        solution = search.prove_unique()
        return self._build_solution(solution, "unique_solution", solution.uniqueness)

    def _solve_value(self, search: OptimalitySearch) -> Solution:
        candidate = search.find_point()
        return self._build_solution(candidate, "solution", search.prove_lower_bound(candidate))

    def _find_second_point(self, first: FeasiblePoint) -> FeasiblePoint:
        program, problem = self.program, self.program.problem
        if first.enclosure.existentials:
            raise ResourceLimitError("the first point has no closed form")
        is_as_good = make_le(program.objective, program.instantiate(program.objective, first.point))
        formula = make_conjunction(
            [program.constraint, is_as_good, ~make_point_equation(program.variables, first.point)]
        )
        found = require_result(prepare_point_search(problem, program.variables, formula).try_all_methods())
        point = [found[x] for x in program.variables]
        return FeasiblePoint(point, prove(problem, program.instantiate(program.constraint, point)), Enclosure())

    def _prove_several(self, searches: Sequence[OptimalitySearch]) -> Solution:
        program, problem = self.program, self.program.problem
        first = searches[0].find_point()
        second = searches[1].find_point() if len(searches) > 1 else self._find_second_point(first)
        enclosure, bound = first.enclosure | second.enclosure, searches[0].prove_lower_bound(first)
        is_as_good = make_le(*(program.instantiate(program.objective, p.point) for p in (second, first)))
        other = prove(problem, Term("And", second.feasibility.formula, is_as_good), [second.feasibility])
        distinct = prove(problem, ~make_point_equation(second.point, first.point), enclosure.bounds)
        arguments = program.prove_attainment(first.point, first.feasibility)
        proof = Term(
            "Program.several_solutions",
            *arguments,
            bound.proof,
            encode_point(second.point),
            other.proof,
            distinct.proof,
        )
        solution = self._build_solution(first, "solution", bound)
        examples = " and ".join(_format_point(self._approximate(point)) for point in (first, second))
        facts = [*solution.facts, Fact(~self._make_atom("HasUniqueSolution"), proof)]
        return Solution(
            facts, enclosure, solution.point, solution.is_rational, f"there are several such points, as {examples}"
        )

    def _prove_no_solution(self, better: Point | None, reason: str) -> Solution:
        """Prove that `better`, a point in terms of the variables, improves each feasible point, or that none is."""
        program, problem = self.program, self.program.problem
        facts, witness = split_conjuncts(problem, make_assumption(program.constraint)), program.make_fresh_point()
        feasibility, value = (program.instantiate(term, witness) for term in (program.constraint, program.objective))
        improves = Term("And", feasibility, make_lt(value, program.objective))
        if better is None:
            absurdity, formula = reasoning.refute(problem, facts), reasoning.make_existential(witness, improves)
            improvement = prove_by_contradiction(formula, lambda: absurdity)
        else:
            instance = substitute(improves, dict(zip(witness, better, strict=True)))
            improvement = prove_existential(witness, improves, better, prove(problem, instance, facts))
        hypothesis = generalize(program.variables, [program.constraint], improvement)
        formula = Term("And", ~self._make_atom("HasSolution"), ~self._make_atom("HasUniqueSolution"))
        proof = Term("Program.no_solution", self.term, hypothesis.proof)
        return Solution(Fact(formula, proof).split_conjunction(), reason=reason)

    def _generate_escapes(self, location: Location) -> Iterator[Point]:
        """Yield maps that may improve every feasible point: halfway to a limit, a step along a ray, or far along it."""
        variables = self.program.variables
        for x in variables:
            for bound in filter(math.isfinite, find_bounds(self.program, x)):
                limit = make_number(Fraction(bound).limit_denominator(10**6))
                yield [(y + limit) / 2 if y is x else y for y in variables]
        for limit_point in location.limits:
            yield [(x + make_number(end)) / 2 for x, end in zip(variables, limit_point, strict=True)]
        axes = [[Fraction(sign * (y is x)) for y in variables] for x in variables for sign in (1, -1)]
        size = reduce(Term.__add__, (Term("abs", x) for x in variables))
        directions = [*location.directions, *axes]
        for direction in directions:
            scale = math.lcm(*(step.denominator for step in direction))
            yield [x + make_number(step * scale) for x, step in zip(variables, direction, strict=True)]
        for offset in (3, 100, 10**6):
            for direction in directions:
                yield [make_number(step) * (size + offset) for step in direction]

    def _seems_to_improve(self, location: Location, better: Point) -> bool:
        program = self.program
        feasibility, value = (program.instantiate(term, better) for term in (program.constraint, program.objective))
        formula = Term("And", program.constraint, ~Term("And", feasibility, make_lt(value, program.objective)))
        if any(evaluate_at(program, formula, point) for point in location.points):
            return False
        return prepare_point_search(program.problem, program.variables, formula).try_simple_values() is None

    def _generate_refutations(self, location: Location) -> Iterator[partial[Solution]]:
        has_objective = bool(self.program.objective.free_variables)
        if not (location.points or (has_objective and (location.limits or location.directions))):
            yield partial(self._prove_no_solution, None, "there is no such point")
        escapes = filter(partial(self._seems_to_improve, location), self._generate_escapes(location))
        for better in itertools.islice(escapes, _MAX_ESCAPE_ATTEMPTS if has_objective else 0):
            yield partial(
                self._prove_no_solution, better, "no point attains the optimum: each feasible point has a better one"
            )

    def solve_with_parameters(self, facts: Sequence[Fact], outer: Enclosure, *, needs_point: bool) -> Solution:
        """Return the solution for all parameters that satisfy `facts`. `outer` encloses those that are constants."""
        candidate, hypothesis = solve_parametric(self.program, facts, needs_point=needs_point)
        candidate = replace(candidate, enclosure=Enclosure(approximations=outer.approximations))
        return self._build_solution(candidate, "unique_solution" if needs_point else "solution", hypothesis)

    def solve(self, *, needs_point: bool) -> Solution:
        """Return the solution. Uniqueness is decided only if the goal `needs_point`. Raises `ResourceLimitError`."""
        program, problem = self.program, self.program.problem
        location = locate_solutions(program)
        searches = [OptimalitySearch(program, point, location.is_exact, self.hints) for point in location.points]
        methods = []
        if len(searches) == 1:
            methods.append(partial(self._solve_uniquely, searches[0]))
        if searches and needs_point:
            methods.append(partial(self._prove_several, searches))
        elif searches:
            is_easy = location.is_exact or compute_degree(program.objective) <= 2
            methods.insert(0 if is_easy else len(methods), partial(self._solve_value, searches[0]))
        refute = partial(try_in_order, problem, self._generate_refutations(location))
        return try_in_order(problem, [*methods, refute])


def _format_point(point: Vector) -> str:
    entries = [str(x) if x.denominator < 10**6 else f"about {float(x):.7g}" for x in point]
    return entries[0] if len(entries) == 1 else f"[{', '.join(entries)}]"
