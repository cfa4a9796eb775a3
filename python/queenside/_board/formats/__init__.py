"""Boards as text, read in stages that all formats share.

`inputs` decodes, `cleaning` makes the characters plain, `surroundings` finds the passages that hold
boards, and `readings` offers each passage to every format. `contents` puts the results together.
"""

from __future__ import annotations

import sys
import warnings
from collections.abc import Callable, Iterator

from queenside import ParseError, ParseWarning
from queenside._board.board import Board
from queenside._board.formats import boj, columns, csplib, fen, grid, squares
from queenside._board.formats.contents import Contents, find
from queenside._board.formats.passage import Reading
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


def contents_of(text: str, format: str | None, *, from_one: bool = False) -> Contents:
    return find(
        text, None if format is None else arguments.choice("format", format, FORMATS), from_one=from_one
    )


def parse_all(text: str, format: str | None) -> tuple[list[Board], list[str]]:
    readings, doubts = _usual(contents_of(text, format), format, "format=")
    return [board for reading in readings for _, board in reading.boards], doubts


def parse(text: str, format: str | None, option: str = "format=") -> tuple[Board, str, list[str]]:
    """The one board of a text, its format, and warnings. `option` is how the user names a format."""
    contents = contents_of(text, format)
    readings, doubts = _usual(contents, format, option)
    found = [
        (index in contents.labelled, number, board, each.format)
        for index, each in enumerate(readings)
        for number, board in each.boards
    ]
    if not found:
        raise ParseError("line 1: there is no board here: the text says that there is no solution")
    _, _, board, name = min(found, key=lambda each: each[0])
    # One caption, such as "Answer: 1 3 0 2", may stand beside the board.
    if len(found) > 2 or (len(found) == 2 and found[0][0] == found[1][0]):
        advice = "use parse_all or read_all" if option == "format=" else "give only one"
        raise ParseError(f"line {found[1][1]}: a second board starts here; {advice}")
    doubts += (f"line {each[1]} was skipped, but holds {each[2]!r}" for each in found if each[2] != board)
    return board, name, doubts


def _usual(contents: Contents, format: str | None, option: str) -> tuple[list[Reading], list[str]]:
    for choice in contents.ambiguous:
        each = ", and ".join(
            f"as {reading.format} it is {reading.boards[0][1]!r}"
            for reading in choice
            if "above" not in reading.how
        )
        raise ParseError(
            f"line {choice[0].boards[0][0]}: the text is ambiguous: {each}; pick one with {option}"
        )
    doubts = contents.faults + contents.doubts
    for usual, *others in contents.choices if format is None else ():
        doubts += doubts_of(usual, others)
    return [choice[0] for choice in contents.choices], doubts


def warn(doubts: list[str]) -> None:
    """One warning, at the line of the caller's own code."""
    if doubts:
        more = f"; and {len(doubts) - 3:,} more" if len(doubts) > 3 else ""
        through_read = sys._getframe(2).f_globals.get("__name__") == "queenside._board.board"  # noqa: SLF001
        warnings.warn("; ".join(doubts[:3]) + more, ParseWarning, stacklevel=3 + through_read)


def doubts_of(reading: Reading, others: list[Reading]) -> Iterator[str]:
    if reading.doubt:
        yield reading.doubt
    for other in others:
        both = f"read as {in_words(reading, True)}, but it could also be {in_words(other, True)}"
        yield f"line {reading.boards[0][0]}: {both}"


def in_words(reading: Reading, with_board: bool = False) -> str:
    sizes = " and ".join(f"{n} by {n}" for n in sorted({board.n for _, board in reading.boards}))
    words = ", ".join(filter(None, (reading.format, sizes, reading.how)))
    return f"{words} ({reading.boards[0][1]!r})" if with_board else words


def write(board: Board, format: str) -> str:
    name = arguments.choice("format", format, FORMATS)
    try:
        return _WRITERS[name](board)
    except ValueError as error:
        if not arguments.is_bad_input(error):
            raise
        raise arguments.bad_value(f"the {name} format cannot hold this board: {error}") from None
