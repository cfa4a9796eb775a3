"""`compare`: checks the arguments, holds the match, and wraps its rows."""

from __future__ import annotations

import os
import sys
import warnings
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import replace
from itertools import islice
from typing import Any, Literal, SupportsIndex

from queenside import _native
from queenside._compare.advice import from_explain
from queenside._compare.contenders import COUNT_NAME, Command
from queenside._compare.line_up import LineUp
from queenside._compare.report.comparison import Comparison, comparison_of
from queenside._compare.rows import Series
from queenside._compare.schedule import Match
from queenside._compare.twins import RUNTIMES
from queenside._problem.problem import Problem
from queenside._run.processes import can_confine
from queenside._support import arguments
from queenside._support.progress import reporter
from queenside._support.type_aliases import Progress
from queenside._tasks.problem import ProblemTask
from queenside._tasks.queens import BASE_LIMITS, KNOWN_LARGEST, QUEENS, Queens

Solver = Callable[..., object] | type | str | os.PathLike[str] | Command
Runtime = Literal["python", "pypy", "numba", "rust"]

_METHOD_SIZES = tuple(range(4, 17))
_MOST_SIZES = 1_000


class _NotGiven(float):
    """Tells the default limit, which a language may raise, from the same number given on purpose."""


_BASE_SECONDS = _NotGiven(BASE_LIMITS.seconds)


def compare(
    *contenders: Solver | Mapping[str, Solver],
    sizes: Iterable[SupportsIndex] | SupportsIndex | None = None,
    time_limit: float = _BASE_SECONDS,
    memory_limit: int | None = None,
    progress: Progress = None,
    baseline: bool | str = True,
    runtimes: Iterable[Runtime] | Runtime | None = None,
    problem: Problem | None = None,
    confine: bool = True,
) -> Comparison:
    """Check and time solvers, beside `count`. With none, compare every method in Python and in Rust.

    A contender is any of these, or a dict that gives names to some of them:

    - the path of a `.py`, `.java`, `.c`, `.cpp`, `.rs` or `.js` file, or of a folder of such files;
    - a function of n, a LeetCode class, or `"file.py:function"`, which returns the number of
      solutions, or the solutions themselves in any order;
    - a name from `METHODS`;
    - a `Command`.

    sizes: from 0 to 27. By default 1 to 14, or 4 to 16 for our methods alone, and a contender then
        stops when a larger size would take long and would show nothing new.
    time_limit: the seconds allowed for one answer. If it is left out, a source file gets the limit
        that Baekjoon gives its language.
    memory_limit: the bytes allowed; by default, half of the memory that is free.
    progress: as for `count`.
    baseline: what the others are measured against: True for `count`, False for nothing, or the name
        of a contender.
    runtimes: where a method runs: any of "python", "pypy", "numba" and "rust". A `.py` file can use
        the first two. By default a method runs in Python and Rust, and a file in Python, and also in
        PyPy if it is too slow.
    problem: a `Problem` to run on, in place of sizes. A contender is then a name from `PROBLEM_METHODS`,
        or a function that takes the problem or nothing, and returns the number of solutions or the
        solutions themselves.
    confine: on Linux, a source file may write only in its own scratch folder, and may not connect or
        signal outside. Where the system cannot do that, a folder is refused unless this is False.

    Each contender runs in a child process, so a crash or an endless loop spoils only its own row. A source
    file runs from a scratch copy. A function or a `Command` is your own, and can do all that you can.

    >>> import queenside as qs
    >>> result = qs.compare({"mine": lambda n: 2}, sizes=[4, 5])
    >>> [(row.n, row.verdict, row.detail) for row in result.rows if row.name == "mine"]
    [(4, 'ok', ''), (5, 'wrong', 'gave 2, expected 10')]
    """
    seconds = None if time_limit is _BASE_SECONDS else arguments.seconds("time_limit", time_limit)
    return run_comparison(
        contenders, sizes, seconds, memory_limit, progress, baseline, runtimes, confine, problem
    )


def run_comparison(
    contenders: Sequence[object],
    sizes: object,
    seconds: float | None,
    memory: object,
    progress: object,
    baseline: object,
    runtimes: object,
    confine: object,
    problem: object = None,
    *,
    judging: bool = False,
) -> Comparison:
    if problem is not None and not isinstance(problem, Problem):
        raise arguments.wrong_type("problem", "a Problem, such as problems.queens(8)", problem)
    if problem is not None and sizes is not None:
        raise arguments.bad_value("sizes cannot be used with problem, which has one size")
    kind, confine = Queens if problem is None else ProblemTask, arguments.flag("confine", confine)
    line_up = LineUp(kind, _checked_runtimes(runtimes), seconds, _checked_memory(memory), judging, confine)
    line_up.add_all(contenders or kind.methods)
    line_up.refuse_unused_runtimes()
    baseline_name = _baseline(baseline, line_up)
    cases = None if sizes is None else _checked_sizes(sizes)
    if not (cases or judging or problem is not None) and all(each.is_ours for each in line_up.contenders()):
        cases = _METHOD_SIZES
    watcher, confine = reporter(progress, "Comparing"), confine and can_confine()
    if _native.PROFILE != "release":
        warnings.warn("this is a debug build of queenside, so its Rust timings mean nothing", stacklevel=3)

    task = QUEENS if problem is None else ProblemTask(problem, max(seconds or 0, BASE_LIMITS.seconds))
    match = Match(task, line_up.entries, cases or task.cases, sizes is None and not judging, judging, confine)
    all_series = []
    with watcher as report:
        rows = match.hold(report)
        for contender in line_up.contenders():
            series = Series(contender, tuple(row for row in rows if row.name == contender.name))
            if task.has_sizes and contender.name in line_up.python_solvers:
                hints = from_explain(series, line_up.python_solvers[contender.name], confine)
                series = Series(replace(contender, explained=hints), series.rows)
            all_series += [series] * bool(series.rows)  # a retry may not have run
    return comparison_of(all_series, baseline_name, task, judging, line_up.not_run)


def _baseline(baseline: object, line_up: LineUp) -> str | None:
    if not isinstance(baseline, str):
        try:
            wanted = arguments.flag("baseline", baseline)
        except TypeError:
            if not isinstance(baseline, os.PathLike):
                raise arguments.wrong_type(
                    "baseline", "True, False or a contender's name", baseline
                ) from None
            return _baseline(arguments.path("baseline", baseline), line_up)
        return line_up.baseline_count() if wanted else None
    names = [entry.contender.name for entry in line_up.entries]
    if baseline in (COUNT_NAME, "auto") and baseline not in names:
        return line_up.baseline_count()
    return arguments.choice("baseline", baseline, names)


def _checked_runtimes(runtimes: object) -> tuple[str, ...] | None:
    if runtimes is None:
        return None
    several = [runtimes] if isinstance(runtimes, str) else runtimes
    given = islice(arguments.items("runtimes", several, 'names, such as ["python", "pypy"]'), 100)
    names = [name.lower() if isinstance(name, str) else name for name in given]
    chosen = dict.fromkeys(RUNTIMES[arguments.choice("each runtime", name, [*RUNTIMES])] for name in names)
    if not chosen:
        raise arguments.bad_value("runtimes must not be empty")
    return tuple(chosen)


def _checked_sizes(sizes: Any) -> tuple[int, ...]:
    several = sizes if isinstance(sizes, Iterable) else [sizes]
    given = [*islice(arguments.items("sizes", several, "integers, such as range(4, 11)"), _MOST_SIZES + 1)]
    checked = {arguments.integer("each size", size, 0, KNOWN_LARGEST) for size in given}
    if not 0 < len(given) <= _MOST_SIZES:
        raise arguments.bad_value(f"sizes must hold from 1 to {_MOST_SIZES:,} sizes")
    return tuple(sorted(checked))


def _checked_memory(limit: object) -> int | None:
    if limit is None:
        return None
    size = arguments.integer("memory_limit", limit, -sys.maxsize, sys.maxsize, "a whole number of bytes")
    if size < _native.MEGABYTE // 2:
        raise arguments.bad_value(f"memory_limit is in bytes, and {size:,} is too few: 128 MB is 128 * 2**20")
    return size
