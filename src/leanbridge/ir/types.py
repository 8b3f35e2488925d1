"""The types of the notation. They are interned, so `is` compares them."""

from functools import cache
from typing import Any, NamedTuple

_INTERNED_TYPES: dict[tuple[Any, ...], Type] = {}


class Column(NamedTuple):
    """A column of a data file: its index among the row's numeric or string cells, or why it cannot be read."""

    name: str
    is_numeric: bool
    cell_index: int
    error: str | None = None


class Type:
    """A type constructor (`kind`), its type arguments, and the columns of a data row."""

    __slots__ = ("arguments", "columns", "kind")
    kind: str
    arguments: tuple[Type, ...]
    columns: tuple[Column, ...]

    def __new__(cls, kind: str, arguments: tuple[Type, ...] = (), columns: tuple[Column, ...] = ()) -> Type:
        key = (kind, arguments, columns)
        if interned := _INTERNED_TYPES.get(key):
            return interned
        instance = super().__new__(cls)
        instance.kind, instance.arguments, instance.columns = key
        return _INTERNED_TYPES.setdefault(key, instance)

    @property
    def element(self) -> Type:
        """The type of a collection's elements, a law's outcomes or a cell's content."""
        return self.arguments[0]

    @property
    def rank(self) -> int:
        """The number of nested lists: 1 for a vector, 2 for a matrix."""
        return 1 + self.element.rank if self.kind == "list" else 0

    def contains_kind(self, kind: str) -> bool:
        """Whether this type, or a type argument at any depth, has `kind`."""
        return self.kind == kind or any(argument.contains_kind(kind) for argument in self.arguments)

    def describe(self, *, plural: bool = False) -> str:
        """The type in words, for error messages."""
        noun = _NOUNS.get(self.kind, self.kind) + ("s" if plural else "")
        if self.kind == "tuple":
            noun += f" ({', '.join(argument.describe() for argument in self.arguments)})"
        elif self.arguments and self.kind in ("list", "set", "law") and self.element is not BOTTOM:
            noun += f" of {self.element.describe(plural=True)}"
        return noun if plural else ("an " if noun[0] in "aeiou" else "a ") + noun


_NOUNS = {
    "bool": "truth value",
    "cell": "data cell",
    "row": "data row",
    "continuous": "continuous law",
    "bottom": "number",
    "masked": "possibly infinite number",
    "inf": "`inf`",
    "-inf": "`-inf`",
    "missing": "`missing`",
    "None": "`None`",
}


def make_list_type(element: Type) -> Type:
    """The type of lists of `element`."""
    return Type("list", (element,))


def make_law_type(outcome: Type) -> Type:
    """The type of finite laws over `outcome`."""
    return Type("law", (outcome,))


def make_row_type(columns: tuple[Column, ...]) -> Type:
    """A data row is a pair: the cells of its numeric columns, and those of its string columns."""
    return Type("row", (make_list_type(NUMBER_CELL), make_list_type(STRING_CELL)), columns)


NUMBER = Type("number")
BOOL = Type("bool")
STRING = Type("string")
BOTTOM = Type("bottom")  # the element type of `[]`
VECTOR = make_list_type(NUMBER)
MATRIX = make_list_type(VECTOR)
INTERVAL = Type("interval", (NUMBER, NUMBER))
CONTINUOUS = Type("continuous", (NUMBER, NUMBER))
MASKED = Type("masked", (BOOL, NUMBER))  # the number where the truth value holds, and `-inf` elsewhere
UNIT = Type("unit")
INF = Type("inf")
NEGATIVE_INF = Type("-inf")  # only as an argument of `where`
MISSING = Type("missing")
NONE = Type("None")
# Only quantified variables have these two types; the quantifier's body sees them cast to NUMBER.
NAT = Type("Nat")
INT = Type("Int")
NUMBER_CELL = Type("cell", (NUMBER,))
STRING_CELL = Type("cell", (STRING,))


def join_types(first: Type, second: Type) -> Type | None:
    """The least type to which both convert, or `None`."""
    if first is second or second is BOTTOM:
        return first
    if first is BOTTOM:
        return second
    if (first.kind == "cell") != (second.kind == "cell"):
        return join_types(*(side.element if side.kind == "cell" else side for side in (first, second)))
    if first.kind != second.kind or len(first.arguments) != len(second.arguments) or first.columns != second.columns:
        return None
    joined = tuple(filter(None, map(join_types, first.arguments, second.arguments, strict=True)))
    return Type(first.kind, joined) if len(joined) == len(first.arguments) else None


def unwrap_cell_types(type_: Type) -> Type:
    """`type_` with each cell type outside a row replaced by the type of its content."""
    if type_.kind == "cell":
        return type_.element
    if type_.kind == "row" or not type_.arguments:
        return type_
    return Type(type_.kind, tuple(map(unwrap_cell_types, type_.arguments)))


@cache
def erase_type(type_: Type) -> Type:
    """The representation of `type_` in Lean: sets and dictionaries are lists, and all products are nested pairs."""
    kind, arguments = type_.kind, tuple(map(erase_type, type_.arguments))
    if kind in ("tuple", "row", "interval", "continuous", "masked"):
        if len(arguments) == 1:
            return arguments[0]
        rest = arguments[1] if len(arguments) == 2 else erase_type(Type("tuple", arguments[1:]))
        return Type("tuple", (arguments[0], rest))
    return Type(_ERASED_KINDS.get(kind, kind), arguments)


_ERASED_KINDS = {"bottom": "number", "set": "list", "dict": "list", "inf": "unit", "missing": "unit", "None": "unit"}
