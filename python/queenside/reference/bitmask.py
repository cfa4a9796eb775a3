"""Row by row, with the attacked squares of the row as bits, so that only free squares are visited."""


def count(n: int) -> int:
    """The number of solutions on an n by n board.

    >>> count(6)
    4
    """
    return _search((1 << n) - 1, 0, 0, 0)


def _search(every_column: int, columns: int, falling: int, rising: int) -> int:
    if columns == every_column:
        return 1
    total = 0
    free = every_column & ~(columns | falling | rising)
    while free:
        bit = free & -free  # the lowest free column
        free ^= bit
        # One row down, each diagonal attack is one column further along.
        total += _search(every_column, columns | bit, (falling | bit) << 1, (rising | bit) >> 1)
    return total
