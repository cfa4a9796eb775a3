def mark(n, hits, cell, change):
    for other in range(cell, n * n):
        down = other // n - cell // n
        across = abs(other % n - cell % n)
        if down == 0 or across == 0 or down == across:
            hits[other] += change


def put(n, hits, start, left):
    if left == 0:
        return 1
    total = 0
    for cell in range(start, n * n):
        if hits[cell] == 0:
            mark(n, hits, cell, 1)
            total += put(n, hits, cell + 1, left - 1)
            mark(n, hits, cell, -1)
    return total


def solution(n):
    return put(n, [0] * (n * n), 0, n)
