"""Derivatives and integrals, from the notation to the kernel."""

import random
from pathlib import Path

import mpmath
import pytest
import sympy

from leanbridge.strategies.calculus import closed_forms

FUNCTIONS = {
    "exp(-{a} * x^2)": lambda a, x: mpmath.exp(-a * x**2),
    "log({a} + x) * cos(x)": lambda a, x: mpmath.log(a + x) * mpmath.cos(x),
    "sqrt({a} + sin(x)^2)": lambda a, x: mpmath.sqrt(a + mpmath.sin(x) ** 2),
    "(1 + x)^{a} / (1 + x^2)": lambda a, x: (1 + x) ** a / (1 + x**2),
    "atan({a} * x - 0.5) * exp(x)": lambda a, x: mpmath.atan(a * x - 0.5) * mpmath.exp(x),
    "abs(x - 0.45) * sigmoid({a} * x)": lambda a, x: abs(x - mpmath.mpf("0.45")) / (1 + mpmath.exp(-a * x)),
}


@pytest.mark.parametrize(
    "path", sorted((Path(__file__).parents[1] / "calculus").glob("*.yaml")), ids=lambda path: path.stem
)
def test_claims_have_expected_status(check, path):
    result = check(path.read_bytes())
    assert not result.errors
    assert {claim.name: claim.message for claim in result.claims if claim.status != claim.expect} == {}


@pytest.mark.parametrize("formula", FUNCTIONS)
def test_derivatives_and_integrals_agree_with_mpmath(check_claims, formula):
    generator = random.Random(formula)
    a, point = f"{generator.uniform(0.6, 1.9):.2f}", f"{generator.uniform(0.5, 1):.2f}"
    with mpmath.workdps(30):

        def f(x):
            return FUNCTIONS[formula](mpmath.mpf(a), x)

        values = {
            f"derivative(f, {point})": mpmath.diff(f, mpmath.mpf(point)),
            f"integral(f(x) for x in interval(0, {point}))": mpmath.quad(f, [0, mpmath.mpf("0.45"), mpmath.mpf(point)]),
        }
        scaled_values = {expression: int(mpmath.nint(value * 10**8)) for expression, value in values.items()}
    claims = [
        f"{expression} ≈ {rounded + error}e-8" for expression, rounded in scaled_values.items() for error in (0, 1)
    ]
    results = check_claims(*claims, let=f"f(x) = {formula.format(a=a)}")
    assert [result.status for result in results] == ["proved", "refuted"] * 2


@pytest.mark.parametrize("argument", ["1/1000", "1/3", "-7/10", "999/1000", "5", "-123456", "10**40", "sqrt(2)", "-pi"])
def test_atan_agrees_with_mpmath(check_claims, argument):
    with mpmath.workdps(60):
        value = mpmath.atan(mpmath.mpf(sympy.N(argument, 60)))
        rounded = int(mpmath.nint(value * 10**33))
    results = check_claims(*(f"atan({argument.replace('**', '^')}) ≈ {rounded + error}e-33" for error in (0, 1)))
    assert [result.status for result in results] == ["proved", "refuted"]


@pytest.mark.parametrize(
    ("claim", "expected_message"),
    [
        ("derivative(corner, 0) = 0", "the derivative is -1 from the left and 1 from the right"),
        ("derivative(step, 0) = 0", "the function jumps at 0"),
        ("integral(1 / (3*x - 1) for x in interval(0, 1)) = 0", "division by zero (where x = 1/3)"),
        ("integral(x for x in interval(1, 0)) = 0", "the interval runs backwards"),
    ],
)
def test_undefined_claim_reports_cause(check_claims, claim, expected_message):
    (result,) = check_claims(claim, let="corner(x) = abs(x)\nstep(x) = 1 if x > 0 else 0")
    assert result.status == "undefined"
    assert expected_message in result.message


def test_refutation_reports_correct_figure(check_claims):
    (result,) = check_claims("normal_cdf(1) ≈ 0.8414")
    assert result.status == "refuted"
    assert "the figure should be 0.8413" in result.message


@pytest.mark.parametrize(
    ("claim", "expected_message"),
    [
        ("integral(log(1 + x) / (1 + x^2) for x in interval(0, 1)) = pi * log(2) / 8", "agree to"),
        ("integral(1 / x if x > 0 else 0 for x in interval(0, 1)) > 0", "no bound on the integrand"),
        ("integral(exp(x * y) for x in interval(0, 1) for y in interval(0, 1)) > 1", "another integral"),
    ],
)
def test_unsupported_integral_is_unknown(check_claims, claim, expected_message):
    (result,) = check_claims(claim)
    assert result.status == "unknown"
    assert expected_message in result.message


@pytest.mark.parametrize(("antiderivative", "status"), [("exp x", "proved"), ("exp x + (x - 1 / 2) ^ 2", "unknown")])
def test_proposed_antiderivative_is_verified(check_claims, monkeypatch, antiderivative, status):
    """The incorrect antiderivative has the correct derivative at the sample point, and gives the correct area."""
    monkeypatch.setattr(closed_forms, "propose_antiderivatives", lambda _: [f"(1 / 2, fun x => {antiderivative})"])
    (result,) = check_claims("integral(exp(x) for x in interval(0, 1)) = e - 1")
    assert result.status == status


def test_user_proof_can_call_evaluate(check_claims):
    (result,) = check_claims({"claim": "integral(exp(x) for x in interval(0, 1)) ≈ 1.7183", "proof": "evaluate"})
    assert result.status == "proved"
