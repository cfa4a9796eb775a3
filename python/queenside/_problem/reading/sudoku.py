"""A Sudoku as text, and its answer in the same layout."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from typing import Literal, NamedTuple

from queenside._problem.reading import grids
from queenside._problem.reading.grids import Line, Row
from queenside._support import arguments
from queenside._support.text import counted

#: For each size, the height and width of a box.
_BOXES = {4: (2, 2), 6: (2, 3), 9: (3, 3), 16: (4, 4), 25: (5, 5)}
_SIZE_OF_AREA = {size * size: size for size in _BOXES}
_EMPTY = ("", ".", "-", "_", "*", "?", "x", "X", "□", "⬜", "None", "null", "nan", "NaN")
_NUMBERS = {**dict.fromkeys(_EMPTY, 0), **{str(number): number for number in range(max(_BOXES) + 1)}}
_PADDED_NUMBER = re.compile(r"([0-9]{1,2})(\.0*)?")  # as in 05, or the 5.0 of a table with gaps
_HOW_TO_LEAVE_EMPTY = "; write 0 or . for an empty cell"

Layout = Literal["one line", "packed", "spaced"]


class Sudoku(NamedTuple):
    #: 0 is an empty cell.
    grid: tuple[tuple[int, ...], ...]
    box_height: int
    box_width: int
    layout: Layout


def read_sudoku(text: object) -> Sudoku:
    lines = grids.lines_of(text, "a Sudoku", blanks="-_*")
    rows = _square(lines) or _square(grids.lines_of(text, "a Sudoku", blanks="-_*", has_blank_rows=True))
    if rows is None:
        raise _fault(lines)
    grid = tuple(_numbers(row, len(rows)) for row in rows)
    return Sudoku(grid, *_box(rows), _layout(rows))


def write_sudoku(grid: Sequence[Sequence[int]], layout: Layout) -> str:
    between = " " if layout == "spaced" or len(grid) > 9 else ""
    return (between if layout == "one line" else "\n").join(between.join(map(str, row)) for row in grid)


def _square(lines: Sequence[Line]) -> list[Row] | None:
    return next((rows for rows in _readings(lines) if len(rows) in _BOXES and grids.is_square(rows)), None)


def _readings(lines: Sequence[Line]) -> Iterator[list[Row]]:
    """Each way to cut the lines into cells. Where two of them make a square, it is the same square."""
    filled = grids.with_cells(lines)
    for splitter in (grids.characters, grids.words):
        rows = grids.split(filled, splitter)
        yield _folded(rows[0]) if len(rows) == 1 else rows
    # A table may leave a cell blank, and so a whole row. Only blank rows around it can be left out.
    for mark in ",;\t|":
        if all(mark in line.text for line in filled):
            table = [line for line in lines if mark in line.text]
            for kept in (
                table,
                [line for line in table if filled[0].number <= line.number <= filled[-1].number],
            ):
                rows = [Row(line, _fields(line.text, mark)) for line in kept]
                yield _folded(rows[0]) if len(rows) == 1 else rows
                if not any(row.cells[-1] for row in rows):  # each row ends with its separator
                    yield [Row(line, cells[:-1]) for line, cells in rows]


def _fields(text: str, mark: str) -> list[str]:
    if mark == "|" and re.fullmatch(r"\s*\|.*\|\s*", text):  # the frame
        text = text.strip()[1:-1]
    elif found := re.search(r"[\[({](.*?)[\])}]", text):
        text = found[1]
    return [" ".join(grids.words(field)) for field in text.split(mark)]


def _folded(row: Row) -> list[Row]:
    size = _SIZE_OF_AREA.get(len(row.cells))
    if size is None:
        return []
    return [Row(row.line, row.cells[start : start + size]) for start in range(0, size * size, size)]


def _fault(all_lines: Sequence[Line]) -> ValueError:
    lines = grids.with_cells(all_lines)
    readings = [grids.split(lines, splitter) for splitter in (grids.characters, grids.words)]
    widths = [len(row.cells) for row in readings[0]]
    if len(lines) == 1:
        return grids.error_at(lines[0], f"a Sudoku on one line has 81 cells, but this has {widths[0]:,}")
    if set(widths) == {81}:
        return grids.error_at(lines[1], f"these are {len(lines):,} Sudokus, one on each line; give only one")
    if any(map(grids.is_square, readings)):
        *smaller, largest = _BOXES
        sizes = f"{', '.join(map(str, smaller))} or {largest}"
        return grids.error_at(lines[0], f"a Sudoku has {sizes} rows, but this has {len(lines):,}")
    for mark in ",;\t":
        if 2 * sum(mark in line.text for line in lines) > len(lines):
            readings.append([Row(line, _fields(line.text, mark)) for line in all_lines])
    return grids.why_not_square(readings, _HOW_TO_LEAVE_EMPTY)


def _numbers(row: Row, size: int) -> tuple[int, ...]:
    numbers = []
    for cell in row.cells:
        number = _NUMBERS.get(cell)
        if number is None and (found := _PADDED_NUMBER.fullmatch(cell)):
            number = int(found[1])
        if number is None or number > size:
            expected = f"a Sudoku with {counted(size, 'row')} has the numbers 1 to {size}"
            raise grids.error_at(row.line, f"{expected}, not {arguments.shown(cell)}{_HOW_TO_LEAVE_EMPTY}")
        numbers.append(number)
    return tuple(numbers)


def _box(rows: Sequence[Row]) -> tuple[int, int]:
    """A 6 by 6 has wide boxes, unless its bars show tall ones."""
    if len(rows) == 6:
        groups = [len(cells) for cells in map(grids.characters, rows[0].line.text.split("|")) if cells]
        if groups == [2, 2, 2]:
            return 3, 2
    return _BOXES[len(rows)]


def _layout(rows: Sequence[Row]) -> Layout:
    is_packed = isinstance(rows[0].cells, str) and len(grids.words(rows[0].line.text)) < len(rows)
    if rows[0].line is rows[-1].line:
        return "one line"
    return "packed" if is_packed else "spaced"
