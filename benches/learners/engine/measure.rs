//! Fits one problem through the public API, at the settings that it states, against the clock.

use std::error::Error;

use serde::{Deserialize, Serialize};
use sparse_bayes::{Basis, Dataset, Fit, FitOptions, Model};

/// Quick fits are timed in batches this long, because a browser's clock ticks every 0.1 ms.
const BATCH_SECONDS: f64 = 0.005;
/// The best batch counts, of as many as fill this time.
const TOTAL_SECONDS: f64 = 0.5;
/// Slow fits are repeated this often, unless they have taken `ENOUGH_SECONDS` by then.
const MIN_BATCHES: usize = 3;
const ENOUGH_SECONDS: f64 = 4.0;

/// As `problems.py` writes it. Without a width, the basis is the inputs themselves.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Problem {
    training: Rows,
    test: Option<Rows>,
    #[serde(default)]
    classes: bool,
    width: Option<f64>,
    cost: Option<f64>,
    epsilon: Option<f64>,
    noise_sd: Option<f64>,
}

#[derive(Deserialize)]
struct Rows {
    inputs: Vec<f64>,
    dimension: usize,
    targets: Vec<f64>,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Outcome {
    seconds: f64,
    log_evidence: Option<f64>,
    error: Option<f64>,
    /// Of every basis function but the bias.
    weights: Vec<f64>,
}

impl Rows {
    fn dataset(self, classes: bool) -> Result<Dataset, sparse_bayes::Error> {
        if !classes {
            return Dataset::regression(self.inputs, self.dimension, self.targets);
        }
        let labels: Vec<String> = self.targets.iter().map(f64::to_string).collect();
        Dataset::classification(self.inputs, self.dimension, &labels)
    }
}

/// `model` is `rvm` or `svm`, `problem` is JSON, and `clock` gives seconds.
pub fn measure(
    model: &str,
    problem: &str,
    clock: impl Fn() -> f64,
) -> Result<Outcome, Box<dyn Error>> {
    let model = match model {
        "rvm" => Model::Rvm,
        "svm" => Model::Svm,
        other => return Err(format!("the model must be rvm or svm, got {other}").into()),
    };
    let Problem { training, test, classes, width, cost, epsilon, noise_sd } =
        serde_json::from_str(problem)?;
    let training = training.dataset(classes)?;
    let (basis, functions) = match width {
        Some(_) => (Basis::Kernel, training.rows()),
        None => (Basis::Columns, training.dimension()),
    };
    let options = FitOptions::default().model(model).basis(basis);
    // Like for like: the other libraries fit the problem as it is given.
    let options =
        options.standardize(false).centre_far_inputs(false).tune_svm(false).calibrate(false);
    let options = options.width(width).cost(cost).epsilon(epsilon).noise_sd(noise_sd);

    let (fitted, seconds) = best_time(|| Fit::new(&training, options)?.run(), clock);
    let fitted = fitted?;
    let machine = &fitted.machines()[0];
    let mut weights = vec![0.0; functions];
    machine.kept().iter().zip(machine.weights()).for_each(|(&j, &weight)| weights[j] = weight);
    let error = test.map(|test| fitted.error(&test.dataset(classes)?)).transpose()?;
    Ok(Outcome { seconds, log_evidence: fitted.log_evidence(), error, weights })
}

fn best_time<T>(fit: impl Fn() -> T, clock: impl Fn() -> f64) -> (T, f64) {
    let (mut best, mut batches, mut spent) = (f64::INFINITY, 0, 0.0);
    loop {
        let (start, mut fits) = (clock(), 0.0);
        let (fitted, seconds) = loop {
            let (fitted, seconds) = (std::hint::black_box(fit()), clock() - start);
            fits += 1.0;
            if seconds >= BATCH_SECONDS {
                break (fitted, seconds);
            }
        };
        (best, batches, spent) = (best.min(seconds / fits), batches + 1, spent + seconds);
        if spent >= if batches >= MIN_BATCHES { TOTAL_SECONDS } else { ENOUGH_SECONDS } {
            return (fitted, best);
        }
    }
}
