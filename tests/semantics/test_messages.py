"""What a verdict other than `proved` tells the author."""

import pytest

LET = """
f(x) = 1 / (x - 2)
small(x) = x < 3
v = [1/3, 2/3]
"""
MESSAGES = {
    "1 = 1 and f(5) = 1/2": "`f(5) = 1/2` is false: the left side is 1/3",
    "0 < 1 < f(3) < 9": "`1 < f(3)` is false: the right side is 1",
    "f(3) = f(4)": "the left side is 1 and the right side is 1/2 (0.5)",
    "sqrt(8) ≈ 2.829": "the figure should be 2.828",
    "-2/3 ≈ -0.667...": "the figure should be -0.666...",
    "1260 ≈ 1.2e3": "the figure should be 1.3e3",
    "v ≈ [0.33, 0.66]": "entry [1] should be 0.67, not 0.66",
    "all(small(k) for k in 1..5)": "`x < 3` is false (where x = 3)",
    "range(40) = concat(range(39), [0])": "entry 39 is 39 and 0",
    "2^1000 = 1": "about 1.0715086071862673209e301",
    "sum(f(k) for k in 1..3) = 0": "`1 / (x - 2)` has no value: division by zero (where x = 2)",
    "v[2] = 0": "`v[2]` has no value: the index 2 is out of range for 2 entries",
    "9^(9^(9^9)) > 0": "past the limit",
    "sum(k for k in 1..10^12) > 0": "past the limit",
    "sqrt(5 + 2*sqrt(6)) + sin(1)^3 = sqrt(2) + sqrt(3) + (3*sin(1) - sin(3)) / 4 + exp(-9000)": "digits",
}


@pytest.mark.parametrize(("claim", "words"), MESSAGES.items())
def test_message(check_claims, claim, words):
    (result,) = check_claims(claim, let=LET)
    assert words in result.message


def test_a_finite_all_names_its_counterexample(check_claims):
    (result,) = check_claims('all(a + b < 5 for (a, _) in [(1, "x"), (3, "y")] for b in 1..2)')
    assert (result.status, result.counterexample["a"], result.counterexample["b"]) == ("refuted", "3", "2")


def test_recursion_with_no_plain_measure_is_not_called_undefined(check_claims):
    (result,) = check_claims("w(0, 2) = 0", let="w(x, n) = 0 if x < -5 or n = 0 else w(x - 1, n - 1)")
    assert result.status in ("proved", "unknown")


def test_rounded_figure_after_equals_suggests_approximation(check_claims):
    results = check_claims("1/3 = 0.333", "-1.41 = -sqrt(2)", "[1, 2/3] = [1, 0.67]", "1/3 = 0.5", "1/3 = 0")
    assert ["`≈`" in result.message for result in results] == [True, True, True, False, False]
