n = int(input())
stack = [[]]
count = 0
while stack:
    queens = stack.pop()
    row = len(queens)
    if row == n:
        count += 1
        continue
    for c in range(n):
        if all(c != q and abs(c - q) != row - r for r, q in enumerate(queens)):
            stack.append(queens + [c])
print(count)
