//! The doubt that a posterior leaves out: what held-out rows showed, the distance from the data, and cells that were filled.
//!
//! Kernels vanish far from their rows, and so does their weights' variance. There the truth is as uncertain as
//! any target, the model's own swing from the mean is unfounded, and a trend may have gone on.

use serde::{Deserialize, Serialize};

use super::footprint::Footprint;
use super::{Estimate, FittedModel};
use crate::dataset::Dataset;
use crate::dataset::coding::Kind;
use crate::fit::{Basis, Model};
use crate::learners::prediction::Prediction;
use crate::numerics::mean_and_sd;

/// At a distance d, the share 1 − exp(−this · d²/r²) of a target's variance is unknown. For a Gaussian process it is 2.
/// A few kernels are no best guess beyond their rows, and miss a whole gap one time in eight under that.
const FORGETTING: f64 = 4.0;
/// A row is named as outside once the model has forgotten this share there,
const FORGOTTEN: f64 = 0.3;
/// or it is so many sds beyond one input's range. Among many inputs some always stray, so this grows, up to 1.
const BEYOND: f64 = 0.25;
/// Equally likely values of a missing number, in sds from its mean. Their variance is 1.
const ALTERNATIVES: [f64; 4] =
    [-1.341_640_786_5, -0.447_213_595_5, 0.447_213_595_5, 1.341_640_786_5];
/// A missing category takes this many of its values in turn, at most.
const MOST_ALTERNATIVES: usize = 8;

/// What held-out rows say about a model's own doubt. It is part of a model's file.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct Calibration {
    /// The learner's, unless they contradict it.
    pub noise_variance: f64,
    /// The error that every row has beside that.
    pub misfit_variance: f64,
    /// For the posterior covariance of the weights.
    pub posterior_factor: f64,
    /// For classes: 1 keeps the model's probabilities, and 0 gives every row the classes' shares.
    pub trust: f64,
}

impl Calibration {
    /// Changes nothing.
    pub fn neutral(model: &FittedModel) -> Self {
        let noise_variance = model.learnt_noise_variance().unwrap_or(0.0);
        Self { noise_variance, misfit_variance: 0.0, posterior_factor: 1.0, trust: 1.0 }
    }
}

/// It is part of a model's file.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Doubt {
    pub calibration: Calibration,
    footprint: Footprint,
    rows: usize,
    target_mean: f64,
    target_sd: f64,
    class_shares: Vec<f64>,
}

/// Where a row lies.
struct Place {
    /// From 0 among the data to 1 far away.
    forgotten: f64,
    /// The squared sds by which its inputs lie beyond their ranges, summed.
    beyond: f64,
    is_beyond: bool,
}

impl Doubt {
    /// For one that was read from a file.
    pub fn is_sound(&self, dimension: usize, classes: usize) -> bool {
        let Calibration { noise_variance, misfit_variance, posterior_factor, trust } =
            self.calibration;
        self.footprint.is_sound(dimension)
            && self.class_shares.len() == classes
            && self.class_shares.iter().all(|&share| share > 0.0 && share <= 1.0)
            && [noise_variance, misfit_variance, posterior_factor].iter().all(|&it| it >= 0.0)
            && (0.0..=1.0).contains(&trust)
            && self.rows > 0
    }

    fn place(&self, input: &[f64], point: &[f64], basis: Basis) -> Place {
        let excesses = self.footprint.inputs.iter().zip(input).map(|(extent, &x)| extent.excess(x));
        let (beyond, most) =
            excesses.fold((0.0, 0.0_f64), |(sum, most), x| (sum + x * x, most.max(x)));
        let dimension = input.len() as f64;
        // In their own units some inputs hardly count in a distance, so the range is heard too.
        let remoteness = self.footprint.remoteness(point).powi(2).max(beyond / (2.0 * dimension));
        let forgotten = if basis == Basis::Kernel && remoteness > 0.0 {
            -(-FORGETTING * remoteness).exp_m1()
        } else {
            0.0
        };
        Place { forgotten, beyond, is_beyond: most > (BEYOND * dimension.sqrt()).min(1.0) }
    }

    fn variance_at(&self, Place { forgotten, beyond, .. }: &Place, own: &Prediction) -> f64 {
        let Calibration { noise_variance, misfit_variance, posterior_factor, .. } =
            self.calibration;
        let unknown =
            self.target_sd.powi(2) * (1.0 + beyond) + (own.mean - self.target_mean).powi(2);
        // Least squares would leave this doubt about the slope of a column that was pruned.
        let slopes = noise_variance * beyond / self.rows as f64;
        misfit_variance + posterior_factor * own.function_variance + forgotten * unknown + slopes
    }
}

/// Draws probabilities towards the classes' shares, evenly in log odds.
pub fn temper(probabilities: &mut [f64], shares: &[f64], trust: f64) {
    probabilities
        .iter_mut()
        .zip(shares)
        .for_each(|(p, share)| *p = share * (*p / share).powf(trust));
    let total: f64 = probabilities.iter().sum();
    probabilities.iter_mut().for_each(|p| *p /= total);
}

impl FittedModel {
    /// `data` are the rows that it was trained on.
    pub(crate) fn calibrated(mut self, data: &Dataset, calibration: Calibration) -> Self {
        let (target_mean, target_sd) = mean_and_sd(data.targets().iter().copied());
        let footprint = Footprint::new(data, &self.scaling, self.width(), self.kept.len());
        let (rows, class_shares) = (data.rows(), data.class_shares());
        self.set_doubt(Doubt {
            calibration,
            footprint,
            rows,
            target_mean,
            target_sd,
            class_shares,
        });
        self
    }

    pub(super) fn set_doubt(&mut self, doubt: Doubt) {
        self.machines
            .iter_mut()
            .for_each(|it| it.posterior_factor = doubt.calibration.posterior_factor);
        self.doubt = Some(doubt);
    }

    /// `unknown` are the coding's inputs for which a mean stands in.
    pub(super) fn estimate_with(
        &self,
        doubt: &Doubt,
        input: &[f64],
        unknown: &[usize],
    ) -> Estimate {
        let point = self.scaling.apply(input);
        let (mut predictions, place) =
            (self.outputs(&point), doubt.place(input, &point, self.basis()));
        let gaps = self.variances_from_gaps(doubt, input, unknown, &predictions);
        for (machine, own) in predictions.iter_mut().enumerate() {
            if self.classes.is_empty() {
                own.function_variance = doubt.variance_at(&place, own);
            }
            own.function_variance += gaps.get(machine).unwrap_or(&0.0);
            own.variance = own.function_variance + doubt.calibration.noise_variance;
        }
        let mut estimate = self.estimate(&predictions);
        if self.model() != Model::Svm && !self.classes.is_empty() {
            let (scores, shares) = (&mut estimate.scores, &doubt.class_shares);
            if doubt.calibration.trust < 1.0 {
                temper(scores, shares, doubt.calibration.trust);
            }
            scores
                .iter_mut()
                .zip(shares)
                .for_each(|(p, share)| *p += place.forgotten * (share - *p));
            estimate = self.choose_class(estimate.scores);
        }
        // A mean that stands in may well lie in a gap.
        Estimate {
            is_outside: place.is_beyond || place.forgotten > FORGOTTEN && unknown.is_empty(),
            ..estimate
        }
    }

    /// For each machine, how much its output would vary over the values that the unknown inputs had in training.
    fn variances_from_gaps(
        &self,
        doubt: &Doubt,
        input: &[f64],
        unknown: &[usize],
        own: &[Prediction],
    ) -> Vec<f64> {
        if unknown.is_empty() || self.model() == Model::Svm {
            return Vec::new();
        }
        let (mut variances, mut row, mut start) = (vec![0.0; own.len()], input.to_vec(), 0);
        let mut add = |row: &[f64], weight: f64| {
            for ((variance, own), mean) in
                variances.iter_mut().zip(own).zip(self.means(&self.scaling.apply(row)))
            {
                *variance += weight * (mean - own.mean).powi(2);
            }
        };
        for (index, coded) in self.coding.inputs.iter().enumerate() {
            let span = start..start + coded.width();
            start = span.end;
            match &coded.kind {
                _ if unknown.binary_search(&index).is_err() => continue,
                Kind::Category { shares } => {
                    let first = shares.len().saturating_sub(span.len());
                    for (value, weight) in likely_values(shares) {
                        row[span.clone()]
                            .iter_mut()
                            .zip(first..)
                            .for_each(|(x, it)| *x = f64::from(it == value));
                        add(&row, weight);
                    }
                }
                _ => {
                    for sds in ALTERNATIVES {
                        row[span.start] =
                            input[span.start] + sds * doubt.footprint.inputs[span.start].sd;
                        add(&row, 1.0 / ALTERNATIVES.len() as f64);
                    }
                }
            }
            row[span.clone()].copy_from_slice(&input[span]);
        }
        variances
    }
}

/// Places among a category's values, with weights that sum to one. Of many, they are spread evenly over the rows.
fn likely_values(shares: &[(String, f64)]) -> Vec<(usize, f64)> {
    if shares.len() <= MOST_ALTERNATIVES {
        return shares.iter().map(|(_, share)| *share).enumerate().collect();
    }
    let (step, mut passed, mut values) = (1.0 / MOST_ALTERNATIVES as f64, 0.0, Vec::new());
    for (value, (_, share)) in shares.iter().enumerate() {
        let steps = ((passed + share) / step).round() - (passed / step).round();
        values.extend((steps > 0.0).then_some((value, steps * step)));
        passed += share;
    }
    values
}
