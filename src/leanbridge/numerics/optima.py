"""The values of optima and roots, chosen from the points that a proof search found."""

from collections.abc import Callable, Sequence
from fractions import Fraction
from typing import NamedTuple

from leanbridge.ir import Node
from leanbridge.numerics.values import PrecisionError, ResourceLimitError, UndefinedValueError, Value
lazy from leanbridge.numerics import balls


class KnownPoint(NamedTuple):
    """The solution of some problem in a claim. Each coordinate is within `radius` of the true one."""

    coordinates: Sequence[Fraction]
    radius: Fraction


def select_optimum(
    node: Node, points: Sequence[KnownPoint], evaluate: Callable[[Node, Value], Value], *, allow_irrational: bool
) -> Value:
    """The value of `node`, if its solution is among `points`. `evaluate` takes an argument of `node` and a point."""
    size, constraint, body = node.args
    candidates = []
    for coordinates, radius in points:
        if len(coordinates) != evaluate(size, None):
            continue
        if radius and not allow_irrational:
            raise PrecisionError
        point = tuple(
            balls.make_ball(x, radius) if radius else x.numerator if x.is_integer() else x for x in coordinates
        )
        try:
            if evaluate(constraint.args[1], point):
                candidates.append((evaluate(body.args[1], point), point))
        except UndefinedValueError:
            continue
    if node.op == "root":
        candidates = [(0, point) for residuals, point in candidates if all(residual == 0 for residual in residuals)]
    if not candidates:
        raise ResourceLimitError("an optimum or a root over an infinite domain is found only by `leanbridge check`")
    value, point = (max if node.op.startswith("max") else min)(candidates, key=lambda candidate: candidate[0])
    return value if node.op.endswith("_value") else point
