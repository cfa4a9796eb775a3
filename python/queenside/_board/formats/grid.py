"""`grid` and `leetcode`: a symbol for each square. The last stage works out which symbol means what."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from queenside._board.board import Board, blocked_of, board_of, queens_of
from queenside._board.formats.passage import Line, Passage, Reading
from queenside._board.formats.rows import TOO_LARGE, WIDEST, not_a_square
from queenside._board.formats.tables import boards_of, table_of
from queenside._board.square_set import SquareSet, many
from queenside._support import arguments

_USUAL = {"Q": "Q", "q": "Q", "1": "Q", ".": ".", "_": ".", "-": ".", "0": ".", "#": "#"}
_WITHOUT_USUAL = str.maketrans(dict.fromkeys(_USUAL))
# More unusual symbols than two make no board, so there is no need to count them all.
_MOST_UNUSUAL = 3
_NESTED_LIST = re.compile(r"[^\[({]*[\[({]\s*[\[({]")
_NUMBER_FIRST = re.compile(r"[\s,;]*(-1|\d)")
_COLUMN_ALONE = re.compile(r"\s*(-1|\d|(?=\d*[2-9])\d+)[\s,;]*")


class _Meaning(NamedTuple):
    """A way to turn the symbols into Q, . and #."""

    symbols: dict[str, str]
    how: tuple[str, ...] = ()
    doubt: str = ""


def read(passage: Passage) -> Iterator[Reading]:
    if passage.is_listed:
        raise passage.whole.unexpected("a row of squares")
    head = passage.head
    # This spares ten million lines of columns. A line that starts with an empty cell is a spreadsheet's.
    is_column = passage.is_vertical and len(head) > 2 and not any(row.text[0] in ",;\t" for row in head)
    if is_column and (number := _COLUMN_ALONE.fullmatch(head[2].text)):
        raise not_a_square(head[2], number[1])
    return _readings(passage, "grid")


def read_list(passage: Passage) -> Iterator[Reading]:
    if not passage.is_listed:
        raise passage.whole.unexpected("a list of rows")
    first, *others = passage.head
    if not others and not _NESTED_LIST.match(passage.whole.text):
        if not first.text.strip(" \t\n,;"):
            return iter([Reading("leetcode", [(first.number, Board(0))])])
        if _NUMBER_FIRST.match(first.text):
            raise first.unexpected("a row in quotes")
    return _readings(passage, "leetcode")


def _readings(passage: Passage, format: str) -> Iterator[Reading]:
    table = table_of(passage)
    if not (boards := boards_of(table.rows)):
        raise passage.whole.unexpected("a row of squares")
    for symbols, how, doubt in _meanings(table.rows, len(boards[0])):
        found = [(rows[0].number, _board(rows, symbols)) for rows in boards]
        if table.spare and any(len(queens_of(board)) != board.n for _, board in found):
            doubt = doubt or f"line {table.spare[0].number} may be a row of the board, but was skipped"
        yield Reading(format, found, how, [*table.skipped, *table.spare], doubt)
        if table.inner:
            inner = table.inner[0].number, _board(table.inner, symbols)
            yield Reading(format, [inner], ("without its empty margin",), table.skipped)


def _meanings(rows: list[Line], n: int) -> Iterator[_Meaning]:
    text = "".join(row.text for row in rows)
    unusual = sorted(set(text.translate(_WITHOUT_USUAL)))[:_MOST_UNUSUAL]
    counts = Counter({symbol: text.count(symbol) for symbol in (*_USUAL, *unusual) if symbol in text})
    pair = _queen_and_empty(counts) if n > 2 else None
    has_queen_a_row = pair is not None and counts[pair[0]] == len(rows)
    others = counts.keys() - {"#", *unusual}
    if not unusual:
        yield _Meaning(_USUAL)
        if pair and has_queen_a_row and [_USUAL[symbol] for symbol in pair] != ["Q", "."]:
            yield _meaning_of(*pair)
    elif len(unusual) == 1 and others in ({"Q"}, {"q"}) and counts[unusual[0]] > len(rows):
        yield _Meaning(_USUAL | {unusual[0]: "."}, (f"with {unusual[0]!r} for an empty square",))
    elif pair and has_queen_a_row:
        yield _meaning_of(*pair)
    elif pair and _USUAL.get(pair[0], "Q") == "Q" and not any(map(str.isdigit, unusual)):
        yield _meaning_of(*pair)._replace(doubt=f"line {rows[0].number}: {pair[0]!r} was taken for a queen")
    else:
        stray = min(unusual, key=counts.__getitem__)
        raise not_a_square(next(row for row in rows if stray in row.text), stray)


def _queen_and_empty(counts: Counter[str]) -> tuple[str, str] | None:
    """Of just two symbols, the rarer one is the queen."""
    if len(counts) != 2:
        return None
    (empty, most), (queen, fewest) = counts.most_common()
    return (queen, empty) if fewest < most else None


def _meaning_of(queen: str, empty: str) -> _Meaning:
    how = f"with {queen!r} for a queen and {empty!r} for an empty square"
    return _Meaning({queen: "Q", empty: "."}, (how,))


def _board(rows: Sequence[Line], symbols: dict[str, str]) -> Board:
    table = str.maketrans(symbols)
    texts = [row.text.translate(table) for row in rows]
    queens = blocked = 0
    for row, text in zip(rows, texts, strict=True):
        row.limit(queens := queens + text.count("Q"), arguments.MAX_BOARD_SIZE, "queens")
        row.limit(blocked := blocked + text.count("#"), arguments.MAX_BLOCKED, "blocked squares")
    return board_of(_marked(texts, "Q"), _marked(texts, "#"))


def _marked(rows: list[str], mark: str) -> SquareSet:
    n = len(rows)
    if not many(sum(row.count(mark) for row in rows)):
        found = (re.finditer(mark, row) for row in rows)
        return SquareSet.of_cells(
            n, [row * n + at.start() for row, marks in enumerate(found) for at in marks]
        )
    import numpy as np

    columns = (np.flatnonzero(np.frombuffer(row.encode(), np.uint8) == ord(mark)) for row in rows)
    return SquareSet.of_cells(n, np.concatenate([row * n + each for row, each in enumerate(columns)]))


def write(board: Board) -> str:
    return "\n".join(rows_of(board))


def write_list(board: Board) -> str:
    return "[" + ",".join(f'"{row}"' for row in rows_of(board)) + "]"


def rows_of(board: Board) -> Iterator[str]:
    n = board.n
    if n > WIDEST:
        raise arguments.bad_value(TOO_LARGE)
    for square in queens_of(board).select(blocked_of(board), inside=True):
        raise arguments.bad_value(f"the queen on {square} stands on a blocked square")
    marks = bytearray(b".") * (n * n)
    for squares, mark in ((blocked_of(board), ord("#")), (queens_of(board), ord("Q"))):
        if many(len(squares)):
            import numpy as np

            np.frombuffer(marks, np.uint8)[squares.cell_array()] = mark
        else:
            for cell in squares.cells():
                marks[cell] = mark
    return (marks[row * n : (row + 1) * n].decode() for row in range(n))
