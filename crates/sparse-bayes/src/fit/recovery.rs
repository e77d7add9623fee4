//! Telling a sparse fit that is nearly exact from one that has explained the noise away.
//!
//! Folds have fewer rows, and may miss a recovery that the whole table allows. So they must not overrule one.

use crate::dataset::Dataset;
use crate::numerics::mean_and_sd;
use crate::predictor::FittedModel;

/// A recovery leaves at most this share of the error that it is compared with.
const NEARLY_EXACT: f64 = 1e-2;
/// The logarithm of how many sets of columns may be expected to fit as well by chance.
const BY_CHANCE: f64 = -2.0 * std::f64::consts::LN_10;

/// The noise variance that is left by some of a model's heaviest columns, if they fit the rows far better than luck
/// would. `error` is the mean squared error that is reached without them.
pub fn recovered_noise(model: &FittedModel, data: &Dataset, error: f64) -> Option<f64> {
    let (machine, rows) = (&model.machines()[0], data.rows() as f64);
    let column = |j: usize| data.inputs()[j..].iter().step_by(data.dimension()).copied();
    let terms = machine.kept().iter().zip(machine.weights());
    let mut terms = Vec::from_iter(
        terms.map(|(&j, &weight)| (weight.abs() * mean_and_sd(column(j)).1, j, weight)),
    );
    terms.sort_by(|one, other| other.0.total_cmp(&one.0));
    let (mut residuals, mut best) = (data.targets().to_vec(), (BY_CHANCE, None));
    for (columns, (_, j, weight)) in (1..).zip(terms) {
        residuals.iter_mut().zip(column(j)).for_each(|(residual, x)| *residual -= weight * x);
        let (left, freedom) =
            (mean_and_sd(residuals.iter().copied()).1.powi(2), rows - columns as f64 - 1.0);
        let share = (left / error).max(f64::EPSILON);
        if share > NEARLY_EXACT || freedom < 1.0 {
            continue;
        }
        // What one set of columns leaves of random targets has a beta distribution, whose tail this bounds.
        let one_set = freedom / 2.0 * share.ln() + log_choose((rows - 1.0) / 2.0, freedom / 2.0);
        let chance = log_choose(data.dimension() as f64, columns as f64) + one_set;
        if chance < best.0 {
            best = (chance, Some(left * rows / freedom));
        }
    }
    best.1
}

fn log_choose(all: f64, chosen: f64) -> f64 {
    libm::lgamma(all + 1.0) - libm::lgamma(chosen + 1.0) - libm::lgamma(all - chosen + 1.0)
}
