//! The leaf kernel for frequent matches: a byte lane for each class of candidates, and a bit count.
//!
//! A plane holds up to eight candidates in each lane, so the fullest lane sets the number of planes.

use super::frame::{ABSENT, Frame, Word};
use super::leaf::Leaf;
use super::table::{MOST_PLANES, Table};
use crate::error::Result;
use crate::job::Control;
use fearless_simd::prelude::*;
use fearless_simd::u16x8;

/// A tally for each lane: those of the even lanes, then those of the odd ones. They saturate.
/// Aligned, so that they do not lie across two cache lines.
#[derive(Clone, Copy)]
#[repr(align(64))]
struct Shorts<S: Simd>([S::u16s; 2]);

pub struct Lanes<S: Simd> {
    simd: S,
    /// The candidates, each eight vectors with one more for every lane. `ABSENT` between visits.
    slots: Vec<Word>,
    /// For each class of the probes, padded to whole eights.
    shorts: Vec<Shorts<S>>,
    width: usize,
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
        Self { simd, slots: Vec::new(), shorts: Vec::new(), width: 0, effort: Effort::default() }
    }

    /// Begins a batch, against `width` classes of probes.
    pub fn start(&mut self, width: usize, longest_class: usize, control: &Control) -> Result<()> {
        self.width = width;
        self.shorts.clear();
        control.lengthen(
            &mut self.shorts,
            width.next_multiple_of(8),
            Shorts([S::u16s::splat(self.simd, 0); 2]),
        )?;
        control.lengthen(&mut self.slots, longest_class.next_multiple_of(8) * S::u8s::LEN, ABSENT)
    }

    /// The tag of a lane's candidates: the first of their slots.
    pub fn tag(lane: usize) -> usize {
        lane % 8 * S::u64s::LEN + lane / 8
    }

    /// The `candidates` come lane by lane.
    pub fn visit(&mut self, table: &mut Table, leaf: Leaf, candidates: &[Word], frame: Frame) {
        let (lanes, slots) = (S::u8s::LEN, &mut self.slots[..]);
        let (mut at, mut previous) = (0, usize::MAX);
        for &candidate in candidates {
            let first = frame.tag(candidate);
            at = std::hint::select_unpredictable(first == previous, at + lanes, first);
            previous = first;
            slots[at] = candidate;
        }
        let plane = 8 * lanes;
        let is_used = |slots: &&[Word]| slots[..lanes].iter().fold(ABSENT, |all, slot| all & slot) != ABSENT;
        let planes = slots.chunks_exact(plane).take_while(is_used).count();
        self.effort.steps += (leaf.probes.len() * (1 + 2 * planes)) as u64;
        self.effort.pairs += (leaf.probes.len() * candidates.len()) as u64;
        let passes = planes.div_ceil(MOST_PLANES);
        for pass in 0..passes {
            let slots = &mut self.slots[pass * planes / passes * plane..(pass + 1) * planes / passes * plane];
            let pass = match slots.len() / plane {
                1 => Self::pass::<1>,
                2 => Self::pass::<2>,
                3 => Self::pass::<3>,
                4 => Self::pass::<4>,
                5 => Self::pass::<5>,
                6 => Self::pass::<6>,
                7 => Self::pass::<7>,
                _ => Self::pass::<MOST_PLANES>,
            };
            pass(self.simd, table, leaf, slots, &mut self.shorts);
        }
    }

    /// A lane gains at most 8 matches from each plane, which fits its byte.
    fn pass<const PLANES: usize>(
        simd: S,
        table: &mut Table,
        leaf: Leaf,
        slots: &mut [Word],
        shorts: &mut [Shorts<S>],
    ) {
        simd.vectorize(
            #[inline(always)]
            || {
                let mut planes = table.planes();
                planes.fill::<S, S::u64s, PLANES, 8>(simd, leaf, slots);
                slots.fill(ABSENT);
                for probe in leaf.probes {
                    let mut matches = S::u8s::splat(simd, 0);
                    for plane in 0..PLANES {
                        let peaceful: S::u64s = planes.peaceful(simd, plane, probe);
                        matches += peaceful.bitcast::<S::u8s>().count_ones();
                    }
                    let matches: S::u16s = matches.bitcast();
                    let Shorts([even, odd]) = &mut shorts[usize::from(probe.class)];
                    *even = even.saturating_add(matches & 0xff);
                    *odd = odd.saturating_add(matches >> 8);
                }
            },
        );
    }

    /// Writes a row of `tallies` for each lane in use, and says whether every tally fitted its lane.
    pub fn finish(&mut self, tallies: &mut [u32]) -> bool {
        let (simd, width) = (self.simd, self.width);
        simd.vectorize(
            #[inline(always)]
            || {
                let mut greatest = u16x8::splat(simd, 0);
                for (first, eight) in (0..width).step_by(8).zip(self.shorts.as_chunks::<8>().0) {
                    for block in 0..S::u8s::LEN / 8 {
                        let (parity, at) = (block % 2, block / 2 * 8);
                        let mut square = [greatest; 8];
                        for (line, shorts) in square.iter_mut().zip(eight) {
                            *line = u16x8::from_slice(simd, &shorts.0[parity].as_slice()[at..at + 8]);
                            greatest = greatest.max(*line);
                        }
                        // Three perfect shuffles transpose it.
                        for _ in 0..3 {
                            let before = square;
                            for i in 0..4 {
                                (square[2 * i], square[2 * i + 1]) = before[i].interleave(before[i + 4]);
                            }
                        }
                        for (i, line) in square.iter().enumerate() {
                            let start = (2 * (at + i) + parity) * width;
                            let Some(row) = tallies.get_mut(start + first..start + width) else { break };
                            let line = line.to_array().map(u32::from);
                            match row.first_chunk_mut() {
                                Some(whole) => *whole = line,
                                None => row.copy_from_slice(&line[..row.len()]),
                            }
                        }
                    }
                }
                self.effort.matches += tallies.iter().map(|&tally| u64::from(tally)).sum::<u64>();
                greatest.reduce_max() < u16::MAX
            },
        )
    }
}
