//! Plan 2: the crowded colour is tallied once for each shape, wherever on the board that shape lies.
//!
//! Checkpoints name their work by these units, so nothing in this folder may change what a unit holds.
//! `docs/internals/plan-2.md` is the definition.

mod sheets;
#[cfg(test)]
mod tests;

use crate::count::lines::{self, EVEN, ODD, Set};
use crate::count::spread::{self, Widest};
use crate::count::terms::{Lines, Terms};
use sheets::{Image, Sheet};
use std::ops::Range;

pub struct Plan {
    shares: Vec<Share>,
    units: u64,
    work: u64,
}

/// The solutions whose crowded colour has a given number of queens.
///
/// A *block* is a sheet of rows, a sheet of columns that does not come after it, and a pairing.
/// A unit is a *slice* of a block: all of it, unless its shapes have many places on the board.
struct Share {
    n: usize,
    queens: usize,
    sheets: Vec<Sheet>,
    /// The sheets of each width.
    runs: Vec<Range<usize>>,
    places_per_slice: usize,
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

/// Which unit of a share is meant.
#[derive(Clone, Copy)]
struct Address {
    sheets: [usize; 2],
    pairing: usize,
    slice: usize,
}

impl Plan {
    pub fn of_board(n: usize) -> Self {
        Self::with_limits(n, |queens| [capacity(n, queens), places_per_slice(n, queens)])
    }

    /// `limits` gives a share's capacity, and its places for each slice.
    pub fn with_limits(n: usize, limits: impl Fn(usize) -> [usize; 2]) -> Self {
        let mut plan = Self { shares: Vec::new(), units: 0, work: 0 };
        let possible = |&queens: &usize| (n % 2 == 1 || queens.is_multiple_of(2)) && has_room(n, queens);
        for queens in (n.div_ceil(2)..=n).filter(possible) {
            let (mut share, mut effort) = (Share::new(n, queens, limits(queens)), 0);
            for rows in 0..share.sheets.len() {
                share.before.push(Before { units: plan.units, work: plan.work, effort });
                effort += share.effort(rows);
                plan.units +=
                    share.partners(rows).map(|(run, units)| (run.len() * units) as u64).sum::<u64>();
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

    pub fn unit(&self, index: u64) -> Option<Terms> {
        self.locate(index).map(|(share, address)| share.terms(address))
    }

    pub fn work_before(&self, index: u64) -> u64 {
        self.locate(index).map_or(self.work, |(share, Address { sheets, pairing, slice })| {
            let [rows, columns] = sheets;
            let effort = share.before[columns].effort * share.pairings() as u64
                + share.effort(columns) * pairing as u64;
            let block = share.effort(rows) * share.effort(columns);
            share.before[rows].work
                + share.effort(rows) * effort
                + block * slice as u64 / share.slices(sheets) as u64
        })
    }

    fn locate(&self, index: u64) -> Option<(&Share, Address)> {
        let share = self.shares.iter().find(|share| index < share.before[share.sheets.len()].units)?;
        let rows = share.before.partition_point(|before| before.units <= index) - 1;
        let mut offset = (index - share.before[rows].units) as usize;
        for (run, units) in share.partners(rows) {
            if offset < run.len() * units {
                let (sheets, within) = ([rows, run.start + offset / units], offset % units);
                let slices = share.slices(sheets);
                return Some((share, Address { sheets, pairing: within / slices, slice: within % slices }));
            }
            offset -= run.len() * units;
        }
        None
    }
}

impl Share {
    fn new(n: usize, queens: usize, [capacity, places_per_slice]: [usize; 2]) -> Self {
        let (sheets, mut end) = (sheets::all(n, queens, capacity), 0);
        let run = |alike: &[Sheet]| {
            end += alike.len();
            end - alike.len()..end
        };
        let runs = sheets.chunk_by(|one, other| one.width == other.width).map(run).collect();
        Self { n, queens, sheets, runs, places_per_slice, before: Vec::new() }
    }

    /// With as many even lines as odd ones, the even rows can pair with either kind of column.
    fn pairings(&self) -> usize {
        2 - self.queens % 2
    }

    fn slices(&self, sheets: [usize; 2]) -> usize {
        let places: usize = sheets.iter().map(|&sheet| self.n + 1 - self.sheets[sheet].width).product();
        places.div_ceil(self.places_per_slice)
    }

    /// The sheets of columns for a sheet of `rows`, width by width, and the units that each one gives.
    fn partners(&self, rows: usize) -> impl Iterator<Item = (Range<usize>, usize)> {
        self.runs.iter().take_while(move |run| run.start <= rows).map(move |run| {
            (run.start..run.end.min(rows + 1), self.pairings() * self.slices([rows, run.start]))
        })
    }

    fn terms(&self, address: Address) -> Terms {
        let (n, Address { sheets: [row_sheet, column_sheet], pairing, slice }) = (self.n, address);
        let sheets = address.sheets.map(|sheet| &self.sheets[sheet]);
        let [rows, mut columns] = sheets.map(|sheet| sheet.bands.each_ref().map(|band| band.to_vec()));
        let queens = |sets: &[Set]| sets[0].count_ones();
        let crossed = pairing == 1 || queens(&rows[EVEN]) != queens(&columns[EVEN]);

        // The join wants the quarter with more queens as its candidates, and those may be few.
        let band = &mut columns[usize::from(queens(&sheets[1].bands[ODD]) > self.queens as u32 / 2)];
        let [start, end] = [slice, slice + 1].map(|edge| edge * band.len() / self.slices(address.sheets));
        *band = band[start..end].to_vec();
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
            if start < end && weight * factor > 0 && lines.fit() {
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

/// The most sets in a band. It bounds the memory of a tile.
fn capacity(n: usize, queens: usize) -> usize {
    let by_queens = match n {
        ..=22 => [63, 53, 53, 30, 30, 30, 30, 30, 30, 30, 30],
        23..=26 => [77, 77, 77, 66, 52, 40, 30, 20, 16, 16, 16],
        27..=28 => [66, 66, 66, 60, 46, 34, 24, 17, 14, 10, 7],
        _ => [60, 60, 60, 60, 40, 30, 20, 15, 11, 8, 6],
    };
    by_queens[queens.clamp(12, 22) - 12]
}

/// It bounds the time of a unit. Each slice grows the same trees again, so they should not be too thin.
fn places_per_slice(n: usize, queens: usize) -> usize {
    let on_even_board = match n {
        _ if 2 * queens >= n + 4 => 32,
        ..=22 => 32,
        23..=26 => 8,
        _ => 3,
    };
    // On an odd board, at most half of the places suit the roomy colour.
    on_even_board << (n % 2)
}

/// Whether the most widely spread rows and columns pass the rule of `spread.rs`.
fn has_room(n: usize, queens: usize) -> bool {
    let outermost = (0..queens / 2).chain(n - queens.div_ceil(2)..n).map(|line| 1 << line).sum();
    spread::has_room(queens, [outermost, 0, outermost, 0].map(|set| Widest::of(&[set])).each_ref())
}
