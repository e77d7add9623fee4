//! The shift and scale of each input between the user's units and a machine's.

use crate::dataset::Dataset;
use crate::fit::{Basis, FitOptions, Model};
use crate::numerics::mean_and_sd;

/// A spread this small against the mean is rounding, which standardising must not magnify.
const FLAT: f64 = 4.0 * f64::EPSILON;

/// Further from zero than so many standard deviations, a column is nearly the bias, and its weight is not found.
const FAR: f64 = 10.0;
/// That of a category with two equally common values. A rare value's own would make it count for too much.
const INDICATOR_SD: f64 = 0.5;

#[derive(Debug, Clone)]
pub struct Scaling {
    /// The shift and the unit of each input.
    pub columns: Vec<(f64, f64)>,
    /// The sum of the scaled inputs' variances, or 1 if all are constant.
    pub total_variance: f64,
}

fn moments(data: &Dataset, input: usize) -> (f64, f64) {
    mean_and_sd(data.inputs()[input..].iter().step_by(data.dimension()).copied())
}

/// Each input's mean, and the unit that standardises it.
pub fn spreads(data: &Dataset, options: &FitOptions) -> Vec<(f64, f64)> {
    let is_indicator = data.indicators();
    let spread = |j: usize| match moments(data, j) {
        // A constant input has no scale of its own to judge new values by, so it is ignored.
        (mean, sd) if sd <= FLAT * mean.abs() => (mean, f64::INFINITY),
        (mean, _) if !options.has_prior() && is_indicator[j] => (mean, INDICATOR_SD),
        moments => moments,
    };
    (0..data.dimension()).map(spread).collect()
}

impl Scaling {
    pub fn new(data: &Dataset, options: &FitOptions) -> Self {
        // The linear SVM's solution does not depend on the origin, but its rounding does.
        let is_linear_svm = (options.model, options.basis) == (Model::Svm, Basis::Columns);
        let centre = options.is_standardizing() || options.has_prior() || is_linear_svm;
        let (mut columns, mut total) = (Vec::new(), 0.0);
        for (j, (mean, spread)) in spreads(data, options).into_iter().enumerate() {
            let unit = if options.is_standardizing() { spread } else { 1.0 };
            let is_far =
                options.centres_far && !options.is_precomputed && mean.abs() > FAR * spread;
            columns
                .push((if (centre || is_far) && !options.omits_bias { mean } else { 0.0 }, unit));
            total += (moments(data, j).1 / unit).powi(2);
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
