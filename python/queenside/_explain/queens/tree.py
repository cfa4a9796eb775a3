"""The tree of a recorded search: which functions are the search, and a node for each square that they try."""

from __future__ import annotations

import ast
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from queenside._board.attacks import shared_line
from queenside._board.square_set import Square
from queenside._explain.record import syntax
from queenside._explain.record.instrumenting import Program
from queenside._explain.record.log import Log, Scope, Site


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
        openings = {*filter(_uses_its_variable, openings)}
        if loops:
            found.append(Recursion(cycle, frozenset(loops), frozenset(openings), frozenset(deeper)))
    return max(found, key=lambda each: sum(map(times.__getitem__, each.loops)), default=None)


def _uses_its_variable(loop: Site) -> bool:
    """One that does not only repeats the whole search, and places no queen."""
    if not isinstance(loop.node, ast.For):
        return True
    used = {name for statement in loop.node.body for name in syntax.names_in(statement)}
    return not used.isdisjoint(syntax.names_in(loop.node.target))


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


class Node:
    __slots__ = ("call", "children", "counted", "depth", "is_placed", "loop", "parent", "scope", "square")

    def __init__(self, parent: Node | None, scope: Scope) -> None:
        self.parent, self.scope = parent, scope
        self.children: list[Node] = []
        self.depth: int = parent.depth + 1 if parent else 0
        self.square: Square = (-1, -1)
        self.is_placed = parent is None
        #: The recursive call that it made, if it made one.
        self.call: Scope | None = None
        #: The event at which the search came to the loop for the next queen.
        self.loop: int | None = None
        #: The event at which its board was counted.
        self.counted: int | None = None
        if parent:
            parent.children.append(self)

    def path(self) -> list[Node]:
        """From the first queen down to this one."""
        nodes, node = [], self
        while node.parent:
            nodes.append(node)
            node = node.parent
        return nodes[::-1]

    def queens(self) -> list[Square]:
        return [node.square for node in self.path()]

    def below(self) -> Iterator[Node]:
        """In the order of the search. It does not go under a square that was rejected."""
        waiting = self.children[::-1]
        while waiting:
            node = waiting.pop()
            yield node
            if node.is_placed:
                waiting += node.children[::-1]

    def is_safe(self, n: int) -> bool:
        """Whether its square is on the board, and no earlier queen attacks it."""
        square, earlier = self.square, self.parent
        while earlier and earlier.parent:
            if shared_line(earlier.square, square):
                return False
            earlier = earlier.parent
        return is_on_board(square, n)

    def is_solution(self, n: int) -> bool:
        return self.depth == n and all(node.is_safe(n) for node in self.path())


def is_on_board(square: Square, n: int) -> bool:
    return 0 <= square[0] < n and 0 <= square[1] < n


class Tree:
    """At first it has only its shape. A `Reading` gives the nodes their squares."""

    def __init__(self, log: Log, recursion: Recursion) -> None:
        self.log, self.recursion, self.n = log, recursion, log.n
        self.root = Node(None, log.scopes[0])
        self.node_of: dict[Scope | None, Node] = {None: self.root}
        self.nodes: list[Node] = []
        choosing = recursion.loops | recursion.openings
        for scope in log.scopes:
            node = self.node_of[scope.parent]
            if scope.site in choosing:
                node = Node(node, scope)
                self.nodes.append(node)
            elif scope.site in recursion.functions:
                node.call = node.call or scope
            self.node_of[scope] = node
        loops = {site.node for site in recursion.with_outer_loops(recursion.loops) | recursion.openings}
        for index, (site, scope, _) in enumerate(log.events):
            if site.kind == "loop" and site.node in loops and self.node_of[scope].loop is None:
                self.node_of[scope].loop = index

    def outer_calls(self) -> list[Scope]:
        """The calls that start a search, apart from those in an opening loop."""
        functions = self.recursion.functions
        return [
            scope
            for scope in self.log.scopes
            if scope.site in functions
            and self.node_of[scope] is self.root
            and sum(outer.site in functions for outer in scope.outwards()) == 1
        ]

    def put_queen_before(self, call: Scope) -> Node:
        """For a call that is given its first queen, as that for the mirror trick's middle column is."""
        inside = [node for node in self.root.children if call in node.scope.outwards()]
        queen = Node(self.root, call)
        queen.call, queen.loop, queen.children = call, call.start if inside else None, inside
        self.root.children = [node for node in self.root.children if node not in inside]
        self.root.children.sort(key=lambda node: node.scope.start)
        waiting = [*inside]
        while waiting:
            node = waiting.pop()
            node.depth += 1
            waiting += node.children
        for node in inside:
            node.parent = queen
        for scope in self.log.scopes:
            if self.node_of[scope] is self.root and call in scope.outwards():
                self.node_of[scope] = queen
        self.nodes = sorted([*self.nodes, queen], key=lambda node: node.scope.start)
        return queen
