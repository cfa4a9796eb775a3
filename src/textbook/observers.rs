//! What can be learned by watching a search.

use super::driver::{Event, Observer, Square};
use std::ops::ControlFlow::{self, Break, Continue};

/// Squares tried and queens placed; entry 0 is for the first queen.
#[derive(Debug)]
pub struct Stats {
    pub tried: Vec<u64>,
    pub placed: Vec<u64>,
}

impl Stats {
    pub(super) fn new(n: usize) -> Self {
        Self { tried: vec![0; n], placed: vec![0; n] }
    }
}

impl Observer for Stats {
    #[inline(always)]
    fn see(&mut self, event: Event, depth: usize, _: Square) -> ControlFlow<()> {
        if matches!(event, Event::Place | Event::Prune) {
            self.tried[depth] += 1;
        }
        if event == Event::Place {
            self.placed[depth] += 1;
        }
        Continue(())
    }
}

#[derive(Debug)]
pub struct Trace {
    pub steps: Vec<(Event, Square)>,
    /// Whether the search had a further step.
    pub truncated: bool,
    limit: usize,
}

impl Trace {
    pub const MAX_STEPS: usize = 1_000_000;

    pub(super) fn new(limit: usize) -> Self {
        Self { steps: Vec::new(), truncated: false, limit: limit.min(Self::MAX_STEPS) }
    }
}

impl Observer for Trace {
    fn see(&mut self, event: Event, _: usize, square: Square) -> ControlFlow<()> {
        if self.steps.len() == self.limit {
            self.truncated = true;
            return Break(());
        }
        self.steps.push((event, square));
        Continue(())
    }
}

/// Counts the solutions that are the smallest of their rotations and reflections.
pub struct Classes {
    pub count: u64,
    columns: Vec<usize>,
    rows: Vec<usize>,
}

impl Classes {
    pub fn new(n: usize) -> Self {
        Self { count: 0, columns: vec![0; n], rows: vec![0; n] }
    }

    fn is_smallest(&self) -> bool {
        let n = self.columns.len();
        let flip = |index: usize, flipped: bool| if flipped { n - 1 - index } else { index };
        // The eight symmetries: transpose or not, then mirror each axis or not.
        [&self.columns, &self.rows].into_iter().all(|board| {
            [(false, false), (false, true), (true, false), (true, true)].into_iter().all(|(down, across)| {
                let image = (0..n).map(|row| flip(board[flip(row, down)], across));
                self.columns.iter().copied().le(image)
            })
        })
    }
}

impl Observer for Classes {
    #[inline(always)]
    fn see(&mut self, event: Event, _: usize, square: Square) -> ControlFlow<()> {
        match event {
            Event::Place => self.columns[square.row] = square.column,
            Event::Solution => {
                for (row, &column) in self.columns.iter().enumerate() {
                    self.rows[column] = row;
                }
                self.count += u64::from(self.is_smallest());
            }
            Event::Prune | Event::Backtrack => {}
        }
        Continue(())
    }
}
