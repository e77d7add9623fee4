//! Two Gaussians of equal share and known spread, with unknown means `w` and unrecorded labels:
//! `x ~ ½N(w_M, σ²) + ½N(w_F, σ²)`, and `w_k ~ N(a_k, b_k²)`. Every pair is `[M, F]`.

mod ascent;
mod exact;
mod gibbs;
#[cfg(test)]
mod tests;

use std::f64::consts::LN_2;

pub use ascent::{Estimate, Rule};
pub use exact::{Exact, Moments};

use crate::numerics::{LN_TAU, linspace, sigmoid};

/// One value for the boys and one for the girls.
pub type Pair = [f64; 2];

/// The data and the priors.
#[derive(Debug, Clone)]
pub struct Mixture {
    /// Each distinct value with its count, so that the work stops growing with n.
    values: Vec<(f64, f64)>,
    noise_variance: f64,
    prior_mean: Pair,
    prior_variance: Pair,
}

/// All that the step for the means needs to know of the labels.
#[derive(Default)]
struct Tally {
    count: Pair,
    sum: Pair,
}

impl Tally {
    fn add(&mut self, x: f64, shares: Pair) {
        for (k, share) in shares.into_iter().enumerate() {
            self.count[k] += share;
            self.sum[k] += share * x;
        }
    }
}

impl Mixture {
    /// Requires finite values, at least one of them, and positive standard deviations.
    pub fn new(x: &[f64], noise_sd: f64, prior_mean: Pair, prior_sd: Pair) -> Self {
        let mut x = x.to_vec();
        x.sort_by(f64::total_cmp);
        Self {
            values: x.chunk_by(|a, b| a == b).map(|run| (run[0], run.len() as f64)).collect(),
            noise_variance: noise_sd * noise_sd,
            prior_mean,
            prior_variance: prior_sd.map(|sd| sd * sd),
        }
    }

    /// As if every value had been seen so many times as often.
    pub fn repeated(&self, times: f64) -> Self {
        let values = self.values.iter().map(|&(x, count)| (x, count * times)).collect();
        Self { values, ..*self }
    }

    /// `log p(x | w)`, finite however far `w` lies from the data.
    pub fn log_likelihood(&self, w: Pair) -> f64 {
        let constant = -LN_2 - (LN_TAU + self.noise_variance.ln()) / 2.0;
        let scale = -0.5 / self.noise_variance;
        // Factors between 1 and 2 are multiplied where that is cheap, to share one logarithm.
        let sum_over = |values: &[(f64, f64)]| {
            let (mut sum, mut product) = (0.0, 1.0);
            for &(x, count) in values {
                let [boy, girl] = w.map(|w| scale * (x - w) * (x - w));
                let factor = 1.0 + (-(boy - girl).abs()).exp();
                sum += count * (constant + boy.max(girl));
                match count {
                    1.0 => product *= factor,
                    2.0 => product *= factor * factor,
                    3.0 => product *= factor * factor * factor,
                    _ => sum += count * factor.ln(),
                }
            }
            sum + product.ln()
        };
        // No product passes 2⁷⁶⁸.
        self.values.chunks(256).map(sum_over).sum()
    }

    /// `log p(x, w)`
    pub fn log_joint(&self, w: Pair) -> f64 {
        self.log_likelihood(w) + self.log_prior(w)
    }

    fn log_prior(&self, w: Pair) -> f64 {
        let term = |k: usize| log_normal(w[k] - self.prior_mean[k], self.prior_variance[k]);
        term(0) + term(1)
    }

    /// The step for the labels: the log odds that `x` is a boy's, given means `m` of variance `v`.
    fn log_odds(&self, x: f64, m: Pair, v: Pair) -> f64 {
        ((m[0] - m[1]) * (2.0 * x - m[0] - m[1]) + v[1] - v[0]) / (2.0 * self.noise_variance)
    }

    /// The step for the means: their posterior means and variances, given the labels.
    fn means_given(&self, Tally { count, sum }: &Tally) -> (Pair, Pair) {
        let Self { noise_variance, prior_mean, prior_variance, .. } = self;
        let v = [0, 1].map(|k| (count[k] / noise_variance + prior_variance[k].recip()).recip());
        let m =
            [0, 1].map(|k| v[k] * (sum[k] / noise_variance + prior_mean[k] / prior_variance[k]));
        (m, v)
    }

    /// `KL(q(w) ‖ p(w|x))` for a variational estimate: its divergence with the labels summed out.
    pub fn kl_over_means(&self, q: &Estimate, log_evidence: f64) -> f64 {
        // Under a Gaussian the trapezium rule converges geometrically: these nodes give 1e-7.
        const STEP: f64 = 0.75;
        let nodes = || linspace(-8.0 * STEP, 8.0 * STEP, 17);
        let sd = q.sd();
        let term = |z: Pair| {
            let log_standard = log_normal(z[0], 1.0) + log_normal(z[1], 1.0);
            let w = [0, 1].map(|k| q.mean[k] + sd[k] * z[k]);
            let log_q = log_standard - (sd[0] * sd[1]).ln();
            STEP * STEP * log_standard.exp() * (log_q - self.log_joint(w) + log_evidence)
        };
        nodes().flat_map(|y| nodes().map(move |z| [y, z])).map(term).sum()
    }

    /// What `log p(x) − L` tends to as the data repeat, given the maximum-likelihood `w`: log 2 for
    /// the mirror peak, and the rest for the missing labels. There is none if the means coincide.
    pub fn kl_limit(&self, w: Pair) -> Option<f64> {
        // EM nears the diagonal without reaching it.
        const DISTINCT: f64 = 1e-3;
        let (mut full, mut lost, mut cross) = ([0.0; 2], [0.0; 2], 0.0);
        for &(x, count) in &self.values {
            let odds = self.log_odds(x, w, [0.0; 2]);
            let r = [odds, -odds].map(sigmoid);
            let g = [x - w[0], w[1] - x].map(|distance| distance / self.noise_variance);
            for k in 0..2 {
                full[k] += count * r[k] / self.noise_variance;
                lost[k] += count * r[0] * r[1] * g[k] * g[k];
            }
            cross += count * r[0] * r[1] * g[0] * g[1];
        }
        let seen = (full[0] - lost[0]) * (full[1] - lost[1]) - cross * cross;
        let distinct = (w[0] - w[1]).abs() > DISTINCT * self.noise_variance.sqrt();
        (distinct && seen > 0.0).then(|| LN_2 + (full[0] * full[1] / seen).ln() / 2.0)
    }
}

/// The log density of a centred Gaussian.
pub(crate) fn log_normal(x: f64, variance: f64) -> f64 {
    -(LN_TAU + variance.ln() + x * x / variance) / 2.0
}

/// The heavier mean first: what is left of a pair when the labels may be swapped.
pub fn sorted([boys, girls]: Pair) -> Pair {
    [boys.max(girls), boys.min(girls)]
}
