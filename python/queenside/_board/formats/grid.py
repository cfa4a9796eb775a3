"""`grid` and `leetcode`: a symbol for each square. The last stage works out which symbol means what."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterator

from queenside._board.board import Board, blocked_of, board_of, queens_of
from queenside._board.formats.passage import Line, Passage, Reading
from queenside._board.formats.tables import TOO_LARGE, WIDEST, not_a_square, require_square, tables
from queenside._board.square_set import SquareSet, many
from queenside._support import arguments

_USUAL = {"Q": "Q", "q": "Q", "1": "Q", ".": ".", "_": ".", "-": ".", "0": ".", "#": "#"}
_WITHOUT_USUAL = str.maketrans(dict.fromkeys(_USUAL))


def read(passage: Passage) -> Iterator[Reading]:
    head, format = passage.head, "leetcode" if passage.is_listed else "grid"
    is_flat = (
        passage.is_listed and len(head) == 1 and not re.match(r"[^\[({]*[\[({]\s*[\[({]", passage.whole.text)
    )
    if is_flat and not head[0].text.strip(" \t\n,;"):
        yield Reading(format, [(head[0].number, Board(0))])
        return
    if is_flat and re.match(r"[\s,;]*(-1|\d)", head[0].text):
        raise head[0].unexpected("a row in quotes")
    last = head[-1].text[:9].strip(" \t,;") if passage.is_vertical and len(head) > 2 else ""
    # This spares ten million lines of columns. A line that starts with an empty cell is a spreadsheet's.
    if re.fullmatch(r"-1|\d|\d*[2-9]\d*", last) and not any(row.text[0] in ",;" for row in head):
        raise not_a_square(head[2], last)
    skipped: list[Line] = []
    boards = list(tables(passage, skipped))
    if not boards or (len(boards) > 1 and len(boards[0]) == 1 and len(boards[1][0].text) > 1):
        raise passage.whole.unexpected("a row of squares")
    # A spreadsheet may have a margin, which the edges of a whole board give away.
    trimmed = _without_margin(boards) if re.search(r"[,;\t] *[,;\t]", passage.whole.text[:99_999]) else []
    if trimmed and any(len(rows) != len(rows[0].text) for rows in boards):
        boards, trimmed = [trimmed], []
    for rows in boards:
        require_square(rows)
        if len(rows) < 3 and len(boards) > 1:
            raise boards[1][0].error("this row is one too many; is it a second board?")
    for meaning, how, doubt in _meanings([row for rows in boards for row in rows], len(boards)):
        found = [(rows[0].number, _board(rows, meaning)) for rows in boards]
        if not doubt and any(len(row.text) > 1 and len(set(row.text)) == 1 for row in skipped):
            is_full = all(len(queens_of(board)) == board.n for _, board in found)
            doubt = "" if is_full else f"line {skipped[0].number} may be a row of the board, but was skipped"
        yield Reading(format, found, how, skipped, doubt)
        if trimmed:
            yield Reading(format, [(trimmed[0].number, _board(trimmed, meaning))], "without its empty margin")


def _without_margin(boards: list[list[Line]]) -> list[Line]:
    rows = [row for rows in boards for row in rows if row.text.strip(".")]
    left = min((len(row.text) - len(row.text.lstrip(".")) for row in rows), default=0)
    inner = [Line(row.number, row.text[left : left + len(rows)]) for row in rows]
    is_whole = all(len(row.text.strip(".")) == 1 for row in rows) and len({row.text for row in inner}) == len(
        rows
    )
    fits = all(len(row.text) == len(rows) and row.text.strip(".") for row in inner)
    return inner if is_whole and fits and 3 < len(rows) == rows[-1].number - rows[0].number + 1 else []


def _meanings(rows: list[Line], boards: int) -> Iterator[tuple[dict[str, str], str, str]]:
    """Each fair way to turn the symbols into Q, . and #, with how to say it and what is doubtful in it."""
    text = "".join(row.text for row in rows)
    unusual = sorted(set(text.translate(_WITHOUT_USUAL)))
    counts = Counter({symbol: text.count(symbol) for symbol in (*_USUAL, *unusual[:3]) if symbol in text})
    symbols = [symbol for symbol, _ in counts.most_common()]
    empty, queen = symbols[0], symbols[-1]
    if not unusual:
        yield _USUAL, "", ""
    elif (
        len(unusual) == 1
        and counts.keys() - {"#", *unusual} in ({"Q"}, {"q"})
        and counts[unusual[0]] > len(rows)
    ):
        yield _USUAL | {unusual[0]: "."}, f"with {unusual[0]!r} for an empty square", ""
        return
    how = f"with {queen!r} for a queen and {empty!r} for an empty square"
    is_pair = len(symbols) == 2 and counts[empty] > counts[queen] and len(rows) > 2 * boards
    if is_pair and counts[queen] == len(rows):
        if (_USUAL.get(queen), _USUAL.get(empty)) != ("Q", "."):
            yield {queen: "Q", empty: "."}, how, ""
    elif unusual and is_pair and _USUAL.get(queen, "Q") == "Q" and not set(unusual) & set("23456789"):
        yield {queen: "Q", empty: "."}, how, f"line {rows[0].number}: {queen!r} was taken for a queen"
    elif unusual:
        stray = min(unusual[:3], key=counts.__getitem__)
        raise not_a_square(next(row for row in rows if stray in row.text), stray)


def _board(rows: list[Line], meaning: dict[str, str]) -> Board:
    table = str.maketrans(meaning)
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
    if not board.n:
        raise arguments.bad_value("it has no squares")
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
