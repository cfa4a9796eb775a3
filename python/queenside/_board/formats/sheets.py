"""Spreadsheets and ruled tables in which an empty square is an empty cell."""

from __future__ import annotations

import re

from queenside._board.formats.passage import Line
from queenside._board.formats.rows import SEPARATORS, WIDEST, row_of

_DELIMITER = re.compile(r"[,;\t|]")
_BOXED = re.compile(r" *\|.*\| *")
_RULED = re.compile(r"[-=_]{2}")
_EMPTY_SYMBOLS = set("._-0")
# A smaller board with a margin could as well be a puzzle.
_SMALLEST_WITH_MARGIN = 4


def rows_of_cells(lines: list[Line], drawn: list[Line]) -> list[Line]:
    """The rows, or none if this is no such table. `drawn` are the lines that are surely rows."""
    symbols: set[str] = set()
    for line in drawn:
        symbols |= set(line.text.replace("q", "Q")) - {*SEPARATORS, "#"}
        if len(symbols) > 1 or symbols & _EMPTY_SYMBOLS or not _DELIMITER.search(line.text):
            return []
    is_boxed = all(_BOXED.fullmatch(line.text) for line in drawn)
    lines = [line for line in lines if _DELIMITER.search(line.text) and not _RULED.search(line.text)]
    table = [_cells(line, is_boxed) for line in lines]
    if _is_only_padded(table):
        return []
    return [
        row_of(Line(line.number, " ".join(cell or "." for cell in cells)))
        for line, cells in zip(lines, table, strict=True)
    ]


def _cells(line: Line, is_boxed: bool) -> list[str]:
    cells = [cell.strip(' "') for cell in _DELIMITER.split(line.text, WIDEST + 2)]
    return cells[1:-1] if is_boxed else cells


def _is_only_padded(table: list[list[str]]) -> bool:
    """Whether the empty cells are no squares, as the other cells are a board by themselves."""
    filled = [text for cells in table if (text := "".join(cells))]
    widths = set(map(len, filled))
    if all(len(cells) == len(table) for cells in table) and "1" not in "".join(filled):
        return False
    if any(any(cells) and not cells[0] for cells in table):  # indented
        return widths == {len(table)}
    return widths == {len(filled)} or set(filled) == {"1"}


def without_spare_rows(rows: list[Line]) -> list[Line]:
    """A blank row is spare if it has another width, or would start a board that can do without it."""
    n = next((len(row.text) for row in rows if row.text.strip(".")), len(rows[0].text))
    rows = [row for row in rows if row.text.strip(".") or len(row.text) == n]
    kept: list[Line] = []
    for index, row in enumerate(rows):
        left = len(rows) - index
        is_between_boards = len(kept) % n == 0
        is_needed = left == n or (left < n and not kept)
        if row.text.strip(".") or not is_between_boards or is_needed:
            kept.append(row)
    return kept


def without_margin(rows: list[Line]) -> list[Line]:
    """The board inside the empty rows and columns, if a queen in each row and column shows its edges."""
    if all(row.text.strip(".") for row in rows):  # with no blank row, it may be a board that lost a row
        return []
    rows = [row for row in rows if row.text.strip(".")]
    n = len(rows)
    if n < _SMALLEST_WITH_MARGIN or rows[-1].number - rows[0].number >= n:
        return []
    if any(len(row.text.strip(".")) != 1 for row in rows):
        return []
    columns = sorted(len(row.text.rstrip(".")) - 1 for row in rows)
    left = columns[0]
    if columns != list(range(left, left + n)):
        return []
    return [Line(row.number, row.text[left : left + n].ljust(n, ".")) for row in rows]
