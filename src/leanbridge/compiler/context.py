"""The environment in which one expression is elaborated."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, ClassVar, Protocol

from leanbridge.compiler.coercion import expect_type
from leanbridge.compiler.module import Binding, Module, load_prelude
from leanbridge.ir import Function, Node
from leanbridge.ir.types import BOOL, NUMBER
from leanbridge.syntax.ast import AstNode, Parameter

type Callee = Binding | Closure | str  # a definition, a `lambda`, or the name of a native function
type Argument = Node | Callee


@dataclass(frozen=True, slots=True)
class Closure:
    """A `lambda` node, and the local names that it captures."""

    syntax: AstNode
    module: Module
    names: tuple[str, ...]
    captures: tuple[Any, ...]  # the `Argument` of each name, or in a signature its type
    name: ClassVar[str] = "lambda"

    @property
    def parameters(self) -> Sequence[Parameter]:
        """The parameters of the `lambda`."""
        return list(self.syntax.value)


class Compiler(Protocol):
    """The entry points through which the modules of the elaborator recurse."""

    def elaborate_expression(self, syntax: AstNode, context: Context) -> Node:
        """Translate an expression to IR."""

    def elaborate_call(self, callee: Callee, call: AstNode, context: Context) -> Node:
        """Call a function on the arguments `call.args`, of which a method's receiver is the first."""

    def build_call(self, callee: Callee, arguments: Sequence[Argument], call: AstNode, context: Context) -> Node:
        """Call a function on elaborated arguments. Errors are reported at `call`."""

    def build_outlined_call(
        self, stem: str, arguments: Mapping[str, Argument], build_body: Callable[..., Node], context: Context
    ) -> Node:
        """`build_body(a context, *arguments)`, as a call of a new definition whose name starts with `stem`."""


@dataclass(slots=True)
class Context:
    """The names in scope, and the function (or claim) whose body is being elaborated."""

    compiler: Compiler
    module: Module
    owner: Function
    local_names: Mapping[str, Argument]

    def elaborate_value(self, syntax: AstNode) -> Node:
        """Elaborate an expression of any type."""
        return self.compiler.elaborate_expression(syntax, self)

    def elaborate_number(self, syntax: AstNode) -> Node:
        """Elaborate an expression that must be a number."""
        return expect_type(self.compiler.elaborate_expression(syntax, self), NUMBER, syntax)

    def elaborate_boolean(self, syntax: AstNode) -> Node:
        """Elaborate an expression that must be a truth value."""
        return expect_type(self.compiler.elaborate_expression(syntax, self), BOOL, syntax)

    def call_prelude(self, name: str, call: AstNode, *arguments: Node) -> Node:
        """Call a function of the prelude, even if a definition shadows `name`."""
        return self.compiler.build_call(load_prelude().own[name], arguments, call, self)

    def bind_names(self, names: Mapping[str, Argument]) -> Context:
        """This context with `names` added to the local ones."""
        return Context(self.compiler, self.module, self.owner, {**self.local_names, **names})

    def enter_module(self, module: Module) -> Context:
        """The context at the top level of `module`, with the same owner."""
        return Context(self.compiler, module, self.owner, {})

    def get_native_name(self, syntax: AstNode) -> str | None:
        """The name in a `name` node, unless a definition or a local variable has it."""
        is_name = syntax.kind == "name"
        if is_name and syntax.value not in self.local_names and not self.module.find_binding(syntax.value):
            return None if syntax.value in self.module.aliases else str(syntax.value)
        return None

    def get_qualified_name(self, syntax: AstNode) -> str | None:
        """The full name, such as `numpy.linalg.inv`, if `syntax` names a Python module or a member of one."""
        return self.module.get_qualified_name(syntax, self.local_names)
