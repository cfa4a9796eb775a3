"""Runs of whole numbers."""

from __future__ import annotations

import re
from array import array
from collections.abc import Iterator
from itertools import islice

from queenside._board.formats.passage import Line
from queenside._support import arguments

HUGE_DIGITS = 18
#: Stands for any number too long to be on a board.
HUGE: int = 10**HUGE_DIGITS

_PIECE_LENGTH = 1 << 20
_SEPARATOR = re.compile(r"""[\s,;"']""")
_TO_SPACES = str.maketrans(",;\"'\t\n", "      ")
_ITEM = re.compile(r"""[^\s,;"']+""")
_ONLY_DIGITS = re.compile(r"[0-9 ]*")
# "1.000" is left out, as it is a thousand in much of the world.
_WHOLE = re.compile(r"([+-]?)([0-9]+)(?:\.(?!000$)0*)?")
_SCIENTIFIC = re.compile(r"-?[0-9](?:\.[0-9]{1,30})?e[+-]?0?[0-9]", re.IGNORECASE)
_EMPTY_CELL = re.compile(r'\A[\s"]*[,;]|[,;][\s"]*[,;]')
_EMPTY_CELL_IN_TABS = re.compile(r"\d\t\t+-?\d")
_ONE_TAB = re.compile(r"\d\t-?\d")
_TWO_ON_A_LINE = re.compile(r"""[^\s,;"'][ \t,;"']+[^\s,;"']""")
_NO_COMMA = re.compile(r"\w\s+[-\w]")
_QUOTES = re.compile(r"""(["'])[^\s,;"']+\1|["']""")


def whole_number(word: str) -> int | None:
    """The value of "7", "07", "7.0" or "7.000e+00"; None if it is no whole number."""
    if whole := _WHOLE.fullmatch(word):
        digits = whole[2].lstrip("0")
        return int(whole[1] + "0" + digits) if len(digits) < HUGE_DIGITS else HUGE
    if _SCIENTIFIC.fullmatch(word) and float(word).is_integer():
        return int(float(word))
    return None


def read_numbers(row: Line) -> array[int]:
    """The numbers in a row, with -1 for None and null."""
    most = arguments.MAX_BOARD_SIZE
    if len(row.text) > 2 * most:  # count first, which is far quicker than reading
        count = 0
        for position, piece in _pieces(row.text):
            before, count = count, count + len(piece.split())
            if count > most:
                row.limit(count, most, "rows", _position_of(row, position, most - before))

    numbers = array("q")
    for position, piece in _pieces(row.text):
        words = piece.split()
        if _ONLY_DIGITS.fullmatch(piece) and max(map(len, words), default=0) < HUGE_DIGITS:
            numbers.extend(map(int, words))
            continue
        for index, word in enumerate(words):
            number = -1 if word.lower() in ("-1", "none", "null") else whole_number(word)
            if number is None:
                cause = f"{arguments.shown(word)} is not a whole number"
                raise row.error(cause, _position_of(row, position, index))
            numbers.append(number)
    return numbers


def require_plain_cells(row: Line, is_vertical: bool) -> None:
    """Refuse a layout in which a number may be missing, or two may be one."""
    text = row.text
    for quotes in _QUOTES.finditer(text) if "'" in text or '"' in text else ():
        if not quotes[1]:
            raise row.unexpected("a number", quotes.start())
    if is_vertical:
        if crowded := _TWO_ON_A_LINE.search(text):
            raise row.error("the numbers must be all on one line, or one on each line", crowded.start())
        return
    empty_cell = ("," in text or ";" in text) and _EMPTY_CELL.search(text)
    if not empty_cell and "\t\t" in text and _ONE_TAB.search(text):
        empty_cell = _EMPTY_CELL_IN_TABS.search(text)
    if empty_cell:
        raise row.error("a cell is empty; write -1 for a row with no queen", empty_cell.end() - 1)
    # In "1,000 2" the comma is no separator, and in "1, 2 3" one may be missing.
    if "," in text and (spaced := _NO_COMMA.search(text)):
        raise row.error("some numbers have a comma between them and some do not", spaced.end())


def require_range(row: Line, numbers: array[int], low: int, high: int, rule: str) -> None:
    if numbers and (min(numbers) < low or max(numbers) > high):
        index = next(index for index, number in enumerate(numbers) if not low <= number <= high)
        number = "a huge number" if numbers[index] == HUGE else numbers[index]
        raise row.error(f"{number} is off the board: {rule}", _position_of(row, 0, index))


def _pieces(text: str) -> Iterator[tuple[int, str]]:
    """The text in pieces that end between two numbers: ten million words at once would be costly."""
    start = 0
    while start < len(text):
        separator = _SEPARATOR.search(text, start + _PIECE_LENGTH)
        stop = separator.start() if separator else len(text)
        yield start, text[start:stop].translate(_TO_SPACES)
        start = stop


def _position_of(row: Line, start: int, index: int) -> int:
    return next(islice(_ITEM.finditer(row.text, start), index, None)).start()
