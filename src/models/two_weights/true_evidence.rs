//! The evidence under the sparse prior itself, by quadrature.
//!
//! The prior is a scale mixture of its own bounds, so `Z ∝ ∬ exp L(γ) d log γ₁ d log γ₂`.
//! That integrand is smooth and decays fast, so the trapezoid rule converges geometrically.

use super::TwoWeights;
use crate::models::prior::Prior;

/// Terms this many nats below the peak cannot reach the eleventh digit.
const NEGLIGIBLE: f64 = 30.0;
/// Above this exponent k the integrand is a few narrow peaks, and only those are visited.
const NARROW_FROM: f64 = 50.0;
/// Nodes on each side of a narrow peak: about 24 of its standard deviations.
const NARROW_REACH: i64 = 40;

/// A value of γ, and the log of its quadrature weight times the bound's mass.
type Node = (f64, f64);

impl TwoWeights {
    /// The log of `Z = ∫ p(t|w) p(w) dw`, to about ten digits.
    ///
    /// It is `+∞` if `b = 0`, where the prior's spines hold infinite mass, and if `a = 0` and a
    /// column is zero, where its tails do.
    pub fn log_true_evidence(&self, prior: Prior) -> f64 {
        if prior.b() == 0.0 || (prior.a() == 0.0 && self.gram.norm.contains(&0.0)) {
            return f64::INFINITY;
        }
        let peaks = if prior.k() > NARROW_FROM { self.local_maxima(prior) } else { Vec::new() };
        let [firsts, seconds] = [0, 1].map(|i| self.nodes(prior, i, &peaks));
        // A running log-sum-exp. The determinant enters by a square root, to save a logarithm.
        let (mut largest, mut sum) = (f64::NEG_INFINITY, 0.0);
        for &(x, log_weight_x) in &firsts {
            for &(y, log_weight_y) in &seconds {
                let (determinant, misfit) = self.gram.determinant_and_misfit([x, y]);
                let exponent = log_weight_x + log_weight_y - misfit / 2.0;
                if exponent > largest {
                    sum *= (largest - exponent).exp();
                    largest = exponent;
                }
                if determinant.is_finite() && misfit.is_finite() {
                    sum += (exponent - largest).exp() / determinant.sqrt();
                }
            }
        }
        2.0 * prior.log_mixture_factor() + self.log_normaliser + largest + sum.ln()
    }

    fn nodes(&self, prior: Prior, i: usize, peaks: &[[f64; 2]]) -> Vec<Node> {
        let (a, k) = (prior.a(), prior.k());
        if self.gram.norm[i] == 0.0 {
            // No data on this weight: its integral is Γ(a)/bᵃ.
            return vec![(0.0, libm::lgamma(a) - a * prior.b().ln())];
        }
        // Peaks are about 1/√k wide in log γ.
        let step = 0.6 / (k + 4.0).sqrt();
        let index = |log_gamma: f64| (log_gamma / step).round() as i64;
        let mut indices: Vec<i64> = if k > NARROW_FROM {
            let centres = peaks.iter().map(|gamma| index(gamma[i].ln()));
            centres.flat_map(|centre| centre - NARROW_REACH..=centre + NARROW_REACH).collect()
        } else {
            // The integrand dies like exp(−b/γ) on the left and like γ⁻ᵏ on the right.
            let from = prior.tight_gamma(0.0).ln() - (2.0 + 2.0 * NEGLIGIBLE / k).ln();
            let to = self.largest_gamma(prior, i).min(f64::MAX).ln() + NEGLIGIBLE / k;
            (index(from.max(f64::MIN_POSITIVE.ln()))..=index(to)).collect()
        };
        indices.sort_unstable();
        indices.dedup();
        let node = |index: i64| {
            let gamma = (index as f64 * step).exp();
            (gamma, prior.log_bound_mass(gamma) + step.ln())
        };
        indices.into_iter().map(node).collect()
    }
}
