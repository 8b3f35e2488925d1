"""Symbolic derivatives with proofs (`Auto.Derivative` in Lean), for the mean and intermediate value theorems."""

from collections.abc import Callable
from dataclasses import dataclass

from leanbridge.numerics.real_functions import REAL_FUNCTIONS
from leanbridge.numerics.values import ResourceLimitError
from leanbridge.strategies.quantified.logic.problem import Problem
from leanbridge.strategies.quantified.logic.proofs import (
    Fact,
    Proof,
    discharge_assumption,
    make_assumption,
    make_lambda,
    prove_by_contradiction,
)
from leanbridge.strategies.quantified.logic.terms import (
    ONE,
    TRUE,
    ZERO,
    Term,
    make_conjunction,
    make_eq,
    make_le,
    make_lt,
    make_nat_literal,
    make_number,
    substitute,
)

type _FactRefuter = Callable[[list[Fact]], Proof | None]


def _make_inverse(term: Term) -> Term:
    return Term("inv", term)


# For each arithmetic operator: its arguments and their derivatives -> its derivative and the side condition.
_DERIVATIVE_RULES: dict[str, Callable[..., tuple[Term, Term | None]]] = {
    "neg": lambda _, d: (-d, None),
    "inv": lambda f, d: (d * -(_make_inverse(f) * _make_inverse(f)), ~make_eq(f, ZERO)),
    "add": lambda _, __, d, e: (d + e, None),
    "sub": lambda _, __, d, e: (d - e, None),
    "mul": lambda f, g, d, e: (d * g + f * e, None),
    "div": lambda f, g, d, e: (
        d * _make_inverse(g) + f * (e * -(_make_inverse(g) * _make_inverse(g))),
        ~make_eq(g, ZERO),
    ),
    "pow": lambda f, g, d, e: ((e * Term("log", f) + g * (d * _make_inverse(f))) * Term("pow", f, g), make_lt(ZERO, f)),
}


class _Differentiator:
    """Differentiates terms with respect to `x`, and collects the side conditions that the proofs assume."""

    def __init__(self, problem: Problem, x: Term) -> None:
        self.problem, self.x = problem, x
        self.conditions: dict[Term, None] = {}
        self._cache: dict[Term, tuple[Term, Proof]] = {}

    def differentiate(self, term: Term) -> tuple[Term, Proof]:
        """Return the derivative of `term` and its proof."""
        x = self.x
        if x not in term.free_variables:
            return ZERO, Term("Derivative.const", x, term)
        if term is x:
            return ONE, Term("Derivative.var", x)
        if term not in self._cache:
            derivatives, proofs = zip(*map(self.differentiate, term.args), strict=True)
            arguments = [x, *(make_lambda(x, arg) for arg in term.args), *derivatives, *proofs]
            lemma, condition = term.op, None
            if term.op in REAL_FUNCTIONS:
                domain, equation = self.problem.instantiate_rule(f"derivative_{term.op}", *term.args).formula.args
                lemma, derivative = "apply", derivatives[0] * equation.args[1]
                arguments.append(Term(f"FunctionSymbol.{term.op}"))
                if domain is TRUE:
                    arguments.append(Term("True.intro"))
                else:
                    condition = domain
            elif term.op == "npow" and term.data:
                derivative = (
                    (make_number(term.data - 1) + 1) * Term("npow", *term.args, data=term.data - 1) * derivatives[0]
                )
                arguments.append(make_nat_literal(term.data - 1))
            elif term.op in _DERIVATIVE_RULES:
                derivative, condition = _DERIVATIVE_RULES[term.op](*term.args, *derivatives)
            else:
                raise ResourceLimitError(f"`{term.op}` has no derivative rule")
            if condition:
                self.conditions[condition] = None
                arguments.append(make_assumption(condition).proof)
            self._cache[term] = derivative, Term(f"Derivative.{lemma}", *arguments)
        return self._cache[term]


@dataclass(frozen=True, slots=True)
class DifferentiableFunction:
    """`term` as a function of `x`. `proof` shows that `derivative` is its derivative, assuming `conditions`."""

    x: Term
    term: Term
    derivative: Term
    proof: Proof
    conditions: tuple[Term, ...]

    def evaluate(self, point: Term) -> Term:
        """Return `term` with `point` substituted for `x`."""
        return substitute(self.term, {self.x: point})

    def instantiate_theorem(self, name: str, low: Term, high: Term, refute: _FactRefuter) -> Fact | None:
        """Instantiate the theorem `Derivative.<name>` on `[low, high]`, if `refute` proves `conditions` there."""
        x, proof = self.x, self.proof
        in_closed_interval = Term("And", make_le(low, x), make_le(x, high))
        for condition in self.conditions:
            if (refutation := refute([make_assumption(in_closed_interval), make_assumption(~condition)])) is None:
                return None
            proof = Term(
                "apply",
                discharge_assumption(condition, proof),
                prove_by_contradiction(condition, lambda: refutation).proof,
            )
        low_value = self.evaluate(low)
        high_value = self.evaluate(high)
        in_open_interval = Term("And", make_lt(low, x), make_lt(x, high))
        premise, conclusions = {
            "exists_deriv_pos": (make_lt(low_value, high_value), [in_open_interval, make_lt(ZERO, self.derivative)]),
            "exists_deriv_nonneg": (make_le(low_value, high_value), [in_open_interval, make_le(ZERO, self.derivative)]),
            "exists_zero": (
                Term("And", make_lt(low_value, ZERO), make_lt(ZERO, high_value)),
                [in_closed_interval, make_eq(self.term, ZERO)],
            ),
        }[name]
        formula = Term(
            "implies", make_lt(low, high), Term("implies", premise, Term("exists", x, make_conjunction(conclusions)))
        )
        functions = make_lambda(x, self.term), make_lambda(x, self.derivative)
        return Fact(
            formula,
            Term(
                f"Derivative.{name}",
                *functions,
                low,
                high,
                make_lambda(x, discharge_assumption(in_closed_interval, proof)),
            ),
        )


def differentiate(problem: Problem, term: Term, variable: Term) -> DifferentiableFunction:
    """Differentiate `term` with respect to `variable`. Raises `ResourceLimitError` if an operator has no rule."""
    x = problem.make_fresh_variable(variable)
    body, differentiator = substitute(term, {variable: x}), _Differentiator(problem, x)
    derivative, proof = differentiator.differentiate(body)
    return DifferentiableFunction(x, body, derivative, proof, tuple(differentiator.conditions))
