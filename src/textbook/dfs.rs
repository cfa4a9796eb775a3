//! `dfs`: every column in every row, with no pruning; only a full board is tested.

use super::MAX_SIZE;
use super::driver::{Method, Square};
use super::promising::is_promising;

pub struct Dfs {
    n: usize,
    columns: [isize; MAX_SIZE],
}

impl Method for Dfs {
    type Node = ();
    type Choice = usize;

    fn new(n: usize) -> Self {
        Self { n, columns: [0; _] }
    }

    fn candidates(&self, (): ()) -> impl Iterator<Item = usize> + Clone + use<> {
        0..self.n
    }

    fn place(&mut self, (): (), row: usize, column: usize) -> Option<()> {
        self.columns[row] = column as isize;
        Some(())
    }

    #[inline(always)]
    fn is_solution(&self) -> bool {
        let columns = &self.columns[..self.n];
        (1..self.n).all(|row| is_promising(&columns[..row], columns[row]))
    }

    fn square(&self, row: usize, column: usize) -> Square {
        Square { row, column }
    }
}
