//! Homework for Lecture 2.

use super::variation::Variation;
use super::{Problem, three_digits, within};
use crate::figure::Role;
use crate::lesson::{Ask, MarkFilter, Moves, Outcome, Step};
use crate::models::normal_mean::{Normal, NormalMean};
use crate::models::regularised::Loss;
use crate::notation::{exact, number};
use crate::numerics::sigmoid;

/// Of one baby's weight, in kilograms, as in the chapters.
const NOISE_SD: f64 = 0.47;

pub fn steps(seed: u64) -> Vec<Step> {
    let vary = &mut Variation::new(seed);
    vec![posterior_width(vary), coverage(vary), which_sex(vary), outlier(vary), wide_tube(vary)]
}

fn birth_weights(mean: f64, sd: f64, n: f64) -> NormalMean {
    NormalMean { prior: Normal { mean, sd }, noise_sd: NOISE_SD, n: n as usize }
}

fn posterior_width(vary: &mut Variation) -> Step {
    let (n, sd) = (vary.pick([4.0, 6.0, 8.0, 12.0, 15.0]), vary.pick([0.1, 0.15, 0.2, 0.25, 0.3]));
    let value = birth_weights(3.0, sd, n).posterior(0.0).sd;
    let text = format!(
        "{} kg. Precisions add: 1/sd² = n/σ² + 1/s², whatever the babies weigh.",
        number(value)
    );
    Problem {
        name: "The posterior’s width",
        question: format!(
            "We weigh {n} babies, whose spread is σ = {NOISE_SD} kg. The prior on their mean has width s = {sd} kg. What is the posterior’s standard deviation?"
        ),
        link: format!("normal-mean?n={n}&prior_sd={sd}"),
        figures: &["densities"],
        controls: &["n", "prior_sd"],
        hide: &[("densities", MarkFilter::Ink(Role::Bound))],
        ask: three_digits("kg"),
        moves: Moves::new(&format!("n {n} 1 {n}")),
        answer: Outcome { value, text },
    }.step()
}

fn coverage(vary: &mut Variation) -> Step {
    let (n, mean) = (vary.pick([5.0, 10.0, 20.0]), vary.pick([2.8, 2.9, 3.0, 3.1]));
    let model = birth_weights(mean, 0.2, n);
    let value = 100.0 * model.coverage_at(3.5);
    let text = format!(
        "{}%. The data’s share is k = {}. The posterior mean is off by N((1 − k)(m − w), k²σ²/n), and must be within 1.96 σ√(k/n).",
        number(value),
        number(model.shares()[1])
    );
    Problem {
        name: "Coverage",
        question: format!(
            "The true mean is w = 3.5 kg, σ = {NOISE_SD} kg, and the prior has m = {mean} and s = 0.2. Each sample has {n} babies. What percentage of samples give a 95% credible interval that holds w?"
        ),
        link: format!("normal-mean?n={n}&prior_mean={mean}&truth=3.5"),
        figures: &["densities", "credible"],
        controls: &["prior_mean", "n"],
        hide: &[("credible", MarkFilter::All)],
        ask: within(0.6, Ask::PER_CENT),
        moves: Moves::new(&format!("prior_mean {mean} 3.5 {mean}")),
        answer: Outcome { value, text },
    }.step()
}

fn which_sex(vary: &mut Variation) -> Step {
    let (gap, weight) =
        (vary.pick([0.4, 0.6, 0.8, 1.0]), vary.pick([2.9, 3.0, 3.1, 3.2, 3.6, 3.7]));
    let [boys, girls] = [3.4 + gap / 2.0, 3.4 - gap / 2.0];
    let [if_boy, if_girl] =
        [boys, girls].map(|mean| Normal { mean, sd: NOISE_SD }.log_density(weight));
    let value = sigmoid(if_boy - if_girl);
    let text = format!(
        "{}. The log odds are ((x − girls)² − (x − boys)²)/2σ² = {}. EM gives every baby such a share, and Gibbs tosses a coin with it.",
        number(value),
        number(if_boy - if_girl)
    );
    Problem {
        name: "Boy or girl",
        question: format!(
            "Boys average {} kg and girls {} kg, both with σ = {NOISE_SD} kg, and they are equally common. What is the probability that a baby of {weight} kg is a boy?",
            number(boys),
            number(girls)
        ),
        link: format!("mixture?separation={gap}"),
        figures: &["births", "posterior"],
        controls: &["separation", "n"],
        hide: &[],
        ask: within(0.006, "from 0 to 1"),
        moves: Moves::new("n 100 1000"),
        answer: Outcome { value, text },
    }.step()
}

fn outlier(vary: &mut Variation) -> Step {
    let (delta, residual) =
        (vary.pick([0.05, 0.1, 0.2, 0.25]), vary.pick([0.8, 1.0, 1.2, 1.5, 1.6]));
    let value = Loss::Square.slope(residual) / Loss::Huber { delta }.slope(residual);
    let text = format!(
        "{} times. A point pulls as hard as its loss is steep: 2u under squares, but at most 2δ under Huber’s loss.",
        number(value)
    );
    Problem {
        name: "An outlier’s pull",
        question: format!(
            "Huber’s loss is u² up to |u| = δ, and goes on as a straight line. With δ = {delta}, how many times harder does a residual of {residual} pull under squares?"
        ),
        link: format!("risk?loss=huber&delta={delta}"),
        figures: &["fit", "loss"],
        controls: &["delta"],
        hide: &[],
        ask: three_digits("times"),
        moves: Moves::new(&format!("delta {delta} 1.5 {delta}")),
        answer: Outcome { value, text },
    }.step()
}

fn wide_tube(vary: &mut Variation) -> Step {
    const WIDE: f64 = 0.16;
    let (most, error) = (vary.pick([16.0, 17.0, 18.0, 20.0]), vary.pick([0.063, 0.065, 0.07]));
    let text = format!(
        "ε = {WIDE} does it. A wider tube leaves fewer points outside, but the fit then flattens: the SVM pays for sparsity, and has to be tuned for it."
    );
    Problem {
        name: "A sparse SVM",
        question: format!(
            "On the noisy sinc of the chapter “Machines”, change only the tube’s ε, so that the SVM keeps at most {most} vectors and has a test error below {error} rms."
        ),
        link: "machines?panel=svm".into(),
        figures: &["svm", "rvm"],
        controls: &["epsilon"],
        hide: &[],
        ask: Ask::Goal(Box::new(move |view, _| {
            view.value("svm_vectors") <= most && view.value("svm_error").sqrt() < error
        })),
        moves: Moves::new(&format!("epsilon 0.1 {}", exact(WIDE))),
        answer: Outcome { value: WIDE, text },
    }.step()
}
