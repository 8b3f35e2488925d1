"""Bound a sum of convex functions of linear forms by its tangents. Linear programming then finds the dual solution."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import partial, reduce

import numpy as np

from leanbridge.numerics.values import ResourceLimitError, is_exact
from leanbridge.strategies.quantified.algebra.polynomials import Polynomial, make_variable
from leanbridge.strategies.quantified.logic.evaluation import evaluate_term
from leanbridge.strategies.quantified.logic.problem import Problem
from leanbridge.strategies.quantified.logic.proofs import (
    HOLE,
    Fact,
    Proof,
    conjoin_facts,
    make_assumption,
    rewrite_fact,
)
from leanbridge.strategies.quantified.logic.terms import (
    ONE,
    TRUE,
    ZERO,
    Term,
    iter_subterms,
    make_conjunction,
    make_eq,
    make_le,
    make_lt,
    make_number,
    replace_subterm,
    substitute,
)
from leanbridge.strategies.quantified.optimization import reasoning
from leanbridge.strategies.quantified.optimization.floats import compile_term, select_branches
from leanbridge.strategies.quantified.optimization.program import Point, Program, compute_degree
from leanbridge.strategies.quantified.optimization.reasoning import (
    prove,
    prove_by_linear_arithmetic,
    require_result,
)
from leanbridge.strategies.quantified.optimization.refinement import Vector, evaluate_at
from leanbridge.strategies.quantified.optimization.univariate import (
    Side,
    differentiate_term,
    has_singular_operator,
    prove_by_sides,
    refute_on_branch,
    split_on_singular_end,
)

_ARGUMENT, _ANCHOR, _TARGET = (Term("var", data=(name, 0)) for name in ("argument", "anchor", "target"))
_DOMAIN_CANDIDATES = [
    (make_lt(ZERO, _ARGUMENT), make_le(ZERO, _ARGUMENT)),
    (make_lt(_ARGUMENT, ONE), make_le(_ARGUMENT, ONE)),
]


@dataclass(frozen=True)
class ConvexTerm:
    """`weight * function(form)`. `function` is a term in `_ARGUMENT`, and `form` is linear in the variables."""

    weight: Fraction
    function: Term
    form: Term


@dataclass(frozen=True)
class Tangent:
    """`bound` states that a function is at least its tangent. `strictness`: only at the anchor is it no more."""

    bound: Fact
    strictness: Fact
    slope: Term

    @property
    def excess(self) -> Term:
        """The function minus its tangent."""
        return self.bound.formula.args[1] - self.bound.formula.args[0]


def _generate_summands(problem: Problem, term: Term, weight: Fraction) -> Iterator[tuple[Fraction, Term]]:
    op, args = term.op, term.args
    if op in ("add", "sub", "neg") and term.free_variables:
        for index, arg in enumerate(args):
            yield from _generate_summands(problem, arg, -weight if op != "add" and index == len(args) - 1 else weight)
        return
    for index in (1, 0) if op == "mul" else (1,) if op == "div" and args[1].op == "number" else ():
        if not args[index].free_variables and not (factor := problem.ring.to_polynomial(args[index])).degree:
            if factor:
                scale = Fraction(factor.constant_term) ** (1 if op == "mul" else -1)
                yield from _generate_summands(problem, args[1 - index], weight * scale)
            return
    yield weight, term


def _find_form(summand: Term) -> Term | None:
    """Return the linear form through which alone `summand` depends on the variables."""
    parts = iter_subterms([summand], lambda part: compute_degree(part) > 1)
    forms = [part for part in parts if compute_degree(part) == 1]
    variables = [part for part in iter_subterms(forms) if part.op == "var"]
    return forms[0] if len(forms) == 1 else variables[0] if len(variables) == 1 else None


def _complete_squares(program: Program, quadratic: Polynomial) -> Iterator[ConvexTerm]:
    """Yield the squares of the LDL factorization, as long as its pivots are positive."""
    ring = program.problem.ring
    indexes = [ring.get_index(variable) for variable in program.variables]
    rest = Polynomial({m: c for m, c in quadratic.terms.items() if len(m) == 2 and {*m} <= {*indexes}})
    for index in indexes:
        if (pivot := Fraction(rest.terms.get((index, index), 0))) > 0:
            form = make_variable(index) + rest.get_coefficients(index)[1] / (2 * pivot)
            rest -= form * form * pivot
            yield ConvexTerm(pivot, _ARGUMENT**2, ring.to_term(form))


def decompose_term(program: Program, term: Term) -> list[ConvexTerm]:
    """Return the smooth nonlinear summands of `term` that depend on one linear form each."""
    ring, quadratic, terms = program.problem.ring, Polynomial(), []
    for weight, summand in _generate_summands(program.problem, term, Fraction(1)):
        if compute_degree(summand) <= 2:
            quadratic += ring.to_polynomial(summand) * weight
        elif summand.op not in ("abs", "max", "min") and (form := _find_form(summand)):
            function = replace_subterm(summand, form, _ARGUMENT)
            terms.append(ConvexTerm(abs(weight), function if weight > 0 else -function, form))
    return [*_complete_squares(program, quadratic), *terms]


def _fold_rationals(problem: Problem, term: Term) -> Term:
    """Replace each rational subterm of the closed `term` by a numeral."""
    value = evaluate_term(problem, term)
    return make_number(value) if is_exact(value) else term.with_args(_fold_rationals(problem, arg) for arg in term.args)


class TangentProver:
    """Proves tangent inequalities for the terms of one program, near the approximate solution `center`."""

    def __init__(self, program: Program, center: Vector) -> None:
        self.program, self.problem, self._center = program, program.problem, center
        self._domains: dict[ConvexTerm, list[Term]] = {}
        self._lemmas: dict[tuple[Term, ...], tuple[Fact, Term]] = {}

    def _prove_lemma(self, function: Term, smooth: Term, anchor: Term, domain: Sequence[Term]) -> tuple[Fact, Term]:
        """Prove the tangent inequality at `anchor` on `domain`, from a positive second derivative."""
        problem = self.problem
        derivative = differentiate_term(problem, smooth, _ARGUMENT)
        curvature = differentiate_term(problem, derivative, _ARGUMENT)
        is_concave = make_conjunction([*domain, make_lt(curvature, -ONE / 10**6)])
        if compile_term(problem, is_concave, [_ARGUMENT])(np.linspace(-8, 8, 801)[None]).any():
            raise ResourceLimitError("a summand is not convex")
        slope = substitute(derivative, {_ARGUMENT: anchor})
        slope = slope if anchor.free_variables else _fold_rationals(problem, slope)
        points = [_ANCHOR, _TARGET] if anchor is _ANCHOR else [_TARGET]
        premises = [substitute(comparison, {_ARGUMENT: point}) for point in points for comparison in domain]
        context = list(map(make_assumption, premises))
        if anchor is not _ANCHOR:
            context += [prove(problem, substitute(make_lt(*c.args), {_ARGUMENT: anchor})) for c in domain]
        value = substitute(function, {_ARGUMENT: _TARGET})
        line = substitute(function, {_ARGUMENT: anchor}) + slope * (_TARGET - anchor)
        touches = make_assumption(make_le(value, line))
        tilted, smooth_tilted = (term - slope * _ARGUMENT for term in (function, smooth))

        def refute_side(sign: int, order: Fact) -> Proof:
            side = Side(problem, _ARGUMENT, anchor, _TARGET, sign, domain, [*context, order])
            method = partial(refute_on_branch, function=tilted, smooth=smooth_tilted, facts=[touches], order=2)
            return split_on_singular_end(side, tilted, [touches], method)

        strictness = reasoning.generalize([], [touches.formula], prove_by_sides(problem, _TARGET, anchor, refute_side))
        bound = reasoning.prove_weak_inequality(problem, strictness)
        return reasoning.generalize(points, premises, conjoin_facts([bound, strictness])), slope

    def _find_domain(self, term: ConvexTerm) -> list[Term]:
        """Return the comparisons of the form of `term` with 0 and 1 that the constraint implies."""
        if term not in self._domains:
            facts = list(map(make_assumption, self.program.comparisons))
            self._domains[term] = []
            for candidates in _DOMAIN_CANDIDATES if compute_degree(term.function) > 2 else ():
                for candidate in candidates:
                    if prove_by_linear_arithmetic(self.problem, substitute(candidate, {_ARGUMENT: term.form}), facts):
                        self._domains[term].append(candidate)
                        break
        return self._domains[term]

    def prove_tangent(self, term: ConvexTerm, anchor: Term, target: Term, facts: Sequence[Fact]) -> Tangent:
        """Prove the tangent inequality of `term.function` at `anchor`, for `target`. `facts` bound both."""
        problem, domain = self.problem, self._find_domain(term)
        position = float(evaluate_at(self.program, term.form, self._center))
        smooth = select_branches(problem, term.function, [_ARGUMENT], [position])[0]
        # A function such as `sqrt` has no tangent at a closed end of its domain, so its lemma is about one anchor.
        is_generic = bool(anchor.free_variables) or not has_singular_operator(term.function)
        key = (term.function, smooth, _ANCHOR if is_generic else anchor, *domain)
        if key not in self._lemmas:
            self._lemmas[key] = self._prove_lemma(key[0], smooth, key[2], domain)
        lemma, slope = self._lemmas[key]
        instance = lemma.instantiate(anchor, target) if is_generic else lemma.instantiate(target)
        both = reasoning.prove_premises(problem, instance, facts)
        return Tangent(*both.split_conjunction(), substitute(slope, {_ANCHOR: anchor}))

    def prove_tangents(
        self, terms: Sequence[ConvexTerm], anchor: Point, target: Point, facts: Sequence[Fact]
    ) -> list[Tangent]:
        """Prove the tangent inequality of each of `terms` between two points."""
        at = self.program.instantiate
        return [self.prove_tangent(term, at(term.form, anchor), at(term.form, target), facts) for term in terms]

    def simplify_slope(self, tangent: Tangent) -> list[Fact]:
        """Return the bound of a tangent at a closed anchor, and an equation that evaluates its slope times its run."""
        slope, product = tangent.slope, tangent.bound.formula.args[0].args[1]
        if (folded := _fold_rationals(self.problem, slope)) is slope:
            return [tangent.bound]
        identity = reasoning.prove_reflexivity(product)
        context = make_eq(product, HOLE * product.args[1])
        return [tangent.bound, rewrite_fact(context, prove(self.problem, make_eq(slope, folded)), identity)]


def _deduce_all_equations(problem: Problem, tangents: Sequence[Tangent], facts: Sequence[Fact]) -> list[Fact]:
    """Bound the sum of the excesses, so that the kernel expands the objective once and not for each tangent."""
    variables = [problem.make_fresh_variable(_ARGUMENT) for _ in tangents]
    premises = [make_le(reduce(Term.__add__, variables), ZERO), *(make_le(ZERO, x) for x in variables)]
    goal = make_conjunction([*(make_le(x, ZERO) for x in variables), TRUE])
    lemma = reasoning.generalize(variables, premises, prove(problem, goal, list(map(make_assumption, premises))))
    instance = lemma.instantiate(*(tangent.excess for tangent in tangents))
    instance = instance.apply(prove(problem, instance.formula.args[0], facts, reasoning.QUICK_STEPS))
    for tangent in tangents:
        instance = instance.apply(prove(problem, instance.formula.args[0], [tangent.bound]))
    pairs = zip(tangents, reasoning.split_conjuncts(problem, instance), strict=True)
    return [reasoning.prove_premises(problem, tangent.strictness, [no_excess]) for tangent, no_excess in pairs]


def deduce_equations(problem: Problem, tangents: Sequence[Tangent], facts: Sequence[Fact]) -> list[Fact]:
    """Return `form = anchor` for each of `tangents` that `facts` force to touch its function."""
    if equations := reasoning.try_method(problem, partial(_deduce_all_equations, problem, tangents, facts)):
        return equations
    attempts = (
        problem.budget.run_with_limit(
            reasoning.QUICK_STEPS, partial(reasoning.prove_premises, problem, tangent.strictness, facts)
        )
        for tangent in tangents
    )
    return require_result(list(filter(None, attempts)) or None)
