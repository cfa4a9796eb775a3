"""Ready-made problems. Each is a few lines that show how to model, and each can take more rules.

>>> import queenside as qs
>>> qs.count(qs.problems.queens(8))
92

`inspect.getsource(qs.problems.regions)` gives the text of one.
"""

from __future__ import annotations

from collections.abc import Hashable, Iterable, Mapping, Sequence
from itertools import groupby, pairwise
from typing import Any, SupportsIndex

from queenside._board.board import Board
from queenside._problem import domains, geometry, graphs
from queenside._problem.problem import Problem, set_look
from queenside._problem.queens import queens_problem
from queenside._problem.reading.regions import read_regions
from queenside._problem.reading.sudoku import read_sudoku, read_sudokus
from queenside._support import arguments

__all__ = ["colouring", "queens", "regions", "subset_sum", "sudoku", "sudokus"]


# A torus needs a key for each square, made in Python.
_LARGEST_TORUS = 1_000


def __dir__() -> list[str]:
    return __all__


def queens(problem: SupportsIndex | Board, *, torus: bool = False, knights: bool = False) -> Problem:
    """N-Queens, for a size or a `Board`. The names are rows, and the values are columns.

    torus: a move that leaves one edge of the board comes back at the opposite edge.
    knights: each queen can also move as a knight.

    >>> import queenside as qs
    >>> qs.solve(qs.problems.queens(4))[0]
    1
    >>> qs.count(qs.problems.queens(7, torus=True))
    28
    """
    torus, knights = arguments.flag("torus", torus), arguments.flag("knights", knights)
    model = queens_problem(problem)  # all different: the columns, column + row, and column - row
    board = problem if isinstance(problem, Board) else Board(problem)
    n = board.n
    if torus:
        arguments.integer("n, on a torus,", n, 0, _LARGEST_TORUS)
        model.all_different(range(n), key=lambda row, column: (column + row) % n)
        model.all_different(range(n), key=lambda row, column: (column - row) % n)
    if knights:
        for row, other, across in geometry.knight_moves(n, torus):
            model.all_different([row, other], offsets=[across, 0])
    set_look(model, ("queens", board, torus, knights))
    return model


def regions(text: str | Sequence[Sequence[Any]]) -> Problem:
    """One queen in each row, column and region, with no two touching: the game Queens on LinkedIn.

    `text` has a letter, a number or a coloured square for each cell, and may be a list of rows. Raises
    `ParseError` if it is not a square map with as many regions as rows. The names are rows, and the
    values are columns.

    >>> import queenside as qs
    >>> qs.solve(qs.problems.regions("AABB ACBB CCDB CDDD"))
     A [A] B  B
     A  C  B [B]
    [C] C  D  B
     C  D [D] D
    """
    region = read_regions(text)
    rows = columns = range(len(region))
    model = Problem()
    model.variables(rows, columns)
    model.all_different(rows)
    model.all_different(rows, key=lambda row, column: region[row][column])
    for neighbours in pairwise(rows):  # their corners must not touch
        model.all_different(neighbours, offsets=[0, 1])
        model.all_different(neighbours, offsets=[1, 0])
    set_look(model, ("regions", region))
    return model


def sudoku(text: str | Sequence[Sequence[Any]]) -> Problem:
    """A Sudoku, from 81 characters or nine rows, with `0` or `.` for an empty cell.

    It may also have 4, 6, 16 or 25 rows, and `text` may be a list of rows. Raises `ParseError` if it is not
    such a grid. The names are `(row, column)`, counted from 0. An empty cell starts with the numbers that
    are not given in its row, column or box.

    >>> import queenside as qs
    >>> solution = qs.solve(qs.problems.sudoku("1... ..2. .3.. ...4"))
    >>> solution
    1 2 | 4 3
    3 4 | 2 1
    ----+----
    4 3 | 1 2
    2 1 | 3 4
    >>> solution[0, 1]
    2
    """
    grid, height, width, *_ = read_sudoku(text)
    model = Problem()
    for cell, numbers in geometry.numbers_allowed(grid, height, width):
        model.variable(cell, numbers)
    for group in geometry.rows_columns_and_boxes(height, width):
        model.all_different(group)
    set_look(model, ("sudoku", grid, height, width))
    return model


def sudokus(text: str) -> list[Problem]:
    """Each Sudoku of a collection: one on each line, or grids one below another. See `sudoku`.

    >>> import queenside as qs
    >>> [qs.count(each) for each in qs.problems.sudokus("1234341221434... easy\\n12343412........ open")]
    [1, 4]
    """
    if not isinstance(text, str):
        raise arguments.wrong_type("text", "a string", text)
    puzzles: list[Any] = read_sudokus(text)
    return [*map(sudoku, puzzles)]


def colouring(
    edges: Iterable[Iterable[Hashable]] | Mapping[Any, Iterable[Hashable]],
    colours: SupportsIndex | Iterable[Hashable],
) -> Problem:
    """Colour the vertices of a graph, so that the two ends of each edge differ.

    edges: pairs of vertices, or a dict from each vertex to its neighbours, which may be none.
    colours: the colours, or how many there are.

    The names are the vertices, in the order that they first appear.

    >>> import queenside as qs
    >>> triangle = [("a", "b"), ("b", "c"), ("c", "a")]
    >>> qs.count(qs.problems.colouring(triangle, 3))
    6
    >>> qs.solve(qs.problems.colouring(triangle, ["red", "blue"])) is None
    True
    """
    vertices, pairs = graphs.graph(edges)
    model = Problem()
    palette, loops = graphs.palette(colours), {first for first, second in pairs if first == second}
    for has_loop, alike in groupby(vertices, loops.__contains__):
        model.variables(alike, () if has_loop else palette)  # no colour differs from itself
    for first, second in pairs:
        if first != second:
            model.all_different([first, second])
    return model


def subset_sum(numbers: Iterable[SupportsIndex], target: SupportsIndex) -> Problem:
    """Choose some of the integers `numbers`, so that they add up to `target`.

    The names are positions, and a value is 1 for a number that is chosen and 0 for one that is not. The
    empty subset counts: its sum is 0.

    >>> import queenside as qs
    >>> qs.solve(qs.problems.subset_sum([8, 3, 6, 5], 9))
    {0: 0, 1: 1, 2: 1, 3: 0}
    >>> qs.count(qs.problems.subset_sum([4, 0, 0], 4))
    4
    """
    weights = domains.integers(numbers)
    positions = range(len(weights))
    model = Problem()
    model.variables(positions, [0, 1])
    model.total(positions, weights=weights, equals=arguments.index("target", target))
    return model
