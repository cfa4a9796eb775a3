"""What the ready-made problems are built from: checked arguments, and the geometry of their grids."""

from __future__ import annotations

from collections.abc import Hashable, Iterable, Iterator, Mapping, Sequence, Set
from functools import cache, lru_cache
from itertools import chain, islice, product
from typing import Any

from queenside._problem import domains
from queenside._support import arguments

#: A torus needs a key for each square, made in Python.
LARGEST_TORUS = 1_000
_MOST_EDGES = 1_000_000
_MOST_COLOURS = 100_000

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
def rows_columns_and_boxes(height: int, width: int) -> list[list[Cell]]:
    """The cells of each group of a Sudoku whose boxes have this shape."""
    groups: list[list[Cell]] = [[] for _ in range(3 * height * width)]
    for cell, *numbers in _cells_with_groups(height, width):
        for number in numbers:
            groups[number].append(cell)
    return groups


def numbers_allowed(
    grid: Sequence[Sequence[int]], height: int, width: int
) -> list[tuple[Cell, tuple[int, ...]]]:
    """For each cell, its given number, or else those that its row, column and box are not given."""
    cells = [*zip(_cells_with_groups(height, width), chain.from_iterable(grid), strict=True)]
    # Sets are kept as bits, because this takes longer than most searches otherwise.
    unused = [(2 << len(grid)) - 2] * (3 * len(grid))
    for (_, row, column, box), given in cells:
        if given:
            for group in (row, column, box):
                unused[group] &= ~(1 << given)
    return [
        (cell, (given,) if given else _numbers_in(unused[row] & unused[column] & unused[box]))
        for (cell, row, column, box), given in cells
    ]


@cache
def _cells_with_groups(height: int, width: int) -> list[tuple[Cell, int, int, int]]:
    n = height * width
    return [
        ((row, column), row, n + column, 2 * n + row // height * height + column // width)
        for row, column in product(range(n), repeat=2)
    ]


@lru_cache(maxsize=1024)
def _numbers_in(bits: int) -> tuple[int, ...]:
    return tuple(number for number in range(bits.bit_length()) if bits >> number & 1)


def graph(edges: Any) -> tuple[list[Hashable], list[tuple[Hashable, Hashable]]]:
    """The vertices in order, and each edge once."""
    vertices: dict[Hashable, None] = {}
    pairs: dict[frozenset[Hashable], tuple[Hashable, Hashable]] = {}
    # The edges of a NetworkX graph are a mapping too, from each pair to its data.
    if isinstance(edges, Mapping) and not isinstance(edges, Set):
        vertices = dict.fromkeys(edges)
        if any(isinstance(vertex, str) and len(vertex) > 1 for vertex in vertices):
            for word in (each for each in edges.values() if isinstance(each, str) and len(each) > 1):
                shown = arguments.shown(word)
                raise arguments.bad_type(f"the neighbours {shown} would be read as letters; write [{shown}]")
        given: Iterator[Any] = (
            (vertex, neighbour)
            for vertex, neighbours in edges.items()
            for neighbour in domains.listed("a vertex's neighbours", neighbours, _MOST_EDGES)
        )
    else:
        given = arguments.items("edges", edges, "pairs of vertices, or a dict of neighbours")
    for edge in _at_most(_MOST_EDGES, "edges", given):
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
        return _at_most(_MOST_COLOURS, "colours", arguments.items("colours", colours, expected))
    return range(arguments.integer("colours", colours, 0, _MOST_COLOURS, expected))


def _at_most(most: int, things: str, items: Iterator[Any]) -> list[Any]:
    taken = [*islice(items, most + 1)]
    if len(taken) > most:
        raise arguments.bad_value(f"a colouring can have at most {most:,} {things}")
    return taken


def never(_: object) -> bool:
    """A test that a pickle can name, as it cannot a lambda. Saved pickles need it to stay here."""
    return False


def integers(numbers: object) -> list[int]:
    if isinstance(numbers, Mapping | Set):
        raise arguments.wrong_type("numbers", "integers in order, such as a list", numbers)
    given = islice(arguments.items("numbers", numbers, "a list of integers"), domains.MAX_VARIABLES + 1)
    return [arguments.index("each of the numbers", number) for number in given]
