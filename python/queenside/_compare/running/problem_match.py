"""A match on a `Problem`: finding the right answer, and sending the problem along with each function."""

from __future__ import annotations

import os
import tempfile
from collections.abc import Sequence
from dataclasses import replace

from queenside._compare.loading.contenders import Entry
from queenside._compare.loading.problem_line_up import ProblemTask
from queenside._compare.rows import Row
from queenside._compare.running.match import hold
from queenside._compare.running.protocol import Match
from queenside._problem.problem import Problem, index_of
from queenside._search.count import count
from queenside._solver.languages import BASE_LIMITS
from queenside._solver.packing import PackedFunction, pack
from queenside._support import arguments
from queenside._support.progress import reporter
from queenside._support.text import clipped, limit_in_seconds


def hold_on_problem(problem: Problem, entries: Sequence[Entry], progress: object) -> tuple[list[Row], int]:
    """A row for each entry, and the number of solutions that their answers were checked against."""
    watcher, packed = reporter(progress, "Comparing"), _packed(problem)
    solutions = _solutions(problem, max(entries[0].contender.used.seconds, BASE_LIMITS.seconds))
    tasks = [
        replace(entry, code=pack(ProblemTask(entry.code, packed, solutions)))
        if isinstance(entry.code, PackedFunction)
        else entry
        for entry in entries
    ]
    with (
        tempfile.TemporaryDirectory(prefix="queenside-", ignore_cleanup_errors=True) as scratch,
        watcher as report,
    ):
        sizes = (len(index_of(problem)),)
        return hold(
            Match(tasks, sizes, False, False, scratch, os.getpid(), on_problem=True), report
        ), solutions


def _packed(problem: Problem) -> PackedFunction:
    try:
        return pack(problem)
    except Exception as error:
        cause = clipped(f"{type(error).__name__}: {error}", 300)
        raise arguments.bad_value(f"the problem cannot be sent to a child process ({cause})") from error


def _solutions(problem: Problem, seconds: float) -> int:
    try:
        return count(problem, progress=False, timeout=seconds)
    except TimeoutError:
        cause = f"count did not finish this problem in {limit_in_seconds(seconds)}"
        advice = "use a smaller problem, or a larger time_limit"
        raise TimeoutError(f"{cause}, so no answer can be checked; {advice}") from None
