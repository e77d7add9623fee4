//! The cubic smoothing spline, by Reinsch's algorithm.

use nalgebra::{DMatrix, DVector};
use serde::{Deserialize, Serialize};

/// Inputs closer than this share of their range share a knot: a smaller gap costs too many digits.
const SAME_KNOT: f64 = 1e-5;

/// The minimiser of `Σ (yᵢ − f(xᵢ))² + (λ/2) ∫ f″²`: a natural cubic, straight beyond its ends.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Spline {
    knots: Vec<f64>,
    values: Vec<f64>,
    /// `f″` at each knot.
    bends: Vec<f64>,
    /// The trace of the smoother.
    pub degrees_of_freedom: f64,
}

impl Spline {
    /// Points in any order. Those with one `x` act as their mean, weighted by their number.
    /// `None` without two distinct inputs.
    pub fn fit(points: &[[f64; 2]], lambda: f64) -> Option<Self> {
        let (knots, means, counts) = merged(points);
        let inner = knots.len().checked_sub(2)?;
        let gap = |i: usize| knots[i + 1] - knots[i];
        // Column j of Q, which has entries in rows j to j + 2.
        let q: Vec<[f64; 3]> = (0..inner)
            .map(|j| [gap(j).recip(), -gap(j).recip() - gap(j + 1).recip(), gap(j + 1).recip()])
            .collect();
        let give = |i: usize| 0.5 * lambda / counts[i];
        let entry = |j: usize, back: usize| {
            let t = [(gap(j) + gap(j + 1)) / 3.0, gap(j) / 6.0, 0.0][back];
            t + (0..3 - back).map(|k| q[j][k] * q[j - back][k + back] * give(j + k)).sum::<f64>()
        };
        let lower = DMatrix::from_fn(inner, inner, |row, column| match row.checked_sub(column) {
            Some(back @ 0..=2) => entry(row, back),
            _ => 0.0,
        });
        let factor = lower.cholesky()?;
        let smooth = |y: &[f64]| {
            let differences =
                DVector::from_fn(inner, |j, _| (0..3).map(|k| q[j][k] * y[j + k]).sum());
            let (bends, mut values) = (factor.solve(&differences), y.to_vec());
            for (j, bend) in bends.iter().enumerate() {
                (0..3).for_each(|k| values[j + k] -= give(j + k) * q[j][k] * bend);
            }
            (values, bends)
        };
        let leverage = |i: usize| {
            let unit: Vec<f64> = (0..knots.len()).map(|k| f64::from(k == i)).collect();
            smooth(&unit).0[i]
        };
        let degrees_of_freedom = (0..knots.len()).map(leverage).sum();
        let (values, bends) = smooth(&means);
        Some(Self {
            knots,
            values,
            bends: [&[0.0], bends.as_slice(), &[0.0]].concat(),
            degrees_of_freedom,
        })
    }

    /// `f(x)`
    pub fn value(&self, x: f64) -> f64 {
        let Self { knots, values, bends, .. } = self;
        let i = knots.partition_point(|&knot| knot <= x).clamp(1, knots.len() - 1) - 1;
        let gap = knots[i + 1] - knots[i];
        let after = (x - knots[i]) / gap;
        // Beyond an end, the one term with a bend goes on along its tangent.
        let cubic = |t: f64| if t < 0.0 { -t } else { t * (t * t - 1.0) };
        let bent = cubic(1.0 - after) * bends[i] + cubic(after) * bends[i + 1];
        values[i] + after * (values[i + 1] - values[i]) + bent * gap * gap / 6.0
    }

    pub(crate) fn knots(&self) -> usize {
        self.knots.len()
    }
}

/// The distinct inputs in rising order, with the mean and the number of the targets at each.
fn merged(points: &[[f64; 2]]) -> (Vec<f64>, Vec<f64>, Vec<f64>) {
    let mut sorted = points.to_vec();
    sorted.sort_by(|one, other| one[0].total_cmp(&other[0]));
    let range = sorted.last().zip(sorted.first()).map_or(0.0, |(last, first)| last[0] - first[0]);
    let (mut knots, mut means, mut counts) = (Vec::new(), Vec::new(), Vec::new());
    for tied in sorted.chunk_by(|one, next| next[0] - one[0] <= SAME_KNOT * range) {
        knots.push(tied[0][0]);
        means.push(tied.iter().map(|point| point[1]).sum::<f64>() / tied.len() as f64);
        counts.push(tied.len() as f64);
    }
    (knots, means, counts)
}
