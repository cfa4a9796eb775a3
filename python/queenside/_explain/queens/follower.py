"""The logs and trees of one solver, each made when it is first asked for."""

from __future__ import annotations

import ast
from collections.abc import Callable
from functools import cached_property

from queenside._explain.queens.reading import Reading, accounts_for, learn
from queenside._explain.queens.tree import Tree
from queenside._explain.record import syntax
from queenside._explain.record.log import Log
from queenside._explain.record.recorder import MOST_EVENTS, Recorder
from queenside._explain.runner import Run, Runner

#: Odd, so that it has a middle column; and small, though it has ten solutions.
_SAMPLE_SIZE = 5
_MOST_EVENTS_OF_ALL = 1_000_000


class Follower:
    def __init__(self, runner: Runner, is_wrong: Callable[[], bool]) -> None:
        self._is_wrong = is_wrong
        self.recorder = Recorder(runner, with_reads=is_wrong())
        self.program = self.recorder.program
        self._recorded: dict[int, tuple[Log, Run]] = {}
        self._trees: dict[int, Tree] = {}

    def log(self, n: int, *, is_needed_whole: bool = False) -> Log:
        known = self._recorded.get(n)
        if known is None or (is_needed_whole and len(known[0].events) == MOST_EVENTS):
            most = _MOST_EVENTS_OF_ALL if is_needed_whole else MOST_EVENTS
            self._recorded[n] = self.recorder.record(n, most_events=most)
            self._trees.pop(n, None)
        return self._recorded[n][0]

    def repeats(self, run: Run) -> bool:
        """Whether the recorded run ended as this one did, as far as it was recorded."""
        log, recorded = self._recorded[run.n]
        if run.verdict == "wrong" and len(log.events) in (MOST_EVENTS, _MOST_EVENTS_OF_ALL):
            return True
        return (recorded.verdict, recorded.answer, recorded.lines) == (run.verdict, run.answer, run.lines)

    @cached_property
    def sample_log(self) -> Log:
        log = self.log(_SAMPLE_SIZE)
        is_too_long = len(log.events) == MOST_EVENTS
        return self.log(4) if is_too_long and self.log(4).is_whole else log

    @cached_property
    def reading(self) -> Reading | None:
        """None if the search cannot be followed."""
        log = self.sample_log
        is_right = self._recorded[log.n][1].verdict == "right"
        reading = learn(self.program, log, is_right)
        if reading is None or not is_right or accounts_for(tree := reading.tree_of(log), log.answer or 0):
            return reading
        # A wrong solver can count the wrong boards, and still reach the right number.
        is_luck = self._is_wrong() and sum(node.counted is not None for node in tree.nodes) == log.answer
        return reading if is_luck else None

    @cached_property
    def sample(self) -> Tree:
        tree = self.tree(self.sample_log.n)
        assert tree is not None
        return tree

    @cached_property
    def uses_mirror(self) -> bool:
        """Whether the first queen keeps to about half of her row, while later ones do not."""
        tree = self.sample
        first = {node.square[1] for node in tree.root.children if node.is_placed}
        later = {node.square[1] for node in tree.root.below() if node.is_placed and node.depth > 1}
        return 0 < len(first) < tree.n == len(later) and any(map(_halves, ast.walk(self.program.tree)))

    def tree(self, n: int) -> Tree | None:
        """With every event, so a long search is cut short."""
        if self.reading is None:
            return None
        if n not in self._trees:
            self._trees[n] = self.reading.tree_of(self.log(n))
        return self._trees[n]

    def whole_tree(self, n: int) -> Tree | None:
        """If need be, with only the events that the tree is made from. None if even that is too long."""
        tree = self.tree(n)
        if tree is None or self.reading is None or len(tree.log.events) < MOST_EVENTS or tree.log.is_whole:
            return tree
        code = self.program.instrumented(self.reading.needs)
        log, _ = self.recorder.record(n, code, _MOST_EVENTS_OF_ALL)
        return self.reading.tree_of(log) if log.is_whole else None


def _halves(node: ast.AST) -> bool:
    """As `n // 2` does. `mask >> 1` moves a diagonal, so a shift counts only if it is of the size."""
    if isinstance(node, ast.Compare):
        return isinstance(node.left, ast.BinOp) and isinstance(node.left.op, ast.Mult)  # 2 * column < n
    if not isinstance(node, ast.BinOp):
        return False
    if isinstance(node.op, ast.RShift):
        return syntax.integer_in(node.right) == 1 and {*syntax.names_in(node.left)} <= {"n", "N"}
    return isinstance(node.op, ast.Div | ast.FloorDiv) and syntax.integer_in(node.right) == 2
