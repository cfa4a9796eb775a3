//! Finds a crowded colour's few peaceful pairs one by one, and adds up the other colour's tallies.
//!
//! Both tiles are sorted into groups of placements with the same sums. Only a few pairs of groups
//! have no sum in common, and only they are tested for differences:
//!
//! ```text
//! for each group of one tile:
//!     candidates = every group of the other tile that misses its sums, end to end
//!     for each eight placements of the group:
//!         for each candidate, a vector at a time:
//!             peaceful = the AND, over each four differences, of a look-up in a 16-byte table
//!         for each bit of peaceful (in `matches.rs`): total += the other colour's tally for that term
//! ```

use super::matches::{CANDIDATES, Matches, STEP};
use super::pieces::{Octet, Octets, PIECE, Pieces};
use super::plane;
use super::tally::Tally;
use super::tally_table::TallyTable;
use crate::bits::ones;
use crate::count::tile::SUMS;
use crate::error::Result;
use crate::job::Control;
use fearless_simd::prelude::*;
use fearless_simd::u8x16;

/// Memory that a thread keeps from one block to the next.
#[derive(Default)]
pub struct Scratch(Option<Box<Candidates>>);

impl Scratch {
    /// The sum of `table`'s entry for the term of each peaceful pair.
    pub fn total<S: Simd, T: Tally>(
        &mut self,
        simd: S,
        pieces: &Pieces<S>,
        octets: &Octets,
        table: &TallyTable<T>,
        control: &Control,
    ) -> Result<u128> {
        let blank = || Candidates { differences: [[0; _]; _], classes: [0; _], matches: Matches::BLANK };
        let candidates = self.0.get_or_insert_with(|| Box::new(blank()));
        let total = match pieces.nibbles {
            ..=4 => Candidates::total::<S, T, 4>,
            5 => Candidates::total::<S, T, 5>,
            6 => Candidates::total::<S, T, 6>,
            _ => Candidates::total::<S, T, 8>,
        };
        total(candidates, simd, pieces, octets, table, control)
    }
}

/// Pieces end to end. A whole piece is always copied, and the next one writes over its padding.
#[repr(align(64))]
struct Candidates {
    differences: [[u8; CANDIDATES + STEP]; 4],
    classes: [u16; CANDIDATES + STEP],
    matches: Matches,
}

impl Candidates {
    /// The differences have `NIBBLES` times four bits at most.
    fn total<S: Simd, T: Tally, const NIBBLES: usize>(
        &mut self,
        simd: S,
        pieces: &Pieces<S>,
        octets: &Octets,
        table: &TallyTable<T>,
        control: &Control,
    ) -> Result<u128> {
        let (planes, lengths, pieces) =
            (&pieces.planes, &pieces.lengths[..pieces.pieces.len()], &pieces.pieces[..]);
        let (mut total, mut rest) = (0, &octets.octets[..]);
        simd.vectorize(
            #[inline(always)]
            || {
                for &(sums, octets) in &octets.groups {
                    control.check()?;
                    let group;
                    (group, rest) = rest.split_at(octets as usize);
                    let mut length = 0;
                    for (plane, first) in planes.iter().zip((0..).step_by(8 * S::u8s::LEN)) {
                        let [open] = plane::missing_all(plane, SUMS, sums);
                        let open: S::u64s = open.bitcast();
                        for word in ones(open.simd_ne(0).to_bitmask()) {
                            if length > CANDIDATES - 64 * PIECE {
                                total += self.join::<S, T, NIBBLES>(
                                    simd,
                                    std::mem::take(&mut length),
                                    group,
                                    table,
                                );
                            }
                            for i in ones(open[word % S::u64s::LEN]).map(|bit| first + 64 * word + bit) {
                                let at = length % CANDIDATES;
                                for byte in 0..NIBBLES.div_ceil(2) {
                                    self.differences[byte][at..at + PIECE]
                                        .copy_from_slice(&pieces[i].differences[byte]);
                                }
                                self.classes[at..at + PIECE].copy_from_slice(&pieces[i].classes);
                                length += usize::from(lengths[i]);
                            }
                        }
                    }
                    if length > 0 {
                        total += self.join::<S, T, NIBBLES>(simd, length, group, table);
                    }
                }
                Ok(total)
            },
        )
    }

    /// Tests a group against the first `length` candidates.
    #[inline(always)]
    fn join<S: Simd, T: Tally, const NIBBLES: usize>(
        &mut self,
        simd: S,
        length: usize,
        group: &[Octet],
        table: &TallyTable<T>,
    ) -> u128 {
        let (lanes, mut total) = (S::u8s::LEN, 0);
        for octet in group {
            let mut misses = [S::u8s::splat(simd, 0); NIBBLES];
            for (misses, table) in misses.iter_mut().zip(&octet.misses) {
                *misses = S::u8s::block_splat(u8x16::load_array_ref(simd, table));
            }
            for step in 0..length.div_ceil(STEP).min(CANDIDATES / STEP) {
                let mut empty = 0;
                for part in 0..STEP / lanes {
                    let at = step * STEP + part * lanes;
                    let mut peaceful = S::u8s::splat(simd, u8::MAX);
                    for (nibble, misses) in misses.iter().enumerate() {
                        let bytes = S::u8s::from_slice(simd, &self.differences[nibble / 2][at..at + lanes]);
                        let values = if nibble % 2 == 0 { bytes & 15 } else { bytes >> 4 };
                        peaceful &= misses.swizzle_dyn_within_blocks(values);
                    }
                    peaceful.store_slice(&mut self.matches.partners[at..at + lanes]);
                    empty |= peaceful.simd_eq(0).to_bitmask() << (part * lanes);
                }
                self.matches.nonzero[step] = !empty;
            }
            let rows = octet.classes.map(|class| u32::from(class) * table.stride as u32);
            total += u128::from(self.matches.add_up(simd, length, &self.classes, rows, table.entries()));
        }
        total
    }
}
