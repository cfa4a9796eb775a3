"""`columns`: one number for each row, from 0, with -1 for an empty row."""

from __future__ import annotations

import re
from array import array
from collections.abc import Iterator
from math import isqrt

from queenside._board.board import Board, board_of
from queenside._board.formats.numbers import read_numbers, require_plain_cells, require_range
from queenside._board.formats.passage import Line, Passage, Reading
from queenside._board.square_set import SquareSet, many
from queenside._support.text import counted

_PIECE_ROWS = 1 << 16
_SAMPLE_LENGTH = 10_000
_NOT_IN_A_MATRIX = (*"23456789", "-1", "N", "n")  # N is for None and null
_DIGITS = re.compile(r"\d+")
# Shorter lines of numbers are more likely pairs than boards.
_SMALLEST_OF_SEVERAL = 3


def read(passage: Passage) -> Iterator[Reading]:
    if not passage.head:
        raise passage.whole.unexpected("a number")
    if _is_matrix(passage):
        raise passage.head[0].error("these are the rows of a grid of 0 and 1, not columns")
    rows = [passage.without_outer_rulings()] if passage.is_vertical else list(passage.rows())
    lists = [_numbers(row, passage, is_alone=len(rows) == 1) for row in rows]
    first = int(_count_from_one(lists, passage.from_one))
    boards = [(row.number, _board(row, numbers, first)) for row, numbers in zip(rows, lists, strict=True)]
    layout = ("one number a line",) if passage.is_vertical else ()
    yield Reading("columns", boards, (f"counted from {first}", *layout), is_vertical=passage.is_vertical)
    if len(lists) == 1 and (board := _flat_matrix(lists[0])) is not None:
        yield Reading("grid", [(rows[0].number, board)], ("with all its rows in one",))


def _is_matrix(passage: Passage) -> bool:
    """Rows of 0 and 1 are a matrix even if one is damaged, and nobody writes column 1 of four as 0001."""
    text = passage.whole.text
    if len(passage.head) > 1 and not passage.is_vertical:
        return sum(map(_is_binary, (row.text for row in passage.head))) > 1
    words = _DIGITS.findall(text, 0, _SAMPLE_LENGTH)
    return len(words) > 1 and set(map(len, words)) == {len(words)} and "." not in text and _is_binary(text)


def _is_binary(text: str) -> bool:
    return not any(sign in text for sign in _NOT_IN_A_MATRIX)


def _numbers(row: Line, passage: Passage, *, is_alone: bool) -> array[int]:
    numbers = read_numbers(row)
    require_plain_cells(row, passage.is_vertical)
    if not is_alone and len(numbers) < _SMALLEST_OF_SEVERAL:
        raise row.error("the numbers must be all on one line, or one on each line")
    if not numbers and not passage.is_listed:
        raise row.unexpected("a number")
    return numbers


def _flat_matrix(numbers: array[int]) -> Board | None:
    n = isqrt(len(numbers))
    if n <= 2 or n * n != len(numbers) or set(numbers) != {0, 1}:
        return None
    return board_of(SquareSet.of_cells(n, [cell for cell, number in enumerate(numbers) if number]))


def _count_from_one(lists: list[array[int]], expected: bool) -> bool:
    if any(min(numbers, default=0) < 1 for numbers in lists):
        return False
    return expected or any(max(numbers) == len(numbers) == len(set(numbers)) for numbers in lists)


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
