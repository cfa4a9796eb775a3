"""`columns`: one number for each row, from 0, with -1 for an empty row."""

from __future__ import annotations

import re
from array import array
from collections.abc import Iterator
from math import isqrt

from queenside._board.board import Board, blocked_of, board_of
from queenside._board.formats.numbers import read_numbers, require_plain_cells, require_range
from queenside._board.formats.passage import Line, Passage, Reading
from queenside._board.square_set import SquareSet, many
from queenside._support import arguments
from queenside._support.text import counted

_PIECE_ROWS = 1 << 16


def read(passage: Passage) -> Iterator[Reading]:
    head, text = passage.head, passage.whole.text
    if not head:
        raise passage.whole.unexpected("a number")
    is_packed = sorted(digits := head[0].text.strip()[:11]) in (
        [*"0123456789"[first : first + len(digits)]] for first in (0, 1) if len(digits) > 3
    )
    is_vertical = passage.is_vertical and not is_packed
    # Nobody writes column 1 of four as 0001, and rows of 0 and 1 are a matrix even if one is missing.
    if (len(head) > 1 or re.search(r"\d\d", head[0].text[:99])) and not any(
        sign in text for sign in (*"23456789Nn", "-1")
    ):
        is_row = len(head) == 1 or is_vertical
        words = re.findall(r"\d+", text[:9999]) if is_row else []
        if not is_row or (len(words) > 1 and "." not in text and {*map(len, words)} == {len(words)}):
            raise head[0].error("these are the rows of a grid of 0 and 1, not columns")
    if is_vertical:
        start = text.index(head[0].text)
        end = re.compile(r"(?:\n[-+=~*_]{3}[-+=~*_ \t,;]*\s*)?\Z").search(text, max(start, len(text) - 999))
        rows = [Line(head[0].number, text[start : end.start() if end else None])]
    else:
        rows = [Line(row.number, " ".join(row.text.strip())) if is_packed else row for row in passage.rows()]
    lists = []
    for row in rows:
        lists.append(read_numbers(row))
        require_plain_cells(row, is_vertical)
        if len(lists[-1]) < 3 and len(rows) > 1:
            raise row.error("the numbers must be all on one line, or one on each line")
        if not lists[-1] and not passage.is_listed:
            raise row.unexpected("a number")
    if len(lists) > 3 and 2 * sum(set(numbers) <= {0, 1} for numbers in lists) > len(lists):
        raise head[0].error("these are the rows of a grid of 0 and 1, not columns")
    first = int(_count_from_one(lists, passage.from_one))
    boards = [(row.number, _board(row, numbers, first)) for row, numbers in zip(rows, lists, strict=True)]
    yield Reading("columns", boards, f"counted from {first}" + ", one number a line" * is_vertical)

    n = isqrt(len(lists[0]))
    if len(lists) == 1 and n > 2 and n * n == len(lists[0]) and set(lists[0]) == {0, 1}:
        queens = SquareSet.of_cells(n, [cell for cell, number in enumerate(lists[0]) if number])
        yield Reading("grid", [(rows[0].number, board_of(queens))], "with all its rows in one")


def _count_from_one(lists: list[array[int]], expected: bool) -> bool:
    if any(min(numbers, default=0) < 1 for numbers in lists):
        return False
    whole = (numbers for numbers in lists if max(numbers) == len(numbers))
    turned = (SquareSet.of_columns(one_less(numbers)).turned(True, False, False) for numbers in whole)
    return expected or any(queens.shared_row() is None for queens in turned)


def _board(row: Line, numbers: array[int], first: int) -> Board:
    n = len(numbers)
    rule = f"with {counted(n, 'row')}, columns are from {first} to {n - 1 + first}"
    if n == 1:
        rule = "one number alone is the column of a 1 by 1 board, not a size"
    elif not first and n in numbers:
        rule += f"; they count from 1 only if they are exactly 1 to {n}, or in the boj format"
    require_range(row, numbers, first - 1, n - 1 + first, rule)
    return board_of(SquareSet.of_columns(one_less(numbers) if first else numbers))


def one_less(numbers: array[int]) -> array[int]:
    return array("q", map((-1).__add__, numbers))


def write(board: Board) -> str:
    if blocked_of(board):
        raise arguments.bad_value("it has blocked squares")
    numbers = joined(board, first=0)
    # Bare, these would be no text at all, or a grid as well.
    return f"[{numbers}]" if board.n <= 1 else numbers


def joined(board: Board, *, first: int, between: str = " ") -> str:
    """Each row's column, counted from `first`, with `first - 1` for an empty row."""
    return between.join(between.join(map(str, piece)) for piece in _pieces(board, first))


def _pieces(board: Board, first: int) -> Iterator[list[int]]:
    if not many(board.n):
        yield [first + (-1 if column is None else column) for column in board.columns]
        return
    columns = board.__array__()
    for start in range(0, board.n, _PIECE_ROWS):
        yield (columns[start : start + _PIECE_ROWS] + first).tolist()
