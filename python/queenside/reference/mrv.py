"""Forward checking, with the variable that has the fewest values left chosen next.

The name stands for "minimum remaining values".
"""

from __future__ import annotations

import queenside
from queenside.reference import forward_checking
from queenside.reference._ladder import Chosen, Left


def count(problem: queenside.Problem) -> int:
    """The number of solutions.

    >>> from queenside import problems
    >>> count(problems.queens(6))
    4
    """
    return queenside.reference.count(problem, method="mrv")


def choose(left: Left, chosen: Chosen) -> int:
    waiting = (variable for variable in range(len(left)) if variable not in chosen)
    return min(waiting, key=lambda variable: len(left[variable]))


start = forward_checking.start
place = forward_checking.place
