//! Plan 1: narrow bands, and every term counted where it lies.
//!
//! Checkpoints name their work by these units, so nothing in this folder may change what a unit
//! holds. `docs/internals/plan-1.md` is the definition.
//!
//! A unit is a few blocks that differ only in their last band. Units are numbered by share,
//! then by each band in turn.

mod bands;
mod share;
#[cfg(test)]
mod tests;

#[cfg(test)]
pub use share::Band;
pub use share::{Block, Share};

use crate::count::lines::Set;

pub struct Plan {
    shares: Vec<Share>,
    chapters: Vec<Chapter>,
    blocks_per_unit: usize,
    units: u64,
    work: u64,
}

/// The units of one share that have the same first band.
struct Chapter {
    share: usize,
    first_band: usize,
    partners: [Vec<usize>; 3],
    units_before: u64,
    work_before: u64,
    /// The work for each choice of the other three sets.
    effort: u64,
}

pub struct Unit<'a> {
    /// The position of `share` in the plan.
    pub share_index: usize,
    pub share: &'a Share,
    first_bands: [usize; 3],
    last_bands: &'a [usize],
}

impl Unit<'_> {
    /// The unit's subtotal is the sum of each block's weight times its number of solutions.
    pub fn weighted_blocks(&self) -> impl Iterator<Item = (u32, Block)> {
        let [a, b, c] = self.first_bands;
        let blocks = self.last_bands.iter().map(move |&d| [a, b, c, d]);
        blocks.map(|block| (self.share.weight(block), block)).filter(|&(weight, _)| weight > 0)
    }
}

impl Plan {
    pub fn of_board(n: usize) -> Self {
        Self::of_shares(n, Share::all_of_board(n).into_iter().filter(Share::has_room).collect())
    }

    pub fn of_puzzle(allowed: &[Set]) -> Self {
        let n = allowed.len();
        let on_board: Vec<_> = allowed.iter().map(|columns| columns & ((1 << n) - 1)).collect();
        Self::of_shares(n, Share::all_of_puzzle(&on_board).into_iter().filter(Share::has_room).collect())
    }

    pub fn of_shares(n: usize, shares: Vec<Share>) -> Self {
        let blocks_per_unit = match n {
            ..=19 => 1,
            20..=26 => 4,
            _ => 8,
        };
        let mut plan = Self { shares, chapters: Vec::new(), blocks_per_unit, units: 0, work: 0 };
        for (index, share) in plan.shares.iter().enumerate() {
            for (first_band, band) in share.bands[0].iter().enumerate() {
                let chapter = Chapter {
                    share: index,
                    first_band,
                    partners: share.partners(first_band),
                    units_before: plan.units,
                    work_before: plan.work,
                    effort: share.effort_per_term() * band.size() as u64,
                };
                let [b, c, d] = chapter.partners.each_ref().map(Vec::len);
                let units = (b * c * d.div_ceil(blocks_per_unit)) as u64;
                if units > 0 {
                    plan.units += units;
                    plan.work += plan.work_within(&chapter, [b, 0, 0]);
                    plan.chapters.push(chapter);
                }
            }
        }
        plan
    }

    pub fn units(&self) -> u64 {
        self.units
    }

    pub fn unit(&self, index: u64) -> Option<Unit<'_>> {
        let (chapter, [b, c, d]) = self.locate(index)?;
        let [odd_rows, even_columns, odd_columns] = &chapter.partners;
        Some(Unit {
            share_index: chapter.share,
            share: &self.shares[chapter.share],
            first_bands: [chapter.first_band, odd_rows[b], even_columns[c]],
            last_bands: &odd_columns[d..odd_columns.len().min(d + self.blocks_per_unit)],
        })
    }

    pub fn work_before(&self, index: u64) -> u64 {
        let before = |(chapter, places)| self.work_within(chapter, places) + chapter.work_before;
        self.locate(index).map_or(self.work, before)
    }

    /// A unit's chapter, and where its first block stands in the chapter's three lists.
    fn locate(&self, index: u64) -> Option<(&Chapter, [usize; 3])> {
        (index < self.units).then(|| {
            let chapter = &self.chapters[self.chapters.partition_point(|c| c.units_before <= index) - 1];
            let offset = (index - chapter.units_before) as usize;
            let [_, columns, last] = chapter.partners.each_ref().map(Vec::len);
            let parts = last.div_ceil(self.blocks_per_unit);
            (
                chapter,
                [offset / parts / columns, offset / parts % columns, offset % parts * self.blocks_per_unit],
            )
        })
    }

    /// The work of the chapter's blocks before the one at `places`.
    fn work_within(&self, chapter: &Chapter, places: [usize; 3]) -> u64 {
        let (mut before, mut all) = (0, 1);
        for list in (0..3).rev() {
            let bands = &self.shares[chapter.share].bands[list + 1];
            let sizes = || chapter.partners[list].iter().map(|&band| bands[band].size() as u64);
            let current = sizes().nth(places[list]).unwrap_or(0);
            before = sizes().take(places[list]).sum::<u64>() * all + current * before;
            all *= sizes().sum::<u64>();
        }
        before * chapter.effort
    }
}
