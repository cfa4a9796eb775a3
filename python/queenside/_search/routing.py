"""Whether a method searches an empty board itself, or takes a size or a `Board` as a `Problem`."""

from __future__ import annotations

from collections.abc import Sequence

from queenside._board.board import size_and_puzzle
from queenside._problem.problem import Problem
from queenside._problem.queens import queens_problem
from queenside._search.methods import LOOKAHEAD_METHODS, PROBLEM_METHODS
from queenside._support import arguments


def as_problem(subject: object) -> Problem:
    """What a method of `PROBLEM_METHODS` searches. An empty board has the same limit as in `count`."""
    if isinstance(subject, Problem):
        return subject
    size_and_puzzle(subject, arguments.MAX_COUNT_SIZE)
    return queens_problem(subject)


def size_for_board_method(subject: object, method: object, board_methods: Sequence[str]) -> int | None:
    """The size, if one of `board_methods` is to search an empty board. None means `as_problem`."""
    if isinstance(subject, Problem):
        arguments.choice("method, for a Problem,", method, PROBLEM_METHODS)
        return None
    n, puzzle = size_and_puzzle(subject, arguments.MAX_COUNT_SIZE)
    if puzzle is not None:
        arguments.choice("method, for a board that has queens or blocked squares,", method, PROBLEM_METHODS)
        return None
    name = arguments.choice("method", method, (*board_methods, *LOOKAHEAD_METHODS))
    return None if name in LOOKAHEAD_METHODS else n
