"""Puzzles that were made for these tests."""

#: Rows of a valid grid, shifted and renumbered.
SOLVED = [[(4 * (3 * row + row // 3 + column) + 2) % 9 + 1 for column in range(9)] for row in range(9)]
#: One row is wholly empty, and so are the ends of others, since readers trip on those.
SUDOKU = [
    [0 if row == 4 or (row * 7 + column * 5) % 9 < 3 else number for column, number in enumerate(numbers)]
    for row, numbers in enumerate(SOLVED)
]
REGIONS = ["AABBB", "ACCBB", "ACDDB", "CCDEE", "CDDEE"]


def written(grid, between=" ", empty="0", rows="\n"):
    return rows.join(between.join(str(number or empty) for number in row) for row in grid)
