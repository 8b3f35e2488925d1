"""The rows of a data file as IR literals."""

from functools import cache

from leanbridge import ir
from leanbridge.ir import Node
from leanbridge.ir.types import MATRIX, NUMBER_CELL, STRING, STRING_CELL, VECTOR


def build_row_literals(table: Node) -> list[Node]:
    """The elements of a `table` node."""
    build_number = cache(lambda decimal: ir.make_number(*decimal))
    if table.type is MATRIX:
        return [Node("list", VECTOR, [*map(build_number, row)]) for row in table.data.rows]

    @cache
    def build_number_cell(decimal: tuple[int, int] | None) -> Node:
        return Node("none", NUMBER_CELL) if decimal is None else Node("some", NUMBER_CELL, (build_number(decimal),))

    @cache
    def build_string_cell(text: str | None) -> Node:
        literal = Node("string", STRING, (), text)
        return Node("none", STRING_CELL) if text is None else Node("some", STRING_CELL, (literal,))

    row_type = table.type.element
    numbers_type, strings_type = row_type.arguments
    rows = []
    for numbers, strings in table.data.rows:
        number_cells = Node("list", numbers_type, [*map(build_number_cell, numbers)])
        string_cells = Node("list", strings_type, [*map(build_string_cell, strings)])
        rows.append(Node("tuple", row_type, (number_cells, string_cells)))
    return rows
