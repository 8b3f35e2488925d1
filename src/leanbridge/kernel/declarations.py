"""The Lean definitions and the theorem of each verdict, still as IR."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cache

from leanbridge import ir
from leanbridge.ir import Claim, Function, InvalidIrError, Node
from leanbridge.ir.types import Type, erase_type
from leanbridge.kernel.names import to_lean_name


@dataclass(frozen=True, slots=True, eq=False)
class Declaration:
    """One Lean `def`: a function, or its definedness condition."""

    function: Function
    is_domain: bool
    body: Node


def collect_declarations(claims: Iterable[Claim]) -> list[Declaration]:
    """The definitions that `claims` need, each after those that it mentions. Raises `InvalidIrError` at a clash."""
    functions_by_name: dict[tuple[bool, str], Function] = {}
    for function in ir.find_reachable_functions({callee: None for claim in claims for callee in claim.calls}):
        earlier = functions_by_name.setdefault((function.in_prelude, to_lean_name(function.name)), function)
        if earlier is not function and not _is_same_prelude_function(earlier, function):
            raise InvalidIrError(f"two different definitions have the Lean name `{function.name}`")
    return [
        declaration
        for function in functions_by_name.values()
        for declaration in (_declare_cached_function if function.in_prelude else _declare_function)(function)
    ]


def _is_same_prelude_function(first: Function, second: Function) -> bool:
    """Instances of one prelude definition at types with one representation, such as the rows of two data files."""
    first_types, second_types = ([erase_type(node.type) for node in each.parameters] for each in (first, second))
    return first.in_prelude and first.source_name == second.source_name and first_types == second_types


def _declare_function(function: Function) -> Sequence[Declaration]:
    bodies = {False: function.body} if function.domain is ir.TRUE else {False: function.body, True: function.domain}
    if (index := function.measure_index) is not None:
        bodies = {is_domain: _build_recursion(function, index, body, is_domain) for is_domain, body in bodies.items()}
    return [Declaration(function, is_domain, body) for is_domain, body in bodies.items()]


_declare_cached_function = cache(_declare_function)


def _build_recursion(function: Function, measure_index: int, body: Node, is_domain: bool) -> Node:
    """`recurse measure (fun self arguments => body) arguments`, with the arguments as one tuple."""

    def pack_arguments(values: Sequence[Node]) -> Node:
        return values[0] if len(values) == 1 else Node("tuple", Type("tuple", tuple(v.type for v in values)), values)

    parameters = function.parameters
    arguments = pack_arguments(parameters)
    variable = ir.make_variable("_".join(parameter.data for parameter in parameters), arguments.type)
    projections = {
        parameter: variable if len(parameters) == 1 else ir.make_projection(variable, index)
        for index, parameter in enumerate(parameters)
    }
    self_name = "defined" if is_domain else to_lean_name(function.name)
    self_variable = ir.make_variable(self_name, Type("function", (arguments.type, body.type)))

    def find_replacement(node: Node) -> Node | None:
        if node.op == ("defined" if is_domain else "call") and node.data is function:
            rewritten = [ir.rewrite_nodes(arg, find_replacement) for arg in node.args]
            return Node("apply", node.type, (self_variable, pack_arguments(rewritten)))
        return projections.get(node)

    measure = ir.make_lambda(variable, projections[parameters[measure_index]])
    step = ir.make_lambda(self_variable, ir.make_lambda(variable, ir.rewrite_nodes(body, find_replacement)))
    return Node("recurse", body.type, (measure, step, arguments))


def build_verdict_proposition(claim: Claim, verdict: str) -> Node:
    """The proposition whose proof gives `claim` that verdict."""
    match verdict:
        case "undefined":
            return ir.make_boolean("not", claim.domain)
        case "refuted":
            conclusion = ir.make_boolean("not", claim.body)
        case "vacuous":
            conclusion = ir.make_boolean("not", claim.inhabited or ir.TRUE)
        case "proved":
            conclusion = ir.make_boolean("and", claim.inhabited, claim.body) if claim.inhabited else claim.body
        case _:
            raise InvalidIrError(f"the verdict `{verdict}` has no theorem")
    return conclusion if claim.domain is ir.TRUE else ir.make_boolean("and", claim.domain, conclusion)
