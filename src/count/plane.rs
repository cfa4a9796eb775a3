//! Placements turned on their side, so that one AND tests a whole vector of them.

use super::lines::members;
use super::tile::Diagonals;
use fearless_simd::prelude::*;

/// Eight placements for each byte of a vector. `misses[i]` has a placement's bit set if it is
/// present and does not use diagonal `i`, as `Diagonals` numbers them.
#[derive(Clone)]
pub struct Plane<S: Simd> {
    misses: [S::u8s; 64],
}

impl<S: Simd> Plane<S> {
    /// Each placement comes with its lane, and its bit in that lane.
    pub fn new(simd: S, placements: impl Iterator<Item = (usize, usize, Diagonals)>) -> Self {
        let mut misses = [S::u8s::splat(simd, 0); 64];
        let (octets, _) = misses.as_chunks_mut::<8>();
        placements.for_each(|(lane, bit, placement)| {
            for (octet, byte) in octets.iter_mut().zip((!placement).to_le_bytes()) {
                octet[bit][lane] = byte;
            }
        });
        // In each lane, transpose the 8 by 8 bits of each eight vectors.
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
        Self { misses }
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
    let mut diagonals = members(set);
    let first = direction + diagonals.next().unwrap_or(31);
    let mut missing = std::array::from_fn(|plane| planes[plane].misses[first % 64]);
    for diagonal in diagonals {
        for (missing, plane) in missing.iter_mut().zip(planes) {
            *missing &= plane.misses[(direction + diagonal) % 64];
        }
    }
    missing
}
