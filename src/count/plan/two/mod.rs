//! Plan 2: the crowded colour is tallied once for each shape, wherever on the board that shape lies.
//!
//! Checkpoints name their work by these units, so nothing in this folder may change what a unit holds.
//! `docs/internals/plan-2.md` is the definition.

mod sheets;
#[cfg(test)]
mod tests;

use crate::count::lines::{self, Set};
use crate::count::spread::{self, Widest};
use crate::count::terms::{Lines, Terms};
use sheets::{Image, Sheet};

pub struct Plan {
    shares: Vec<Share>,
    units: u64,
    work: u64,
}

/// The solutions whose crowded colour has a given number of queens.
///
/// A *block* is a sheet of rows, a sheet of columns that does not come after it, and a pairing.
struct Share {
    n: usize,
    queens: usize,
    sheets: Vec<Sheet>,
    blocks_per_unit: usize,
    /// One for each sheet, and one more for the end of the share.
    before: Vec<Before>,
}

/// What comes before the units that have a given sheet as their rows.
#[derive(Clone, Copy)]
struct Before {
    units: u64,
    work: u64,
    /// That of the earlier sheets.
    effort: u64,
}

impl Plan {
    pub fn of_board(n: usize) -> Self {
        Self::with_capacity(n, |queens| capacity(n, queens))
    }

    pub fn with_capacity(n: usize, capacity: impl Fn(usize) -> usize) -> Self {
        let mut plan = Self { shares: Vec::new(), units: 0, work: 0 };
        let possible = |&queens: &usize| (n % 2 == 1 || queens.is_multiple_of(2)) && has_room(n, queens);
        for queens in (n.div_ceil(2)..=n).filter(possible) {
            let sheets = sheets::all(n, queens, capacity(queens));
            let blocks_per_unit = ((1 << 20) / capacity(queens).pow(4)).max(1);
            let (mut share, mut effort) =
                (Share { n, queens, sheets, blocks_per_unit, before: Vec::new() }, 0);
            for rows in 0..share.sheets.len() {
                share.before.push(Before { units: plan.units, work: plan.work, effort });
                effort += share.effort(rows);
                plan.units += share.blocks(rows).div_ceil(blocks_per_unit) as u64;
                plan.work += share.effort(rows) * effort * share.pairings() as u64;
            }
            share.before.push(Before { units: plan.units, work: plan.work, effort });
            plan.shares.push(share);
        }
        plan
    }

    pub fn units(&self) -> u64 {
        self.units
    }

    pub fn unit(&self, index: u64) -> Option<Vec<Terms>> {
        let (share, rows, first) = self.locate(index)?;
        let blocks = first..share.blocks(rows).min(first + share.blocks_per_unit);
        Some(
            blocks
                .map(|block| share.terms(rows, block / share.pairings(), block % share.pairings()))
                .collect(),
        )
    }

    pub fn work_before(&self, index: u64) -> u64 {
        self.locate(index).map_or(self.work, |(share, rows, first)| {
            let (columns, pairing) = (first / share.pairings(), first % share.pairings());
            let effort = share.before[columns].effort * share.pairings() as u64
                + share.effort(columns) * pairing as u64;
            share.before[rows].work + share.effort(rows) * effort
        })
    }

    /// A unit's share and sheet of rows, and where its first block stands among the blocks of those rows.
    fn locate(&self, index: u64) -> Option<(&Share, usize, usize)> {
        let share = self.shares.iter().find(|share| index < share.before[share.sheets.len()].units)?;
        let rows = share.before.partition_point(|before| before.units <= index) - 1;
        Some((share, rows, (index - share.before[rows].units) as usize * share.blocks_per_unit))
    }
}

impl Share {
    /// With as many even lines as odd ones, the even rows can pair with either kind of column.
    fn pairings(&self) -> usize {
        2 - self.queens % 2
    }

    fn blocks(&self, rows: usize) -> usize {
        (rows + 1) * self.pairings()
    }

    fn terms(&self, row_sheet: usize, column_sheet: usize, pairing: usize) -> Terms {
        let n = self.n;
        let sheets = [row_sheet, column_sheet].map(|sheet| &self.sheets[sheet]);
        let [rows, columns] = sheets.map(|sheet| sheet.bands.each_ref().map(|band| band.to_vec()));
        let crossed = pairing == 1 || rows[0][0].count_ones() != columns[0][0].count_ones();
        let crowded = Lines { colour: crossed.into(), rows, columns, crossed };

        let mut weight = if row_sheet == column_sheet { 1 } else { 2 };
        weight <<= sheets.iter().filter(|sheet| sheet.image == Image::Other).count();
        if sheets.iter().any(|sheet| sheet.image == Image::Swapped) {
            weight *= if crossed { 0 } else { 2 };
        }

        // With equally many queens, either colour could be called crowded. It is the one on fewer borders,
        // because that one has the narrower shape. If they are on two each, both count by half.
        let tie = 2 * self.queens == n;
        let [spare_rows, spare_columns] = sheets.map(|sheet| n - sheet.width);
        let mut roomy = Vec::new();
        for (down, right) in
            (0..=spare_rows).flat_map(|down| (0..=spare_columns).map(move |right| (down, right)))
        {
            let borders = [down, spare_rows - down, right, spare_columns - right]
                .iter()
                .filter(|&&gap| gap == 0)
                .count();
            let factor = if tie { 3_u32.saturating_sub(borders as u32).min(2) } else { 1 };
            let lines = Lines {
                colour: (crowded.colour + down + right + 1) % 2,
                rows: others(n, &crowded.rows, down),
                columns: others(n, &crowded.columns, right),
                crossed: !crossed,
            };
            if weight * factor > 0 && lines.fit() {
                roomy.push((factor, lines));
            }
        }
        Terms { allowed: vec![(1 << n) - 1; n], crowded, roomy, weight: [weight, 1 + u32::from(tie)] }
    }

    /// A block's time is roughly the product of this for its two sheets. Only progress depends on it.
    ///
    /// A narrow shape has more places on the board, each with its own tallies of the roomy colour.
    /// Those count for less when that colour has fewer queens.
    fn effort(&self, sheet: usize) -> u64 {
        let n = self.n;
        let (sheet, lead) = (&self.sheets[sheet], (2 * self.queens - n) as u64);
        // Small bands are less efficient.
        let shapes: u64 = sheet.bands.iter().map(|band| band.len() as u64 + 5).product();
        shapes * (8 + 8 * (n - sheet.width) as u64 / (1 + lead) + (lead * lead / 5).min(12))
    }
}

/// The lines that are left when each set is moved by `distance`.
fn others(n: usize, lists: &[Vec<Set>; 2], distance: usize) -> [Vec<Set>; 2] {
    [0, 1].map(|list| {
        let all = lines::of_parity(n, (list + distance) % 2);
        lists[list].iter().map(|set| all ^ set << distance).collect()
    })
}

/// The most sets in a band. It bounds the memory of a tile, and the time of a unit.
fn capacity(n: usize, queens: usize) -> usize {
    let by_queens = match n {
        ..=22 => [63, 53, 53, 30, 30, 30, 30, 30, 30, 30],
        23..=26 => [77, 77, 77, 66, 52, 40, 30, 20, 20, 20],
        27..=28 => [66, 66, 66, 60, 46, 34, 24, 17, 15, 10],
        _ => [60, 60, 60, 60, 40, 30, 20, 15, 11, 8],
    };
    by_queens[queens.clamp(12, 21) - 12]
}

/// Whether the most widely spread rows and columns pass the rule of `spread.rs`.
fn has_room(n: usize, queens: usize) -> bool {
    let outermost = (0..queens / 2).chain(n - queens.div_ceil(2)..n).map(|line| 1 << line).sum();
    spread::has_room(queens, [outermost, 0, outermost, 0].map(|set| Widest::of(&[set])).each_ref())
}
