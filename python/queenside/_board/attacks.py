"""Which queens attack each other."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from functools import reduce
from heapq import merge
from operator import add, or_, sub
from typing import TYPE_CHECKING, Any

from queenside._board.square_set import Square, SquareSet, many

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray


def shared_line(first: Square, second: Square) -> str | None:
    """What two squares lie on together: "row", "column" or "diagonal". None if they are at peace."""
    down, across = abs(first[0] - second[0]), abs(first[1] - second[1])
    return "row" if down == 0 else "column" if across == 0 else "diagonal" if down == across else None


def _lines(queens: SquareSet) -> Iterator[Any]:
    """For each of the four directions, the line that each queen is on, numbered from 0 to 2n - 2."""
    last = queens.n - 1
    if many(len(queens)):
        rows, columns = queens.pairs().T
        yield rows
        yield columns
        yield rows + columns
        yield rows - columns + last
    else:
        squares = list(queens)
        yield [row for row, _ in squares]
        yield [column for _, column in squares]
        yield [row + column for row, column in squares]
        yield [row - column + last for row, column in squares]


def _all_different(lines: list[int] | NDArray[np.int32], n: int) -> bool:
    if isinstance(lines, list):
        return len(set(lines)) == len(lines)
    import numpy as np

    used = np.zeros(2 * n, bool)
    used[lines] = True
    return int(np.count_nonzero(used)) == len(lines)


def columns_are_peaceful(columns: Sequence[int]) -> bool:
    """Whether one queen in each row, at these columns, makes a solution. It is quick on a small board."""
    rows = range(len(columns))
    rising, falling = {*map(add, columns, rows)}, {*map(sub, columns, rows)}
    return {*columns} == {*rows} and len(rising) == len(falling) == len(rows)


def peaceful(queens: SquareSet) -> bool:
    """Whether no two of the queens share a line. It takes linear time."""
    return all(_all_different(lines, queens.n) for lines in _lines(queens))


def _successors(lines: list[int] | NDArray[np.int32]) -> Any:
    """For each queen, the index of the next one on its line, or 0 for none."""
    if isinstance(lines, list):
        following, latest = [0] * len(lines), dict[int, int]()
        for index, line in enumerate(lines):
            if line in latest:
                following[latest[line]] = index
            latest[line] = index
        return following
    import numpy as np

    order = lines.argsort(kind="stable")
    ordered = lines[order]
    same = ordered[1:] == ordered[:-1]
    successors = np.zeros(len(lines), np.int32)
    successors[order[:-1][same]] = order[1:][same]
    return successors


def _chain(successors: Any, index: int) -> Iterator[int]:
    while index := int(successors[index]):
        yield index


def attacking_pairs(queens: SquareSet) -> Iterator[tuple[Square, Square]]:
    """Each pair of queens on one line, in reading order of the first and then of the second."""
    n, cells = queens.n, queens.cells()
    directions = [_successors(lines) for lines in _lines(queens) if not _all_different(lines, n)]
    if not directions:
        return
    attackers: Iterable[int] = range(len(cells))
    if many(len(cells)):
        attackers = reduce(or_, directions).nonzero()[0]
    for first in attackers:
        for second in merge(*(_chain(successors, first) for successors in directions)):
            yield divmod(cells[first], n), divmod(cells[second], n)


def attacker(queens: Iterable[Square], square: Square) -> tuple[Square, str] | None:
    """The first of the queens that attacks the square, and along what. None if the square is safe."""
    return next(((queen, line) for queen in queens if (line := shared_line(queen, square))), None)


def crowded_lines(queens: SquareSet) -> Iterator[tuple[NDArray[np.intp], NDArray[np.intp]]]:
    """For each direction, the indexes of the first and the last queen of each line that has several."""
    import numpy as np

    for lines in _lines(queens):
        if not _all_different(lines, queens.n):
            _, firsts, sizes = np.unique(lines, return_index=True, return_counts=True)
            lasts = len(lines) - 1 - np.unique(lines[::-1], return_index=True)[1]
            yield firsts[sizes > 1], lasts[sizes > 1]
