//! The leaf kernel for frequent matches: a byte lane for each class of candidates, and a bit count.
//!
//! `seats` puts the candidates in planes, and `counters` holds the tallies.

use super::counters::{Adder, Counters, MOST_MATCHES};
use super::frame::{Frame, Word};
use super::leaf::{Leaf, Probe};
use super::seats::{Bench, Loans, Queues, lent_planes};
use super::table::{MOST_PLANES, Misses, Planes, Table, slice};
use fearless_simd::prelude::*;
use fearless_simd::u8x16;

pub struct Lanes<S: Simd> {
    simd: S,
    misses: Box<[Misses<S::u64s>; MOST_PLANES]>,
    pub counters: Counters<S>,
    pub effort: Effort,
}

/// What the kernel has done so far.
#[derive(Default)]
pub struct Effort {
    /// One for each probe at each visit, and two more for each plane that it was tested with.
    steps: u64,
    pairs: u64,
    matches: u64,
}

impl Effort {
    /// Whether the packed kernel would have been faster. The costs were measured with AVX2.
    pub fn packing_pays<S: Simd>(&self) -> bool {
        const PAIRS_PER_STEP: u64 = 90;
        const STEPS_PER_MATCH: f64 = 2.3;
        let step = S::u8s::LEN as f64 / if crate::simd::counts_bits_in_bytes::<S>() { 64.0 } else { 32.0 };
        (self.pairs / PAIRS_PER_STEP) as f64 + STEPS_PER_MATCH * (self.matches as f64)
            < step * self.steps as f64
    }
}

impl<S: Simd> Lanes<S> {
    pub fn new(simd: S) -> Self {
        let misses = Box::new([[S::u64s::splat(simd, 0); 64]; MOST_PLANES]);
        Self { simd, misses, counters: Counters::new(simd), effort: Effort::default() }
    }

    /// Copies a lane's tallies, once the `counters` have finished a batch.
    pub fn read(&mut self, lane: usize, tallies: &mut [u32]) {
        self.effort.matches += u64::from(self.counters.read(lane, tallies));
    }

    /// The first `count` words are the candidates, lane by lane.
    pub fn visit(&mut self, table: &mut Table, leaf: Leaf, words: &[Word], count: usize, frame: Frame) {
        let simd = self.simd;
        self.effort.pairs += (leaf.probes.len() * count) as u64;
        simd.vectorize(
            #[inline(always)]
            || {
                let mut queues = Queues::new(simd, words, count, frame);
                while let Some(seating) = queues.seat(simd) {
                    let own = seating.planes - lent_planes(seating.planes);
                    for (plane, misses) in self.misses[..seating.planes].iter_mut().enumerate() {
                        let (bench, plane) = plane.checked_sub(own).map_or((0, plane), |plane| (1, plane));
                        gather(simd, &seating.benches[bench], 8 * plane, words, misses);
                    }
                    let pass = match seating.planes {
                        1 => Self::pass::<1>,
                        2 => Self::pass::<2>,
                        3 => Self::pass::<3>,
                        4 => Self::pass::<4>,
                        5 => Self::pass::<5>,
                        6 => Self::pass::<6>,
                        7 => Self::pass::<7>,
                        _ => Self::pass::<MOST_PLANES>,
                    };
                    pass(self, table, leaf, seating.loans);
                    self.effort.steps += (leaf.probes.len() * (1 + 2 * seating.planes)) as u64;
                }
            },
        );
    }

    #[inline(never)]
    fn pass<const PLANES: usize>(&mut self, table: &mut Table, leaf: Leaf, loans: Loans<S>) {
        let simd = self.simd;
        simd.vectorize(
            #[inline(always)]
            move || {
                let (mut planes, adder) = (table.planes(), self.counters.adder());
                planes.fill::<S, S::u64s, PLANES>(leaf, self.misses.first_chunk().expect("at most all"));
                match leaf.brief {
                    true => probe::<S, PLANES, true>(simd, &planes, leaf.probes, loans, adder),
                    false => probe::<S, PLANES, false>(simd, &planes, leaf.probes, loans, adder),
                }
            },
        );
    }
}

#[inline(always)]
fn probe<S: Simd, const PLANES: usize, const BRIEF: bool>(
    simd: S,
    planes: &Planes,
    probes: &[Probe],
    loans: Loans<S>,
    mut adder: Adder<S>,
) {
    // A lane gains at most 8 matches from each plane, and as many from each that it borrows.
    const { assert!(8 * (PLANES + lent_planes(PLANES)) <= MOST_MATCHES) };
    for probe in probes {
        let mut matches = S::u8s::splat(simd, 0);
        for plane in (0..PLANES).rev() {
            let peaceful: S::u64s = planes.peaceful(simd, plane, probe, BRIEF);
            matches += peaceful.bitcast::<S::u8s>().count_ones();
            if plane + lent_planes(PLANES) == PLANES {
                matches = loans.settle(matches);
            }
        }
        adder.add(simd, probe.class, matches);
    }
}

/// Makes one plane from eight seats of each lane, beginning at seat `first` of the `bench`.
#[inline(always)]
fn gather<S: Simd>(simd: S, bench: &Bench<S>, first: usize, words: &[Word], misses: &mut Misses<S::u64s>) {
    let (width, words) = (S::u64s::LEN, &words[first..]);
    let low_bits = u8x16::load_array(simd, [0, 1, 3, 7, 15, 31, 63, 127, 255, 0, 0, 0, 0, 0, 0, 0]);
    let taken = bench.lengths.saturating_sub(first as u8).min(8);
    let present: S::u64s = S::u8s::block_splat(low_bits).swizzle_dyn_within_blocks(taken).bitcast();
    slice(
        #[inline(always)]
        |byte| {
            // Each word of a vector must come from another lane, so perfect shuffles transpose the words.
            let mut eight = [present; 8];
            for word in 0..width {
                let seats = &words[bench.starts[8 * word + byte] as usize..][..8];
                for (square, seats) in seats.chunks_exact(width).enumerate() {
                    eight[square * width + word] = S::u64s::from_slice(simd, seats);
                }
            }
            for _ in 0..width.ilog2() {
                let before = eight;
                for pair in 0..4 {
                    let one = pair + pair / (width / 2) * (width / 2);
                    (eight[2 * pair], eight[2 * pair + 1]) = before[one].interleave(before[one + width / 2]);
                }
            }
            eight
        },
        present,
        misses,
    );
}
