"""Locate the solution of a piecewise linear or mixed-integer linear program exactly, with z3."""

from fractions import Fraction

from leanbridge.strategies.quantified.logic.terms import Term, iter_subterms, make_conjunction, make_le, make_number
from leanbridge.strategies.quantified.optimization.floats import expand_definitions
from leanbridge.strategies.quantified.optimization.program import Program
from leanbridge.strategies.quantified.optimization.reasoning import require_result
from leanbridge.strategies.quantified.optimization.refinement import Location
from leanbridge.strategies.quantified.smt.encoding import FormulaEncoder

_LINEAR_OPERATORS = frozenset(
    "number var add sub neg abs max min ite floor eq le lt IsInt And Or Not implies Iff True False".split()
)
_BOX_RADIUS = 10**30  # beyond every vertex of a program of ordinary size


def is_piecewise_linear(program: Program) -> bool:
    """Whether the constraint and the objective are piecewise linear, with rational coefficients."""
    roots = [expand_definitions(program.problem, term) for term in (program.constraint, program.objective)]
    return all(
        term.op in _LINEAR_OPERATORS
        or (term.op == "mul" and not all(arg.free_variables for arg in term.args))
        or (term.op in ("div", "mod", "floorDiv") and not term.args[1].free_variables)
        for term in iter_subterms(roots)
    )


def _minimize(program: Program, constraints: list[Term], objective: Term) -> list[Fraction] | None:
    sorts = {x: "Int" if x in program.integer_variables else "Real" for x in program.variables}
    encoder = FormulaEncoder(program.problem, sorts)
    assertion, goal = encoder.encode(make_conjunction(constraints)), encoder.encode(objective)
    values = program.problem.solver.minimize(encoder.sorts, assertion, goal)
    return None if values is None else [values[encoder.names[x]] for x in program.variables]


def locate_linear(program: Program) -> Location:
    """Minimize over the closure of the feasible set, within two boxes. Different minima show that it is unbounded."""
    closure = [make_le(*conjunct.args) if conjunct.op == "lt" else conjunct for conjunct in program.conjuncts]

    def minimize_in_box(radius: int) -> list[Fraction] | None:
        ends = make_number(-radius), make_number(radius)
        box = [bound for x in program.variables for bound in (make_le(ends[0], x), make_le(x, ends[1]))]
        return _minimize(program, [*closure, *box], program.objective)

    if (inner := minimize_in_box(_BOX_RADIUS)) is None:
        return Location()
    value = program.instantiate(program.objective, list(map(make_number, inner)))
    if max(map(abs, inner)) > _BOX_RADIUS // 10**9 and _minimize(
        program, [*closure, Term("lt", program.objective, value)], make_number(0)
    ):
        outer = require_result(minimize_in_box(2 * _BOX_RADIUS))
        ray = [((b - a) / _BOX_RADIUS).limit_denominator(10**9) for a, b in zip(inner, outer, strict=True)]
        return Location(directions=[ray])
    point = _minimize(program, [program.constraint, make_le(program.objective, value)], make_number(0))
    return Location(points=[point], is_exact=True) if point else Location(limits=[inner])
