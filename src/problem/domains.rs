//! The choices that each variable has left, as bits, and a trail by which to put them back.

use super::model::Model;
use crate::error::Result;

const NO_CHOICE: u32 = u32::MAX;

/// A variable has the choices from `first` to `last` whose bits are set, and it has both of those.
/// So cutting off an end, or making a choice, does not touch the bits, however many there are.
#[derive(Clone, Copy)]
pub struct Span {
    pub first: u32,
    pub last: u32,
    pub size: u32,
}

#[derive(Clone, Copy)]
struct Change {
    variable: u32,
    before: Span,
    cleared: u32,
}

/// No variable is ever left empty here: whoever would take its last choice reports a dead end instead.
#[derive(Clone)]
pub struct Domains {
    bits: Vec<u64>,
    spans: Vec<Span>,
    trail: Vec<Change>,
}

impl Domains {
    pub fn new(model: &Model) -> Result<Self> {
        let spans = model.variables().map(|variable| model.choices(variable));
        let spans =
            spans.map(|all| Span { first: all.start, last: all.end.max(1) - 1, size: all.len() as u32 });
        // Each change takes a choice away, so the trail never has to grow, which could abort.
        let mut trail = Vec::new();
        trail.try_reserve_exact(model.choice_count())?;
        Ok(Self { bits: vec![u64::MAX; model.choice_count().div_ceil(64)], spans: spans.collect(), trail })
    }

    #[inline(always)]
    pub fn span(&self, variable: u32) -> Span {
        self.spans[variable as usize]
    }

    #[inline(always)]
    pub fn size(&self, variable: u32) -> u32 {
        self.span(variable).size
    }

    #[inline(always)]
    pub fn has(&self, variable: u32, choice: u32) -> bool {
        let Span { first, last, .. } = self.span(variable);
        (first <= choice) & (choice <= last) & (self.bits[choice as usize / 64] >> (choice % 64) & 1 == 1)
    }

    /// The variable's first choice at or after `from`.
    #[inline(always)]
    pub fn next(&self, variable: u32, from: u32) -> Option<u32> {
        let Span { first, last, .. } = self.span(variable);
        (from <= last).then(|| self.set_bit_from(from.max(first)))
    }

    pub fn choices(&self, variable: u32) -> impl Iterator<Item = u32> + Clone {
        std::iter::successors(self.next(variable, 0), move |choice| self.next(variable, choice + 1))
    }

    #[inline(always)]
    fn set_bit_from(&self, from: u32) -> u32 {
        let mut index = from / 64;
        let mut word = self.bits[index as usize] & (u64::MAX << (from % 64));
        while word == 0 {
            index += 1;
            word = self.bits[index as usize];
        }
        index * 64 + word.trailing_zeros()
    }

    #[inline(always)]
    fn set_bit_down_from(&self, from: u32) -> u32 {
        let mut index = from / 64;
        let mut word = self.bits[index as usize] & (u64::MAX >> (63 - from % 64));
        while word == 0 {
            index -= 1;
            word = self.bits[index as usize];
        }
        index * 64 + word.ilog2()
    }

    fn set_bits_in(&self, first: u32, last: u32) -> u32 {
        let words = &self.bits[first as usize / 64..=last as usize / 64];
        let below = words[0] & !(u64::MAX << (first % 64));
        let above = words[words.len() - 1] & !(u64::MAX >> (63 - last % 64));
        words.iter().map(|word| word.count_ones()).sum::<u32>() - below.count_ones() - above.count_ones()
    }

    /// Takes away a choice that the variable has, and that is not its last.
    #[inline(always)]
    pub fn remove(&mut self, variable: u32, choice: u32) {
        let before = self.span(variable);
        self.trail.push(Change { variable, before, cleared: choice });
        self.bits[choice as usize / 64] &= !(1 << (choice % 64));
        let (first, last) = (self.set_bit_from(before.first), self.set_bit_down_from(before.last));
        self.spans[variable as usize] = Span { first, last, size: before.size - 1 };
    }

    /// Keeps the choices from `first`, which the variable has, up to `limit`. Some other choice must go.
    #[inline]
    pub fn cut(&mut self, variable: u32, first: u32, limit: u32) {
        let before = self.span(variable);
        self.trail.push(Change { variable, before, cleared: NO_CHOICE });
        let last = self.set_bit_down_from(limit.min(before.last));
        let no_gaps = before.size == before.last - before.first + 1;
        let size = if no_gaps { last - first + 1 } else { self.set_bits_in(first, last) };
        self.spans[variable as usize] = Span { first, last, size };
    }

    pub fn mark(&self) -> usize {
        self.trail.len()
    }

    /// Goes back to a mark. `restored` gets each change's variable, and its choice if it was a `remove`.
    #[inline(always)]
    pub fn undo(&mut self, mark: usize, mut restored: impl FnMut(u32, Option<u32>)) {
        for &Change { variable, before, cleared } in self.trail[mark..].iter().rev() {
            self.spans[variable as usize] = before;
            if cleared != NO_CHOICE {
                self.bits[cleared as usize / 64] |= 1 << (cleared % 64);
            }
            restored(variable, (cleared != NO_CHOICE).then_some(cleared));
        }
        self.trail.truncate(mark);
    }
}
