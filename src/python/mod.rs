//! The extension module `queenside._native`: it converts values, picks an engine and maps errors.

mod count;
mod job;
mod search;
mod search_results;
mod textbook;

use crate::error::{Error, Result};
use crate::job::Resources;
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

/// What a search may use. A `quick` one is over before a second thread could help.
fn resources(quick: bool, threads: Option<usize>, simd: Option<&str>) -> Result<Resources> {
    // Far more threads than cores would only cost memory, and be slow to stop.
    const THREADS_PER_CORE: usize = 4;
    let threads = match threads {
        _ if quick => 1,
        None => available_threads(),
        Some(wanted @ ..=THREADS_PER_CORE) => wanted,
        Some(wanted) => wanted.min(THREADS_PER_CORE * available_threads()),
    };
    Ok(Resources { threads, simd: crate::simd::choose(simd)? })
}

#[pyfunction]
fn available_threads() -> usize {
    crate::job::available_threads()
}

#[pymodule]
fn _native(module: &Bound<'_, PyModule>) -> PyResult<()> {
    let instruction_sets = crate::simd::available().into_iter().map(|(name, _)| name);
    module.add("VERSION", env!("CARGO_PKG_VERSION"))?;
    module.add("PROFILE", if cfg!(debug_assertions) { "debug" } else { "release" })?;
    module.add("SIMD", pyo3::types::PyTuple::new(module.py(), instruction_sets)?)?;
    module.add_function(wrap_pyfunction!(available_threads, module)?)?;
    module.add_class::<job::PyJob>()?;
    count::register(module)?;
    search::register(module)?;
    textbook::register(module)
}
