//! Parts in which the values are mere names, as colours are, and can be swapped in any solution.
//!
//! A variable that can take only names that are not used yet may as well take the first of them. Each
//! solution that is left then stands for as many as there were names.

use super::model::{Keys, Link, Model};
use super::pace::Pace;
use super::state::{Halt, State};
use rustc_hash::FxHashMap;

/// Makes those choices, and adds to `factors` what a count must be multiplied by.
pub fn fix_names(
    model: &Model,
    state: &mut State,
    part: &[u32],
    factors: &mut Vec<u32>,
    pace: &mut Pace,
) -> Result<(), Halt> {
    if part.len() < 2 || !are_names(model, state, part, pace)? {
        return Ok(());
    }
    let names = |state: &State, variable| state.domains.choices(variable).collect::<Vec<_>>();
    let mut candidates: Vec<(u32, Vec<u32>)> =
        part.iter().rev().map(|&each| (each, names(state, each))).collect();
    candidates.sort_by_key(|&(variable, _)| model.links[variable].len());
    let count = state.domains.size(part[0]);
    for used in 0..count - 1 {
        // Each must have lost the name that was used last, and all before it.
        let is_fresh = |(variable, names): &(u32, Vec<u32>)| {
            used == 0 || !state.domains.has(*variable, names[used as usize - 1])
        };
        pace.spend(candidates.len())?;
        candidates.retain(is_fresh);
        let Some((variable, names)) = candidates.pop() else { break };
        if state.domains.size(variable) != count - used {
            break;
        }
        factors.push(count - used);
        state.place(model, variable, names[used as usize], pace)?;
    }
    Ok(())
}

/// Whether the only rules are all-different ones, and in each the variables have the same keys in order.
fn are_names(model: &Model, state: &State, part: &[u32], pace: &mut Pace) -> Result<bool, Halt> {
    let size = state.domains.size(part[0]);
    if part.iter().any(|&variable| state.domains.size(variable) != size) {
        return Ok(false);
    }
    let groups = |(variable, keys): (u32, Keys)| {
        state.domains.choices(variable).map(move |choice| model.group(keys, choice))
    };
    let mut first_of_rule = FxHashMap::default();
    for &variable in part {
        for &link in &model.links[variable] {
            let Link::Different { rule, keys, repeats: false } = link else { return Ok(false) };
            pace.spend(2 * size as usize)?;
            if !groups(*first_of_rule.entry(rule).or_insert((variable, keys))).eq(groups((variable, keys))) {
                return Ok(false);
            }
        }
    }
    Ok(true)
}
