//! The evidence as a function of one variance, with all others held fixed.

use super::prior::Prior;
use crate::numerics::{argmax, falling_cubic_roots, log_ratio, quadratic_roots};

/// What the data say about one weight once the other weights have had their say.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Coordinate {
    /// `φᵀB⁻¹φ`: how much of the column the others leave unexplained.
    pub s: f64,
    /// `φᵀB⁻¹t`: how well it agrees with their residual.
    pub q: f64,
}

impl Coordinate {
    /// The terms of eq. 18 that depend on this `γ`.
    pub fn log_evidence(self, prior: Prior, gamma: f64) -> f64 {
        let x = gamma * self.s;
        (self.q * self.mean(gamma) - x.ln_1p()) / 2.0 + prior.log_bound_mass(gamma)
    }

    /// The rise in eq. 18 as `γ` moves, free of the cancellation in a difference of evidences.
    pub fn gain(self, prior: Prior, from: f64, to: f64) -> f64 {
        self.marginal_gain(from, to) + prior.mass_gain(from, to)
    }

    /// The part of [`gain`](Self::gain) that is not the hyperprior's.
    pub fn marginal_gain(self, from: f64, to: f64) -> f64 {
        let Self { s, q } = self;
        let (before, after) = (1.0 + from * s, 1.0 + to * s);
        (q / before * (q / after) * (to - from) - log_ratio(before, after, (to - from) * s)) / 2.0
    }

    /// The derivative of eq. 18 in `log γ`, for `γ > 0`.
    pub fn log_slope(self, prior: Prior, gamma: f64) -> f64 {
        let Self { s, q } = self;
        let shrink = 1.0 / (1.0 + gamma * s);
        gamma * shrink * (q * q * shrink - s) / 2.0 + prior.b() / gamma - prior.a()
    }

    /// The posterior mean of the weight.
    pub fn mean(self, gamma: f64) -> f64 {
        self.q * self.variance(gamma)
    }

    /// The posterior variance of the weight.
    pub fn variance(self, gamma: f64) -> f64 {
        gamma / (1.0 + gamma * self.s)
    }

    /// How far the data rather than the prior determine the weight, from 0 to 1.
    pub fn determined(self, gamma: f64) -> f64 {
        self.s * self.variance(gamma)
    }

    /// One step of EM: the tight γ for the posterior's mean square.
    pub fn em_update(self, prior: Prior, gamma: f64) -> f64 {
        (self.mean(gamma).powi(2) + self.variance(gamma) + 2.0 * prior.b())
            / (1.0 + 2.0 * prior.a())
    }

    /// One step of MacKay's fixed point. Where that is 0/0, as at `γ = a = b = 0`, γ stays.
    pub fn mackay_update(self, prior: Prior, gamma: f64) -> f64 {
        let next = (self.mean(gamma).powi(2) + 2.0 * prior.b())
            / (self.determined(gamma) + 2.0 * prior.a());
        if next.is_nan() { gamma } else { next }
    }

    /// The exact pruning test: at `a = b = 0` the best `γ` is positive only if `q² > s`.
    pub fn survives(self) -> bool {
        self.q * self.q > self.s
    }

    /// The `γ` with the largest evidence: 0 if that is unbounded, ∞ if it rises for ever.
    pub fn best_gamma(self, prior: Prior) -> f64 {
        let [low, high] = self.peaks(prior);
        if low == high {
            return low;
        }
        argmax([low, high], |&gamma| self.log_evidence(prior, gamma)).unwrap_or(low)
    }

    /// The lowest and the highest local maximum in `γ`. There are at most two.
    pub fn peaks(self, prior: Prior) -> [f64; 2] {
        let Self { s, q } = self;
        let (a, b) = (prior.a(), prior.b());
        if s <= 0.0 {
            return [if b == 0.0 { 0.0 } else { b / a }; 2];
        }
        // In x = γs the stationary points solve c₃x³ + c₂x² + c₁x + c₀ = 0, which has no units.
        let (fit, beta) = (q * q / s, b * s);
        let c3 = -(1.0 + 2.0 * a);
        let c2 = (q * q - s) / s + 2.0 * beta - 4.0 * a;
        let (c1, c0) = (4.0 * beta - 2.0 * a, 2.0 * beta);
        if b == 0.0 {
            let high =
                if a == 0.0 { c2 } else { quadratic_roots(c3, c2, c1).map_or(0.0, |x| x[1]) };
            let high = high.max(0.0) / s;
            return [if a == 0.0 { high } else { 0.0 }, high];
        }
        let (lo, hi) = (0.5 * beta / prior.k(), (fit + 1.0 + 2.0 * beta) / prior.k().min(0.5));
        falling_cubic_roots([c3, c2, c1, c0], lo, hi).map(|x| x / s)
    }
}
