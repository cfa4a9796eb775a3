//! What a plan hands to a counter: a block of terms, written out as sets of lines.

use super::lines::Set;

/// The lines of one colour's queens, for every term of a block.
///
/// A term takes one set from each of the four lists. The lines of a list all have one parity.
#[derive(Clone, Debug)]
pub struct Lines {
    pub colour: usize,
    pub rows: [Vec<Set>; 2],
    pub columns: [Vec<Set>; 2],
    /// Whether the first rows share a quarter with the second columns, and not with the first.
    pub crossed: bool,
}

impl Lines {
    /// Which rows share a quarter with `columns[list]`.
    pub fn rows_beside(&self, list: usize) -> usize {
        list ^ usize::from(self.crossed)
    }

    /// The rows and the columns of the quarter that has `columns[list]`.
    pub fn quarter(&self, list: usize) -> [&[Set]; 2] {
        [&self.rows[self.rows_beside(list)], &self.columns[list]]
    }

    /// Whether each quarter has as many rows as columns. If not, no placement uses these lines.
    pub fn fit(&self) -> bool {
        [0, 1]
            .map(|list| self.quarter(list))
            .iter()
            .all(|[rows, columns]| rows[0].count_ones() == columns[0].count_ones())
    }

    pub fn queens(&self) -> usize {
        (self.rows[0][0] | self.rows[1][0]).count_ones() as usize
    }
}

/// Each term is a tally of `crowded` times a weighted sum of tallies, one from each of `roomy`.
#[derive(Clone, Debug)]
pub struct Terms {
    /// The columns that each row's queen may use.
    pub allowed: Vec<Set>,
    pub crowded: Lines,
    pub roomy: Vec<(u32, Lines)>,
    /// The sum of the terms is multiplied by the first number, and divided by the second.
    pub weight: [u32; 2],
}

impl Terms {
    pub fn weighted(&self, sum: u128) -> u128 {
        sum * u128::from(self.weight[0]) / u128::from(self.weight[1])
    }
}
