"""Identities that rewrite a function of a compound argument in terms of simpler atoms."""

from collections.abc import Iterator
from fractions import Fraction

import flint

from leanbridge.strategies.quantified.algebra.polynomials import Polynomial, Scalar, make_constant, make_variable
from leanbridge.strategies.quantified.logic.proofs import Fact
from leanbridge.strategies.quantified.logic.terms import ONE, PI, Term, make_number
from leanbridge.strategies.quantified.tableau.branch import Branch
from leanbridge.strategies.quantified.theory.trigonometry import SINUSOIDS

ADDITION_FAMILIES = {"exp": "exp", "pow": "pow", **dict.fromkeys(SINUSOIDS, "trig")}
_MAX_MULTIPLE = 24  # of an exponent or angle that is expanded


def _get_single_atom(branch: Branch, polynomial: Polynomial) -> Term | None:
    atoms = polynomial.atoms
    return branch.ring.atoms[atoms[0]] if atoms and polynomial == make_variable(atoms[0]) else None


def _split_factor(polynomial: Polynomial) -> tuple[Polynomial, Polynomial] | None:
    """Return two factors of a polynomial or rational. Iteration ends in primes and irreducible polynomials."""
    if polynomial.degree:
        scale, ((irreducible, _), *_) = polynomial.factorize()
        return polynomial.split_factor() or (None if scale == 1 else (irreducible, make_constant(scale)))
    value = polynomial.constant_term
    if value < 0 and value != -1:
        return make_constant(-1), -polynomial
    if value <= 0 or max(value.numerator, value.denominator) > 10**12:
        return None
    if value.denominator > 1:
        return make_constant(value.numerator), make_constant(Fraction(1, value.denominator))
    primes = flint.fmpz(value.numerator).factor()
    return (
        (make_constant(int(primes[0][0])), polynomial / int(primes[0][0])) if primes and primes[0][0] != value else None
    )


def expand_inverse(branch: Branch, term: Term, argument: Polynomial) -> Iterator[Fact]:
    instantiate_rule, to_term = branch.problem.instantiate_rule, branch.ring.to_term
    if (inner := _get_single_atom(branch, argument)) and inner.op == "inv":
        yield instantiate_rule("inv_inv", *inner.args)
    elif argument.degree and (factors := _split_factor(argument)):
        yield instantiate_rule("inv_mul", term, *map(to_term, factors))


def expand_logarithm(branch: Branch, term: Term, argument: Polynomial) -> Iterator[Fact]:
    instantiate_rule, to_term = branch.problem.instantiate_rule, branch.ring.to_term
    inner = _get_single_atom(branch, argument)
    if inner and inner.op in ("exp", "inv", "pow"):
        yield instantiate_rule(f"log_{inner.op}", *inner.args)
    elif inner and inner.op == "sqrt":
        yield instantiate_rule("log_mul", inner.args[0], inner, inner)
    elif not argument.degree and argument.constant_term.denominator > 1:
        yield instantiate_rule(
            "log_mul",
            make_number(argument.constant_term.numerator),
            term,
            make_number(argument.constant_term.denominator),
        )
    elif len(argument.terms) > 1 and (inverses := [a for a in argument.atoms if branch.ring.atoms[a].op == "inv"]):
        coefficients, divisor = argument.get_coefficients(inverses[-1]), branch.ring.atoms[inverses[-1]].args[0]
        if len(coefficients) == 2 and not divisor.free_variables.isdisjoint(term.free_variables):
            yield instantiate_rule(
                "log_mul", to_term(coefficients[0] * branch.reduce_term(divisor) + coefficients[1]), term, divisor
            )
    elif factors := _split_factor(argument):
        first, second = factors
        signs = [branch.bounds.prove_nonnegative(factor * sign) for sign in (1, -1) for factor in factors]
        if any(signs[2:]) and not any(signs[:2]):
            first, second = -first, -second
        if make_constant(1) not in (first, second):
            yield instantiate_rule("log_mul", term, to_term(first), to_term(second))


def expand_sum_argument(branch: Branch, atom: Term, argument: Polynomial) -> Iterator[Fact]:
    """Yield the addition formulas for an exponential, a power or a sinusoid of a sum."""
    family, base, term, to_term = ADDITION_FAMILIES[atom.op], atom.args[:-1], atom.args[-1], branch.ring.to_term

    def instantiate_family_rule(name: str, *arguments: Term) -> Fact:
        return branch.problem.instantiate_rule(f"{family}_{name}", *base, *arguments)

    if not argument:
        yield instantiate_family_rule("zero", term)
    elif family == "pow" and argument == make_constant(1):
        yield instantiate_family_rule("one", term)
    elif family == "pow" and argument.degree and argument.constant_term < 0:
        yield instantiate_family_rule(
            "add", to_term(argument - argument.constant_term), term, make_number(-argument.constant_term)
        )
    elif len(argument.terms) > 1:
        first = Polynomial(dict([max(argument.terms.items())]))
        yield instantiate_family_rule("add", term, to_term(first), to_term(argument - first))
    else:
        ((monomial, coefficient),) = argument.terms.items()
        unit, has_pi = argument / coefficient.numerator, branch.ring.get_index(PI) in monomial and family == "trig"
        if has_pi and len(monomial) > 1:
            period_count = argument.get_coefficients(branch.ring.get_index(PI))[1] / 2
            yield instantiate_family_rule("periodic", term, to_term(period_count))
        if coefficient < 0:
            yield instantiate_family_rule("neg", term, to_term(-argument))
        elif not monomial and (family == "trig" or (family == "exp" and coefficient.denominator > 1)):
            return
        elif 1 < coefficient.numerator <= _MAX_MULTIPLE and not (has_pi and len(monomial) == 1):
            half = unit * (coefficient.numerator // 2)
            yield instantiate_family_rule("add", term, to_term(half), to_term(argument - half))
        elif (
            coefficient.numerator == 1
            and 1 < coefficient.denominator <= 12
            and _has_other_denominator(branch, atom, monomial, coefficient)
        ):
            for multiple in range(1, coefficient.denominator):
                yield instantiate_family_rule("add", to_term(unit * (multiple + 1)), to_term(unit * multiple), term)


def _has_other_denominator(branch: Branch, atom: Term, monomial: tuple[int, ...], coefficient: Scalar) -> bool:
    """Whether the function at `monomial` should be expressed through its value at `coefficient * monomial`."""
    others = (other for other in branch.atoms if ADDITION_FAMILIES.get(other.op) == ADDITION_FAMILIES[atom.op])
    coefficients = (branch.reduce_term(other.args[-1]).terms.get(monomial, coefficient) for other in others)
    return not monomial or (
        monomial != (branch.ring.get_index(PI),) and any(w.denominator != coefficient.denominator for w in coefficients)
    )


def expand_power_base(branch: Branch, atom: Term, base: Polynomial) -> Iterator[Fact]:
    instantiate_rule, to_term, (term, exponent) = branch.problem.instantiate_rule, branch.ring.to_term, atom.args
    inner = _get_single_atom(branch, base)
    if base == make_constant(1):
        yield instantiate_rule("one_pow", term, exponent)
    elif base == make_constant(-1):
        yield instantiate_rule("mul_pow", ONE, term, term, exponent)
        yield instantiate_rule("pow_sign", term, exponent)
    elif not base.degree and base.constant_term > 0 and base.constant_term.denominator > 1:
        yield instantiate_rule(
            "mul_pow",
            make_number(base.constant_term.numerator),
            term,
            make_number(base.constant_term.denominator),
            exponent,
        )
    elif inner and inner.op == "inv":
        yield instantiate_rule("mul_pow", ONE, term, inner.args[0], exponent)
    elif (factors := _split_factor(base)) and (not base.degree or len(base.terms) == 1):
        yield instantiate_rule("mul_pow", term, *map(to_term, factors), exponent)


def expand_gcd(branch: Branch, atom: Term, first: Polynomial, second: Polynomial) -> Iterator[Fact]:
    """Yield one step of Euclid's algorithm on the leading terms."""
    instantiate_rule, to_term = branch.problem.instantiate_rule, branch.ring.to_term
    if not second:
        yield instantiate_rule("gcd_zero", *atom.args)
        return

    def get_leading_term(polynomial: Polynomial) -> tuple[int, tuple[int, ...], Scalar]:
        return max(
            ((len(m), m, max(coefficient, -coefficient)) for m, coefficient in polynomial.terms.items()),
            default=(0, (), 0),
        )

    quotient, remainder, divisor = Polynomial(), first, get_leading_term(second)[1]
    while remainder:
        monomial = get_leading_term(remainder)[1]
        exponents = {index: monomial.count(index) - divisor.count(index) for index in sorted({*monomial, *divisor})}
        coefficient = int(Fraction(remainder.terms[monomial]) / second.terms[divisor])
        if not coefficient or min(exponents.values(), default=0) < 0:
            break
        quotient_term = Polynomial(
            {tuple(index for index, exponent in exponents.items() for _ in range(exponent)): coefficient}
        )
        quotient, remainder = quotient + quotient_term, remainder - quotient_term * second
    if quotient or get_leading_term(first) < get_leading_term(second):
        yield instantiate_rule("gcd_step", *atom.args, to_term(quotient), to_term(remainder))
