"""The sum so far, in which each unit counts once."""

from __future__ import annotations

from bisect import bisect_right
from collections.abc import Iterable, Iterator

from queenside._native import Plan

#: The units from `start` to `stop - 1`.
Span = tuple[int, int]


class UnitSet:
    """A set of unit numbers, held as ranges: a plan can have a billion units."""

    def __init__(self, units: Iterable[int] = ()) -> None:
        # Each span's start and stop in turn, rising. Spans never touch.
        self._edges: list[int] = []
        self._size = 0
        for unit in units:
            self.add(unit)

    def __len__(self) -> int:
        return self._size

    def __contains__(self, unit: int) -> bool:
        return bisect_right(self._edges, unit) % 2 == 1

    def add(self, unit: int) -> bool:
        """Whether the unit is new."""
        edges = self._edges
        place = bisect_right(edges, unit)
        if place % 2:
            return False
        joins_left = place > 0 and edges[place - 1] == unit
        joins_right = place < len(edges) and edges[place] == unit + 1
        if joins_left and joins_right:
            del edges[place - 1 : place + 1]
        elif joins_left:
            edges[place - 1] = unit + 1
        elif joins_right:
            edges[place] = unit
        else:
            edges[place:place] = unit, unit + 1
        self._size += 1
        return True

    def spans(self) -> list[Span]:
        return list(zip(self._edges[::2], self._edges[1::2], strict=True))

    def gaps(self, start: int, stop: int) -> list[Span]:
        """The units from `start` to `stop - 1` that are not in the set."""
        first, last = bisect_right(self._edges, start), bisect_right(self._edges, stop)
        edges = [start, *self._edges[first:last], stop][first % 2 :]
        return [(low, high) for low, high in zip(edges[::2], edges[1::2], strict=False) if low < high]

    def at(self, positions: Iterable[int]) -> Iterator[int]:
        """The members that stand at these rising positions."""
        spans = iter(self.spans())
        start = stop = before = 0
        for position in positions:
            while position >= before + stop - start:
                before += stop - start
                start, stop = next(spans)
            yield start + position - before


class Ledger:
    def __init__(self, plan: Plan) -> None:
        self.plan = plan
        self.done = UnitSet()
        self.total = 0
        self.work_done = 0
        self.work = plan.work(0, plan.units)

    def add(self, unit: int, subtotal: int) -> bool:
        """Whether the unit is new. One that comes again changes nothing."""
        if not self.done.add(unit):
            return False
        self.total += subtotal
        # An empty unit takes no time. As work done, a run of them would make the count seem fast.
        if subtotal:
            self.work_done += self.plan.work(unit, unit + 1)
        else:
            self.work -= self.plan.work(unit, unit + 1)
        return True

    def left(self) -> list[Span]:
        return self.done.gaps(0, self.plan.units)
