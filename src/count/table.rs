//! A colour's tallies for a block, and the product of the two colours.

use super::tally::{SIDE, Tally};
use fearless_simd::prelude::*;
use fearless_simd::{u8x16, u16x8, u32x4};

/// A row for each class of the odd columns' tile, with an entry for each class of the even columns'.
#[derive(Default)]
pub struct Table<T> {
    pub entries: Vec<T>,
    pub stride: usize,
}

impl<T: Tally> Table<T> {
    /// Old entries stay: the kernel writes every row.
    pub fn reshape(&mut self, rows: usize, columns: usize) {
        self.stride = columns.next_multiple_of(SIDE);
        // The spare entries let a vector be loaded from the end of the last row.
        let length = rows * self.stride + SIDE;
        self.entries.resize(length.max(self.entries.len()), T::default());
    }

    pub fn row(&mut self, row: usize) -> &mut [T] {
        &mut self.entries[row * self.stride..][..self.stride]
    }
}

/// How many sets a block's bands have. The first colour's table is indexed
/// `[other_rows][odd_columns][rows][even_columns]`; the second's has the two kinds of row swapped.
#[derive(Clone, Copy)]
pub struct Shape {
    pub rows: usize,
    pub other_rows: usize,
    pub even_columns: usize,
    pub odd_columns: usize,
}

/// The sum over a block's terms of one colour's tally times the other's.
#[inline(always)]
pub fn product<S: Simd>(simd: S, first: &Table<u8>, second: &Table<u8>, shape: Shape) -> u128 {
    let Shape { rows, other_rows, even_columns, odd_columns } = shape;
    let mut total = 0;
    for start in (0..even_columns).step_by(SIDE) {
        let wanted = u8x16::from_fn(simd, |i| if start + i < even_columns { u8::MAX } else { 0 });
        for column in 0..odd_columns {
            // A lane gets 4 products from each of at most 32 × 32 steps: below 2²⁸ in all.
            let mut sums = u32x4::splat(simd, 0);
            for other in 0..other_rows {
                let mut i = (other * odd_columns + column) * first.stride + start;
                let mut j = column * second.stride + other * even_columns + start;
                for _ in 0..rows {
                    let one = u8x16::from_slice(simd, &first.entries[i..i + SIDE]) & wanted;
                    let (low, high): (u16x8<S>, _) =
                        one.widening_mul(u8x16::from_slice(simd, &second.entries[j..j + SIDE]));
                    sums += low.pairwise_widening_add() + high.pairwise_widening_add();
                    i += even_columns;
                    j += odd_columns * second.stride;
                }
            }
            total += u128::from(sums.reduce_sum());
        }
    }
    total
}
