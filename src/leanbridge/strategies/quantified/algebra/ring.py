"""Conversion between terms and polynomials. An atom is a term whose operator is not polynomial."""

from functools import reduce

from leanbridge.strategies.quantified.algebra.polynomials import Polynomial, make_constant, make_variable
from leanbridge.strategies.quantified.budget import StepBudget
from leanbridge.strategies.quantified.logic.terms import ZERO, Term, make_number


def is_atom(term: Term) -> bool:
    """Whether `term` is neither a numeral, a ring operation nor a division by a nonzero numeral."""
    if term.op == "div":
        return term.args[1].op != "number" or term.args[1] is ZERO
    return term.op not in ("number", "add", "sub", "mul", "neg", "npow")


class Ring:
    """Assigns an index to each atom, and converts between terms and polynomials."""

    def __init__(self, budget: StepBudget) -> None:
        self.atoms: list[Term] = []
        self._budget = budget
        self._polynomials: dict[Term, Polynomial] = {}

    def get_index(self, atom: Term) -> int:
        """Return the index of `atom`, assigning one if it is new."""
        return next(iter(self.to_polynomial(atom).terms))[0]

    def to_polynomial(self, term: Term) -> Polynomial:
        """Return `term` as an expanded polynomial."""
        if (cached := self._polynomials.get(term)) is None:
            cached = self._polynomials[term] = self._expand(term)
            self._budget.spend(1 + len(cached.terms))
        return cached

    def _expand(self, term: Term) -> Polynomial:
        if is_atom(term):
            self.atoms.append(term)
            return make_variable(len(self.atoms) - 1)
        if term.op == "number":
            return make_constant(term.data)
        first, last = self.to_polynomial(term.args[0]), self.to_polynomial(term.args[-1])
        if term.op in ("add", "sub"):
            return first + last if term.op == "add" else first - last
        if term.op in ("neg", "div"):
            return -first if term.op == "neg" else first / last.constant_term
        if term.op == "npow":
            return (
                make_constant(first.constant_term**term.data)
                if not first.degree and term.data < 10**4
                else first**term.data
            )
        return first * last

    def to_term(self, polynomial: Polynomial) -> Term:
        """Return the canonical term of `polynomial`: equal polynomials give the same term."""
        summands = []
        for monomial, coefficient in sorted(polynomial.terms.items(), key=lambda entry: (-len(entry[0]), entry[0])):
            powers = [self.atoms[atom] ** monomial.count(atom) for atom in dict.fromkeys(monomial)]
            summands.append(
                reduce(Term.__mul__, powers if coefficient == 1 and powers else [make_number(coefficient), *powers])
            )
        while len(summands) > 1:
            summands = [reduce(Term.__add__, summands[index : index + 2]) for index in range(0, len(summands), 2)]
        return summands[0] if summands else ZERO
