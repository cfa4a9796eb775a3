//! The textbook methods: one backtracking driver, and a small file for each way to use it.
//!
//! Each method tries the same squares as its twin in `queenside.reference`, in the same order and with
//! the same test, and runs on one thread. Do not give one a cleverer search than its twin.
//!
//! Most of their time goes on branches that the CPU cannot predict, so the code has few. After a
//! change, run `benches/compilers.py`.

mod attack_map;
mod bitmask;
mod cell_scan;
mod cells;
mod dfs;
mod driver;
mod flags;
mod observers;
mod progress;
mod promising;
mod stack;
mod wrapping;

pub use driver::{Event, Square};
pub use observers::{Stats, Trace};

use crate::error::{Error, Result};
use crate::job::Control;
use driver::{Method, Observer, search};
use observers::Classes;
use progress::Progress;

pub const MAX_SIZE: usize = 30;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Kind {
    Dfs,
    CellScan,
    AttackMap,
    Promising,
    Flags,
    Bitmask,
}

/// Each method's name, and the largest board that it searches in a few milliseconds.
const METHODS: [(&str, Kind, usize); 6] = [
    ("dfs", Kind::Dfs, 7),
    ("cell_scan", Kind::CellScan, 8),
    ("attack_map", Kind::AttackMap, 8),
    ("promising", Kind::Promising, 10),
    ("flags", Kind::Flags, 10),
    ("bitmask", Kind::Bitmask, 11),
];

/// One method on one size of board.
#[derive(Clone, Copy, Debug)]
pub struct Textbook {
    n: usize,
    kind: Kind,
    largest_quick: usize,
}

impl Textbook {
    pub fn new(n: usize, method: &str) -> Result<Self> {
        if n > MAX_SIZE {
            return Err(Error::Invalid(format!("n must be from 0 to {MAX_SIZE}, not {n}")));
        }
        match METHODS.iter().find(|(name, ..)| *name == method) {
            Some(&(_, kind, largest_quick)) => Ok(Self { n, kind, largest_quick }),
            None => Err(Error::Invalid(format!("{method:?} is not a textbook method"))),
        }
    }

    pub fn is_quick(self) -> bool {
        self.n <= self.largest_quick
    }

    /// Solutions are found one by one, so no machine lives to see 64 bits wrap.
    pub fn count(self, control: &Control) -> Result<u64> {
        Ok(self.run((), control)?.0)
    }

    /// Counts up to rotation and reflection.
    pub fn count_unique(self, control: &Control) -> Result<u64> {
        Ok(self.run(Classes::new(self.n), control)?.1.count)
    }

    pub fn stats(self, control: &Control) -> Result<(u64, Stats)> {
        self.run(Stats::new(self.n), control)
    }

    /// The first `limit` steps of the search.
    pub fn trace(self, limit: usize, control: &Control) -> Result<Trace> {
        Ok(self.run_to_depth(self.n, Trace::new(limit), control)?.1)
    }

    /// The whole search, with progress if it is long enough for the survey to cost next to nothing.
    fn run<O: Observer>(self, observer: O, control: &Control) -> Result<(u64, O)> {
        let progress =
            if self.is_quick() { Progress::silent(control) } else { Progress::survey(self, control)? };
        let (solutions, (progress, observer)) = self.run_to_depth(self.n, (progress, observer), control)?;
        progress.finish();
        Ok((solutions, observer))
    }

    fn run_to_depth<O: Observer>(self, depth: usize, observer: O, control: &Control) -> Result<(u64, O)> {
        let n = self.n;
        match self.kind {
            Kind::Dfs => search(dfs::Dfs::new(n), depth, observer, control),
            Kind::CellScan => search(cell_scan::CellScan::new(n), depth, observer, control),
            Kind::AttackMap => search(attack_map::AttackMap::new(n), depth, observer, control),
            Kind::Promising => search(promising::Promising::new(n), depth, observer, control),
            Kind::Flags => search(flags::Flags::new(n), depth, observer, control),
            Kind::Bitmask => search(bitmask::Bitmask::new(n), depth, observer, control),
        }
    }
}

#[cfg(test)]
mod tests;
