"""`Board`: a size, some queens and some blocked squares."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from itertools import product
from typing import TYPE_CHECKING, Any, SupportsIndex

import queenside
from queenside._board import attacks
from queenside._board.square_set import Position, SquareSet, checked_columns, checked_squares, little_endian
from queenside._support import arguments
from queenside._support.type_aliases import Format, IntegerArray, Path, Square

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import DTypeLike, NDArray

_PICKLE_VERSION = 1
_LARGEST_PRINTED_GRID = 100


class Board:
    """An n by n board with queens on some squares and other squares blocked.

    A square is `(row, column)`. Both count from 0, and row 0 is at the top. A board cannot be changed.
    You can use it in a set or as a dictionary key, and save it with `pickle`.

    Its queens may attack each other, so that you can look at a mistake. Such a board has no solutions.

    >>> import queenside as qs
    >>> board = qs.Board(4, queens=[(0, 1)], blocked=[(2, 2)])
    >>> print(board)
    . Q . .
    . . . .
    . . # .
    . . . .
    """

    __slots__ = ("__weakref__", "_blocked", "_built", "_n", "_placed", "_solution")

    _n: int
    _blocked: SquareSet
    # An engine's answer is kept as it came, in `_solution`, and `_placed` is worked out when needed.
    _placed: SquareSet | None
    _solution: tuple[int, ...] | IntegerArray | None
    # The tuples that have been asked for, by property name.
    _built: dict[str, tuple[object, ...]]

    def __new__(
        cls,
        n: SupportsIndex,
        queens: Iterable[Iterable[SupportsIndex]] = (),
        blocked: Iterable[Iterable[SupportsIndex]] = (),
    ) -> Board:
        size = arguments.integer("n", n, 0, arguments.MAX_BOARD_SIZE)
        return cls._of(
            checked_squares("queens", queens, size, arguments.MAX_BOARD_SIZE),
            checked_squares("blocked", blocked, size, arguments.MAX_BLOCKED),
        )

    @classmethod
    def _of(cls, queens: SquareSet, blocked: SquareSet | None = None) -> Board:
        board = object.__new__(cls)
        board._n = queens.n
        board._placed = queens
        board._blocked = blocked or _NO_SQUARES
        board._solution = None
        board._built = {}
        return board

    @classmethod
    def from_columns(cls, seq: Iterable[SupportsIndex | None]) -> Board:
        """A board from the column of each row's queen, with `None` or -1 for an empty row.

        >>> import queenside as qs
        >>> qs.Board.from_columns([1, None, 0, 2]).queens
        ((0, 1), (2, 0), (3, 2))
        """
        return cls._of(checked_columns(seq))

    @classmethod
    def parse(cls, text: str, format: Format | None = None) -> Board:
        """Read a board from text.

        `format` is "grid", "columns", "leetcode", "boj", "fen", "csplib" or "squares". By default, all
        are tried. Raises `ParseError` if the text is not one board, or if it has two fair readings.

        >>> import queenside as qs
        >>> qs.Board.parse('[".Q..", "...Q", "Q...", "..Q."]')
        Board.from_columns([1, 3, 0, 2])
        """
        from queenside._board import formats

        return board_of(*formats.parse(text, format, is_one=True)[0])

    @classmethod
    def parse_all(cls, text: str, format: Format | None = None) -> list[Board]:
        """Read every board in a text, in order. Otherwise it is like `parse`.

        >>> import queenside as qs
        >>> qs.Board.parse_all("Solution 1: 1 3 0 2\\nSolution 2: 2 0 3 1\\nTotal: 2")
        [Board.from_columns([1, 3, 0, 2]), Board.from_columns([2, 0, 3, 1])]
        """
        from queenside._board import formats

        return [board_of(*each) for each in formats.parse(text, format, is_one=False)]

    @classmethod
    def read(cls, path: Path, format: Format | None = None) -> Board:
        """Read a board from a file in UTF-8, UTF-16 or Korean CP949, as `parse` reads text.

        >>> import pathlib, tempfile
        >>> import queenside as qs
        >>> with tempfile.TemporaryDirectory() as folder:
        ...     path = pathlib.Path(folder, "board.txt")
        ...     _ = path.write_text("2 4 1 3")
        ...     qs.Board.read(path)
        Board.from_columns([1, 3, 0, 2])
        """
        from queenside._board import formats
        from queenside._support.cells import opened

        with opened(path) as text:
            return board_of(*formats.parse(text, format, is_one=True)[0])

    @classmethod
    def read_all(cls, path: Path, format: Format | None = None) -> list[Board]:
        """Read every board in a file, as `parse_all` reads text.

        >>> import pathlib
        >>> import queenside as qs
        >>> _ = pathlib.Path("boards.txt").write_text("1 3 0 2\\n2 0 3 1")
        >>> len(qs.Board.read_all("boards.txt"))
        2
        >>> pathlib.Path("boards.txt").unlink()
        """
        from queenside._board import formats
        from queenside._support.cells import opened

        with opened(path) as text:
            return [board_of(*each) for each in formats.parse(text, format, is_one=False)]

    @property
    def n(self) -> int:
        """The number of rows, and of columns.

        >>> import queenside as qs
        >>> qs.Board(8).n
        8
        """
        return self._n

    @property
    def queens(self) -> tuple[Square, ...]:
        """The squares that hold a queen, sorted by row and then by column.

        >>> import queenside as qs
        >>> qs.Board(8, queens=[(4, 1), (3, 3)]).queens
        ((3, 3), (4, 1))
        """
        return self._as_tuple("queens", self._queens)

    @property
    def blocked(self) -> tuple[Square, ...]:
        """The squares where no queen may stand, sorted like `queens`. Attacks pass through them.

        >>> import queenside as qs
        >>> qs.Board(8, blocked=[(7, 7), (0, 0)]).blocked
        ((0, 0), (7, 7))
        """
        return self._as_tuple("blocked", self._blocked)

    @property
    def columns(self) -> tuple[int | None, ...]:
        """The column of each row's queen, or `None` for an empty row.

        Raises ValueError if a row holds two queens.

        >>> import queenside as qs
        >>> qs.Board(4, queens=[(0, 1), (3, 2)]).columns
        (1, None, None, 2)
        """
        if isinstance(self._solution, tuple):
            return self._solution
        return self._as_tuple("columns", self._each_column())

    @property
    def is_solution(self) -> bool:
        """Whether there are n queens, no queen attacks another, and no queen is on a blocked square.

        >>> import queenside as qs
        >>> qs.Board.from_columns([1, 3, 0, 2]).is_solution
        True
        """
        queens = self._queens
        return (
            len(queens) == self._n
            and attacks.peaceful(queens)
            and not queens.select(self._blocked, inside=True)
        )

    def conflicts(self) -> Iterator[tuple[Square, Square]]:
        """Each pair of queens on one row, column or diagonal, sorted like `queens`.

        A pair counts even if another queen stands between the two. Each pair is found only when you
        ask for it.

        >>> import queenside as qs
        >>> list(qs.Board.from_columns([0, 2, 2]).conflicts())
        [((0, 0), (2, 2)), ((1, 2), (2, 2))]
        """
        return attacks.attacking_pairs(self._queens)

    def symmetries(self) -> tuple[Board, ...]:
        """The different rotations and reflections of the board. The board itself comes first.

        >>> import queenside as qs
        >>> qs.Board.from_columns([1, 3, 0, 2]).symmetries()
        (Board.from_columns([1, 3, 0, 2]), Board.from_columns([2, 0, 3, 1]))
        """
        turns = list(product((False, True), repeat=3))[1:]
        images = (self._of(self._queens.turned(*turn), self._blocked.turned(*turn)) for turn in turns)
        return tuple(dict.fromkeys((self, *images)))

    def to_text(self, format: Format = "grid") -> str:
        """The board as text that `parse` can read. Raises ValueError if the format cannot hold the board.

        >>> import queenside as qs
        >>> qs.Board.from_columns([1, 3, 0, 2]).to_text("fen")
        '1Q2/3Q/Q3/2Q1'
        """
        from queenside._board import formats

        return formats.write(position_of(self), format)

    def to_svg(self) -> str:
        """A picture of the board, as the text of an SVG file.

        >>> import queenside as qs
        >>> qs.Board(8).to_svg().startswith("<svg")
        True
        """
        from queenside._display import boards

        return boards.board_svg(self)

    def _repr_mimebundle_(self, include: object = None, exclude: object = None) -> Any:
        from queenside._display import boards

        return boards.board_bundle(self)

    def __array__(self, dtype: DTypeLike | None = None, copy: bool | None = None) -> NDArray[Any]:
        """`columns` as a new array, with -1 for an empty row."""
        import numpy as np

        if copy is False:
            raise arguments.bad_value("a Board cannot be changed, so its array is always a copy")
        columns = np.array(self._queens.columns() if self._solution is None else self._solution, np.int64)
        converted = columns if dtype is None else columns.astype(dtype, copy=False)
        if converted is not columns and converted.dtype.kind in "iu" and (converted != columns).any():
            raise arguments.bad_value(f"the columns of this board do not fit in {converted.dtype}")
        return converted

    def __eq__(self, other: object) -> bool:
        return self._key() == other._key() if isinstance(other, Board) else NotImplemented

    def __hash__(self) -> int:
        return hash(self._key())

    def __repr__(self) -> str:
        return repr(position_of(self))

    def __str__(self) -> str:
        """A grid, with X for a queen on a blocked square; the `repr` of a board too large for one."""
        if not 0 < self._n <= _LARGEST_PRINTED_GRID:
            return repr(self)
        rows = [["."] * self._n for _ in range(self._n)]
        for row, column in self._blocked:
            rows[row][column] = "#"
        for row, column in self._queens:
            rows[row][column] = "Q" if rows[row][column] == "." else "X"
        return "\n".join(map(" ".join, rows))

    def __reduce__(self) -> tuple[Any, ...]:
        _, queens, blocked = self._key()
        state = _PICKLE_VERSION, self._n, little_endian(queens), little_endian(blocked)
        return (queenside._unpickle, ("Board", *state)) if type(self) is Board else (self._unpickle, state)

    @classmethod
    def _unpickle(cls, version: int, *state: Any) -> Board:
        """Saved pickles call this by name: keep the name, and keep reading every version.

        Version 1 is n, then the queens and the blocked squares, each as ascending little-endian
        64-bit values of row * n + column.
        """
        if version != _PICKLE_VERSION:
            raise arguments.bad_value("this Board was pickled by a newer queenside; upgrade to read it")
        n, queens, blocked = state
        return cls._of(SquareSet(n, little_endian(queens)), SquareSet(n, little_endian(blocked)))

    @property
    def _queens(self) -> SquareSet:
        if self._placed is None:
            assert self._solution is not None
            self._placed = SquareSet.of_columns(self._solution)
        return self._placed

    def _key(self) -> tuple[int, bytes, bytes]:
        return self._n, self._queens.packed, self._blocked.packed

    def _as_tuple(self, name: str, items: Iterable[Any]) -> tuple[Any, ...]:
        if name not in self._built:
            self._built[name] = tuple(items)
        return self._built[name]

    def _each_column(self) -> Iterator[int | None]:
        columns = self._queens.columns() if self._solution is None else self.__array__().tolist()
        yield from (None if column < 0 else column for column in columns)


_NO_SQUARES = SquareSet(0)


# The rest of the package gets at a board's storage through these functions, and in no other way.


def queens_of(board: Board) -> SquareSet:
    return board._queens


def blocked_of(board: Board) -> SquareSet:
    return board._blocked


def position_of(board: Board) -> Position:
    return Position(board._queens, board._blocked)


def board_of(queens: SquareSet, blocked: SquareSet | None = None) -> Board:
    return Board._of(queens, blocked)


def board_of_solution(columns: tuple[int, ...] | NDArray[np.int32], puzzle: Board | None = None) -> Board:
    """Wrap an engine's answer, with no checks and no copy. It keeps the blocked squares of its puzzle."""
    board = object.__new__(Board)
    board._n = len(columns)
    board._placed = None
    board._blocked = _NO_SQUARES if puzzle is None else puzzle._blocked
    board._solution = columns
    board._built = {}
    return board


def size_and_puzzle(problem: object, largest: int) -> tuple[int, Board | None]:
    """The size, and the board itself if anything is on it. `largest` is the limit for an empty one."""
    if isinstance(problem, Board):
        if problem._queens or problem._blocked:
            return problem.n, problem
        problem = problem.n
    return arguments.integer("n", problem, 0, largest, "an integer or a Board"), None
