//! `Auto`: cross out what can be, divide the problem into parts, and give each the search that suits it.

use super::lists::Lists;
use super::model::Model;
use super::pace::{MILLISECOND, Pace, Stopped};
use super::search::Search;
use super::sharing::{self, WHOLE_TREE};
use super::state::Halt;
use super::walk::{Goal, Reached, Walk};
use super::{Method, packed, parts, pigeonholes, renaming, sweep};
use crate::error::Result;
use fearless_simd::Level;
use num_bigint::BigUint;
use rand::{RngExt, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;
use std::sync::Arc;

/// A count tries each part for this long, and judges the rest by how far it came.
const FIRST_LOOK: u64 = MILLISECOND / 2;
/// A sweep may take this fraction of the time that the search would, if that is long.
const SWEEP_SHARE: f64 = 1.0 / 64.0;
const LONG_SEARCH: u64 = 1_000 * MILLISECOND;
/// The dead ends after which a search for one solution first starts again.
const DEAD_ENDS_IN_RUN: u64 = 50;

pub struct Auto {
    search: Search,
    parts: Arc<Lists<u32>>,
    /// Each solution that is found stands for the product of these.
    renamings: Vec<u32>,
    simd: Level,
    /// The variables that had one value left at the start have it here.
    pub values: Vec<u32>,
}

impl Auto {
    /// `None` if it is plain from the start that there is no solution. With `up_to_renaming`, it searches
    /// only some of the solutions that differ by swapping values.
    pub fn new(
        model: &Arc<Model>,
        up_to_renaming: bool,
        simd: Level,
        pace: &mut Pace,
    ) -> Result<Option<Self>> {
        let mut search = Search::new(model, Method::Auto, None, pace)?;
        if search.has_ended() || !pigeonholes::all_fit(model, &search.state, pace)? {
            return Ok(None);
        }
        let (mut parts, mut renamings) = (parts::parts(model, &search.state, pace)?, Vec::new());
        for part in parts.iter().filter(|_| up_to_renaming) {
            match renaming::fix_names(model, &mut search.state, part, &mut renamings, pace) {
                Ok(()) => {}
                Err(Halt::DeadEnd) => return Ok(None),
                Err(Halt::Stopped) => return Err(Stopped.into()),
            }
        }
        if !renamings.is_empty() {
            search.take_root();
            parts = parts::parts(model, &search.state, pace)?;
        }
        let values =
            model.variables().map(|each| model.value(search.state.domains.span(each).first)).collect();
        Ok(Some(Self { search, parts: Arc::new(parts), renamings, simd, values }))
    }

    /// Readies the general search for `variables`, and gives the packed one too if it suits them.
    fn turn_to(&mut self, variables: &[u32], pace: &mut Pace) -> Result<Option<Box<dyn Walk>>> {
        self.search.restart(variables);
        packed::search(&self.search.model, &self.search.state, variables, self.simd, pace)
    }

    fn sweep(&mut self, part: &[u32], work: u64, pace: &mut Pace) -> Result<Option<BigUint>> {
        self.search.restart(part);
        sweep::count(&self.search.model, &self.search.state, part, work, pace)
    }

    pub fn count(mut self, threads: usize, pace: &mut Pace) -> Result<BigUint> {
        let (parts, mut long) = (Arc::clone(&self.parts), Vec::new());
        let mut factors: Vec<BigUint> = self.renamings.iter().map(|&factor| factor.into()).collect();
        for part in parts.iter() {
            let mut packed = self.turn_to(part, pace)?;
            let walk = packed.as_deref_mut().unwrap_or(&mut self.search);
            match (walk.advance(Goal::Count, FIRST_LOOK, pace)?, walk.take_count()) {
                (Reached::End, 0) => return Ok(BigUint::ZERO),
                (Reached::End, count) => factors.push(BigUint::from(count)),
                (_, found) => {
                    long.push((part, found, FIRST_LOOK as f64 / (1.0 - walk.share_left()).max(1e-30)))
                }
            }
        }
        // One part with no solution spares the counting of all the others.
        for &(part, found, _) in &long {
            if long.len() > 1 && found == 0 && !self.solve_part(part, None, pace)? {
                return Ok(BigUint::ZERO);
            }
        }
        pace.control.expect(WHOLE_TREE * long.len() as u64);
        for (part, _, estimate) in long {
            let work = (estimate * SWEEP_SHARE) as u64;
            let swept = if estimate > LONG_SEARCH as f64 { self.sweep(part, work, pace)? } else { None };
            factors.push(match swept {
                Some(count) => {
                    pace.control.advance(WHOLE_TREE);
                    count
                }
                None => {
                    let walk = self.turn_to(part, pace)?.unwrap_or_else(|| Box::new(self.search.clone()));
                    sharing::count(walk, threads, pace)?.into()
                }
            });
        }
        product(factors, pace)
    }

    /// Whether there is a solution. If so, it is in `values`.
    pub fn solve(&mut self, seed: Option<u64>, pace: &mut Pace) -> Result<bool> {
        let mut chance = seed.map(Xoshiro256PlusPlus::seed_from_u64);
        for part in Arc::clone(&self.parts).iter() {
            if !self.solve_part(part, chance.as_mut(), pace)? {
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// The packed search runs straight through. In turn with it, the general search starts again and again,
    /// with other values first, and with the variables first that have caused dead ends.
    fn solve_part(
        &mut self,
        part: &[u32],
        seeded: Option<&mut Xoshiro256PlusPlus>,
        pace: &mut Pace,
    ) -> Result<bool> {
        let is_seeded = seeded.is_some();
        let mut packed = if is_seeded { None } else { self.turn_to(part, pace)? };
        let mut unseeded = Xoshiro256PlusPlus::seed_from_u64(0);
        let chance = seeded.unwrap_or(&mut unseeded);
        let (start, mut next_sweep, mut turn) = (pace.spent(), 64 * MILLISECOND, 2 * MILLISECOND);
        for run in 1.. {
            if let Some(packed) = &mut packed {
                let reached = packed.advance(Goal::Find, turn, pace)?;
                if reached != Reached::Pause {
                    return Ok(conclude(&**packed, reached, &mut self.values));
                }
            }
            let before = pace.spent();
            self.search.restart(part);
            if is_seeded || run > 1 {
                self.shuffle(part, chance);
            }
            let limit = self.search.dead_ends + DEAD_ENDS_IN_RUN * luby(run);
            while self.search.dead_ends < limit {
                let reached = self.search.advance(Goal::Find, MILLISECOND / 50, pace)?;
                if reached != Reached::Pause {
                    return Ok(conclude(&self.search, reached, &mut self.values));
                }
            }
            turn = pace.spent() - before;
            if pace.spent() - start > next_sweep {
                if self.sweep(part, next_sweep / 4, pace)? == Some(BigUint::ZERO) {
                    break;
                }
                next_sweep = next_sweep.saturating_mul(4);
            }
        }
        Ok(false)
    }

    fn shuffle(&mut self, part: &[u32], chance: &mut Xoshiro256PlusPlus) {
        let Search { favourites, state, .. } = &mut self.search;
        favourites.resize(self.values.len(), 0);
        for &variable in part {
            let span = state.domains.span(variable);
            favourites[variable as usize] = chance.random_range(span.first..=span.last);
        }
    }

    /// A walk through all the solutions. It never starts again, so it is shown the way to the `first`.
    pub fn listing(mut self, first: &[u32], pace: &mut Pace) -> Result<Box<dyn Walk>> {
        let open = self.search.state.order.variables().to_vec();
        // The packed search cannot be shown the way, so it must prove that it finds its own.
        if let Some(mut trial) = self.turn_to(&open, pace)?
            && trial.advance(Goal::Find, 20 * MILLISECOND, pace)? == Reached::Solution
            && let Some(packed) = self.turn_to(&open, pace)?
        {
            return Ok(packed);
        }
        let model = &self.search.model;
        self.search.favourites =
            model.variables().zip(first).map(|(each, value)| model.choices(each).start + value).collect();
        Ok(Box::new(self.search))
    }
}

fn conclude(walk: &dyn Walk, reached: Reached, values: &mut [u32]) -> bool {
    if reached == Reached::Solution {
        walk.write(values);
    }
    reached == Reached::Solution
}

/// 1, 1, 2, 1, 1, 2, 4, ...: as much time goes to the runs of each length.
fn luby(mut run: u64) -> u64 {
    while !(run + 1).is_power_of_two() {
        run -= (1 << run.ilog2()) - 1;
    }
    run.div_ceil(2)
}

/// In pairs, so that 100,000 factors do not take quadratic time.
fn product(mut factors: Vec<BigUint>, pace: &mut Pace) -> Result<BigUint> {
    while factors.len() > 1 {
        pace.spend(factors.len() + factors[0].bits() as usize)?;
        factors = factors.chunks(2).map(|pair| pair.iter().product()).collect();
    }
    Ok(factors.pop().unwrap_or(1u8.into()))
}
