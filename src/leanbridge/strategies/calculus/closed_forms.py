"""Roots and antiderivatives in closed form, proposed by SymPy and written in Lean's notation."""

import operator
import sys
from collections.abc import Callable, Iterable
from fractions import Fraction
from typing import Any

import flint

from leanbridge.deadline import check_deadline
from leanbridge.numerics.balls import to_arb
from leanbridge.numerics.calculus import Piece
from leanbridge.numerics.quadrature import find_nearby_fraction
from leanbridge.numerics.real_functions import REAL_FUNCTIONS
from leanbridge.numerics.tracing import CONSTANT, TracedNumber, Variable, fold_formula, get_untraced_value
from leanbridge.numerics.values import Value, is_exact
from leanbridge.recursion import retry_if_stack_is_small

_MAX_SYMPY_CALLS = 3_000_000
_MAX_PIECES = 24


class _NoClosedFormError(BaseException):
    """Derives from `BaseException`, because SymPy catches `Exception` internally."""


def propose_cuts(roots: Iterable[tuple[TracedNumber, Value]], witness: Value) -> list[str]:
    """Return the Lean text of each distinct root that has a closed form, and of a fraction at `witness`, if given."""
    distinct = {round(_to_float(root), 12): (switch, root) for switch, root in roots}
    proposals = [_find_closed_form_root(*distinct[position]) for position in sorted(distinct)]
    if witness is not None:
        proposals.append(_format_fraction(Fraction(witness if is_exact(witness) else _to_float(witness))))
    return [text for text in proposals if text]


def propose_antiderivatives(pieces: list[Piece]) -> list[str]:
    """Return the Lean text of an interior point and an antiderivative, for each of `pieces` that has one."""
    proposals = map(_find_antiderivative, pieces[:_MAX_PIECES])
    return list(dict.fromkeys(text for text in proposals if text))


def _to_float(number: Value) -> float:
    return float(to_arb(get_untraced_value(number)))


def _format_fraction(number: Fraction) -> str:
    return f"({number.numerator} / {number.denominator})" if number.denominator > 1 else f"({number.numerator})"


def _find_closed_form_root(switch: TracedNumber, root: Value) -> str | None:
    if is_exact(root):
        return _format_fraction(Fraction(root))
    with flint.ctx.workprec(128):
        pi_multiple = find_nearby_fraction(root.arb / flint.arb.pi())
    return (
        f"{_format_fraction(pi_multiple)} * LeanBridge.pi"
        if pi_multiple is not None
        else _run_with_call_limit(_solve_for_root, switch, _to_float(root))
    )


def _run_with_call_limit(search: Callable[..., str | None], *arguments: Any) -> str | None:
    """Return `search(*arguments)`, or `None` after `_MAX_SYMPY_CALLS` calls. The limit is deterministic."""
    import sympy  # noqa: F401  (the import does not count toward the limit)

    calls = iter(range(_MAX_SYMPY_CALLS))

    def count_call(*_: Any) -> None:
        if (call_count := next(calls, None)) is None:
            raise _NoClosedFormError
        if not call_count % 1024:
            check_deadline()

    previous = sys.getprofile()
    sys.setprofile(count_call)
    try:
        return search(*arguments)
    except (_NoClosedFormError, Exception) as error:  # any SymPy failure only loses a hint
        if isinstance(error, RecursionError):
            retry_if_stack_is_small()
        return None
    finally:
        sys.setprofile(previous)


def _to_sympy(number: Value, variable: Variable, *, keep_roots: bool = False) -> Any:
    """With `keep_roots`, a constant such as `sqrt(2 * pi)` becomes an opaque symbol named by its Lean text."""
    import sympy

    def convert_sqrt(square: Any) -> Any:
        if any(symbol.name == "x" for symbol in square.free_symbols):
            return sympy.sqrt(square)
        return sympy.Symbol(f"(LeanBridge.sqrt {_format_as_lean(square)})", positive=True)

    operations = {
        **{name: getattr(sympy, name) for name in REAL_FUNCTIONS},
        **{name: getattr(operator, name) for name in ("add", "sub", "mul", "pow")},
        "div": operator.truediv,
        "npow": operator.pow,
        **({"sqrt": convert_sqrt} if keep_roots else {}),
        "pi": lambda: sympy.pi,
        "var": lambda: sympy.Symbol("x", real=True),
    }

    def convert_constant(operand: Value) -> Any:
        if isinstance(operand, TracedNumber):
            return fold_formula(operand, CONSTANT, convert_constant, operations)
        if not is_exact(operand):
            raise _NoClosedFormError
        return sympy.Rational(operand.numerator, operand.denominator)

    return fold_formula(number, variable, convert_constant, operations)


def _solve_for_root(switch: TracedNumber, root: float) -> str | None:
    import sympy

    for solution in sympy.solve(_to_sympy(switch, switch.variable), simplify=False):
        if abs(complex(solution) - root) <= 1e-12 * max(1, abs(root)):
            return _format_as_lean(solution)
    return None


def _find_antiderivative(piece: Piece) -> str | None:
    from sympy.integrals import integrate, manualintegrate, risch

    methods = (risch.risch_integrate, manualintegrate.manualintegrate, integrate)
    return next(filter(None, (_run_with_call_limit(_integrate_piece, method, piece) for method in methods)), None)


def _integrate_piece(method: Callable[[Any, Any], Any], piece: Piece) -> str:
    import sympy

    integrand = _to_sympy(piece.formula, piece.variable, keep_roots=True)
    x = sympy.Symbol("x", real=True)
    start, stop = _to_float(piece.start), _to_float(piece.stop)
    sample = Fraction(start + (stop - start) * 0.4375).limit_denominator(int(64 / (stop - start)) + 64)

    def make_real_logarithm(argument: Any) -> Any:
        return sympy.log(-argument if argument.subs(x, sample).is_negative else argument)

    primitive = method(integrand, x).replace(sympy.Abs, lambda operand: operand).replace(sympy.log, make_real_logarithm)
    return f"({_format_fraction(sample)}, fun x => {_format_as_lean(primitive)})"


def _format_as_lean(term: Any) -> str:
    name = type(term).__name__
    if term.is_Rational:
        return _format_fraction(Fraction(term.p, term.q))
    if term.is_Symbol:
        return str(term.name)
    if name in _LEAN_CONSTANTS:
        return _LEAN_CONSTANTS[name]
    if name == "Pow" and term.exp.is_Rational and term.exp < 0:
        return f"(1 / {_format_as_lean(term.base**-term.exp)})"
    arguments = [_format_as_lean(argument) for argument in term.args]
    if name == "Pow" and arguments[1] == "(1 / 2)":
        return f"(LeanBridge.sqrt {arguments[0]})"
    if name == "Pow":
        return f"({arguments[0]} ^ {term.exp if term.exp.is_Integer else f'({arguments[1]} : ℝ)'})"
    if name in ("Add", "Mul"):
        return f"({(' + ' if name == 'Add' else ' * ').join(arguments)})"
    if name in REAL_FUNCTIONS:
        return f"(LeanBridge.{name} {arguments[0]})"
    if name == "tan":
        return f"(LeanBridge.sin {arguments[0]} / LeanBridge.cos {arguments[0]})"
    raise _NoClosedFormError


_LEAN_CONSTANTS = {"Pi": "LeanBridge.pi", "Exp1": "(LeanBridge.exp 1)"}
