//! Backtracking for any constraint problem. `docs/internals/problem-engine.md` describes it.
//!
//! The methods of the ladder try and place exactly what their twins in `queenside.reference` do.

mod auto;
mod description;
mod domains;
mod grouping;
mod listing;
mod lists;
mod model;
mod order;
mod pace;
mod packed;
mod parts;
mod pigeonholes;
mod renaming;
mod search;
mod sharing;
mod state;
mod steps;
mod sweep;
mod walk;

pub use description::{Description, Numbers, Statement};
pub use listing::Listing;
pub use model::Model;
pub use pace::{Host, MILLISECOND, Pace, Stopped};
pub use steps::{Record, Step};

use crate::error::{Error, Result};
use crate::job::Resources;
use auto::Auto;
use fearless_simd::Level;
use num_bigint::BigUint;
use search::Search;
use sharing::WHOLE_TREE;
use std::sync::Arc;
use walk::{Goal, Reached, Walk};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Method {
    Promising,
    ForwardChecking,
    Mrv,
    ArcConsistency,
    Auto,
}

impl Method {
    pub fn named(name: &str) -> Result<Self> {
        match name {
            "promising" => Ok(Self::Promising),
            "forward_checking" => Ok(Self::ForwardChecking),
            "mrv" => Ok(Self::Mrv),
            "arc_consistency" => Ok(Self::ArcConsistency),
            "auto" => Ok(Self::Auto),
            _ => Err(Error::Invalid(format!("{name:?} is not a method for a problem"))),
        }
    }

    /// Whether crossing out a value can cross out more.
    #[inline(always)]
    fn spreads(self) -> bool {
        matches!(self, Self::ArcConsistency | Self::Auto)
    }
}

pub fn count(model: &Arc<Model>, method: Method, resources: Resources, pace: &mut Pace) -> Result<BigUint> {
    if method == Method::Auto {
        let auto = Auto::new(model, true, resources.simd, pace)?;
        return auto.map_or(Ok(BigUint::ZERO), |auto| auto.count(resources.threads, pace));
    }
    pace.control.expect(WHOLE_TREE);
    Ok(sharing::count(Box::new(Search::new(model, method, None, pace)?), resources.threads, pace)?.into())
}

/// The position of each variable's value. Only `Auto` takes a seed.
pub fn solve(
    model: &Arc<Model>,
    method: Method,
    seed: Option<u64>,
    pace: &mut Pace,
) -> Result<Option<Vec<u32>>> {
    if method != Method::Auto {
        return Ok(Listing::new(Arc::clone(model), method).batch(0, pace)?.pop());
    }
    let Some(mut auto) = Auto::new(model, seed.is_none(), Level::new(), pace)? else { return Ok(None) };
    Ok(auto.solve(seed, pace)?.then_some(auto.values))
}

/// The solutions, and the choices tried and placed at each depth.
pub fn stats(model: &Arc<Model>, method: Method, pace: &mut Pace) -> Result<(u128, Vec<(u64, u64)>)> {
    pace.control.expect(WHOLE_TREE);
    let mut search = Search::new(model, method, None, pace)?;
    Ok((sharing::count_alone(&mut search, pace, |_| ())?, search.tally))
}

/// The first `limit` steps of a search.
pub fn record(model: &Arc<Model>, method: Method, limit: usize, pace: &mut Pace) -> Result<Record> {
    let empty = Record { steps: Vec::new(), limit, truncated: false };
    let mut search = Search::new(model, method, Some(empty.clone()), pace)?;
    while search.state.record.as_ref().is_some_and(|record| !record.truncated)
        && search.advance(Goal::Count, 1, pace)? != Reached::End
    {}
    Ok(search.state.record.unwrap_or(empty))
}

#[cfg(test)]
mod tests;
