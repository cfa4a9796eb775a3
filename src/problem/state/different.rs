//! All different: a variable that must use a group takes it from the others.

use super::{Outcome, State};
use crate::problem::Method;
use crate::problem::model::{Keys, Kind, Model};
use crate::problem::pace::Pace;

impl State {
    #[inline]
    pub(super) fn apply_different(
        &mut self,
        model: &Model,
        variable: u32,
        keys: Keys,
        pace: &mut Pace,
    ) -> Outcome {
        let span = self.domains.span(variable);
        let group = model.group(keys, span.first);
        if span.size > 1 {
            pace.spend(span.size as usize)?;
            if self.domains.choices(variable).any(|choice| model.group(keys, choice) != group) {
                return Ok(());
            }
        }
        let rivals = &model.groups[group];
        pace.spend(2 * rivals.len())?;
        for &rival in rivals {
            let owner = model.owner(rival);
            if owner != variable && self.domains.has(owner, rival) {
                if self.method != Method::Promising {
                    self.cross_out(model, owner, rival)?;
                } else if self.is_chosen(owner) {
                    return self.dead_end(Some(owner));
                }
            }
        }
        Ok(())
    }

    pub(super) fn count_places(&mut self, model: &Model) {
        for rule in &model.rules {
            if let Kind::Different { groups, full: true } = &rule.kind {
                self.places.resize(model.groups.count(), 0);
                for group in groups.clone() {
                    self.places[group as usize] = model.groups[group].len() as u32;
                    if model.groups[group].len() == 1 {
                        self.groups_with_one_place.push(group);
                    }
                }
            }
        }
    }

    /// Whether every solution makes one of this group's choices.
    pub fn must_use(&self, group: u32) -> bool {
        self.places.get(group as usize).is_some_and(|&places| places > 0)
    }

    #[inline(always)]
    pub(super) fn lose_places(&mut self, model: &Model, variable: u32, choice: u32) -> Outcome {
        let mut none_left = false;
        // Every count goes down even at a dead end, because `undo` puts every one back.
        for &keys in &model.full_keys[variable] {
            let group = model.group(keys, choice);
            let places = &mut self.places[group as usize];
            *places -= 1;
            none_left |= *places == 0;
            if *places == 1 {
                self.groups_with_one_place.push(group);
            }
        }
        if none_left { self.dead_end(Some(variable)) } else { Ok(()) }
    }

    pub(super) fn use_last_place(&mut self, model: &Model, group: u32, pace: &mut Pace) -> Outcome {
        let choices = &model.groups[group];
        pace.spend(choices.len())?;
        match choices.iter().find(|&&choice| self.domains.has(model.owner(choice), choice)) {
            Some(&choice) => self.keep_only(model, model.owner(choice), choice),
            None => self.dead_end(None),
        }
    }
}
