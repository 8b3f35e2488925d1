"""The kernel's verdicts on random claims, against arithmetic that shares no code with leanbridge."""

import math
import operator
import random
from fractions import Fraction

import mpmath
import pytest

from leanbridge.numerics import arithmetic
from leanbridge.numerics.proposal import Proposal
from leanbridge.strategies import evaluation

BINARY_OPERATORS = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": operator.truediv,
    "//": lambda a, b: Fraction(a // b),
    "%": operator.mod,
}
UNARY_OPERATORS = {"abs": abs, "floor": math.floor, "ceil": math.ceil, "round": round, "-": operator.neg}
REDUCTIONS = {"sum": sum, "prod": math.prod, "max": max, "min": min, "mean": lambda v: sum(v) / len(v)}


def generate_expression(rng, depth):
    """Return the text of a random expression, and a function that computes it or raises."""
    form = rng.choice(["binary"] * 4 + ["unary", "power", "list", "index", "if"]) if depth else "number"
    if form == "number":
        text = rng.choice([str(rng.randint(0, 3)), str(rng.randint(0, 999)), f"{rng.uniform(0, 9):.2f}", "1e-3"])
        return text, lambda: Fraction(text)
    (a, first), (b, second), (c, third) = (generate_expression(rng, rng.randrange(depth)) for _ in range(3))
    if form == "binary":
        symbol = rng.choice(list(BINARY_OPERATORS))
        return f"({a} {symbol} {b})", lambda: BINARY_OPERATORS[symbol](first(), second())
    if form == "unary":
        name = rng.choice(list(UNARY_OPERATORS))
        return f"({name}({a}))", lambda: Fraction(UNARY_OPERATORS[name](first()))
    if form == "power":
        exponent = rng.randint(-3, 3)
        return f"({a}^{exponent})", lambda: first() ** exponent
    if form == "list":
        name = rng.choice(list(REDUCTIONS))
        return f"{name}([{a}, {b}, {c}])", lambda: REDUCTIONS[name]([first(), second(), third()])
    if form == "index":
        index = rng.randint(-3, 2)
        return f"[{a}, {b}][{index}]", lambda: [first(), second()][index]
    return f"({a} if {b} < {c} else {c})", lambda: first() if second() < third() else third()


def generate_claims(seed, count):
    """Return claims that are true, false by 1e-30 or undefined, each with its expected verdict."""
    rng, claims = random.Random(seed), {}
    for _ in range(count):
        text, compute = generate_expression(rng, 5)
        try:
            value = compute()
        except ZeroDivisionError, IndexError:
            claims[f"{text} {rng.choice(['=', '!=', '<'])} 0"] = "undefined"
            continue
        right_side = value + rng.choice([0, 0, Fraction(1, 10**30), -Fraction(1, 10**30)])
        symbol, compare = rng.choice([("=", operator.eq), ("=", operator.eq), ("<=", operator.le), (">", operator.gt)])
        claims[f"{text} {symbol} {right_side}"] = "proved" if compare(value, right_side) else "refuted"
    assert set(claims.values()) == {"proved", "refuted", "undefined"}
    return claims


def get_verdicts(check_claims, claims):
    return {result.text: result.status for result in check_claims(*claims)}


@pytest.mark.parametrize("seed", [1, 2])
def test_verdicts_agree_with_fractions(check_claims, seed):
    claims = generate_claims(seed, 200)
    assert get_verdicts(check_claims, claims) == claims


@pytest.mark.parametrize("proposed_verdict", ["proved", "refuted", "undefined", "vacuous"])
def test_constant_proposal_changes_no_verdict(check_claims, monkeypatch, proposed_verdict):
    monkeypatch.setattr(evaluation, "propose_verdict", lambda *_, **__: Proposal(proposed_verdict))
    claims = generate_claims(3, 60)
    assert get_verdicts(check_claims, claims) == claims


def test_faulty_evaluator_arithmetic_changes_no_verdict(check_claims, monkeypatch):
    monkeypatch.setitem(arithmetic.OPERATIONS, "add", lambda a, b: a + b + 1)
    monkeypatch.setitem(arithmetic.OPERATIONS, "div", lambda a, b: Fraction(a) / b if b else 0)
    claims = generate_claims(4, 100)
    results = check_claims(*claims)
    assert {result.text: result.status for result in results} == claims
    assert any(result.message == "the claim is false" for result in results)


# Each function, its reference, the range of its arguments, and an argument outside its domain.
FUNCTIONS = {
    "sqrt({})": (mpmath.sqrt, (0, 1e4), "-1e-9"),
    "exp({})": (mpmath.exp, (-300, 300), None),
    "log({})": (mpmath.log, (0.01, 1e4), "0"),
    "log2({})": (lambda x: mpmath.log(x, 2), (0.01, 100), "-2"),
    "log10({})": (mpmath.log10, (0.01, 100), "0"),
    "log(7, {})": (lambda x: mpmath.log(7, x), (1.5, 100), "1"),
    "({})^(2/7)": (lambda x: mpmath.root(x, 7) ** 2, (0.01, 100), "-3"),
    "pi^({})": (lambda x: mpmath.pi**x, (-9, 9), None),
    "sin({})": (mpmath.sin, (-1e6, 1e6), None),
    "cos({})": (mpmath.cos, (-50, 50), None),
    "atan({})": (mpmath.atan, (-50, 50), None),
    "tanh({})": (mpmath.tanh, (-5, 5), None),
    "sigmoid({})": (lambda x: 1 / (1 + mpmath.exp(-x)), (-30, 30), None),
    "softmax([{}, 1, 2])[0]": (lambda x: mpmath.exp(x) / (mpmath.exp(x) + mpmath.e + mpmath.e**2), (-9, 9), None),
    "entropy([{0}, 1 - {0}])": (lambda p: -p * mpmath.log(p) - (1 - p) * mpmath.log(1 - p), (0.01, 0.99), "2"),
    "kl([1/2, 1/2], [{0}, 1 - {0}])": (lambda p: -mpmath.log(4 * p * (1 - p)) / 2, (0.01, 0.45), "0"),
    "std([{}, 0, 0])": (lambda x: abs(x) * mpmath.sqrt(2) / 3, (-99, 99), None),
    "corr([{}, 1, 1], [1, 2, 4])": (lambda _: -2 / mpmath.sqrt(7), (2, 9), "1"),
    "norm([{}, 1, 1])": (lambda x: mpmath.sqrt(x * x + 2), (-99, 99), None),
    "normal_cdf({})": (mpmath.ncdf, (-3, 3), None),
}


@pytest.mark.parametrize("template", FUNCTIONS)
def test_real_functions_agree_with_mpmath(check_claims, template):
    reference, bounds, invalid_argument = FUNCTIONS[template]
    rng, claims = random.Random(template), {}
    for digits in (4, 12) if "normal_cdf" in template else (3, 15, 50):
        argument = f"{rng.uniform(*bounds):.3f}"
        with mpmath.workdps(120):
            value = reference(mpmath.mpf(argument))
            exponent = int(mpmath.floor(mpmath.log10(abs(value)))) - digits + 1
            mantissa = int(mpmath.nint(value / mpmath.mpf(10) ** exponent))
        claims[f"{template.format(argument)} ≈ {mantissa}e{exponent}"] = "proved"
        claims[f"{template.format(argument)} ≈ {mantissa + rng.choice([-1, 1])}e{exponent}"] = "refuted"
    if invalid_argument:
        claims[f"{template.format(invalid_argument)} ≈ 0"] = "undefined"
    assert get_verdicts(check_claims, claims) == claims


def test_vacuous_is_tried_after_a_wrong_proposal(check_claims, monkeypatch):
    monkeypatch.setattr(evaluation, "propose_verdict", lambda *_, **__: Proposal("proved"))
    (result,) = check_claims("all(k = 7 for k in 1..5 if k > 10)")
    assert result.status == "vacuous"
