def promising(col, i):
    ok = True
    for k in range(i):
        if col[i] == col[k] or abs(col[i] - col[k]) == i - k:
            ok = False
    return ok


def expand(col, i, n):
    if not promising(col, i):
        return 0
    if i == n - 1:
        return 1
    total = 0
    for j in range(n):
        col[i + 1] = j
        total += expand(col, i + 1, n)
    return total


def solution(n):
    return expand([0] * n, -1, n)
