//! For each part of a leaf, a bit for each candidate that uses none of its diagonals.

use super::frame::Word;
use super::leaf::{ENTRY_WORDS, Leaf, MOST_PARTS, PARTS, Part, Probe, WIDEST_PART};
use crate::error::Result;
use crate::job::Control;
use fearless_simd::prelude::*;

pub const MOST_PLANES: usize = 8;
/// Any `u16` is a place in a page, so no look-up needs a bounds check.
const PAGE_WORDS: usize = (MOST_PARTS + 1) * ENTRY_WORDS;

/// The entries start on a cache line, wherever the allocator put them.
#[derive(Default)]
pub struct Table(Vec<Word>);

/// For each diagonal, a bit for each candidate of a plane that does not use it.
pub type Misses<V> = [V; 64];

pub struct Planes<'a>(&'a mut [Word; MOST_PLANES * PAGE_WORDS]);

impl Table {
    pub fn prepare(&mut self, control: &Control) -> Result<()> {
        control.lengthen(&mut self.0, MOST_PLANES * PAGE_WORDS + ENTRY_WORDS, 0)
    }

    #[inline(always)]
    pub fn planes(&mut self) -> Planes<'_> {
        let start = self.0.as_ptr().addr().wrapping_neg() % 64 / size_of::<Word>();
        Planes(self.0[start..].first_chunk_mut().expect("prepared with room to align"))
    }
}

impl Planes<'_> {
    #[inline(always)]
    pub fn fill<S: Simd, V: SimdInt<S, Element = Word>, const PLANES: usize>(
        &mut self,
        leaf: Leaf,
        misses: &[Misses<V>; PLANES],
    ) {
        match leaf.width {
            ..=2 => self.combine::<S, V, PLANES, 2>(leaf.parts, misses),
            3 => self.combine::<S, V, PLANES, 3>(leaf.parts, misses),
            4 => self.combine::<S, V, PLANES, 4>(leaf.parts, misses),
            _ => self.combine::<S, V, PLANES, WIDEST_PART>(leaf.parts, misses),
        }
    }

    #[inline(always)]
    fn combine<S: Simd, V: SimdInt<S, Element = Word>, const PLANES: usize, const WIDTH: usize>(
        &mut self,
        parts: &[Part],
        misses: &[Misses<V>; PLANES],
    ) {
        // A copy of the part, or it would be read again after each store.
        for (index, &part) in parts[..parts.len().min(MOST_PARTS)].iter().enumerate() {
            for (plane, misses) in misses.iter().enumerate() {
                let mut entry = misses[usize::from(part[0]) % 64];
                for &diagonal in &part[1..WIDTH] {
                    entry &= misses[usize::from(diagonal) % 64];
                }
                entry.store_slice(&mut self.0[offset(plane, V::LEN) + index * ENTRY_WORDS..][..V::LEN]);
            }
        }
    }

    /// The candidates of one plane that are at peace with `probe`.
    #[inline(always)]
    pub fn peaceful<S: Simd, V: SimdInt<S, Element = Word>>(
        &self,
        simd: S,
        plane: usize,
        probe: &Probe,
        brief: bool,
    ) -> V {
        let mut peaceful = V::splat(simd, Word::MAX);
        for &entry in &probe.entries[..PARTS - usize::from(brief)] {
            peaceful &= V::from_slice(simd, &self.0[offset(plane, V::LEN) + usize::from(entry)..][..V::LEN]);
        }
        peaceful
    }
}

/// As many planes as fit share an entry. The others have further pages.
#[inline(always)]
fn offset(plane: usize, words: usize) -> usize {
    plane * words / ENTRY_WORDS * PAGE_WORDS + plane * words % ENTRY_WORDS
}

/// Transposes 64 vectors of candidates, so that each gives one bit to every word of the `misses`.
/// `eight` gives the vectors for one byte of the words. The bits that are not `present` stay 0.
#[inline(always)]
pub fn slice<S: Simd, V: SimdInt<S, Element = Word>>(
    eight: impl Fn(usize) -> [V; 8],
    present: V,
    misses: &mut Misses<V>,
) {
    for (byte, misses) in misses.as_chunks_mut().0.iter_mut().enumerate() {
        let mut vectors = eight(byte);
        swap_bits::<S, V, 1>(&mut vectors);
        *misses = vectors;
    }
    for first in 0..8 {
        let mut vectors = [present; 8];
        for (i, vector) in vectors.iter_mut().enumerate() {
            *vector = misses[first + 8 * i];
        }
        swap_bits::<S, V, 8>(&mut vectors);
        for (i, &vector) in vectors.iter().enumerate() {
            misses[first + 8 * i] = !vector & present;
        }
    }
}

/// Transposes squares of 8 by 8 fields, each `BITS` wide.
#[inline(always)]
fn swap_bits<S: Simd, V: SimdInt<S, Element = Word>, const BITS: usize>(eight: &mut [V; 8]) {
    swap_fields::<S, V, BITS, 1>(eight);
    swap_fields::<S, V, BITS, 2>(eight);
    swap_fields::<S, V, BITS, 4>(eight);
}

#[inline(always)]
fn swap_fields<S: Simd, V: SimdInt<S, Element = Word>, const BITS: usize, const DISTANCE: usize>(
    eight: &mut [V; 8],
) {
    let shift = (DISTANCE * BITS) as u32;
    let mask = Word::MAX / ((1 << shift) + 1);
    for pair in 0..4 {
        let low = pair + (pair & !(DISTANCE - 1));
        let moved = ((eight[low] >> shift) ^ eight[low + DISTANCE]) & mask;
        eight[low + DISTANCE] ^= moved;
        eight[low] ^= moved << shift;
    }
}
