//! Backtracking for a problem of any size, by any method. The stack is a `Vec`, so depth is no limit.
//!
//! ```text
//! descend:
//!     if every variable is chosen: that is a solution
//!     pick a variable, and for each choice that it has left:
//!         place it, and cross out what follows
//!         unless that is a dead end: descend
//!         undo
//! ```

use super::Method;
use super::model::Model;
use super::pace::{Pace, Stopped};
use super::state::{Blame, Halt, Mark, State};
use super::steps::{Event, Record, Step};
use super::walk::{self, Goal, Reached, Walk};
use crate::error::Result;
use std::sync::Arc;

#[derive(Clone, Copy)]
struct Level {
    variable: u32,
    /// Choices are tried from here on, and then from the variable's first.
    from: u32,
    untried: u32,
    size: u32,
    placed: Option<u32>,
    mark: Mark,
}

#[derive(Clone)]
pub struct Search {
    pub model: Arc<Model>,
    pub state: State,
    /// The choice to try first for each variable. If it is empty, that is the first.
    pub favourites: Vec<u32>,
    /// The choices tried and placed at each depth. `Auto` keeps none.
    pub tally: Vec<(u64, u64)>,
    pub dead_ends: u64,
    /// How much `Auto` wants to choose each variable early. It grows with each dead end there.
    weights: Vec<f32>,
    root: Mark,
    chosen_at_root: usize,
    levels: Vec<Level>,
    /// A choice has been placed, and the search has yet to go on from it.
    has_arrived: bool,
    count: u128,
}

impl Search {
    /// A search of the variables that are still open. It has ended already if the start is a dead end.
    pub fn new(model: &Arc<Model>, method: Method, record: Option<Record>, pace: &mut Pace) -> Result<Self> {
        let mut state = State::new(model, method)?;
        state.record = record;
        let has_arrived = match state.start(model, pace) {
            Ok(()) => true,
            Err(Halt::DeadEnd) => false,
            Err(Halt::Stopped) => return Err(Stopped.into()),
        };
        let open: Vec<u32> = model.variables().filter(|&variable| !state.is_chosen(variable)).collect();
        state.order.set_variables(&open);
        let is_auto = method == Method::Auto;
        let weight = |variable| if is_auto { model.links[variable].len().max(1) as f32 } else { 1.0 };
        let mut search = Self {
            model: Arc::clone(model),
            favourites: Vec::new(),
            tally: vec![(0, 0); if is_auto { 0 } else { open.len() }],
            dead_ends: 0,
            weights: model.variables().map(weight).collect(),
            root: state.mark(),
            chosen_at_root: state.chosen_count(),
            levels: Vec::new(),
            has_arrived,
            count: 0,
            state,
        };
        if !has_arrived {
            let Blame { rule, victim, .. } = search.state.blame;
            search.note(Step { rule, other: victim, ..Step::new(Event::Refuse, None, None) });
        }
        Ok(search)
    }

    pub fn has_ended(&self) -> bool {
        !self.has_arrived && self.levels.is_empty()
    }

    /// Keeps the choices that have been made in `state` for good.
    pub fn take_root(&mut self) {
        (self.root, self.chosen_at_root) = (self.state.mark(), self.state.chosen_count());
    }

    /// Starts again, on `variables` alone. No rule may tie them to another open variable.
    pub fn restart(&mut self, variables: &[u32]) {
        self.state.undo(&self.model, self.root);
        self.state.order.set_variables(variables);
        self.levels.clear();
        self.has_arrived = true;
        self.count = 0;
    }

    #[inline(always)]
    fn note(&mut self, step: Step) {
        if let Some(record) = &mut self.state.record {
            record.add(step);
        }
    }

    fn open_count(&self) -> usize {
        self.state.order.variables().len() + self.chosen_at_root - self.state.chosen_count()
    }

    /// Picks the next variable. Returns the work of that.
    #[inline]
    fn descend(&mut self, goal: Goal) -> usize {
        let weights = &self.weights;
        let (variable, work) = match self.state.method {
            Method::Promising | Method::ForwardChecking => (self.levels.len() as u32, 0),
            _ => self.state.best_variable(|variable, size| size as f32 / weights[variable as usize]),
        };
        let size = self.state.domains.size(variable);
        if goal == Goal::Count && self.state.method == Method::Auto && self.open_count() == 1 {
            self.count += u128::from(size); // whatever would break a rule is crossed out already
        } else {
            let from = self.favourites.get(variable as usize).copied().unwrap_or(0);
            let mark = self.state.mark();
            self.levels.push(Level { variable, from, untried: size, size, placed: None, mark });
            self.note(Step::new(Event::Choose, Some(variable), None));
        }
        work
    }

    #[inline(always)]
    fn next_choice(&self, variable: u32, from: u32) -> u32 {
        self.state.domains.next(variable, from).unwrap_or(self.state.domains.span(variable).first)
    }

    /// Tries the next choice of the deepest level.
    #[inline(always)]
    fn try_next(&mut self, model: &Model, pace: &mut Pace) -> std::result::Result<(), Stopped> {
        let depth = self.levels.len() - 1;
        let Level { variable, from, .. } = self.levels[depth];
        let choice = self.next_choice(variable, from);
        let step = Step::new(Event::Place, Some(variable), Some(choice));
        let step_number = self.state.record.as_ref().map(|record| record.steps.len());
        self.note(step);
        self.has_arrived = match self.state.place(model, variable, choice, pace) {
            Ok(()) => true,
            Err(Halt::DeadEnd) => false,
            Err(Halt::Stopped) => return Err(Stopped),
        };
        let level = &mut self.levels[depth];
        (level.from, level.untried) = (choice + 1, level.untried - 1);
        level.placed = self.has_arrived.then_some(choice);
        if let Some((tried, placed)) = self.tally.get_mut(depth) {
            *tried += 1;
            *placed += u64::from(self.has_arrived);
        }
        if !self.has_arrived {
            self.learn_from_dead_end();
            if let Some(number) = step_number {
                self.note_refusal(number, step);
            }
        }
        Ok(())
    }

    #[inline(always)]
    fn learn_from_dead_end(&mut self) {
        self.dead_ends += 1;
        if self.state.method == Method::Auto {
            let Blame { cause, victim, .. } = self.state.blame;
            for variable in [cause, victim].into_iter().flatten() {
                self.weights[variable as usize] += 1.0;
                self.state.order.touch(variable);
            }
        }
    }

    /// The step that began the attempt turns out to have been no placement.
    fn note_refusal(&mut self, number: usize, attempt: Step) {
        let Blame { rule, victim, .. } = self.state.blame;
        if let Some(step) = self.state.record.as_mut().and_then(|record| record.steps.get_mut(number)) {
            *step = Step { event: Event::Refuse, rule, other: victim, ..attempt };
        }
    }
}

impl Walk for Search {
    fn advance(&mut self, goal: Goal, work: u64, pace: &mut Pace) -> std::result::Result<Reached, Stopped> {
        let (model, until) = (Arc::clone(&self.model), pace.spent().saturating_add(work));
        loop {
            if std::mem::take(&mut self.has_arrived) {
                if self.open_count() > 0 {
                    let work = self.descend(goal);
                    pace.spend(work)?;
                } else {
                    self.note(Step::new(Event::Solution, None, None));
                    if goal == Goal::Find {
                        return Ok(Reached::Solution);
                    }
                    self.count += 1;
                }
            }
            let Some(level) = self.levels.last_mut() else { return Ok(Reached::End) };
            let (placed, Level { variable, untried, mark, .. }) = (level.placed.take(), *level);
            self.state.undo(&model, mark);
            if placed.is_some() {
                self.note(Step::new(Event::Backtrack, Some(variable), placed));
            }
            if untried == 0 {
                self.levels.pop();
            } else if pace.spent() >= until {
                return Ok(Reached::Pause);
            } else {
                pace.spend(4)?;
                self.try_next(&model, pace)?;
            }
        }
    }

    fn take_count(&mut self) -> u128 {
        std::mem::take(&mut self.count)
    }

    fn write(&self, values: &mut [u32]) {
        for &variable in self.state.order.variables() {
            values[variable as usize] = self.model.value(self.state.domains.span(variable).first);
        }
    }

    fn split(&mut self) -> Option<Box<dyn Walk>> {
        let deepest = self.levels.len().checked_sub(1)?;
        // The deepest level has no choice under way, so it must keep one.
        let spare = |(depth, level): (usize, &Level)| level.untried > u32::from(depth == deepest);
        let depth = self.levels.iter().enumerate().position(spare)?;
        let mut other = self.clone();
        let mut level = self.levels[depth];
        let kept = level.untried / 2;
        self.levels[depth].untried = kept;
        other.state.undo(&self.model, level.mark);
        for _ in 0..kept {
            level.from = other.next_choice(level.variable, level.from) + 1;
        }
        other.levels.truncate(depth);
        other.levels.push(Level { untried: level.untried - kept, placed: None, ..level });
        other.count = 0;
        Some(Box::new(other))
    }

    fn share_left(&self) -> f64 {
        if self.has_arrived && self.levels.is_empty() {
            return 1.0;
        }
        walk::share_left(self.levels.iter().map(|level| (level.untried, level.size)))
    }
}
