//! Holding a trained model's noise against held-out rows.
//!
//! With about as many columns as rows the evidence explains the noise away, and keeps nearly one column for each row.
//! On a kernel and clean data it can stall the other way, and call noise what a few more vectors would fit.

use std::ops::ControlFlow::{self, Break, Continue};

use super::calibration::NoiseSource;
use super::folds::{Folds, Score, Trial, is_large};
use super::options::{FitOptions, Model};
use super::recovery::recovered_noise;
use super::tasks::Pace;
use super::tuning::PAST_THE_BEST;
use crate::dataset::{Dataset, Task};
use crate::error::Error;
use crate::learners::sbl::problem::NOISE_FLOOR;
use crate::numerics::mean_and_sd;
use crate::predictor::FittedModel;

/// With so many rows for each weight, the posterior on columns is sound as it is.
const ROWS_PER_COLUMN: usize = 10;
/// A noise this near its floor, or an error this small against the targets' variance, is none.
const EXACT: f64 = 10.0 * NOISE_FLOOR;
/// Held-out errors this many times the variance that was foreseen call for a search.
const SURPRISE: f64 = 1.5;
/// The search halves the noise variance from this multiple of the error, at which chance keeps hardly a column,
const FIRST_NOISE: f64 = 8.0;
/// to this share of the least error.
const LAST_NOISE: f64 = 1.0 / 16.0;
/// A smaller noise keeps more, and must cut the loss by this share.
const IMPROVEMENT: f64 = 0.01;
/// Another noise takes the evidence's place if it cuts the loss by this share: the best of several is partly luck.
const CLEARLY_BETTER: f64 = 0.1;
/// On a kernel it costs vectors, and must also gain so many standard errors.
const STANDARD_ERRORS: f64 = 2.0;

pub struct Review {
    data: Dataset,
    folds: Folds,
    options: FitOptions,
    /// Whether the width was searched for, so that the folds may say more.
    is_tuned: bool,
    target_variance: f64,
    step: Step,
}

enum Step {
    /// Under the model's own settings.
    Own(Trial),
    Halved {
        trial: Trial,
        own: Score,
    },
    /// Down from a noise that is surely too large.
    Search {
        trial: Trial,
        noise_variance: f64,
        best: Option<Score>,
        own: Option<Score>,
    },
    Done(Finding),
}

#[derive(Clone)]
pub struct Finding {
    /// The settings to train under once more, if the model does not stand.
    pub retraining: Option<FitOptions>,
    /// Of the settings that hold in the end. None if the posterior is to be believed.
    pub score: Option<Score>,
    pub source: NoiseSource,
}

impl Review {
    /// `score` is that of the model's settings, if they were tuned.
    pub fn new(
        data: &Dataset,
        model: &FittedModel,
        options: FitOptions,
        score: Option<Score>,
    ) -> Self {
        let target_variance = mean_and_sd(data.targets().iter().copied()).1.powi(2);
        let is_exact = |noise: f64| noise <= EXACT * target_variance;
        let is_sound = match options.model {
            Model::Svm => true,
            _ if options.is_on_a_kernel() => false,
            _ => {
                data.rows() >= ROWS_PER_COLUMN * (data.dimension() + 1)
                    || data.task() == Task::Regression
                        && recovered_noise(model, data, target_variance).is_some_and(is_exact)
            }
        };
        let folds = if is_sound { Folds::none() } else { Folds::of_whole(data, &options) };
        let source =
            if options.noise_sd.is_some() { NoiseSource::User } else { NoiseSource::Evidence };
        let step = Step::Done(Finding { retraining: None, score: None, source });
        let mut review = Self {
            data: data.clone(),
            folds,
            options,
            is_tuned: score.is_some(),
            target_variance,
            step,
        };
        review.step = match score {
            _ if review.folds.is_empty() => review.step,
            Some(score) if !score.folds.is_empty() => review.after_own(score),
            // Such a collapse is plain, and slow to repeat in every fold.
            _ if review.may_search() && 2 * model.kept().len() > data.rows() => review.search(None),
            _ => Step::Own(review.folds.trial(options)),
        };
        review
    }

    pub fn step(&mut self, pace: Pace, model: &FittedModel) -> Result<ControlFlow<Finding>, Error> {
        let (trial, hopeless) = match &mut self.step {
            Step::Done(finding) => return Ok(Break(finding.clone())),
            Step::Own(trial) => (trial, f64::INFINITY),
            Step::Halved { trial, own } => (trial, own.loss),
            Step::Search { trial, best, .. } => {
                (trial, best.as_ref().map_or(f64::INFINITY, |it| PAST_THE_BEST * it.loss))
            }
        };
        let Some(score) = trial.step(pace, hopeless)? else { return Ok(Continue(())) };
        self.step = match &self.step {
            Step::Halved { own, .. } if is_clearly_better(&score, own) => retrain(score),
            Step::Halved { own, .. } => self.stands(own.clone()),
            Step::Search { noise_variance, best, own, .. } => {
                let is_past = score.loss > hopeless || score.loss.is_nan();
                let best = best
                    .clone()
                    .filter(|best| is_past || score.loss >= (1.0 - IMPROVEMENT) * best.loss)
                    .unwrap_or(score);
                let last = (LAST_NOISE * best.mean_loss()).max(NOISE_FLOOR * self.target_variance);
                match noise_variance / 2.0 {
                    next if next >= last && !is_past => {
                        self.try_noise(next, Some(best), own.clone())
                    }
                    _ => self.after_search(best, own.clone(), model),
                }
            }
            _ => self.after_own(score),
        };
        Ok(Continue(()))
    }

    fn learns_noise(&self) -> bool {
        let FitOptions { model, noise_sd, .. } = self.options;
        model == Model::Rvm
            && noise_sd.is_none()
            && !self.options.has_prior()
            && !self.options.has_noise_prior()
            && self.target_variance > 0.0
    }

    fn may_search(&self) -> bool {
        self.learns_noise() && !self.options.is_on_a_kernel()
    }

    fn after_own(&self, own: Score) -> Step {
        let foreseen = own
            .folds
            .iter()
            .flat_map(|tried| &tried.estimates)
            .filter_map(|it| it.sd)
            .map(|sd| sd * sd);
        if self.may_search() && own.loss > SURPRISE * foreseen.sum::<f64>() {
            return self.search(Some(own));
        }
        // On a large table more vectors would take too long.
        let noise_variance =
            own.mean_of(|tried| tried.model.learnt_noise_variance().unwrap_or(0.0));
        if self.learns_noise()
            && self.is_tuned
            && !is_large(&self.data)
            && noise_variance > EXACT * self.target_variance
        {
            return Step::Halved { trial: self.folds.trial(self.under(noise_variance / 4.0)), own };
        }
        self.stands(own)
    }

    fn search(&self, own: Option<Score>) -> Step {
        let error = own.as_ref().map_or(f64::INFINITY, Score::mean_loss).min(self.target_variance);
        self.try_noise(FIRST_NOISE * error.max(NOISE_FLOOR * self.target_variance), None, own)
    }

    fn try_noise(&self, noise_variance: f64, best: Option<Score>, own: Option<Score>) -> Step {
        Step::Search {
            trial: self.folds.trial(self.under(noise_variance)),
            noise_variance,
            best,
            own,
        }
    }

    fn after_search(&self, best: Score, own: Option<Score>, model: &FittedModel) -> Step {
        match (recovered_noise(model, &self.data, best.mean_loss()), own) {
            (Some(noise_variance), _) => {
                let retraining =
                    Some(self.under(noise_variance.max(NOISE_FLOOR * self.target_variance)));
                Step::Done(Finding { retraining, score: None, source: NoiseSource::Evidence })
            }
            (_, Some(own)) if best.loss > (1.0 - CLEARLY_BETTER) * own.loss => self.stands(own),
            _ => retrain(best),
        }
    }

    fn under(&self, noise_variance: f64) -> FitOptions {
        self.options.noise_sd(noise_variance.sqrt())
    }

    fn stands(&self, own: Score) -> Step {
        let source =
            if self.options.noise_sd.is_some() { NoiseSource::User } else { NoiseSource::Evidence };
        Step::Done(Finding { retraining: None, score: Some(own), source })
    }
}

fn retrain(score: Score) -> Step {
    Step::Done(Finding {
        retraining: Some(score.options),
        score: Some(score),
        source: NoiseSource::HeldOutRows,
    })
}

/// On the same rows.
fn is_clearly_better(score: &Score, other: &Score) -> bool {
    let gains = other.losses().zip(score.losses()).map(|(other, own)| other - own);
    let (count, (gain, sd)) = (gains.clone().count() as f64, mean_and_sd(gains));
    score.loss < (1.0 - CLEARLY_BETTER) * other.loss && gain > STANDARD_ERRORS * sd / count.sqrt()
}
