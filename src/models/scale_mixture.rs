//! Quadrature over one variance.
//!
//! The prior is a mixture of its own bounds over `log γ`. Integrands in `log γ` are smooth and
//! decay fast, so the trapezoid rule converges geometrically.

use sparse_bayes::Prior;

use crate::numerics::LN_TAU;

/// Terms this many nats below the peak cannot reach the eleventh digit.
const NEGLIGIBLE: f64 = 30.0;
/// Nodes on each side of a narrow peak: about 24 of its standard deviations.
const NARROW_REACH: i64 = 40;

/// In log γ: how far beyond the last feature the nodes begin to spread out, and how gradually.
const KNEE: f64 = 4.0;
const SPREAD: f64 = 2.0;

/// A value of γ, and the log of its quadrature weight times the bound's mass.
pub type Node = (f64, f64);

/// `log(kᵏ e⁻ᵏ / Γ(k))`: the prior is this factor times the integral of its bounds over `log γ`.
pub fn log_mixture_factor(prior: Prior) -> f64 {
    /// From here on Stirling's series is more exact than the cancelling direct form.
    const STIRLING_FROM: f64 = 1e3;
    let k = prior.k();
    if k < STIRLING_FROM {
        k * k.ln() - k - libm::lgamma(k)
    } else {
        (k.ln() - LN_TAU) / 2.0 - 1.0 / (12.0 * k)
    }
}

/// Whether the integrand is a few narrow peaks, so that only those need a visit.
pub fn is_narrow(prior: Prior) -> bool {
    prior.k() > 50.0
}

/// For `b > 0` and an integrand that only falls beyond `largest`. A narrow one needs its `peaks`.
/// If it `ends_plainly`, in a bare power of γ, a few nodes serve for all of its long tail.
pub fn nodes(prior: Prior, largest: f64, peaks: &[f64], ends_plainly: bool) -> Vec<Node> {
    let k = prior.k();
    // Peaks are about 1/√k wide in log γ.
    let step = 0.6 / (k + 4.0).sqrt();
    let index = |log_gamma: f64| (log_gamma / step).round() as i64;
    let log_largest = largest.min(f64::MAX).ln();
    let knee = if ends_plainly && !is_narrow(prior) { log_largest + KNEE } else { f64::INFINITY };
    let mut indices: Vec<i64> = if is_narrow(prior) {
        let centres = peaks.iter().map(|gamma| index(gamma.ln()));
        centres.flat_map(|centre| centre - NARROW_REACH..=centre + NARROW_REACH).collect()
    } else {
        // The integrand dies like exp(−b/γ) on the left and like γ⁻ᵏ on the right.
        let from = prior.tight_gamma(0.0).ln() - (2.0 + 2.0 * NEGLIGIBLE / k).ln();
        let tail = NEGLIGIBLE / k;
        let to = (log_largest + tail).min(knee + SPREAD * (tail / SPREAD).ln_1p());
        (index(from.max(f64::MIN_POSITIVE.ln()))..=index(to)).collect()
    };
    indices.sort_unstable();
    indices.dedup();
    let node = |index: i64| {
        // An analytic change of variable, which keeps the rule's convergence.
        let even = index as f64 * step;
        let stretch = ((even - knee) / SPREAD).exp();
        let gamma = (even + SPREAD * stretch).exp();
        (gamma, prior.log_bound_mass(gamma) + (step * (1.0 + stretch)).ln())
    };
    indices.into_iter().map(node).collect()
}
