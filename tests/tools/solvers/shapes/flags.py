n = int(input())
used = [False] * n
rising = [False] * (2 * n - 1)
falling = [False] * (2 * n - 1)


def search(r):
    if r == n:
        return 1
    total = 0
    for c in range(n):
        if used[c] or rising[r + c] or falling[r - c + n - 1]:
            continue
        used[c] = True
        rising[r + c] = True
        falling[r - c + n - 1] = True
        total += search(r + 1)
        used[c] = False
        rising[r + c] = False
        falling[r - c + n - 1] = False
    return total


print(search(0))
