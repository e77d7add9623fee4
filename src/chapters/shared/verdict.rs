//! What the best γ does to the two weights, in words.

use sparse_bayes::Prior;

use super::{GAMMAS, Variances, WEIGHTS};
use crate::chapters::{Readout, Verdict};
use crate::figure::Role;
use crate::models::two_weights::{Optimum, TwoWeights};
use crate::notation::{number, pair, percent_from_log};

/// A weight is called small when the data determine less than this share of it. It chooses words
/// only: pruning is always an exact zero.
pub const SMALL_BELOW: f64 = 0.25;
/// A small γ has collapsed when it is below this share of what the data alone would give it.
const COLLAPSED_BELOW: f64 = 0.5;

/// What the pictures on show can point to, to say why a weight is small or zero.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Reason {
    Arms,
    Wall,
}

/// What a single best γ does, in parts that can begin a sentence or end one.
struct Finding {
    subject: Subject,
    /// What the subject is: “pruned exactly”.
    fate: &'static str,
    rest: String,
}

#[derive(Clone, Copy)]
enum Subject {
    Both,
    Weight(usize),
}

impl Finding {
    fn new(subject: Subject, fate: &'static str, rest: impl Into<String>) -> Self {
        Self { subject, fate, rest: rest.into() }
    }

    /// For the middle of a sentence.
    fn clause(&self) -> String {
        match self.subject {
            Subject::Both => format!("both weights are {}", self.fate),
            Subject::Weight(i) => format!("{} is {}", WEIGHTS[i], self.fate),
        }
    }

    fn verdict(self) -> Verdict {
        let lead = match self.subject {
            Subject::Both => format!("Both weights are {}", self.fate),
            Subject::Weight(_) => self.clause(),
        };
        Verdict::new(lead, self.rest)
    }
}

/// The verdict on the best γ, led by how the reader's own γ compares if that is on show.
pub fn sparsity_verdict(data: &TwoWeights, prior: Prior, own: &Variances, by: Reason) -> Verdict {
    let Some(best) = own.optimum.gamma().filter(|_| !own.following) else {
        return explained(data, prior, own.optimum, by);
    };
    let share = percent_from_log(data.log_evidence(prior, own.gamma) - own.optimum.log_evidence());
    let why = match own.gamma.map(|gamma| gamma == 0.0 && prior.b() > 0.0) {
        [true, true] => ", as a point has no mass while b > 0",
        [false, false] => "",
        _ => ", as a needle has no mass while b > 0",
    };
    let at_best = finding(data, prior, best, by).clause();
    Verdict::new(
        format!("Your γ holds {share} of the best evidence"),
        format!("{why}; at the best γ, {at_best}."),
    )
}

pub fn best_verdict(data: &TwoWeights, prior: Prior, optimum: Optimum) -> Verdict {
    explained(data, prior, optimum, Reason::Arms)
}

fn explained(data: &TwoWeights, prior: Prior, optimum: Optimum, by: Reason) -> Verdict {
    match optimum {
        Optimum::Unique { gamma, .. } => finding(data, prior, gamma, by).verdict(),
        Optimum::Tied { gammas: [one, other], segment, .. } => {
            let (one, other) = (pair(one), pair(other));
            let rest = if segment {
                format!(
                    ": every γ on the line from {one} to {other} has the same evidence, so the data cannot choose."
                )
            } else {
                format!(
                    ": γ = {one} and γ = {other} have the same evidence, so the data cannot choose."
                )
            };
            Verdict::new("It is a tie", rest)
        }
        Optimum::AtInfinity { gamma, .. } => {
            let i = usize::from(gamma[0].is_finite());
            let rest = format!(
                ": the column of {} is zero, so nothing holds its variance back.",
                WEIGHTS[i]
            );
            Verdict::new(format!("The best {} is ∞", GAMMAS[i]), rest)
        }
        Optimum::Unbounded => Verdict::new(
            "The evidence is unbounded",
            ": with a > 0 and b = 0 it grows without limit as either γ falls to 0, whatever the data say.",
        ),
    }
}

fn finding(data: &TwoWeights, prior: Prior, best: [f64; 2], by: Reason) -> Finding {
    if prior.b() == 0.0 {
        with_exact_zeros(data, best, by)
    } else {
        without_zeros(data, prior, best, by)
    }
}

fn with_exact_zeros(data: &TwoWeights, gamma: [f64; 2], by: Reason) -> Finding {
    match gamma.map(|x| x == 0.0) {
        [true, true] => Finding::new(
            Subject::Both,
            match by {
                Reason::Arms => "pruned exactly",
                Reason::Wall => "exactly zero",
            },
            ": noise alone explains the data, so the best Gaussian is a point at the origin.",
        ),
        [false, false] => Finding::new(
            Subject::Both,
            "kept",
            format!(
                ", at w = {}: zeros are allowed at a = b = 0, but these data need both.",
                pair(data.posterior(gamma).mean)
            ),
        ),
        [_, second] if by == Reason::Wall => Finding::new(
            Subject::Weight(usize::from(second)),
            "exactly zero",
            ": with no wall left, the best Gaussian has no thickness, and holds the fit on the axis.",
        ),
        [_, second] => {
            let i = usize::from(second);
            Finding::new(
                Subject::Weight(i),
                "pruned exactly",
                format!(
                    ": the arms are endless, and the best Gaussian is a needle along {} with {} = 0.",
                    WEIGHTS[1 - i],
                    GAMMAS[i]
                ),
            )
        }
    }
}

fn without_zeros(data: &TwoWeights, prior: Prior, gamma: [f64; 2], by: Reason) -> Finding {
    let (each, mean) = (data.coordinates(gamma), data.posterior(gamma).mean);
    if let Some(i) = mean.iter().position(|&w| w == 0.0) {
        return Finding::new(
            Subject::Weight(i),
            "not pruned, though its mean is 0",
            format!(
                ": nothing in the data pulls on it, and b > 0 keeps {} at {}.",
                GAMMAS[i],
                number(gamma[i])
            ),
        );
    }
    let small = [0, 1].map(|i| each[i].determined(gamma[i]) < SMALL_BELOW);
    let limit = data.optimum(Prior::SPARSE).gamma();
    let has_collapsed = |i: usize, kept: f64| {
        small[i] && gamma[i] < COLLAPSED_BELOW * kept && rewards_narrowing(prior, kept, gamma[i])
    };
    let collapsed = limit.is_some_and(|kept| (0..2).any(|i| has_collapsed(i, kept[i])));
    let reason = if collapsed {
        "a rewards narrow Gaussians enough to overrule the data."
    } else if by == Reason::Wall {
        "the wall at b keeps the Gaussian from getting any thinner."
    } else {
        "while b > 0 the arms end, so the best Gaussian keeps some width."
    };
    match small {
        [true, true] => Finding::new(
            Subject::Both,
            "small but not zero",
            format!(", at w = {}: {reason}", pair(mean)),
        ),
        [false, false] => {
            let why = match limit {
                Some(best) if best.contains(&0.0) && by == Reason::Wall => {
                    format!("the wall at b = {} holds the Gaussian wide open", number(prior.b()))
                }
                Some(best) if best.contains(&0.0) => {
                    format!("at b = {} the prior is too blunt to remove either", number(prior.b()))
                }
                Some(_) => "the data have a use for each of them".into(),
                None => "the data cannot choose between them, and b > 0 removes neither".into(),
            };
            Finding::new(Subject::Both, "kept", format!(", at w = {}: {why}.", pair(mean)))
        }
        [_, second] => {
            let i = usize::from(second);
            Finding::new(
                Subject::Weight(i),
                "small but not zero",
                format!(", at {}: {reason}", number(mean[i])),
            )
        }
    }
}

/// Whether the prior gains by it. A γ can also shrink because the other weight has taken its place.
pub fn rewards_narrowing(prior: Prior, from: f64, to: f64) -> bool {
    prior.log_bound_mass(to) > prior.log_bound_mass(from)
}

pub fn best_gamma_readout(optimum: Optimum) -> Readout {
    Readout::list("best_gamma", "best γ", Role::Bound, optimum.gamma()).because(match optimum {
        Optimum::Tied { .. } => "several tie",
        Optimum::AtInfinity { .. } => "it lies at ∞",
        _ => "the evidence is unbounded",
    })
}

pub fn best_evidence_readout(optimum: Optimum) -> Readout {
    Readout::log("best_log_evidence", "best log evidence", Role::Bound, optimum.log_evidence())
        .because("b = 0 < a")
}

pub fn best_mean_readout(data: &TwoWeights, optimum: Optimum) -> Readout {
    let mean = optimum.gamma().map(|best| data.posterior(best).mean);
    Readout::list("best_posterior_mean", "best posterior mean", Role::Bound, mean)
        .because("no single γ is best")
}
