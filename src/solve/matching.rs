//! Whether every free row can have a column of its own, diagonals aside.
//!
//! Thirty rows confined to twenty-nine columns would keep backtracking busy for ever. A bipartite
//! matching, grown by augmenting paths, proves at once that they cannot be filled.

use super::{Fuel, SLICE};
use crate::board::{Puzzle, ones};
use crate::error::Result;
use crate::job::Control;

pub fn lines_can_pair_up(puzzle: &Puzzle, control: &Control) -> Result<bool> {
    let mut matching = Matching::new(puzzle);
    loop {
        control.check()?;
        if let Some(answer) = matching.advance(puzzle, SLICE) {
            return Ok(answer);
        }
    }
}

pub struct Matching {
    matched_rows: usize,
    row_of: Vec<Option<usize>>,
    column_of: Vec<Option<usize>>,
    /// The row from which the present path search reached each column.
    reached_from: Vec<usize>,
}

impl Matching {
    pub fn new(puzzle: &Puzzle) -> Self {
        let n = puzzle.n();
        Self { matched_rows: 0, row_of: vec![None; n], column_of: vec![None; n], reached_from: vec![0; n] }
    }

    /// The answer, or `None` if the fuel ran out first.
    pub fn advance(&mut self, puzzle: &Puzzle, mut fuel: Fuel) -> Option<bool> {
        while let Some(&row) = puzzle.free_rows().get(self.matched_rows) {
            if fuel <= 0 {
                return None;
            }
            let mut next = self.reach_spare_column(puzzle, row, &mut fuel);
            if next.is_none() {
                return Some(false);
            }
            while let Some(column) = next {
                let row = self.reached_from[column];
                self.row_of[column] = Some(row);
                next = self.column_of[row].replace(column);
            }
            self.matched_rows += 1;
        }
        Some(true)
    }

    fn reach_spare_column(&mut self, puzzle: &Puzzle, start: usize, fuel: &mut Fuel) -> Option<usize> {
        let mut seen = vec![0; puzzle.open_in_row(start).len()];
        let mut rows = vec![start];
        while let Some(row) = rows.pop() {
            *fuel -= 20 + seen.len() as Fuel;
            for (word, (seen, open)) in seen.iter_mut().zip(puzzle.open_in_row(row)).enumerate() {
                for column in ones(open & !*seen).map(|bit| 64 * word + bit) {
                    *fuel -= 3;
                    self.reached_from[column] = row;
                    match self.row_of[column] {
                        Some(holder) => rows.push(holder),
                        None => return Some(column),
                    }
                }
                *seen |= open;
            }
        }
        None
    }
}
