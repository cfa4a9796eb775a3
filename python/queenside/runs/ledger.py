"""The sum so far, in which each unit counts once."""

from __future__ import annotations

from queenside._native import Plan
from queenside.runs.ranges import Span, UnitSet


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
        self.work_done += self.plan.work(unit, unit + 1)
        return True

    def left(self) -> list[Span]:
        return self.done.gaps(0, self.plan.units)
