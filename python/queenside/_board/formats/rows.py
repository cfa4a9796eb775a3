"""What the stages hand on: a `Row` of text, a `Passage` of rows, and a `Reading` of a passage."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import groupby
from typing import NamedTuple

from queenside import ParseError
from queenside._board.board import Board, queens_of
from queenside._support import arguments

# One sign three times or more, or the edge of a table, or nothing but the separators of an empty row.
_RULING = re.compile(r"(?:[-=:]{3,}|~{3,}|\*{3,}|_{3,}|\.{3,}|#{3,}|\+[-=+]+\+)?")
_WITHOUT_SEPARATORS = str.maketrans("", "", " \t,;|")
_EMPTY_ROW = re.compile(r"[\s,;]*[-._#|][-._#|\s,;]*")


class Misfit(ParseError):
    """Why a text does not fit a format. The line shows how far the reader got."""

    def __init__(self, line: int, cause: str) -> None:
        super().__init__(f"line {line}: {cause}")
        self.line, self.cause = line, cause


class Row(NamedTuple):
    """A line without its label, or the inside of a list that holds no list."""

    line: int
    text: str
    #: How many lists it is in.
    depth: int = 0
    #: Its line starts with words, so it may be only a title, such as "Weeks: 7 8 9 10".
    has_words: bool = False

    @property
    def is_ruling(self) -> bool:
        """Whether it looks as if it only divides other rows. In a grid it may be a row after all."""
        return not self.depth and bool(_RULING.fullmatch(self.text.translate(_WITHOUT_SEPARATORS)))

    @property
    def may_be_empty_row(self) -> bool:
        return bool(_EMPTY_ROW.fullmatch(self.text))

    def matches(self, pattern: re.Pattern[str]) -> Iterator[tuple[int, re.Match[str]]]:
        """Each match, after the number of the line where it starts."""
        line, position = self.line, 0
        for found in pattern.finditer(self.text):
            line, position = line + self.text.count("\n", position, found.start()), found.start()
            yield line, found

    def error(self, cause: str, offset: int = 0) -> Misfit:
        return Misfit(self.line + self.text.count("\n", 0, offset), cause)

    def unexpected(self, expected: str, offset: int = 0) -> Misfit:
        if found := re.compile(r"\S[^\n]{0,60}").search(self.text, offset):
            return self.error(f"expected {expected}, not {arguments.shown(found[0].rstrip())}", found.start())
        return self.error(f"expected {expected}, but the text ends", len(self.text.rstrip()))

    def limit(self, count: int, most: int, things: str) -> None:
        if count > most:
            raise self.error(f"a board can have at most {most:,} {things}")


@dataclass
class Passage:
    """Rows with no line of words between them."""

    rows: list[Row]
    #: A line above them that gives a size, and that size.
    title: Row | None = None
    size: int | None = None
    #: Columns with no 0 among them count from 1, as Baekjoon's answers do.
    from_one: bool = False

    @cached_property
    def data(self) -> list[Row]:
        """The rows that are no rulings. Three rulings together may be an empty board, so they stay."""
        kept = []
        for is_ruling, run in groupby(self.rows, lambda row: row.is_ruling):
            rows = [row for row in run if not is_ruling or row.may_be_empty_row]
            if not is_ruling or len(rows) >= 3:
                kept += rows
        return kept

    def groups(self, *, at_blank_lines: bool) -> list[list[Row]]:
        """The data, divided where a ruling stands."""
        data = set(self.data)
        rows = (row for row in self.rows if at_blank_lines or row.text.strip(" \t,;"))
        return [list(run) for is_data, run in groupby(rows, data.__contains__) if is_data]


class Reading(NamedTuple):
    format: str
    #: Each board, after the number of its first line.
    boards: list[tuple[int, Board]]
    #: Phrases for the user, such as "counted from 0".
    how: tuple[str, ...] = ()
    skipped: Sequence[Row] = ()
    #: What had to be guessed, in words.
    doubt: str = ""

    @property
    def sizes(self) -> set[int]:
        return {board.n for _, board in self.boards}


def is_whole(board: Board) -> bool:
    """Whether each row and each column has one queen."""
    queens = queens_of(board)
    if len(queens) != board.n or queens.shared_row() is not None:
        return False
    return queens.turned(True, False, False).shared_row() is None
