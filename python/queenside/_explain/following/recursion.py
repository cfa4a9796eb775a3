"""Which functions are the search, and which of their loops choose a square."""

from __future__ import annotations

import ast
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass

from queenside._explain.recording import syntax
from queenside._explain.recording.instrumenting import Program
from queenside._explain.recording.log import Log, Site


@dataclass(frozen=True)
class Recursion:
    functions: frozenset[Site]
    #: The loops around the recursive calls. Each turn tries one square.
    loops: frozenset[Site]
    #: Loops outside the recursion that place the first queen, as the mirror trick often does.
    openings: frozenset[Site]
    #: Each call that leads deeper.
    calls: frozenset[Site]

    @staticmethod
    def with_outer_loops(loops: Iterable[Site]) -> set[Site]:
        """A search by cells may have a loop over the rows around its loop over the columns."""
        found = set(loops)
        while outer := {site.loop for site in found if site.loop} - found:
            found |= outer
        return found


def recursion_in(program: Program, log: Log) -> Recursion | None:
    named = _functions_by_name(program)
    callees = {site: named.get(syntax.called_name(site.node) or "", set()) for site in program.sites}
    calls = [site for site in program.sites if site.kind == "statement" and callees[site]]
    reach: dict[Site | None, set[Site]] = {site: set() for site in program.sites if site.kind == "call"}
    for call in calls:
        reach[call.function] |= callees[call]
    for middle in reach:
        for reached in reach.values():
            if middle in reached:
                reached |= reach[middle]

    times = Counter(scope.site for scope in log.scopes)
    found = []
    for function in (site for site in times if site in reach.get(site, ())):
        cycle = frozenset(other for other in reach[function] if function in reach[other])
        deeper = [call for call in calls if any(reach[callee] & cycle for callee in callees[call])]
        loops = {call.loop for call in deeper if call.loop and call.function in cycle}
        openings = {call.loop for call in deeper if call.loop and times[call.loop] > 1} - loops
        if loops:
            found.append(Recursion(cycle, frozenset(loops), frozenset(openings), frozenset(deeper)))
    return max(found, key=lambda each: sum(map(times.__getitem__, each.loops)), default=None)


def _functions_by_name(program: Program) -> dict[str, set[Site]]:
    names = {
        node.value: ast.unparse(node.targets[0]).rpartition(".")[2]
        for node in ast.walk(program.tree)
        if isinstance(node, ast.Assign) and isinstance(node.value, ast.Lambda)
    }
    named: dict[str, set[Site]] = {}
    for site in program.sites[1:]:
        if site.kind == "call" and (name := names.get(site.node) or getattr(site.node, "name", None)):
            named.setdefault(name, set()).add(site)
    return named
