//! Tallies a colour by testing every pair of placements from its two quarters.
//!
//! One tile is sliced: a byte lane is a class, and a bit is one of its placements. The other
//! tile's placements probe it:
//!
//! ```text
//! for each vector's worth of classes:
//!     for each set of diagonals that a probe uses in one direction:
//!         misses[set] = the sliced placements that use none of them
//!     for each probe:
//!         tally[probe's class] += count_ones(misses[its sums] & misses[its differences])
//! ```
//!
//! Two loads, an AND and a bit count test a whole vector of pairs, and sort the matches by term.

use super::plane::{DIFFERENCES, Plane, SUMS};
use super::table::Table;
use super::tally::{SIDE, Tally};
use super::tile::{self, Tile};
use crate::error::Result;
use crate::job::Control;
use fearless_simd::prelude::*;

/// More planes in a pass spread the cost of reading a probe, but need larger tables.
const PLANES_PER_PASS: usize = 6;
/// Probes are ordered to use this many table entries at a time, which then stay in the L1 cache.
const ENTRIES_AT_A_TIME: u32 = 96;

pub struct Sliced<S: Simd> {
    /// The class of each lane. Longest first, so that a vector's lanes are about equally full.
    classes: Vec<usize>,
    /// The planes of each vector's worth of classes.
    groups: Vec<Vec<Plane<S>>>,
}

impl<S: Simd> Sliced<S> {
    #[inline(always)]
    pub fn new(simd: S, tile: &Tile) -> Self {
        let mut classes: Vec<_> = (0..tile.classes()).collect();
        classes.sort_unstable_by_key(|&class| std::cmp::Reverse(tile.class(class).len()));
        let mut groups = Vec::new();
        for lanes in classes.chunks(S::u8s::LEN) {
            let longest = tile.class(lanes[0]).len();
            let mut planes = Vec::with_capacity(longest.div_ceil(8));
            for first in (0..longest).step_by(8) {
                let placements = lanes.iter().enumerate().flat_map(|(lane, &class)| {
                    let eight = tile.class(class).iter().skip(first).take(8);
                    eight.enumerate().map(move |(bit, &placement)| (lane, bit, placement))
                });
                planes.push(Plane::new(simd, placements));
            }
            groups.push(planes);
        }
        Self { classes, groups }
    }

    pub fn bytes(&self) -> usize {
        self.groups.iter().map(|planes| size_of_val(&planes[..])).sum()
    }
}

pub struct Probes {
    classes: usize,
    sums: Vec<u32>,
    differences: Vec<u32>,
    probes: Vec<Probe>,
}

/// A placement, as positions in `sums` and `differences`.
struct Probe {
    sums: u32,
    differences: u32,
    class: u32,
}

impl Probes {
    pub fn new(tile: &Tile) -> Self {
        let (sums, sum_of) = tile.distinct(tile::sums);
        let (differences, difference_of) = tile.distinct(tile::differences);
        let owners = tile.owners();
        let key = |(sum, difference): (&u32, &u32)| difference / ENTRIES_AT_A_TIME * sums.len() as u32 + sum;
        let keys: Vec<_> = sum_of.iter().zip(&difference_of).map(key).collect();
        let limit = differences.len().div_ceil(ENTRIES_AT_A_TIME as usize) * sums.len();
        let probe =
            |i: usize| Probe { sums: sum_of[i], differences: difference_of[i], class: owners[i].into() };
        let probes = tile::sort_by_small_key(&keys, limit).0.into_iter().map(|i| probe(i as usize)).collect();
        Self { classes: tile.classes(), sums, differences, probes }
    }

    pub fn bytes(&self) -> usize {
        size_of_val(&self.probes[..]) + size_of_val(&self.sums[..]) + size_of_val(&self.differences[..])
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
        let entries = (probes.sums.len() + probes.differences.len()) * PLANES_PER_PASS;
        self.misses.resize(entries.max(self.misses.len()), S::u8s::splat(simd, 0));
        let mut tallies = vec![T::zeros(simd); table.stride];
        let mut greatest = [T::default(); SIDE];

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
                    planes => self.pass::<T, PLANES_PER_PASS>(probes, planes, &mut tallies),
                }
            }
            for (square, rows) in tallies.as_chunks_mut::<SIDE>().0.iter_mut().enumerate() {
                for (part, classes) in classes.chunks(SIDE).enumerate() {
                    for (entries, &class) in T::transpose(simd, rows, part * SIDE).iter().zip(classes) {
                        table.row(class)[square * SIDE..][..SIDE].copy_from_slice(entries);
                        for (greatest, &entry) in greatest.iter_mut().zip(entries) {
                            *greatest = entry.max(*greatest);
                        }
                    }
                }
                rows.fill(T::zeros(simd));
            }
        }
        Ok(!greatest.contains(&T::SATURATED))
    }

    fn pass<T: Tally, const PLANES: usize>(
        &mut self,
        probes: &Probes,
        planes: &[Plane<S>],
        tallies: &mut [T::Lanes<S>],
    ) {
        self.simd.vectorize(
            #[inline(always)]
            || {
                let (entries, _) = self.misses.as_chunks_mut::<PLANES>();
                let (sums, differences) = entries.split_at_mut(probes.sums.len());
                fill(sums, &probes.sums, SUMS, planes);
                fill(differences, &probes.differences, DIFFERENCES, planes);
                for probe in &probes.probes {
                    let (one, other) = (&sums[probe.sums as usize], &differences[probe.differences as usize]);
                    let mut matches = (one[0] & other[0]).count_ones();
                    for plane in 1..PLANES {
                        matches += (one[plane] & other[plane]).count_ones();
                    }
                    T::add::<S>(&mut tallies[probe.class as usize], matches);
                }
            },
        );
    }
}

#[inline(always)]
fn fill<S: Simd, const PLANES: usize>(
    misses: &mut [[S::u8s; PLANES]],
    sets: &[u32],
    direction: usize,
    planes: &[Plane<S>],
) {
    let planes = &planes[..PLANES];
    let present: [_; PLANES] = std::array::from_fn(|plane| planes[plane].present());
    for (entry, &set) in misses.iter_mut().zip(sets) {
        let (mut missing, mut left) = (present, set);
        while left != 0 {
            let diagonal = direction + left.trailing_zeros() as usize;
            left &= left - 1;
            for (missing, plane) in missing.iter_mut().zip(planes) {
                *missing &= plane.missing(diagonal);
            }
        }
        *entry = missing;
    }
}
