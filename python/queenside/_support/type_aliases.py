"""The types in public signatures."""

from collections.abc import Callable
from os import PathLike
from typing import TYPE_CHECKING, Any, Literal

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

    IntegerArray = NDArray[np.signedinteger[Any]]
else:  # importing NumPy takes longer than most searches
    IntegerArray = Any

TextbookMethod = Literal["dfs", "cell_scan", "attack_map", "promising", "flags", "bitmask"]
Method = Literal[TextbookMethod, "colour_split"]
LookaheadMethod = Literal["forward_checking", "mrv", "arc_consistency"]
ProblemMethod = Literal["promising", LookaheadMethod]
SolveMethod = Literal["auto", ProblemMethod]
StatsMethod = Literal[TextbookMethod, LookaheadMethod]
ReferenceMethod = Literal[Method, LookaheadMethod]
CountMethod = Literal["auto", ReferenceMethod]
Format = Literal["grid", "columns", "leetcode", "boj", "fen", "csplib", "squares"]

Path = str | PathLike[str]
Progress = bool | Callable[[int, int], object] | None
Square = tuple[int, int]
