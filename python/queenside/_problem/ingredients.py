"""What the ready-made problems are built from: checked arguments, and the geometry of their grids."""

from __future__ import annotations

from collections.abc import Hashable, Iterable, Iterator, Mapping, Set
from functools import cache
from itertools import islice, product
from typing import Any

from queenside._problem import domains
from queenside._support import arguments

#: A torus needs a key for each square, made in Python.
LARGEST_TORUS = 1_000
_MOST_EDGES = 1_000_000

Cell = tuple[int, int]


def knight_moves(n: int, torus: bool) -> Iterator[tuple[int, int, int]]:
    """A row, another row, and how many columns a knight goes to the right between them."""
    for row, (down, across) in product(range(n), [(1, 2), (1, -2), (2, 1), (2, -1)]):
        if torus and (row + down) % n != row:
            yield row, (row + down) % n, across
            yield row, (row + down) % n, across - n if across > 0 else across + n
        elif row + down < n:
            yield row, row + down, across


@cache
def rows_columns_and_boxes(height: int, width: int) -> tuple[list[list[Cell]], dict[Cell, tuple[int, ...]]]:
    """The cells of each group of a Sudoku with such boxes, and the numbers of each cell's three groups."""
    n = height * width
    groups: list[list[Cell]] = [[] for _ in range(3 * n)]
    groups_of: dict[Cell, tuple[int, ...]] = {}
    for row, column in product(range(n), repeat=2):
        groups_of[row, column] = row, n + column, 2 * n + row // height * height + column // width
        for number in groups_of[row, column]:
            groups[number].append((row, column))
    return groups, groups_of


def graph(edges: Any) -> tuple[list[Hashable], list[tuple[Hashable, Hashable]]]:
    """The vertices in order, and each edge once."""
    vertices: dict[Hashable, None] = {}
    pairs: dict[frozenset[Hashable], tuple[Hashable, Hashable]] = {}
    # The edges of a NetworkX graph are a mapping too, from each pair to its data.
    if isinstance(edges, Mapping) and not isinstance(edges, Set):
        vertices = dict.fromkeys(edges)
        given: Iterator[Any] = (
            (vertex, neighbour)
            for vertex, neighbours in edges.items()
            for neighbour in domains.listed("a vertex's neighbours", neighbours, _MOST_EDGES)
        )
    else:
        given = arguments.items("edges", edges, "pairs of vertices, or a dict of neighbours")
    for number, edge in enumerate(given):
        if number == _MOST_EDGES:
            raise arguments.bad_value(f"a graph can have at most {_MOST_EDGES:,} edges")
        ends = domains.listed("each edge", edge, 2)
        if len(ends) != 2:
            raise arguments.bad_value(f"each edge must be a pair of vertices, not {arguments.shown(edge)}")
        for vertex in ends:
            domains.check_hashable("a vertex", vertex)
            vertices[vertex] = None
        pairs.setdefault(frozenset(ends), (ends[0], ends[1]))
    return list(vertices), list(pairs.values())


def palette(colours: Any) -> Iterable[Hashable]:
    expected = "a number of colours, or a list of them"
    if isinstance(colours, Iterable) and getattr(colours, "ndim", None) != 0:
        return colours if type(colours) is range else arguments.items("colours", colours, expected)
    return range(arguments.integer("colours", colours, 0, domains.MAX_VALUES, expected))


def never(_: object) -> bool:
    """A test that a pickle can name, as it cannot a lambda. Saved pickles need it to stay here."""
    return False


def integers(numbers: object) -> list[int]:
    if isinstance(numbers, Mapping | Set):
        raise arguments.wrong_type("numbers", "integers in order, such as a list", numbers)
    given = islice(arguments.items("numbers", numbers, "a list of integers"), domains.MAX_VARIABLES + 1)
    return [arguments.index("each of the numbers", number) for number in given]
