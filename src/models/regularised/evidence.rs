//! The evidence under Gaussian noise for every `λ` and `τ` at once, and its type-II maximum.

use nalgebra::{DMatrix, DVector};

use super::Basis;
use crate::numerics::{LN_TAU, argmax, mean_and_sd, scan_for_peaks};

/// Far below rounding. At nalgebra's default the vectors of a design of low rank can be 10% wrong.
const SVD_TOLERANCE: f64 = 1e-20;
/// Each singular value takes a few. The limit is for a NaN, which would never converge.
const SVD_STEPS: usize = 10_000;
/// A direction with less than this share of the design's squared size is rounding error.
const NULL: f64 = 1e-24;
/// The range of `λ/τ` searched, relative to the design's squared size. Beyond it nothing changes.
const RATIOS: [f64; 2] = [1e-16, 1e8];

/// The log evidence at one `λ` and noise precision `τ`, as fit less complexity.
#[derive(Debug, Clone, Copy)]
pub struct Evidence {
    /// Infinite if every weight is switched off.
    pub lambda: f64,
    /// `τ = 2κ`
    pub tau: f64,
    /// `−n log Z − R(θ̂)`: the log likelihood at the mode, less the penalty. It falls as `λ` rises.
    pub(crate) fit: f64,
    /// The log of the prior's volume over the posterior's. It falls as `λ` rises.
    pub(crate) complexity: f64,
    /// `g`: how many weights the data determine, the intercept apart.
    pub(crate) determined: f64,
}

impl Evidence {
    /// `log p(y | λ, τ)`
    pub fn log(&self) -> f64 {
        self.fit - self.complexity
    }
}

/// The singular values of the centred design, after which each evidence costs one short sum.
#[derive(Debug, Clone)]
pub struct Spectrum {
    /// A squared singular value, and the square of the targets' component along its vector.
    directions: Vec<[f64; 2]>,
    /// The sum of squares that no weights can explain.
    rest: f64,
    points: f64,
}

impl Spectrum {
    /// For these `[x, y]` points: at least one, and all finite.
    pub fn new(basis: &Basis, points: &[[f64; 2]]) -> Self {
        let rows: Vec<Vec<f64>> = points.iter().map(|point| basis.row(point[0])).collect();
        let columns = (1..basis.size()).flat_map(|j| centred(rows.iter().map(|row| row[j])));
        let design = DMatrix::from_vec(points.len(), basis.size() - 1, columns.collect());
        let y = DVector::from_vec(centred(points.iter().map(|point| point[1])));
        let null = NULL * design.norm_squared();
        let svd = design.try_svd_unordered(true, false, SVD_TOLERANCE, SVD_STEPS);
        let directions: Vec<[f64; 2]> = (svd.iter())
            .flat_map(|svd| {
                svd.singular_values.iter().zip(svd.u.iter().flat_map(|u| u.column_iter()))
            })
            .map(|(value, vector)| [value * value, vector.dot(&y).powi(2)])
            .filter(|&[size, _]| size > null)
            .collect();
        let explained: f64 = directions.iter().map(|direction| direction[1]).sum();
        Self { directions, rest: (y.norm_squared() - explained).max(0.0), points: y.len() as f64 }
    }

    /// Exact, for `0 < λ ≤ ∞`.
    pub fn at(&self, lambda: f64, tau: f64) -> Evidence {
        let [determined, squares, penalty] = self.sums(lambda / tau);
        let narrowing: f64 =
            self.directions.iter().map(|[size, _]| (size * tau / lambda).ln_1p()).sum();
        let intercept = (tau * self.points).ln() - LN_TAU;
        Evidence {
            lambda,
            tau,
            fit: 0.5 * (self.points * (tau.ln() - LN_TAU) - tau * (squares + penalty)),
            complexity: 0.5 * (narrowing + intercept),
            determined,
        }
    }

    /// The highest evidence over `λ`, and over `τ` too unless that is given.
    ///
    /// It solves `λ|w|² = g` by a scan, since iterating that can miss the highest of several
    /// peaks and never reaches one at infinity.
    pub fn best(&self, tau: Option<f64>) -> Evidence {
        let tau_at = |[_, squares, penalty]: [f64; 3]| {
            tau.unwrap_or((self.points - 1.0) / (squares + penalty))
        };
        let slope = |ratio| {
            let sums @ [determined, _, penalty] = self.sums(ratio);
            determined - tau_at(sums) * penalty
        };
        let at = |ratio: f64| {
            let tau = tau_at(self.sums(ratio));
            self.at(ratio * tau, tau)
        };
        let size: f64 = self.directions.iter().map(|direction| direction[0]).sum();
        let peaks = scan_for_peaks(slope, RATIOS[0] * size, RATIOS[1] * size);
        let candidates = [f64::INFINITY].into_iter().chain(peaks).map(at);
        argmax(candidates, Evidence::log).unwrap_or_else(|| at(f64::INFINITY))
    }

    /// `g`, `|u|²` and `(λ/τ)|w|²` at the mode for this `λ/τ`.
    fn sums(&self, ratio: f64) -> [f64; 3] {
        self.directions.iter().fold([0.0, self.rest, 0.0], |[g, squares, penalty], [size, z]| {
            let (kept, lost) = (size / (size + ratio), (1.0 + size / ratio).recip());
            [g + kept, squares + z * lost * lost, penalty + z * kept * lost]
        })
    }
}

fn centred(values: impl Iterator<Item = f64> + Clone) -> Vec<f64> {
    let (mean, _) = mean_and_sd(values.clone());
    values.map(|value| value - mean).collect()
}
