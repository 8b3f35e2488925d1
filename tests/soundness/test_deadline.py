"""All the work on a claim shares one deadline, and a timeout is an `unknown` that is not cached."""

import itertools
import math
import operator
import pkgutil
import random
from fractions import Fraction

import pytest

import leanbridge
from leanbridge import deadline
from leanbridge.numerics import big_numbers
from leanbridge.numerics.values import sort_values
from leanbridge.toolchain.exchange import Exchange


def expire_deadline():
    deadline._expiry_time.set(-math.inf)


@pytest.mark.parametrize(
    ("function", "claim"),
    [
        ("numerics.evaluator.Evaluator.map_lambda", "sum(k / 7 for k in 1..9) > 0"),
        ("numerics.quadrature.integrate_formula", "integral(exp(x^2) for x in interval(0, 1)) > 1"),
        ("strategies.calculus.closed_forms._find_antiderivative", "integral(x * exp(x) for x in interval(0, 1)) = 1"),
        ("strategies.quantified.proof_search.prove_formula", "all(x^2 >= 0 for x in Real)"),
        ("strategies.quantified.smt.solver.get_remaining_seconds", "all(x^2 + y^2 >= x*y for x in Real for y in Real)"),
    ],
)
def test_deadline_in_python_gives_unrepeatable_unknown(check_claims, monkeypatch, function, claim):
    original = pkgutil.resolve_name(f"leanbridge.{function}")

    def expire_and_call(*arguments, **options):
        expire_deadline()
        return original(*arguments, **options)

    monkeypatch.setattr(f"leanbridge.{function}", expire_and_call)
    timed_out, other = check_claims(claim, "1 = 1")
    assert (timed_out.status, timed_out.repeatable, other.status) == ("unknown", False, "proved")
    assert "timeout was reached while Python" in timed_out.message


def test_requests_of_one_claim_share_its_deadline(write, monkeypatch):
    receive_responses = Exchange.receive_responses

    def use_up_timeout(self, channel):
        receive_responses(self, channel)
        if self.request.theorems[0].name == "slow":
            self.deadlines[0].elapsed += 1000

    monkeypatch.setattr(Exchange, "receive_responses", use_up_timeout)
    path = write("claims:\n  slow: all(x^2 >= 0 for x in Real)\n  other: all(x + 1 > x for x in Real)\n")
    slow, other = leanbridge.check(path, cache=False, timeout=1000, jobs=1).statements[0].claims
    assert (slow.status, slow.repeatable, other.status) == ("unknown", False, "proved")
    assert "timeout" in slow.message


def test_timeout_is_not_cached(write, tmp_path):
    path = write(f"# {tmp_path}\nclaims:\n  a: factorial(20) > 0\n")
    (claim,) = leanbridge.check(path, timeout=1e-9).statements[0].claims
    assert claim.status == "unknown" and "--timeout" in claim.message
    result = leanbridge.check(path).statements[0]
    assert (result.status, result.cached) == ("verified", False)


def test_big_number_operations_agree_with_python():
    rng = random.Random(1)
    integers = [-rng.getrandbits(140_000), rng.getrandbits(70_000), 6]
    numbers = [*integers, Fraction(integers[0], rng.getrandbits(3000)), Fraction(5, integers[1])]
    for first, second in itertools.product(numbers, repeat=2):
        for operation in (operator.add, operator.sub, operator.mul, operator.truediv):
            assert big_numbers.apply_operator(operation, first, second) == operation(Fraction(first), second)
    for number in numbers:
        assert big_numbers.compute_floor(number) == math.floor(number)
        assert big_numbers.compute_power(number, 2) == number**2
        assert big_numbers.find_rational_sqrt(number**2) == abs(number)
        assert big_numbers.find_rational_sqrt(2 * number**2) is None
    for number in integers:
        assert big_numbers.compute_gcd(number, integers[1]) == math.gcd(number, integers[1])
        assert big_numbers.parse_rational(big_numbers.format_integer(number)) == number


def test_long_sort_is_stable():
    values = [(index * 7919 % 1009, index) for index in range(50_000)]
    assert sort_values(values, key=operator.itemgetter(0)) == sorted(values)


def test_search_handles_numerals_beyond_the_digit_limit_of_str(check_claims):
    refuted, proved = check_claims("all(x < 10^5000 for x in Real)", "any(3*x = 10^5000 for x in Real)")
    assert (refuted.status, proved.status) == ("refuted", "proved")
