"""Each contender with its rows, and how two of them compare."""

from __future__ import annotations

from dataclasses import dataclass

from queenside.comparison import growth
from queenside.comparison.contenders import Contender
from queenside.comparison.rows import Row


@dataclass(frozen=True)
class Standing:
    contender: Contender
    rows: tuple[Row, ...]

    @property
    def name(self) -> str:
        return self.contender.name

    def having(self, *verdicts: str) -> list[Row]:
        return [row for row in self.rows if row.verdict in verdicts]

    @property
    def last_answer(self) -> Row | None:
        """Its row for the largest size that it finished, rightly or not."""
        return next(reversed(self.having("ok", "wrong")), None)

    def search_times(self) -> dict[int, float]:
        """The times that are fit to compare. A solver that ends up failing, or looks answers up, has none."""
        last = next(reversed(self.having("ok", "wrong", "error")), None)
        if last is None or growth.search_seconds(self.contender, last) is None:
            return {}
        return {
            row.n: seconds for row in self.rows if (seconds := growth.search_seconds(self.contender, row))
        }

    def at(self, n: int) -> Row:
        return next(row for row in self.rows if row.n == n)


@dataclass(frozen=True)
class Speedup:
    """`name` was `ratio` times as fast as `against`, at the largest size `n` that both got right.

    A program's start-up is left out. `kind` says what differs between the two: "language",
    "algorithm", or "solver" when one of them is the caller's own.

    >>> import queenside as qs
    >>> gain = qs.compare("promising", sizes=[7]).speedups[0]
    >>> gain.kind, gain.name, gain.against, gain.n
    ('language', 'promising (Rust)', 'promising (Python)', 7)
    """

    kind: str
    name: str
    against: str
    n: int
    ratio: float


def speedup(kind: str, standing: Standing, against: Standing) -> Speedup | None:
    ours, theirs = standing.search_times(), against.search_times()
    n = max(ours.keys() & theirs.keys(), default=None)
    return None if n is None else Speedup(kind, standing.name, against.name, n, theirs[n] / ours[n])
