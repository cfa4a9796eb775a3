"""The third stage, for grids: take off labels and rulings, and deal the rows out to boards."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from itertools import groupby, pairwise
from typing import NamedTuple

from queenside._board.formats import cells
from queenside._board.formats.rows import Passage, Row
from queenside._support.text import counted

_ROW_LABEL = re.compile(r'[ |"]*(\d{1,5}|[A-Za-z])(?![^\s,;|:")])"? *[,;\t:)]?')
_EMPTY_CELL = re.compile(r'^[ "]*[,;\t]|[,;\t][ "]*(?:[,;\t]|$)')
# A smaller board with a margin could as well be a puzzle.
_SMALLEST_WITH_MARGIN = 4


class Table(NamedTuple):
    #: The rows of each board, with a character for each square. A space is an empty cell.
    boards: list[list[Row]]
    headings: Sequence[Row]
    #: Blank rows that were left out.
    spare: Sequence[Row] = ()
    how: tuple[str, ...] = ()


def tables_of(passage: Passage) -> Iterator[Table]:
    """The table, and for a spreadsheet also the board inside its empty margin."""
    lines = [part for row in passage.rows if row.text or row.depth for part in cells.strings_of(row)]
    headings = {row for row in lines if _is_heading(row)}
    lines = _without_labels([row for row in lines if row not in headings])
    # On a board with no queens, every row looks like a ruling.
    drawn = [row for row in lines if not row.is_ruling] or [row for row in lines if row.may_be_empty_row]
    if not drawn:
        raise passage.data[0].unexpected("a row of squares")
    rows = _rows_of_sheet(lines, drawn) or _rows_of_drawing(lines, drawn)
    kept, inner = _without_spare_rows(rows), _without_margin(rows)
    if not inner or len(kept) == len(kept[0].text):
        yield Table(_boards(kept, lines), sorted(headings), sorted(set(rows) - set(kept)))
    if inner:
        yield Table([inner], sorted(headings), how=("without its empty margin",))


def _is_heading(row: Row) -> bool:
    labels = cells.split(row.text[: cells.SAMPLE_LENGTH])
    if len(row.text) > cells.SAMPLE_LENGTH:  # the last cell may be cut
        labels = labels[:-1]
    counts_up = not row.depth and _steps(labels) == {1} and labels.count(labels[0]) == 1
    return counts_up and labels[0] in ("0", "1", "a", "A")


def _without_labels(rows: list[Row]) -> list[Row]:
    """Labels count up or down, and start again with each board. They may stand on the right as well."""
    labels = {row: label for row in rows if not row.depth and (label := _ROW_LABEL.match(row.text))}
    if _steps([label[1] for label in labels.values()]) not in ({1}, {-1}):
        return rows
    texts = {row: row.text[label.end() :].rstrip(" ") for row, label in labels.items()}
    if all(texts[row].endswith((f" {label[1]}", f"|{label[1]}")) for row, label in labels.items()):
        texts = {row: text.removesuffix(labels[row][1]) for row, text in texts.items()}
    return [row._replace(text=texts.get(row, row.text)) for row in rows]


def _steps(labels: list[str]) -> set[int]:
    """How far apart numbers or letters are. It takes three to be sure, as "0 1" is a row of a matrix."""
    if len(set(labels)) < 3 or not all(label.isdecimal() or len(label) == 1 for label in labels):
        return set()
    values = [int(label) if label.isdecimal() else ord(label) for label in labels]
    return {after - value for value, after in pairwise(values) if after != values[0]}


def _rows_of_sheet(lines: list[Row], drawn: list[Row]) -> list[Row]:
    """The rows of a spreadsheet or a table with bars, if an empty square is an empty cell in it."""
    symbols: set[str] = set()
    for row in drawn:
        symbols |= set(row.text.replace("q", "Q")) - {*cells.SEPARATORS, "#"}
        if len(symbols) > 1 or symbols & set("._-0") or row.depth or not cells.DELIMITER.search(row.text):
            return []
    is_boxed = all(re.fullmatch(r" *\|.*\| *", row.text) for row in drawn)
    lines = [row for row in lines if cells.DELIMITER.search(row.text) and not re.search("[-=_]", row.text)]
    rows = [cells.squares_of(row, cells.split_sheet(row.text, is_boxed)) for row in lines]
    # If the filled cells are a board by themselves, the empty ones may be only padding.
    widths = [width for row in rows if (width := len(row.text.replace(" ", "")))]
    is_full = set(widths) == {len(widths)} and (len(widths) > 1 or len(rows) == 1)
    return [] if is_full and any(len(row.text) != len(rows) for row in rows) else rows


def _rows_of_drawing(lines: list[Row], drawn: list[Row]) -> list[Row]:
    """A ruling is a row if it has the width of the others, and a symbol that they use or could use."""
    rows = {row: cells.squares_of(row, cells.split(row.text)) for row in drawn}
    n = len(rows[drawn[0]].text)
    used = {symbol for symbol in "-=~*_.#+" if any(symbol in row.text for row in rows.values())}
    usable = ".#-_" if len(drawn) < n else ".#"
    for ruling in set(lines) - set(drawn):
        signs = cells.split(ruling.text)
        if len(set("".join(signs))) == 1 and ("|" in ruling.text) == ("|" in drawn[0].text):
            row = cells.squares_of(ruling, signs)
            # A row that is one square too long or too short counts, so that it gives an error.
            if (row.text[0] in used and abs(len(row.text) - n) <= 1) or (
                row.text[0] in usable and len(row.text) == n
            ):
                rows[ruling] = row
    return [rows[row] for row in lines if row in rows]


def _without_spare_rows(rows: list[Row]) -> list[Row]:
    """Dashes or empty cells are spare after the last board, and before one that can do without them."""
    n = next((len(row.text) for row in rows if not _is_blank(row)), len(rows))
    rows = [row for row in rows if len(row.text) == n or not row.text.isspace()] or rows
    runs = [list(run) for _, run in groupby(rows, _is_blank)]
    kept: list[Row] = []
    for run, after in pairwise([*runs, []]):
        is_empty_board = len(run) >= n and not run[0].text.isspace()
        if _is_blank(run[0]) and not is_empty_board and (len(after) >= n or (kept and not after)):
            run = run[: -len(kept) % n]  # only those that finish a board
        kept += run
    return kept


def _is_blank(row: Row) -> bool:
    return not row.depth and not row.text.strip(" -_")


def _without_margin(rows: list[Row]) -> list[Row]:
    """The board inside empty rows and columns, if a queen in each row and column shows its edges."""
    filled = [row for row in rows if not row.text.isspace()]
    n = len(filled)
    # With no blank row, it may be a board that lost a row.
    if not _SMALLEST_WITH_MARGIN <= n < len(rows) or filled[-1].line - filled[0].line >= n:
        return []
    columns = sorted(len(row.text.rstrip()) - 1 for row in filled if len(row.text.strip()) == 1)
    if not columns or columns != list(range(columns[0], columns[0] + n)):
        return []
    return [row._replace(text=row.text[columns[0] :].ljust(n)[:n]) for row in filled]


def _boards(rows: list[Row], lines: list[Row]) -> list[list[Row]]:
    boards, start = [], 0
    while start < len(rows):
        n = len(rows[start].text)
        boards.append(board := rows[start : start + n])
        start += n
        if odd := next((row for row in board if len(row.text) != n), None):
            short = min(odd, board[0], key=lambda row: len(row.text))
            if " " not in short.text and any(
                _EMPTY_CELL.search(row.text) for row in lines if row.line == short.line
            ):
                raise short.error("a cell is empty or missing; give it a symbol, as the other cells have")
            raise odd.error(f"this row has {counted(len(odd.text), 'square')}, but the first has {n:,}")
        if len(board) != n:
            cause = f"the board ends after {counted(len(board), 'row')}, but it has {counted(n, 'column')}"
            if len(boards) > 1:
                cause += "; if it is a part of the board above, a column is empty or missing"
            elif " " in board[0].text:
                cause += "; an empty column counts too"
            raise board[-1].error(cause)
    if len(boards) > 1 and min(map(len, boards)) <= 2:  # such tiny boards are more likely stray rows
        raise boards[1][0].error("this row is one too many; is it a second board?")
    return boards
