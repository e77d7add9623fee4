//! The sparse prior on one weight, and the Gaussian bounds whose envelope it is.

use crate::error::{Error, non_negative};
use crate::numerics::{LN_TAU, log_ratio};

/// The prior `p(w) = C (b + w²/2)^−(a + ½)` of eq. 13.
///
/// `C` (eq. 26) makes the bounds touch; it does not normalise. Methods take variances `γ ≥ 0`,
/// and at `γ = 0` return the limit, which may be infinite.
///
/// ```
/// let prior = sparse_bayes::Prior::new(0.5, 0.1)?;
/// let gamma = prior.tight_gamma(2.0);
/// assert!((prior.log_bound(2.0, gamma) - prior.log_density(2.0)).abs() < 1e-12);
/// assert!(prior.log_bound(1.0, gamma) < prior.log_density(1.0));
/// # Ok::<(), sparse_bayes::Error>(())
/// ```
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Prior {
    a: f64,
    b: f64,
}

impl Prior {
    /// `a = b = 0`, the only prior under which weights are pruned. Every bound then has area 1.
    #[doc(hidden)]
    pub const SPARSE: Self = Self::unchecked(0.0, 0.0);

    /// A prior whose tails thin with `a` and whose peak rounds with `b`.
    ///
    /// # Errors
    /// If either is negative or not finite.
    pub fn new(a: f64, b: f64) -> Result<Self, Error> {
        Ok(Self { a: non_negative("a", a)?, b: non_negative("b", b)? })
    }

    /// For values that the caller has checked already.
    #[doc(hidden)]
    pub const fn unchecked(a: f64, b: f64) -> Self {
        Self { a, b }
    }

    /// The shape of the Gamma hyperprior on `1/γ` (eq. 8).
    pub fn a(self) -> f64 {
        self.a
    }

    /// The rate of the Gamma hyperprior on `1/γ` (eq. 8).
    pub fn b(self) -> f64 {
        self.b
    }

    /// The exponent `a + ½`.
    #[doc(hidden)]
    pub fn k(self) -> f64 {
        self.a + 0.5
    }

    /// `log p(w)` (eq. 13): `+∞` at `w = b = 0`.
    pub fn log_density(self, w: f64) -> f64 {
        self.f(w * w)
    }

    /// The log prior as a convex function of `y = w²` (eq. 14).
    pub fn f(self, y: f64) -> f64 {
        -self.k() * (((self.b + y / 2.0) / self.k()).ln() + 1.0) - LN_TAU / 2.0
    }

    /// The slope `λ = −1/(2γ)` of the tangent to [`f`](Self::f) that belongs to `gamma`.
    pub fn slope(gamma: f64) -> f64 {
        -0.5 / gamma
    }

    /// The conjugate `f*(λ)` (eq. 27) at `λ = −1/(2γ)`: minus the tangent's intercept.
    pub fn conjugate(self, gamma: f64) -> f64 {
        match (gamma > 0.0, self.b > 0.0) {
            (true, _) => self.k() * gamma.ln() + LN_TAU / 2.0 + self.b / gamma,
            (false, true) => f64::INFINITY,
            (false, false) => f64::NEG_INFINITY,
        }
    }

    /// Log of the Gaussian lower bound `p̂(w; γ)` (eq. 16).
    pub fn log_bound(self, w: f64, gamma: f64) -> f64 {
        self.tangent(w * w, gamma)
    }

    /// The bound as a line in `y = w²` (eq. 12).
    #[doc(hidden)]
    pub fn tangent(self, y: f64, gamma: f64) -> f64 {
        match (y > 0.0, gamma > 0.0) {
            (true, true) => Self::slope(gamma) * y - self.conjugate(gamma),
            (true, false) => f64::NEG_INFINITY,
            (false, _) => -self.conjugate(gamma),
        }
    }

    /// The variance whose bound touches the prior at `w`: the maximiser in eq. 15.
    pub fn tight_gamma(self, w: f64) -> f64 {
        (self.b + w * w / 2.0) / self.k()
    }

    /// The `y = w²` at which the bound touches (eq. 25), or `None` if it touches nowhere.
    #[doc(hidden)]
    pub fn contact(self, gamma: f64) -> Option<f64> {
        (gamma >= self.tight_gamma(0.0)).then(|| (2.0 * (self.k() * gamma - self.b)).max(0.0))
    }

    /// `log p(w) − log p̂(w; γ)`, free of the cancellation in that difference.
    #[doc(hidden)]
    pub fn gap(self, w: f64, gamma: f64) -> f64 {
        let tight = self.tight_gamma(w);
        if tight == gamma {
            0.0
        } else if tight == 0.0 || gamma == 0.0 {
            f64::INFINITY
        } else {
            let ratio = tight / gamma;
            self.k() * (ratio - 1.0 - ratio.ln()).max(0.0)
        }
    }

    /// Log of the area under the bound, `−b/γ − a log γ`: zero for every `γ` at `a = b = 0`.
    pub fn log_bound_mass(self, gamma: f64) -> f64 {
        if gamma > 0.0 {
            0.0 - self.b / gamma - self.a * gamma.ln()
        } else if self.b > 0.0 {
            f64::NEG_INFINITY
        } else if self.a > 0.0 {
            f64::INFINITY
        } else {
            0.0
        }
    }

    /// The rise in [`log_bound_mass`](Self::log_bound_mass), free of the cancellation at large `a`.
    #[doc(hidden)]
    pub fn mass_gain(self, from: f64, to: f64) -> f64 {
        if from == 0.0 || to == 0.0 || self == Self::SPARSE {
            return self.log_bound_mass(to) - self.log_bound_mass(from);
        }
        self.b / from * ((to - from) / to) - self.a * log_ratio(from, to, to - from)
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::numerics::linspace;
    use crate::strategies::{decades, prior, seeded};

    proptest! {
        #![proptest_config(seeded(2000))]

        #[test]
        fn the_bound_never_exceeds_the_prior(prior in prior(), w in decades(-6, 6), gamma in decades(-12, 12)) {
            let (bound, density) = (prior.log_bound(w, gamma), prior.log_density(w));
            let rounding = 1e-12 * (1.0 + density.abs() + bound.abs());
            prop_assert!(bound <= density + rounding);
            prop_assert!((density - bound - prior.gap(w, gamma)).abs() <= rounding);
        }

        #[test]
        fn the_bound_touches_at_the_tight_gamma(prior in prior(), w in decades(-6, 6)) {
            let (gamma, density) = (prior.tight_gamma(w), prior.log_density(w));
            prop_assert!((prior.log_bound(w, gamma) - density).abs() <= 1e-12 * (1.0 + density.abs()));
            prop_assert!((prior.contact(gamma).unwrap() - w * w).abs() <= 1e-12 * (w * w + prior.b()));
        }
    }

    #[test]
    fn the_area_under_a_bound_is_its_mass_and_can_exceed_one() {
        let prior = Prior::new(1.0, 0.1).unwrap();
        let area: f64 =
            linspace(-5.0, 5.0, 1001).map(|w| 0.01 * prior.log_bound(w, 0.1).exp()).sum();
        assert!((area.ln() - prior.log_bound_mass(0.1)).abs() < 1e-12);
        assert!((area - 3.68).abs() < 0.005);
    }

    #[test]
    fn refusals_name_the_parameter_and_its_value() {
        assert_eq!(
            Prior::new(0.0, -1.0).unwrap_err().to_string(),
            "b must be finite and at least 0, got -1"
        );
        assert!(Prior::new(f64::NAN, 0.0).is_err());
    }
}
