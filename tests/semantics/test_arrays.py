"""Lean gives NumPy's verdicts on a sample of each array function, and arrays work under quantifiers and derivatives."""

from itertools import batched

import pytest
from numpy_cases import TEMPLATES, draw_case

LET = """
    M = [[1, 2, 3], [4, 5, 6]]; v = [1, 2]; y = [1, 0]
    hits = v == y
    scale(a, b) = a * b
    spread(w) = (w[:, None] * M).mean()
    masked_sum(x) = np.where(y == 1, x ** 2, x).sum()
"""
VERDICTS = {
    "scale(v[:, None], [1, 2, 3]) = outer(v, [1, 2, 3]) and scale(v, [3]) = [3, 6]": "proved",
    "not hits and hits.mean() = 1/2 and sum(y = y) = 2 and count(row == row for row in M) = 2": "proved",
    "(1/3, 2/3) ≈ (0.33, 0.67) and v.shape = (2,) and M[:, v][0] = [2, 3]": "proved",
    "all(all(M.T @ x >= 0) for x in Real^2 if all(x >= 0))": "proved",
    "all(all(M.T @ x >= 0) for x in Real^2)": "refuted",
    "all(x[x > 0].sum() >= x.sum() and np.mean(x > 0) <= 1 for x in Real^3)": "proved",
    "all((x[:, None] - x).sum() = 0 and np.clip(x, 0, 1).max() <= 1 for x in Real^2)": "proved",
    "all(np.einsum('i,i', x, x) = np.outer(x, x).trace() for x in Real^2)": "proved",
    "all(np.concatenate([x, -x]).reshape(2, -1).sum(axis=0) = zeros(2) for x in Real^2)": "proved",
    "gradient(spread, [1, 1]) = [1, 2.5]": "proved",
    "gradient(masked_sum, [3, 4]) = [6, 1]": "proved",
    "where(v > 0, v, 1 / y) = v": "undefined",
    "not all((v < 0) & (1 / y > 0))": "undefined",
    "softmax(where(v < 0, v, -inf)) = [0, 0]": "undefined",
    "M[:0].T = []": "unknown",
    "all(M[v > t].sum(axis=0)[0] >= 0 for t in Real)": "unknown",
}


def draw_defined_case(template, index):
    cases = (draw_case(template, seed, suffix=str(index)) for seed in range(index, index + 200))
    return next(case for case in cases if "proved" in case.verdicts.values() and not case.has_empty_array)


@pytest.mark.parametrize("batch", [*batched(enumerate(TEMPLATES), 50, strict=False)], ids=lambda batch: batch[0][0])
def test_lean_agrees_with_numpy(check_claims, batch):
    cases = [draw_defined_case(template, index) for index, template in batch]
    expected = {claim: verdict for case in cases for claim, verdict in case.verdicts.items()}
    results = check_claims(*expected, let="\n".join(case.let for case in cases))
    assert [(result.text, result.message) for result in results if result.status != expected[result.text]] == []


def test_verdicts(check_claims):
    results = check_claims(*VERDICTS, let=LET)
    assert [(result.text, result.message) for result in results if result.status != VERDICTS[result.text]] == []


def test_message_names_both_shapes(check_claims):
    claims = ["scale(M, v) = M", "M @ v = v", "vstack([M, v]) = M", "M ≈ [1, 2]"]
    assert ["(2, 3) and (2,)" in result.message for result in check_claims(*claims, let=LET)] == [True] * len(claims)


def test_exported_lean_compiles(write, run, compile_lean, tmp_path):
    write(f"""
        let: |
          {"; ".join(LET.strip().splitlines())}
        claims:
          shapes: v.shape = (2,) and scale(v[:, None], M).sum(axis=0) = [9, 12, 15] and M[M > 4].size = 2
          products: einsum("...j,j", M.T, v) = [9, 12, 15] and ([M, M] @ M.T).shape = (2, 2, 2)
          masks: softmax(where((v > 1) | hits & false, v, -inf)) = [0, 1]
    """)
    assert run("export", "--out", "project").returncode == 0
    modules = sorted((tmp_path / "project/lean/Statements").glob("*.lean"), key=lambda path: path.stem != "Prelude")
    assert "sumAxis0" in modules[-1].read_text()
    compile_lean(tmp_path / "project", *(module.stem for module in modules))
