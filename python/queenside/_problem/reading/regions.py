"""A map of regions as text: a letter, a coloured square, a number or a word for each cell."""

from __future__ import annotations

import unicodedata
from collections import Counter
from math import isqrt

from queenside._problem.reading import grids
from queenside._problem.reading.grids import Line, Row
from queenside._support import arguments
from queenside._support.text import counted

_MOST_NAMED = 20

Regions = tuple[tuple[str, ...], ...]


def read_regions(text: object) -> Regions:
    """The region of each square, row by row."""
    lines = grids.with_cells(grids.lines_of(text, "a map of regions"))
    if len(lines) == 1:  # the rows stand side by side
        lines = [Line(lines[0].number, row) for row in _rows_in(lines[0])]
    readings = [grids.split(lines, splitter) for splitter in (grids.characters, grids.words)]
    rows = next(filter(grids.is_square, readings), None)
    if rows is None:
        raise grids.why_not_square(readings)
    if len(rows) > grids.MAX_SIDE:
        raise grids.error_at(rows[grids.MAX_SIDE].line, f"a map can have at most {grids.MAX_SIDE} rows")
    _check_names(rows)
    return tuple(tuple(row.cells) for row in rows)


def _rows_in(line: Line) -> list[str]:
    words = grids.words(line.text)
    cells = words[0] if len(words) == 1 else words
    side = isqrt(len(cells))
    if len(words) > 1 and (side**2 != len(words) or {*map(len, words)} == {len(words)}):
        return words
    if side**2 != len(cells):
        raise grids.error_at(line, f"a map on one line has a square number of cells, not {len(cells):,}")
    return [" ".join(cells[start : start + side]) for start in range(0, len(cells), side)]


def _check_names(rows: list[Row]) -> None:
    sizes = Counter(cell for row in rows for cell in row.cells)

    def first_line(name: str) -> Line:
        return next(row.line for row in rows if name in tuple(row.cells))

    for name in sizes:
        if not name.isalnum() and not all(map(_can_be_in_a_name, name)):
            expected = "a letter, a number or a coloured square"
            raise grids.error_at(first_line(name), f"a region is {expected}, not {arguments.shown(name)}")
    if len(sizes) != len(rows):
        names = ", ".join([*sorted(sizes)[:_MOST_NAMED], *["..."] * (len(sizes) > _MOST_NAMED)])
        cause = f"a map with {counted(len(rows), 'row')} needs {counted(len(rows), 'region')}"
        cause += f", but this has {len(sizes):,}: {names}"
        if len(sizes) < len(rows):
            raise grids.error_at(rows[0].line, cause)
        smallest = min(reversed(sizes), key=sizes.__getitem__)  # the likeliest slip of the finger
        raise grids.error_at(first_line(smallest), f"{cause}; the smallest is {arguments.shown(smallest)}")


def _can_be_in_a_name(letter: str) -> bool:
    # U+FFFD stands for bytes that could not be read, so it may hide several regions.
    is_picture = unicodedata.category(letter) in ("So", "Sm") and letter > "\xff" and letter != "\ufffd"
    return letter.isalnum() or letter == "_" or is_picture
