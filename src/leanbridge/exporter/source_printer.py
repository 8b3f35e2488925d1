"""Print IR as Lean source, for records, the site and `export`.

No verdict rests on this text. A test shows that it elaborates to the terms that the worker checks.
"""

from collections.abc import Callable, Collection, Iterable
from functools import cache

from leanbridge.ir import Function, Node
from leanbridge.ir.operations import OPERATIONS, OPTIMA, Operation
from leanbridge.ir.types import Type, erase_type
from leanbridge.kernel.declarations import Declaration
from leanbridge.kernel.names import CONNECTIVES, TYPE_CONSTANTS, quote_name, to_lean_name
from leanbridge.kernel.tables import build_row_literals

# The text, its precedence, and whether Lean can infer its type without context. (`3 - 5` would be a natural number.)
type Printed = tuple[str, int, bool]
_LOWEST, _RELATION, _APPLICATION, _ATOM = 0, 50, 1000, 1024
_NOTATION = {
    **{"eq": ("=", 50), "ne": ("≠", 50), "member": ("∈", 50)},
    **{"le": ("≤", 50), "lt": ("<", 50), "ge": ("≥", 50), "gt": (">", 50)},
    **{"and": ("∧", 35), "or": ("∨", 30), "implies": ("→", 25), "iff": ("↔", 20)},
    **{"add": ("+", 65), "sub": ("-", 65), "mul": ("*", 70), "div": ("/", 70), "mod": ("%", 70)},
    **{"neg": ("-", 75), "pow": ("^", 80)},
}
_TYPE_SYMBOLS = {"Real": "ℝ", "Nat": "ℕ", "Int": "ℤ"}
_CLASSICAL_INSTANCE = "(Classical.propDecidable _)"
_BOUNDED_QUANTIFIERS = ("all", "any")
_UNDECIDABLE_OPS = frozenset(["forall", "exists", "differentiable", "integrable", *(f"has_{op}" for op in OPTIMA)])
# Operations whose arguments have one type, so that one argument determines it.
_HOMOGENEOUS_OPS = frozenset("add sub mul div mod neg max min eq ne le lt ge gt concat same".split())
# The index of the last argument from which Lean infers a type argument, where that is not 0.
_LAST_INFERRED_ARGUMENT = {"zip": 1, "zip_with": 1, "member": 1, "recurse": 2}


def print_proposition(node: Node, functions: Iterable[Function]) -> str:
    """Print a closed proposition that may mention `functions`."""
    return _Printer(functions).print_proposition(node)[0]


def print_definition(declaration: Declaration) -> str:
    """Print a `def`, for the statement's namespace or for `Prelude`."""
    return (_print_cached_definition if declaration.function.in_prelude else _print_definition)(declaration)


def print_signature(declaration: Declaration) -> str:
    """Print a constant's `def` without its value."""
    return f"def {_print_name(declaration.function, declaration.is_domain)} : {_print_type(declaration.body.type)[0]}"


def _print_definition(declaration: Declaration) -> str:
    function = declaration.function
    printer = _Printer([function, *function.calls])
    parameters = "".join(
        f" ({printer.bind_variable(parameter)} : {_print_type(parameter.type)[0]})" for parameter in function.parameters
    )
    head = (
        f"def {_print_name(function, declaration.is_domain)}{parameters} : {_print_type(declaration.body.type)[0]} :="
    )
    body = printer.print_value(declaration.body)[0]
    return f"{head} {body}" if len(head) + len(body) < 100 else f"{head}\n  {body}"


_print_cached_definition = cache(_print_definition)


def _print_name(function: Function, is_domain: bool) -> str:
    return quote_name(to_lean_name(function.name)) + (".defined" if is_domain else "")


def _parenthesize(printed: Printed | tuple[str, int], min_precedence: int) -> str:
    return printed[0] if printed[1] >= min_precedence else f"({printed[0]})"


@cache
def _print_type(type_: Type) -> tuple[str, int]:
    erased = erase_type(type_)
    constant, arguments = TYPE_CONSTANTS[erased.kind], [*map(_print_type, erased.arguments)]
    if len(arguments) == 2:
        symbol, precedence = ("×", 35) if constant == "Prod" else ("→", 25)
        left, right = _parenthesize(arguments[0], precedence + 1), _parenthesize(arguments[1], precedence)
        return f"{left} {symbol} {right}", precedence
    if arguments:
        return f"{constant} {_parenthesize(arguments[0], _ATOM)}", _APPLICATION
    return _TYPE_SYMBOLS.get(constant, constant), _ATOM


def _ascribe_type(printed: Printed, type_: Type) -> Printed:
    return printed if printed[2] else (f"({printed[0]} : {_print_type(type_)[0]})", _ATOM, True)


def _contains_op(proposition: Node, ops: Collection[str]) -> bool:
    """Whether one of `ops` occurs in `proposition`, searching through connectives and bounded quantifiers only."""
    op, args = proposition.op, proposition.args
    if (index := OPERATIONS[op].value_index) is not None:
        return _contains_op(args[index], ops)
    operands = args if op in CONNECTIVES else args[1].args[1:] if op in _BOUNDED_QUANTIFIERS else ()
    return op in ops or any(_contains_op(operand, ops) for operand in operands)


def _print_numeral(mantissa: int, exponent: int) -> str:
    if not -20 <= exponent < 0:
        return f"{mantissa}e{exponent}" if exponent else str(mantissa)
    digits = str(mantissa).rjust(1 - exponent, "0")
    return f"{digits[:exponent]}.{digits[exponent:]}"


def _print_string(text: str) -> str:
    escaped = (f"\\u{ord(c):04x}" if c in '"\\' or (ord(c) < 0x10000 and not c.isprintable()) else c for c in text)
    return f'"{"".join(escaped)}"'


class _Printer:
    def __init__(self, functions: Iterable[Function]) -> None:
        self.used_names = {to_lean_name(function.name) for function in functions if not function.in_prelude}
        self.variable_names: dict[Node, str] = {}

    def bind_variable(self, variable: Node) -> str:
        name = to_lean_name(variable.data)
        while name in self.used_names:
            name += "'"
        self.used_names.add(name)
        self.variable_names[variable] = quote_name(name)
        return self.variable_names[variable]

    def print_binder(self, function: Node, print_body: Callable[[Node], Printed]) -> tuple[str, Printed]:
        """The name of a `lambda`'s variable, and its body."""
        variable, body = function.args
        shadowed_name = self.variable_names.get(variable)
        name, printed = self.bind_variable(variable), print_body(body)
        self.used_names.remove(name.strip("«»"))
        if shadowed_name:
            self.variable_names[variable] = shadowed_name
        return name, printed

    def print_typed_value(self, node: Node) -> Printed:
        return _ascribe_type(self.print_value(node), node.type)

    def print_application(self, operation: Operation, constant: str, node: Node) -> Printed:
        op, args = node.op, node.args
        if op in _HOMOGENEOUS_OPS:
            printed = [self.print_value(arg) for arg in args]
            is_inferred = any(argument[2] for argument in printed)
            if not is_inferred and (operation.is_proposition or op == "concat"):
                printed[0], is_inferred = _ascribe_type(printed[0], args[0].type), True
        elif op == "pow":
            printed = [self.print_value(args[0]), self.print_typed_value(args[1])]
            is_inferred = printed[0][2]
        else:
            last_typed = _LAST_INFERRED_ARGUMENT.get(op, 0) if operation.is_generic else -1
            printed = [
                self.print_typed_value(arg) if index <= last_typed else self.print_value(arg)
                for index, arg in enumerate(args)
            ]
            is_inferred = op != "none"
        if op not in _NOTATION:
            text = " ".join([constant.lstrip("!"), *(_parenthesize(argument, _ATOM) for argument in printed)])
            return text, _APPLICATION if args else _ATOM, is_inferred
        symbol, precedence = _NOTATION[op]
        if op == "neg":
            return symbol + _parenthesize(printed[0], precedence + 1), precedence, is_inferred
        left = _parenthesize(printed[0], precedence + 1 if op == "pow" or precedence == _RELATION else precedence)
        right = _parenthesize(printed[1], precedence if op == "pow" else precedence + 1)
        return f"{left} {symbol} {right}", precedence, is_inferred

    def print_value(self, node: Node) -> Printed:
        if node.op == "number":
            return _print_numeral(node.data.mantissa, node.data.exponent), _ATOM, False
        if node.op == "var":
            return self.variable_names[node], _ATOM, True
        operation = OPERATIONS[node.op]
        if operation.is_proposition:
            condition = _parenthesize(self.print_condition(node), _ATOM)
            if _contains_op(node, _UNDECIDABLE_OPS):
                return f"@decide {condition} {_CLASSICAL_INSTANCE}", _APPLICATION, True
            return f"decide {condition}", _APPLICATION, True
        if operation.lean_constant:
            return self.print_application(operation, operation.lean_constant, node)
        if operation.value_index is not None:
            return self.print_value(node.args[operation.value_index])
        return _SPECIAL_FORMS[node.op](self, node)

    def print_condition(self, node: Node) -> Printed:
        """A proposition that needs a `Decidable` instance. For `∀ x ∈ xs`, Lean finds one only after `(... :)`."""
        printed = self.print_proposition(node)
        return (f"({printed[0]} :)", _ATOM, True) if _contains_op(node, _BOUNDED_QUANTIFIERS) else printed

    def print_proposition(self, node: Node) -> Printed:
        op, args, operation = node.op, node.args, OPERATIONS[node.op]
        if operation.value_index is not None:
            return self.print_proposition(args[operation.value_index])
        if op == "bool":
            return str(node.data), _ATOM, True
        if not operation.is_proposition:
            return f"{_parenthesize(self.print_value(node), _RELATION + 1)} = true", _RELATION, True
        if op == "not":
            return "¬" + _parenthesize(self.print_proposition(args[0]), _APPLICATION), 40, True
        if op in CONNECTIVES:
            symbol, precedence = _NOTATION[op]
            left = _parenthesize(self.print_proposition(args[0]), precedence + 1)
            right = _parenthesize(self.print_proposition(args[1]), precedence + 1 if op == "iff" else precedence)
            return f"{left} {symbol} {right}", precedence, True
        if operation.lean_constant:
            return self.print_application(operation, operation.lean_constant, node)
        if op == "differentiable":
            name, domain = self.print_binder(args[0], self.print_proposition)
            rest = " ".join(_parenthesize(self.print_value(arg), _ATOM) for arg in args[1:])
            return f"Differentiable (fun {name} => {domain[0]}) {rest}", _APPLICATION, True
        if op in _BOUNDED_QUANTIFIERS:
            domain_text = f"∈ {_parenthesize(self.print_typed_value(args[0]), _RELATION + 1)}"
        else:
            domain_text = f": {_print_type(args[0].args[0].type)[0]}"
        name, body = self.print_binder(args[-1], self.print_proposition)
        return f"{'∀' if op in ('all', 'forall') else '∃'} {name} {domain_text}, {body[0]}", _LOWEST, True

    def print_call(self, node: Node) -> Printed:
        if node.op == "apply":
            head, args = self.variable_names[node.args[0]], node.args[1:]
        else:
            namespace = "Prelude." if node.data.in_prelude else ""
            head, args = namespace + _print_name(node.data, node.op == "defined"), node.args
        text = " ".join([head, *(_parenthesize(self.print_value(arg), _ATOM) for arg in args)])
        return text, _APPLICATION if args else _ATOM, True

    def print_lambda(self, node: Node) -> Printed:
        name, body = self.print_binder(node, self.print_value)
        if node.args[1].op == "lambda":
            return f"fun {name} {body[0].removeprefix('fun ')}", _LOWEST, True
        return f"fun {name} => {_ascribe_type(body, node.type)[0]}", _LOWEST, True

    def print_conditional(self, node: Node) -> Printed:
        condition = self.print_condition(node.args[0])
        then, otherwise = self.print_value(node.args[1]), self.print_value(node.args[2])
        if _contains_op(node.args[0], _UNDECIDABLE_OPS):
            head = f"@ite {_parenthesize(_print_type(node.type), _ATOM)} {_parenthesize(condition, _ATOM)}"
            branches = f"{_parenthesize(then, _ATOM)} {_parenthesize(otherwise, _ATOM)}"
            return f"{head} {_CLASSICAL_INSTANCE} {branches}", _APPLICATION, True
        return f"if {condition[0]} then {then[0]} else {otherwise[0]}", _LOWEST, then[2]

    def print_elements(self, node: Node) -> Printed:
        elements = build_row_literals(node) if node.op == "table" else node.args
        printed = [self.print_value(element) for element in elements]
        text = (",\n   " if node.op == "table" else ", ").join(element[0] for element in printed)
        if node.op == "tuple":
            return f"({text})", _ATOM, all(element[2] for element in printed)
        return f"[{text}]", _ATOM, bool(printed) and printed[0][2]

    def print_projection(self, node: Node) -> Printed:
        is_last = node.data + 1 == len(node.args[0].type.arguments)
        product = _parenthesize(self.print_typed_value(node.args[0]), _ATOM)
        return product + ".2" * node.data + ("" if is_last else ".1"), _ATOM, True

    def print_power(self, node: Node) -> Printed:
        base = self.print_value(node.args[0])
        return f"{_parenthesize(base, 81)} ^ {node.data}", 80, base[2]


_SPECIAL_FORMS: dict[str, Callable[[_Printer, Node], Printed]] = {
    **dict.fromkeys(["call", "defined", "apply"], _Printer.print_call),
    **dict.fromkeys(["list", "table", "tuple"], _Printer.print_elements),
    "lambda": _Printer.print_lambda,
    "if": _Printer.print_conditional,
    "projection": _Printer.print_projection,
    "npow": _Printer.print_power,
    "string": lambda _, node: (f"label% {_print_string(node.data)}", _APPLICATION, True),
    "bool": lambda _, node: ("true" if node.data else "false", _ATOM, True),
    "cast": lambda printer, node: (f"({printer.variable_names[node.args[0]]} : ℝ)", _ATOM, True),
}
