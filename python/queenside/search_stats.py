"""`stats`: how much work a textbook method does."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, SupportsIndex

from queenside import _native, arguments
from queenside.methods import TEXTBOOK_METHODS
from queenside.progress import reporter
from queenside.waiting import Deadline, finish
from queenside.wording import counted


@dataclass(frozen=True, repr=False, kw_only=True)
class Stats:
    """The size of one method's search on one board. In a notebook it shows as a table by depth.

    `n` and `method` say what was searched, and `solutions` what it found. `tried_by_depth` and
    `placed_by_depth` have an entry for each queen, starting with the first.

    >>> import queenside as qs
    >>> stats = qs.stats(4)
    >>> stats
    <Stats of promising at n = 4: 60 tried, 16 placed, 2 solutions>
    >>> stats.tried_by_depth, stats.placed_by_depth
    ((4, 16, 24, 16), (4, 6, 4, 2))
    """

    n: int
    method: str
    solutions: int
    tried_by_depth: tuple[int, ...]
    placed_by_depth: tuple[int, ...]

    @property
    def tried(self) -> int:
        """How many squares the search considered.

        >>> import queenside as qs
        >>> qs.stats(8).tried
        15720
        """
        return sum(self.tried_by_depth)

    @property
    def placed(self) -> int:
        """How many of those squares the search went on from.

        >>> import queenside as qs
        >>> qs.stats(8).placed
        2056
        """
        return sum(self.placed_by_depth)

    def __repr__(self) -> str:
        work = f"{self.tried:,} tried, {self.placed:,} placed"
        found = counted(self.solutions, "solution")
        return f"<Stats of {self.method} at n = {self.n}: {work}, {found}>"

    def _repr_mimebundle_(self, include: object = None, exclude: object = None) -> Any:
        from queenside import display

        return display.stats_bundle(self)


# Pickles name the class by its public path. `dataclass` needs the real one while it works.
Stats.__module__ = "queenside"


def stats(
    n: SupportsIndex,
    *,
    method: str = "promising",
    progress: bool | Callable[[int, int], object] | None = None,
    timeout: float | None = None,
) -> Stats:
    """Run a textbook method on an empty board, and count the squares that it tries and places.

    `progress` and `timeout` are as for `count`.

    >>> import queenside as qs
    >>> qs.stats(8, method="promising").tried
    15720
    >>> qs.stats(8, method="cell_scan").tried
    508160
    """
    size = arguments.integer("n", n, 0, arguments.MAX_COUNT_SIZE)
    method = arguments.choice("method", method, TEXTBOOK_METHODS)
    deadline = Deadline(timeout)
    with reporter(progress, f"Searching n = {size}") as report:
        solutions, tried, placed = finish(_native.textbook_stats(size, method), deadline, report)
    return Stats(
        n=size, method=method, solutions=solutions, tried_by_depth=tuple(tried), placed_by_depth=tuple(placed)
    )
