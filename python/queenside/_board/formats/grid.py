"""`grid` and `leetcode`: a symbol for each square. The board itself shows which symbol means what."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterator

from queenside._board.board import Board, blocked_of, board_of, queens_of
from queenside._board.formats.cells import TOO_LARGE, WIDEST, not_a_square
from queenside._board.formats.rows import Passage, Reading, Row
from queenside._board.formats.tables import tables_of
from queenside._board.square_set import SquareSet, many
from queenside._support import arguments

_USUAL = {"Q": "Q", "q": "Q", "1": "Q", ".": ".", "_": ".", "-": ".", "0": ".", " ": ".", "#": "#"}
_WITHOUT_USUAL = str.maketrans(dict.fromkeys(_USUAL))


def read(passage: Passage) -> Iterator[Reading]:
    first, *others = passage.data
    format = "leetcode" if first.depth else "grid"
    if first.depth == 1 and not others and not first.text.strip():
        yield Reading(format, [(first.line, Board(0))])
        return
    if first.depth == 1 and not others and re.match(r"\s*-?\d", first.text):  # that is the columns format
        raise first.unexpected("a row in quotes")
    if any("\n" in row.text and not row.depth for row in others):  # a long column of numbers
        raise first.unexpected("a row of squares")
    for table in tables_of(passage):
        for symbols, how, doubt in _meanings([row for rows in table.boards for row in rows]):
            boards = [(rows[0].line, _board(rows, symbols)) for rows in table.boards]
            if table.spare and any(len(queens_of(board)) != board.n for _, board in boards):
                doubt = doubt or f"line {table.spare[0].line} may be a row of the board, but was skipped"
            yield Reading(format, boards, (*table.how, *how), [*table.headings, *table.spare], doubt)


def _meanings(rows: list[Row]) -> Iterator[tuple[dict[str, str], tuple[str, ...], str]]:
    """Each way to turn the symbols into Q, . and #, with its words for the user, and its doubt."""
    text = "".join(row.text for row in rows)
    unusual = Counter(text.translate(_WITHOUT_USUAL))
    counts = unusual + Counter({symbol: text.count(symbol) for symbol in _USUAL if symbol in text})
    if not unusual:
        yield _USUAL, (), ""
    if len(counts) == 2 and len(rows[0].text) > 2:
        (empty, most), (queen, fewest) = counts.most_common()
        is_sure = fewest == len(rows) or (queen in "Qq" and not empty.isdigit())
        may_be = fewest < most and _USUAL.get(queen, "Q") == "Q" and not any(map(str.isdigit, unusual))
        if (is_sure or may_be) and (_USUAL.get(queen), _USUAL.get(empty)) != ("Q", "."):
            how = f"with {queen!r} for a queen and {empty!r} for an empty square"
            doubt = "" if is_sure else f"line {rows[0].line}: {queen!r} was taken for a queen"
            yield {queen: "Q", empty: "."}, (how,), doubt
            return
    if unusual:
        stray = unusual.most_common()[-1][0]
        raise not_a_square(next(row for row in rows if stray in row.text), stray)


def _board(rows: list[Row], symbols: dict[str, str]) -> Board:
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
