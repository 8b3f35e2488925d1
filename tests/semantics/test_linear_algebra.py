"""Decompositions and norms: exact values, conventions, and agreement with NumPy."""

import numpy as np
import pytest

LET = """
B = [[2, 1, 0], [1, 3, 1], [0, 1, 5]]
T = [[2, -1, 0], [-1, 2, -1], [0, -1, 2]]
J = [[2, 1, 1], [1, 2, 1], [1, 1, 2]]
P = [[0.9, 0.1], [0.5, 0.5]]
W = [[1, 0, 1], [-2, 1, 0]]
D = [[1, 2], [2, 4], [3, 6]]
H = [[12, -51, 4], [6, 167, -68], [-4, 24, -41]]
eigenvalues, eigenvectors = np.linalg.eigh(B)
U, s, Vh = svd(W)
Q, R = qr(H)
"""
PROVED = """
eigvalsh(T) = [2 - sqrt(2), 2, 2 + sqrt(2)] and eigh(T)[1][:, 0] = [1/2, sqrt(2)/2, 1/2]
eigh(J)[0] = [1, 1, 4] and eigh(J)[1][:, 2] = ones(3) / sqrt(3)
eigvalsh(zeros((3, 3))) = [0, 0, 0] and eigvalsh([[-7]]) = [-7] and eigh([[3, 0], [0, 1]])[1] = [[0, 1], [1, 0]]
eigvalsh([[1, exp(-1/2)], [exp(-1/2), 1]]) = [1 - exp(-1/2), 1 + exp(-1/2)]
eigvalsh(diag([pi, e, sqrt(2)])) = [sqrt(2), e, pi]
eigvalsh(1e-40 * B) ≈ [1.3004e-40, 3.2391e-40, 5.4605e-40] and eigvalsh(1e40 * B)[0] ≈ 1.3004e40
eigvalsh([[1, 1e-30], [1e-30, 1]]) - 1 ≈ [-1.000e-30, 1.000e-30]
abs(det(B - eigenvalues[0] * eye(3))) < 1e-200
sum(eigenvalues) = trace(B)
np.allclose(eigenvectors @ diag(eigenvalues) @ eigenvectors.T, B)
U @ diag(s) @ Vh[:2] = W and Vh @ Vh.T = eye(3)
svdvals(D) = [sqrt(70), 0] and svd(D)[0][:, 0] = [1, 2, 3] / sqrt(14) and svd(D)[2][1] = [2, -1] / sqrt(5)
svd([[-3, 4]])[0] = [[-1]] and svd([[1, 2], [2, 4]])[0][:, 1] = [2, -1] / sqrt(5) and svdvals(0 * D) = [0, 0]
R = [[14, 21, -14], [0, 175, -70], [0, 0, 35]] and Q @ R = H
qr(D, mode="r") = [[sqrt(14), 2 * sqrt(14)], [0, 0]] and qr([[1, 2], [2, 4]])[0][:, 1] = [2, -1] / sqrt(5)
eigvals([[2, 1], [0, 2]]) = [2, 2] and eig([[2, 1], [0, 2]])[1] = [[1, 1], [0, 0]]
eigvals([[2, 0, 1], [0, 2, 0], [0, 0, 3]]) = [2, 2, 3]
eig(P.T)[1][:, 1] / sum(eig(P.T)[1][:, 1]) = [5/6, 1/6]
pinv(D) = D.T / 70 and pinv(zeros((2, 3))) = zeros((3, 2))
lstsq(D, [1, 2, 3])[0] = [1/5, 2/5] and len(lstsq(D, [1, 2, 3])[1]) = 0 and lstsq(D, [1, 2, 3])[2] = 1
norm([3, 0, -4], 0) = 2 and norm([3, 0], -1) = 0 and norm([3, -4], -inf) = 3 and norm([3, 4], p=1) = 7
"""
REFUTED = """
eigvalsh(J) = [1, 4, 4]
eigh(J)[0] = [4, 1, 1]
eigenvectors[:, 0] ≈ [0.8097, 0.5665, 0.1531]
eigvals(P) = [1, 0.5]
U[:, 0] * s[0] = -(W @ Vh[0])
sum(eigenvalues) = 11
all(x^2 >= eigenvalues[0] for x in Real)
"""
UNDEFINED = """
eigvalsh(P) = [0.4, 1]
cholesky(P)[0, 0] > 0
cholesky([[1, 2], [2, 4]])[0, 0] = 1
eigvals(W)[0] = 1
cond(D) > 0
norm(B, 3) > 0
lstsq(D, [1, 2])[2] = 1
"""
UNKNOWN = {
    "eigenvectors[:, 0] ≈ [-0.8097, 0.5665, -0.1531]": "only because of a convention",
    "R[0] = [-14, -21, 14]": "only because of a convention",
    "eigvals(P) = [1, 0.4]": "only because of a convention",
    "U[0, 0] < 0 and Vh[0, 0] < 0": "only because of a convention",
    "sqrt(eigenvectors[1, 0]) > 0": "only because of a convention",
    "all(x^2 > eigenvectors[0, 0] for x in Real)": "conventions",
    "eigh(J)[1][0, 0] < 2": "not determined up to sign",
    "svd(D)[0][0, 2] > 2": "not determined up to sign",
    "qr(D)[0][0, 1] = 0": "not determined up to sign",
    "eig([[2, 0, 1], [0, 2, 0], [0, 0, 3]])[1][0, 0] = 1": "not determined up to sign",
    "eigvals([[0, 1], [-1, 0]])[0]^2 >= 0": "complex eigenvalue",
    "eigvals([[0, 1, 0], [0, 0, 1], [1, 0, 0]])[0] = 1": "complex eigenvalue",
}


def find_mismatches(results, expected):
    return [(result.text, result.status, result.message) for result in results if result.status != expected]


@pytest.mark.parametrize(("expected", "claims"), [("proved", PROVED), ("refuted", REFUTED), ("undefined", UNDEFINED)])
def test_claim_has_expected_verdict(check_claims, expected, claims):
    assert find_mismatches(check_claims(*claims.strip().splitlines(), let=LET), expected) == []


def test_convention_gives_unknown(check_claims):
    results = check_claims(*UNKNOWN, let=LET)
    assert find_mismatches(results, "unknown") == []
    assert [(result.text, result.message) for result in results if UNKNOWN[result.text] not in result.message] == []


# Each expression is independent of signs and of the order of `eig`, and is valid Python.
GENERAL = [
    *(f"abs(np.linalg.svd(A, full_matrices=False)[{index}][:, 0])" for index in (0, 2)),
    "np.linalg.svd(A, compute_uv=False)",
    "np.linalg.svdvals(A)",
    'abs(np.linalg.qr(A, mode="r"))',
    "np.linalg.pinv(A)",
    "np.linalg.lstsq(A, A[:, 0] ** 2, rcond=None)[0]",
    "np.linalg.lstsq(A, A ** 2)[3]",
    *(f"np.linalg.norm(A, {order})" for order in ("None", 1, -1, 2, -2, "np.inf", "-np.inf", '"fro"', '"nuc"')),
    *(f"np.linalg.norm(A, ord={order}, axis=0)" for order in (0, 3, 0.5, -2)),
    "np.linalg.norm(A, axis=-1, keepdims=True)",
    "np.linalg.norm(np.stack([A, 2 * A]), 1, axis=(2, 0), keepdims=True)",
    "np.linalg.eigvalsh(A @ A.T)",
]
FULL_RANK = [
    "abs(np.linalg.qr(A)[0])",
    "abs(np.linalg.svd(A, False)[0])",
    "abs(np.linalg.svd(A, False)[2])",
    "np.linalg.cond(A)",
    "np.linalg.cond(A, -2)",
]
SQUARE = [
    "np.linalg.cholesky(A @ A.T)",
    "np.linalg.cholesky(A.T @ A, upper=True)",
    "abs(np.linalg.eigh(A + A.T)[1])",
    "np.linalg.eigvalsh(np.stack([A + A.T, np.exp(A + A.T)]))",
    "np.sort(np.linalg.eigvals(np.diag([1, 2, 3]) @ (A + A.T)))",
    "np.sort(abs(np.linalg.eig(np.diag([1, 2, 3]) @ (A + A.T))[1]), axis=1)",
    "np.linalg.svdvals(np.sqrt(abs(A)))",
    *(f"np.linalg.cond(A, {order})" for order in (1, -1, "np.inf", '"fro"', '"nuc"')),
]
TALL = ['abs(np.linalg.qr(A, "complete")[0])', "abs(np.linalg.svd(A)[0])", "np.linalg.lstsq(A, A ** 3)[1]"]


def format_array(array, digits):
    return f"{array:.{digits}f}" if array.ndim == 0 else f"[{', '.join(format_array(row, digits) for row in array)}]"


def test_wrong_figure_among_many_signs_is_refuted(check_claims):
    matrix = np.diag(np.arange(10)) + 1
    vectors = np.linalg.eigh(matrix).eigenvectors
    vectors *= -np.sign(vectors[0])
    figures = [format_array(array, 4) for array in (vectors, vectors + np.diag(np.arange(10) == 9) / 100)]
    results = check_claims(*(f"eigh({format_array(matrix, 0)})[1] ≈ {figure}" for figure in figures))
    assert [result.status for result in results] == ["unknown", "refuted"]
    assert "only because of a convention" in results[0].message


@pytest.mark.parametrize(
    ("shape", "rank", "expressions"),
    [
        ((3, 3), 3, GENERAL + FULL_RANK + SQUARE),
        ((4, 3), 3, GENERAL + FULL_RANK + TALL),
        ((2, 4), 2, GENERAL + FULL_RANK),
        ((4, 3), 2, [expression for expression in GENERAL if "[2][:, 0]" not in expression]),
    ],
    ids=["square", "tall", "wide", "rank-deficient"],
)
def test_verdicts_agree_with_numpy(check_claims, shape, rank, expressions):
    generator = np.random.default_rng([*shape, rank])
    matrix = generator.integers(-9, 10, (shape[0], rank)) @ generator.integers(-9, 10, (rank, shape[1])) / 100
    true_claims, false_claims = [], []
    for expression in expressions:
        value = np.array(eval(expression, {"np": np, "A": matrix}))
        assert not np.iscomplex(value).any()
        value = value.real.copy()
        true_claims.append(f"{expression} ≈ {format_array(value, 6)}")
        value.flat[generator.integers(value.size)] += generator.choice([-2e-6, 2e-6])
        false_claims.append(f"{expression} ≈ {format_array(value, 6)}")
    results = check_claims(*true_claims, *false_claims, let=f"A = {format_array(matrix, 2)}")
    assert find_mismatches(results[: len(expressions)], "proved") == []
    assert find_mismatches(results[len(expressions) :], "refuted") == []
