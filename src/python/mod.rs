//! The extension module `queenside._native`. It converts values and maps errors, and nothing else.

mod job;
mod plan;
mod problem;
mod search;
mod solutions;

use crate::error::Error;
use pyo3::exceptions::{PyMemoryError, PyOSError, PyRuntimeError, PyValueError};
use pyo3::prelude::*;

impl From<Error> for PyErr {
    fn from(error: Error) -> Self {
        let text = error.to_string();
        match error {
            Error::Invalid(_) => PyValueError::new_err(text),
            Error::OutOfMemory(_) => PyMemoryError::new_err(text),
            Error::NoThread(_) => PyOSError::new_err(text),
            Error::Cancelled | Error::Internal(_) => PyRuntimeError::new_err(text),
        }
    }
}

#[pyfunction]
fn available_threads() -> usize {
    crate::job::available_threads()
}

#[pyfunction]
fn extra_threads_started() -> u64 {
    crate::job::extra_threads_started()
}

#[pymodule]
fn _native(module: &Bound<'_, PyModule>) -> PyResult<()> {
    let instruction_sets = crate::simd::available().into_iter().map(|(name, _)| name);
    module.add("VERSION", env!("CARGO_PKG_VERSION"))?;
    module.add("PROFILE", if cfg!(debug_assertions) { "debug" } else { "release" })?;
    module.add("SIMD", pyo3::types::PyTuple::new(module.py(), instruction_sets)?)?;
    module.add_function(wrap_pyfunction!(available_threads, module)?)?;
    module.add_function(wrap_pyfunction!(extra_threads_started, module)?)?;
    module.add("MEGABYTE", crate::memory::MEGABYTE)?;
    module.add_class::<job::PyJob>()?;
    plan::register(module)?;
    problem::register(module)?;
    search::register(module)
}
