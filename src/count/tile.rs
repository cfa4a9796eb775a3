//! The peaceful placements on one quarter of the board, for a band of rows and a band of columns.

use super::lines::{Set, reverse};
use crate::bits::ones;
use crate::error::Result;
use crate::job::Control;
use std::iter::repeat;

/// The diagonals that a placement uses, numbered among those of its colour: bit `i` for a queen
/// with (row + column) / 2 = i, and bit `32 + i` for one with (n - 1 + column - row) / 2 = i.
pub type Diagonals = u64;

pub fn sums(diagonals: Diagonals) -> u32 {
    diagonals as u32
}

pub fn differences(diagonals: Diagonals) -> u32 {
    (diagonals >> 32) as u32
}

/// Where each direction starts in a `Diagonals`.
pub const SUMS: usize = 0;
pub const DIFFERENCES: usize = 32;

/// Placements by *class*: a choice of one row set and one column set, in row-major order.
pub struct Tile {
    pub placements: Vec<Diagonals>,
    /// The class of each placement.
    pub owners: Vec<u16>,
    /// Where each class starts in `placements`, and last where they all end.
    starts: Vec<usize>,
}

/// Queens on the first few rows of a set.
#[derive(Clone, Copy, Default)]
struct Partial {
    diagonals: Diagonals,
    free_columns: Set,
    /// Its column set's position in the band.
    class: u32,
}

/// The most sets of columns in a tile.
const MOST_SETS: usize = 128;

/// From this many queens on, the classes are listed one at a time: their partial placements are so many.
const ALONE_FROM: u32 = 8;

/// A diagonal that no board has. Every partial placement holds it, so a forbidden square clashes.
const FORBIDDEN: Diagonals = 1 << 31;

impl Tile {
    /// Breadth first, because then no branch depends on a square: every partial placement of a
    /// level has equally many columns left, and a clash just leaves the end of the list unmoved.
    pub fn list(allowed: &[Set], rows: &[Set], columns: &[Set], control: &Control) -> Result<Self> {
        let n = allowed.len();
        let mut squares = [[FORBIDDEN; 32]; 32];
        for row in ones(rows.iter().fold(0, |all, set| all | set)) {
            for column in ones(allowed[row]) {
                squares[row][column] = 1 << ((row + column) / 2) | 1 << (32 + (n - 1 + column - row) / 2);
            }
        }
        // A set of fewer than two rows is padded with rows whose one free square uses no diagonal.
        let queens = rows.first().map_or(0, |set| set.count_ones());
        let padding = !(u32::MAX >> 2_u32.saturating_sub(queens));
        for line in ones(padding) {
            squares[line][line] = 0;
        }
        let mut tile = Self { placements: Vec::new(), owners: Vec::new(), starts: vec![0] };
        let (mut level, mut next) = (vec![Partial::default(); columns.len()], Vec::new());
        let at_once = if queens < ALONE_FROM { MOST_SETS } else { 1 };
        for (&rows, columns) in rows.iter().flat_map(|rows| repeat(rows).zip(columns.chunks(at_once))) {
            for (class, (partial, &columns)) in level.iter_mut().zip(columns).enumerate() {
                *partial =
                    Partial { diagonals: FORBIDDEN, free_columns: columns | padding, class: class as u32 };
            }
            // The outer rows clash least, so the lists are shortest if those come last.
            let outer = first_and_last(rows | padding);
            let (inner, mut length) = ((rows | padding) ^ 1 << outer[0] ^ 1 << outer[1], columns.len());
            for (row, placed) in ones(inner).zip(0..) {
                control.check()?;
                let most = length * (queens - placed) as usize;
                control.room_to_grow(&next, most)?;
                next.resize(next.len().max(most).max(columns.len()), Partial::default());
                length = extend(&level[..length], &squares[row], &mut next);
                std::mem::swap(&mut level, &mut next);
            }
            control.room_to_grow(&tile.placements, tile.placements.len() + 2 * length)?;
            tile.finish(&level[..length], outer.map(|row| &squares[row]), columns.len());
        }
        control.room_to_grow(&tile.owners, tile.placements.len())?;
        for class in 0..tile.classes() {
            tile.owners.resize(tile.starts[class + 1], class as u16);
        }
        Ok(tile)
    }

    /// Adds the next `classes`, by filling the last two rows of each partial placement both ways.
    fn finish(&mut self, level: &[Partial], [upper, lower]: [&[Diagonals; 32]; 2], classes: usize) {
        let start = self.placements.len();
        self.placements.resize(start + 2 * level.len(), 0);
        let (found, mut length) = (&mut self.placements[start..], 0);
        let mut ends = [0; MOST_SETS];
        for &Partial { diagonals, free_columns, class } in level {
            let [left, right] = first_and_last(free_columns);
            for (one, other) in [(upper[left], lower[right]), (upper[right], lower[left])] {
                found[length] = (diagonals | one | other) ^ FORBIDDEN;
                length += usize::from(diagonals & (one | other) | one & other == 0);
            }
            ends[class as usize % MOST_SETS] = length;
        }
        self.placements.truncate(start + length);
        self.starts.extend(ends[..classes].iter().scan(0, |end, &own| {
            *end = own.max(*end);
            Some(start + *end)
        }));
    }

    pub fn classes(&self) -> usize {
        self.starts.len() - 1
    }

    pub fn class(&self, class: usize) -> &[Diagonals] {
        &self.placements[self.starts[class]..self.starts[class + 1]]
    }

    /// For tests, with classes that no board has.
    #[cfg(test)]
    pub fn of_classes(classes: impl Iterator<Item = Vec<Diagonals>>) -> Self {
        let mut tile = Self { placements: Vec::new(), owners: Vec::new(), starts: vec![0] };
        for class in classes {
            tile.placements.extend(class);
            tile.starts.push(tile.placements.len());
        }
        tile
    }

    /// Each placement many times over, for tallies larger than a real board has.
    #[cfg(test)]
    pub fn repeated(&self, times: usize) -> Self {
        Self::of_classes((0..self.classes()).map(|class| self.class(class).repeat(times)))
    }

    /// The tile of this colour that the half turn of an even board makes of this one.
    pub fn turned(&self, n: usize, colour: usize) -> Self {
        let turn = |&placement: &Diagonals| {
            let differences = reverse(differences(placement), (n + colour).saturating_sub(1));
            u64::from(reverse(sums(placement), n.saturating_sub(colour))) | u64::from(differences) << 32
        };
        Self {
            placements: self.placements.iter().map(turn).collect(),
            owners: self.owners.clone(),
            starts: self.starts.clone(),
        }
    }
}

/// Puts a queen on each safe one of a row's `squares`, and returns how many placements that gives.
#[inline(always)]
fn extend(level: &[Partial], squares: &[Diagonals; 32], next: &mut [Partial]) -> usize {
    let mut length = 0;
    for &Partial { diagonals, free_columns, class } in level {
        for column in ones(free_columns) {
            let square = squares[column];
            next[length] =
                Partial { diagonals: diagonals | square, free_columns: free_columns ^ 1 << column, class };
            length += usize::from(diagonals & square == 0);
        }
    }
    length
}

fn first_and_last(set: Set) -> [usize; 2] {
    [set.trailing_zeros(), (set | 1).ilog2()].map(|line| line as usize % 32)
}
