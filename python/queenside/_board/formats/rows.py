"""From a line or a list to rows with one character for each square."""

from __future__ import annotations

import re
from collections.abc import Iterator

from queenside import ParseError
from queenside._board.formats.numbers import whole_number
from queenside._board.formats.passage import Line
from queenside._support import arguments

WIDEST = arguments.MAX_PUZZLE_SIZE
TOO_LARGE = f"text with a character for each square can be at most {WIDEST:,} squares wide"
SEPARATORS = ' ,;\t\n|"'
TO_SPACES = str.maketrans(dict.fromkeys(SEPARATORS, " "))

_SYMBOL_OF_WORD = {"true": "1", "false": "0", "none": "0", "null": "0"}
_ITEM = re.compile(r""""([^"\n]*)"|'([^'\n]*)'|([^\s,;"']+)|["']""")
# A quotation mark, or two squares with nothing between them.
_SIGN_OF_STRINGS = re.compile(r"""["']|[-._#Qq]{2}|[_#Qq][01]|[01][_#Qq]|(?<!\d)\.[01]""")
_SAMPLE_LENGTH = 100


def row_of(line: Line) -> Line:
    spaced = line.text.translate(TO_SPACES).strip(" ")
    for step in (2, 3):  # evenly spaced symbols need no splitting, which is slow
        row = spaced[::step]
        if " " not in row and 0 < len(row) == len(spaced) - spaced.count(" ") <= WIDEST:
            return Line(line.number, row)
    words = spaced.split(maxsplit=WIDEST)
    if not words:
        raise line.error("this row has no squares")
    if len(words) > WIDEST or len(words[0]) > WIDEST:
        raise line.error(TOO_LARGE)
    if len(words) == 1:
        return Line(line.number, words[0])
    symbols = {word: _symbol_of(word) for word in dict.fromkeys(words)}
    for word, symbol in symbols.items():
        if not symbol:
            raise not_a_square(line, word)
    return Line(line.number, "".join(map(symbols.__getitem__, words)))


def _symbol_of(word: str) -> str:
    """One character for a square such as "Q", "--", "1.0" or "True". It is empty for any other word."""
    if len(word) == 1 or (len(set(word)) == 1 and not word.isalnum()):
        return word[0]
    if not word.isdigit() and (number := whole_number(word)) in (0, 1):
        return str(number)
    return _SYMBOL_OF_WORD.get(word.lower(), "")


def rows_of_list(inside: Line) -> list[Line]:
    """A list holds the squares of one row, or else a string for each row. A space is an empty square."""
    if not _SIGN_OF_STRINGS.search(inside.text, 0, _SAMPLE_LENGTH):
        return [row_of(inside)]
    items = list(_items(inside))
    if _is_one_square(items[0].text) and len(items[0].text) != len(items):
        return [row_of(Line(inside.number, " ".join(item.text.strip() or "." for item in items)))]
    return [
        row_of(Line(number, text.replace(" ", ".") if len(text) == len(items) else text))
        for number, text, _ in items
    ]


def _is_one_square(item: str) -> bool:
    return len(item.strip()) < 2 or (len(set(item)) > 1 and bool(_symbol_of(item)))


def _items(inside: Line) -> Iterator[Line]:
    number, position = inside.number, 0
    for found in _ITEM.finditer(inside.text):
        if found.lastindex is None:
            raise inside.error("a quotation mark is not closed", found.start())
        number, position = number + inside.text.count("\n", position, found.start()), found.start()
        yield Line(number, found[found.lastindex])


def not_a_square(line: Line, word: str) -> ParseError:
    return line.error(
        f"{arguments.shown(word)} is not a square: use Q for a queen, . for empty and # for blocked"
    )
