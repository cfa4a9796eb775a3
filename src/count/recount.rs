//! A second opinion on a block of terms, in plain code that finds every peaceful pair one by one.
//!
//! It takes the terms and weights from the plan, and shares nothing else with the fast counter: no
//! tiles, no vectors, no narrow sums and no pruning rule.

use super::lines::Set;
use super::terms::{Lines, Terms};
use crate::bits::ones;
use crate::error::Result;
use crate::job::Control;
use std::ops::Range;

/// The row sets are taken this many at a time, which bounds the memory.
const ROW_SETS: usize = 22;
/// At most 64 times this many placements are tested together.
const WORDS: usize = 4;

#[derive(Clone, Copy)]
struct Placement {
    diagonals: u64,
    /// Those of a pair add up to the position of its term.
    position: usize,
}

pub fn solutions(terms: &Terms, control: &Control) -> Result<u128> {
    if terms.roomy.is_empty() {
        return Ok(0);
    }
    let [first, second] = terms.crowded.rows.each_ref().map(|sets| {
        let parts = sets.len().div_ceil(ROW_SETS);
        (0..parts).map(|part| part * sets.len() / parts..(part + 1) * sets.len() / parts).collect::<Vec<_>>()
    });
    let columns: usize = terms.crowded.columns.iter().map(Vec::len).product();
    let mut total = 0;
    for rows in first.iter().flat_map(|one| second.iter().map(move |other| [one.clone(), other.clone()])) {
        let size = rows[0].len() * rows[1].len() * columns;
        control.room_for(size * size_of::<u64>())?;
        let mut weights = vec![0_u64; size];
        let search = Search { allowed: &terms.allowed, rows, control };
        for (factor, lines) in &terms.roomy {
            search.pairs(lines, &mut |term| weights[term] += u64::from(*factor))?;
        }
        search.pairs(&terms.crowded, &mut |term| total += u128::from(weights[term]))?;
    }
    Ok(terms.weighted(total))
}

struct Search<'a> {
    allowed: &'a [Set],
    rows: [Range<usize>; 2],
    control: &'a Control,
}

impl Search<'_> {
    /// Calls `found` with the term of each placement of a whole colour.
    fn pairs(&self, lines: &Lines, found: &mut impl FnMut(usize)) -> Result<()> {
        let [one, other] = lines.columns.each_ref().map(Vec::len);
        let (column_steps, row_steps) = ([other, 1], [self.rows[1].len() * one * other, one * other]);
        let mut quarters = [Vec::new(), Vec::new()];
        for (list, placements) in quarters.iter_mut().enumerate() {
            let beside = lines.rows_beside(list);
            for (i, &rows) in lines.rows[beside][self.rows[beside].clone()].iter().enumerate() {
                for (j, &columns) in lines.columns[list].iter().enumerate() {
                    let position = i * row_steps[beside] + j * column_steps[list];
                    self.place(rows, columns, Placement { diagonals: 0, position }, placements)?;
                }
            }
        }
        let users = |quarter: &[Placement], diagonal: u64| {
            quarter
                .iter()
                .step_by(quarter.len() / 1000 + 1)
                .filter(|one| one.diagonals & diagonal != 0)
                .count()
        };
        let mut diagonals: Vec<u64> = (0..64).map(|diagonal| 1 << diagonal).collect();
        diagonals
            .sort_by_cached_key(|&diagonal| users(&quarters[0], diagonal) * users(&quarters[1], diagonal));
        quarters.sort_by_key(Vec::len);
        self.join(&quarters[1], &quarters[0], &diagonals, found)
    }

    fn place(
        &self,
        rows: Set,
        columns: Set,
        so_far: Placement,
        placements: &mut Vec<Placement>,
    ) -> Result<()> {
        let Some(row) = ones(rows).next() else {
            self.control.room_to_grow(placements, placements.len() + 1)?;
            placements.push(so_far);
            return Ok(());
        };
        self.control.check()?;
        for column in ones(columns & self.allowed[row]) {
            let diagonals = 1 << ((row + column) / 2) | 1 << (32 + (32 + row - column) / 2);
            if so_far.diagonals & diagonals == 0 {
                let placement = Placement { diagonals: so_far.diagonals | diagonals, ..so_far };
                self.place(rows ^ 1 << row, columns ^ 1 << column, placement, placements)?;
            }
        }
        Ok(())
    }

    /// Splits `these` by the last of the `diagonals`: its users can meet only those who do not use it.
    fn join(
        &self,
        these: &[Placement],
        those: &[Placement],
        diagonals: &[u64],
        found: &mut impl FnMut(usize),
    ) -> Result<()> {
        match diagonals.split_last() {
            _ if these.is_empty() || those.is_empty() => Ok(()),
            Some((&diagonal, rest)) if these.len() > 64 * WORDS => {
                let users = self.select(these, diagonal, diagonal)?;
                self.join(&users, &self.select(those, diagonal, 0)?, rest, found)?;
                drop(users);
                self.join(&self.select(these, diagonal, 0)?, those, rest, found)
            }
            _ => these.chunks(64 * WORDS).try_for_each(|few| self.test(few, those, found)),
        }
    }

    fn select(&self, placements: &[Placement], diagonal: u64, wanted: u64) -> Result<Vec<Placement>> {
        self.control.check()?;
        self.control.room_for(2 * size_of_val(placements))?;
        Ok(placements.iter().filter(|one| one.diagonals & diagonal == wanted).copied().collect())
    }

    fn test(&self, few: &[Placement], those: &[Placement], found: &mut impl FnMut(usize)) -> Result<()> {
        self.control.check()?;
        let (mut everyone, mut users) = ([0_u64; WORDS], [[0_u64; WORDS]; 64]);
        for (i, placement) in few.iter().enumerate() {
            everyone[i / 64] |= 1 << (i % 64);
            ones(placement.diagonals).for_each(|diagonal| users[diagonal][i / 64] |= 1 << (i % 64));
        }
        for other in those {
            let mut peaceful = everyone;
            for diagonal in ones(other.diagonals) {
                peaceful = std::array::from_fn(|word| peaceful[word] & !users[diagonal][word]);
            }
            for (word, few) in peaceful.into_iter().zip(few.chunks(64)) {
                ones(word).for_each(|i| found(few[i].position + other.position));
            }
        }
        Ok(())
    }
}
