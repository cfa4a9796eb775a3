"""Statistics of a Python method, taken by watching its recursive calls.

The methods hold no counters, so they are short to read and fair to time, and these numbers
still describe the very code that `count` runs.
"""

from __future__ import annotations

from collections.abc import Callable
from types import FunctionType, ModuleType
from typing import Any

from queenside.search_stats import Stats

# How many squares one call of `_search` loops over, from that call's arguments.
_SQUARES_TRIED: dict[str, Callable[..., int]] = {
    "dfs": lambda n, *_: n,
    "cell_scan": lambda n, queens, start, board: n * n - start,
    "attack_map": lambda n, queens, start, attackers: n * n - start,
    "promising": lambda n, *_: n,
    "flags": lambda n, *_: n,
    "bitmask": lambda every, columns, falling, rising: (every & ~(columns | falling | rising)).bit_count(),
}


def tally(n: int, method: str, module: ModuleType) -> Stats:
    squares_tried = _SQUARES_TRIED[method]
    tried, calls = [0] * n, [0] * (n + 1)
    depth = 0

    # Copies of the two functions, in a namespace of their own where `_search` means `watched`.
    namespace = dict(vars(module))
    count = FunctionType(module.count.__code__, namespace)
    search = FunctionType(module._search.__code__, namespace)

    def watched(*arguments: Any) -> Any:
        nonlocal depth
        calls[depth] += 1
        if depth < n:
            tried[depth] += squares_tried(*arguments)
        depth += 1
        solutions = search(*arguments)
        depth -= 1
        return solutions

    namespace["_search"] = watched
    solutions = count(n)
    placed = calls[1:]  # every call but the first follows a queen being placed
    return Stats(
        n=n, method=method, solutions=solutions, tried_by_depth=tuple(tried), placed_by_depth=tuple(placed)
    )
