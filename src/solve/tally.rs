//! A position for a puzzle of any size: a count of the free squares in each empty row and column.
//!
//! Placing a queen and taking it off each take time in proportion to the number of empty rows.

use super::Fuel;
use super::tree::Position;
use crate::board::{Diagonals, Puzzle, Square};
use crate::error::Result;
use std::sync::Arc;

#[derive(Clone)]
pub struct Tally {
    puzzle: Arc<Puzzle>,
    rows: Empty,
    columns: Empty,
    diagonals: Diagonals,
    free_counts: Vec<u16>,
    queens: Vec<Square>,
}

/// The empty rows, or columns. Restoring the last one removed also restores the order.
#[derive(Clone)]
struct Empty {
    members: Vec<usize>,
    /// Where each is in `members`, or was when it was removed.
    places: Vec<usize>,
}

impl Empty {
    fn new(n: usize, members: &[usize]) -> Self {
        let mut places = vec![usize::MAX; n];
        members.iter().enumerate().for_each(|(place, &member)| places[member] = place);
        Self { members: members.to_vec(), places }
    }

    fn has(&self, member: usize) -> bool {
        self.places.get(member).and_then(|&place| self.members.get(place)) == Some(&member)
    }

    fn remove(&mut self, member: usize) {
        let place = self.places[member];
        self.members.swap_remove(place);
        if let Some(&moved) = self.members.get(place) {
            self.places[moved] = place;
        }
    }

    fn restore(&mut self, member: usize) {
        let (place, last) = (self.places[member], self.members.len());
        self.members.push(member);
        self.members.swap(place, last);
        self.places[self.members[last]] = last;
    }
}

impl Tally {
    pub fn new(puzzle: Arc<Puzzle>) -> Result<Self> {
        let n = puzzle.n();
        Ok(Self {
            rows: Empty::new(n, puzzle.free_rows()),
            columns: Empty::new(n, puzzle.free_columns()),
            diagonals: Diagonals::new(n)?,
            free_counts: puzzle.open_counts().to_vec(),
            queens: Vec::new(),
            puzzle,
        })
    }

    /// Adds `change` to the counts for each free square that a queen here attacks. The queen's row
    /// and column are out of the empty sets, and its diagonals are not marked.
    fn recount(&mut self, (row, column): Square, change: i16) {
        let mut count = |square: Square| {
            if !self.diagonals.attack(square) && self.puzzle.is_open(square) {
                for line in [square.0, self.puzzle.n() + square.1] {
                    self.free_counts[line] = self.free_counts[line].wrapping_add_signed(change);
                }
            }
        };
        self.columns.members.iter().for_each(|&other| count((row, other)));
        for &other in &self.rows.members {
            count((other, column));
            let gap = other.abs_diff(row);
            for side in [column + gap, column.wrapping_sub(gap)] {
                if self.columns.has(side) {
                    count((other, side));
                }
            }
        }
    }
}

impl Position for Tally {
    type Move = Square;

    fn unplaced(&self) -> usize {
        self.rows.members.len()
    }

    fn tightest(&self) -> (usize, usize) {
        let columns = self.columns.members.iter().map(|column| self.puzzle.n() + column);
        let lines = self.rows.members.iter().copied().chain(columns);
        lines
            .map(|line| (line, self.free_counts[line].into()))
            .min_by_key(|&(_, count)| count)
            .unwrap_or((0, 0))
    }

    fn moves(&self, line: usize) -> impl Iterator<Item = Square> {
        let others = if line < self.puzzle.n() { &self.columns } else { &self.rows };
        let squares = others.members.iter().map(move |&other| self.puzzle.crossing(line, other));
        squares.filter(|&square| !self.diagonals.attack(square) && self.puzzle.is_open(square))
    }

    fn square(&self, of: Square) -> Square {
        of
    }

    fn place(&mut self, queen: Square) {
        self.rows.remove(queen.0);
        self.columns.remove(queen.1);
        self.recount(queen, -1);
        self.diagonals.flip(queen);
        self.queens.push(queen);
    }

    fn undo_towards(&mut self, unplaced: usize) -> bool {
        if let Some(queen) = self.queens.pop_if(|_| self.rows.members.len() < unplaced) {
            self.diagonals.flip(queen);
            self.recount(queen, 1);
            self.rows.restore(queen.0);
            self.columns.restore(queen.1);
        }
        self.unplaced() == unplaced
    }

    fn queens(&self) -> &[Square] {
        &self.queens
    }

    fn cost(&self) -> Fuel {
        20 + 25 * self.unplaced() as Fuel
    }
}
