"""Timing a function on a `Problem`, where there is no other size to warm it up on."""

from __future__ import annotations

from collections.abc import Sequence

from queenside._compare.rows import Row
from queenside._compare.running.function_timer import FunctionTimer, drops_after_first_call

_FIRST_CALLS_ONLY = "is far quicker after its first call, as with a cache, so only first calls were timed"


class ProblemTimer(FunctionTimer):
    worker_module = "queenside._compare.running.problem_worker"

    def measure(self, n: int, later: Sequence[int]) -> Row:
        outcome = self._first_sight(n, later)
        if not self._is_ours and drops_after_first_call(outcome):
            outcome = self._without_cache(outcome, n, later)
            if outcome.verdict == "ok" and outcome.detail.startswith("remembers"):
                outcome.detail = _FIRST_CALLS_ONLY
        return outcome.as_row(self._name, n, startup=self._startup)

    def _start(self, n: int, later: Sequence[int]) -> None:
        self._load()
