"""Evaluate the operations whose value is a convention: the sign of a vector, and the order of `eig`.

The evaluator can make another choice for each, and records which of them an expression reads.
"""

import math
from collections.abc import Callable, Hashable, Sequence
from typing import Any

from leanbridge.numerics.balls import Ball, to_arb
from leanbridge.numerics.values import Choices, ConventionError, ResourceLimitError, Value, format_number, is_exact

_UNDETERMINED_MESSAGE = (
    "it reads a vector that is not determined up to sign, as it belongs to a repeated eigenvalue or singular value, "
    "or completes a basis"
)


class _SignedEntry(Ball):
    """An entry of a vector whose sign is a convention. Only a use of its value counts as reading it."""

    __slots__ = ("_choices", "_entry", "_key")

    def __init__(self, entry: Value, key: Hashable | None, choices: Choices) -> None:
        self._entry, self._key, self._choices = entry, key, choices

    @property
    def arb(self) -> Any:
        """The value, with the chosen sign."""
        if self._key is None:
            raise ConventionError(_UNDETERMINED_MESSAGE)
        return -to_arb(self._entry) if self._choices.select_option(self._key, 2) else to_arb(self._entry)


def _identify_matrix(choices: Choices, rows: Sequence[Sequence[Value]]) -> Hashable:
    """A key that is the same for equal matrices, at every precision."""
    if id(rows) not in choices.matrix_keys:
        key = repr([[format_number(entry) for entry in row] for row in rows])
        choices.matrix_keys[id(rows)] = key, rows
    return choices.matrix_keys[id(rows)][0]


def _apply_sign(choices: Choices, rows: Value, label: Value, is_determined: bool, vector: Value) -> Value:
    if not all(is_exact(entry) or isinstance(entry, Ball) for entry in vector):
        raise ResourceLimitError("a vector of a decomposition cannot be differentiated or integrated")
    key = (_identify_matrix(choices, rows), label) if is_determined else None
    return tuple(_SignedEntry(entry, key, choices) for entry in vector)


def _select_order(choices: Choices, rows: Value) -> Value:
    """A permutation, which the option gives in the factorial number system."""
    option = choices.select_option(_identify_matrix(choices, rows), math.factorial(len(rows)))
    remaining, order = list(range(len(rows))), []
    while remaining:
        option, index = divmod(option, len(remaining))
        order.append(remaining.pop(index))
    return tuple(order)


def _reject_complex_eigenvalue(*_: Value) -> Value:
    raise ConventionError(
        "it reads the eigenvalues of a matrix that has a complex eigenvalue, and all numbers are real"
    )


OPERATIONS: dict[str, Callable[..., Value]] = {
    "up_to_sign": _apply_sign,
    "eigenvalue_order": _select_order,
    "unspecified": _reject_complex_eigenvalue,
}
