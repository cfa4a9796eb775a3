//! A random solution of an empty board in linear time, after Sosič and Gu (1994).
//!
//! Each row in turn draws unused columns until one is not attacked, about three draws a queen. The
//! last few rows find none, and trade columns with rows that are already placed.

use super::{Random, below};
use crate::board::{Diagonals, filled};
use crate::error::Result;
use crate::job::Control;
use rand::SeedableRng;
use std::hint::black_box;

/// Draws are made this many at a time, so that their cache misses overlap.
const DRAWS: usize = 32;

/// The column of each row's queen, or `None` for the two sizes that have no solution.
pub fn scatter(n: usize, seed: u64, control: &Control) -> Result<Option<Vec<i32>>> {
    if n == 2 || n == 3 {
        return Ok(None);
    }
    let mut random = Random::seed_from_u64(seed);
    loop {
        let mut columns = filled(0, n)?;
        columns.iter_mut().zip(0..).for_each(|(column, number)| *column = number);
        let mut board = Permutation { columns, placed: 0, diagonals: Diagonals::new(n)? };
        board.draw(&mut random, control)?;
        while board.placed < n && board.trade(&mut random) {}
        if board.placed == n {
            return Ok(Some(board.columns));
        }
    }
}

/// A column for every row. The first `placed` rows have queens, and those are at peace.
struct Permutation {
    columns: Vec<i32>,
    placed: usize,
    diagonals: Diagonals,
}

impl Permutation {
    /// Places rows until one seems to have no safe column left.
    fn draw(&mut self, random: &mut Random, control: &Control) -> Result<()> {
        const PATIENCE: usize = 8 * DRAWS;
        let (n, mut misses) = (self.columns.len(), 0);
        while self.placed < n && misses < PATIENCE.min(4 * n) {
            control.check()?;
            let first = self.placed;
            let draws: [usize; DRAWS] = std::array::from_fn(|_| first + below(random, n - first));
            // Safe Rust has no prefetch, but loads that nothing waits for do as well.
            let columns = draws.map(|draw| self.columns[draw] as usize);
            black_box(columns.iter().filter(|&&column| self.diagonals.attack((first, column))).count());
            for draw in draws {
                let (row, column) = (self.placed, self.columns[draw] as usize);
                if draw >= row && !self.diagonals.attack((row, column)) {
                    self.columns.swap(row, draw);
                    self.diagonals.flip((row, column));
                    self.placed += 1;
                    misses = 0;
                } else {
                    misses += 1;
                }
            }
        }
        Ok(())
    }

    /// Places the next row on the column of an earlier row, which moves to an unused column.
    fn trade(&mut self, random: &mut Random) -> bool {
        const PATIENCE: usize = 100_000;
        let (n, row) = (self.columns.len(), self.placed);
        for _ in 0..PATIENCE.min(8 * n) {
            self.columns.swap(row, row + below(random, n - row));
            let unused = self.columns[row] as usize;
            if !self.diagonals.attack((row, unused)) {
                self.diagonals.flip((row, unused));
                self.placed += 1;
                return true;
            }
            let other = below(random, row);
            let used = self.columns[other] as usize;
            // The two new squares share a diagonal only if the two old ones did.
            if !self.diagonals.attack((row, used))
                && !self.diagonals.attack((other, unused))
                && row - other != used.abs_diff(unused)
            {
                for square in [(other, used), (other, unused), (row, used)] {
                    self.diagonals.flip(square);
                }
                self.columns.swap(row, other);
                self.placed += 1;
                return true;
            }
        }
        false
    }
}
