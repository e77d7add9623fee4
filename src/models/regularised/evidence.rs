//! The evidence under Gaussian noise for every `λ` and `τ` at once, and its type-II maximum.

use super::Basis;
use crate::numerics::{LN_TAU, argmax, dot, mean_and_sd, scan_for_peaks};

/// Jacobi's method converges quadratically, in about ten.
const MAX_SWEEPS: usize = 40;
/// Columns at a smaller cosine than this count as orthogonal.
const ORTHOGONAL: f64 = 1e-13;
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
    /// For these `[x, y]` points.
    pub fn new(basis: &Basis, points: &[[f64; 2]]) -> Self {
        let rows: Vec<Vec<f64>> = points.iter().map(|point| basis.row(point[0])).collect();
        let mut columns: Vec<Vec<f64>> =
            (1..basis.size()).map(|j| centred(rows.iter().map(|row| row[j]))).collect();
        let null = NULL * columns.iter().map(|column| dot(column, column)).sum::<f64>();
        orthogonalise(&mut columns, null);
        let y = centred(points.iter().map(|point| point[1]));
        let directions: Vec<[f64; 2]> =
            (columns.iter().map(|column| (dot(column, column), column)))
                .filter(|&(size, _)| size > null)
                .map(|(size, column)| [size, dot(column, &y).powi(2) / size])
                .collect();
        let explained: f64 = directions.iter().map(|direction| direction[1]).sum();
        Self { directions, rest: (dot(&y, &y) - explained).max(0.0), points: y.len() as f64 }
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

/// One-sided Jacobi: rotates pairs of columns until all are orthogonal or shorter than `√null`.
fn orthogonalise(columns: &mut [Vec<f64>], null: f64) {
    for _ in 0..MAX_SWEEPS {
        let mut is_done = true;
        for j in 1..columns.len() {
            let (earlier, later) = columns.split_at_mut(j);
            let b = &mut later[0];
            for a in earlier {
                let (aa, bb, ab) = (dot(a, a), dot(b, b), dot(a, b));
                if aa.min(bb) <= null || ab * ab <= ORTHOGONAL * ORTHOGONAL * aa * bb {
                    continue;
                }
                is_done = false;
                let skew = (bb - aa) / (2.0 * ab);
                let tangent = (skew.abs() + (1.0 + skew * skew).sqrt()).recip().copysign(skew);
                let cosine = (1.0 + tangent * tangent).sqrt().recip();
                for (a, b) in a.iter_mut().zip(b.iter_mut()) {
                    (*a, *b) = (cosine * (*a - tangent * *b), cosine * (*b + tangent * *a));
                }
            }
        }
        if is_done {
            return;
        }
    }
}
