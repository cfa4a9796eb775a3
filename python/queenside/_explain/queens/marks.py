"""Marks that a queen left behind when she was taken off, or took with her though they were not hers."""

from __future__ import annotations

import ast
from dataclasses import dataclass

from queenside._explain.queens.deciders import Decider, own_events, reads_of
from queenside._explain.queens.tree import Node, Tree
from queenside._explain.record import syntax
from queenside._explain.record.log import Access, Event, Site
from queenside._support.shown_values import shown_value


@dataclass(frozen=True)
class StaleMark:
    read: Access
    #: The event of the read.
    index: int
    #: The statement that made it, and the queen that it was made for.
    site: Site
    node: Node
    #: False for an entry such as `columns[row] = column`, which is meant to be overwritten.
    needs_undoing: bool

    def in_words(self, name: str) -> str:
        line = self.site.line
        key, value = shown_value(self.read.key), shown_value(self.read.value)
        if self.read.is_member and self.read.value:
            state = f"{key} is still in {name}: line {line} put it there"
        elif self.read.is_member:
            state = f"{key} is still missing from {name}: line {line} took it out"
        else:
            state = f"{name}[{key}] is still {value}: line {line} set it"
        return f"{state} for a queen that has since been taken off."


def stale_mark(tree: Tree, node: Node, decider: Decider) -> StaleMark | None:
    standing = {tree.root, *node.path()}
    for index, read in reads_of(tree.log, decider):
        writes = [event for event in tree.log.events[:index] if _is_write_to(event, read)]
        by_node: dict[Node, list[Event]] = {}
        for event in writes:
            by_node.setdefault(tree.node_of[event.scope], []).append(event)
        if not writes or tree.node_of[writes[-1].scope] in standing:
            continue
        for other, (first, *rest) in by_node.items():
            last = rest[-1] if rest else first
            if other not in standing and first.value.before != last.value.value == read.value:
                needs_undoing = read.is_member or first.value.value != other.scope.values.get(_chosen(other))
                return StaleMark(read, index, first.site, other, needs_undoing or type(read.value) is bool)
    return None


def lost_mark(tree: Tree, node: Node, attacker: Node) -> tuple[int, Event, Event] | None:
    """A read, the attacker's write to that place, and the write by which a later queen undid it."""
    standing, events = {tree.root, *node.path()}, tree.log.events
    for index in own_events(tree, node):
        if events[index].site.kind == "read":
            writes = [event for event in events[:index] if _is_write_to(event, events[index].value)]
            made = [event for event in writes if tree.node_of[event.scope] is attacker]
            is_cleared = made and made[-1].value.value != writes[-1].value.value == made[0].value.before
            if is_cleared and tree.node_of[writes[-1].scope] not in standing:
                return index, made[-1], writes[-1]
    return None


def _chosen(node: Node) -> str:
    return next(map(ast.unparse, syntax.targets_of(node.scope.site.node)), "")


def _is_write_to(event: Event, read: Access) -> bool:
    write = event.value
    return event.site.kind == "write" and write.container is read.container and write[1:3] == read[1:3]
