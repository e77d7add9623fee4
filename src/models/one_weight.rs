//! Rival estimates of one weight from one observation `t = w + noise`, with noise variance 1.

use super::scale_mixture;
use crate::numerics::{argmax, falling_cubic_roots};
use sparse_bayes::Prior;
use sparse_bayes::unstable::Coordinate;

/// Components lighter than this share of the heaviest cannot reach the tenth digit.
const NEGLIGIBLE: f64 = 1e-13;

/// One Gaussian of a posterior, and its share of the whole.
#[derive(Debug, Clone, Copy)]
pub struct Component {
    pub share: f64,
    pub mean: f64,
    pub variance: f64,
}

/// The posterior under the best bound: sparse Bayesian learning.
pub fn plug_in(prior: Prior, t: f64) -> Component {
    let data = Coordinate { s: 1.0, q: t };
    let gamma = data.best_gamma(prior);
    Component { share: 1.0, mean: data.mean(gamma), variance: data.variance(gamma) }
}

/// The lasso with the threshold that sparse Bayesian learning has at `a = b = 0`.
pub fn lasso(t: f64) -> f64 {
    (t.abs() - 1.0).max(0.0).copysign(t) + 0.0
}

/// Ridge regression with a prior variance of 1.
pub fn ridge(t: f64) -> f64 {
    t / 2.0
}

/// The posterior's highest point. At `b = 0` that is the prior's infinite spike.
pub fn posterior_mode(prior: Prior, t: f64) -> f64 {
    let (size, b, k) = (t.abs(), prior.b(), prior.k());
    if b == 0.0 || size == 0.0 {
        return 0.0;
    }
    // (t − w)(w² + 2b) = 2kw, whose roots lie between the ridge estimate for γ = b/k and t.
    let cubic = [-1.0, size, -2.0 * (b + k), 2.0 * b * size];
    let peaks = falling_cubic_roots(cubic, 0.5 * size * b / (b + k), size);
    argmax(peaks, |&w| prior.log_density(w) - (size - w).powi(2) / 2.0).unwrap_or(0.0).copysign(t)
}

/// The exact posterior as a mixture of Gaussians, or `None` at `b = 0`, where its mass is infinite.
pub fn exact_posterior(prior: Prior, t: f64) -> Option<Vec<Component>> {
    if prior.b() == 0.0 {
        return None;
    }
    let data = Coordinate { s: 1.0, q: t };
    let nodes =
        scale_mixture::nodes(prior, t * t + 1.0 + 2.0 * prior.b(), &data.peaks(prior), true);
    let exponent = |(gamma, log_weight): (f64, f64)| log_weight - t * t / (2.0 * (1.0 + gamma));
    let largest = nodes.iter().copied().map(exponent).fold(f64::NEG_INFINITY, f64::max);
    let component = |node @ (gamma, _): (f64, f64)| Component {
        share: (exponent(node) - largest).exp() / (1.0 + gamma).sqrt(),
        mean: data.mean(gamma),
        variance: data.variance(gamma),
    };
    let mut mixture: Vec<Component> = nodes.into_iter().map(component).collect();
    let total: f64 = mixture.iter().map(|part| part.share).sum();
    mixture.retain(|part| part.share > NEGLIGIBLE * total);
    mixture.iter_mut().for_each(|part| part.share /= total);
    Some(mixture)
}

pub fn mean(posterior: &[Component]) -> f64 {
    posterior.iter().map(|part| part.share * part.mean).sum()
}

/// The standard deviation of [`predictive`].
pub fn predictive_sd(posterior: &[Component], phi: f64) -> f64 {
    let centre = mean(posterior);
    let variance: f64 = posterior
        .iter()
        .map(|part| part.share * (part.variance + (part.mean - centre).powi(2)))
        .sum();
    (1.0 + phi * phi * variance).sqrt()
}

/// The density of a new target `t* = φ* w + noise` (eq. 2, or eq. 6 for the plug-in posterior).
pub fn predictive(posterior: &[Component], phi: f64, target: f64) -> f64 {
    let density = |part: &Component| {
        let variance = 1.0 + phi * phi * part.variance;
        part.share * (-(target - phi * part.mean).powi(2) / (2.0 * variance)).exp()
            / (std::f64::consts::TAU * variance).sqrt()
    };
    posterior.iter().map(density).sum()
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::numerics::linspace;
    use crate::strategies::{decades, seeded, zero_or_decades};

    proptest! {
        #![proptest_config(seeded(60))]

        #[test]
        fn the_mixture_agrees_with_quadrature_over_the_weight(a in zero_or_decades(-3, 2), b in decades(-2, 1), t in -6.0..6.0_f64) {
            let prior = Prior::unchecked(a, b);
            let joint = |w: f64| prior.log_density(w) - prior.f(0.0) - (t - w) * (t - w) / 2.0;
            let integral = |f: &dyn Fn(f64) -> f64| linspace(-16.0, 16.0, 12_801).map(|w| f(w) * joint(w).exp()).sum::<f64>();
            let (exact, mass) = (exact_posterior(prior, t).unwrap(), integral(&|_| 1.0));
            prop_assert!((mean(&exact) - integral(&|w| w) / mass).abs() < 1e-8);
            let new_target = integral(&|w| (-(1.0 - 3.0 * w).powi(2) / 2.0).exp() / std::f64::consts::TAU.sqrt());
            prop_assert!((predictive(&exact, 3.0, 1.0) - new_target / mass).abs() < 1e-8);
            let top = joint(posterior_mode(prior, t));
            prop_assert!(linspace(-6.0, 6.0, 2401).all(|w| joint(w) <= top + 1e-9));
        }
    }
}
