"""Sparse multivariate polynomials with rational coefficients. Their variables are atom indices."""

import math
from collections.abc import Iterable, Mapping, Sequence
from fractions import Fraction
from functools import reduce
from itertools import combinations_with_replacement

import flint

from leanbridge.numerics.values import ResourceLimitError

type Monomial = tuple[int, ...]  # atom indices in ascending order, with repetition
type Scalar = Fraction | int
_MAX_TERM_PAIRS = 40_000  # in one multiplication
_MAX_DEGREE = 200


class Polynomial:
    """An immutable map from monomials to nonzero coefficients."""

    __slots__ = ("_hash", "_negation", "_primitive", "degree", "terms")

    def __init__(self, terms: Mapping[Monomial, Scalar] | None = None) -> None:
        self.terms = {monomial: coefficient for monomial, coefficient in (terms or {}).items() if coefficient}
        self.degree = max(map(len, self.terms), default=0)
        self._hash = 0
        self._negation: Polynomial | None = None
        self._primitive: tuple[Fraction, Polynomial] | None = None

    def __bool__(self) -> bool:
        return bool(self.terms)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Polynomial) and self.terms == other.terms

    def __hash__(self) -> int:
        self._hash = self._hash or hash(frozenset((m, coefficient > 0) for m, coefficient in self.terms.items()))
        return self._hash

    def __repr__(self) -> str:
        return " + ".join(f"{coefficient}{list(monomial) or ''}" for monomial, coefficient in self.terms.items()) or "0"

    def __add__(self, other: Polynomial | Scalar) -> Polynomial:
        total = dict(self.terms)
        for monomial, coefficient in other.terms.items() if isinstance(other, Polynomial) else [((), other)]:
            total[monomial] = total[monomial] + coefficient if monomial in total else coefficient
        return Polynomial(total)

    def __neg__(self) -> Polynomial:
        if self._negation is None:
            self._negation = Polynomial({monomial: -coefficient for monomial, coefficient in self.terms.items()})
        return self._negation

    def __sub__(self, other: Polynomial | Scalar) -> Polynomial:
        return self + -other

    def __mul__(self, other: Polynomial | Scalar) -> Polynomial:
        if not isinstance(other, Polynomial):
            factor = other.numerator if other.denominator == 1 else other
            return Polynomial({monomial: coefficient * factor for monomial, coefficient in self.terms.items()})
        if (pair_count := len(self.terms) * len(other.terms)) > _MAX_TERM_PAIRS:
            raise ResourceLimitError(f"polynomial product has {pair_count:,} terms; the limit is {_MAX_TERM_PAIRS:,}")
        if (degree := self.degree + other.degree) > _MAX_DEGREE:
            raise ResourceLimitError(f"polynomial product has degree {degree}; the limit is {_MAX_DEGREE}")
        product: dict[Monomial, Scalar] = {}
        for first, a in self.terms.items():
            for second, b in other.terms.items():
                monomial = tuple(sorted(first + second))
                product[monomial] = product.get(monomial, 0) + a * b
        return Polynomial(product)

    def __truediv__(self, divisor: Scalar) -> Polynomial:
        return self * Fraction(divisor.denominator, divisor.numerator)

    def __pow__(self, exponent: int) -> Polynomial:
        if exponent > _MAX_DEGREE:
            raise ResourceLimitError(f"polynomial exponent exceeds the limit of {_MAX_DEGREE}")
        return reduce(Polynomial.__mul__, [self] * exponent, make_constant(1))

    @property
    def constant_term(self) -> Scalar:
        """The coefficient of the empty monomial."""
        return self.terms.get((), 0)

    @property
    def height(self) -> Fraction:
        """The maximum absolute value of a coefficient."""
        return max((abs(Fraction(coefficient)) for coefficient in self.terms.values()), default=Fraction(0))

    @property
    def atoms(self) -> list[int]:
        """The indices of the atoms that occur, in ascending order."""
        return sorted({atom for monomial in self.terms for atom in monomial})

    def contains_atom(self, atom: int) -> bool:
        """Whether `atom` occurs in some monomial."""
        return any(atom in monomial for monomial in self.terms)

    def get_coefficients(self, atom: int) -> list[Polynomial]:
        """Return the coefficients as a univariate polynomial in `atom`, in ascending degree."""
        by_power: list[dict[Monomial, Scalar]] = [{}]
        for monomial, coefficient in self.terms.items():
            power = monomial.count(atom)
            by_power += [{} for _ in range(power + 1 - len(by_power))]
            by_power[power][tuple(other for other in monomial if other != atom)] = coefficient
        return list(map(Polynomial, by_power))

    def divide_by_linear(self, atom: int, value: Polynomial) -> tuple[Polynomial, Polynomial]:
        """Return the quotient by `atom - value` and the remainder, which has `value` substituted for `atom`."""
        quotient, *lower = [Polynomial(), *reversed(self.get_coefficients(atom))]
        remainder = Polynomial()
        for coefficient in lower:
            quotient, remainder = quotient * make_variable(atom) + remainder, remainder * value + coefficient
        return quotient, remainder

    def get_primitive(self) -> tuple[Fraction, Polynomial]:
        """Return `scale, form` with `self = scale * form + constant_term`.

        `form` has coprime integer coefficients, and its leading coefficient is positive.
        """
        if self._primitive:
            return self._primitive
        coefficients = {monomial: coefficient for monomial, coefficient in self.terms.items() if monomial}
        numerator = math.gcd(*(coefficient.numerator for coefficient in coefficients.values()))
        denominator = math.lcm(*(coefficient.denominator for coefficient in coefficients.values()))
        numerator *= 1 if coefficients[max(coefficients)] > 0 else -1
        form = {
            m: coefficient.numerator * (denominator // coefficient.denominator) // numerator
            for m, coefficient in coefficients.items()
        }
        self._primitive = Fraction(numerator, denominator), Polynomial(form)
        return self._primitive

    def evaluate(self, point: Mapping[int, Scalar]) -> Scalar:
        """Return the value at `point`, where a missing atom is 0."""
        return sum(coefficient * math.prod(point.get(atom, 0) for atom in m) for m, coefficient in self.terms.items())

    def factorize(self) -> tuple[Fraction, list[tuple[Polynomial, int]]]:
        """Return the constant factor, and the irreducible factors with their multiplicities."""
        atoms = self.atoms
        context = flint.fmpq_mpoly_ctx.get(("x", len(atoms)), "lex")
        powers = {
            tuple(map(monomial.count, atoms)): to_flint(coefficient) for monomial, coefficient in self.terms.items()
        }
        scale, flint_factors = context.from_dict(powers).factor()

        def to_monomial(exponents: Iterable[int]) -> Monomial:
            return tuple(atom for atom, power in zip(atoms, exponents, strict=True) for _ in range(power))

        factors = [
            (Polynomial({to_monomial(e): from_flint(c) for e, c in f.terms()}), int(multiplicity))
            for f, multiplicity in flint_factors
        ]
        return from_flint(scale), sorted(factors, key=lambda entry: (entry[0].degree, sorted(entry[0].terms.items())))

    def split_factor(self) -> tuple[Polynomial, Polynomial] | None:
        """Return the first irreducible factor and its cofactor, or `None` if the cofactor is constant."""
        if self.degree < 2:
            return None
        scale, ((first, multiplicity), *others) = self.factorize()
        cofactor = math.prod((factor**power for factor, power in others), start=first ** (multiplicity - 1) * scale)
        return (first, cofactor) if cofactor.degree else None


def list_monomials(atoms: Sequence[int], degree: int) -> list[Polynomial]:
    """Return every monomial in `atoms` of degree at most `degree`."""
    return [Polynomial({m: 1}) for size in range(degree + 1) for m in combinations_with_replacement(atoms, size)]


def combine_linearly(coefficients: Sequence[Scalar], basis: Sequence[Polynomial]) -> Polynomial:
    """Return the linear combination of `basis` with `coefficients`."""
    return sum(
        (element * coefficient for coefficient, element in zip(coefficients, basis, strict=True) if coefficient),
        Polynomial(),
    )


def to_flint(value: Scalar) -> flint.fmpq:
    """Convert a rational to FLINT's type."""
    return flint.fmpq(value.numerator, value.denominator)


def from_flint(value: flint.fmpq) -> Fraction:
    """Convert FLINT's rational to a `Fraction`."""
    return Fraction(int(value.p), int(value.q))


def make_constant(value: Scalar) -> Polynomial:
    """Return the constant polynomial `value`."""
    return Polynomial({(): value})


def make_variable(atom: int) -> Polynomial:
    """Return the polynomial that consists of `atom` alone."""
    return Polynomial({(atom,): 1})
