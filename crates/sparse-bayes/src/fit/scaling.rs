//! The shift and scale of each input between the user's units and a machine's.

use serde::{Deserialize, Serialize};

use super::options::{Basis, FitOptions, Model};
use crate::data::dataset::Dataset;
use crate::numerics::mean_and_sd;

/// A spread this small against the mean is rounding, which standardising must not magnify.
const FLAT: f64 = 4.0 * f64::EPSILON;

#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Scaling {
    /// The shift and the unit of each input.
    columns: Vec<(f64, f64)>,
    /// The sum of the scaled inputs' variances, or 1 if all are constant.
    pub total_variance: f64,
}

impl Scaling {
    pub fn new(data: &Dataset, options: &FitOptions) -> Self {
        // The linear SVM's solution does not depend on the origin, but its rounding does.
        let centre =
            options.standardize || (options.model, options.basis) == (Model::Svm, Basis::Columns);
        let (mut columns, mut total) = (Vec::new(), 0.0);
        for j in 0..data.dimension() {
            let (mean, sd) =
                mean_and_sd(data.inputs()[j..].iter().step_by(data.dimension()).copied());
            // A constant input has no scale of its own to judge new values by, so it is ignored.
            let spread = if sd > FLAT * mean.abs() { sd } else { f64::INFINITY };
            let unit = if options.standardize { spread } else { 1.0 };
            columns.push((if centre { mean } else { 0.0 }, unit));
            total += (sd / unit).powi(2);
        }
        Self { columns, total_variance: if total.is_normal() { total } else { 1.0 } }
    }

    pub fn dimension(&self) -> usize {
        self.columns.len()
    }

    /// Scales one or more whole rows.
    pub fn apply(&self, inputs: &[f64]) -> Vec<f64> {
        inputs
            .iter()
            .zip(self.columns.iter().cycle())
            .map(|(x, (shift, unit))| (x - shift) / unit)
            .collect()
    }

    /// Rewrites a linear function of the scaled inputs as one of the user's.
    pub fn unscale(&self, bias: &mut f64, weights: &mut [f64]) {
        for (weight, (shift, unit)) in weights.iter_mut().zip(&self.columns) {
            *weight /= unit;
            *bias -= *weight * shift;
        }
    }
}
