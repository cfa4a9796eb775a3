"""`squares`: the places of the queens, as (row, column) pairs, a dict, or chess squares such as b4."""

from __future__ import annotations

import re
from collections.abc import Iterator
from itertools import groupby

from queenside._board.board import Board, blocked_of, queens_of
from queenside._board.formats.passage import Line, Passage, Reading
from queenside._support import arguments

_PAIR = re.compile(
    r"""[\s,;"']*(?:([a-z])(\d{1,2})|(\d{1,8})["']?(?:\s*[:,;]\s*|\s+)["']?(\d{1,8}))(?![\w.])""", re.I | re.A
)


def read(passage: Passage) -> Iterator[Reading]:
    groups: list[tuple[Line, list[re.Match[str]]]] = []
    for _, rows in groupby(passage.rows(), lambda row: row.group):
        alone = None  # rows with one square each make one board
        for row in rows:
            pairs = _pairs(row)
            if len(pairs) > 1 or alone is None:
                groups.append((row, pairs))
                alone = None if len(pairs) > 1 else pairs
            else:
                alone += pairs
    if not groups or (len(groups[0][1]) < 2 and passage.size is None):
        raise passage.whole.unexpected("two or more squares, or the size above them")
    is_chess = bool(groups[0][1][0][1])
    numbers = [int(number or 0) for _, pairs in groups for pair in pairs for number in pair.groups()[2:]]
    sizes = [len(pairs) if passage.size is None else passage.size for _, pairs in groups]
    first = int(min(numbers) > 0 and max(numbers) >= max(sizes))
    boards = [
        (row.number, _board(row, pairs, n, first)) for (row, pairs), n in zip(groups, sizes, strict=True)
    ]
    doubt = f"line {boards[0][0]}: the squares were counted from 0, but they could count from 1"
    how = "as in chess, with a1 at the bottom left" if is_chess else f"as (row, column), counted from {first}"
    yield Reading("squares", boards, how, (), doubt if min(numbers) > first == 0 else "")


def _pairs(row: Line) -> list[re.Match[str]]:
    pairs: list[re.Match[str]] = []
    position = 0
    while (pair := _PAIR.match(row.text, position)) and (not pairs or pair[1] or ":" in pair[0]):
        pairs.append(pair)
        position = pair.end()
    if not pairs or row.text[position:].strip(" \t\n,;\"'"):
        raise row.unexpected("a square such as (0, 1) or b4", position)
    return pairs


def _board(row: Line, pairs: list[re.Match[str]], n: int, first: int) -> Board:
    row.limit(max(n, len(pairs)), arguments.MAX_BOARD_SIZE, "rows")
    queens = []
    for pair in pairs:
        if pair[1]:
            queens.append((n - int(pair[2]), ord(pair[1].lower()) - ord("a")))
        else:
            queens.append((int(pair[3]) - first, int(pair[4]) - first))
        if not 0 <= min(queens[-1]) <= max(queens[-1]) < n:
            square = arguments.shown(pair[0].strip(" \t\n,;\"'"))
            raise row.error(
                f"{square} is off a board of size {n}; to give the size, write N = 8 on a line above"
            )
    return Board(n, queens)


def write(board: Board) -> str:
    if blocked_of(board) or not queens_of(board):
        raise arguments.bad_value("it has blocked squares" if blocked_of(board) else "it has no queens")
    # As pairs, a few queens could be a matrix too.
    if board.n <= 2:
        return f"N = {board.n}\n" + " ".join(f"{'ab'[column]}{board.n - row}" for row, column in board.queens)
    return f"N = {board.n}\n{list(queens_of(board))}"
