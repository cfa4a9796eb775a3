"""A test's answer for every combination of values, worked out once."""

from __future__ import annotations

import sys
import time
import warnings
from collections.abc import Callable, Sequence
from itertools import islice, product, starmap
from types import GeneratorType
from typing import Any, cast

from queenside._problem.outer_variables import OuterVariables
from queenside._problem.problem import Problem, domains_of, memo_of, names_of, rules_of
from queenside._problem.rules import Require
from queenside._support import arguments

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
    known = memo.setdefault("tables", {})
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
        if key not in known:
            values = [domains[domain].values for domain in key[1:]]
            known[key] = _table(problem, first, values, sizes[key], look_up), OuterVariables(first.test)
        table_of_rule.update(dict.fromkeys(users[key], len(tables)))
        tables.append(known[key][0])
        room -= sizes[key]
    if unannounced := [key for key in left_out if ("announced", key) not in memo]:
        memo.update(dict.fromkeys(("announced", key) for key in unannounced))
        first = rules[users[unannounced[0]][0]]
        _announce(first.title(names_of(problem)), len(unannounced) - 1)
    return tables, table_of_rule


def forget_stale_tables(problem: Problem) -> bool:
    """Whether there were any. In a notebook, a global that a test reads is easily given a new value."""
    known = memo_of(problem).get("tables", {})
    stale = [key for key, (_, outer) in [*known.items()] if outer.changed()]
    for key in stale:
        known.pop(key, None)
    return bool(stale)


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
    results = starmap(rule.test, product(*values))
    answers: list[object] = []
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
    truths = bytearray()
    try:
        for answer in answers if {*map(type, answers)} - {bool} else ():
            truths.append(bool(answer))
    except Exception as error:
        raise rule.failure(
            error, next(islice(product(*values), len(truths), None)), names_of(problem)
        ) from error
    table = bytes(truths or cast("list[bool]", answers))
    if isinstance(answers[0], GeneratorType):
        raise arguments.bad_type(f"{rule.title(names_of(problem))} returns a generator: is all() missing?")
    if 1 not in table and any(answer is None for answer in answers):
        _warn(f"{rule.title(names_of(problem))} is never true, and returns None: is a `return` missing?")
    return table


def _announce(title: str, others: int) -> None:
    subject = f"{title}, and {others:,} more, have" if others else f"{title} has"
    _warn(
        f"{subject} too many combinations to tabulate, so the search calls Python, slowly and on one "
        "thread; use total, all_different or tests of fewer variables if you can"
    )


def _warn(message: str) -> None:
    """At the caller's own line."""
    frame, level = sys._getframe(), 1  # noqa: SLF001
    while frame.f_back and frame.f_globals.get("__name__", "").startswith("queenside."):
        frame, level = frame.f_back, level + 1
    warnings.warn(message, RuntimeWarning, stacklevel=level)
