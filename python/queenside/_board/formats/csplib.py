"""`csplib`: the .param files of CSPLib's completion and excluded diagonals (79) and blocked queens (80)."""

from __future__ import annotations

import re
from array import array
from collections.abc import Iterator
from io import StringIO
from itertools import chain

from queenside._board.formats.passages import Meaning, Passage, limit, lone_number
from queenside._board.square_set import Position, SquareSet
from queenside._support import arguments
from queenside._support.cells import Line

# The start of a line that can only be of this format. "n = 4" alone may be a title.
_STATEMENT = r"letting\s+\w+\s*(?:=|be\b)|(?:n\s*=\s*\d+[\s,;]+)?(?:numdiags|diags|blocks)\s*="
#: From the first statement to the next line of words.
TEXT = rf"(?is:[ \t,;]*(?:{_STATEMENT}).*?(?=\n[ \t]*(?!{_STATEMENT}|n\s*=|init\s*=)[^\W\d]|\n\Z))"
_SETTING = re.compile(r"(?is)(?=[a-z])(?:letting\s+)?(?:(\w+)(?:\s*=|\s+be\b))?\s*([^a-z]*)")
_PAIR = re.compile(r"[\s,]*\[\s*(-?[0-9]{1,18})\s*,\s*(-?[0-9]{1,18})\s*\]")
_LIST_END = re.compile(r"[\s,]*\][\s,;]*")
_COMMENT = re.compile(r"\$[^\n]*")


def read(passage: Passage) -> Iterator[Meaning]:
    for row in passage.data:
        if not re.match(TEXT, row.text[:100] + "\n"):
            raise row.unexpected("a statement such as 'letting n = 8'")
    boards = [_board(settings, passage.size) for row in passage.data for settings in _settings(row)]
    yield Meaning("csplib", boards)


def _settings(row: Line) -> list[dict[str, Line]]:
    """For each board, the text of each value by its name."""
    row = Line(row.number, _COMMENT.sub("", row.text))
    boards: list[dict[str, Line]] = [{}]
    for line, setting in row.matches(_SETTING):
        name, value = (setting[1] or "").lower(), Line(line, setting[2].rstrip(" \t\n,;"))
        if name not in ("n", "numdiags", "init", "blocks", "diags"):
            raise row.unexpected("a value for n, init, blocks, numdiags or diags", setting.start())
        if name == "n" and "n" in boards[-1] and len(boards[-1]) > 1:
            boards.append({})
        elif name in boards[-1] and (name != "n" or boards[-1]["n"].text != value.text):
            raise value.error(f"{name} is given twice")
        boards[-1][name] = value
    return boards


def _board(settings: dict[str, Line], size: int | None) -> tuple[int, Position]:
    place = settings.get("n") or min(settings.values())
    if (n := lone_number(place) if "n" in settings else size) is None:
        raise place.error("the size must be given, and be 0 or more, as in 'letting n = 8'")
    limit(place, n, arguments.MAX_BOARD_SIZE, "rows")
    if not settings.keys() & {"init", "blocks", "diags"}:
        raise place.error("expected a list named init, blocks or diags")
    if "blocks" in settings and "diags" in settings:
        raise settings["diags"].error("give blocks or diags, not both")
    nothing = Line(place.number, "[]")
    init, blocks, diags = (settings.get(name, nothing) for name in ("init", "blocks", "diags"))
    blocked = _diags(diags, n) if "diags" in settings else _squares(blocks, n, first=1)
    count = diags.text.count("[") - 1
    if (stated := settings.get("numdiags")) and lone_number(stated) != count:
        raise stated.unexpected(f"numdiags to be {count:,}, the number of pairs in diags")
    return place.number, Position(_squares(init, n, first=0), blocked)


def _pairs(place: Line, firsts: range, seconds: range, rule: str) -> Iterator[tuple[int, int]]:
    if not place.text.startswith("["):
        raise place.unexpected("a list of pairs")
    limit(place, place.text.count("[") - 1, arguments.MAX_BLOCKED, "squares in a list")
    position = 1
    while pair := _PAIR.match(place.text, position):
        first, second, position = int(pair[1]), int(pair[2]), pair.end()
        if first not in firsts or second not in seconds:
            raise place.error(f"[{first}, {second}] is off the board: {rule}", position)
        yield first, second
    if not _LIST_END.fullmatch(place.text, position):
        position += place.text.startswith(",", position)
        raise place.unexpected("a pair such as [1, 2], or a closing ]", position)


def _squares(place: Line, n: int, first: int) -> SquareSet:
    lines = range(first, n + first)
    pairs = _pairs(place, lines, lines, f"rows and columns are from {first} to {n - 1 + first}")
    return SquareSet.of_cells(n, array("q", ((row - first) * n + column - first for row, column in pairs)))


def _diags(place: Line, n: int) -> SquareSet:
    rule = f"a diagonal is from 0 to {2 * n - 2}, and its direction is 0 or 1"
    diagonals = []
    covered = [0, 0]  # by direction: diagonals that run the same way share no square
    for number, rising in dict.fromkeys(_pairs(place, range(2 * n - 1), range(2), rule)):
        length = n - abs(number - (n - 1))
        top = max(0, number - (n - 1))
        first = top * n + (number - top if rising else top + n - 1 - number)
        step = max(1, n - 1) if rising else n + 1
        diagonals.append(range(first, first + length * step, step))
        covered[rising] += length
        limit(place, covered[rising], arguments.MAX_BLOCKED, "blocked squares")
    blocked = SquareSet.of_cells(n, array("q", chain(*diagonals)))
    limit(place, len(blocked), arguments.MAX_BLOCKED, "blocked squares")
    return blocked


def write(board: Position) -> str:
    text = f"letting n = {board.n}"
    for name, squares, first in (("init", board.queens, 0), ("blocks", board.blocked, 1)):
        if squares or (first and not board.queens):
            pairs = StringIO()
            pairs.writelines(f"[{row + first},{column + first}],\n" for row, column in squares)
            text += f"\nletting {name} = [{pairs.getvalue()[:-2]}]"
    return text
