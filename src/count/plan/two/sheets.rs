//! Plan 2's shapes of lines, cut into sheets. Frozen: see `docs/internals/plan-2.md`.
//!
//! A *shape* is a set of lines that holds line 0. A *sheet* is every shape that is made of one set
//! from a band of even lines and one from a band of odd lines.

use crate::bits::ones;
use crate::count::lines::{self, EVEN, ODD, Set};
use rustc_hash::FxHashSet;
use std::sync::Arc;

type Band = Arc<[Set]>;

/// What a mirror makes of a sheet.
#[derive(Clone, Copy, PartialEq)]
pub enum Image {
    /// Another sheet, which is not listed.
    Other,
    Same,
    /// The same sheet, with its even and odd lines swapped, so that the queens change colour.
    Swapped,
}

pub struct Sheet {
    /// Every shape ends with line `width - 1`.
    pub width: usize,
    pub bands: [Band; 2],
    pub image: Image,
}

/// One of each sheet and its mirror image, for the shapes of `queens` lines on a board of size `n`.
pub fn all(n: usize, queens: usize, capacity: usize) -> Vec<Sheet> {
    let mut sheets = Vec::new();
    for width in (queens..=n).rev() {
        let (half, more) = (queens / 2, queens.div_ceil(2));
        if width.is_multiple_of(2) {
            sheets.extend(of_even_width(width, [more, half], capacity));
            continue;
        }
        sheets.extend(of_odd_width(width, [more, half], capacity));
        if more > half && width < n {
            sheets.extend(of_odd_width(width, [half, more], capacity));
        }
    }
    sheets
}

fn of_even_width(width: usize, sizes: [usize; 2], capacity: usize) -> Vec<Sheet> {
    let [even, mirrored] = sizes.map(|size| cut(sets(width, EVEN, size), capacity));
    let odd: Vec<_> = mirrored.iter().map(|band| mirror(band, width)).collect();
    let mut sheets = Vec::new();
    for (a, even) in even.iter().enumerate() {
        let partners = if sizes[EVEN] == sizes[ODD] { &odd[..=a] } else { &odd[..] };
        sheets.extend(partners.iter().enumerate().map(|(b, odd)| {
            let image = if sizes[EVEN] == sizes[ODD] && a == b { Image::Swapped } else { Image::Other };
            Sheet { width, bands: [even.clone(), odd.clone()], image }
        }));
    }
    sheets
}

fn of_odd_width(width: usize, sizes: [usize; 2], capacity: usize) -> Vec<Sheet> {
    let [(low_even, middle_even), (low_odd, middle_odd)] =
        [EVEN, ODD].map(|parity| cut_symmetric(sets(width, parity, sizes[parity]), width, capacity));
    let high_odd: Vec<_> = low_odd.iter().map(|band| mirror(band, width)).collect();
    let mut sheets = Vec::new();
    let mut add = |even: &[Band], odd: &[Band], image| {
        for even in even {
            sheets.extend(odd.iter().map(|odd| Sheet { width, bands: [even.clone(), odd.clone()], image }));
        }
    };
    add(&low_even, &[&low_odd[..], &middle_odd, &high_odd].concat(), Image::Other);
    add(&middle_even, &low_odd, Image::Other);
    add(&middle_even, &middle_odd, Image::Same);
    sheets
}

/// The sets of `size` lines of one parity that a shape can have: with line 0 or line `width - 1`, if it has that parity.
fn sets(width: usize, parity: usize, size: usize) -> Vec<Set> {
    let lines = lines::of_parity(width, parity);
    let ends = lines & (1 | 1 << (width - 1));
    let mut sets = lines::subsets(lines, size);
    sets.retain(|set| set & ends == ends);
    sets.sort_by_cached_key(|&set| rank(set, width));
    sets
}

/// Sets that agree on their outer lines rank together. The sieve rules out more pairs when they do.
fn rank(set: Set, width: usize) -> u64 {
    ones(set).map(|line| 1 << ((4 * line + 3).abs_diff(2 * width) / 2)).sum()
}

fn mirror(band: &[Set], width: usize) -> Band {
    band.iter().map(|&set| lines::reverse(set, width)).collect()
}

/// As few bands as the capacity allows, all about equally large.
fn cut(sets: Vec<Set>, capacity: usize) -> Vec<Band> {
    let bands = sets.len().div_ceil(capacity);
    let edge = |band: usize| band * sets.len() / bands;
    (0..bands).map(|band| sets[edge(band)..edge(band + 1)].into()).collect()
}

/// Low bands, whose images are bands too, and middle bands of the sets that are left.
///
/// Each middle band is its own image: if one band cannot hold those sets, every one of them is symmetric.
fn cut_symmetric(mut sets: Vec<Set>, width: usize, capacity: usize) -> (Vec<Band>, Vec<Band>) {
    let image = |set| lines::reverse(set, width);
    let mut low: Vec<_> =
        sets.iter().copied().filter(|&set| rank(set, width) < rank(image(set), width)).collect();
    low.truncate(sets.len().saturating_sub(capacity).div_ceil(2 * capacity) * capacity);
    let taken: FxHashSet<_> = low.iter().flat_map(|&set| [set, image(set)]).collect();
    sets.retain(|set| !taken.contains(set));
    (cut(low, capacity), cut(sets, capacity))
}
