"""`boj`: N, then N columns from 1 with 0 for an empty row, as in Baekjoon problem 30242."""

from __future__ import annotations

from collections.abc import Iterator

from queenside._board.board import Board
from queenside._board.formats.columns import board_of_columns, joined
from queenside._board.formats.numbers import lone_number, numbers_of, require_range
from queenside._board.formats.rows import Passage, Reading, Row
from queenside._support.text import counted

#: The problem's answer when there is no solution.
IMPOSSIBLE = "-1"


def read(passage: Passage) -> Iterator[Reading]:
    first, *rest = passage.data
    if (n := lone_number(first)) is None:
        raise first.unexpected("N alone on a line")
    row = rest[0] if rest else Row(first.line, "")
    if len(rest) > 1 or row.depth or "\n" in row.text:
        raise rest[-1].error("only one line of columns, with no brackets, may follow N")
    numbers = numbers_of(row)
    if len(numbers) != n:
        raise row.error(f"N is {n:,}, but this line has {counted(len(numbers), 'number')} for columns")
    require_range(row, numbers, 0, n, f"columns are from 1 to {n}, or 0 for none")
    board = board_of_columns(numbers, first=1)
    yield Reading("boj", [(first.line, board)], ("counted from 1", "with 0 for an empty row"))


def write(board: Board) -> str:
    return f"{board.n}\n{answer(board)}".rstrip()


def answer(board: Board) -> str:
    """The line that the problem wants for a solution."""
    return joined(board, first=1)
