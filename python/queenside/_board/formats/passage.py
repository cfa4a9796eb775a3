"""What the stages hand on: a `Passage` of text that holds boards, its rows, and a `Reading` of it."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import islice
from typing import NamedTuple

from queenside import ParseError
from queenside._board.board import Board, queens_of
from queenside._support import arguments

# A line that only divides others, or a spreadsheet's empty row. In a grid it may be a row after all.
_RULING = re.compile(
    r"""
    [ \t,;]* (?! \|[ ]*[-_][ ]*\|[ \t,;]*$ )            # one square between bars is a board
    (?: [-+=~*_|] [-+=~*_|: ]{2} [-+=~*_|: \t,;]*
      | [-+=*.\#] [-+=*.\# ]{2} [-+=*.\# \t,;]* )?
    """,
    re.VERBOSE,
)
_PLAIN_RULING = r"[-+=~*_]{3}[-+=~*_ \t,;]*"
_LIST_START = re.compile(rf"(?:{_PLAIN_RULING}\n|\s)*[\s,;]{{0,99}}[\[({{]")
_LAST_RULING = re.compile(rf"\n{_PLAIN_RULING}\s*\Z")
# How far from its ends a passage is searched for the two patterns above.
_REACH = 2_000
_SEPARATOR = re.compile(r"[\s,;]")
_NOT_A_SQUARE = re.compile(r"[\s,;|=~]")
# A list with no list in it, or else one bracket.
_BRACKETS = re.compile(r"[\[({](?P<inside>[^\[\](){}]*)[\])}]|[\[\](){}]")
_CLOSERS = {"[": "]", "(": ")", "{": "}"}


class Line(NamedTuple):
    number: int
    text: str
    #: Rows that stand together, as in one outer list, share this number.
    group: int = 0

    def error(self, cause: str, offset: int = 0) -> ParseError:
        return ParseError(f"line {self.number + self.text.count(chr(10), 0, offset)}: {cause}")

    def unexpected(self, expected: str, offset: int = 0) -> ParseError:
        if found := re.compile(r"\S[^\n]{0,60}").search(self.text, offset):
            return self.error(f"expected {expected}, not {arguments.shown(found[0].rstrip())}", found.start())
        return self.error(f"expected {expected}, but the text ends", len(self.text.rstrip()))

    def limit(self, count: int, most: int, things: str, offset: int = 0) -> None:
        if count > most:
            raise self.error(f"a board can have at most {most:,} {things}", offset)


class Reading(NamedTuple):
    format: str
    #: Each board, after the number of its first line.
    boards: list[tuple[int, Board]]
    #: Phrases for the user, such as "counted from 0".
    how: tuple[str, ...] = ()
    skipped: Sequence[Line] = ()
    #: What had to be guessed, in words.
    doubt: str = ""
    is_vertical: bool = False

    @property
    def sizes(self) -> set[int]:
        return {board.n for _, board in self.boards}


def is_whole(board: Board) -> bool:
    """Whether each row and each column has one queen."""
    queens = queens_of(board)
    if len(queens) != board.n or queens.shared_row() is not None:
        return False
    return queens.turned(True, False, False).shared_row() is None


@dataclass
class Passage:
    """Lines with no prose between them. `size` is what `title` says."""

    whole: Line
    title: Line | None = None
    size: int | None = None
    #: Each line had words first, such as "Solution 1:".
    is_labelled: bool = False
    from_one: bool = False

    def lines(self) -> Iterator[Line]:
        number, position, text = self.whole.number, 0, self.whole.text
        for found in re.finditer(r"[^\n]+", text):
            number, position = number + text.count("\n", position, found.start()), found.end()
            if found[0].strip(" "):
                yield Line(number, found[0])

    @cached_property
    def is_listed(self) -> bool:
        return bool(_LIST_START.match(self.whole.text, 0, _REACH))

    def rows(self) -> Iterator[Line]:
        """The insides of the innermost lists, or else the lines that are no rulings."""
        if self.is_listed:
            return _innermost_lists(self.whole)
        return (line for line in self.lines() if not _RULING.fullmatch(line.text))

    @cached_property
    def head(self) -> list[Line]:
        """Enough rows to tell a format by, without splitting ten million lines."""
        return list(islice(self.rows(), 3))

    @cached_property
    def is_vertical(self) -> bool:
        """Whether there is one item on each line."""
        is_crowded = any(_SEPARATOR.search(row.text.strip(" \t,;")) for row in self.head)
        return not self.is_listed and len(self.head) > 1 and not is_crowded

    @property
    def is_ruling(self) -> bool:
        """Lines that all look like rulings are a board with no queens if there are enough of them."""
        if self.is_listed or self.head:
            return False
        widths = [width for line in self.lines() if (width := len(_NOT_A_SQUARE.sub("", line.text)))]
        return len(widths) <= 2 and set(widths) != {len(widths)}

    def without_outer_rulings(self) -> Line:
        first, text = self.head[0], self.whole.text
        ruling = _LAST_RULING.search(text, max(0, len(text) - _REACH))
        return Line(first.number, text[text.index(first.text) : ruling.start() if ruling else None])


def _innermost_lists(whole: Line) -> Iterator[Line]:
    closers: list[str] = []
    number, position, group, on_line = whole.number, 0, 0, 0
    for found in _BRACKETS.finditer(whole.text):
        _require_gap(whole, position, found.start(), in_list=bool(closers))
        if breaks := whole.text.count("\n", position, found.start()):
            # Outside all lists, a group ends with an empty line, or with a line of several lists.
            if not closers and (breaks > 1 or on_line > 1):
                group += 1
            number, on_line = number + breaks, 0
        position, first, last = found.end(), found[0][0], found[0][-1]
        if first in _CLOSERS:
            closers.append(_CLOSERS[first])
        if last not in _CLOSERS and (not closers or closers.pop() != last):
            raise whole.error(f"this {last} has no matching opening bracket", position)
        if (inside := found["inside"]) is None:
            group += 1
        else:
            yield Line(number, inside, group)
            number, on_line = number + inside.count("\n"), on_line + 1
    if closers:
        raise whole.unexpected(f"a closing {closers[-1]}", len(whole.text))
    _require_gap(whole, position, len(whole.text), in_list=False)


def _require_gap(whole: Line, start: int, end: int, *, in_list: bool) -> None:
    """Only separators may stand between two lists, and rulings outside them."""
    rest = whole.text[start:end].lstrip(" \t\n,;")
    if rest and (in_list or not all(map(_RULING.fullmatch, rest.split("\n")))):
        raise whole.unexpected("a bracket", end - len(rest))
