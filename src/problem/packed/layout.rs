//! The words of a position, and each choice's row of masks.

use super::Word;
use super::totals::Totals;
use crate::error::Result;
use crate::problem::lists::Lists;
use crate::problem::model::{Kind, Link, Model};
use crate::problem::pace::Pace;
use crate::problem::state::State;
use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch};
use rustc_hash::{FxHashMap, FxHashSet};

/// A need's number has to fit in ten bits.
pub const MOST_NEEDS: usize = 1 << 10;
/// Beyond this the masks fall out of the cache, and the general search is as fast.
const MOST_BYTES: usize = 4 << 20;
const MOST_VARIABLES_IN_PAIR_RULE: usize = 16;

/// Here the live choices of a part are numbered from 0.
pub struct Layout<W> {
    /// The first needs are these.
    pub variables: Vec<u32>,
    /// The position before any choice, padded to whole vectors with needs that are met.
    pub start: Vec<W>,
    /// A row as long as `start` for each choice.
    pub masks: Vec<W>,
    /// The choice that each bit of each need stands for.
    pub choice_at: Vec<u16>,
    /// Each choice's position among its variable's values.
    pub values: Vec<u32>,
    /// For each choice, the needs that it meets, and its bit in each.
    pub bits: Lists<(usize, W)>,
    pub totals: Totals,
}

impl<W: Word> Layout<W> {
    pub fn new(
        model: &Model,
        state: &State,
        variables: &[u32],
        simd: Level,
        pace: &mut Pace,
    ) -> Result<Option<Self>> {
        let choice_count: usize = variables.iter().map(|&each| state.domains.size(each) as usize).sum();
        let fits = |needs: usize| needs <= MOST_NEEDS && needs * choice_count * size_of::<W>() <= MOST_BYTES;
        if !fits(variables.len()) {
            return Ok(None);
        }
        // Of two needs with as many choices the first is taken, so those in the most rules go first.
        let mut by_rules = variables.to_vec();
        by_rules.sort_by_key(|&variable| std::cmp::Reverse(model.links[variable].len()));
        let (variables, mut totals) = (&by_rules[..], Totals::default());
        let Some(pair_rules) = pair_rules(model, state, variables, &mut totals) else { return Ok(None) };
        let mut choices = Vec::with_capacity(choice_count);
        variables.iter().for_each(|&variable| choices.extend(state.domains.choices(variable)));
        let (sets, must_use) = exclusive_sets(model, state, variables, &choices)?;
        let is_need = |&set: &u32| must_use[set as usize] && sets[set].len() < W::WIDTH;
        let needs: Vec<u32> = (0..sets.count() as u32).filter(is_need).collect();
        if !fits(needs.len()) {
            return Ok(None);
        }
        let width = needs.len().next_multiple_of(W::IN_VECTOR);
        pace.spend(choice_count * (10 + width / W::IN_VECTOR))?;

        let (mut start, mut choice_at) = (vec![W::of(0); width], vec![0; width * W::WIDTH]);
        let mut pairs = Vec::with_capacity(4 * choice_count);
        for (need, &set) in needs.iter().enumerate() {
            start[need] = W::of(W::OPEN | ((1 << sets[set].len()) - 1));
            for (bit, &choice) in sets[set].iter().enumerate() {
                choice_at[need * W::WIDTH + bit] = choice;
                pairs.push((u32::from(choice), (need, W::of(1 << bit))));
            }
        }
        let bits = Lists::of(choice_count, pairs.iter().copied())?;
        let mut masks = Masks { rows: vec![!W::of(0); choice_count * width], width, bits: &bits };
        let mut scratch = vec![!W::of(0); width];
        for set in sets.iter().filter(|set| set.len() > 1) {
            pace.spend(set.len())?;
            dispatch!(simd, simd => masks.exclude_each_other(simd, set, &mut scratch));
        }
        for (rule, pair) in pair_rules {
            let [ours, theirs] =
                pair.map(|variable| &sets[variables.iter().take_while(|&&v| v != variable).count() as u32]);
            pace.spend(2 * ours.len() * theirs.len())?;
            let mut holds = pair_test(model, state, rule, pair);
            for &our in ours {
                for &their in theirs {
                    if !holds([choices[usize::from(our)], choices[usize::from(their)]]) {
                        masks.exclude(our, their);
                        masks.exclude(their, our);
                    }
                }
            }
        }
        let values = choices.iter().map(|&choice| model.value(choice)).collect();
        let masks = masks.finish();
        Ok(Some(Self { variables: by_rules, start, masks, choice_at, values, bits, totals }))
    }
}

struct Masks<'a, W> {
    rows: Vec<W>,
    width: usize,
    bits: &'a Lists<(usize, W)>,
}

impl<W: Word> Masks<'_, W> {
    fn exclude(&mut self, choice: u16, other: u16) {
        for &(need, bit) in &self.bits[other.into()] {
            self.rows[usize::from(choice) * self.width + need] &= !bit;
        }
    }

    #[inline(always)]
    fn exclude_each_other<S: Simd>(&mut self, simd: S, set: &[u16], mask: &mut [W]) {
        mask.fill(!W::of(0));
        for &choice in set {
            self.bits[choice.into()].iter().for_each(|&(need, bit)| mask[need] &= !bit);
        }
        for &choice in set {
            let row = &mut self.rows[usize::from(choice) * self.width..][..self.width];
            for (words, mask) in row.chunks_exact_mut(W::IN_VECTOR).zip(mask.chunks_exact(W::IN_VECTOR)) {
                (W::load(simd, words) & W::load(simd, mask)).store_slice(words);
            }
        }
    }

    /// A choice leaves only its own bit in the needs that it meets.
    fn finish(mut self) -> Vec<W> {
        for (row, bits) in self.rows.chunks_exact_mut(self.width).zip(self.bits.iter()) {
            bits.iter().for_each(|&(need, bit)| row[need] = bit);
        }
        self.rows
    }
}

/// The sets of which at most one choice can be made, and for each whether one must be. Variables come first.
fn exclusive_sets(
    model: &Model,
    state: &State,
    variables: &[u32],
    choices: &[u32],
) -> Result<(Lists<u16>, Vec<bool>)> {
    let mut must_use = vec![true; variables.len()];
    let mut set_of_group = FxHashMap::default();
    set_of_group.reserve(choices.len());
    let mut pairs = Vec::with_capacity(4 * choices.len());
    let mut numbered = (0..).zip(choices);
    for (own_set, &variable) in (0..).zip(variables) {
        for (number, &choice) in numbered.by_ref().take(state.domains.size(variable) as usize) {
            pairs.push((own_set, number));
            for &link in &model.links[variable] {
                let Link::Different { keys, .. } = link else { continue };
                let group = model.group(keys, choice);
                let set = *set_of_group.entry(group).or_insert_with(|| {
                    must_use.push(state.must_use(group));
                    must_use.len() as u32 - 1
                });
                pairs.push((set, number));
            }
        }
    }
    Ok((Lists::of(must_use.len(), pairs.iter().copied())?, must_use))
}

/// The totals and tests with two open variables. Longer totals go to `totals`.
/// `None` if a rule is neither.
fn pair_rules(
    model: &Model,
    state: &State,
    variables: &[u32],
    totals: &mut Totals,
) -> Option<Vec<(u32, [u32; 2])>> {
    let (mut seen, mut rules) = (FxHashSet::default(), Vec::new());
    for &link in variables.iter().flat_map(|&variable| &model.links[variable]) {
        let (Link::Total { rule: number, .. } | Link::Test { rule: number }) = link else { continue };
        let rule = model.rule(number);
        if !seen.insert(number) || matches!(&rule.kind, Kind::Total(total) if state.sums.is_certain(total)) {
            continue;
        }
        let mut open = rule.variables.iter().copied().filter(|&variable| !state.is_chosen(variable));
        // With one open variable, what the rule forbids is crossed out already.
        let (Some(first), Some(second)) = (open.next(), open.next()) else { continue };
        let is_pair = open.next().is_none() && rule.variables.len() <= MOST_VARIABLES_IN_PAIR_RULE;
        match &rule.kind {
            Kind::Total(_) | Kind::Test { table: Some(_) } if is_pair => {
                rules.push((number, [first, second]))
            }
            Kind::Total(total) if totals.add(model, state, variables, total) => {}
            _ => return None,
        }
    }
    Some(rules)
}

/// Whether a rule holds, given a choice for each of its two open variables.
fn pair_test(model: &Model, state: &State, rule: u32, pair: [u32; 2]) -> impl FnMut([u32; 2]) -> bool {
    let rule = model.rule(rule);
    let mut choices: Vec<u32> = rule.variables.iter().map(|&each| state.domains.span(each).first).collect();
    let mut values: Vec<u32> = choices.iter().map(|&choice| model.value(choice)).collect();
    let positions = pair.map(|open| rule.variables.iter().position(|&each| each == open).unwrap_or(0));
    move |chosen| {
        for (position, choice) in positions.into_iter().zip(chosen) {
            (choices[position], values[position]) = (choice, model.value(choice));
        }
        match &rule.kind {
            Kind::Total(total) => {
                let terms = total.terms.clone().zip(&choices);
                let sum =
                    terms.map(|(term, &choice)| model.amount(&model.terms[term as usize], choice)).sum();
                (total.at_least..=total.at_most).contains(&sum)
            }
            Kind::Test { table: Some(table) } => {
                model.tables[*table as usize][model.cell(&rule.variables, &values)] != 0
            }
            _ => unreachable!("`pair_rules` keeps only totals and tables"),
        }
    }
}
