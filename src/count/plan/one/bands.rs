//! Cuts the sets of lines into bands: small groups that the kernels take together.
//!
//! The sets of a band have one sum of line numbers where they can. Two such bands fix the sum of a
//! placement's diagonals too, so their placements use few different sets of diagonals, and the
//! kernels' tables stay small.

use crate::count::lines::{Set, sum, sum_of_squares};

/// Smaller groups are merged, or they would leave most of a vector's lanes empty.
const FEWEST_SETS: usize = 16;
const MOST_SETS: usize = 32;

/// The most sets in a band, when a quarter holds up to `queens`. It bounds the memory of a tile.
pub fn capacity(queens: usize) -> usize {
    MOST_SETS >> queens.saturating_sub(8).min(4)
}

/// Bands in order of rising sum.
pub fn cut(mut sets: Vec<Set>, capacity: usize) -> Vec<Vec<Set>> {
    sets.sort_by_cached_key(|&set| (sum(set), sum_of_squares(set), set));
    let mut bands: Vec<Vec<Set>> = Vec::new();
    for group in sets.chunk_by(|&one, &other| sum(one) == sum(other)) {
        match bands.last_mut() {
            Some(last) if last.len() < FEWEST_SETS && last.len() + group.len() <= capacity => {
                last.extend(group);
            }
            _ => {
                let parts = group.len().div_ceil(capacity);
                let edge = |part| part * group.len() / parts;
                bands.extend((0..parts).map(|part| group[edge(part)..edge(part + 1)].to_vec()));
            }
        }
    }
    bands
}

/// Bands that `mirror` maps onto each other, and the index of each one's image.
///
/// Bands that are their own image come first. Pairs follow from the middle sums outwards.
pub fn cut_symmetric(
    sets: &[Set],
    capacity: usize,
    mirror: impl Fn(Set) -> Set,
) -> (Vec<Vec<Set>>, Vec<usize>) {
    let select = |keep: &dyn Fn(Set, Set) -> bool| -> Vec<Set> {
        sets.iter().copied().filter(|&set| keep(set, mirror(set))).collect()
    };
    let mut low = cut(select(&|set, image| sum(set) < sum(image)), capacity);
    let mut middle = select(&|set, image| sum(set) == sum(image) && set <= image);
    middle.extend(low.pop_if(|last| last.len() < FEWEST_SETS / 2).unwrap_or_default());

    let (mut bands, mut images) = (Vec::new(), Vec::new());
    for mut band in cut(middle, capacity / 2) {
        let reflected = band.iter().map(|&set| mirror(set)).filter(|image| !band.contains(image));
        band.extend(reflected.collect::<Vec<_>>());
        images.push(bands.len());
        bands.push(band);
    }
    for band in low.into_iter().rev() {
        images.extend([bands.len() + 1, bands.len()]);
        bands.push(band.iter().map(|&set| mirror(set)).collect());
        bands.push(band);
    }
    (bands, images)
}
