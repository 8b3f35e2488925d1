"""Hash-consed terms for numbers, formulas and proofs. Operator names are those of Lean's serialized table."""

import threading
from collections.abc import Callable, Iterable, Iterator, Mapping
from fractions import Fraction
from functools import reduce
from typing import Any
from weakref import WeakValueDictionary

from leanbridge.numerics.big_numbers import format_integer

BINDERS = frozenset(["forall", "exists", "fun"])
COMPARISONS = frozenset(["eq", "le", "lt"])
CONNECTIVES = frozenset(["And", "Or", "Not", "Iff", "implies", "True", "False"])
_INTERNED_TERMS: WeakValueDictionary[tuple[Any, ...], Term] = WeakValueDictionary()
_LOCK = threading.Lock()
_EMPTY: frozenset[Term] = frozenset()


class Term:
    """An interned term, so `is` tests equality. Sets of terms have no deterministic order: never iterate over one."""

    __slots__ = ("__weakref__", "args", "data", "free_variables", "op")
    op: str
    args: tuple[Term, ...]
    data: Any
    free_variables: frozenset[Term]  # includes undischarged assumptions

    def __new__(cls, op: str, *args: Term, data: Any = None) -> Term:
        key = (op, data, *args)
        with _LOCK:
            if (term := _INTERNED_TERMS.get(key)) is None:
                term = _INTERNED_TERMS[key] = super().__new__(cls)
                term.op, term.args, term.data, term.free_variables = op, args, data, _EMPTY
                if op in BINDERS:
                    term.free_variables = (args[0].free_variables | args[1].free_variables) - {args[0]}
                else:
                    for arg in args:
                        term.free_variables = (
                            term.free_variables
                            if arg.free_variables <= term.free_variables
                            else term.free_variables | arg.free_variables
                        )
                    if op == "var":
                        term.free_variables |= {term}
        return term

    def __add__(self, other: Term | int) -> Term:
        return Term("add", self, _to_term(other))

    def __sub__(self, other: Term | int) -> Term:
        return Term("sub", self, _to_term(other))

    def __mul__(self, other: Term | int) -> Term:
        return Term("mul", self, _to_term(other))

    def __truediv__(self, other: Term | int) -> Term:
        return Term("div", self, _to_term(other))

    def __pow__(self, exponent: int) -> Term:
        return self if exponent == 1 else Term("npow", self, data=exponent)

    def __neg__(self) -> Term:
        return Term("neg", self)

    def __invert__(self) -> Term:
        return Term("Not", self)

    def __repr__(self) -> str:
        head = self.op if self.data is None else str(self.data) if not self.args else f"{self.op}:{self.data}"
        return f"{head}({', '.join(map(repr, self.args))})" if self.args else head

    def with_args(self, args: Iterable[Term]) -> Term:
        """Return the same operator applied to `args`."""
        return Term(self.op, *args, data=self.data)


def _to_term(value: Term | int) -> Term:
    return value if isinstance(value, Term) else make_number(value)


def make_number(value: Fraction | int) -> Term:
    """Return the term for a rational, in the form `-3 / 4`."""
    magnitude = Term("number", data=abs(value.numerator))
    numerator = -magnitude if value < 0 else magnitude
    return numerator if value.denominator == 1 else numerator / value.denominator


def make_nat_literal(value: int) -> Term:
    """Return a literal of Lean's `Nat`."""
    return Term(format_integer(value))


ZERO, ONE, TRUE, FALSE, PI = make_number(0), make_number(1), Term("True"), Term("False"), Term("pi")


def make_eq(left: Term, right: Term) -> Term:
    """Return `left = right`."""
    return Term("eq", left, right)


def make_le(left: Term, right: Term) -> Term:
    """Return `left ≤ right`."""
    return Term("le", left, right)


def make_lt(left: Term, right: Term) -> Term:
    """Return `left < right`."""
    return Term("lt", left, right)


def make_conjunction(formulas: Iterable[Term]) -> Term:
    """Return the right-nested conjunction of `formulas`, or `TRUE` if there are none."""
    conjuncts = list(formulas)
    return reduce(lambda rest, first: Term("And", first, rest), reversed(conjuncts)) if conjuncts else TRUE


def get_variable_name(variable: Term) -> str:
    """Return the Lean name of `variable`."""
    return str(variable.data[0])


def substitute(term: Term, values: Mapping[Term, Term]) -> Term:
    """Replace free variables by `values`. No value may contain a variable that `term` binds."""
    cache: dict[Term, Term] = dict(values)

    def visit(subterm: Term) -> Term:
        if subterm not in cache:
            if subterm.free_variables.isdisjoint(values):
                return subterm
            if subterm.op in BINDERS and subterm.args[0] in values:
                return substitute(subterm, {key: value for key, value in values.items() if key is not subterm.args[0]})
            cache[subterm] = subterm.with_args(map(visit, subterm.args))
        return cache[subterm]

    return visit(term)


def replace_subterm(term: Term, old: Term, new: Term) -> Term:
    """Replace each occurrence of `old` by `new` in `term`, which must have no binders."""
    cache = {old: new}
    for subterm in iter_subterms([term]):
        if subterm not in cache:
            cache[subterm] = subterm.with_args(cache[arg] for arg in subterm.args)
    return cache[term]


def iter_subterms(roots: Iterable[Term], descend: Callable[[Term], bool] = lambda _: True) -> Iterator[Term]:
    """Yield each distinct subterm of `roots` in post-order, entering only those for which `descend` is true."""
    seen: set[Term] = set()
    stack = [(root, False) for root in reversed(list(roots))]
    while stack:
        term, is_expanded = stack.pop()
        if is_expanded:
            yield term
        elif term not in seen:
            seen.add(term)
            stack.append((term, True))
            if descend(term):
                stack += [(arg, False) for arg in reversed(term.args)]


def get_free_variables(*roots: Term) -> list[Term]:
    """Return the free variables of `roots` in order of first occurrence."""
    free = _EMPTY.union(*(root.free_variables for root in roots))
    return [term for term in iter_subterms(roots, lambda subterm: bool(subterm.free_variables)) if term in free]


def is_bounded(quantifier: Term) -> bool:
    """Whether `quantifier` ranges over a finite `range`, so that the kernel can evaluate it."""
    bound, body = quantifier.args
    if body.op != ("implies" if quantifier.op == "forall" else "And") or body.args[0].op != "inRange":
        return False
    element, start, stop = body.args[0].args
    return element is bound and bound not in start.free_variables | stop.free_variables


def is_decidable(formula: Term) -> bool:
    """Whether `formula` has no quantifier over an infinite domain."""
    return all(is_bounded(subterm) for subterm in iter_subterms([formula]) if subterm.op in BINDERS)
