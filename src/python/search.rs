//! Bindings for solving, listing, and counting a puzzle.

use super::job::PyJob;
use super::resources;
use super::search_results::{Array, LARGEST_TUPLE, Solution};
use crate::board::{Columns, Puzzle, Square};
use crate::count;
use crate::error::{Error, Result};
use crate::job::{Control, Resources, guarded, lock};
use crate::list::{self, Problem, Request, Solutions};
use crate::solve::{self, Solver};
use fearless_simd::Level;
use pyo3::prelude::*;
use pyo3::types::PyTuple;
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

/// With at most this many rows to fill, any search is over in about a millisecond.
const QUICK_ROWS: usize = 9;

#[pyclass(frozen, name = "Puzzle", module = "queenside._native")]
struct PyPuzzle(Arc<Puzzle>);

#[pymethods]
impl PyPuzzle {
    #[new]
    fn new(py: Python<'_>, n: usize, queens: &[u8], blocked: &[u8]) -> PyResult<Self> {
        let puzzle = py.detach(|| guarded(|| Puzzle::new(n, squares(n, queens), squares(n, blocked))))?;
        Ok(Self(Arc::new(puzzle)))
    }

    fn solve(&self, py: Python<'_>, seed: u64) -> PyResult<PyJob> {
        // Most puzzles are settled in less time than it takes to start a thread and hear from it.
        const QUICK_SLICES: usize = 8;
        let start = || {
            let mut solver = Solver::new(&self.0, seed, Level::new())?;
            Ok(((0..QUICK_SLICES).find_map(|_| solver.advance()), solver))
        };
        let (early, mut solver) = py.detach(|| guarded(start))?;
        PyJob::start(early.is_some(), move |control| {
            let columns = early.map_or_else(|| solver.finish(control), Ok)?;
            Ok(columns.map(|columns| Solution(columns.into_iter().map(i32::from).collect())))
        })
    }

    fn count(&self, colour_split: bool, threads: Option<usize>, simd: Option<&str>) -> PyResult<PyJob> {
        let (puzzle, quick) = (Arc::clone(&self.0), is_quick(&self.0) && !colour_split);
        let resources = resources(quick, threads, simd)?;
        PyJob::start(quick, move |control| {
            let problem = Problem::puzzle(Arc::clone(&puzzle))?;
            if colour_split || problem.work().is_some_and(|work| work > colour_split_work(&puzzle)) {
                count_by_colour(&puzzle, resources, control)
            } else {
                list::count(&problem, resources, control)
            }
        })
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

fn is_quick(puzzle: &Puzzle) -> bool {
    puzzle.free_rows().len() <= QUICK_ROWS && puzzle.n() <= list::MAX_EMPTY_SIZE
}

/// Very roughly, the least nanoseconds that the colour split takes. It has a term for each way to share
/// out the free rows and columns, however few squares are open; with many open, it beats any search.
fn colour_split_work(puzzle: &Puzzle) -> f64 {
    if puzzle.n() > count::MAX_SIZE {
        return f64::INFINITY;
    }
    2e6 + 1.5e8 * 3.5f64.powi(puzzle.free_rows().len() as i32 - 16)
}

fn count_by_colour(puzzle: &Puzzle, resources: Resources, control: &Control) -> Result<u128> {
    if puzzle.n() > count::MAX_SIZE {
        return Err(Error::Invalid(format!("the colour split takes sizes up to {}", count::MAX_SIZE)));
    }
    let mut allowed: Vec<u32> = puzzle.given().iter().map(|column| 1 << column).collect();
    puzzle.free_rows().iter().for_each(|&row| allowed[row] = puzzle.open_in_row(row)[0] as u32);
    count::count_puzzle(&allowed, resources, control)
}

#[pyfunction]
fn solve_empty(n: usize, seed: Option<u64>) -> PyResult<PyJob> {
    const QUICK_SIZE: usize = 10_000;
    PyJob::start(n <= QUICK_SIZE, move |control| {
        let columns = seed.map_or_else(|| solve::construct(n), |seed| solve::scatter(n, seed, control))?;
        Ok(columns.map(Solution))
    })
}

#[derive(FromPyObject)]
enum SizeOrPuzzle<'py> {
    Puzzle(PyRef<'py, PyPuzzle>),
    Size(usize),
}

impl SizeOrPuzzle<'_> {
    /// What to list, and whether that is quick.
    fn problem(&self, unique: bool) -> Result<(Problem, bool)> {
        Ok(match self {
            Self::Puzzle(puzzle) => (Problem::puzzle(Arc::clone(&puzzle.0))?, is_quick(&puzzle.0)),
            Self::Size(n) => (Problem::empty(*n, unique)?, *n <= QUICK_ROWS),
        })
    }
}

#[pyfunction]
fn list_all(
    problem: SizeOrPuzzle<'_>,
    unique: bool,
    threads: Option<usize>,
    memory: usize,
) -> PyResult<PyJob> {
    let (problem, quick) = problem.problem(unique)?;
    let request = Request { resources: resources(quick, threads, None)?, memory };
    if i8::try_from(problem.n()).is_ok() {
        PyJob::start(quick, move |control| list::solutions_array::<i8>(&problem, request, control).map(Array))
    } else {
        PyJob::start(quick, move |control| {
            list::solutions_array::<i16>(&problem, request, control).map(Array)
        })
    }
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
        let solutions = guarded(|| Solutions::new(problem.problem(unique)?.0, Level::new()))?;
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
    module.add_function(wrap_pyfunction!(solve_empty, module)?)?;
    module.add_function(wrap_pyfunction!(list_all, module)?)
}
