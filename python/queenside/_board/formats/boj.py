"""`boj`: N, then N columns from 1 with 0 for an empty row, as in Baekjoon problem 30242."""

from __future__ import annotations

from collections.abc import Iterator

from queenside._board.board import Board, board_of
from queenside._board.formats.columns import joined, one_less
from queenside._board.formats.numbers import read_numbers, require_range, whole_number
from queenside._board.formats.passage import Passage, Reading
from queenside._board.square_set import SquareSet
from queenside._support import arguments
from queenside._support.text import counted

#: The problem's answer when there is no solution.
IMPOSSIBLE = "-1"


def read(passage: Passage) -> Iterator[Reading]:
    first, *rest = passage.head or [passage.whole]
    n = None if passage.is_listed else whole_number(first.text.strip(' \t,;"'))
    if n is None or n < 0:
        raise passage.whole.unexpected("N alone on a line")
    first.limit(n, arguments.MAX_BOARD_SIZE, "rows")
    if n and not rest:
        raise first.unexpected(f"a line of {counted(n, 'column')}", len(first.text))
    if len(rest) > 1:
        raise rest[1].error("only one line of columns may follow N")
    row = rest[0] if rest else first._replace(text="")
    numbers = read_numbers(row)
    if len(numbers) != n:
        raise row.error(f"N is {n:,}, but this line has {counted(len(numbers), 'number')}")
    require_range(row, numbers, 0, n, f"columns are from 1 to {n}, or 0 for none")
    board = board_of(SquareSet.of_columns(one_less(numbers)))
    yield Reading("boj", [(first.number, board)], ("counted from 1", "with 0 for an empty row"))


def write(board: Board) -> str:
    return f"{board.n}\n{answer(board)}".rstrip()


def answer(board: Board) -> str:
    """The line that the problem wants for a solution."""
    return joined(board, first=1)
