"""Sum-of-squares certificates: solve a semidefinite program in floating point, then round to an exact identity."""

import itertools
import math
from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import Any

import clarabel
import flint
import numpy
import scipy.sparse

from leanbridge.deadline import check_deadline, get_remaining_seconds
from leanbridge.strategies.quantified.algebra.constraints import (
    Constraint,
    Sign,
    generate_products,
    make_positive_constant,
    make_square,
    sum_constraints,
)
from leanbridge.strategies.quantified.algebra.polynomials import (
    Monomial,
    Polynomial,
    Scalar,
    combine_linearly,
    from_flint,
    list_monomials,
    make_constant,
    to_flint,
)
from leanbridge.strategies.quantified.budget import StepBudget

_MAX_BASIS_SIZE = 130  # before pruning
_MAX_UNKNOWNS = 2500
_MAX_FACIAL_REDUCTIONS = 5
_EIGENVALUE_TOLERANCE = 2e-6


@dataclass(slots=True)
class _Block:
    """`factor` times a sum of squares of combinations of `basis`. The coefficients of `strict` blocks sum to 1."""

    factor: Constraint
    basis: list[Polynomial]
    strict: bool = False

    @property
    def entries(self) -> list[tuple[int, int]]:
        return [(i, j) for j in range(len(self.basis)) for i in range(j + 1)]


def refute_by_sum_of_squares(constraints: Sequence[Constraint], degree: int, budget: StepBudget) -> Constraint | None:
    """Return a contradictory combination, of at most `degree`, of products of `constraints` and squares."""
    scaled = [c.scale(1 / c.polynomial.height) for c in constraints]
    atoms = sorted({atom for constraint in scaled for atom in constraint.polynomial.atoms})
    if math.comb(len(atoms) + degree // 2, len(atoms)) > _MAX_BASIS_SIZE:
        return None
    blocks = []
    for factor in [make_positive_constant(1), *generate_products(scaled, degree, 4, 60)]:
        blocks.append(_Block(factor, list_monomials(atoms, (degree - factor.polynomial.degree) // 2)))
        if factor.sign is Sign.pos:
            blocks.append(_Block(factor, [make_constant(1)], strict=True))
    equations = [c for c in scaled if c.sign is Sign.zero]
    multiples = [c.scale(m) for c in equations for m in list_monomials(atoms, degree - c.polynomial.degree)]
    blocks = _prune_bases(blocks, multiples, budget)
    for _ in range(_MAX_FACIAL_REDUCTIONS):
        if not any(block.strict for block in blocks):
            return None
        program = _build_program(blocks, multiples, budget)
        if (solution := program.solve()) is None:
            return None
        if contradiction := program.round_solution(solution):
            return contradiction
        reduced_blocks = program.reduce_to_face(solution)
        if [len(block.basis) for block in reduced_blocks] == [len(block.basis) for block in blocks]:
            return None
        blocks = reduced_blocks
    return None


def _prune_bases(blocks: list[_Block], multiples: Sequence[Constraint], budget: StepBudget) -> list[_Block]:
    """Drop each basis element whose square contributes a monomial that no other term can cancel."""
    while True:
        signs: dict[Monomial, set[bool]] = {m: {True, False} for c in multiples for m in c.polynomial.terms}
        for block in blocks:
            budget.spend(len(block.entries) * len(block.factor.polynomial.terms) // 4)
            basis_monomials = [next(iter(element.terms)) for element in block.basis]
            for (i, j), (monomial, coefficient) in itertools.product(
                block.entries, block.factor.polynomial.terms.items()
            ):
                monomial_signs = signs.setdefault(
                    tuple(sorted(basis_monomials[i] + basis_monomials[j] + monomial)), set()
                )
                monomial_signs.update([coefficient > 0] if i == j else [True, False])
        kept = []
        for block in blocks:
            basis = [b for b in block.basis if all(len(signs[m]) > 1 for m in (b * b * block.factor.polynomial).terms)]
            if basis:
                kept.append(_Block(block.factor, basis, block.strict))
        if sum(len(block.basis) for block in kept) == sum(len(block.basis) for block in blocks):
            return kept
        blocks = kept


def _build_program(
    blocks: Sequence[_Block], multiples: Sequence[Constraint], budget: StepBudget
) -> _SemidefiniteProgram:
    starts = list(itertools.accumulate((len(block.entries) for block in blocks), initial=len(multiples)))
    column_count = starts[-1]
    budget.spend(column_count * 10 if column_count <= _MAX_UNKNOWNS else budget.limit)
    columns = [multiple.polynomial for multiple in multiples] + [
        block.basis[i] * block.basis[j] * block.factor.polynomial * (1 if i == j else 2)
        for block in blocks
        for i, j in block.entries
    ]
    rows: dict[Monomial, int] = {}
    nonzeros = [
        (rows.setdefault(monomial, len(rows) + 1), column, coefficient)
        for column, polynomial in enumerate(columns)
        for monomial, coefficient in polynomial.terms.items()
    ]
    nonzeros += [(0, start, 1) for block, start in zip(blocks, starts, strict=False) if block.strict]
    return _SemidefiniteProgram(blocks, multiples, budget, starts, nonzeros, len(rows) + 1, column_count)


@dataclass(frozen=True, slots=True)
class _SemidefiniteProgram:
    """The linear equations on the Gram matrices of `blocks` and the coefficients of `multiples` for a zero sum."""

    blocks: Sequence[_Block]
    multiples: Sequence[Constraint]
    budget: StepBudget
    block_offsets: list[int]  # the first column of each block
    nonzeros: list[tuple[int, int, Scalar]]  # row, column and coefficient
    row_count: int
    column_count: int

    def solve(self) -> Any:
        """Return a floating-point solution of maximum rank, or `None`."""
        self.budget.spend(
            500 + sum(len(block.entries) ** 3 for block in self.blocks) // 4000 + self.row_count**3 // 4000
        )
        scales = [-1 if i == j else -math.sqrt(2) for block in self.blocks for i, j in block.entries]
        cone_entries = [
            (self.row_count + index, len(self.multiples) + index, scale) for index, scale in enumerate(scales)
        ]
        rows, columns, coefficients = zip(*self.nonzeros, *cone_entries, strict=True)
        shape = self.row_count + len(scales), self.column_count
        matrix = scipy.sparse.csc_matrix((list(map(float, coefficients)), (rows, columns)), shape=shape)
        settings = clarabel.DefaultSettings()
        settings.verbose, settings.max_threads, settings.max_iter = False, 1, 60
        settings.tol_feas = settings.tol_gap_abs = settings.tol_gap_rel = 1e-11
        settings.time_limit = get_remaining_seconds()
        settings.chordal_decomposition_enable = False
        sizes = [len(block.basis) for block in self.blocks]
        cone_types = [clarabel.PSDTriangleConeT(size) if size > 1 else clarabel.NonnegativeConeT(1) for size in sizes]
        objective = scipy.sparse.csc_matrix((self.column_count, self.column_count)), numpy.zeros(self.column_count)
        target = numpy.eye(1, shape[0])[0]
        try:
            result = clarabel.DefaultSolver(
                *objective, matrix, target, [clarabel.ZeroConeT(self.row_count), *cone_types], settings
            ).solve()
        except BaseException as error:  # Clarabel reports a failed factorization as a Rust panic
            if type(error).__name__ != "PanicException":
                raise
            return None
        check_deadline()
        solution = numpy.array(result.x)
        is_feasible = numpy.isfinite(solution).all() and abs(matrix @ solution - target)[: self.row_count].max() < 1e-5
        return solution if is_feasible and "Infeasible" not in str(result.status) else None

    def _get_gram_matrices(self, solution: Sequence[Any]) -> list[list[list[Any]]]:
        return [
            [[solution[start + max(i, j) * (max(i, j) + 1) // 2 + min(i, j)] for j in indices] for i in indices]
            for start, indices in zip(
                self.block_offsets, (range(len(block.basis)) for block in self.blocks), strict=False
            )
        ]

    def round_solution(self, solution: Any) -> Constraint | None:
        """Round `solution`, then correct the entries with the most slack so that the equations hold exactly."""
        self.budget.spend(self.row_count * self.column_count // 50)
        slack = [math.inf] * len(self.multiples)
        for block, gram in zip(self.blocks, self._get_gram_matrices(solution), strict=True):
            slack += [min(gram[i][i], gram[j][j]) for i, j in block.entries]
        order = sorted(range(self.column_count), key=lambda column: -slack[column])
        positions = {column: position for position, column in enumerate(order)}
        denominators = (1, 12, 720, 10**5, 10**8, 10**11)
        roundings = [[Fraction(round(x * denominator), denominator) for x in solution] for denominator in denominators]
        augmented = flint.fmpq_mat(self.row_count, self.column_count + len(roundings))
        for row, column, coefficient in self.nonzeros:
            augmented[row, positions[column]] = entry = to_flint(coefficient)
            for index, rounding in enumerate(roundings, self.column_count):
                if rounding[column]:
                    augmented[row, index] -= entry * to_flint(rounding[column])
        for index in range(len(roundings)):
            augmented[0, self.column_count + index] += 1
        echelon, rank = augmented.rref()
        pivots = [-1]
        for row in range(rank):
            pivots.append(next(position for position in itertools.count(pivots[-1] + 1) if echelon[row, position]))
        for index, rounding in enumerate(roundings, self.column_count) if pivots[-1] < self.column_count else ():
            for row, pivot in enumerate(pivots[1:]):
                rounding[order[pivot]] += from_flint(echelon[row, index])
            if contradiction := self._build_contradiction(rounding):
                return contradiction
        return None

    def _build_contradiction(self, solution: Sequence[Fraction]) -> Constraint | None:
        summands = [
            multiple.scale(coefficient)
            for multiple, coefficient in zip(self.multiples, solution, strict=False)
            if coefficient
        ]
        decompositions = []
        for gram in self._get_gram_matrices(solution):
            self.budget.spend(len(gram) ** 3 // 10)
            if (decomposition := _decompose_ldl(gram)) is None:
                return None
            decompositions.append(decomposition)
        for block, decomposition in zip(self.blocks, decompositions, strict=True):
            if block.strict:
                summands += [block.factor.scale(coefficient) for coefficient, _ in decomposition]
            elif decomposition:
                roots = [(coefficient, combine_linearly(row, block.basis)) for coefficient, row in decomposition]
                summands.append(
                    block.factor * sum_constraints(make_square(root).scale(coefficient) for coefficient, root in roots)
                )
        return contradiction if (contradiction := sum_constraints(summands)).is_contradiction else None

    def reduce_to_face(self, solution: Any) -> list[_Block]:
        """Restrict each block to the range of its Gram matrix, assumed rational (facial reduction)."""
        blocks = []
        for block, gram in zip(self.blocks, self._get_gram_matrices(solution), strict=True):
            eigenvalues, eigenvectors = numpy.linalg.eigh(numpy.array(gram))
            kept = numpy.compress(
                eigenvalues > _EIGENVALUE_TOLERANCE * max(1.0, float(eigenvalues[-1])), eigenvectors, axis=1
            ).T
            if len(kept) == len(block.basis):
                blocks.append(block)
            elif len(kept):
                basis = [
                    combine_linearly(list(map(_rationalize, row)), block.basis) for row in _compute_echelon_form(kept)
                ]
                blocks.append(_Block(block.factor, basis))
        return blocks


def _decompose_ldl(gram: list[list[Fraction]]) -> list[tuple[Fraction, list[Fraction]]] | None:
    """Return positive coefficients and rows whose squares sum to `gram`, if it is positive semidefinite."""
    squares = []
    for index, row in enumerate(gram):
        if row[index] < 0 or (row[index] == 0 and any(row)):
            return None
        if row[index]:
            squares.append((row[index], unit := [entry / row[index] for entry in row]))
            for later_index in range(index + 1, len(gram)):
                if factor := gram[later_index][index]:
                    gram[later_index] = [
                        entry - factor * unit_entry for entry, unit_entry in zip(gram[later_index], unit, strict=True)
                    ]
    return squares


def _compute_echelon_form(rows: Any) -> Any:
    rows = rows.copy()
    for index in range(len(rows)):
        pivot = abs(rows[index]).round(3).argmax()
        unit = rows[index] / rows[index, pivot]
        rows -= numpy.outer(rows[:, pivot], unit)
        rows[index] = unit
    return rows


def _rationalize(value: float) -> Fraction:
    candidates = (Fraction(value).limit_denominator(bound) for bound in (1, 4, 12, 40, 200, 10**4))
    return next(
        candidate for candidate in candidates if abs(candidate - value) < max(1e-4, 5e-3 / candidate.denominator**2)
    )
