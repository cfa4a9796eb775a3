//! Placements turned on their side, so that one AND tests a whole vector of them.

use crate::bits::ones;
use crate::count::tile::Diagonals;
use fearless_simd::prelude::*;

/// Eight placements for each byte of a vector. `misses[i]` has a placement's bit set if it is
/// present and does not use diagonal `i`, as `Diagonals` numbers them.
#[derive(Clone)]
pub struct Plane<S: Simd> {
    misses: [S::u8s; 64],
}

impl<S: Simd> Plane<S> {
    pub fn empty(simd: S) -> Self {
        Self { misses: [S::u8s::splat(simd, 0); 64] }
    }

    /// Puts some placements in each lane of an empty plane, from bit `first` on. `turn` must follow.
    pub fn put<'a>(&mut self, first: usize, lanes: impl Iterator<Item = &'a [Diagonals]>) {
        let (octets, _) = self.misses.as_chunks_mut::<8>();
        for (lane, placements) in (0..S::u8s::LEN).zip(lanes) {
            for (bit, placement) in (first..8).zip(placements) {
                for (octet, byte) in octets.iter_mut().zip((!placement).to_le_bytes()) {
                    octet[bit][lane] = byte;
                }
            }
        }
    }

    /// In each lane, transposes the 8 by 8 bits of each eight vectors.
    pub fn turn(&mut self, simd: S) {
        let (octets, _) = self.misses.as_chunks_mut::<8>();
        simd.vectorize(
            #[inline(always)]
            || {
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
            },
        );
    }
}

/// In each plane, the placements that use none of a `set` of diagonals of one `direction`.
#[inline(always)]
pub fn missing_all<S: Simd, const PLANES: usize>(
    planes: &[Plane<S>; PLANES],
    direction: usize,
    set: u32,
) -> [S::u8s; PLANES] {
    // No board has a diagonal 31: every placement that is present misses it.
    let mut diagonals = ones(set);
    let first = direction + diagonals.next().unwrap_or(31);
    let mut missing = std::array::from_fn(|plane| planes[plane].misses[first % 64]);
    for diagonal in diagonals {
        for (missing, plane) in missing.iter_mut().zip(planes) {
            *missing &= plane.misses[(direction + diagonal) % 64];
        }
    }
    missing
}
