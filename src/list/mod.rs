//! Listing the solutions of a board, lazily or in bulk, and counting them one by one.
//!
//! An empty or roomy board is searched row by row, which gives its solutions in order and suits
//! vectors. Any other puzzle goes to the complete search of `solve`.

mod bulk;
mod estimate;
mod lazy;
mod rows;
mod symmetry;
mod table;
mod tail;
#[cfg(test)]
mod tests;
mod units;

pub use bulk::{Request, count, solutions_array};
pub use lazy::Solutions;
pub use table::{Cell, Table};

use crate::board::Puzzle;
use crate::error::{Error, Result};
use crate::solve;
use fearless_simd::Level;
use std::sync::Arc;

pub const MAX_EMPTY_SIZE: usize = 64;

/// What to list.
#[derive(Clone)]
pub struct Problem {
    puzzle: Arc<Puzzle>,
    kind: Kind,
    work: Option<f64>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Kind {
    Empty,
    /// An empty board, keeping the smallest solution of each class under rotation and reflection.
    Unique,
    /// A puzzle that is quicker to search in row order.
    RoomyPuzzle,
    TightPuzzle,
}

impl Problem {
    pub fn empty(n: usize, unique: bool) -> Result<Self> {
        if n > MAX_EMPTY_SIZE {
            return Err(Error::Invalid(format!("n must be at most {MAX_EMPTY_SIZE} to list an empty board")));
        }
        let kind = if unique { Kind::Unique } else { Kind::Empty };
        Ok(Self { puzzle: Arc::new(Puzzle::new(n, [], [])?), kind, work: None })
    }

    /// Picks the search that looks quicker. The choice is the same on every machine.
    pub fn puzzle(puzzle: Arc<Puzzle>) -> Result<Self> {
        const TOO_FEW_TO_MATTER: usize = 10;
        // Row order meets a dead end only when it gets there, which with more rows can take too long.
        const MAX_ROOMY_ROWS: usize = 18;
        let rows = puzzle.free_rows().len();
        let (kind, work) = if puzzle.n() > tail::MAX_SIZE {
            (Kind::TightPuzzle, None)
        } else if rows <= TOO_FEW_TO_MATTER {
            (Kind::RoomyPuzzle, None)
        } else {
            let tight = solve::search(&puzzle, Level::new())?.estimate();
            match estimate::row_order_work(&puzzle) {
                roomy if roomy < tight && rows <= MAX_ROOMY_ROWS => (Kind::RoomyPuzzle, Some(roomy)),
                _ => (Kind::TightPuzzle, Some(tight)),
            }
        };
        Ok(Self { puzzle, kind, work })
    }

    /// Very roughly, the nanoseconds that `count` takes on one thread. It is not worked out for a
    /// puzzle that is trivial, or wider than the colour split could count.
    pub fn work(&self) -> Option<f64> {
        self.work
    }

    pub fn n(&self) -> usize {
        self.puzzle.n()
    }
}
