"""Refute comparisons on a box by subdivision (`Auto.Box` in Lean), if a floating-point run predicts success."""

from collections.abc import Sequence
from functools import reduce

from leanbridge.numerics.real_functions import REAL_FUNCTIONS
from leanbridge.strategies.quantified.algebra.polynomials import make_variable
from leanbridge.strategies.quantified.analysis.intervals import Interval, enclose_term, supports_intervals
from leanbridge.strategies.quantified.logic.evaluation import approximate_term
from leanbridge.strategies.quantified.logic.proofs import Fact, Proof
from leanbridge.strategies.quantified.logic.terms import (
    Term,
    get_free_variables,
    iter_subterms,
    make_le,
    make_nat_literal,
    make_number,
)
from leanbridge.strategies.quantified.tableau.branch import Branch

_MAX_KERNEL_OPERATIONS = 40_000  # interval operations, weighted by `_OPERATION_COSTS`
_OPERATION_COSTS = {**dict.fromkeys(REAL_FUNCTIONS, 15), "exp": 8, "log": 12, "pow": 20, "sqrt": 2}
_MAX_BISECTIONS = 32  # for each variable


def _predict_negative(branch: Branch, term: Term, box: dict[Term, Interval], depth: int) -> bool:
    """Whether the kernel's subdivision of `box` will show `term < 0` within `_MAX_KERNEL_OPERATIONS`."""
    subterms, variables = list(iter_subterms([term])), list(box)
    remaining_cells = _MAX_KERNEL_OPERATIONS // sum(
        _OPERATION_COSTS.get(subterm.op, 1) for subterm in subterms if subterm.free_variables
    )
    pending = [(box, depth - 1)]
    while pending and remaining_cells:
        cell, remaining_depth = pending.pop()
        remaining_cells -= 1
        branch.problem.budget.spend(len(subterms) // 3)
        try:
            low, high = enclose_term(subterms, cell)
        except OverflowError:
            return False
        if high >= 0:
            if low > 0 or remaining_depth <= 1:
                return False
            start, stop = cell[variable := variables[remaining_depth % len(variables)]]
            pending += [
                (cell | {variable: half}, remaining_depth - 1)
                for half in ((start, (start + stop) / 2), ((start + stop) / 2, stop))
            ]
    return not pending


def _encode_extension(term: Term, variables: Sequence[Term]) -> Term:
    encoded = {
        variable: Term("IntervalExtension.var", make_nat_literal(index)) for index, variable in enumerate(variables)
    }
    for subterm in iter_subterms([term]):
        if subterm not in encoded:
            arguments = [encoded[arg] for arg in subterm.args]
            if subterm.op in REAL_FUNCTIONS:
                encoded[subterm] = Term("IntervalExtension.apply", Term(f"FunctionSymbol.{subterm.op}"), *arguments)
            else:
                encoded[subterm] = Term(f"IntervalExtension.{subterm.op}", *arguments, data=subterm.data)
    return encoded[term]


def _find_endpoints(branch: Branch, variable: Term) -> list[Fact | None]:
    """Return the facts that give `variable` its tightest constant lower and upper bounds."""
    endpoints: list[Fact | None] = []
    for side, stored in enumerate(branch.get_range(make_variable(branch.ring.get_index(variable)))):
        literal_bounds = [
            f.args[side] for f in branch.literals if f.op in ("le", "lt") and f.args[1 - side] is variable
        ]
        bounds = [
            endpoint for endpoint in literal_bounds if not endpoint.free_variables and supports_intervals(endpoint)
        ]
        if stored is not None:
            bounds.append(make_number(stored))
        bounds.sort(key=lambda endpoint: (approximate_term(branch.problem, endpoint) or 0) * (1 if side else -1))
        facts = (
            branch.find_fact(make_le(variable, endpoint) if side else make_le(endpoint, variable))
            for endpoint in bounds
        )
        endpoints.append(next(filter(None, facts), None))
    return endpoints


def refute_on_box(branch: Branch, comparisons: Sequence[Fact]) -> Proof | None:
    """Refute those `comparisons` whose variables all have constant bounds."""
    instantiate_rule = branch.problem.instantiate_rule
    bounds = {x: _find_endpoints(branch, x) for x in get_free_variables(*(fact.formula for fact in comparisons))}
    bounded = {x: (low, high) for x, (low, high) in bounds.items() if low and high}
    usable = [
        c
        for c in comparisons
        if c.formula.free_variables <= bounded.keys() and all(map(supports_intervals, c.formula.args))
    ]
    margins = [instantiate_rule(f"margin_{fact.formula.op}", *fact.formula.args).apply(fact) for fact in usable]
    if not margins:
        return None
    min_margin = reduce(
        lambda a, b: instantiate_rule("margin_min", a.formula.args[1], b.formula.args[1]).apply(a).apply(b), margins
    )
    term, box, intervals = min_margin.formula.args[1], Term("Box.nil"), {}
    variables = get_free_variables(term)
    for x in variables:
        low, high = (approximate_term(branch.problem, fact.formula.args[side]) for side, fact in enumerate(bounded[x]))
        if low is None or high is None or max(-low, high) > 10**100:
            return None
        intervals[x] = float(low), float(high)
    if not variables or not _predict_negative(branch, term, intervals, depth := _MAX_BISECTIONS * len(variables)):
        return None
    for x in reversed(variables):
        endpoints = (_encode_extension(fact.formula.args[side], []) for side, fact in enumerate(bounded[x]))
        box = Term("Box.cons", x, *endpoints, *(fact.proof for fact in bounded[x]), box)
    return Term(
        "Box.check_sound",
        _encode_extension(term, variables),
        make_nat_literal(len(variables)),
        make_nat_literal(depth),
        box,
        Term("computed"),
        min_margin.proof,
    )
