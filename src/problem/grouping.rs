//! Sorting the choices of one all-different rule into groups with the same key.

use crate::error::Result;
use rustc_hash::FxHashMap;

/// Groups are numbered in the order that their keys are met.
#[derive(Default)]
pub struct Grouping {
    /// A group and a choice.
    pub members: Vec<(u32, u32)>,
    last_variables: Vec<u32>,
    /// Keys near the first one are looked up without hashing.
    lowest_near: Option<i128>,
    near: Vec<u32>,
    far: FxHashMap<i128, u32>,
}

impl Grouping {
    /// Starts on a rule with so many choices.
    pub fn clear(&mut self, choices: usize) -> Result<()> {
        self.members.clear();
        self.members.try_reserve(choices)?;
        self.last_variables.clear();
        self.near.clear();
        self.near.try_reserve(2 * choices)?;
        self.near.resize(2 * choices, u32::MAX);
        (self.lowest_near, self.far) = (None, FxHashMap::default());
        Ok(())
    }

    pub fn group_count(&self) -> usize {
        self.last_variables.len()
    }

    /// The choice's group, and whether the variable has another choice in it.
    #[inline(always)]
    pub fn add(&mut self, key: i128, variable: u32, choice: u32) -> Result<(u32, bool)> {
        let unused = self.group_count() as u32;
        let lowest = *self.lowest_near.get_or_insert(key - self.near.len() as i128 / 2);
        let group = match usize::try_from(key - lowest).ok().and_then(|place| self.near.get_mut(place)) {
            Some(group) => {
                *group = unused.min(*group);
                *group
            }
            None => {
                self.far.try_reserve(1)?;
                *self.far.entry(key).or_insert(unused)
            }
        };
        self.members.push((group, choice));
        if group == unused {
            self.last_variables.push(variable);
            return Ok((group, false));
        }
        Ok((group, std::mem::replace(&mut self.last_variables[group as usize], variable) == variable))
    }
}
