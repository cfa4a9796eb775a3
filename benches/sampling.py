"""Times runs of a plan's units, in this build or in another, and estimates a whole count from them."""

from __future__ import annotations

import math
import os
import select
import signal
import statistics
import subprocess
import sys
import time
from typing import NamedTuple

from queenside import _native

TURN_SECONDS = 0.1


class Run(NamedTuple):
    seconds: float
    units: int
    #: The part of the plan's own measure of work that these units hold.
    fraction: float
    subtotal: int


class Build:
    """A child process with the queenside that is in `folder`, or with this one."""

    def __init__(self, n: int, folder: str | None, simd: str | None) -> None:
        if folder and not os.path.isdir(os.path.join(folder, "queenside")):
            raise SystemExit(f"{folder} has no folder named queenside; unzip a wheel there")
        environment = {**os.environ, "PYTHONPATH": folder} if folder else None
        command, pipe = [sys.executable, __file__, str(n), simd or ""], subprocess.PIPE
        self._child = subprocess.Popen(command, stdin=pipe, stdout=pipe, text=True, env=environment)
        self.units = int(self._child.stdout.readline())
        self._child.send_signal(signal.SIGSTOP)
        self.runs: list[Run] = []

    def ask(self, kind: str, start: float, stop: float = 0) -> None:
        """A "slice" of the work between two fractions of it, or a "sample" of neighbouring units at one."""
        print(kind, start, stop, file=self._child.stdin, flush=True)

    def take_turn(self) -> bool:
        """Lets the child run for a moment, and says whether it has answered."""
        self._child.send_signal(signal.SIGCONT)
        answered, _, _ = select.select([self._child.stdout], [], [], TURN_SECONDS)
        if answered:
            seconds, units, fraction, subtotal = self._child.stdout.readline().split()
            self.runs.append(Run(float(seconds), int(units), float(fraction), int(subtotal)))
        # Only now, or it could stop in the middle of its line.
        self._child.send_signal(signal.SIGSTOP)
        return bool(answered)

    def close(self) -> None:
        self._child.kill()
        self._child.communicate()

    def core_hours(self) -> tuple[float, float]:
        """The estimate from the samples, and its standard error."""
        wholes = [run.seconds / run.fraction / 3600 for run in self.runs]
        return statistics.mean(wholes), statistics.stdev(wholes) / math.sqrt(len(wholes))


def take_turns(builds: list[Build]) -> None:
    """Until each has answered. In short turns on one core, all meet the same load."""
    while builds:
        builds = [build for build in builds if not build.take_turn()]


def unit_at(plan: _native.Plan, fraction: float) -> int:
    target, low, high = fraction * plan.work(0, plan.units), 0, plan.units + 1
    while high - low > 1:
        middle = (low + high) // 2
        low, high = (middle, high) if plan.work(0, middle) <= target else (low, middle)
    return plan.units if fraction == 1 else low


def _neighbours(plan: _native.Plan) -> int:
    """Enough for some seconds. Plan 1's units share their tiles, and plan 2's only their memory."""
    return max(1, min(32, 2 ** (28 - plan.n))) if plan.number == 1 else 2 if plan.n < 27 else 1


def _serve(n: int, simd: str | None) -> None:
    if hasattr(os, "sched_setaffinity"):
        os.sched_setaffinity(0, [min(os.sched_getaffinity(0))])
    plan = _native.Plan(n)
    print(plan.units, flush=True)
    for line in sys.stdin:
        kind, start, stop = line.split()
        first = unit_at(plan, float(start))
        end = unit_at(plan, float(stop))
        if kind == "sample":
            # The runs do not overlap, so each is picked in proportion to its own work.
            first -= first % _neighbours(plan)
            end = min(first + _neighbours(plan), plan.units)
        finished, began = _native.Subtotals(), time.process_time()
        job = plan.run([(first, end)], finished, 1, simd)
        while not job.wait(1.0):
            pass
        job.result()
        seconds, subtotal = time.process_time() - began, sum(value for _, value in finished.take())
        print(seconds, end - first, plan.work(first, end) / plan.work(0, plan.units), subtotal, flush=True)


if __name__ == "__main__":
    _serve(int(sys.argv[1]), sys.argv[2] or None)
