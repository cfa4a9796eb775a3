n = int(input())
order = list(range(n))
count = 0


def arrange(k):
    global count
    if k == n:
        count += 1
    for i in range(k, n):
        order[k], order[i] = order[i], order[k]
        if all(abs(order[k] - order[j]) != k - j for j in range(k)):
            arrange(k + 1)
        order[k], order[i] = order[i], order[k]


arrange(0)
print(count)
