class Solution:
    def totalNQueens(self, n: int) -> int:
        self.n = n
        self.board = [[0] * n for _ in range(n)]
        self.count = 0
        self.fill(0)
        return self.count

    def is_safe(self, row, col):
        for back in range(1, col + 1):
            if self.board[row][col - back] == 1:
                return False
            if row - back >= 0 and self.board[row - back][col - back] == 1:
                return False
            if row + back < self.n and self.board[row + back][col - back] == 1:
                return False
        return True

    def fill(self, col):
        if col >= self.n:
            self.count += 1
            return
        for i in range(self.n):
            if self.is_safe(i, col):
                self.board[i][col] = 1
                self.fill(col + 1)
                self.board[i][col] = 0
