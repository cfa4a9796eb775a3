//! `flags`: row by row, with a boolean for each column and each diagonal.

use super::MAX_SIZE;
use super::driver::{Method, Square};
use super::wrapping::Wrapping;

type Lines = Wrapping<bool, { (2 * MAX_SIZE).next_power_of_two() }>;

pub struct Flags {
    n: usize,
    columns: Lines,
    rising: Lines,
    falling: Lines,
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
        Self { n, columns: Lines::filled(false), rising: Lines::filled(false), falling: Lines::filled(false) }
    }

    fn candidates(&self, (): ()) -> impl Iterator<Item = usize> + Clone + use<> {
        0..self.n
    }

    #[inline]
    fn place(&mut self, (): (), row: usize, column: usize) -> Option<()> {
        // With `||` there would be three branches to guess.
        let attacked = self.columns[column] | self.rising[row + column] | self.falling[row + self.n - column];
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
