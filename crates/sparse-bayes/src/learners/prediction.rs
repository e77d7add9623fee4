//! What a model says about a new row.

use crate::numerics::sigmoid;

/// The Gaussian predictive distribution (eq. 6) at one row of a design.
///
/// For classes it is that of the logit, and there is no noise.
#[derive(Debug, Clone, Copy, PartialEq)]
#[non_exhaustive]
pub struct Prediction {
    /// `φᵀμ`
    pub mean: f64,
    /// `φᵀΣφ`: the variance of the noise-free function.
    pub function_variance: f64,
    /// `σ² + φᵀΣφ`: the variance of a new target.
    pub variance: f64,
}

impl Prediction {
    /// For classes, the probability of `true`, drawn towards ½ by the logit's uncertainty (MacKay).
    pub fn probability(&self) -> f64 {
        sigmoid(self.mean / (1.0 + std::f64::consts::FRAC_PI_8 * self.function_variance).sqrt())
    }
}
