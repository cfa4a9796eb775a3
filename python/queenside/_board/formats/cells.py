"""From a drawn row to one character for each square."""

from __future__ import annotations

import re

from queenside._board.formats.numbers import whole_number
from queenside._board.formats.rows import Misfit, Row
from queenside._support import arguments

WIDEST = arguments.MAX_PUZZLE_SIZE
TOO_LARGE = f"text with a character for each square can be at most {WIDEST:,} squares wide"
SEPARATORS = ' ,;\t\n|"'
#: Enough of a row to tell what kind it is.
SAMPLE_LENGTH = 100
DELIMITER = re.compile(r"[,;\t|]")

_TO_SPACES = str.maketrans(dict.fromkeys(SEPARATORS, " "))
_STRING = re.compile(r""""([^"\n]*)"|'([^'\n]*)'|([^\s,;"']+)|["']""")
_SYMBOL_OF_WORD = {"true": "1", "false": "0", "none": "0", "null": "0"}


def strings_of(row: Row) -> list[Row]:
    """A row may hold a string for each row of a board, as in LeetCode. In quotes, a space is a square."""
    first, *others = split(row.text[:SAMPLE_LENGTH]) or [""]
    is_value = len(first) < 2 or whole_number(first) is not None or first.lower() in _SYMBOL_OF_WORD
    if (is_value or not others) and not (row.depth and ('"' in row.text or "'" in row.text)):
        return [row]
    items = []
    for line, found in row.matches(_STRING):
        if found.lastindex is None:
            raise Misfit(line, "a quotation mark is not closed")
        items.append(row._replace(line=line, text=found[found.lastindex]))
    if len(items[0].text) == len(items):
        return [item._replace(text=item.text.replace(" ", ".")) for item in items]
    if _symbol_of(items[0].text.strip() or "."):
        return [row._replace(text=" ".join(item.text.strip() or "." for item in items))]
    return items if row.depth else [row]


def split(text: str) -> list[str]:
    return text.translate(_TO_SPACES).split(maxsplit=WIDEST)


def split_sheet(text: str, is_boxed: bool) -> list[str]:
    """With a space for each empty cell. In a box, a row starts and ends with a bar."""
    cells = [cell.strip(' "') or " " for cell in DELIMITER.split(text, WIDEST + 2)]
    return cells[1:-1] if is_boxed else cells


def squares_of(row: Row, cells: list[str]) -> Row:
    """One cell alone is squares with nothing between them."""
    text = "".join(cells)
    if not text:
        raise row.error("this row has no squares")
    if 1 < len(cells) < len(text) and len(cells) <= WIDEST:
        symbols = {cell: _symbol_of(cell) for cell in dict.fromkeys(cells)}
        for cell, symbol in symbols.items():
            if not symbol:
                raise not_a_square(row, cell)
        text = "".join(map(symbols.__getitem__, cells))
    if len(text) > WIDEST:
        raise row.error(TOO_LARGE)
    return row._replace(text=text)


def _symbol_of(cell: str) -> str:
    """One character for a square such as "Q", "--", "_Q_", "1.0" or "True", and none for any other cell."""
    if (len(set(cell)) == 1 and not cell[1:].isalnum()) or (len(cell) == 3 and cell[::2] == "__"):
        return cell[len(cell) // 2]
    if not cell.isdigit() and (number := whole_number(cell)) in (0, 1):
        return str(number)
    return _SYMBOL_OF_WORD.get(cell.lower(), "")


def not_a_square(row: Row, word: str) -> Misfit:
    cause = f"{arguments.shown(word)} is not a square"
    return row.error(f"{cause}: use Q for a queen, . for empty and # for blocked")
