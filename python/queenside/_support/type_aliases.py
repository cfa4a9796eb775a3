"""The types in public signatures. Use them through `hints`."""

from collections.abc import Callable, Iterable, Iterator
from os import PathLike
from typing import Any, Literal, SupportsIndex

import numpy as np
from numpy.typing import NDArray

__all__ = [
    "CountMethod",
    "Format",
    "IntegerArray",
    "Iterable",
    "Iterator",
    "LookaheadMethod",
    "Method",
    "Path",
    "ProblemMethod",
    "Progress",
    "ReferenceMethod",
    "SolveMethod",
    "Square",
    "StatsMethod",
    "SupportsIndex",
    "TextbookMethod",
]

TextbookMethod = Literal["dfs", "cell_scan", "attack_map", "promising", "flags", "bitmask"]
Method = Literal[TextbookMethod, "colour_split"]
LookaheadMethod = Literal["forward_checking", "mrv", "arc_consistency"]
ProblemMethod = Literal["promising", LookaheadMethod]
SolveMethod = Literal["auto", ProblemMethod]
StatsMethod = Literal[TextbookMethod, LookaheadMethod]
ReferenceMethod = Literal[Method, LookaheadMethod]
CountMethod = Literal["auto", ReferenceMethod]
Format = Literal["grid", "columns", "leetcode", "boj", "fen", "csplib", "squares"]

IntegerArray = NDArray[np.signedinteger[Any]]
Path = str | PathLike[str]
Progress = bool | Callable[[int, int], object] | None
Square = tuple[int, int]
