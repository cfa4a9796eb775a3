//! A random solution of an empty board in linear time, after Sosič and Gu (1994).
//!
//! The unused columns are a shuffled deck, dealt round and round. Each row in turn takes the first
//! that is not attacked, after about three tries. The last few rows find none, and trade columns with
//! rows that are already placed.

use super::{Random, below};
use crate::board::Diagonals;
use crate::error::Result;
use crate::job::Control;
use rand::SeedableRng;
use std::hint::black_box;

/// The column of each row's queen, or `None` for the two sizes that have no solution.
pub fn scatter(n: usize, seed: u64, control: &Control) -> Result<Option<Vec<i32>>> {
    if n == 2 || n == 3 {
        return Ok(None);
    }
    let mut random = Random::seed_from_u64(seed);
    loop {
        let mut board =
            Permutation { columns: deck(n, &mut random, control)?, placed: 0, diagonals: Diagonals::new(n)? };
        board.deal(control)?;
        while board.placed < n && board.trade(&mut random) {}
        if board.placed == n {
            return Ok(Some(board.columns));
        }
    }
}

/// The numbers below `n`, mixed. A full shuffle of millions would miss the cache at every step, so
/// they are spread out by a stride of the golden ratio, and shuffled a block at a time.
fn deck(n: usize, random: &mut Random, control: &Control) -> Result<Vec<i32>> {
    const BLOCK: usize = 4096;
    let stride = (n * 144 / 233..).find(|&stride| coprime(stride, n)).unwrap_or(1);
    let (mut deck, mut next) = (Vec::new(), below(random, n));
    deck.try_reserve_exact(n)?;
    for start in (0..n).step_by(BLOCK) {
        control.check()?;
        for last in start..n.min(start + BLOCK) {
            deck.push(next as i32);
            deck.swap(last, start + below(random, last + 1 - start));
            next = (next + stride).checked_sub(n).unwrap_or(next + stride);
        }
    }
    Ok(deck)
}

fn coprime(mut a: usize, mut b: usize) -> bool {
    while b != 0 {
        (a, b) = (b, a % b);
    }
    a == 1
}

/// A column for every row. The first `placed` rows have queens, and those are at peace.
struct Permutation {
    columns: Vec<i32>,
    placed: usize,
    diagonals: Diagonals,
}

impl Permutation {
    /// Places rows until one has no safe column left.
    fn deal(&mut self, control: &Control) -> Result<()> {
        const HAND: usize = 32;
        let n = self.columns.len();
        loop {
            let round_start = self.placed;
            for start in (round_start..n).step_by(HAND) {
                control.check()?;
                let (hand, mut row) = (start..n.min(start + HAND), self.placed);
                // Safe Rust has no prefetch, but loads that nothing waits for overlap their misses too.
                let columns = self.columns[hand.clone()].iter();
                black_box(columns.filter(|&&column| self.diagonals.attack((row, column as usize))).count());
                for card in hand {
                    let square = (row, self.columns[card] as usize);
                    if !self.diagonals.attack(square) {
                        self.columns.swap(row, card);
                        self.diagonals.flip(square);
                        row += 1;
                    }
                }
                self.placed = row;
            }
            if self.placed == round_start {
                return Ok(());
            }
        }
    }

    /// Places the next row on the column of an earlier row, which moves to an unused column.
    fn trade(&mut self, random: &mut Random) -> bool {
        const PATIENCE: usize = 100_000;
        let (n, row) = (self.columns.len(), self.placed);
        for _ in 0..PATIENCE.min(8 * n) {
            self.columns.swap(row, row + below(random, n - row));
            let unused = self.columns[row] as usize;
            if !self.diagonals.attack((row, unused)) {
                self.diagonals.flip((row, unused));
                self.placed += 1;
                return true;
            }
            let other = below(random, row);
            let used = self.columns[other] as usize;
            // The two new squares share a diagonal only if the two old ones did.
            if !self.diagonals.attack((row, used))
                && !self.diagonals.attack((other, unused))
                && row - other != used.abs_diff(unused)
            {
                for square in [(other, used), (other, unused), (row, used)] {
                    self.diagonals.flip(square);
                }
                self.columns.swap(row, other);
                self.placed += 1;
                return true;
            }
        }
        false
    }
}
