//! Whether each variable of an all-different rule can have a key of its own.
//!
//! Backtracking takes factorial time to find that 20 variables share 19 values. A matching finds it at once.

use super::model::{Keys, Kind, Link, Model};
use super::pace::{Pace, Stopped};
use super::state::State;

const NOBODY: u32 = u32::MAX;

pub fn all_fit(model: &Model, state: &State, pace: &mut Pace) -> Result<bool, Stopped> {
    let mut matching = Matching {
        holders: vec![NOBODY; model.groups.count()],
        visits: vec![0; model.groups.count()],
        seats: Vec::new(),
        queue: Vec::new(),
    };
    // Groups belong to one rule each, so one matching serves all the rules.
    for variable in model.variables().filter(|&variable| !state.is_chosen(variable)) {
        for &link in &model.links[variable] {
            let Link::Different { rule, keys, .. } = link else { continue };
            let rule = model.rule(rule);
            if matches!(&rule.kind, Kind::Different { groups, .. } if groups.len() < rule.variables.len()) {
                return Ok(false);
            }
            if rule.variables.len() > 2 && !matching.seat(model, state, (variable, keys), pace)? {
                return Ok(false);
            }
        }
    }
    Ok(true)
}

struct Matching {
    /// For each group, the seat that holds it, and the last seat whose search came by.
    holders: Vec<u32>,
    visits: Vec<u32>,
    /// A variable in one rule.
    seats: Vec<(u32, Keys)>,
    /// A seat that could move, the group that it would free, and the place here of who wants that.
    queue: Vec<(u32, u32, usize)>,
}

impl Matching {
    /// Searches breadth first for a chain of moves that ends in a free group.
    fn seat(
        &mut self,
        model: &Model,
        state: &State,
        new: (u32, Keys),
        pace: &mut Pace,
    ) -> Result<bool, Stopped> {
        self.queue.clear();
        self.queue.push((self.seats.len() as u32, NOBODY, 0));
        self.seats.push(new);
        let visit = self.seats.len() as u32;
        let mut place = 0;
        while let Some(&(seat, ..)) = self.queue.get(place) {
            let (variable, keys) = self.seats[seat as usize];
            pace.spend(state.domains.size(variable) as usize)?;
            for group in state.domains.choices(variable).map(|choice| model.group(keys, choice)) {
                if self.holders[group as usize] == NOBODY {
                    self.shift(place, group);
                    return Ok(true);
                }
                if std::mem::replace(&mut self.visits[group as usize], visit) != visit {
                    self.queue.push((self.holders[group as usize], group, place));
                }
            }
            place += 1;
        }
        Ok(false)
    }

    fn shift(&mut self, mut place: usize, mut free: u32) {
        while free != NOBODY {
            let (seat, freed, wanted_by) = self.queue[place];
            self.holders[free as usize] = seat;
            (free, place) = (freed, wanted_by);
        }
    }
}
