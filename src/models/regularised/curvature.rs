//! The Hessian of a risk, factored.

use nalgebra::{Cholesky, DMatrix, DVector, Dyn};

/// Cholesky's relative error is about this variance inflation `ΣⱼⱼHⱼⱼ` times 1e-16.
const MAX_INFLATION: f64 = 1e9;

/// A positive definite `H`, and its inverse `Σ`.
#[derive(Debug, Clone)]
pub(super) struct Curvature {
    factor: Cholesky<f64, Dyn>,
    pub covariance: DMatrix<f64>,
}

impl Curvature {
    /// From `H(i, j)` with `j ≤ i`. `None` if it is singular, or so nearly that too few digits are left.
    pub fn new(size: usize, entry: impl Fn(usize, usize) -> f64) -> Option<Self> {
        let lower = DMatrix::from_fn(size, size, |i, j| if j <= i { entry(i, j) } else { 0.0 });
        let diagonal = lower.diagonal();
        let factor = lower.cholesky()?;
        let covariance = factor.inverse();
        let is_accurate = (0..size).all(|j| covariance[(j, j)] * diagonal[j] <= MAX_INFLATION);
        is_accurate.then_some(Self { factor, covariance })
    }

    /// `log |H|`
    pub fn log_determinant(&self) -> f64 {
        self.factor.ln_determinant()
    }

    /// `Σx`
    pub fn solve(&self, x: &[f64]) -> Vec<f64> {
        self.factor.solve(&DVector::from_column_slice(x)).data.into()
    }

    /// `√(xᵀΣx)`, as a length, so that it cannot round below zero.
    pub fn sd_along(&self, x: &[f64]) -> f64 {
        let mut whitened = DVector::from_column_slice(x);
        self.factor.l_dirty().solve_lower_triangular_unchecked_mut(&mut whitened);
        whitened.norm()
    }
}
