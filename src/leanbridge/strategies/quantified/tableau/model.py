"""An assignment that satisfies the constraints of a branch, treating its atoms as uninterpreted."""

from fractions import Fraction
from functools import cached_property

from leanbridge.strategies.quantified.algebra.polynomials import Scalar
from leanbridge.strategies.quantified.linear.simplex import MonomialValues, evaluate_linearized
from leanbridge.strategies.quantified.logic.terms import COMPARISONS, Term
from leanbridge.strategies.quantified.tableau.branch import Branch

_TOLERANCE = Fraction(1, 10**30)  # irrational values from z3 are truncated to 40 digits


class Model:
    """If `is_linearized`, each monomial has an independent value. Otherwise it is the product of its atoms' values."""

    def __init__(self, branch: Branch, values: MonomialValues, *, is_linearized: bool) -> None:
        self.branch, self.values, self.is_linearized = branch, values, is_linearized
        self._cache: dict[Term, Scalar] = {}

    @cached_property
    def _atom_values(self) -> dict[int, Scalar]:
        return {monomial[0]: value for monomial, value in self.values.items() if len(monomial) == 1}

    def evaluate(self, term: Term) -> Scalar:
        """Return the value of a numeric `term`."""
        if term not in self._cache:
            polynomial = self.branch.reduce_term(term)
            self.branch.problem.budget.spend(1 + len(polynomial.terms))
            self._cache[term] = (
                evaluate_linearized(polynomial, self.values)
                if self.is_linearized
                else polynomial.evaluate(self._atom_values)
            )
        return self._cache[term]

    def get_point(self) -> dict[Term, Fraction]:
        """Return the value of each variable."""
        return {atom: Fraction(self.evaluate(atom)) for atom in self.branch.atoms if atom.op == "var"}

    @property
    def is_fractional(self) -> bool:
        """Whether an integer monomial has a non-integer value."""
        return any(v.denominator > 1 and self.branch.is_integer_monomial(m) for m, v in self.values.items())

    def satisfies(self, formula: Term, polarity: bool = True) -> bool:
        """Whether `formula` has the truth value `polarity`. An undecided formula has neither value."""
        formula = self.branch.problem.expand_abbreviation(formula)
        op, args = formula.op, formula.args
        if op in COMPARISONS:
            difference = self.evaluate(args[1]) - self.evaluate(args[0])
            difference = 0 if difference.denominator > 10**35 and -_TOLERANCE < difference < _TOLERANCE else difference
            return (difference == 0 if op == "eq" else difference >= 0 if op == "le" else difference > 0) == polarity
        if op == "Not":
            return self.satisfies(args[0], not polarity)
        if op in ("And", "Or", "implies"):
            operand_results = (
                self.satisfies(arg, polarity != (op == "implies" and index == 0)) for index, arg in enumerate(args)
            )
            return all(operand_results) if (op == "And") == polarity else any(operand_results)
        if op == "Iff":
            return any(
                self.satisfies(args[0], side) and self.satisfies(args[1], side == polarity) for side in (True, False)
            )
        if op == "IsInt":
            # An integer value is not enough: the rules for integers apply only once `IsInt` is a fact.
            is_integer = self.evaluate(args[0]).denominator == 1
            return is_integer and self.branch.find_fact(formula) is not None if polarity else not is_integer
        return op == str(polarity) or (formula if polarity else ~formula) in self.branch.visited
