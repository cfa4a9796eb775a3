//! What the two searches have in common: they walk a tree a little at a time, and can give part of it away.

use super::pace::{Pace, Stopped};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Goal {
    /// Add up solutions, and do not stop at them.
    Count,
    Find,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reached {
    Solution,
    Pause,
    End,
}

pub trait Walk: Send {
    /// Goes on for about `work`. After `Stopped`, it can go on again, and misses nothing.
    fn advance(&mut self, goal: Goal, work: u64, pace: &mut Pace) -> Result<Reached, Stopped>;

    /// The solutions counted since the last call. A step adds less than 2^24, so this cannot wrap.
    fn take_count(&mut self) -> u128;

    /// After `Reached::Solution`: sets the value of each variable of this search.
    fn write(&self, values: &mut [u32]);

    /// Gives away half of the untried choices nearest the root.
    fn split(&mut self) -> Option<Box<dyn Walk>>;

    /// The share of the whole tree that is still to be walked, if all siblings were the same size.
    fn share_left(&self) -> f64;
}

/// `levels` has the untried choices and all the choices of each variable on the path from the root.
pub fn share_left(levels: impl Iterator<Item = (u32, u32)>) -> f64 {
    const DEEPEST: usize = 1_000;
    let (mut each, mut left) = (1.0, 0.0);
    for (untried, all) in levels.take(DEEPEST) {
        each /= f64::from(all);
        left += each * f64::from(untried);
    }
    left
}
