//! Bindings for the fast counter.

use super::job::PyJob;
use crate::count::{self, Resources};
use pyo3::prelude::*;

#[pyfunction]
fn count_board(n: usize, threads: Option<usize>, simd: Option<&str>) -> PyResult<PyJob> {
    let resources = Resources { threads: threads.unwrap_or(1), simd: crate::simd::choose(simd)? };
    PyJob::start(n < 9, move |control| count::count_puzzle(&vec![(1 << n) - 1; n], resources, control))
}

pub fn register(module: &Bound<'_, PyModule>) -> PyResult<()> {
    module.add_function(wrap_pyfunction!(count_board, module)?)
}
