"""The operation registry is complete, and the checks on IR fail closed."""

import pytest

from leanbridge import ir
from leanbridge.ir import Claim, Function, InvalidIrError, Node
from leanbridge.ir.definedness import build_definedness_condition
from leanbridge.ir.operations import OPERATIONS, OPTIMA, Operation
from leanbridge.ir.types import NUMBER, VECTOR
from leanbridge.ir.validator import validate_expression
from leanbridge.kernel.declarations import collect_declarations
from leanbridge.kernel.term_encoder import encode_proposition
from leanbridge.numerics import evaluator
from leanbridge.numerics.real_functions import REAL_FUNCTIONS

ONE = ir.make_number(1)
# These occur only in definedness conditions and Lean definitions, which Python does not evaluate.
LEAN_ONLY_OPS = {"apply", "recurse", "defined", "differentiable", "integrable", "in_range", "mass", "pow_defined"}
LEAN_ONLY_OPS |= {f"has_{op}" for op in OPTIMA}


def test_each_operation_has_a_value():
    evaluated = {"number", "var", "lambda", *evaluator.OPERATIONS, *evaluator._FORMS} - {"once"}
    assert evaluated == OPERATIONS.keys() - LEAN_ONLY_OPS


def test_each_real_function_is_a_public_operation():
    assert [name for name in REAL_FUNCTIONS if not OPERATIONS[name].is_public] == []


def test_operation_requires_a_precondition():
    with pytest.raises(TypeError, match="precondition"):
        Operation("reciprocal", (NUMBER, NUMBER), "reciprocal")


@pytest.mark.parametrize("analyse", [build_definedness_condition, validate_expression, encode_proposition])
def test_unregistered_operation_is_rejected(analyse):
    with pytest.raises(InvalidIrError, match="not registered"):
        analyse(ir.make_boolean("eq", ir.make_numeric("reciprocal", ONE), ONE))


@pytest.mark.parametrize("analyse", [validate_expression, encode_proposition])
def test_variable_outside_its_binder_is_rejected(analyse):
    x, y = ir.make_variable("x", NUMBER), ir.make_variable("y", NUMBER)
    first = ir.make_boolean("forall", ir.make_lambda(x, ir.make_boolean("eq", x, x)))
    second = ir.make_boolean("forall", ir.make_lambda(y, ir.make_boolean("eq", y, x)))
    with pytest.raises(InvalidIrError, match="`x` is out of scope"):
        analyse(ir.make_boolean("and", first, second))


@pytest.mark.parametrize(
    ("node", "message"),
    [
        (ir.make_numeric("add", ONE, ir.TRUE), "signature of `add`"),
        (ir.make_numeric("add", ONE), "signature of `add`"),
        (ir.make_boolean("eq", ONE, Node("list", VECTOR)), "signature of `eq`"),
        (Node("list", VECTOR, [ir.TRUE]), "arguments of `list`"),
        (ir.make_numeric("given", ir.make_numeric("div", ONE, ir.make_number(0))), "no enclosing `let`"),
    ],
)
def test_ill_formed_node_is_rejected(node, message):
    with pytest.raises(InvalidIrError, match=message):
        validate_expression(node)


@pytest.mark.parametrize("in_prelude", [False, True])
def test_definitions_with_one_name_are_rejected(in_prelude):
    functions = [Function("f", (), in_prelude, source_name, ir.TRUE) for source_name in ("f", "_f")]
    with pytest.raises(InvalidIrError, match="two different definitions"):
        collect_declarations([Claim(None, ir.TRUE, ir.TRUE, None, dict.fromkeys(functions), set())])
