//! Where a leaf's candidates sit in the planes of the lanes kernel.
//!
//! A plane has eight seats in each lane, so the fullest lane would set the number of planes. But in the
//! last planes of a pass, a lane that has run out of candidates *lends* its seats to one that has too many.

use super::frame::{Frame, Word};
use super::table::MOST_PLANES;
use crate::bits::ones;
use fearless_simd::prelude::*;
use fearless_simd::{i64x8, u64x8};

const MOST_LANES: usize = 64;
/// So many words must follow the candidates. They are read, and then ignored.
pub const PADDING: usize = 8 * MOST_PLANES;

/// How many planes of a pass can be lent. With more, few lanes are free; with fewer, a loan is small.
pub const fn lent_planes(planes: usize) -> usize {
    [0, 0, 1, 2, 3, 3, 4, 5, 5][planes]
}

/// For each lane, the positions of the candidates that have had no seat yet.
pub struct Queues {
    starts: [u32; MOST_LANES],
    ends: [u32; MOST_LANES],
}

/// The seats in some planes that follow each other.
#[derive(Clone, Copy)]
pub struct Bench<S: Simd> {
    /// The position of each lane's first candidate.
    pub starts: [u32; MOST_LANES],
    /// How many candidates each lane has from there on, up to 255.
    pub lengths: S::u8s,
}

pub struct Seating<S: Simd> {
    pub planes: usize,
    /// The first planes, and those that can be lent.
    pub benches: [Bench<S>; 2],
    pub loans: Loans<S>,
}

#[derive(Clone, Copy)]
pub struct Loans<S: Simd> {
    /// For each lane that borrows, its lender.
    lenders: S::u8s,
    /// Masks of the lanes that borrow, and of those that do not lend.
    borrows: S::u8s,
    keeps: S::u8s,
}

/// A loan stays among so many lanes, which one instruction can shuffle.
const fn reach<S: Simd>() -> usize {
    if S::u8s::LEN == 64 { 64 } else { 16 }
}

#[inline(always)]
fn neighbourhoods<S: Simd>() -> impl Iterator<Item = u64> {
    (0..S::u8s::LEN).step_by(reach::<S>()).map(|first| u64::MAX >> (64 - reach::<S>()) << first)
}

/// The fewest planes that seat everyone, with the lanes that must then borrow and those that can lend.
/// If one pass is not enough, there are no loans yet. `longest` is in planes.
#[inline(always)]
fn next_pass<S: Simd>(lengths: S::u8s, longest: usize) -> (usize, [u64; 2]) {
    // So that the table of a pass stays in the L1 cache.
    let most = MOST_PLANES.min(256 / S::u8s::LEN);
    for planes in (1..=most).skip_while(|&planes| planes + lent_planes(planes) < longest) {
        let long = lengths.simd_gt(8 * planes as u8).to_bitmask();
        let short = lengths.simd_le(8 * (planes - lent_planes(planes)) as u8).to_bitmask();
        if neighbourhoods::<S>().all(|lanes| (long & lanes).count_ones() <= (short & lanes).count_ones()) {
            return (planes, [long, short]);
        }
    }
    ((longest / 2).clamp(most / 2, most), [0, 0])
}

impl<S: Simd> Loans<S> {
    /// Moves the matches of lent seats to the lanes that borrowed them.
    #[inline(always)]
    pub fn settle(self, matches: S::u8s) -> S::u8s {
        let borrowed = match reach::<S>() {
            16 => matches.swizzle_dyn_within_blocks(self.lenders),
            _ => matches.swizzle_dyn(self.lenders),
        };
        (matches & self.keeps) + (borrowed & self.borrows)
    }
}

impl Queues {
    /// The first `count` words are the candidates, in the order of their lanes.
    #[inline(always)]
    pub fn new<S: Simd>(simd: S, words: &[Word], count: usize, frame: Frame) -> Self {
        // Every eighth candidate shows roughly where the lanes end, and one comparison shows exactly where.
        let mut ends = [0; MOST_LANES];
        for at in (0..count).step_by(8) {
            ends[frame.tag(words[at]) % MOST_LANES] = at as u32;
        }
        let mut near = 0;
        for (lane, end) in ends[..S::u8s::LEN].iter_mut().enumerate() {
            near = near.max(*end);
            let eight = u64x8::from_slice(simd, &words[near as usize..][..8]);
            let last = frame.with_tag(0, lane + 1) - 1;
            let later = eight.bitcast::<i64x8<S>>().simd_gt(last as i64).to_bitmask();
            *end = (near + (later | 1 << 8).trailing_zeros()).min(count as u32);
        }
        let mut starts = [0; MOST_LANES];
        starts[1..].copy_from_slice(&ends[..MOST_LANES - 1]);
        Self { starts, ends }
    }

    /// Seats as many as one pass can take, or gives `None` if nobody is left.
    #[inline(always)]
    pub fn seat<S: Simd>(&mut self, simd: S) -> Option<Seating<S>> {
        let own = self.bench(simd);
        let (planes, [long, short]) = match own.lengths.reduce_max() {
            0 => return None,
            longest => next_pass::<S>(own.lengths, usize::from(longest).div_ceil(8)),
        };
        self.skip::<S>(planes - lent_planes(planes));
        let mut lent = self.bench(simd);
        self.skip::<S>(lent_planes(planes));
        let zero = S::u8s::splat(simd, 0);
        let mut loans = Loans::<S> { lenders: zero, borrows: zero, keeps: !zero };
        for neighbours in neighbourhoods::<S>() {
            for (borrower, lender) in ones(long & neighbours).zip(ones(short & neighbours)) {
                lent.starts[lender] = self.starts[borrower];
                lent.lengths[lender] = (self.ends[borrower] - self.starts[borrower]) as u8;
                self.starts[borrower] = self.ends[borrower];
                loans.lenders[borrower] = (lender % reach::<S>()) as u8;
                (loans.borrows[borrower], loans.keeps[lender]) = (u8::MAX, 0);
            }
        }
        Some(Seating { planes, benches: [own, lent], loans })
    }

    #[inline(always)]
    fn bench<S: Simd>(&self, simd: S) -> Bench<S> {
        let mut lengths = [0; MOST_LANES];
        for (lane, length) in lengths[..S::u8s::LEN].iter_mut().enumerate() {
            *length = (self.ends[lane] - self.starts[lane]).min(255) as u8;
        }
        Bench { starts: self.starts, lengths: S::u8s::from_slice(simd, &lengths[..S::u8s::LEN]) }
    }

    #[inline(always)]
    fn skip<S: Simd>(&mut self, planes: usize) {
        for lane in 0..S::u8s::LEN {
            self.starts[lane] = self.ends[lane].min(self.starts[lane] + 8 * planes as u32);
        }
    }
}
