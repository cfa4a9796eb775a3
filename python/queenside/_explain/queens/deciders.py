"""Which test decided that a square is accepted or rejected, what it read, and what each test is for."""

from __future__ import annotations

import ast
from dataclasses import dataclass
from functools import cache

from queenside._board.attacks import shared_line
from queenside._board.square_set import Square
from queenside._explain.queens.tree import Node, Tree
from queenside._explain.record import syntax
from queenside._explain.record.log import Access, Event, Log, Site


@dataclass(frozen=True)
class Decider:
    """A test, at the event `index`. `outer` are the tests that only passed its result on."""

    index: int
    site: Site
    was_true: bool | None
    outer: tuple[Site, ...] = ()
    #: Whether it has nothing to do with the square, as in `row == n`.
    is_about_the_depth: bool = False

    @property
    def outcome(self) -> tuple[Site, bool | None]:
        return self.site, self.was_true


def own_events(tree: Tree, node: Node) -> range:
    """Up to the loop for the next queen, or to the count, or else to the end of the turn."""
    return range(node.scope.start, node.loop or node.counted or node.scope.end + 1)


def decider_of(tree: Tree, node: Node) -> Decider | None:
    events, span = tree.log.events, own_events(tree, node)
    # Some loops tidy up after a square, with tests of their own.
    tests = [
        index for index in span if events[index].site.kind == "test" and _can_decide(events[index], node)
    ]
    if not tests:
        return None
    return traced(tree.log, tests[-1], span.start, {*node.scope.values})


def _can_decide(event: Event, node: Node) -> bool:
    return event.scope.call in (node.scope.call, node.call)


def traced(log: Log, index: int, start: int, square_names: set[str]) -> Decider:
    """From a test such as `is_safe(...)` or `ok`, back to the comparison that gave it its value."""
    outer: list[Site] = []
    while (earlier := _source_of(log, index, start)) is not None:
        outer.append(log.events[index].site)
        index = earlier
    site, _, was_true = log.events[index]
    names = _plain_names(site)
    is_about_the_depth = not outer and names is not None and names.isdisjoint(square_names)
    return Decider(index, site, was_true, tuple(outer), is_about_the_depth)


@cache
def _plain_names(test: Site) -> set[str] | None:
    """Its variables, unless it reads an item or calls anything but `len`."""
    parts = [*ast.walk(test.node)]
    is_plain = all(
        not isinstance(each, ast.Subscript) and syntax.called_name(each) in (None, "len") for each in parts
    )
    return {*syntax.names_in(test.node)} if is_plain else None


@cache
def _makes_a_call(test: Site) -> bool:
    return any(isinstance(each, ast.Call) and not syntax.is_pure(each) for each in ast.walk(test.node))


def _source_of(log: Log, index: int, start: int) -> int | None:
    events = log.events
    site, scope, _ = events[index]
    last = events[index - 1]
    if _makes_a_call(site):
        if silent_helper(log, index):
            return None
        if last.site.kind == "return" and isinstance(flag := last.site.node.value, ast.Name):
            return _test_behind(log, flag.id, index - 1, last.scope.call.start)
        # The tests since the last event of this very scope were made inside the call.
        for earlier in range(index - 1, start - 1, -1):
            if events[earlier].scope is scope and events[earlier].site.kind != "read":
                return None
            if events[earlier].site.kind == "test":
                return earlier
    match site.node:
        case ast.Name(name) | ast.Compare(ast.Name(name), _, [ast.Constant()]):
            return _test_behind(log, name, index, start)
    return None


def _test_behind(log: Log, flag: str, index: int, start: int) -> int | None:
    """The last test before this variable was last set."""
    call, is_set = log.events[index].scope.call, False
    for earlier in range(index - 1, start - 1, -1):
        site, scope, _ = log.events[earlier]
        if site.kind == "assign" and scope.call is call:
            is_set = is_set or site.node.id == flag
        elif is_set and site.kind == "test":
            return earlier
    return None


def silent_helper(log: Log, index: int) -> Site | None:
    """The function that this test called, if it came to its end without a `return`."""
    last, helper = log.events[index - 1], log.events[index - 1].scope.call
    is_called = helper.parent is not None and helper.parent.call is log.events[index].scope.call
    is_silent = (
        is_called
        and isinstance(helper.site.node, ast.FunctionDef)
        and not isinstance(last.site.node, ast.Return)
    )
    return helper.site if is_silent and log.events[index].value is False else None


def reads_of(log: Log, decider: Decider) -> list[tuple[int, Access]]:
    """The items and members that the test looked at, the last one first."""
    reads = []
    for index in range(decider.index - 1, -1, -1):
        if log.events[index].site.kind != "read":
            break
        reads.append((index, log.events[index].value))
    return reads


class Guards:
    """The tests of a search, as they bear on an attack from one direction."""

    def __init__(self, tree: Tree, direction: str) -> None:
        attacked = [(node, {*directions_of(node)}) for node in tree.root.below() if directions_of(node)]
        rejections = [
            (decider, directions)
            for node, directions in attacked
            if not node.is_placed and (decider := decider_of(tree, node))
        ]
        self.all = [*dict.fromkeys(decider.site for decider, _ in rejections)]
        #: The tests that stand between the loop and the recursive call, such as `is_safe(...)`.
        self.outermost = {(*decider.outer, decider.site)[0] for decider, _ in rejections}
        alone = (decider.site for decider, directions in rejections if directions == {direction})
        self.for_this_attack = [*dict.fromkeys(alone)]
        self.misses_this_attack = tree.log.is_whole and _accepts_all(tree, direction)


def _accepts_all(tree: Tree, direction: str) -> bool:
    """Of the squares in a row that it goes on to, each that is attacked in no other way."""
    verdicts = set()
    for node in tree.root.below():
        placed, queens = {child.square for child in node.children if child.is_placed}, node.queens()
        for row in {child.square[0] for child in node.children}:
            squares = ((row, column) for column in range(tree.n))
            verdicts |= {
                square in placed for square in squares if {*_directions(queens, square)} == {direction}
            }
    return verdicts == {True}


def directions_of(node: Node) -> list[str]:
    return _directions(node.queens()[:-1], node.square)


def _directions(queens: list[Square], square: Square) -> list[str]:
    """Along what each of the queens attacks the square."""
    directions = []
    for queen in queens:
        if line := shared_line(queen, square):
            is_falling = queen[0] - queen[1] == square[0] - square[1]
            directions.append(line if line != "diagonal" else "falling" if is_falling else "rising")
    return directions
