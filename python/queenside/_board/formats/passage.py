"""What the stages hand on: a `Passage` of text that holds boards, its rows, and a `Reading` of it."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import islice
from typing import NamedTuple

from queenside import ParseError
from queenside._board.board import Board
from queenside._support import arguments

#: A line that only divides others, or a spreadsheet's empty row. In a grid it may be a row after all.
RULING = re.compile(
    r"[ \t,;]*(?:[-+=~*_|][-+=~*_|: ]{2}[-+=~*_|: \t,;]*|[-+=*.#][-+=*.# ]{2}[-+=*.# \t,;]*)?"
)
_LIST_START = re.compile(r"(?:[-+=~*_]{3}[-+=~*_ \t,;]*\n|\s)*[\s,;]{0,99}[\[({]")
_BRACKETS = re.compile(r"[\[({]([^\[\](){}]*)[\])}]|[\[\](){}]")
_CLOSERS = dict(zip("[({", "])}", strict=True))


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
    how: str = ""
    skipped: Sequence[Line] = ()
    #: What had to be guessed, in words.
    doubt: str = ""


@dataclass
class Passage:
    """Lines with no prose between them. `size` is what `title` says, and `labelled` lines had words first."""

    whole: Line
    title: Line | None = None
    size: int | None = None
    labelled: bool = False
    from_one: bool = False

    def lines(self) -> Iterator[Line]:
        number, position, text = self.whole.number, 0, self.whole.text
        for found in re.finditer(r"[^\n]+", text):
            number, position = number + text.count("\n", position, found.start()), found.end()
            if found[0].strip(" "):
                yield Line(number, found[0])

    @cached_property
    def is_listed(self) -> bool:
        return bool(_LIST_START.match(self.whole.text, 0, 2_000))

    def rows(self) -> Iterator[Line]:
        """The insides of the innermost lists, or else the lines that are no rulings."""
        if self.is_listed:
            return _innermost_lists(self.whole)
        return (line for line in self.lines() if not RULING.fullmatch(line.text))

    @cached_property
    def head(self) -> list[Line]:
        """Enough rows to tell a format by, without splitting ten million lines."""
        return list(islice(self.rows(), 3))

    @cached_property
    def is_vertical(self) -> bool:
        crowded = (re.search(r"[\s,;]", row.text.strip(" \t,;")) for row in self.head)
        return not self.is_listed and len(self.head) > 1 and not any(crowded)


def _innermost_lists(whole: Line) -> Iterator[Line]:
    text, number = whole.text, whole.number
    expected: list[str] = []
    position = group = on_line = 0
    for found in _BRACKETS.finditer(text + "()"):  # the extra pair has the last gap checked too
        gap, bracket = text[position : found.start()], found[0][-1]
        if expected and found.start() == len(text):
            raise whole.unexpected(f"a closing {expected[-1]}", len(text))
        if gap.strip(" \t\n,;") and (expected or not all(map(RULING.fullmatch, gap.split("\n")))):
            raise whole.unexpected("a bracket", position + len(gap) - len(gap.lstrip(" \t\n,;")))
        if breaks := gap.count("\n"):
            group += not expected and (breaks > 1 or on_line > 1)
            number, on_line = number + breaks, 0
        if found.start() == len(text):
            break
        position = found.end()
        if found[0][0] in _CLOSERS:
            expected.append(_CLOSERS[found[0][0]])
        if bracket not in _CLOSERS and (not expected or expected.pop() != bracket):
            raise whole.error(f"this {bracket} has no matching opening bracket", position)
        if found[1] is not None:
            yield Line(number, found[1], group)
            number, on_line = number + found[1].count("\n"), on_line + 1
        else:
            group += 1
