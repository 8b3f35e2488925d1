"""Compile claims, and instantiate each function once for each list of argument types that reaches it."""

import threading
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import chain

from leanbridge import limits
from leanbridge.compiler.broadcasting import broadcast_arrays
from leanbridge.compiler.builtins.registry import call_builtin, check_argument_count, expect_values
from leanbridge.compiler.closures import (
    Signature,
    bind_values,
    create_parameter,
    flatten_values,
    get_signature,
    inline_call,
)
from leanbridge.compiler.coercion import (
    convert_node,
    convert_to_list,
    expect_numeric,
    expect_type,
    get_mask_advice,
    make_type_error,
    read_cells,
)
from leanbridge.compiler.context import Argument, Callee, Closure, Context
from leanbridge.compiler.elaborate import (
    elaborate_call,
    elaborate_default_argument,
    elaborate_expression,
    resolve_function,
)
from leanbridge.compiler.generated import mangle_type
from leanbridge.compiler.module import Binding, Module, load_prelude
from leanbridge.compiler.mutual_recursion import merge_functions
from leanbridge.compiler.recursion import choose_measure, merge_law_outcomes
from leanbridge.compiler.vacuity import InhabitanceBuilder
from leanbridge.errors import ErrorCollector, FatalSourceError, SourceError
from leanbridge.ir import Claim, Function, InvalidIrError, Node
from leanbridge.ir.definedness import build_definedness_condition
from leanbridge.ir.types import BOOL, BOTTOM, MATRIX, NUMBER, VECTOR, Type, join_types, make_law_type
from leanbridge.ir.validator import validate_expression
from leanbridge.syntax.ast import AstNode, walk_syntax

type Instances = dict[tuple[Binding, Signature], Function]
_ANNOTATED_TYPES = {"number": NUMBER, "vector": VECTOR, "matrix": MATRIX}
_COMMON_RESULT_TYPES = (NUMBER, BOOL, VECTOR, MATRIX, make_law_type(NUMBER))
_MAX_INFERENCE_ROUNDS = 8
_MAX_GROUP_INSTANCES = 64
_PENDING_INSTANCE_WEIGHT = 50  # an instance that is being inferred occupies the stack, so it counts for more
_UNKNOWN_RESULT_TYPE = "the result type of this function cannot be inferred"
_prelude_instances: Instances = {}
_prelude_lock = threading.RLock()


@dataclass(slots=True)
class _PendingInstance:
    """A function whose body is being inferred, with the result type that is assumed for its recursive calls."""

    function: Function
    signature: Signature
    result_type: Type
    is_recursive: bool = False


@dataclass(slots=True)
class _PendingGroup:
    """Mutually recursive functions whose bodies are being inferred."""

    default_type: Type  # assumed for a member that has no base case
    result_types: dict[tuple[Binding, Signature], Type] = field(default_factory=dict)
    members: Instances = field(default_factory=dict)


class _WidenSignature(Exception):
    """A recursive call passes a nonempty list for a parameter that was `[]`, so inference restarts."""

    def __init__(self, binding: Binding, signature: Signature) -> None:
        self.binding, self.signature = binding, signature


class Program:
    """The function instances that one statement reaches.

    Programs that share `instances` compile faster, but may give two functions one name, so they only find errors.
    """

    def __init__(self, module: Module, instances: Instances) -> None:
        self.module = module
        self._instances = instances
        self._pending: dict[Binding, _PendingInstance] = {}
        self._pending_groups: dict[Binding, _PendingGroup] = {}  # by the group's first member
        self._outlined_functions: dict[tuple[str, Signature], Function] = {}
        self._inlined_count = 0
        self._names: set[str] = set()
        self._inhabitance = InhabitanceBuilder(lambda stem: self._allocate_name(stem, ""))

    elaborate_expression = staticmethod(elaborate_expression)
    elaborate_call = staticmethod(elaborate_call)

    def compile_expression(self, syntax: AstNode) -> Claim:
        """Compile an expression of any type."""
        owner, self._inlined_count = Function("", (), False), 0
        body = elaborate_expression(syntax, Context(self, self.module, owner, {}))
        _validate_body(body, (), syntax)
        inhabited = self._inhabitance.build_condition(body, owner)
        return Claim(syntax, body, build_definedness_condition(body), inhabited, owner.calls, owner.features)

    def compile_claim(self, name: str, syntax: AstNode) -> Claim:
        """Compile an expression that must be a truth value."""
        claim = self.compile_expression(syntax)
        if claim.body.type is not BOOL:
            advice = get_mask_advice(claim.body) or " such as `... = 5`"
            raise syntax.make_error(f"the claim `{name}` is {claim.body.type.describe()}, not a truth value{advice}")
        return claim

    def check_constants(self, errors: ErrorCollector) -> None:
        """Collect the type errors of constants that no claim reaches."""
        context = Context(self, self.module, Function("", (), False), {})
        for binding in self.module.own.values():
            with errors:
                if binding.definition.parameters is None and not resolve_function(binding.definition.body, context):
                    self.build_call(binding, (), binding.definition.name, context)

    def build_call(self, callee: Callee, arguments: Sequence[Argument], call: AstNode, context: Context) -> Node:
        """Call a definition or a native function."""
        if isinstance(callee, str):
            return call_builtin(callee, arguments, call, context)
        parameters = callee.parameters
        check_argument_count(callee.name, len(parameters), len(arguments), call)
        omitted = range(len(arguments), len(parameters))
        arguments = [*arguments, *(elaborate_default_argument(callee, index, call, context) for index in omitted)]
        if isinstance(callee, Closure):
            self._inlined_count += 1
            if self._inlined_count > limits.MAX_FUNCTION_INSTANCES:
                raise _make_limit_error(call, "`lambda` calls")
            return inline_call(callee, arguments, context)
        if not callee.module.is_prelude:
            return self._call_instance(callee, arguments, call, context)
        values = expect_values(arguments, call)
        if 0 < len(values) <= 2 and all(parameter.annotation == "number" for parameter in parameters):
            arrays = [expect_numeric(value, call) for value in values]
            return broadcast_arrays(
                lambda *numbers: self._call_instance(callee, numbers, call, context), arrays, context
            )
        converted = [_apply_annotation(value, p.annotation, call) for value, p in zip(values, parameters, strict=True)]
        return self._call_instance(callee, converted, call, context)

    def build_outlined_call(
        self, stem: str, arguments: Mapping[str, Argument], build_body: Callable[..., Node], context: Context
    ) -> Node:
        """`build_body(a context, *arguments)`, as a call of a new definition whose name starts with `stem`."""
        signature = get_signature([*arguments.values()])
        if any(self._reaches_recursion(entry, context.owner) for entry in signature):
            return bind_values(
                arguments, context, lambda inner: build_body(inner, *map(inner.local_names.get, arguments))
            )
        if not (function := self._outlined_functions.get((stem, signature))):
            parameters = list(map(create_parameter, arguments, signature, strict=True))
            function = Function("", list(flatten_values(parameters)), False, stem)
            function.body = build_body(Context(self, context.module, function, {}), *parameters)
            validate_expression(function.body, function.parameters)
            function.domain = build_definedness_condition(function.body)
            function.name = self._allocate_name("_".join([stem, *_get_callee_names(signature)]), "")
            self._outlined_functions[stem, signature] = function
        context.owner.calls[function] = None
        context.owner.features |= function.features
        return Node("call", function.body.type, list(flatten_values([*arguments.values()])), function)

    def _reaches_recursion(self, entry: Type | Callee, owner: Function) -> bool:
        """Whether `entry` may call `owner` or its group, which only the body of `owner` itself can."""
        if not isinstance(entry, Closure):
            return isinstance(entry, Binding) and bool(entry.group) and entry.group[0] in self._pending_groups
        names = {member.name for first in self._pending_groups for member in first.group}
        return _calls_any(entry.syntax, names | {owner.source_name})

    def _call_instance(self, binding: Binding, arguments: Sequence[Argument], call: AstNode, context: Context) -> Node:
        signature = get_signature(arguments)
        pending = self._pending.get(binding)
        is_self_call = pending is not None and pending.function is context.owner
        # A function reaches another instance of itself through a `lambda` argument, or in the prelude at a lower rank.
        is_other_instance = binding.module.is_prelude or not binding.definition.body.contains_node(call)
        if pending and is_self_call and (not is_other_instance or signature == pending.signature):
            _check_recursive_call(binding, pending.signature, signature, call)
            function, result_type, pending.is_recursive = pending.function, pending.result_type, True
        elif binding.group and (group := self._pending_groups.get(binding.group[0])):
            if context.owner not in group.members.values():
                raise call.make_error(f"circular definition: `{binding.name}` reaches itself through another function")
            function = self._infer_member(group, binding, signature)
            result_type = group.result_types[binding, signature]
        else:
            function = self._get_instance(binding, signature, call)
            result_type = function.body.type
            context.owner.calls[function] = None
            context.owner.features |= function.features
        values = flatten_values(arguments)
        converted = [convert_node(value, p.type) for value, p in zip(values, function.parameters, strict=True)]
        return Node("call", result_type, converted, function)

    def _get_instance(self, binding: Binding, signature: Signature, call: AstNode) -> Function:
        instances = _prelude_instances if binding.module.is_prelude else self._instances
        if existing := instances.get((binding, signature)):
            return existing
        if binding.group:
            return self._instantiate_group(binding, signature)
        if not binding.module.is_prelude:
            return instances.setdefault((binding, signature), self._instantiate_function(binding, signature, call))
        try:
            with _prelude_lock:
                return instances.setdefault((binding, signature), self._instantiate_function(binding, signature, call))
        except SourceError:
            types = " and ".join(each.describe() for each in signature if isinstance(each, Type))
            raise call.make_error(f"`{call.text[:80]}` does not work on {types}") from None

    def _instantiate_function(self, binding: Binding, signature: Signature, call: AstNode) -> Function:
        outer, name = self._pending.get(binding), binding.definition.name.value
        if outer and outer.signature == signature:
            raise call.make_error(f"circular definition: `{name}` reaches itself through another function")
        if outer and len(self._names) + _PENDING_INSTANCE_WEIGHT * len(self._pending) > limits.MAX_FUNCTION_INSTANCES:
            raise FatalSourceError(f"`{name}` is called at an unbounded number of types", call.make_error("").position)
        if len(self._names) > limits.MAX_FUNCTION_INSTANCES:
            raise _make_limit_error(call, "typed definitions")
        try:
            function = self._infer_function(binding, signature)
        except _WidenSignature as widened:
            if widened.binding is not binding:
                raise
            return self._get_instance(binding, widened.signature, call)
        finally:
            self._pending.pop(binding, None)
            if outer:
                self._pending[binding] = outer
        if function.measure_index is not None:
            function.body = merge_law_outcomes(function.body)
        _complete_function(function, self._name_instance(binding, signature), binding)
        return function

    def _instantiate_group(self, binding: Binding, signature: Signature) -> Function:
        """Instantiate a function together with those that it is mutually recursive with."""
        try:
            members = self._infer_group(binding, signature)
        finally:
            del self._pending_groups[binding.group[0]]
        merged = merge_functions(list(members.values()), binding.definition.name)
        stem = "_".join(dict.fromkeys(member.name for member, _ in members))
        _complete_function(merged, self._allocate_name(stem, ""), binding)
        for key, function in members.items():
            if key not in self._instances:
                _complete_function(function, self._name_instance(*key), key[0])
                self._instances[key] = function
        return self._instances[binding, signature]

    def _infer_group(self, binding: Binding, signature: Signature) -> Instances:
        """Elaborate the members that `binding` reaches, until each assumed result type is the inferred one."""
        errors: list[SourceError] = []
        for default_type in _COMMON_RESULT_TYPES:
            group = self._pending_groups[binding.group[0]] = _PendingGroup(default_type)
            try:
                for _ in range(_MAX_INFERENCE_ROUNDS):
                    assumed_types, group.members = dict(group.result_types), {}
                    self._infer_member(group, binding, signature)
                    if group.result_types == assumed_types:
                        return group.members
            except SourceError as error:
                errors.append(error)
        raise errors[0] if errors else binding.definition.name.make_error(_UNKNOWN_RESULT_TYPE)

    def _infer_member(self, group: _PendingGroup, binding: Binding, signature: Signature) -> Function:
        key = (binding, signature)
        if key not in group.members:
            if len(group.members) >= _MAX_GROUP_INSTANCES:
                raise binding.definition.name.make_error(
                    f"more than the limit of {_MAX_GROUP_INSTANCES} typed definitions call each other"
                )
            local_names = _create_parameters(binding, signature)
            function = Function("", list(flatten_values([*local_names.values()])), False, binding.name)
            group.members[key] = function
            if key not in group.result_types:
                group.result_types[key] = next(self._infer_base_types(binding, local_names), group.default_type)
            context = Context(self, binding.module, function, local_names)
            function.body = elaborate_expression(binding.definition.body, context)
            group.result_types[key] = function.body.type
        return group.members[key]

    def _infer_function(self, binding: Binding, signature: Signature) -> Function:
        """Elaborate a body. For a recursive one, iterate until the assumed result type is the inferred one."""
        definition, local_names = binding.definition, _create_parameters(binding, signature)
        parameters = list(flatten_values([*local_names.values()]))
        errors: list[SourceError] = []
        for result_type in chain(self._infer_base_types(binding, local_names), _COMMON_RESULT_TYPES):
            for _ in range(_MAX_INFERENCE_ROUNDS):
                function = Function("", parameters, binding.module.is_prelude, definition.name.value)
                pending = self._pending[binding] = _PendingInstance(function, signature, result_type)
                try:
                    context = Context(self, binding.module, function, local_names)
                    function.body = elaborate_expression(definition.body, context)
                except SourceError as error:
                    if not pending.is_recursive:
                        raise
                    errors.append(error)
                    break
                if not pending.is_recursive:
                    return function
                if function.body.type is result_type:
                    choose_measure(function, definition.name)
                    return function
                result_type = function.body.type
        raise errors[0] if errors else definition.name.make_error(_UNKNOWN_RESULT_TYPE)

    def _infer_base_types(self, binding: Binding, local_names: dict[str, Argument]) -> Iterator[Type]:
        """The types of the base cases of a recursive function."""
        body, names = binding.definition.body, {each.name for each in binding.group or [binding]}
        branches = [body]
        while branches:
            branch = branches.pop()
            if branch.kind == "if":
                branches += branch.args[:0:-1]
            elif branch.kind == "assign" and _calls_any(branch, names):
                branches += _list_branches(branch)
            elif branch.kind == "call" and branch.value == "require" and binding.module.is_prelude:
                branches.append(branch.args[2])
            elif branch is not body and not _calls_any(branch, names) and _calls_any(body, names):
                yield elaborate_expression(
                    branch, Context(self, binding.module, Function("", (), False), local_names)
                ).type

    def _name_instance(self, binding: Binding, signature: Signature) -> str:
        """The definition's name, with a suffix that distinguishes this instance."""
        name: str = binding.definition.name.value
        if binding.module.is_prelude:
            pairs = zip(binding.definition.parameters or (), signature, strict=True)
            types = [each for p, each in pairs if p.annotation not in _ANNOTATED_TYPES and isinstance(each, Type)]
            prime = "'" if name[1:] in load_prelude().own else ""
            return "_".join([name.lstrip("_") + prime, *map(mangle_type, types)])
        return self._allocate_name(
            "_".join([name, *_get_callee_names(signature)]), name if binding.definition.name.kind == "name" else ""
        )

    def _allocate_name(self, stem: str, defined_name: str) -> str:
        """An unused name. Of the names that the module defines, it can only be `defined_name`."""
        name, count = stem, 1
        while name in self._names or (name != defined_name and name in self.module.own):
            count += 1
            name = f"{stem}_{count}"
        self._names.add(name)
        return name


def _get_callee_names(signature: Signature) -> list[str]:
    callees = [each for each in signature if not isinstance(each, Type)]
    return [each.rpartition(".")[2] if isinstance(each, str) else each.name for each in callees]


def _make_limit_error(call: AstNode, noun: str) -> SourceError:
    message = f"the statement needs more than the limit of {limits.MAX_FUNCTION_INSTANCES:,} {noun}"
    return FatalSourceError(message, call.make_error("").position)


def _create_parameters(binding: Binding, signature: Signature) -> dict[str, Argument]:
    pairs = zip(binding.parameters, signature, strict=True)
    return {parameter.name: create_parameter(parameter.name, entry) for parameter, entry in pairs}


def _complete_function(function: Function, name: str, binding: Binding) -> None:
    _validate_body(function.body, function.parameters, binding.definition.name)
    function.domain, function.name = build_definedness_condition(function.body), name


def _validate_body(body: Node, parameters: Sequence[Node], syntax: AstNode) -> None:
    try:
        validate_expression(body, parameters)
    except InvalidIrError as error:
        raise syntax.make_error(f"internal error in the compiler: {error}") from None


def _list_branches(body: AstNode) -> list[AstNode]:
    """The alternatives of the first `if` in the body of a `def`, each with the assignments above it."""
    if body.kind == "assign":
        return [replace(body, args=[*body.args[:2], branch]) for branch in _list_branches(body.args[2])]
    return list(body.args[:0:-1]) if body.kind == "if" else []


def _calls_any(syntax: AstNode, function_names: set[str]) -> bool:
    return any(node.kind == "call" and node.value in function_names for node in walk_syntax(syntax))


def _check_recursive_call(binding: Binding, declared: Signature, actual: Signature, call: AstNode) -> None:
    joined: list[Type | Callee] = []
    for old, new in zip(declared, actual, strict=True):
        common = (
            join_types(old, new) if isinstance(old, Type) and isinstance(new, Type) else old if old == new else None
        )
        if common is None:
            raise call.make_error(
                "a function must call itself with arguments of the same types, and the same functions"
            )
        joined.append(common)
    if tuple(joined) != declared:
        raise _WidenSignature(binding, tuple(joined))


def _apply_annotation(value: Node, annotation: str | None, call: AstNode) -> Node:
    if annotation in _ANNOTATED_TYPES:
        return expect_type(value, _ANNOTATED_TYPES[annotation], call)
    if annotation == "law" and value.type.kind != "law":
        raise make_type_error(value, "a finite law", call)
    if annotation == "list":
        value = convert_to_list(value, call)
        return convert_node(value, VECTOR) if value.type.element is BOTTOM else value
    return read_cells(value)
