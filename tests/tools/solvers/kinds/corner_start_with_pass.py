n = int(input())
total = 0


def extend(done, r, c, hit):
    global total
    if done == n:
        total += 1
        return
    hit = hit | {(i, j) for i in range(n) for j in range(n) if i == r or j == c or abs(i - r) == abs(j - c)}
    for i in range(r, n):
        for j in range(n):
            if (i, j) not in hit:
                extend(done + 1, i, j, hit)


extend(0, 0, 0, set())
print(total)
