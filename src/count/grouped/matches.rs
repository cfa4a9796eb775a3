//! Turns the sparse kernel's bits into a sum of tallies.
//!
//! No branch on a bit could be predicted. So each step writes every item to a list, and keeps it
//! by moving the end of the list on. The `%` on an index only spares a bounds check.

use super::tally::Tally;
use crate::bits::POSITIONS;
use fearless_simd::prelude::*;
use fearless_simd::u16x8;

/// The most candidates at a time. They stay in the L1 cache.
pub const CANDIDATES: usize = 4096;
/// Candidates are tested in steps that give one word of results.
pub const STEP: usize = 64;

#[repr(align(64))]
pub struct Matches {
    /// For each candidate, the placements of an octet that it is at peace with.
    pub partners: [u8; CANDIDATES],
    /// A bit for each candidate that has any.
    pub nonzero: [u64; CANDIDATES / STEP + 1],
    positions: [u16; CANDIDATES + STEP],
}

impl Matches {
    pub const BLANK: Self = Self { partners: [0; _], nonzero: [0; _], positions: [0; _] };

    /// Adds `entries[rows[partner] + classes[candidate]]` for the first `length` candidates.
    /// At most 2¹² × 8 entries, each below 2³², cannot wrap the sum.
    #[inline(always)]
    pub fn add_up<S: Simd, T: Tally>(
        &mut self,
        simd: S,
        length: usize,
        classes: &[u16; CANDIDATES + STEP],
        rows: [u32; 8],
        entries: &[T],
    ) -> u64 {
        self.nonzero[length / STEP] &= (1 << (length % STEP)) - 1;
        let (mut found, mut first) = (0, u16x8::splat(simd, 0));
        for &word in &self.nonzero[..length.div_ceil(STEP)] {
            let (window, mut at) = (&mut self.positions[found % CANDIDATES..][..STEP], 0);
            for byte in word.to_le_bytes() {
                let positions = u16x8::load_array_ref(simd, &POSITIONS[usize::from(byte)]) + first;
                positions.store_slice(&mut window[at..at + 8]);
                at += byte.count_ones() as usize;
                first += 8;
            }
            found += word.count_ones() as usize;
        }

        // Each round takes one partner of every candidate that still has any.
        let mut sum = 0;
        while found > 0 {
            for i in 0..std::mem::take(&mut found).min(CANDIDATES) {
                let candidate = usize::from(self.positions[i]) % CANDIDATES;
                let partners = u32::from(self.partners[candidate]);
                let row = rows[partners.trailing_zeros() as usize % 8];
                sum += entries[(row + u32::from(classes[candidate])) as usize].into();
                let others = partners & (partners - 1);
                self.partners[candidate] = others as u8;
                self.positions[found % CANDIDATES] = candidate as u16;
                found += usize::from(others != 0);
            }
        }
        sum
    }
}
