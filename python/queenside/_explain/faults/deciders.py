"""Which test decided that a square is accepted or rejected, and what it read."""

from __future__ import annotations

import ast
from dataclasses import dataclass

from queenside._explain.following.tree import Node, Tree
from queenside._explain.recording import syntax
from queenside._explain.recording.log import Access, Event, Log, Site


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
    names = {*syntax.names_in(site.node)}
    reads_items = any(isinstance(each, ast.Subscript) for each in ast.walk(site.node))
    is_call = any(syntax.called_name(each) not in (None, "len") for each in ast.walk(site.node))
    is_about_the_depth = not (outer or reads_items or is_call) and names.isdisjoint(square_names)
    return Decider(index, site, was_true, tuple(outer), is_about_the_depth)


def _source_of(log: Log, index: int, start: int) -> int | None:
    events = log.events
    site, scope, _ = events[index]
    if any(isinstance(each, ast.Call) and not syntax.is_pure(each) for each in ast.walk(site.node)):
        # The tests since the last event of this very scope were made inside the call.
        for earlier in range(index - 1, start - 1, -1):
            if events[earlier].scope is scope and events[earlier].site.kind != "read":
                return None
            if events[earlier].site.kind == "test":
                return earlier
    flag = site.node.left if isinstance(site.node, ast.Compare) else site.node
    is_plain = flag is site.node or isinstance(site.node.comparators[0], ast.Constant)
    if isinstance(flag, ast.Name) and is_plain:
        is_set = False
        for earlier in range(index - 1, start - 1, -1):
            other = events[earlier]
            if other.site.kind == "assign" and other.scope.call is scope.call:
                is_set = is_set or other.site.node.id == flag.id
            elif is_set and other.site.kind == "test":
                return earlier
    return None


def reads_of(log: Log, decider: Decider) -> list[tuple[int, Access]]:
    """The items and members that the test looked at, the last one first."""
    reads = []
    for index in range(decider.index - 1, -1, -1):
        if log.events[index].site.kind != "read":
            break
        reads.append((index, log.events[index].value))
    return reads
