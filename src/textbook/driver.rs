//! Backtracking, written once:
//!
//! ```text
//! descend(depth):
//!     if every queen is placed: count a solution, and return
//!     for each candidate square:
//!         if the method accepts it: descend(depth + 1), then take the queen off
//! ```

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
    type Choice: Copy;

    fn new(n: usize) -> Self;

    fn candidates(&self, node: Self::Node) -> impl Iterator<Item = Self::Choice> + use<Self>;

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
    let mut search = Search { method, queens, observer, control, solutions: 0 };
    if search.descend(M::Node::default(), 0).is_break() {
        control.check()?; // otherwise it was the observer that had seen enough
    }
    Ok((search.solutions, search.observer))
}

struct Search<'a, M, O> {
    method: M,
    queens: usize,
    observer: O,
    control: &'a Control,
    solutions: u64,
}

impl<M: Method, O: Observer> Search<'_, M, O> {
    /// It recurses once for each queen, so never more than 30 deep.
    fn descend(&mut self, node: M::Node, depth: usize) -> ControlFlow<()> {
        if self.control.check().is_err() {
            return Break(());
        }
        for choice in self.method.candidates(node) {
            let square = self.method.square(depth, choice);
            let Some(below) = self.method.place(node, depth, choice) else {
                self.observer.see(Event::Prune, depth, square)?;
                continue;
            };
            self.observer.see(Event::Place, depth, square)?;
            if depth + 1 < self.queens {
                if self.method.candidates(below).next().is_some() {
                    self.descend(below, depth + 1)?; // a dead end is not worth a call
                }
            } else if self.method.is_solution() {
                self.solutions += 1;
                self.observer.see(Event::Solution, depth, square)?;
            }
            self.method.remove(depth, choice);
            self.observer.see(Event::Backtrack, depth, square)?;
        }
        Continue(())
    }
}
