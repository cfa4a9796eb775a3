//! The grouped join, for plan 1's narrow tiles. It takes placements with the same sums together.
//!
//! - `dense` and `sparse` are its two kernels, and `block` drives them.
//! - `cache` keeps the prepared tiles, which many blocks share.
//!
//! This file is one thread's counter: it turns a unit into its subtotal.

mod block;
mod cache;
mod dense;
mod groups;
mod matches;
mod pieces;
mod plane;
mod sparse;
mod tally;
mod tally_table;
#[cfg(test)]
mod tests;

pub use cache::Cache;

use crate::count::plan::one::Unit;
use crate::error::{Error, Result};
use crate::job::Control;
use block::{Scratch, Tables, Tiles};
use fearless_simd::prelude::*;

/// Choices that change the time but never a subtotal, as the tests check.
#[derive(Clone, Copy, Debug)]
pub struct Tuning {
    pub prune: bool,
    /// From this many queens on, a colour's peaceful pairs are so rare that finding them one by
    /// one is faster than tallying.
    pub sparse_from: usize,
    pub narrowest_tally_bits: u32,
}

impl Tuning {
    pub const FASTEST: Self = Self { prune: true, sparse_from: 12, narrowest_tally_bits: 8 };
}

pub struct Counter<'a, S: Simd> {
    simd: S,
    tuning: Tuning,
    cache: &'a Cache,
    control: &'a Control,
    scratch: Scratch<S>,
    bytes: Tables<S, u8>,
    shorts: Tables<S, u16>,
    words: Tables<S, u32>,
}

impl<'a, S: Simd> Counter<'a, S> {
    pub fn new(simd: S, tuning: Tuning, cache: &'a Cache, control: &'a Control) -> Self {
        let (bytes, shorts, words) = Default::default();
        Self { simd, tuning, cache, control, scratch: Scratch::new(simd), bytes, shorts, words }
    }

    pub fn subtotal(&mut self, unit: &Unit) -> Result<u128> {
        let share = unit.share;
        // Large tiles fill the wide vectors of AVX-512, and tallying then pays for one more queen.
        let later = usize::from(S::u8s::LEN == 64 && share.n() >= 20);
        let sparse = share.queens[share.crowded()] >= self.tuning.sparse_from + later;
        // A unit's blocks are alike: once one has needed wider tallies, the rest start with them.
        let mut bits = self.tuning.narrowest_tally_bits;
        let mut subtotal = 0;
        for (weight, block) in unit.weighted_blocks() {
            if self.tuning.prune && !share.block_has_room(block) {
                continue;
            }
            let tiles =
                Tiles { simd: self.simd, unit, block, sparse, cache: self.cache, control: self.control };
            let solutions = loop {
                let attempt = match bits {
                    8 => tiles.solutions(&mut self.scratch, &mut self.bytes),
                    16 => tiles.solutions(&mut self.scratch, &mut self.shorts),
                    32 => tiles.solutions(&mut self.scratch, &mut self.words),
                    _ => Err(Error::Internal("a tally does not fit 32 bits".into())),
                };
                match attempt? {
                    Some(solutions) => break solutions,
                    None => bits *= 2,
                }
            };
            subtotal += u128::from(weight) * solutions;
        }
        Ok(subtotal)
    }
}
