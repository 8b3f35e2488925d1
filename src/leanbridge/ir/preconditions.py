"""The rules that say when an operation has a value. Each `Operation` names one.

A rule takes a node and the definedness condition of each of its arguments, and returns that of the node.
"""

from collections.abc import Callable
from functools import reduce

from leanbridge.ir.nodes import (
    PENDING,
    TRUE,
    Function,
    InvalidIrError,
    Node,
    get_integer_literal,
    make_boolean,
    make_conjunction,
    make_element_lambda,
    make_lambda,
    make_map,
    make_number,
    make_numeric,
    make_projection,
)
from leanbridge.ir.types import BOOL, make_list_type

type Precondition = Callable[..., Node]
ZERO = make_number(0)


def require_arguments(_: Node, *conditions: Node) -> Node:
    """The rule of a total operation: all its arguments are defined."""
    result = TRUE
    for condition in reversed(conditions):
        if condition is not TRUE:
            result = make_conjunction(condition, result)
    return result


def require_nothing(*_: Node) -> Node:
    """The rule of an operation that always has a value. Its arguments are not analysed."""
    return TRUE


def require_that(build_condition: Callable[..., Node]) -> Precondition:
    """The rule of a partial operation: its arguments are defined, and `build_condition(*args)` holds."""
    return lambda node, *conditions: make_conjunction(require_arguments(node, *conditions), build_condition(*node.args))


# Conditions on arguments that are defined. Each is `TRUE` where the arguments' form implies it.


def is_nonzero(value: Node) -> Node:
    """`value != 0`."""
    return TRUE if value.op == "number" and value.data.mantissa else make_boolean("ne", value, ZERO)


def is_nonnegative(value: Node) -> Node:
    """`0 <= value`."""
    return TRUE if value.op == "number" else make_boolean("le", ZERO, value)


def is_positive(value: Node) -> Node:
    """`0 < value`."""
    return make_boolean("lt", ZERO, value)


def _is_always_integer(value: Node) -> bool:
    if value.op in ("add", "sub", "mul", "neg", "given", "assume"):
        return all(map(_is_always_integer, value.args))
    is_integer_op = value.op in ("len", "count", "floor", "floor_div", "argmax", "cast")
    return is_integer_op or get_integer_literal(value) is not None


def are_integers(*values: Node) -> Node:
    """Each of `values` is an integer."""
    conditions = (TRUE if _is_always_integer(value) else make_boolean("is_int", value) for value in values)
    return reduce(make_conjunction, conditions, TRUE)


def _build_length(elements: Node) -> Node:
    while elements.op in ("map", "zip_with", "mat_vec", "given", "assume", "coerce", "let"):
        elements = elements.args[1 if elements.op == "let" else 0]
    return make_number(len(elements.args)) if elements.op == "list" else make_numeric("len", elements)


def is_nonempty(elements: Node) -> Node:
    """The list has an element."""
    length = _build_length(elements)
    return TRUE if get_integer_literal(length) else is_positive(length)


def have_equal_lengths(first: Node, second: Node) -> Node:
    """The two lists have the same length."""
    left, right = _build_length(first), _build_length(second)
    return TRUE if left.op == right.op == "number" and left.data == right.data else make_boolean("eq", left, right)


def has_matching_width(rows: Node, vector: Node) -> Node:
    """Each row has the length of `vector`."""
    return make_boolean("has_width", rows, _build_length(vector))


def is_rectangular(rows: Node) -> Node:
    """Each row has the length of the first."""
    return has_matching_width(rows, Node("item", rows.type.element, (rows, ZERO)))


def is_probability_table(table: Node) -> Node:
    """The weights of the (outcome, weight) pairs are nonnegative and sum to 1."""
    is_valid_weight = make_element_lambda(table, lambda pair: make_boolean("le", ZERO, make_projection(pair, 1)))
    total = make_numeric("sum", make_map(table, lambda pair: make_projection(pair, 1)))
    return make_conjunction(make_boolean("all", table, is_valid_weight), make_boolean("eq", total, make_number(1)))


def are_slice_bounds(_: Node, start: Node, stop: Node, step: Node) -> Node:
    """The bounds that are present are integers, and `step` is a nonzero integer."""
    return make_conjunction(are_integers(*start.args, *stop.args, step), is_nonzero(step))


# The rules of calls, and of operations that do not evaluate each argument exactly once.


def _guard_condition(guard: Node, condition: Node) -> Node:
    return TRUE if condition is TRUE else make_boolean("implies", guard, condition)


def _quantify_condition(op: str, variable: Node, condition: Node, *domain: Node) -> Node:
    return TRUE if condition is TRUE else make_boolean(op, *domain, make_lambda(variable, condition))


def require_call(node: Node, *conditions: Node) -> Node:
    """The arguments are in the callee's domain, and a recursive call decreases the measure."""
    callee: Function = node.data
    condition = require_arguments(node, *conditions)
    if callee.domain is TRUE:
        return condition
    if callee.domain is PENDING:
        if (index := callee.measure_index) is None:
            raise InvalidIrError("a recursive call has no measure")
        condition = make_conjunction(condition, make_boolean("descends", node.args[index], callee.parameters[index]))
    return make_conjunction(condition, Node("defined", BOOL, node.args, callee))


def require_second_if_true(node: Node, first: Node, second: Node) -> Node:
    """`and` and `implies` reach their second operand only where the first is true."""
    return make_conjunction(first, _guard_condition(node.args[0], second))


def require_second_if_false(node: Node, first: Node, second: Node) -> Node:
    """`or` reaches its second operand only where the first is false."""
    return make_conjunction(first, _guard_condition(make_boolean("not", node.args[0]), second))


def require_selected_branch(node: Node, test: Node, then: Node, otherwise: Node) -> Node:
    """`if` reaches one branch."""
    negated_test = make_boolean("not", node.args[0])
    branches = make_conjunction(_guard_condition(node.args[0], then), _guard_condition(negated_test, otherwise))
    return make_conjunction(test, branches)


def require_stated_condition(node: Node, condition: Node, value: Node) -> Node:
    """The condition of a `require` node holds."""
    return make_conjunction(condition, make_conjunction(node.args[0], value))


def require_body_on_list(node: Node, elements: Node, body: Node) -> Node:
    """The `lambda` is defined on each element of the list."""
    return make_conjunction(elements, _quantify_condition("all", node.args[1].args[0], body, node.args[0]))


def require_body_on_support(node: Node, law: Node, body: Node) -> Node:
    """The `lambda` is defined on each outcome of nonzero probability."""
    support = Node("support", make_list_type(node.args[0].type.element), (node.args[0],))
    return make_conjunction(law, _quantify_condition("all", node.args[1].args[0], body, support))


def require_body_everywhere(node: Node, body: Node) -> Node:
    """The `lambda` is defined on its variable's whole type."""
    return _quantify_condition("forall", node.args[0].args[0], body)


def require_body_on_pairs(node: Node, first: Node, second: Node, body: Node) -> Node:
    """The lists have equal lengths, and the `lambda` is defined on each pair of corresponding elements."""
    left, right, function = node.args
    shapes = make_conjunction(make_conjunction(first, second), have_equal_lengths(left, right))
    if body is TRUE:
        return shapes
    outer_variable, inner_function = function.args
    is_defined = make_lambda(outer_variable, make_lambda(inner_function.args[0], body))
    flags = Node("zip_with", make_list_type(BOOL), (left, right, is_defined))
    return make_conjunction(shapes, make_boolean("all", flags, make_element_lambda(flags, lambda x: x, "defined")))


def require_differentiable(node: Node, body: Node, point: Node) -> Node:
    """The function is defined in a neighbourhood of the point, and differentiable there."""
    function = node.args[0]
    return make_conjunction(point, make_boolean("differentiable", make_lambda(function.args[0], body), *node.args))


def require_integrable(node: Node, body: Node, lower: Node, upper: Node) -> Node:
    """The bounds are in order, and the function is defined and Riemann integrable between them."""
    function, start, stop = node.args
    variable = function.args[0]
    is_inside = make_conjunction(make_boolean("le", start, variable), make_boolean("le", variable, stop))
    is_defined_inside = _quantify_condition("forall", variable, _guard_condition(is_inside, body))
    conditions = [lower, upper, make_boolean("le", start, stop), is_defined_inside]
    return make_conjunction(reduce(make_conjunction, conditions), make_boolean("integrable", *node.args))


def require_solution(node: Node, size: Node, constraint: Node, body: Node) -> Node:
    """The constraint is defined at every point, the body wherever that holds, and the optimum or root exists."""
    (point, is_feasible), (body_point, _) = node.args[1].args, node.args[2].args
    if point is not body_point:
        raise InvalidIrError(f"the constraint and the body of `{node.op}` bind different variables")
    has_size = make_boolean("eq", make_numeric("len", point), node.args[0])
    is_defined = _guard_condition(has_size, make_conjunction(constraint, _guard_condition(is_feasible, body)))
    conditions = [size, _quantify_condition("forall", point, is_defined), make_boolean(f"has_{node.op}", *node.args)]
    return reduce(make_conjunction, conditions)
