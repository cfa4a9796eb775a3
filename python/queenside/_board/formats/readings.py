"""Every fair way to read one passage, the usual one first."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import replace

from queenside import ParseError
from queenside._board.board import Board, queens_of
from queenside._board.formats import boj, columns, csplib, fen, grid, squares
from queenside._board.formats.passage import Line, Passage, Reading

#: In order of preference. A format that is added goes last, so that older texts keep their meaning.
READERS = {
    "boj": boj,
    "grid": grid,
    "leetcode": grid,
    "columns": columns,
    "fen": fen,
    "csplib": csplib,
    "squares": squares,
}
_SIZE_LINE = re.compile(r'[\s,;"]*([1-9][0-9]{0,17})[ \t,;"]*\n(?=[\s,;]*[^\s,;])')


def readings_of(passage: Passage, names: Sequence[str]) -> tuple[list[Reading], bool]:
    """The readings, and whether the text is too short to call any of them the usual one."""
    found, errors = _attempt(passage, names)
    sizes = {board.n for reading in found for _, board in reading.boards}
    is_tiny = min(sizes, default=0) < 2 + passage.is_vertical
    is_ambiguous = len(_distinct(found)) > 1 and is_tiny and not passage.is_listed
    rest, text = passage, passage.whole.text
    start = len(text) - len(text.lstrip(" \t\n,;=*~"))
    if (size := _SIZE_LINE.match(text, start)) and (not found or _may_be_size(int(size[1]), found[0])):
        n, number = int(size[1]), passage.whole.number + text.count("\n", 0, size.end())
        rest = replace(passage, whole=Line(number, text[size.end() :]), size=n)
        more, rest_errors = _attempt(rest, [name for name in names if name != "boj"])
        errors |= {
            name: error for name, error in rest_errors.items() if name != "columns" or not passage.is_vertical
        }
        for reading in more:
            if others := {board.n for _, board in reading.boards} - {n}:
                cause = f"the size is given as {n:,}, but the board has size {min(others):,}"
                if not (rest.is_vertical and reading.format == "columns"):
                    errors[reading.format] = Line(number - 1, "").error(cause)
            else:
                found.append(reading._replace(how=f"{reading.how}, with its size above it".lstrip(", ")))
    if not found:
        name = names[0] if len(names) < 3 else _likeliest(passage, rest)
        raise ParseError(f"{errors[name]} (read as {name})")
    if not is_ambiguous:
        found = [each for each in found if each.boards[0][1].n == passage.size] or found
    # A second reading is only fair if it makes sense of every queen.
    fair = [
        found[0],
        *(each for each in found[1:] if is_ambiguous or all(is_whole(board) for _, board in each.boards)),
    ]
    return (fair if is_ambiguous else _distinct(fair)), is_ambiguous and len(names) > 2


def _may_be_size(number: int, usual: Reading) -> bool:
    """Whether the first number could be a size above a whole board. This saves reading a huge text twice."""
    board = usual.boards[0][1]
    return board.n == number + 1 or len(queens_of(board)) == number - 1


def is_whole(board: Board) -> bool:
    """Whether each row and each column has one queen."""
    queens = queens_of(board)
    return (
        len(queens) == board.n
        and queens.shared_row() is queens.turned(True, False, False).shared_row() is None
    )


def _attempt(passage: Passage, names: Sequence[str]) -> tuple[list[Reading], dict[str, ParseError]]:
    found: list[Reading] = []
    errors = {}
    for name in names:
        try:
            if name == ("grid" if passage.is_listed else "leetcode"):
                raise passage.whole.unexpected("a row of squares" if passage.is_listed else "a list of rows")
            found += [each for each in READERS[name].read(passage) if len(names) > 1 or each.format == name]
        except ParseError as error:
            errors[name] = error
    return found, errors


def _distinct(readings: list[Reading]) -> list[Reading]:
    boards = [[board for _, board in reading.boards] for reading in readings]
    return [reading for index, reading in enumerate(readings) if boards[index] not in boards[:index]]


def _likeliest(passage: Passage, below_size: Passage) -> str:
    """The format that unreadable text was meant to be in. This only picks which error to show."""
    head = re.sub(r"[-=*~]{3,}\n(?=\W*\d)", "", below_size.whole.text[:400].strip())
    signs = {
        "csplib": csplib.STATEMENT.pattern,
        "columns": r"\n-?\d\Z" if passage.is_vertical else r"(?!)",
        "fen": r'\A"?\w*/\w*(/|\s|$)|\A[\dq]+ [wb]\b',
        "squares": r"\A\W*[a-z]\d+\b|\A\{\W*\d+\W*:|\A[\[({\s]*\d+[, ]+\d+[\])}][\s,]*[\[({]\d+[, ]+[2-9]",
        "leetcode"
        if below_size.is_listed
        else "grid": r"""[q#_|]|(?<!\d)\.|-(?!\d)|true|["'][01]{2}|[^\x00-\x7f]"""
        r"|(\W*\b[01][ \t,;]*[01][ \t,;]*[01].*\n){2}|\A\[\s*\[[01]",
        "boj": r"\A.*[\s,;].*\Z" if below_size is not passage and not passage.is_vertical else r"(?!)",
    }
    return next((name for name, sign in signs.items() if re.search(sign, head, re.IGNORECASE)), "columns")
