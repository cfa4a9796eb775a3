"""Which pairs of contenders are worth comparing, so that one thing differs at a time."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import pairwise

from queenside.comparison.contenders import LANGUAGES
from queenside.comparison.standings import Speedup, Standing, speedup
from queenside.methods import METHODS, TEXTBOOK_METHODS


def speedups(standings: Sequence[Standing]) -> tuple[Speedup, ...]:
    return tuple(found for pair in _pairs(standings) if (found := speedup(*pair)))


def _pairs(standings: Sequence[Standing]) -> Iterator[tuple[str, Standing, Standing]]:
    theirs = [standing for standing in standings if not standing.contender.is_ours]
    ours = {(each.contender.method, each.contender.language): each for each in reversed(standings)}
    methods = [method for method in METHODS if (method, "Rust") in ours]
    fastest = ours["auto", "Rust"]

    for standing in theirs:
        yield "solver", fastest, standing
    timed = [standing for standing in theirs if standing.search_times()]
    for standing in timed[1:]:
        yield "solver", standing, timed[0]
    for standing in theirs:
        for method in methods:
            yield "solver", standing, ours[method, "Python"]

    # The twins of the colour split are not step for step the same, so they say nothing of the language.
    for method in methods:
        if method in TEXTBOOK_METHODS:
            yield "language", ours[method, "Rust"], ours[method, "Python"]
    for language in LANGUAGES:
        for earlier, later in pairwise(methods):
            yield "algorithm", ours[later, language], ours[earlier, language]
