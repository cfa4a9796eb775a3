//! Progress without counting nodes: the subtrees a few levels down serve as milestones.

use super::Textbook;
use super::driver::{Event, Observer, Square};
use crate::error::Result;
use crate::job::Control;
use std::ops::ControlFlow::{self, Continue};

const FULL_WEIGHT: u64 = 1 << 16;
const MILESTONES: u64 = 500;

/// Subtrees at one depth are about equal, unless the method has left rows empty above them.
/// Each empty row leaves about a third of the work.
#[cold]
#[inline(never)]
fn weight(depth: usize, square: Square) -> u64 {
    (depth..square.row).fold(FULL_WEIGHT, |weight, _| weight / 3)
}

pub struct Progress<'a> {
    depth: usize,
    /// The weight of the subtree that is being searched.
    under_way: u64,
    control: &'a Control,
}

impl<'a> Progress<'a> {
    pub fn silent(control: &'a Control) -> Self {
        Self { depth: usize::MAX, under_way: 0, control }
    }

    /// Finds the first depth with enough milestones, and announces their total weight.
    pub fn survey(textbook: Textbook, control: &'a Control) -> Result<Self> {
        for depth in 0..textbook.n {
            let (_, survey) = textbook.run_to_depth(depth + 1, Survey { depth, weight: 0 }, control)?;
            if survey.weight >= MILESTONES * FULL_WEIGHT {
                control.expect(survey.weight);
                return Ok(Self { depth, under_way: 0, control });
            }
        }
        Ok(Self::silent(control))
    }

    /// Call this when the search has ended, to count its last subtree.
    pub fn finish(self) {
        self.control.advance(self.under_way);
    }
}

impl Observer for Progress<'_> {
    /// A subtree is done when the next begins. If nothing watches for `Backtrack`, going back costs less.
    #[inline(always)]
    fn see(&mut self, event: Event, depth: usize, square: Square) -> ControlFlow<()> {
        if event == Event::Place && depth == self.depth {
            self.control.advance(self.under_way);
            self.under_way = weight(depth, square);
        }
        Continue(())
    }
}

struct Survey {
    depth: usize,
    weight: u64,
}

impl Observer for Survey {
    fn see(&mut self, event: Event, depth: usize, square: Square) -> ControlFlow<()> {
        if event == Event::Place && depth == self.depth {
            self.weight += weight(depth, square);
        }
        Continue(())
    }
}
