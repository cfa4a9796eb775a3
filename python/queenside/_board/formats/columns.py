"""`columns`: one number for each row, from 0, with -1 for an empty row."""

from __future__ import annotations

import re
from array import array
from collections.abc import Iterator
from math import isqrt

from queenside._board.board import Board, board_of
from queenside._board.formats.numbers import numbers_of, require_range
from queenside._board.formats.rows import Passage, Reading, Row
from queenside._board.square_set import SquareSet, many
from queenside._support.text import counted

VERTICAL, DIGITS = "one number a line", "one digit a row"
_PIECE_ROWS = 1 << 16
# Fewer numbers are more likely a pair, or stray numbers, than one of several boards.
_SMALLEST_OF_SEVERAL = 3
_ROW_OF_MATRIX = re.compile(r"""[\s,;"']*[01](?:\.0*[\s,;])?[\s,;"']*[01][\s,;"'.01]*""")
_TWO_ON_A_LINE = re.compile(r"""[^\s,;"'][ \t,;"']+[^\s,;"']""")
_QUOTES = re.compile(r"""(["'])[^\s,;"']+\1|["']""")
_EMPTY_CELL = re.compile(r'\A[\s"]*[,;]|[,;][\s"]*[,;]')
_EMPTY_CELL_IN_TABS = re.compile(r"\d\t\t+-?\d")
_NO_COMMA = re.compile(r"\w\s+[-\w]")


def read(passage: Passage) -> Iterator[Reading]:
    rows = passage.data
    is_vertical = len(rows) > 1 and not any(row.depth or _TWO_ON_A_LINE.search(row.text) for row in rows)
    # Rows of 0 and 1 are a matrix even if one is damaged, and nobody writes column 1 of four as 0001.
    binary = sum(bool(_ROW_OF_MATRIX.fullmatch(row.text)) for row in rows)
    if binary >= (len(rows) if is_vertical else max(2, len(rows) / 2)):
        raise rows[0].error("these are the rows of a grid of 0 and 1, not columns")
    if is_vertical:
        rows = [_as_one_row(group) for group in passage.groups(at_blank_lines=False)]
    lists = [_numbers(row, is_vertical, is_alone=len(rows) == 1) for row in rows]
    yield _reading(rows, lists, passage.from_one, (VERTICAL,) if is_vertical else ())

    n = isqrt(len(lists[0]))
    if len(lists) == 1 and n > 2 and n * n == len(lists[0]) and set(lists[0]) == {0, 1}:
        queens = SquareSet.of_cells(n, [cell for cell, number in enumerate(lists[0]) if number])
        yield Reading("grid", [(rows[0].line, board_of(queens))], ("with all its rows in one",))


def read_digits(passage: Passage) -> Iterator[Reading]:
    """Columns with nothing between them. "2413" is no plain number, as it has each column once."""
    rows = [row._replace(text=row.text.strip()) for row in passage.data]
    n = len(rows[0].text)
    if not 4 <= n <= 10 or not all(re.fullmatch(f"[0-9]{{{n}}}", row.text) for row in rows):
        raise rows[0].unexpected("a digit for each row")
    if not any("".join(sorted(row.text)) in ("0123456789"[:n], "123456789"[:n]) for row in rows):
        raise rows[0].unexpected("each column once")
    lists = [array("q", map(int, row.text)) for row in rows]
    spaced = [row._replace(text=" ".join(row.text)) for row in rows]
    doubt = f"line {rows[0].line}: {rows[0].text} was taken for {n} columns" if len(rows) == 1 else ""
    yield _reading(spaced, lists, passage.from_one, (DIGITS,))._replace(doubt=doubt)


def _as_one_row(rows: list[Row]) -> Row:
    """The blank lines are put back, so that an error names the right line."""
    parts: list[str] = []
    line = rows[0].line
    for row in rows:
        parts += "\n" * (row.line - line), row.text
        line = row.line + row.text.count("\n")
    return Row(rows[0].line, "".join(parts))


def _numbers(row: Row, is_vertical: bool, *, is_alone: bool) -> array[int]:
    """Refuses a layout in which a number may be missing, or two may be one."""
    numbers, text = numbers_of(row), row.text
    for quotes in _QUOTES.finditer(text) if "'" in text or '"' in text else ():
        if not quotes[1]:
            raise row.unexpected("a number", quotes.start())
    if not is_alone and len(numbers) < _SMALLEST_OF_SEVERAL:
        raise row.error("the numbers must be all on one line, or one on each line")
    if not is_vertical:
        empty_cell = ("," in text or ";" in text) and _EMPTY_CELL.search(text)
        if not empty_cell and "\t\t" in text and re.search(r"\d\t-?\d", text):
            empty_cell = _EMPTY_CELL_IN_TABS.search(text)
        if empty_cell:
            raise row.error(
                "a cell is empty; remove it, or write -1 for a row with no queen", empty_cell.end()
            )
        # In "1,000 2" the comma is no separator, and in "1, 2 3" one may be missing.
        if "," in text and (spaced := _NO_COMMA.search(text)):
            raise row.error("some numbers have a comma between them and some do not", spaced.end())
    return numbers


def _reading(rows: list[Row], lists: list[array[int]], from_one: bool, how: tuple[str, ...]) -> Reading:
    has_no_zero = all(min(numbers, default=0) >= 1 for numbers in lists)
    is_one_to_n = (max(numbers) == len(numbers) == len(set(numbers)) for numbers in lists)
    first = int(has_no_zero and (from_one or any(is_one_to_n)))
    boards = []
    for row, numbers in zip(rows, lists, strict=True):
        n = len(numbers)
        rule = f"with {counted(n, 'row')}, columns are from {first} to {n - 1 + first}"
        if n == 1:
            rule = "one number alone is the column of a 1 by 1 board, not a size"
        elif not first and n in numbers:
            rule += f"; they count from 1 only if they are exactly 1 to {n}, or in the boj format"
        if row.text.endswith((",", ";")):
            rule += "; the empty cell at the end is no row"
        require_range(row, numbers, first - 1, n - 1 + first, rule)
        boards.append((row.line, board_of_columns(numbers, first)))
    return Reading("columns", boards, (f"counted from {first}", *how))


def board_of_columns(numbers: array[int], first: int) -> Board:
    return board_of(SquareSet.of_columns(array("q", map((-1).__add__, numbers)) if first else numbers))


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
