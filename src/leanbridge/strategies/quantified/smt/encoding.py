"""Encode first-order formulas in SMT-LIB."""

from leanbridge.numerics.values import ResourceLimitError
from leanbridge.strategies.quantified.logic.evaluation import approximate_term, parse_definition
from leanbridge.strategies.quantified.logic.problem import Problem
from leanbridge.strategies.quantified.logic.terms import Term
from leanbridge.strategies.quantified.smt.solver import encode_rational

_MAX_QUERY_LENGTH = 200_000
_TEMPLATES = {
    **{"add": "(+ {} {})", "sub": "(- {} {})", "mul": "(* {} {})", "div": "(/ {} {})", "neg": "(- {})"},
    **{"inv": "(/ 1.0 {})", "eq": "(= {} {})", "le": "(<= {} {})", "lt": "(< {} {})", "IsInt": "(is_int {})"},
    **{"And": "(and {} {})", "Or": "(or {} {})", "Not": "(not {})", "implies": "(=> {} {})", "Iff": "(= {} {})"},
    **{"True": "true", "False": "false", "floor": "(to_real (to_int {}))", "floorDiv": "(to_real (to_int (/ {} {})))"},
    "abs": "(let ((a {})) (ite (< a 0) (- a) a))",
    "max": "(let ((a {}) (b {})) (ite (< a b) b a))",
    "min": "(let ((a {}) (b {})) (ite (< a b) a b))",
    "mod": "(let ((a {}) (b {})) (- a (* b (to_real (to_int (/ a b))))))",
}


class FormulaEncoder:
    """An unsupported term becomes an uninterpreted constant, so a model from z3 must be validated."""

    def __init__(self, problem: Problem, unknowns: dict[Term, str]) -> None:
        self.problem = problem
        self.names = {unknown: f"u{index}" for index, unknown in enumerate(unknowns)}
        self.sorts = {self.names[unknown]: sort for unknown, sort in unknowns.items()}
        self._cache = {x: f"(to_real {name})" if unknowns[x] == "Int" else name for x, name in self.names.items()}
        self.conditions: list[str] = []

    def encode(self, term: Term) -> str:
        """Return `term` in SMT-LIB. Auxiliary constants are added to `sorts`, and their constraints to `conditions`."""
        if term not in self._cache:
            self._cache[term] = self._encode_uncached(self.problem.expand_abbreviation(term))
            if len(self._cache[term]) > _MAX_QUERY_LENGTH:
                raise ResourceLimitError(f"SMT query exceeds the limit of {_MAX_QUERY_LENGTH:,} characters")
        return self._cache[term]

    def _encode_uncached(self, term: Term) -> str:
        op, args = term.op, term.args
        if op == "number":
            return f"{term.data}.0"
        if op == "var":
            return f"b{len(self._cache)}"
        if op in _TEMPLATES:
            return _TEMPLATES[op].format(*map(self.encode, args))
        if op == "npow":
            return f"(let ((a {self.encode(args[0])})) (* 1.0{' a' * min(term.data, _MAX_QUERY_LENGTH)}))"
        if op in ("forall", "exists"):
            return f"({op} (({self.encode(args[0])} Real)) {self.encode(args[1])})"
        if (definition := self.problem.get_definition(term)) and definition.kind == "choice":
            (condition, then), (_, otherwise) = parse_definition(definition.fact.instantiate(*args).formula)[1]
            return f"(ite {self.encode(condition)} {self.encode(then)} {self.encode(otherwise)})"
        if (
            op != "holds"
            and not term.free_variables
            and (value := approximate_term(self.problem, term)) is not None
            and op != "sqrt"
        ):
            return encode_rational(value.limit_denominator(10**15))
        if not term.free_variables <= self.names.keys():
            raise ResourceLimitError(f"cannot encode `{op}` of a bound variable in SMT-LIB")
        self.sorts[name := f"k{len(self.sorts)}"] = "Bool" if op == "holds" else "Real"
        if op == "sqrt":
            radicand = self.encode(args[0])
            self.conditions.append(f"(and (>= {name} 0) (= (* {name} {name}) (ite (< {radicand} 0) 0.0 {radicand})))")
        return name
