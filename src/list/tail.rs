//! Bitmask backtracking over the last few rows, with a partial solution in each lane of a vector.
//!
//! Each row has a pool of partial solutions that still have squares to try there. A sweep does
//!
//! ```text
//! queen = lowest bit of free
//! those with more free squares stay in the pool, packed together
//! those whose queen leaves a free square in the next row are added to that row's pool
//! ```
//!
//! with no branch on the data. The deepest pool that has a full batch goes first, which keeps them
//! all small. Solutions come out of order, as numbers that sort into order.

use super::rows::{Attacks, Row};
use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch};

/// A lane has a bit for each column.
pub const MAX_SIZE: usize = 32;

/// A path has five bits for each row's column, with the first row highest.
pub const MAX_ROWS: usize = 12;
const COLUMN_BITS: u32 = 5;

const BATCH: usize = 128;
const WIDEST_VECTOR: usize = 16;
const CAPACITY: usize = 2 * BATCH + WIDEST_VECTOR;

const FIELDS: usize = 6;
const FREE: usize = 0;
const PATH_HIGH: usize = 4;
const PATH_LOW: usize = 5;

/// The fields are: free squares, the three kinds of attack, and the two halves of the path so far.
#[derive(Clone)]
#[repr(C, align(64))]
struct Pool {
    fields: [[u32; CAPACITY]; FIELDS],
    len: usize,
}

pub struct Tail {
    simd: Level,
    rows: Vec<Row>,
    pools: Vec<Pool>,
    paths: Vec<u64>,
}

impl Tail {
    pub fn new(rows: &[Row], simd: Level) -> Self {
        let pools = vec![Pool { fields: [[0; CAPACITY]; FIELDS], len: 0 }; rows.len()];
        Self { simd, rows: rows.to_vec(), pools, paths: Vec::new() }
    }

    /// Every way to fill the rows, which must be the last, given the attacks on the free row above.
    pub fn complete(&mut self, above: Attacks) -> &mut [u64] {
        self.paths.clear();
        match self.rows.first() {
            None => self.paths.push(0),
            Some(row) => {
                let attacks = above.moved_to(row);
                let start = [attacks.free_in(row), attacks.columns, attacks.left, attacks.right, 0, 0];
                let pool = &mut self.pools[0];
                pool.fields.iter_mut().zip(start).for_each(|(field, value)| field[0] = value as u32);
                pool.len = usize::from(start[FREE] != 0);
                dispatch!(self.simd, simd => self.drain(simd));
            }
        }
        &mut self.paths
    }

    #[inline(always)]
    fn drain<S: Simd>(&mut self, simd: S) {
        // The pools above `top` are empty for good.
        let (mut top, mut depth) = (0, 0);
        while let Some((pool, below)) = self.pools[depth..].split_first_mut() {
            if pool.len >= BATCH || (depth == top && pool.len > 0) {
                match below.first_mut() {
                    Some(next) => {
                        sweep(simd, pool, next, &self.rows[depth + 1]);
                        depth += 1;
                    }
                    None => finish(pool, &mut self.paths),
                }
            } else if depth == top {
                top += 1;
                depth = top;
            } else {
                depth -= 1;
            }
        }
    }
}

/// Writes the columns of a path into their rows.
#[inline]
pub fn unpack(mut path: u64, rows: &[Row], columns: &mut [u16]) {
    for row in rows.iter().rev() {
        columns[row.number] = (path % (1 << COLUMN_BITS)) as u16;
        path >>= COLUMN_BITS;
    }
}

/// Places one more queen for each of the last `BATCH` entries. `next` holds less than a batch.
#[inline(always)]
fn sweep<S: Simd>(simd: S, pool: &mut Pool, next: &mut Pool, row: &Row) {
    let lanes = S::u32s::LEN;
    let (zero, open) = (S::u32s::splat(simd, 0), S::u32s::splat(simd, row.open as u32));
    let gap = S::u32s::splat(simd, row.gap);
    let (start, end) = (pool.len.saturating_sub(BATCH), pool.len);
    zero.store_slice(&mut pool.fields[FREE][end..end + lanes]);

    let (mut read, mut kept, mut added) = (start, start, next.len);
    while read < end {
        let mut entry = [zero; FIELDS];
        for (value, field) in entry.iter_mut().zip(&pool.fields) {
            *value = S::u32s::from_slice(simd, &field[read..read + lanes]);
        }
        read += lanes;
        let [free, columns, left, right, high, low] = entry;
        let queen = free & (zero - free);
        entry[FREE] = free ^ queen;
        kept += store::<S>(&mut pool.fields, kept, entry, entry[FREE].simd_eq(zero));

        // As a float, bit k has the exponent 127 + k.
        let exponent = queen.cast_signed().to_float::<S::f32s>().to_bits() >> 23;
        let column = (exponent + 1) & ((1 << COLUMN_BITS) - 1);
        let (high, low) = (high << COLUMN_BITS | low >> (32 - COLUMN_BITS), low << COLUMN_BITS | column);
        let (columns, left, right) = (columns | queen, (left | queen) << gap, (right | queen) >> gap);
        let below = open & !(columns | left | right);
        let dead = below.simd_eq(zero) | free.simd_eq(zero);
        added += store::<S>(&mut next.fields, added, [below, columns, left, right, high, low], dead);
    }
    (pool.len, next.len) = (kept, added);
}

/// Stores the lanes that are not `dead`, side by side, and says how many they are.
#[inline(always)]
fn store<S: Simd>(
    fields: &mut [[u32; CAPACITY]; FIELDS],
    at: usize,
    mut entry: [S::u32s; FIELDS],
    dead: S::mask32s,
) -> usize {
    let alive = !dead;
    // Packing them all before storing any lets the compiler look the shuffle up once.
    for value in &mut entry {
        // On Zen 4 and 5, AVX-512's zeroing form has a false dependency; elsewhere it is the cheaper.
        let merge = S::u32s::LEN == WIDEST_VECTOR;
        *value = if merge { value.compress_merge(alive, *value) } else { value.compress(alive) };
    }
    for (field, value) in fields.iter_mut().zip(entry) {
        value.store_slice(&mut field[at..at + S::u32s::LEN]);
    }
    alive.to_bitmask().count_ones() as usize
}

/// Only one column is left for the last row, so each entry there is one solution.
#[inline(always)]
fn finish(pool: &mut Pool, paths: &mut Vec<u64>) {
    let fields = &pool.fields;
    paths.extend((0..pool.len).map(|i| {
        let path = u64::from(fields[PATH_HIGH][i]) << 32 | u64::from(fields[PATH_LOW][i]);
        path << COLUMN_BITS | u64::from(fields[FREE][i].trailing_zeros())
    }));
    pool.len = 0;
}
