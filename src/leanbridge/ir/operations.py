"""The registry of the IR's operations: the signature, the Lean constant and the precondition of each.

The untrusted tables (values, derivatives, costs) are keyed on the same names, and a test checks that they are complete.
"""

from dataclasses import KW_ONLY, dataclass, field

from leanbridge.ir import preconditions as pre
from leanbridge.ir.nodes import InvalidIrError, Node, make_boolean, make_conjunction, make_numeric
from leanbridge.ir.preconditions import Precondition, require_that
from leanbridge.ir.types import BOOL, MATRIX, NUMBER, NUMBER_CELL, STRING, UNIT, VECTOR, Type
from leanbridge.ir.types import make_law_type as law
from leanbridge.ir.types import make_list_type as list_


@dataclass(frozen=True, slots=True, eq=False)
class Operation:
    """All that a verdict's meaning needs to know about one operation."""

    name: str
    # The erased types of the arguments and then of the result. `None` where the validator has a special rule.
    signature: tuple[Type, ...] | None
    # A constant of the Lean library, or a `!shorthand`. It takes the signature's type variables first.
    # `None` for a special form, which the encoder and the source printer each handle.
    lean_constant: str | None
    precondition: Precondition
    _: KW_ONLY
    is_proposition: bool = False  # whether its Lean term is a `Prop` and not a `Bool`
    is_public: bool = False  # whether it is a function of the notation, which applies to each number of an array
    value_index: int | None = None  # of a node that only affects definedness or types: the argument that Lean sees
    is_generic: bool = field(init=False)  # whether its signature has type variables

    def __post_init__(self) -> None:
        is_generic = any(type_.contains_kind(A.kind) for type_ in self.signature or ())
        object.__setattr__(self, "is_generic", is_generic)


OPERATIONS: dict[str, Operation] = {}
TYPE_VARIABLES = A, B, C = Type("a"), Type("b"), Type("c")
TOTAL, ALWAYS_DEFINED = pre.require_arguments, pre.require_nothing
_UNARY, _BINARY, _RELATION = (NUMBER, NUMBER), (NUMBER, NUMBER, NUMBER), (NUMBER, NUMBER, BOOL)
_CONNECTIVE = (BOOL, BOOL, BOOL)


def _function(argument: Type, result: Type) -> Type:
    return Type("function", (argument, result))


def _pair(first: Type, second: Type) -> Type:
    return Type("tuple", (first, second))


def _register_operations(*operations: Operation) -> None:
    for operation in operations:
        if OPERATIONS.setdefault(operation.name, operation) is not operation:
            raise InvalidIrError(f"the operation `{operation.name}` is registered twice")


def get_operation(node: Node) -> Operation:
    """The operation of `node`. Raises `InvalidIrError` if it is not registered."""
    try:
        return OPERATIONS[node.op]
    except KeyError:
        raise InvalidIrError(f"the operation `{node.op}` is not registered") from None


def _real_function(name: str, precondition: Precondition) -> Operation:
    return Operation(name, _UNARY, name, precondition, is_public=True)


def _proposition(name: str, signature: tuple[Type, ...], constant: str | None, rule: Precondition) -> Operation:
    return Operation(name, signature, constant, rule, is_proposition=True)


_NONZERO_DIVISOR = require_that(lambda _, divisor: pre.is_nonzero(divisor))
_NONEMPTY, _EQUAL_LENGTHS = require_that(pre.is_nonempty), require_that(pre.have_equal_lengths)
_REAL_MAP, _PREDICATE = _function(NUMBER, NUMBER), _function(A, BOOL)

# Numbers
_register_operations(
    _real_function("abs", TOTAL),
    _real_function("floor", TOTAL),
    _real_function("sqrt", require_that(pre.is_nonnegative)),
    _real_function("exp", TOTAL),
    _real_function("log", require_that(pre.is_positive)),
    _real_function("sin", TOTAL),
    _real_function("cos", TOTAL),
    _real_function("atan", TOTAL),
    Operation("pi", (NUMBER,), "pi", TOTAL),
    Operation("neg", _UNARY, "!neg", TOTAL),
    *(Operation(name, _BINARY, f"!{name}", TOTAL) for name in ("add", "sub", "mul", "max", "min")),
    Operation("div", _BINARY, "!div", _NONZERO_DIVISOR),
    Operation("mod", _BINARY, "!mod", _NONZERO_DIVISOR),
    Operation("floor_div", _BINARY, "floorDiv", _NONZERO_DIVISOR),
    Operation("pow", _BINARY, "!pow", require_that(lambda *args: make_boolean("pow_defined", *args))),
    Operation("gcd", _BINARY, "gcd", require_that(pre.are_integers)),
    Operation("derivative", (_REAL_MAP, NUMBER, NUMBER), "derivative", pre.require_differentiable),
    Operation("integral", (_REAL_MAP, NUMBER, NUMBER, NUMBER), "integral", pre.require_integrable),
)

# Propositions
_register_operations(
    _proposition("and", _CONNECTIVE, "And", pre.require_second_if_true),
    _proposition("implies", _CONNECTIVE, "→", pre.require_second_if_true),
    _proposition("or", _CONNECTIVE, "Or", pre.require_second_if_false),
    _proposition("iff", _CONNECTIVE, "Iff", TOTAL),
    _proposition("not", (BOOL, BOOL), "Not", TOTAL),
    _proposition("eq", (A, A, BOOL), "Eq", TOTAL),
    _proposition("ne", (A, A, BOOL), "Ne", TOTAL),
    _proposition("same", (A, A, BOOL), "Same", TOTAL),
    *(_proposition(name, _RELATION, f"!{name}", TOTAL) for name in ("le", "lt", "ge", "gt")),
    _proposition("member", (A, list_(A), BOOL), "!mem", TOTAL),
    _proposition("is_int", (NUMBER, BOOL), "IsInt", TOTAL),
    _proposition("is_nat", (NUMBER, BOOL), "IsNat", TOTAL),
    _proposition("pow_defined", _RELATION, "PowDefined", TOTAL),
    _proposition("descends", _RELATION, "Descends", TOTAL),
    _proposition("in_range", (list_(A), NUMBER, BOOL), "InRange", TOTAL),
    _proposition("has_width", (list_(list_(A)), NUMBER, BOOL), "HasWidth", TOTAL),
    _proposition("integrable", (_REAL_MAP, NUMBER, NUMBER, BOOL), "Integrable", TOTAL),
    _proposition("differentiable", (_function(NUMBER, BOOL), _REAL_MAP, NUMBER, BOOL), None, TOTAL),
    # The `data` of an `any` is true where its body is known to be defined, so that evaluation may stop at a witness.
    *(_proposition(name, (list_(A), _PREDICATE, BOOL), None, pre.require_body_on_list) for name in ("all", "any")),
    *(_proposition(name, (_PREDICATE, BOOL), None, pre.require_body_everywhere) for name in ("forall", "exists")),
)

# Lists and cells
_register_operations(
    Operation("range", (NUMBER, NUMBER, VECTOR), "range", require_that(pre.are_integers)),
    *(Operation(name, (VECTOR, NUMBER), name, TOTAL) for name in ("sum", "prod")),
    *(Operation(name, (VECTOR, NUMBER), name, _NONEMPTY) for name in ("maximum", "minimum", "argmax")),
    Operation("dot", (VECTOR, VECTOR, NUMBER), "dot", _EQUAL_LENGTHS),
    Operation("mat_vec", (MATRIX, VECTOR, VECTOR), "matVec", require_that(pre.has_matching_width)),
    Operation("transpose", (list_(list_(A)), list_(list_(A))), "transpose", require_that(pre.is_rectangular)),
    Operation("len", (list_(A), NUMBER), "len", TOTAL),
    Operation("item", (list_(A), NUMBER, A), "item", require_that(lambda *args: make_boolean("in_range", *args))),
    Operation(
        "slice", (list_(A), NUMBER_CELL, NUMBER_CELL, NUMBER, list_(A)), "slice", require_that(pre.are_slice_bounds)
    ),
    Operation("concat", (list_(A), list_(A), list_(A)), "concat", TOTAL),
    *(Operation(name, (list_(A), list_(A)), name, TOTAL) for name in ("reversed", "sorted")),
    Operation("to_set", (list_(A), list_(A)), "toSet", TOTAL),
    Operation("zip", (list_(A), list_(B), list_(_pair(A, B))), "zip", _EQUAL_LENGTHS),
    Operation(
        "zip_with", (list_(A), list_(B), _function(A, _function(B, C)), list_(C)), "zipWith", pre.require_body_on_pairs
    ),
    Operation("map", (list_(A), _function(A, B), list_(B)), "map", pre.require_body_on_list),
    Operation("flat_map", (list_(A), _function(A, list_(B)), list_(B)), "flatMap", pre.require_body_on_list),
    Operation("filter", (list_(A), _PREDICATE, list_(A)), "filter", pre.require_body_on_list),
    Operation("count", (list_(A), _PREDICATE, NUMBER), "count", pre.require_body_on_list),
    Operation("some", (A, Type("cell", (A,))), "Option.some", TOTAL),
    Operation("none", (Type("cell", (A,)),), "Option.none", TOTAL),
    Operation(
        "present",
        (Type("cell", (A,)), A),
        "present",
        require_that(lambda cell: make_boolean("ne", cell, Node("none", cell.type))),
    ),
    Operation("unit", (UNIT,), "Unit.unit", TOTAL),
)

# Symmetric eigenproblems, and the conventions of decompositions
_SQUARE = require_that(lambda rows: pre.has_matching_width(rows, rows))
_register_operations(
    Operation("eigenvalues", (MATRIX, VECTOR), "LinearAlgebra.eigenvalues", _SQUARE),
    Operation("eigenvectors", (MATRIX, MATRIX), "LinearAlgebra.eigenvectors", _SQUARE),
    Operation(
        "eigenvector_images",  # of the first matrix, under the second
        (MATRIX, MATRIX, MATRIX),
        "LinearAlgebra.eigenvectorImages",
        require_that(lambda G, A: make_conjunction(pre.has_matching_width(G, G), pre.has_matching_width(A, G))),
    ),
    Operation("eigenvalue_order", (MATRIX, VECTOR), "LinearAlgebra.eigenvalueOrder", TOTAL),
    Operation("up_to_sign", (MATRIX, VECTOR, BOOL, VECTOR, VECTOR), "LinearAlgebra.upToSign", TOTAL),
    Operation("unspecified", (MATRIX, NUMBER), "LinearAlgebra.unspecified", TOTAL),
)

# Finite laws
_register_operations(
    Operation("law", (list_(_pair(A, NUMBER)), law(A)), "Law.mk", require_that(pre.is_probability_table)),
    Operation("uniform", (list_(A), law(A)), "Law.uniform", _NONEMPTY),
    Operation("support", (law(A), list_(A)), "Law.support", TOTAL),
    Operation("merged", (law(A), law(A)), "Law.merged", TOTAL),
    Operation("mass", (law(A), NUMBER), "Law.mass", TOTAL),
    Operation(
        "normalize", (law(A), law(A)), "Law.normalize", require_that(lambda P: pre.is_nonzero(make_numeric("mass", P)))
    ),
    Operation("expect", (law(A), _function(A, NUMBER), NUMBER), "Law.expect", pre.require_body_on_support),
    Operation("prob", (law(A), _PREDICATE, NUMBER), "Law.prob", pre.require_body_on_support),
    Operation("law_filter", (law(A), _PREDICATE, law(A)), "Law.filter", pre.require_body_on_support),
    Operation("law_map", (law(A), _function(A, B), law(B)), "Law.map", pre.require_body_on_support),
    Operation("law_bind", (law(A), _function(A, law(B)), law(B)), "Law.bind", pre.require_body_on_support),
)

# Optima and roots. The arguments are the size of a point, its constraint, and the body.
OPTIMA = {"min_value": NUMBER, "max_value": NUMBER, "minimizer": VECTOR, "maximizer": VECTOR, "root": VECTOR}
for _name, _result in OPTIMA.items():
    _arguments = (NUMBER, _function(VECTOR, BOOL), _function(VECTOR, VECTOR if _name == "root" else NUMBER))
    _constant = _name.replace("_value", "Value")
    _register_operations(
        Operation(_name, (*_arguments, _result), f"Optimization.{_constant}", pre.require_solution),
        _proposition(
            f"has_{_name}", (*_arguments, BOOL), f"Optimization.Has{_constant[0].upper()}{_constant[1:]}", TOTAL
        ),
    )

# Special forms. The comments say what `Node.data` holds.
_register_operations(
    Operation("number", (NUMBER,), None, ALWAYS_DEFINED),  # a `Numeral`
    Operation("string", (STRING,), None, ALWAYS_DEFINED),  # the text
    Operation("bool", (BOOL,), None, ALWAYS_DEFINED),  # a `bool`
    Operation("table", (list_(A),), None, ALWAYS_DEFINED),  # the `Table` of a data file
    Operation("var", (A,), None, ALWAYS_DEFINED),  # its name; the node's identity is the variable
    Operation("lambda", (A, B, B), None, TOTAL),  # the nodes of its pattern's names
    Operation("list", None, None, TOTAL),
    Operation("tuple", None, None, TOTAL),
    Operation("projection", None, None, TOTAL),  # the index
    Operation("call", None, None, pre.require_call),  # the `Function`
    Operation("defined", None, None, TOTAL),  # the `Function` in whose domain the arguments are
    Operation("if", (BOOL, A, A, A), None, pre.require_selected_branch),
    Operation("npow", _UNARY, None, TOTAL),  # the exponent, a natural number
    Operation("cast", (A, NUMBER), None, TOTAL),  # from NAT or INT
    Operation("let", (A, B, B), None, TOTAL, value_index=1),  # for `≈`, the figures
    Operation("given", (A, A), None, ALWAYS_DEFINED, value_index=0),  # the value of an enclosing `let`
    Operation("assume", (A, A), None, ALWAYS_DEFINED, value_index=0),  # why the argument is defined
    Operation("require", (BOOL, A, A), None, pre.require_stated_condition, value_index=1),  # the reason
    Operation("coerce", (A, A), None, TOTAL, value_index=0),
    # These two occur only in the Lean definition of a recursive function.
    Operation("apply", (_function(A, B), A, B), None, TOTAL),
    Operation("recurse", (_function(A, NUMBER), _function(_function(A, B), _function(A, B)), A, B), "recurse", TOTAL),
)
