//! The sieve join, for plan 2's wide tiles. It discards most pairs of placements before any test.
//!
//! One tile's placements are the *probes*, and the other's are the *candidates*:
//!
//! ```text
//! grow a tree that splits the probes by the diagonals that they use             (tree.rs)
//! for each batch of the candidates' classes:
//!     carry the batch down the tree; where the probes use a diagonal, drop its users
//!     at each leaf:
//!         for each part of a probe, find the candidates that miss it            (leaf.rs, table.rs)
//!         for each probe, AND its parts, and tally the candidates that are left (lanes.rs or packed.rs)
//! ```
//!
//! This file adds up a block's terms: the roomy colour's tallies become weights for the crowded one's.

mod counters;
mod frame;
mod join;
mod lanes;
mod leaf;
mod packed;
mod seats;
mod table;
#[cfg(test)]
mod tests;
mod tree;

pub use join::Tuning;

use super::spread::{self, Widest};
use super::terms::{Lines, Terms};
use crate::error::{Error, Result};
use crate::job::Control;
use fearless_simd::Simd;
use join::Join;

/// Below this, 256 products of a weight and a tally fit 64 bits. Real ones are far below it.
const LIMIT: u32 = 1 << 28;

/// One thread's counter. It keeps its memory from one unit to the next.
pub struct Counter<'a, S: Simd> {
    simd: S,
    join: Join<'a, S>,
    weights: Vec<u32>,
    /// Those of the crowded colour in the last unit.
    queens: usize,
    control: &'a Control,
}

/// Where the terms are in `weights`: by the roomy colour's class of candidates, and then its class of probes.
/// The crowded colour has the same columns in those roles, but the other rows.
struct Layout {
    /// Which list of columns the probes have.
    probing: usize,
    candidate_columns: usize,
    probe_columns: usize,
    /// The roomy colour's classes of probes, and of candidates.
    width: usize,
    height: usize,
}

impl Layout {
    fn new(Terms { crowded, roomy, .. }: &Terms) -> Self {
        let classes = |list: usize| crowded.quarter(list).map(<[_]>::len).iter().product::<usize>();
        let queens = |list: usize| {
            let own = |lines: &Lines| lines.columns[list][0].count_ones();
            own(crowded) + roomy.iter().map(|(_, lines)| own(lines)).min().unwrap_or(0)
        };
        // A probe costs more than a candidate, but the tree is deeper for having many classes of them.
        let probing = usize::from((queens(0), classes(1)) >= (queens(1), classes(0)));
        let [candidate_columns, probe_columns] =
            [1 - probing, probing].map(|list| crowded.columns[list].len());
        let rows = |list: usize| roomy[0].1.quarter(list)[0].len();
        let (width, height) = (rows(probing) * probe_columns, rows(1 - probing) * candidate_columns);
        Self { probing, candidate_columns, probe_columns, width, height }
    }

    /// Where the weights start for each set of rows of the probes, beside a class of crowded candidates.
    #[inline(always)]
    fn crowded_runs(&self, class: usize) -> impl Iterator<Item = usize> {
        let (rows, columns) = (class / self.candidate_columns, class % self.candidate_columns);
        let start = columns * self.width + rows * self.probe_columns;
        (start..self.width * self.height).step_by(self.candidate_columns * self.width)
    }
}

impl<'a, S: Simd> Counter<'a, S> {
    pub fn new(simd: S, tuning: Tuning, control: &'a Control) -> Self {
        Self { simd, join: Join::new(simd, tuning, control), weights: Vec::new(), queens: 0, control }
    }

    /// `progress` is told, many times, roughly which fraction of the work is done.
    pub fn subtotal(&mut self, terms: &Terms, progress: &mut dyn FnMut(f64)) -> Result<u128> {
        let Terms { allowed, crowded, roomy, .. } = terms;
        let widest = [&crowded.rows[0], &crowded.rows[1], &crowded.columns[0], &crowded.columns[1]]
            .map(|sets| Widest::of(sets));
        if roomy.is_empty() || !spread::has_room(crowded.queens(), widest.each_ref()) {
            return Ok(0);
        }
        // One share needs many weights and another large tiles. A thread should not keep room for both.
        if self.queens != crowded.queens() {
            *self = Self { queens: crowded.queens(), ..Self::new(self.simd, self.join.tuning, self.control) };
        }
        let (simd, layout) = (self.simd, Layout::new(terms));
        let size = layout.width * layout.height;
        self.weights.clear();
        self.control.lengthen(&mut self.weights, size, 0)?;
        let weights = &mut self.weights[..];

        // Each further queen makes a tally about half as costly again.
        let cost = |lines: &Lines| 1.5_f64.powi(lines.queens() as i32);
        let whole = size as f64 * (cost(crowded) + roomy.len() as f64 * cost(&roomy[0].1));
        let mut done = 0.0;
        let mut advance = |lines: &Lines, tallies: &[u32]| {
            done += cost(lines) * tallies.len() as f64;
            progress(f64::min(done / whole, 1.0));
        };

        for &(factor, ref lines) in roomy {
            self.join.tally(allowed, lines, layout.probing, &mut |class, tallies| {
                advance(lines, tallies);
                simd.vectorize(
                    #[inline(always)]
                    || {
                        for (weight, &tally) in weights[class * layout.width..].iter_mut().zip(tallies) {
                            *weight = LIMIT.min(*weight + tally.min(LIMIT) * factor);
                        }
                    },
                );
            })?;
        }
        let (mut total, mut every_bit) = (0, 0);
        self.join.tally(allowed, crowded, layout.probing, &mut |class, tallies| {
            advance(crowded, tallies);
            simd.vectorize(
                #[inline(always)]
                || {
                    // The runs lie far apart. In a loop of their own, they can all wait for memory together.
                    for start in layout.crowded_runs(class) {
                        let lines = weights[start..start + layout.probe_columns].iter().step_by(16);
                        every_bit |= lines.fold(0, |bits, weight| bits | weight);
                    }
                    for (start, run) in layout.crowded_runs(class).zip(tallies.chunks(layout.probe_columns)) {
                        let (mut sum, mut bits) = (0_u64, 0);
                        for (&weight, &tally) in weights[start..].iter().zip(run) {
                            bits |= weight | tally;
                            sum = sum.wrapping_add(u64::from(weight) * u64::from(tally));
                        }
                        total += u128::from(sum);
                        every_bit |= bits;
                    }
                },
            );
        })?;
        if every_bit >= LIMIT {
            return Err(Error::Internal("a tally does not fit 28 bits".into()));
        }
        Ok(terms.weighted(total))
    }
}
