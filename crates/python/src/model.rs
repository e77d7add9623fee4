//! Fitting, and what a fitted model tells Python.

use std::ops::ControlFlow::{Break, Continue};

use pyo3::buffer::PyBuffer;
use pyo3::prelude::*;
use sparse_bayes::{Dataset, Estimate, FittedModel, Machine};

use crate::settings::Settings;
use crate::waiting::{briefly, detached, finish};

type Matrix = Vec<Vec<f64>>;

/// A copy, row by row, which no other Python thread can change; and the length of a row.
fn rows(py: Python<'_>, matrix: &PyBuffer<f64>) -> PyResult<(Vec<f64>, usize)> {
    Ok((matrix.to_vec(py)?, matrix.shape().last().map_or(1, |&columns| columns.max(1))))
}

/// For classes, the `targets` are their numbers from 0.
#[pyfunction]
pub fn fit(
    py: Python<'_>,
    inputs: PyBuffer<f64>,
    targets: PyBuffer<f64>,
    settings: Settings,
) -> PyResult<Model> {
    let ((inputs, dimension), targets) = (rows(py, &inputs)?, targets.to_vec(py)?);
    let data = detached(py, || {
        if settings.has_classes {
            let labels = Vec::from_iter(targets.iter().map(|&class| (class as usize).to_string()));
            Dataset::classification(inputs, dimension, &labels)
        } else {
            Dataset::regression(inputs, dimension, targets)
        }
    })?;
    finish(py, data, settings.options(), settings.threads).map(Model)
}

/// Pickles hold its name and its argument, a model's file, so both are permanent.
#[pyclass(frozen, module = "sparse_bayes._core")]
pub struct Model(FittedModel);

impl Model {
    /// Machine by machine, a value for each row or column that any of them keeps.
    fn of_kept(&self, values: impl Fn(&Machine) -> Vec<f64>) -> Vec<Vec<f64>> {
        let aligned = |machine: &Machine| {
            let own = values(machine);
            let value = |j| machine.kept().binary_search(j).map_or(0.0, |slot| own[slot]);
            self.0.kept().iter().map(value).collect()
        };
        self.0.machines().iter().map(aligned).collect()
    }
}

#[pymethods]
impl Model {
    #[new]
    fn new(py: Python<'_>, file: &str) -> PyResult<Self> {
        detached(py, || FittedModel::from_json(file)).map(Self)
    }

    fn __getnewargs__(&self, py: Python<'_>) -> PyResult<(String,)> {
        detached(py, || Ok((self.0.to_json()?,)))
    }

    /// Row by row: the mean and the sd, or else each class's probability.
    fn predict(&self, py: Python<'_>, inputs: PyBuffer<f64>) -> PyResult<Vec<f64>> {
        let (inputs, dimension) = rows(py, &inputs)?;
        let (mut inputs, mut numbers) = (inputs.chunks_exact(dimension), Vec::new());
        let mut step = || {
            match inputs.next().map(|input| self.0.predict(input)).transpose() {
                Ok(Some(Estimate { value, sd: Some(sd), .. })) => numbers.extend([value, sd]),
                Ok(Some(Estimate { scores, .. })) => numbers.extend(scores),
                ended => return Break(ended.map(drop)),
            }
            Continue(())
        };
        while briefly(py, &mut step)?.is_none() {}
        Ok(numbers)
    }

    #[getter]
    fn kept(&self) -> Vec<usize> {
        self.0.kept().to_vec()
    }

    #[getter]
    fn weights(&self) -> Vec<Vec<f64>> {
        self.of_kept(|machine| machine.weights().to_vec())
    }

    #[getter]
    fn prior_variances(&self) -> Vec<Vec<f64>> {
        self.of_kept(Machine::prior_variances)
    }

    #[getter]
    fn weight_sds(&self) -> Vec<Vec<f64>> {
        self.of_kept(Machine::weight_sds)
    }

    /// Machine by machine, the rows or columns that it keeps and the covariance of their weights.
    fn weight_covariances(&self, py: Python<'_>) -> PyResult<Vec<(Vec<usize>, Matrix)>> {
        let of_one = |machine: &Machine| (machine.kept().to_vec(), machine.weight_covariance());
        detached(py, || Ok(self.0.machines().iter().map(of_one).collect()))
    }

    #[getter]
    fn biases(&self) -> Vec<f64> {
        self.0.machines().iter().map(Machine::bias).collect()
    }

    #[getter]
    fn width(&self) -> Option<f64> {
        self.0.width()
    }

    #[getter]
    fn is_standardized(&self) -> bool {
        self.0.is_standardized()
    }

    #[getter]
    fn noise_sd(&self) -> Option<f64> {
        self.0.noise_sd()
    }

    #[getter]
    fn log_evidence(&self) -> Option<f64> {
        self.0.log_evidence()
    }

    #[getter]
    fn stop(&self) -> &'static str {
        self.0.stop().name()
    }
}
