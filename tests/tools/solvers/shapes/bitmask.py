n = int(input())
full = (1 << n) - 1


def solve(columns, left, right):
    if columns == full:
        return 1
    total = 0
    free = full & ~(columns | left | right)
    while free > 0:
        bit = free & -free
        free ^= bit
        total += solve(columns | bit, (left | bit) << 1, (right | bit) >> 1)
    return total


print(solve(0, 0, 0))
