"""What was measured."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Literal

from queenside._pickles import pickled_by_public_name

Verdict = Literal["ok", "wrong", "timeout", "memory", "error", "skipped"]
Cause = Literal[
    "compile_error",
    "extra_output",
    "finds_one",
    "ignores_n",
    "keeps_state",
    "missing_tool",
    "no_answer",
    "prints_boards",
    "too_slow",
]


@pickled_by_public_name
@dataclass(frozen=True)
class Row:
    """One contender at one size. What was not measured is None.

    name, n: the contender and the size of the board, or the number of a problem's variables.
    verdict: "ok", "wrong", "timeout", "memory", "error" or "skipped".
    detail: why, with the contender's own traceback where there is one.
    seconds, fastest, slowest, runs: the median time of `runs` runs, and the extremes. A function's
        time is that of the call; a program's is from start to exit, as on a judge.
    spread: the range of the middle half of the runs, as a share of the median.
    startup: the seconds that a function took to load, or a program to answer N = 1.
    warmup: the seconds of a function's first call, on another size, which is where a JIT compiles.
    threads: how many threads were seen at work together; for our own methods, how many were started.
    memory: the peak resident bytes of the process tree; for a function, the growth after loading.
    answer: the count that it gave, or the number of solutions that it listed.
    listed: whether it gave solutions and not a count.
    looked_up: whether the answer came too quickly for any search.
    cause: a word for what is behind the verdict, where a test confirmed it; docs/comparing.md lists them.
    cpu_seconds: the processor time of a run, summed over its threads.
    busy: whether other programs were found to be taking the processor from it.

    >>> import queenside as qs
    >>> row = qs.compare(lambda n: 91, sizes=[8]).rows[0]
    >>> row.n, row.verdict, row.answer, row.detail
    (8, 'wrong', 91, 'gave 91, expected 92')
    """

    name: str
    n: int
    verdict: Verdict
    detail: str = ""
    seconds: float | None = None
    fastest: float | None = None
    slowest: float | None = None
    runs: int = 0
    spread: float | None = None
    startup: float | None = None
    warmup: float | None = None
    threads: int | None = None
    memory: int | None = None
    answer: int | None = None
    listed: bool = False
    looked_up: bool = False
    cause: Cause | None = None
    cpu_seconds: float | None = None
    busy: bool = False
