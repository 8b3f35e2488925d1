"""Replace an objective by a simpler one with the same solutions: drop a monotone function, or take logarithms."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial, reduce

from leanbridge.strategies.quantified.logic.proofs import HOLE, Fact, conjoin_facts, make_assumption
from leanbridge.strategies.quantified.logic.terms import (
    ONE,
    ZERO,
    Term,
    make_conjunction,
    make_eq,
    make_le,
    make_lt,
    make_number,
    replace_subterm,
    substitute,
)
from leanbridge.strategies.quantified.optimization.program import Point, Program, compute_degree
from leanbridge.strategies.quantified.optimization.reasoning import (
    QUICK_STEPS,
    generalize,
    prove,
    prove_premises,
    try_in_order,
)
from leanbridge.strategies.quantified.optimization.refinement import Vector, evaluate_at


@dataclass(frozen=True)
class Transform:
    """A point of the original program that is as good as a solution of `program` is so in `program` too.

    `prove_transfer` takes the point, the solution and facts about both. It proves the constraint of `program` at the
    point, and the comparison of its objectives. That constraint is the original one, and then any others.
    """

    program: Program
    prove_transfer: Callable[[Point, Point, Fact, Sequence[Fact]], tuple[Fact, Fact]]


def _find_core(term: Term) -> Term:
    """Return the innermost nonlinear subterm through which alone `term` depends on the variables."""
    operands = {arg for arg in term.args if arg.free_variables}
    return _find_core(*operands) if len(operands) == 1 and compute_degree(*operands) > 1 else term


def _generate_factors(term: Term, exponent: Term) -> Iterator[tuple[Term, Term]]:
    """Yield the bases and exponents of a product of powers."""
    op, args = term.op, term.args
    if term.free_variables and op in ("mul", "div"):
        yield from _generate_factors(args[0], exponent)
        yield from _generate_factors(args[1], exponent if op == "mul" else -exponent)
    elif op in ("sqrt", "npow") or (op == "pow" and not args[1].free_variables):
        power = args[1] if op == "pow" else ONE / 2 if op == "sqrt" else make_number(term.data)
        yield from _generate_factors(args[0], exponent * power)
    else:
        yield term, exponent


class _CoreTransforms:
    """The transforms of a program whose objective is a monotone function of `core`."""

    def __init__(self, program: Program, center: Vector) -> None:
        self.program, self.problem, self.core = program, program.problem, _find_core(program.objective)
        self.outer = replace_subterm(program.objective, self.core, HOLE)
        before, after = (
            evaluate_at(program, substitute(self.outer, {HOLE: self.core + offset}), center)
            for offset in (ZERO, ONE / 10**9)
        )
        self.is_increasing = before < after

    def _orient(self, term: Term) -> Term:
        return term if self.is_increasing else -term

    def _prove_core_comparison(self, point: Point, solution: Point, is_as_good: Fact, facts: Sequence[Fact]) -> Fact:
        """Prove the monotonicity of the outer function between two variables, and apply it to the cores."""
        a, b = (self.problem.make_fresh_variable(self.program.variables[0]) for _ in range(2))
        cores = [self.program.instantiate(self.core, p) for p in (point, solution)]
        comparison = make_le(*(substitute(self.outer, {HOLE: x}) for x in (a, b)))

        def prove_with(signs: list[Term]) -> Fact:
            premises = [comparison, *signs]
            lemma = prove(
                self.problem, make_le(*map(self._orient, (a, b))), [*map(make_assumption, premises)], QUICK_STEPS
            )
            return prove_premises(
                self.problem, generalize([a, b], premises, lemma).instantiate(*cores).apply(is_as_good), facts
            )

        sign_conditions = [
            [],
            [make_le(ZERO, b)],
            [make_lt(ZERO, b)],
            *([f(ZERO, a), f(ZERO, b)] for f in (make_le, make_lt)),
        ]
        return try_in_order(self.problem, (partial(prove_with, signs) for signs in sign_conditions))

    def drop_outer_function(self) -> Transform | None:
        """Return the transform to the core, unless the outer function is linear with a rational slope."""
        ring = self.problem.ring
        if compute_degree(self.outer) == 1 and (ring.get_index(HOLE),) in ring.to_polynomial(self.outer).terms:
            return None

        def prove_transfer(point: Point, solution: Point, is_as_good: Fact, facts: Sequence[Fact]) -> tuple[Fact, Fact]:
            feasibility = make_assumption(self.program.instantiate(self.program.constraint, point))
            return feasibility, self._prove_core_comparison(point, solution, is_as_good, facts)

        return Transform(replace(self.program, objective=self._orient(self.core)), prove_transfer)

    def take_logarithms(self) -> Transform | None:
        """Return the transform to the logarithm of the core, if that is a product of powers to maximize."""
        factors = list(_generate_factors(self.core, ONE))
        bases = list(dict.fromkeys(base for base, _ in factors if base.free_variables))
        if len(bases) < 2 or self.is_increasing:
            return None
        problem, at = self.problem, self.program.instantiate
        logarithm = reduce(Term.__add__, (exponent * Term("log", base) for base, exponent in factors))
        positivity = make_conjunction(make_lt(ZERO, base) for base in bases)

        def prove_transfer(point: Point, solution: Point, is_as_good: Fact, facts: Sequence[Fact]) -> tuple[Fact, Fact]:
            comparison = self._prove_core_comparison(point, solution, is_as_good, facts)
            positive = [prove(problem, make_lt(ZERO, at(self.core, solution)), facts)]
            positive.append(prove(problem, make_lt(ZERO, at(self.core, point)), [*positive, comparison]))
            signs = prove(problem, at(positivity, point), [*facts, positive[1]])
            expansions = [
                prove(problem, at(make_eq(Term("log", self.core), logarithm), p), [known])
                for p, known in ((point, signs), (solution, prove(problem, at(positivity, solution), facts)))
            ]
            a, b = (problem.make_fresh_variable(point[0]) for _ in range(2))
            premises = [make_lt(ZERO, a), make_le(a, b)]
            lemma = prove(problem, make_le(Term("log", a), Term("log", b)), list(map(make_assumption, premises)))
            monotonicity = generalize([a, b], premises, lemma).instantiate(
                at(self.core, solution), at(self.core, point)
            )
            known = [prove_premises(problem, monotonicity, [*positive, comparison]), *expansions]
            feasibility = conjoin_facts([make_assumption(at(self.program.constraint, point)), signs])
            return feasibility, prove(problem, make_le(-at(logarithm, point), -at(logarithm, solution)), known)

        constraint = Term("And", self.program.constraint, positivity)
        return Transform(replace(self.program, constraint=constraint, objective=-logarithm), prove_transfer)


def list_transforms(program: Program, center: Vector) -> list[Transform]:
    """Return the transforms that apply to `program`, whose solution is near `center`."""
    if compute_degree(program.objective) <= 2:
        return []
    transforms = _CoreTransforms(program, center)
    return list(filter(None, [transforms.take_logarithms(), transforms.drop_outer_function()]))
