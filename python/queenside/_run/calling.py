"""The referee's hold on a worker, in which a function is called many times."""

from __future__ import annotations

import os
import pickle
import re
import tempfile
import time

from queenside._native import decode
from queenside._run import outcomes, programs
from queenside._run.functions import PackedFunction
from queenside._run.messages import Message, python_running
from queenside._run.outcomes import OUTPUT_LIMIT, CannotRun, Exercise, Limits, Outcome
from queenside._run.processes import Child, Overrun, resident_memory
from queenside._run.recipes import Recipe
from queenside._run.worker import printed_so_far

# The worker's own clock decides a close call. This lets its message arrive.
_GRACE_SECONDS = 0.25
_REPEATING_SECONDS = 5.0
_CHECKING_SECONDS = 3_600.0
_FRAME = re.compile(r'^  File "(.*)", line (\d+) in (.*)$', re.MULTILINE)
_OUR_FRAMES = re.compile(
    r'(?m)^(  File ".*queenside[/\\]_(run|tasks)[/\\].*\n)+(  File "<string>".*\n)?|^Extension modules:.*'
)


class Worker:
    """It has loaded a function that the caller passed, or the one that is named in a recipe's source."""

    def __init__(
        self, code: PackedFunction | Recipe, task: Exercise, scratch: str, confine: bool, limits: Limits
    ) -> None:
        """`limits` are for loading."""
        self._recipe = recipe = code if isinstance(code, Recipe) else None
        self._confine = confine and recipe is not None
        self._folder = programs.build(recipe, scratch, confine) if recipe else None
        self._printed, path = tempfile.mkstemp(prefix=".", dir=self._folder or scratch)
        words = python_running("queenside._run.worker")
        self._child = Child(words, printed=self._printed, folder=self._folder, confine=self._confine)
        self.is_alive, self._memory_at_start = True, 0
        #: The cases that it has been given.
        self.seen: set[int] = set()
        loaded, reply = self._ask((task, recipe.shape if recipe else code, path), limits)
        if loaded.verdict != "ok":
            self.close()
            loaded.detail = "could not be loaded: " * (not reply) + loaded.detail
            raise CannotRun(loaded)
        self.loading_seconds = loaded.times[0]
        #: Whether the function may compile itself on its first call.
        self.compiles = bool(reply["compiles"])
        self.count_memory_from_now()

    def count_memory_from_now(self) -> None:
        self._memory_at_start = resident_memory()

    def close(self) -> None:
        if self.is_alive:
            self.is_alive = False
            self._child.close()
            os.close(self._printed)

    def call(self, n: int, limits: Limits, *, repeat: bool, is_ours: bool = False) -> Outcome:
        child = self._child
        self.seen.add(n)
        child.start_afresh()
        outcome, reply = self._ask((n, repeat), limits, asks_where=not is_ours)
        if not reply:
            return outcome
        memory = max(child.memory, outcome.memory or 0, self._memory_at_start) - self._memory_at_start
        overruns = {
            "output": child.output_size() > OUTPUT_LIMIT,
            "memory": memory > (limits.memory or memory),
            "time": sum(outcome.times[:1]) > limits.seconds,
        }
        for what in filter(overruns.get, overruns):
            late = outcomes.overrun(what, limits, memory, printed_so_far(self._printed, 4096))
            self.close()
            return late
        outcome.memory, outcome.threads = memory, outcome.threads or 1
        if not is_ours:
            by_cpu = outcomes.threads_at_work(None, sum(outcome.cpu_times[:1]), sum(outcome.times[:1]))
            outcome.threads = max(child.threads or 1, by_cpu, outcome.threads)
        if outcome.verdict == "ok" and not outcome.cause and child.output_size() > 10_000:
            outcome.detail = "prints as it works, which takes time"
        return outcome

    def _ask(self, request: object, limits: Limits, asks_where: bool = False) -> tuple[Outcome, Message]:
        """With no reply, the outcome says what became of the worker, which is then gone."""
        child = self._child
        child.write(pickle.dumps(request))
        state, left, ours = "running", limits.seconds + _GRACE_SECONDS, 0
        try:
            while state not in ("done", "exit"):
                now = time.perf_counter()
                if state == "checking":  # our work, and not on the contender's account
                    message = child.next_message(now + _CHECKING_SECONDS, None)
                else:
                    allowed = self._memory_at_start + ours + (limits.memory or float("inf"))
                    deadline = now + (left if state == "running" else limits.seconds + _REPEATING_SECONDS)
                    message = child.next_message(deadline, allowed)
                    left -= time.perf_counter() - now
                state, ours = message["state"], message.get("ours", ours)
                if left < 0 and state == "running":
                    raise Overrun("time")
        except Overrun as over:
            used = child.memory - self._memory_at_start
            outcome = outcomes.overrun(over.what, limits, used, printed_so_far(self._printed, 4096))
            outcome.cpu_times = [child.cpu_seconds()] * (over.what == "time")
            if over.what == "time" and asks_where:
                child.ask_for_traceback()
            self.close()
            if over.what == "time" and (frame := _FRAME.search(self._errors())):
                outcome.detail += f", stopped at line {frame[2]}, in {frame[3].strip()}"
            return outcome, {}
        if state == "exit":
            self.close()
            outcome, message = outcomes.death(message["status"], self._errors()), {}
        else:
            outcome, child.memory = Outcome(**message["outcome"]), child.memory - ours
        if self._recipe and self._folder:
            outcome.detail = programs.in_users_names(outcome.detail, self._recipe, self._folder)
        return outcomes.noting_confinement(outcome) if self._confine else outcome, message

    def _errors(self) -> str:
        return _OUR_FRAMES.sub("", decode(self._child.stderr.data))
