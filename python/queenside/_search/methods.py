"""The names of the counting methods."""

from __future__ import annotations

from queenside._support.type_aliases import LookaheadMethod, Method, ProblemMethod, TextbookMethod

TEXTBOOK_METHODS: tuple[TextbookMethod, ...] = (
    "dfs",
    "cell_scan",
    "attack_map",
    "promising",
    "flags",
    "bitmask",
)

#: Every method, in teaching order.
METHODS: tuple[Method, ...] = (*TEXTBOOK_METHODS, "colour_split")

#: The methods that look ahead. They search a board by making a `Problem` of it.
LOOKAHEAD_METHODS: tuple[LookaheadMethod, ...] = ("forward_checking", "mrv", "arc_consistency")

#: The methods for a `Problem`, in teaching order.
PROBLEM_METHODS: tuple[ProblemMethod, ...] = ("promising", *LOOKAHEAD_METHODS)
