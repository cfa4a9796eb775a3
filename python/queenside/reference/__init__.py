"""Every method in pure Python, to read, to time and to check the Rust against.

Each method is a short module that stands alone, with a function `count(n)`:

>>> from queenside import reference
>>> reference.promising.count(8)
92

`inspect.getsource(reference.promising)` gives its text.
"""

from __future__ import annotations

from queenside import arguments as _arguments
from queenside import methods as _methods
from queenside.reference import attack_map, bitmask, cell_scan, colour_split, dfs, flags, promising

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import SupportsIndex

    from queenside.board import Board
    from queenside.search_stats import Stats

__all__ = [
    "attack_map",
    "bitmask",
    "cell_scan",
    "colour_split",
    "count",
    "dfs",
    "flags",
    "promising",
    "solutions",
    "stats",
]


def count(n: SupportsIndex, *, method: str = "promising") -> int:
    """Count the solutions of an empty board by one of `queenside.METHODS`, in Python.

    >>> from queenside import reference
    >>> reference.count(8, method="bitmask")
    92
    """
    size = _arguments.integer("n", n, 0, _arguments.MAX_COUNT_SIZE)
    module = globals()[_arguments.choice("method", method, _methods.METHODS)]
    return int(module.count(size))


def stats(n: SupportsIndex, *, method: str = "promising") -> Stats:
    """The same numbers as `queenside.stats`, from the Python method.

    >>> from queenside import reference
    >>> reference.stats(4)
    <Stats of promising at n = 4: 60 tried, 16 placed, 2 solutions>
    """
    from queenside.reference._tally import tally

    size = _arguments.integer("n", n, 0, _arguments.MAX_COUNT_SIZE)
    method = _arguments.choice("method", method, _methods.TEXTBOOK_METHODS)
    return tally(size, method, globals()[method])


def solutions(problem: SupportsIndex | Board) -> Iterator[Board]:
    """Each solution of a board size or a `Board`, lazily and ordered by `columns`, in Python.

    >>> from queenside import Board, reference
    >>> [board.columns for board in reference.solutions(4)]
    [(1, 3, 0, 2), (2, 0, 3, 1)]
    >>> [board.columns for board in reference.solutions(Board(4, blocked=[(0, 1)]))]
    [(2, 0, 3, 1)]
    """
    from queenside.board import Board, size_and_puzzle
    from queenside.reference._listing import each_solution

    n, puzzle = size_and_puzzle(problem, _arguments.MAX_LIST_SIZE)
    _arguments.integer("n", n, 0, _arguments.MAX_PUZZLE_SIZE)
    return each_solution(Board(n) if puzzle is None else puzzle)
