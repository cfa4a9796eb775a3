//! Counting without visiting each solution: dynamic programming over the variables in one order.
//!
//! After some variables are chosen, the rest care only about a *summary*: the groups that are used, the
//! sums so far, and the values given to unfinished tests. Ways with the same summary are counted together.
//! That finishes a chain, a narrow grid or a subset sum at once. On most problems it gives up.

use super::model::{Kind, Link, Model};
use super::pace::Pace;
use super::state::State;
use crate::error::Result;
use num_bigint::BigUint;
use rustc_hash::FxHashMap;

/// For the summaries of one step. Two steps are held at a time.
const MOST_BYTES: usize = 128 << 20;

/// What the later variables can be affected by.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
enum Subject {
    Group(u32),
    Rule(u32),
}

/// In order of subject. A total's number is its sum so far, and a test's its place in the table so far.
type Summary = Vec<(Subject, i128)>;

/// What one choice does to one subject.
struct Effect {
    subject: Subject,
    amount: i128,
    check: Check,
}

enum Check {
    Unused,
    /// The bounds on the sum so far, from which the rest can still reach the total's.
    Between(i128, i128),
    /// For the last variable of a test: the table, and the part of the cell that earlier choices fixed.
    Passes(u32, usize),
    Nothing,
}

/// The solutions of a part, or `None` if that takes more than `work`, or too much memory.
pub fn count(
    model: &Model,
    state: &State,
    part: &[u32],
    work: u64,
    pace: &mut Pace,
) -> Result<Option<BigUint>> {
    let until = pace.spent().saturating_add(work);
    let links = || part.iter().flat_map(|&variable| &model.links[variable]);
    if links().any(|&link| matches!(model.rule(link.rule()).kind, Kind::Test { table: None })) {
        return Ok(None);
    }
    let orders = [part.to_vec(), depth_first(model, state, part)];
    let order = orders.iter().min_by_key(|order| reach(model, order)).unwrap_or(&orders[0]);
    let mut sweep = Sweep { model, state, last_steps: FxHashMap::default(), rests: FxHashMap::default() };
    for (step, &variable) in order.iter().enumerate() {
        pace.spend(4 * state.domains.size(variable) as usize * model.links[variable].len())?;
        if pace.spent() > until || sweep.last_steps.len() * 32 > MOST_BYTES {
            return Ok(None);
        }
        sweep.note(step, variable);
    }

    let mut ways = FxHashMap::from_iter([(Summary::new(), BigUint::from(1u8))]);
    let mut after = Summary::new();
    for (step, &variable) in order.iter().enumerate() {
        sweep.pass(variable);
        let (mut next, mut bytes) = (FxHashMap::<Summary, BigUint>::default(), 0);
        for choice in state.domains.choices(variable) {
            let effects = sweep.effects(step, variable, choice);
            for (summary, count) in &ways {
                pace.spend(30 + 4 * (summary.len() + effects.len()) + count.bits() as usize / 256)?;
                if pace.spent() > until || bytes > MOST_BYTES {
                    return Ok(None);
                }
                if !sweep.apply(summary, &effects, step, &mut after) {
                    continue;
                }
                if let Some(known) = next.get_mut(&after) {
                    *known += count;
                } else {
                    bytes += 128 + size_of_val(&after[..]) + count.bits() as usize / 8;
                    next.try_reserve(1)?;
                    next.insert(after.clone(), count.clone());
                }
            }
        }
        ways = next;
    }
    Ok(Some(ways.into_values().sum()))
}

struct Sweep<'a> {
    model: &'a Model,
    state: &'a State,
    /// The last step that touches each subject.
    last_steps: FxHashMap<Subject, usize>,
    /// For each total, the least and the most of the terms that the sweep has not come to.
    rests: FxHashMap<u32, (i128, i128)>,
}

impl Sweep<'_> {
    fn note(&mut self, step: usize, variable: u32) {
        for &link in &self.model.links[variable] {
            if let Link::Different { keys, .. } = link {
                for choice in self.state.domains.choices(variable) {
                    self.last_steps.insert(Subject::Group(self.model.group(keys, choice)), step);
                }
            } else {
                self.last_steps.insert(Subject::Rule(link.rule()), step);
            }
        }
    }

    fn pass(&mut self, variable: u32) {
        for &link in &self.model.links[variable] {
            if let (Link::Total { rule, term }, Kind::Total(total)) =
                (link, &self.model.rule(link.rule()).kind)
            {
                let rest = self.rests.entry(rule).or_insert(self.state.sums.of_total(total));
                let (least, most) = self.state.sums.of_term(term);
                *rest = (rest.0 - least, rest.1 - most);
            }
        }
    }

    fn effects(&self, step: usize, variable: u32, choice: u32) -> Vec<Effect> {
        let (model, state) = (self.model, self.state);
        let effect = |&link: &Link| {
            let (subject, rule) = (Subject::Rule(link.rule()), model.rule(link.rule()));
            let (subject, amount, check) = match (link, &rule.kind) {
                (Link::Different { keys, .. }, _) => {
                    (Subject::Group(model.group(keys, choice)), 1, Check::Unused)
                }
                (Link::Total { rule, term }, Kind::Total(total)) if !state.sums.is_certain(total) => {
                    let (least, most) = self.rests[&rule];
                    let check = Check::Between(total.at_least - most, total.at_most - least);
                    (subject, model.amount(&model.terms[term as usize], choice), check)
                }
                (_, &Kind::Test { table: Some(table) }) => {
                    let cell = |value: &dyn Fn(u32) -> Option<u32>| {
                        let values =
                            rule.variables.iter().map(|&each| value(each).map_or(0, |c| model.value(c)));
                        model.cell(&rule.variables, &values.collect::<Vec<_>>())
                    };
                    let fixed = cell(&|each| state.is_chosen(each).then(|| state.domains.span(each).first));
                    let is_last = self.last_steps[&subject] == step;
                    let check = if is_last { Check::Passes(table, fixed) } else { Check::Nothing };
                    (subject, cell(&|each| (each == variable).then_some(choice)) as i128, check)
                }
                _ => return None,
            };
            Some(Effect { subject, amount, check })
        };
        let mut effects: Vec<Effect> = model.links[variable].iter().filter_map(effect).collect();
        effects.sort_unstable_by_key(|effect| effect.subject);
        effects
    }

    /// Whether the choice breaks no rule. If so, `after` is the new summary.
    fn apply(&self, before: &Summary, effects: &[Effect], step: usize, after: &mut Summary) -> bool {
        after.clear();
        let mut rest = before.iter().copied().peekable();
        for &Effect { subject, amount, ref check } in effects {
            after.extend(std::iter::from_fn(|| rest.next_if(|entry| entry.0 < subject)));
            let number = amount + rest.next_if(|entry| entry.0 == subject).map_or(0, |entry| entry.1);
            let holds = match *check {
                Check::Unused => number == 1,
                Check::Between(low, high) => (low..=high).contains(&number),
                Check::Passes(table, fixed) => {
                    self.model.tables[table as usize][fixed + number as usize] != 0
                }
                Check::Nothing => true,
            };
            if !holds {
                return false;
            }
            after.push((subject, number));
        }
        after.extend(rest);
        after.retain(|(subject, _)| self.last_steps[subject] > step);
        true
    }
}

/// How long rules stay unfinished, in all. The less, the shorter the summaries.
fn reach(model: &Model, order: &[u32]) -> usize {
    let (mut latest, mut reach) = (FxHashMap::default(), 0);
    for (step, &variable) in order.iter().enumerate() {
        for link in &model.links[variable] {
            reach += step - latest.insert(link.rule(), step).unwrap_or(step);
        }
    }
    reach
}

/// An order that suits chains and trees, however their variables were numbered.
fn depth_first(model: &Model, state: &State, part: &[u32]) -> Vec<u32> {
    let (mut seen, mut followed) = (vec![false; part.len()], rustc_hash::FxHashSet::default());
    let (mut order, mut stack) = (Vec::new(), part[..1].to_vec());
    while let Some(variable) = stack.pop() {
        let Ok(place) = part.binary_search(&variable) else { continue };
        if !std::mem::replace(&mut seen[place], true) {
            order.push(variable);
            for link in model.links[variable].iter().rev().filter(|link| followed.insert(link.rule())) {
                stack
                    .extend(model.rule(link.rule()).variables.iter().rev().filter(|&&v| !state.is_chosen(v)));
            }
        }
    }
    order
}
