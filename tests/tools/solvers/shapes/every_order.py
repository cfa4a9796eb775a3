from itertools import permutations


def solution(n):
    count = 0
    for columns in permutations(range(n)):
        sums = {columns[i] + i for i in range(n)}
        gaps = {columns[i] - i for i in range(n)}
        if len(sums) == n and len(gaps) == n:
            count += 1
    return count
