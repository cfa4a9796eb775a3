//! Where a search stands: what is chosen and what is crossed out. It can go back to any earlier mark.
//!
//! There is a file for each kind of rule, with what each method crosses out for it.

mod different;
mod tested;
mod totals;

use super::Method;
use super::domains::Domains;
use super::model::{Kind, Link, Model};
use super::order::Order;
use super::pace::{Pace, Stopped};
use super::steps::{Event, Record, Step};
use crate::error::Result;
use std::collections::VecDeque;
use totals::Sums;

#[derive(Clone, Copy)]
pub enum Halt {
    DeadEnd,
    Stopped,
}

impl From<Stopped> for Halt {
    fn from(_: Stopped) -> Self {
        Self::Stopped
    }
}

pub type Outcome = std::result::Result<(), Halt>;

#[derive(Clone, Copy)]
pub struct Mark {
    domains: u32,
    chosen: u32,
    sums: usize,
}

/// The rule at work, and the variable whose change set it off. After a dead end, it explains that.
#[derive(Clone, Copy, Default)]
pub struct Blame {
    pub rule: Option<u32>,
    pub cause: Option<u32>,
    pub victim: Option<u32>,
}

#[derive(Clone)]
pub struct State {
    pub method: Method,
    pub domains: Domains,
    pub order: Order,
    pub sums: Sums,
    pub blame: Blame,
    pub record: Option<Record>,
    is_chosen: Vec<bool>,
    chosen: Vec<u32>,
    changed: VecDeque<u32>,
    is_queued: Vec<bool>,
    /// How many choices each group of a full rule has left. Only `Auto` keeps count.
    places: Vec<u32>,
    groups_with_one_place: Vec<u32>,
    /// Room for a value of each variable of a test.
    values: Vec<u32>,
}

impl State {
    pub fn new(model: &Model, method: Method) -> Result<Self> {
        let variables = model.variables().len();
        Ok(Self {
            method,
            domains: Domains::new(model)?,
            order: Order::new(variables),
            sums: Sums::new(model),
            blame: Blame::default(),
            record: None,
            is_chosen: vec![false; variables],
            chosen: Vec::with_capacity(variables),
            changed: VecDeque::with_capacity(variables),
            is_queued: vec![false; variables],
            places: Vec::new(),
            groups_with_one_place: Vec::new(),
            values: Vec::new(),
        })
    }

    /// Crosses out what the method can before any choice.
    pub fn start(&mut self, model: &Model, pace: &mut Pace) -> Outcome {
        if let Some(empty) = model.variables().find(|&variable| self.domains.size(variable) == 0) {
            return self.dead_end(Some(empty));
        }
        if self.method == Method::Auto {
            self.count_places(model);
        }
        for (number, rule) in (0..).zip(&model.rules) {
            self.blame = Blame { rule: Some(number), ..Blame::default() };
            match &rule.kind {
                _ if self.method == Method::Promising && !rule.variables.is_empty() => {}
                Kind::Different { .. } => {}
                Kind::Total(total) => self.narrow_total(model, total, (true, true), pace)?,
                Kind::Test { .. } => self.narrow_test(model, number, None, pace)?,
            }
        }
        if self.method.spreads() {
            model.variables().for_each(|variable| self.note_change(variable));
        }
        self.spread(model, pace)
    }

    /// Makes a choice that the variable has, and crosses out what follows. After a halt, call `undo`.
    pub fn place(&mut self, model: &Model, variable: u32, choice: u32, pace: &mut Pace) -> Outcome {
        self.blame = Blame::default();
        self.set_chosen(variable);
        self.keep_only(model, variable, choice)?;
        self.queue(variable);
        self.spread(model, pace)
    }

    fn spread(&mut self, model: &Model, pace: &mut Pace) -> Outcome {
        loop {
            while let Some(variable) = self.changed.pop_front() {
                self.is_queued[variable as usize] = false;
                self.apply_rules(model, variable, pace)?;
            }
            let Some(group) = self.groups_with_one_place.pop() else { return Ok(()) };
            self.use_last_place(model, group, pace)?;
        }
    }

    #[inline(always)]
    fn apply_rules(&mut self, model: &Model, variable: u32, pace: &mut Pace) -> Outcome {
        let span = self.domains.span(variable);
        if self.method == Method::Auto && span.size == 1 && !self.is_chosen(variable) {
            self.set_chosen(variable);
        }
        let links = &model.links[variable];
        pace.spend(2 + links.len())?;
        self.blame.cause = Some(variable);
        for &link in links {
            match link {
                Link::Different { rule, keys, repeats } => {
                    if span.size == 1 || repeats {
                        self.blame.rule = Some(rule);
                        self.apply_different(model, variable, keys, pace)?;
                    }
                }
                Link::Total { rule, term } => {
                    self.blame.rule = Some(rule);
                    self.apply_total(model, rule, term, pace)?;
                }
                Link::Test { rule } => {
                    self.blame.rule = Some(rule);
                    self.narrow_test(model, rule, Some(variable), pace)?;
                }
            }
        }
        Ok(())
    }

    #[inline(always)]
    pub fn is_chosen(&self, variable: u32) -> bool {
        self.is_chosen[variable as usize]
    }

    pub fn chosen_count(&self) -> usize {
        self.chosen.len()
    }

    /// The first variable that is not chosen and has the lowest score, which is above zero.
    #[inline]
    pub fn best_variable(&mut self, score: impl Fn(u32, u32) -> f32) -> (u32, usize) {
        let (is_chosen, domains) = (&self.is_chosen, &self.domains);
        self.order.lowest(|variable| {
            let score = score(variable, domains.size(variable));
            if is_chosen[variable as usize] { f32::INFINITY } else { score }
        })
    }

    #[inline(always)]
    fn set_chosen(&mut self, variable: u32) {
        self.is_chosen[variable as usize] = true;
        self.chosen.push(variable);
        self.order.touch(variable);
    }

    #[inline(always)]
    fn queue(&mut self, variable: u32) {
        if !std::mem::replace(&mut self.is_queued[variable as usize], true) {
            self.changed.push_back(variable);
        }
    }

    #[inline(always)]
    fn note_change(&mut self, variable: u32) {
        self.order.touch(variable);
        if self.method.spreads() {
            self.queue(variable);
        }
    }

    fn dead_end(&mut self, victim: Option<u32>) -> Outcome {
        self.blame.victim = victim;
        Err(Halt::DeadEnd)
    }

    /// Takes away a choice that the variable has.
    #[inline(always)]
    fn cross_out(&mut self, model: &Model, variable: u32, choice: u32) -> Outcome {
        if let Some(record) = &mut self.record {
            let step = Step::new(Event::CrossOut, Some(variable), Some(choice));
            record.add(Step { rule: self.blame.rule, other: self.blame.cause, ..step });
        }
        if self.domains.size(variable) == 1 {
            return self.dead_end(Some(variable));
        }
        self.domains.remove(variable, choice);
        self.note_change(variable);
        if self.places.is_empty() { Ok(()) } else { self.lose_places(model, variable, choice) }
    }

    /// Crosses out each choice of the variable that `keep` turns down.
    #[inline(always)]
    fn retain(
        &mut self,
        model: &Model,
        variable: u32,
        mut keep: impl FnMut(&mut Self, u32) -> std::result::Result<bool, Halt>,
    ) -> Outcome {
        let mut from = 0;
        while let Some(choice) = self.domains.next(variable, from) {
            from = choice + 1;
            if !keep(self, choice)? {
                self.cross_out(model, variable, choice)?;
            }
        }
        Ok(())
    }

    /// Whether a variable's choices must go one by one, because groups count them.
    #[inline(always)]
    fn is_counted(&self, model: &Model, variable: u32) -> bool {
        !self.places.is_empty() && !model.full_keys[variable].is_empty()
    }

    #[inline]
    fn keep_only(&mut self, model: &Model, variable: u32, choice: u32) -> Outcome {
        if self.is_counted(model, variable) {
            return self.retain(model, variable, |_, each| Ok(each == choice));
        }
        if self.domains.size(variable) > 1 {
            self.domains.cut(variable, choice, choice);
        }
        Ok(())
    }

    pub fn mark(&self) -> Mark {
        Mark { domains: self.domains.mark() as u32, chosen: self.chosen.len() as u32, sums: self.sums.mark() }
    }

    #[inline]
    pub fn undo(&mut self, model: &Model, mark: Mark) {
        while let Some(variable) = self.changed.pop_back() {
            self.is_queued[variable as usize] = false;
        }
        self.groups_with_one_place.clear();
        self.domains.undo(mark.domains as usize, |variable, choice| {
            self.order.touch(variable);
            if let Some(choice) = choice.filter(|_| !self.places.is_empty()) {
                for &keys in &model.full_keys[variable] {
                    self.places[model.group(keys, choice) as usize] += 1;
                }
            }
        });
        for variable in self.chosen.drain(mark.chosen as usize..) {
            self.is_chosen[variable as usize] = false;
            self.order.touch(variable);
        }
        self.sums.undo(mark.sums);
    }
}
