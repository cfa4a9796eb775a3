"""Files that a release wrote. Every later release must read them: add to them, but never edit one."""

from pathlib import Path

import pytest

from queenside import Board

FOLDER = Path(__file__).parents[1] / "saved" / "boards"
QUEENS, BLOCKED = [(0, 1), (4, 2)], [(2, 2), (5, 0)]


def test_saved_queens_as_squares_and_as_a_completion_still_open():
    for name in ("squares", "csplib-init"):
        assert Board.read(FOLDER / f"{name}.txt") == Board(6, QUEENS)


@pytest.mark.parametrize(
    ("format", "queens", "blocked"),
    [
        ("grid", QUEENS, BLOCKED),
        ("leetcode", QUEENS, BLOCKED),
        ("columns", QUEENS, []),
        ("boj", QUEENS, []),
        ("fen", QUEENS, []),
        ("csplib", [], BLOCKED),
    ],
)
def test_saved_text_still_opens(format, queens, blocked):
    path = FOLDER / f"{format}.txt"
    assert Board.read(path) == Board.read(path, format) == Board(6, queens, blocked)
