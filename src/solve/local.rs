//! Local search for a puzzle, in the manner of min-conflicts (Minton and others, 1992).
//!
//! The queens on the board are always at peace. An empty row or column takes the open square that
//! the fewest of them attack, and those leave the board. It can find a solution, but never prove
//! that there is none.

use super::{Fuel, Random, below};
use crate::board::{Columns, Puzzle, Square};
use std::sync::Arc;

const NOBODY: u16 = u16::MAX;

/// One move in this many takes any open square, to get out of a rut.
const NOISE: usize = 50;

pub struct Local {
    puzzle: Arc<Puzzle>,
    random: Random,
    /// The row of the queen on each row, column and diagonal.
    holders: Vec<u16>,
    /// Where each row's queen is, or was last.
    columns: Columns,
    unplaced: usize,
    /// Every empty line, and some that have since been filled.
    waiting: Vec<usize>,
    is_waiting: Vec<bool>,
}

impl Local {
    pub fn new(puzzle: Arc<Puzzle>, random: Random) -> Self {
        let n = puzzle.n();
        let mut columns = puzzle.given().to_vec();
        puzzle.free_rows().iter().for_each(|&row| columns[row] = NOBODY);
        Self {
            random,
            holders: vec![NOBODY; 6 * n],
            columns,
            unplaced: puzzle.free_rows().len(),
            waiting: puzzle.free_lines().collect(),
            is_waiting: vec![true; 2 * n],
            puzzle,
        }
    }

    pub fn advance(&mut self, mut fuel: Fuel) -> Option<Columns> {
        while self.unplaced > 0 && fuel > 0 {
            let index = below(&mut self.random, self.waiting.len());
            let line = self.waiting[index];
            if self.holders[line] == NOBODY {
                if let Some(square) = self.least_attacked(line, &mut fuel) {
                    self.place(square);
                }
            } else {
                self.waiting.swap_remove(index);
                self.is_waiting[line] = false;
            }
        }
        (self.unplaced == 0).then(|| self.columns.clone())
    }

    fn lines_through(&self, (row, column): Square) -> [usize; 4] {
        let n = self.puzzle.n();
        [row, n + column, 2 * n + row + column, 5 * n + column - row]
    }

    fn least_attacked(&mut self, line: usize, fuel: &mut Fuel) -> Option<Square> {
        let puzzle = &*self.puzzle;
        let others = if line < puzzle.n() { puzzle.free_columns() } else { puzzle.free_rows() };
        let (before, after) = others.split_at(below(&mut self.random, others.len()));
        let careless = below(&mut self.random, NOISE) == 0;
        let (mut best, mut fewest, mut ties) = (None, usize::MAX, 0);
        for &other in after.iter().chain(before) {
            *fuel -= 5;
            let square = puzzle.crossing(line, other);
            // Going straight back counts as an attacker, or two queens would take turns for ever.
            let attackers = usize::from(usize::from(self.columns[square.0]) == square.1)
                + self.lines_through(square).iter().filter(|&&line| self.holders[line] != NOBODY).count();
            if attackers > fewest || !puzzle.is_open(square) {
                continue;
            }
            if attackers == 0 || careless {
                return Some(square);
            }
            ties = if attackers < fewest { 1 } else { ties + 1 };
            fewest = attackers;
            if below(&mut self.random, ties) == 0 {
                best = Some(square);
            }
        }
        best
    }

    fn place(&mut self, square: Square) {
        for line in self.lines_through(square) {
            if self.holders[line] != NOBODY {
                self.evict(self.holders[line].into());
            }
            self.holders[line] = square.0 as u16;
        }
        self.columns[square.0] = square.1 as u16;
        self.unplaced -= 1;
    }

    fn evict(&mut self, row: usize) {
        let lines = self.lines_through((row, self.columns[row].into()));
        lines.iter().for_each(|&line| self.holders[line] = NOBODY);
        for &line in &lines[..2] {
            if !std::mem::replace(&mut self.is_waiting[line], true) {
                self.waiting.push(line);
            }
        }
        self.unplaced += 1;
    }
}
