"""The boards in whatever a solver printed. Other lines are passed over, as the boards are then checked."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterator
from typing import Any

#: No count is published for a larger board, so no listing of one can be checked.
_LARGEST = 27
_QUEENS = ("Q", "q", "♛", "♕", "👑", "1", "True", "true")
_CELL = r"[Qq♛♕👑XxOo01.*#_@·•□■○●⬜⬛-]"
_WORD_CELL = re.compile(rf"{_CELL}|[Tt]rue|[Ff]alse")
_ROW = re.compile(rf"{_CELL}{{3,}}")
_RULE = re.compile(r"([-_*#])\1*")
_SQUARE = re.compile(r"[(\[]\s*(\d{1,2})\s*,\s*(\d{1,2})\s*[)\]]")
_QUOTED = re.compile(r""""([^"\n]*)"|'([^'\n]*)'""")
_COLOUR = re.compile(r"\x1b\[[0-9;]*m")
_LABEL = re.compile(r"\A.*(?::|=|->)")


def boards_in(text: str, n: int | None) -> list[list[Any]]:
    """Grids as lists of rows, or else lists of squares, or else lists of columns."""
    text = _COLOUR.sub("", text)
    if n == 1:
        return (
            [[0]]
            if re.search(r"(?m)^\W*[Q♛♕1]\W*$|[\[(]\s*(?:[01],?|0, 0|1, 1)\s*[\])]", text[:2000])
            else []
        )
    rows: list[list[str]] = []
    columns: list[list[Any]] = []
    for words in _segments(text):
        if len(words) >= 3 and all(map(_WORD_CELL.fullmatch, words)):
            rows.append(words)
        elif len(words) >= 3 and all(word.isdecimal() and len(word) <= 2 for word in words):
            columns.append([*map(int, words)])
        elif words and all(map(_ROW.fullmatch, words)):
            rows += ([*word] for word in words)
    # A grid may mark each queen with her own number.
    numbered = [line for line in columns if sum(map(bool, line)) == 1]
    if 2 * len(numbered) > len(columns):
        rows = [
            ["1" if int(cell) else "0" for cell in words] for words in _segments(text) if _has_one_mark(words)
        ]
    squares = [
        [(int(row), int(column)) for row, column in found]
        for line in text.splitlines()
        if len(found := _SQUARE.findall(line)) >= 3
    ]
    boards = _grids([row for row in rows if not _RULE.fullmatch("".join(row))]) or squares or _alike(columns)
    size = boards and len(boards[0][0] if isinstance(boards[0][0], str) else boards[0])
    return boards if size and size <= _LARGEST else []


def _segments(text: str) -> Iterator[list[str]]:
    """The words of each line, of each innermost pair of brackets, and of each long string in quotes."""

    def unquoted(found: re.Match[str]) -> str:
        inside = found[1] or found[2] or ""
        return f"\n{inside}\n" if len(inside) > 1 else f" {inside} "

    for line in _QUOTED.sub(unquoted, text).splitlines():
        line = _LABEL.sub("", line)
        if re.fullmatch(r"\s*(?:\[.\]\s*){3,}", line):  # as in [Q][ ][ ]
            line = re.sub(r"\[(.)\]", lambda cell: f" {cell[1].strip() or '.'}", line)
        elif re.fullmatch(r"\s*\|(?:[^|]{1,3}\|){3,}\s*", line):  # as in | Q |   |   |
            line = " ".join(cell.strip() or "." for cell in line.strip()[1:-1].split("|"))
        for segment in re.split(r"[\[\](){}]", line):
            yield re.findall(r"[^\s,;|]+", segment)


def _has_one_mark(words: list[str]) -> bool:
    return (
        len(words) >= 3
        and words.count("0") == len(words) - 1
        and all(len(word) <= 2 and word.isdecimal() for word in words)
    )


def _alike(lines: list[list[Any]]) -> list[list[Any]]:
    """Those of the commonest length."""
    lengths = Counter(map(len, lines)).most_common(1)
    return [line for line in lines if len(line) == lengths[0][0]]


def _grids(rows: list[list[str]]) -> list[list[Any]]:
    rows = _alike(rows)
    if not rows or len(rows) < len(rows[0]):
        return []
    n, symbols = len(rows[0]), Counter(cell for row in rows for cell in row)
    queen = next((each for each in _QUEENS if each in symbols), symbols.most_common()[-1][0])
    lines = ["".join("Q" if cell == queen else "." for cell in row) for row in rows]
    return [lines[start : start + n] for start in range(0, len(lines), n)]
