class Solution:
    def solveNQueens(self, n: int) -> List[List[str]]:
        columns, sums, gaps = set(), set(), set()
        board = [["."] * n for _ in range(n)]
        found = []

        def fill(r):
            if r == n:
                found.append(["".join(line) for line in board])
                return
            for c in range(n):
                if c not in columns and r + c not in sums and r - c not in gaps:
                    columns.add(c)
                    sums.add(r + c)
                    gaps.add(r - c)
                    board[r][c] = "Q"
                    fill(r + 1)
                    board[r][c] = "."
                    columns.remove(c)
                    sums.remove(r + c)
                    gaps.remove(r - c)

        fill(0)
        return found
