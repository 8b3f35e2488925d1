"""Encode the derivation of a contradictory constraint for Lean's `Certificate.check_sound`."""

from leanbridge.strategies.quantified.algebra.constraints import (
    COMPARISON_SIGNS,
    Constraint,
    make_constraint,
    make_positive_constant,
)
from leanbridge.strategies.quantified.algebra.ring import Ring, is_atom
from leanbridge.strategies.quantified.logic.proofs import Fact, Proof, make_assumption, prove_by_contradiction
from leanbridge.strategies.quantified.logic.terms import ZERO, Term, make_nat_literal


def prove_strict_inequality(ring: Ring, constraint: Constraint, left: Term, right: Term) -> Fact:
    """Prove `left < right` from a strict `constraint` whose polynomial is `right - left`."""
    formula = Term("lt", left, right)
    negation = Term("Rule.not_lt", left, right, make_assumption(~formula).proof)
    return prove_by_contradiction(
        formula,
        lambda: build_refutation(ring, constraint + make_constraint(ring, Fact(Term("le", right, left), negation))),
    )


def build_refutation(ring: Ring, contradiction: Constraint) -> Proof:
    """Return the proof of `False` from a constraint for which `is_contradiction` holds."""
    assert contradiction.is_contradiction
    if contradiction.polynomial.constant_term > 0:
        contradiction = contradiction.scale(-1)
    if contradiction.polynomial:
        contradiction += make_positive_constant(-contradiction.polynomial.constant_term)
    encoder = _CertificateEncoder(ring)
    certificate = encoder.encode_constraint(contradiction)
    premise_list = Term("Constraints.nil")
    for comparison in reversed(encoder.premises):
        sides = map(encoder.encode_term, comparison.args)
        premise_list = Term(
            "Constraints.cons", Term(f"Sign.{COMPARISON_SIGNS[comparison.op].name}"), *sides, premise_list
        )
    premises = [proof for _, proof in encoder.premises.values()]
    atoms = _build_atom_tree(ring, sorted(encoder.atoms))
    return Term("Certificate.check_sound", atoms, premise_list, certificate, Term("computed"), *premises)


def _build_atom_tree(ring: Ring, atoms: list[int]) -> Term:
    if len(atoms) <= 1:
        return Term("Atoms.leaf", ring.atoms[atoms[0]] if atoms else ZERO)
    middle = len(atoms) // 2
    return Term(
        "Atoms.branch",
        make_nat_literal(atoms[middle]),
        _build_atom_tree(ring, atoms[:middle]),
        _build_atom_tree(ring, atoms[middle:]),
    )


class _CertificateEncoder:
    def __init__(self, ring: Ring) -> None:
        self.ring = ring
        self.atoms: set[int] = set()
        self.premises: dict[Term, tuple[int, Proof]] = {}
        self.cache: dict[Constraint | Term, Term] = {}

    def encode_constraint(self, constraint: Constraint) -> Term:
        if constraint not in self.cache:
            kind, *operands = constraint.derivation
            if kind == "given":
                arguments = [
                    make_nat_literal(
                        self.premises.setdefault(operands[0].formula, (len(self.premises), operands[0].proof))[0]
                    )
                ]
            elif kind == "positive":
                value = constraint.polynomial.constant_term
                arguments = [make_nat_literal(value.numerator - 1), make_nat_literal(value.denominator - 1)]
            elif kind in ("square", "any"):
                arguments = [self.encode_term(self.ring.to_term(operands[0] if operands else constraint.polynomial))]
            else:
                arguments = list(map(self.encode_constraint, operands))
            self.cache[constraint] = Term(f"Certificate.{kind}", *arguments)
        return self.cache[constraint]

    def encode_term(self, term: Term) -> Term:
        if term not in self.cache:
            if is_atom(term):
                self.atoms.add(index := self.ring.get_index(term))
                encoded = Term("Arith.atom", make_nat_literal(index))
            elif term.op == "div":
                encoded = Term("Arith.over", self.encode_term(term.args[0]), make_nat_literal(term.args[1].data - 1))
            else:
                name = "nat" if term.op == "number" else term.op
                encoded = Term(f"Arith.{name}", *map(self.encode_term, term.args), data=term.data)
            self.cache[term] = encoded
        return self.cache[term]
