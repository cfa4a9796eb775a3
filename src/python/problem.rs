//! Bindings for a `Problem`.

use super::job::PyJob;
use crate::engine::{self, Options};
use crate::error::Result;
use crate::job::{Control, Job, lock};
use crate::problem::{self, Description, Host, Listing, Method, Model, Numbers, Pace, Statement, Stopped};
use pyo3::prelude::*;
use pyo3::types::{PyBytes, PyInt, PyTuple};
use rustc_hash::FxHashMap;
use std::convert::identity;
use std::sync::{Arc, Mutex, OnceLock};
use std::time::{Duration, Instant};

#[pyclass(frozen, name = "Model", module = "queenside._native")]
struct PyModel(Arc<Model>);

/// Most numbers fit in 64 bits, which are far quicker to get from Python.
fn number(value: &Bound<'_, PyAny>) -> PyResult<i128> {
    value.extract::<i64>().map(i128::from).or_else(|_| value.extract())
}

fn items<T>(tuple: &Bound<'_, PyAny>, read: impl Fn(&Bound<'_, PyAny>) -> PyResult<T>) -> PyResult<Vec<T>> {
    let tuple = tuple.cast::<PyTuple>()?;
    let mut items = Vec::with_capacity(tuple.len());
    for item in tuple.iter_borrowed() {
        items.push(read(&item)?);
    }
    Ok(items)
}

fn numbers(values: &Bound<'_, PyAny>) -> PyResult<Numbers> {
    if values.is_instance_of::<PyTuple>() {
        return Ok(Numbers::Listed(items(values, number)?));
    }
    // A range's own step may be huge if it has only one value.
    let ends: Vec<i128> = values.try_iter()?.take(2).map(|value| number(&value?)).collect::<PyResult<_>>()?;
    Ok(match ends[..] {
        [first, second] => Numbers::Steps { first, step: second - first },
        _ => Numbers::Listed(ends),
    })
}

fn statement(rule: &Bound<'_, PyTuple>, own_numbers: &[u32]) -> PyResult<Statement> {
    let field = |index| rule.get_item(index);
    let variables: Vec<u32> = items(&field(1)?, |variable| variable.extract())?;
    let own = || variables.iter().map(|&variable| own_numbers[variable as usize]).collect();
    Ok(match field(0)?.extract()? {
        0 => {
            let keys = field(2)?.extract::<Option<_>>()?.unwrap_or_else(own);
            Statement::Different { numbers: keys, offsets: items(&field(3)?, number)?, variables }
        }
        1 => Statement::Total {
            numbers: own(),
            weights: items(&field(2)?, number)?,
            at_least: number(&field(3)?)?,
            at_most: number(&field(4)?)?,
            variables,
        },
        _ => Statement::Test { table: field(2)?.extract()?, variables },
    })
}

#[pyfunction]
fn lay_out(
    domains: Vec<u32>,
    sizes: Vec<u32>,
    lists: Vec<Bound<'_, PyAny>>,
    tables: Vec<Bound<'_, PyBytes>>,
    rules: Vec<Bound<'_, PyTuple>>,
) -> PyResult<PyJob> {
    let description = Description {
        sizes: domains.iter().map(|&domain| sizes[domain as usize]).collect(),
        numbers: lists.iter().map(numbers).collect::<PyResult<_>>()?,
        tables: tables.iter().map(|table| table.as_bytes().to_vec()).collect(),
        rules: rules.iter().map(|rule| statement(rule, &domains)).collect::<PyResult<_>>()?,
    };
    Ok(PyJob::new(engine::lay_out(description)?, |model| PyModel(Arc::new(model))))
}

const BETWEEN_LOOKS: Duration = Duration::from_millis(2);

/// For some rules, the test and the values of each of its variables.
type Tests = FxHashMap<u32, (Py<PyAny>, Vec<Py<PyAny>>)>;

/// The one case in which Rust calls Python: a user's test.
struct PyHost {
    host: Py<PyAny>,
    tests: Tests,
    next_look: Mutex<Instant>,
    error: OnceLock<PyErr>,
}

impl PyHost {
    fn new(py: Python<'_>, host: Py<PyAny>) -> PyResult<Self> {
        let tests = host.getattr(py, "tests")?.extract(py)?;
        Ok(Self { host, tests, next_look: Mutex::new(Instant::now()), error: OnceLock::new() })
    }

    fn answer(&self, rule: u32, test: &Bound<'_, PyAny>, values: Bound<'_, PyTuple>) -> PyResult<bool> {
        let host = self.host.bind(test.py());
        match test.call1(&values) {
            Ok(answer) if answer.is_instance_of::<PyInt>() => answer.is_truthy(),
            Ok(answer) => host.call_method1("truth", (rule, values, answer))?.extract(),
            Err(error) => Err(PyErr::from_value(host.call_method1("failure", (rule, values, error))?)),
        }
    }

    /// A byte for each combination, with the last variable changing fastest.
    fn table(&self, py: Python<'_>, rule: u32) -> PyResult<Vec<u8>> {
        let (test, domains) = &self.tests[&rule];
        let size = domains
            .iter()
            .try_fold(1, |size: usize, values| values.bind(py).len().map(|len| size.wrapping_mul(len)))?;
        let mut table = Vec::with_capacity(size);
        if size == 0 {
            return Ok(table);
        }
        let domains: Vec<Vec<Bound<'_, PyAny>>> =
            domains.iter().map(|values| values.bind(py).try_iter()?.collect()).collect::<PyResult<_>>()?;
        let (mut positions, mut next_look) = (vec![0; domains.len()], Instant::now());
        while table.len() < size {
            // Before every call, because a test that is cheap at first may not stay so.
            let now = Instant::now();
            if now >= next_look {
                next_look = now + BETWEEN_LOOKS;
                self.host.call_method1(py, "look_up", (0, 0))?;
            }
            let values = PyTuple::new(py, domains.iter().zip(&positions).map(|(values, &at)| &values[at]))?;
            table.push(self.answer(rule, test.bind(py), values)?.into());
            for (at, values) in positions.iter_mut().zip(&domains).rev() {
                *at = if *at + 1 < values.len() { *at + 1 } else { 0 };
                if *at > 0 {
                    break;
                }
            }
        }
        Ok(table)
    }

    fn call<T>(&self, call: impl FnOnce(Python<'_>) -> PyResult<T>) -> std::result::Result<T, Stopped> {
        if self.error.get().is_some() {
            return Err(Stopped);
        }
        Python::attach(call).map_err(|raised| {
            self.error.get_or_init(|| raised);
            Stopped
        })
    }
}

impl Host for PyHost {
    fn passes(&self, rule: u32, positions: &[u32]) -> std::result::Result<bool, Stopped> {
        let (test, domains) = &self.tests[&rule];
        self.call(|py| {
            let values = domains.iter().zip(positions).map(|(values, at)| values.bind(py).get_item(at));
            self.answer(rule, test.bind(py), PyTuple::new(py, values.collect::<PyResult<Vec<_>>>()?)?)
        })
    }

    fn look_up(&self, control: &Control) -> std::result::Result<(), Stopped> {
        let (now, mut next_look) = (Instant::now(), lock(&self.next_look));
        if now < *next_look {
            return Ok(());
        }
        *next_look = now + BETWEEN_LOOKS;
        self.call(|py| self.host.call_method1(py, "look_up", control.progress()).map(drop))
    }
}

#[pyfunction]
fn tabulate(py: Python<'_>, host: Py<PyAny>, rules: Vec<u32>) -> PyResult<Vec<Vec<u8>>> {
    let host = PyHost::new(py, host)?;
    rules.into_iter().map(|rule| host.table(py, rule)).collect()
}

fn start<T: Send + 'static>(
    model: &Arc<Model>,
    host: Option<Py<PyAny>>,
    search: impl Fn(&Arc<Model>, &mut Pace) -> Result<T> + Send + 'static,
) -> PyResult<Job<T>> {
    let host = host.map(|host| Python::attach(|py| PyHost::new(py, host))).transpose()?;
    let job = engine::search_problem(model, host.as_ref().map(|host| host as _), search)?;
    host.and_then(|host| host.error.into_inner()).map_or(Ok(job), Err)
}

#[pymethods]
impl PyModel {
    fn count(
        &self,
        method: &str,
        threads: Option<usize>,
        simd: Option<&str>,
        host: Option<Py<PyAny>>,
    ) -> PyResult<PyJob> {
        let method = Method::named(method)?;
        let resources = Options { threads, simd }.resources_for_problem(method)?;
        let job = start(&self.0, host, move |model, pace| problem::count(model, method, resources, pace))?;
        Ok(PyJob::new(job, identity))
    }

    fn solve(&self, method: &str, seed: Option<u64>, host: Option<Py<PyAny>>) -> PyResult<PyJob> {
        let method = Method::named(method)?;
        let job = start(&self.0, host, move |model, pace| problem::solve(model, method, seed, pace))?;
        Ok(PyJob::new(job, identity))
    }

    fn stats(&self, method: &str, host: Option<Py<PyAny>>) -> PyResult<PyJob> {
        let method = Method::named(method)?;
        let job = start(&self.0, host, move |model, pace| problem::stats(model, method, pace))?;
        Ok(PyJob::new(job, |(solutions, tally)| {
            let (tried, placed): (Vec<_>, Vec<_>) = tally.into_iter().unzip();
            (solutions, tried, placed)
        }))
    }

    fn record(&self, method: &str, limit: usize, host: Option<Py<PyAny>>) -> PyResult<PyJob> {
        let method = Method::named(method)?;
        let job = start(&self.0, host, move |model, pace| {
            let record = problem::record(model, method, limit, pace)?;
            let steps = record.steps.iter().map(|step| {
                let value = step.choice.map(|choice| model.value(choice));
                (step.event as u8, step.variable, value, step.rule, step.other)
            });
            Ok((steps.collect::<Vec<_>>(), record.truncated))
        })?;
        Ok(PyJob::new(job, identity))
    }
}

#[pyclass(frozen, name = "Listing", module = "queenside._native")]
struct PyListing(Arc<Model>, Arc<Mutex<Listing>>);

#[pymethods]
impl PyListing {
    #[new]
    fn new(model: &PyModel, method: &str) -> PyResult<Self> {
        let listing = Listing::new(Arc::clone(&model.0), Method::named(method)?);
        Ok(Self(Arc::clone(&model.0), Arc::new(Mutex::new(listing))))
    }

    fn batch(&self, number: u64, host: Option<Py<PyAny>>) -> PyResult<PyJob> {
        let listing = Arc::clone(&self.1);
        Ok(PyJob::new(start(&self.0, host, move |_, pace| lock(&listing).batch(number, pace))?, identity))
    }
}

pub fn register(module: &Bound<'_, PyModule>) -> PyResult<()> {
    module.add_class::<PyModel>()?;
    module.add_class::<PyListing>()?;
    module.add_function(wrap_pyfunction!(tabulate, module)?)?;
    module.add_function(wrap_pyfunction!(lay_out, module)?)
}
