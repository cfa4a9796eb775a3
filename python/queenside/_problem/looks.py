"""What the look of a ready-made problem says about its variables and rules."""

from __future__ import annotations

from queenside._problem import ingredients
from queenside._problem.problem import Problem, index_of, look_of


def grid_kind(problem: Problem) -> str | None:
    """It is "queens", "regions" or "sudoku", if that grid holds all of the variables."""
    if not look_of(problem):
        return None
    kind, grid, *_ = look_of(problem)
    size = grid.n if kind == "queens" else len(grid) ** (2 if kind == "sudoku" else 1)
    return str(kind) if size == len(index_of(problem)) else None


def relations_of(problem: Problem) -> list[str]:
    """For each of its own rules, in the order of `problems.py`, how two choices that break it stand."""
    kind, look = grid_kind(problem), look_of(problem)
    if kind == "sudoku":
        return [f"in the same {group}" for group in ("row", "column", "box") for _ in look[1]]
    if kind == "regions":
        return ["in the same column", "in the same region", *["next to it"] * 2 * (len(look[1]) - 1)]
    if kind == "queens":
        _, board, torus, knights = look
        moves = ingredients.knight_moves(board.n, torus) if knights else ()
        diagonals = ["on the same diagonal"] * 2 + ["on a diagonal that goes round the edge"] * 2 * torus
        return ["in the same column", *diagonals, *("a knight's move away" for _ in moves)]
    return []
