//! Random-walk Metropolis on the posterior itself, kinks and all.

use nalgebra::DMatrix;
use rand::{RngExt, SeedableRng};
use rand_distr::StandardNormal;
use rand_pcg::Pcg64;

use super::{Approximation, Loss, Problem};
use crate::numerics::lanes::{load, total, vectorised};
use crate::numerics::mean_and_sd;

/// The best step for a Gaussian target, in standard deviations times the root of the dimension.
const STRIDE: f64 = 2.38;

/// The states of a chain, less its first tenth.
#[derive(Debug, Clone)]
pub struct Chain {
    states: Vec<f64>,
    size: usize,
    /// The share of the proposals that were accepted.
    pub acceptance: f64,
}

impl Chain {
    /// The mean and standard deviation of `rowᵀθ`.
    pub fn along(&self, row: &[f64]) -> (f64, f64) {
        let mut values = vec![0.0; self.states.len() / self.size];
        for (j, &h) in row.iter().enumerate().take(self.size).filter(|&(_, &h)| h != 0.0) {
            for (step, value) in values.iter_mut().enumerate() {
                *value += h * self.states[step * self.size + j];
            }
        }
        mean_and_sd(values.iter().copied())
    }

    /// The states of a line's chain: intercept and slope.
    pub(crate) fn pairs(&self) -> &[[f64; 2]] {
        self.states.as_chunks().0
    }
}

/// The random numbers of a line's chain. They cost more than the walk, and serve any problem.
pub struct LineDraws(Vec<([f64; 2], f64)>);

impl LineDraws {
    /// For each step, two standard normals and the largest rise in risk that it accepts.
    pub fn new(steps: usize, seed: u64) -> Self {
        let mut random = Pcg64::seed_from_u64(seed);
        let draw = |_| {
            let noise = [(); 2].map(|()| random.sample(StandardNormal));
            (noise, -random.random::<f64>().ln())
        };
        Self((0..steps).map(draw).collect())
    }
}

impl Problem {
    /// The chain of [`Self::sample`] for a [`Basis::Line`](super::Basis::Line), but faster.
    #[inline(never)]
    pub fn sample_line(&self, mode: [f64; 2], LineDraws(draws): &LineDraws) -> Option<Chain> {
        let root = self.proposal(&mode)?.root()?;
        let [a, b, c] =
            [root[(0, 0)], root[(1, 0)], root[(1, 1)]].map(|l| l * STRIDE / 2_f64.sqrt());
        let (pieces, xs) = (self.loss.pieces(), self.column(1));
        // Padding has no weight.
        let mut points = vec![[[0.0; 4]; 3]; xs.len().div_ceil(4)];
        for (i, (&x, &y)) in xs.iter().zip(&self.y).enumerate() {
            let [across, up, weight] = &mut points[i / 4];
            (across[i % 4], up[i % 4], weight[i % 4]) = (x, y, self.kappa);
        }
        let (mut theta, mut risk, mut accepted) = (mode, self.risk(&mode), 0);
        let mut states = Vec::with_capacity(draws.len());
        vectorised!(simd => for &([y, z], allowed) in draws {
            let next @ [intercept, slope] = [theta[0] + a * y, theta[1] + b * y + c * z];
            let mut sum = load(simd, &[0.0; 4]);
            for [x, y, weight] in &points {
                sum += pieces.values(load(simd, y) - intercept - load(simd, x) * slope) * load(simd, weight);
            }
            let next_risk = total(sum) + 0.5 * self.lambda * slope * slope;
            if next_risk - risk < allowed {
                (theta, risk, accepted) = (next, next_risk, accepted + 1);
            }
            states.push(theta);
        });
        states.drain(..draws.len() / 10);
        let acceptance = f64::from(accepted) / draws.len() as f64;
        Some(Chain { states: states.into_flattened(), size: 2, acceptance })
    }

    /// Walks from the mode with proposals shaped like Laplace's Gaussian.
    /// `None` if not even the square loss gives a shape.
    pub fn sample(&self, mode: &[f64], steps: usize, seed: u64) -> Option<Chain> {
        let root = self.proposal(mode)?.root()?;
        let stride = STRIDE / (self.size as f64).sqrt();
        let mut random = Pcg64::seed_from_u64(seed);
        let (mut theta, mut risk) = (mode.to_vec(), self.risk(mode));
        let (mut next, mut noise) = (theta.clone(), theta.clone());
        let (mut states, mut accepted) = (Vec::with_capacity(steps * self.size), 0);
        for step in 0..steps {
            for i in 0..self.size {
                noise[i] = random.sample(StandardNormal);
                next[i] = theta[i] + stride * (0..=i).map(|j| root[(i, j)] * noise[j]).sum::<f64>();
            }
            let next_risk = self.risk(&next);
            if random.random::<f64>() < (risk - next_risk).exp() {
                std::mem::swap(&mut theta, &mut next);
                (risk, accepted) = (next_risk, accepted + 1);
            }
            if step >= steps / 10 {
                states.extend_from_slice(&theta);
            }
        }
        Some(Chain { states, size: self.size, acceptance: f64::from(accepted) / steps as f64 })
    }

    /// Both tubes borrow the curvature of the smoothest, and a singular Hessian that of squares.
    fn proposal(&self, mode: &[f64]) -> Option<Approximation> {
        let borrowed = |loss| {
            let other = Self { loss, ..self.clone() };
            other.laplace(&other.minimise().ok()?.weights)
        };
        let own = match self.loss {
            Loss::Tube { epsilon: 0.0 } => None,
            Loss::Tube { epsilon } | Loss::SoftTube { epsilon, .. } => {
                borrowed(Loss::SoftTube { epsilon, beta: 1.0 })
            }
            Loss::Square | Loss::Huber { .. } => self.laplace(mode),
        };
        own.or_else(|| borrowed(Loss::Square))
    }
}

impl Approximation {
    /// The lower triangular `L` of the covariance `LLᵀ`.
    fn root(self) -> Option<DMatrix<f64>> {
        Some(self.curvature.covariance.cholesky()?.unpack())
    }
}
