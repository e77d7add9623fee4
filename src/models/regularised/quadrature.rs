//! The exact posterior of a line's intercept and slope, on a grid.

use fearless_simd::prelude::*;

use super::Problem;
use crate::numerics::lanes::{load, vectorised};
use crate::numerics::{add_scaled, bells, dot, linspace};

/// Enough to measure a standard deviation, which is all that placing the grid needs.
const COARSE_NODES: usize = 25;
/// Each pass can widen or narrow the grid about fourfold.
const MAX_PASSES: usize = 12;
/// A node this many nats below the peak holds no mass that a readout could show.
const NEGLIGIBLE: f64 = 25.0;
/// The resolution of a credible region's level, in bins for each nat.
const BINS_PER_NAT: f64 = 100.0;

/// Pairs hold the intercept and then the slope.
#[derive(Debug, Clone)]
pub struct Quadrature {
    /// The posterior mean.
    pub mean: [f64; 2],
    /// The posterior standard deviations.
    pub sd: [f64; 2],
    /// With a flat prior of density 1 on the intercept.
    pub log_evidence: f64,
    /// The marginal density of the slope, as a curve.
    pub(crate) slope_density: Vec<[f64; 2]>,
    least_risk: f64,
    /// The posterior mass by risk above the least.
    masses: Vec<f64>,
}

impl Quadrature {
    /// On `nodes²` points over the mean ± `reach` standard deviations, for a [`Basis::Line`].
    ///
    /// [`Basis::Line`]: super::Basis::Line
    pub fn new(problem: &Problem, mode: [f64; 2], nodes: usize, reach: f64) -> Self {
        let guess = (2.0 * problem.kappa * problem.y.len() as f64).sqrt().recip();
        let (mut mean, mut sd) = (mode, [guess, guess.min(problem.lambda.sqrt().recip())]);
        for _ in 0..MAX_PASSES {
            let coarse = Self::over(problem, mean, sd.map(|sd| reach * sd), COARSE_NODES);
            let is_settled = (0..2).all(|i| (0.7..1.4).contains(&(coarse.sd[i] / sd[i])));
            (mean, sd) = (coarse.mean, [0, 1].map(|i| coarse.sd[i].max(sd[i] / 4.0)));
            if is_settled {
                break;
            }
        }
        Self::over(problem, mean, sd.map(|sd| reach * sd), nodes)
    }

    /// The risk below which this share of the posterior lies.
    pub(crate) fn level(&self, share: f64) -> f64 {
        let mut left = share;
        let bin = self.masses.iter().position(|mass| {
            left -= mass;
            left <= 0.0
        });
        self.least_risk + (bin.unwrap_or(self.masses.len()) as f64 + 0.5) / BINS_PER_NAT
    }

    fn over(problem: &Problem, centre: [f64; 2], half: [f64; 2], nodes: usize) -> Self {
        let axes: [Vec<f64>; 2] =
            [0, 1].map(|i| linspace(centre[i] - half[i], centre[i] + half[i], nodes).collect());
        let mut risks = problem.risks_over(&axes[0], &axes[1]);
        let least_risk = risks
            .iter()
            .fold(f64::INFINITY, |least, &risk| if risk < least { risk } else { least });
        let mut marginals = [vec![0.0; nodes], vec![0.0; nodes]];
        let mut masses = vec![0.0; (NEGLIGIBLE * BINS_PER_NAT) as usize + 1];
        let mut row_masses = vec![0.0; nodes];
        for (j, excesses) in risks.chunks_exact_mut(nodes).enumerate() {
            excesses.iter_mut().for_each(|risk| *risk -= least_risk);
            row_masses.copy_from_slice(excesses);
            bells(&mut row_masses, 1.0);
            add_scaled(&mut marginals[0], 1.0, &row_masses);
            marginals[1][j] = row_masses.iter().sum();
            for (&excess, mass) in excesses.iter().zip(&row_masses) {
                if excess < NEGLIGIBLE {
                    masses[(excess * BINS_PER_NAT) as usize] += mass;
                }
            }
        }
        let total: f64 = marginals[0].iter().sum();
        marginals.iter_mut().flatten().chain(&mut masses).for_each(|mass| *mass /= total);
        let mean = [0, 1].map(|i| dot(&marginals[i], &axes[i]));
        let sd = [0, 1].map(|i| {
            let terms = axes[i].iter().zip(&marginals[i]);
            terms.map(|(w, mass)| mass * (w - mean[i]).powi(2)).sum::<f64>().sqrt()
        });
        let cell = half.map(|half| 2.0 * half / (nodes - 1) as f64);
        let slopes = axes[1].iter().zip(&marginals[1]);
        Self {
            mean,
            sd,
            log_evidence: problem.log_constant() - least_risk + (total * cell[0] * cell[1]).ln(),
            slope_density: slopes.map(|(&w, mass)| [w, mass / cell[1]]).collect(),
            least_risk,
            masses,
        }
    }
}

impl Problem {
    /// The risk of a line for every pair, with one row of intercepts for each slope.
    pub(crate) fn risks_over(&self, intercepts: &[f64], slopes: &[f64]) -> Vec<f64> {
        let (pieces, kappa) = (self.loss.pieces(), self.kappa);
        let mut padded = intercepts.to_vec();
        padded.resize(intercepts.len().next_multiple_of(4), 0.0);
        let (mut risks, mut row) =
            (Vec::with_capacity(padded.len() * slopes.len()), padded.clone());
        for &slope in slopes {
            let heights: Vec<f64> = self.residuals(&[0.0, slope]).collect();
            let penalty = 0.5 * self.lambda * slope * slope;
            vectorised!(simd => for (four, out) in padded.as_chunks().0.iter().zip(row.as_chunks_mut().0) {
                let (four, mut sum) = (load(simd, four), load(simd, &[0.0; 4]));
                for &height in &heights {
                    sum += pieces.values(four - height);
                }
                (sum * kappa + penalty).store_array(out);
            });
            risks.extend_from_slice(&row[..intercepts.len()]);
        }
        risks
    }
}
