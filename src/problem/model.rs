//! A problem laid out for searching. It never changes, and threads share it.
//!
//! A *choice* is one value of one variable. Choices are numbered through all the variables in order.
//! A *group* is the choices that have the same key in an all-different rule: at most one can be made.

use super::description::{Description, Numbers, Statement};
use super::grouping::Grouping;
use super::lists::Lists;
use crate::error::{Error, Result};
use crate::job::Control;
use crate::memory::size_text;
use std::ops::Range;

/// At 8 to 12 bytes for each, this is about 2 GB.
const LARGEST_EXTENT: u64 = 200_000_000;

pub struct Rule {
    pub variables: Vec<u32>,
    pub kind: Kind,
}

pub enum Kind {
    /// It is `full` if it has as many keys as variables, so that every group must be used.
    Different {
        groups: Range<u32>,
        full: bool,
    },
    Total(Total),
    Test {
        table: Option<u32>,
    },
}

pub struct Total {
    /// Its place among the totals.
    pub index: u32,
    pub terms: Range<u32>,
    pub at_least: i128,
    pub at_most: i128,
    /// The most that any one term can vary.
    pub widest: i128,
}

#[derive(Clone, Copy)]
pub struct Term {
    pub variable: u32,
    /// As `Numbers::direction`, with the weight's sign.
    pub direction: i8,
    numbers: u32,
    weight: i128,
}

/// A variable's part in a rule.
#[derive(Clone, Copy)]
pub enum Link {
    /// `keys` finds the variable's groups. It has `repeats` if two of its values are in one group.
    Different {
        rule: u32,
        keys: Keys,
        repeats: bool,
    },
    Total {
        rule: u32,
        term: u32,
    },
    Test {
        rule: u32,
    },
}

impl Link {
    pub fn rule(self) -> u32 {
        let (Self::Different { rule, .. } | Self::Total { rule, .. } | Self::Test { rule }) = self;
        rule
    }
}

/// Added to a choice, with wrapping, it gives a place in `Model::group_numbers`.
#[derive(Clone, Copy)]
pub struct Keys(u32);

#[derive(Default)]
pub struct Model {
    starts: Vec<u32>,
    owners: Vec<u32>,
    numbers: Vec<Numbers>,
    group_numbers: Vec<u32>,
    pub rules: Vec<Rule>,
    pub links: Lists<Link>,
    pub groups: Lists<u32>,
    /// For each variable, its part in each full rule.
    pub full_keys: Lists<Keys>,
    pub terms: Vec<Term>,
    /// The least and the most that each term can be.
    pub extremes: Vec<(i128, i128)>,
    pub totals: u32,
    pub tables: Vec<Vec<u8>>,
}

impl Model {
    pub fn new(description: Description, control: &Control) -> Result<Self> {
        let extent = description.extent();
        if extent > LARGEST_EXTENT {
            let size = size_text(10.0 * extent as f64);
            return Err(Error::OutOfMemory(format!("the all_different rules would take about {size}")));
        }
        let Description { sizes, numbers, tables, rules } = description;
        let directions: Vec<i8> = numbers.iter().map(Numbers::direction).collect();
        let mut model = Self { numbers, tables, starts: vec![0], ..Self::default() };
        model.owners.try_reserve(sizes.iter().map(|&size| size as usize).sum())?;
        for (variable, &size) in (0..).zip(&sizes) {
            model.owners.extend(std::iter::repeat_n(variable, size as usize));
            model.starts.push(model.owners.len() as u32);
        }
        let (mut links, mut grouping) = (Vec::new(), Grouping::default());
        for (rule, statement) in (0..).zip(rules) {
            control.check()?;
            let added = match statement {
                Statement::Different { variables, numbers, offsets } => {
                    let kind = model.add_groups(
                        &variables,
                        &numbers,
                        &offsets,
                        &mut links,
                        &mut grouping,
                        control,
                    )?;
                    Rule { variables, kind }
                }
                Statement::Total { variables, numbers, weights, at_least, at_most } => {
                    let first = model.terms.len() as u32;
                    for ((&variable, numbers), weight) in variables.iter().zip(numbers).zip(weights) {
                        links.push((variable, Link::Total { rule, term: model.terms.len() as u32 }));
                        let direction = directions[numbers as usize] * weight.signum() as i8;
                        model.add_term(Term { variable, direction, numbers, weight });
                    }
                    let spans = model.extremes[first as usize..].iter().map(|(least, most)| most - least);
                    let (terms, widest) = (first..model.terms.len() as u32, spans.max().unwrap_or(0));
                    let total = Total { index: model.totals, terms, at_least, at_most, widest };
                    model.totals += 1;
                    Rule { variables, kind: Kind::Total(total) }
                }
                Statement::Test { variables, table } => {
                    links.extend(variables.iter().map(|&variable| (variable, Link::Test { rule })));
                    Rule { variables, kind: Kind::Test { table } }
                }
            };
            model.rules.push(added);
        }
        model.links = Lists::of(sizes.len(), links.iter().copied())?;
        let full_keys = links.iter().filter_map(|&(variable, link)| match link {
            Link::Different { rule, keys, .. } => {
                matches!(model.rule(rule).kind, Kind::Different { full: true, .. })
                    .then_some((variable, keys))
            }
            _ => None,
        });
        model.full_keys = Lists::of(sizes.len(), full_keys)?;
        Ok(model)
    }

    fn add_term(&mut self, term: Term) {
        let choices = self.choices(term.variable);
        let stride = if term.direction == 0 { 1 } else { choices.len().max(2) - 1 };
        let amounts = choices.step_by(stride).map(|choice| self.amount(&term, choice));
        self.extremes.push((amounts.clone().min().unwrap_or(0), amounts.max().unwrap_or(0)));
        self.terms.push(term);
    }

    fn add_groups(
        &mut self,
        variables: &[u32],
        numbers: &[u32],
        offsets: &[i128],
        links: &mut Vec<(u32, Link)>,
        grouping: &mut Grouping,
        control: &Control,
    ) -> Result<Kind> {
        let (rule, first_group) = (self.rules.len() as u32, self.groups.count() as u32);
        let entries: usize = variables.iter().map(|&variable| self.choices(variable).len()).sum();
        self.group_numbers.try_reserve(entries)?;
        grouping.clear(entries)?;
        for (position, (&variable, &numbers)) in variables.iter().zip(numbers).enumerate() {
            control.check()?;
            let (choices, numbers) = (self.choices(variable), &self.numbers[numbers as usize]);
            let keys = Keys((self.group_numbers.len() as u32).wrapping_sub(choices.start));
            let (offset, mut repeats) = (offsets.get(position).copied().unwrap_or(0), false);
            for (value, choice) in (0..).zip(choices) {
                let (group, is_repeat) = grouping.add(numbers.at(value) + offset, variable, choice)?;
                repeats |= is_repeat;
                self.group_numbers.push(first_group + group);
            }
            links.push((variable, Link::Different { rule, keys, repeats }));
        }
        self.groups.add(grouping.group_count(), grouping.members.iter().copied())?;
        // Keeping count of a group's choices does not pay when there are a great many.
        let full = grouping.group_count() == variables.len() && entries <= 4 * variables.len().pow(2);
        Ok(Kind::Different { groups: first_group..self.groups.count() as u32, full })
    }

    pub fn variables(&self) -> Range<u32> {
        0..self.starts.len() as u32 - 1
    }

    pub fn choice_count(&self) -> usize {
        self.owners.len()
    }

    /// Whether setting up a search takes well under a millisecond.
    pub fn is_small(&self) -> bool {
        self.owners.len() + self.group_numbers.len() + self.terms.len() + self.rules.len() < 20_000
    }

    #[inline(always)]
    pub fn rule(&self, rule: u32) -> &Rule {
        &self.rules[rule as usize]
    }

    #[inline(always)]
    pub fn choices(&self, variable: u32) -> Range<u32> {
        self.starts[variable as usize]..self.starts[variable as usize + 1]
    }

    #[inline(always)]
    pub fn owner(&self, choice: u32) -> u32 {
        self.owners[choice as usize]
    }

    /// The position of a choice among its variable's.
    #[inline(always)]
    pub fn value(&self, choice: u32) -> u32 {
        choice - self.starts[self.owner(choice) as usize]
    }

    #[inline(always)]
    pub fn group(&self, keys: Keys, choice: u32) -> u32 {
        self.group_numbers[keys.0.wrapping_add(choice) as usize]
    }

    /// What a choice adds to a total.
    #[inline(always)]
    pub fn amount(&self, term: &Term, choice: u32) -> i128 {
        term.weight * self.numbers[term.numbers as usize].at(choice - self.starts[term.variable as usize])
    }

    /// Where a table keeps the answer for a value of each of `variables`.
    #[inline(always)]
    pub fn cell(&self, variables: &[u32], values: &[u32]) -> usize {
        let digits = variables.iter().zip(values);
        digits.fold(0, |cell, (&variable, &value)| cell * self.choices(variable).len() + value as usize)
    }
}
