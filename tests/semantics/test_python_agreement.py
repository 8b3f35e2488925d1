"""Collections and calls mean what they mean in CPython and NumPy. Hypothesis draws the text, and Lean decides it."""

import json
from fractions import Fraction

import numpy as np
from hypothesis import assume, given, settings
from hypothesis import strategies as st

integers = st.integers(-4, 4)
integer_lists = st.lists(integers, max_size=5)
bounds = st.sampled_from(["", *map(str, range(-6, 7))])


def format_literal(value):
    if isinstance(value, np.ndarray | np.generic):
        return format_literal(value.tolist())
    if isinstance(value, list):
        return f"[{', '.join(map(format_literal, value))}]"
    return str(value) if isinstance(value, Fraction) else repr(value).replace("set()", "{}")


def assert_agreement(checker, text, names=None, let=""):
    """`text` equals its value in Python, and does not differ from it; where Python raises, it is undefined."""
    try:
        literal, expected = format_literal(eval(text, dict(names or {}))), ["proved", "refuted"]
    except IndexError, ValueError, ZeroDivisionError:
        literal, expected = f"({text})", ["undefined", "undefined"]
    document = {"let": let, "claims": {"equal": f"({text}) = {literal}", "unequal": f"({text}) != {literal}"}}
    (result,) = checker.check_source(json.dumps(document)).statements
    assert [claim.status for claim in result.claims] == expected, (document, result.errors)


@st.composite
def draw_list_expressions(draw, depth=2):
    if depth == 0:
        return str(draw(integer_lists))
    inner, other, n = draw(draw_list_expressions(depth - 1)), draw(integer_lists), draw(integers)
    forms = [
        f"{inner}[{draw(bounds)}:{draw(bounds)}:{draw(bounds)}]",
        f"sorted({inner})",
        f"[x for x in reversed({inner})]",
        f"[x // {n} + x % 3 for x in {inner} if x != 1]",
        f"[x * y for x in {inner} for y in range(x, {n}, 2)]",
        f"[i - x for i, x in enumerate({inner}, {n})]",
        f"sorted({{abs(x) for x in {inner}}})",
        f"[{inner}[{n}], len({inner}), sum({inner})]",
        f"[min({inner}), max(x for x in {inner})]",
        f"[x for x in {inner} if x not in {other}]",
    ]
    return draw(st.sampled_from(forms))


@given(draw_list_expressions())
def test_list_expressions(checker, text):
    assert_agreement(checker, text)


@given(st.data(), st.dictionaries(integers, st.lists(integers, max_size=1), min_size=1, max_size=3))
@settings(max_examples=50)
def test_dictionaries_and_sets(checker, data, first):
    second = dict(data.draw(st.permutations(list(first.items())))) | data.draw(st.sampled_from([{}, {0: [1]}]))
    forms = [f"{first} == {second}", f"{first} in [{second}]", f"{{{str(list(first))[1:-1]}}} == {set(second)}"]
    assert_agreement(checker, f"[{', '.join(forms)}]")


@given(st.data(), st.lists(st.integers(1, 3), min_size=1, max_size=3))
def test_reductions_along_an_axis(checker, data, shape):
    size = int(np.prod(shape))
    array = np.reshape(data.draw(st.lists(integers.map(Fraction), min_size=size, max_size=size)), shape)
    name = data.draw(st.sampled_from(["sum", "prod", "mean", "min", "max", "var", "median"]))
    axis = data.draw(st.sampled_from([None, *range(-len(shape), len(shape))]))
    operand = data.draw(st.sampled_from(["A", "A * A[0]", "transpose(A)" if len(shape) > 1 else "-A"]))
    names = {"A": array, name: getattr(np, name), "transpose": np.transpose}
    assert_agreement(checker, f"{name}({operand}, axis={axis})", names, f"A = {format_literal(array)}")


@given(st.data(), st.integers(0, 3), st.permutations("abc"))
@settings(max_examples=50)
def test_keyword_arguments(checker, data, positional_count, order):
    values = st.sampled_from(["a", "b", "not c", "a and b", "b if a else c", "1 < 2", "a == b", "False"])
    arguments = [data.draw(values) for _ in range(positional_count)]
    keywords = [name for name in order if name in "abc"[positional_count:] and data.draw(st.booleans())]
    arguments += [f"{name}={data.draw(values)}" for name in keywords]
    assume(arguments)
    names = {"a": True, "b": False, "c": False, "f": lambda a=True, b=True, c=False: [a, b, c]}
    let = "a = True; b = False; c = False; f(a=True, b=True, c=False) = [a, b, c]"
    assert_agreement(checker, f"f({', '.join(arguments)})", names, let)
