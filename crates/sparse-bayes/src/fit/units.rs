//! Choosing between the inputs' own units and standardised ones, each at its best settings.

use std::ops::ControlFlow;

use super::folds::Score;
use super::options::{Basis, FitOptions, Model};
use super::tasks::Pace;
use super::tuning::Tuning;
use crate::dataset::Dataset;
use crate::error::Error;
use crate::predictor::spreads;

/// The inputs' own units are taken only if their loss is at most this share of the standardised ones'.
const CLEARLY_BETTER: f64 = 0.9;
/// Inputs whose spreads lie within this factor are as good as standardised already.
const ALIKE: f64 = 1.5;

/// Both searches use the same folds.
pub struct ScaleSearch {
    /// The usual units, and then the other ones if they are tried.
    searches: Vec<Tuning>,
    /// Of those that have ended.
    results: Vec<Score>,
}

impl ScaleSearch {
    /// `None` if there is nothing to choose, or too few rows to choose by.
    pub fn new(data: &Dataset, options: FitOptions) -> Option<Self> {
        let has_compared_scales = is_open(data, &options);
        let options = FitOptions { has_compared_scales, ..usual(data, options) };
        let own = has_compared_scales.then(|| Tuning::new(data, options.standardize(false), true));
        let searches =
            [Tuning::new(data, options, has_compared_scales)?].into_iter().chain(own.flatten());
        Some(Self { searches: searches.collect(), results: Vec::new() })
    }

    /// The share done, or the best settings' score.
    pub fn step(&mut self, pace: Pace) -> Result<ControlFlow<Score, f64>, Error> {
        let (done, count) = (self.results.len(), self.searches.len());
        let Some(search) = self.searches.get_mut(done) else {
            let [usual, other] = [&self.results[0], &self.results[done - 1]];
            let best = if other.loss < CLEARLY_BETTER * usual.loss { other } else { usual };
            return Ok(ControlFlow::Break(best.clone()));
        };
        let share = match search.step(pace)? {
            ControlFlow::Continue(share) => share,
            ControlFlow::Break(score) => {
                self.results.push(score);
                1.0
            }
        };
        Ok(ControlFlow::Continue((done as f64 + share) / count as f64))
    }
}

/// With the scale that a fit starts from.
pub fn usual(data: &Dataset, options: FitOptions) -> FitOptions {
    options.standardize(options.is_standardizing() || is_open(data, &options))
}

/// A width that is given is in the inputs' own units.
fn is_open(data: &Dataset, options: &FitOptions) -> bool {
    options.standardize.is_none()
        && (options.width.is_none() || options.basis == Basis::Columns)
        && units_matter(data, options)
}

/// On columns a relevance vector machine gives each its own γ, which takes up any change of unit.
fn units_matter(data: &Dataset, options: &FitOptions) -> bool {
    let sds = spreads(data, options).into_iter().map(|(_, sd)| sd).filter(|sd| sd.is_finite());
    let [least, most] = sds.fold([f64::MAX, 0.0], |[lo, hi], sd| [lo.min(sd), hi.max(sd)]);
    (options.basis == Basis::Kernel || options.model == Model::Svm) && most > ALIKE * least
}
