def solution(n):
    def below(queens):
        row = len(queens)
        if row == n:
            return 1
        return sum(
            below(queens + (c,))
            for c in range(n)
            if all(c != q and abs(c - q) != row - r for r, q in enumerate(queens))
        )

    return below(())
