"""Queries to z3. Its results only guide the search, and are never part of a proof."""

from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import Any

lazy import z3

from leanbridge.deadline import get_remaining_seconds
from leanbridge.numerics.big_numbers import format_integer, parse_rational
from leanbridge.strategies.quantified.algebra.constraints import Constraint
from leanbridge.strategies.quantified.algebra.polynomials import Monomial, Scalar
from leanbridge.strategies.quantified.budget import StepBudget

_RESOURCE_LIMIT = 100_000  # z3's `rlimit` for one query
_RESOURCES_PER_STEP = 5
_DIGITS = 40


@dataclass(frozen=True, slots=True)
class SolverResult:
    """`status` is `sat`, `unsat` or `unknown`. For `sat`, irrational `values` are approximated to 40 digits."""

    status: str
    values: dict[str, Fraction]
    minimal_polynomials: dict[str, list[int]]  # of the irrational values, in ascending degree


def encode_rational(value: Scalar) -> str:
    """Return `value` in SMT-LIB."""
    magnitude = format_integer(abs(value.numerator))
    if value.denominator != 1:
        magnitude = f"(/ {magnitude} {format_integer(value.denominator)})"
    return f"(- {magnitude})" if value < 0 else magnitude


def _encode_constraint(constraint: Constraint, encode_monomial: Callable[[Monomial], str]) -> str:
    """Return `constraint` in SMT-LIB."""
    summands = [
        f"(* {encode_rational(w)} {encode_monomial(m)})" if m else encode_rational(w)
        for m, w in constraint.polynomial.terms.items()
    ]
    return f"({('=', '>=', '>')[constraint.sign]} (+ 0 {' '.join(summands)}) 0)"


class Solver:
    """The z3 context of one search, created on first use."""

    def __init__(self, budget: StepBudget) -> None:
        self._budget = budget
        self._context: Any = None
        self._resource_count = 0

    def _create_solver(
        self, sorts: dict[str, str], assertions: Sequence[str], tactic: str | None, limit_multiplier: int
    ) -> Any:
        self._budget.spend(100 + sum(map(len, assertions)) // 100)
        self._context = self._context or z3.Context()
        solver = z3.Tactic(tactic, self._context).solver() if tactic else z3.SimpleSolver(self._context)
        solver.set("rlimit", _RESOURCE_LIMIT * limit_multiplier, "ctrl_c", False)
        declarations = [f"(declare-const {name} {sort})" for name, sort in sorts.items()]
        solver.from_string("".join([*declarations, *(f"(assert {formula})" for formula in assertions)]))
        return solver

    def _run_check(self, solver: Any, *assumptions: Any) -> str:
        # After a timeout, `spend` below raises, so the `unknown` is never used.
        solver.set("timeout", int(min(1000 * get_remaining_seconds() + 2, 2**32 - 1)))
        status = str(solver.check(*assumptions))
        statistics = solver.statistics()
        count = statistics.get_key_value("rlimit count") if "rlimit count" in statistics.keys() else 0  # noqa: SIM118
        spent, self._resource_count = max(0, count - self._resource_count), count
        self._budget.spend(spent // _RESOURCES_PER_STEP)
        return status

    def check_assertions(
        self, sorts: dict[str, str], assertions: Sequence[str], tactic: str | None, limit_multiplier: int = 1
    ) -> SolverResult:
        """Check the satisfiability of SMT-LIB `assertions` with `tactic`, or with z3's core solver if it is `None`."""
        solver = self._create_solver(sorts, assertions, tactic, limit_multiplier)
        result = SolverResult(self._run_check(solver), {}, {})
        if result.status == "sat":
            model = solver.model()
            for declaration in model.decls():
                value, name = model[declaration], declaration.name()
                if z3.is_algebraic_value(value):
                    result.minimal_polynomials[name] = [int(coefficient.as_string()) for coefficient in value.poly()]
                    value = value.approx(_DIGITS)
                if z3.is_int_value(value) or z3.is_rational_value(value):
                    result.values[name] = parse_rational(value.as_string())
        return result

    def minimize(self, sorts: dict[str, str], assertion: str, objective: str) -> dict[str, Fraction] | None:
        """Return values that minimize the linear `objective` subject to `assertion`, or `None` if there are none."""
        self._context = self._context or z3.Context()
        optimizer = z3.Optimize(ctx=self._context)
        optimizer.set("rlimit", _RESOURCE_LIMIT * 40, "ctrl_c", False)
        declarations = "".join(f"(declare-const {name} {sort})" for name, sort in sorts.items())
        optimizer.from_string(f"{declarations}(assert {assertion})(minimize {objective})")
        if self._run_check(optimizer) != "sat":
            return None
        constants = {name: getattr(z3, sort)(name, self._context) for name, sort in sorts.items()}
        model = optimizer.model()
        return {name: parse_rational(model.eval(x, model_completion=True).as_string()) for name, x in constants.items()}

    def check_polynomial(self, constraints: Sequence[Constraint], integer_atoms: Collection[int] = ()) -> SolverResult:
        """Check the satisfiability of `constraints`. The result's values are keyed by atom index, as a string."""
        atoms = sorted({atom for constraint in constraints for atom in constraint.polynomial.atoms})
        sorts = {f"x{atom}": "Int" if atom in integer_atoms else "Real" for atom in atoms}
        assertions = [
            _encode_constraint(c, lambda monomial: " ".join(f"x{atom}" for atom in monomial)) for c in constraints
        ]
        result = self.check_assertions(sorts, assertions, None if "Int" in sorts.values() else "qfnra-nlsat")
        values = {name[1:]: value for name, value in result.values.items() if name in sorts}
        return SolverResult(result.status, values, result.minimal_polynomials)

    def check_linear(
        self, constraints: Sequence[Constraint], is_integer: Callable[[Monomial], bool] = lambda _: False
    ) -> list[Constraint] | dict[Monomial, Scalar] | None:
        """With each monomial as a variable, return an unsatisfiable core, a model, or `None` if undecided."""
        monomials = dict.fromkeys(m for constraint in constraints for m in constraint.polynomial.terms if m)
        names = {monomial: f"m{index}" for index, monomial in enumerate(monomials)}
        sorts = {name: "Int" if is_integer(monomial) else "Real" for monomial, name in names.items()}
        selectors = {f"c{index}": constraint for index, constraint in enumerate(constraints)}
        assertions = [
            f"(=> {selector} {_encode_constraint(c, names.__getitem__)})" for selector, c in selectors.items()
        ]
        solver = self._create_solver(sorts | dict.fromkeys(selectors, "Bool"), assertions, None, 4)
        self._budget.spend(5 * len(selectors))
        status = self._run_check(solver, *(z3.Bool(selector, self._context) for selector in selectors))
        if status == "unsat":
            core = {selector.decl().name() for selector in solver.unsat_core()}
            return [constraint for selector, constraint in selectors.items() if selector in core]
        if status != "sat":
            return None
        model = solver.model()
        declarations = {declaration.name(): declaration for declaration in model.decls()}
        return {
            m: parse_rational(model[declarations[name]].as_string())
            for m, name in names.items()
            if name in declarations
        }
