//! One thread's counter: it turns a unit into its subtotal.

use super::cache::Cache;
use super::plan::Unit;
use super::share::{Block, EVEN, ODD};
use super::table::{self, Shape, Table};
use super::tally::Tally;
use super::tile::Tile;
use super::{dense, sparse};
use crate::error::{Error, Result};
use crate::job::Control;
use fearless_simd::prelude::*;
use std::any::Any;
use std::sync::Arc;

/// Choices that change the time but never a subtotal, as the tests check.
#[derive(Clone, Copy, Debug)]
pub struct Tuning {
    pub prune: bool,
    /// From this many queens on, a colour's peaceful pairs are so rare that finding them one by
    /// one is faster than tallying.
    pub sparse_from: usize,
    pub narrowest_tally_bits: u32,
}

impl Tuning {
    pub const FASTEST: Self = Self { prune: true, sparse_from: 12, narrowest_tally_bits: 8 };
}

pub struct Counter<'a, S: Simd> {
    simd: S,
    tuning: Tuning,
    cache: &'a Cache,
    control: &'a Control,
    dense: dense::Scratch<S>,
    sparse: sparse::Scratch<S>,
    bytes: [Table<u8>; 2],
    shorts: Table<u16>,
    words: Table<u32>,
}

impl<'a, S: Simd> Counter<'a, S> {
    pub fn new(simd: S, tuning: Tuning, cache: &'a Cache, control: &'a Control) -> Self {
        let (dense, sparse) = (dense::Scratch::new(simd), sparse::Scratch::new(simd));
        let (bytes, shorts, words) = Default::default();
        Self { simd, tuning, cache, control, dense, sparse, bytes, shorts, words }
    }

    pub fn subtotal(&mut self, unit: &Unit) -> Result<u128> {
        // A unit's blocks are alike: once one has needed wider tallies, the rest start with them.
        let mut bits = self.tuning.narrowest_tally_bits;
        let mut subtotal = 0;
        for (weight, block) in unit.weighted_blocks() {
            if self.tuning.prune && !unit.share.block_has_room(block) {
                continue;
            }
            let tiles = Tiles { simd: self.simd, unit, block, cache: self.cache, control: self.control };
            subtotal += u128::from(weight) * self.solutions(&tiles, &mut bits)?;
        }
        Ok(subtotal)
    }

    fn solutions(&mut self, tiles: &Tiles<S>, bits: &mut u32) -> Result<u128> {
        let share = tiles.unit.share;
        if *bits == 8 && share.queens[share.crowded()] < self.tuning.sparse_from {
            let [roomy, crowded] = &mut self.bytes;
            if tiles.tally(1 - share.crowded(), &mut self.dense, roomy)?
                && tiles.tally(share.crowded(), &mut self.dense, crowded)?
            {
                return Ok(self.simd.vectorize(
                    #[inline(always)]
                    || table::product(self.simd, roomy, crowded, tiles.shape()),
                ));
            }
        }
        loop {
            let scratch = (&mut self.dense, &mut self.sparse);
            let solutions = match *bits {
                8 => tiles.tally_and_search(scratch, &mut self.bytes[0]),
                16 => tiles.tally_and_search(scratch, &mut self.shorts),
                32 => tiles.tally_and_search(scratch, &mut self.words),
                _ => Err(Error::Internal("a tally does not fit 32 bits".into())),
            };
            match solutions? {
                Some(solutions) => return Ok(solutions),
                None => *bits *= 2,
            }
        }
    }
}

/// The four tiles of a block. In each colour, the tile on the even columns probes the other.
struct Tiles<'a, S: Simd> {
    simd: S,
    unit: &'a Unit<'a>,
    block: Block,
    cache: &'a Cache,
    control: &'a Control,
}

impl<S: Simd> Tiles<'_, S> {
    fn tally<T: Tally>(
        &self,
        colour: usize,
        scratch: &mut dense::Scratch<S>,
        table: &mut Table<T>,
    ) -> Result<bool> {
        let probes = self.prepared(colour, EVEN, dense::Probes::new, dense::Probes::bytes)?;
        let sliced = self.prepared(
            colour,
            ODD,
            |tile| {
                self.simd.vectorize(
                    #[inline(always)]
                    || dense::Sliced::new(self.simd, tile),
                )
            },
            dense::Sliced::bytes,
        )?;
        self.simd.vectorize(
            #[inline(always)]
            || scratch.tally(&probes, &sliced, table, self.control),
        )
    }

    /// The block's solutions, or `None` if a tally does not fit `T`.
    fn tally_and_search<T: Tally>(
        &self,
        (dense, sparse): (&mut dense::Scratch<S>, &mut sparse::Scratch<S>),
        table: &mut Table<T>,
    ) -> Result<Option<u128>> {
        let (n, crowded) = (self.unit.share.n(), self.unit.share.crowded());
        if !self.tally(1 - crowded, dense, table)? {
            return Ok(None);
        }
        let probes =
            self.prepared(crowded, EVEN, |tile| sparse::Probes::new(tile, n), sparse::Probes::bytes)?;
        let sliced = self.prepared(
            crowded,
            ODD,
            |tile| {
                self.simd.vectorize(
                    #[inline(always)]
                    || sparse::Sliced::new(self.simd, tile, n),
                )
            },
            sparse::Sliced::bytes,
        )?;
        self.simd
            .vectorize(
                #[inline(always)]
                || sparse.total(&probes, &sliced, (table, self.shape()), self.control),
            )
            .map(Some)
    }

    fn shape(&self) -> Shape {
        let sizes = self.unit.share.bands_of(self.block).map(|band| band.size());
        let crowded = self.unit.share.crowded();
        Shape {
            rows: sizes[1 - crowded],
            other_rows: sizes[crowded],
            even_columns: sizes[2],
            odd_columns: sizes[3],
        }
    }

    fn prepared<T: Any + Send + Sync>(
        &self,
        colour: usize,
        column_parity: usize,
        prepare: impl FnOnce(&Tile) -> T,
        bytes: fn(&T) -> usize,
    ) -> Result<Arc<T>> {
        let share = self.unit.share;
        let (rows, columns) = (colour ^ column_parity, 2 + column_parity);
        let key = [self.unit.share_index, colour, column_parity, self.block[rows], self.block[columns]];
        self.cache.get(key, || {
            let [rows, columns] =
                [rows, columns].map(|place| &share.bands_of(self.block)[place].sets[colour]);
            let tile = prepare(&Tile::list(&share.allowed, rows, columns, self.control)?);
            let bytes = bytes(&tile);
            Ok((tile, bytes))
        })
    }
}
