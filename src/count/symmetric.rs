//! The solutions that a rotation leaves as they are. They are few, and plain backtracking finds them.

use crate::error::Result;
use crate::job::{Control, on_threads};
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

/// H + 2 T, where H solutions are fixed by the half turn and T by each quarter turn.
pub fn fixed_by_rotations(n: usize, threads: usize, control: &Control) -> Result<u128> {
    let mut total = 0;
    for (turns, rotations) in [(2, 1), (1, 2)] {
        let search = Search { n, turns, control };
        let next = AtomicUsize::new(0);
        let parts = on_threads(threads.min(n).max(1), control, || {
            let columns =
                std::iter::repeat_with(|| next.fetch_add(1, Relaxed)).take_while(|&column| column < n);
            columns
                .filter_map(|column| search.with_orbit(Used::default(), 0, column))
                .map(|used| search.complete(used))
                .sum::<Result<u128>>()
        })?;
        total += rotations * (parts.iter().sum::<u128>() + u128::from(n == 0));
    }
    Ok(total)
}

#[derive(Clone, Copy, Default)]
struct Used {
    rows: u32,
    columns: u32,
    sums: u64,
    differences: u64,
}

struct Search<'a> {
    n: usize,
    /// How many quarter turns the rotation is.
    turns: usize,
    control: &'a Control,
}

impl Search<'_> {
    /// Adds a queen and all its images, if they are at peace.
    fn with_orbit(&self, mut used: Used, row: usize, column: usize) -> Option<Used> {
        let (mut r, mut c) = (row, column);
        loop {
            if self.free_columns(used, r) >> c & 1 == 0 || used.rows >> r & 1 == 1 {
                return None;
            }
            used.rows |= 1 << r;
            used.columns |= 1 << c;
            used.sums |= 1 << (r + c);
            used.differences |= 1 << (31 - r + c);
            for _ in 0..self.turns {
                (r, c) = (c, self.n - 1 - r);
            }
            if (r, c) == (row, column) {
                return Some(used);
            }
        }
    }

    fn free_columns(&self, used: Used, row: usize) -> u32 {
        !(used.columns | (used.sums >> row | used.differences >> (31 - row)) as u32) & ((1 << self.n) - 1)
    }

    fn complete(&self, used: Used) -> Result<u128> {
        self.control.check()?;
        // On an odd board only the centre can be alone in the middle row, so it is settled first.
        let middle = self.n / 2;
        if self.n % 2 == 1 && used.rows >> middle & 1 == 0 {
            return self.with_orbit(used, middle, middle).map_or(Ok(0), |used| self.complete(used));
        }
        let row = used.rows.trailing_ones() as usize;
        if row == self.n {
            return Ok(1);
        }
        let columns = super::lines::members(self.free_columns(used, row));
        columns.filter_map(|column| self.with_orbit(used, row, column)).map(|used| self.complete(used)).sum()
    }
}
