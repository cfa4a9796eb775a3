//! Bindings for counting unit by unit.

use super::job::PyJob;
use crate::count::{Batch, Plan};
use crate::engine::{self, Options};
use crate::error::Result;
use crate::job::{Job, lock};
use pyo3::prelude::*;
use std::sync::{Arc, Mutex};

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
    n: usize,
    #[pyo3(get)]
    number: u32,
}

#[pymethods]
impl PyPlan {
    #[new]
    #[pyo3(signature = (n, number=None))]
    fn new(n: usize, number: Option<u32>) -> PyResult<Self> {
        let number = number.unwrap_or(Plan::best_number(n));
        Ok(Self { plan: Arc::new(Plan::of_board(n, number)?), n, number })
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
        let resources = Options { threads, simd }.resources(false)?;
        self.start(ranges, finished, move |batch| batch.count(resources))
    }

    fn recount(
        &self,
        ranges: Vec<(u64, u64)>,
        finished: &Subtotals,
        threads: Option<usize>,
    ) -> PyResult<PyJob> {
        let threads = Options { threads, simd: None }.resources(false)?.threads;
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
        let job = Job::spawn(move |control| {
            let finished = &|unit, subtotal| lock(&subtotals).push((unit, subtotal));
            method(Batch { plan: &plan, units: &units, control, finished })
        })?;
        Ok(PyJob::new(job, |()| None::<bool>))
    }
}

#[pyfunction]
fn count_classes(
    n: usize,
    total: u128,
    threads: Option<usize>,
    known: Vec<(u64, u128)>,
    finished: &Subtotals,
) -> PyResult<PyJob> {
    let results = Arc::clone(&finished.0);
    let finished = move |part, result| lock(&results).push((part, result));
    let job = engine::count_classes(n, total, Options { threads, simd: None }, known, finished)?;
    Ok(PyJob::new(job, std::convert::identity))
}

pub fn register(module: &Bound<'_, PyModule>) -> PyResult<()> {
    module.add_function(wrap_pyfunction!(count_classes, module)?)?;
    module.add_class::<PyPlan>()?;
    module.add_class::<Subtotals>()
}
