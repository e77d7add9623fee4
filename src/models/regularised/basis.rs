//! The functions that a fit is made of.

use serde::{Deserialize, Serialize};

use crate::numerics::dot;
use sparse_bayes::unstable::gaussian;

/// `h` in `f(x) = w₀ + h(x)ᵀw`.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub enum Basis {
    /// `h(x) = x`
    Line,
    /// `exp(−(x − centre)²/r²)`
    Bumps {
        /// One for each weight.
        centres: Vec<f64>,
        /// `r`
        width: f64,
    },
}

impl Basis {
    /// `[1, h(x)]`
    pub fn row(&self, x: f64) -> Vec<f64> {
        match self {
            Self::Line => vec![1.0, x],
            Self::Bumps { centres, width } => {
                let bumps = centres.iter().map(|&centre| gaussian(&[x], &[centre], *width));
                [1.0].into_iter().chain(bumps).collect()
            }
        }
    }

    /// `f(x)`
    pub fn value(&self, theta: &[f64], x: f64) -> f64 {
        dot(&self.row(x), theta)
    }

    /// The number of weights, the intercept included.
    pub(crate) fn size(&self) -> usize {
        match self {
            Self::Line => 2,
            Self::Bumps { centres, .. } => centres.len() + 1,
        }
    }
}
