//! The numbered rules that split a count into units of work.
//!
//! A checkpoint stores subtotals by unit number, so the terms of a plan's units never change. A
//! better split gets the next number, and a folder beside the others. A plan depends on nothing
//! that a join may tune: not on the threads, the instruction set or the size of a table.

pub mod one;
pub mod two;

use super::MAX_SIZE;
use super::lines::Set;
use super::terms::Terms;
use crate::error::{Error, Result};
use crate::memory::{MEGABYTE, require_room};

/// From this size on, plan 2 is the faster one.
const PLAN_2_FROM: usize = 22;

pub enum Plan {
    One(one::Plan),
    Two(two::Plan),
}

pub enum Unit<'a> {
    One(one::Unit<'a>),
    Two(Terms),
}

impl Plan {
    /// The plan for a new count.
    pub fn best_number(n: usize) -> u32 {
        if n >= PLAN_2_FROM { 2 } else { 1 }
    }

    pub fn of_board(n: usize, number: u32) -> Result<Self> {
        check_size(n)?;
        require_room(planning_bytes(n))?;
        match (number, n) {
            (1, _) => Ok(Self::One(one::Plan::of_board(n))),
            (2, 1..) => Ok(Self::Two(two::Plan::of_board(n))),
            _ => Err(Error::Invalid(format!(
                "this release of queenside has no plan number {number} for n = {n}"
            ))),
        }
    }

    pub fn of_puzzle(allowed: &[Set]) -> Result<Self> {
        check_size(allowed.len())?;
        require_room(2 * planning_bytes(allowed.len()))?;
        Ok(Self::One(one::Plan::of_puzzle(allowed)))
    }

    pub fn units(&self) -> u64 {
        match self {
            Self::One(plan) => plan.units(),
            Self::Two(plan) => plan.units(),
        }
    }

    pub fn unit(&self, index: u64) -> Result<Unit<'_>> {
        let unit = match self {
            Self::One(plan) => plan.unit(index).map(Unit::One),
            Self::Two(plan) => plan.unit(index).map(Unit::Two),
        };
        unit.ok_or_else(|| {
            Error::Invalid(format!("there is no unit {index}: this plan has {} units", self.units()))
        })
    }

    /// An estimate of the time that the units before `index` take, in a unit of no fixed length.
    pub fn work_before(&self, index: u64) -> u64 {
        match self {
            Self::One(plan) => plan.work_before(index),
            Self::Two(plan) => plan.work_before(index),
        }
    }
}

impl Unit<'_> {
    /// The unit's subtotal is the sum over these.
    pub fn blocks(&self) -> Vec<Terms> {
        match self {
            Self::One(unit) => {
                unit.weighted_blocks().map(|(weight, block)| unit.share.terms(block, weight)).collect()
            }
            Self::Two(terms) => vec![terms.clone()],
        }
    }
}

/// A plan is many small lists, and under a tight cap the allocator gives each a page of its own.
fn planning_bytes(n: usize) -> usize {
    MEGABYTE + (4096 << n.div_ceil(2))
}

fn check_size(n: usize) -> Result<()> {
    if n > MAX_SIZE {
        return Err(Error::Invalid(format!("the colour split counts boards up to n = {MAX_SIZE}, not {n}")));
    }
    Ok(())
}
