//! Modes of the posterior over the variances, which depend on how they are written (eq. 9).

use sparse_bayes::Prior;

use super::{Optimum, TwoWeights};

/// Stands in for `b = 0` when a negative exponent already keeps γ away from zero.
const VANISHING_B: f64 = 1e-40;

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Parametrisation {
    Variance,
    LogVariance,
    Precision,
}

impl Parametrisation {
    /// The prior whose evidence is this posterior density: each Jacobian shifts `a`.
    pub fn tilt(self, prior: Prior) -> Prior {
        let shift = match self {
            Self::Variance => 1.0,
            Self::LogVariance => 0.0,
            Self::Precision => -1.0,
        };
        let a = prior.a() + shift;
        Prior::unchecked(a, if a < 0.0 { prior.b().max(VANISHING_B) } else { prior.b() })
    }
}

impl TwoWeights {
    /// The joint mode, as variances: 0 or ∞ where the density grows without limit that way.
    pub(crate) fn mode(&self, prior: Prior, parametrisation: Parametrisation) -> [f64; 2] {
        let tilted = parametrisation.tilt(prior);
        if self.tail_decay(tilted) <= 0.0 || (tilted.a() < 0.0 && self.gram.norm.contains(&0.0)) {
            return [f64::INFINITY; 2];
        }
        match self.optimum(tilted) {
            Optimum::Unique { gamma, .. }
            | Optimum::Tied { gammas: [gamma, _], .. }
            | Optimum::AtInfinity { gamma, .. } => gamma,
            Optimum::Unbounded => [0.0; 2],
        }
    }
}
