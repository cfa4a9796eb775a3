def narrow(options, column):
    rest = []
    for gap, free in enumerate(options, 1):
        left = [c for c in free if c != column and abs(c - column) != gap]
        if len(left) == 0:
            return None
        rest.append(left)
    return rest


def search(options):
    if len(options) == 0:
        return 1
    total = 0
    for column in options[0]:
        rest = narrow(options[1:], column)
        if rest is not None:
            total += search(rest)
    return total


def solution(n):
    return search([list(range(n))] * n)
