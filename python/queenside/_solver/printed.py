"""Checking what a contender printed: a count, or boards among other text."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterator
from typing import Any

from queenside._search.published import SOLUTIONS
from queenside._solver import answers
from queenside._solver.answers import WrongAnswer
from queenside._support import arguments

PRINTS_BOARDS = "prints the boards, and they are right; a judge wants only their number"

_QUEENS = ("Q", "q", "♛", "♕", "👑", "1", "True", "true")
_CELL = r"[Qq♛♕👑XxOo01.*#_@·•□■○●⬜⬛-]"
_WORD_CELL = re.compile(rf"{_CELL}|[Tt]rue|[Ff]alse")
_ROW = re.compile(rf"{_CELL}{{3,}}")
_RULE = re.compile(r"([-_*#])\1*")
_SQUARE = re.compile(r"[(\[]\s*(\d{1,2})\s*,\s*(\d{1,2})\s*[)\]]")
_QUOTED = re.compile(r""""([^"\n]*)"|'([^'\n]*)'""")
_COLOUR = re.compile(r"\x1b\[[0-9;]*m")
_STATES_A_COUNT = re.compile(r"(?i)^\s*\d+\s*$|total|count|solutions|ways|answer|found|개|답")
_LABEL = re.compile(r"\A.*(?::|=|->)")


def check_output(n: int, text: str, *, count_only: bool) -> tuple[int, bool]:
    """The count, and whether it was given as boards. A judge wants `count_only`: plain digits."""
    text, expected = text.strip(), str(SOLUTIONS[n])
    if re.fullmatch("0|-?[1-9][0-9]{0,37}", text):
        return answers.check_count(n, int(text)), False
    if not text:
        raise WrongAnswer(f"printed nothing on standard output, expected {expected}", cause="no_answer")
    problem = f"printed {arguments.shown(text)}, expected {expected}"
    if re.fullmatch(rf"[+0]*{expected}([.,]0*)?", re.sub(r"[,_' .](?=\d{3})", "", text)):
        raise WrongAnswer(f"{problem}: a judge compares text, so print a plain integer", cause="extra_output")

    last_line = text.rpartition("\n")[2]
    boards = boards_in(text, n)
    # Beside a sample board or two, the count is the answer.
    numbers = re.findall(r"\d+", last_line)
    if len(numbers) > 1 and str(n) in numbers:
        numbers.remove(str(n))  # it may repeat N
    has_count = expected in numbers and re.search(r"^\d+$|[^\W\d]{2}", last_line)
    if boards and _size(boards[0]) == n and not (has_count and len(boards) < SOLUTIONS[n]):
        total = _check_boards(n, boards)
        if re.fullmatch(r"\d{1,37}", last_line) and n > 1 and not _ROW.fullmatch(last_line):
            answers.check_count(n, int(last_line))
        if count_only:
            raise WrongAnswer(PRINTS_BOARDS.replace("prints", "printed"), cause="prints_boards")
        return total, True
    if boards and _size(boards[0]) != n:
        raise WrongAnswer(f"printed boards of size {_size(boards[0])}, expected {expected}")
    if has_count or re.search(rf"(?m)(?<![\d.]){expected}\s*$", f"{text[:1000]}\n{text[-1000:]}"):
        advice = "a judge wants the number alone, so take out prompts and debugging output"
        raise WrongAnswer(f"{problem}: {advice}", cause="extra_output")
    says_none = not SOLUTIONS[n] and not set(re.findall(r"\d+", text)) - {str(n), "1" if "-1" in text else ""}
    raise WrongAnswer(problem, cause="no_answer" if says_none else None)


def check_in_place_of_result(n: int, result: bool | None, text: str) -> int:
    """For a function that returned None, True or False: it may have printed its boards."""
    is_one = text.strip() == "1"  # a count or a grid: the other sizes will tell
    boards = [] if is_one else boards_in(text, n)
    if boards and _size(boards[0]) == n:
        return _check_boards(n, boards)
    try:
        answers.as_count(n, result)
    except WrongAnswer as wrong:
        shown = arguments.shown(text.strip())
        more = f" It printed {shown}, but only what it returns counts" if text.strip() else ""
        raise WrongAnswer(f"{wrong}{more}", 1 if is_one else None, wrong.cause) from None
    raise AssertionError("neither None nor a bool is a count")


def fixed_answer(text: str) -> tuple[int | None, str]:
    """For a program that never reads N: the size that it seems to solve, and how well, in words."""
    if boards := boards_in(text, None):
        size = _size(boards[0])
        try:
            return size, f"prints all {_check_boards(size, boards)} solutions for n = {size}, which are right"
        except WrongAnswer as wrong:
            if wrong.cause == "finds_one":
                return size, f"prints one solution for n = {size}, which is right"
            return size, f"prints boards for n = {size}, but {wrong}"
    lines = [line for line in text[-1000:].splitlines() if _STATES_A_COUNT.search(line)]
    numbers = [int(digits) for digits in re.findall(r"(?<![\d.])\d{1,20}(?![.,]?\d)", " ".join(lines))]
    if numbers and numbers[-1] in SOLUTIONS[4:]:
        size = SOLUTIONS.index(numbers[-1], 4)
        return size, f"prints {numbers[-1]}, which is the count for n = {size}"
    return None, f"prints {arguments.shown(text.strip()) if text.strip() else 'nothing'}"


def _check_boards(n: int, boards: list[list[Any]]) -> int:
    if len(boards) == SOLUTIONS[n] + 1 and boards[-1] in boards[:-1]:
        boards = boards[:-1]  # programs often show one again at the end
    if len(boards) <= 2 and boards[0] == boards[-1]:
        return answers.check_one_board(n, boards[0])
    listing = answers.Listing(n)
    listing.add_all(boards)
    return listing.finish()


def _size(board: list[Any]) -> int:
    return len(board[0]) if isinstance(board[0], str) else len(board)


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
    return boards if boards and _size(boards[0]) < len(SOLUTIONS) else []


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
