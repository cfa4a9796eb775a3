import sys

n = int(sys.stdin.readline())
col = [0] * (n + 1)
count = 0


def fits(i, j):
    k = 1
    while k < i:
        if col[k] == j or abs(col[k] - j) == i - k:
            return False
        k += 1
    return True


def queens(i):
    global count
    if i > n:
        count += 1
    else:
        for j in range(1, n + 1):
            if fits(i, j):
                col[i] = j
                queens(i + 1)


queens(1)
print(count)
