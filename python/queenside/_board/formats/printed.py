"""The boards in whatever a solver printed. Other lines are passed over, as the boards are then checked."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterator
from typing import Any

from queenside._support import cells

#: No count is published for a larger board, so no listing of one can be checked.
_LARGEST = 27
_QUEENS = ("Q", "q", "👑", "1", "True", "true")
_CELL = r"[Qq👑XxOo01.*#_@•□■○●⬜⬛-]"
_WORD_CELL = re.compile(rf"{_CELL}|[Tt]rue|[Ff]alse")
_ROW = re.compile(rf"{_CELL}{{3,}}")
_SQUARE = re.compile(r"[(\[]\s*(\d{1,2})\s*,\s*(\d{1,2})\s*[)\]]")
_BOXED = re.compile(r"\s*\|(?:[^|]{1,3}\|){3,}\s*")  # as in | Q |   |   |
_ONE_QUEEN = re.compile(r"(?m)^\W*[Q1]\W*$|[\[(]\s*(?:[01],?|0, 0|1, 1)\s*[\])]")
_LABEL = re.compile(r"\A.*(?::|=|->)")


def boards_in(text: str, n: int | None) -> list[list[Any]]:
    """Grids as lists of rows, or else lists of squares, or else lists of columns."""
    text = cells.plain(text)
    if n == 1:
        return [[0]] if _ONE_QUEEN.search(text[:2000]) else []
    rows: list[list[str]] = []
    columns: list[list[Any]] = []
    marked: list[list[str]] = []  # a grid may mark each queen with her own number
    for words in _segments(text):
        are_numbers = len(words) >= 3 and all(word.isdecimal() and len(word) <= 2 for word in words)
        if are_numbers and words.count("0") == len(words) - 1:
            marked.append(["1" if int(cell) else "0" for cell in words])
        if len(words) >= 3 and all(map(_WORD_CELL.fullmatch, words)):
            rows.append(words)
        elif are_numbers:
            columns.append([*map(int, words)])
        elif words and all(map(_ROW.fullmatch, words)):
            rows += ([*word] for word in words)
    if 2 * sum(sum(map(bool, line)) == 1 for line in columns) > len(columns):
        rows = marked
    squares = [
        [(int(row), int(column)) for row, column in found]
        for line in text.splitlines()
        if len(found := _SQUARE.findall(line)) >= 3
    ]
    rows = [row for row in rows if "." in row or not cells.is_ruling("".join(row))]  # dots lack their queen
    boards = _grids(rows) or squares or _alike(columns)
    size = boards and len(boards[0][0] if isinstance(boards[0][0], str) else boards[0])
    return boards if size and size <= _LARGEST else []


def _segments(text: str) -> Iterator[list[str]]:
    """The words of each line, of each innermost pair of brackets, and of each long string in quotes."""

    def unquoted(found: re.Match[str]) -> str:
        inside = found[1] or found[2] or ""
        return f"\n{inside}\n" if len(inside) > 1 else f" {inside} "

    for line in cells.QUOTED.sub(unquoted, text).splitlines():
        line = _LABEL.sub("", line)
        if _BOXED.fullmatch(line):
            yield [cell or "." for cell in cells.fields([line])[0]]
        else:
            yield from map(cells.words, cells.BRACKET.split(line))


def _alike(lines: list[list[Any]]) -> list[list[Any]]:
    """Those of the commonest length."""
    lengths = Counter(map(len, lines)).most_common(1)
    return [line for line in lines if len(line) == lengths[0][0]]


def _grids(rows: list[list[str]]) -> list[list[Any]]:
    rows = _alike(rows)
    if not rows or len(rows) < len(rows[0]):
        return []
    n, symbols = len(rows[0]), Counter(cell for row in rows for cell in row)
    # If there is only one symbol, it is that of an empty square.
    rarest = symbols.most_common()[-1][0] if len(symbols) > 1 else None
    queen = next((each for each in _QUEENS if each in symbols), rarest)
    lines = ["".join("Q" if cell == queen else "." for cell in row) for row in rows]
    return [lines[start : start + n] for start in range(0, len(lines), n)]
