"""What each of a solver's tests is for, going by the attacked squares that it rejects."""

from __future__ import annotations

from queenside._board.attacks import shared_line
from queenside._board.square_set import Square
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
