//! `cell_scan`: one array of n² cells; each new queen looks along her lines for another.

use super::driver::{Method, Square};

pub struct CellScan {
    n: usize,
    board: Vec<bool>,
}

impl CellScan {
    fn is_safe(&self, Square { row, column }: Square) -> bool {
        let (n, board) = (self.n, &self.board);
        for other in 0..n {
            if other != column && board[row * n + other] {
                return false;
            }
            if other != row {
                let gap = other.abs_diff(row);
                let above_or_below = other * n + column;
                if board[above_or_below]
                    || (gap <= column && board[above_or_below - gap])
                    || (column + gap < n && board[above_or_below + gap])
                {
                    return false;
                }
            }
        }
        true
    }
}

impl Method for CellScan {
    /// The first cell to try.
    type Node = usize;
    type Choice = usize;

    fn new(n: usize) -> Self {
        Self { n, board: vec![false; n * n] }
    }

    fn candidates(&self, start: usize) -> impl Iterator<Item = usize> + use<> {
        start..self.board.len()
    }

    #[inline]
    fn place(&mut self, _start: usize, depth: usize, cell: usize) -> Option<usize> {
        let square = self.square(depth, cell);
        self.board[cell] = true;
        if self.is_safe(square) {
            return Some((square.row + 1) * self.n);
        }
        self.remove(depth, cell);
        None
    }

    fn remove(&mut self, _depth: usize, cell: usize) {
        self.board[cell] = false;
    }

    fn square(&self, _depth: usize, cell: usize) -> Square {
        Square { row: cell / self.n, column: cell % self.n }
    }
}
