//! An estimator's parameters, as a fit's options.

use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use sparse_bayes::{Basis, FitOptions, Method, Start};

#[derive(FromPyObject)]
pub struct Settings {
    pub has_classes: bool,
    pub threads: usize,
    on_columns: bool,
    has_bias: bool,
    is_precomputed: bool,
    calibrate: bool,
    width: Option<f64>,
    /// `None` leaves it to cross-validation.
    standardize: Option<bool>,
    noise_sd: Option<f64>,
    a: f64,
    b: f64,
    c: f64,
    d: f64,
    #[pyo3(from_py_with = method)]
    rule: Method,
    #[pyo3(from_py_with = start)]
    start: Start,
}

fn method(name: &Bound<'_, PyAny>) -> PyResult<Method> {
    choice(
        "rule",
        name,
        [("sequential", Method::Sequential), ("em", Method::Em), ("mackay", Method::MacKay)],
    )
}

fn start(name: &Bound<'_, PyAny>) -> PyResult<Start> {
    choice(
        "start",
        name,
        [("both", Start::BothEnds), ("empty", Start::Empty), ("full", Start::EveryColumn)],
    )
}

fn choice<T>(parameter: &str, name: &Bound<'_, PyAny>, choices: [(&str, T); 3]) -> PyResult<T> {
    let name: String = name.extract()?;
    let chosen = choices.into_iter().find(|choice| choice.0 == name).map(|choice| choice.1);
    chosen.ok_or_else(|| PyValueError::new_err(format!("there is no {parameter} {name:?}")))
}

impl Settings {
    pub fn options(&self) -> FitOptions {
        FitOptions::default()
            .basis(if self.on_columns { Basis::Columns } else { Basis::Kernel })
            .bias(self.has_bias)
            .precomputed_kernel(self.is_precomputed)
            .calibrate(self.calibrate)
            .width(self.width)
            .noise_sd(self.noise_sd)
            .prior(self.a, self.b)
            .noise_prior(self.c, self.d)
            .method(self.rule)
            .start(self.start)
            .standardize(self.standardize)
    }
}
