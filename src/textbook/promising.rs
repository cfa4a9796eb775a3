//! `promising`: row by row, comparing each new queen with every earlier one.

use super::MAX_SIZE;
use super::driver::{Method, Square};

pub struct Promising {
    n: usize,
    columns: [isize; MAX_SIZE],
}

/// Whether no earlier row has this column, or a column gap equal to the row gap.
#[inline(always)]
pub fn is_promising(earlier: &[isize], column: isize) -> bool {
    let mut row_gap = earlier.len() as isize;
    for &other in earlier {
        if other == column || (other - column).abs() == row_gap {
            return false;
        }
        row_gap -= 1;
    }
    true
}

impl Method for Promising {
    type Node = ();
    type Choice = usize;

    fn new(n: usize) -> Self {
        Self { n, columns: [0; _] }
    }

    fn candidates(&self, (): ()) -> impl Iterator<Item = usize> + Clone + use<> {
        0..self.n
    }

    #[inline(always)]
    fn place(&mut self, (): (), row: usize, column: usize) -> Option<()> {
        is_promising(&self.columns[..row], column as isize).then(|| self.columns[row] = column as isize)
    }

    fn square(&self, row: usize, column: usize) -> Square {
        Square { row, column }
    }
}
