"""A `Problem` in the numbers that Rust takes."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Sequence
from typing import Any

from queenside import _native
from queenside._problem.domains import NUMBER_LIMIT, Domain
from queenside._problem.problem import Problem, domains_of, memo_of, rules_of, snapshot
from queenside._problem.rules import AllDifferent, Require, Total
from queenside._search.problems.tables import Host, Report, tabulate
from queenside._support.waiting import Deadline, finish

_ALL_DIFFERENT, _TOTAL, _TEST = range(3)
#: No sum reaches it, so it can stand for any larger bound.
_NO_BOUND = 2 * NUMBER_LIMIT


class Layout:
    """A snapshot of a problem, and its model in Rust, which is kept while nothing in it can have changed."""

    __slots__ = ("_untabulated", "model", "problem")

    def __init__(self, problem: Problem, deadline: Deadline, report: Report | None = None) -> None:
        self.problem = problem = snapshot(problem)
        memo = memo_of(problem)
        version = len(domains_of(problem)[1]), len(rules_of(problem))  # a problem only ever grows
        known = memo.get("model")
        if known is None or known[0] != version:
            tables, table_of_rule, will_hold = tabulate(problem, deadline, report)
            known = version, *_lay_out(problem, tables, table_of_rule, deadline, report)
            memo["model"] = known if will_hold else None
        self.model: _native.Model = known[1]
        self._untabulated: dict[int, Require] = known[2]

    def host(self, deadline: Deadline, report: Report | None = None) -> Host | None:
        return Host(self.problem, self._untabulated, deadline, report) if self._untabulated else None


def _lay_out(
    problem: Problem,
    tables: list[bytes],
    table_of_rule: dict[int, int],
    deadline: Deadline,
    report: Report | None,
) -> tuple[_native.Model, dict[int, Require]]:
    """The model, and the rules that have no table."""

    def look_up() -> None:
        deadline.next_wait()
        if report:
            report(0, 0)

    domains, domain_numbers = domains_of(problem)
    numbering = _Numbering(domains, domain_numbers, look_up)
    rules: list[tuple[Any, ...]] = []
    untabulated = {}
    for number, rule in enumerate(rules_of(problem)):
        if isinstance(rule, AllDifferent):
            keys, offsets = numbering.keys_and_offsets(rule)
            rules.append((_ALL_DIFFERENT, rule.variables, keys, offsets))
        elif isinstance(rule, Total):
            bounds = _bound(rule.at_least, -_NO_BOUND), _bound(rule.at_most, _NO_BOUND)
            rules.append((_TOTAL, rule.variables, rule.weights, *bounds))
        else:
            rules.append((_TEST, rule.variables, table_of_rule.get(number)))
            if number not in table_of_rule:
                untabulated[number] = rule
    sizes = [len(domain.values) for domain in domains]
    job = _native.lay_out(domain_numbers, sizes, numbering.lists, tables, rules)
    return finish(job, deadline), untabulated


def _bound(bound: int | None, default: int) -> int:
    return default if bound is None else max(-_NO_BOUND, min(bound, _NO_BOUND))


class _Numbering:
    """The lists of numbers that rules refer to. The first are the domains, where those are numbers."""

    def __init__(
        self, domains: Sequence[Domain], numbers: Sequence[int], look_up: Callable[[], None]
    ) -> None:
        self._domains, self._domain_numbers, self._look_up = domains, numbers, look_up
        self._fits = [each.magnitude is not None and each.magnitude < NUMBER_LIMIT for each in domains]
        self._all_fit = all(self._fits)
        self._codes: dict[Hashable, int] = {}
        self._coded_domains: dict[int, int] = {}
        self.lists: list[Sequence[int]] = [domain.values for domain in domains]
        if not self._all_fit:
            self.lists = [values if fits else () for values, fits in zip(self.lists, self._fits, strict=True)]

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
        self.lists.append(tuple([codes.setdefault(key, len(codes)) for key in keys]))
        return len(self.lists) - 1
