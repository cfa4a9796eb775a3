"""The third stage, for grids: take off labels and rulings, and deal the rows out to boards."""

from __future__ import annotations

import re
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from queenside._board.formats import sheets
from queenside._board.formats.passage import Line, Passage
from queenside._board.formats.rows import SEPARATORS, TO_SPACES, row_of, rows_of_list
from queenside._support.text import counted

_ROW_LABEL = re.compile(r'[ |"]*(\d{1,5}|[A-Za-z])(?![^\s,;|:")])"? *[,;\t:)]?')
_LETTER_OR_DIGIT = re.compile(r"[^\W_]")
_FIRST_LABELS = ("0", "1", "a", "A")
# "0 1" is a row of a matrix, but "0 1 2" is not.
_FEWEST_LABELS = 3
_SAMPLE_LENGTH = 100
_RULING_SYMBOLS = "-+=~*_.#:"
_ONLY_IN_RULINGS = re.compile(r"[=~*+]")
_SHORTEST_RULING = 3


class Table(NamedTuple):
    """Rows with one character for each square."""

    rows: list[Line]
    skipped: Sequence[Line] = ()
    #: A spreadsheet's blank rows that were left out, and the rows of the board inside its margin.
    spare: Sequence[Line] = ()
    inner: Sequence[Line] = ()


def table_of(passage: Passage) -> Table:
    if passage.is_listed:
        return Table([row for inside in passage.rows() for row in rows_of_list(inside)])
    lines = list(passage.lines())
    headings = {line for line in lines if _is_heading(line)}
    lines = _without_row_labels([line for line in lines if line not in headings])
    if not (drawn := _surely_rows(lines)):
        return Table([])
    has_bars = all("|" in line.text for line in drawn)
    if has_bars:
        lines = [line for line in lines if "|" in line.text]
    if not (rows := sheets.rows_of_cells(lines, drawn)):
        return Table(_without_rulings(lines, drawn), sorted(headings))
    if has_bars:
        return Table(rows, sorted(headings))
    kept, inner = sheets.without_spare_rows(rows), sheets.without_margin(rows)
    if inner and len(kept) != len(kept[0].text):
        kept = inner
    numbers = {row.number for row in kept}
    spare = [row for row in rows if row.number not in numbers]
    return Table(kept, sorted(headings), spare, inner)


def _is_heading(line: Line) -> bool:
    words = line.text[:_SAMPLE_LENGTH].translate(TO_SPACES).split()
    if len(line.text) > _SAMPLE_LENGTH:  # the last word may be cut
        words = words[:-1]
    if len(words) < _FEWEST_LABELS or words[0] not in _FIRST_LABELS:
        return False
    return all(_step(*pair) == 1 for pair in pairwise(words))


def _step(label: str, next_label: str) -> int:
    """How far apart two numbers or two letters are. It is 0 for other words."""
    if label.isdecimal() and next_label.isdecimal():
        return int(next_label) - int(label)
    return ord(next_label) - ord(label) if len(label) == len(next_label) == 1 else 0


def _without_row_labels(lines: list[Line]) -> list[Line]:
    labels = {}
    for line in lines:
        if label := _ROW_LABEL.match(line.text):
            labels[line.number] = label
        elif _LETTER_OR_DIGIT.search(line.text):
            return lines
    names = [label[1] for label in labels.values()]
    # The labels count up or down, and start again with each board.
    in_order = all(abs(_step(name, after)) == 1 or after == names[0] for name, after in pairwise(names))
    if not in_order or len(set(names[:_FEWEST_LABELS])) < _FEWEST_LABELS:
        return lines
    texts = {number: label.string[label.end() :].rstrip(" ") for number, label in labels.items()}
    if all(texts[number].endswith((f" {label[1]}", f"|{label[1]}")) for number, label in labels.items()):
        texts = {number: text.removesuffix(labels[number][1]) for number, text in texts.items()}
    return [Line(line.number, texts.get(line.number, line.text)) for line in lines]


def _surely_rows(lines: list[Line]) -> list[Line]:
    """The lines that cannot be rulings, or on a board with no queens, those that are least like them."""
    return (
        [line for line in lines if line.text.strip(_RULING_SYMBOLS + SEPARATORS)]
        or [line for line in lines if len(set(line.text) - set(SEPARATORS)) > 1]
        or [line for line in lines if line.text.strip(" \t,;") and not _ONLY_IN_RULINGS.search(line.text)]
    )


def _without_rulings(lines: list[Line], drawn: list[Line]) -> list[Line]:
    """A line such as "----" is a row if the board needs it, or if it looks like the other rows."""
    rows = [row_of(line) for line in drawn]
    n, numbers = len(rows[0].text), {row.number for row in rows}
    unsure = [row_of(line) for line in lines if line.number not in numbers and _could_be_row(line)]
    fitting = [row for row in unsure if len(row.text) == n and not row.text.strip("._-#")]
    if unsure and len(rows) + len(fitting) != n:
        symbols = "".join({"#"}.union(*(row.text for row in rows)))
        fitting = [row for row in unsure if _is_like_a_row(row.text, n, symbols)]
    return sorted(rows + fitting)


def _could_be_row(line: Line) -> bool:
    words = line.text.translate(TO_SPACES).split()
    return bool(line.text.strip(" \t,;|")) and (len(words) == 1 or all(len(set(word)) == 1 for word in words))


def _is_like_a_row(text: str, n: int, symbols: str) -> bool:
    """A row that is a square too long or too short counts, so that it gives an error."""
    return len(text) < _SHORTEST_RULING or (abs(len(text) - n) <= 1 and not text.strip(symbols))


def boards_of(rows: list[Line]) -> list[list[Line]]:
    boards, start = [], 0
    while start < len(rows):
        n = len(rows[start].text)
        boards.append(rows[start : start + n])
        _require_square(boards[-1], n)
        start += n
    if len(boards) > 1 and min(map(len, boards)) <= 2:  # such tiny boards are more likely stray rows
        raise boards[1][0].error("this row is one too many; is it a second board?")
    return boards


def _require_square(rows: list[Line], n: int) -> None:
    for row in rows:
        if len(row.text) != n:
            raise row.error(f"this row has {counted(len(row.text), 'square')}, but the first has {n:,}")
    if len(rows) != n:
        raise rows[-1].error(
            f"the board ends after {counted(len(rows), 'row')}, but it has {counted(n, 'column')}"
        )
