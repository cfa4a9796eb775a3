"""`squares`: the places of the queens, as (row, column) pairs, a dict, or chess squares such as b4."""

from __future__ import annotations

import re
from collections.abc import Iterator
from itertools import groupby

from queenside._board.board import Board, queens_of
from queenside._board.formats.passage import Line, Passage, Reading
from queenside._support import arguments

_SQUARE = re.compile(
    r"""
    [\s,;"']*
    (?: (?P<file>[a-z]) (?P<rank>\d{1,2})
      | (?P<row>\d{1,8}) ["']? (?: \s*(?P<colon>:)\s* | \s*[,;]\s* | \s+ ) ["']? (?P<column>\d{1,8}) )
    (?![\w.])
    """,
    re.IGNORECASE | re.ASCII | re.VERBOSE,
)
_SEPARATORS = " \t\n,;\"'"

_Squares = list[re.Match[str]]


def read(passage: Passage) -> Iterator[Reading]:
    groups = list(_groups(passage))
    if not groups or (len(groups[0][1]) < 2 and passage.size is None):
        raise passage.whole.unexpected("two or more squares, or the size above them")
    pairs = [square for _, squares in groups for square in squares if square["row"]]
    numbers = [int(number) for pair in pairs for number in pair.group("row", "column")]
    sizes = [len(squares) if passage.size is None else passage.size for _, squares in groups]
    may_be_from_one = min(numbers, default=0) > 0
    first = int(may_be_from_one and max(numbers) >= max(sizes))
    boards = [
        (row.number, _board(row, squares, n, first)) for (row, squares), n in zip(groups, sizes, strict=True)
    ]
    doubt = f"line {boards[0][0]}: the squares were counted from 0, but they could count from 1"
    how = f"as (row, column), counted from {first}" if pairs else "as in chess, with a1 at the bottom left"
    yield Reading("squares", boards, (how,), doubt=doubt if may_be_from_one and not first else "")


def _groups(passage: Passage) -> Iterator[tuple[Line, _Squares]]:
    """The first row and the squares of each board. Rows with one square each make one board together."""
    rows = ((row, _squares(row)) for row in passage.rows())
    for (_, is_single), run in groupby(rows, lambda each: (each[0].group, len(each[1]) == 1)):
        if is_single:
            singles = list(run)
            yield singles[0][0], [squares[0] for _, squares in singles]
        else:
            yield from run


def _squares(row: Line) -> _Squares:
    squares: _Squares = []
    position = 0
    while square := _SQUARE.match(row.text, position):
        if squares and not (square["file"] or square["colon"]):  # "1 3 0 2" is not two pairs
            break
        squares.append(square)
        position = square.end()
    if not squares or row.text[position:].strip(_SEPARATORS):
        raise row.unexpected("a square such as (0, 1) or b4", position)
    return squares


def _board(line: Line, squares: _Squares, n: int, first: int) -> Board:
    line.limit(max(n, len(squares)), arguments.MAX_BOARD_SIZE, "rows")
    queens = []
    for square in squares:
        if square["file"]:
            row, column = n - int(square["rank"]), ord(square["file"].lower()) - ord("a")
        else:
            row, column = int(square["row"]) - first, int(square["column"]) - first
        if not (0 <= row < n and 0 <= column < n):
            shown = arguments.shown(square[0].strip(_SEPARATORS))
            raise line.error(
                f"{shown} is off a board of size {n}; to give the size, write N = 8 on a line above"
            )
        queens.append((row, column))
    return Board(n, queens)


def write(board: Board) -> str:
    if not queens_of(board):
        raise arguments.bad_value("it has no queens")
    # As pairs, a few queens could be a matrix too.
    if board.n <= 2:
        return f"N = {board.n}\n" + " ".join(f"{'ab'[column]}{board.n - row}" for row, column in board.queens)
    return f"N = {board.n}\n{list(queens_of(board))}"
