//! Placements turned on their side, so that one AND tests a whole vector of them.

use super::tile::Diagonals;
use fearless_simd::prelude::*;

/// Eight placements for each byte of a vector. `misses[i]` has a placement's bit set if it is
/// present and does not use diagonal `i`, as `Diagonals` numbers them.
#[derive(Clone)]
pub struct Plane<S: Simd> {
    misses: [S::u8s; 64],
}

/// Where each direction's diagonals start in a `Diagonals`.
pub const SUMS: usize = 0;
pub const DIFFERENCES: usize = 32;

impl<S: Simd> Plane<S> {
    /// A plane of the placements that `fill` puts at any lane and at any of its eight bits.
    #[inline(always)]
    pub fn new(simd: S, placements: impl Iterator<Item = (usize, usize, Diagonals)>) -> Self {
        let mut misses = [S::u8s::splat(simd, 0); 64];
        let (octets, _) = misses.as_chunks_mut::<8>();
        for (lane, bit, placement) in placements {
            for (octet, byte) in octets.iter_mut().zip((!placement).to_le_bytes()) {
                octet[bit][lane] = byte;
            }
        }
        // In each lane, transpose the 8 by 8 bits of each eight vectors.
        for octet in octets {
            for (distance, mask) in [(1, 0x55), (2, 0x33), (4, 0x0f)] {
                for low in 0..8 {
                    if low & distance == 0 {
                        let moved = ((octet[low] >> distance as u32) ^ octet[low + distance]) & mask;
                        octet[low + distance] ^= moved;
                        octet[low] ^= moved << distance as u32;
                    }
                }
            }
        }
        Self { misses }
    }

    /// No board has a diagonal 31, so every placement misses it.
    #[inline(always)]
    pub fn present(&self) -> S::u8s {
        self.misses[31]
    }

    #[inline(always)]
    pub fn missing(&self, diagonal: usize) -> S::u8s {
        self.misses[diagonal % 64]
    }
}
