//! Sets of rows or of columns.

use crate::bits::ones;

/// Bit `i` stands for row or column `i`.
pub type Set = u32;

pub const DARK: usize = 0;
pub const LIGHT: usize = 1;
pub const EVEN: usize = 0;
pub const ODD: usize = 1;

/// The even (0) or odd (1) lines of a board.
pub fn of_parity(n: usize, parity: usize) -> Set {
    (0x5555_5555 << parity) & ((1 << n) - 1)
}

/// Every subset of `lines` with `size` members.
pub fn subsets(lines: Set, size: usize) -> Vec<Set> {
    let all = std::iter::successors(Some(lines), |&set| (set != 0).then(|| (set - 1) & lines));
    all.filter(|set| set.count_ones() as usize == size).collect()
}

/// The set as a mirror shows it on a board of size `n`.
pub fn reverse(set: Set, n: usize) -> Set {
    set.reverse_bits().unbounded_shr(32 - n as u32)
}

pub fn sum(set: Set) -> u32 {
    ones(set).map(|line| line as u32).sum()
}

pub fn sum_of_squares(set: Set) -> u32 {
    ones(set).map(|line| (line * line) as u32).sum()
}
