//! One colour's tallies for a block.

use super::tally::{SIDE, Tally};
use fearless_simd::Simd;

/// The widest band that this join takes.
pub const MOST_SETS: usize = 32;

/// A row for each class of the sliced tile, with an entry for each class of the probes.
#[derive(Default)]
pub struct TallyTable<T> {
    entries: Vec<T>,
    rows: usize,
    pub stride: usize,
}

impl<T: Tally> TallyTable<T> {
    /// Old entries stay, for the caller to write over.
    pub fn reshape(&mut self, rows: usize, columns: usize) {
        (self.rows, self.stride) = (rows, columns.next_multiple_of(SIDE));
        // The spare entries let a copy run past the end of the last row.
        self.entries.resize((rows * self.stride + MOST_SETS).max(self.entries.len()), T::default());
    }

    pub fn entries(&self) -> &[T] {
        &self.entries[..self.rows * self.stride]
    }

    /// Row `rows[lane]` gets that lane of every `step`-th vector of `tallies`.
    pub fn set_rows<S: Simd>(&mut self, simd: S, rows: &[usize], tallies: &[T::Lanes<S>], step: usize) {
        let (width, (chunks, _)) = (self.stride / SIDE, self.entries.as_chunks_mut());
        simd.vectorize(
            #[inline(always)]
            || {
                for (part, rows) in rows.chunks(SIDE).enumerate() {
                    // Lanes with no row write their zeros first, where the first lane then writes.
                    let mut starts = [rows[0] * width; SIDE];
                    for (start, row) in starts.iter_mut().zip(rows) {
                        *start = row * width;
                    }
                    for (square, tallies) in tallies.chunks(SIDE * step).enumerate() {
                        let entries = T::transpose(simd, tallies, step, part * SIDE);
                        for lane in (0..SIDE).rev() {
                            chunks[starts[lane] + square] = entries[lane];
                        }
                    }
                }
            },
        );
    }

    /// Takes the tallies of `source` in the other colour's order, in which the two row sets have
    /// changed places: `[i][j][k][l]` becomes `[k][j][i][l]`. The sizes are those of `i` to `l`.
    ///
    /// The padding of a row may hold anything. It is zero in the table that this one multiplies.
    pub fn swap_row_sets(&mut self, source: &Self, [is, js, ks, ls]: [usize; 4]) {
        self.reshape(ks * js, is * ls);
        if ls <= SIDE {
            self.copy::<SIDE>(source, [is, js, ks, ls])
        } else {
            self.copy::<MOST_SETS>(source, [is, js, ks, ls])
        }
    }

    /// Copies of a fixed `WIDTH` are faster; each writes over the excess of the one before.
    fn copy<const WIDTH: usize>(&mut self, source: &Self, [is, js, ks, ls]: [usize; 4]) {
        let (targets, sources, step) = (&mut self.entries[..], &source.entries[..], js * source.stride);
        for k in 0..ks {
            for j in 0..js {
                let (mut from, mut to) = (j * source.stride + k * ls, (k * js + j) * self.stride);
                for _ in 0..is {
                    // As `u32`, the ends cannot overflow, which halves the bounds checks.
                    let (from_here, to_here) = (from as u32 as usize, to as u32 as usize);
                    targets[to_here..to_here + WIDTH].copy_from_slice(&sources[from_here..from_here + WIDTH]);
                    from += step;
                    to += ls;
                }
            }
        }
    }
}
