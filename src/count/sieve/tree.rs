//! Splits the probes by their diagonals, until each leaf is small and rules out most candidates.

use super::frame::Word;
use super::leaf::{Leaf, Leaves, Member};
use super::seats::PADDING;
use crate::error::Result;
use crate::job::Control;
use fearless_simd::prelude::*;
use std::ops::Range;

#[derive(Clone, Copy)]
enum Node {
    /// Every probe in the next `nodes` nodes uses these diagonals.
    Sieve {
        diagonals: Word,
        nodes: usize,
    },
    Leaf(usize),
}

/// For each diagonal, the fraction of some placements that use it.
type Usage = [f32; 64];

/// The nodes are in the order of a walk. A split is a `Sieve` with its nodes, and then the other branch.
#[derive(Default)]
pub struct Tree {
    nodes: Vec<Node>,
    leaves: Leaves,
    leaf_size: usize,
    spare: Vec<Member>,
}

impl Tree {
    /// The tree suits candidates like those of `sample`, and is right for any.
    pub fn grow(
        &mut self,
        probes: &mut [Member],
        sample: &[Word],
        leaf_size: usize,
        control: &Control,
    ) -> Result<()> {
        self.nodes.clear();
        self.leaf_size = leaf_size;
        self.leaves.clear(probes.len(), control)?;
        control.lengthen(&mut self.spare, probes.len(), Member::default())?;
        self.branch(probes, 0, sample, [0.5; 64], control)?;
        give_back(&mut self.spare);
        Ok(())
    }

    /// All of `probes` use the diagonals `settled`. `usage` is that of the candidates one level up.
    fn branch(
        &mut self,
        mut probes: &mut [Member],
        settled: Word,
        sample: &[Word],
        mut usage: Usage,
        control: &Control,
    ) -> Result<()> {
        if probes.len() > self.leaf_size {
            // Deep down, little is left of the sample, and the level above counts for more.
            const INHERITED: f32 = 8.0;
            let (users, seen) = count_users(sample, |&word| word);
            for (usage, users) in usage.iter_mut().zip(users) {
                *usage = (f32::from(users) + INHERITED * *usage) / (f32::from(seen) + INHERITED);
            }
        }
        while probes.len() > self.leaf_size {
            control.check()?;
            let Some(diagonal) = best_split(probes, settled, &usage) else { break };
            let users;
            (users, probes) = partition(probes, diagonal, &mut self.spare);
            let diagonals = users.iter().fold(Word::MAX, |shared, probe| shared & probe.word);
            let survivors: Vec<_> = sample.iter().copied().filter(|word| word & diagonals == 0).collect();
            let start = self.nodes.len();
            self.nodes.push(Node::Sieve { diagonals, nodes: 0 });
            self.branch(users, diagonals, &survivors, usage, control)?;
            self.nodes[start] = Node::Sieve { diagonals, nodes: self.nodes.len() - start - 1 };
        }
        for members in probes.chunks(self.leaf_size) {
            self.nodes.push(Node::Leaf(self.leaves.add(members, settled, control)?));
        }
        Ok(())
    }

    /// Gives `visit` each leaf, with what is left there of the first `count` candidates on the stack:
    /// some words that begin with them and go on for `PADDING` or more, and how many they are.
    pub fn walk<S: Simd>(
        &self,
        simd: S,
        stack: &mut Vec<Word>,
        count: usize,
        visit: &mut dyn FnMut(Leaf, &[Word], usize),
        control: &Control,
    ) -> Result<()> {
        self.descend(simd, &self.nodes, stack, 0..count, visit, control)
    }

    fn descend<S: Simd>(
        &self,
        simd: S,
        mut nodes: &[Node],
        stack: &mut Vec<Word>,
        here: Range<usize>,
        visit: &mut dyn FnMut(Leaf, &[Word], usize),
        control: &Control,
    ) -> Result<()> {
        if here.is_empty() {
            return Ok(());
        }
        control.lengthen(stack, here.end + here.len() + PADDING, 0)?;
        while let Some(&node) = nodes.split_off_first() {
            control.check()?;
            match node {
                Node::Leaf(leaf) => visit(self.leaves.get(leaf), &stack[here.start..], here.len()),
                Node::Sieve { diagonals, nodes: count } => {
                    let (below, above) = stack.split_at_mut(here.end);
                    let kept = simd.vectorize(
                        #[inline(always)]
                        || sift(simd, &below[here.start..], diagonals, above),
                    );
                    self.descend(simd, &nodes[..count], stack, here.end..here.end + kept, visit, control)?;
                    nodes = &nodes[count..];
                }
            }
        }
        Ok(())
    }
}

/// Frees most of a long scratch list. Growing a tree and walking it must not hold their room at the same time.
pub fn give_back<T>(list: &mut Vec<T>) {
    let kept = (16 << 20) / size_of::<T>();
    list.truncate(kept);
    list.shrink_to(kept);
}

/// Copies the candidates that use none of the `diagonals`, in order, and returns how many they are.
#[inline(always)]
fn sift<S: Simd>(simd: S, candidates: &[Word], diagonals: Word, kept: &mut [Word]) -> usize {
    let (lanes, mut count) = (S::u64s::LEN, 0);
    // Two vectors at a time need only one bounds check.
    let mut pairs = candidates.chunks_exact(2 * lanes);
    for pair in &mut pairs {
        let (window, mut at) = (&mut kept[count..count + 2 * lanes], 0);
        for words in pair.chunks_exact(lanes) {
            let words = S::u64s::from_slice(simd, words);
            let free = (words & diagonals).simd_eq(0);
            words.compress(free).store_slice(&mut window[at..at + lanes]);
            at += free.to_bitmask().count_ones() as usize;
        }
        count += at;
    }
    for &word in pairs.remainder() {
        kept[count] = word;
        count += usize::from(word & diagonals == 0);
    }
    count
}

/// The users of `diagonal`, and the others. Both keep their order, so a leaf's tallies are in order too.
fn partition<'a>(
    probes: &'a mut [Member],
    diagonal: usize,
    spare: &mut [Member],
) -> (&'a mut [Member], &'a mut [Member]) {
    let (spare, mut users) = (&mut spare[..probes.len()], 0);
    for i in 0..probes.len() {
        let probe = probes[i];
        (probes[users], spare[i - users]) = (probe, probe);
        users += (probe.word >> diagonal & 1) as usize;
    }
    let (users, others) = probes.split_at_mut(users);
    others.copy_from_slice(&spare[..others.len()]);
    (users, others)
}

/// The diagonal that rules out the most pairs.
fn best_split(probes: &[Member], settled: Word, candidates: &Usage) -> Option<usize> {
    let (users, _) = count_users(probes, |probe| probe.word & !settled);
    let pairs = |diagonal: usize| f32::from(users[diagonal]) * candidates[diagonal];
    (0..64).filter(|&diagonal| users[diagonal] > 0).max_by(|&one, &other| pairs(one).total_cmp(&pairs(other)))
}

/// How many of up to 255 evenly spread items use each diagonal, and how many items those were.
fn count_users<T>(items: &[T], word: impl Fn(&T) -> Word) -> ([u8; 64], u8) {
    let (mut bytes, mut seen) = ([0_u64; 8], 0);
    for item in items.iter().step_by(items.len() / 255 + 1) {
        for (bit, bytes) in bytes.iter_mut().enumerate() {
            *bytes += word(item) >> bit & 0x0101_0101_0101_0101;
        }
        seen += 1;
    }
    (std::array::from_fn(|diagonal| bytes[diagonal % 8].to_le_bytes()[diagonal / 8]), seen)
}
