"""`count`: checks the options, and hands the problem to the right engine."""

from __future__ import annotations

from queenside import _native, arguments
from queenside.waiting import Deadline, finish


def count(problem: int, *, threads: int | None = None, timeout: float | None = None) -> int:
    n = arguments.integer("n", problem, 0, arguments.MAX_COUNT_SIZE)
    return finish(_native.count_board(n, arguments.threads(threads), None), Deadline(timeout))
