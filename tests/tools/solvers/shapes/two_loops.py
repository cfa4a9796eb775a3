n = int(input())
placed = []


def is_free(r, c):
    for y, x in placed:
        if x == c or abs(x - c) == r - y:
            return False
    return True


def go(first):
    if len(placed) == n:
        return 1
    total = 0
    for r in range(first, n):
        for c in range(n):
            if is_free(r, c):
                placed.append((r, c))
                total += go(r + 1)
                placed.pop()
    return total


print(go(0))
