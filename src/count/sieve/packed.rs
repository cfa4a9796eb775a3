//! The leaf kernel for rare matches: candidates end to end, and one addition for each match.
//!
//! No branch on a match could be predicted. So each step writes every item to a list, and keeps it
//! by moving the end of the list on. The `%` on an index only spares a bounds check.

use super::frame::{ABSENT, Frame, Word};
use super::leaf::{ENTRY_WORDS as WORDS, Leaf, Probe};
use super::table::{Planes, Table, slice};
use crate::bits::POSITIONS;
use crate::error::Result;
use crate::job::Control;
use fearless_simd::prelude::*;
use fearless_simd::{u16x8, u64x8};

const CANDIDATES: usize = 64 * WORDS;
/// So many probes are tested before their matches are tallied.
const PROBES: usize = 64;
const RESULTS: usize = PROBES * WORDS;

#[derive(Default)]
pub struct Packed {
    lists: Box<Lists>,
    /// The low byte of each tally, so that a batch stays in the cache. Only a carry goes further.
    bytes: Vec<u8>,
    width: usize,
}

#[repr(align(64))]
struct Lists {
    padded: [Word; CANDIDATES],
    /// Where each candidate's row of tallies starts.
    rows: [u32; CANDIDATES],
    /// For each probe, the candidates that it is at peace with.
    results: [Word; RESULTS],
    classes: [u16; PROBES],
    /// The positions of the results that are not zero.
    positions: [u16; RESULTS + 8 * WORDS],
    /// Where the tallies of one round of matches are.
    matches: [u32; RESULTS],
}

impl Default for Lists {
    fn default() -> Self {
        Self {
            padded: [0; _],
            rows: [0; _],
            results: [0; _],
            classes: [0; _],
            positions: [0; _],
            matches: [0; _],
        }
    }
}

impl Packed {
    /// Begins a batch of so many `tallies`, against `width` classes of probes.
    pub fn start(&mut self, width: usize, tallies: usize, control: &Control) -> Result<()> {
        self.width = width;
        self.bytes.clear();
        control.lengthen(&mut self.bytes, tallies, 0)
    }

    pub fn visit<S: Simd>(
        &mut self,
        simd: S,
        table: &mut Table,
        leaf: Leaf,
        candidates: &[Word],
        frame: Frame,
        tallies: &mut [u32],
    ) {
        let (lists, bytes, width) = (&mut *self.lists, &mut self.bytes[..], self.width as u32);
        simd.vectorize(
            #[inline(always)]
            || {
                let (mut planes, present) = (table.planes(), u64x8::splat(simd, Word::MAX));
                let mut misses = [[present; 64]];
                for mut candidates in candidates.chunks(CANDIDATES) {
                    for (row, &candidate) in lists.rows.iter_mut().zip(candidates) {
                        *row = frame.tag(candidate) as u32 * width;
                    }
                    if candidates.len() < CANDIDATES {
                        lists.padded[..candidates.len()].copy_from_slice(candidates);
                        lists.padded[candidates.len()..].fill(ABSENT);
                        candidates = &lists.padded;
                    }
                    let vectors = candidates.as_chunks::<WORDS>().0;
                    slice(
                        #[inline(always)]
                        |byte| {
                            let mut eight = [present; 8];
                            for (vector, words) in eight.iter_mut().zip(&vectors[8 * byte..][..8]) {
                                *vector = u64x8::load_array_ref(simd, words);
                            }
                            eight
                        },
                        present,
                        &mut misses[0],
                    );
                    planes.fill::<S, u64x8<S>, 1>(leaf, &misses);
                    for probes in leaf.probes.chunks(PROBES) {
                        let found = match leaf.brief {
                            true => lists.test::<S, true>(simd, &planes, probes),
                            false => lists.test::<S, false>(simd, &planes, probes),
                        };
                        lists.tally(found, bytes, tallies);
                    }
                }
            },
        );
    }

    pub fn finish(&self, tallies: &mut [u32]) {
        tallies.iter_mut().zip(&self.bytes).for_each(|(tally, &byte)| *tally |= u32::from(byte));
    }
}

impl Lists {
    /// Returns how many of the results are not zero.
    #[inline(always)]
    fn test<S: Simd, const BRIEF: bool>(&mut self, simd: S, planes: &Planes, probes: &[Probe]) -> usize {
        let mut nonzero = [0; PROBES];
        let outputs = self.results.as_chunks_mut().0.iter_mut().zip(&mut self.classes).zip(&mut nonzero);
        for (probe, ((result, class), nonzero)) in probes.iter().zip(outputs) {
            let peaceful: u64x8<S> = planes.peaceful(simd, 0, probe, BRIEF);
            peaceful.store_array(result);
            (*class, *nonzero) = (probe.class, !peaceful.simd_eq(0).to_bitmask() as u8);
        }
        let (mut found, mut first) = (0, u16x8::splat(simd, 0));
        for eight in nonzero.as_chunks::<8>().0 {
            let (window, mut at) = (&mut self.positions[found % RESULTS..][..8 * WORDS], 0);
            for &byte in eight {
                let positions = u16x8::load_array_ref(simd, &POSITIONS[usize::from(byte)]) + first;
                positions.store_slice(&mut window[at..at + WORDS]);
                at += byte.count_ones() as usize;
                first += WORDS as u16;
            }
            found += at;
        }
        found
    }

    /// Each round takes one match from every result that still has any.
    #[inline(always)]
    fn tally(&mut self, mut found: usize, bytes: &mut [u8], tallies: &mut [u32]) {
        while found > 0 {
            let matches = &mut self.matches[..std::mem::take(&mut found).min(RESULTS)];
            for (i, at) in matches.iter_mut().enumerate() {
                let position = usize::from(self.positions[i]) % RESULTS;
                let result = self.results[position];
                let candidate = result.trailing_zeros() as usize % 64 * WORDS + position % WORDS;
                *at = self.rows[candidate] + u32::from(self.classes[position / WORDS]);
                let others = result & result.wrapping_sub(1);
                self.results[position] = others;
                self.positions[found % RESULTS] = position as u16;
                found += usize::from(others != 0);
            }
            // In a loop of their own, many of these can wait for the cache together.
            for at in matches.iter().map(|&at| at as usize) {
                bytes[at] = bytes[at].wrapping_add(1);
                if bytes[at] == 0 {
                    carry(&mut tallies[at]);
                }
            }
        }
    }
}

#[cold]
fn carry(tally: &mut u32) {
    *tally = tally.saturating_add(1 << u8::BITS);
}
