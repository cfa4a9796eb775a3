//! Finds a crowded colour's few peaceful pairs one by one, and adds up the other colour's tallies.
//!
//! Both tiles are sorted into runs of placements with the same sums. Only a few pairs of runs
//! have no sum in common, and only they are tested for differences:
//!
//! ```text
//! for each run of the tile on the odd columns:
//!     candidates = every run of the other tile that misses its sums, end to end
//!     for each eight placements of the run:
//!         for each candidate, a vector at a time:
//!             peaceful = the AND, over each four differences, of a look-up in a 16-byte table
//!             for each bit of peaceful: total += the other colour's tally for that term
//! ```

use super::pieces::{Octet, Octets, PIECE, Pieces};
use super::plane;
use super::table::Table;
use super::tally::Tally;
use super::tile::SUMS;
use crate::error::Result;
use crate::job::Control;
use fearless_simd::prelude::*;
use fearless_simd::u8x16;

/// The most candidates at a time. They stay in the L1 cache.
const CANDIDATES: usize = 4096;
/// Candidates are tested in steps that give one word of results.
const STEP: usize = 64;

/// Memory that a thread keeps from one block to the next.
#[derive(Default)]
pub struct Scratch(Option<Box<Candidates>>);

#[repr(align(64))]
struct Candidates {
    differences: [[u8; CANDIDATES + STEP]; 4],
    classes: [u16; CANDIDATES + STEP],
}

impl Scratch {
    /// The sum of `table`'s entry for the term of each peaceful pair.
    pub fn total<S: Simd, T: Tally>(
        &mut self,
        simd: S,
        pieces: &Pieces<S>,
        octets: &Octets,
        table: &Table<T>,
        control: &Control,
    ) -> Result<u128> {
        let candidates =
            self.0.get_or_insert_with(|| Box::new(Candidates { differences: [[0; _]; _], classes: [0; _] }));
        simd.vectorize(
            #[inline(always)]
            || match pieces.n.div_ceil(4) {
                ..=5 => candidates.total::<S, T, 5>(simd, pieces, octets, table, control),
                6 => candidates.total::<S, T, 6>(simd, pieces, octets, table, control),
                _ => candidates.total::<S, T, 8>(simd, pieces, octets, table, control),
            },
        )
    }
}

impl Candidates {
    #[inline(always)]
    fn total<S: Simd, T: Tally, const NIBBLES: usize>(
        &mut self,
        simd: S,
        pieces: &Pieces<S>,
        octets: &Octets,
        table: &Table<T>,
        control: &Control,
    ) -> Result<u128> {
        let mut total = 0;
        let mut rest = &octets.octets[..];
        for &(sums, length) in &octets.runs {
            control.check()?;
            let run;
            (run, rest) = rest.split_at(length as usize);
            let mut length = 0;
            let (pieces, lengths, planes) =
                (&pieces.pieces[..], &pieces.lengths[..pieces.pieces.len()], &pieces.planes);
            let mut first = 0;
            for plane in planes {
                let [open] = plane::missing_all(plane, SUMS, sums);
                for &word in open.bitcast::<S::u64s>().as_slice() {
                    if length > CANDIDATES - 64 * PIECE {
                        total += self.join::<S, T, NIBBLES>(simd, length, run, table);
                        length = 0;
                    }
                    let mut word = word;
                    while word != 0 {
                        let i = first + word.trailing_zeros() as usize;
                        word &= word - 1;
                        let at = length % CANDIDATES;
                        for byte in 0..NIBBLES.div_ceil(2) {
                            self.differences[byte][at..at + PIECE]
                                .copy_from_slice(&pieces[i].differences[byte]);
                        }
                        self.classes[at..at + PIECE].copy_from_slice(&pieces[i].classes);
                        length += usize::from(lengths[i]);
                    }
                    first += 64;
                }
            }
            if length > 0 {
                total += self.join::<S, T, NIBBLES>(simd, length, run, table);
            }
        }
        Ok(total)
    }

    #[inline(always)]
    fn join<S: Simd, T: Tally, const NIBBLES: usize>(
        &self,
        simd: S,
        length: usize,
        run: &[Octet],
        table: &Table<T>,
    ) -> u128 {
        let entries = table.entries();
        let mut total = 0;
        for octet in run {
            // At most 2¹² × 8 tallies, each below 2³², cannot wrap this.
            let mut sum: u64 = 0;
            let mut misses = [S::u8s::splat(simd, 0); NIBBLES];
            for (misses, table) in misses.iter_mut().zip(&octet.misses) {
                *misses = S::u8s::block_splat(u8x16::load_array_ref(simd, table));
            }
            let rows = octet.classes.map(|class| u32::from(class) * table.stride as u32);
            for (step, classes) in
                self.classes.as_chunks::<STEP>().0[..length.div_ceil(STEP)].iter().enumerate()
            {
                let (mut peaceful, mut found) = ([0; STEP], 0);
                for (part, bytes) in peaceful.chunks_exact_mut(S::u8s::LEN).enumerate() {
                    let at = step * STEP + part * S::u8s::LEN;
                    let mut all = S::u8s::splat(simd, u8::MAX);
                    for nibble in 0..NIBBLES {
                        let bytes =
                            S::u8s::from_slice(simd, &self.differences[nibble / 2][at..at + S::u8s::LEN]);
                        all &= misses[nibble].swizzle_dyn_within_blocks(if nibble % 2 == 0 {
                            bytes & 15
                        } else {
                            bytes >> 4
                        });
                    }
                    all.store_slice(bytes);
                    found |= all.simd_eq(0).to_bitmask() << (part * S::u8s::LEN);
                }
                found = !found & u64::MAX >> ((step + 1) * STEP).saturating_sub(length);
                while found != 0 {
                    let candidate = found.trailing_zeros() as usize;
                    found &= found - 1;
                    let (mut partners, class) =
                        (u32::from(peaceful[candidate]), u32::from(classes[candidate]));
                    loop {
                        sum +=
                            entries[(rows[partners.trailing_zeros() as usize % 8] + class) as usize].into();
                        partners &= partners - 1;
                        if partners == 0 {
                            break;
                        }
                    }
                }
            }
            total += u128::from(sum);
        }
        total
    }
}
