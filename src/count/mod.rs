//! The fast counter.

use crate::error::Result;
use crate::job::Control;
use fearless_simd::Level;

pub const MAX_SIZE: usize = 30;

/// What a count may use.
#[derive(Clone, Copy, Debug)]
pub struct Resources {
    pub threads: usize,
    pub simd: Level,
}

/// The number of solutions with row `r`'s queen on a column in the bits of `allowed[r]`.
pub fn count_puzzle(allowed: &[u32], _resources: Resources, control: &Control) -> Result<u128> {
    fn extend(rows: &[u32], used: [u32; 3], control: &Control) -> Result<u128> {
        let Some((row, rest)) = rows.split_first() else { return Ok(1) };
        control.check()?;
        let [columns, left, right] = used;
        let (mut free, mut total) = (row & !(columns | left | right), 0);
        while free != 0 {
            let bit = free & free.wrapping_neg();
            free ^= bit;
            total += extend(rest, [columns | bit, (left | bit) << 1, (right | bit) >> 1], control)?;
        }
        Ok(total)
    }
    extend(allowed, [0; 3], control)
}
