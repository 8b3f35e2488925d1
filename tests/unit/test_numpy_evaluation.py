"""The Python evaluator agrees with NumPy on seeded expressions of every array function."""

import pytest
from numpy_cases import TEMPLATES, draw_case, find_disagreement


@pytest.mark.parametrize("allow_empty", [False, True])
def test_evaluator_agrees_with_numpy(allow_empty):
    cases = (draw_case(template, seed, allow_empty=allow_empty) for template in TEMPLATES for seed in range(8))
    assert [*filter(None, map(find_disagreement, cases))] == []
