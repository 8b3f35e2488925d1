"""The definitions that a statement makes and imports, and the prelude.

The prelude defines built-in functions in the notation, once for both the evaluator and Lean. There, a parameter may be
annotated `number`, `vector`, `matrix`, `list` or `law`, and a function of one or two numbers broadcasts over arrays.
`require(condition, reason, value)` is undefined unless `condition` holds. `assume_defined(reason, value)` has no
definedness condition, for that reason. Names that start with `_` are private.
"""

from collections.abc import Container, Iterable, Sequence
from dataclasses import dataclass, field, replace
from functools import cache
from pathlib import Path

from leanbridge.source_text import Text
from leanbridge.syntax.ast import AstNode, Definition, Parameter, get_pattern_names
from leanbridge.syntax.parser import parse_definitions

# The Python modules that need no `import` line.
DEFAULT_ALIASES = frozendict(
    {name: name for name in ("numpy", "scipy", "math", "itertools")},
    np="numpy",
    linalg="numpy.linalg",
    special="scipy.special",
    stats="scipy.stats",
)


@dataclass(slots=True, eq=False)
class Binding:
    """A definition, and the module in which the names of its body are resolved."""

    definition: Definition
    module: Module
    group: tuple[Binding, ...] = ()  # the functions with which it is mutually recursive, itself included

    @property
    def name(self) -> str:
        """The defined name."""
        return str(self.definition.name.value)

    @property
    def parameters(self) -> Sequence[Parameter]:
        """The parameters, of which a constant has none."""
        return self.definition.parameters or ()

    def invalidate(self) -> None:
        """Make each use of this definition a `FollowOnError`."""
        self.definition = Definition(self.definition.name, None, replace(self.definition.name, kind="invalid"))


@dataclass(slots=True, eq=False)
class Module:
    """A statement's own definitions, and those that its `uses` import."""

    own: dict[str, Binding] = field(default_factory=dict)
    imported: dict[str, Binding] = field(default_factory=dict)
    is_prelude: bool = False
    aliases: dict[str, AstNode] = field(default_factory=dict)  # the `import` node of each name that a line imports

    def add_definitions(self, definitions: Iterable[Definition]) -> None:
        """Raises `SourceError` for a name that is defined twice."""
        for definition in definitions:
            name = definition.name.value
            if definition.name.kind != "name":
                self.add_definitions(self._expand_pattern(definition))
                continue
            is_import = definition.body.kind == "import"
            first = self.own[name].definition.name if name in self.own else self.aliases.get(name)
            if first and not (is_import and first.value == definition.body.value and first.kind == "import"):
                line = first.origin.get_position(first.start).line
                raise definition.name.make_error(f"`{name}` is already defined on line {line}")
            if is_import:
                self.aliases[name] = definition.body
            else:
                self.own[name] = Binding(definition, self)

    def _expand_pattern(self, definition: Definition) -> list[Definition]:
        """A definition for each name in `a, b = value`. They share one anonymous constant for the value."""
        pattern, value = definition.name, definition.body
        names = [name for name in get_pattern_names(pattern) if name.value != "_"]
        stem = "_".join(name.value for name in get_pattern_names(pattern))
        shared = Binding(Definition(replace(pattern, value=stem), None, value), self)
        return [
            Definition(name, None, replace(value, kind="unpack", args=(pattern, value), value=(name.value, shared)))
            for name in names
        ]

    def find_binding(self, name: str) -> Binding | None:
        """The definition that `name` refers to, or `None` if it is native, an alias or unknown."""
        if name in self.aliases:
            return None
        binding = self.own.get(name) or self.imported.get(name)
        return binding if binding or name.startswith("_") else load_prelude().own.get(name)

    def get_qualified_name(self, syntax: AstNode, local_names: Container[str]) -> str | None:
        """The full name of the module or member that a `name` or `field` node names, or a `call` or `method` calls."""
        if syntax.kind in ("field", "method"):
            receiver = syntax.args[0]
            prefix = receiver.kind in ("name", "field") and self.get_qualified_name(receiver, local_names)
            return f"{prefix}.{syntax.value}" if prefix else None
        if syntax.kind not in ("name", "call") or syntax.value in local_names:
            return None
        if alias := self.aliases.get(syntax.value):
            return str(alias.value)
        return None if self.find_binding(syntax.value) else DEFAULT_ALIASES.get(syntax.value)


@cache
def load_prelude() -> Module:
    """The built-in functions that are written in the notation."""
    module = Module(is_prelude=True)
    for path in sorted(Path(__file__).with_name("prelude").glob("*.txt")):
        module.add_definitions(
            parse_definitions(Text.from_string(path.read_text("utf-8"), "prelude"), allow_annotations=True)
        )
    return module
