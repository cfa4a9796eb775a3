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

/// A *layer* is the bits of a plane that one instruction can count: all eight of each lane, or four.
/// More layers in a pass spread the cost of reading a probe, but need more registers.
/// A lane gains at most 8 × 8 matches in a pass, which fits its byte.
const LAYERS_PER_PASS: usize = 8;

pub struct Sliced<S: Simd> {
    /// The class of each lane. Longest first, so that a vector's lanes are about equally full.
    classes: Vec<usize>,
    batches: Vec<Batch<S>>,
}

/// Vectors of classes that are probed together: several, if each has only a few layers.
struct Batch<S: Simd> {
    vectors: usize,
    /// Equally many for each vector in turn.
    layers: usize,
    planes: Vec<Plane<S>>,
}

impl<S: Simd> Sliced<S> {
    pub fn new(simd: S, tile: &Tile, control: &Control) -> Result<Self> {
        let (lanes, bits) = (S::u8s::LEN, bits_per_layer::<S>());
        let mut by_length: Vec<_> =
            (0..tile.classes()).map(|class| !tile.class(class).len() << 16 | class).collect();
        by_length.sort_unstable();
        let classes: Vec<_> = by_length.into_iter().map(|key| key & 0xffff).collect();
        let lists: Vec<_> = classes.iter().map(|&class| tile.class(class)).collect();
        let (mut batches, mut rest) = (Vec::new(), &lists[..]);
        while let Some(longest) = rest.first() {
            control.check()?;
            let depth = longest.len().div_ceil(bits).max(1);
            let vectors = 1 << (LAYERS_PER_PASS / depth).min(rest.len().div_ceil(lanes)).clamp(1, 4).ilog2();
            let layers = vectors * depth;
            let mut planes = vec![Plane::empty(simd); (layers * bits).div_ceil(8)];
            for (vector, lists) in (0..vectors).zip(rest.chunks(lanes)) {
                for (layer, first) in (vector * depth..).zip((0..depth * bits).step_by(bits)) {
                    let lists = lists.iter().take_while(|list| list.len() > first);
                    let lists = lists.map(|list| &list[first..list.len().min(first + bits)]);
                    planes[layer * bits / 8].put(layer * bits % 8, lists);
                }
            }
            planes.iter_mut().for_each(|plane| plane.turn(simd));
            batches.push(Batch { vectors, layers, planes });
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
        let Groups { order, spans } = Groups::new(tile, |_, length| length as u32, control)?;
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

type Pass<S, T> = fn(&mut Scratch<S>, &Probes, &[Plane<S>], &mut [<T as Tally>::Lanes<S>]);

impl<S: Simd> Scratch<S> {
    pub fn new(simd: S) -> Self {
        Self { simd, misses: Vec::new() }
    }

    /// Fills `table`, and says whether every tally fitted its type. `tallies` are zero between calls.
    pub fn tally<T: Tally>(
        &mut self,
        probes: &Probes,
        sliced: &Sliced<S>,
        table: &mut TallyTable<T>,
        tallies: &mut Vec<T::Lanes<S>>,
        control: &Control,
    ) -> Result<bool> {
        let simd = self.simd;
        control.room_for(size_of::<T>() * sliced.classes.len() * probes.classes * 2)?;
        table.reshape(sliced.classes.len(), probes.classes);
        let layers_per_plane = 8 / bits_per_layer::<S>();
        let entries = probes.differences.len() * LAYERS_PER_PASS / layers_per_plane;
        control.room_to_grow(&self.misses, entries)?;
        self.misses.resize(entries.max(self.misses.len()), S::u8s::splat(simd, 0));
        let mut classes = sliced.classes.chunks(S::u8s::LEN);
        for &Batch { vectors, layers, ref planes } in &sliced.batches {
            tallies.resize(tallies.len().max(table.stride * vectors), T::zeros(simd));
            let passes = layers.div_ceil(LAYERS_PER_PASS);
            for pass in 0..passes {
                control.check()?;
                let [start, end] = [pass, pass + 1].map(|edge| edge * planes.len() / passes);
                // With both numbers constant, the candidates stay in registers.
                let pass = match (vectors, layers.min(end * layers_per_plane) - start * layers_per_plane) {
                    (1, 1) => Self::pass_for::<T, 1, 1, 1>(),
                    (1, 2) => Self::pass_for::<T, 1, 2, 1>(),
                    (1, 3) => Self::pass_for::<T, 1, 3, 2>(),
                    (1, 4) => Self::pass_for::<T, 1, 4, 2>(),
                    (1, 5) => Self::pass_for::<T, 1, 5, 3>(),
                    (1, 6) => Self::pass_for::<T, 1, 6, 3>(),
                    (1, 7) => Self::pass_for::<T, 1, 7, 4>(),
                    (1, _) => Self::pass_for::<T, 1, 8, 4>(),
                    (2, 2) => Self::pass_for::<T, 2, 2, 1>(),
                    (2, 4) => Self::pass_for::<T, 2, 4, 2>(),
                    (2, 6) => Self::pass_for::<T, 2, 6, 3>(),
                    (2, _) => Self::pass_for::<T, 2, 8, 4>(),
                    (_, 4) => Self::pass_for::<T, 4, 4, 2>(),
                    _ => Self::pass_for::<T, 4, 8, 4>(),
                };
                pass(self, probes, &planes[start..end], tallies);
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

    /// `HALF` planes hold the `LAYERS` if a layer has four bits.
    fn pass_for<T: Tally, const VECTORS: usize, const LAYERS: usize, const HALF: usize>() -> Pass<S, T> {
        if const { bits_per_layer::<S>() == 8 } {
            Self::pass::<T, VECTORS, LAYERS, LAYERS>
        } else {
            Self::pass::<T, VECTORS, LAYERS, HALF>
        }
    }

    fn pass<T: Tally, const VECTORS: usize, const LAYERS: usize, const PLANES: usize>(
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
                let (bits, depth) = (bits_per_layer::<S>(), LAYERS / VECTORS);
                let mut rest = &probes.probes[..];
                for &(sums, length) in &probes.groups {
                    let whole = plane::missing_all(planes, SUMS, sums);
                    let mut candidates = [whole[0]; LAYERS];
                    for (candidates, first) in candidates.iter_mut().zip((0..).step_by(bits)) {
                        *candidates = whole[first / 8] & (u8::MAX >> (8 - bits) << (first % 8));
                    }
                    let group;
                    (group, rest) = rest.split_at(length as usize);
                    for &(entry, class) in group {
                        let misses = &misses[entry as usize];
                        for (vector, tally) in tallies[class as usize].iter_mut().enumerate() {
                            let mut matches = S::u8s::splat(simd, 0);
                            for step in 0..depth {
                                let layer = vector * depth + step;
                                let first = layer * bits;
                                matches += count_ones(simd, candidates[layer] & misses[first / 8], first % 8);
                            }
                            T::add::<S>(tally, matches);
                        }
                    }
                }
            },
        );
    }
}

/// A CPU with no bit count for bytes looks one up four bits at a time.
const fn bits_per_layer<S: Simd>() -> usize {
    if crate::simd::counts_bits_in_bytes::<S>() { 8 } else { 4 }
}

/// The lanes hold only the layer that starts at bit `first`.
#[inline(always)]
fn count_ones<S: Simd>(simd: S, lanes: S::u8s, first: usize) -> S::u8s {
    if bits_per_layer::<S>() == 8 {
        return lanes.count_ones();
    }
    let ones = u8x16::load_array(simd, [0, 1, 1, 2, 1, 2, 2, 3, 1, 2, 2, 3, 2, 3, 3, 4]);
    // Only zeros cross from one byte to the next, and a CPU shifts wider lanes faster.
    let nibbles = lanes.bitcast::<S::u16s>() >> first as u32;
    S::u8s::block_splat(ones).swizzle_dyn_within_blocks(nibbles.bitcast::<S::u8s>())
}
