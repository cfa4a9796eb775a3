//! `promising`: row by row, comparing each new queen with every earlier one.

use super::driver::{Method, Square};

pub struct Promising {
    columns: Vec<usize>,
}

/// Whether no earlier row has this row's column, or a column gap equal to the row gap.
#[inline]
pub fn is_promising(columns: &[usize], row: usize) -> bool {
    let column = columns[row];
    let mut earlier = columns[..row].iter().enumerate();
    earlier.all(|(other_row, &other)| other != column && other.abs_diff(column) != row - other_row)
}

impl Method for Promising {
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
        is_promising(&self.columns, row).then_some(())
    }

    fn square(&self, row: usize, column: usize) -> Square {
        Square { row, column }
    }
}
