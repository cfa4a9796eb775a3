//! Bindings for a `Problem`.

use super::job::PyJob;
use crate::engine::{self, Options};
use crate::error::Result;
use crate::job::{Control, Job, lock};
use crate::problem::{self, Description, Host, Listing, Method, Model, Numbers, Pace, Statement, Stopped};
use pyo3::prelude::*;
use pyo3::types::{PyBytes, PyList, PyTuple};
use std::convert::identity;
use std::sync::{Arc, Mutex};

#[pyclass(frozen, name = "Model", module = "queenside._native")]
struct PyModel(Arc<Model>);

/// Most numbers fit in 64 bits, which are far quicker to get from Python.
fn number(value: &Bound<'_, PyAny>) -> PyResult<i128> {
    value.extract::<i64>().map(i128::from).or_else(|_| value.extract())
}

fn numbers(values: &Bound<'_, PyAny>) -> PyResult<Vec<i128>> {
    values.try_iter()?.map(|value| number(&value?)).collect()
}

fn statement(rule: &Bound<'_, PyTuple>, own_numbers: &[u32]) -> PyResult<Statement> {
    let field = |index| rule.get_item(index);
    let variables: Vec<u32> = field(1)?.extract()?;
    let own = || variables.iter().map(|&variable| own_numbers[variable as usize]).collect();
    Ok(match field(0)?.extract()? {
        0 => {
            let keys = field(2)?.extract::<Option<_>>()?.unwrap_or_else(own);
            Statement::Different { numbers: keys, offsets: numbers(&field(3)?)?, variables }
        }
        1 => Statement::Total {
            numbers: own(),
            weights: numbers(&field(2)?)?,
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
    let list = |list: &Bound<'_, PyAny>| match numbers(list)? {
        listed if list.is_instance_of::<PyList>() => Ok(Numbers::Listed(listed)),
        steps => Ok(Numbers::Steps { first: steps[0], step: steps[1] }),
    };
    let description = Description {
        sizes: domains.iter().map(|&domain| sizes[domain as usize]).collect(),
        numbers: lists.iter().map(list).collect::<PyResult<_>>()?,
        tables: tables.iter().map(|table| table.as_bytes().to_vec()).collect(),
        rules: rules.iter().map(|rule| statement(rule, &domains)).collect::<PyResult<_>>()?,
    };
    Ok(PyJob::new(engine::lay_out(description)?, |model| PyModel(Arc::new(model))))
}

/// The one case in which Rust calls Python: a test that is too large to tabulate.
struct PyHost {
    host: Py<PyAny>,
    error: Mutex<Option<PyErr>>,
}

impl PyHost {
    fn call<T>(
        &self,
        call: impl FnOnce(&Bound<'_, PyAny>) -> PyResult<T>,
    ) -> std::result::Result<T, Stopped> {
        let mut error = lock(&self.error);
        if error.is_some() {
            return Err(Stopped);
        }
        Python::attach(|py| call(self.host.bind(py))).map_err(|raised| {
            *error = Some(raised);
            Stopped
        })
    }
}

impl Host for PyHost {
    fn passes(&self, rule: u32, values: &[u32]) -> std::result::Result<bool, Stopped> {
        self.call(|host| host.call1((rule, values))?.is_truthy())
    }

    fn look_up(&self, control: &Control) -> std::result::Result<(), Stopped> {
        self.call(|host| host.call_method1("look_up", control.progress()).map(drop))
    }
}

fn start<T: Send + 'static>(
    model: &Arc<Model>,
    host: Option<Py<PyAny>>,
    search: impl Fn(&Arc<Model>, &mut Pace) -> Result<T> + Send + 'static,
) -> PyResult<Job<T>> {
    let host = host.map(|host| PyHost { host, error: Mutex::new(None) });
    let job = engine::search_problem(model, host.as_ref().map(|host| host as _), search)?;
    host.and_then(|host| lock(&host.error).take()).map_or(Ok(job), Err)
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
    module.add_function(wrap_pyfunction!(lay_out, module)?)
}
