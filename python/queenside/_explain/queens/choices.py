"""The ways in which the variables of a loop may stand for a square."""

from __future__ import annotations

import ast
from collections.abc import Iterator, Sequence
from typing import Any, Literal, NamedTuple

from queenside._board.square_set import Square
from queenside._explain.queens.tree import Node
from queenside._explain.record import syntax
from queenside._explain.record.log import Site

Form = Literal["column", "bit", "lowest_bit", "cell", "square"]
NOWHERE = (-1, -1)


class Choice(NamedTuple):
    """The variable `name` holds a value of this `form`. Without a `row` variable, the depth is the row."""

    name: str
    form: Form
    base: int = 0
    row: str | None = None

    def square_of(self, node: Node, n: int) -> Square:
        value = _number(node.scope.values.get(self.name))
        if self.form == "square":
            return (value[0] - self.base, value[1] - self.base) if type(value) is tuple else NOWHERE
        if type(value) is not int:
            return NOWHERE
        if self.form == "cell":
            return divmod(value - self.base, n)
        if self.form == "lowest_bit":
            value &= -value
        if self.form != "column":
            if value <= 0 or value & (value - 1):
                return NOWHERE
            value = value.bit_length() - 1
        if self.row is None:
            return node.depth - 1, value - self.base
        row = value_around(node, self.row)
        return (row - self.base, value - self.base) if type(row) is int else NOWHERE


def _number(value: Any) -> Any:
    """A board may be a string of digits."""
    return int(value) if type(value) is str and value.isdecimal() else value


def value_around(node: Node, name: str) -> Any:
    """Of a variable that an outer loop or the call itself has set."""
    scope = node.scope
    while scope.parent and scope is not scope.call:
        scope = scope.parent
        if name in scope.values:
            return scope.values[name]
    return None


def is_natural(choice: Choice, loop: Site) -> bool:
    """The variable of a `for` loop is what it chooses, unless something else fits clearly better."""
    return isinstance(loop.node, ast.While) or choice.name in map(ast.unparse, syntax.targets_of(loop.node))


def possible_choices(loop: Site, nodes: Sequence[Node], n: int) -> Iterator[Choice]:
    """`nodes` are the loop's turns."""
    rows = [*_row_names(nodes)]
    starts_at_one = any(value_around(nodes[0], row) == 1 for row in rows) and nodes[0].depth == 1
    for name in dict.fromkeys(name for node in nodes[:200] for name in node.scope.values):
        values: set[Any] = {_number(node.scope.values.get(name)) for node in nodes} - {None}
        if values and all(type(value) is tuple for value in values):
            yield Choice(name, "square", _base({pair[1] for pair in values}, n, starts_at_one))
        if not values or not all(type(value) is int for value in values):
            continue
        base = _base(values, n, starts_at_one)
        others = [each for each in nodes[0].scope.values if each != name]
        yield from (Choice(name, "column", base, row) for row in (None, *rows) if row not in others)
        if max(values) > n + 1:
            yield Choice(name, "cell", _base(values, n * n, False))
        if all(value > 0 and not value & (value - 1) for value in values):
            yield Choice(name, "bit", _base({value.bit_length() - 1 for value in values}, n, False))
        elif isinstance(loop.node, ast.While):
            yield Choice(name, "lowest_bit")


def _base(values: set[int], n: int, starts_at_one: bool) -> int:
    """A loop with a wrong bound may fit either base. Then it counts as its rows do."""
    low, high = min(values), max(values)
    return int((low >= 1 and high == n) or (starts_at_one and (low, high) != (0, n - 1)))


def _row_names(nodes: Sequence[Node]) -> Iterator[str]:
    """The variables around the loop that never have the same value for two queens of one board."""
    scope, names = nodes[0].scope, list[str]()
    while scope.parent and scope is not scope.call:
        scope = scope.parent
        if scope.site.function is not None:
            names += (name for name, value in scope.values.items() if type(value) is int)
    pairs = [
        (node, node.parent) for node in nodes if node.parent and node.parent.scope.site is node.scope.site
    ]
    for name in names:
        alike = sum(value_around(node, name) == value_around(parent, name) for node, parent in pairs)
        if scope is not nodes[0].scope.parent and name in nodes[0].scope.parent.values:  # type: ignore[union-attr]
            yield name  # an outer loop may try the same row again
        elif not alike:
            yield name
