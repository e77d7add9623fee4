//! What a residual costs.

use std::f64::consts::PI;

use fearless_simd::{f64x4, prelude::*};
use serde::{Deserialize, Serialize};

/// Newton's method can land on the rim of a curved stretch, beside a level floor of equal minima.
/// This share of `δ` or `ε` is more than its error there.
const RIM: f64 = 1e-7;

/// `Δ(u)`
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub enum Loss {
    /// `u²`
    Square,
    /// `u²` up to `δ`, and straight beyond.
    Huber {
        /// Above 0.
        delta: f64,
    },
    /// `max(|u| − ε, 0)`
    Tube {
        /// At least 0.
        epsilon: f64,
    },
    /// The tube with each kink rounded over `ε ± βε` (Chu, Keerthi and Ong).
    SoftTube {
        /// Above 0.
        epsilon: f64,
        /// Above 0 and at most 1.
        beta: f64,
    },
}

/// Any loss as a floor, a parabola and a straight line. Without branches, it can take four residuals at once.
#[derive(Clone, Copy)]
pub(super) struct Pieces {
    /// Where the floor ends, and where the parabola does.
    floor: f64,
    bend: f64,
    /// The coefficients, for lengths that are doubled.
    square: f64,
    slope: f64,
}

impl Pieces {
    #[inline(always)]
    pub fn values<S: Simd>(self, u: f64x4<S>) -> f64x4<S> {
        // `x + |x|` is twice `max(x, 0)`, which is slow in WebAssembly.
        let (beyond, straight) = (u.abs() - self.floor, u.abs() - self.bend);
        let (beyond, straight) = (beyond + beyond.abs(), straight + straight.abs());
        let curved = beyond - straight;
        curved * curved * self.square + straight * self.slope
    }
}

impl Loss {
    pub(super) fn pieces(self) -> Pieces {
        let (floor, bend, square, slope) = match self {
            Self::Square => (0.0, f64::MAX, 1.0, 0.0),
            Self::Huber { delta } => (0.0, delta, 1.0, 2.0 * delta),
            Self::Tube { epsilon } => (epsilon, epsilon, 0.0, 1.0),
            Self::SoftTube { epsilon, beta } => {
                let s = beta * epsilon;
                (epsilon - s, epsilon + s, 0.25 / s, 1.0)
            }
        };
        Pieces { floor, bend, square: square / 4.0, slope: slope / 2.0 }
    }

    #[inline]
    pub(crate) fn value(self, u: f64) -> f64 {
        let size = u.abs();
        match self {
            Self::Square => u * u,
            Self::Huber { delta } if size <= delta => u * u,
            Self::Huber { delta } => delta * (2.0 * size - delta),
            Self::Tube { epsilon } if size <= epsilon => 0.0,
            Self::Tube { epsilon } => size - epsilon,
            Self::SoftTube { epsilon, beta } => match (size - epsilon, beta * epsilon) {
                (beyond, s) if beyond <= -s => 0.0,
                (beyond, s) if beyond < s => (beyond + s).powi(2) / (4.0 * s),
                (beyond, _) => beyond,
            },
        }
    }

    /// `Δ′(u)`, taken as 0 on a kink.
    pub(crate) fn slope(self, u: f64) -> f64 {
        let size = match self {
            Self::Square => 2.0 * u.abs(),
            Self::Huber { delta } => 2.0 * u.abs().min(delta),
            Self::Tube { epsilon } => f64::from(u.abs() > epsilon),
            Self::SoftTube { epsilon, beta } => {
                (0.5 + (u.abs() - epsilon) / (2.0 * beta * epsilon)).clamp(0.0, 1.0)
            }
        };
        size.copysign(u)
    }

    /// `Δ″(u)`, taken as 0 on a kink.
    pub(crate) fn curvature(self, u: f64) -> f64 {
        match self {
            Self::Square => 2.0,
            Self::Huber { delta } if u.abs() <= delta => 2.0,
            Self::SoftTube { epsilon, beta } if (u.abs() - epsilon).abs() <= beta * epsilon => {
                0.5 / (beta * epsilon)
            }
            _ => 0.0,
        }
    }

    /// The curvature that survives a nudge either way, so that rounding cannot decide it.
    pub(crate) fn firm_curvature(self, u: f64) -> f64 {
        let nudge = RIM * self.corner().unwrap_or(0.0);
        self.curvature(u - nudge).min(self.curvature(u + nudge))
    }

    /// `δ` or `ε`: where the loss changes its form.
    pub(crate) fn corner(self) -> Option<f64> {
        match self {
            Self::Square => None,
            Self::Huber { delta } => Some(delta),
            Self::Tube { epsilon } | Self::SoftTube { epsilon, .. } => Some(epsilon),
        }
    }

    /// `log ∫ exp(−κΔ(u)) du`
    pub fn log_normaliser(self, kappa: f64) -> f64 {
        let integral = match self {
            Self::Square => (PI / kappa).sqrt(),
            Self::Huber { delta } => {
                (PI / kappa).sqrt() * libm::erf(delta * kappa.sqrt())
                    + (-kappa * delta * delta).exp() / (kappa * delta)
            }
            Self::Tube { epsilon } => 2.0 * (epsilon + kappa.recip()),
            Self::SoftTube { epsilon, beta } => {
                let s = beta * epsilon;
                let bend = (PI * s / kappa).sqrt() * libm::erf((kappa * s).sqrt());
                2.0 * (epsilon - s + bend + (-kappa * s).exp() / kappa)
            }
        };
        integral.ln()
    }
}
