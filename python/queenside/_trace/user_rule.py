"""The row-by-row search with a user's own promising test, and the first mistake that the test makes."""

from __future__ import annotations

from collections.abc import Callable

from queenside._trace.steps import Mistake, Step, threat

Rule = Callable[[tuple[int, ...]], object]


def search(n: int, rule: Rule, limit: int) -> tuple[list[Step], bool, Mistake | None]:
    """The steps, whether `limit` cut them short, and the first mistake among them.

    This is no generator, since one would turn a StopIteration from the rule into a RuntimeError.
    """
    if n == 0:
        return [Step("solution", 0, 0)], False, None
    steps: list[Step] = []
    mistake = None
    columns: tuple[int, ...] = ()
    next_column = 0
    while columns or next_column < n:
        if len(steps) == limit:
            return steps, True, mistake
        row = len(columns)
        if row == n and steps[-1].kind == "place":
            steps.append(Step("solution", row - 1, columns[-1]))
        elif row == n or next_column == n:
            steps.append(Step("backtrack", row - 1, columns[-1]))
            columns, next_column = columns[:-1], columns[-1] + 1
        else:
            candidate = (*columns, next_column)
            answer = rule(candidate)
            accepted = bool(answer)
            mistake = mistake or _judge(len(steps), candidate, accepted, answer is None)
            steps.append(Step("place" if accepted else "prune", row, next_column))
            columns, next_column = (candidate, 0) if accepted else (columns, next_column + 1)
    return steps, False, mistake


def _judge(index: int, columns: tuple[int, ...], accepted: bool, gave_none: bool) -> Mistake | None:
    *queens, square = enumerate(columns)
    attack = threat(queens, square)
    if accepted == (attack is None):
        return None
    if accepted:
        fault = f"accepts square {square}, but {attack}"
    else:
        fault = f"rejects square {square}, but no queen attacks it"
    hint = " It returned None: is a return statement missing?" if gave_none else ""
    return Mistake(index, columns, accepted, f"At step {index + 1:,}, your rule {fault}.{hint}")
