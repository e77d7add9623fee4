//! The evidence and the posterior mean for three weights whose columns are independent.

mod optimum;
#[cfg(test)]
mod tests;

use nalgebra::{Matrix3, Vector3};

pub use self::optimum::Best;
use crate::numerics::LN_TAU;
use sparse_bayes::Prior;
use sparse_bayes::unstable::Coordinate;

/// The likelihood `t ~ Normal(Φw, σ²I)` (eq. 3), as a Gaussian in `w`.
#[derive(Debug, Clone, PartialEq)]
pub struct ThreeWeights {
    /// The least-squares weights.
    pub centre: Vector3<f64>,
    /// `σ²(ΦᵀΦ)⁻¹`
    pub covariance: Matrix3<f64>,
    /// The log of the likelihood's integral over `w`, less `(3/2) log 2π`.
    log_scale: f64,
}

impl ThreeWeights {
    /// For checked values, and columns that are far from dependent.
    pub fn new(phi: &[[f64; 3]], t: &[f64], noise_variance: f64) -> Self {
        let rows = || phi.iter().map(|&row| Vector3::from(row)).zip(t);
        let gram: Matrix3<f64> = rows().map(|(row, _)| row * row.transpose()).sum();
        let centre = inverse(gram) * rows().map(|(row, &t)| row * t).sum::<Vector3<f64>>();
        let covariance = inverse(gram) * noise_variance;
        let misfit: f64 = rows().map(|(row, t)| (t - row.dot(&centre)).powi(2)).sum();
        let log_normaliser = t.len() as f64 * (LN_TAU + noise_variance.ln());
        let log_scale =
            (determinant(&covariance).ln() - log_normaliser - misfit / noise_variance) / 2.0;
        Self { centre, covariance, log_scale }
    }

    /// The log evidence `L(γ)` of eq. 18.
    pub fn log_evidence(&self, prior: Prior, gamma: [f64; 3]) -> f64 {
        self.log_scale + self.score(prior, gamma)
    }

    /// The part of eq. 18 that depends on `γ`, which a vast misfit in the rest would drown.
    fn score(&self, prior: Prior, gamma: [f64; 3]) -> f64 {
        let spread = self.spread(gamma);
        let distance = self.centre.dot(&(inverse(spread) * self.centre));
        let log_mass: f64 = gamma.iter().map(|&gamma| prior.log_bound_mass(gamma)).sum();
        log_mass - (determinant(&spread).ln() + distance) / 2.0
    }

    /// Exactly 0 where `γ` is 0.
    pub fn posterior_mean(&self, gamma: [f64; 3]) -> [f64; 3] {
        [0, 1, 2].map(|i| self.coordinate(i, gamma).mean(gamma[i]) + 0.0)
    }

    /// Weight `i`'s view of the data, given the other two variances.
    fn coordinate(&self, i: usize, mut gamma: [f64; 3]) -> Coordinate {
        gamma[i] = 0.0;
        let precision = inverse(self.spread(gamma));
        Coordinate { s: precision[(i, i)], q: precision.column(i).dot(&self.centre) }
    }

    /// The covariance of the least-squares weights, if the true ones are drawn with variances `gamma`.
    fn spread(&self, gamma: [f64; 3]) -> Matrix3<f64> {
        self.covariance + Matrix3::from_diagonal(&gamma.into())
    }
}

/// As a triple product, which spares the page the general LU decomposition.
fn determinant(matrix: &Matrix3<f64>) -> f64 {
    matrix.column(0).cross(&matrix.column(1)).dot(&matrix.column(2))
}

/// Of a symmetric, positive definite matrix.
fn inverse(matrix: Matrix3<f64>) -> Matrix3<f64> {
    let cofactors = |i: usize| matrix.column((i + 1) % 3).cross(&matrix.column((i + 2) % 3));
    Matrix3::from_columns(&[0, 1, 2].map(cofactors)) / determinant(&matrix)
}
