//! Bitmask backtracking down the free rows, in order, that can pause anywhere.

use crate::board::{Columns, Puzzle};
use crate::solve::{Fuel, Step};

/// A free row.
#[derive(Clone, Copy)]
pub struct Row {
    pub number: usize,
    pub open: u64,
    /// How far below the free row before it this one is.
    pub gap: u32,
}

pub fn free_rows(puzzle: &Puzzle) -> Vec<Row> {
    let numbers = puzzle.free_rows();
    let row = |(i, &number): (usize, &usize)| Row {
        number,
        open: puzzle.open_in_row(number)[0],
        gap: (number - numbers[i.saturating_sub(1)]) as u32,
    };
    numbers.iter().enumerate().map(row).collect()
}

/// The squares of a row that the queens above attack, by each kind of line.
#[derive(Clone, Copy, Default)]
pub struct Attacks {
    pub columns: u64,
    pub left: u64,
    pub right: u64,
}

impl Attacks {
    #[inline]
    pub fn moved_to(self, row: &Row) -> Self {
        Self { columns: self.columns, left: self.left << row.gap, right: self.right >> row.gap }
    }

    #[inline]
    pub fn free_in(self, row: &Row) -> u64 {
        row.open & !(self.columns | self.left | self.right)
    }

    #[inline]
    pub fn with(self, queen: u64) -> Self {
        Self { columns: self.columns | queen, left: self.left | queen, right: self.right | queen }
    }
}

/// Every way to fill the first few free rows, or all of them.
pub struct Walk {
    rows: Vec<Row>,
    /// For each row down to `depth`, the attacks on it and its squares that are still to be tried.
    stack: Vec<(Attacks, u64)>,
    depth: usize,
    columns: Columns,
    last: Attacks,
}

impl Walk {
    pub fn new(puzzle: &Puzzle, rows: &[Row]) -> Self {
        let mut stack = vec![(Attacks::default(), 0); rows.len().max(1)];
        stack[0].1 = rows.first().map_or(1, |row| row.open); // there is one way to fill no rows
        Self {
            rows: rows.to_vec(),
            stack,
            depth: 0,
            columns: puzzle.given().to_vec(),
            last: Attacks::default(),
        }
    }

    pub fn advance(&mut self, fuel: &mut Fuel) -> Step {
        if self.rows.is_empty() {
            return if std::mem::take(&mut self.stack[0].1) == 1 { Step::Solution } else { Step::Finished };
        }
        let mut depth = self.depth;
        let (mut attacks, mut untried) = self.stack[depth];
        let step = loop {
            if untried == 0 {
                let Some(above) = depth.checked_sub(1) else { break Step::Finished };
                depth = above;
                (attacks, untried) = self.stack[depth];
                continue;
            }
            if *fuel <= 0 {
                break Step::OutOfFuel;
            }
            *fuel -= 8;
            let queen = untried & untried.wrapping_neg();
            untried ^= queen;
            self.columns[self.rows[depth].number] = queen.trailing_zeros() as u16;
            let Some(row) = self.rows.get(depth + 1) else {
                self.last = attacks.with(queen);
                break Step::Solution;
            };
            let below = attacks.with(queen).moved_to(row);
            if below.free_in(row) != 0 {
                self.stack[depth] = (attacks, untried);
                (depth, attacks, untried) = (depth + 1, below, below.free_in(row));
            }
        };
        (self.depth, self.stack[depth]) = (depth, (attacks, untried));
        step
    }

    /// After `Step::Solution`, the queens' columns.
    pub fn columns(&self) -> &[u16] {
        &self.columns
    }

    /// After `Step::Solution`, the attacks on the last row filled, with its own queen's.
    pub fn attacks(&self) -> Attacks {
        self.last
    }
}
