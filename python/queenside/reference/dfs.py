"""Depth-first search with no pruning: every column in every row, and only a full board is tested."""


def count(n: int) -> int:
    """The number of solutions on an n by n board.

    >>> count(6)
    4
    """
    return _search(n, 0, [0] * n)


def _search(n: int, row: int, columns: list[int]) -> int:
    if row == n:
        return 1 if _is_peaceful(columns) else 0
    total = 0
    for column in range(n):
        columns[row] = column
        total += _search(n, row + 1, columns)
    return total


def _is_peaceful(columns: list[int]) -> bool:
    for row, column in enumerate(columns):
        for earlier in range(row):
            if columns[earlier] == column or abs(columns[earlier] - column) == row - earlier:
                return False
    return True
