"""Eigenpairs of a symmetric matrix, for the evaluator. The error bounds are estimates; the kernel proves its own."""

import math
from collections.abc import Sequence
from fractions import Fraction
from functools import lru_cache
from typing import Any

import flint

from leanbridge.numerics.balls import Ball, to_arb
from leanbridge.numerics.values import ResourceLimitError, UndefinedValueError, Value, is_exact

type Matrix = Sequence[Sequence[Value]]
type Eigenpairs = tuple[tuple[Value, ...], tuple[tuple[Value, ...], ...]]
_GUARD_BITS = 64


def compute_eigenpairs(rows: Matrix, bits: int) -> Eigenpairs:
    """The ascending eigenvalues, and the eigenvectors as rows, of the symmetric matrix with this lower triangle."""
    size = len(rows)
    if any(len(row) != size for row in rows):
        raise UndefinedValueError("the matrix is not square")
    entries = tuple(rows[max(i, j)][min(i, j)] for i in range(size) for j in range(size))
    if not all(is_exact(entry) or isinstance(entry, Ball) for entry in entries):
        raise ResourceLimitError("an eigenvalue or singular value cannot be differentiated or integrated")
    if all(map(is_exact, entries)):
        return _decompose_rational(size, entries, bits)
    return _decompose(size, [to_arb(entry) for entry in entries], bits)


@lru_cache(maxsize=16)
def _decompose_rational(size: int, entries: tuple[Value, ...], bits: int) -> Eigenpairs:
    """A rational eigenvalue times the common denominator is an integer."""
    values, vectors = _decompose(size, [to_arb(entry) for entry in entries], bits)
    denominator = math.lcm(*(entry.denominator for entry in entries))

    def recognize_rational(value: Ball) -> Value:
        if (numerator := (value.arb * denominator).unique_fmpz()) is None:
            return value
        shifted = flint.fmpz_mat(size, size, [int(entry * denominator) for entry in entries])
        for index in range(size):
            shifted[index, index] -= numerator
        return value if shifted.det() else Fraction(int(numerator), denominator)

    return tuple(map(recognize_rational, values)), vectors


def _decompose(size: int, entries: Sequence[Any], bits: int) -> Eigenpairs:
    scale = sum((abs(entry).upper() for entry in entries), flint.arb(0))
    radius = (scale * flint.arb(2) ** (8 - bits) + sum(entry.rad() for entry in entries)).upper()
    with flint.ctx.workprec(bits + _GUARD_BITS):
        matrix = flint.acb_mat(size, size, [entry.mid() for entry in entries])
        values, columns = matrix.eig(right=True, algorithm="approx")
        order = sorted(range(size), key=lambda index: values[index].real.mid())
        centers = [values[index].real.mid() for index in order]
        vectors = []
        for position, index in enumerate(order):
            gaps = [abs(centers[position] - centers[j]) for j in (position - 1, position + 1) if 0 <= j < size]
            error = sum((radius / gap.lower().max(radius) for gap in gaps if radius), flint.arb(2) ** -bits).upper()
            vectors.append(_normalize_vector([columns[row, index] for row in range(size)], error))
    return tuple(Ball(flint.arb(center, radius)) for center in centers), tuple(vectors)


def _normalize_vector(column: Sequence[Any], error: Any) -> tuple[Ball, ...]:
    """A complex multiple of a real vector, as the unit vector whose first entry above `error` is positive."""
    pivot = max(column, key=lambda entry: abs(entry).mid())
    entries = [(entry / pivot).real for entry in column]
    norm = sum((entry * entry for entry in entries), flint.arb(0)).sqrt()
    if next((entry for entry in entries if abs(entry) > error * norm), 1) < 0:
        norm = -norm
    return tuple(Ball(flint.arb((entry / norm).mid(), error)) for entry in entries)
