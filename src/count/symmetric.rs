//! The solutions that a rotation leaves as they are. They are few, and plain backtracking finds them.

use crate::bits::ones;
use crate::error::{Error, Result};
use crate::job::{Control, lock, on_threads};
use std::sync::Mutex;

/// The search, in numbered parts: one for each way to choose the columns of its first two queens.
pub struct Symmetric<'a> {
    pub n: usize,
    /// Parts that an earlier run has finished, with their results.
    pub known: &'a [(u64, u128)],
    /// Is given the number and the result of each of the others.
    pub finished: &'a (dyn Fn(u64, u128) + Sync),
}

impl Symmetric<'_> {
    pub fn afresh(n: usize) -> Self {
        Self { n, known: &[], finished: &|_, _| () }
    }

    /// Each part is one unit of progress, which the caller announces. The first queen keeps to the
    /// left half, since a mirror gives the rest.
    pub fn parts(&self) -> u64 {
        (self.n / 2 * self.n) as u64
    }

    /// How many classes the `total` solutions of an empty board make under rotation and reflection, by
    /// Burnside's lemma.
    pub fn classes(&self, total: u128, threads: usize, control: &Control) -> Result<u128> {
        let n = self.n;
        if n <= 1 {
            return Ok(total); // only here does a mirror leave a solution as it is
        }
        control.advance(self.known.len() as u64);
        let left = (0..self.parts()).filter(|&part| self.known.iter().all(|&(known, _)| known != part));
        let queue = Mutex::new(left);
        let sums = on_threads(threads, control, || {
            let mut sum = 0;
            while let Some(part) = { lock(&queue).next() } {
                // One half turn and two quarter turns, and the mirror image of each solution.
                let fixed_by = |turns| Search { n, turns, control }.part(part as usize);
                let result = 2 * (fixed_by(2)? + 2 * fixed_by(1)?);
                (self.finished)(part, result);
                control.advance(1);
                sum += result;
            }
            Ok(sum)
        })?;
        let fixed = total + sums.iter().chain(self.known.iter().map(|(_, result)| result)).sum::<u128>();
        if !fixed.is_multiple_of(8) {
            return Err(Error::Internal(format!("{total} solutions at n = {n} fail the symmetry check")));
        }
        Ok(fixed / 8)
    }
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

    fn part(&self, part: usize) -> Result<u128> {
        let (n, empty) = (self.n, Used::default());
        // On an odd board only the centre can be alone in the middle row, so it is settled first.
        let start = if n % 2 == 1 { self.with_orbit(empty, n / 2, n / 2) } else { Some(empty) };
        let Some(used) = start.and_then(|used| self.with_orbit(used, 0, part / n)) else { return Ok(0) };
        match used.rows.trailing_ones() as usize {
            row if row == n => Ok(part.is_multiple_of(n).into()),
            row => self.with_orbit(used, row, part % n).map_or(Ok(0), |used| self.complete(used)),
        }
    }

    fn complete(&self, used: Used) -> Result<u128> {
        self.control.check()?;
        let row = used.rows.trailing_ones() as usize;
        if row == self.n {
            return Ok(1);
        }
        let columns = ones(self.free_columns(used, row));
        columns.filter_map(|column| self.with_orbit(used, row, column)).map(|used| self.complete(used)).sum()
    }
}
