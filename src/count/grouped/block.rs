//! Counts the solutions of one block, from its four tiles.

use super::cache::{Cache, Footprint, Place};
use super::pieces::{Octets, Pieces, Shared};
use super::tally::Tally;
use super::tally_table::TallyTable;
use super::{dense, sparse};
use crate::count::lines::{EVEN, ODD};
use crate::count::plan::one::Block;
use crate::count::plan::one::Unit;
use crate::count::tile::Tile;
use crate::error::Result;
use crate::job::Control;
use fearless_simd::Simd;
use std::sync::Arc;

/// Up to this size, listing takes long enough to be worth sharing between two quarters.
const SHARE_LISTS_UP_TO: usize = 18;

/// More than any form of a tile takes for each placement, with what is needed to make it.
const PREPARING_BYTES: usize = 64;

/// Memory that a thread keeps from one block to the next.
pub struct Scratch<S: Simd> {
    dense: dense::Scratch<S>,
    sparse: sparse::Scratch,
}

impl<S: Simd> Scratch<S> {
    pub fn new(simd: S) -> Self {
        Self { dense: dense::Scratch::new(simd), sparse: sparse::Scratch::default() }
    }
}

/// Memory for tallies of one type.
pub struct Tables<S: Simd, T: Tally> {
    fresh: TallyTable<T>,
    roomy: TallyTable<T>,
    lanes: Vec<T::Lanes<S>>,
}

impl<S: Simd, T: Tally> Default for Tables<S, T> {
    fn default() -> Self {
        Self { fresh: TallyTable::default(), roomy: TallyTable::default(), lanes: Vec::new() }
    }
}

pub struct Tiles<'a, S: Simd> {
    pub simd: S,
    pub unit: &'a Unit<'a>,
    pub block: Block,
    /// Which kernel joins the crowded colour. The roomy one is always tallied.
    pub sparse: bool,
    pub cache: &'a Cache,
    pub control: &'a Control,
}

impl<S: Simd> Tiles<'_, S> {
    /// The block's solutions, or `None` if a tally does not fit `T`.
    pub fn solutions<T: Tally>(
        &self,
        scratch: &mut Scratch<S>,
        Tables { fresh, roomy, lanes }: &mut Tables<S, T>,
    ) -> Result<Option<u128>> {
        let &Self { simd, control, unit: &Unit { share, .. }, .. } = self;
        let (crowded, probing) = (share.crowded(), self.probing());
        if !self.tally(1 - crowded, &mut scratch.dense, fresh, lanes)? {
            return Ok(None);
        }
        let [rows, columns] =
            [0, 2].map(|first| [0, 1].map(|parity| share.bands_of(self.block)[first + parity].size()));
        control.room_for(2 * size_of_val(fresh.entries()))?;
        let beside = crowded ^ probing;
        roomy.swap_row_sets(fresh, [rows[beside], columns[1 - probing], rows[1 - beside], columns[probing]]);
        if self.sparse {
            let shared = Shared::new(share.n(), crowded);
            let pieces = self.prepared(crowded, probing, |tile| Pieces::new(simd, tile, shared, control))?;
            let octets =
                self.prepared(crowded, 1 - probing, |tile| Octets::new(simd, tile, shared, control))?;
            scratch.sparse.total(simd, &pieces, &octets, roomy, control).map(Some)
        } else {
            let fits = self.tally(crowded, &mut scratch.dense, fresh, lanes)?;
            Ok(fits.then(|| T::sum_of_products(simd, roomy.entries(), fresh.entries())))
        }
    }

    /// The parity of the probes' columns. A probe costs more than a sliced placement, and an odd
    /// board has fewer odd columns.
    fn probing(&self) -> usize {
        if self.unit.share.n() % 2 == 1 { ODD } else { EVEN }
    }

    fn tally<T: Tally>(
        &self,
        colour: usize,
        scratch: &mut dense::Scratch<S>,
        table: &mut TallyTable<T>,
        lanes: &mut Vec<T::Lanes<S>>,
    ) -> Result<bool> {
        let &Self { simd, control, .. } = self;
        let probes = self.prepared(colour, self.probing(), |tile| dense::Probes::new(tile, control))?;
        let sliced =
            self.prepared(colour, 1 - self.probing(), |tile| dense::Sliced::new(simd, tile, control))?;
        scratch.tally(&probes, &sliced, table, lanes, control)
    }

    /// A colour's tile on the columns of one parity, in the form that a kernel wants.
    fn prepared<T: Footprint>(
        &self,
        colour: usize,
        parity: usize,
        prepare: impl FnOnce(&Tile) -> Result<T>,
    ) -> Result<Arc<T>> {
        let share = self.unit.share;
        let (rows, columns) = (self.block[colour ^ parity], self.block[2 + parity]);
        let place: Place = [self.unit.share_index, colour, rows, columns];
        let list = |parity: usize| {
            let (rows, columns) = (&share.bands[colour ^ parity][rows], &share.bands[2 + parity][columns]);
            Tile::list(&share.allowed, &rows.sets[colour], &columns.sets[colour], self.control)
        };
        let prepare = |tile: &Tile| {
            self.control.room_for(PREPARING_BYTES * tile.placements.len())?;
            prepare(tile)
        };
        self.cache.get(place, || {
            if share.n() > SHARE_LISTS_UP_TO || !share.turns_even_into_odd() {
                return prepare(&list(parity)?);
            }
            let tile = self.cache.hand_over(place, || list(EVEN))?;
            self.control.room_for(2 * size_of_val(&tile.placements[..]))?;
            if parity == EVEN { prepare(&tile) } else { prepare(&tile.turned(share.n(), colour)) }
        })
    }
}
