"""Timing a program as a judge does: a new process for each run, from its start to its exit."""

from __future__ import annotations

import re
import time
from collections.abc import Sequence
from pathlib import Path
from statistics import median
from typing import Any

from queenside._compare.judging.growth import JIT_SECONDS, too_quick_for_a_search
from queenside._compare.loading.contenders import Contender, why_it_cannot_start
from queenside._compare.loading.recipes import Recipe
from queenside._compare.rows import Row
from queenside._compare.running import building, outcomes, results
from queenside._compare.running.outcomes import CannotRun, Outcome
from queenside._compare.running.processes import OUTPUT_LIMIT, Child, Overrun
from queenside._compare.running.worker import wants_another_run
from queenside._native import decode
from queenside._solver import printed
from queenside._solver.answers import WrongAnswer
from queenside._solver.languages import Limits
from queenside._support import arguments
from queenside._support.text import clipped

#: Where only the call is timed, the process gets this long for the rest: ours also warm up.
_LOADING_SECONDS, _OUR_LOADING_SECONDS = 0.5, 10.0
#: A JIT compiles on threads of its own, which are not the solver's.
_LONGEST_JIT_WORK = 0.5


class ProgramTimer:
    def __init__(
        self, contender: Contender, code: Recipe | tuple[str, ...], limits: Limits, folder: str, judging: bool
    ) -> None:
        self._contender, self._limits, self._folder = contender, limits, folder
        self._recipe = code if isinstance(code, Recipe) else None
        self._words = None if isinstance(code, Recipe) else code
        self._count_only = judging or self._recipe is None
        self._times_the_call = self._recipe is not None and self._recipe.times_the_call
        self._startup: float | None = None
        self._knows_startup = self._times_the_call

    def measure(self, n: int, later: Sequence[int]) -> Row:
        outcome = self._repeat(n, self._limits)
        if outcome.times and not self._knows_startup:
            # N = 1 has nothing to search, so all of its time is start-up. It need not be waited for long.
            brief = Limits(min(self._limits.seconds, 2 * max(outcome.times) + 1), self._limits.memory)
            times = (outcome if n == 1 else self._repeat(1, brief)).times
            self._startup, self._knows_startup = median(times) if times else None, True
        is_timed_alone = self._times_the_call and outcome.verdict == "ok" and not self._contender.is_ours
        looked_up = is_timed_alone and too_quick_for_a_search(n, median(outcome.times))
        if looked_up:
            outcome.detail = outcomes.LOOKED_UP
        return outcome.as_row(self._contender.name, n, startup=self._startup, looked_up=looked_up)

    def close(self) -> None:
        """No process is kept between runs."""

    def _repeat(self, n: int, limits: Limits) -> Outcome:
        if self._words is None:
            assert self._recipe is not None
            self._words = building.build(self._recipe, self._folder)
        began = time.perf_counter()
        outcome = self._run(self._words, n, limits)
        while outcome.verdict == "ok" and wants_another_run(len(outcome.times), time.perf_counter() - began):
            again = self._run(self._words, n, limits)
            if again.verdict != "ok":
                if again.verdict == "wrong":
                    again.detail += ", though an earlier run with the same N was right"
                return again
            outcome.times += again.times
            outcome.cpu_times += again.cpu_times
            outcome.memory = max(outcome.memory or 0, again.memory or 0) or None
        return outcome

    def _run(self, words: Sequence[str], n: int, limits: Limits) -> Outcome:
        recipe = self._recipe
        Path(self._folder, results.FILE_NAME).unlink(missing_ok=True)
        try:
            child = Child(
                words,
                given=f"{n}\n".encode(),
                folder=self._folder if recipe else None,
                environment=recipe.environment if recipe else None,
                least_work=_LONGEST_JIT_WORK if self._contender.language in JIT_SECONDS else 0.025,
            )
        except OSError as error:
            raise CannotRun(Outcome("error", why_it_cannot_start(words[0], error.strerror))) from None
        seconds, memory = limits.seconds, limits.memory or float("inf")
        if self._times_the_call:
            seconds += _OUR_LOADING_SECONDS if self._contender.is_ours else _LOADING_SECONDS
        cpu = None
        try:
            try:
                end = child.next_message(child.started + seconds, memory)
            except Overrun:
                cpu = child.cpu_seconds()
                raise
            finally:
                child.close()
            child.memory = max(child.memory, end["peak"])
            if child.memory > memory:
                raise Overrun("memory")
            if child.stdout.size > OUTPUT_LIMIT:
                raise Overrun("output")
            outcome = self._failure(child, end["status"]) if end["status"] else self._answer(child, n, end)
            if (outcome.times[0] if outcome.times else 0) > limits.seconds:
                cpu = sum(outcome.cpu_times) or None
                raise Overrun("time")
        except Overrun as over:
            outcome = outcomes.overrun(over.what, limits, child.memory, child.stdout.data)
            outcome.cpu_times = [] if cpu is None else [cpu]
        return outcome

    def _failure(self, child: Child, status: int) -> Outcome:
        errors = decode(bytes(child.stderr.data))
        if self._recipe:
            errors = building.in_users_names(errors, self._recipe, self._folder)
        outcome = outcomes.death(status, errors)
        if not errors.strip() and (output := decode(bytes(child.stdout.data)).strip()):
            outcome.detail += f", after printing {arguments.shown(output)}"
            outcome.detail += "; a judge wants status 0" if status > 0 else ""
        return outcome

    def _answer(self, child: Child, n: int, end: dict[str, Any]) -> Outcome:
        threads = outcomes.threads_at_work(child.threads, end["cpu"], end["seconds"])
        outcome = Outcome("ok", times=[end["seconds"]], threads=threads, memory=child.memory or None)
        outcome.cpu_times = [] if end["cpu"] is None else [end["cpu"]]
        output = decode(bytes(child.stdout.data))
        try:
            if self._recipe and self._recipe.has_driver:
                results.check_result(n, Path(self._folder, results.FILE_NAME), output, outcome, self._recipe)
            else:
                results.check_printed(n, output, outcome, count_only=self._count_only)
        except WrongAnswer as wrong:
            outcome.verdict, outcome.detail = "wrong", str(wrong)
            outcome.answer, outcome.cause = wrong.answer, wrong.cause
            if not child.read_its_input:
                outcome.cause, outcome.detail = "ignores_n", self._ignores_n(output)
        if self._times_the_call:
            self._startup = self._startup or end["seconds"] - outcome.times[0]
        return outcome

    def _ignores_n(self, output: str) -> str:
        size, what = printed.fixed_answer(output)
        detail = f"it ignores N: it never reads standard input, and {what}"
        setting = rf"(?i)(?:\b(?:n|size|\w*_size|\w*queens)\b(?:\s*:\s*\w+)?\s*=|#\s*define\s+\w+)\s*{size}\b"
        lines = self._recipe.source.text.split("\n") if self._recipe and size else []
        for number, line in enumerate(lines, 1):
            if re.search(setting, re.split(r"//|#(?!\s*define)", line)[0]):
                return f"{detail}; line {number} has `{clipped(line.strip(), 60)}`"
        return detail
