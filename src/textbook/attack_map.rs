//! `attack_map`: one array of n² cells, each with a count of the queens that attack it.

use super::driver::{Method, Square};

pub struct AttackMap {
    n: usize,
    attackers: Vec<i32>,
}

impl AttackMap {
    /// Adds `change` along a queen's row, column and diagonals.
    fn mark(&mut self, Square { row, column }: Square, change: i32) {
        let (n, attackers) = (self.n, &mut self.attackers);
        for other in 0..n {
            attackers[row * n + other] += change;
            if other != row {
                let gap = other.abs_diff(row);
                let above_or_below = other * n + column;
                attackers[above_or_below] += change;
                if gap <= column {
                    attackers[above_or_below - gap] += change;
                }
                if column + gap < n {
                    attackers[above_or_below + gap] += change;
                }
            }
        }
    }
}

impl Method for AttackMap {
    /// The first cell to try.
    type Node = usize;
    type Choice = usize;

    fn new(n: usize) -> Self {
        Self { n, attackers: vec![0; n * n] }
    }

    fn candidates(&self, start: usize) -> impl Iterator<Item = usize> + use<> {
        start..self.attackers.len()
    }

    #[inline]
    fn place(&mut self, _start: usize, depth: usize, cell: usize) -> Option<usize> {
        if self.attackers[cell] > 0 {
            return None;
        }
        self.mark(self.square(depth, cell), 1);
        Some(cell + 1)
    }

    #[inline]
    fn remove(&mut self, depth: usize, cell: usize) {
        self.mark(self.square(depth, cell), -1);
    }

    fn square(&self, _depth: usize, cell: usize) -> Square {
        Square { row: cell / self.n, column: cell % self.n }
    }
}
