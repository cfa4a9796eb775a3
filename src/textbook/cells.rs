//! A board as one array of cells, for `cell_scan` and `attack_map`.
//!
//! There are spare cells around the board. A diagonal runs off into them, so it needs no test for the edge.

use super::MAX_SIZE;
use super::driver::Square;
use std::ops::{Index, IndexMut};

/// Rows and columns are taken modulo this. That changes none, but lets the compiler drop bounds checks.
const SIDE: usize = (MAX_SIZE + 1).next_power_of_two();
const WIDTH: usize = 2 * SIDE;

#[derive(Clone, Copy)]
pub struct Cell(usize);

impl Cell {
    fn at(row: usize, column: usize) -> Self {
        Self((row + 1) * WIDTH + column)
    }

    /// The n² cells of a board, in reading order.
    pub fn all(n: usize) -> Vec<Self> {
        (0..n * n).map(|number| Self::at(number / n, number % n)).collect()
    }

    pub fn square(self) -> Square {
        Square { row: (self.0 / WIDTH - 1) % SIDE, column: self.0 % SIDE }
    }

    /// Walks along this cell's row, column and two diagonals together. Each of them passes through it.
    #[inline(always)]
    pub fn lines(self, n: usize) -> impl Iterator<Item = [Self; 4]> {
        let Square { row, column } = self.square();
        (0..n % SIDE).map(move |other| {
            let above_or_below = Self::at(other, column);
            let falling = Self(above_or_below.0 + other - row);
            let rising = Self(above_or_below.0 + row - other);
            [Self::at(row, other), above_or_below, falling, rising]
        })
    }
}

pub struct Cells<T>([T; (SIDE + 2) * WIDTH]);

impl<T: Copy> Cells<T> {
    pub fn filled(value: T) -> Self {
        Self([value; _])
    }
}

impl<T> Index<Cell> for Cells<T> {
    type Output = T;

    fn index(&self, cell: Cell) -> &T {
        &self.0[cell.0]
    }
}

impl<T> IndexMut<Cell> for Cells<T> {
    fn index_mut(&mut self, cell: Cell) -> &mut T {
        &mut self.0[cell.0]
    }
}
