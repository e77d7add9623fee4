//! The problems of `exercises-2`.

use super::variation::Variation;
use super::{Problem, Set};
use crate::models::normal_mean::{Normal, NormalMean};
use crate::models::regularised::Loss;
use crate::notation::number;
use crate::numerics::sigmoid;

/// Of one baby's weight, in kilograms, as in the chapters.
const NOISE_SD: f64 = 0.47;

pub const SET: &Set = &[
    ("posterior-width", posterior_width),
    ("coverage", coverage),
    ("boy-or-girl", boy_or_girl),
    ("outlier-pull", outlier_pull),
    ("sparse-svm", sparse_svm),
];

fn birth_weights(mean: f64, sd: f64, n: f64) -> NormalMean {
    NormalMean { prior: Normal { mean, sd }, noise_sd: NOISE_SD, n: n as usize }
}

fn posterior_width(vary: &mut Variation) -> Problem {
    let (n, sd) = (vary.pick([4.0, 6.0, 8.0, 12.0, 15.0]), vary.pick([0.1, 0.15, 0.2, 0.25, 0.3]));
    let width = birth_weights(3.0, sd, n).posterior(0.0).sd;
    Problem::new(width, &[("n", n), ("prior_sd", sd), ("sd", NOISE_SD)])
}

fn coverage(vary: &mut Variation) -> Problem {
    let (n, mean) = (vary.pick([5.0, 10.0, 20.0]), vary.pick([2.8, 2.9, 3.0, 3.1]));
    let (sd, truth) = (0.2, 3.5);
    let model = birth_weights(mean, sd, n);
    let numbers =
        [("n", n), ("prior_mean", mean), ("prior_sd", sd), ("truth", truth), ("sd", NOISE_SD)];
    Problem::new(100.0 * model.coverage_at(truth), &numbers)
        .with_text("share", number(model.shares()[1]))
}

fn boy_or_girl(vary: &mut Variation) -> Problem {
    let (gap, weight) =
        (vary.pick([0.4, 0.6, 0.8, 1.0]), vary.pick([2.9, 3.0, 3.1, 3.2, 3.6, 3.7]));
    let [boys, girls] = [3.4 + gap / 2.0, 3.4 - gap / 2.0];
    let [if_boy, if_girl] =
        [boys, girls].map(|mean| Normal { mean, sd: NOISE_SD }.log_density(weight));
    let log_odds = if_boy - if_girl;
    Problem::new(sigmoid(log_odds), &[("separation", gap), ("weight", weight), ("sd", NOISE_SD)])
        .with_text("boys", number(boys))
        .with_text("girls", number(girls))
        .with_text("log_odds", number(log_odds))
}

fn outlier_pull(vary: &mut Variation) -> Problem {
    let (delta, residual) =
        (vary.pick([0.05, 0.1, 0.2, 0.25]), vary.pick([0.8, 1.0, 1.2, 1.5, 1.6]));
    let ratio = Loss::Square.slope(residual) / Loss::Huber { delta }.slope(residual);
    Problem::new(ratio, &[("delta", delta), ("residual", residual)])
}

fn sparse_svm(vary: &mut Variation) -> Problem {
    /// Meets the goal of every variant.
    const EPSILON: f64 = 0.16;
    let (most, error) = (vary.pick([16.0, 17.0, 18.0, 20.0]), vary.pick([0.063, 0.065, 0.07]));
    Problem {
        goal: Some(Box::new(move |view, _| {
            view.value("svm_vectors") <= most && view.value("svm_error").sqrt() < error
        })),
        ..Problem::new(EPSILON, &[("vectors", most), ("error", error), ("epsilon", EPSILON)])
    }
}
