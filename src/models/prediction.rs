//! What a regression model says about a new row.

/// The Gaussian predictive distribution (eq. 6) at one row of a design.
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
