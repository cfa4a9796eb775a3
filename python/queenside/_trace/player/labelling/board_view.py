"""What the board view is told: the lines that a queen holds, and the flags or masks that show them."""

from __future__ import annotations

from collections.abc import Iterable
from itertools import product

from queenside._board.square_set import Square
from queenside._trace.steps import on_board

_FLAG_NAMES = ("columns", "rising", "falling")


def lines_through(square: Square, n: int) -> tuple[int, int, int, int]:
    """A number for the square's row, column, rising diagonal and falling diagonal. It may be anywhere."""
    row, column = square
    return 4 * row, 4 * column + 1, 4 * (row + column) + 2, 4 * (row - column + n) + 3


def flag_between(queen: Square, square: Square, n: int) -> str:
    """The flag that a queen in an earlier row has set for the square, as `reference.flags` names it."""
    (line,) = set(lines_through(queen, n)) & set(lines_through(square, n))
    index, direction = divmod(line, 4)
    return f"{_FLAG_NAMES[direction - 1]}[{index}]"


def board_view(n: int, method: str | None, squares: Iterable[Square]) -> dict[str, object]:
    cells: dict[int, list[int]] = {}
    for cell, (row, column) in enumerate(product(range(n), repeat=2)):
        for line in lines_through((row, column), n):
            cells.setdefault(line, []).append(cell)
    outside = [index for square in squares if not on_board(square, n) for index in square]
    return {
        "name": "board",
        "n": n,
        "cells": cells,
        # Room for one more row and column, if a user's code leaves the board on that side.
        "first": -1 if any(index < 0 for index in outside) else 0,
        "last": n if any(index >= n for index in outside) else n - 1,
        "counts": method == "attack_map",
        "strips": _flags(n) if method == "flags" else _masks(n) if method == "bitmask" else [],
    }


def _flags(n: int) -> list[object]:
    strips = [
        {"name": name, "bits": [[4 * index + direction] for index in range(n if direction == 1 else 2 * n)]}
        for direction, name in enumerate(_FLAG_NAMES, 1)
    ]
    return [{"caption": "The flags, from index 0", "strips": strips, "tested": True}]


def _masks(n: int) -> list[object]:
    """For each number of queens, the masks of the next row."""
    by_depth: list[object] = []
    for row in range(n + 1):
        lines = [lines_through((row, column), n)[1:] for column in range(n)]
        strips: list[object] = [
            {"name": name, "bits": [[each[direction]] for each in lines]}
            for direction, name in enumerate(_FLAG_NAMES)
        ]
        strips.append({"name": "free", "bits": lines, "inverted": True})
        whose = f"for row {row}" if row < n else "after the last row"
        by_depth.append({"caption": f"The masks {whose}, lowest bit first", "strips": strips})
    return by_depth
