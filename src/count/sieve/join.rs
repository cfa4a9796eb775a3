//! Tallies one colour: it lists the two tiles, grows the tree, and sends the candidates down in batches.

use super::frame::{Frame, Word};
use super::lanes::{Effort, Lanes};
use super::leaf::{Leaf, Member};
use super::packed::Packed;
use super::table::Table;
use super::tree::{Tree, give_back};
use crate::count::lines::Set;
use crate::count::terms::Lines;
use crate::count::tile::Tile;
use crate::error::Result;
use crate::job::Control;
use fearless_simd::prelude::*;

/// Choices that change the time but never a subtotal, as the tests check.
#[derive(Clone, Copy, Debug)]
pub struct Tuning {
    pub kernel: Kernel,
    /// Smaller leaves rule out more pairs, but each needs a table of its own.
    pub probes_per_leaf: usize,
    /// The tallies of a packed batch should stay in the L2 cache.
    pub packed_tallies: usize,
}

impl Tuning {
    pub const FASTEST: Self =
        Self { kernel: Kernel::Cheaper, probes_per_leaf: 1400, packed_tallies: 640 << 10 };
}

/// From this many queens on, ruling out more pairs is worth twice as many tables.
const HALF_LEAVES_FROM: usize = 15;

/// What tallies the matches at a leaf. Only tests insist on one.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(not(test), allow(dead_code))]
pub enum Kernel {
    Cheaper,
    Lanes,
    Packed,
}

/// Is given a class of the candidates, and its tally with each class of the probes.
pub type Sink<'a> = dyn FnMut(usize, &[u32]) + 'a;

pub struct Join<'a, S: Simd> {
    simd: S,
    pub tuning: Tuning,
    control: &'a Control,
    members: Vec<Member>,
    tree: Tree,
    stack: Vec<Word>,
    table: Table,
    lanes: Lanes<S>,
    packed: Packed,
    /// A row for each class of a packed batch, or for one lane.
    tallies: Vec<u32>,
}

impl<'a, S: Simd> Join<'a, S> {
    pub fn new(simd: S, tuning: Tuning, control: &'a Control) -> Self {
        let (members, tree, stack, table, packed, tallies) = Default::default();
        Self { simd, tuning, control, members, tree, stack, table, lanes: Lanes::new(simd), packed, tallies }
    }

    /// The probes are the tile on the columns `probing`. A class with no placement may be left out.
    pub fn tally(&mut self, allowed: &[Set], lines: &Lines, probing: usize, sink: &mut Sink) -> Result<()> {
        let control = self.control;
        let list = |list: usize| {
            let [rows, columns] = lines.quarter(list);
            Tile::list(allowed, rows, columns, control)
        };
        let frame = Frame::new(allowed.len(), lines.colour);
        let width = self.enrol(&list(probing)?, frame)?;
        let candidates = list(1 - probing)?;
        self.grow(&candidates, frame, lines.queens())?;
        give_back(&mut self.members);
        self.tally_with(&candidates, frame, width, sink)?;
        give_back(&mut self.stack);
        Ok(())
    }

    pub fn tally_with(
        &mut self,
        candidates: &Tile,
        frame: Frame,
        width: usize,
        sink: &mut Sink,
    ) -> Result<()> {
        let mut classes: Vec<_> = (0..candidates.classes()).collect();
        classes.retain(|&class| !candidates.class(class).is_empty());
        // So a vector's lanes are about equally full, and the classes with the fewest matches come last.
        classes.sort_by_key(|&class| !candidates.class(class).len());
        self.table.prepare(self.control)?;
        let finished = self.in_lanes(candidates, frame, &classes, width, sink)?;
        classes[finished..].sort_unstable();
        self.in_packs(candidates, frame, &classes[finished..], width, sink)
    }

    /// Takes a tile's placements as the probes, and returns how many classes they have.
    pub fn enrol(&mut self, tile: &Tile, frame: Frame) -> Result<usize> {
        self.members.clear();
        self.control.room_to_grow(&self.members, tile.placements.len())?;
        self.members.reserve_exact(tile.placements.len());
        for class in 0..tile.classes() {
            self.control.check()?;
            let member = |&placement| Member { word: frame.word(placement), class: class as u16 };
            self.members.extend(tile.class(class).iter().map(member));
        }
        Ok(tile.classes())
    }

    /// Returns how many classes it has finished. It leaves the rest if their matches are rare, or if a
    /// tally is too large for a lane.
    fn in_lanes(
        &mut self,
        candidates: &Tile,
        frame: Frame,
        classes: &[usize],
        width: usize,
        sink: &mut Sink,
    ) -> Result<usize> {
        self.lanes.effort = Effort::default();
        for (index, batch) in classes.chunks(S::u8s::LEN).enumerate() {
            let packing_pays = match self.tuning.kernel {
                Kernel::Cheaper => self.lanes.effort.packing_pays::<S>(),
                kernel => kernel == Kernel::Packed,
            };
            if packing_pays {
                return Ok(index * S::u8s::LEN);
            }
            let count = self.load(candidates, frame, batch)?;
            self.lanes.counters.start(width, self.control)?;
            let mut visit = |leaf: Leaf, words: &[Word], left| {
                self.lanes.visit(&mut self.table, leaf, words, left, frame)
            };
            self.tree.walk(self.simd, &mut self.stack, count, &mut visit, self.control)?;
            if !self.lanes.counters.finish() {
                return Ok(index * S::u8s::LEN);
            }
            self.control.lengthen(&mut self.tallies, width, 0)?;
            for (lane, &class) in batch.iter().enumerate() {
                self.lanes.read(lane, &mut self.tallies[..width]);
                sink(class, &self.tallies[..width]);
            }
        }
        Ok(classes.len())
    }

    fn in_packs(
        &mut self,
        candidates: &Tile,
        frame: Frame,
        classes: &[usize],
        width: usize,
        sink: &mut Sink,
    ) -> Result<()> {
        if classes.is_empty() {
            return Ok(());
        }
        let batches =
            classes.len().div_ceil((self.tuning.packed_tallies / width).clamp(1, frame.most_classes()));
        for batch in classes.chunks(classes.len().div_ceil(batches)) {
            let count = self.load(candidates, frame, batch)?;
            self.tallies.clear();
            self.control.lengthen(&mut self.tallies, batch.len() * width, 0)?;
            self.packed.start(width, self.tallies.len(), self.control)?;
            let mut visit = |leaf: Leaf, words: &[Word], left| {
                self.packed.visit(self.simd, &mut self.table, leaf, &words[..left], frame, &mut self.tallies);
            };
            self.tree.walk(self.simd, &mut self.stack, count, &mut visit, self.control)?;
            self.packed.finish(&mut self.tallies);
            batch.iter().zip(self.tallies.chunks(width)).for_each(|(&class, tallies)| sink(class, tallies));
        }
        Ok(())
    }

    pub fn grow(&mut self, candidates: &Tile, frame: Frame, queens: usize) -> Result<()> {
        let step = candidates.placements.len() / (self.members.len() / 128 + 256) + 1;
        self.control.room_for(4 * size_of_val(&candidates.placements[..]) / step)?;
        let sample: Vec<_> = candidates.placements.iter().step_by(step).map(|&one| frame.word(one)).collect();
        let leaf_size = self.tuning.probes_per_leaf >> u32::from(queens >= HALF_LEAVES_FROM);
        self.tree.grow(&mut self.members, &sample, leaf_size, self.control)
    }

    /// Puts a batch's candidates on the stack, and returns how many there are.
    fn load(&mut self, candidates: &Tile, frame: Frame, batch: &[usize]) -> Result<usize> {
        let count = batch.iter().map(|&class| candidates.class(class).len()).sum();
        self.control.lengthen(&mut self.stack, count, 0)?;
        let mut free = &mut self.stack[..];
        for (tag, &class) in batch.iter().enumerate() {
            let own;
            (own, free) = free.split_at_mut(candidates.class(class).len());
            for (word, &placement) in own.iter_mut().zip(candidates.class(class)) {
                *word = frame.with_tag(frame.word(placement), tag);
            }
        }
        Ok(count)
    }
}
