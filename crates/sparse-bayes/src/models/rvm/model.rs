//! What a relevance vector machine has learned.

use crate::models::design::Design;
use crate::models::prediction::Prediction;
use crate::models::sbl::problem::Problem;
use crate::numerics::{RootCovariance, dot};

/// A fitted model, in the caller's units. It does not hold on to the design.
///
/// A model that keeps no column is valid, and predicts a constant.
#[derive(Debug, Clone, serde::Serialize, serde::Deserialize)]
pub struct RvmModel {
    kept: Vec<usize>,
    weights: Vec<f64>,
    /// The columns of the posterior, each with the factor that takes it to the learner's units.
    used: Vec<(usize, f64)>,
    mean: Vec<f64>,
    covariance: RootCovariance,
    offset: f64,
    noise_variance: Option<f64>,
    log_evidence: f64,
}

/// A learner's posterior, in its own units.
pub struct Learned<'a> {
    pub columns: &'a [usize],
    pub mean: &'a [f64],
    pub covariance: &'a RootCovariance,
    pub kept: Vec<usize>,
    pub log_evidence: f64,
}

impl RvmModel {
    pub(super) fn regression(problem: &Problem, learned: Learned, noise_variance: f64) -> Self {
        let mut model = Self::scaled(&problem.design, learned, problem.scale);
        model.offset = problem.offset;
        model.weights[0] += problem.bias_offset();
        if problem.offset != 0.0 && model.kept.first() != Some(&0) {
            model.kept.insert(0, 0);
        }
        model.noise_variance = Some(noise_variance * problem.scale.powi(2));
        model.log_evidence -= problem.design.rows() as f64 * problem.scale.ln();
        model
    }

    pub(super) fn classification(design: &Design, learned: Learned) -> Self {
        Self::scaled(design, learned, 1.0)
    }

    fn scaled(design: &Design, learned: Learned, scale: f64) -> Self {
        let Learned { columns, mean, covariance, mut kept, log_evidence } = learned;
        kept.sort_unstable();
        let used: Vec<_> = columns.iter().map(|&j| (j, scale / design.length(j))).collect();
        let mut weights = vec![0.0; design.columns()];
        used.iter().zip(mean).for_each(|(&(j, unit), mean)| weights[j] = unit * mean);
        let (mean, covariance) = (mean.to_vec(), covariance.clone());
        Self {
            kept,
            weights,
            used,
            mean,
            covariance,
            offset: 0.0,
            noise_variance: None,
            log_evidence,
        }
    }

    /// The relevant columns in rising order, the bias included if it is one of them.
    pub fn kept(&self) -> &[usize] {
        &self.kept
    }

    /// The posterior mean (for classes, the mode) of every column's weight: 0 where pruned.
    ///
    /// The variational machine prunes nothing, so its other weights are only small.
    pub fn weights(&self) -> &[f64] {
        &self.weights
    }

    /// The posterior covariance of two weights: 0 if either is pruned.
    pub fn covariance(&self, i: usize, j: usize) -> f64 {
        let slot = |column| self.used.iter().position(|used| used.0 == column);
        slot(i)
            .zip(slot(j))
            .map_or(0.0, |(i, j)| self.covariance.entry(i, j) * self.used[i].1 * self.used[j].1)
    }

    /// `σ²`; `None` for classes.
    pub fn noise_variance(&self) -> Option<f64> {
        self.noise_variance
    }

    /// The log evidence with all its constants; for classes, Laplace's approximation to it.
    ///
    /// The variational machine gives its lower bound, which also pays for the hyperpriors and so
    /// cannot be compared with the others.
    pub fn log_evidence(&self) -> f64 {
        self.log_evidence
    }

    /// The prediction at a new row, whose entry in each column not pruned is `row(column)`.
    ///
    /// For classes it is on the logit scale: see [`Prediction::probability`].
    pub fn predict(&self, mut row: impl FnMut(usize) -> f64) -> Prediction {
        let phi: Vec<f64> = self.used.iter().map(|&(j, unit)| row(j) * unit).collect();
        let function_variance = self.covariance.variance_along(&phi);
        Prediction {
            mean: self.offset + dot(&phi, &self.mean),
            function_variance,
            variance: function_variance + self.noise_variance.unwrap_or(0.0),
        }
    }
}
