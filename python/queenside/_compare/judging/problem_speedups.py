"""Which pairs of contenders are compared on a `Problem`."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import pairwise

from queenside._compare.judging.series import Series
from queenside._compare.judging.speedups import Speedup, speedup
from queenside._search.methods import PROBLEM_METHODS


def problem_speedups(all_series: Sequence[Series], baseline: str | None) -> tuple[Speedup, ...]:
    gains: dict[tuple[str, str], Speedup] = {}
    for kind, series, against in _pairs(all_series, baseline):
        if gain := speedup(series, against):
            gains.setdefault((series.name, against.name), replace(gain, kind=kind))
    return tuple(gains.values())


def _pairs(all_series: Sequence[Series], baseline: str | None) -> Iterator[tuple[str, Series, Series]]:
    ours = {(each.contender.method, each.contender.language): each for each in reversed(all_series)}
    for method in PROBLEM_METHODS:
        if (method, "Python") in ours and (method, "Rust") in ours:
            yield "language", ours[method, "Rust"], ours[method, "Python"]
    for runtime in ("Python", "Rust"):
        ladder = [ours[method, runtime] for method in PROBLEM_METHODS if (method, runtime) in ours]
        yield from (("algorithm", later, earlier) for earlier, later in pairwise(ladder))

    theirs = [series for series in all_series if not series.contender.is_ours]
    base = next((series for series in all_series if series.name == baseline), None)
    if base is not None and base.contender.method != "auto":
        yield from (("solver", series, base) for series in all_series if series is not base)
        return
    if base is not None:
        yield from (("solver", base, series) for series in theirs)
    timed = [series for series in theirs if series.search_times()]
    yield from (("solver", series, timed[0]) for series in timed[1:])
    in_python = [ours[method, "Python"] for method in PROBLEM_METHODS if (method, "Python") in ours]
    yield from (("solver", series, twin) for series in theirs for twin in in_python)
