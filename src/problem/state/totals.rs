//! Totals: a value goes if the sum misses the bounds even with every other term at its most helpful.
//!
//! A term's least and most are brought up to date when its variable's rules are applied. So they follow
//! the values that are left in a method that spreads, and otherwise change only with a choice.

use super::{Outcome, State};
use crate::problem::Method;
use crate::problem::model::{Kind, Model, Term, Total};
use crate::problem::pace::Pace;

type Extremes = (i128, i128);

#[derive(Clone)]
pub struct Sums {
    of_terms: Vec<Extremes>,
    of_totals: Vec<Extremes>,
    /// A total, one of its terms, and what that term's extremes were.
    trail: Vec<(u32, u32, Extremes)>,
}

impl Sums {
    pub(super) fn new(model: &Model) -> Self {
        let of_totals = model.rules.iter().filter_map(|rule| {
            let Kind::Total(total) = &rule.kind else { return None };
            let terms = total.terms.clone().map(|term| model.extremes[term as usize]);
            Some(terms.fold((0, 0), |sum, term| (sum.0 + term.0, sum.1 + term.1)))
        });
        Self { of_terms: model.extremes.clone(), of_totals: of_totals.collect(), trail: Vec::new() }
    }

    pub fn of_term(&self, term: u32) -> Extremes {
        self.of_terms[term as usize]
    }

    pub fn of_total(&self, total: &Total) -> Extremes {
        self.of_totals[total.index as usize]
    }

    /// Whether the total holds whatever is chosen.
    pub fn is_certain(&self, total: &Total) -> bool {
        let (least, most) = self.of_total(total);
        total.at_least <= least && most <= total.at_most
    }

    #[inline(always)]
    fn replace(&mut self, total: u32, term: u32, new: Extremes) -> Extremes {
        let old = std::mem::replace(&mut self.of_terms[term as usize], new);
        let sum = &mut self.of_totals[total as usize];
        *sum = (sum.0 + new.0 - old.0, sum.1 + new.1 - old.1);
        old
    }

    pub(super) fn mark(&self) -> usize {
        self.trail.len()
    }

    #[inline]
    pub(super) fn undo(&mut self, mark: usize) {
        while self.trail.len() > mark
            && let Some((total, term, old)) = self.trail.pop()
        {
            self.replace(total, term, old);
        }
    }
}

impl State {
    pub(super) fn apply_total(&mut self, model: &Model, rule: u32, number: u32, pace: &mut Pace) -> Outcome {
        let Kind::Total(total) = &model.rule(rule).kind else { return Ok(()) };
        let term = &model.terms[number as usize];
        let span = self.domains.span(term.variable);
        let (first, last) = (model.amount(term, span.first), model.amount(term, span.last));
        let mut new = (first.min(last), first.max(last));
        if term.direction == 0 && span.size > 2 {
            pace.spend(span.size as usize)?;
            let amounts = self.domains.choices(term.variable).map(|choice| model.amount(term, choice));
            new = amounts.fold(new, |(least, most), amount| (least.min(amount), most.max(amount)));
        }
        let old = self.sums.of_term(number);
        if new != old {
            self.sums.replace(total.index, number, new);
            self.sums.trail.push((total.index, number, old));
        } else if self.method != Method::Promising {
            return Ok(());
        }
        self.narrow_total(model, total, (new.0 != old.0, new.1 != old.1), pace)
    }

    /// `moved` says whether the least sum has risen, and whether the greatest has fallen.
    pub(super) fn narrow_total(
        &mut self,
        model: &Model,
        total: &Total,
        moved: (bool, bool),
        pace: &mut Pace,
    ) -> Outcome {
        let (least_sum, most_sum) = self.sums.of_total(total);
        if least_sum.max(total.at_least) > most_sum.min(total.at_most) {
            return self.dead_end(None);
        }
        let (room_above, room_below) = (total.at_most - least_sum, most_sum - total.at_least);
        let is_tight = (moved.0 && room_above < total.widest) || (moved.1 && room_below < total.widest);
        if !is_tight || self.method == Method::Promising {
            return Ok(());
        }
        pace.spend(2 * total.terms.len())?;
        for number in total.terms.clone() {
            let (least, most) = self.sums.of_term(number);
            if most - least > room_above.min(room_below) {
                let allowed = (most - room_below, least + room_above);
                self.narrow_term(model, &model.terms[number as usize], allowed, pace)?;
            }
        }
        Ok(())
    }

    #[inline]
    fn narrow_term(&mut self, model: &Model, term: &Term, (low, high): Extremes, pace: &mut Pace) -> Outcome {
        let (variable, span) = (term.variable, self.domains.span(term.variable));
        if term.direction == 0 || self.record.is_some() {
            pace.spend(2 * span.size as usize)?;
            return self
                .retain(model, variable, |_, each| Ok((low..=high).contains(&model.amount(term, each))));
        }
        // The amounts are in order, so those that fit are one stretch.
        let sign = i128::from(term.direction);
        let (low, high) = if sign > 0 { (low, high) } else { (-high, -low) };
        let rising = |choice| if sign > 0 { model.amount(term, choice) } else { -model.amount(term, choice) };
        let start = first_where(span.first, span.last + 1, |choice| rising(choice) >= low);
        let end = if rising(span.last) <= high {
            span.last + 1
        } else {
            first_where(start, span.last + 1, |choice| rising(choice) > high)
        };
        pace.spend(8 + (end - start) as usize / 256)?;
        match self.domains.next(variable, start).filter(|&first| first < end) {
            None => self.dead_end(Some(variable)),
            Some(first) if first == span.first && end > span.last => Ok(()),
            Some(_) if self.is_counted(model, variable) => {
                self.retain(model, variable, |_, choice| Ok((start..end).contains(&choice)))
            }
            Some(first) => {
                self.domains.cut(variable, first, end - 1);
                self.note_change(variable);
                Ok(())
            }
        }
    }
}

/// A binary search from `start` to `end`, which is the answer if `holds` never does.
#[inline(always)]
fn first_where(mut start: u32, mut end: u32, holds: impl Fn(u32) -> bool) -> u32 {
    if start < end && holds(start) {
        return start;
    }
    while start < end {
        let middle = start.midpoint(end);
        (start, end) = if holds(middle) { (start, middle) } else { (middle + 1, end) };
    }
    start
}
