//! `attack_map`: one array of cells, each with a count of the queens that attack it.

use super::cells::{Cell, Cells};
use super::driver::{Method, Square};

pub struct AttackMap {
    n: usize,
    cells: Vec<Cell>,
    attackers: Cells<i32>,
}

impl AttackMap {
    /// Adds `change` along a queen's row, column and diagonals.
    #[inline(always)]
    fn mark(&mut self, queen: Cell, change: i32) {
        // The row has a loop of its own, so that the compiler can add to several cells at once.
        for [across, ..] in queen.lines(self.n) {
            self.attackers[across] += change;
        }
        for [_, down, falling, rising] in queen.lines(self.n) {
            self.attackers[down] += change;
            self.attackers[falling] += change;
            self.attackers[rising] += change;
        }
    }
}

impl Method for AttackMap {
    /// The number of the first cell to try.
    type Node = usize;
    type Choice = usize;

    fn new(n: usize) -> Self {
        Self { n, cells: Cell::all(n), attackers: Cells::filled(0) }
    }

    fn candidates(&self, start: usize) -> impl Iterator<Item = usize> + Clone + use<> {
        start..self.cells.len()
    }

    #[inline(always)]
    fn place(&mut self, _start: usize, _depth: usize, number: usize) -> Option<usize> {
        let cell = self.cells[number];
        if self.attackers[cell] > 0 {
            return None;
        }
        self.mark(cell, 1);
        Some(number + 1)
    }

    #[inline(always)]
    fn remove(&mut self, _depth: usize, number: usize) {
        self.mark(self.cells[number], -1);
    }

    fn square(&self, _depth: usize, number: usize) -> Square {
        self.cells[number].square()
    }
}
