//! Bindings for counting, solving, listing and tracing.

use super::job::PyJob;
use super::solutions::{Array, LARGEST_TUPLE, Solution};
use crate::board::{Columns, Puzzle, Square};
use crate::engine::{self, Board, Options};
use crate::job::{guarded, lock};
use crate::list::Solutions;
use fearless_simd::Level;
use pyo3::prelude::*;
use pyo3::types::PyTuple;
use std::convert::identity;
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

#[pyclass(frozen, name = "Puzzle", module = "queenside._native")]
struct PyPuzzle(Arc<Puzzle>);

#[pymethods]
impl PyPuzzle {
    #[new]
    fn new(py: Python<'_>, n: usize, queens: &[u8], blocked: &[u8]) -> PyResult<Self> {
        let puzzle = py.detach(|| guarded(|| Puzzle::new(n, squares(n, queens), squares(n, blocked))))?;
        Ok(Self(Arc::new(puzzle)))
    }
}

/// Squares as a `Board` keeps them: `row * n + column`, in eight bytes each.
fn squares(n: usize, packed: &[u8]) -> impl Iterator<Item = Square> {
    // A puzzle's squares fit in 32 bits, where dividing is much quicker.
    let n = n.max(1) as u32;
    packed.as_chunks().0.iter().map(move |&bytes| {
        let square = u32::try_from(u64::from_ne_bytes(bytes)).unwrap_or(u32::MAX);
        ((square / n) as usize, (square % n) as usize)
    })
}

#[derive(FromPyObject)]
enum SizeOrPuzzle<'py> {
    Size(usize),
    Puzzle(PyRef<'py, PyPuzzle>),
}

impl SizeOrPuzzle<'_> {
    fn board(&self) -> Board {
        match self {
            Self::Size(n) => Board::Empty(*n),
            Self::Puzzle(puzzle) => Board::Puzzle(Arc::clone(&puzzle.0)),
        }
    }

    fn n(&self) -> usize {
        match self {
            Self::Size(n) => *n,
            Self::Puzzle(puzzle) => puzzle.0.n(),
        }
    }
}

#[pyfunction]
fn count(
    problem: SizeOrPuzzle<'_>,
    method: &str,
    unique: bool,
    threads: Option<usize>,
    simd: Option<&str>,
) -> PyResult<PyJob> {
    Ok(PyJob::new(engine::count(problem.board(), method, unique, Options { threads, simd })?, identity))
}

#[pyfunction]
fn solve(py: Python<'_>, problem: SizeOrPuzzle<'_>, seed: Option<u64>) -> PyResult<PyJob> {
    let board = problem.board();
    Ok(PyJob::new(py.detach(|| engine::solve(board, seed))?, |columns| columns.map(Solution)))
}

#[pyfunction]
fn list_all(
    problem: SizeOrPuzzle<'_>,
    unique: bool,
    threads: Option<usize>,
    memory: usize,
) -> PyResult<PyJob> {
    let (board, options) = (problem.board(), Options { threads, simd: None });
    Ok(if i8::try_from(problem.n()).is_ok() {
        PyJob::new(engine::list_all::<i8>(board, unique, options, memory)?, Array)
    } else {
        PyJob::new(engine::list_all::<i16>(board, unique, options, memory)?, Array)
    })
}

#[pyfunction]
fn stats(n: usize, method: &str) -> PyResult<PyJob> {
    Ok(PyJob::new(engine::stats(n, method)?, |(solutions, stats)| (solutions, stats.tried, stats.placed)))
}

#[pyfunction]
fn trace(n: usize, method: &str, limit: usize) -> PyResult<PyJob> {
    Ok(PyJob::new(engine::trace(n, method, limit)?, |trace| {
        let steps = trace.steps.iter().map(|&(event, square)| (event as u8, square.row, square.column));
        (steps.collect::<Vec<_>>(), trace.truncated)
    }))
}

/// Solutions in numbered batches. The last one is kept until the next is asked for, so a caller that
/// is interrupted before it has stored a batch can ask for it again.
#[pyclass(frozen, module = "queenside._native")]
struct Batches(Mutex<Cursor>);

struct Cursor {
    solutions: Solutions,
    number: Option<u64>,
    batch: Vec<Columns>,
}

impl Cursor {
    fn batch(&mut self, number: u64) -> Option<Vec<Columns>> {
        const LONGEST_SEARCH: Duration = Duration::from_millis(20);
        if self.number.replace(number) != Some(number) {
            self.batch.clear();
            let start = Instant::now();
            while self.batch.is_empty() && !self.solutions.is_finished() && start.elapsed() < LONGEST_SEARCH {
                self.solutions.advance(&mut self.batch);
            }
        }
        (!self.batch.is_empty() || !self.solutions.is_finished()).then(|| self.batch.clone())
    }
}

#[pymethods]
impl Batches {
    #[new]
    fn new(problem: SizeOrPuzzle<'_>, unique: bool) -> PyResult<Self> {
        let solutions = guarded(|| Solutions::new(engine::listing(problem.board(), unique)?, Level::new()))?;
        Ok(Self(Mutex::new(Cursor { solutions, number: None, batch: Vec::new() })))
    }

    fn get<'py>(&self, py: Python<'py>, number: u64) -> PyResult<Option<Vec<Bound<'py, PyTuple>>>> {
        let batch = py.detach(|| guarded(|| Ok(lock(&self.0).batch(number))))?;
        batch.map(|batch| batch.iter().map(|columns| PyTuple::new(py, columns)).collect()).transpose()
    }
}

pub fn register(module: &Bound<'_, PyModule>) -> PyResult<()> {
    module.add("LARGEST_TUPLE", LARGEST_TUPLE)?;
    module.add_class::<PyPuzzle>()?;
    module.add_class::<Batches>()?;
    module.add_function(wrap_pyfunction!(count, module)?)?;
    module.add_function(wrap_pyfunction!(solve, module)?)?;
    module.add_function(wrap_pyfunction!(stats, module)?)?;
    module.add_function(wrap_pyfunction!(trace, module)?)?;
    module.add_function(wrap_pyfunction!(list_all, module)?)
}
