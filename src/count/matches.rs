//! Turns the sparse kernel's bits into a sum of tallies.
//!
//! No branch on a bit could be predicted. So each step writes every item to a list, and keeps it
//! by moving the end of the list on. The `%` on an index only spares a bounds check.

use super::tally::Tally;
use fearless_simd::prelude::*;
use fearless_simd::u16x8;

/// The most candidates at a time. They stay in the L1 cache.
pub const CANDIDATES: usize = 4096;
/// Candidates are tested in steps that give one word of results.
pub const STEP: usize = 64;

/// The positions of each byte's set bits.
static POSITIONS: [[u16; 8]; 256] = {
    let (mut table, mut entry) = ([[0; 8]; 256], 0);
    while entry < 256 * 8 {
        let (byte, bit): (usize, usize) = (entry / 8, entry % 8);
        if byte >> bit & 1 == 1 {
            table[byte][(byte % (1 << bit)).count_ones() as usize] = bit as u16;
        }
        entry += 1;
    }
    table
};

#[repr(align(64))]
pub struct Matches {
    /// For each candidate, the placements of an octet that it is at peace with.
    pub partners: [u8; CANDIDATES],
    /// A bit for each candidate that has any.
    pub nonzero: [u64; CANDIDATES / STEP + 1],
    positions: [u16; CANDIDATES + 8],
    /// A candidate's class above the byte of its partners that are still to be added.
    pending: [u32; CANDIDATES],
}

impl Matches {
    pub const BLANK: Self = Self { partners: [0; _], nonzero: [0; _], positions: [0; _], pending: [0; _] };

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
        for word in &self.nonzero[..length.div_ceil(STEP)] {
            for byte in word.to_le_bytes() {
                let positions = u16x8::load_array_ref(simd, &POSITIONS[usize::from(byte)]) + first;
                positions.store_slice(&mut self.positions[found % CANDIDATES..][..8]);
                found += byte.count_ones() as usize;
                first += 8;
            }
        }

        let entry = |partners: u32, class: u32| -> u64 {
            entries[(rows[partners.trailing_zeros() as usize % 8] + class) as usize].into()
        };
        let (mut sum, mut pending) = (0, 0);
        for &position in &self.positions[..found] {
            let candidate = usize::from(position) % CANDIDATES;
            let (partners, class) = (u32::from(self.partners[candidate]), u32::from(classes[candidate]));
            sum += entry(partners, class);
            let others = partners & (partners - 1);
            self.pending[pending % CANDIDATES] = class << 8 | others;
            pending += usize::from(others != 0);
        }
        while pending > 0 {
            for i in 0..std::mem::take(&mut pending) {
                let item = self.pending[i % CANDIDATES];
                sum += entry(item, item >> 8);
                let others = item & (item - 1);
                self.pending[pending % CANDIDATES] = others;
                pending += usize::from(others as u8 != 0);
            }
        }
        sum
    }
}
