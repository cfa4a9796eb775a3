"""A `Problem` in the numbers that Rust takes."""

from __future__ import annotations

import time
from collections.abc import Callable, Hashable, Sequence
from operator import getitem
from typing import Any

from queenside import _native
from queenside._problem.domains import NUMBER_LIMIT, Domain
from queenside._problem.problem import Problem, domains_of, memo_of, names_of, rules_of, snapshot, values_of
from queenside._problem.rules import AllDifferent, Require, Total
from queenside._search.problems.tables import tabulate
from queenside._support.waiting import POLL_SECONDS, Deadline, finish

Report = Callable[[int, int], object]

_ALL_DIFFERENT, _TOTAL, _TEST = range(3)
#: No sum reaches it, so it can stand for any larger bound.
_NO_BOUND = 2 * NUMBER_LIMIT


class Layout:
    """A snapshot of a problem, and its model in Rust, which is made again only if the problem changes."""

    __slots__ = ("_has_all_tables", "model", "problem")

    def __init__(self, problem: Problem, deadline: Deadline, report: Report | None = None) -> None:
        def look_up() -> None:
            deadline.next_wait()
            if report:
                report(0, 0)

        self.problem = problem = snapshot(problem)
        memo = memo_of(problem)
        version = len(domains_of(problem)[1]), len(rules_of(problem))  # a problem only ever grows
        known = memo.get("model")
        if known is None or known[0] != version:
            known = memo["model"] = version, *_lay_out(problem, deadline, look_up)
        self.model: _native.Model = known[1]
        self._has_all_tables: bool = known[2]

    def host(self, deadline: Deadline, report: Report | None = None) -> Host | None:
        return None if self._has_all_tables else Host(self.problem, deadline, report)


class Host:
    """What Rust calls, on this thread, while it searches a problem with a test that has no table."""

    def __init__(self, problem: Problem, deadline: Deadline, report: Report | None) -> None:
        self._names, self._deadline, self._report = names_of(problem), deadline, report
        values = values_of(problem)
        self._tests = {
            number: (rule, [values[variable] for variable in rule.variables])
            for number, rule in enumerate(rules_of(problem))
            if isinstance(rule, Require)
        }
        self._next_report = time.monotonic() + POLL_SECONDS

    def __call__(self, number: int, choices: list[int]) -> bool:
        self._deadline.next_wait()  # the test itself may be slow
        rule, values = self._tests[number]
        return rule.passes(list(map(getitem, values, choices)), self._names)

    def look_up(self, done: int, total: int) -> None:
        self._deadline.next_wait()
        if self._report and time.monotonic() > self._next_report:
            self._next_report = time.monotonic() + POLL_SECONDS
            self._report(done, total)


def _lay_out(problem: Problem, deadline: Deadline, look_up: Callable[[], None]) -> tuple[_native.Model, bool]:
    domains, domain_numbers = domains_of(problem)
    tables, table_of_rule = tabulate(problem, look_up)
    numbering = _Numbering(domains, domain_numbers, look_up)
    rules: list[tuple[Any, ...]] = []
    has_all_tables = True
    for number, rule in enumerate(rules_of(problem)):
        if isinstance(rule, AllDifferent):
            rules.append((_ALL_DIFFERENT, rule.variables, *numbering.keys_and_offsets(rule)))
        elif isinstance(rule, Total):
            bounds = _bound(rule.at_least, -_NO_BOUND), _bound(rule.at_most, _NO_BOUND)
            rules.append((_TOTAL, rule.variables, rule.weights, *bounds))
        else:
            rules.append((_TEST, rule.variables, table_of_rule.get(number)))
            has_all_tables &= number in table_of_rule
    sizes = [len(domain.values) for domain in domains]
    job = _native.lay_out(domain_numbers, sizes, numbering.lists, tables, rules)
    return finish(job, deadline), has_all_tables


def _bound(bound: int | None, default: int) -> int:
    return default if bound is None else max(-_NO_BOUND, min(bound, _NO_BOUND))


class _Numbering:
    """The lists of numbers that rules refer to. The first are the domains, where those are numbers."""

    def __init__(
        self, domains: Sequence[Domain], numbers: Sequence[int], look_up: Callable[[], None]
    ) -> None:
        self._domains, self._domain_numbers, self._look_up = domains, numbers, look_up
        self._fits = [domain.magnitude is not None and domain.magnitude < NUMBER_LIMIT for domain in domains]
        self._all_fit = all(self._fits)
        self._codes: dict[Hashable, int] = {}
        self._coded_domains: dict[int, int] = {}
        self.lists: list[list[int] | tuple[int, int]] = [
            _as_numbers(domain.values) if fits else (0, 1)
            for domain, fits in zip(domains, self._fits, strict=True)
        ]

    def keys_and_offsets(self, rule: AllDifferent) -> tuple[list[int] | None, Sequence[int]]:
        """A list for each variable, or None for their own values, and what to add to each."""
        offsets = rule.offsets or ()
        if (
            rule.keys is None
            and (self._all_fit or all(self._fits[self._domain_numbers[each]] for each in rule.variables))
            and (not offsets or max(map(abs, offsets)) < NUMBER_LIMIT)
        ):
            return None, offsets
        lists = []
        for position, variable in enumerate(rule.variables):
            domain = self._domain_numbers[variable]
            if rule.keys or offsets:
                lists.append(self._coded(rule.keys_of(position, self._domains[domain].values)))
            else:
                if domain not in self._coded_domains:
                    self._coded_domains[domain] = self._coded(self._domains[domain].values)
                lists.append(self._coded_domains[domain])
        return lists, ()

    def _coded(self, keys: Sequence[Hashable]) -> int:
        """Adds a list with the same number for equal keys."""
        self._look_up()
        codes = self._codes
        self.lists.append([codes.setdefault(key, len(codes)) for key in keys])
        return len(self.lists) - 1


def _as_numbers(values: Sequence[int]) -> list[int] | tuple[int, int]:
    """A list, or the first number and the step."""
    return (values.start, values.step) if isinstance(values, range) and len(values) > 1 else list(values)
