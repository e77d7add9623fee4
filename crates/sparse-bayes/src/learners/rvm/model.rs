//! What a relevance vector machine has learned.

use crate::learners::design::Design;
use crate::learners::prediction::Prediction;
use crate::learners::sbl::problem::Problem;
use crate::learners::sbl::state::State;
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
    gamma: Vec<f64>,
    mean: Vec<f64>,
    covariance: RootCovariance,
    offset: f64,
    noise_variance: Option<f64>,
    log_evidence: f64,
}

/// A learner's posterior, in its own units.
pub struct Learned<'a> {
    pub columns: &'a [usize],
    /// Of each of those.
    pub gamma: Vec<f64>,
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

    /// As the classroom's learner or the sequential machine has it.
    pub(crate) fn of_state(state: &State) -> Self {
        let State { problem, kept, gamma, mean, covariance, log_marginal, noise_variance, .. } =
            state;
        let gamma = kept.iter().map(|&j| gamma[j]).collect();
        let learned = Learned {
            columns: kept,
            gamma,
            mean,
            covariance,
            kept: kept.clone(),
            log_evidence: *log_marginal,
        };
        Self::regression(problem, learned, *noise_variance)
    }

    /// For targets that had `mean` taken from them. Column 0 must be the bias.
    pub(crate) fn raised_by(mut self, mean: f64) -> Self {
        self.offset += mean;
        self.weights[0] += mean;
        self
    }

    /// For a column 0 that was all zeros, whose weight has only its prior and must not be heard.
    pub(crate) fn silence_bias(&mut self) {
        self.used.iter_mut().filter(|used| used.0 == 0).for_each(|used| used.1 = 0.0);
    }

    /// For a kernel on some of a table's `rows`, where its `j`th was `places[j]`, in rising order.
    pub(crate) fn renumber(&mut self, places: &[usize], rows: usize) {
        let moved = |column: usize| column.checked_sub(1).map_or(0, |j| places[j] + 1);
        let mut weights = vec![0.0; rows + 1];
        self.weights
            .iter()
            .enumerate()
            .for_each(|(column, &weight)| weights[moved(column)] = weight);
        self.weights = weights;
        let columns = self.kept.iter_mut().chain(self.used.iter_mut().map(|used| &mut used.0));
        columns.for_each(|column| *column = moved(*column));
    }

    pub(super) fn classification(design: &Design, learned: Learned) -> Self {
        Self::scaled(design, learned, 1.0)
    }

    fn scaled(design: &Design, learned: Learned, scale: f64) -> Self {
        let Learned { columns, gamma, mean, covariance, mut kept, log_evidence } = learned;
        kept.sort_unstable();
        let used: Vec<_> = columns.iter().map(|&j| (j, scale / design.length(j))).collect();
        let mut weights = vec![0.0; design.columns()];
        used.iter().zip(mean).for_each(|(&(j, unit), mean)| weights[j] = unit * mean);
        let (mean, covariance) = (mean.to_vec(), covariance.clone());
        Self {
            kept,
            weights,
            used,
            gamma,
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

    /// The prior variance of a column's weight: 0 if it is pruned.
    pub(crate) fn gamma(&self, column: usize) -> f64 {
        let slot = self.used.iter().position(|used| used.0 == column);
        slot.map_or(0.0, |slot| self.gamma[slot] * self.used[slot].1.powi(2))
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

    /// That of [`predict`](Self::predict), without the work of its variance.
    pub(crate) fn mean(&self, row: impl Fn(usize) -> f64) -> f64 {
        self.offset
            + self
                .used
                .iter()
                .zip(&self.mean)
                .map(|(&(j, unit), mean)| row(j) * unit * mean)
                .sum::<f64>()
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

/// As a model's file holds it, so this is permanent. Column 0 is the bias.
#[derive(serde::Serialize, serde::Deserialize)]
pub struct SavedPosterior {
    kept: Vec<usize>,
    terms: Vec<SavedTerm>,
    /// Added to every prediction.
    offset: f64,
    /// The whole constant term.
    bias: f64,
    noise_variance: Option<f64>,
    log_evidence: f64,
}

/// Its weight is `unit × mean`. Its `root` is its column of `R`, where `RᵀR` is the covariance of the means.
#[derive(serde::Serialize, serde::Deserialize)]
struct SavedTerm {
    column: usize,
    unit: f64,
    gamma: f64,
    mean: f64,
    root: Vec<f64>,
}

impl SavedPosterior {
    pub fn of(model: &RvmModel) -> Self {
        let terms = model.used.iter().enumerate().map(|(slot, &(column, unit))| SavedTerm {
            column,
            unit,
            gamma: model.gamma[slot],
            mean: model.mean[slot],
            root: model.covariance.columns()[slot].clone(),
        });
        let RvmModel { offset, noise_variance, log_evidence, .. } = *model;
        Self {
            kept: model.kept.clone(),
            terms: terms.collect(),
            offset,
            bias: model.weights[0],
            noise_variance,
            log_evidence,
        }
    }

    /// None unless it is sound for a design of so many columns.
    pub fn restore(self, columns: usize) -> Option<RvmModel> {
        let Self { kept, terms, offset, bias, noise_variance, log_evidence } = self;
        let is_sound = kept.is_sorted_by(|one, next| one < next)
            && kept
                .iter()
                .chain(terms.iter().map(|term| &term.column))
                .all(|&column| column < columns)
            && noise_variance.is_none_or(|variance| variance >= 0.0);
        let mut weights = is_sound.then(|| vec![0.0; columns])?;
        terms.iter().for_each(|term| weights[term.column] = term.unit * term.mean);
        weights[0] = bias;
        Some(RvmModel {
            used: terms.iter().map(|term| (term.column, term.unit)).collect(),
            gamma: terms.iter().map(|term| term.gamma).collect(),
            mean: terms.iter().map(|term| term.mean).collect(),
            covariance: RootCovariance::from_columns(
                terms.into_iter().map(|term| term.root).collect(),
            )?,
            kept,
            weights,
            offset,
            noise_variance,
            log_evidence,
        })
    }
}
