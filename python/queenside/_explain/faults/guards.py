"""What each of a solver's tests is for, going by the attacked squares that it rejects."""

from __future__ import annotations

from queenside._board.attacks import shared_line
from queenside._explain.faults.deciders import decider_of
from queenside._explain.following.tree import Node, Tree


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
        self.misses_this_attack = bool(rejections) and not self.for_this_attack and tree.log.is_whole


def directions_of(node: Node) -> list[str]:
    """Along what each earlier queen attacks the node's square."""
    (row, column), directions = node.square, []
    for queen in node.queens()[:-1]:
        if line := shared_line(queen, node.square):
            is_falling = queen[0] - queen[1] == row - column
            directions.append(line if line != "diagonal" else "falling" if is_falling else "rising")
    return directions
