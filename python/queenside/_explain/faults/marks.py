"""Marks that a queen left behind when she was taken off."""

from __future__ import annotations

import ast
from dataclasses import dataclass

from queenside._explain.faults.deciders import Decider, reads_of
from queenside._explain.following.tree import Node, Tree
from queenside._explain.recording import syntax
from queenside._explain.recording.log import Access, Event, Site
from queenside._support.shown_values import shown_value


@dataclass(frozen=True)
class StaleMark:
    read: Access
    #: The statement that made it, and the queen that it was made for.
    site: Site
    node: Node
    #: False for an entry such as `columns[row] = column`, which is meant to be overwritten.
    needs_undoing: bool

    def __str__(self) -> str:
        assert self.read.name is not None
        name, line = syntax.text_of(self.read.name), self.site.line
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
                return StaleMark(read, first.site, other, needs_undoing or type(read.value) is bool)
    return None


def _chosen(node: Node) -> str:
    return next(map(ast.unparse, syntax.targets_of(node.scope.site.node)), "")


def _is_write_to(event: Event, read: Access) -> bool:
    write = event.value
    return event.site.kind == "write" and write.container is read.container and write[1:3] == read[1:3]
