"""Floating-point interval arithmetic that approximates the kernel's enclosures."""

import math
from collections.abc import Callable, Sequence
from functools import partial

from leanbridge.numerics.real_functions import REAL_FUNCTIONS
from leanbridge.strategies.quantified.logic.terms import Term, iter_subterms
from leanbridge.strategies.quantified.theory.trigonometry import SINUSOIDS, enclose_sinusoid

type Interval = tuple[float, float]
_REAL_LINE = (-math.inf, math.inf)
_RELATIVE_ERROR = 1e-12


def _compute_hull(*values: float) -> Interval:
    return _REAL_LINE if any(map(math.isnan, values)) else (min(values), max(values))


def _enclose_product(a: Interval, b: Interval) -> Interval:
    return _compute_hull(*(x * y for x in a for y in b))


def _enclose_inverse(a: Interval) -> Interval:
    return _REAL_LINE if a[0] <= 0 <= a[1] else (1 / a[1], 1 / a[0])


def _enclose_abs(a: Interval) -> Interval:
    return max(0, a[0], -a[1]), max(-a[0], a[1])


def _enclose_exp(a: Interval) -> Interval:
    return _REAL_LINE if a[1] > 700 else (math.exp(a[0]), math.exp(a[1]))


def _enclose_log(a: Interval) -> Interval:
    return _REAL_LINE if a[0] <= 0 else (math.log(a[0]), math.log(a[1]))


def _enclose_monotone(name: str, a: Interval) -> Interval:
    try:
        return _compute_hull(*map(getattr(math, name), a))
    except ValueError:  # an endpoint is outside the domain
        return _REAL_LINE


_OPERATIONS: dict[str, Callable[..., Interval]] = {
    **{name: partial(_enclose_monotone, name) for name in REAL_FUNCTIONS},  # unless overridden below
    "pi": lambda: (math.pi, math.pi),
    "neg": lambda a: (-a[1], -a[0]),
    "add": lambda a, b: _compute_hull(a[0] + b[0], a[1] + b[1]),
    "sub": lambda a, b: _compute_hull(a[0] - b[1], a[1] - b[0]),
    "div": lambda a, b: _enclose_product(a, _enclose_inverse(b)),
    "pow": lambda a, b: _enclose_exp(_enclose_product(b, _enclose_log(a))),
    "max": lambda a, b: (max(a[0], b[0]), max(a[1], b[1])),
    "min": lambda a, b: (min(a[0], b[0]), min(a[1], b[1])),
    "sqrt": lambda a: (math.sqrt(max(0, a[0])), math.sqrt(max(0, a[1]))),
    **{name: partial(enclose_sinusoid, name) for name in SINUSOIDS},
    **{"mul": _enclose_product, "inv": _enclose_inverse, "abs": _enclose_abs, "exp": _enclose_exp, "log": _enclose_log},
}


def supports_intervals(term: Term) -> bool:
    """Whether every operator in `term` has an interval extension."""
    return all(
        subterm.op in _OPERATIONS or subterm.op in ("var", "number", "npow") for subterm in iter_subterms([term])
    )


def enclose_term(subterms: Sequence[Term], box: dict[Term, Interval]) -> Interval:
    """Return an enclosure on `box` of the last of `subterms`, which are in post-order."""
    enclosures = dict(box)
    for subterm in subterms:
        args = [enclosures[arg] for arg in subterm.args]
        if subterm.op == "npow":
            low, high = (x**subterm.data for x in (args[0] if subterm.data % 2 else _enclose_abs(args[0])))
        elif subterm.op != "var":
            low, high = (float(subterm.data),) * 2 if subterm.op == "number" else _OPERATIONS[subterm.op](*args)
        else:
            continue
        enclosures[subterm] = (
            (low - abs(low) * _RELATIVE_ERROR, high + abs(high) * _RELATIVE_ERROR)
            if high - low < math.inf
            else _REAL_LINE
        )
    return enclosures[subterms[-1]]
