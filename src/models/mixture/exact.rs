//! The exact posterior over the two means, by quadrature.
//!
//! The grid runs along the centre `c = (w_M + w_F)/2` and the half gap `d = (w_M − w_F)/2 ≥ 0`.
//! The likelihood is even in `d`, so one grid serves a peak and its mirror image, and the kink
//! that sorting makes at `d = 0` falls on its edge, where it costs no accuracy.

use serde::{Deserialize, Serialize};

use super::{Mixture, Pair};
use crate::numerics::linspace;

/// Along each side. Odd, for Simpson's rule, and about three to a standard deviation.
const NODES: usize = 49;
/// Along each side of the coarse grids that close in on the mass.
const SCOUTS: usize = 17;
/// Densities this many nats below the peak hold about 1e-7 of the mass.
const DEPTH: f64 = 16.0;
/// Each round can shrink the box fourfold, so this is never reached.
const MOST_ROUNDS: usize = 20;

/// The means and standard deviations of a pair.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct Moments {
    /// Of each member.
    pub mean: Pair,
    /// Of each member.
    pub sd: Pair,
}

impl Moments {
    /// Of pairs with weights, which need not sum to 1.
    pub fn of(points: impl Iterator<Item = (Pair, f64)>) -> Self {
        let (mut total, mut mean, mut squares) = (0.0, [0.0; 2], [0.0; 2]);
        for (w, weight) in points.filter(|point| point.1 > 0.0) {
            total += weight;
            for k in 0..2 {
                let step = w[k] - mean[k];
                mean[k] += step * (weight / total);
                squares[k] += weight * step * (w[k] - mean[k]);
            }
        }
        Self { mean, sd: squares.map(|sum: f64| (sum.max(0.0) / total).sqrt()) }
    }
}

/// The posterior on a grid that holds its mass.
pub struct Exact {
    /// `log p(x)`
    pub log_evidence: f64,
    pub(crate) centres: Vec<f64>,
    pub(crate) half_gaps: Vec<f64>,
    /// `log p(x, w)` with the boys heavier, and at the mirror image; a row for each half gap.
    log_joints: Vec<Pair>,
}

impl Mixture {
    /// Integrates the posterior.
    pub fn exact(&self) -> Exact {
        let [centres, half_gaps] = self.extent().map(|[lo, hi]| linspace(lo, hi, NODES).collect());
        let mut exact = Exact { log_evidence: 0.0, centres, half_gaps, log_joints: Vec::new() };
        exact.log_joints = self.on_grid(&exact.centres, &exact.half_gaps);
        // Measured from the peak, so that nothing underflows.
        exact.log_evidence = highest(exact.log_joints.as_flattened());
        exact.log_evidence += exact.cells().map(|cell| cell.mass).sum::<f64>().ln();
        exact
    }

    fn on_grid(&self, centres: &[f64], half_gaps: &[f64]) -> Vec<Pair> {
        let both = |c: f64, d: f64| {
            let log_likelihood = self.log_likelihood([c + d, c - d]);
            [d, -d].map(|d| log_likelihood + self.log_prior([c + d, c - d]))
        };
        half_gaps.iter().flat_map(|&d| centres.iter().map(move |&c| both(c, d))).collect()
    }

    /// The ranges of `c` and `d` that hold the mass.
    fn extent(&self) -> [[f64; 2]; 2] {
        // Given any labels, a mean lies between its prior and the data, and is no wider than the prior.
        let reach = (2.0 * DEPTH * highest(&self.prior_variance)).sqrt();
        let places = self.values.iter().map(|value| value.0).chain(self.prior_mean);
        let [lo, hi] = places.fold(EMPTY, including);
        let mut extent = [[lo - reach, hi + reach], [0.0, (hi - lo) / 2.0 + reach]];
        for _ in 0..MOST_ROUNDS {
            let nodes: [Vec<f64>; 2] = extent.map(|[lo, hi]| linspace(lo, hi, SCOUTS).collect());
            let values = self.on_grid(&nodes[0], &nodes[1]);
            let floor = highest(values.as_flattened()) - DEPTH;
            let mut held = [EMPTY; 2];
            for i in (0..values.len()).filter(|&i| highest(&values[i]) >= floor) {
                for (axis, place) in [i % SCOUTS, i / SCOUTS].into_iter().enumerate() {
                    let around = [place.saturating_sub(1), (place + 1).min(SCOUTS - 1)];
                    held[axis] =
                        around.map(|j| nodes[axis][j]).into_iter().fold(held[axis], including);
                }
            }
            let shrank =
                (0..2).any(|k| held[k][1] - held[k][0] < 0.7 * (extent[k][1] - extent[k][0]));
            extent = held;
            if !shrank {
                break;
            }
        }
        extent
    }
}

struct Cell {
    w: Pair,
    mirrored: bool,
    log_density: f64,
    mass: f64,
}

impl Exact {
    /// `log p(w | x)` at a node, and at its mirror image.
    pub(crate) fn log_densities(&self, centre: usize, half_gap: usize) -> Pair {
        self.log_joints[half_gap * NODES + centre].map(|log_joint| log_joint - self.log_evidence)
    }

    fn cells(&self) -> impl Iterator<Item = Cell> {
        (0..2 * NODES * NODES).map(|index| {
            let (side, i, j) = (index % 2, index / 2 % NODES, index / 2 / NODES);
            let (c, d) = (self.centres[i], [1.0, -1.0][side] * self.half_gaps[j]);
            let log_density = self.log_densities(i, j)[side];
            // The 2 is the Jacobian from (c, d) to w.
            let area = 2.0 * simpson(&self.centres, i) * simpson(&self.half_gaps, j);
            Cell {
                w: [c + d, c - d],
                mirrored: side == 1,
                log_density,
                mass: area * log_density.exp(),
            }
        })
    }

    /// Of `w_M` and `w_F`. With equal priors their means coincide, between the peaks.
    pub fn whole(&self) -> Moments {
        Moments::of(self.cells().map(|cell| (cell.w, cell.mass)))
    }

    /// Of the heavier and the lighter mean: one peak, with its mirror image folded onto it.
    pub fn peak(&self) -> Moments {
        Moments::of(self.cells().map(|cell| (super::sorted(cell.w), cell.mass)))
    }

    /// `P(w_M > w_F | x)`
    pub fn boys_heavier(&self) -> f64 {
        self.cells().filter(|cell| !cell.mirrored).map(|cell| cell.mass).sum()
    }

    /// The log density whose contour encloses this share of the mass.
    pub(crate) fn level(&self, share: f64) -> f64 {
        let cells: Vec<Cell> = self.cells().collect();
        let peak = highest(self.log_joints.as_flattened()) - self.log_evidence;
        let [lo, hi] = (0..14).fold([peak - DEPTH, peak], |[lo, hi], _| {
            let middle = lo.midpoint(hi);
            let inside = cells.iter().filter(|cell| cell.log_density >= middle);
            if inside.map(|cell| cell.mass).sum::<f64>() > share {
                [middle, hi]
            } else {
                [lo, middle]
            }
        });
        lo.midpoint(hi)
    }

    /// The marginal density of `w_M`, or of the heavier mean if `folded`.
    pub(crate) fn marginal(&self, w: f64, folded: bool) -> f64 {
        let row = |(j, &d): (usize, &f64)| {
            let mirror = self.density_along(j, if folded { w - d } else { w + d }, 1);
            2.0 * simpson(&self.half_gaps, j) * (self.density_along(j, w - d, 0) + mirror)
        };
        self.half_gaps.iter().enumerate().map(row).sum()
    }

    /// Between the nodes of a row, by a parabola in the logarithm: exact for a Gaussian.
    fn density_along(&self, row: usize, centre: f64, side: usize) -> f64 {
        let place = (centre - self.centres[0]) / (self.centres[1] - self.centres[0]);
        if !(0.0..=(NODES - 1) as f64).contains(&place) {
            return 0.0;
        }
        let i = (place.round() as usize).clamp(1, NODES - 2);
        let [before, at, after] = [i - 1, i, i + 1].map(|i| self.log_densities(i, row)[side]);
        let t = place - i as f64;
        (at + t * (after - before + t * (after - 2.0 * at + before)) / 2.0).exp()
    }
}

const EMPTY: [f64; 2] = [f64::INFINITY, f64::NEG_INFINITY];

fn including([lo, hi]: [f64; 2], x: f64) -> [f64; 2] {
    [lo.min(x), hi.max(x)]
}

fn highest(values: &[f64]) -> f64 {
    values.iter().copied().fold(f64::NEG_INFINITY, f64::max)
}

fn simpson(nodes: &[f64], i: usize) -> f64 {
    let weight = if i == 0 || i == nodes.len() - 1 { 1.0 } else { [2.0, 4.0][i % 2] };
    weight * (nodes[1] - nodes[0]) / 3.0
}
