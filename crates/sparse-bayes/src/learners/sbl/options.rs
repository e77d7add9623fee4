//! What to learn, and how.

use crate::error::{Error, non_negative, positive};
use crate::learners::prior::Prior;

/// How [`Sbl`](super::Sbl) climbs the objective.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Default, serde::Serialize, serde::Deserialize)]
#[non_exhaustive]
pub enum Method {
    /// Starts with every column and updates all `γ` at once. Never lowers the objective.
    Em,
    /// Like EM, with MacKay's fixed-point update: faster, but with no guarantee of ascent.
    MacKay,
    /// Starts empty and moves the one `γ` that gains most to its best value (Tipping and Faul).
    #[default]
    Sequential,
}

/// The noise variance `σ²`: given, or learned. The default learns it with `c = d = 0`.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Noise {
    pub(crate) given: Option<f64>,
    /// `c` and `d` act on `σ²` exactly as `a` and `b` do on a `γ`.
    pub(crate) prior: Prior,
}

impl Noise {
    /// A known noise variance.
    ///
    /// # Errors
    /// If it is not positive and finite.
    pub fn given(variance: f64) -> Result<Self, Error> {
        Ok(Self { given: Some(positive("noise_variance", variance)?), ..Self::default() })
    }

    /// Learned under a `Gamma(c, d)` prior on `1/σ²` (eq. 20).
    ///
    /// # Errors
    /// If either is negative or not finite.
    pub fn learned(c: f64, d: f64) -> Result<Self, Error> {
        let prior = Prior::unchecked(non_negative("c", c)?, non_negative("d", d)?);
        Ok(Self { given: None, prior })
    }
}

impl Default for Noise {
    fn default() -> Self {
        Self { given: None, prior: Prior::SPARSE }
    }
}

/// The settings of [`Sbl`](super::Sbl). The default is sequential, with `a = b = c = d = 0`.
#[derive(Debug, Clone, PartialEq)]
#[must_use]
pub struct SblOptions {
    pub(super) prior: Prior,
    pub(super) noise: Noise,
    pub(super) method: Method,
    pub(super) step_limit: Option<usize>,
    pub(super) start: Option<Vec<f64>>,
    /// `None` leaves it to the method.
    pub(super) starts_full: Option<bool>,
}

impl Default for SblOptions {
    fn default() -> Self {
        Self {
            prior: Prior::SPARSE,
            noise: Noise::default(),
            method: Method::default(),
            step_limit: None,
            start: None,
            starts_full: None,
        }
    }
}

impl SblOptions {
    /// The prior on every weight.
    pub fn prior(self, prior: Prior) -> Self {
        Self { prior, ..self }
    }

    /// Whether the noise is given or learned.
    pub fn noise(self, noise: Noise) -> Self {
        Self { noise, ..self }
    }

    /// The update rule.
    pub fn method(self, method: Method) -> Self {
        Self { method, ..self }
    }

    /// The most steps to take, in place of a limit that suits the method and the design.
    pub fn step_limit(self, steps: usize) -> Self {
        Self { step_limit: Some(steps), ..self }
    }

    /// Whether to start with every column or with none, whatever the method.
    pub(crate) fn starts_full(self, is_full: bool) -> Self {
        Self { starts_full: Some(is_full), ..self }
    }

    /// The `γ` of every column to start from. Zeros are allowed only if `b = 0`.
    pub fn start(self, gamma: &[f64]) -> Self {
        Self { start: Some(gamma.to_vec()), ..self }
    }
}
