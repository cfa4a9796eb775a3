"""The process in which a function is timed on a `Problem`, and its answer is checked."""

from __future__ import annotations

import copy
from collections.abc import Callable, Iterator
from typing import Any, NamedTuple

from queenside import problems, reference
from queenside._compare.loading.problem_line_up import takes_the_problem
from queenside._compare.running import worker
from queenside._compare.running.problem_answers import Checker
from queenside._problem.problem import Problem
from queenside._search.count import count
from queenside._search.solutions import solutions, solve
from queenside._solver.packing import PackedFunction, unpack


class _Loaded(NamedTuple):
    function: Any
    takes_the_problem: bool
    problem: Problem
    solutions: int


def main() -> None:
    worker.serve(_load, _ProblemCaller)


def _load(packed: PackedFunction) -> _Loaded:
    task = unpack(packed)
    function = worker.load_function(task.function)
    # queenside imports its parts when they are first used, and that is nobody's search.
    small = problems.queens(4)
    reference.count(small), count(small), solve(small), [*solutions(small)]
    return _Loaded(function, takes_the_problem(function), unpack(task.problem), task.solutions)


class _ProblemCaller(worker.Caller):
    is_given_n = False

    def _run(self, n: int, tell: Callable[..., None]) -> int:
        loaded: _Loaded = self._function
        # A problem keeps the tables of its tests, and a copy has none, so every run does the same work.
        given = [copy.copy(loaded.problem)] if loaded.takes_the_problem else []
        result = self._timed(loaded.function, *given)
        tell(state="checking")
        checker = Checker(loaded.problem, loaded.solutions)
        if not isinstance(result, Iterator):
            answer, self._report["listed"] = checker.check(result)
            return answer
        self._report["listed"] = True
        self._report["cpu"].clear()  # its work is mixed with our checking
        tell(state="running")
        for batch in self._drain(result):
            tell(state="checking")
            checker.add_all(batch)
            tell(state="running", ours=checker.weight)
        tell(state="checking")
        return checker.finish()
