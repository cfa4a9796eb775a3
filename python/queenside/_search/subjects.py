"""What a search is about: a board size, a `Board` or a `Problem`."""

from __future__ import annotations

import sys

from queenside._search.methods import LOOKAHEAD_METHODS, PROBLEM_METHODS
from queenside._support import arguments

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence
    from typing import TypeGuard

    from queenside._problem.problem import Problem


def is_problem(subject: object) -> TypeGuard[Problem]:
    # Nobody has a Problem before its module is loaded, so a board need not pay for loading it.
    kind = getattr(sys.modules.get("queenside._problem.problem"), "Problem", ())
    return isinstance(subject, kind)


def as_problem(subject: object) -> Problem:
    """What a method of `PROBLEM_METHODS` searches. An empty board has the same limit as in `count`."""
    if is_problem(subject):
        return subject
    from queenside._board.board import size_and_puzzle
    from queenside._problem.queens import queens_problem

    size_and_puzzle(subject, arguments.MAX_COUNT_SIZE)
    return queens_problem(subject)


def size_for_board_method(subject: object, method: object, board_methods: Sequence[str]) -> int | None:
    """The size, if one of `board_methods` is to search an empty board. None means `as_problem`."""
    from queenside._board.board import size_and_puzzle

    if is_problem(subject):
        arguments.choice("method, for a Problem,", method, PROBLEM_METHODS)
        return None
    n, puzzle = size_and_puzzle(subject, arguments.MAX_COUNT_SIZE)
    if puzzle is not None:
        arguments.choice("method, for a board that has queens or blocked squares,", method, PROBLEM_METHODS)
        return None
    name = arguments.choice("method", method, (*board_methods, *LOOKAHEAD_METHODS))
    return None if name in LOOKAHEAD_METHODS else n
