//! The three methods that climb: EM to either maximum, and variational Bayes.

use std::f64::consts::SQRT_2;

use serde::{Deserialize, Serialize};

use super::{LN_2, Mixture, Moments, Pair, Tally, log_normal, sorted};

/// A sweep that moves no mean further than this is the last.
const AT_REST: f64 = 1e-11;

/// What a sweep raises.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Rule {
    /// EM for `log p(x | w)`.
    Likelihood,
    /// EM for `log p(x, w)`.
    Mode,
    /// The bound `L` of the factorised `q(w_M) q(w_F) Π q(z_i)`.
    Variational,
}

/// Where a climb stands after a sweep.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct Estimate {
    /// Of the two means.
    pub mean: Pair,
    /// Zero for EM.
    pub variance: Pair,
    /// The value of what the rule raises.
    pub objective: f64,
    /// Whether a component was given no share of any value.
    pub(crate) has_empty: bool,
}

impl Estimate {
    pub(crate) fn sd(&self) -> Pair {
        self.variance.map(f64::sqrt)
    }

    /// Its standard deviations over those of one exact peak, the heavier mean first.
    pub fn spread_ratio(&self, peak: &Moments) -> Pair {
        let heavier = usize::from(self.mean[1] > self.mean[0]);
        [self.sd()[heavier] / peak.sd[0], self.sd()[1 - heavier] / peak.sd[1]]
    }

    /// Whether the means are the same, as far as its own spread can tell.
    pub(crate) fn is_merged(&self) -> bool {
        (self.mean[0] - self.mean[1]).abs() < 0.1 * self.sd()[0]
    }

    /// The moments of the larger and the smaller of its two Gaussians (Clark's formulas).
    pub(crate) fn sorted_moments(&self) -> Moments {
        let [high, low] = sorted(self.mean);
        let [first, second] = self.variance;
        let v = if self.mean[0] == high { [first, second] } else { [second, first] };
        let (gap, spread) = (high - low, (first + second).sqrt());
        let crossed = libm::erfc(gap / spread / SQRT_2) / 2.0;
        let bump = spread * log_normal(gap / spread, 1.0).exp();
        // Sorting moves each mean outwards by this much.
        let shift = bump - gap * crossed;
        let variance = |k: usize| v[k] + (v[1 - k] - v[k]) * crossed - shift * (gap + shift);
        Moments { mean: [high + shift, low - shift], sd: [0, 1].map(|k| variance(k).sqrt()) }
    }
}

impl Mixture {
    /// The estimate after each sweep from `start`, until it comes to rest; never empty.
    /// With equal priors, a start on the diagonal stays there.
    pub fn climb(&self, rule: Rule, start: Pair) -> impl Iterator<Item = Estimate> {
        let mut next = Some((start, [0.0; 2]));
        std::iter::from_fn(move || {
            let (m, v) = next?;
            let after = self.sweep(rule, m, v);
            let moved = (0..2).any(|k| {
                (after.mean[k] - m[k]).abs().max((after.variance[k] - v[k]).abs()) > AT_REST
            });
            next = moved.then_some((after.mean, after.variance));
            Some(after)
        })
    }

    fn sweep(&self, rule: Rule, m: Pair, v: Pair) -> Estimate {
        let (mut tally, mut entropy, mut squares) = (Tally::default(), 0.0, 0.0);
        for &(x, count) in &self.values {
            let odds = self.log_odds(x, m, v);
            // The smaller share is not taken as 1 − r, which would round it to 0.
            let ratio = (-odds.abs()).exp();
            let larger = (1.0 + ratio).recip();
            let r = if odds < 0.0 { [ratio * larger, larger] } else { [larger, ratio * larger] };
            tally.add(x, r.map(|r| count * r));
            if rule == Rule::Variational {
                entropy += count * (ratio * larger * odds.abs() + ratio.ln_1p());
                squares += count * x * x;
            }
        }
        let is_empty = tally.count.map(|count| count < f64::MIN_POSITIVE);
        let (mean, variance) = self.means_given(&tally);
        let (mean, variance, objective) = match rule {
            Rule::Likelihood => {
                let w =
                    [0, 1].map(|k| if is_empty[k] { m[k] } else { tally.sum[k] / tally.count[k] });
                (w, [0.0; 2], self.log_likelihood(w))
            }
            Rule::Mode => (mean, [0.0; 2], self.log_joint(mean)),
            Rule::Variational => {
                let component = |k: usize| self.bound_of(k, &tally, mean[k], variance[k]);
                let shared = entropy - squares / (2.0 * self.noise_variance);
                (mean, variance, shared + component(0) + component(1))
            }
        };
        Estimate { mean, variance, objective, has_empty: is_empty.contains(&true) }
    }

    /// The terms of `L` that belong to one component: its expected fit, less its KL from the prior.
    fn bound_of(&self, k: usize, tally: &Tally, m: f64, v: f64) -> f64 {
        let (count, sum, prior_variance) = (tally.count[k], tally.sum[k], self.prior_variance[k]);
        let fit = count * (log_normal(m, self.noise_variance) - LN_2)
            + (m * sum - count * v / 2.0) / self.noise_variance;
        let distance = (v + (m - self.prior_mean[k]).powi(2)) / prior_variance;
        fit - ((prior_variance / v).ln() + distance - 1.0) / 2.0
    }
}
