//! The evidence and the posterior for two weights, in closed form.

pub mod exact_posterior;
mod gram;
pub mod modes;
mod optimum;
pub mod path;
pub mod race;
#[cfg(test)]
mod tests;
mod true_evidence;

use self::gram::Gram;
pub use self::optimum::Optimum;
use crate::numerics::LN_TAU;
use sparse_bayes::unstable::Coordinate;
use sparse_bayes::unstable::{check, positive};
use sparse_bayes::{Error, Prior};

/// The most observations accepted, since the exact Gram determinants cost N³.
pub const MAX_ROWS: usize = 100;

/// The likelihood `t ~ Normal(Φw, σ²I)` (eq. 3) of two weights.
///
/// Every method allows `γ = 0` and a design of any rank.
///
/// ```
/// use sparse_bayes::Prior;
/// use sparsity_lab::TwoWeights;
///
/// let data = TwoWeights::new(&[[1.0, 0.7], [0.0, 0.7]], &[5.0, 0.7], 1.0)?;
/// let best = data.optimum(Prior::new(0.0, 0.0)?);
/// assert_eq!(best.gamma(), Some([24.0, 0.0]));
/// # Ok::<(), sparse_bayes::Error>(())
/// ```
#[derive(Debug, Clone, PartialEq)]
pub struct TwoWeights {
    gram: Gram,
    /// `−(N/2) log 2πσ²`
    log_normaliser: f64,
}

/// The Gaussian posterior over the two weights for one choice of `γ`.
#[derive(Debug, Clone, Copy, PartialEq)]
#[non_exhaustive]
pub struct Posterior {
    /// Exactly 0 where `γ` is 0.
    pub mean: [f64; 2],
    /// The 2×2 covariance matrix.
    pub covariance: [[f64; 2]; 2],
}

impl TwoWeights {
    /// A problem with one row of `phi` for each target in `t`.
    ///
    /// # Errors
    /// If the lengths differ, there are no rows or more than 100, a value is not finite, or
    /// `noise_variance` is not positive.
    pub fn new(phi: &[[f64; 2]], t: &[f64], noise_variance: f64) -> Result<Self, Error> {
        if phi.len() != t.len() || !(1..=MAX_ROWS).contains(&t.len()) {
            return Err(Error::Shape(format!(
                "phi and t must have the same number of rows, from 1 to {MAX_ROWS}, got {} and {}",
                phi.len(),
                t.len()
            )));
        }
        for (name, values) in [("phi", phi.as_flattened()), ("t", t)] {
            values.iter().try_for_each(|&value| check(name, value, true, "finite").map(drop))?;
        }
        let problem = Self::checked(phi, t, positive("noise_variance", noise_variance)?);
        let size = problem.gram.size();
        check("the largest product of phi and t over the noise", size, true, "finite")?;
        Ok(problem)
    }

    /// For values that the controls have checked already.
    pub(crate) fn checked(phi: &[[f64; 2]], t: &[f64], noise_variance: f64) -> Self {
        Self {
            gram: Gram::new(phi, t, noise_variance),
            log_normaliser: -(t.len() as f64) * (LN_TAU + noise_variance.ln()) / 2.0,
        }
    }

    /// The log evidence `L(γ)` of eq. 18, with its constant `−(N/2) log 2π`.
    ///
    /// Where a `γ` is 0 this is `−∞` if `b > 0`, and `+∞` if `b = 0 < a`.
    pub fn log_evidence(&self, prior: Prior, gamma: [f64; 2]) -> f64 {
        self.log_marginal(gamma) + prior.log_bound_mass(gamma[0]) + prior.log_bound_mass(gamma[1])
    }

    /// The part of eq. 18 that does not depend on `a` and `b`.
    pub(crate) fn log_marginal(&self, gamma: [f64; 2]) -> f64 {
        let (determinant, misfit) = self.gram.determinant_and_misfit(gamma);
        self.log_normaliser - (determinant.ln() + misfit) / 2.0
    }

    /// The posterior under the Gaussian prior with variances `gamma`.
    pub fn posterior(&self, gamma: [f64; 2]) -> Posterior {
        let each = self.coordinates(gamma);
        let variance = [0, 1].map(|i| each[i].variance(gamma[i]));
        let (determinant, _) = self.gram.determinant_and_misfit(gamma);
        let cross = -gamma[0] * gamma[1] * self.gram.cross / determinant;
        Posterior {
            mean: [0, 1].map(|i| each[i].mean(gamma[i]) + 0.0),
            covariance: [[variance[0], cross], [cross, variance[1]]],
        }
    }

    /// The determinant of the posterior covariance, which its entries give only with cancellation.
    pub(crate) fn posterior_determinant(&self, gamma: [f64; 2]) -> f64 {
        gamma[0] * gamma[1] / self.gram.determinant_and_misfit(gamma).0
    }

    /// Weight `i`'s view of the data when the other weight has variance `other`.
    pub(crate) fn coordinate(&self, i: usize, other: f64) -> Coordinate {
        let Gram { norm, projection, adjugate_projection, area, .. } = self.gram;
        let scale = 1.0 + other * norm[1 - i];
        Coordinate {
            s: (norm[i] + other * area) / scale,
            q: (projection[i] + other * adjugate_projection[i]) / scale,
        }
    }

    pub(crate) fn coordinates(&self, gamma: [f64; 2]) -> [Coordinate; 2] {
        [self.coordinate(0, gamma[1]), self.coordinate(1, gamma[0])]
    }

    /// `tᵀΣₜ⁻¹t`
    pub(crate) fn misfit(&self, gamma: [f64; 2]) -> f64 {
        self.gram.determinant_and_misfit(gamma).1
    }

    /// The part of `‖t‖²/σ²` that no weights can explain.
    pub(crate) fn least_misfit(&self) -> f64 {
        let Gram { norm, area, volume, target_area, target_norm, .. } = self.gram;
        match norm[0] + norm[1] {
            _ if area > 0.0 => volume / area,
            0.0 => target_norm,
            trace => (target_area[0] + target_area[1]) / trace,
        }
    }

    /// The likelihood as a quadratic in `w`.
    pub(crate) fn likelihood(&self) -> Likelihood {
        let Gram { norm, cross, projection, adjugate_projection, area, .. } = self.gram;
        let trace = norm[0] + norm[1];
        let centre = match trace {
            _ if area > 0.0 => adjugate_projection.map(|x| x / area),
            0.0 => [0.0; 2],
            _ => projection.map(|h| h / trace),
        };
        Likelihood {
            centre,
            precision: [[norm[0], cross], [cross, norm[1]]],
            determinant: area,
            log_peak: self.log_normaliser - self.least_misfit() / 2.0,
        }
    }
}

/// `log p(t|w) = log_peak − ½ (w − centre)ᵀ precision (w − centre)`
#[derive(Debug, Clone, Copy)]
pub struct Likelihood {
    /// The least-squares weights; the shortest ones if there are many.
    pub centre: [f64; 2],
    pub precision: [[f64; 2]; 2],
    /// Of `precision`; exactly 0 for parallel columns.
    pub determinant: f64,
    pub log_peak: f64,
}

impl Likelihood {
    pub fn log_density(&self, w: [f64; 2]) -> f64 {
        let [x, y] = [w[0] - self.centre[0], w[1] - self.centre[1]];
        let [[xx, xy], [_, yy]] = self.precision;
        self.log_peak - (xx * x * x + 2.0 * xy * x * y + yy * y * y).max(0.0) / 2.0
    }
}
