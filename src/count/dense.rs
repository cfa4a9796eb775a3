//! Tallies a colour by testing every pair of placements from its two quarters.
//!
//! One tile is sliced: a byte lane is a class, and a bit is one of its placements. The other
//! tile's placements probe it:
//!
//! ```text
//! for each vector's worth of classes:
//!     for each set of differences that a probe has:
//!         misses[set] = the sliced placements that use none of them
//!     for each run of probes with the same sums:
//!         candidates = the sliced placements that use none of those
//!         for each probe of the run:
//!             tally[its class] += count_ones(candidates & misses[its differences])
//! ```
//!
//! One load, an AND and a bit count test a whole vector of pairs, and sort the matches by term.

use super::cache::Footprint;
use super::plane::{self, Plane};
use super::runs::{self, Runs};
use super::table::Table;
use super::tally::{SIDE, Tally};
use super::tile::{self, DIFFERENCES, SUMS, Tile};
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
    /// The planes of each vector's worth of classes.
    groups: Vec<Vec<Plane<S>>>,
}

impl<S: Simd> Sliced<S> {
    pub fn new(simd: S, tile: &Tile, control: &Control) -> Result<Self> {
        let mut by_length: Vec<_> =
            (0..tile.classes()).map(|class| !tile.class(class).len() << 16 | class).collect();
        by_length.sort_unstable();
        let classes: Vec<_> = by_length.into_iter().map(|key| key & 0xffff).collect();
        let mut groups = Vec::new();
        for lanes in classes.chunks(S::u8s::LEN) {
            control.check()?;
            let longest = tile.class(lanes[0]).len();
            let mut planes = Vec::with_capacity(longest.div_ceil(bits_per_lane(simd)));
            for first in (0..longest).step_by(bits_per_lane(simd)) {
                let placements = lanes.iter().enumerate().flat_map(|(lane, &class)| {
                    let eight = tile.class(class).iter().skip(first).take(bits_per_lane(simd));
                    eight.enumerate().map(move |(bit, &placement)| (lane, bit, placement))
                });
                planes.push(Plane::new(simd, placements));
            }
            groups.push(planes);
        }
        Ok(Self { classes, groups })
    }
}

impl<S: Simd> Footprint for Sliced<S> {
    fn bytes(&self) -> usize {
        self.groups.iter().map(|planes| size_of_val(&planes[..])).sum()
    }
}

pub struct Probes {
    classes: usize,
    /// Each set of sums, and how many probes in a row have it.
    runs: Vec<(u32, u32)>,
    differences: Vec<u32>,
    /// Each placement's position in `differences`, and its class.
    probes: Vec<(u32, u32)>,
}

impl Probes {
    pub fn new(tile: &Tile, control: &Control) -> Result<Self> {
        // Runs of equal length go together, so that the CPU can predict where each one ends.
        let Runs { order, spans } = Runs::new(tile, |_, length| length, control)?;
        let (differences, difference_of) = runs::distinct(tile, tile::differences, control)?;
        let probes =
            order.iter().map(|&i| (difference_of[i as usize], tile.owners[i as usize].into())).collect();
        let runs = spans.into_iter().map(|(sums, span)| (sums, span.len() as u32)).collect();
        Ok(Self { classes: tile.classes(), runs, differences, probes })
    }
}

impl Footprint for Probes {
    fn bytes(&self) -> usize {
        size_of_val(&self.probes[..]) + size_of_val(&self.runs[..]) + size_of_val(&self.differences[..])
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
    #[inline(always)]
    pub fn tally<T: Tally>(
        &mut self,
        probes: &Probes,
        sliced: &Sliced<S>,
        table: &mut Table<T>,
        control: &Control,
    ) -> Result<bool> {
        let simd = self.simd;
        table.reshape(sliced.classes.len(), probes.classes);
        let entries = probes.differences.len() * PLANES_PER_PASS;
        self.misses.resize(entries.max(self.misses.len()), S::u8s::splat(simd, 0));
        let mut tallies = vec![T::zeros(simd); table.stride];
        let mut greatest = T::zeros(simd);

        for (planes, classes) in sliced.groups.iter().zip(sliced.classes.chunks(S::u8s::LEN)) {
            let passes = planes.len().div_ceil(PLANES_PER_PASS);
            for pass in 0..passes {
                control.check()?;
                match &planes[pass * planes.len() / passes..(pass + 1) * planes.len() / passes] {
                    planes @ [_] => self.pass::<T, 1>(probes, planes, &mut tallies),
                    planes @ [_, _] => self.pass::<T, 2>(probes, planes, &mut tallies),
                    planes @ [_, _, _] => self.pass::<T, 3>(probes, planes, &mut tallies),
                    planes @ [_, _, _, _] => self.pass::<T, 4>(probes, planes, &mut tallies),
                    planes @ [_, _, _, _, _] => self.pass::<T, 5>(probes, planes, &mut tallies),
                    planes @ [_, _, _, _, _, _] => self.pass::<T, 6>(probes, planes, &mut tallies),
                    planes @ [_, _, _, _, _, _, _] => self.pass::<T, 7>(probes, planes, &mut tallies),
                    planes => self.pass::<T, PLANES_PER_PASS>(probes, planes, &mut tallies),
                }
            }
            let (width, chunks) = (table.stride / SIDE, table.chunks());
            for (part, classes) in classes.chunks(SIDE).enumerate() {
                // Lanes with no class write their zeros first, and the first class writes over them.
                let mut starts = [classes[0] * width; SIDE];
                for (start, class) in starts.iter_mut().zip(classes) {
                    *start = class * width;
                }
                for (square, rows) in tallies.as_chunks::<SIDE>().0.iter().enumerate() {
                    let entries = T::transpose(simd, rows, part * SIDE);
                    for lane in (0..SIDE).rev() {
                        chunks[starts[lane] + square] = entries[lane];
                    }
                }
            }
            for lanes in &mut tallies {
                T::keep_greatest::<S>(&mut greatest, std::mem::replace(lanes, T::zeros(simd)));
            }
        }
        Ok((0..S::u8s::LEN).all(|lane| T::lane::<S>(&greatest, lane) < T::SATURATED))
    }

    fn pass<T: Tally, const PLANES: usize>(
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
                let differences = &mut self.misses.as_chunks_mut::<PLANES>().0[..probes.differences.len()];
                for (entry, &set) in differences.iter_mut().zip(&probes.differences) {
                    *entry = plane::missing_all(planes, DIFFERENCES, set);
                }
                let mut rest = &probes.probes[..];
                for &(sums, length) in &probes.runs {
                    let candidates = plane::missing_all(planes, SUMS, sums);
                    let run;
                    (run, rest) = rest.split_at(length as usize);
                    for &(entry, class) in run {
                        let entry = &differences[entry as usize];
                        let mut matches = count_ones(simd, candidates[0] & entry[0]);
                        for plane in 1..PLANES {
                            matches += count_ones(simd, candidates[plane] & entry[plane]);
                        }
                        T::add::<S>(&mut tallies[class as usize], matches);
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
