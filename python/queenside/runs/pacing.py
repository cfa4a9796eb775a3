"""How large a task should be, and how many should be out at once."""

from __future__ import annotations

import math
import time

#: Each task makes its own tables, so a much shorter one wastes time.
TASK_SECONDS = 5.0
#: Towards the end tasks shrink, so that the workers finish together, but only by this factor.
MOST_SHRINKING = 10
#: On a large cluster tasks grow, so that the scheduler gets no more than this.
TASKS_PER_SECOND = 200
MOST_IN_FLIGHT = 50_000


def task_seconds(slots: float) -> float:
    return max(TASK_SECONDS, slots / TASKS_PER_SECOND)


class Pace:
    """Learns from finished tasks how fast a worker is, and how many are at work."""

    def __init__(self, slots: int) -> None:
        """`slots` is how many tasks the executor is known to run at once. More may turn up."""
        self._known_slots = max(slots, 1)
        self._slots = float(self._known_slots)
        self._work = self._seconds = 0.0
        self._period_start = time.monotonic()
        self._period_busy = 0.0

    def observe(self, work: int, seconds: float) -> None:
        fading = math.exp(-seconds / (self._slots * self.task_seconds()))
        self._work = self._work * fading + work
        self._seconds = self._seconds * fading + seconds

        # Seconds of counting for each second on the clock are the workers that were busy.
        self._period_busy += seconds
        now = time.monotonic()
        if now - self._period_start >= self.task_seconds():
            busy = self._period_busy / (now - self._period_start)
            self._slots = min(max(self._known_slots, busy, 0.75 * self._slots), MOST_IN_FLIGHT / 2)
            self._period_start, self._period_busy = now, 0.0

    def in_flight(self) -> int:
        """A task for each worker, and one to follow it."""
        return min(2 * math.ceil(self._slots), MOST_IN_FLIGHT)

    def task_seconds(self) -> float:
        return task_seconds(self._slots)

    def task_work(self, work_left: int) -> float:
        """The work for the next task; 0 until there is something to go by."""
        if not self._seconds:
            return 0
        full = self._work / self._seconds * self.task_seconds()
        return min(max(work_left / self.in_flight(), full / MOST_SHRINKING), full)
