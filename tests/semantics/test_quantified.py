"""Automatic proof search for claims over infinite domains."""

import subprocess
import sys

import pytest

from leanbridge import limits
from leanbridge.strategies.quantified import proof_search
from leanbridge.strategies.quantified.logic.proofs import Fact
from leanbridge.strategies.quantified.logic.terms import Term

DEFINITIONS = """
    fib(n) = n if n < 2 else fib(n - 1) + fib(n - 2)
    total(n, s) = s if n = 0 else total(n - 1, s + n)
    decay(v, n) = v if n = 0 else [decay(v, n - 1)[0] / 2, decay(v, n - 1)[1] / 3]
    softplus(x) = log(1 + exp(x))
    bounded(m) = all(sin(x) <= m for x in Real)
"""
POSITIVE_TRIPLES = "for a in Real for b in Real for c in Real if a > 0 and b > 0 and c > 0"
TRUE_CLAIMS = {
    "ten relus": "all(relu(sum(v)) <= sum(relu(v)) for v in Real^10)",
    "independent terms": "all(norm(relu(u) - relu(v), 1) <= norm(u - v, 1) for u in Real^5 for v in Real^5)",
    "identity under a hypothesis": "all(x^3 + 1/x^3 = 18 for x in Real if x != 0 and x + 1/x = 3)",
    "squares": "all(x^4 + y^4 + z^2 + 1 >= 2*x*(x*y^2 - x + z + 1) for x in Real for y in Real for z in Real)",
    "denominators": f"all(a/(b + c) + b/(a + c) + c/(a + b) >= 3/2 {POSITIVE_TRIPLES})",
    "strict": "all(dot(v, [[2, -1], [-1, 2]] @ v) > 0 for v in Real^2 if v != [0, 0])",
    "interior maximum": "all(t^3 * (1 - t)^2 <= (3/5)^3 * (2/5)^2 for t in interval(0, 1))",
    "roots": "all(norm(u + v) <= norm(u) + norm(v) for u in Real^2 for v in Real^2)",
    "floor under a root": (
        "all(w / sqrt(floor(n/100)) <= sqrt(200) * w / sqrt(n) for n in Nat for w in Real if n >= 100 and w >= 0)"
    ),
    "exponentials": "all(softmax(v + c) = softmax(v) for v in Real^2 for c in Real)",
    "logarithms": "all(softplus(x) - softplus(-x) = x for x in Real)",
    "tangents": "all(kl([p, 1 - p], [q, 1 - q]) >= 0 for p in Real for q in Real if 0 < p < 1 and 0 < q < 1)",
    "exponent": "all(x = 3 for x in Real if 2^x = 8)",
    "double angle": "all(cos(2*x) = 2*cos(x)^2 - 1 for x in Real)",
    "box": "all(sin(x*y) + exp(x) * cos(y) <= 3 for x in interval(0, 1) for y in interval(0, 1))",
    "mean value": "all(sin(x) >= x - x^3/6 for x in Real if x >= 0)",
    "floors": "all(floor(x) + floor(x + 1/2) = floor(2*x) for x in Real)",
    "residues": "all((a^2 + b^2) % 4 != 3 for a in Int for b in Int)",
    "gcd": "all(gcd(2*n + 1, 9*n + 4) = 1 for n in Nat)",
    "finite box": "all(len(divisors(n)) <= 8 for n in Nat if 0 < n < 36)",
    "nonzero base case": "all(2^n >= n^2 for n in Nat if n >= 4)",
    "divisible power": "all((3^(2*n + 1) + 2^(n + 2)) % 7 = 0 for n in Nat)",
    "product": "all(prod(1 + 1/k for k in 1..n) = n + 1 for n in Nat)",
    "two-step recursion": "all(fib(n) <= 2^n for n in Nat)",
    "accumulator": "all(total(n, 0) = n*(n + 1)/2 for n in Nat)",
    "vector recursion": "all(decay([x, y], n) = [x / 2^n, y / 3^n] for n in Nat for x in Real for y in Real)",
    "witness function": "all(any(y^2 = x for y in Real) for x in Real if x >= 0)",
    "limit": (
        "all(any(all(abs(3*x - 3) < ε for x in Real if abs(x - 1) < δ) for δ in Real if δ > 0) for ε in Real if ε > 0)"
    ),
    "under connectives": "bounded(1) and not all(x^2 > x for x in Real) and all(bounded(m) for m in [2, 3])",
}


@pytest.mark.parametrize("claim", TRUE_CLAIMS.values(), ids=TRUE_CLAIMS.keys())
def test_true_claim_is_proved(check_claims, claim):
    (result,) = check_claims(claim, let=DEFINITIONS)
    assert result.status == "proved", result.message


@pytest.mark.parametrize(
    ("claim", "expected_point"),
    [
        ("all(2^n > n^2 for n in Nat if n >= 1)", {"n": "2"}),
        ("all(x^2 != 2 for x in Real if x > 0)", {"x": "sqrt(2)"}),
        ("all(exp(x) != 3 for x in Real)", {"x": "log(3)"}),
        ("all(cos(x) != x for x in Real)", {"x": "about 0.7390851"}),
        ("all((x - 0.123456)^2 > 0 for x in interval(0, 1))", {"x": "0.123456"}),
        ("all(v != [1, 2] for v in Real^2)", {"v": "[1, 2]"}),
        ("all(a + b != 3 or a * b != 2 or a > b for (a, b) in Real^2)", {"a": "1", "b": "2"}),
        ("all(len(divisors(n)) < 6 for n in Nat if n > 0)", {"n": "12"}),
        ("all(any(x * y = 1 for y in Real) for x in Real)", {"x": "0"}),
    ],
)
def test_counterexample_uses_source_variable_names(check_claims, claim, expected_point):
    (result,) = check_claims(claim)
    assert (result.status, result.counterexample) == ("refuted", expected_point), result.message


def test_transcendental_bound_violated_on_narrow_interval_is_refuted(check_claims):
    (result,) = check_claims("all(exp(x) >= 2.7183 * x for x in Real)")
    assert result.status == "refuted"


def test_existential_reports_witness_or_is_refuted(check_claims):
    satisfiable, unsatisfiable = check_claims(
        "any(n^2 = 49 for n in Nat)", "any(x^2 - 4*y = 2 for x in Int for y in Int)"
    )
    assert (satisfiable.status, satisfiable.message) == ("proved", "a witness is n = 7")
    assert unsatisfiable.status == "refuted"


@pytest.mark.parametrize(
    ("claim", "expected_message"),
    [
        ("all(sqrt(n - 1) >= 0 for n in Nat)", "`sqrt(n - 1)` has no value"),
        ("all(1 / (x^2 - 2) != 0 for x in Real)", "division by zero"),
        ("all([1, 2, 3][i] > 0 for i in Nat)", "i = 3"),
        ("any(1 / x = 1 for x in Real)", "x = 0"),
    ],
)
def test_claim_undefined_at_one_point_is_undefined(check_claims, claim, expected_message):
    (result,) = check_claims(claim)
    assert result.status == "undefined"
    assert expected_message in result.message


def test_unsatisfiable_premises_are_vacuous(check_claims):
    results = check_claims("all(n = 1 for n in Nat if 2 < 2*n < 4)", "all(exp(x) < 0 implies x = 1 for x in Real)")
    assert [result.status for result in results] == ["vacuous", "vacuous"]


def test_exhausted_budget_gives_unknown_with_advice(check_claims, monkeypatch):
    monkeypatch.setattr(limits, "MAX_SEARCH_STEPS", 100_000)
    fermat = "all(a^3 + b^3 != c^3 for a in Nat for b in Nat for c in Nat if a > 0 and b > 0)"
    first, second = check_claims(fermat, fermat)
    assert (first.status, first.message) == ("unknown", second.message)
    assert "leanbridge goal" in first.message
    assert "`proof:`" in first.message


def test_invalid_certificate_gives_no_verdict(check_claims, monkeypatch):
    monkeypatch.setattr(proof_search, "prove_formula", lambda _, formula: Fact(formula, Term("True.intro")))
    (result,) = check_claims("all(x > 0 for x in Real)")
    assert result.status == "unknown"


def test_search_exception_affects_only_that_claim(check_claims, monkeypatch):
    monkeypatch.setattr(proof_search, "prove_formula", lambda *_: 1 / 0)
    faulty, closed = check_claims("all(x^2 >= 0 for x in Real)", "1 + 1 = 2")
    assert (faulty.status, closed.status) == ("unknown", "proved")


def test_certificate_is_independent_of_hash_seed(write, monkeypatch):
    path = write(f"claims:\n  a: {TRUE_CLAIMS['denominators']}\n  b: {TRUE_CLAIMS['nonzero base case']}\n")
    program = (
        "import leanbridge, sys\n"
        "report = leanbridge.check(sys.argv[1], cache=False, write=False)\n"
        "print([claim.proof for claim in report.statements[0].claims])"
    )
    outputs = set()
    for seed in "12":
        monkeypatch.setenv("PYTHONHASHSEED", seed)
        outputs.add(subprocess.check_output([sys.executable, "-c", program, path], text=True))
    assert len(outputs) == 1
    assert outputs.pop().count("certificate") == 2


def test_flattened_goal_is_not_reused_after_definitions_change(check_claims):
    definitions = ["f(x) = x^2", "f(x) = x^3", "f(x) = abs(x)"]
    statuses = [check_claims("all(f(x) >= 0 for x in Real)", let=definition)[0].status for definition in definitions]
    assert statuses == ["proved", "refuted", "proved"]
