"""The steps of a recorded search, and what the board looks like at each."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from typing import Literal, NamedTuple

from queenside._board.attacks import attacker
from queenside._board.square_set import Square
from queenside._support.pickling import pickled_by_public_name
from queenside._support.text import counted

Kind = Literal["place", "prune", "backtrack", "solution"]

#: In the order in which the extension and the player number them.
KINDS: tuple[Kind, ...] = ("place", "prune", "backtrack", "solution")


@pickled_by_public_name
class Step(NamedTuple):
    """One step of a search. A "solution" step has the square of the last queen.

    >>> import queenside as qs
    >>> qs.trace(4).steps[1]
    Step(kind='prune', row=1, column=0)
    """

    kind: Kind
    row: int
    column: int


CallKind = Literal["call", "return", "raise", "yield", "resume", "print"]


@pickled_by_public_name
class CallStep(NamedTuple):
    """One step of a function that `watch` ran. Values are kept as short text, as they were then.

    `call` is the call that the step belongs to, and `depth` is the number of calls around that one.
    `text` is what was returned, raised, yielded or printed. `line` is the number of the source line.

    >>> import queenside as qs
    >>> def factorial(n):
    ...     return n * factorial(n - 1) if n else 1
    >>> step = qs.watch(factorial, 3).steps[-2]
    >>> step.kind, step.call, step.depth, step.text
    ('return', 'factorial(2)', 1, '2')
    """

    kind: CallKind
    call: str
    depth: int
    text: str
    line: int | None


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
    attack = attacker(queens, square)
    return None if attack is None else f"the queen on {attack[0]} attacks it along a {attack[1]}"


def on_board(square: Square, n: int) -> bool:
    return 0 <= square[0] < n and 0 <= square[1] < n


def board_fault(queens: Sequence[Square], n: int) -> str | None:
    """In words, why the queens are not a solution; None if they are one."""
    for index, queen in enumerate(queens):
        if attack := attacker(queens[:index], queen):
            return f"{attack[0]} and {queen} share a {attack[1]}"
    if outside := [queen for queen in queens if not on_board(queen, n)]:
        return f"{outside[0]} is not on the board"
    return None if len(queens) == n else f"it has {counted(len(queens), 'queen')}, not {n}"
