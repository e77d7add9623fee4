//! The half of a variational sweep that depends on the kind of target.

use std::sync::Arc;

use nalgebra::{DMatrix, DMatrixView};

use super::Hyperprior;
use crate::learners::design::Design;
use crate::learners::rvm::logistic::weighted_gaussian;
use crate::learners::sbl::problem::Problem;
use crate::numerics::{Gaussian, LN_TAU, add_scaled, dot, log_sigmoid};

#[derive(Debug, Clone)]
pub enum Likelihood {
    Regression {
        problem: Problem,
        /// `ΦᵀΦ`
        gram: Arc<DMatrix<f64>>,
        /// `1/E[1/σ²]`
        noise_variance: f64,
        /// `None` if the noise is given.
        hyperprior: Option<Hyperprior>,
    },
    /// Jaakkola and Jordan's bound on the logistic function, which touches it at `±ξ`.
    Classification { signs: Vec<f64>, phi: Arc<DMatrix<f64>>, xi: Vec<f64> },
}

impl Likelihood {
    /// `q(w)` for the weights of `columns`, whose prior precisions have the means `1/γ`.
    pub fn posterior(&self, design: &Design, columns: &[usize], gamma: &[f64]) -> Gaussian {
        match self {
            Self::Regression { problem, gram, noise_variance, .. } => {
                problem.posterior(columns, gamma, *noise_variance, |i, j| gram[(i, j)], false)
            }
            Self::Classification { signs, xi, .. } => {
                let ratio =
                    |&xi: &f64| if xi > 0.0 { (xi / 2.0).tanh() / (2.0 * xi) } else { 0.25 };
                let curvature: Vec<f64> = xi.iter().map(ratio).collect();
                let phi: Vec<&[f64]> = columns.iter().map(|&j| design.unit(j)).collect();
                let h: Vec<f64> = phi.iter().map(|unit| dot(unit, signs) / 2.0).collect();
                weighted_gaussian(&phi, &curvature, gamma, &h)
            }
        }
    }

    /// Fits the noise or `ξ` to `q(w)`, and returns the data's part of the bound.
    ///
    /// `fitted` is `Φμ`, and `determined` is `Σρᵢ`.
    pub fn update(&mut self, posterior: &Gaussian, mut fitted: Vec<f64>, determined: f64) -> f64 {
        match self {
            Self::Regression { problem, noise_variance, hyperprior, .. } => {
                add_scaled(&mut fitted, -1.0, &problem.targets);
                let squares = dot(&fitted, &fitted) + *noise_variance * determined;
                let count = fitted.len() as f64;
                let Some(hyperprior) = hyperprior else {
                    return -(count * (LN_TAU + noise_variance.ln()) + squares / *noise_variance)
                        / 2.0;
                };
                *noise_variance = hyperprior.variance(count, squares);
                hyperprior.log_marginal(count, squares)
            }
            Self::Classification { signs, phi, xi } => {
                let variances = posterior.covariance.variances_along(DMatrixView::from(&**phi));
                *xi = fitted.iter().zip(variances).map(|(f, v)| (f * f + v).sqrt()).collect();
                let touching: f64 = xi.iter().map(|&xi| log_sigmoid(xi) - xi / 2.0).sum();
                touching + dot(signs, &fitted) / 2.0
            }
        }
    }
}
