//! The driver's stack, which has room for an item for each queen.

use super::MAX_SIZE;
use super::wrapping::Wrapping;

pub struct Stack<T> {
    items: Wrapping<T, { MAX_SIZE.next_power_of_two() }>,
    len: usize,
}

impl<T: Clone> Stack<T> {
    /// `filler` is never popped.
    pub fn empty(filler: T) -> Self {
        Self { items: Wrapping::filled(filler), len: 0 }
    }

    /// It writes the item either way, which costs less than a branch that the CPU cannot predict.
    #[inline(always)]
    pub fn push_if(&mut self, wanted: bool, item: T) {
        self.items[self.len] = item;
        self.len += usize::from(wanted);
    }

    #[inline(always)]
    pub fn pop(&mut self) -> Option<T> {
        self.len = self.len.checked_sub(1)?;
        Some(self.items[self.len].clone())
    }
}
