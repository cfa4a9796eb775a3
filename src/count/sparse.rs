//! Finds a crowded colour's few peaceful pairs one by one, and adds up the other colour's tallies.
//!
//! Both tiles are sorted by their sum diagonals, the central ones first. Neighbours then use
//! the same central diagonals, and most probes can skip most vectors:
//!
//! ```text
//! for each vector of the sliced tile:
//!     for each run of probes with the same sums:
//!         candidates = the sliced placements that miss those sums
//!         if there are any, for each probe of the run:
//!             for each candidate that misses the probe's differences:
//!                 total += the other colour's tally for their term
//! ```
//!
//! No branch could be predicted here, so each step writes every item to a list, and keeps it by
//! advancing the end of the list.

use super::plane::{DIFFERENCES, Plane, SUMS};
use super::table::{Shape, Table};
use super::tally::Tally;
use super::tile::{self, Tile};
use crate::error::Result;
use crate::job::Control;
use fearless_simd::prelude::*;

/// A set of diagonals is looked up in three parts, each of at most this many bits.
const PART_BITS: usize = 10;
/// Matches wait in a list of this length, which stays in the L1 cache.
const WAITING: usize = 256;
/// A longer run is split, so that one always fits in the list of matches.
const LONGEST_RUN: usize = 64;

/// The tile's placements in sorted order, and each set of sums with the end of its run.
fn sort(tile: &Tile, n: usize) -> (Vec<u32>, Vec<(u32, u32)>) {
    let (sums, mut keys) = tile.distinct(tile::sums);
    let centre_first = |set: u32| {
        let (low, high) = (set.unbounded_shl(32 - n as u32 / 2), (set >> (n / 2)).reverse_bits());
        let mut key =
            (0..16).fold(0, |key: u32, i| key << 2 | (low >> (31 - i) & 1) << 1 | high >> (31 - i) & 1);
        // In Gray-code order, neighbours differ least.
        for shift in [1, 2, 4, 8, 16] {
            key ^= key >> shift;
        }
        key
    };
    let mut ranked: Vec<_> = sums.iter().enumerate().map(|(i, &set)| (centre_first(set), i)).collect();
    ranked.sort_unstable();
    let mut rank_of = vec![0; sums.len()];
    for (rank, &(_, i)) in ranked.iter().enumerate() {
        rank_of[i] = rank as u32;
    }
    for key in &mut keys {
        *key = rank_of[*key as usize];
    }
    let (order, ends) = tile::sort_by_small_key(&keys, sums.len());
    (order, ranked.iter().map(|&(_, i)| sums[i]).zip(ends).collect())
}

pub struct Sliced<S: Simd> {
    planes: Vec<Plane<S>>,
    classes: Vec<u16>,
}

impl<S: Simd> Sliced<S> {
    #[inline(always)]
    pub fn new(simd: S, tile: &Tile, n: usize) -> Self {
        let (order, owners) = (sort(tile, n).0, tile.owners());
        let mut planes = Vec::with_capacity(order.len().div_ceil(8 * S::u8s::LEN));
        for chunk in order.chunks(8 * S::u8s::LEN) {
            let placements =
                chunk.iter().enumerate().map(|(at, &i)| (at / 8, at % 8, tile.placements[i as usize]));
            planes.push(Plane::new(simd, placements));
        }
        Self { planes, classes: order.iter().map(|&i| owners[i as usize]).collect() }
    }

    pub fn bytes(&self) -> usize {
        size_of_val(&self.planes[..]) + size_of_val(&self.classes[..])
    }
}

/// A set of diagonals as three table indices.
#[derive(Clone, Copy)]
struct Parts(u32);

impl Parts {
    fn new(set: u32, width: usize) -> Self {
        let part = |i: usize| (set >> (i * width) & ((1 << width) - 1)) << (i * PART_BITS);
        Self(part(0) | part(1) | part(2))
    }
}

#[derive(Clone, Copy)]
struct Run {
    sums: Parts,
    start: u32,
    end: u32,
}

pub struct Probes {
    part_width: usize,
    runs: Vec<Run>,
    /// Each placement's differences and class.
    probes: Vec<(Parts, u16)>,
}

impl Probes {
    pub fn new(tile: &Tile, n: usize) -> Self {
        let ((order, groups), owners, part_width) = (sort(tile, n), tile.owners(), n.div_ceil(3));
        let (mut runs, mut start) = (Vec::new(), 0);
        for (sums, group_end) in groups {
            while start < group_end {
                let end = group_end.min(start + LONGEST_RUN as u32);
                runs.push(Run { sums: Parts::new(sums, part_width), start, end });
                start = end;
            }
        }
        let probe = |i: usize| (Parts::new(tile::differences(tile.placements[i]), part_width), owners[i]);
        Self { part_width, runs, probes: order.into_iter().map(|i| probe(i as usize)).collect() }
    }

    pub fn bytes(&self) -> usize {
        size_of_val(&self.runs[..]) + size_of_val(&self.probes[..])
    }
}

/// For each value of each part of a set of diagonals, the placements of a plane that miss them.
struct Misses<S: Simd>(Vec<S::u8s>);

impl<S: Simd> Misses<S> {
    #[inline(always)]
    fn fill(&mut self, plane: &Plane<S>, direction: usize, width: usize) -> &[S::u8s; 3 << PART_BITS] {
        for (part, table) in self.0.chunks_mut(1 << PART_BITS).enumerate() {
            table[0] = plane.present();
            for bit in 0..width {
                let missing = plane.missing(direction + part * width + bit);
                let (without, with) = table.split_at_mut(1 << bit);
                for (with, &without) in with.iter_mut().zip(&*without) {
                    *with = without & missing;
                }
            }
        }
        self.0.first_chunk().expect("made with this length")
    }
}

#[inline(always)]
fn look_up<S: Simd>(tables: &[S::u8s; 3 << PART_BITS], parts: Parts) -> S::u8s {
    let part = |i: usize| tables[(i << PART_BITS) + (parts.0 as usize >> (i * PART_BITS)) % (1 << PART_BITS)];
    part(0) & part(1) & part(2)
}

/// Memory that a thread keeps from one block to the next.
pub struct Scratch<S: Simd> {
    simd: S,
    misses: Misses<S>,
    open_runs: Vec<(S::u8s, Run)>,
}

impl<S: Simd> Scratch<S> {
    pub fn new(simd: S) -> Self {
        Self { simd, misses: Misses(Vec::new()), open_runs: Vec::new() }
    }

    /// The sum of `table`'s entry for the term of each peaceful pair.
    #[inline(always)]
    pub fn total<T: Tally>(
        &mut self,
        probes: &Probes,
        sliced: &Sliced<S>,
        (table, shape): (&Table<T>, Shape),
        control: &Control,
    ) -> Result<u128> {
        let zero = S::u8s::splat(self.simd, 0);
        self.misses.0.resize(3 << PART_BITS, zero);
        let blank = (zero, Run { sums: Parts(0), start: 0, end: 0 });
        self.open_runs.resize(probes.runs.len().max(self.open_runs.len()), blank);

        // A term's place in the table is the sum of a part from each of its two classes.
        let places = |rows: usize, columns: usize, row_step: usize, column_step: usize| {
            let mut places = [0; 1024];
            for (class, place) in places[..rows * columns].iter_mut().enumerate() {
                *place = (class / columns * row_step + class % columns * column_step) as u32;
            }
            places
        };
        let probe_places = places(shape.other_rows, shape.even_columns, shape.odd_columns * table.stride, 1);
        let sliced_places = places(shape.rows, shape.odd_columns, shape.even_columns, table.stride);

        let mut matches = Matches::<S, T> {
            entries: &table.entries,
            probe_places: &probe_places,
            bit_places: [0; 512],
            vectors: [zero; WAITING],
            classes: [0; WAITING],
            words: [(0, 0, 0); 8 * WAITING],
        };
        let mut total = 0;
        for (plane, classes) in sliced.planes.iter().zip(sliced.classes.chunks(8 * S::u8s::LEN)) {
            control.check()?;
            let tables = self.misses.fill(plane, SUMS, probes.part_width);
            let mut open = 0;
            for &run in &probes.runs {
                let candidates = look_up::<S>(tables, run.sums);
                self.open_runs[open] = (candidates, run);
                open += usize::from(any::<S>(candidates));
            }
            if open == 0 {
                continue;
            }
            for (place, &class) in matches.bit_places.iter_mut().zip(classes) {
                *place = sliced_places[usize::from(class) % 1024];
            }
            let tables = self.misses.fill(plane, DIFFERENCES, probes.part_width);
            let mut waiting = 0;
            for &(candidates, run) in &self.open_runs[..open] {
                for &(differences, class) in &probes.probes[run.start as usize..run.end as usize] {
                    let peaceful = candidates & look_up::<S>(tables, differences);
                    matches.vectors[waiting % WAITING] = peaceful;
                    matches.classes[waiting % WAITING] = class;
                    waiting += usize::from(any::<S>(peaceful));
                }
                if waiting > WAITING - LONGEST_RUN {
                    total += u128::from(matches.add_up(std::mem::take(&mut waiting)));
                }
            }
            total += u128::from(matches.add_up(waiting));
        }
        Ok(total)
    }
}

#[inline(always)]
fn any<S: Simd>(bits: S::u8s) -> bool {
    bits.bitcast::<S::u32s>().simd_eq(0).any_false()
}

struct Matches<'a, S: Simd, T> {
    entries: &'a [T],
    probe_places: &'a [u32; 1024],
    bit_places: [u32; 512],
    vectors: [S::u8s; WAITING],
    classes: [u16; WAITING],
    words: [(u64, u32, u32); 8 * WAITING],
}

impl<S: Simd, T: Tally> Matches<'_, S, T> {
    /// At most 2⁸ vectors of 2⁹ bits, each worth less than 2³², cannot wrap the sum.
    #[inline(always)]
    fn add_up(&mut self, waiting: usize) -> u64 {
        const WORDS: usize = 8 * WAITING;
        let mut live = 0;
        for (&vector, &class) in self.vectors[..waiting].iter().zip(&self.classes) {
            let place = self.probe_places[usize::from(class) % 1024];
            for (i, &word) in vector.bitcast::<S::u64s>().as_slice().iter().enumerate() {
                self.words[live % WORDS] = (word, place, 64 * i as u32);
                live += usize::from(word != 0);
            }
        }
        let mut total = 0;
        while live > 0 {
            for i in 0..std::mem::take(&mut live) {
                let (word, place, first_bit) = self.words[i % WORDS];
                let bit = first_bit + word.trailing_zeros();
                total += self.entries[(place + self.bit_places[bit as usize % 512]) as usize].into();
                let rest = word & (word - 1);
                self.words[live % WORDS] = (rest, place, first_bit);
                live += usize::from(rest != 0);
            }
        }
        total
    }
}
