n = int(input())
queens = []
ways = 0


def extend(depth):
    global ways
    for x in range(n):
        for y, other in enumerate(queens):
            if other == x or abs(other - x) == depth - y:
                break
        else:
            if depth == n - 1:
                ways += 1
            else:
                queens.append(x)
                extend(depth + 1)
                queens.pop()


extend(0)
print(ways)
