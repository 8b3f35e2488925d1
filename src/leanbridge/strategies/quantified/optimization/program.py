"""A minimization problem (`Auto.Program` in Lean), and the formulas that describe its solutions."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from functools import cached_property, reduce

from leanbridge.strategies.quantified.logic.problem import Problem
from leanbridge.strategies.quantified.logic.proofs import Fact, Proof, eliminate_exists, make_assumption, make_lambda
from leanbridge.strategies.quantified.logic.terms import (
    COMPARISONS,
    TRUE,
    Term,
    iter_subterms,
    make_conjunction,
    make_eq,
    substitute,
)
from leanbridge.strategies.quantified.witnesses.equations import get_conjuncts

type Point = Sequence[Term]


@dataclass(frozen=True)
class Program:
    """Minimize `objective` over `variables`, subject to `constraint`."""

    problem: Problem
    variables: Point
    constraint: Term
    objective: Term

    @cached_property
    def conjuncts(self) -> list[Term]:
        """The conjuncts of the constraint, in normal form."""
        return [conjunct for conjunct in get_conjuncts(self.problem, self.constraint) if conjunct is not TRUE]

    @cached_property
    def comparisons(self) -> list[Term]:
        """The conjuncts that compare numbers and contain a variable."""
        return [conjunct for conjunct in self.conjuncts if conjunct.op in COMPARISONS and conjunct.free_variables]

    @cached_property
    def integer_variables(self) -> list[Term]:
        """The variables that range over `Nat` or `Int`."""
        return [variable for variable in self.variables if Term("IsInt", variable) in self.conjuncts]

    def instantiate(self, term: Term, point: Point) -> Term:
        """Return `term` with `point` in place of the variables."""
        return substitute(term, dict(zip(self.variables, point, strict=True)))

    def make_fresh_point(self) -> list[Term]:
        """Return a new variable for each coordinate."""
        return [self.problem.make_fresh_variable(variable) for variable in self.variables]

    def to_term(self) -> Term:
        """Return the Lean program."""
        body = Term("Program.body", self.constraint, self.objective)
        return reduce(lambda rest, x: Term("Program.bind", make_lambda(x, rest)), reversed(self.variables), body)

    def prove_attainment(self, point: Point, feasibility: Fact) -> tuple[Term, Term, Term, Proof]:
        """Return the leading arguments of Lean's lemmas: the program, `point`, its objective, and `Program.At`."""
        value = self.instantiate(self.objective, point)
        proof = Term(
            "Logic.and_intro",
            feasibility.formula,
            make_eq(value, value),
            feasibility.proof,
            Term("Logic.eq_refl", value),
        )
        return self.to_term(), encode_point(point), value, proof


def parse_program(problem: Problem, term: Term) -> Program:
    """Return the program of a closed `Program.bind` or `Program.body` term."""
    variables = []
    while term.op == "Program.bind":
        bound, body = term.args[0].args
        variables.append(problem.make_fresh_variable(bound))
        term = substitute(body, {bound: variables[-1]})
    return Program(problem, variables, *term.args)


def encode_point(point: Point) -> Term:
    """Return `point` as a Lean list."""
    return reduce(lambda rest, x: Term("Point.cons", x, rest), reversed(point), Term("Point.nil"))


def make_point_equation(first: Point, second: Point) -> Term:
    """Return the formula that Lean's `Point.Matches` reduces to."""
    return make_conjunction([*map(make_eq, first, second, strict=True), TRUE])


def get_slack(comparison: Term) -> Term:
    """Return the right side of `comparison` minus its left side."""
    return comparison.args[1] - comparison.args[0]


def compute_degree(term: Term) -> float:
    """Return the syntactic degree of `term` in its free variables, or infinity if it is no polynomial in them."""
    degrees: dict[Term, float] = {}
    for subterm in iter_subterms([term], lambda part: bool(part.free_variables) and part.op != "var"):
        if not subterm.free_variables or subterm.op == "var":
            degrees[subterm] = int(subterm.op == "var")
            continue
        operands = [degrees[arg] for arg in subterm.args]
        if subterm.op in ("add", "sub", "neg", *COMPARISONS) or (subterm.op == "div" and not operands[1]):
            degrees[subterm] = max(operands)
        elif subterm.op == "npow" and subterm.data:
            degrees[subterm] = operands[0] * subterm.data
        else:
            degrees[subterm] = sum(operands) if subterm.op == "mul" else math.inf
    return degrees[term]


@dataclass
class Enclosure:
    """Variables that stand for numbers with no closed form, and what is known of them."""

    existentials: list[tuple[Fact, Term]] = field(default_factory=list)  # each with its witness, outermost first
    bounds: list[Fact] = field(default_factory=list)
    equations: list[Fact] = field(default_factory=list)
    approximations: dict[Term, Fraction] = field(default_factory=dict)
    radius: Fraction = Fraction(0)

    def __or__(self, other: Enclosure) -> Enclosure:
        return Enclosure(
            self.existentials + other.existentials,
            self.bounds + other.bounds,
            self.equations + other.equations,
            self.approximations | other.approximations,
            max(self.radius, other.radius),
        )

    def open_existential(self, problem: Problem, existential: Fact) -> tuple[Term, Fact]:
        """Return a new witness of `existential`, and its property as an assumption."""
        bound, body = existential.formula.args
        witness = problem.make_fresh_variable(bound)
        self.existentials.append((existential, witness))
        return witness, make_assumption(substitute(body, {bound: witness}))

    def discharge(self, refutation: Proof) -> Proof:
        """Discharge the witnesses and their properties from a proof of `False`."""
        for existential, witness in reversed(self.existentials):
            refutation = eliminate_exists(existential, witness, refutation)
        return refutation


@dataclass(frozen=True)
class FeasiblePoint:
    """A point, with the proof that it satisfies the constraint."""

    point: Point
    feasibility: Fact
    enclosure: Enclosure


@dataclass(frozen=True)
class UniqueSolution(FeasiblePoint):
    """`uniqueness` states that every feasible point whose objective is at most that of `point` equals `point`."""

    uniqueness: Fact
