//! `bitmask`: row by row, with the attacked columns as bits, so it only visits free squares.

use super::driver::{Method, Square};

pub struct Bitmask {
    every_column: u32,
}

/// The squares of the next row that are attacked from straight above and along each diagonal.
#[derive(Clone, Copy, Default)]
pub struct Attacks {
    columns: u32,
    falling: u32,
    rising: u32,
}

impl Method for Bitmask {
    type Node = Attacks;
    /// One bit, for the column.
    type Choice = u32;

    fn new(n: usize) -> Self {
        Self { every_column: (1 << n) - 1 }
    }

    #[inline]
    fn candidates(&self, attacks: Attacks) -> impl Iterator<Item = u32> + Clone + use<> {
        let mut free = self.every_column & !(attacks.columns | attacks.falling | attacks.rising);
        std::iter::from_fn(move || {
            (free != 0).then(|| {
                let lowest = free & free.wrapping_neg();
                free &= free - 1;
                lowest
            })
        })
    }

    #[inline]
    fn place(&mut self, attacks: Attacks, _row: usize, bit: u32) -> Option<Attacks> {
        Some(Attacks {
            columns: attacks.columns | bit,
            falling: (attacks.falling | bit) << 1,
            rising: (attacks.rising | bit) >> 1,
        })
    }

    fn square(&self, row: usize, bit: u32) -> Square {
        Square { row, column: bit.trailing_zeros() as usize }
    }
}
