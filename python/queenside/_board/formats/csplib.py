"""`csplib`: the .param files of CSPLib's completion and excluded diagonals (79) and blocked queens (80)."""

from __future__ import annotations

import re
from array import array
from collections.abc import Iterator
from io import StringIO

from queenside._board.board import Board, blocked_of, board_of, queens_of
from queenside._board.formats.numbers import HUGE, HUGE_DIGITS, whole_number
from queenside._board.formats.passage import Line, Passage, Reading
from queenside._board.square_set import SquareSet, many
from queenside._support import arguments
from queenside._support.text import counted

#: The start of a line that can only be of this format.
STATEMENT = re.compile(
    r"letting\s+\w+\s*(?:=|be\b)|(?:n\s*=\s*\d+[\s,;]+)?(?:numdiags|diags|blocks)\s*=", re.I
)
_SETTING = re.compile(
    r"[\s,;]*(?:letting\s+)?(n|numdiags|init|blocks|diags)(?:\s*=|\s+be\b)\s*", re.IGNORECASE
)
_NUMBER = re.compile(r"[+-]?[0-9]+(?![\w.])")
_PAIR = re.compile(r"[\s,]*\[\s*(-?[0-9]+)\s*,\s*(-?[0-9]+)\s*\]")
_LIST_END = re.compile(r"[\s,]*\]")
_COMMENT = re.compile(r"\$[^\n]*")

#: For each name, its place in the text and its numbers.
_Settings = dict[str, tuple[Line, "array[int]"]]


def read(passage: Passage) -> Iterator[Reading]:
    whole = Line(passage.whole.number, _COMMENT.sub("", passage.whole.text).rstrip(" \t\n,;"))
    boards: list[_Settings] = [{}]
    for name, place, numbers in _settings(whole):
        if name == "n" and "n" in boards[-1] and len(boards[-1]) > 1:
            boards.append({})
        elif name in boards[-1] and (name != "n" or boards[-1]["n"][1] != numbers):
            raise place.error(f"{name} is given twice")
        boards[-1][name] = place, numbers
    yield Reading("csplib", [_board(settings, whole, passage.size) for settings in boards])


def _settings(whole: Line) -> Iterator[tuple[str, Line, array[int]]]:
    number, text, _ = whole
    start, end = 0, len(text) - len(text.lstrip(" \t\n,;=*~-"))  # past a title's underline
    while end < len(text):
        if not (setting := _SETTING.match(text, end)):
            raise whole.unexpected("a value for n, init, blocks, numdiags or diags", end)
        number, start = number + text.count("\n", start, setting.end()), setting.end()
        name = setting[1].lower()
        numbers, end = _number(whole, start) if name in ("n", "numdiags") else _list(whole, start)
        yield name, Line(number, text[start + 1 : end]), numbers


def _number(whole: Line, start: int) -> tuple[array[int], int]:
    if not (found := _NUMBER.match(whole.text, start)):
        raise whole.unexpected("a whole number", start)
    return array("q", [_integer(found[0])]), found.end()


def _list(whole: Line, start: int) -> tuple[array[int], int]:
    """The numbers in a list of pairs, and where the list ends."""
    if not whole.text.startswith("[", start):
        raise whole.unexpected("a list of pairs", start)
    numbers, position = array("q"), start + 1
    while pair := _PAIR.match(whole.text, position):
        numbers.extend(map(_integer, pair.groups()))
        position = pair.end()
        whole.limit(len(numbers) // 2, arguments.MAX_BLOCKED, "squares in a list", start)
    if not (end := _LIST_END.match(whole.text, position)):
        position += whole.text.startswith(",", position)
        raise whole.unexpected("a pair such as [1, 2], or a closing ]", position)
    return numbers, end.end()


def _integer(word: str) -> int:
    return int(word) if len(word) < HUGE_DIGITS else whole_number(word) or 0


def _board(settings: _Settings, whole: Line, size: int | None) -> tuple[int, Board]:
    place, n = (settings["n"][0], settings["n"][1][0]) if "n" in settings else (whole, size)
    if n is None or n < 0:
        raise place.error("the size must be given, and be 0 or more, as in 'letting n = 8'")
    place.limit(n, arguments.MAX_BOARD_SIZE, "rows")
    if not settings.keys() & {"init", "blocks", "diags"}:
        raise place.error("expected a list named init, blocks or diags")
    if "blocks" in settings and "diags" in settings:
        raise settings["diags"][0].error("give blocks or diags, not both")
    init, blocks, diags = (settings.get(name, (place, array("q"))) for name in ("init", "blocks", "diags"))
    if (stated := settings.get("numdiags")) and stated[1][0] != len(diags[1]) // 2:
        raise stated[0].error(
            f"numdiags is {stated[1][0]}, but diags has {counted(len(diags[1]) // 2, 'pair')}"
        )
    blocked = _diags(*diags, n) if diags[1] else _squares(*blocks, n, first=1)
    return place.number, board_of(_squares(*init, n, first=0), blocked)


def _pairs(
    place: Line, numbers: array[int], firsts: range, seconds: range, rule: str
) -> Iterator[tuple[int, int]]:
    items = iter(numbers)
    for index, (first, second) in enumerate(zip(items, items, strict=True)):
        if first not in firsts or second not in seconds:
            pair = "a pair" if HUGE in (first, second) else f"[{first}, {second}]"
            offset = len(place.text) - len(place.text.split("[", index + 1)[-1])
            raise place.error(f"{pair} is off the board: {rule}", offset)
        yield first, second


def _squares(place: Line, numbers: array[int], n: int, first: int) -> SquareSet:
    lines = range(first, n + first)
    pairs = _pairs(place, numbers, lines, lines, f"rows and columns are from {first} to {n - 1 + first}")
    return SquareSet.of_cells(n, array("q", ((row - first) * n + column - first for row, column in pairs)))


def _diags(place: Line, numbers: array[int], n: int) -> SquareSet:
    rule = f"a diagonal is from 0 to {2 * n - 2}, and its direction is 0 or 1"
    diagonals = []
    covered = [0, 0]  # by direction: diagonals that run the same way share no square
    for number, rising in dict.fromkeys(_pairs(place, numbers, range(2 * n - 1), range(2), rule)):
        length = n - abs(number - (n - 1))
        top = max(0, number - (n - 1))
        first = top * n + (number - top if rising else top + n - 1 - number)
        step = max(1, n - 1) if rising else n + 1
        diagonals.append(range(first, first + length * step, step))
        covered[rising] += length
        place.limit(covered[rising], arguments.MAX_BLOCKED, "blocked squares")
    if many(sum(covered)):
        import numpy as np

        cells = [np.arange(each.start, each.stop, each.step, dtype=np.int64) for each in diagonals]
        blocked = SquareSet.of_cells(n, np.concatenate(cells))
    else:
        blocked = SquareSet.of_cells(n, [cell for diagonal in diagonals for cell in diagonal])
    place.limit(len(blocked), arguments.MAX_BLOCKED, "blocked squares")
    return blocked


def write(board: Board) -> str:
    text = f"letting n = {board.n}"
    for name, squares, first in (("init", queens_of(board), 0), ("blocks", blocked_of(board), 1)):
        if squares or (first and not queens_of(board)):
            pairs = StringIO()
            pairs.writelines(f"[{row + first},{column + first}],\n" for row, column in squares)
            text += f"\nletting {name} = [{pairs.getvalue()[:-2]}]"
    return text
