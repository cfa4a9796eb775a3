"""Holding a search against the rules.

A right solver may skip safe squares, by symmetry or by looking ahead, and may test a board only when it
is full. So a step is a mistake only if steps like it lose a solution, or count a board that is none.
"""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal

from queenside._board.square_set import Square
from queenside._explain.queens.deciders import decider_of
from queenside._explain.queens.reading import mirrored
from queenside._explain.queens.tree import Node, Tree, is_on_board
from queenside._search.solutions import solutions

Kind = Literal[
    "accepts_attack",
    "off_the_board",
    "counts_attack",
    "counts_unfinished",
    "counts_again",
    "rejects_safe",
    "never_tries",
    "not_counted",
]
#: The largest board whose solutions are all looked for in a tree.
LARGEST_LISTED = 12


@dataclass(frozen=True)
class Deviation:
    kind: Kind
    node: Node
    #: The index of the event at which it happens.
    time: int
    #: For "never_tries", where `node` is the last queen that stands.
    square: Square | None = None


def counted_nodes(tree: Tree) -> list[Node]:
    """If no statement was seen to count, the full boards stand in, provided that they fit the answer."""
    nodes = [tree.root, *tree.root.below()]
    counted = [node for node in nodes if node.counted is not None]
    full = [node for node in nodes if node.is_placed and node.depth == tree.n]
    return full if not counted and len(full) == tree.log.answer else counted


def first_deviation(tree: Tree, sample: Tree, uses_mirror: bool) -> Deviation | None:
    """`sample` is a larger search by the same solver."""
    counted = counted_nodes(tree)
    found = [*_wrongly_counted(tree, counted)]
    if tree.n <= LARGEST_LISTED and (tree.log.is_whole or not uses_mirror):
        # In a log that was cut short, only a branch that has ended can have lost a solution.
        end = len(tree.log.events) if tree.log.is_whole else len(tree.log.events) - 1
        found += (
            each
            for each in _lost(tree, counted, _rejections(sample), uses_mirror)
            if each.node.scope.end < end
        )
    first_of_kind = {each.kind: each for each in sorted(found, key=lambda each: -each.time)}
    earliest = (_earliest_alike(tree, each) for each in first_of_kind.values())
    return min(earliest, key=lambda each: each.time, default=None)


def _wrongly_counted(tree: Tree, counted: list[Node]) -> Iterator[Deviation]:
    n, seen = tree.n, set[frozenset[Square]]()
    spared = set(counted)
    # A solver that refuses some full boards does its testing there.
    tests_at_end = any(node.is_placed and node.depth == n and node not in spared for node in tree.nodes)
    for node in counted:
        time = node.counted or node.scope.start
        unsafe = next((each for each in node.path() if not each.is_safe(n)), None)
        board = frozenset(node.queens())
        if unsafe and not is_on_board(unsafe.square, n):
            yield Deviation("off_the_board", unsafe, unsafe.scope.start)
        elif unsafe and tests_at_end and node.depth == n:
            yield Deviation("counts_attack", node, time)
        elif unsafe and node.depth >= n:
            yield Deviation("accepts_attack", unsafe, unsafe.scope.start)
        elif node.depth != n:
            yield Deviation("counts_unfinished", node, time)
        elif board in seen:
            yield Deviation("counts_again", node, time)
        seen.add(board)


def _lost(tree: Tree, counted: list[Node], rejections: set[object], uses_mirror: bool) -> Iterator[Deviation]:
    found = {frozenset(node.queens()) for node in counted}
    for board in solutions(tree.n):
        queens = frozenset(board.queens)
        twins = {queens, mirrored(queens, tree.n)} if uses_mirror else {queens}
        if found.isdisjoint(twins):
            ends = [(_furthest(tree.root, twin), twin) for twin in twins]
            node, twin = max(ends, key=lambda end: (end[0].depth, -end[0].scope.start))
            yield _why_lost(tree, node, twin, rejections)


def _furthest(node: Node, solution: frozenset[Square]) -> Node:
    """The fullest board on the way to this solution, even if its last square was rejected."""
    ends = [
        _furthest(child, solution - {child.square}) if child.is_placed else child
        for child in node.children
        if child.square in solution
    ]
    return max(ends, key=lambda end: (end.depth, end.is_placed), default=node)


def _why_lost(tree: Tree, node: Node, solution: frozenset[Square], rejections: set[object]) -> Deviation:
    decider = decider_of(tree, node)
    was_accepted = decider is None or (decider.is_about_the_depth and decider.outcome not in rejections)
    is_refused_on_entry = decider and node.call and decider.index > node.call.start and node.loop is None
    if node.parent and is_refused_on_entry and not was_accepted and node.counted is None:
        return Deviation("rejects_safe", node, node.scope.start)
    if node.depth == tree.n and (node.is_placed or was_accepted):
        return Deviation("not_counted", node, node.scope.start)
    if not node.is_placed:
        return Deviation("rejects_safe", node, node.scope.start)
    rows = {child.square[0] for child in node.children}
    square = min(solution - set(node.queens()), key=lambda square: (square[0] not in rows, square))
    return Deviation("never_tries", node, node.scope.end, square)


def _rejections(tree: Tree) -> set[object]:
    """The outcomes that reject a square before the last row."""
    rejected = (node for node in tree.nodes if not node.is_placed and node.depth < tree.n)
    return {found.outcome for node in rejected if (found := decider_of(tree, node))}


def _earliest_alike(tree: Tree, harmful: Deviation) -> Deviation:
    """The same fault often shows earlier, on a branch where it does no harm."""
    n = tree.n
    if harmful.kind == "accepts_attack":
        placed = (node for node in tree.root.below() if node.is_placed and is_on_board(node.square, n))
        node = next(node for node in placed if not node.is_safe(n))
    elif harmful.kind == "rejects_safe" and (model := decider_of(tree, harmful.node)):
        rejected = (node for node in tree.root.below() if not node.is_placed)
        safe = (node for node in rejected if all(each.is_safe(n) for each in node.path()))
        alike = (
            node for node in safe if (found := decider_of(tree, node)) and found.outcome == model.outcome
        )
        node = next(alike, harmful.node)
    else:
        return harmful
    return Deviation(harmful.kind, node, node.scope.start)
