//! The one pruning rule: a colour's queens need room.
//!
//! The m queens of a colour stand on m different diagonals each way, at least two apart. So their
//! values of row + column, and of row - column, each have a spread of at least m(m² - 1)/3, where
//! spread is the sum of squared distances from the mean. Those two spreads add up to twice the
//! spread of the rows plus twice that of the columns. Hence
//!
//! ```text
//! spread(rows) + spread(columns) >= m(m² - 1)/3
//! ```
//!
//! and rows and columns that are packed more tightly than that hold no peaceful placement.
//!
//! The plans leave out shares by exactly this rule, so a sharper one must be a new function.

use super::lines::{Set, sum, sum_of_squares};

/// For each sum that some sets have, their greatest sum of squares: all that their spread needs.
#[derive(Clone, Debug)]
pub struct Widest(Vec<(u32, u32)>);

impl Widest {
    pub fn of(sets: &[Set]) -> Self {
        Self::among(sets.iter().map(|&set| (sum(set), sum_of_squares(set))).collect())
    }

    pub fn merged<'a>(parts: impl Iterator<Item = &'a Self>) -> Self {
        Self::among(parts.flat_map(|part| &part.0).copied().collect())
    }

    fn among(mut moments: Vec<(u32, u32)>) -> Self {
        moments.sort_unstable_by(|one, other| other.cmp(one));
        moments.dedup_by_key(|&mut (sum, _)| sum);
        Self(moments)
    }
}

/// Whether `queens` could fit on some choice of even and odd rows, and of even and odd columns.
pub fn has_room(queens: usize, [even_rows, odd_rows, even_columns, odd_columns]: [&Widest; 4]) -> bool {
    let m = queens as u32;
    // Times m, to stay whole.
    let greatest_spread = |even: &Widest, odd: &Widest| {
        let unions = even.0.iter().flat_map(|e| odd.0.iter().map(move |o| (e.0 + o.0, e.1 + o.1)));
        unions.map(|(sum, squares)| m * squares - sum * sum).max().unwrap_or(0)
    };
    let spread = greatest_spread(even_rows, odd_rows) + greatest_spread(even_columns, odd_columns);
    3 * spread + m * m >= m.pow(4)
}
