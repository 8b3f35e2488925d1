"""Refute polynomial constraints that have no real solution."""

import itertools
from collections.abc import Callable, Iterator, Sequence
from fractions import Fraction

from leanbridge.strategies.quantified.algebra.bounds import Bounds
from leanbridge.strategies.quantified.algebra.certificates import build_refutation
from leanbridge.strategies.quantified.algebra.constraints import (
    Constraint,
    Sign,
    find_solvable_atoms,
    generate_products,
    make_constraint,
    make_square,
    solve_for_atom,
)
from leanbridge.strategies.quantified.algebra.polynomials import Polynomial, list_monomials, make_variable
from leanbridge.strategies.quantified.linear.simplex import solve_linear
from leanbridge.strategies.quantified.logic.problem import Problem
from leanbridge.strategies.quantified.logic.proofs import Fact, Proof, make_excluded_middle, refute_cases
from leanbridge.strategies.quantified.logic.terms import ZERO, make_eq, make_lt
from leanbridge.strategies.quantified.nonlinear.bernstein import choose_split_point, refute_on_cell
lazy from leanbridge.strategies.quantified.nonlinear.sum_of_squares import refute_by_sum_of_squares

_MAX_DEPTH = 24
_MAX_BISECTION_DEPTH = 120
_MAX_PRODUCTS = 500
_SQRT_ELIMINATION_STEPS = 200_000
_SUM_OF_SQUARES_STEPS = 120_000
type _CaseRefuter = Callable[[Constraint], Proof | None]


def refute_nonlinear(problem: Problem, constraints: Sequence[Constraint], depth: int = 0) -> Proof | None:
    """Refute `constraints`, trying the cheapest method first."""
    problem.budget.spend(20 + 5 * len(constraints))
    constraints = _eliminate_solvable_atoms(list(constraints))
    bounds = Bounds()
    for constraint in constraints:
        if contradiction := bounds.find_contradiction(constraint):
            return build_refutation(problem.ring, contradiction)
        if constraint.polynomial.degree:
            bounds.add(constraint)
    constraints = bounds.get_constraints()
    if isinstance(result := solve_linear(constraints, problem.budget), Constraint):
        return build_refutation(problem.ring, result)
    if not constraints or depth >= _MAX_DEPTH:
        return None
    return _NonlinearSearch(problem, constraints, bounds, depth).refute()


def refute_linearized(problem: Problem, constraints: Sequence[Constraint]) -> Proof | None:
    """Refute `constraints` by substitution and linear arithmetic alone."""
    return refute_nonlinear(problem, constraints, _MAX_DEPTH)


def _eliminate_solvable_atoms(constraints: list[Constraint]) -> list[Constraint]:
    """Substitute each atom that an equation determines linearly."""
    for equation in constraints:
        if equation.sign is Sign.zero and (atoms := find_solvable_atoms(equation.polynomial)):
            solution = solve_for_atom(atoms[-1], equation)
            return _eliminate_solvable_atoms(
                [other.eliminate_atom(atoms[-1], solution) for other in constraints if other is not equation]
            )
    return constraints


def _collect_atoms(constraints: Sequence[Constraint]) -> list[int]:
    return sorted({atom for constraint in constraints for atom in constraint.polynomial.atoms})


class _NonlinearSearch:
    def __init__(self, problem: Problem, constraints: list[Constraint], bounds: Bounds, depth: int) -> None:
        self.problem, self.ring = problem, problem.ring
        self.constraints, self.bounds, self.depth = constraints, bounds, depth

    def refute(self) -> Proof | None:
        if len(_collect_atoms(self.constraints)) == 1:
            return self._refute_univariate(self.constraints)
        if proof := self._refute_by_products(self.constraints, 2):
            return proof
        if not any(self._find_linear_equations(self.constraints, "inv")) and (
            proof := self.problem.budget.run_with_limit(_SQRT_ELIMINATION_STEPS, self._eliminate_sqrt)
        ):
            return proof
        if (core := self._minimize_core()) is None:
            return None
        if len(_collect_atoms(core)) == 1:
            return self._refute_univariate(core)
        for equation, atom in self._find_linear_equations(core, "inv"):
            return self._clear_denominator(equation, atom, self.constraints)
        if len(_eliminate_solvable_atoms(core)) < len(core):
            return self._recurse(core)
        degree = max(constraint.polynomial.degree for constraint in core)
        extended_core = [
            c
            for c in self.constraints
            if c in core or (c.polynomial.degree == 1 and {*c.polynomial.atoms} <= {*_collect_atoms(core)})
        ]
        methods: list[Callable[[], Proof | None]] = [
            lambda: self._refute_by_products(extended_core, max(3, degree)),
            lambda: self._refute_by_squares(extended_core, degree),
            lambda: self._refute_by_factoring(core, extended_core),
            lambda: self._refute_by_products(extended_core, degree + 1) if degree > 2 else None,
            lambda: self._refute_by_squares(extended_core, degree + 1),
            lambda: next(
                (
                    self._clear_denominator(*definition, extended_core)
                    for definition in self._find_linear_equations(core, None)
                ),
                None,
            ),
            lambda: self._refute_by_squares(extended_core, degree + 2),
            lambda: self._split_on_order(core, extended_core),
        ]
        return next(filter(None, (method() for method in methods)), None)

    def _recurse(self, constraints: Sequence[Constraint]) -> Proof | None:
        return refute_nonlinear(self.problem, constraints, self.depth + 1)

    def _minimize_core(self) -> list[Constraint] | None:
        """Return a minimal subset that z3 finds unsatisfiable, or `None` if the constraints are satisfiable."""
        solver, core = self.problem.solver, list(self.constraints)
        status = solver.check_polynomial(core).status
        if status != "unsat":
            return None if status == "sat" else _drop_irrelevant(core)
        for constraint in sorted(core, key=lambda c: (-max(c.polynomial.atoms), -len(c.polynomial.terms))):
            rest = [other for other in core if other is not constraint]
            if solver.check_polynomial(rest).status == "unsat":
                core = rest
        return core

    def _split_on_sign(self, polynomial: Polynomial, refute_case: _CaseRefuter) -> Proof | None:
        """Split into the cases `polynomial = 0`, `polynomial > 0` and `-polynomial > 0`."""
        for sign_constraint in (self.bounds.prove_nonnegative(polynomial), self.bounds.prove_nonnegative(-polynomial)):
            if sign_constraint and sign_constraint.sign is Sign.pos:
                return refute_case(sign_constraint)

        def refute_comparison(fact: Fact) -> Proof | None:
            return refute_case(make_constraint(self.ring, fact))

        split = make_excluded_middle(make_eq(ZERO, self.ring.to_term(polynomial)))
        return refute_cases(
            split,
            refute_comparison,
            lambda disequality: refute_cases(self.problem.normalize_head(disequality), refute_comparison),
        )

    def _refute_by_products(self, constraints: Sequence[Constraint], degree: int) -> Proof | None:
        """Run linear arithmetic on products of `constraints` and of squares of monomials and binomials."""
        atoms = _collect_atoms(constraints)
        max_degree = max(degree, *(constraint.polynomial.degree for constraint in constraints))
        present = dict.fromkeys(m for constraint in constraints for m in constraint.polynomial.terms)
        roots = [Polynomial({m[::2]: 1}) for m in present if m and m[::2] == m[1::2]]
        squares = list(map(make_square, dict.fromkeys([*map(make_variable, atoms), *roots])))
        pairs = itertools.combinations(roots if len(roots) < 7 else [], 2)
        binomial_squares = [
            make_square(a + b * sign) for a, b in pairs if next(iter((a * b).terms)) in present for sign in (1, -1)
        ]
        products = generate_products([*constraints, *squares, *binomial_squares], max_degree, degree, _MAX_PRODUCTS)
        for equation in (constraint for constraint in constraints if constraint.sign is Sign.zero):
            multiplier_degree = min(max_degree - equation.polynomial.degree + 1, degree - 1, 1 if len(atoms) > 6 else 3)
            products += map(equation.scale, list_monomials(atoms, multiplier_degree))
        self.problem.budget.spend(sum(len(constraint.polynomial.terms) for constraint in products))
        core = self.problem.solver.check_linear(products) if len(products) > 30 else products
        contradiction = solve_linear(core, self.problem.budget) if isinstance(core, list) else None
        return build_refutation(self.ring, contradiction) if isinstance(contradiction, Constraint) else None

    def _refute_by_squares(self, constraints: Sequence[Constraint], degree: int) -> Proof | None:
        budget = self.problem.budget
        contradiction = budget.run_with_limit(
            _SUM_OF_SQUARES_STEPS, lambda: refute_by_sum_of_squares(constraints, degree, budget)
        )
        return build_refutation(self.ring, contradiction) if contradiction else None

    def _find_linear_equations(
        self, constraints: Sequence[Constraint], op: str | None
    ) -> Iterator[tuple[Constraint, int]]:
        """Yield each equation with an atom in which it is linear. If `op` is given, the atom has that operator."""
        equations = [constraint for constraint in constraints if constraint.sign is Sign.zero]
        for atom in reversed(_collect_atoms(equations)):
            for equation in sorted(equations, key=lambda c: (c.polynomial.degree, len(c.polynomial.terms))):
                if op in (None, self.ring.atoms[atom].op) and len(equation.polynomial.get_coefficients(atom)) == 2:
                    yield equation, atom

    def _clear_denominator(self, equation: Constraint, atom: int, constraints: Sequence[Constraint]) -> Proof | None:
        """Eliminate `atom`, which `equation` defines as a quotient, by multiplying through by the divisor."""
        divisor = equation.polynomial.get_coefficients(atom)[1]

        def multiply_through(constraint: Constraint, sign_constraint: Constraint) -> Constraint:
            sign = 1 if sign_constraint.polynomial == divisor else -1
            while len(coefficients := constraint.polynomial.get_coefficients(atom)) > 1:
                self.problem.budget.spend(len(constraint.polynomial.terms) * len(divisor.terms))
                multiplier = coefficients[-1] * make_variable(atom) ** (len(coefficients) - 2) * -sign
                constraint = constraint * sign_constraint + equation.scale(multiplier)
            return constraint

        def refute_case(sign_constraint: Constraint) -> Proof | None:
            others = [constraint for constraint in constraints if constraint is not equation]
            if sign_constraint.sign is Sign.zero:
                return self._recurse([*others, sign_constraint, equation + sign_constraint.scale(-make_variable(atom))])
            return self._recurse(
                [sign_constraint, *(multiply_through(constraint, sign_constraint) for constraint in others)]
            )

        return self._split_on_sign(divisor, refute_case)

    def _eliminate_sqrt(self) -> Proof | None:
        """Eliminate the latest square root from one constraint, or drop its equation if no other contains it."""
        for atom, equation in itertools.product(reversed(_collect_atoms(self.constraints)), self.constraints):
            coefficients = equation.polynomial.get_coefficients(atom)
            root = self.bounds.prove_nonnegative(make_variable(atom))
            is_definition = (
                equation.sign is Sign.zero
                and len(coefficients) == 3
                and not coefficients[1]
                and not coefficients[2].degree
            )
            if self.ring.atoms[atom].op != "sqrt" or not is_definition or root is None:
                continue
            definition = equation.scale(1 / Fraction(coefficients[2].constant_term))
            rest = [_reduce_square(other, atom, definition) for other in self.constraints if other is not equation]
            dependent = [
                other
                for other in rest
                if other.polynomial.contains_atom(atom) and other.polynomial != make_variable(atom)
            ]
            if not dependent:
                return self._recurse(
                    [*(c for c in rest if not c.polynomial.contains_atom(atom)), root * root + definition.scale(-1)]
                )
            for target in dependent:
                if target.polynomial.get_coefficients(atom)[0]:
                    return self._multiply_by_conjugate(
                        target, atom, root, definition, [c for c in rest if c is not target]
                    )
        return None

    def _multiply_by_conjugate(
        self, target: Constraint, atom: int, root: Constraint, definition: Constraint, rest: list[Constraint]
    ) -> Proof | None:
        """Split on the signs of `a` and `b` in `a + b * root`. If they differ, multiply by `a - b * root`."""
        first, second = target.polynomial.get_coefficients(atom)

        def refute_case(a: Constraint, b: Constraint) -> Proof | None:
            if b.sign is Sign.zero or a.sign is Sign.zero:
                vanishing = b.scale(-make_variable(atom)) if b.sign is Sign.zero else a.scale(-1)
                derived = target + vanishing
            elif (a.polynomial == first) != (b.polynomial == second):
                derived = _reduce_square(target * (a + b * root), atom, definition)
            elif contradiction := _find_sign_conflict(target, a + b * root):
                return build_refutation(self.ring, contradiction)
            else:
                derived = a
            return self._recurse([*rest, root, definition, a, b, derived])

        return self._split_on_sign(second, lambda b: self._split_on_sign(first, lambda a: refute_case(a, b)))

    def _refute_by_factoring(self, candidates: Sequence[Constraint], constraints: Sequence[Constraint]) -> Proof | None:
        """Replace the first reducible constraint among `candidates` by the signs of two factors."""
        for target in candidates:
            if factors := target.polynomial.split_factor():
                return self._split_on_factors(target, *factors, [other for other in constraints if other is not target])
        return None

    def _split_on_factors(
        self, target: Constraint, first: Polynomial, second: Polynomial, rest: list[Constraint]
    ) -> Proof | None:
        def refute_signs(first_sign: Constraint, other: Constraint) -> Proof | None:
            return (
                self._recurse([*rest, first_sign, other])
                if not (contradiction := _find_sign_conflict(target, first_sign * other))
                else build_refutation(self.ring, contradiction)
            )

        def refute_case(first_sign: Constraint) -> Proof | None:
            if first_sign.sign is Sign.zero:
                contradiction = _find_sign_conflict(target, first_sign.scale(second))
                return (
                    build_refutation(self.ring, contradiction) if contradiction else self._recurse([*rest, first_sign])
                )
            other = second if first_sign.polynomial == first else -second
            if target.sign is Sign.zero:
                return self._split_on_sign(other, lambda sign_constraint: refute_signs(first_sign, sign_constraint))
            term = self.ring.to_term(other)
            split = make_excluded_middle(make_lt(ZERO, term) if target.sign is Sign.pos else make_lt(term, ZERO))
            return refute_cases(
                split,
                lambda fact: refute_signs(first_sign, make_constraint(self.ring, self.problem.normalize_head(fact))),
            )

        return self._split_on_sign(first, refute_case)

    def _split_on_order(self, core: Sequence[Constraint], constraints: Sequence[Constraint]) -> Proof | None:
        """Split on the sign of an atom or, if all are known, on the order of two atoms."""
        atoms = list(map(make_variable, _collect_atoms(core)))
        if len(atoms) > 4 or self.depth > 5:
            return None
        for form in [*atoms, *(a - b for a, b in itertools.combinations(atoms, 2))]:
            if not self.bounds.prove_nonnegative(form) and not self.bounds.prove_nonnegative(-form):
                split = make_excluded_middle(make_lt(ZERO, self.ring.to_term(form)))
                return refute_cases(
                    split,
                    lambda fact: self._recurse(
                        [*constraints, make_constraint(self.ring, self.problem.normalize_head(fact))]
                    ),
                )
        return None

    def _refute_univariate(self, constraints: Sequence[Constraint]) -> Proof | None:
        """Factor until no two constraints share a root, then bisect until one is violated on all of each cell."""
        if any(constraint.polynomial.split_factor() for constraint in constraints):
            self.depth -= 1
            return self._refute_by_factoring(constraints, constraints)
        (atom,) = _collect_atoms(constraints)
        inequalities = [
            oriented for c in constraints for oriented in ([c, c.scale(-1)] if c.sign is Sign.zero else [c])
        ]
        nonlinear = [oriented for oriented in inequalities if oriented.polynomial.degree > 1]

        def refute_cell(low: Constraint | None, high: Constraint | None, depth: int) -> Proof | None:
            self.problem.budget.spend(10 + sum(inequality.polynomial.degree**2 for inequality in nonlinear))
            if contradiction := next(
                filter(None, (refute_on_cell(inequality, atom, low, high) for inequality in nonlinear)), None
            ):
                return build_refutation(self.ring, contradiction)
            if depth > _MAX_BISECTION_DEPTH:
                return None
            above_midpoint = self.ring.to_term(make_variable(atom) - choose_split_point(low, high))
            return refute_cases(
                make_excluded_middle(make_lt(ZERO, above_midpoint)),
                lambda fact: refute_cell(make_constraint(self.ring, fact), high, depth + 1),
                lambda fact: refute_cell(low, make_constraint(self.ring, self.problem.normalize_head(fact)), depth + 1),
            )

        low = self.bounds.lower_bounds.get(make_variable(atom))
        high = self.bounds.lower_bounds.get(-make_variable(atom))
        if low and high and not low.polynomial + high.polynomial:
            return self._split_on_sign(
                low.polynomial, lambda sign_constraint: self._recurse([*constraints, low, high, sign_constraint])
            )
        return refute_cell(low, high, 0)


def _drop_irrelevant(constraints: list[Constraint]) -> list[Constraint]:
    """Drop each constraint that is the only one to contain some atom and is solvable for it."""
    for constraint in constraints:
        rest = [other for other in constraints if other is not constraint]
        if rest and not set(find_solvable_atoms(constraint.polynomial)) <= set(_collect_atoms(rest)):
            return _drop_irrelevant(rest)
    return constraints


def _reduce_square(constraint: Constraint, atom: int, definition: Constraint) -> Constraint:
    """Replace the square of `atom` in `constraint` by its value according to `definition`."""
    while len(coefficients := constraint.polynomial.get_coefficients(atom)) > 2:
        constraint += definition.scale(-coefficients[-1] * make_variable(atom) ** (len(coefficients) - 3))
    return constraint


def _find_sign_conflict(first: Constraint, second: Constraint) -> Constraint | None:
    """Return a contradictory sum of two constraints on the same polynomial, up to sign."""
    if first.polynomial == second.polynomial:
        first, second = sorted((first, second), key=lambda constraint: constraint.sign)
        if first.sign is not Sign.zero:
            return None
        first = first.scale(-1)
    return combined if (combined := first + second).is_contradiction else None
