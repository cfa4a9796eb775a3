//! The open variables, divided into parts that no rule ties together.

use super::lists::Lists;
use super::model::{Kind, Model};
use super::pace::Pace;
use super::state::State;
use crate::error::Result;

/// Each part is in ascending order, and the parts are in order of their first variables.
pub fn parts(model: &Model, state: &State, pace: &mut Pace) -> Result<Lists<u32>> {
    let mut forest = Forest {
        parents: model.variables().collect(),
        trees: model.variables().len() - state.chosen_count(),
    };
    let is_open = |variable: &u32| !state.is_chosen(*variable);
    for rule in &model.rules {
        match &rule.kind {
            _ if forest.trees <= 1 => break,
            Kind::Different { groups, .. } => {
                for choices in groups.clone().map(|group| &model.groups[group]) {
                    pace.spend(choices.len())?;
                    let live =
                        choices.iter().filter(|&&choice| state.domains.has(model.owner(choice), choice));
                    forest.join(live.map(|&choice| model.owner(choice)));
                }
            }
            Kind::Total(total) if state.sums.is_certain(total) => {}
            _ => forest.join(rule.variables.iter().copied().filter(is_open)),
        }
    }
    let (mut numbers, mut count) = (vec![0; model.variables().len()], 0);
    for variable in model.variables().filter(is_open) {
        let root = forest.root(variable);
        numbers[variable as usize] = if root == variable { count } else { numbers[root as usize] };
        count += u32::from(root == variable);
    }
    let pairs = model.variables().filter(is_open).map(|variable| (numbers[variable as usize], variable));
    Lists::of(count as usize, pairs)
}

/// The root of a tree is its lowest variable.
struct Forest {
    parents: Vec<u32>,
    /// Of open variables.
    trees: usize,
}

impl Forest {
    fn root(&mut self, mut variable: u32) -> u32 {
        while self.parents[variable as usize] != variable {
            let grandparent = self.parents[self.parents[variable as usize] as usize];
            self.parents[variable as usize] = grandparent;
            variable = grandparent;
        }
        variable
    }

    fn join(&mut self, mut variables: impl Iterator<Item = u32>) {
        let Some(first) = variables.next() else { return };
        let mut root = self.root(first);
        for variable in variables {
            let other = self.root(variable);
            self.parents[root.max(other) as usize] = root.min(other);
            self.trees -= usize::from(root != other);
            root = root.min(other);
        }
    }
}
