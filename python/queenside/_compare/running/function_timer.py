"""Timing a function in a worker, so that neither warming up nor a cache passes for its speed."""

from __future__ import annotations

import pickle
import time
from collections.abc import Sequence
from pathlib import Path
from statistics import median
from typing import Any

from queenside._compare.judging.growth import too_quick_for_a_search
from queenside._compare.loading.contenders import Contender
from queenside._compare.rows import Row
from queenside._compare.running import outcomes
from queenside._compare.running.outcomes import CannotRun, Outcome
from queenside._compare.running.processes import OUTPUT_LIMIT, Child, Overrun, resident_memory
from queenside._native import MEGABYTE, decode
from queenside._solver.languages import Limits
from queenside._solver.launching import python_running
from queenside._solver.packing import PackedFunction

_WARM_UP_SIZES = (4, 5, 6)
# What is not the search has limits of its own, or a tight limit would fail every function.
_LOADING_SECONDS = 60.0
_WARM_UP_SECONDS = 1.0
_COMPILING = Limits(30.0, 1024 * MEGABYTE)
# The worker's own clock decides a close call. This lets its message arrive.
_GRACE_SECONDS = 0.25
_REPEATING_SECONDS = 5.0
_NOTICEABLE_OUTPUT = 10_000


class FunctionTimer:
    worker_module = "queenside._compare.running.worker"

    def __init__(
        self, contender: Contender, packed: PackedFunction, limits: Limits, ceiling: int, folder: str
    ) -> None:
        """`ceiling` is the memory that loading may take."""
        self._name, self._packed, self._limits, self._ceiling = contender.name, packed, limits, ceiling
        self._is_ours = contender.is_ours
        self._output = Path(folder, "printed.txt")
        self._worker: Child | None = None
        self._seen: set[int] = set()
        self._memory_at_start = 0
        self._startup: float | None = None
        self._warmup: float | None = None
        self._survives_warm_up = True
        self._has_cache = False
        self._is_stateless = False

    def measure(self, n: int, later: Sequence[int]) -> Row:
        outcome = self._first_sight(n, later)
        if not self._is_ours and drops_after_first_call(outcome):
            outcome = self._without_cache(outcome, n, later)
        if not self._is_ours and outcome.verdict == "wrong" and not self._is_stateless:
            outcome = self._without_earlier_calls(outcome, n)
        looked_up = (
            not self._is_ours and outcome.verdict == "ok" and too_quick_for_a_search(n, median(outcome.times))
        )
        if looked_up:
            outcome.detail = outcomes.LOOKED_UP
        return outcome.as_row(self._name, n, startup=self._startup, warmup=self._warmup, looked_up=looked_up)

    def close(self) -> None:
        if self._worker is not None:
            self._worker.close()
            self._worker = None

    def _first_sight(self, n: int, later: Sequence[int]) -> Outcome:
        """Time `n` in a worker that has never been given it."""
        if n in self._seen:
            self.close()
        if self._worker is None:
            self._start(n, later)
        return self._call(n, self._limits, repeat=True)

    def _without_earlier_calls(self, outcome: Outcome, n: int) -> Outcome:
        """A wrong answer may come from what earlier calls left behind. One call in a new worker tells."""
        if len(self._seen) + len(outcome.times) <= 2:
            return outcome  # there were none
        self.close()
        alone = self._call(
            n, _with_room_to_compile(self._limits) if self._load() else self._limits, repeat=False
        )
        self.close()  # the next size needs a worker that was warmed up
        if alone.verdict == "ok":
            outcome.cause = "keeps_state"
            outcome.detail += ", though its first call in a new process is right"
            return outcome
        self._is_stateless = n > 3 and alone.detail == outcome.detail
        return alone if alone.detail != outcome.detail else outcome

    def _without_cache(self, outcome: Outcome, n: int, later: Sequence[int]) -> Outcome:
        """A slow first call is a cache filling up or a hiccup of the machine. A new worker tells which."""
        first_calls = outcome.times[:1]
        if not self._has_cache:
            again = self._first_sight(n, later)
            if drops_after_first_call(again):
                self._has_cache = True
                first_calls.append(again.times[0])
            elif again.verdict != "ok" or first_calls[0] < 0.1:  # longer is no hiccup, but a cache on disk
                return again
        outcome.times, outcome.cpu_times = first_calls, outcome.cpu_times[:1]
        outcome.detail = "remembers its answers, so only first calls were timed"
        return outcome

    def _start(self, n: int, later: Sequence[int]) -> None:
        compiles = self._load()
        if not self._survives_warm_up:
            return
        others = [size for size in _WARM_UP_SIZES if size != n]
        size = next((size for size in others if size not in later), others[0] if n > 4 else 5)
        limits = Limits(max(self._limits.seconds / 4, _WARM_UP_SECONDS), self._limits.memory)
        warm_up = self._call(size, _with_room_to_compile(limits) if compiles else limits, repeat=False)
        if self._worker is None:
            # The verdict is on the sizes that were asked for, so those are tried cold.
            self._survives_warm_up = False
            self._load()
            return
        self._warmup = self._warmup or sum(warm_up.times) or None
        if compiles:
            self._memory_at_start = resident_memory()

    def _load(self) -> bool:
        """Start a worker. True if the function may compile itself on its first call."""
        self._output.write_bytes(b"")
        self._worker = Child(python_running(self.worker_module), printed=str(self._output))
        self._seen, self._memory_at_start = set(), 0
        limits = Limits(max(self._limits.seconds, _LOADING_SECONDS), self._ceiling)
        reply = self._ask((self._packed, str(self._output)), limits)
        if isinstance(reply, Outcome):
            reply.detail = f"could not be loaded: {reply.detail}"
            raise CannotRun(reply)
        if reply["verdict"] != "ok":
            raise CannotRun(Outcome(reply["verdict"], reply["detail"]))
        self._startup = self._startup or reply["seconds"]
        self._memory_at_start = resident_memory()
        return bool(reply["compiles"])

    def _call(self, n: int, limits: Limits, repeat: bool) -> Outcome:
        worker = self._worker
        assert worker is not None
        self._seen.add(n)
        worker.start_afresh()
        reply = self._ask((n, repeat), limits)
        if isinstance(reply, Outcome):
            return reply
        memory = max(worker.memory, reply.get("peak", 0), self._memory_at_start) - self._memory_at_start
        too_large = memory > (limits.memory or memory)
        if worker.output_size() > OUTPUT_LIMIT:
            self.close()
            return outcomes.overrun("output", limits, memory, self._start_of_output())
        if too_large or any(seconds > limits.seconds for seconds in reply["times"][:1]):
            self.close()
            return outcomes.overrun("memory" if too_large else "time", limits, memory)

        outcome = Outcome(reply["verdict"], reply.get("detail", ""), reply["times"], reply.get("answer"))
        outcome.listed, outcome.memory = reply.get("listed", False), memory
        outcome.cause, outcome.cpu_times = reply.get("cause"), reply["cpu"]
        by_cpu = outcomes.threads_at_work(None, sum(reply["cpu"][:1]), sum(reply["times"][:1]))
        started = reply.get("our_threads", 1)
        outcome.threads = started if self._is_ours else max(worker.threads or 1, by_cpu, started)
        if outcome.verdict == "ok" and not outcome.cause and worker.output_size() > _NOTICEABLE_OUTPUT:
            outcome.detail = "prints as it works, which takes time and would fail on a judge"
        return outcome

    def _start_of_output(self) -> bytes:
        with self._output.open("rb") as file:
            return file.read(4096)

    def _ask(self, request: object, limits: Limits) -> dict[str, Any] | Outcome:
        """The worker's reply; or what became of the worker, which is then gone."""
        worker = self._worker
        assert worker is not None
        worker.write(pickle.dumps(request))
        state, left, ours = "running", limits.seconds + _GRACE_SECONDS, 0
        try:
            while state not in ("done", "exit"):
                now = time.perf_counter()
                if state == "checking":  # our work, and not on the contender's account
                    message = worker.next_message(now + 60 * _LOADING_SECONDS, None)
                else:
                    allowed = self._memory_at_start + ours + (limits.memory or float("inf"))
                    deadline = now + (left if state == "running" else limits.seconds + _REPEATING_SECONDS)
                    message = worker.next_message(deadline, allowed)
                    left -= time.perf_counter() - now
                state, ours = message["state"], message.get("ours", ours)
                if left < 0 and state == "running":
                    raise Overrun("time")
        except Overrun as over:
            cpu = worker.cpu_seconds()
            if over.what == "time" and not self._is_ours:
                worker.ask_for_traceback()
            self.close()
            outcome = outcomes.overrun(
                over.what, limits, worker.memory - self._memory_at_start, self._start_of_output()
            )
            if over.what == "time":
                outcome.detail += outcomes.last_place(worker.stderr)
                outcome.cpu_times = [cpu]
            return outcome
        if state == "exit":
            self.close()
            return outcomes.death(message["status"], decode(bytes(worker.stderr.data)))
        worker.memory -= ours
        return message


def _with_room_to_compile(limits: Limits) -> Limits:
    return Limits(limits.seconds + _COMPILING.seconds, (limits.memory or 0) + (_COMPILING.memory or 0))


def drops_after_first_call(outcome: Outcome) -> bool:
    times = outcome.times
    return outcome.verdict == "ok" and len(times) > 1 and times[0] > max(10 * median(times[1:]), 30e-6)
