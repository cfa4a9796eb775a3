"""Sets of squares, packed so that ten million of them are cheap and a few need no NumPy."""

from __future__ import annotations

import sys
from array import array
from bisect import bisect_left
from collections.abc import Iterator, Mapping, Sequence, Set
from itertools import islice
from typing import TYPE_CHECKING, Any, NamedTuple

from queenside._support import arguments

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

Square = tuple[int, int]

#: Up to this many items, plain Python is done before NumPy would have been imported.
_FEW = 20_000
_BATCH = 10_000
_MOST_SQUARES_IN_REPR = 100


def many(count: int) -> bool:
    """Whether work on `count` items should go to NumPy."""
    return count > _FEW


class SquareSet:
    """An immutable set of squares of an n by n board, in reading order.

    A square is kept as its *cell*, row * n + column. `packed` holds the cells as ascending 64-bit
    integers, so equal sets have equal bytes.
    """

    __slots__ = ("n", "packed")

    def __init__(self, n: int, packed: bytes = b"") -> None:
        self.n = n
        self.packed = packed

    @classmethod
    def of_cells(cls, n: int, cells: Sequence[int] | NDArray[np.int64]) -> SquareSet:
        """From cells that are on the board, in any order and with any repeats."""
        if not many(len(cells)) and not is_array(cells):
            return cls(n, array("q", sorted(set(cells))).tobytes())
        import numpy as np

        ordered = np.asarray(cells, np.int64)
        if not (ordered[1:] > ordered[:-1]).all():
            ordered = np.sort(ordered)
            ordered = ordered[np.concatenate(([True], ordered[1:] != ordered[:-1]))]
        return cls(n, ordered.tobytes())

    @classmethod
    def of_columns(cls, columns: Sequence[int] | NDArray[np.integer[Any]]) -> SquareSet:
        """From a column for each row, each on the board or -1 for none."""
        n = len(columns)
        if not many(n) and not is_array(columns):
            cells = [row * n + column for row, column in enumerate(columns) if column >= 0]
            return cls(n, array("q", cells).tobytes())
        import numpy as np

        given = np.asarray(columns)
        spread = np.arange(n, dtype=np.int64)
        spread *= n
        np.add(spread, given, out=spread, dtype=np.int64, casting="unsafe")
        filled = given >= 0
        return cls(n, (spread if filled.all() else spread[filled]).tobytes())

    def __len__(self) -> int:
        return len(self.packed) // 8

    def __iter__(self) -> Iterator[Square]:
        n = self.n
        return (divmod(cell, n) for cell in self.cells())

    def __contains__(self, square: Square) -> bool:
        cells, cell = self.cells(), square[0] * self.n + square[1]
        index = bisect_left(cells, cell)
        return index < len(cells) and cells[index] == cell

    def cells(self) -> Sequence[int]:
        return memoryview(self.packed).cast("q")

    def cell_array(self) -> NDArray[np.int64]:
        import numpy as np

        return np.frombuffer(self.packed, np.int64)

    def pairs(self) -> NDArray[np.int32]:
        """A new array with a (row, column) for each square."""
        import numpy as np

        pairs = np.empty((len(self), 2), np.int32)
        np.divmod(self.cell_array(), self.n, out=(pairs[:, 0], pairs[:, 1]), casting="unsafe")
        return pairs

    def columns(self) -> Sequence[int]:
        """The column of the square in each row, or -1 for none."""
        if (row := self.shared_row()) is not None:
            raise arguments.bad_value(f"row {row} holds more than one queen, so it has no single column")
        columns = array("q", [-1]) * self.n
        if many(len(self)):
            import numpy as np

            pairs = self.pairs()
            np.frombuffer(columns, np.int64)[pairs[:, 0]] = pairs[:, 1]
        else:
            for row, column in self:
                columns[row] = column
        return columns

    def select(self, other: SquareSet, *, inside: bool) -> SquareSet:
        """Those of these squares that are in `other`, or those that are not."""
        if not self or not other:
            return SquareSet(self.n) if inside else self
        if not many(len(self)):
            kept = [row * self.n + column for row, column in self if ((row, column) in other) == inside]
            return SquareSet.of_cells(self.n, kept)
        mine, theirs = self.cell_array(), other.cell_array()
        found = theirs.take(theirs.searchsorted(mine), mode="clip") == mine
        return SquareSet(self.n, mine[found == inside].tobytes())

    def shared_row(self) -> int | None:
        """The first row that holds more than one of the squares."""
        if many(len(self)):
            rows = self.cell_array() // self.n
            repeats = rows[1:][rows[1:] == rows[:-1]]
            return int(repeats[0]) if len(repeats) else None
        previous = -1
        for row, _ in self:
            if row == previous:
                return row
            previous = row
        return None

    def turned(self, transpose: bool, flip_rows: bool, flip_columns: bool) -> SquareSet:
        """The image under one of the eight symmetries of the board."""
        n = self.n

        def moved(cell: Any) -> Any:  # an int, or an array of them
            row, column = divmod(cell, n)
            if transpose:
                row, column = column, row
            return (n - 1 - row if flip_rows else row) * n + (n - 1 - column if flip_columns else column)

        if many(len(self)):
            return SquareSet.of_cells(n, moved(self.cell_array()))
        return SquareSet.of_cells(n, [moved(cell) for cell in self.cells()])


class Position(NamedTuple):
    """What is on a board. The formats read and write this, so that they need not know `Board`."""

    queens: SquareSet
    blocked: SquareSet = SquareSet(0)

    @property
    def n(self) -> int:
        return self.queens.n

    @property
    def key(self) -> tuple[int, bytes, bytes]:
        return self.n, self.queens.packed, self.blocked.packed

    def __repr__(self) -> str:
        """As a `Board`."""
        queens, blocked = self
        if len(queens) + len(blocked) > _MOST_SQUARES_IN_REPR:
            sizes = {"queen": len(queens), "blocked square": len(blocked)}
            counts = (f"{size:,} {name}{'s' * (size > 1)}" for name, size in sizes.items() if size)
            return f"<Board of size {self.n:,} with {' and '.join(counts)}>"
        if queens and not blocked and len(queens) == self.n and queens.shared_row() is None:
            return f"Board.from_columns({list(queens.columns())})"
        parts = {"queens": queens, "blocked": blocked}
        return f"Board({self.n}{''.join(f', {name}={list(part)}' for name, part in parts.items() if part)})"


def little_endian(packed: bytes) -> bytes:
    """Swap between this machine's byte order and that of a pickle, in either direction."""
    if sys.byteorder == "little":
        return packed
    cells = array("q", packed)
    cells.byteswap()
    return cells.tobytes()


def is_array(value: object) -> bool:
    """Whether `value` is a plain NumPy array, found without importing NumPy."""
    numpy = sys.modules.get("numpy")
    return type(value) is getattr(numpy, "ndarray", None)


def checked_squares(name: str, value: Any, n: int, most: int) -> SquareSet:
    """A caller's (row, column) pairs."""
    too_many = f"{name} can have at most {most:,} squares"
    if is_array(value) and value.dtype.kind in "iu" and value.shape[1:] == (2,) and value.size:
        if len(value) > most:
            raise arguments.bad_value(too_many)
        if value.min() < 0 or value.max() >= n:
            _checked_square(name, value[((value < 0) | (value >= n)).any(axis=1).argmax()].tolist(), n)
        spread = value[:, 0].astype("int64")
        spread *= n
        spread += value[:, 1].astype("int32", copy=False)
        return SquareSet.of_cells(n, spread)
    cells = array("q")
    for square in islice(arguments.items(name, value, "a list of (row, column) pairs"), most + 1):
        row, column = square if type(square) in (tuple, list) and len(square) == 2 else (None, None)
        if not (type(row) is int and type(column) is int and 0 <= row < n and 0 <= column < n):
            row, column = _checked_square(name, square, n)
        cells.append(row * n + column)
    if len(cells) > most:
        raise arguments.bad_value(too_many)
    return SquareSet.of_cells(n, cells)


def checked_columns(value: Any) -> SquareSet:
    """A caller's column for each row, with None or -1 for an empty row."""
    most = arguments.MAX_BOARD_SIZE
    expected = "a sequence of integers"
    columns: Any
    if is_array(value) and value.dtype.kind in "iu" and value.ndim == 1 and value.size:
        columns = value
    elif isinstance(value, Mapping | Set):
        raise arguments.wrong_type("columns", expected, value)
    else:
        columns = _plain_columns(islice(arguments.items("columns", value, expected), most + 1))
    n = len(columns)
    if n > most:
        raise arguments.bad_value(f"columns can have at most {most:,} rows")
    if is_array(columns):
        least, greatest = columns.min(), columns.max()
    else:
        least, greatest = min(columns, default=-1), max(columns, default=-1)
    if least < -1 or greatest >= n:
        row = next(row for row, column in enumerate(columns) if not -1 <= column < n)
        raise arguments.bad_value(
            f"the column of row {row} must be from 0 to {n - 1}, or None or -1 for an empty row, "
            f"not {arguments.shown(int(columns[row]))}"
        )
    return SquareSet.of_columns(columns)


def _plain_columns(given: Iterator[Any]) -> list[int]:
    """In batches, so that an endless source of the wrong things is refused before it fills the memory."""
    columns: list[int] = []
    while batch := list(islice(given, _BATCH)):
        if set(map(type, batch)) != {int}:
            batch = [_plain_column(row, column) for row, column in enumerate(batch, len(columns))]
        columns += batch
    return columns


def _plain_column(row: int, column: object) -> int:
    if column is None:
        return -1
    if type(column) is int:
        return column
    return arguments.index(f"the column of row {row}", column, "an integer or None")


def _checked_square(name: str, square: object, n: int) -> Square:
    each, expected = f"each square in {name}", "a (row, column) pair"
    if isinstance(square, Mapping | Set):
        raise arguments.wrong_type(each, expected, square)
    parts = list(islice(arguments.items(each, square, expected), 3))
    if len(parts) != 2:
        raise arguments.bad_value(f"{each} must be {expected}, not {arguments.shown(square)}")
    row, column = (arguments.index(f"a row or column in {name}", part) for part in parts)
    if max(abs(row), abs(column)) > 2**64:
        raise arguments.bad_value(f"a square in {name} is far off the board: {_extent(n)}")
    if not (0 <= row < n and 0 <= column < n):
        raise arguments.bad_value(f"the square ({row}, {column}) in {name} is off the board: {_extent(n)}")
    return row, column


def _extent(n: int) -> str:
    return f"rows and columns must be from 0 to {n - 1}" if n else "a board of size 0 has no squares"
