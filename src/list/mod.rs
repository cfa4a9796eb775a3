//! Listing the solutions of a board, lazily or in bulk, and counting them one by one.
//!
//! An empty or roomy board is searched row by row, which gives its solutions in order and suits
//! vectors. Any other puzzle goes to the complete search of `solve`.

mod bulk;
mod lazy;
mod rows;
mod symmetry;
mod table;
mod tail;
#[cfg(test)]
mod tests;
mod units;

pub use bulk::{Request, count, estimate_work, solutions_array};
pub use lazy::Solutions;
pub use table::{Cell, Table};

use crate::board::Puzzle;
use crate::error::{Error, Result};
use std::sync::Arc;

pub const MAX_EMPTY_SIZE: usize = 64;

/// What to list.
#[derive(Clone)]
pub struct Problem {
    puzzle: Arc<Puzzle>,
    kind: Kind,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Kind {
    Empty,
    /// An empty board, keeping the smallest solution of each class under rotation and reflection.
    Unique,
    RoomyPuzzle,
    TightPuzzle,
}

impl Problem {
    pub fn empty(n: usize, unique: bool) -> Result<Self> {
        if n > MAX_EMPTY_SIZE {
            return Err(Error::Invalid(format!("n must be at most {MAX_EMPTY_SIZE} to list an empty board")));
        }
        let kind = if unique { Kind::Unique } else { Kind::Empty };
        Ok(Self { puzzle: Arc::new(Puzzle::new(n, [], [])?), kind })
    }

    pub fn puzzle(puzzle: Arc<Puzzle>) -> Self {
        // Row order does nothing about a dead end until it gets there, so it needs few rows, and
        // plenty of squares in every line.
        const MAX_ROOMY_ROWS: usize = 18;
        let rows = puzzle.free_rows().len();
        let roomy = puzzle.n() <= tail::MAX_SIZE
            && rows <= MAX_ROOMY_ROWS
            && puzzle.free_lines().all(|line| 3 * usize::from(puzzle.open_counts()[line]) >= rows);
        Self { puzzle, kind: if roomy { Kind::RoomyPuzzle } else { Kind::TightPuzzle } }
    }

    pub fn n(&self) -> usize {
        self.puzzle.n()
    }
}
