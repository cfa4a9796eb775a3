//! An array that costs no branch to index.

use std::ops::{Index, IndexMut};

/// An index wraps round at `N`, a power of two. That is one AND, in place of a bounds check.
#[derive(Clone)]
pub struct Wrapping<T, const N: usize>([T; N]);

impl<T: Clone, const N: usize> Wrapping<T, N> {
    pub fn filled(value: T) -> Self {
        const { assert!(N.is_power_of_two()) };
        Self(std::array::from_fn(|_| value.clone()))
    }
}

impl<T, const N: usize> Index<usize> for Wrapping<T, N> {
    type Output = T;

    #[inline(always)]
    fn index(&self, index: usize) -> &T {
        &self.0[index % N]
    }
}

impl<T, const N: usize> IndexMut<usize> for Wrapping<T, N> {
    #[inline(always)]
    fn index_mut(&mut self, index: usize) -> &mut T {
        &mut self.0[index % N]
    }
}
