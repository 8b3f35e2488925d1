"""Enclose the solution of a convex program in several variables that has no closed form."""

from collections.abc import Sequence
from fractions import Fraction
from functools import partial, reduce

import numpy as np

from leanbridge.strategies.quantified.algebra.constraints import make_constraint
from leanbridge.strategies.quantified.logic.evaluation import approximate_term
from leanbridge.strategies.quantified.logic.proofs import (
    Fact,
    Proof,
    conjoin_facts,
    make_assumption,
    make_excluded_middle,
    prove_by_contradiction,
    refute_cases,
)
from leanbridge.strategies.quantified.logic.terms import (
    TRUE,
    ZERO,
    Term,
    make_conjunction,
    make_le,
    make_lt,
    make_number,
    substitute,
)
from leanbridge.strategies.quantified.optimization import reasoning, refinement
from leanbridge.strategies.quantified.optimization.convexity import (
    ConvexTerm,
    Tangent,
    TangentProver,
    decompose_term,
    deduce_equations,
)
from leanbridge.strategies.quantified.optimization.program import (
    Enclosure,
    Point,
    Program,
    UniqueSolution,
    compute_degree,
    get_slack,
    make_point_equation,
)
from leanbridge.strategies.quantified.optimization.reasoning import (
    generalize,
    prove,
    prove_by_linear_arithmetic,
    prove_existential,
    require_result,
    split_conjuncts,
)
from leanbridge.strategies.quantified.optimization.refinement import Vector

_RADIUS = Fraction(1, 10**13)  # of the enclosure
_TANGENT_SPACING = Fraction(1, 10**18)
_GRADIENT_ERROR = Fraction(1, 10**30)
_ROUNDING_SCALE = 10**36


def _round_value(value: Fraction) -> Fraction:
    return Fraction(round(value * _ROUNDING_SCALE), _ROUNDING_SCALE)


def _make_nearness(center: Point, point: Point, radius: Term) -> Term:
    """Return the formula that Lean's `Point.Near` reduces to."""
    pairs = zip(center, point, strict=True)
    return make_conjunction([*(Term("And", make_le(c - radius, x), make_le(x, c + radius)) for c, x in pairs), TRUE])


class _ConvexProgram:
    """The hypotheses of Lean's `Program.exists_solution`, for linear constraints and a sum of convex terms."""

    def __init__(self, program: Program, approximation: Vector) -> None:
        self.program, self.problem, self.approximation = program, program.problem, approximation
        self.terms = decompose_term(program, program.objective)
        self.prover = TangentProver(program, approximation)
        self.active = refinement.find_active_constraints(program, list(map(float, approximation)), 1e-12)
        self.center = list(map(make_number, self._round_center()))

    def _round_center(self) -> Vector:
        """Return a rational point near the solution that satisfies the active constraints exactly."""
        rounded = list(map(_round_value, self.approximation))
        rows = [
            [
                *refinement.compute_gradient(self.program, slack, rounded),
                -refinement.evaluate_at(self.program, slack, rounded),
            ]
            for slack in map(get_slack, self.active)
        ]
        return (
            [x + dx for x, dx in zip(rounded, refinement.solve_linear_system(rows), strict=True)] if rows else rounded
        )

    def assume_feasible(self, point: Point) -> tuple[Term, list[Fact]]:
        """Return the constraint at `point`, and its conjuncts under that assumption."""
        constraint = self.program.instantiate(self.program.constraint, point)
        return constraint, split_conjuncts(self.problem, make_assumption(constraint))

    def _get_objective(self, point: Point) -> Term:
        return self.program.instantiate(self.program.objective, point)

    def _get_coefficients(self, linear: Term, point: Point) -> list[Term]:
        ring = self.problem.ring
        columns = (ring.to_polynomial(linear).get_coefficients(ring.get_index(x)) for x in point)
        return [ring.to_term(column[1]) if len(column) > 1 else ZERO for column in columns]

    def _get_gradient(self, tangents: Sequence[Tangent], target: Point) -> list[Term]:
        excesses = (make_number(term.weight) * t.excess for term, t in zip(self.terms, tangents, strict=True))
        return self._get_coefficients(reduce(Term.__sub__, excesses, self._get_objective(target)), target)

    def _make_plane_bound(self, offset: Term, slopes: Point, anchor: Point, target: Point, bound: Term) -> Term:
        """Return the formula that Lean's `Point.Supports` reduces to."""
        rises = (slope * (x - p) for slope, p, x in zip(slopes, anchor, target, strict=True))
        return Term("And", make_le(reduce(Term.__add__, rises, offset), bound), TRUE)

    def _quantify_feasible(self, point: Point, formula: Term) -> Term:
        return generalize(point, [self.assume_feasible(point)[0]], make_assumption(formula)).formula

    def prove_tangent_planes(self) -> Fact:
        """Prove that the objective has a tangent plane at each feasible point."""
        anchor, target, slopes = (self.program.make_fresh_point() for _ in range(3))
        (anchor_constraint, anchor_facts), (constraint, facts) = map(self.assume_feasible, (anchor, target))
        tangents = self.prover.prove_tangents(self.terms, anchor, target, [*anchor_facts, *facts])
        gradient = self._get_gradient(tangents, target)
        general, instance = (
            self._make_plane_bound(self._get_objective(anchor), s, anchor, target, self._get_objective(target))
            for s in (slopes, gradient)
        )
        plane = generalize(target, [constraint], prove(self.problem, instance, [t.bound for t in tangents]))
        existential = prove_existential(slopes, self._quantify_feasible(target, general), gradient, plane)
        return generalize(anchor, [anchor_constraint], existential)

    def prove_closedness(self) -> Fact:
        """Prove that a plane separates each infeasible point near the center from the feasible set."""
        problem, program = self.problem, self.program
        point, target, slopes = (program.make_fresh_point() for _ in range(3))
        gap = problem.make_fresh_variable(point[0])
        constraint, target_facts = self.assume_feasible(target)
        plane = self._quantify_feasible(target, self._make_plane_bound(gap, slopes, point, target, ZERO))
        body = Term("And", make_lt(ZERO, gap), plane)
        goal = reasoning.make_existential([*slopes, gap], body)

        def refute_violation(violation: Fact) -> Proof:
            distance = get_slack(violation.formula)
            normal = self._get_coefficients(distance, point)
            bound = prove(problem, self._make_plane_bound(distance, normal, point, target, ZERO), target_facts)
            positive = prove(problem, make_lt(ZERO, distance), [violation])
            instance = conjoin_facts([positive, generalize(target, [constraint], bound)])
            return (
                make_assumption(~goal)
                .apply(prove_existential([*slopes, gap], body, [*normal, distance], instance))
                .proof
            )

        def prove_active(comparison: Term) -> Fact:
            negation = problem.normalize_head(make_assumption(~comparison))
            proof = refute_cases(negation, refute_violation) if comparison.op == "eq" else refute_violation(negation)
            return prove_by_contradiction(comparison, lambda: require_result(proof))

        radius = make_number(_RADIUS)
        nearness, feasibility = _make_nearness(self.center, point, radius + radius), self.assume_feasible(point)[0]
        facts = split_conjuncts(problem, make_assumption(nearness))
        facts += (prove_active(program.instantiate(comparison, point)) for comparison in self.active)
        absurdity = make_assumption(~feasibility).apply(prove(problem, feasibility, facts)).proof
        return generalize(point, [nearness, ~feasibility], prove_by_contradiction(goal, lambda: absurdity))

    def _prove_growth(self, term: ConvexTerm, tangent: Tangent, form: Term, facts: Sequence[Fact], sign: int) -> Fact:
        """Bound the excess of `term` from below by a line of rational slope, which rises on the side `sign`."""
        problem, center = self.problem, self.program.instantiate(term.form, self.center)
        anchor = center + make_number(sign * _TANGENT_SPACING)
        outer = self.prover.prove_tangent(term, anchor, form, facts)
        inner = self.prover.prove_tangent(term, center, anchor, [])
        increase, run = make_number(sign) * (outer.slope - tangent.slope), make_number(sign) * (form - anchor)
        rate = make_number(_round_value(require_result(approximate_term(problem, increase)) / 2))
        steepness = make_constraint(problem.ring, prove(problem, make_le(rate, increase)))
        goal = make_le(rate * run, tangent.excess)
        known = [tangent.bound, outer.bound, inner.bound, problem.normalize_head(make_assumption(~goal))]
        refute_known = partial(reasoning.refute_by_linear_arithmetic, problem)
        proof = require_result(
            refute_cases(
                make_excluded_middle(make_le(ZERO, run)),
                lambda beyond: refute_known(known, [steepness * make_constraint(problem.ring, beyond)]),
                lambda within: refute_known([*known, problem.normalize_head(within)]),
            )
        )
        return prove_by_contradiction(goal, lambda: proof)

    def _select_spanning_terms(self) -> list[int]:
        """Return the indexes of terms whose forms are a basis of all the forms."""
        selected: list[int] = []
        normals = np.array(
            [refinement.compute_gradient(self.program, term.form, self.approximation) for term in self.terms], float
        )
        for index in range(len(self.terms)):
            if np.linalg.matrix_rank(normals[[*selected, index]]) > len(selected):
                selected.append(index)
        return selected

    def prove_boundedness(self) -> Fact:
        """Prove that each feasible point that is as good as the center is within `_RADIUS` of it."""
        problem, ring, point = self.problem, self.problem.ring, self.program.make_fresh_point()
        constraint, facts = self.assume_feasible(point)
        is_as_good = make_le(self._get_objective(point), self._get_objective(self.center))
        tangents = self.prover.prove_tangents(self.terms, self.center, point, facts)
        error, total, products = make_number(_GRADIENT_ERROR), ZERO, []
        for slope, x, c in zip(self._get_gradient(tangents, point), point, self.center, strict=True):
            rational, distance = (
                make_number(_round_value(require_result(approximate_term(problem, slope)))),
                Term("abs", x - c),
            )
            total += rational * (x - c) - error * distance
            for slope_bound, run in (
                (make_le(rational - error, slope), c - x),
                (make_le(slope, rational + error), x - c),
            ):
                factors = (make_constraint(ring, prove(problem, f)) for f in (slope_bound, make_le(run, distance)))
                products.append(next(factors) * next(factors))
        # The rest is piecewise linear, once a variable stands for each excess.
        excesses: dict[Term, Term] = {}
        premises: list[Term] = []
        proofs: list[Fact] = []
        for index in self._select_spanning_terms():
            term, tangent, variable = self.terms[index], tangents[index], problem.make_fresh_variable(point[0])
            excesses[variable], form = tangent.excess, self.program.instantiate(term.form, point)
            total += make_number(term.weight) * variable
            growth = [self._prove_growth(term, tangent, form, facts, sign) for sign in (1, -1)]
            growth.append(prove(problem, make_le(ZERO, tangent.excess), [tangent.bound]))
            proofs += growth
            premises += (make_le(bound.formula.args[0], variable) for bound in growth)
        premises.append(make_le(total, ZERO))
        known = [make_assumption(is_as_good), *(tangent.bound for tangent in tangents)]
        proofs.append(
            require_result(prove_by_linear_arithmetic(problem, substitute(premises[-1], excesses), known, products))
        )
        nearness = _make_nearness(self.center, point, make_number(_RADIUS))
        lemma = generalize(
            list(excesses), premises, prove(problem, nearness, [*facts, *map(make_assumption, premises)])
        )
        return generalize(
            point, [constraint, is_as_good], reduce(Fact.apply, proofs, lemma.instantiate(*excesses.values()))
        )

    def prove_uniqueness(self, solution: Point, feasibility: Fact, optimality: Fact) -> Fact:
        """A second solution would make the midpoint better, unless every form agrees at the two."""
        problem, other = self.problem, self.program.make_fresh_point()
        constraint, facts = self.assume_feasible(other)
        facts += split_conjuncts(problem, feasibility)
        is_as_good = make_le(self._get_objective(other), self._get_objective(solution))
        midpoint = [(x + y) / 2 for x, y in zip(solution, other, strict=True)]
        tangents, opposite = (self.prover.prove_tangents(self.terms, midpoint, p, facts) for p in (other, solution))
        known = [
            make_assumption(is_as_good),
            reasoning.prove_premises(problem, optimality.instantiate(*midpoint), facts),
        ]
        equations = deduce_equations(problem, tangents, [*known, *(t.bound for t in (*tangents, *opposite))])
        equality = prove(problem, make_point_equation(other, solution), [*facts, *equations])
        return generalize(other, [constraint, is_as_good], equality)


def enclose_convex_solution(program: Program, approximation: Vector) -> UniqueSolution | None:
    """Prove that a convex program with linear constraints has one solution, within `_RADIUS` of `approximation`."""
    if any(compute_degree(conjunct) > 1 for conjunct in program.conjuncts):
        return None
    problem, convex = program.problem, _ConvexProgram(program, approximation)
    if not convex.terms:
        return None
    center_feasibility = prove(problem, program.instantiate(program.constraint, convex.center))
    term, center, value, attainment = program.prove_attainment(convex.center, center_feasibility)
    planes, boundedness, radius = convex.prove_tangent_planes(), convex.prove_boundedness(), make_number(_RADIUS)
    hypotheses = [prove(problem, make_lt(ZERO, radius)), boundedness, planes, convex.prove_closedness()]
    dimension = generalize(program.make_fresh_point(), [], Fact(TRUE, Term("computed")))
    proof = Term(
        "Program.exists_solution",
        term,
        center,
        value,
        radius,
        attainment,
        *(h.proof for h in hypotheses),
        dimension.proof,
    )
    best, other = program.make_fresh_point(), program.make_fresh_point()
    comparison = make_le(*(program.instantiate(program.objective, point) for point in (best, other)))
    is_optimal = generalize(other, [convex.assume_feasible(other)[0]], make_assumption(comparison)).formula
    body = Term("And", convex.assume_feasible(best)[0], is_optimal)
    fact = Fact(reasoning.make_existential(best, body), proof)
    enclosure, solution = Enclosure(radius=_RADIUS), []
    for coordinate in approximation:
        witness, fact = enclosure.open_existential(problem, fact)
        enclosure.approximations[witness] = coordinate
        solution.append(witness)
    feasibility, optimality = fact.split_conjunction()
    is_as_good = optimality.instantiate(*convex.center).apply(center_feasibility)
    enclosure.bounds = split_conjuncts(problem, boundedness.instantiate(*solution).apply(feasibility).apply(is_as_good))
    enclosure.equations = split_conjuncts(problem, feasibility)
    return UniqueSolution(solution, feasibility, enclosure, convex.prove_uniqueness(solution, feasibility, optimality))
