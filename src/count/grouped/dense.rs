//! Tallies a colour by testing every pair of placements from its two quarters.
//!
//! One tile is sliced: a byte lane is a class, and a bit is one of its placements. The other
//! tile's placements probe it:
//!
//! ```text
//! for each vector's worth of classes:
//!     for each set of differences that a probe has:
//!         misses[set] = the sliced placements that use none of them
//!     for each group of probes with the same sums:
//!         candidates = the sliced placements that use none of those
//!         for each probe of the group:
//!             tally[its class] += count_ones(candidates & misses[its differences])
//! ```
//!
//! One load, an AND and a bit count test a whole vector of pairs, and sort the matches by term.

use super::cache::Footprint;
use super::groups::{self, Groups};
use super::plane::{self, Plane};
use super::tally::Tally;
use super::tally_table::TallyTable;
use crate::count::tile::{self, DIFFERENCES, SUMS, Tile};
use crate::error::Result;
use crate::job::Control;
use fearless_simd::prelude::*;
use fearless_simd::u8x16;

/// More planes in a pass spread the cost of reading a probe, but need more registers.
/// A lane gains at most 8 × 8 matches in a pass, which fits its byte.
const PLANES_PER_PASS: usize = 8;

pub struct Sliced<S: Simd> {
    /// The class of each lane. Longest first, so that a vector's lanes are about equally full.
    classes: Vec<usize>,
    batches: Vec<Batch<S>>,
}

/// Vectors of classes that are probed together: several, if each has only a few planes.
struct Batch<S: Simd> {
    vectors: usize,
    /// Equally many for each vector in turn.
    planes: Vec<Plane<S>>,
}

impl<S: Simd> Sliced<S> {
    pub fn new(simd: S, tile: &Tile, control: &Control) -> Result<Self> {
        let (lanes, bits) = (S::u8s::LEN, bits_per_lane(simd));
        let mut by_length: Vec<_> =
            (0..tile.classes()).map(|class| !tile.class(class).len() << 16 | class).collect();
        by_length.sort_unstable();
        let classes: Vec<_> = by_length.into_iter().map(|key| key & 0xffff).collect();
        let lists: Vec<_> = classes.iter().map(|&class| tile.class(class)).collect();
        let (mut batches, mut rest) = (Vec::new(), &lists[..]);
        while let Some(longest) = rest.first() {
            control.check()?;
            let depth = longest.len().div_ceil(bits).max(1);
            let vectors = 1 << (PLANES_PER_PASS / depth).min(rest.len().div_ceil(lanes)).clamp(1, 4).ilog2();
            let mut planes = vec![Plane::empty(simd); vectors * depth];
            for (planes, lists) in planes.chunks_mut(depth).zip(rest.chunks(lanes)) {
                for (plane, first) in planes.iter_mut().zip((0..).step_by(bits)) {
                    let lists = lists.iter().take_while(|list| list.len() > first);
                    plane.fill(simd, lists.map(|list| &list[first..list.len().min(first + bits)]));
                }
            }
            batches.push(Batch { vectors, planes });
            rest = &rest[rest.len().min(vectors * lanes)..];
        }
        Ok(Self { classes, batches })
    }
}

impl<S: Simd> Footprint for Sliced<S> {
    fn bytes(&self) -> usize {
        self.batches.iter().map(|batch| size_of_val(&batch.planes[..])).sum()
    }
}

pub struct Probes {
    classes: usize,
    /// Each set of sums, and how many probes in a row have it.
    groups: Vec<(u32, u32)>,
    differences: Vec<u32>,
    /// Each placement's position in `differences`, and its class.
    probes: Vec<(u32, u32)>,
}

impl Probes {
    pub fn new(tile: &Tile, control: &Control) -> Result<Self> {
        // Groups of equal length go together, so that the CPU can predict where each one ends.
        let Groups { order, spans } = Groups::new(tile, |_, length| length, control)?;
        let (differences, difference_of) = groups::distinct(tile, tile::differences, control)?;
        let probes =
            order.iter().map(|&i| (difference_of[i as usize], tile.owners[i as usize].into())).collect();
        let groups = spans.into_iter().map(|(sums, span)| (sums, span.len() as u32)).collect();
        Ok(Self { classes: tile.classes(), groups, differences, probes })
    }
}

impl Footprint for Probes {
    fn bytes(&self) -> usize {
        size_of_val(&self.probes[..]) + size_of_val(&self.groups[..]) + size_of_val(&self.differences[..])
    }
}

/// Memory that a thread keeps from one block to the next.
pub struct Scratch<S: Simd> {
    simd: S,
    misses: Vec<S::u8s>,
}

impl<S: Simd> Scratch<S> {
    pub fn new(simd: S) -> Self {
        Self { simd, misses: Vec::new() }
    }

    /// Fills `table`, and says whether every tally fitted its type.
    pub fn tally<T: Tally>(
        &mut self,
        probes: &Probes,
        sliced: &Sliced<S>,
        table: &mut TallyTable<T>,
        control: &Control,
    ) -> Result<bool> {
        let simd = self.simd;
        control.room_for(size_of::<T>() * sliced.classes.len() * probes.classes * 2)?;
        table.reshape(sliced.classes.len(), probes.classes);
        let entries = probes.differences.len() * PLANES_PER_PASS;
        control.room_to_grow(&self.misses, entries)?;
        self.misses.resize(entries.max(self.misses.len()), S::u8s::splat(simd, 0));
        let (mut classes, mut tallies) = (sliced.classes.chunks(S::u8s::LEN), Vec::new());
        for &Batch { vectors, ref planes } in &sliced.batches {
            tallies.resize(tallies.len().max(table.stride * vectors), T::zeros(simd));
            let passes = planes.len().div_ceil(PLANES_PER_PASS);
            for pass in 0..passes {
                control.check()?;
                let planes = &planes[pass * planes.len() / passes..(pass + 1) * planes.len() / passes];
                // With both numbers constant, the candidates stay in registers.
                let pass = match (vectors, planes.len()) {
                    (1, 1) => Self::pass::<T, 1, 1>,
                    (1, 2) => Self::pass::<T, 1, 2>,
                    (1, 3) => Self::pass::<T, 1, 3>,
                    (1, 4) => Self::pass::<T, 1, 4>,
                    (1, 5) => Self::pass::<T, 1, 5>,
                    (1, 6) => Self::pass::<T, 1, 6>,
                    (1, 7) => Self::pass::<T, 1, 7>,
                    (1, _) => Self::pass::<T, 1, 8>,
                    (2, 2) => Self::pass::<T, 2, 2>,
                    (2, 4) => Self::pass::<T, 2, 4>,
                    (2, 6) => Self::pass::<T, 2, 6>,
                    (2, _) => Self::pass::<T, 2, 8>,
                    (_, 4) => Self::pass::<T, 4, 4>,
                    _ => Self::pass::<T, 4, 8>,
                };
                pass(self, probes, planes, &mut tallies);
            }
            let tallies = &mut tallies[..table.stride * vectors];
            for (vector, classes) in (0..vectors).zip(&mut classes) {
                table.set_rows(simd, classes, &tallies[vector..], vectors);
            }
            if !T::reset(simd, tallies) {
                return Ok(false);
            }
        }
        Ok(true)
    }

    fn pass<T: Tally, const VECTORS: usize, const PLANES: usize>(
        &mut self,
        probes: &Probes,
        planes: &[Plane<S>],
        tallies: &mut [T::Lanes<S>],
    ) {
        let simd = self.simd;
        simd.vectorize(
            #[inline(always)]
            || {
                let planes: &[_; PLANES] = planes.try_into().expect("chosen by its length");
                let (tallies, _) = tallies.as_chunks_mut::<VECTORS>();
                let misses = &mut self.misses.as_chunks_mut::<PLANES>().0[..probes.differences.len()];
                for (entry, &set) in misses.iter_mut().zip(&probes.differences) {
                    *entry = plane::missing_all(planes, DIFFERENCES, set);
                }
                let mut rest = &probes.probes[..];
                for &(sums, length) in &probes.groups {
                    let candidates = plane::missing_all(planes, SUMS, sums);
                    let group;
                    (group, rest) = rest.split_at(length as usize);
                    for &(entry, class) in group {
                        let (misses, depth) = (&misses[entry as usize], PLANES / VECTORS);
                        for (vector, tally) in tallies[class as usize].iter_mut().enumerate() {
                            let mut matches = S::u8s::splat(simd, 0);
                            for plane in vector * depth..(vector + 1) * depth {
                                matches += count_ones(simd, candidates[plane] & misses[plane]);
                            }
                            T::add::<S>(tally, matches);
                        }
                    }
                }
            },
        );
    }
}

/// A CPU with no bit count for bytes looks one up four bits at a time. Using only those four
/// saves the work of splitting each byte.
#[inline(always)]
fn bits_per_lane<S: Simd>(simd: S) -> usize {
    if crate::simd::counts_bits_in_bytes(simd.level()) { 8 } else { 4 }
}

#[inline(always)]
fn count_ones<S: Simd>(simd: S, lanes: S::u8s) -> S::u8s {
    if bits_per_lane(simd) == 8 {
        return lanes.count_ones();
    }
    let ones = u8x16::load_array(simd, [0, 1, 1, 2, 1, 2, 2, 3, 1, 2, 2, 3, 2, 3, 3, 4]);
    S::u8s::block_splat(ones).swizzle_dyn_within_blocks(lanes)
}
