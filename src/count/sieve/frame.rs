//! A placement in one word, with room beside its diagonals for a candidate's tag.

use crate::count::lines::DARK;
use crate::count::tile::{self, Diagonals};

/// From the lowest bit up: sums, differences, a candidate's tag, and the bit `NONE`.
pub type Word = u64;

/// A diagonal that no placement uses.
pub const NONE: u8 = 63;
/// Fills the places that hold no candidate. It uses every diagonal, so it is at peace with nothing.
pub const ABSENT: Word = Word::MAX;

/// Keeps the diagonals on which a colour's two quarters can meet: all but the corner squares.
#[derive(Clone, Copy)]
pub struct Frame {
    /// For each direction, 1 if its first diagonal is a corner.
    corners: [u32; 2],
    widths: [u32; 2],
    tag_shift: u32,
}

impl Frame {
    pub fn new(n: usize, colour: usize) -> Self {
        let corners = [u32::from(colour == DARK), (n + colour) as u32 % 2];
        let widths = corners.map(|corner| (n as u32).saturating_sub(1 + corner));
        Self { corners, widths, tag_shift: (widths[0] + widths[1]).max(u32::from(NONE) - 10) }
    }

    #[inline(always)]
    pub fn word(self, diagonals: Diagonals) -> Word {
        let keep =
            |set: u32, way: usize| Word::from(set >> self.corners[way] & ((1 << self.widths[way]) - 1));
        keep(tile::sums(diagonals), 0) | keep(tile::differences(diagonals), 1) << self.widths[0]
    }

    /// A candidate's *tag* says which class of the batch it belongs to.
    #[inline(always)]
    pub fn with_tag(self, word: Word, tag: usize) -> Word {
        word | (tag as Word) << self.tag_shift
    }

    #[inline(always)]
    pub fn tag(self, candidate: Word) -> usize {
        (candidate >> self.tag_shift) as usize
    }

    /// 64 at n = 30, and more below.
    pub fn most_classes(self) -> usize {
        1 << (u32::from(NONE) - self.tag_shift)
    }
}
