//! The tallies of the lanes kernel: a lane for each class of candidates, and a vector for each class of probes.
//!
//! The kernel waits for these more than for anything else. So they are bytes, which stay near the CPU,
//! and a vector moves into 16-bit *shorts* only when one of its bytes is half full.

use crate::error::Result;
use crate::job::Control;
use fearless_simd::prelude::*;
use fearless_simd::u16x8;

/// The most that a byte can gain at once, when it is just under half full.
pub const MOST_MATCHES: usize = 128;

/// Those of the even lanes, then those of the odd ones. They saturate.
type Shorts<S> = [<S as Simd>::u16s; 2];

pub struct Counters<S: Simd> {
    simd: S,
    /// Both are padded to whole eights.
    bytes: Vec<S::u8s>,
    shorts: Vec<Shorts<S>>,
    /// The finished tallies: a row for each lane.
    rows: Vec<[u16; 8]>,
}

/// Slices, so that a loop need not read their addresses again after each store.
pub struct Adder<'a, S: Simd> {
    bytes: &'a mut [S::u8s],
    shorts: &'a mut [Shorts<S>],
}

impl<S: Simd> Counters<S> {
    pub fn new(simd: S) -> Self {
        Self { simd, bytes: Vec::new(), shorts: Vec::new(), rows: Vec::new() }
    }

    /// Begins a batch, against `width` classes of probes.
    pub fn start(&mut self, width: usize, control: &Control) -> Result<()> {
        let padded = width.next_multiple_of(8);
        self.bytes.clear();
        self.shorts.clear();
        control.lengthen(&mut self.bytes, padded, S::u8s::splat(self.simd, 0))?;
        control.lengthen(&mut self.shorts, padded, [S::u16s::splat(self.simd, 0); 2])?;
        control.lengthen(&mut self.rows, padded / 8 * S::u8s::LEN, [0; 8])
    }

    #[inline(always)]
    pub fn adder(&mut self) -> Adder<'_, S> {
        Adder { shorts: &mut self.shorts[..self.bytes.len()], bytes: &mut self.bytes }
    }

    /// Makes the rows, and says whether every tally fitted.
    pub fn finish(&mut self) -> bool {
        let (simd, eights) = (self.simd, self.bytes.len() / 8);
        let (bytes, shorts) = (self.bytes.as_chunks::<8>().0, self.shorts.as_chunks::<8>().0);
        let rows = &mut self.rows[..];
        simd.vectorize(
            #[inline(always)]
            || {
                let mut greatest = S::u16s::splat(simd, 0);
                for (eight, (bytes, shorts)) in bytes.iter().zip(shorts).enumerate() {
                    let mut sums = *shorts;
                    for (sums, &bytes) in sums.iter_mut().zip(bytes) {
                        spill::<S>(bytes, sums);
                        greatest = greatest.max(sums[0]).max(sums[1]);
                    }
                    for block in 0..S::u8s::LEN / 8 {
                        let (parity, at) = (block % 2, block / 2 * 8);
                        let mut square = [u16x8::splat(simd, 0); 8];
                        for (line, sums) in square.iter_mut().zip(&sums) {
                            *line = u16x8::from_slice(simd, &sums[parity].as_slice()[at..at + 8]);
                        }
                        // Three perfect shuffles transpose it.
                        for _ in 0..3 {
                            let before = square;
                            for i in 0..4 {
                                (square[2 * i], square[2 * i + 1]) = before[i].interleave(before[i + 4]);
                            }
                        }
                        for (i, line) in square.iter().enumerate() {
                            line.store_array(&mut rows[(2 * (at + i) + parity) * eights + eight]);
                        }
                    }
                }
                greatest.reduce_max() < u16::MAX
            },
        )
    }

    /// Copies a lane's finished tallies, and returns their sum.
    pub fn read(&self, lane: usize, tallies: &mut [u32]) -> u32 {
        let row = self.rows[lane * self.bytes.len() / 8..].as_flattened();
        self.simd.vectorize(
            #[inline(always)]
            || {
                let mut sum = 0;
                for (tally, &short) in tallies.iter_mut().zip(row) {
                    *tally = short.into();
                    sum += *tally;
                }
                sum
            },
        )
    }
}

impl<S: Simd> Adder<'_, S> {
    #[inline(always)]
    pub fn add(&mut self, simd: S, class: u16, matches: S::u8s) {
        let bytes = &mut self.bytes[usize::from(class)];
        let mut sum = *bytes + matches;
        if sum.bitcast::<S::i8s>().simd_lt(0).any_true() {
            spill::<S>(sum, &mut self.shorts[usize::from(class)]);
            sum = S::u8s::splat(simd, 0);
        }
        *bytes = sum;
    }
}

#[inline(always)]
fn spill<S: Simd>(bytes: S::u8s, [even, odd]: &mut Shorts<S>) {
    let pairs: S::u16s = bytes.bitcast();
    *even = even.saturating_add(pairs & 0xff);
    *odd = odd.saturating_add(pairs >> 8);
}
