//! A running search as a Python object. Python does the waiting; Rust never calls Python.

use crate::error::Result;
use crate::job::{Control, Job};
use pyo3::IntoPyObjectExt;
use pyo3::prelude::*;
use std::time::Duration;

/// A result that is converted only when Python asks for it, on Python's own thread.
type Answer = Box<dyn FnOnce(Python<'_>) -> PyResult<Py<PyAny>> + Send>;

#[pyclass(frozen, name = "Job", module = "queenside._native")]
pub struct PyJob(Job<Answer>);

impl PyJob {
    /// Starts `search`. A `quick` one, sure to end within a few milliseconds, runs at once.
    pub fn start<T>(
        quick: bool,
        search: impl FnOnce(&Control) -> Result<T> + Send + 'static,
    ) -> PyResult<Self>
    where
        T: for<'py> IntoPyObject<'py> + Send + 'static,
    {
        let search = |control: &Control| {
            let value = search(control)?;
            Ok(Box::new(move |py: Python<'_>| value.into_py_any(py)) as Answer)
        };
        Ok(Self(if quick { Job::inline(search) } else { Job::spawn(search)? }))
    }
}

#[pymethods]
impl PyJob {
    fn wait(&self, py: Python<'_>, seconds: f64) -> bool {
        let limit = Duration::try_from_secs_f64(seconds).unwrap_or_default();
        self.0.wait(Duration::ZERO) || py.detach(|| self.0.wait(limit))
    }

    fn progress(&self) -> (u64, u64) {
        self.0.control().progress()
    }

    fn cancel(&self) {
        self.0.control().cancel();
    }

    fn result(&self, py: Python<'_>) -> PyResult<Py<PyAny>> {
        self.0.take()?(py)
    }
}
