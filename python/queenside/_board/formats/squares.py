"""`squares`: the places of the queens, as (row, column) pairs, a dict, or chess squares such as b4."""

from __future__ import annotations

import re
from collections.abc import Iterator

from queenside._board.board import Board, queens_of
from queenside._board.formats.numbers import lone_number, whole_number
from queenside._board.formats.rows import Passage, Reading, Row
from queenside._support import arguments

# A spreadsheet or NumPy may write 3 as 3.0 or 3.000e+00.
_NUMBER = r"\d(?:\.\d{1,30})?e\+?0?\d | \d{1,8}(?:\.(?!000\b)0+)?"
_SQUARE = re.compile(
    rf"""
    [\s,;"']*
    (?: (?P<file>[a-z]) (?P<rank>\d\d?)
      | (?P<row>{_NUMBER}) ["']? (?: \s*(?P<colon>:)\s* | \s*[,;]\s* | \s+ ) ["']? (?P<column>{_NUMBER}) )
    (?![\w.])
    """,
    re.IGNORECASE | re.ASCII | re.VERBOSE,
)
_SEPARATORS = " \t\n,;\"'"
HALF_A_PAIR = "a square needs a row and a column, but this line has only one number"

_Squares = list[tuple[Row, re.Match[str]]]


def read(passage: Passage) -> Iterator[Reading]:
    groups = [squares for rows in passage.groups(at_blank_lines=True) for squares in _boards(rows)]
    # A blank line after a square or two is only layout.
    if max(map(len, groups)) == 1 or (not passage.data[0].depth and min(map(len, groups)) <= 2):
        groups = [[square for squares in groups for square in squares]]
    if passage.size is None and min(map(len, groups)) < 2:
        raise min(groups, key=len)[0][0].unexpected("two or more squares, or the size above them")
    pairs = [square for squares in groups for _, square in squares if square["row"]]
    numbers = [_value(number) for pair in pairs for number in pair.group("row", "column")]
    sizes = [len(squares) if passage.size is None else passage.size for squares in groups]
    may_be_from_one = min(numbers, default=0) > 0
    first = int(may_be_from_one and max(numbers) >= max(sizes))
    boards = [(each[0][0].line, _board(each, n, first)) for each, n in zip(groups, sizes, strict=True)]
    doubt = f"line {boards[0][0]}: the squares were counted from 0, but they could count from 1"
    how = f"as (row, column), counted from {first}" if pairs else "as in chess, with a1 at the bottom left"
    yield Reading("squares", boards, (how,), doubt=doubt if may_be_from_one and not first else "")


def _boards(rows: list[Row]) -> list[_Squares]:
    """Each row is a board, unless each has one square."""
    found = [_squares(row) for row in rows]
    return found if max(map(len, found)) > 1 else [[squares[0] for squares in found]]


def _squares(row: Row) -> _Squares:
    squares: _Squares = []
    position = 0
    while square := _SQUARE.match(row.text, position):
        if square["row"] and None in map(whole_number, square.group("row", "column")):
            break
        if squares and not (square["file"] or square["colon"]):  # "1 3 0 2" is not two pairs
            break
        squares.append((row, square))
        position = square.end()
    if not squares and lone_number(row) is not None:
        raise row.error(HALF_A_PAIR)
    if not squares or row.text[position:].strip(_SEPARATORS):
        raise row.unexpected("a square such as (0, 1) or b4", position)
    return squares


def _value(number: str) -> int:
    return int(float(number))


def _board(squares: _Squares, n: int, first: int) -> Board:
    squares[0][0].limit(max(n, len(squares)), arguments.MAX_BOARD_SIZE, "rows")
    queens = []
    for place, square in squares:
        if square["file"]:
            row, column = n - int(square["rank"]), ord(square["file"].lower()) - ord("a")
        else:
            row, column = _value(square["row"]) - first, _value(square["column"]) - first
        if not (0 <= row < n and 0 <= column < n):
            cause = f"{arguments.shown(square[0].strip(_SEPARATORS))} is off a board of size {n}"
            raise place.error(f"{cause}; to give the size, write N = 8 on a line above", square.end())
        queens.append((row, column))
    return Board(n, queens)


def write(board: Board) -> str:
    if not queens_of(board):
        raise arguments.bad_value("it has no queens")
    # As pairs, a few queens could be a matrix too.
    if board.n <= 2:
        return f"N = {board.n}\n" + " ".join(f"{'ab'[column]}{board.n - row}" for row, column in board.queens)
    return f"N = {board.n}\n{list(queens_of(board))}"
