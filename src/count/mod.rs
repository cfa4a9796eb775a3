//! The fast counter: the colour split. `docs/algorithm.md` explains it from the start.
//!
//! Dark and light queens meet only through rows and columns, so the count is a sum of terms: the
//! dark placements on some rows and columns, times the light placements on all the others.
//!
//! - `share`, `bands` and `plan` cut that sum into blocks, and number them as units of work.
//! - `tile` lists the placements on a quarter of the board, and `cache` keeps them.
//! - `dense` and `sparse` are the two kernels that join a colour's quarters; `block` drives them.
//! - `recount` does a unit again in another way.
//!
//! No sum can wrap. `tally.rs` and the kernels bound their narrow sums. Beyond them everything is
//! a `u128`, and at most a count of solutions, which is below 30! < 2¹⁰⁸.

mod bands;
mod block;
mod cache;
mod counter;
mod dense;
mod groups;
mod lines;
mod matches;
mod pieces;
mod plan;
mod plane;
mod recount;
mod share;
mod sparse;
mod spread;
mod symmetric;
mod tally;
mod tally_table;
#[cfg(test)]
mod tests;
mod tile;

pub use plan::{NEWEST_PLAN, Plan};
pub use symmetric::Symmetric;

use crate::error::Result;
use crate::job::{Control, Resources, lock, on_threads};
use cache::Cache;
use counter::{Counter, Tuning};
use fearless_simd::dispatch;
use plan::Unit;
use std::ops::Range;
use std::sync::Mutex;

pub const MAX_SIZE: usize = 30;

/// The number of solutions of an empty board.
pub fn count_board(n: usize, resources: Resources, control: &Control) -> Result<u128> {
    count(&Plan::of_board(n, NEWEST_PLAN)?, resources, control)
}

/// The number of solutions with row `r`'s queen on a column in the bits of `allowed[r]`.
pub fn count_puzzle(allowed: &[u32], resources: Resources, control: &Control) -> Result<u128> {
    count(&Plan::of_puzzle(allowed)?, resources, control)
}

fn count(plan: &Plan, resources: Resources, control: &Control) -> Result<u128> {
    let (total, every_unit) = (Mutex::new(0), 0..plan.units());
    let batch = Batch {
        plan,
        units: std::slice::from_ref(&every_unit),
        control,
        finished: &|_, subtotal| *lock(&total) += subtotal,
    };
    batch.count(resources)?;
    Ok(*lock(&total))
}

/// Some of a plan's units. `finished` is given each one's number and subtotal, in any order.
pub struct Batch<'a> {
    pub plan: &'a Plan,
    pub units: &'a [Range<u64>],
    pub control: &'a Control,
    pub finished: &'a (dyn Fn(u64, u128) + Sync),
}

impl Batch<'_> {
    pub fn count(&self, resources: Resources) -> Result<()> {
        self.count_with(Tuning::FASTEST, resources)
    }

    /// As `count`, by the plain scalar method.
    pub fn recount(&self, threads: usize) -> Result<()> {
        self.run(threads, || |unit: &Unit| recount::subtotal(unit, self.control))
    }

    fn count_with(&self, tuning: Tuning, resources: Resources) -> Result<()> {
        let cache = Cache::default();
        dispatch!(resources.simd, simd => self.run(resources.threads, || {
            let mut counter = Counter::new(simd, tuning, &cache, self.control);
            move |unit: &Unit| counter.subtotal(unit)
        }))
    }

    fn run<W: FnMut(&Unit) -> Result<u128>>(
        &self,
        threads: usize,
        worker: impl Fn() -> W + Sync,
    ) -> Result<()> {
        let work = |units: Range<u64>| {
            self.plan.work_before(units.end.max(units.start)) - self.plan.work_before(units.start)
        };
        self.control.expect(self.units.iter().cloned().map(work).sum());
        let queue = Mutex::new(self.units.iter().cloned().flatten());
        let threads = lock(&queue).clone().take(threads).count();
        on_threads(threads, self.control, || {
            self.control.watch_memory();
            self.control.room_for(0)?;
            let mut subtotal = worker();
            while let Some(index) = { lock(&queue).next() } {
                self.control.check()?;
                (self.finished)(index, subtotal(&self.plan.unit(index)?)?);
                self.control.advance(work(index..index + 1));
            }
            Ok(())
        })?;
        Ok(())
    }
}
