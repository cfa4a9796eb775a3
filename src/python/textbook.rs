//! Bindings for the textbook methods.

use super::job::PyJob;
use crate::textbook::Textbook;
use pyo3::prelude::*;

/// A trace of this many steps is quick on any board.
const QUICK_STEPS: usize = 20_000;

#[pyfunction]
fn textbook_count(n: usize, method: &str, unique: bool) -> PyResult<PyJob> {
    let textbook = Textbook::new(n, method)?;
    let count = if unique { Textbook::count_unique } else { Textbook::count };
    PyJob::start(textbook.is_quick(), move |control| count(textbook, control))
}

#[pyfunction]
fn textbook_stats(n: usize, method: &str) -> PyResult<PyJob> {
    let textbook = Textbook::new(n, method)?;
    PyJob::start(textbook.is_quick(), move |control| {
        let (solutions, stats) = textbook.stats(control)?;
        Ok((solutions, stats.tried, stats.placed))
    })
}

#[pyfunction]
fn textbook_trace(n: usize, method: &str, limit: usize) -> PyResult<PyJob> {
    let textbook = Textbook::new(n, method)?;
    PyJob::start(limit <= QUICK_STEPS, move |control| {
        let trace = textbook.trace(limit, control)?;
        let steps = trace.steps.iter().map(|&(event, square)| (event as u8, square.row, square.column));
        Ok((steps.collect::<Vec<_>>(), trace.truncated))
    })
}

pub fn register(module: &Bound<'_, PyModule>) -> PyResult<()> {
    module.add_function(wrap_pyfunction!(textbook_count, module)?)?;
    module.add_function(wrap_pyfunction!(textbook_stats, module)?)?;
    module.add_function(wrap_pyfunction!(textbook_trace, module)?)
}
