"""A goal as serialized by Lean, with the state that all solvers share during one search."""

import itertools
from collections.abc import Mapping
from dataclasses import dataclass
from fractions import Fraction
from typing import Any

from leanbridge.strategies.quantified.algebra.ring import Ring
from leanbridge.strategies.quantified.budget import StepBudget
from leanbridge.strategies.quantified.logic.proofs import Fact, make_lambda
from leanbridge.strategies.quantified.logic.serialization import parse_table
from leanbridge.strategies.quantified.logic.terms import TRUE, Term, get_variable_name, iter_subterms
from leanbridge.strategies.quantified.smt.solver import Solver

_ABBREVIATIONS = frozenset(["IsNat", "inRange", "PowDefined"])
_NEGATED_CONNECTIVES = {"And": "not_and", "Or": "not_or", "implies": "not_implies", "Iff": "not_iff"}


@dataclass(frozen=True, slots=True)
class SymbolDefinition:
    """The defining equation of a symbol. `kind` is `choice` (an `if`), `range` (a sum or product) or `recursion`."""

    kind: str
    decreasing_index: int  # the index of the parameter that decreases
    fact: Fact


class Problem:
    """A formula to prove, the definitions of its symbols, and the search state."""

    def __init__(
        self,
        goal: Term,
        definitions: Mapping[int, SymbolDefinition],
        symbols: set[int],
        rules: Mapping[str, Fact],
        budget: StepBudget,
    ) -> None:
        self.goal, self.definitions = goal, definitions
        self.has_symbols, self.has_opaque_symbols = bool(symbols), bool(symbols - definitions.keys())
        # Witnesses by variable name. If not `None`, the kernel evaluates the formulas that the search cannot.
        self.witness_hint: Mapping[str, Term] | None = None
        self.budget = budget
        self.ring = Ring(budget)
        self.solver = Solver(budget)
        self.lemmas: dict[int, list[Fact]] = {}  # by symbol index: universal formulas over its parameters
        self.is_proving_conjecture = False  # whether the current goal is such a lemma, which skips the slow methods
        self.witnesses: dict[Term, Term] = {}  # the last successful value of each bound variable
        self.candidate_points: list[dict[str, Fraction]] = []  # points to sample first, by variable name
        self.call_cache: dict[tuple[object, ...], Any] = {}  # symbol values at exact arguments
        self._rules = rules
        self._rule_instances: dict[tuple[object, ...], Fact] = {}
        self._variable_ids = itertools.count(-1, -1)

    def has_rule(self, name: str) -> bool:
        """Whether Lean reported the rule `name`."""
        return name in self._rules

    def instantiate_rule(self, name: str, *arguments: Term) -> Fact:
        """Return the theorem `Auto.Rule.<name>` instantiated with `arguments`."""
        key = (name, *arguments)
        if key not in self._rule_instances:
            self.budget.spend(10)
            self._rule_instances[key] = self._rules[name].instantiate(*arguments)
        return self._rule_instances[key]

    def get_definition(self, term: Term) -> SymbolDefinition | None:
        """Return the definition of the head symbol of `term`, if there is one."""
        return self.definitions.get(term.data) if term.op in ("call", "holds") else None

    def is_recursive(self, term: Term) -> bool:
        """Whether `term` is a sum, a product or a recursive call."""
        definition = self.get_definition(term)
        return definition is not None and definition.kind != "choice"

    def make_fresh_variable(self, template: Term) -> Term:
        """Return a new variable with the same name as `template`."""
        return Term("var", data=(get_variable_name(template), next(self._variable_ids)))

    def expand_abbreviation(self, formula: Term) -> Term:
        """Expand an abbreviation such as `IsNat x`. Return any other formula unchanged."""
        is_abbreviation = formula.op in _ABBREVIATIONS
        return self.instantiate_rule(f"of_{formula.op}", *formula.args).formula.args[1] if is_abbreviation else formula

    def normalize_head(self, fact: Fact) -> Fact:
        """Rewrite `fact` so that its head is `And`, `Or`, a quantifier, a comparison or a possibly negated literal."""
        op, args = fact.formula.op, fact.formula.args
        if op == "implies":
            return fact.apply_lemma("of_implies", Term("Or", ~args[0], args[1]), *args)
        if op == "Iff":
            return fact.apply_lemma("of_iff", Term("Or", Term("And", *args), Term("And", ~args[0], ~args[1])), *args)
        if op in _ABBREVIATIONS:
            return self._normalize_abbreviation(fact, fact.formula)
        return self._normalize_negation(fact) if op == "Not" else fact

    def _normalize_abbreviation(self, fact: Fact, abbreviation: Term) -> Fact:
        rule = self.instantiate_rule(f"of_{abbreviation.op}", *abbreviation.args)
        expansion = rule.formula.args[1]
        lemma, formula = ("iff_mp", expansion) if fact.formula is abbreviation else ("iff_mp_not", ~expansion)
        return self.normalize_head(fact.apply_lemma(lemma, formula, abbreviation, expansion, rule.proof))

    def _normalize_negation(self, fact: Fact) -> Fact:
        negated = fact.formula.args[0]
        op, args = negated.op, negated.args
        if op == "Not":
            return self.normalize_head(fact.apply_lemma("not_not", args[0], args[0]))
        if op in ("le", "lt", "eq"):
            return self.instantiate_rule(f"not_{op}", *args).apply(fact)
        if op in _ABBREVIATIONS:
            return self._normalize_abbreviation(fact, negated)
        if op in ("forall", "exists"):
            dual = Term("exists" if op == "forall" else "forall", args[0], ~args[1])
            return fact.apply_lemma(f"not_{op}", dual, make_lambda(*args))
        if op in _NEGATED_CONNECTIVES:
            p, q = args
            formula = {
                "And": Term("Or", ~p, ~q),
                "Or": Term("And", ~p, ~q),
                "implies": Term("And", p, ~q),
                "Iff": Term("Or", Term("And", p, ~q), Term("And", ~p, q)),
            }[op]
            return fact.apply_lemma(_NEGATED_CONNECTIVES[op], formula, p, q)
        return fact.apply(Fact(TRUE, Term("True.intro"))) if op == "True" else fact


def parse_problem(table: str, rules: Mapping[str, Fact], budget: StepBudget) -> Problem:
    """Parse the answer to `Query.GOAL`."""
    definitions: dict[int, SymbolDefinition] = {}
    for kind, fields, formula in parse_table(table):
        if kind == "goal":
            goal = formula
        else:
            index = int(fields[0])
            definitions[index] = SymbolDefinition(fields[1], int(fields[2]), Fact(formula, Term("law", data=index)))
    formulas = [goal, *(definition.fact.formula for definition in definitions.values())]
    symbols = {term.data for term in iter_subterms(formulas) if term.op in ("call", "holds")}
    return Problem(goal, definitions, symbols, rules, budget)
