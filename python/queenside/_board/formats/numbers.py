"""Runs of whole numbers."""

from __future__ import annotations

import re
from array import array
from itertools import islice

from queenside._board.formats.rows import Misfit, Row
from queenside._support import arguments

_HUGE_DIGITS = 18
#: Stands for any number too long to be on a board.
HUGE: int = 10**_HUGE_DIGITS

ITEM = re.compile(r"""[^\s,;"']+""")
# Ten million words at once would be costly, so a row is read in pieces that end between two numbers.
_PIECE = re.compile(r"""(?s).{1,1000000}[^\s,;"']*""")
_TO_SPACES = str.maketrans(",;\"'\t\n", "      ")
_ONLY_DIGITS = re.compile(r"[0-9 ]*")
# "1.000" is left out, as it is a thousand in much of the world.
_WHOLE = re.compile(r"([+-]?)([0-9]+)(?:\.(?!000$)0*)?")
_SCIENTIFIC = re.compile(r"-?[0-9](?:\.[0-9]{1,30})?e[+-]?0?[0-9]", re.IGNORECASE)


def whole_number(word: str) -> int | None:
    """The value of "7", "07", "7.0" or "7.000e+00"; None if it is no whole number."""
    if whole := _WHOLE.fullmatch(word):
        digits = whole[2].lstrip("0")
        return int(whole[1] + "0" + digits) if len(digits) < _HUGE_DIGITS else HUGE
    if _SCIENTIFIC.fullmatch(word) and float(word).is_integer():
        return int(float(word))
    return None


def lone_number(row: Row) -> int | None:
    """The size or count that stands alone on a line."""
    number = None if row.depth else whole_number(row.text.strip(' \t,;"'))
    return None if number is None or number < 0 else number


def numbers_of(row: Row) -> array[int]:
    """The numbers in a row, with -1 for None and null."""
    numbers, most = array("q"), arguments.MAX_BOARD_SIZE
    for found in _PIECE.finditer(row.text):
        piece = found[0].translate(_TO_SPACES)
        words = piece.split()
        if len(numbers) + len(words) > most:
            raise _error_at(row, most, f"a board can have at most {most:,} rows")
        if _ONLY_DIGITS.fullmatch(piece) and max(map(len, words), default=0) < _HUGE_DIGITS:
            numbers.extend(map(int, words))
            continue
        for word in words:
            number = -1 if word.lower() in ("-1", "none", "null") else whole_number(word)
            if number is None:
                raise _error_at(row, len(numbers), f"{arguments.shown(word)} is not a whole number")
            numbers.append(number)
    return numbers


def require_range(row: Row, numbers: array[int], low: int, high: int, rule: str) -> None:
    if numbers and (min(numbers) < low or max(numbers) > high):
        index = next(index for index, number in enumerate(numbers) if not low <= number <= high)
        number = "a huge number" if numbers[index] == HUGE else numbers[index]
        raise _error_at(row, index, f"{number} is off the board: {rule}")


def _error_at(row: Row, index: int, cause: str) -> Misfit:
    return row.error(cause, next(islice(ITEM.finditer(row.text), index, None)).start())
