//! Solves a puzzle by giving turns to four methods, each of which is good where another is poor.

use super::local::Local;
use super::matching::Matching;
use super::tree::{Order, Search, Step, search};
use super::{Fuel, Random, SLICE};
use crate::board::{Columns, Puzzle};
use crate::error::Result;
use crate::job::Control;
use fearless_simd::Level;
use rand::SeedableRng;
use std::sync::Arc;

/// A solution, or `None` for a proof that there is none.
type Verdict = Option<Columns>;

#[derive(Clone, Copy)]
enum Method {
    /// One complete search that is never restarted: the quickest proof that there is no solution.
    Steady,
    /// Short random searches, which an unlucky first few queens cannot hold up.
    Restarts,
    Local,
    Matching,
}

/// Up to this many free rows, a puzzle that is not solved at once is a hard one, for backtracking.
const SMALL: usize = 64;

impl Method {
    fn on_turn(turn: usize, free_rows: usize) -> Self {
        if free_rows <= SMALL {
            match turn % 48 {
                4 => Self::Matching,
                8 => Self::Local,
                12 | 36 => Self::Restarts,
                _ => Self::Steady,
            }
        } else {
            match turn % 8 {
                5 => Self::Steady,
                6 => Self::Restarts,
                7 => Self::Matching,
                _ => Self::Local,
            }
        }
    }
}

pub struct Solver {
    puzzle: Arc<Puzzle>,
    turn: usize,
    unstarted: Box<dyn Search>,
    steady: Box<dyn Search>,
    restarts: Restarts,
    local: Local,
    matching: Matching,
}

impl Solver {
    pub fn new(puzzle: &Arc<Puzzle>, seed: u64, simd: Level) -> Result<Self> {
        let mut random = Random::seed_from_u64(seed);
        let unstarted = search(puzzle, simd)?;
        let rows = puzzle.free_rows().len() as Fuel;
        Ok(Self {
            puzzle: Arc::clone(puzzle),
            turn: 0,
            steady: unstarted.in_order(Order::Random(Random::from_rng(&mut random))),
            local: Local::new(Arc::clone(puzzle), Random::from_rng(&mut random)),
            matching: Matching::new(puzzle)?,
            // The shortest run has fuel for a few descents.
            restarts: Restarts {
                random,
                running: None,
                shortest: SLICE / 8 + 40 * rows * rows,
                luby: (1, 1),
            },
            unstarted,
        })
    }

    pub fn finish(&mut self, control: &Control) -> Result<Verdict> {
        loop {
            control.check()?;
            if let Some(verdict) = self.advance() {
                return Ok(verdict);
            }
        }
    }

    /// Works for one slice, which may not be enough.
    pub fn advance(&mut self) -> Option<Verdict> {
        self.turn += 1;
        match Method::on_turn(self.turn, self.puzzle.free_rows().len()) {
            Method::Steady => run(&mut *self.steady, SLICE),
            Method::Restarts => self.restarts.advance(&*self.unstarted),
            Method::Local => self.local.advance(SLICE).map(Some),
            Method::Matching => match self.matching.advance(&self.puzzle, SLICE) {
                Some(false) => Some(None),
                _ => None,
            },
        }
    }

    /// A search of the same puzzle that has not started.
    pub fn search(&self, order: Order) -> Box<dyn Search> {
        self.unstarted.in_order(order)
    }
}

fn run(search: &mut dyn Search, mut fuel: Fuel) -> Option<Verdict> {
    loop {
        match search.advance(&mut fuel) {
            Step::Solution => return Some(Some(search.solution().to_vec())),
            Step::Finished => return Some(None),
            Step::OutOfFuel => return None,
            Step::Unit => {}
        }
    }
}

/// Random searches of lengths 1, 1, 2, 1, 1, 2, 4... (Luby, Sinclair and Zuckerman, 1993).
struct Restarts {
    random: Random,
    running: Option<(Box<dyn Search>, Fuel)>,
    shortest: Fuel,
    /// The state of Knuth's "reluctant doubling"; the second is the next length.
    luby: (Fuel, Fuel),
}

impl Restarts {
    fn advance(&mut self, unstarted: &dyn Search) -> Option<Verdict> {
        let (search, left) = self.running.get_or_insert_with(|| {
            let (round, length) = self.luby;
            self.luby = if round & -round == length { (round + 1, 1) } else { (round, 2 * length) };
            (unstarted.in_order(Order::Random(Random::from_rng(&mut self.random))), length * self.shortest)
        });
        let verdict = run(&mut **search, SLICE.min(*left));
        *left -= SLICE;
        self.running.take_if(|(_, left)| *left <= 0);
        verdict
    }
}
