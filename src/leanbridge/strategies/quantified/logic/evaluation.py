"""Evaluate a term or formula at a point. Outside a function's domain the result is Lean's junk value."""

import math
import operator
from collections.abc import Callable, Iterator, Mapping
from fractions import Fraction

from leanbridge.numerics import balls
from leanbridge.numerics.arithmetic import OPERATIONS, raise_to_integer_power
from leanbridge.numerics.real_functions import evaluate_real_function
from leanbridge.numerics.values import PrecisionError, ResourceLimitError, UndefinedValueError, Value, is_exact
from leanbridge.recursion import retry_if_stack_is_small
from leanbridge.strategies.quantified.logic.problem import Problem
from leanbridge.strategies.quantified.logic.terms import TRUE, Term, is_bounded

_PRECISION_BITS = 256
_EVALUATION_STEPS = 20_000  # for one call of `evaluate_term`
_MAX_BITS = 20_000
_EXACT_OPERATIONS: dict[str, Callable[..., Value]] = {
    **{op: OPERATIONS[op] for op in "add sub mul div mod neg abs max min floor gcd eq le lt".split()},
    "floorDiv": OPERATIONS["floor_div"],
    "inv": lambda x: OPERATIONS["div"](1, x),
    "IsInt": OPERATIONS["is_int"],
    "Not": operator.not_,
    "Iff": operator.eq,
    "True": lambda: True,
    "False": lambda: False,
}


def evaluate_term(
    problem: Problem, term: Term, point: Mapping[Term, Value] | None = None, *, assume_ties: bool = False
) -> Value:
    """Return a number or a boolean, or `None` if undecided. With `assume_ties`, overlapping balls count as equal."""
    with balls.use_precision(_PRECISION_BITS, assume_ties=assume_ties):
        try:
            return problem.budget.run_with_limit(
                _EVALUATION_STEPS, lambda: _Evaluator(problem).evaluate(term, dict(point or {}))
            )
        except PrecisionError:
            return None
        except RecursionError:
            retry_if_stack_is_small()
            return None


def approximate_term(problem: Problem, term: Term, point: Mapping[Term, Value] | None = None) -> Fraction | None:
    """Return the value of a numeric `term`, to about 70 digits if it is irrational. A formula gives 0 or 1."""
    result = evaluate_term(problem, term, point, assume_ties=True)
    if result is None or isinstance(result, bool) or is_exact(result):
        return None if result is None else Fraction(result)
    if not result.arb.is_finite():
        return None
    mantissa, exponent = map(int, result.arb.mid().man_exp())
    return Fraction(mantissa) * Fraction(2) ** exponent if abs(exponent) < _MAX_BITS else None


def parse_definition(definition: Term) -> tuple[list[Term], list[tuple[Term, Term]]]:
    """Return the parameters of a defining equation, and its cases as pairs of condition and value."""
    parameters = []
    while definition.op == "forall":
        parameters.append(definition.args[0])
        definition = definition.args[1]

    def iter_cases(formula: Term) -> Iterator[tuple[Term, Term]]:
        for conjunct in formula.args if formula.op == "And" else [formula]:
            yield (conjunct.args[0], conjunct.args[1].args[1]) if conjunct.op == "implies" else (TRUE, conjunct.args[1])

    return parameters, list(iter_cases(definition))


class _Evaluator:
    def __init__(self, problem: Problem) -> None:
        self.problem = problem

    def evaluate(self, term: Term, cache: dict[Term, Value]) -> Value:
        if term.op == "number":
            return term.data
        if term not in cache:
            self.problem.budget.spend(1)
            cache[term] = self._evaluate_uncached(term, cache)
        return cache[term]

    def _evaluate_uncached(self, term: Term, cache: dict[Term, Value]) -> Value:
        op, args = term.op, term.args
        if op in ("And", "Or", "implies"):
            first = self.evaluate(args[0], cache)
            return self.evaluate(args[1], cache) if first == (op != "Or") else op != "And"
        if op in ("forall", "exists"):
            return self._evaluate_quantifier(term, cache)
        if (expansion := self.problem.expand_abbreviation(term)) is not term:
            return self.evaluate(expansion, cache)
        if op == "var":
            raise ResourceLimitError(f"variable {term.data} is unassigned")
        values = [self.evaluate(arg, cache) for arg in args]
        self.problem.budget.spend(0 if all(map(is_exact, values)) and op in _EXACT_OPERATIONS else 3)
        if op in ("call", "holds"):
            return self._evaluate_symbol(term, values)
        if op in ("pow", "npow") and is_exact(values[0]):
            base_bits = max(abs(values[0].numerator), values[0].denominator).bit_length() - 1
            if base_bits * abs(term.data if op == "npow" else values[1]) > _MAX_BITS:
                raise ResourceLimitError(f"power exceeds the limit of {_MAX_BITS:,} bits")
        try:
            if op == "npow":
                return raise_to_integer_power(values[0], term.data)
            return (
                _EXACT_OPERATIONS[op](*values)
                if op in _EXACT_OPERATIONS
                else evaluate_real_function(op, values, allow_irrational=True)
            )
        except UndefinedValueError:
            if op == "gcd":
                raise ResourceLimitError("the arguments of `gcd` are not integers") from None
            return values[0] if op == "mod" else 0

    def _evaluate_quantifier(self, term: Term, cache: dict[Term, Value]) -> bool:
        if not is_bounded(term):
            raise ResourceLimitError("cannot evaluate a quantifier over an infinite domain")
        bound, (membership, body) = term.args[0], term.args[1].args
        start, stop = (-math.floor(-self.evaluate(end, cache)) for end in membership.args[1:])
        outer_variables = {variable: bound_value for variable, bound_value in cache.items() if variable.op == "var"}
        truth_values = (self.evaluate(body, outer_variables | {bound: element}) for element in range(start, stop))
        self.problem.budget.spend(max(0, stop - start) // 10)
        return all(truth_values) if term.op == "forall" else any(truth_values)

    def _evaluate_symbol(self, term: Term, values: list[Value]) -> Value:
        if (definition := self.problem.get_definition(term)) is None:
            raise ResourceLimitError(f"symbol {term.data} has no definition")
        key = (term.data, *values)
        if key not in self.problem.call_cache:
            parameters, cases = parse_definition(definition.fact.formula)
            cache = dict(zip(parameters, values, strict=True))
            body = next((result for condition, result in cases if self.evaluate(condition, cache)), None)
            if body is None:
                raise ResourceLimitError(f"no case in the definition of symbol {term.data} applies")
            value = self.evaluate(body, cache)
            if is_exact(value) and max(abs(value.numerator), value.denominator).bit_length() > _MAX_BITS:
                raise ResourceLimitError(f"value of symbol {term.data} exceeds the limit of {_MAX_BITS:,} bits")
            if not all(map(is_exact, values)):
                return value
            self.problem.call_cache[key] = value
        return self.problem.call_cache[key]
