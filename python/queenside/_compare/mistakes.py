"""Why a solver is wrong. A fault is named only if a solver with that fault gives exactly its counts."""

from __future__ import annotations

from collections.abc import Callable
from functools import cache
from math import factorial

from queenside._board.board import Board
from queenside._compare.rows import Series
from queenside._search.count import count
from queenside._search.published import SOLUTIONS, UNIQUE
from queenside._support.text import ranges

Counts = Callable[[int], int | None]

_LARGEST_SIMULATED = 8
_LARGEST_MIRRORED = 14


def _checking(is_attack: Callable[[int, int, int], bool]) -> Counts:
    """A row-by-row solver that tests an earlier queen by `is_attack(its row, rows down, columns across)`."""

    def below(n: int, columns: tuple[int, ...]) -> int:
        row, total = len(columns), 0
        if row == n:
            return 1
        for column in range(n):
            if not any(is_attack(above, row - above, column - at) for above, at in enumerate(columns)):
                total += below(n, (*columns, column))
        return total

    return cache(lambda n: below(n, ()) if n <= _LARGEST_SIMULATED else None)


def _doubling(first_columns: Callable[[int], int]) -> Counts:
    """A solver that tries only so many columns for the first queen, and doubles its count."""

    def counts(n: int) -> int | None:
        if not 0 < n <= _LARGEST_MIRRORED:
            return None
        return 2 * sum(count(Board(n, [(0, column)]), progress=False) for column in range(first_columns(n)))

    return cache(counts)


#: What a faulty solver counts, or None where we cannot say; what it does; and the cure.
_FAULTS: tuple[tuple[Counts, str, str], ...] = (
    (
        lambda n: min(SOLUTIONS[n], 1),
        "stops at the first solution",
        "Count that one, take the queen back, and continue the search.",
    ),
    (
        UNIQUE.__getitem__,
        "counts a solution's rotations and reflections as one",
        "The problem counts them all.",
    ),
    (
        lambda n: 2 * SOLUTIONS[n],
        "counts each solution twice",
        "Double the count only if the first queen was kept to half of its row.",
    ),
    (
        lambda n: SOLUTIONS[n] // 2 if n % 2 == 0 else None,
        "finds half of the solutions",
        "If the first queen keeps to half of its row, double the count.",
    ),
    (
        _doubling(lambda n: (n + 1) // 2),
        "mirrors half of the first row, and doubles the middle column too",
        "For odd n, count the middle column once.",
    ),
    (
        _doubling(lambda n: n // 2),
        "mirrors half of the first row, and leaves out the middle column",
        "For odd n, search the middle column too, and count it once.",
    ),
    (lambda n: SOLUTIONS[n] + 1, "counts one too many", "Does the counter start from 1?"),
    (lambda n: SOLUTIONS[n - 1] if n else None, "solves a board of size n - 1", "Check the loops' bounds."),
    (
        lambda n: SOLUTIONS[n + 1] if n + 1 < len(SOLUTIONS) else None,
        "solves a board of size n + 1",
        "Check the loops' bounds.",
    ),
    (
        lambda n: SOLUTIONS[n] * factorial(n),
        "counts each solution once for every order of placing its queens",
        "Place them row by row.",
    ),
    (lambda n: n**n, "accepts every square", "Is the check called, and is its result used?"),
    (factorial, "checks the columns but neither diagonal", "Check both diagonals too."),
    (
        _checking(lambda _, down, across: across in (0, down)),
        "checks only one of the two diagonals",
        "Both row + column and row - column must differ. With gaps, use abs(column gap) == row gap.",
    ),
    (
        _checking(lambda _, down, across: abs(across) == down),
        "checks the diagonals but not the columns",
        "Two queens may not share a column.",
    ),
    (
        _checking(lambda _, down, across: across == 0 or abs(across) == down == 1),
        "checks the diagonals against the previous row only",
        "Check every earlier row.",
    ),
    (
        _checking(lambda _, down, across: down > 1 and abs(across) in (0, down)),
        "never checks the queen in the previous row",
        "Check every earlier row: the loop may end one too early.",
    ),
    (
        _checking(lambda above, down, across: above > 0 and abs(across) in (0, down)),
        "never checks the queen in the first row",
        "Check every earlier row: the loop may start one too late.",
    ),
)


def why_wrong(series: Series) -> str:
    """What following its code showed, or else what its counts show."""
    if series.contender.explained and series.is_correct is False:
        return " ".join(series.contender.explained)
    if series.first_with("keeps_state"):
        return (
            "It keeps state between calls, so reset any global counter or list at the start of the function."
        )
    answers = _answers(series)
    wrong = [n for n, answer in answers.items() if answer != SOLUTIONS[n]]
    if len(wrong) == 0 or series.first_with("ignores_n", "finds_one"):
        return ""
    right = answers.keys() - wrong
    if max(wrong) <= 3 and max(right, default=0) > 3:
        return "Only the smallest boards are wrong. N = 1 has one solution, and N = 2 and 3 have none."
    if known := _known_fault(answers):
        return known
    if len(wrong) > 1 and len(given := {*answers.values()}) == 1:
        return f"It gives {given.pop()} at every size that was tried."
    if len(wrong) > 1 and all(n % 2 for n in wrong) and any(n % 2 == 0 and n > 3 for n in right):
        return "Only odd sizes are wrong."
    is_late = len(right) > 4 and min(wrong) > max(right)
    where = f", and only from n = {min(wrong)} on" if is_late else f" at n = {ranges(wrong)}"
    for words, sign in ("many", 1), ("few", -1):
        if (is_late or len(wrong) > 1) and all(sign * (answers[n] - SOLUTIONS[n]) > 0 for n in wrong):
            return f"It counts too {words}{where}."
    return ""


def _answers(series: Series) -> dict[int, int]:
    return {row.n: row.answer for row in series.having("ok", "wrong") if row.answer is not None}


def _known_fault(answers: dict[int, int]) -> str:
    fitting = [(does, cure) for counts, does, cure in _FAULTS if _explains(counts, answers)]
    return (
        "Its counts are exactly those of a solver that {}. {}".format(*fitting[0])
        if len(fitting) == 1
        else ""
    )


def _explains(counts: Counts, answers: dict[int, int]) -> bool:
    """Whether the fault fits every answer, and enough wrong ones that it is no coincidence."""
    matched = []
    for n, answer in answers.items():
        foretold = counts(n)
        if foretold not in (None, answer):
            return False
        if foretold is not None and answer != SOLUTIONS[n]:
            matched.append(n)
    return len(matched) >= 2 and max(matched) >= 5
