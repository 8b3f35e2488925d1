"""Find a point that satisfies a formula: by sampling, with z3, by solving equations, or by coordinate descent."""

import itertools
import math
import random
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction

from leanbridge.strategies.quantified.algebra.constraints import find_solvable_atoms
from leanbridge.strategies.quantified.algebra.polynomials import make_variable
from leanbridge.strategies.quantified.logic.evaluation import approximate_term, evaluate_term
from leanbridge.strategies.quantified.logic.problem import Problem
from leanbridge.strategies.quantified.logic.proofs import make_assumption
from leanbridge.strategies.quantified.logic.terms import (
    COMPARISONS,
    TRUE,
    Term,
    get_variable_name,
    is_decidable,
    iter_subterms,
    make_number,
    replace_subterm,
    substitute,
)
from leanbridge.strategies.quantified.smt.encoding import FormulaEncoder
from leanbridge.strategies.quantified.theory.trigonometry import SINUSOIDS, STANDARD_ANGLES
from leanbridge.strategies.quantified.witnesses.equations import bracket_roots, get_conjuncts, solve_equation

type Point = dict[Term, Term]
_Sample = dict[Term, Fraction]
_SIMPLE_INTEGERS = [Fraction(n) for n in (0, 1, 2, -1, 3, -2, 4, 5, -3, 10, 7, 100, -10)]
_SIMPLE_REALS = [Fraction(x) for x in "0 1 -1 2 1/2 -2 3 -1/2 1/4 3/4 1/10 10 -10 1/100 100 3/2 -100 1/1000".split()]
_QUICK_SAMPLE_COUNT, _MAX_SAMPLE_COUNT = 24, 700
_DESCENT_STEPS = 250


def prepare_point_search(problem: Problem, unknowns: Sequence[Term], formula: Term) -> PointSearch:
    """Eliminate the `unknowns` that the linear equations of `formula` determine, and return the remaining search."""
    formulas, ring = get_conjuncts(problem, formula), problem.ring
    integer_unknowns = {conjunct.args[0] for conjunct in formulas if conjunct.op == "IsInt"}
    solved: Point = {}
    for equation in (conjunct for conjunct in formulas if conjunct.op == "eq"):
        left, right = substitute(equation, solved).args
        difference = ring.to_polynomial(left) - ring.to_polynomial(right)
        for atom in sorted(find_solvable_atoms(difference), key=lambda atom: ring.atoms[atom] in integer_unknowns):
            solution = ring.to_term(make_variable(atom) - difference / difference.terms[atom,])
            if (unknown := ring.atoms[atom]) in unknowns and unknown not in solution.free_variables:
                solved = {other: substitute(term, {unknown: solution}) for other, term in solved.items()}
                solved[unknown] = solution
                break
    unsolved = [unknown for unknown in unknowns if unknown not in solved]
    reduced_formula = substitute(formula, solved)
    return PointSearch(problem, list(unknowns), formula, formulas, integer_unknowns, solved, unsolved, reduced_formula)


@dataclass(frozen=True, slots=True)
class PointSearch:
    """The search for values of `unknowns` that satisfy `formula`."""

    problem: Problem
    unknowns: list[Term]
    formula: Term
    conjuncts: list[Term]
    integer_unknowns: set[Term]
    solved: Point  # eliminated unknowns, in terms of the unsolved ones
    unsolved: list[Term]
    reduced_formula: Term  # `formula` with `solved` substituted

    @property
    def has_equation(self) -> bool:
        """Whether a conjunct of `formula` is an equation."""
        return any(conjunct.op == "eq" for conjunct in self.conjuncts)

    def try_simple_values(self) -> Point | None:
        """Try the candidate points of the problem and a few simple values."""
        return self._try_samples(
            itertools.islice(self._generate_samples(), _QUICK_SAMPLE_COUNT + len(self.problem.candidate_points))
        )

    def try_all_methods(self) -> Point | None:
        """Try every method, cheapest first."""
        methods = [
            self.try_simple_values,
            self._try_smt,
            self._try_equation_roots,
            self._try_more_samples,
            self._try_descent,
        ]
        return next(filter(None, (self.problem.budget.run_with_limit(60_000, method) for method in methods)), None)

    def find_root_brackets(self) -> Iterator[tuple[Term, Fraction, Fraction]]:
        """For a single real unknown, yield brackets of the roots of an equation where the rest of the formula holds."""
        equations = [
            subterm for subterm in iter_subterms([self.formula]) if subterm.op == "eq" and subterm.free_variables
        ]
        for equation in equations[:3] if len(self.unknowns) == 1 and not self.integer_unknowns else []:
            (unknown,), rest = self.unknowns, replace_subterm(self.formula, equation, TRUE)
            samples = [sample[unknown] for sample in itertools.islice(self._generate_samples(), 100) if sample]
            for difference, low, high in bracket_roots(
                self.problem, equation.args[0] - equation.args[1], unknown, samples
            ):
                residual = approximate_term(self.problem, difference, {unknown: high})
                if residual is not None and residual < 1e-3 and evaluate_term(self.problem, rest, {unknown: low}):
                    yield difference, low, high

    def _try_more_samples(self) -> Point | None:
        return self._try_samples(itertools.islice(self._generate_samples(), _QUICK_SAMPLE_COUNT, _MAX_SAMPLE_COUNT))

    def _complete_point(self, point: Point) -> Point:
        assignment = point | {unknown: substitute(term, point) for unknown, term in self.solved.items()}
        exact = {unknown: evaluate_term(self.problem, term) for unknown, term in assignment.items()}
        return {
            x: make_number(exact[x]) if isinstance(exact[x], Fraction | int) else assignment[x] for x in self.unknowns
        }

    def _try_samples(self, samples: Iterator[_Sample]) -> Point | None:
        if not is_decidable(self.formula):
            return None
        for sample in samples:
            self.problem.budget.spend(5)
            holds = evaluate_term(self.problem, self.reduced_formula, sample)
            if holds or (holds is None and self._holds_up_to_ties(sample)):
                return self._complete_point({unknown: make_number(value) for unknown, value in sample.items()})
        return None

    def _holds_up_to_ties(self, sample: _Sample) -> bool:
        """Whether the equations hold to working precision at `sample`, and the other conjuncts hold exactly."""
        return all(
            evaluate_term(self.problem, substitute(p, self.solved), sample, assume_ties=p.op == "eq")
            for p in self.conjuncts
        )

    def _collect_constants(self) -> list[Fraction]:
        operands = [
            operand
            for subterm in iter_subterms([self.formula])
            if subterm.op in COMPARISONS
            for operand in subterm.args
        ]
        values = (approximate_term(self.problem, operand) for operand in operands[:60] if not operand.free_variables)
        return list(dict.fromkeys(value.limit_denominator(10**9) for value in values if value is not None))

    def _generate_samples(self) -> Iterator[_Sample]:
        for candidate in self.problem.candidate_points:
            yield {unknown: candidate.get(get_variable_name(unknown), Fraction(0)) for unknown in self.unsolved}
        constants = self._collect_constants()
        midpoints = [(a + b) / 2 for a, b in itertools.pairwise(sorted(constants))]
        reals = list(
            dict.fromkeys(
                [
                    *_SIMPLE_REALS[:5],
                    *constants,
                    *midpoints,
                    *_SIMPLE_REALS,
                    *(x + d for x in constants for d in (1, -1)),
                ]
            )
        )
        integers = list(
            dict.fromkeys([*_SIMPLE_INTEGERS[:5], *(x for x in reals if x.denominator == 1), *_SIMPLE_INTEGERS])
        )
        if len(self.unsolved) == 1 and self.unsolved[0] in self.integer_unknowns:
            start = max((x for x in constants if x.denominator == 1), default=Fraction(0))
            integers = [Fraction(n) for n in range(12)] + integers
            integers += [x for n in range(_MAX_SAMPLE_COUNT) for x in (Fraction(n), start + n // 4, Fraction(-n // 8))]
            yield from ({self.unsolved[0]: n} for n in dict.fromkeys(integers))
        pools = [integers if unknown in self.integer_unknowns else reals for unknown in self.unsolved]
        max_pool_size = min(int((_MAX_SAMPLE_COUNT / 2) ** (1 / max(1, len(pools)))), max(map(len, pools), default=1))
        for size in range(1, 1 + max_pool_size):
            for indices in itertools.product(*(range(min(size, len(pool))) for pool in pools)):
                if max(indices, default=0) == size - 1:
                    yield {
                        unknown: pool[index] for unknown, pool, index in zip(self.unsolved, pools, indices, strict=True)
                    }
        rng = random.Random(0)
        while self.unsolved:
            low, high = sorted(rng.choices(reals, k=2))
            random_values = [low + (high - low) * rng.randrange(101) / 100 for _ in self.unsolved]
            yield {
                unknown: rng.choice(pool) if rng.random() < 0.3 else Fraction(round(x)) if pool is integers else x
                for unknown, pool, x in zip(self.unsolved, pools, random_values, strict=True)
            }

    def _is_satisfied(self, point: Point) -> bool:
        return bool(evaluate_term(self.problem, substitute(self.formula, point), assume_ties=True))

    def _try_equation_roots(self) -> Point | None:
        """Solve a comparison for one unknown, at simple values of the others."""
        comparisons = [subterm for subterm in iter_subterms([self.reduced_formula]) if subterm.op in COMPARISONS]
        roots = [
            (x, root)
            for subterm in comparisons[:20]
            for x in self.unsolved
            for root in solve_equation(self.problem, x, *subterm.args)
        ]
        if any(subterm.op in SINUSOIDS for subterm in iter_subterms([self.reduced_formula])):
            roots += [(x, angle) for x in self.unsolved for angle in STANDARD_ANGLES]
        for sample in itertools.islice(self._generate_samples(), _QUICK_SAMPLE_COUNT if len(self.unsolved) > 1 else 1):
            assignment = {unknown: make_number(value) for unknown, value in sample.items()}
            for unknown, root in roots:
                value = substitute(root, assignment)
                if not value.free_variables and self._is_satisfied(
                    point := self._complete_point(assignment | {unknown: value})
                ):
                    return point
        return None

    def _try_smt(self) -> Point | None:
        encoder = FormulaEncoder(
            self.problem, {x: "Int" if x in self.integer_unknowns else "Real" for x in self.unknowns}
        )
        text = encoder.encode(self.formula)
        is_discrete = bool(self.integer_unknowns) or "_int" in text
        tactic = None if is_discrete else "qfnra-nlsat" if is_decidable(self.formula) else "nlqsat"
        result = self.problem.solver.check_assertions(encoder.sorts, [text, *encoder.conditions], tactic, 2)
        if result.status != "sat":
            return None
        values = {x: result.values.get(encoder.names[x], Fraction(0)) for x in self.unknowns}
        if rounded := self._try_roundings(values):
            return rounded
        point = {x: self._find_closed_form(values[x], result.minimal_polynomials.get(encoder.names[x])) for x in values}
        return point if not is_decidable(self.formula) or self._is_satisfied(point) else None

    def _try_roundings(self, sample: _Sample) -> Point | None:
        scales = [10**digits for digits in (*range(13), 20, 30)]
        return self._try_samples(
            {x: Fraction(round(sample[x] * scale), scale) for x in self.unsolved} for scale in scales
        )

    def _find_closed_form(self, approximation: Fraction, coefficients: list[int] | None) -> Term:
        if coefficients is None:
            return make_number(approximation)
        unknown, ring = self.unknowns[0], self.problem.ring
        polynomial = sum(
            (unknown**power * coefficient for power, coefficient in enumerate(coefficients) if power),
            make_number(coefficients[0]),
        )
        for factor, _ in ring.to_polynomial(polynomial).factorize()[1]:
            for root in solve_equation(self.problem, unknown, ring.to_term(factor), make_number(0)):
                if (value := approximate_term(self.problem, root)) is not None and abs(value - approximation) < 1e-30:
                    return root
        return make_number(approximation)

    def _try_descent(self) -> Point | None:
        """Minimize the violation by coordinate descent, starting from the three best samples."""
        if not self.unsolved or not is_decidable(self.formula):
            return None
        ranked = [
            (self._measure_violation(sample), sample) for sample in itertools.islice(self._generate_samples(), 80)
        ]
        for best_violation, sample in sorted(ranked, key=lambda entry: entry[0])[:3]:
            step = Fraction(1)
            for _ in range(_DESCENT_STEPS // len(self.unsolved)):
                steps = {x: math.ceil(step) if x in self.integer_unknowns else step for x in self.unsolved}
                neighbors = [
                    sample | {x: sample[x] + direction * steps[x]} for x in self.unsolved for direction in (1, -1)
                ]
                violation, best = min(
                    ((self._measure_violation(neighbor), neighbor) for neighbor in neighbors),
                    key=lambda entry: entry[0],
                )
                if violation < 0:
                    return self._try_roundings(best)
                best_violation, sample, step = (
                    (violation, best, step * 2) if violation < best_violation else (best_violation, sample, step / 4)
                )
                if step < 1e-12:
                    break
        return None

    def _measure_violation(self, sample: _Sample, formula: Term | None = None) -> Fraction | float:
        """Return a measure that is negative where `formula` holds. A false premise outweighs the other conjuncts."""
        formula = formula or self.reduced_formula
        normalized = self.problem.normalize_head(make_assumption(formula)).formula
        if normalized.op in ("And", "Or"):
            first, second = (self._measure_violation(sample, operand) for operand in normalized.args)
            return min(first, second) if normalized.op == "Or" else max(first + 10**6 * (first >= 0), second)
        if holds := evaluate_term(self.problem, normalized, sample):
            return -1
        if normalized.op in COMPARISONS and holds is not None:
            difference = approximate_term(self.problem, normalized.args[0] - normalized.args[1], sample)
            return abs(difference) if difference else 10**5
        return 10**5
