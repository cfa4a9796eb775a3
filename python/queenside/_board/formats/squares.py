"""`squares`: the places of the queens, as (row, column) pairs, a dict, or chess squares such as b4."""

from __future__ import annotations

import re
from collections.abc import Iterator

from queenside._board.formats.passages import Meaning, Passage, limit, lone_number
from queenside._board.square_set import Position, SquareSet
from queenside._support import arguments
from queenside._support.cells import Line, whole_number

# A spreadsheet or NumPy may write 3 as 3.0 or 3.000e+00.
_NUMBER = r"\d(?:\.\d{1,30})?e\+?0?\d | \d{1,8}(?:\.(?!000\b)0*)?"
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
_COLUMN_FIRST = re.compile(r"(?im)^\W*col[a-z]*\W+rows?\W*$|\(col[a-z]*, ?row\)")
#: A title that says how to read the pairs below it.
HEADING = re.compile(rf"{_COLUMN_FIRST.pattern}|counted from [01]")
HALF_A_PAIR = "a square needs a row and a column, but this line has only one number"

_Squares = list[tuple[Line, re.Match[str]]]


def read(passage: Passage) -> Iterator[Meaning]:
    groups = [squares for rows in passage.groups(at_blank_lines=True) for squares in _boards(rows)]
    # A blank line after a square or two is only layout.
    is_bare = not (passage.data[0].depth or passage.data[0].label)
    if max(map(len, groups)) == 1 or (is_bare and min(map(len, groups)) <= 2):
        groups = [[square for squares in groups for square in squares]]
    if passage.size is None and min(map(len, groups)) < 2:
        raise min(groups, key=len)[0][0].unexpected("two or more squares, or the size above them")
    pairs = [square for squares in groups for _, square in squares if square["row"]]
    numbers = [_value(number) for pair in pairs for number in pair.group("row", "column")]
    sizes = [len(squares) if passage.size is None else passage.size for squares in groups]
    firsts = [int(min(numbers, default=0) > 0)]
    if firsts == [1] and max(numbers) < max(sizes):
        firsts = [*map(int, re.findall("(?i)counted from ([01])", passage.heading))] or [0, 1]
    order = ("column", "row") if _COLUMN_FIRST.search(passage.heading) else ("row", "column")
    for first in firsts:
        boards = [_board(each, n, first, order) for each, n in zip(groups, sizes, strict=True)]
        way, chess = f"counted from {first}", "as in chess, with a1 at the bottom left"
        how = f"as ({', '.join(order)}), {way}" if pairs else chess
        yield Meaning(
            "squares", boards, (how,), remedy=f'write "{way}" on a line above it' * (len(firsts) > 1)
        )


def _boards(rows: list[Line]) -> list[_Squares]:
    """Each row is a board, unless each has one square."""
    found = [_squares(row) for row in rows]
    return found if max(map(len, found)) > 1 else [[squares[0] for squares in found]]


def _squares(row: Line) -> _Squares:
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


def _board(squares: _Squares, n: int, first: int, order: tuple[str, str]) -> tuple[int, Position]:
    limit(squares[0][0], max(n, len(squares)), arguments.MAX_BOARD_SIZE, "rows")
    queens = []
    for place, square in squares:
        if square["file"]:
            row, column = n - int(square["rank"]), ord(square["file"].lower()) - ord("a")
        else:
            row, column = (_value(square[name]) - first for name in order)
        if not (0 <= row < n and 0 <= column < n):
            cause = f"{arguments.shown(square[0].strip(_SEPARATORS))} is off a board of size {n}"
            raise place.error(f"{cause}; to give the size, write N = 8 on a line above", square.end())
        queens.append(row * n + column)
    return squares[0][0].number, Position(SquareSet.of_cells(n, queens))


def write(board: Position) -> str:
    if not board.queens:
        raise arguments.bad_value("it has no queens")
    # As pairs, a few queens could be a matrix too.
    if board.n <= 2:
        return f"N = {board.n}\n" + " ".join(f"{'ab'[column]}{board.n - row}" for row, column in board.queens)
    return f"N = {board.n}\n{list(board.queens)}"
