"""A board as a `Problem`."""

from __future__ import annotations

from math import isqrt

from queenside._board.board import size_and_puzzle
from queenside._problem.domains import MAX_VALUES
from queenside._problem.problem import Problem
from queenside._support import arguments

MAX_SIZE = isqrt(MAX_VALUES)


def queens_problem(board: object) -> Problem:
    """A size or a `Board`. Names are rows and values are columns.

    A row with a queen has only that column, and a blocked square is no value. The three rules are the
    columns, the diagonals of equal row + column, and those of equal column - row.
    """
    n, puzzle = size_and_puzzle(board, MAX_SIZE)
    rows = range(arguments.integer("n", n, 0, MAX_SIZE))
    problem = Problem()
    if puzzle is None:
        problem.variables(rows, range(n))
    else:
        closed: list[set[int]] = [set() for _ in rows]
        for row, column in puzzle.blocked:
            closed[row].add(column)
        for row, column in puzzle.queens:
            closed[row].update(range(column), range(column + 1, n))
        for row in rows:
            problem.variable(row, [c for c in range(n) if c not in closed[row]] if closed[row] else range(n))
    problem.all_different(rows)
    problem.all_different(rows, offsets=rows)
    problem.all_different(rows, offsets=[-row for row in rows])
    return problem
