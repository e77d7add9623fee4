//! The best γ along a path through the (a, b) plane. It can jump, and a jump is never bridged.

use serde::{Deserialize, Serialize};
use sparse_bayes::Prior;

use super::{Optimum, TwoWeights};
use crate::numerics::runs_between_jumps;

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct Sample {
    pub epsilon: f64,
    pub gamma: [f64; 2],
    pub mean: [f64; 2],
}

impl Sample {
    fn distance(&self, other: &Self) -> f64 {
        // Equal zeros give NaN, which `max` passes over.
        (0..2).map(|i| (self.gamma[i] / other.gamma[i]).ln().abs()).fold(0.0, f64::max)
    }
}

impl TwoWeights {
    /// The best γ, or of separate ties the first. `None` if it is unbounded, infinite or a whole segment.
    pub(crate) fn sample(&self, prior: Prior, epsilon: f64) -> Option<Sample> {
        match self.optimum(prior) {
            Optimum::Unique { gamma, .. }
            | Optimum::Tied { gammas: [gamma, _], segment: false, .. } => {
                Some(Sample { epsilon, gamma, mean: self.posterior(gamma).mean })
            }
            _ => None,
        }
    }

    /// The optimum at each of the rising `epsilons`, as runs with a jump between one and the next.
    pub(crate) fn follow(
        &self,
        prior_at: impl Fn(f64) -> Prior,
        epsilons: impl Iterator<Item = f64>,
    ) -> Vec<Vec<Sample>> {
        let sample = |log: f64| self.sample(prior_at(log.exp()), log.exp());
        let runs = runs_between_jumps(epsilons.map(f64::ln), sample, Sample::distance);
        runs.into_iter().map(|run| run.into_iter().map(|(_, sample)| sample).collect()).collect()
    }
}
