//! The peaceful placements on one quarter of the board, for a band of rows and a band of columns.

use super::lines::Set;
use crate::error::Result;
use crate::job::Control;
use rustc_hash::FxHashMap;

/// The diagonals that a placement uses, numbered among those of its colour: bit `i` for a queen
/// with (row + column) / 2 = i, and bit `32 + i` for one with (n - 1 + column - row) / 2 = i.
pub type Diagonals = u64;

pub fn sums(diagonals: Diagonals) -> u32 {
    diagonals as u32
}

pub fn differences(diagonals: Diagonals) -> u32 {
    (diagonals >> 32) as u32
}

/// Placements by *class*: a choice of one row set and one column set, in row-major order.
pub struct Tile {
    pub placements: Vec<Diagonals>,
    /// Where each class starts in `placements`, and last where they all end.
    starts: Vec<usize>,
}

impl Tile {
    pub fn list(allowed: &[Set], rows: &[Set], columns: &[Set], control: &Control) -> Result<Self> {
        let mut lister = Lister { allowed, found: Vec::new() };
        let mut starts = vec![0];
        for &rows in rows {
            for &columns in columns {
                control.check()?;
                lister.extend(rows, columns, 0, 0, 0);
                starts.push(lister.found.len());
            }
        }
        Ok(Self { placements: lister.found, starts })
    }

    pub fn classes(&self) -> usize {
        self.starts.len() - 1
    }

    pub fn class(&self, class: usize) -> &[Diagonals] {
        &self.placements[self.starts[class]..self.starts[class + 1]]
    }

    /// The class of each placement in turn.
    pub fn owners(&self) -> Vec<u16> {
        let mut owners = Vec::with_capacity(self.placements.len());
        for class in 0..self.classes() {
            owners.resize(self.starts[class + 1], class as u16);
        }
        owners
    }

    /// The different values of `half` among the placements, and which of them each one has.
    pub fn distinct(&self, half: impl Fn(Diagonals) -> u32) -> (Vec<u32>, Vec<u32>) {
        let mut values = Vec::new();
        let mut numbers =
            FxHashMap::with_capacity_and_hasher(self.placements.len().min(1024), <_>::default());
        let number = |&placement: &Diagonals| {
            *numbers.entry(half(placement)).or_insert_with_key(|&value| {
                values.push(value);
                values.len() as u32 - 1
            })
        };
        let numbered = self.placements.iter().map(number).collect();
        (values, numbered)
    }
}

/// The positions of `keys` in order of key, and where each key's run ends. Keys are below `limit`.
pub fn sort_by_small_key(keys: &[u32], limit: usize) -> (Vec<u32>, Vec<u32>) {
    let mut cursors = vec![0; limit];
    for &key in keys {
        cursors[key as usize] += 1;
    }
    let mut total = 0;
    for cursor in &mut cursors {
        total += std::mem::replace(cursor, total);
    }
    let mut order = vec![0; keys.len()];
    for (position, &key) in keys.iter().enumerate() {
        order[cursors[key as usize] as usize] = position as u32;
        cursors[key as usize] += 1;
    }
    (order, cursors)
}

struct Lister<'a> {
    allowed: &'a [Set],
    found: Vec<Diagonals>,
}

impl Lister<'_> {
    fn extend(&mut self, rows: Set, columns: Set, sums: u64, differences: u64, so_far: Diagonals) {
        if rows == 0 {
            return self.found.push(so_far);
        }
        let row = rows.trailing_zeros();
        let rise = self.allowed.len() as u32 - 1 - row;
        let mut free = columns & self.allowed[row as usize] & !(sums >> row | differences >> rise) as u32;
        while free != 0 {
            let column = free.trailing_zeros();
            free &= free - 1;
            let (sum, difference) = (row + column, rise + column);
            let placed = so_far | 1 << (sum / 2) | 1 << (32 + difference / 2);
            self.extend(
                rows & (rows - 1),
                columns ^ 1 << column,
                sums | 1 << sum,
                differences | 1 << difference,
                placed,
            );
        }
    }
}
