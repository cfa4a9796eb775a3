"""`fen`: Forsyth-Edwards Notation, for a board of any size. A queen of either colour is a queen."""

from __future__ import annotations

import re
from array import array
from collections.abc import Iterator
from io import StringIO

from queenside._board.formats.passages import Meaning, Passage, limit
from queenside._board.square_set import Position, SquareSet
from queenside._support import arguments
from queenside._support.cells import Line
from queenside._support.text import counted

_PLACEMENT = re.compile(r'[\s,;]*"?([^\s,;"]*)')
# Whose move it is, castling, en passant, and the two clocks.
_FIELDS = re.compile(
    r'(?:\s+[wb](?:\s+(?:-|[a-z]{1,4})(?:\s+(?:-|[a-z][0-9]+)(?:\s+[0-9]+){0,2})?)?)?(?:\s*")?[\s,;]*',
    re.IGNORECASE,
)
_RANK = re.compile(r"([^/]*)/")
_STRAY = re.compile(r"[^0-9Q/]")
_BAD_NUMBER = re.compile(r"(?<![0-9])0|[0-9]{9}")


def read(passage: Passage) -> Iterator[Meaning]:
    is_alone = len(passage.data) == 1
    yield Meaning("fen", [(row.number, _board(row, is_alone)) for row in passage.data])


def _board(line: Line, is_alone: bool) -> Position:
    # Only a board of one square has no /, and a spreadsheet with one cell filled in is not that.
    if line.depth or ("/" not in line.text and (not is_alone or re.search("[,;\t]", line.text))):
        raise line.unexpected("rows with / between them")
    found = _PLACEMENT.match(line.text)
    assert found
    if not _FIELDS.fullmatch(line.text, found.end()):
        raise line.unexpected("fields such as 'w - - 0 1' after the rows", found.end())
    placement = found[1].replace("q", "Q")
    n = placement.count("/") + 1
    limit(line, n, arguments.MAX_BOARD_SIZE, "rows")
    limit(line, placement.count("Q"), arguments.MAX_BOARD_SIZE, "queens")
    if stray := _STRAY.search(placement):
        raise line.error(f"{stray[0]!r} is not a queen or a number of empty squares")
    if _BAD_NUMBER.search(placement):
        raise line.error("a number of empty squares must be from 1 to the size of the board")

    cells = array("q")
    for row, rank in enumerate(_RANK.finditer(placement + "/")):
        *gaps, last_gap = rank[1].split("Q")
        width = 0
        for gap in gaps:
            width += int(gap or 0) + 1
            cells.append(row * n + width - 1)
        width += int(last_gap or 0)
        if width != n:
            cause = f"{arguments.shown(rank[1])} is {counted(width, 'square')} wide"
            raise line.error(f"{cause}, but the board has {counted(n, 'row')}")
    return Position(SquareSet.of_cells(n, cells))


def write(board: Position) -> str:
    text = StringIO()
    text.writelines(_parts(board))
    # Without its fields, the empty board "1" could be a grid or a column too.
    return text.getvalue() + (" w - - 0 1" if board.n == 1 and not board.queens else "")


def _parts(board: Position) -> Iterator[str]:
    n, row, column = board.n, 0, 0

    def empty_up_to(next_row: int, next_column: int) -> str:
        if next_row == row:
            return str(next_column - column or "")
        return f"{n - column or ''}/{f'{n}/' * (next_row - row - 1)}{next_column or ''}"

    for square in board.queens:
        yield empty_up_to(*square) + "Q"
        row, column = square[0], square[1] + 1
    yield empty_up_to(n - 1, n)
