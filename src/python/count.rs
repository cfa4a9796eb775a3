//! Bindings for the fast counter.

use super::job::PyJob;
use super::resources;
use crate::count::{self, Batch, NEWEST_PLAN, Plan};
use crate::error::Result;
use crate::job::lock;
use pyo3::prelude::*;
use std::sync::{Arc, Mutex};

/// Up to this size a count takes a few milliseconds, and threads cost as much as they save.
const QUICK_SIZE: usize = 14;

#[pyfunction]
fn count_board(n: usize, threads: Option<usize>, simd: Option<&str>) -> PyResult<PyJob> {
    let quick = n <= QUICK_SIZE;
    let resources = resources(quick, threads, simd)?;
    PyJob::start(quick, move |control| count::count_board(n, resources, control))
}

#[pyfunction]
fn count_symmetric(n: usize, threads: Option<usize>) -> PyResult<PyJob> {
    let quick = n <= QUICK_SIZE;
    let threads = resources(quick, threads, None)?.threads;
    PyJob::start(quick, move |control| count::fixed_by_rotations(n, threads, control))
}

#[pyclass(frozen, module = "queenside._native")]
#[derive(Default)]
struct Subtotals(Arc<Mutex<Vec<(u64, u128)>>>);

#[pymethods]
impl Subtotals {
    #[new]
    fn new() -> Self {
        Self::default()
    }

    fn take(&self) -> Vec<(u64, u128)> {
        std::mem::take(&mut lock(&self.0))
    }
}

#[pyclass(frozen, name = "Plan", module = "queenside._native")]
struct PyPlan {
    plan: Arc<Plan>,
    #[pyo3(get)]
    number: u32,
}

#[pymethods]
impl PyPlan {
    #[new]
    #[pyo3(signature = (n, number=None))]
    fn new(n: usize, number: Option<u32>) -> PyResult<Self> {
        let number = number.unwrap_or(NEWEST_PLAN);
        Ok(Self { plan: Arc::new(Plan::of_board(n, number)?), number })
    }

    #[getter]
    fn n(&self) -> usize {
        self.plan.n()
    }

    #[getter]
    fn units(&self) -> u64 {
        self.plan.units()
    }

    fn work(&self, start: u64, stop: u64) -> u64 {
        self.plan.work_before(stop).saturating_sub(self.plan.work_before(start))
    }

    fn run(
        &self,
        ranges: Vec<(u64, u64)>,
        finished: &Subtotals,
        threads: Option<usize>,
        simd: Option<&str>,
    ) -> PyResult<PyJob> {
        let resources = resources(false, threads, simd)?;
        self.start(ranges, finished, move |batch| batch.count(resources))
    }

    fn recount(
        &self,
        ranges: Vec<(u64, u64)>,
        finished: &Subtotals,
        threads: Option<usize>,
    ) -> PyResult<PyJob> {
        let threads = resources(false, threads, None)?.threads;
        self.start(ranges, finished, move |batch| batch.recount(threads))
    }
}

impl PyPlan {
    fn start(
        &self,
        ranges: Vec<(u64, u64)>,
        finished: &Subtotals,
        method: impl FnOnce(Batch) -> Result<()> + Send + 'static,
    ) -> PyResult<PyJob> {
        let (plan, subtotals) = (Arc::clone(&self.plan), Arc::clone(&finished.0));
        let units: Vec<_> = ranges.into_iter().map(|(start, stop)| start..stop).collect();
        PyJob::start(false, move |control| {
            let finished = &|unit, subtotal| lock(&subtotals).push((unit, subtotal));
            method(Batch { plan: &plan, units: &units, control, finished }).map(|()| None::<bool>)
        })
    }
}

pub fn register(module: &Bound<'_, PyModule>) -> PyResult<()> {
    module.add_class::<PyPlan>()?;
    module.add_class::<Subtotals>()?;
    module.add_function(wrap_pyfunction!(count_board, module)?)?;
    module.add_function(wrap_pyfunction!(count_symmetric, module)?)
}
