"""The values of data files. They record which columns are read, so that a message shows no other cell."""

from collections.abc import Iterator
from functools import cache
from typing import Any, ClassVar

from leanbridge.ir import Node
from leanbridge.ir.types import MATRIX


class Cells(tuple[Any, ...]):
    """A row of a matrix, or the numeric or string cells of a data row. Each list of rows has its own subclass."""

    __slots__ = ()
    rows: ClassVar[list[Cells]]
    read_indexes: ClassVar[set[int]]

    def __getitem__(self, key: Any) -> Any:
        indexes = range(len(self))[key]
        self.read_indexes.update(indexes if isinstance(key, slice) else (indexes,))
        return tuple.__getitem__(self, key)

    def __iter__(self) -> Iterator[Any]:
        if len(self.read_indexes) < len(self):
            self.read_indexes.update(range(len(self)))
        return tuple.__iter__(self)

    def get_row_number(self) -> int:
        """The position of this row in its data file, counted from 1 after any header."""
        return next(number for number, row in enumerate(self.rows, 1) if row is self)

    def get_read_cells(self) -> dict[int, Any]:
        """The cells of the columns that have been read, by index."""
        return {index: tuple.__getitem__(self, index) for index in sorted(self.read_indexes)}


def _make_rows(rows: Iterator[Iterator[Any]], read_sets: list[set[int]]) -> list[Cells]:
    class TableCells(Cells):
        __slots__ = ()
        read_indexes: ClassVar[set[int]] = set()

    read_sets.append(TableCells.read_indexes)
    TableCells.rows = [TableCells(row) for row in rows]
    return TableCells.rows


def evaluate_table(node: Node, convert_decimal: Any, read_sets: list[set[int]]) -> tuple[Any, ...]:
    """The value of a `table` node. The sets in which it records its read columns are added to `read_sets`."""
    convert_cell = cache(lambda decimal: None if decimal is None else convert_decimal(*decimal))
    rows = node.data.rows
    if node.type is MATRIX:
        return tuple(_make_rows((map(convert_cell, row) for row in rows), read_sets))
    numbers = _make_rows((map(convert_cell, row[0]) for row in rows), read_sets)
    return tuple(zip(numbers, _make_rows((row[1] for row in rows), read_sets), strict=True))
