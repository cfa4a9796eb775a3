n = int(input())
row = [0] * n


def safe(x, y):
    for i in range(x):
        if row[i] == y or abs(row[i] - y) == x - i:
            return False
    return True


def below(x):
    if x == n:
        return 1
    total = 0
    for y in range(n):
        if safe(x, y):
            row[x] = y
            total += below(x + 1)
    return total


answer = 0
for first in range(n // 2):
    row[0] = first
    answer += 2 * below(1)
if n % 2 == 1:
    row[0] = n // 2
    answer += below(1)
print(answer)
