//! Groups a tile's placements by their diagonals. Many placements agree in one direction.

use crate::count::tile::{self, Diagonals, Tile};
use crate::error::Result;
use crate::job::Control;
use rustc_hash::{FxBuildHasher, FxHashMap};
use std::ops::Range;

/// The different values of `half` among the placements, and which of them each placement has.
pub fn distinct(
    tile: &Tile,
    half: impl Fn(Diagonals) -> u32,
    control: &Control,
) -> Result<(Vec<u32>, Vec<u32>)> {
    // On a small board, a table with a place for every set is quicker than hashing.
    let every_diagonal = half(tile.placements.iter().fold(0, |all, placement| all | placement)) as usize;
    if every_diagonal < 1 << 16 {
        let (mut numbers, mut values) = (vec![0_u16; every_diagonal + 1], vec![0; tile.placements.len() + 1]);
        // Fewer than 2¹⁶ such sets have the same size, and 0 stands for "not yet seen".
        let mut count = 0;
        let numbered = tile.placements.iter().map(|&placement| {
            let number = &mut numbers[half(placement) as usize];
            values[usize::from(count)] = half(placement);
            count += u16::from(*number == 0);
            *number = std::hint::select_unpredictable(*number == 0, count, *number);
            u32::from(*number - 1)
        });
        let numbered = numbered.collect();
        values.truncate(count.into());
        return Ok((values, numbered));
    }
    let (mut values, mut numbered) = (Vec::new(), Vec::with_capacity(tile.placements.len()));
    let mut numbers = FxHashMap::with_capacity_and_hasher(tile.placements.len().min(512), FxBuildHasher);
    for placements in tile.placements.chunks(1 << 16) {
        control.check()?;
        numbered.extend(placements.iter().map(|&placement| {
            *numbers.entry(half(placement)).or_insert_with_key(|&value| {
                values.push(value);
                values.len() as u32 - 1
            })
        }));
    }
    Ok((values, numbered))
}

/// A tile's placements, in groups that have the same sums.
pub struct Groups {
    /// Positions in the tile.
    pub order: Vec<u32>,
    /// Each group's sums, and its part of `order`.
    pub spans: Vec<(u32, Range<usize>)>,
}

impl Groups {
    /// A counting sort, with the groups in order of `rank(sums, length)`.
    pub fn new(tile: &Tile, rank: impl Fn(u32, usize) -> u32, control: &Control) -> Result<Self> {
        let (sums, group_of) = distinct(tile, tile::sums, control)?;
        let mut cursors = vec![0; sums.len()];
        for &group in &group_of {
            cursors[group as usize] += 1;
        }
        let key = |group: usize| u64::from(rank(sums[group], cursors[group])) << 32 | group as u64;
        let mut ranked: Vec<_> = (0..sums.len()).map(key).collect();
        ranked.sort_unstable();
        control.check()?;
        let mut end = 0;
        let span = |group: usize| {
            let start = end;
            end += std::mem::replace(&mut cursors[group], start);
            (sums[group], start..end)
        };
        let spans = ranked.into_iter().map(|key| key as u32 as usize).map(span).collect();
        let mut order = vec![0; group_of.len()];
        for (position, &group) in group_of.iter().enumerate() {
            order[cursors[group as usize]] = position as u32;
            cursors[group as usize] += 1;
        }
        Ok(Self { order, spans })
    }
}
