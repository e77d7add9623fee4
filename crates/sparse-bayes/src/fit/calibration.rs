//! From the errors on held-out rows to the doubt that a model should have.

use super::folds::{Score, Tried};
use crate::numerics::argmax;
use crate::predictor::{Calibration, FittedModel, temper};

/// Held-out rows contradict a model if they are this many nats more probable under another doubt.
const CONTRADICTION: f64 = 2.0;
/// The variances that are tried fall from twice the mean squared error by this factor, so many times.
const VARIANCE_STEP: f64 = 0.95;
const VARIANCES: i32 = 100;
/// A kernel's posterior knows where the model is unsure, but understates how much: its rows were chosen on the same data.
const POSTERIOR_FACTORS: [f64; 4] = [1.0, 2.0, 4.0, 8.0];
const TRUST_STEPS: u8 = 20;

/// Who set the noise that a model was fitted under.
#[derive(Clone, Copy, PartialEq)]
pub enum NoiseSource {
    User,
    Evidence,
    /// It then only sets the price of a weight, and is no estimate.
    HeldOutRows,
}

/// One held-out row, under its fold's model.
struct Residual {
    square: f64,
    function_variance: f64,
    noise_variance: f64,
}

fn noise_of(tried: &Tried) -> f64 {
    tried.model.learnt_noise_variance().unwrap_or(0.0)
}

/// `model` has the settings of `score`, and was trained on so many `rows`.
pub fn calibration(
    model: &FittedModel,
    rows: usize,
    score: &Score,
    source: NoiseSource,
) -> Calibration {
    let neutral = Calibration::neutral(model);
    match score.loss {
        _ if score.folds.is_empty() => neutral,
        _ if !model.classes().is_empty() => Calibration { trust: trust(score), ..neutral },
        loss if loss.is_normal() => variances(neutral, rows, score, source),
        _ => neutral,
    }
}

fn variances(neutral: Calibration, rows: usize, score: &Score, source: NoiseSource) -> Calibration {
    let of_folds =
        score.folds.iter().flat_map(|tried| tried.estimates.iter().map(|it| (it, noise_of(tried))));
    let residual =
        |((estimate, noise_variance), square): ((&crate::Estimate, f64), f64)| Residual {
            square,
            function_variance: estimate.function_sd.unwrap_or(0.0).powi(2),
            noise_variance,
        };
    let residuals = Vec::from_iter(of_folds.zip(score.losses()).map(residual));
    let log_density = |variance: &dyn Fn(&Residual) -> f64| {
        residuals
            .iter()
            .map(|it| -(variance(it).ln() + it.square / variance(it)) / 2.0)
            .sum::<f64>()
    };
    // On columns the posterior is the noise times a leverage, so the two scale together.
    let (own, is_tied) = (neutral.noise_variance, !score.options.is_on_a_kernel());
    let factors = &POSTERIOR_FACTORS[..if is_tied { 1 } else { POSTERIOR_FACTORS.len() }];
    let most = 2.0 * score.mean_loss();
    let grid = factors
        .iter()
        .flat_map(|&factor| (0..VARIANCES).map(move |i| (most * VARIANCE_STEP.powi(i), factor)));
    let fit = |&(flat, factor): &(f64, f64)| {
        log_density(&|it| {
            flat + it.function_variance * if is_tied { flat / it.noise_variance } else { factor }
        })
    };
    let Some(best @ (flat, factor)) = argmax(grid, fit) else { return neutral };
    // The folds had fewer rows. Their error falls as the noise that was learnt does, but no faster than the rows rise.
    let fewer = score.mean_of(|tried| tried.fold.training.rows() as f64) / rows as f64;
    let flat = flat * (own / score.mean_of(noise_of)).clamp(fewer.min(1.0), 1.0);
    let flat = if source == NoiseSource::HeldOutRows { flat } else { flat.max(own) };
    let is_contradicted =
        || fit(&best) - log_density(&|it| it.noise_variance + it.function_variance) > CONTRADICTION;
    let noise_variance = match source {
        NoiseSource::HeldOutRows => flat,
        NoiseSource::Evidence if is_contradicted() => flat,
        _ => own,
    };
    let posterior_factor = if is_tied { flat / own } else { factor };
    Calibration {
        noise_variance,
        misfit_variance: flat - noise_variance,
        posterior_factor,
        ..neutral
    }
}

fn trust(score: &Score) -> f64 {
    let log_probability = |&trust: &f64| {
        let of_fold = |tried: &Tried| {
            let shares = tried.fold.training.class_shares();
            let of_row = |row: usize| {
                let mut probabilities = tried.estimates[row].scores.clone();
                temper(&mut probabilities, &shares, trust);
                Some(probabilities[tried.class(row)?].ln())
            };
            (0..tried.estimates.len()).filter_map(of_row).sum::<f64>()
        };
        score.folds.iter().map(|tried| of_fold(tried)).sum::<f64>()
    };
    let best = argmax(
        (0..=TRUST_STEPS).map(|step| f64::from(step) / f64::from(TRUST_STEPS)),
        log_probability,
    );
    best.filter(|best| log_probability(best) - log_probability(&1.0) > CONTRADICTION).unwrap_or(1.0)
}
