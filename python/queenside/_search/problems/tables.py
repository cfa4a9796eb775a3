"""A test's answer for every combination of values, worked out once."""

from __future__ import annotations

import sys
import time
import warnings
from collections.abc import Callable, Sequence
from itertools import islice, product, starmap
from operator import truth
from typing import Any

from queenside._problem.problem import Problem, domains_of, memo_of, names_of, rules_of
from queenside._problem.rules import Require

#: In combinations, each of which takes a byte and about a tenth of a microsecond.
LARGEST_TABLE = 2**20
ALL_TABLES = 2**26
_SECONDS_BETWEEN_LOOKS = 0.01


def tabulate(problem: Problem, look_up: Callable[[], None]) -> tuple[list[bytes], dict[int, int]]:
    """The tables, and which of them each rule has. `look_up` is called often, and may raise.

    Rules with the same test and the same values share a table. The smallest are made first, until there
    is no more room.
    """
    rules, memo = rules_of(problem), memo_of(problem)
    domains, domain_numbers = domains_of(problem)
    users: dict[tuple[int, ...], list[int]] = {}
    for number, rule in enumerate(rules):
        if type(rule) is Require:
            key = id(rule.test), *map(domain_numbers.__getitem__, rule.variables)
            users.setdefault(key, []).append(number)
    sizes = {key: _combinations([domains[domain].values for domain in key[1:]]) for key in users}

    tables: list[bytes] = []
    table_of_rule: dict[int, int] = {}
    room, left_out = ALL_TABLES, []
    for key in sorted(users, key=sizes.__getitem__):
        first: Any = rules[users[key][0]]
        if sizes[key] > min(LARGEST_TABLE, room):
            left_out.append(key)
            continue
        if key not in memo:
            values = [domains[domain].values for domain in key[1:]]
            memo[key] = _table(problem, first, values, sizes[key], look_up)
        table_of_rule.update(dict.fromkeys(users[key], len(tables)))
        tables.append(memo[key])
        room -= sizes[key]
    if unannounced := [key for key in left_out if ("announced", key) not in memo]:
        memo.update(dict.fromkeys(("announced", key) for key in unannounced))
        first = rules[users[unannounced[0]][0]]
        _announce(first.title(names_of(problem)), len(unannounced) - 1)
    return tables, table_of_rule


def _combinations(values: Sequence[Sequence[object]]) -> int:
    """Their number, or any number above the largest table's."""
    size = 1
    for each in values:
        size = min(size * len(each), LARGEST_TABLE + 1)
    return size


def _table(
    problem: Problem,
    rule: Require,
    values: Sequence[Sequence[object]],
    size: int,
    look_up: Callable[[], None],
) -> bytes:
    if not size:
        return b""
    results = map(truth, starmap(rule.test, product(*values)))
    answers: list[bool] = []
    stretch = 8
    while len(answers) < size:
        look_up()
        start, wanted = time.perf_counter(), min(size, len(answers) + stretch)
        try:
            answers.extend(islice(results, stretch))
            if len(answers) < wanted:  # the test raised this, and `extend` took it for the end
                raise StopIteration
        except Exception as error:
            failed = next(islice(product(*values), len(answers), None))
            raise rule.failure(error, failed, names_of(problem)) from error
        if time.perf_counter() - start < _SECONDS_BETWEEN_LOOKS / 16:
            stretch *= 16
    return bytes(answers)


def _announce(title: str, others: int) -> None:
    frame, level = sys._getframe(), 1  # noqa: SLF001
    while frame.f_back and frame.f_globals.get("__name__", "").startswith("queenside."):
        frame, level = frame.f_back, level + 1
    subject = f"{title}, and {others:,} more, have" if others else f"{title} has"
    warnings.warn(
        f"{subject} too many combinations to tabulate, so the search calls Python, slowly and on one "
        "thread; use total, all_different or tests of fewer variables if you can",
        RuntimeWarning,
        stacklevel=level,
    )
