//! For tests: random puzzles, and a naive way to solve them that shares nothing with the engines.

use crate::board::{Columns, Puzzle, Square};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use rand::seq::SliceRandom;
use rand::{RngExt, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;
use std::collections::HashSet;
use std::sync::Arc;

pub fn repeatable(cases: u32) -> ProptestConfig {
    ProptestConfig { cases, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() }
}

pub fn is_peaceful(columns: impl ExactSizeIterator<Item = usize>) -> bool {
    let (n, mut lines) = (columns.len(), HashSet::new());
    columns.enumerate().all(|(row, column)| {
        column < n
            && [(0, column), (1, row + column), (2, n + row - column)].iter().all(|&line| lines.insert(line))
    })
}

#[derive(Clone, Debug, Default)]
pub struct Example {
    pub n: usize,
    pub queens: Vec<Square>,
    pub blocked: Vec<Square>,
}

impl Example {
    /// A solution with `free` queens taken off, and each other square blocked with this chance.
    pub fn planted(n: usize, free: usize, blocking: f64, seed: u64) -> Self {
        let mut random = Xoshiro256PlusPlus::seed_from_u64(seed);
        let columns = crate::solve::scatter(n, seed, &Default::default()).unwrap().unwrap();
        let mut queens: Vec<_> = columns.iter().map(|&column| column as usize).enumerate().collect();
        queens.shuffle(&mut random);
        let taken_off = queens.split_off(n - free);
        let others = |&(row, own): &Square| (0..n).filter(move |&c| c != own).map(move |c| (row, c));
        let blocked = taken_off.iter().flat_map(others).filter(|_| random.random_bool(blocking)).collect();
        Self { n, queens, blocked }
    }

    pub fn puzzle(&self) -> Arc<Puzzle> {
        Arc::new(Puzzle::new(self.n, self.queens.clone(), self.blocked.clone()).unwrap())
    }

    pub fn is_solved_by(&self, columns: &[u16]) -> bool {
        let has = |&(row, column): &Square| usize::from(columns[row]) == column;
        columns.len() == self.n
            && is_peaceful(columns.iter().map(|&column| column.into()))
            && self.queens.iter().all(has)
            && !self.blocked.iter().any(has)
    }

    /// In order.
    pub fn solutions(&self) -> Vec<Columns> {
        let attack = |(a, b): Square, (c, d): Square| {
            (a, b) != (c, d) && (a == c || b == d || a.abs_diff(c) == b.abs_diff(d))
        };
        let mut partial = vec![Vec::new()];
        for row in 0..self.n {
            let allowed = |&square: &Square| {
                !self.blocked.contains(&square) && !self.queens.iter().any(|&queen| attack(queen, square))
            };
            let squares: Vec<_> = (0..self.n).map(|column| (row, column)).filter(allowed).collect();
            let mut longer = Vec::new();
            for above in &partial {
                let safe =
                    squares.iter().filter(|&&square| !above.iter().any(|&queen| attack(queen, square)));
                longer.extend(safe.map(|&square| [&above[..], &[square]].concat()));
            }
            partial = longer;
        }
        partial.iter().map(|queens| queens.iter().map(|&(_, column)| column as u16).collect()).collect()
    }
}

/// Small boards with anything on them, and larger ones with only a few rows to fill.
pub fn examples() -> impl Strategy<Value = Example> {
    let small = (1..=9usize).prop_flat_map(|n| {
        let squares = |most| prop::collection::btree_set((0..n, 0..n), 0..=most).prop_map(Vec::from_iter);
        (squares(n.min(2)), squares(n * n / 2)).prop_map(move |(queens, blocked)| Example {
            n,
            queens,
            blocked,
        })
    });
    let sizes = prop::sample::select(vec![12, 16, 31, 32, 33, 63, 64, 65, 128, 129]);
    let large = (sizes, 0..=12usize, 0.0..0.3, any::<u64>())
        .prop_map(|(n, free, blocking, seed)| Example::planted(n, free, blocking, seed));
    prop_oneof![2 => small, 1 => large]
}
