//! The number of one colour's placements for each term of a block.
//!
//! Most tallies fit a byte, and bytes are fastest. No tally can wrap: additions saturate, and a
//! block with a saturated tally is done again with a wider type. The widest always suffices,
//! because a tallied colour has at most 8 queens in a quarter, and 8! × 8! < 2³² - 1.

use fearless_simd::prelude::*;
use fearless_simd::u8x16;

/// Rows of a table are padded to a multiple of this many entries, and moved in squares this wide.
pub const SIDE: usize = 16;

pub trait Tally: Copy + Default + Ord + Into<u64> {
    const SATURATED: Self;

    /// One tally for each byte of a vector.
    type Lanes<S: Simd>: Copy;

    fn zeros<S: Simd>(simd: S) -> Self::Lanes<S>;

    fn add<S: Simd>(lanes: &mut Self::Lanes<S>, counts: S::u8s);

    fn keep_greatest<S: Simd>(greatest: &mut Self::Lanes<S>, lanes: Self::Lanes<S>);

    fn lane<S: Simd>(lanes: &Self::Lanes<S>, lane: usize) -> Self;

    /// The square of every `step`-th of `rows` from lane `first` on, with lanes and rows swapped.
    #[inline(always)]
    fn transpose<S: Simd>(
        _simd: S,
        rows: &[Self::Lanes<S>],
        step: usize,
        first: usize,
    ) -> [[Self; SIDE]; SIDE] {
        std::array::from_fn(|lane| {
            std::array::from_fn(|row| Self::lane::<S>(&rows[row * step], first + lane))
        })
    }

    /// Sets `tallies` to zero, and says whether none of them was saturated.
    fn reset<S: Simd>(simd: S, tallies: &mut [Self::Lanes<S>]) -> bool {
        simd.vectorize(
            #[inline(always)]
            || {
                let mut greatest = Self::zeros(simd);
                for lanes in tallies {
                    Self::keep_greatest::<S>(&mut greatest, std::mem::replace(lanes, Self::zeros(simd)));
                }
                (0..S::u8s::LEN).all(|lane| Self::lane::<S>(&greatest, lane) < Self::SATURATED)
            },
        )
    }

    fn sum_of_products<S: Simd>(_simd: S, one: &[Self], other: &[Self]) -> u128 {
        one.iter().zip(other).map(|(&one, &other)| u128::from(one.into() * other.into())).sum()
    }
}

impl Tally for u8 {
    const SATURATED: Self = Self::MAX;

    type Lanes<S: Simd> = S::u8s;

    #[inline(always)]
    fn zeros<S: Simd>(simd: S) -> S::u8s {
        S::u8s::splat(simd, 0)
    }

    #[inline(always)]
    fn add<S: Simd>(lanes: &mut S::u8s, counts: S::u8s) {
        *lanes = lanes.saturating_add(counts);
    }

    #[inline(always)]
    fn keep_greatest<S: Simd>(greatest: &mut S::u8s, lanes: S::u8s) {
        *greatest = lanes.max(*greatest);
    }

    #[inline(always)]
    fn lane<S: Simd>(lanes: &S::u8s, lane: usize) -> Self {
        lanes[lane]
    }

    #[inline(always)]
    fn transpose<S: Simd>(simd: S, rows: &[S::u8s], step: usize, first: usize) -> [[Self; SIDE]; SIDE] {
        let mut square = [u8x16::splat(simd, 0); SIDE];
        for (row, line) in square.iter_mut().enumerate() {
            *line = u8x16::from_slice(simd, &rows[row * step].as_slice()[first..first + SIDE]);
        }
        // Each perfect shuffle rotates the 8 bits of an entry's position by one.
        for _ in 0..4 {
            let before = square;
            for i in 0..SIDE / 2 {
                (square[2 * i], square[2 * i + 1]) = before[i].interleave(before[i + SIDE / 2]);
            }
        }
        let mut entries = [[0; SIDE]; SIDE];
        for (entries, line) in entries.iter_mut().zip(square) {
            line.store_array(entries);
        }
        entries
    }

    fn sum_of_products<S: Simd>(simd: S, one: &[Self], other: &[Self]) -> u128 {
        simd.vectorize(
            #[inline(always)]
            || {
                // 2¹⁶ products of two bytes fit 32 bits.
                let mut total = 0;
                for (one, other) in one.chunks(1 << 16).zip(other.chunks(1 << 16)) {
                    total += u128::from(
                        one.iter()
                            .zip(other)
                            .map(|(&one, &other)| u32::from(one) * u32::from(other))
                            .sum::<u32>(),
                    );
                }
                total
            },
        )
    }
}

impl Tally for u16 {
    const SATURATED: Self = Self::MAX;

    type Lanes<S: Simd> = [S::u16s; 2];

    #[inline(always)]
    fn zeros<S: Simd>(simd: S) -> [S::u16s; 2] {
        [S::u16s::splat(simd, 0); 2]
    }

    #[inline(always)]
    fn add<S: Simd>(lanes: &mut [S::u16s; 2], counts: S::u8s) {
        let (low, high) = counts.widen();
        *lanes = [lanes[0].saturating_add(low), lanes[1].saturating_add(high)];
    }

    #[inline(always)]
    fn keep_greatest<S: Simd>(greatest: &mut [S::u16s; 2], lanes: [S::u16s; 2]) {
        *greatest = [greatest[0].max(lanes[0]), greatest[1].max(lanes[1])];
    }

    #[inline(always)]
    fn lane<S: Simd>(lanes: &[S::u16s; 2], lane: usize) -> Self {
        lanes[lane / S::u16s::LEN][lane % S::u16s::LEN]
    }
}

impl Tally for u32 {
    const SATURATED: Self = Self::MAX;

    type Lanes<S: Simd> = [S::u32s; 4];

    #[inline(always)]
    fn zeros<S: Simd>(simd: S) -> [S::u32s; 4] {
        [S::u32s::splat(simd, 0); 4]
    }

    #[inline(always)]
    fn add<S: Simd>(lanes: &mut [S::u32s; 4], counts: S::u8s) {
        let (low, high) = counts.widen();
        for (lanes, counts) in lanes.chunks_mut(2).zip([low.widen(), high.widen()]) {
            lanes[0] = lanes[0].saturating_add(counts.0);
            lanes[1] = lanes[1].saturating_add(counts.1);
        }
    }

    #[inline(always)]
    fn keep_greatest<S: Simd>(greatest: &mut [S::u32s; 4], lanes: [S::u32s; 4]) {
        for (greatest, lanes) in greatest.iter_mut().zip(lanes) {
            *greatest = lanes.max(*greatest);
        }
    }

    #[inline(always)]
    fn lane<S: Simd>(lanes: &[S::u32s; 4], lane: usize) -> Self {
        lanes[lane / S::u32s::LEN][lane % S::u32s::LEN]
    }
}
