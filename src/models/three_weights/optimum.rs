//! The global maximum of the evidence.
//!
//! Along one γ the evidence has at most two peaks, a narrow one and a wide one. So its maxima differ
//! in which weights are wide, and one climb for each of the eight choices visits them.

use super::ThreeWeights;
use crate::numerics::argmax;
use sparse_bayes::Prior;
use sparse_bayes::unstable::Coordinate;

/// A γ that moves by less than this share of itself is far past the digits on show.
const SETTLED: f64 = 1e-12;
/// The first half of a climb only has to reach the right hill.
const ROUGHLY_SETTLED: f64 = 1e-2;
/// Most climbs take ten sweeps. This ends one that rounding keeps astir, as at q² = s.
const MOST_SWEEPS: usize = 200;

/// Where the evidence (eq. 18) is largest.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Best {
    /// Exactly 0 where a weight is pruned.
    pub gamma: [f64; 3],
    pub log_evidence: f64,
    pub mean: [f64; 3],
}

impl ThreeWeights {
    /// `None` if `b = 0 < a`, where the evidence grows without limit as any `γ` falls to 0.
    pub fn best(&self, prior: Prior) -> Option<Best> {
        if prior.b() == 0.0 && prior.a() > 0.0 {
            return None;
        }
        let peaks = (0..8).map(|set| self.peak(prior, [1, 2, 4].map(|bit| set & bit != 0)));
        let gamma = argmax(peaks, |&gamma| self.score(prior, gamma))?;
        let log_evidence = self.log_evidence(prior, gamma);
        Some(Best { gamma, log_evidence, mean: self.posterior_mean(gamma) })
    }

    /// Lets the wide weights settle while the others are held narrow, and then frees them all.
    fn peak(&self, prior: Prior, is_wide: [bool; 3]) -> [f64; 3] {
        let narrowest = prior.tight_gamma(0.0);
        let widest = narrowest + self.centre.norm_squared() + self.covariance.trace();
        let start = is_wide.map(|is_wide| if is_wide { widest } else { narrowest });
        let held = self.climb(start, ROUGHLY_SETTLED, &|i, weight| {
            if is_wide[i] { weight.peaks(prior)[1] } else { narrowest }
        });
        self.climb(held, SETTLED, &|_, weight| weight.best_gamma(prior))
    }

    /// Sets each γ in turn to what `choose` makes of its view of the data.
    pub(super) fn climb(
        &self,
        mut gamma: [f64; 3],
        settled: f64,
        choose: &dyn Fn(usize, Coordinate) -> f64,
    ) -> [f64; 3] {
        for _ in 0..MOST_SWEEPS {
            let before = gamma;
            for i in 0..3 {
                gamma[i] = choose(i, self.coordinate(i, gamma));
            }
            if (0..3).all(|i| (gamma[i] - before[i]).abs() <= settled * gamma[i]) {
                break;
            }
        }
        gamma
    }
}
