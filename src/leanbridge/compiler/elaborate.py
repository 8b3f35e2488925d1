"""Type inference: translate one AST node to typed IR."""

from collections.abc import Callable
from dataclasses import replace
from functools import reduce

from leanbridge import ir
from leanbridge.compiler import attributes, dictionaries, operators
from leanbridge.compiler.broadcasting import broadcast_operation
from leanbridge.compiler.builtins import BINDERS, BUILTINS, CONSTANTS, call_builtin
from leanbridge.compiler.builtins.higher_order import KEYWORD_PARAMETERS, build_ordering
from leanbridge.compiler.builtins.registry import OMITTED, check_argument_count
from leanbridge.compiler.closures import create_closure
from leanbridge.compiler.coercion import check_comparable, convert_to_list, expect_numeric, read_cells, unify_nodes
from leanbridge.compiler.comparisons import elaborate_chain
from leanbridge.compiler.comprehensions import bind_pattern, elaborate_comprehension
from leanbridge.compiler.context import Argument, Callee, Closure, Context
from leanbridge.compiler.indexing import elaborate_subscripts
from leanbridge.compiler.masks import elaborate_bitwise
from leanbridge.compiler.module import Binding
from leanbridge.compiler.names import NATIVE_NAMES, is_known_name, make_unknown_name_error
from leanbridge.compiler.optimization import elaborate_optimum, has_infinite_domain
from leanbridge.compiler.quantifiers import NUMBER_SETS
from leanbridge.errors import FollowOnError
from leanbridge.ir import Node
from leanbridge.ir.types import BOOL, NUMBER, STRING, VECTOR, Type, make_list_type
from leanbridge.syntax.ast import AstNode, get_pattern_names, split_keyword_argument, walk_syntax


def elaborate_expression(syntax: AstNode, context: Context) -> Node:
    """The IR of an expression. Its `source` is set for error messages."""
    node = _RULES[syntax.kind](syntax, context)
    if syntax.is_unordered and node.type.kind == "dict":
        node = dictionaries.build_view(node, "keys")
    return _set_source(node, syntax)


def _set_source(node: Node, syntax: AstNode) -> Node:
    if node.source is None and node.op != "var":
        node.source = syntax
    return node


def _elaborate_number(syntax: AstNode, _: Context) -> Node:
    if syntax.value.is_truncated:
        raise syntax.make_error("a figure that ends in `...` is allowed only on the right of `≈`, with no `±`")
    return Node("number", NUMBER, (), syntax.value)


def _resolve_name(reference: AstNode, context: Context) -> Argument:
    """What a plain or qualified name denotes. A constant that names a function is that function."""
    if qualified_name := context.get_qualified_name(reference):
        return attributes.resolve_qualified_name(qualified_name, reference)
    name = reference.value
    if (found := context.local_names.get(name) or context.module.find_binding(name)) is None:
        if not is_known_name(name, context.module):
            raise make_unknown_name_error(reference, context.module, context.local_names)
        return CONSTANTS[name]() if name in CONSTANTS else name
    if isinstance(found, Binding) and found.definition.parameters is None:
        target = resolve_function(found.definition.body, context.enter_module(found.module))
        return target or context.compiler.build_call(found, (), reference, context)
    return found


def resolve_function(syntax: AstNode, context: Context) -> Callee | None:
    """The function that `syntax` denotes: a name, a `lambda`, or a call of a definition whose body is a `lambda`."""
    if syntax.kind == "lambda":
        return create_closure(syntax, context)
    if _is_reference(syntax, context):
        found = _resolve_name(syntax, context)
        return None if isinstance(found, Node) else found
    if syntax.kind != "call" or syntax.value in context.local_names:
        return None
    factory = context.module.find_binding(syntax.value)
    if not factory or factory.definition.body.kind != "lambda" or factory.definition.parameters is None:
        return None
    arguments, _ = _match_arguments(factory, syntax, context)
    check_argument_count(factory.name, len(factory.parameters), len(arguments), syntax)
    omitted = range(len(arguments), len(factory.parameters))
    arguments += [elaborate_default_argument(factory, index, syntax, context) for index in omitted]
    names = tuple(parameter.name for parameter in factory.parameters)
    return Closure(factory.definition.body, factory.module, names, tuple(arguments))


def _elaborate_application(syntax: AstNode, context: Context) -> Node:
    function, *arguments = syntax.args
    if not (callee := resolve_function(function, context)):
        raise syntax.make_error(f"`{function.text[:80]}` is not a function; a product needs an operator: write `)*(`")
    return elaborate_call(callee, replace(syntax, kind="call", args=arguments, value=function.text[:80]), context)


def _elaborate_unpacked_name(syntax: AstNode, context: Context) -> Node:
    name, shared = syntax.value

    def select_component(value: Node) -> Node:
        reference = replace(syntax, kind="name", args=(), value=name)
        return bind_pattern(syntax.args[0], value, context, lambda inner: inner.elaborate_value(reference))[0]

    return ir.make_let(context.compiler.build_call(shared, (), syntax, context), select_component)


def _elaborate_assignment(syntax: AstNode, context: Context) -> Node:
    pattern, value, body = syntax.args
    if pattern.kind == "name" and (function := resolve_function(value, context)):
        mentioned = {node.value for node in walk_syntax(value) if node.kind in ("name", "call")}
        for target in (node.args[0] for node in walk_syntax(syntax) if node.kind == "assign"):
            if names := [name.value for name in get_pattern_names(target) if name.value in mentioned]:
                raise target.make_error(f"`{names[0]}` is assigned after a `lambda` has captured it: use another name")
        return context.bind_names({pattern.value: function}).elaborate_value(body)
    return ir.make_let(
        context.elaborate_value(value),
        lambda shared: bind_pattern(pattern, shared, context, lambda inner: inner.elaborate_value(body))[0],
    )


def _elaborate_ordering(name: str, call: AstNode, context: Context) -> Node | None:
    """A call of `min`, `max` or `sorted` on one collection with `key` or `reverse`, or `None` for any other call."""
    keywords = dict(split_keyword_argument(argument) or ("", argument) for argument in call.args[1:])
    if not keywords or len(keywords) < len(call.args) - 1 or not keywords.keys() <= KEYWORD_PARAMETERS[name]:
        return None
    collection = context.elaborate_value(call.args[0])
    key = resolve_function(keywords["key"], context) if "key" in keywords else None
    if "key" in keywords and not key:
        raise keywords["key"].make_error("`key` needs the name of a function, or a `lambda`")
    reverse = context.elaborate_boolean(keywords["reverse"]) if "reverse" in keywords else None
    return build_ordering(name, collection, key, reverse, call, context)


def _expand_starred_argument(callee: Callee, call: AstNode, index: int, context: Context) -> Node:
    """A call whose argument at `index` is `*value`. A list must fill the callee's required parameters."""
    starred = call.args[index]
    value = context.elaborate_value(starred.args[0])
    if value.type.kind == "tuple" or value.op == "list":
        count = len(value.args if value.op == "list" else value.type.arguments)
    elif isinstance(callee, str) or any(parameter.default for parameter in callee.parameters):
        raise starred.make_error(f"`{starred.text[:80]}` needs a tuple here, so that the number of arguments is known")
    else:
        count = len(callee.parameters) - len(call.args) + 1
    names = [replace(starred, kind="name", args=(), value=f"*{index + each}") for each in range(count)]
    expanded = replace(call, args=[*call.args[:index], *names, *call.args[index + 1 :]])
    pattern = replace(starred, kind="tuple", args=names)
    return ir.make_let(
        value, lambda x: bind_pattern(pattern, x, context, lambda inner: elaborate_call(callee, expanded, inner))[0]
    )


def _is_reference(syntax: AstNode, context: Context) -> bool:
    return syntax.kind == "name" or (syntax.kind == "field" and bool(context.get_qualified_name(syntax)))


def _elaborate_field(syntax: AstNode, context: Context) -> Node:
    if _is_reference(syntax, context):
        return _elaborate_name(syntax, context)
    return attributes.elaborate_attribute(syntax, context)


def _elaborate_method(syntax: AstNode, context: Context) -> Node:
    if context.get_qualified_name(syntax):
        call = replace(syntax, kind="call", args=syntax.args[1:], value=f"{syntax.args[0].text}.{syntax.value}")
        return elaborate_call(_resolve_name(syntax, context), call, context)
    if syntax.value in dictionaries.METHODS and (value := context.elaborate_value(syntax.args[0])).type.kind == "dict":
        return dictionaries.elaborate_method(value, syntax, context)
    return attributes.elaborate_method(syntax, context)


def _raise_follow_on_error(_: AstNode, __: Context) -> Node:
    raise FollowOnError


def _refuse_syntax(reason: str) -> Callable[[AstNode, Context], Node]:
    def raise_error(syntax: AstNode, _: Context) -> Node:
        raise syntax.make_error(f"`{syntax.text[:80]}` {reason}")

    return raise_error


def _elaborate_name(syntax: AstNode, context: Context) -> Node:
    found = _resolve_name(syntax, context)
    if isinstance(found, Node):
        return found
    if found in NUMBER_SETS:
        raise syntax.make_error(
            f"`{found}` is infinite: it can be the domain of `all`, `any`, `min` or `max`, or follow `in`"
        )
    raise syntax.make_error(f"`{syntax.text}` is a function: call it, or pass it to another function")


def elaborate_call(callee: Argument, call: AstNode, context: Context) -> Node:
    """Call `callee` on the positional and keyword arguments `call.args`."""
    if isinstance(callee, Node):
        advice = f"; for a product write `{call.value}*(...)`" if callee.type is NUMBER else ""
        raise call.make_error(f"`{call.value}` is {callee.type.describe()}, not a function{advice}")
    for index, argument in enumerate(call.args):
        if argument.kind == "starred":
            return _expand_starred_argument(callee, call, index, context)
    if callee in KEYWORD_PARAMETERS and (ordering := _elaborate_ordering(str(callee), call, context)):
        return ordering
    dictionaries.mark_unordered_argument(call, context)
    is_binder = len(call.args) == 1 and call.args[0].kind == "comprehension" and call.args[0].value == "bare"
    if isinstance(callee, str) and is_binder and callee in BINDERS:
        return BINDERS[callee](call.args[0], context)
    if callee in ("min", "max") and is_binder and has_infinite_domain(call.args[0], context):
        return elaborate_optimum(callee, call.args[0], context)
    arguments, keyword_arguments = _match_arguments(callee, call, context)
    if isinstance(callee, str):
        return call_builtin(callee, arguments, call, context, **keyword_arguments)
    return context.compiler.build_call(callee, arguments, call, context)


def _match_arguments(callee: Callee, call: AstNode, context: Context) -> tuple[list[Argument], dict[str, Node]]:
    """The arguments in the order of the callee's parameters, and those for its keyword-only parameters."""
    keyword_only: list[str]
    is_array_function = isinstance(callee, str) and callee in BUILTINS and BUILTINS[callee].is_array_function
    if not isinstance(callee, str):
        parameters, keyword_only = [parameter.name for parameter in callee.parameters], []
    else:
        builtin = BUILTINS.get(callee)
        parameters, keyword_only = ([*builtin.parameters], [*builtin.keyword_parameters]) if builtin else ([], [])
    takes_comparisons = context.module.is_prelude or not (isinstance(callee, str) or callee.module.is_prelude)
    positional: dict[int, Argument] = {}
    keywords: dict[str, Node] = {}
    for index, syntax in enumerate(call.args):
        name, value = split_keyword_argument(syntax) or ("", syntax)
        if name in keyword_only and name not in keywords:
            keywords[name] = attributes.elaborate_array_argument(name, value, context)
            continue
        if name in parameters:
            index, syntax = parameters.index(name), value
        if index in positional or name in keywords:
            raise syntax.make_error(f"`{call.value}` gets its argument `{name or parameters[index]}` twice")
        if name and name not in parameters:
            may_compare = takes_comparisons or (is_array_function and index == 0 and name not in NATIVE_NAMES)
            is_comparison = may_compare and (name in context.local_names or is_known_name(name, context.module))
            if not is_comparison:
                known = ", ".join([*parameters, *keyword_only])
                raise syntax.make_error(f"`{call.value}` has no parameter `{name}`; it has {known}")
        if is_array_function:
            parameter = parameters[min(index, len(parameters) - 1)]
            positional[index] = attributes.elaborate_array_argument(parameter, syntax, context)
        else:
            positional[index] = _elaborate_argument(callee, syntax, context)
    for index in range(max(positional, default=0)):
        if index not in positional:
            positional[index] = elaborate_default_argument(callee, index, call, context)
    return [positional[index] for index in sorted(positional)], keywords


def _elaborate_argument(callee: Callee, syntax: AstNode, context: Context) -> Argument:
    if function := resolve_function(syntax, context):
        return function
    if callee == "law" and _get_collection_kind(syntax) == "dict":  # here, the weights of a repeated key add up
        pairs = read_cells(_elaborate_elements(syntax, context))
        return _set_source(ir.make_coercion(pairs, Type("dict", pairs.type.arguments)), syntax)
    return context.elaborate_value(syntax)


def elaborate_default_argument(callee: Callee, index: int, call: AstNode, context: Context) -> Argument:
    """The value of the parameter at `index`, which `call` omits."""
    if isinstance(callee, str):
        if BUILTINS[callee].is_array_function and index >= BUILTINS[callee].required_count:
            return OMITTED
        raise call.make_error(f"`{callee}` needs its argument `{BUILTINS[callee].parameters[index]}`")
    parameter = callee.parameters[index]
    if parameter.default is None:
        raise call.make_error(f"`{callee.name}` needs its argument `{parameter.name}`")
    scope = context.enter_module(callee.module)
    if isinstance(callee, Closure):
        scope = scope.bind_names(dict(zip(callee.names, callee.captures, strict=True)))
    return _elaborate_argument(callee, parameter.default, scope)


def _elaborate_conditional(syntax: AstNode, context: Context) -> Node:
    condition = context.elaborate_boolean(syntax.args[0])
    branches, common = unify_nodes([*map(context.elaborate_value, syntax.args[1:])], syntax, "both branches of `if`")
    return Node("if", common, (condition, *branches))


def _get_collection_kind(syntax: AstNode) -> str:
    return str(syntax.value) if syntax.kind == "comprehension" else syntax.kind


def _elaborate_elements(syntax: AstNode, context: Context) -> Node:
    """The list of the elements of a collection literal or a comprehension."""
    if syntax.kind == "comprehension":
        if syntax.value in ("set", "dict"):
            dictionaries.mark_unordered_domains(syntax)
        return elaborate_comprehension(syntax, context)
    if any(element.kind == "starred" for element in syntax.args):
        parts = [
            convert_to_list(context.elaborate_value(element.args[0]), element)
            if element.kind == "starred"
            else _elaborate_elements(replace(syntax, args=[element]), context)
            for element in syntax.args
        ]
        lists, common = unify_nodes(parts, syntax, "the entries of a collection")
        return reduce(lambda first, second: Node("concat", common, (first, second)), lists)
    values = [context.elaborate_value(element) for element in syntax.args]
    elements, common = unify_nodes(values, syntax, "the entries of a collection")
    return Node("list", make_list_type(common), elements)


def _elaborate_collection(syntax: AstNode, context: Context) -> Node:
    """Sets and dictionaries are built in a canonical form, so that list equality compares them."""
    kind, elements = _get_collection_kind(syntax), _elaborate_elements(syntax, context)
    if kind in ("list", "bare"):
        return elements
    elements = read_cells(elements)
    check_comparable(elements.type, syntax)
    if kind == "set":
        return Node("to_set", Type("set", elements.type.arguments), (elements,))
    pairs = _set_source(context.call_prelude("_dictionary", syntax, elements), syntax)
    return ir.make_coercion(pairs, Type("dict", pairs.type.arguments))


def _elaborate_tuple(syntax: AstNode, context: Context) -> Node:
    if len(syntax.args) < 2:
        return attributes.elaborate_short_tuple(syntax, context)
    components = [context.elaborate_value(component) for component in syntax.args]
    return Node("tuple", Type("tuple", tuple(component.type for component in components)), components)


def _elaborate_inclusive_range(syntax: AstNode, context: Context) -> Node:
    first, last = map(context.elaborate_number, syntax.args)
    literal = ir.get_integer_literal(last)
    stop = ir.make_numeric("add", last, ir.make_number(1)) if literal is None else ir.make_number(literal + 1)
    return Node("range", VECTOR, (first, stop))


def _elaborate_connective(syntax: AstNode, context: Context) -> Node:
    return Node(syntax.kind, BOOL, [context.elaborate_boolean(operand) for operand in syntax.args])


def _elaborate_matrix_product(syntax: AstNode, context: Context) -> Node:
    left, right = (context.elaborate_value(operand) for operand in syntax.args)
    return operators.build_matrix_product(context, syntax, left, right)


def _elaborate_index(syntax: AstNode, context: Context) -> Node:
    target = context.elaborate_value(syntax.args[0])
    if target.type.kind == "dict":
        return dictionaries.elaborate_lookup(target, syntax.args[1:], syntax, context)
    return elaborate_subscripts(target, syntax.args[1:], context)


def _elaborate_comparison(syntax: AstNode, context: Context) -> Node:
    if syntax.value[-1] in ("in", "not in"):
        dictionaries.mark_unordered(syntax.args[-1])
    return elaborate_chain(syntax, context)


_RULES: dict[str, Callable[[AstNode, Context], Node]] = {
    **dict.fromkeys(operators.ARITHMETIC_OPS, operators.elaborate_arithmetic),
    **dict.fromkeys(["not", "and", "or", "implies", "iff"], _elaborate_connective),
    **dict.fromkeys(["list", "set", "dict", "comprehension"], _elaborate_collection),
    "number": _elaborate_number,
    "string": lambda syntax, _: Node("string", STRING, (), syntax.value),
    "truth": lambda syntax, _: Node("bool", BOOL, (), syntax.value),
    "data": lambda syntax, _: Node("table", syntax.value.type, (), syntax.value),
    "name": _elaborate_name,
    "call": lambda syntax, context: elaborate_call(_resolve_name(syntax, context), syntax, context),
    "method": _elaborate_method,
    **dict.fromkeys(["&", "|", "~"], elaborate_bitwise),
    "invalid": _raise_follow_on_error,
    "assign": _elaborate_assignment,
    "apply": _elaborate_application,
    "unpack": _elaborate_unpacked_name,
    "lambda": _refuse_syntax("is a function: call it, or pass it to another function"),
    "starred": _refuse_syntax("is allowed only as an argument, or in a list or a set"),
    **dict.fromkeys(["ellipsis", "slice"], _refuse_syntax("is allowed only as an index of an array")),
    "neg": lambda syntax, context: broadcast_operation("neg", [context.elaborate_value(syntax.args[0])], syntax),
    "pos": lambda syntax, context: expect_numeric(context.elaborate_value(syntax.args[0]), syntax),
    "^": operators.elaborate_power,
    "@": _elaborate_matrix_product,
    "..": _elaborate_inclusive_range,
    "compare": _elaborate_comparison,
    "if": _elaborate_conditional,
    "tuple": _elaborate_tuple,
    "index": _elaborate_index,
    "field": _elaborate_field,
}
