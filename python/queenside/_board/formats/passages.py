"""What the formats work on: a `Passage` of lines between two titles, and each `Meaning` of one."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import groupby
from typing import NamedTuple

from queenside._board.square_set import Position
from queenside._support import cells
from queenside._support.cells import LONGEST_TITLE, NUMBERING, SIZE, Line, has_word, whole_number

_EMPTY_ROW = re.compile(r"[\s,;]*[-._#|][-._#|\s,;]*")
# What a solver returned, a short name for what stands below it, or its number.
_ALSO_A_TITLE = re.compile(rf"(?i)true|false|[a-z]\w?\s*[=:]|{NUMBERING}|#\d*[2-9]\d*")

_LIST = r"[\[({]"
_COLUMNS = r"(?:(?:-1|[a-z]?\d+|None)[\s,;]+){3}[-\w]"
# The start of four columns or chess squares, of FEN or of a row of a grid, or the digits in "1: 2413".
_BOARD = rf"{_COLUMNS}|(?:[\dQq]+/){{3}}|(?=.*Q)[-._Q ]{{4}}|(?<=\d: )\d{{4,10}}\s*$"
_LABELS = (
    re.compile(rf"\s*[^\s\[({{].*?[:=]\s*(?={_LIST}|{_BOARD})"),  # "Solution 1:" or "columns ="
    # "1)" or "1.", but not in NumPy's "1. 3. 0. 2.", nor in the squares "0: 1" and "0: 1, 1: 3"
    re.compile(
        rf"\s*(?:{NUMBERING}|\[\d+\](?= )|#\d+(?=\s)|\d+\.(?=\s|{_LIST})(?!\s*(?:-?\d+\.(?!\d)|nan)))\s*"
        rf"(?={_LIST}|(?!-?\d{{1,3}}[\s,;]*$|.*:)\S)"
    ),
    re.compile(rf"\s*[^\W\d][^\[({{]* (?={_LIST}(?:[^,]*,){{3}})"),  # any words before a long list
    re.compile(rf"\s*[^\W\d]{{2,}} #?(?P<number>\d+)(?:[.)]|\s+->?)?\s+(?={_BOARD})"),  # "Solution 1"
    re.compile(rf"\s*(?P<number>\d+)(?: ->? +(?={_COLUMNS})|\t(?=\w+,? \w+,? \w))"),  # "1 -", or a tab
    re.compile(r"\s*#(?P<number>\d+)\s*$"),
)

_ITEM = re.compile(r"""[^\s,;|\[\](){}"']+""")
# A square, a small number or a chess square, but no date, time or fraction.
_ITEM_OF_BOARD = re.compile(r"(?:[Q._]|0|-?[1-9]\d{0,2}|[a-z]\d\d?|\d:\d):?")
_SIGN_OF_DAMAGE = re.compile(
    r"""
      \.\.Q | \.Q\. | Q\.\. | \.[a-z]Q | Q[a-z]\.        # a piece of a grid
    | Q\d*/\d | \d/\d*Q | (?i:^([pnbrqk\d]+/){3})        # a piece of FEN
    | ^[KRBNP][a-z]\d\d?$                                # another chess piece
    | ^-?\d+\s*(\#|//) | ^\#[A-Z/0]+[!?]                 # a number with a note, or a spreadsheet's error
    """,
    re.VERBOSE,
)


@dataclass
class Passage:
    lines: list[Line]
    #: A line above them that gives a size, and that size.
    title: Line | None = None
    size: int | None = None
    #: The last title above them that says how to read pairs.
    heading: str = ""
    #: The format that the user named.
    format: str | None = None
    #: Columns with no 0 among them count from 1, as Baekjoon's answers do.
    from_one: bool = False
    #: Its fair meanings, once it has been read. Two of them may have the same boards.
    meanings: Sequence[Meaning] = ()

    @cached_property
    def data(self) -> list[Line]:
        """The lines that are no rulings. Three rulings together may be an empty board, so they stay."""
        kept = []
        for are_rulings, run in groupby(self.lines, is_ruling):
            lines = [line for line in run if not are_rulings or may_be_empty_row(line)]
            if not are_rulings or len(lines) >= 3:
                kept += lines
        return kept

    def groups(self, *, at_blank_lines: bool) -> list[list[Line]]:
        """The data, divided where a ruling stands."""
        data = set(self.data)
        lines = (line for line in self.lines if at_blank_lines or line.text.strip(" \t,;"))
        return [list(run) for is_data, run in groupby(lines, data.__contains__) if is_data]


class Meaning(NamedTuple):
    """One fair way to read a passage."""

    format: str
    #: Each board, after the number of its first line.
    boards: list[tuple[int, Position]]
    #: Phrases for the user, such as "counted from 0".
    how: tuple[str, ...] = ()
    skipped: Sequence[Line] = ()
    #: How to ask for this meaning, if its format and its size do not tell it from another.
    remedy: str = ""

    @property
    def sizes(self) -> set[int]:
        return {board.n for _, board in self.boards}

    @property
    def keys(self) -> list[tuple[int, bytes, bytes]]:
        return [board.key for _, board in self.boards]

    def __str__(self) -> str:
        return ", ".join((self.format, " and ".join(f"{n} by {n}" for n in sorted(self.sizes)), *self.how))


def is_ruling(line: Line) -> bool:
    return not line.depth and '""' not in line.text and cells.is_ruling(line.text)


def may_be_empty_row(line: Line) -> bool:
    return bool(_EMPTY_ROW.fullmatch(line.text))


def starts_with_words(line: Line) -> bool:
    """Such a line may be only a title, as "Weeks: 7 8 9 10" is."""
    start = line.label + ("" if line.depth else line.text[:LONGEST_TITLE])
    return start.lstrip(' \t"')[:1].isalpha() and has_word(start)


def is_row(comment: str) -> bool:
    """A row of a grid can start with #, and even with $ or % if that is one of its two symbols."""
    if comment[0] == "#":
        return not has_word(comment)
    symbols = "".join(comment[:LONGEST_TITLE].split())
    return comment[0] in "$%" and len(symbols) >= 4 and len(set(symbols)) == 2


def is_size(text: str) -> bool:
    return bool(SIZE.fullmatch(text.strip('"# ')))


def is_title(text: str) -> bool:
    """Whether a line is only words. One that could be a damaged board is not: to skip it could hide that."""
    if is_size(text) or _ALSO_A_TITLE.fullmatch(text):
        return True
    if len(text) > LONGEST_TITLE or not has_word(text) or _SIGN_OF_DAMAGE.search(text):
        return False
    items = _ITEM.findall(text)
    fitting = sum(bool(_ITEM_OF_BOARD.fullmatch(item)) for item in items)
    return fitting < 3 or 2 * fitting <= len(items)


def label_of(text: str, labels_before: int) -> str:
    """The start of a line, if what follows it could be a board or a row."""
    for pattern in _LABELS:
        found = pattern.match(text, 0, LONGEST_TITLE)
        # With no colon after it, a number could be the first column, unless it counts the labels.
        is_label = found and found.groupdict().get("number", "1") in ("1", str(labels_before + 1))
        if found and is_label and not has_word(text[found.end() :]):
            return found[0]
    return ""


def lone_number(line: Line) -> int | None:
    """The size or count that stands alone on a line."""
    number = None if line.depth else whole_number(line.text.strip(' \t,;"'))
    return None if number is None or number < 0 else number


def limit(line: Line, count: int, most: int, things: str) -> None:
    if count > most:
        raise line.error(f"a board can have at most {most:,} {things}")
