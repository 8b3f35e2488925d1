"""A lower estimate of the heartbeats that the kernel needs to repeat an evaluation.

It only selects the proof script, and skips claims that would exceed the budget.
"""

from collections.abc import Sequence

from leanbridge.numerics.values import Value

ITERATION_COST = 8  # of a loop, before its body
ARITHMETIC_COST = 45
REAL_FUNCTION_COST = 500
_COMPARISON_COST = 30
_PACKED_CELL_COST = 80  # of a matrix, once
_PACKED_ELEMENT_COST = 100  # of the vector and of the product
_PACKED_ROWS = range(4, 513)

_FIXED_COSTS = {
    **dict.fromkeys("add sub mul div mod floor_div floor max min gcd item".split(), ARITHMETIC_COST),
    **dict.fromkeys("eq ne lt le gt ge".split(), _COMPARISON_COST),
}
_ELEMENT_COSTS = {
    **dict.fromkeys(["sum", "prod", "maximum", "minimum", "argmax"], ARITHMETIC_COST),
    **dict.fromkeys(["dot", "sorted", "to_set"], 2 * ARITHMETIC_COST),
}
ESTIMATED_OPS = frozenset([*_FIXED_COSTS, *_ELEMENT_COSTS])


def estimate_operation(op: str, arguments: Sequence[Value]) -> int:
    """The cost of one of `ESTIMATED_OPS` on `arguments`."""
    if op in _ELEMENT_COSTS:
        return _ELEMENT_COSTS[op] * len(arguments[0])
    return _FIXED_COSTS[op]


def estimate_matrix_product(rows: int, columns: int, *, is_new: bool) -> int:
    """The cost of a matrix times a vector."""
    if rows not in _PACKED_ROWS:
        return 2 * ARITHMETIC_COST * rows * columns
    return _PACKED_ELEMENT_COST * (rows + columns) + _PACKED_CELL_COST * rows * columns * is_new
