"""The steps of a search by the ladder or by `backtrack`."""

from __future__ import annotations

from typing import Any, Literal, NamedTuple

from queenside._problem.problem import Problem
from queenside._support.pickling import pickled_by_public_name

ProblemKind = Literal["choose", "place", "cross_out", "prune", "backtrack", "solution", "stop"]


@pickled_by_public_name
class ProblemStep(NamedTuple):
    """One step of a method of `PROBLEM_METHODS`, or of `backtrack`.

    kind: "choose" picks the next variable. "place" gives it a value, and "prune" refuses one. "cross_out"
        rules out values of other variables. "backtrack" takes a value back. "solution" follows the last.
        "stop" ends a search that cannot start.
    variable, value: a name and one of its values, or None. For "cross_out", they are the cause. For
        `backtrack`, the variable is the number of earlier choices.
    crossed_out: each name and value that the step rules out. After a "prune", they come back at once.
    reason: what happens and why, in words.

    >>> import queenside as qs
    >>> step = qs.trace(4, method="forward_checking").steps[2]
    >>> step.kind, step.variable, step.value, len(step.crossed_out)
    ('cross_out', 0, 0, 6)
    >>> step.reason
    'The queen on (0, 0) rules out 6 squares: 3 in the same column and 3 on the same diagonal.'
    """

    kind: ProblemKind
    variable: Any
    value: Any
    crossed_out: tuple[tuple[Any, Any], ...]
    reason: str

    @property
    def row(self) -> Any:
        """On a board, the variable is a row, as in a `Step`.

        >>> import queenside as qs
        >>> qs.trace(4, method="mrv").steps[1].row
        0
        """
        return self.variable

    @property
    def column(self) -> Any:
        """On a board, the value is a column, as in a `Step`.

        >>> import queenside as qs
        >>> qs.trace(4, method="mrv").steps[1].column
        0
        """
        return self.value


class Marks(NamedTuple):
    """A step as the player draws it. A variable is its index, and a value its position."""

    variable: int | None = None
    value: int | None = None
    crossed_out: tuple[tuple[int, int], ...] = ()
    #: The variable that a refused value clashes with, or leaves with no value.
    other: int | None = None


class ProblemNotes(NamedTuple):
    """A `Trace` keeps these as plain tuples, because a pickle must not name a private class."""

    #: Such as "n = 4" or "a Sudoku". It is empty for `backtrack`.
    subject: str
    #: Without its rules, whose tests may not pickle. None for `backtrack`.
    problem: Problem | None
    #: For each step, the fields of its `Marks`.
    marks: tuple[tuple[Any, ...], ...]
