"""What there is to see on a board, and the same in words."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING

import numpy as np

from queenside.wording import counted

if TYPE_CHECKING:
    from numpy.typing import NDArray

    from queenside.board import Board

    #: A row for each square: its row and its column.
    Squares = NDArray[np.int32]

_MOST_QUEENS_NAMED = 32
_MOST_ATTACKS_KEPT = 250  # every line of the largest board that is drawn with squares


@dataclass(frozen=True)
class Scene:
    n: int
    queens: Squares
    blocked: Squares
    #: The queens that stand on a blocked square.
    trespassers: Squares
    #: The first and last queen on each row, column or diagonal that holds several, up to a limit.
    attacks: list[tuple[list[int], list[int]]]
    #: How many such lines there are.
    attack_count: int

    @classmethod
    def of(cls, board: Board) -> Scene:
        n, queens, blocked = board.n, board._queen_pairs(), board._blocked_pairs()
        return cls(n, queens, blocked, _common_squares(n, queens, blocked), *_attacks(n, queens))

    def summary(self) -> str:
        """One line, short enough for any board."""
        text = f"{self.n:,} x {self.n:,} board with {counted(len(self.queens), 'queen')}"
        if len(self.blocked):
            text += f" and {counted(len(self.blocked), 'blocked square')}"
        faults = []
        if self.attack_count:
            faults.append(f"queens attack each other along {counted(self.attack_count, 'line')}")
        if len(self.trespassers):
            faults.append(f"{counted(len(self.trespassers), 'queen')} on a blocked square")
        if faults:
            return f"{text}: {'; '.join(faults)}"
        return f"{text}: a solution" if len(self.queens) == self.n else text

    def description(self) -> str:
        """The summary, and where the queens stand when they are few enough to read aloud."""
        if not 0 < len(self.queens) <= _MOST_QUEENS_NAMED:
            return f"{self.summary()}."
        squares = ", ".join(f"({row}, {column})" for row, column in self.queens.tolist())
        return f"{self.summary()}. Queens at (row, column) {squares}."


def _common_squares(n: int, queens: Squares, blocked: Squares) -> Squares:
    if not len(blocked):
        return queens[:0]
    weights = np.array([n, 1], dtype=np.int64)
    return queens[np.isin(queens @ weights, blocked @ weights)]


def _attacks(n: int, queens: Squares) -> tuple[list[tuple[list[int], list[int]]], int]:
    """One segment joins every queen of a line, so the work does not grow with the attacking pairs."""
    rows, columns = queens.T
    attacks: list[tuple[list[int], list[int]]] = []
    count = 0
    for line_of_queen in (rows, columns, rows + columns, rows - columns + n):
        crowded = np.flatnonzero(np.bincount(line_of_queen) > 1)
        count += len(crowded)
        kept = crowded[: _MOST_ATTACKS_KEPT - len(attacks)]
        if not len(kept):
            continue
        members = np.flatnonzero(np.isin(line_of_queen, kept))
        lines = line_of_queen[members]
        # Queens come in reading order, so the first and last of a line are its ends.
        firsts = members[np.unique(lines, return_index=True)[1]]
        lasts = members[::-1][np.unique(lines[::-1], return_index=True)[1]]
        attacks += zip(queens[firsts].tolist(), queens[lasts].tolist(), strict=True)
    return attacks, count
