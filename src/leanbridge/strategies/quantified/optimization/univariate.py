"""Prove that a point is the only solution of a program in one variable, by the mean value theorem."""

import math
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import partial

import numpy as np

from leanbridge.strategies.quantified.algebra.constraints import make_constraint
from leanbridge.strategies.quantified.analysis.derivatives import DifferentiableFunction, differentiate
from leanbridge.strategies.quantified.logic.evaluation import approximate_term
from leanbridge.strategies.quantified.logic.problem import Problem
from leanbridge.strategies.quantified.logic.proofs import (
    Fact,
    Proof,
    make_assumption,
    make_excluded_middle,
    prove_by_contradiction,
    refute_cases,
)
from leanbridge.strategies.quantified.logic.terms import (
    COMPARISONS,
    ZERO,
    Term,
    get_free_variables,
    iter_subterms,
    make_eq,
    make_le,
    make_lt,
    make_number,
    substitute,
)
from leanbridge.strategies.quantified.nonlinear.nonlinear_search import refute_nonlinear
from leanbridge.strategies.quantified.optimization import reasoning
from leanbridge.strategies.quantified.optimization.floats import Floats, compile_term, select_branches
from leanbridge.strategies.quantified.optimization.location import find_bounds, make_grid
from leanbridge.strategies.quantified.optimization.program import (
    Enclosure,
    FeasiblePoint,
    Program,
    compute_degree,
    get_slack,
)
from leanbridge.strategies.quantified.optimization.reasoning import prove, refute, require_result, try_in_order
from leanbridge.strategies.quantified.optimization.refinement import find_active_constraints

_SIDE_OFFSET = 1e-6  # relative distance at which one side of a point is sampled


def _get_scale(position: float) -> float:
    return abs(position) or 1


def differentiate_term(problem: Problem, term: Term, variable: Term) -> Term:
    """Return the derivative of `term`, in the form that the proofs of the mean value theorem use."""
    function = differentiate(problem, term, variable)
    return substitute(function.derivative, {function.x: variable})


def has_singular_operator(term: Term) -> bool:
    """Whether `term` may have a value but no derivative at an end of its domain."""
    return any(part.op in ("sqrt", "pow", "call") and part.free_variables for part in iter_subterms([term]))


def enclose_zero(problem: Problem, term: Term, variable: Term, value: Fraction, digits: int) -> tuple[Term, Enclosure]:
    """Return a new variable for the zero of `term` near `value`, by the intermediate value theorem."""
    scale = Fraction(10) ** (digits - min(0, math.floor(math.log10(abs(value) or 1))))
    low, high = (make_number((round(value * scale) + offset) / scale) for offset in (-1, 1))
    is_increasing = require_result(approximate_term(problem, substitute(term, {variable: high}))) > 0
    function = differentiate(problem, term if is_increasing else -term, variable)
    theorem = require_result(function.instantiate_theorem("exists_zero", low, high, partial(refute, problem)))
    enclosure = Enclosure(radius=2 / scale)
    zero, properties = enclosure.open_existential(problem, reasoning.prove_premises(problem, theorem, []))
    *enclosure.bounds, equation = reasoning.split_conjuncts(problem, properties)
    enclosure.equations, enclosure.approximations = [equation], {zero: value}
    return zero, enclosure


def _refute_by_signs(problem: Problem, atoms: Sequence[Term], bounds: Sequence[Fact], claim: Fact) -> Proof | None:
    """Refute `claim`, a polynomial in `atoms`, from the signs of its constants, exponentials and powers alone."""
    signs = []
    for atom in atoms:
        if not atom.free_variables and (value := approximate_term(problem, atom)):
            signs.append(prove(problem, make_lt(ZERO, atom if value > 0 else -atom)))
        elif atom.op == "exp" or (atom.op == "pow" and not atom.args[0].free_variables):
            positivity = problem.instantiate_rule(f"of_{atom.op}", *atom.args).split_conjunction()[0]
            signs.append(reasoning.prove_premises(problem, positivity, []))
        elif atom.op != "var":
            return None
    linear = [fact for fact in bounds if fact.formula.op in COMPARISONS and compute_degree(fact.formula) == 1]
    constraints = [make_constraint(problem.ring, fact) for fact in (*linear, *signs, claim)]
    return problem.budget.run_with_limit(reasoning.QUICK_STEPS, lambda: refute_nonlinear(problem, constraints))


@dataclass(frozen=True)
class Side:
    """The case that `y` lies above `anchor` (`sign` is 1) or below it (-1). Functions are terms in `x`."""

    problem: Problem
    x: Term
    anchor: Term
    y: Term
    sign: int
    domain: Sequence[Term]  # comparisons in `x` that may hold between `anchor` and `y`
    context: Sequence[Fact]  # on the positions of `anchor` and `y`
    anchor_equations: Sequence[Fact] = ()

    def instantiate(self, function: Term, point: Term) -> Term:
        """Return `function` at `point`."""
        return substitute(function, {self.x: point})

    def make_order(self, near: Term, far: Term) -> Term:
        """Return the formula that `far` lies beyond `near` on this side."""
        return make_lt(near, far) if self.sign > 0 else make_lt(far, near)

    def _refute_at(self, point: Term, position: Sequence[Fact], claim: Fact) -> Proof:
        """Refute `claim` about `point`, with the constant bounds that `position` and the context give `point`."""
        facts = [*self.context, *position]
        comparisons = (self.instantiate(comparison, point) for comparison in self.domain)
        bounds = (
            reasoning.prove_by_linear_arithmetic(self.problem, make_lt(*comparison.args), facts)
            or reasoning.prove_by_linear_arithmetic(self.problem, comparison, facts)
            for comparison in comparisons
        )
        is_linear = all(compute_degree(fact.formula) <= 1 for fact in self.context)
        known = [*filter(None, bounds), *([] if is_linear else facts)]
        if proof := reasoning.refute_by_subdivision(self.problem, [*known, claim]):
            return proof
        if claim.formula.op == "le":  # expanding a derivative removes the terms that are multiplied by 0
            ring = self.problem.ring
            expansion = ring.to_polynomial(get_slack(claim.formula))
            claim = prove(self.problem, make_le(ZERO, ring.to_term(expansion)), [claim])
            if proof := _refute_by_signs(self.problem, [ring.atoms[atom] for atom in expansion.atoms], known, claim):
                return proof
        return refute(self.problem, [*known, claim], 2 * reasoning.QUICK_STEPS)

    def _apply_mean_value(self, function: DifferentiableFunction, facts: Sequence[Fact]) -> Fact:
        def refute_singularity(assumptions: list[Fact]) -> Proof:
            position, violation = assumptions
            return self._refute_at(function.x, position.split_conjunction(), violation)

        low, high = (self.anchor, self.y)[:: self.sign]
        theorem = require_result(function.instantiate_theorem("exists_deriv_nonneg", low, high, refute_singularity))
        return reasoning.prove_premises(self.problem, theorem, [*self.context, *facts])

    def refute_by_derivative(self, function: Term, facts: Sequence[Fact], order: int) -> Proof:
        """Refute `facts`, which imply `function(y) <= function(anchor)`, by the sign of a derivative of `order`."""
        problem, scope = self.problem, Enclosure()
        oriented = differentiate(problem, -function if self.sign > 0 else function, self.x)
        between, properties = scope.open_existential(problem, self._apply_mean_value(oriented, facts))
        *position, violation = reasoning.split_conjuncts(problem, properties)
        if order == 1:
            return scope.discharge(self._refute_at(between, position, violation))
        growth = -substitute(oriented.derivative, {oriented.x: self.x})
        start = prove(problem, make_le(ZERO, self.instantiate(growth, self.anchor)), self.anchor_equations)
        inner = replace(self, y=between, context=[*self.context, *position])
        return scope.discharge(inner.refute_by_derivative(growth, [start, violation], order - 1))

    def restrict(self, bound: Fact) -> Side:
        """Return this side with `bound`, a comparison of `y` with a constant."""
        domain = [*self.domain, substitute(bound.formula, {self.y: self.x})]
        return replace(self, domain=domain, context=[*self.context, bound])


def split_on_singular_end(side: Side, function: Term, facts: Sequence[Fact], method: Callable[[Side], Proof]) -> Proof:
    """Refute `facts`: by evaluation where `y` is a closed end of the domain, and elsewhere by `method`."""
    problem, position = side.problem, int(side.sign < 0)
    ends = [c.args[1 - position] for c in side.domain if c.op == "le" and c.args[position] is side.x]
    if not ends or not has_singular_operator(function):
        return method(side)

    def refute_at_end(equation: Fact) -> Proof:
        rewritten = [reasoning.rewrite_variable(fact, equation) for fact in facts]
        return refute(problem, [*side.context, *rewritten])

    def refute_inside(disequality: Fact) -> Proof:
        bound = prove(problem, side.make_order(side.y, ends[0]), [*side.context, disequality])
        return method(side.restrict(bound))

    return require_result(refute_cases(make_excluded_middle(make_eq(side.y, ends[0])), refute_at_end, refute_inside))


def refute_on_branch(side: Side, function: Term, smooth: Term, facts: Sequence[Fact], order: int) -> Proof:
    """As `Side.refute_by_derivative`, for a `function` that equals `smooth` at the anchor and at `y`."""
    equations = [
        prove(side.problem, make_eq(side.instantiate(function, p), side.instantiate(smooth, p)), side.context)
        for p in ((side.anchor, side.y) if smooth is not function else ())
    ]
    return side.refute_by_derivative(smooth, [*facts, *equations], order)


def prove_by_sides(problem: Problem, y: Term, anchor: Term, refute_side: Callable[[int, Fact], Proof]) -> Fact:
    """Prove `y = anchor`, where `refute_side` takes a sign and the fact that `y` is on that side of `anchor`."""
    equation = make_eq(y, anchor)
    cases = problem.normalize_head(make_assumption(~equation))
    proof = refute_cases(cases, lambda order: refute_side(1 if order.formula.args[1] is y else -1, order))
    return prove_by_contradiction(equation, lambda: require_result(proof))


@dataclass(frozen=True)
class _SideSearch:
    """Samples one side of the solution, and selects the intervals and the derivatives that refute `facts` there."""

    program: Program
    center: float
    enclosure: Enclosure
    facts: Sequence[Fact]  # `y` is feasible and at least as good as the anchor
    function: Term  # `facts` imply that it is no greater at `y` than at the anchor

    def _sample(self, term: Term, points: Floats) -> Floats:
        return compile_term(self.program.problem, term, self.program.variables)(points[None])

    def _list_points(self, side: Side, start: float) -> Floats:
        """Return sample points beyond `start`, nearest first."""
        low, high = find_bounds(self.program, side.x)
        grid = make_grid(start, high) if side.sign > 0 else make_grid(low, start)[::-1]
        return grid[np.abs(grid - start) > _SIDE_OFFSET * _get_scale(start)][:-1]

    def _count_increasing(self, side: Side, points: Floats) -> tuple[Term, dict[int, int]]:
        """Return the branch at `points[0]`, and for each order the number of leading `points` where it applies."""
        problem = side.problem
        smooth = growth = select_branches(problem, self.function, [side.x], points[:1].tolist())[0]
        is_other_branch = ~np.isclose(self._sample(smooth, points), self._sample(self.function, points), equal_nan=True)
        counts = {}
        for order in (1, 2):
            growth = differentiate_term(problem, growth if side.sign > 0 else -growth, side.x)
            failures = np.flatnonzero(is_other_branch | (self._sample(growth, points) < -1e-12))
            counts[order] = int(failures[0]) if len(failures) else len(points)
        return smooth, counts

    def _generate_methods(self, side: Side, start: float, facts: Sequence[Fact]) -> Iterator[Callable[[], Proof]]:
        """Yield the methods that apply one derivative to the whole side."""
        if len(points := self._list_points(side, start)):
            smooth, counts = self._count_increasing(side, points)
            for order in self._list_orders(side, smooth, start):
                if counts[order] == len(points):
                    method = partial(refute_on_branch, function=self.function, smooth=smooth, facts=facts, order=order)
                    yield partial(split_on_singular_end, side, self.function, facts, method)

    def _list_orders(self, side: Side, smooth: Term, start: float) -> list[int]:
        """At a stationary point, the first derivative has no margin, so it needs an anchor in closed form."""
        slope = self._sample(differentiate_term(side.problem, smooth, side.x), np.array([start]))[0]
        scale = 1 + abs(self._sample(smooth, np.array([start]))[0])
        return [1, 2] if abs(slope) > 1e-9 * scale else [2] if side.anchor.free_variables else [2, 1]

    def refute_side(self, side: Side) -> Proof:
        """Refute the facts on `side`."""
        problem = side.problem
        if proof := reasoning.refute_by_linear_arithmetic(problem, [*side.context, *self.facts]):
            return proof
        methods = [
            lambda: try_in_order(problem, self._generate_methods(side, self.center, self.facts)),
            lambda: self._refute_near_open_end(side),
            lambda: self._refute_with_window(side, 2 * max(1, abs(self.center))),
            lambda: self._refute_with_window(side, _get_scale(self.center) / 4),
            lambda: refute(problem, [*side.context, *self.facts]),
        ]
        return try_in_order(problem, methods)

    def _split_at(
        self, side: Side, position: float, near: Callable[[Side], Proof], far: Callable[[Side], Proof]
    ) -> Proof:
        beyond = side.make_order(make_number(Fraction(str(position))), side.y)
        cases = refute_cases(
            make_excluded_middle(beyond),
            lambda fact: far(side.restrict(fact)),
            lambda fact: near(side.restrict(side.problem.normalize_head(fact))),
        )
        return require_result(cases)

    def _refute_near_open_end(self, side: Side) -> Proof | None:
        """Handle an excluded end that is a root too, as 0 is of `tanh(2*x) - x`, by the slope there."""
        problem, position = side.problem, int(side.sign < 0)
        end = next((c.args[1 - position] for c in side.domain if c.op == "lt" and c.args[position] is side.x), None)
        if end is None or end.free_variables:
            return None
        end_value = float(require_result(approximate_term(problem, end)))
        if not np.allclose(self._sample(self.function, np.array([end_value, self.center])), 0, atol=1e-9):
            return None
        reverse = replace(side, anchor=end, sign=-side.sign, anchor_equations=())
        points = np.linspace(end_value, self.center, 200)[1:]
        smooth, counts = self._count_increasing(reverse, points)
        edge = self._round_between(end_value, points[require_result(counts[1] or None) - 1])
        closed = prove(problem, make_le(ZERO, side.instantiate(self.function, end)))

        def refute_near_end(part: Side) -> Proof:
            from_end = replace(reverse, domain=part.domain, context=part.context)
            return refute_on_branch(from_end, self.function, smooth, [*self.facts, closed], 1)

        def refute_rest(part: Side) -> Proof:
            constraint = Term("And", self.program.constraint, part.domain[-1])
            restricted = replace(self, program=replace(self.program, constraint=constraint))
            return restricted._refute_with_window(part, _get_scale(self.center))

        return self._split_at(side, edge, refute_rest, refute_near_end)

    def _round_between(self, near: float, far: float) -> float:
        """Return a short decimal near the midpoint."""
        return round(float(near + far) / 2, 1 - math.floor(math.log10(abs(far - near))))

    def _refute_with_window(self, side: Side, max_width: float) -> Proof:
        """Use a derivative within `max_width` of the anchor, and compare values beyond that."""
        points = require_result(grid if len(grid := self._list_points(side, self.center)) else None)
        smooth, counts = self._count_increasing(side, points)
        order = self._list_orders(side, smooth, self.center)[0]
        reach = abs(points[require_result(min(counts[order], len(points)) or None) - 1] - self.center)
        edge = self._round_between(self.center, self.center + side.sign * min(reach, max_width))
        near = partial(refute_on_branch, function=self.function, smooth=smooth, facts=self.facts, order=order)
        return self._split_at(side, edge, near, partial(self._refute_far, edge=edge))

    def _refute_far(self, side: Side, edge: float) -> Proof:
        """Refute the facts beyond `edge`: by the values of the function, or by its growth after its last decrease."""
        problem, points = side.problem, self._list_points(side, edge)
        values = self._sample(self.function, np.concatenate([[self.center, edge], points]))
        least = float(np.nanmin(values[1:]))
        facts = list(self.facts)
        if least > values[0]:
            level = make_number(Fraction(str(self._round_between(values[0], (values[0] + least) / 2))))
            at_anchor = prove(
                problem, make_le(side.instantiate(self.function, side.anchor), level), self.enclosure.bounds
            )
            at_y = make_le(side.instantiate(self.function, side.y), level)
            facts = [prove(problem, at_y, [*self.facts, *side.anchor_equations, at_anchor])]

        def refute_by_values(part: Side) -> Proof:
            return refute(
                problem, [*(fact for fact in part.context if fact.formula.free_variables == {side.y}), *facts]
            )

        decreases = np.flatnonzero(np.diff(values[1:]) < -1e-9 * np.abs(values[2:]))
        last = edge if not len(decreases) else float(f"{points[min(decreases[-1] + 20, len(points) - 1)]:.3g}")

        def refute_by_growth(part: Side) -> Proof:
            anchor = make_number(Fraction(str(last)))
            tail = replace(part, anchor=anchor, anchor_equations=())
            above = prove(problem, make_le(facts[0].formula.args[1], side.instantiate(self.function, anchor)))
            return try_in_order(problem, self._generate_methods(tail, last, [*facts, above]))

        is_bounded = math.isfinite(find_bounds(self.program, side.x)[side.sign > 0])
        methods = [
            lambda: self._split_at(side, last, refute_by_values, refute_by_growth) if least > values[0] else None,
            lambda: refute_by_values(side),
        ]
        return try_in_order(problem, methods[::-1] if is_bounded else methods)


def enclose_solution(program: Program, value: Fraction, digits: int) -> FeasiblePoint:
    """Enclose the zero of an active constraint at `value`, or else that of the derivative of the objective."""
    problem, (x,) = program.problem, program.variables
    active = find_active_constraints(program, [float(value)], 1e-12)
    smooth = select_branches(problem, get_slack(active[0]) if active else program.objective, [x], [float(value)])[0]
    zero, enclosure = enclose_zero(
        problem, smooth if active else differentiate_term(problem, smooth, x), x, value, digits
    )
    facts = [*enclosure.bounds, *enclosure.equations] if active else enclosure.bounds
    return FeasiblePoint([zero], prove(problem, program.instantiate(program.constraint, [zero]), facts), enclosure)


def prove_only_solution(program: Program, candidate: FeasiblePoint, y: Term, facts: Sequence[Fact]) -> Fact:
    """Prove that `y` is the candidate, from `facts`: `y` is feasible, and at least as good."""
    problem, (x,), (anchor,), enclosure = program.problem, program.variables, candidate.point, candidate.enclosure
    center = float(require_result(approximate_term(problem, anchor, enclosure.approximations)))
    active = find_active_constraints(program, [center], 1e-12)
    domain = [comparison for comparison in program.comparisons if compute_degree(comparison) == 1]
    anchor_facts = reasoning.split_conjuncts(problem, candidate.feasibility)
    ends = [fact.formula for fact in enclosure.bounds] or [make_le(anchor, x), make_le(x, anchor)]
    lower, upper = (substitute(end, dict.fromkeys(get_free_variables(anchor), x)) for end in ends)
    context = [
        fact
        for fact in (*facts[:-1], *anchor_facts, *enclosure.bounds)
        if fact.formula.op != "eq" and (y in fact.formula.free_variables or compute_degree(fact.formula) <= 1)
    ]

    def refute_side(sign: int, order: Fact) -> Proof:
        beside = np.array([center + sign * 1e3 * _SIDE_OFFSET * _get_scale(center)])
        violations = [-get_slack(c) for c in active] + [get_slack(c) for c in active if c.op == "eq"]
        function = next((v for v in violations if compile_term(problem, v, [x])(beside) > 0), program.objective)
        equations = [*enclosure.equations]
        if function is not program.objective:
            equations.append(prove(problem, make_eq(substitute(function, {x: anchor}), ZERO), enclosure.equations))
        side = Side(problem, x, anchor, y, sign, [*domain, lower if sign > 0 else upper], [*context, order], equations)
        return _SideSearch(program, center, enclosure, [*facts, *equations], function).refute_side(side)

    return prove_by_sides(problem, y, anchor, refute_side)
