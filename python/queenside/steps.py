"""The steps of a recorded search, and what the board looks like at each."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from typing import Literal, NamedTuple

from queenside.attacks import shared_line
from queenside.squares import Square

Kind = Literal["place", "prune", "backtrack", "solution"]

#: In the order in which the extension and the player number them.
KINDS: tuple[Kind, ...] = ("place", "prune", "backtrack", "solution")


class Step(NamedTuple):
    """One move of a search. A solution repeats the square of its last queen.

    >>> import queenside as qs
    >>> qs.trace(4).steps[1]
    Step(kind='prune', row=1, column=0)
    """

    kind: Kind
    row: int
    column: int


def replay(steps: Iterable[Step]) -> Iterator[tuple[Step, tuple[Square, ...]]]:
    """Each step, with the queens that stand after it in the order of their placing."""
    queens: tuple[Square, ...] = ()
    for step in steps:
        if step.kind == "place":
            queens += ((step.row, step.column),)
        elif step.kind == "backtrack":
            queens = queens[:-1]
        yield step, queens


def threat(queens: Iterable[Square], square: Square) -> str | None:
    """In words, the first of the queens that attacks the square; None if it is safe."""
    for queen in queens:
        if line := shared_line(queen, square):
            return f"the queen on {queen} attacks it along a {line}"
    return None
