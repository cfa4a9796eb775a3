"""Every fair way to read one passage, the usual one first."""

from __future__ import annotations

import re
from dataclasses import replace
from typing import NamedTuple

from queenside import ParseError
from queenside._board.board import queens_of
from queenside._board.formats import boj, columns, csplib, fen, grid, squares
from queenside._board.formats.passage import Line, Passage, Reading, is_whole

# In order of preference. A format that is added goes last, so that older texts keep their meaning.
_READERS = {
    "boj": boj.read,
    "grid": grid.read,
    "leetcode": grid.read_list,
    "columns": columns.read,
    "fen": fen.read,
    "csplib": csplib.read,
    "squares": squares.read,
}
_SIZE_LINE = re.compile(r'[\s,;=*~"]*([1-9][0-9]{0,17})[ \t,;"]*\n(?=[\s,;]*[^\s,;])')

# What the start of an unreadable text shows of its format. These only pick which error to report.
_SAMPLE_LENGTH = 400
_SIGNS = {
    "csplib": csplib.STATEMENT,
    "columns": re.compile(r"\n-?\d\Z"),  # a number alone on the last line
    "fen": re.compile(r'\A"?\w*/\w*(/|\s|$)|\A[\dQq]+ [wb]\b'),
    "squares": re.compile(r"\A\W*[a-z]\d+\b|\A\{\W*\d+\W*:|\A\[?(\(\d+, ?\d+\)[\s,]*){2}"),
    "grid": re.compile(
        r"""
          [Qq\#_|] | (?<!\d)\. | -(?!\d) | [Tt]rue | [^\x00-\x7f]   # a symbol for a square
        | ["'][01]{2} | \A\[\s*\[[01]                              # a list of rows of 0 and 1
        | (\b[01][ \t,;]*[01][ \t,;]*[01].*\n\W*){2}               # lines of 0 and 1
        """,
        re.VERBOSE,
    ),
}

_Errors = dict[str, ParseError]


class Choice(NamedTuple):
    readings: list[Reading]
    is_labelled: bool = False
    #: The text is too short to call any of the readings the usual one.
    is_ambiguous: bool = False

    @property
    def usual(self) -> Reading:
        return self.readings[0]


def choice_of(passage: Passage, format: str | None) -> Choice:
    names = [format] if format else [*_READERS]
    if format == "boj" and passage.from_one:  # an answer to Baekjoon's problem has no N above it
        names.append("columns")
    found, errors = _attempt(passage, names)
    if format is None and _is_ambiguous(passage, found):
        return Choice(found, passage.is_labelled, is_ambiguous=True)
    rest = _below_size(passage, found)
    if rest:
        more, more_errors = _attempt_below_size(rest, names)
        if passage.is_vertical:  # the first number is more likely a column than a size
            more_errors.pop("columns", None)
        found, errors = found + more, errors | more_errors
    if not found:
        name = format or _likeliest(rest or passage, has_size=bool(rest) and not passage.is_vertical)
        raise ParseError(f"{errors[name]} (read as {name})")
    usual, *others = [each for each in found if each.sizes == {passage.size}] or found
    # A second reading is only fair if it makes sense of every queen.
    fair = [each for each in others if all(is_whole(board) for _, board in each.boards)]
    return Choice(_distinct([usual, *fair]), passage.is_labelled)


def _attempt(passage: Passage, names: list[str]) -> tuple[list[Reading], _Errors]:
    found: list[Reading] = []
    errors = {}
    for name in names:
        try:
            found += [each for each in _READERS[name](passage) if each.format in names]
        except ParseError as error:
            errors[name] = error
    return found, errors


def _is_ambiguous(passage: Passage, found: list[Reading]) -> bool:
    if passage.is_listed or len(_distinct(found)) < 2:
        return False
    smallest = min(min(reading.sizes) for reading in found)
    return smallest <= (2 if passage.is_vertical else 1)


def _below_size(passage: Passage, found: list[Reading]) -> Passage | None:
    """The rest of the passage, if its first line could be the size of the boards."""
    number, text, _ = passage.whole
    if not (size_line := _SIZE_LINE.match(text)):
        return None
    n = int(size_line[1])
    if found:  # read a huge text again only if the rest could be a whole board
        _, board = found[0].boards[0]
        if board.n != n + 1 and len(queens_of(board)) != n - 1:
            return None
    return replace(passage, whole=Line(number + size_line[0].count("\n"), text[size_line.end() :]), size=n)


def _attempt_below_size(rest: Passage, names: list[str]) -> tuple[list[Reading], _Errors]:
    found, errors = _attempt(rest, [name for name in names if name != "boj"])
    fitting = []
    for reading in found:
        if others := reading.sizes - {rest.size}:
            cause = f"the size is given as {rest.size:,}, but the board has size {min(others):,}"
            errors[reading.format] = Line(rest.whole.number - 1, "").error(cause)
        else:
            fitting.append(reading._replace(how=(*reading.how, "with its size above it")))
    return fitting, errors


def _distinct(readings: list[Reading]) -> list[Reading]:
    boards = [[board for _, board in reading.boards] for reading in readings]
    return [reading for index, reading in enumerate(readings) if boards[index] not in boards[:index]]


def _likeliest(passage: Passage, *, has_size: bool) -> str:
    """The format that unreadable text was meant to be in."""
    sample = passage.whole.text[:_SAMPLE_LENGTH].strip()
    for name, sign in _SIGNS.items():
        if sign.search(sample):
            return "leetcode" if name == "grid" and passage.is_listed else name
    return "boj" if has_size and len(passage.head) == 1 else "columns"
