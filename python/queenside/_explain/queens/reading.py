"""How to read a solver's log as a search for queens. It is learnt on one board, and used on any."""

from __future__ import annotations

import ast
from dataclasses import dataclass, replace
from typing import Literal

from queenside._board.attacks import attacker
from queenside._board.square_set import Square
from queenside._explain.queens.choices import NOWHERE, Choice, is_natural, possible_choices, value_around
from queenside._explain.queens.tree import Node, Recursion, Tree, is_on_board, recursion_in
from queenside._explain.record import syntax
from queenside._explain.record.instrumenting import Program
from queenside._explain.record.log import Event, Log, Site

#: Of a loop's turns, the share that must give different squares of the board. A wrong bound spoils a few.
_LEAST_SOUND = 0.6
_CLEARLY_FITS = 0.95
_NODES_TO_JUDGE_BY = 600


@dataclass(frozen=True)
class Reading:
    recursion: Recursion
    choices: dict[Site, Choice]
    counting: frozenset[Site] = frozenset()
    #: Whether the square is tested at the start of the call, and not before it.
    tests_on_entry: bool = False
    #: Whether it counts a board that lacks its last queen, but has room for her.
    counts_early: bool = False
    level: Literal["row", "column", "cell"] = "row"

    def shown(self, square: Square) -> Square:
        """Inside, a search by columns is turned into one by rows."""
        return (square[1], square[0]) if self.level == "column" else square

    def needs(self, site: Site) -> bool:
        """Whether the tree cannot be built without this site's events."""
        recursion = self.recursion
        if site.kind in ("assign", "write"):
            return any(ast.unparse(site.node) in (each.name, each.row) for each in self.choices.values())
        if site.kind in ("loop", "turn"):
            loops = recursion.with_outer_loops(recursion.loops | recursion.openings)
            return any(site.node is loop.node for loop in loops)
        if site.kind == "statement" and not isinstance(site.node, ast.If):
            calls = {call.node for call in recursion.calls}
            return site in self.counting or not calls.isdisjoint(ast.walk(site.node))
        return site in self.counting or site in recursion.functions

    def tree_of(self, log: Log) -> Tree:
        tree = Tree(log, self.recursion)
        self._put_squares(tree)
        self._put_middle_queen(tree)
        self._decide(tree)
        return tree

    def _put_squares(self, tree: Tree) -> None:
        for node in tree.nodes:
            if choice := self.choices.get(node.scope.site):
                node.square = choice.square_of(node, tree.n)

    def _put_middle_queen(self, tree: Tree) -> None:
        middle, calls = tree.n // 2, tree.outer_calls()
        if tree.n % 2 == 0 or not (self.recursion.openings or len(calls) > 1):
            return
        for call in calls:
            inside = [node for node in tree.root.children if call in node.scope.outwards()]
            avoids_middle = all(abs(node.square[1] - middle) > 1 for node in inside if node.loop is not None)
            has_no_room = tree.n == 1 and inside
            if (self.recursion.openings or avoids_middle) and not has_no_room:
                tree.put_queen_before(call).square = (0, middle)
                self._put_squares(tree)

    def _decide(self, tree: Tree) -> None:
        for index, event in enumerate(tree.log.events):
            if event.site in self.counting and _counts(event):
                tree.node_of[event.scope].counted = index
        for node in tree.nodes:
            went_on = node.loop is not None or node.counted is not None
            was_accepted = not self.tests_on_entry or (not self.counting and node.is_solution(tree.n))
            node.is_placed = went_on or (node.call is not None and was_accepted)
        if self.counts_early:
            for node in [tree.root, *tree.nodes]:
                if node.is_placed and node.depth == tree.n - 1 and (node.counted or not self.counting):
                    _complete(node, tree.n)


def _last_square(node: Node, n: int) -> Square | None:
    queens = node.queens()
    squares = ((row, column) for row in range(n) for column in range(n))
    return next((square for square in squares if not attacker(queens, square)), None)


def _complete(node: Node, n: int) -> None:
    if square := _last_square(node, n):
        last = next((child for child in node.children if child.square == square), None)
        last = last or Node(node, node.call or node.scope)
        last.square, last.is_placed = square, True
        last.counted, node.counted = node.counted or node.scope.end, None


def learn(program: Program, log: Log, is_right: bool) -> Reading | None:
    """None if the solver has no search that can be followed. `is_right` is about this log's answer."""
    recursion = recursion_in(program, log)
    if recursion is None:
        return None
    tree = Tree(log, recursion)
    reading = Reading(recursion, {}, _counting_sites(tree))
    reading = replace(reading, tests_on_entry=_tests_on_entry(tree))
    reading._decide(tree)  # noqa: SLF001
    if not _choose(tree, reading.choices):
        return None
    tree = reading.tree_of(log)  # the middle queen may have changed some depths
    reading = replace(reading, counting=_counting_sites(tree), level=_level(tree, reading))
    if is_right and not reading.counting:
        return replace(reading, counts_early=True)
    counted = [node for node in reading.tree_of(log).root.below() if node.counted]
    is_early = all(node.depth == log.n - 1 and _last_square(node, log.n) for node in counted)
    return replace(reading, counts_early=is_early and len(counted) > 1)


def _tests_on_entry(tree: Tree) -> bool:
    """Then some calls for the second queen end at once. Looking ahead does not end them so early."""
    return len({node.loop is None for node in tree.nodes if node.call and node.depth == 2}) == 2


def _choose(tree: Tree, choices: dict[Site, Choice]) -> bool:
    """Give each loop the choice that fits the rules best. False if some loop has none."""
    turns: dict[Site, list[Node]] = {}
    for node in tree.nodes:
        turns.setdefault(node.scope.site, []).append(node)
    options = {loop: [*possible_choices(loop, nodes, tree.n)] for loop, nodes in turns.items()}
    # A loop is judged with the squares of the others, so the second round can only be better.
    for _ in range(min(len(turns), 2)):
        for loop, nodes in turns.items():
            scores = {choice: _score(choice, loop, nodes, tree) for choice in options[loop]}
            best = max(scores, key=scores.__getitem__, default=None)
            if best is None or scores[best] < 0:
                return False
            choices[loop] = best
            for node in nodes:
                node.square = best.square_of(node, tree.n)
    return True


def _score(choice: Choice, loop: Site, nodes: list[Node], tree: Tree) -> float:
    """Below zero if these cannot be the squares."""
    n, nodes = tree.n, nodes[:_NODES_TO_JUDGE_BY]
    for node in nodes:
        node.square = choice.square_of(node, n)
    sound = len({(node.parent, node.square) for node in nodes if is_on_board(node.square, n)}) / len(nodes)
    if sound < _LEAST_SOUND or any(node.is_placed and node.square == NOWHERE for node in nodes):
        return -1
    judged = tree.nodes[:_NODES_TO_JUDGE_BY] if loop in tree.recursion.openings else nodes
    agreeing = sum(node.is_placed == node.is_safe(n) for node in judged) / len(judged)
    counted = [node.is_solution(n) for node in judged if node.counted]
    solved = sum(counted) / len(counted) if counted else 0
    if not is_natural(choice, loop) and max(agreeing, solved) < _CLEARLY_FITS:
        return -1
    # A row variable is preferred to the depth, unless it holds the row of the queen before.
    is_behind = any(node.parent and node.parent.square[0] == node.square[0] for node in nodes)
    preference = 0.1 * is_natural(choice, loop) + (0 if choice.row is None else -0.5 if is_behind else 0.001)
    return 2 * sound + agreeing + solved + preference


def _level(tree: Tree, reading: Reading) -> Literal["row", "column", "cell"]:
    if any(len({child.square[0] for child in node.children}) > 1 for node in [tree.root, *tree.nodes]):
        return "cell"
    first = next((node for node in tree.nodes if node.scope.site in tree.recursion.loops), None)
    if first is None:
        return "row"
    choice = reading.choices[first.scope.site]
    call = first.scope.call
    depth_names = {name for name in call.values if value_around(first, name) in (0, 1)}
    for node in ast.walk(call.site.node):
        # In `board[i][j] = 1`, the first index is the row.
        if isinstance(node, ast.Subscript) and isinstance(node.value, ast.Subscript):
            indexes = ast.unparse(node.value.slice), ast.unparse(node.slice)
            if choice.name in indexes and depth_names.intersection(indexes):
                return "column" if indexes[0] == choice.name else "row"
    is_named_so = choice.name.lower() in ("r", "row") or (choice.row or "").lower() in ("col", "column")
    return "column" if is_named_so else "row"


def mirrored(queens: frozenset[Square], n: int) -> frozenset[Square]:
    return frozenset((row, n - 1 - column) for row, column in queens)


def accounts_for(tree: Tree, answer: int) -> bool:
    """Whether the boards that the tree counts are solutions, and with their mirror images are all."""
    counted = [node for node in tree.root.below() if node.counted]
    found = {frozenset(node.queens()) for node in counted}
    found |= {mirrored(queens, tree.n) for queens in found}
    return len(found) == answer and all(node.is_solution(tree.n) for node in counted)


def _counting_sites(tree: Tree) -> frozenset[Site]:
    """One that ran as often as the answer says; or else those that ran only for the fullest boards."""
    nodes_at: dict[Site, list[Node]] = {}
    may_count: dict[Site, bool] = {}
    for event in tree.log.events:
        site = event.site
        if site not in may_count:
            may_count[site] = _may_count(site, tree)
        if may_count[site] and _counts(event):
            node = tree.node_of[event.scope]
            if node.parent or site.function in tree.recursion.functions:
                nodes_at.setdefault(site, []).append(node)
    once_each = {site: nodes for site, nodes in nodes_at.items() if len(set(nodes)) == len(nodes)}

    def depths(site: Site) -> set[int]:
        return {node.depth for node in once_each[site]}

    exact = [site for site, nodes in once_each.items() if len(nodes) == tree.log.answer]
    if level := [site for site in exact if len(depths(site)) == 1]:
        return frozenset([max(level, key=lambda site: (depths(site), site.kind != "return"))])
    if full := [site for site in once_each if depths(site) == {tree.n}]:
        return frozenset(full)
    return frozenset([site for site in exact if _adds_one(site.node)][:1])


def _counts(event: Event) -> bool:
    return event.site.kind != "return" or event.value == 1


def _may_count(site: Site, tree: Tree) -> bool:
    node = site.node
    if site.kind == "return":
        return site.function in tree.recursion.functions
    if site.kind != "statement" or not isinstance(node, ast.stmt):
        return False
    inside = set(ast.walk(node))
    if any(call.node in inside for call in tree.recursion.calls):
        return False
    if isinstance(node, ast.Expr):
        return isinstance(node.value, ast.Yield | ast.Call)
    return _adds_one(node) or (isinstance(node, ast.AugAssign) and isinstance(node.op, ast.Add))


def _adds_one(node: ast.AST) -> bool:
    value = getattr(node, "value", None)
    if isinstance(node, ast.AugAssign):
        return isinstance(node.op, ast.Add) and syntax.integer_in(value) == 1
    if isinstance(value, ast.BinOp) and isinstance(value.op, ast.Add):
        return 1 in (syntax.integer_in(value.left), syntax.integer_in(value.right))
    return isinstance(node, ast.Return) and syntax.integer_in(value) == 1
