"""Conjecture lemmas about sums, products and recursions from their first values, and prove them."""

import itertools
import random
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import partial, reduce

import flint

from leanbridge.numerics.values import Value, is_exact
from leanbridge.strategies.quantified.algebra.polynomials import Polynomial, combine_linearly, list_monomials, to_flint
from leanbridge.strategies.quantified.logic.evaluation import evaluate_term, parse_definition
from leanbridge.strategies.quantified.logic.problem import Problem
from leanbridge.strategies.quantified.logic.proofs import Fact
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
)

_LEMMA_STEPS = 100_000
_MAX_INDEPENDENT_RECURSIONS = 4  # more are taken to be the mutually dependent entries of a list
_SAMPLE_COUNT = 12


def prove_conjectures(problem: Problem, op: str, prove: Callable[[Term], Fact | None]) -> bool:
    """Prove conjectures on the predicates (`op` is `holds`) or all symbols (`call`). Return whether any held."""
    changed = False
    definitions = [definition.fact.formula for definition in problem.definitions.values()]
    calls = [subterm for subterm in iter_subterms([problem.goal, *definitions]) if problem.is_recursive(subterm)]
    examples = {
        call.data: call for call in reversed(calls) if call.data not in problem.lemmas and op in (call.op, "call")
    }
    unary_calls = [call for call in examples.values() if call.op == "call" and len(call.args) == 1]
    conjectures = list(_generate_joint_conjectures(problem, unary_calls)) if len(unary_calls) > 1 else []
    for index, example in sorted(examples.items(), key=lambda entry: (entry[1].op != "holds", -entry[0])):
        if example.op == "call":
            problem.lemmas[index] = []
        if example not in unary_calls or len(unary_calls) <= _MAX_INDEPENDENT_RECURSIONS:
            conjectures += _prepare_generator(problem, example).generate()
    # Definedness may depend on lemmas about the values, so conjectures on predicates are retried.
    for conjecture in conjectures + [
        conjecture for conjecture in conjectures if _get_subject(problem, conjecture).op == "holds" and op == "call"
    ]:
        subject = _get_subject(problem, conjecture)
        if subject.op == "holds" and subject.data in problem.lemmas:
            continue
        if lemma := problem.budget.run_with_limit(_LEMMA_STEPS, partial(prove, conjecture)):
            problem.lemmas.setdefault(subject.data, []).append(lemma)
            changed = True
    return changed


def _get_subject(problem: Problem, conjecture: Term) -> Term:
    return next(subterm for subterm in iter_subterms([conjecture]) if problem.is_recursive(subterm))


def _generate_joint_conjectures(problem: Problem, calls: Sequence[Term]) -> Iterator[Term]:
    """Yield the linear relations between the unary recursions `calls`, and their nonnegativity."""
    variable = parse_definition(problem.definitions[calls[0].data].fact.formula)[0][0]
    terms = [call.with_args([variable]) for call in calls]
    points = [{variable: n} for n in range(len(terms) + 4)]
    forms = _find_linear_relations(problem, [ONE, *terms], points)
    equations = [make_eq(problem.ring.to_term(form / form.get_primitive()[0]), ZERO) for form in forms]
    signs = [make_le(ZERO, term) for term in terms]
    for claim in map(make_conjunction, filter(None, [equations, signs])):
        if all(evaluate_term(problem, claim, point) for point in points):
            yield Term("forall", variable, Term("implies", Term("IsNat", variable), claim))


def _find_linear_relations(
    problem: Problem, terms: Sequence[Term], points: Sequence[Mapping[Term, Value]]
) -> list[Polynomial]:
    """Return a basis of the linear combinations of `terms` that vanish at all `points`."""
    rows = [[evaluate_term(problem, term, point) for term in terms] for point in points]
    if not all(is_exact(entry) for row in rows for entry in row):
        return []
    nullspace, nullity = flint.fmpq_mat([list(map(to_flint, row)) for row in rows]).numer_denom()[0].nullspace()
    polynomials = list(map(problem.ring.to_polynomial, terms))
    return [combine_linearly(list(map(int, row)), polynomials) for row in nullspace.transpose().tolist()[:nullity]]


def _prepare_generator(problem: Problem, example: Term) -> _ConjectureGenerator:
    definition = problem.definitions[example.data]
    parameters = parse_definition(definition.fact.formula)[0]
    variable = parameters[definition.decreasing_index]
    start = evaluate_term(problem, example.args[0]) if definition.kind == "range" else None
    fixed_values: dict[Term, Value] = {parameters[0]: start} if is_exact(start) else {}
    lower = parameters[0] if definition.kind == "range" and not fixed_values else None
    others = [parameter for parameter in parameters if parameter not in (variable, lower, *fixed_values)]
    return _ConjectureGenerator(
        problem, example.with_args(parameters), parameters, variable, start, fixed_values, lower, others
    )


@dataclass(frozen=True, slots=True)
class _ConjectureGenerator:
    """Conjectures about every call of one symbol, each on the first domain where the sampled values satisfy it."""

    problem: Problem
    call: Term  # the symbol applied to `parameters`
    parameters: list[Term]
    variable: Term  # the decreasing parameter
    start: Value  # the start of the range in the example call, or `None`
    fixed_values: dict[Term, Value]
    start_parameter: Term | None  # the parameter for the start of the range, unless it is in `fixed_values`
    other_parameters: list[Term]

    def _generate_domains(self) -> Iterator[tuple[Term, list[dict[Term, Fraction]]]]:
        restrictions: list[tuple[Callable[[Term], Term], str]] = [
            (lambda _: TRUE, "0 -3/2 1/3 -1 2"),
            (lambda x: make_le(ZERO, x), "0 1/3 2"),
            (lambda x: make_lt(ZERO, x), "1/3 5/2"),
            (lambda x: Term("IsInt", x), "0 -2 3"),
            (lambda x: Term("IsNat", x), "0 1 4"),
        ]
        for offset, (restriction, sample_values) in itertools.product(
            (0, 1, 2), restrictions if self.other_parameters else restrictions[:1]
        ):
            first = (self.start or 0) + offset
            guards = [make_eq(parameter, make_number(value)) for parameter, value in self.fixed_values.items()]
            guards += [Term("IsInt", self.variable), make_le(self.start_parameter or make_number(first), self.variable)]
            guards += (
                [Term("IsInt", self.start_parameter), make_le(make_number(offset), self.start_parameter)]
                if self.start_parameter
                else []
            )
            choices = itertools.islice(
                itertools.product(map(Fraction, sample_values.split()), repeat=len(self.other_parameters)), 25
            )
            points = [
                {
                    **self.fixed_values,
                    **dict(zip(self.other_parameters, rest, strict=True)),
                    self.variable: Fraction(first + n),
                }
                | ({self.start_parameter: Fraction(offset)} if self.start_parameter else {})
                for rest in choices
                for n in range(_SAMPLE_COUNT if not self.other_parameters else 5)
            ]
            yield make_conjunction(guards + list(map(restriction, self.other_parameters))), points

    def generate(self) -> Iterator[Term]:
        call = self.call
        if call.op == "holds":
            families = [[call]]
        else:
            closed_form = self._fit_closed_form()
            families = [[make_eq(call, closed_form)]] if closed_form else []
            families += [
                [Term("IsInt", call)],
                [make_le(ONE, call), make_lt(ZERO, call), make_le(ZERO, call)],
                [make_le(call, ONE)],
            ]
        for family in families:
            for (domain, points), claim in itertools.product(self._generate_domains(), family):
                truth_values = (evaluate_term(self.problem, claim, point) for point in points)
                if next(truth_values) and all(truth_value is not False for truth_value in truth_values):
                    formula = Term("implies", domain, claim)
                    yield reduce(lambda body, bound: Term("forall", bound, body), reversed(self.parameters), formula)
                    break

    def _fit_closed_form(self) -> Term | None:
        """Return a low-degree polynomial in the parameters that interpolates the first values."""
        if self.start_parameter or len(self.other_parameters) > 2:
            return None
        ring, rng, degree = self.problem.ring, random.Random(0), (7, 4, 3)[len(self.other_parameters)]
        basis = list(
            map(
                ring.to_term,
                list_monomials([ring.get_index(p) for p in (self.variable, *self.other_parameters)], degree),
            )
        )
        points = [
            {**self.fixed_values, self.variable: (self.start or 0) + n % _SAMPLE_COUNT}
            | {p: rng.randrange(-9, 20) for p in self.other_parameters}
            for n in range(len(basis) + (_SAMPLE_COUNT if self.other_parameters else 0) + 4)
        ]
        relations = _find_linear_relations(self.problem, [*basis, self.call], points)
        relation = next((form for form in relations if form.contains_atom(ring.get_index(self.call))), None)
        if relation is None:
            return None
        return ring.to_term(relation / -relation.terms[ring.get_index(self.call),] + ring.to_polynomial(self.call))
