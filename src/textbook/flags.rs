//! `flags`: row by row, with a boolean for each column and each diagonal.

use super::MAX_SIZE;
use super::driver::{Method, Square};

pub struct Flags {
    n: usize,
    columns: [bool; MAX_SIZE],
    rising: [bool; 2 * MAX_SIZE],
    falling: [bool; 2 * MAX_SIZE],
}

impl Flags {
    #[inline]
    fn set(&mut self, row: usize, column: usize, taken: bool) {
        self.columns[column] = taken;
        self.rising[row + column] = taken;
        self.falling[row + self.n - column] = taken;
    }
}

impl Method for Flags {
    type Node = ();
    type Choice = usize;

    fn new(n: usize) -> Self {
        Self { n, columns: [false; _], rising: [false; _], falling: [false; _] }
    }

    fn candidates(&self, (): ()) -> impl Iterator<Item = usize> + use<> {
        0..self.n
    }

    #[inline]
    fn place(&mut self, (): (), row: usize, column: usize) -> Option<()> {
        let attacked =
            self.columns[column] || self.rising[row + column] || self.falling[row + self.n - column];
        (!attacked).then(|| self.set(row, column, true))
    }

    #[inline]
    fn remove(&mut self, row: usize, column: usize) {
        self.set(row, column, false);
    }

    fn square(&self, row: usize, column: usize) -> Square {
        Square { row, column }
    }
}
