"""Packed matrices and evaluation in stages, against Python's fractions."""

import json
import math
import random
from fractions import Fraction

import pytest

import leanbridge
from leanbridge import limits
from leanbridge.kernel.protocol import STAGES_SCRIPT
from leanbridge.strategies import evaluation


@pytest.fixture
def in_stages(monkeypatch, check_claims):
    """Settle claims in stages however small they are, and return their verdicts."""
    monkeypatch.setattr(limits, "MIN_STAGED_COST", -1)

    def verdicts(*claims, let=""):
        results = check_claims(*claims, let=let)
        assert [result.proof for result in results] == [STAGES_SCRIPT] * len(claims), [r.message for r in results]
        return [result.status for result in results]

    return verdicts


def written(value):
    return f"[{', '.join(map(written, value))}]" if isinstance(value, list) else str(value)


def times(matrix, vector):
    return [sum(a * x for a, x in zip(row, vector, strict=True)) for row in matrix]


def fractions(draw, count, size, denominators):
    return [Fraction(draw.randint(-size, size), draw.choice(denominators)) for _ in range(count)]


@pytest.mark.parametrize(
    ("rows", "columns", "size", "denominators"),
    [(4, 1, 1, [1]), (7, 9, 9999, [10**4]), (5, 6, 50, [3, 7, 255]), (6, 5, 10**60, [10**17]), (4, 2, 2**5000, [1])],
)
def test_a_packed_product_is_exact(check_claims, rows, columns, size, denominators):
    draw = random.Random(rows)
    matrix = [fractions(draw, columns, size, denominators) for _ in range(rows)]
    vector = fractions(draw, columns, size, denominators)
    product = times(matrix, vector)
    wrong = [*product[:-1], product[-1] + Fraction(1, 10**40)]
    let = f"M = {written(matrix)}\nv = {written(vector)}"
    results = check_claims(
        f"M @ v = {written(product)}", f"M @ v = {written(wrong)}", "M @ concat(v, [1]) = v", let=let
    )
    assert [result.status for result in results] == ["proved", "refuted", "undefined"]


def test_a_product_may_hold_irrational_numbers(check_claims):
    let = "M = [[1, 2], [3, 4], [5, 6], [-7, 8]]"
    results = check_claims("(M @ [sqrt(2), 1])[3] ≈ -1.8995", "((pi * M) @ [1, 1])[3] ≈ 3.1416", let=let)
    assert [result.status for result in results] == ["proved", "proved"]


def test_ranges_of_every_length_around_a_block(check_claims):
    claims = [f"range({a}, {a + n}) = {list(range(a, a + n))}" for a in (0, 5) for n in (1, 15, 16, 17, 32, 47)]
    assert {result.status for result in check_claims(*claims)} == {"proved"}


def test_loops_in_stages(in_stages):
    squares = sum(k * k for k in range(-20, 701) if k % 3)
    assert in_stages(
        f"sum(k^2 for k in -20..700 if k % 3 != 0) = {squares}",
        f"sum(k^2 for k in -20..700 if k % 3 != 0) = {squares + 1}",
        "sum(1 / (k - 400) for k in 1..700) = 0",
        "prod((k + 1) / k for k in 1..500) = 501",
        "count(k % 7 = 0 for k in 1..700) = 100",
        "any(k * k = 160000 for k in 1..700)",
        "all(k * k != 160000 for k in 1..700)",
        "max(k * (600 - k) for k in 1..600) = 90000",
        "sum(i * j for i in 1..2 for j in 1..1000) = 1501500",
    ) == ["proved", "refuted", "undefined", "proved", "proved", "proved", "refuted", "proved", "proved"]


def test_loops_over_written_lists_in_stages(in_stages):
    draw = random.Random(2)
    u, v = (fractions(draw, 3000, 99, [1, 10]) for _ in range(2))
    u[2500] = 1000
    assert in_stages(
        f"sum(a * b for (a, b) in zip(u, v)) = {times([u], v)[0]}",
        f"sum(i * a for (i, a) in enumerate(u) if a > 0) = {sum(i * a for i, a in enumerate(u) if a > 0)}",
        "any(a * a > 10^5 for a in u)",
        "all(a * a < 10^5 for a in u)",
        "any(a * a > 10^5 for a in v)",
        "all(1 / (a - 1000) < 0 for a in u)",
        let=f"u = {written(u)}\nv = {written(v)}",
    ) == ["proved", "proved", "proved", "refuted", "refuted", "undefined"]


def test_stages_write_out_values_of_every_type(in_stages):
    let = 'rows = [(k / 3 - 50, k % 2 = 0, "even" if k % 2 = 0 else "odd", [k, -k]) for k in 1..400]'
    assert in_stages(
        'all(rows[k] = ((k + 1) / 3 - 50, k % 2 = 1, ["odd", "even"][k % 2], [k + 1, -k - 1]) for k in range(400))',
        'count(row[2] = "odd" and row[0] < 0 for row in rows) = 76',
        let=let,
    ) == ["proved", "refuted"]


def test_a_loop_that_needs_its_calls_remembered_in_stages(in_stages):
    terms = [0, 1]
    while len(terms) <= 150:
        terms.append(terms[-1] + terms[-2])
    let = "fib(n) = n if n < 2 else fib(n - 1) + fib(n - 2)"
    assert in_stages(f"sum(fib(k) for k in 0..150) = {sum(terms)}", let=let) == ["proved"]


def test_the_number_of_threads_changes_no_record(monkeypatch, write):
    monkeypatch.setattr(limits, "MIN_STAGED_COST", -1)
    path = write("claims:\n  a: sum(1 / (k * (k + 1)) for k in 1..3000) = 3000/3001")
    assert leanbridge.check(path, jobs=1, cache=False).ok
    assert leanbridge.check(path, jobs=3, cache=False, frozen=True).ok


def test_stages_keep_to_the_guards(in_stages):
    let = "long(n) = sum(k for k in 1..n)"
    assert in_stages(
        "(long(500) if long(400) > 0 else long(10^12)) = 125250",
        "long(400) > 0 or long(10^12) > 0",
        "long(400) < 0 implies 1 / 0 = 1",
        let=let,
    ) == ["proved", "proved", "proved"]


def test_laws_in_stages(in_stages):
    chance = Fraction(sum(math.comb(10, k) * 2 ** (10 - k) for k in range(6, 11)), 3**10)
    mean = 21 / sum(Fraction(1, n) for n in range(20, 41))
    assert in_stages(
        f"Pr(sum(s) >= 6 for s in iid(bernoulli(1/3), 10)) = {chance}",
        f"E(n for n in uniform(1..40) for seen in uniform(1..n) if seen = 20) = {mean}",
        "E(1 / x for x in law(k % 50 for k in uniform(1..200) if k > 3)) > 0",
    ) == ["proved", "proved", "undefined"]


def test_a_symbolic_sum_in_stages(in_stages):
    total = sum(1 / math.sqrt(k) for k in range(2, 201))
    claim = "sum(1 / sqrt(k) for k in 2..200) ≈ {:.9f}"
    assert in_stages(claim.format(total), claim.format(total + 1e-9)) == ["proved", "refuted"]


def test_a_tie_that_stages_blur_is_settled_in_one(monkeypatch, check_claims):
    monkeypatch.setattr(limits, "MIN_STAGED_COST", -1)
    (result,) = check_claims("sum(k * sqrt(2) for k in 1..60) = 1830 * sqrt(2)")
    assert (result.status, result.proof) == ("proved", None)


def test_a_network_over_data_in_stages(monkeypatch, write, check):
    monkeypatch.setattr(limits, "MIN_STAGED_COST", -1)
    draw = random.Random(1)
    shapes = {"W1": (8, 12), "W2": (4, 8), "X": (20, 12)}
    tables = {name: [fractions(draw, n, 999, [1000]) for _ in range(m)] for name, (m, n) in shapes.items()}
    for name, rows in tables.items():
        write("".join(",".join(str(float(cell)) for cell in row) + "\n" for row in rows), f"{name}.csv")
    scores = [times(tables["W2"], [max(0, h) for h in times(tables["W1"], x)]) for x in tables["X"]]
    firsts = sum(max(row) == row[0] for row in scores)
    claims = {
        "by_row": f"count(argmax(layer(W2, relu(layer(W1, x)))) = 0 for x in X) = {firsts}",
        "in_batch": f"scores = {written(scores)}",
        "miscounted": f"count(argmax(row) = 0 for row in scores) = {firsts + 1}",
    }
    let = "layer(W, x) = W @ x\nscores = relu(X @ transpose(W1)) @ transpose(W2)"
    result = check(json.dumps({"data": {name: f"{name}.csv" for name in tables}, "let": let, "claims": claims}))
    assert [(claim.status, claim.proof) for claim in result.claims] == [
        (status, STAGES_SCRIPT) for status in ("proved", "proved", "refuted")
    ]


def test_what_passes_the_budget_of_one_declaration_goes_on_in_stages(monkeypatch, check_claims):
    monkeypatch.setattr(limits, "KERNEL_HEARTBEATS", 100_000)
    (result,) = check_claims("sum(k^2 for k in 1..1500) = 1126125250")
    assert (result.status, result.proof) == ("proved", STAGES_SCRIPT)


def test_each_theorem_has_a_budget_of_its_own(monkeypatch, check_claims):
    monkeypatch.setattr(limits, "KERNEL_HEARTBEATS", 50_000)
    results = check_claims(*(f"sum(k^2 for k in 1..100) > {bound}" for bound in range(10)))
    assert {(result.status, result.proof) for result in results} == {("proved", None)}


def test_the_stages_of_a_claim_have_a_budget(monkeypatch, check_claims):
    monkeypatch.setattr(limits, "MIN_STAGED_COST", -1)
    monkeypatch.setattr(limits, "STAGED_HEARTBEATS", 200_000)
    spent, hopeless = check_claims("all(k != 0 for k in 1..5000)", "sum(k * k for k in 1..9000) > 0")
    assert (spent.status, hopeless.status) == ("unknown", "unknown")
    assert "the work budget ran out" in spent.message
    assert "past the kernel's work budget" in hopeless.message


def test_the_tactic_that_export_writes_proves_a_claim(monkeypatch, check_claims):
    monkeypatch.setattr(limits, "MIN_STAGED_COST", -1)
    monkeypatch.setattr(
        evaluation, "STAGES_SCRIPT", f"({STAGES_SCRIPT})"
    )  # the worker elaborates this as any other script
    (result,) = check_claims("sum(sum([[1, 2], [3, 4], [5, 6], [7, 8]] @ [k, 1 / k]) for k in 1..60) > 0")
    assert (result.status, result.proof) == ("proved", evaluation.STAGES_SCRIPT)


def test_a_long_binomial_law(check_claims):
    tail = Fraction(sum(math.comb(150, k) * 3**k * 7 ** (150 - k) for k in range(50, 151)), 10**150)
    (result,) = check_claims(f"Pr(k >= 50 for k in binomial(150, 0.3)) = {tail}")
    assert result.status == "proved"
