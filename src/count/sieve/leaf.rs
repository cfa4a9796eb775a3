//! A leaf's probes, each cut into a few parts. Many probes have a part in common.

use super::frame::{NONE, Word};
use crate::error::Result;
use crate::job::Control;
use std::hint::select_unpredictable;
use std::ops::Range;

pub const PARTS: usize = 4;
/// With no more diagonals than this, one part fewer saves more look-ups than it adds to the table.
const MOST_BRIEF: usize = 10;
/// A quarter has at most 15 queens, and so 30 diagonals.
pub const WIDEST_PART: usize = 30_usize.div_ceil(PARTS);
/// Each part has an entry in a table: one cache line.
pub const ENTRY_WORDS: usize = 8;
/// The most parts of a leaf, so that 16 bits can say where an entry starts.
pub const MOST_PARTS: usize = (1 << 16) / ENTRY_WORDS;

/// A few diagonals, padded with `NONE`.
pub type Part = [u8; WIDEST_PART];

/// A probe before it has a leaf.
#[derive(Clone, Copy, Default)]
#[repr(C, packed(2))]
pub struct Member {
    pub word: Word,
    pub class: u16,
}

#[derive(Clone, Copy)]
pub struct Probe {
    /// Where the table's entry for each part starts, in words.
    pub entries: [u16; PARTS],
    pub class: u16,
}

#[derive(Clone, Copy)]
pub struct Leaf<'a> {
    pub probes: &'a [Probe],
    pub parts: &'a [Part],
    /// No part has more diagonals.
    pub width: usize,
    /// Whether its probes do without their last part.
    pub brief: bool,
}

#[derive(Default)]
pub struct Leaves {
    probes: Vec<Probe>,
    parts: Vec<Part>,
    spans: Vec<(Range<usize>, Range<usize>, usize, bool)>,
    /// The parts of the leaf that is being added, and for each hash the number of the last one that had it.
    sets: Vec<Word>,
    numbers: Vec<u16>,
}

impl Leaves {
    pub fn clear(&mut self, probes: usize, control: &Control) -> Result<()> {
        self.probes.clear();
        control.room_to_grow(&self.probes, probes)?;
        self.probes.reserve_exact(probes);
        self.parts.clear();
        self.spans.clear();
        self.sets.resize(MOST_PARTS, 0);
        self.numbers.resize(MOST_PARTS, 0);
        Ok(())
    }

    /// Returns the new leaf's number. The tree has dealt with the diagonals `settled`.
    pub fn add(&mut self, members: &[Member], settled: Word, control: &Control) -> Result<usize> {
        assert!(members.len() * PARTS < MOST_PARTS);
        let most =
            members.iter().map(|member| (member.word & !settled).count_ones()).max().unwrap_or(0) as usize;
        let brief = most <= MOST_BRIEF;
        let parts = PARTS - usize::from(brief);
        let sizes: [usize; PARTS] =
            std::array::from_fn(|part| (part + 1) * most / parts - part * most / parts);
        let (first_probe, first_part) = (self.probes.len(), self.parts.len());
        let (numbers, sets) = (&mut self.numbers[..MOST_PARTS], &mut self.sets[..MOST_PARTS]);
        let mut count = 0_u16;
        self.probes.extend(members.iter().map(|member| {
            let mut rest = member.word & !settled;
            let entries = sizes.map(|size| {
                let before = rest;
                for _ in 0..size {
                    rest &= rest.wrapping_sub(1);
                }
                let set = before ^ rest;
                // Not a hash map, whose branches cost more: a clash only gives a part a second entry.
                let hash = set.wrapping_mul(0x9e37_79b9_7f4a_7c15) >> (Word::BITS - MOST_PARTS.ilog2());
                let number = &mut numbers[hash as usize];
                let known = (*number < count) & (sets[usize::from(*number) % MOST_PARTS] == set);
                sets[usize::from(count) % MOST_PARTS] = set;
                *number = select_unpredictable(known, *number, count);
                count += u16::from(!known);
                *number * ENTRY_WORDS as u16
            });
            Probe { entries, class: member.class }
        }));
        let width = most.div_ceil(parts);
        control.room_to_grow(&self.parts, first_part + usize::from(count))?;
        self.parts.extend(sets[..count.into()].iter().map(|&(mut set)| {
            let mut part = [NONE; WIDEST_PART];
            for diagonal in &mut part[..width] {
                *diagonal = (set | 1 << NONE).trailing_zeros() as u8;
                set &= set.wrapping_sub(1);
            }
            part
        }));
        self.spans.push((first_probe..self.probes.len(), first_part..self.parts.len(), width, brief));
        Ok(self.spans.len() - 1)
    }

    pub fn get(&self, leaf: usize) -> Leaf<'_> {
        let (probes, parts, width, brief) = self.spans[leaf].clone();
        Leaf { probes: &self.probes[probes], parts: &self.parts[parts], width, brief }
    }
}
