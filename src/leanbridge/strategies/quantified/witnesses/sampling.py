"""Find witnesses by evaluating the claim itself, for symbols that have no definition in the search."""

import itertools
from collections.abc import Iterator
from fractions import Fraction

from leanbridge import ir
from leanbridge.ir import Node
from leanbridge.ir.types import INT, NAT, VECTOR
from leanbridge.kernel.names import to_lean_name
from leanbridge.numerics.evaluator import Evaluator
from leanbridge.strategies.quantified.budget import StepBudget
from leanbridge.strategies.quantified.logic.terms import make_number
from leanbridge.strategies.quantified.witnesses.report import FINITE_QUANTIFIERS, Witnesses, evaluate_at_witnesses

_MAX_POINTS = 400


def sample_witnesses(claim: Node, verdict: str, budget: StepBudget) -> Witnesses | None:
    """Return small values of the quantified variables at which `claim` evaluates to `verdict`."""
    variables = [node.args[0].args[0] for node in ir.walk_nodes(claim) if node.op in FINITE_QUANTIFIERS]
    if any(variable.type is VECTOR for variable in variables):
        return None
    for indices in itertools.islice(_enumerate_index_tuples(len(variables)), _MAX_POINTS):
        point = {
            to_lean_name(x.data): make_number(_get_small_value(x, index))
            for x, index in zip(variables, indices, strict=True)
        }
        actual = evaluate_at_witnesses(claim, point, evaluator := Evaluator()).verdict
        budget.spend(100 + 4 * evaluator.steps)
        if actual in (verdict, "unknown"):
            return point if actual == verdict else None
    return None


def _enumerate_index_tuples(length: int) -> Iterator[tuple[int, ...]]:
    for max_index in range(_MAX_POINTS):
        yield from (
            indices for indices in itertools.product(range(max_index + 1), repeat=length) if max_index in indices
        )


def _get_small_value(variable: Node, index: int) -> Fraction:
    if variable.type is NAT:
        return Fraction(index)
    return Fraction((index + 1) // 2 * (1 if index % 2 else -1), 1 if variable.type is INT else 2)
