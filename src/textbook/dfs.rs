//! `dfs`: every column in every row, with no pruning; only a full board is tested.

use super::driver::{Method, Square};
use super::promising::is_promising;

pub struct Dfs {
    columns: Vec<usize>,
}

impl Method for Dfs {
    type Node = ();
    type Choice = usize;

    fn new(n: usize) -> Self {
        Self { columns: vec![0; n] }
    }

    fn candidates(&self, (): ()) -> impl Iterator<Item = usize> + use<> {
        0..self.columns.len()
    }

    fn place(&mut self, (): (), row: usize, column: usize) -> Option<()> {
        self.columns[row] = column;
        Some(())
    }

    fn is_solution(&self) -> bool {
        (0..self.columns.len()).all(|row| is_promising(&self.columns, row))
    }

    fn square(&self, row: usize, column: usize) -> Square {
        Square { row, column }
    }
}
