//! The evidence under the sparse prior itself, `Z ∝ ∬ exp L(γ) d log γ₁ d log γ₂`.

use sparse_bayes::Prior;

use super::TwoWeights;
use crate::models::scale_mixture::{self, Node};
use crate::numerics::{bells, dot};

impl TwoWeights {
    /// The log of `Z = ∫ p(t|w) p(w) dw`, to about ten digits.
    ///
    /// It is `+∞` if `b = 0`, where the prior's arms hold infinite mass, and if `a = 0` and a
    /// column is zero, where its tails do.
    pub fn log_true_evidence(&self, prior: Prior) -> f64 {
        if prior.b() == 0.0 || (prior.a() == 0.0 && self.gram.norm.contains(&0.0)) {
            return f64::INFINITY;
        }
        let [firsts, seconds] = self.all_nodes(prior);
        // A log-sum-exp. The determinant enters by a square root, to save a logarithm.
        let count = firsts.len() * seconds.len();
        let (mut exponents, mut factors) = (Vec::with_capacity(count), Vec::with_capacity(count));
        let mut largest = f64::NEG_INFINITY;
        for &(x, log_weight_x) in &firsts {
            for &(y, log_weight_y) in &seconds {
                let (determinant, misfit) = self.gram.determinant_and_misfit([x, y]);
                let exponent = log_weight_x + log_weight_y - misfit / 2.0;
                if determinant.is_finite() && exponent.is_finite() {
                    largest = if exponent > largest { exponent } else { largest };
                    exponents.push(exponent);
                    factors.push(determinant.sqrt().recip());
                }
            }
        }
        exponents.iter_mut().for_each(|exponent| *exponent = largest - *exponent);
        bells(&mut exponents, 1.0);
        let sum = dot(&exponents, &factors);
        2.0 * scale_mixture::log_mixture_factor(prior) + self.log_normaliser + largest + sum.ln()
    }

    pub(super) fn all_nodes(&self, prior: Prior) -> [Vec<Node>; 2] {
        let peaks =
            if scale_mixture::is_narrow(prior) { self.local_maxima(prior) } else { Vec::new() };
        [0, 1].map(|i| self.nodes(prior, i, &peaks))
    }

    fn nodes(&self, prior: Prior, i: usize, peaks: &[[f64; 2]]) -> Vec<Node> {
        let a = prior.a();
        if self.gram.norm[i] == 0.0 {
            // No data on this weight: its integral is Γ(a)/bᵃ.
            return vec![(0.0, libm::lgamma(a) - a * prior.b().ln())];
        }
        let peaks: Vec<f64> = peaks.iter().map(|gamma| gamma[i]).collect();
        // Parallel columns have a crease along γ₁ ∝ γ₂ that never ends.
        scale_mixture::nodes(prior, self.largest_gamma(prior, i), &peaks, self.gram.area > 0.0)
    }
}
