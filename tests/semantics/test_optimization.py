"""Optima and roots get the right verdict from the kernel. The figures are from SciPy and mpmath."""

import pytest

DEFINITIONS = """
    golden = root(x^2 - x - 1 for x in interval(0, inf))
    plastic = root(x^3 - x - 1 for x in Real)
    nearest(a) = minimizer((x - a)^2 for x in interval(0, 1))
    unit = interval(0, 1)
    c = [3, 2]
"""
CLAIMS = {
    "linear": {
        "max(c @ x for x in Real^len(c) if sum(x) <= 4 and x[0] <= 3 and all(x >= 0)) = 11": "proved",
        "maximizer(5*x + 8*y for x in Nat for y in Nat if x + y <= 6 and 5*x + 9*y <= 45) = (0, 5)": "proved",
        "minimizer(abs(x - 1) + abs(x - 2) + abs(x - 7) for x in Real) = 2": "proved",
        "min(x + k for x in unit for k in [4, 2]) = 2": "proved",
        "root([x + y - 3, x - y - 1] for x, y in Real^2) = [2, 1]": "proved",
        "min(x + y for x, y in Real^2 if x > 0 and x + y >= 1) = 1": "proved",
        "max(x for x in unit) = 0": "refuted",
    },
    "quadratic": {
        "minimizer(x^2 + 2*y^2 + x*y - x for x, y in Real^2 if x + y >= 1) = [1, 0]": "proved",
        "minimizer(norm(v - [3, 4]) for v in Real^2 if sum(v) <= 1) = [0, 1]": "proved",
        "min((x + y - 1)^2 + 3 for x, y in Real^2) = 3": "proved",
        "maximizer(log(2*pi) - (x - 2.1)^2 / 3 - (x - 4.9)^2 / 3 for x in Real) = 3.5": "proved",
        "min((n - 2.4)^2 for n in Int) = 0.16": "proved",
        "max(x + y for x, y in Real^2 if x^2 + y^2 <= 1) = sqrt(2)": "proved",
    },
    "one_variable": {
        "root(cos(x) - x for x in Real) ≈ 0.73908513321516064166": "proved",
        "maximizer(7*log(p) + 3*log(1 - p) for p in Real if 0 < p < 1) = 0.7": "proved",
        "minimizer(x^2 + exp(x) for x in Real) ≈ -0.3517": "proved",
        "minimizer(x^4 - 3*x^2 + x for x in Real) ≈ -1.3008": "proved",
        "min(x*log(x) for x in Real if x > 0) = -1/e": "proved",
        "maximizer(sqrt(x) - x for x in interval(0, inf)) = 1/4": "proved",
        "root(5*(1 - exp(-x)) - x for x in Real if x > 0) ≈ 4.965": "proved",
        "root(x^3 - 2e-9 for x in Real) ≈ 0.00126": "proved",
        "root(1.05^t - 2 for t in Real) ≈ 14.21": "proved",
        "min(x^4 - 2*x^2 for x in Real) = -1": "proved",
        "minimizer(n + 95/n for n in Nat if n > 0) = 10": "proved",
        "minimizer(x^4 - 3*x^2 + x for x in Real) ≈ 1.1309": "refuted",  # a local minimum
    },
    "several_variables": {
        "minimizer(x^2 + y^2 + exp(x + 2*y) for x, y in Real^2) ≈ [-0.1917, -0.3834]": "proved",
        "maximizer(entropy(p) for p in Real^3 if all(p >= 0) and sum(p) = 1) = [1/3, 1/3, 1/3]": "proved",
        "minimizer(-log(1 - sigmoid(x + y)) + x^2 + y^2 for x, y in Real^2) ≈ [-0.2005, -0.2005]": "proved",
        "minimizer((1 - x)^2 + 100*(y - x^2)^2 for x, y in Real^2) = [1, 1]": "proved",
    },
    "in_expressions": {
        "golden = (1 + sqrt(5)) / 2 and golden^2 = golden + 1": "proved",
        "plastic^3 = plastic + 1 and floor(100 * plastic) = 132 and exp(plastic) ≈ 3.761": "proved",
        "(1 if plastic < golden else 2) = 1": "proved",
        "[nearest(a) for a in [-1, 0.25, 2]] = [0, 0.25, 1]": "proved",
        "min(x for x in Real if x >= nearest(0.5)) = 0.5": "proved",
        "all(x^3 > x + 1 for x in Real if x > plastic + 0.01)": "proved",
        "false and root(x^2 + 1 for x in Real) = 0": "refuted",
    },
    "parameters": {
        "all(min(a*x^2 + b*x for x in Real) = -b^2/(4*a) for a in Real for b in Real if a > 0)": "proved",
        "all(minimizer((x - z)^2/2 + abs(x) for x in Real) = sign(z)*max(abs(z) - 1, 0) for z in Real)": "proved",
        "minimizer((x - plastic)^2 for x in Real) ≈ 1.3247": "proved",
        "all(minimizer((x - a)^2 for x in Real) = a^2 for a in Real)": "refuted",
        "all(min(a*x^2 for x in Real) = 0 for a in Real)": "undefined",
    },
    "finite": {
        "minimizer((x - 2)^2 for x in [1, 2, 5, 2]) = 2 and root(k^2 - 9 for k in 0..5) = 3": "proved",
        "maximizer(a - b for a in 1..3 for b in 1..3 if a != 3) = (2, 1)": "proved",
        "minimizer(x^2 for x in [-1, 1]) = 1": "undefined",
        "root(x for x in [1]) = 1": "undefined",
    },
    "undefined": dict.fromkeys(
        [
            "min(x for x in Real if x > 1 and x < 0) = 0",
            "max(x - y for x, y in Real^2 if x >= 0 and y >= x / 2) = 0",
            "max(n for n in Nat) = 0",
            "min(x for x in Real if x > 0) = 0",
            "min(exp(x) for x in Real) = 0",
            "min(x^3 - x for x in Real) < 0",
            "min(x^2 - y^2 for x, y in Real^2) = 0",
            "minimizer(x^4 - 2*x^2 for x in Real) = 1",
            "minimizer((x + y - 1)^2 for x, y in Real^2) = [0.5, 0.5]",
            "maximizer(x + y for x in unit for y in unit if x + y <= 1) = (1, 0)",
            "root(x^2 + 1 for x in Real) = 0",
            "root(exp(x) - 3*x for x in Real) ≈ 0.619",
            "min(log(x)^2 for x in Real) = 0",
            "min(x^2 for x in Real if 1 / x > -1) = 0",
        ],
        "undefined",
    ),
}


@pytest.mark.parametrize("topic", CLAIMS)
def test_verdicts(check_claims, topic):
    results = check_claims(*CLAIMS[topic], let=DEFINITIONS)
    assert {result.text: result.status for result in results} == CLAIMS[topic]


def test_messages_give_the_value_or_the_reason(check_claims):
    figure, several = check_claims("2 * plastic + golden ≈ 4.27000", "root(x^2 - 4 for x in Real) = 2", let=DEFINITIONS)
    assert "the figure should be 4.26747" in figure.message
    assert several.message.startswith("`root(x^2 - 4 for x in Real)` has no value: there are several such points")


@pytest.mark.parametrize(
    ("claim", "message"),
    [
        ("root(x^2 = 2 for x in Real) > 0", "write `root(a - b for ...)`"),
        ("minimizer([1, 2]) = 0", "`minimizer(f(x) for x in interval(a, b))`"),
        ("min([x, x] for x in Real) = 0", "a number"),
    ],
)
def test_misuse_is_an_error(check, claim, message):
    assert message in check(f"claims:\n  a: '{claim}'\n").errors[0].message


def test_continuous_uniform_law_has_moments(check_claims):
    results = check_claims("E(uniform(1, 4)) = 2.5 and Var(uniform(1, 4)) = 3/4", "E(uniform(1, 1)) = 1")
    assert [result.status for result in results] == ["proved", "undefined"]
