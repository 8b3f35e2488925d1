"""The API converts `inputs` by type."""

import enum
import re
from collections import deque
from decimal import Decimal
from fractions import Fraction

import numpy as np
import pandas as pd
import pytest

import leanbridge


class Level(enum.IntEnum):
    HIGH = 3


class MisprintedFloat(float):
    def __repr__(self):
        return "7"


class Quantity(np.ndarray):
    pass


def create_cyclic_list():
    entries = []
    entries.append(entries)
    return entries


CONVERSIONS = [
    (np.array([3, -4]), "[3, -4]"),
    (np.arange(1100), "range(1100)"),
    (np.array([[1.5, -2], [1e-9, 1 / 3]]), "[[1.5, -2], [1e-9, 0.3333333333333333]]"),
    (np.array([[1, -2]]).view(np.matrix), "[[1, -2]]"),
    (np.array([0.1, 2], dtype=np.float32), "[0.1, 2]"),
    (np.float16(0.1), "0.1"),
    (np.longdouble("0.1"), "0.1"),
    (np.array(-2.5), "-2.5"),
    (np.uint64(2**64 - 1), "2^64 - 1"),
    (np.int8(-128), "-128"),
    (np.array([True, False]), "[true, false]"),
    (np.array(["a", "1"]), '["a", "1"]'),
    (np.array(["a"], dtype=np.dtypes.StringDType()), '["a"]'),
    (np.array([Fraction(1, 3), 2**70], dtype=object), "[1/3, 2^70]"),
    (np.array([("a", 0.1)], dtype="U1,f4"), '[("a", 0.1)]'),
    (True, "true"),
    (Level.HIGH, "3"),
    (-(10**5000) - 1, "-10^5000 - 1"),
    (Fraction(-1, 3), "-1/3"),
    (Fraction(7, 10**5000 + 1), "7 / (10^5000 + 1)"),
    (Decimal("1.10E+30"), "1.1e30"),
    (Decimal("0." + "3" * 5000), "(1 - 1/10^5000) / 3"),
    (0.1 + 0.2, "0.30000000000000004"),
    (5e-324, "5e-324"),
    (-0.0, "0"),
    (MisprintedFloat(0.5), "0.5"),
    ("1/3 + 1", "4/3"),
    (["1/3", 'say "hi"', "a # b"], """["1/3", 'say "hi"', "a # b"]"""),
    ([[Fraction(1, 2), np.float64(0.25)], deque([1, 2])], "[[0.5, 0.25], [1, 2]]"),
    ((1, "a"), '(1, "a")'),
    (frozenset({10, -2}), "{-2, 10}"),
    ({"a": Fraction(1, 4), "b": 0.75}, '{"a": 1/4, "b": 3/4}'),
    (range(5, -2, -3), "[5, 2, -1]"),
    (pd.Series([3, -4], index=[7, 8]), "[3, -4]"),
    (pd.Series([0.1], dtype="Float32"), "[0.1]"),
    (pd.Categorical(["b", "a"]), '["b", "a"]'),
    (pd.DataFrame({"a": [2**60 + 1], "b": np.float32([0.1])}), "[[2^60 + 1, 0.1]]"),
    (pd.DataFrame({"name": ["ann", "bo"], "age": [3, 4]}), '[("ann", 3), ("bo", 4)]'),
]


@pytest.mark.parametrize(("value", "expected"), CONVERSIONS, ids=[expected for _, expected in CONVERSIONS])
def test_input_equals_its_notation(checker, write, value, expected):
    path = write(f"inputs: {{w: 0}}\nclaims:\n  equal: |\n    w = {expected}\n")
    (statement,) = checker.check(path, inputs={"w": value}, cache=False).statements
    assert statement.status == "verified", statement.to_json()


@pytest.mark.parametrize(
    ("value", "message"),
    [
        (float("nan"), "`w` is nan"),
        (Decimal("-Infinity"), "`w` is inf"),
        (np.array([[1, 2], [3, np.inf]]), "`w[1][1]` is inf"),
        ([1, None], "`w[1]` is None"),
        (1j, "is complex"),
        (np.array([1 + 0j]), "is complex"),
        (np.ma.array([1, 2], mask=[0, 1]), "masked array"),
        (np.array([1], dtype="timedelta64[ns]"), "type `timedelta64`"),
        (np.array([1], dtype="datetime64[ns]"), "type `datetime64`"),
        (np.array([1]).view(Quantity), "type `Quantity`"),
        (np.array([b"12"]), "type `bytes_`"),
        (b"12", "type `bytes`"),
        (iter([1]), "type `list_iterator`"),
        (pd.Series([1, None], dtype="Int64"), "`w[1]` is "),
        (pd.NA, "is missing"),
        ((1,), "use a list"),
        ({}, "empty dictionary"),
        (["a\", 'b"], "both kinds of quote"),
        (create_cyclic_list(), "contains itself"),
        (np.broadcast_to(0, (10**6, 10**6)), "the limit is 500,000"),
        (Decimal("1e999999999"), "the limit is 100,000"),
    ],
    ids=lambda parameter: parameter if isinstance(parameter, str) else "",
)
def test_unsupported_input_raises_usage_error(write, value, message):
    with pytest.raises(leanbridge.UsageError, match=re.escape(message)):
        leanbridge.check(write("inputs: {w: 0}"), inputs={"w": value})


def test_evaluate_converts_inputs_whatever_the_print_options(write):
    with np.printoptions(precision=1, threshold=1, legacy="1.13"):
        value = leanbridge.evaluate(write("inputs: {w: 0}"), "1000 * sum(w)", inputs={"w": np.array([3.125, -4])})
    assert value == "-875"


def test_inputs_that_print_alike_have_distinct_cache_entries(checker, write):
    path, zeros = write("inputs: {w: 0}\nclaims: {a: 'w[600] = 0'}"), np.zeros(1200, dtype=int)
    assert checker.check(path, inputs={"w": zeros}).ok
    zeros[600] = 1
    assert checker.check(path, inputs={"w": zeros}).statements[0].claims[0].status == "refuted"
