"""Boards as text, read in stages that all formats share.

`inputs` decodes, and `cleaning` makes the characters plain. `scanning` cuts the text into rows, and
sets aside the titles and labels that `words` knows. `choices` offers each passage of rows to every
format, and `contents` puts the results together with an account of what was skipped.
"""

from __future__ import annotations

import sys
import warnings
from collections.abc import Callable, Iterator

from queenside import ParseError, ParseWarning
from queenside._board.board import Board, blocked_of
from queenside._board.formats import boj, columns, csplib, fen, grid, squares
from queenside._board.formats.contents import Contents, find
from queenside._board.formats.rows import Misfit, Reading
from queenside._support import arguments

_WRITERS: dict[str, Callable[[Board], str]] = {
    "grid": grid.write,
    "columns": columns.write,
    "leetcode": grid.write_list,
    "boj": boj.write,
    "fen": fen.write,
    "csplib": csplib.write,
    "squares": squares.write,
}
FORMATS = tuple(_WRITERS)
_MOST_DOUBTS = 3


def contents_of(text: str, format: str | None, *, from_one: bool = False) -> Contents:
    if not isinstance(text, str):
        raise arguments.wrong_type("text", "a string", text)
    name = None if format is None else arguments.choice("format", format, FORMATS)
    try:
        return find(text, name, from_one=from_one)
    except Misfit as error:
        raise ParseError(str(error)) from None


def parse_all(text: str, format: str | None) -> tuple[list[Board], list[str]]:
    contents = contents_of(text, format)
    doubts = _doubts(contents, format, "format=")
    return [board for choice in contents.choices for _, board in choice.usual.boards], doubts


def parse(text: str, format: str | None, option: str = "format=") -> tuple[Board, str, list[str]]:
    """The one board of a text, its format, and warnings. `option` is how the user names a format."""
    contents = contents_of(text, format)
    doubts = _doubts(contents, format, option)
    found = [(*each, choice.usual.format) for choice in contents.choices for each in choice.usual.boards]
    if not found:
        raise ParseError("line 1: there is no board here: the text says that there is no solution")
    # One caption, such as "Answer: 1 3 0 2", may stand beside the board.
    captions = [each for each in found if each[0] in contents.captions]
    if len(found) == 2 and len(captions) == 1:
        found.remove(caption := captions[0])
        if caption[1] != found[0][1]:
            doubts.append(f"line {caption[0]} was skipped, but holds {caption[1]!r}")
    if len(found) > 1:
        advice = "use parse_all or read_all" if option == "format=" else "give only one"
        raise ParseError(f"line {found[1][0]}: a second board starts here; {advice}")
    _, board, name = found[0]
    return board, name, doubts


def _doubts(contents: Contents, format: str | None, option: str) -> list[str]:
    """What to warn of when each passage is read in its usual way, which it must have."""
    doubts = contents.faults + contents.doubts
    for choice in contents.choices:
        if choice.is_ambiguous:
            ways = ", and ".join(f"as {each.format} it is {each.boards[0][1]!r}" for each in choice.readings)
            line, _ = choice.usual.boards[0]
            raise ParseError(f"line {line}: the text is ambiguous: {ways}; pick one with {option}")
        if format is None:
            doubts += doubts_of(choice.usual, choice.readings[1:])
    return doubts


def warn(doubts: list[str]) -> None:
    """One warning, at the line of the caller's own code."""
    if doubts:
        more = f"; and {len(doubts) - _MOST_DOUBTS:,} more" if len(doubts) > _MOST_DOUBTS else ""
        through_read = sys._getframe(2).f_globals.get("__name__") == "queenside._board.board"  # noqa: SLF001
        warnings.warn("; ".join(doubts[:_MOST_DOUBTS]) + more, ParseWarning, stacklevel=3 + through_read)


def doubts_of(reading: Reading, others: list[Reading]) -> Iterator[str]:
    if reading.doubt:
        yield reading.doubt
    for other in others:
        both = f"read as {in_words(reading, True)}, but it could also be {in_words(other, True)}"
        yield f"line {reading.boards[0][0]}: {both}"


def in_words(reading: Reading, with_board: bool = False) -> str:
    sizes = " and ".join(f"{n} by {n}" for n in sorted(reading.sizes))
    words = ", ".join((reading.format, sizes, *reading.how))
    return f"{words} ({reading.boards[0][1]!r})" if with_board else words


def write(board: Board, format: str) -> str:
    name = arguments.choice("format", format, FORMATS)
    try:
        if name not in ("grid", "leetcode", "csplib") and blocked_of(board):
            raise arguments.bad_value("it has blocked squares")
        if name in ("grid", "fen") and not board.n:
            raise arguments.bad_value("it has no squares")
        return _WRITERS[name](board)
    except ValueError as error:
        if not arguments.is_bad_input(error):
            raise
        raise arguments.bad_value(f"the {name} format cannot hold this board: {error}") from None
