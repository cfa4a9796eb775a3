//! Backtracking, written once:
//!
//! ```text
//! descend(depth):
//!     if every queen is placed: count a solution, and return
//!     for each candidate square:
//!         if the method accepts it: descend(depth + 1), then take the queen off
//! ```
//!
//! A stack takes the place of the calls. It keeps only the depths that have candidates left, so the
//! search goes back to the next of those in one move.

use super::MAX_SIZE;
use super::stack::Stack;
use super::wrapping::Wrapping;
use crate::error::Result;
use crate::job::Control;
use std::ops::ControlFlow::{self, Break, Continue};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Square {
    pub row: usize,
    pub column: usize,
}

/// What sets one method apart: which squares it tries, and how it knows that one is safe.
///
/// `depth` is always the number of queens that were on the board before this one.
pub trait Method {
    /// What a recursive solver would pass down as arguments. The default is the empty board's.
    type Node: Copy + Default;
    /// A square, in the form that suits the method.
    type Choice: Copy + Default;

    fn new(n: usize) -> Self;

    fn candidates(&self, node: Self::Node) -> impl Iterator<Item = Self::Choice> + Clone + use<Self>;

    /// Puts a queen down and gives the node below, or refuses and leaves the board as it was.
    fn place(&mut self, node: Self::Node, depth: usize, choice: Self::Choice) -> Option<Self::Node>;

    fn remove(&mut self, _depth: usize, _choice: Self::Choice) {}

    /// Asked of a full board. A method that prunes already knows.
    fn is_solution(&self) -> bool {
        true
    }

    fn square(&self, depth: usize, choice: Self::Choice) -> Square;
}

/// The numbers are those that the Python package reads.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Event {
    Place = 0,
    Prune = 1,
    Backtrack = 2,
    /// It follows the `Place` that completes the board, and has that queen's depth and square.
    Solution = 3,
}

/// Watches a search, and may end it. Whatever an observer ignores is compiled away.
pub trait Observer {
    fn see(&mut self, event: Event, depth: usize, square: Square) -> ControlFlow<()>;
}

impl Observer for () {
    #[inline(always)]
    fn see(&mut self, _: Event, _: usize, _: Square) -> ControlFlow<()> {
        Continue(())
    }
}

impl<A: Observer, B: Observer> Observer for (A, B) {
    #[inline(always)]
    fn see(&mut self, event: Event, depth: usize, square: Square) -> ControlFlow<()> {
        self.0.see(event, depth, square)?;
        self.1.see(event, depth, square)
    }
}

/// Places `queens` queens in every way that `method` allows. Gives the solutions and the observer.
#[inline(never)] // so that each method's loop has the registers to itself
pub fn search<M: Method, O: Observer>(
    method: M,
    queens: usize,
    mut observer: O,
    control: &Control,
) -> Result<(u64, O)> {
    if queens == 0 {
        let _ = observer.see(Event::Solution, 0, Square::default());
        return Ok((1, observer));
    }
    let mut search = Search { method, queens, observer, solutions: 0 };
    if search.run(control).is_break() {
        control.check()?; // otherwise it was the observer that had seen enough
    }
    Ok((search.solutions, search.observer))
}

struct Search<M, O> {
    method: M,
    queens: usize,
    observer: O,
    solutions: u64,
}

/// What one call of `descend` would hold.
#[derive(Clone)]
struct Frame<Node, Candidates> {
    depth: usize,
    node: Node,
    untried: Candidates,
}

/// Where a queen went, and the node below.
type Placement<M> = (<M as Method>::Choice, <M as Method>::Node);

impl<M: Method, O: Observer> Search<M, O> {
    #[inline(always)]
    fn run(&mut self, control: &Control) -> ControlFlow<()> {
        let root = M::Node::default();
        let mut here = Frame { depth: 0, node: root, untried: self.method.candidates(root) };
        let mut unfinished = Stack::empty(here.clone());
        let mut placed = Wrapping::<_, { MAX_SIZE.next_power_of_two() }>::filled(M::Choice::default());
        loop {
            // Go down, as far as a dead end or the last queen.
            while here.depth + 1 < self.queens
                && let Some((choice, below)) = self.place_next(&mut here)?
            {
                let depth = here.depth;
                placed[depth] = choice;
                unfinished.push_if(here.untried.clone().next().is_some(), here);
                here = Frame { depth: depth + 1, node: below, untried: self.method.candidates(below) };
            }
            // Try each place for the last queen.
            while let Some((choice, _)) = self.place_next(&mut here)? {
                if self.method.is_solution() {
                    self.solutions += 1;
                    self.report(Event::Solution, here.depth, choice)?;
                }
                self.remove(here.depth, choice)?;
            }
            if control.check().is_err() {
                return Break(());
            }
            // Go back to a depth that has candidates left.
            let above = unfinished.pop();
            for depth in (above.as_ref().map_or(0, |above| above.depth)..here.depth).rev() {
                self.remove(depth, placed[depth])?;
            }
            let Some(above) = above else { return Continue(()) };
            here = above;
        }
    }

    /// Puts a queen on the next candidate that the method accepts, if there is one.
    #[inline(always)]
    fn place_next(
        &mut self,
        here: &mut Frame<M::Node, impl Iterator<Item = M::Choice>>,
    ) -> ControlFlow<(), Option<Placement<M>>> {
        for choice in &mut here.untried {
            if let Some(below) = self.method.place(here.node, here.depth, choice) {
                self.report(Event::Place, here.depth, choice)?;
                return Continue(Some((choice, below)));
            }
            self.report(Event::Prune, here.depth, choice)?;
        }
        Continue(None)
    }

    #[inline(always)]
    fn remove(&mut self, depth: usize, choice: M::Choice) -> ControlFlow<()> {
        self.method.remove(depth, choice);
        self.report(Event::Backtrack, depth, choice)
    }

    #[inline(always)]
    fn report(&mut self, event: Event, depth: usize, choice: M::Choice) -> ControlFlow<()> {
        self.observer.see(event, depth, self.method.square(depth, choice))
    }
}
