"""Decompositions of a 20 by 20 decimal matrix, with every value and vector to 6 digits."""

import numpy as np
from cases import Case, make_case

_MATRIX = np.random.default_rng(0).uniform(-1, 1, (20, 20)).round(3)


def _format_array(array: np.ndarray, digits: int = 6) -> str:
    return f"[{', '.join(_format_array(row, digits) for row in array)}]" if array.ndim else f"{array:.{digits}f}"


def make_eigh() -> Case:
    """`eigh` of a 20 by 20 matrix to 6 digits."""
    matrix = np.tril(_MATRIX) + np.tril(_MATRIX, -1).T
    values, vectors = np.linalg.eigh(matrix)
    factors = {"w": values, "V": vectors * np.sign(vectors[0])}
    claims = [(name, f"{name} ≈ {_format_array(factor)}") for name, factor in factors.items()]
    return make_case(claims, let=f"w, V = eigh({_format_array(matrix, 3)})")


def make_svd() -> Case:
    """`svd` of a 20 by 20 matrix to 6 digits."""
    left, values, right = np.linalg.svd(_MATRIX)
    signs = np.sign(right[:, 0])
    factors = {"U": left * signs, "s": values, "Vh": right * signs[:, None]}
    claims = [(name, f"{name} ≈ {_format_array(factor)}") for name, factor in factors.items()]
    return make_case(claims, let=f"U, s, Vh = svd({_format_array(_MATRIX, 3)})")
