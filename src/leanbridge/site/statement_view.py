"""A statement's typeset claims and definitions, and the data flow from its inputs."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cached_property

from markupsafe import Markup

from leanbridge.compiler.module import Binding, Module
from leanbridge.compiler.names import is_known_name
from leanbridge.compiler.statement import CompiledStatement, compile_statement
from leanbridge.prose.quotations import Quotation, collect_quotations
from leanbridge.results import ClaimResult
from leanbridge.site import mathml
from leanbridge.site.catalogue import Entry
from leanbridge.site.typeset.typesetter import Typesetter
from leanbridge.sources.model import WrittenClaim
from leanbridge.syntax.ast import AstNode


@dataclass(slots=True)
class DefinitionView:
    """A typeset input, data file, `let` definition, or definition imported through `uses`."""

    name: str
    markup: str
    dependencies: list[Binding]
    is_constant: bool
    shadows_builtin: bool
    origin: Entry | None  # the statement that it is imported from


@dataclass(slots=True)
class ClaimView:
    """A typeset claim with its result."""

    written: WrittenClaim
    result: ClaimResult
    markup: str
    dependencies: list[Binding]
    anchor: str


@dataclass(eq=False)
class StatementView:
    """The claims and definitions of an entry. An invalid statement has none."""

    entry: Entry
    compiled: CompiledStatement | None
    module: Module
    claims: dict[str, ClaimView] = field(default_factory=dict)
    definitions: dict[Binding, DefinitionView] = field(default_factory=dict)  # in topological order

    def add_definition(self, binding: Binding) -> None:
        """Typeset `binding` and its mutually recursive group, after the definitions that they depend on."""
        if binding in self.definitions:
            return
        group, typesetter = binding.group or (binding,), Typesetter(binding.module)
        markups = [typesetter.typeset_definition(member.definition) for member in group]
        is_own = binding.module is self.module
        dependencies = [each for each in typesetter.referenced_bindings if each not in group] if is_own else []
        for dependency in dependencies:
            self.add_definition(dependency)
        file = binding.definition.name.origin.file
        origin = None if is_own else next((e for e in self.entry.depends_on if e.statement.id.file is file), None)
        for member, markup in zip(group, markups, strict=True):
            is_constant, shadows_builtin = member.definition.parameters is None, is_known_name(member.name, Module())
            self.definitions[member] = DefinitionView(
                member.name, markup, dependencies, is_constant, shadows_builtin, origin
            )

    @cached_property
    def quotations(self) -> dict[str, Quotation]:
        """The values and claims that the prose can quote."""
        if not self.compiled:
            return {}
        return collect_quotations(
            self.entry.statement, [(written, claim.syntax) for written, claim in self.compiled.claims]
        )

    def render_quotation(self, quotation: Quotation) -> Markup:
        """Render `quotation` as inline MathML."""
        if quotation.kind == "claim":
            return mathml.to_html(self.claims[quotation.name].markup, display=False)
        syntax = quotation.figure or self.module.own[quotation.name].definition.body
        return render_inline_math(self.module, syntax, approximate=quotation.approximate)

    def render_proved_value(self, name: str) -> Markup | None:
        """Render the value of the constant `name`, if a proved claim states it."""
        quotation = self.quotations.get(name)
        if quotation and quotation.kind == "figure" and self.claims[quotation.name].result.status == "proved":
            return self.render_quotation(quotation)
        return None

    @cached_property
    def data_flow(self) -> DataFlow:
        """The claims that depend on the inputs, and the intermediate definitions."""
        names = {assignment.name.value for assignment in self.entry.statement.inputs}
        inputs = {binding for name, binding in self.module.own.items() if name in names}
        flow, input_dependent = DataFlow(), set(inputs)
        for binding, view in self.definitions.items():
            if input_dependent.intersection(view.dependencies):
                input_dependent.add(binding)
        for claim in self.claims.values():
            (flow.results if input_dependent.intersection(claim.dependencies) else flow.other_claims).append(claim)
        relevant = input_dependent.union(*(claim.dependencies for claim in flow.results))
        for binding, view in reversed(self.definitions.items()):
            if binding in relevant:
                relevant.update(view.dependencies)
        for binding, view in self.definitions.items():
            if binding in relevant and binding not in inputs:
                (flow.calculated if view.dependencies else flow.fixed).append(view)
                if view.is_constant and binding in input_dependent:
                    flow.varying_constants.append(view.name)
        return flow

    @property
    def definitions_by_origin(self) -> dict[Entry | None, list[DefinitionView]]:
        """The definitions grouped by the statement that declares them, with this statement's last."""
        groups: dict[Entry | None, list[DefinitionView]] = {}
        distinct = {(view.origin, view.markup): view for view in self.definitions.values()}  # `a, b = ...` only once
        for view in sorted(distinct.values(), key=lambda view: view.origin is None):
            groups.setdefault(view.origin, []).append(view)
        return groups

    def format_names(self, bindings: Iterable[Binding]) -> str:
        """Join the names of `bindings` with commas."""
        return ", ".join(binding.definition.name.value for binding in bindings)


def build_statement_view(entry: Entry) -> StatementView:
    """Compile the statement of `entry`, and typeset its definitions and claims."""
    if not entry.checked.resolved or entry.result.errors:
        return StatementView(entry, None, Module())
    compiled = compile_statement(entry.checked.resolved)
    view = StatementView(entry, compiled, compiled.program.module)
    for binding in view.module.own.values():
        view.add_definition(binding)
    for number, ((written, claim), result) in enumerate(zip(compiled.claims, entry.result.claims, strict=True), 1):
        typesetter = Typesetter(view.module)
        markup = typesetter.typeset_expression(claim.syntax)
        dependencies, anchor = list(typesetter.referenced_bindings), make_anchor("claim", result.name, number)
        view.claims[result.name] = ClaimView(written, result, markup, dependencies, anchor)
        for binding in dependencies:
            view.add_definition(binding)
    return view


@dataclass(slots=True)
class DataFlow:
    """The claims that depend on the inputs (`results`), and their `calculated` and `fixed` definitions."""

    calculated: list[DefinitionView] = field(default_factory=list)
    fixed: list[DefinitionView] = field(default_factory=list)
    varying_constants: list[str] = field(default_factory=list)  # the constants that depend on the inputs
    results: list[ClaimView] = field(default_factory=list)
    other_claims: list[ClaimView] = field(default_factory=list)


def render_inline_math(module: Module, value: AstNode, *, approximate: bool) -> Markup:
    """Render `value` as inline MathML."""
    prefix = mathml.make_text("≈ ") if approximate else ""
    return mathml.to_html(prefix + Typesetter(module).typeset_expression(value), display=False)


def make_anchor(kind: str, name: str, number: int) -> str:
    """Return an HTML id. It contains `name` if that is a plain identifier, and otherwise `number`."""
    is_plain = name.isascii() and name.replace("_", "").replace(".", "").replace("-", "").isalnum()
    return f"{kind}-{name}" if is_plain else f"{kind}{number}"
