"""The graph and the colours that `colouring` is given."""

from __future__ import annotations

from collections.abc import Hashable, Iterable, Iterator, Mapping, Set
from itertools import islice
from typing import Any

from queenside._problem import domains
from queenside._support import arguments

_MOST_EDGES = 1_000_000
_MOST_COLOURS = 100_000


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
