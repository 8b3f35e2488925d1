"""Compile a statement: its inputs, data and definitions become a module, and its claims become IR."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial
from weakref import WeakKeyDictionary

from leanbridge.compiler.module import Module
from leanbridge.compiler.names import NameChecker
from leanbridge.compiler.program import Instances, Program
from leanbridge.errors import ErrorCollector, FollowOnError, SourceError
from leanbridge.ir import Claim
from leanbridge.library.resolved import ResolvedStatement, build_dependency_error
from leanbridge.recursion import retry_if_stack_is_small
from leanbridge.source_text import Text
from leanbridge.sources import files
from leanbridge.sources.model import DataDeclaration, Statement, WrittenClaim
from leanbridge.syntax.ast import AstNode, Definition
from leanbridge.syntax.parser import parse_definitions, parse_expression
lazy from leanbridge.sources.csv_reader import parse_table

# The module of each statement that another uses, or why it is invalid.
_dependency_modules: WeakKeyDictionary[ResolvedStatement, Module | SourceError] = WeakKeyDictionary()


@dataclass(frozen=True, slots=True)
class CompiledStatement:
    """The IR of each claim, beside the claim as written."""

    resolved: ResolvedStatement
    program: Program
    claims: list[tuple[WrittenClaim, Claim]]


def compile_statement(resolved: ResolvedStatement, *, claims: bool = True) -> CompiledStatement:
    """Parse and type-check a statement (without `claims`, only its definitions). Raises `SourceError`."""
    if not all(dependency in _dependency_modules for dependency in resolved.uses):
        _compile_dependencies(resolved)
    return _compile_module(resolved, resolved.statement.claims if claims else [], {})


def _compile_dependencies(resolved: ResolvedStatement) -> None:
    shared_instances: Instances = {}
    for dependency in resolved.compute_closure()[:-1]:
        if dependency not in _dependency_modules:
            outcome: Module | SourceError
            try:
                outcome = _compile_module(dependency, dependency.statement.claims, shared_instances).program.module
            except SourceError as error:
                outcome = SourceError(error.message, error.position)  # a traceback would keep the key alive
            _dependency_modules.setdefault(dependency, outcome)  # another thread may have been first


def _compile_module(resolved: ResolvedStatement, claims: list[WrittenClaim], instances: Instances) -> CompiledStatement:
    statement, module = resolved.statement, Module()
    origins: dict[str, str] = {}
    for id_, dependency in zip(statement.uses, resolved.uses, strict=True):
        imported = _dependency_modules[dependency]
        if isinstance(imported, SourceError):
            raise build_dependency_error(id_, imported)
        for name, binding in imported.own.items():
            if module.imported.setdefault(name, binding) is not binding:
                raise id_.make_error(f"`{origins[name]}` and `{id_.value}` both define `{name}`")
            origins[name] = id_.value
    errors, program, compiled = ErrorCollector(), Program(module, instances), []
    names = NameChecker(module, errors)
    try:
        _add_definitions(module, resolved, errors)
        names.check_definitions()
        for claim in claims:
            with errors:
                syntax = parse_expression(claim.claim)
                try:
                    compiled.append((claim, program.compile_claim(claim.name.value, syntax)))
                except SourceError, FollowOnError:
                    names.check_expression(syntax)  # it finds each unknown name, which is worth a pass only now
                    raise
        program.check_constants(errors)
    except RecursionError:
        retry_if_stack_is_small()
        message = "an expression here is too long or too deeply nested"
        errors.add_error((statement.let or statement.id).make_error(message, 0, 1))
    errors.raise_errors()
    return CompiledStatement(resolved, program, compiled)


def find_notation_errors(statement: Statement, *, syntax_only: bool) -> list[SourceError]:
    """The errors in the notation of a statement that was read in part. Only `syntax_only` allows `uses` and `data`."""
    errors = ErrorCollector()
    try:
        if syntax_only:
            for text in [*(entry.value for entry in statement.inputs), *(claim.claim for claim in statement.claims)]:
                with errors:
                    parse_expression(text)
            if statement.let:
                parse_definitions(statement.let, errors=errors)
            errors.raise_errors()
        else:
            compile_statement(ResolvedStatement(statement))
    except SourceError as error:
        return error.list_errors()
    return []


def _add_definitions(module: Module, resolved: ResolvedStatement, errors: ErrorCollector) -> None:
    statement, definitions = resolved.statement, []

    def define_name(text: Text, parse_body: Callable[[], AstNode]) -> None:
        with errors:
            name = _parse_name(text)
            definitions.append(definition := Definition(name, None, replace(name, kind="invalid")))
            definition.body = parse_body()

    def parse_data(source: DataDeclaration) -> AstNode:
        file = resolved.data[source.name.value]
        table = parse_table(files.decode_text(file.content, file.path), source.options)
        return AstNode("data", (), table, source.name, 0, len(source.name.value))

    for entry in statement.inputs:
        value, override = entry.value, resolved.overrides.get(entry.name.value)
        if override is not None:
            value = Text.from_string(override, f"--set {entry.name.value}")
        define_name(entry.name, partial(parse_expression, value))
    for source in statement.data:
        define_name(source.name, partial(parse_data, source))
    definitions += parse_definitions(statement.let, errors=errors) if statement.let else []
    for definition in sorted(definitions, key=lambda each: each.body.kind == "invalid"):
        if definition.body.kind != "invalid" or definition.name.value not in module.own:
            with errors:
                module.add_definitions([definition])


def _parse_name(text: Text) -> AstNode:
    try:
        name = parse_expression(text)
    except SourceError:
        name = None
    if name is None or name.kind != "name":
        raise text.make_error(f"`{text.value}` cannot be a name: use letters, digits and `_`, and no keyword")
    return name
