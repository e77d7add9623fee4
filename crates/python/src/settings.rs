//! An estimator's parameters, as a fit's options.

use pyo3::FromPyObject;
use sparse_bayes::{Basis, FitOptions};

#[derive(FromPyObject)]
pub struct Settings {
    pub has_classes: bool,
    pub threads: usize,
    on_columns: bool,
    has_bias: bool,
    /// Off for a precomputed kernel, so that it gives the model of the same kernel computed here.
    centres_far: bool,
    width: Option<f64>,
    /// `None` leaves it to cross-validation.
    standardize: Option<bool>,
    noise_sd: Option<f64>,
    a: f64,
    b: f64,
}

impl Settings {
    pub fn options(&self) -> FitOptions {
        FitOptions::default()
            .basis(if self.on_columns { Basis::Columns } else { Basis::Kernel })
            .bias(self.has_bias)
            .centre_far_inputs(self.centres_far)
            .width(self.width)
            .noise_sd(self.noise_sd)
            .prior(self.a, self.b)
            .standardize(self.standardize)
    }
}
