//! The regularised risk `R = κ Σ Δ(yᵢ − f(xᵢ)) + (λ/2)|w|²`, and the posterior `exp(−R)`.
//!
//! The weights `θ = (w₀, w)` begin with an intercept that is never penalised.

mod basis;
mod curvature;
mod evidence;
mod loss;
mod metropolis;
mod quadrature;
mod solver;
mod spline;
#[cfg(test)]
mod tests;

pub use self::basis::Basis;
use self::curvature::Curvature;
pub use self::evidence::{Evidence, Spectrum};
pub use self::loss::Loss;
pub use self::metropolis::{Chain, LineDraws};
pub use self::quadrature::Quadrature;
pub use self::solver::Fit;
pub(crate) use self::solver::Solver;
pub use self::spline::Spline;
use crate::numerics::{LN_TAU, dot};

/// Data, a loss and a penalty. The caller keeps `κ > 0`, `λ ≥ 0` and the data finite.
#[derive(Debug, Clone)]
pub struct Problem {
    /// The rows `[1, h(xᵢ)]` of `X`.
    rows: Vec<Vec<f64>>,
    y: Vec<f64>,
    size: usize,
    loss: Loss,
    kappa: f64,
    lambda: f64,
}

/// The Gaussian with the posterior's curvature at its mode.
#[derive(Debug, Clone)]
pub struct Approximation {
    curvature: Curvature,
    /// With a flat prior of density 1 on the intercept.
    pub log_evidence: f64,
}

impl Approximation {
    /// The standard deviation of `rowᵀθ`.
    pub fn sd_along(&self, row: &[f64]) -> f64 {
        self.curvature.sd_along(row)
    }

    pub(crate) fn covariance(&self, i: usize, j: usize) -> f64 {
        self.curvature.covariance[(i, j)]
    }
}

impl Problem {
    /// The risk of fitting these `[x, y]` points.
    pub fn new(basis: &Basis, points: &[[f64; 2]], loss: Loss, kappa: f64, lambda: f64) -> Self {
        let (rows, y) = points.iter().map(|&[x, y]| (basis.row(x), y)).unzip();
        Self { rows, y, size: basis.size(), loss, kappa, lambda }
    }

    /// `R(θ)`
    pub fn risk(&self, theta: &[f64]) -> f64 {
        let loss: f64 = self.residuals(theta).map(|u| self.loss.value(u)).sum();
        self.kappa * loss + 0.5 * self.lambda * dot(&theta[1..], &theta[1..])
    }

    /// Laplace's approximation at the mode. `None` if the Hessian is singular, as the tube's is.
    pub fn laplace(&self, mode: &[f64]) -> Option<Approximation> {
        let curvature = self.curvature(mode, Loss::firm_curvature, 0.0)?;
        let log_volume = 0.5 * (self.size as f64 * LN_TAU - curvature.log_determinant());
        let log_evidence = self.log_constant() - self.risk(mode) + log_volume;
        Some(Approximation { curvature, log_evidence })
    }

    pub(crate) fn residuals(&self, theta: &[f64]) -> impl Iterator<Item = f64> {
        let fitted = move |row: &[f64]| row.iter().zip(theta).map(|(h, w)| h * w).sum::<f64>();
        self.rows.iter().zip(&self.y).map(move |(row, y)| y - fitted(row))
    }

    /// Whether there are more weights than distinct inputs, so that only `λ` can settle them.
    pub(crate) fn is_underdetermined(&self) -> bool {
        let is_new = |&i: &usize| !self.rows[..i].contains(&self.rows[i]);
        (0..self.rows.len()).filter(is_new).count() < self.size
    }

    /// `log p(y, θ) + R(θ)`: the normalisers of the noise and of the prior.
    fn log_constant(&self) -> f64 {
        0.5 * (self.size - 1) as f64 * (self.lambda.ln() - LN_TAU)
            - self.y.len() as f64 * self.loss.log_normaliser(self.kappa)
    }

    fn penalty(&self, j: usize) -> f64 {
        if j == 0 { 0.0 } else { self.lambda }
    }

    fn column(&self, j: usize) -> Vec<f64> {
        self.rows.iter().map(|row| row[j]).collect()
    }

    /// `H(θ) + damping·I`, where `bend` is the loss's second derivative.
    fn curvature(
        &self,
        theta: &[f64],
        bend: fn(Loss, f64) -> f64,
        damping: f64,
    ) -> Option<Curvature> {
        let roots: Vec<f64> =
            self.residuals(theta).map(|u| (self.kappa * bend(self.loss, u)).sqrt()).collect();
        let weighted = |j| self.rows.iter().zip(&roots).map(|(row, root)| row[j] * root).collect();
        let columns: Vec<Vec<f64>> = (0..self.size).map(weighted).collect();
        let ridge = |i, j| if i == j { self.penalty(i) + damping } else { 0.0 };
        Curvature::new(self.size, |i, j| dot(&columns[i], &columns[j]) + ridge(i, j))
    }
}
