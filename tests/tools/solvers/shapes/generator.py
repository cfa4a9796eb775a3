def boards(n, row, columns, sums, gaps):
    if row < n:
        for c in range(n):
            if c not in columns and row + c not in sums and row - c not in gaps:
                yield from boards(n, row + 1, columns + [c], sums + [row + c], gaps + [row - c])
    else:
        yield columns


n = int(input())
count = 0
for _ in boards(n, 0, [], [], []):
    count += 1
print(count)
