//! `cell_scan`: one array of cells; each new queen looks along her lines for another.

use super::cells::{Cell, Cells};
use super::driver::{Method, Square};

pub struct CellScan {
    n: usize,
    cells: Vec<Cell>,
    board: Cells<bool>,
}

impl CellScan {
    #[inline(always)]
    fn is_safe(&self, cell: Cell) -> bool {
        let board = &self.board;
        for [across, down, falling, rising] in cell.lines(self.n) {
            if board[across] | board[down] | board[falling] | board[rising] {
                return false;
            }
        }
        true
    }
}

impl Method for CellScan {
    /// The number of the first cell to try.
    type Node = usize;
    type Choice = usize;

    fn new(n: usize) -> Self {
        Self { n, cells: Cell::all(n), board: Cells::filled(false) }
    }

    fn candidates(&self, start: usize) -> impl Iterator<Item = usize> + Clone + use<> {
        start..self.cells.len()
    }

    #[inline(always)]
    fn place(&mut self, _start: usize, _depth: usize, number: usize) -> Option<usize> {
        let cell = self.cells[number];
        if !self.is_safe(cell) {
            return None;
        }
        self.board[cell] = true;
        Some((cell.square().row + 1) * self.n)
    }

    fn remove(&mut self, _depth: usize, number: usize) {
        self.board[self.cells[number]] = false;
    }

    fn square(&self, _depth: usize, number: usize) -> Square {
        self.cells[number].square()
    }
}
