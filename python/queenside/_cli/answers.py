"""The boards that `check` is given, and its account of how it read them."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

from queenside import ParseError
from queenside._board import formats
from queenside._board.board import Board
from queenside._board.formats.contents import Contents
from queenside._board.formats.rows import Reading, is_whole
from queenside._cli.board_input import MOST_NOTES
from queenside._support import arguments


class Answer(NamedTuple):
    line: int
    board: Board
    format: str


class Answers:
    """Of two fair readings, it takes the one that fits the puzzle or the other boards, then a whole board."""

    def __init__(self, contents: Contents, puzzle: Board | None) -> None:
        if contents.faults:
            raise ParseError(contents.faults[0])

        sure = (choice.usual for choice in contents.choices if len(choice.readings) == 1)
        sizes = {n for reading in sure for n in reading.sizes} if puzzle is None else {puzzle.n}

        def merit(reading: Reading) -> tuple[bool, bool]:
            board = reading.boards[0][1]
            return board.n in sizes, board.n > 0 and is_whole(board)

        self.boards: list[Answer] = []
        self._ways: dict[str, None] = {}
        self._skipped, self._doubts = [*contents.skipped], [*contents.doubts]
        for choice in contents.choices:
            best = max(choice.readings, key=merit) if len(choice.readings) > 1 else choice.usual
            self.boards += (Answer(line, board, best.format) for line, board in best.boards)
            self._ways[formats.in_words(best)] = None
            self._skipped += best.skipped
            self._doubts += formats.doubts_of(best, [other for other in choice.readings if other is not best])
        self._skipped.sort()
        if not self.boards:
            raise ParseError("line 1: the text says that there is no solution; to check that, give --puzzle")

    def facts(self) -> dict[str, object]:
        skipped = [row.line for row in self._skipped]
        return {"read_as": [*self._ways], "skipped_lines": skipped, "warnings": self._doubts}

    def notes(self) -> Iterator[str]:
        kinds = {
            "ways of reading": [f"read as {way}" for way in self._ways],
            "skipped lines": [
                f"skipped line {row.line}: {arguments.shown(row.text.strip())}" for row in self._skipped
            ],
            "warnings": [f"warning: {doubt}" for doubt in self._doubts],
        }
        for name, notes in kinds.items():
            yield from notes[:MOST_NOTES]
            if len(notes) > MOST_NOTES:
                yield f"... and {len(notes) - MOST_NOTES:,} more {name}; --json lists them all"
