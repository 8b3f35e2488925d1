"""`lambda`, unpacking, mutual recursion and dictionaries, checked by Lean."""

import json
import textwrap

import pytest


@pytest.fixture
def assert_verdicts(check):
    def check_claims(let, **claims_by_verdict):
        expected = {claim: verdict for verdict, claims in claims_by_verdict.items() for claim in claims}
        claims = {f"c{index}": claim for index, claim in enumerate(expected)}
        result = check(json.dumps({"let": textwrap.dedent(let), "claims": claims}, ensure_ascii=False, indent=1))
        assert not result.errors, str(result.errors[0])
        assert dict(zip(expected, (claim.status for claim in result.claims), strict=True)) == expected

    return check_claims


def test_lambda(assert_verdicts):
    assert_verdicts(
        """
        lambda = 3
        square = lambda x: x * x
        twice(f, x) = f(f(x))
        scale(x, k) = twice(lambda y: x * y, k)
        repeat(f, x, n) = x if n = 0 else repeat(f, f(x), n - 1)
        adder(a) = lambda x: x + a
        compose(f, g) = lambda x: f(g(x))
        increment = adder(1)
        triangle(n) = 0 if n = 0 else (lambda k: k + triangle(k - 1))(n)
        holds(p) = all(p(k) for k in [1, 2] if k > lambda)
        """,
        proved=[
            "square(lambda) = 9",
            "twice(lambda x: x + lambda, 1) = 7",
            "scale(2, 5) = 20",
            "[repeat(lambda x: k * x, 1, 10) for k in [2, 3]] = [1024, 59049]",
            "[twice(lambda y: twice(lambda z: z + x + y, 0), 1) for x in [1]] = [10]",
            "(lambda x, y=2: x - y)(y=1, x=5) = 4",
            "[(lambda x, k=k + 1: x * k)(2) for k in [1]] = [4]",
            "adder(2)(3) = 5 and twice(increment, 0) = 2 and compose(square, increment)(2) = 9",
            "triangle(10) = 55",
            "all(scale(x, 1) >= 0 for x in Real)",
            "all(derivative(lambda x: a * x^2, 1) = 2 * a for a in Real)",
        ],
        refuted=["scale(2, 5) = 50"],
        undefined=["(lambda x: 1)(1/0) = 1", "adder(1/0)(1) = 1", "twice(lambda x: 1/(x - 1), 2) = 1"],
        vacuous=["holds(lambda k: k > 0)", "(lambda n: all(k > 0 for k in range(n)))(0)"],
    )


def test_def(assert_verdicts):
    assert_verdicts(
        """
        def classify(x, limit=10):
            y = x - limit  # a comment

            if y > 0:
                if y > 5: return 3
                return 2
            elif y == 0:
                return 1
            else:
                return 0
        def fibonacci(n):
            start = (0, 1)
            if n == 0:
                return start
            a, b = fibonacci(n - 1)
            a = a + b
            return b, a
        def shift(x):
            add = lambda y: x + y
            z = 1 / x
            return add(1)
        def square(x): return x * x
        def = 2
        """,
        proved=[
            "[classify(x) for x in [9, 10, 11, 16]] = [0, 1, 2, 3]",
            "fibonacci(10) = (55, 89)",
            "shift(def) = 3",
            "all(square(x) >= 0 for x in Real)",
        ],
        undefined=["shift(0) = 1"],
    )


def test_function_arguments(assert_verdicts):
    assert_verdicts(
        'pairs = [("a", 2), ("b", 1), ("c", 2), ("d", 1)]; second = lambda pair: pair[1]',
        proved=[
            'max(pairs, key=second)[0] = "a" and min(pairs, key=second)[0] = "b"',
            '[name for name, _ in sorted(pairs, key=second)] = ["b", "d", "a", "c"]',
            '[name for name, _ in sorted(pairs, key=second, reverse=True)] = ["a", "c", "b", "d"]',
            "sorted([1, 3, 2], reverse=True) = [3, 2, 1] and max([-3, 2], key=abs) = -3",
            "sum(map(second, filter(lambda pair: pair[1] > 1, pairs))) = 4",
        ],
        undefined=["max(range(0), key=abs) = 0"],
    )


def test_unpacking(assert_verdicts):
    assert_verdicts(
        """
        split(v) = v[0], v[1:]
        head, tail = split([1, 2, 3])
        (a, b), [c, _], label = [1, 2], (3, 4), "x"
        p, q = [1, 2, 3]
        difference(x, y) = x - y
        """,
        proved=[
            "head = 1 and tail = [2, 3]",
            '[a, b, c] = [1, 2, 3] and label = "x"',
            "difference(*tail) = -1 and difference(1, *[5]) = -4 and max(*(1, 2), 0) = 2",
            "[0, *tail, *range(2)] = [0, 2, 3, 0, 1]",
        ],
        undefined=["p = 1", "difference(*range(3)) = -1"],
    )


def test_mutual_recursion(assert_verdicts):
    assert_verdicts(
        """
        is_even(n) = true if n = 0 else is_odd(n - 1)
        is_odd(n) = false if n = 0 else is_even(n - 1)
        a(n) = n if n < 2 else b(n) + a(n - 1)
        b(n) = a(n - 2)
        state(t) = [1, 0] if t = 0 else state(t - 1) + control("up", t - 1)
        control(mode, t) = sum(state(t)) if mode = "up" else 0
        ahead(n) = behind(n + 1)
        behind(n) = 0 if n < 2 else 1 + ahead(n - 2)
        """,
        proved=[
            "is_even(10) and is_odd(7) and not is_odd(4)",
            "a(60) = 1548008755920",
            'state(3) = [14, 13] and control("up", 3) = 27',
            "ahead(5) = 5",
        ],
        refuted=["b(10) = 55"],
        undefined=["is_even(-1)", "is_even(2.5)"],
    )


def test_dictionary(assert_verdicts):
    assert_verdicts(
        """
        price = {"pear": 3, "apple": 2}
        P = {("a", 0): 0.25, ("b", 1): 0.75}
        nested = {1: {"x": [1, 2]}}
        """,
        proved=[
            'price["apple"] = 2 and P["b", 1] = 0.75 and nested[1]["x"][1] = 2',
            '"pear" in price and "fig" not in price and len(price) = 2',
            'price.get("fig", 0) = 0 and price.get("pear", 0) = 3',
            "sum(price.values()) = 5 and sum(k * p for (_, k), p in P.items()) = 0.75",
            'sorted(price) = ["apple", "pear"] and max(price[k] for k in price) = 3',
            '{k: 2 * v for k, v in price.items()} = {"apple": 4, "pear": 6}',
        ],
        undefined=['price["fig"] = 0'],
    )
