//! A crowded colour's two tiles, in the forms that the sparse kernel reads.

use super::cache::Footprint;
use super::groups::Groups;
use super::plane::Plane;
use crate::bits::ones;
use crate::count::tile::{self, Tile};
use crate::error::Result;
use crate::job::Control;
use fearless_simd::prelude::*;
use fearless_simd::u8x16;

pub const PIECE: usize = 16;

/// The diagonals on which a colour's two quarters can meet.
#[derive(Clone, Copy)]
pub struct Shared {
    n: usize,
    /// 1 if the first and last differences are corner squares, where no two queens can meet.
    corners: usize,
}

impl Shared {
    pub fn new(n: usize, colour: usize) -> Self {
        Self { n, corners: (n + colour) % 2 }
    }

    pub fn nibbles(self) -> usize {
        self.n.saturating_sub(1 + self.corners).div_ceil(4)
    }

    fn differences(self, tile: &Tile, position: u32) -> u32 {
        tile::differences(tile.placements[position as usize]) >> self.corners
    }
}

/// Sorted by the central diagonals first, groups that are candidates together lie together.
fn groups(tile: &Tile, n: usize, control: &Control) -> Result<Groups> {
    let rank = |sums, _| {
        let interleaved = |diagonal: usize| (4 * diagonal + 1).abs_diff(2 * n - 2) / 2;
        ones(sums).map(|diagonal| 1_u32 << (31 - interleaved(diagonal))).sum::<u32>()
    };
    Groups::new(tile, rank, control)
}

/// One tile, with each group cut into pieces of a fixed size.
pub struct Pieces<S: Simd> {
    pub pieces: Vec<Piece>,
    pub lengths: Vec<u8>,
    /// The sums of each piece.
    pub planes: Vec<[Plane<S>; 1]>,
    pub nibbles: usize,
}

#[repr(align(32))]
pub struct Piece {
    pub classes: [u16; PIECE],
    /// Byte by byte.
    pub differences: [[u8; PIECE]; 4],
}

impl<S: Simd> Pieces<S> {
    pub fn new(simd: S, tile: &Tile, shared: Shared, control: &Control) -> Result<Self> {
        let Groups { order, spans } = groups(tile, shared.n, control)?;
        let count: usize = spans.iter().map(|(_, span)| span.len().div_ceil(PIECE)).sum();
        let (mut pieces, mut lengths, mut piece_sums) = (Vec::with_capacity(count), Vec::new(), Vec::new());
        for (sums, span) in spans {
            control.check()?;
            for members in order[span].chunks(PIECE) {
                let mut piece = Piece { classes: [0; _], differences: [[0; _]; _] };
                for (at, &i) in (0..PIECE).zip(members) {
                    piece.classes[at] = tile.owners[i as usize];
                    let bytes = shared.differences(tile, i).to_le_bytes();
                    for (line, byte) in piece.differences.iter_mut().zip(bytes) {
                        line[at] = byte;
                    }
                }
                pieces.push(piece);
                lengths.push(members.len() as u8);
                piece_sums.push(u64::from(sums));
            }
        }
        let mut planes = vec![[Plane::empty(simd)]; count.div_ceil(8 * S::u8s::LEN)];
        for ([plane], sums) in planes.iter_mut().zip(piece_sums.chunks(8 * S::u8s::LEN)) {
            plane.put(0, sums.chunks(8));
            plane.turn(simd);
        }
        Ok(Self { pieces, lengths, planes, nibbles: shared.nibbles() })
    }
}

impl<S: Simd> Footprint for Pieces<S> {
    fn bytes(&self) -> usize {
        size_of_val(&self.pieces[..]) + size_of_val(&self.planes[..])
    }
}

/// The other tile, with each group cut into eights.
pub struct Octets {
    pub octets: Vec<Octet>,
    /// Each group's sums, and how many octets it has.
    pub groups: Vec<(u32, u32)>,
}

pub struct Octet {
    pub classes: [u16; 8],
    /// For each value of each nibble of a set of differences, the placements that miss it.
    pub misses: [[u8; 16]; 8],
}

impl Octets {
    pub fn new<S: Simd>(simd: S, tile: &Tile, shared: Shared, control: &Control) -> Result<Self> {
        let Groups { order, spans } = groups(tile, shared.n, control)?;
        let mut octets = Vec::with_capacity(spans.iter().map(|(_, span)| span.len().div_ceil(8)).sum());
        let apart: [_; 16] = std::array::from_fn(|one| {
            u8x16::from_fn(simd, |other| if one & other == 0 { u8::MAX } else { 0 })
        });
        simd.vectorize(
            #[inline(always)]
            || {
                for members in spans.iter().flat_map(|(_, span)| order[span.clone()].chunks(8)) {
                    control.check()?;
                    let (mut classes, mut misses) = ([0; 8], [u8x16::splat(simd, 0); 8]);
                    for (bit, &i) in members.iter().enumerate() {
                        classes[bit] = tile.owners[i as usize];
                        let set = shared.differences(tile, i);
                        let flag = u8x16::splat(simd, 1 << bit);
                        for (nibble, misses) in misses.iter_mut().enumerate() {
                            *misses |= flag & apart[(set >> (4 * nibble)) as usize & 15];
                        }
                    }
                    octets.push(Octet { classes, misses: misses.map(SimdBase::to_array) });
                }
                Result::Ok(())
            },
        )?;
        let groups = spans.into_iter().map(|(sums, span)| (sums, span.len().div_ceil(8) as u32)).collect();
        Ok(Self { octets, groups })
    }
}

impl Footprint for Octets {
    fn bytes(&self) -> usize {
        size_of_val(&self.octets[..]) + size_of_val(&self.groups[..])
    }
}
