"""The abstract syntax tree of the notation."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

from leanbridge.errors import SourceError
from leanbridge.source_text import Text


class Numeral(NamedTuple):
    """`mantissa * 10^exponent`, with every digit of the source. `is_truncated` marks a trailing `...`."""

    mantissa: int
    exponent: int = 0
    is_truncated: bool = False


@dataclass(slots=True, eq=False)
class AstNode:
    """One expression, which spans `origin.value[start:end]`.

    | kind | args | value |
    | --- | --- | --- |
    | `number`, `string`, `truth`, `name` | | a `Numeral`, the text, a bool, the name |
    | `neg`, `pos`, `not`, `~` | the operand | |
    | `+ - * / // % @ ^ .. & | and or implies iff` | both operands | the operator's spelling |
    | `compare` | the chain's operands | its operators |
    | `±` | center, tolerance | |
    | `if` | condition, then, else | |
    | `call` | the arguments | the function's name |
    | `method` | the receiver (a value, or a module such as `np.linalg`), then the arguments | the name after the dot |
    | `apply` | any other expression that is called, then the arguments | |
    | `lambda` | the body, then the default values | a `Parameter` for each parameter |
    | `assign` | a pattern, its value, and the rest of the body of a `def` | |
    | `starred` | the operand of `*`, as an argument or an element | |
    | `index` | the collection, then one index, `slice` or `ellipsis` for each axis | |
    | `slice` | start, stop, step, each possibly `omitted` | |
    | `field` | a row, an array or a module | the name after the dot |
    | `list`, `tuple`, `set`, `dict` | the elements (those of a `dict` are tuples); a tuple has any length | |
    | `comprehension` | the body, then `for` and `where` clauses | `list`, `set`, `dict` or `bare` |
    | `for`, `where` | pattern and domain; the condition | |
    | `import` | (only as the body of a `Definition`) | the full name, such as `numpy.linalg.inv` |
    | `invalid` | (only as the body of a `Definition` whose error is already collected) | |
    | `unpack` | the pattern and the value (`Module` makes it a name's body) | the name, and the value's `Binding` |
    """

    kind: str
    args: Sequence[AstNode]
    value: Any
    origin: Text
    start: int
    end: int
    is_parenthesized: bool = False
    is_unordered: bool = False  # set by the compiler on a collection whose order cannot affect any value
    has_matrix_operand: bool = False  # set by the compiler on a `**`, which must not be shown as a matrix power

    @property
    def text(self) -> str:
        """The source text, on one line."""
        return " ".join(self.origin.value[self.start : self.end].split())

    def contains_node(self, other: AstNode) -> bool:
        """Whether the source text of `other` is part of this node's."""
        return other.origin is self.origin and self.start <= other.start < self.end

    def make_error(self, message: str) -> SourceError:
        """An error at this expression."""
        return self.origin.make_error(message, self.start, self.end)


class Parameter(NamedTuple):
    """A function's parameter. Only the prelude has annotations."""

    name: str
    annotation: str | None = None
    default: AstNode | None = None


@dataclass(slots=True, eq=False)
class Definition:
    """One definition of a `let` block. For a constant, `parameters` is `None`, and `name` may be a pattern."""

    name: AstNode
    parameters: Sequence[Parameter] | None
    body: AstNode


# For each operator that binds less tightly than `=`, the index of the operand that comes first in the source.
_LEFTMOST_OPERAND = {"and": 0, "or": 0, "implies": 0, "iff": 0, "if": 1}


def split_keyword_argument(argument: AstNode) -> tuple[str, AstNode] | None:
    """The name and the value of an argument that starts with `name =`, which the parser reads as a comparison."""
    if argument.is_parenthesized:
        return None
    if argument.kind == "compare":
        name, *operands = argument.args
        if argument.value[0] != "=" or name.kind != "name" or name.is_parenthesized:
            return None
        if len(operands) == 1:
            return name.value, operands[0]
        return name.value, replace(argument, args=operands, value=argument.value[1:], start=operands[0].start)
    index = _LEFTMOST_OPERAND.get(argument.kind)
    if index is None or (keyword := split_keyword_argument(argument.args[index])) is None:
        return None
    operands = [*argument.args[:index], keyword[1], *argument.args[index + 1 :]]
    return keyword[0], replace(argument, args=operands, start=keyword[1].start)


def walk_syntax(node: AstNode) -> Iterator[AstNode]:
    """Yield `node` and all nodes below it."""
    stack = [node]
    while stack:
        yield (current := stack.pop())
        stack += current.args


def get_pattern_names(pattern: AstNode) -> Sequence[AstNode]:
    """The `name` nodes that a `for` clause's pattern binds."""
    return [pattern] if pattern.kind == "name" else [name for each in pattern.args for name in get_pattern_names(each)]
