"""Waiting for Rust. The loop is Python's, so that signals, time-outs and progress all work."""

from __future__ import annotations

import time
from collections.abc import Callable
from typing import TypeVar

from queenside._native import Job
from queenside._support import arguments

T = TypeVar("T")

POLL_SECONDS = 0.05


class Deadline:
    """A caller's `timeout`, running from now."""

    __slots__ = ("_end", "_timeout")

    def __init__(self, timeout: object = None) -> None:
        self._timeout = float("inf") if timeout is None else arguments.seconds("timeout", timeout)
        self._end = time.monotonic() + self._timeout

    def next_wait(self) -> float:
        """How long to sleep before looking again; a TimeoutError once the time is up."""
        left = self._end - time.monotonic()
        if left <= 0:
            raise TimeoutError(f"not finished within the timeout of {self._timeout:g} s")
        return min(left, POLL_SECONDS)


def finish(
    job: Job[T], deadline: Deadline | None = None, report: Callable[[int, int], object] | None = None
) -> T:
    """The job's result. `report(done, total)` is called while it runs; any exception stops it."""
    try:
        wait = 0.0
        while not job.wait(wait):
            if report and wait:
                report(*job.progress())
            wait = deadline.next_wait() if deadline else POLL_SECONDS
    except BaseException:
        job.cancel()
        job.wait(1.0)  # so that no thread is still searching when the caller goes on
        raise
    return job.result()
