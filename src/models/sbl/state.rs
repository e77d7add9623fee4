//! The posterior over the kept weights, and every column's `s` and `q`, in the learner's units.
//!
//! With `K` columns kept, changing one `γ` costs `O(MK)`, and a refresh from scratch `O(MK² + NK)`.
//! The first addition of a column costs `O(NM)` for its cross-products.

use nalgebra::DMatrixView;

use super::cross::CrossProducts;
use super::moves::Proposal;
use super::problem::Problem;
use crate::models::coordinate::Coordinate;
use crate::models::prior::Prior;
use crate::numerics::{Gaussian, LN_TAU, RootCovariance, add_scaled, argmax, combine, dot};

/// Where `Σⱼⱼ/γⱼ` exceeds this, `s = 1/Σⱼⱼ − 1/γⱼ` would cancel more than four digits.
const PRIOR_DOMINATES: f64 = 0.9999;
/// `S` is a difference of numbers near `1/σ²`; a smaller share of that is mostly rounding error.
pub const RESOLVED_S: f64 = 1e-12;

#[derive(Debug, Clone)]
pub struct State {
    pub problem: Problem,
    pub noise_variance: f64,
    /// For every column.
    pub gamma: Vec<f64>,
    /// The columns with `γ > 0`, in the order of `mean`, `covariance` and `cross`.
    pub kept: Vec<usize>,
    pub mean: Vec<f64>,
    pub covariance: RootCovariance,
    /// `log N(t | 0, Σt)`: eq. 18 without the hyperprior's terms.
    pub log_marginal: f64,
    /// Updates since the last refresh.
    pub updates: usize,
    /// Each kept column's place in `kept`.
    slots: Vec<usize>,
    /// `ΦᵀΦ_kept`, column by column.
    cross: Vec<f64>,
    cross_products: CrossProducts,
    /// `S = φᵀΣt⁻¹φ` and `Q = φᵀΣt⁻¹t`, which are `s` and `q` where `γ = 0`.
    full_s: Vec<f64>,
    full_q: Vec<f64>,
}

impl State {
    pub fn new(problem: Problem, gamma: &[f64], noise_variance: f64) -> Self {
        let columns = problem.design.columns();
        let mut state = Self {
            problem,
            noise_variance,
            gamma: vec![0.0; columns],
            kept: Vec::new(),
            mean: Vec::new(),
            covariance: RootCovariance::default(),
            log_marginal: 0.0,
            updates: 0,
            slots: vec![0; columns],
            cross: Vec::new(),
            cross_products: CrossProducts::default(),
            full_s: Vec::new(),
            full_q: Vec::new(),
        };
        state.reset(gamma, noise_variance);
        state
    }

    /// Jumps to other variances.
    pub fn reset(&mut self, gamma: &[f64], noise_variance: f64) {
        gamma.iter().enumerate().for_each(|(j, &gamma)| self.set_gamma(j, gamma));
        self.noise_variance = noise_variance;
        self.refresh();
    }

    /// Jumps to another value of one `γ`.
    pub fn reset_one(&mut self, j: usize, gamma: f64) {
        self.set_gamma(j, gamma);
        self.refresh();
    }

    /// Recomputes everything from `γ` and `σ²`, which clears the drift of the updates.
    pub fn refresh(&mut self) {
        let Gaussian { mean, covariance, log_precision } = self.solve();
        (self.mean, self.covariance, self.updates) = (mean, covariance, 0);
        let (rows, columns) = (self.problem.design.rows() as f64, self.gamma.len());
        let precision = self.noise_variance.recip();

        let kept = self.kept.iter().zip(&self.mean);
        let penalty: f64 =
            kept.map(|(&j, mean)| self.gamma[j].ln() + mean * mean / self.gamma[j]).sum();
        let misfit = rows * (LN_TAU + self.noise_variance.ln()) + precision * self.squared_error();
        self.log_marginal = -(misfit + penalty + log_precision) / 2.0;

        let cross = DMatrixView::from_slice(&self.cross, columns, self.kept.len());
        self.full_s = self.covariance.variances_along(cross);
        self.full_s.iter_mut().for_each(|s| *s = precision * (1.0 - precision * *s));
        self.full_q = self.cross_times(&self.mean);
        for (q, projection) in self.full_q.iter_mut().zip(&self.problem.projections) {
            *q = precision * (projection - *q);
        }
    }

    fn solve(&self) -> Gaussian {
        let gamma: Vec<f64> = self.kept.iter().map(|&j| self.gamma[j]).collect();
        let gram = |i: usize, j: usize| self.cross[i * self.gamma.len() + self.kept[j]];
        self.problem.posterior(&self.kept, &gamma, self.noise_variance, gram)
    }

    /// `‖t − Φμ‖²`, from the residuals themselves because the expanded square cancels.
    pub fn squared_error(&self) -> f64 {
        let mut residual = self.problem.design.combine(&self.kept, &self.mean);
        add_scaled(&mut residual, -1.0, &self.problem.targets);
        dot(&residual, &residual)
    }

    /// `Σρᵢ`: how many weights the data determine.
    pub fn determined(&self) -> f64 {
        self.kept.iter().map(|&j| self.coordinate(j).determined(self.gamma[j])).sum()
    }

    pub fn slot(&self, j: usize) -> Option<usize> {
        (*self.gamma.get(j)? > 0.0).then(|| self.slots[j])
    }

    pub fn coordinate(&self, j: usize) -> Coordinate {
        let Some(slot) = self.slot(j) else {
            return Coordinate { s: self.full_s[j], q: self.full_q[j] };
        };
        let variance = self.covariance.variance(slot);
        let shrink = variance / self.gamma[j];
        let s = if shrink > PRIOR_DOMINATES {
            (self.full_s[j] / shrink).clamp(0.0, (1.0 - PRIOR_DOMINATES) / variance)
        } else {
            (1.0 - shrink) / variance
        };
        Coordinate { s, q: self.mean[slot] / variance }
    }

    pub fn propose(&self, j: usize) -> Option<Proposal> {
        if self.gamma[j] == 0.0 && self.full_s[j] * self.noise_variance < RESOLVED_S {
            return None;
        }
        Proposal::new(j, self.coordinate(j), self.problem.priors[j], self.gamma[j])
    }

    /// The kept column, other than `j`, that is closest in direction to column `j`.
    pub fn nearest_kept(&self, j: usize) -> Option<usize> {
        let others = self.kept.iter().zip(self.cross_columns()).filter(|&(&k, _)| k != j);
        argmax(others, |(_, cross)| cross[j].abs()).map(|(&k, _)| k)
    }

    /// What each other column would propose if the one in `slot` were deleted, at a cost of `O(MK)`.
    pub fn proposals_without(&self, slot: usize) -> impl Iterator<Item = Proposal> {
        let direction: Vec<f64> =
            (0..self.kept.len()).map(|k| self.covariance.entry(k, slot)).collect();
        let (kappa, shift) = (direction[slot].recip(), self.mean[slot] / direction[slot]);
        let overlaps = self.cross_times(&direction);
        self.problem.design.distinct().iter().filter_map(move |&j| {
            let coordinate = match self.slot(j) {
                Some(k) if k == slot => return None,
                Some(k) => {
                    let variance = self.covariance.variance(k) - kappa * direction[k].powi(2);
                    let q = (self.mean[k] - shift * direction[k]) / variance;
                    Coordinate { s: variance.recip() - self.gamma[j].recip(), q }
                }
                None => {
                    let overlap = overlaps[j] / self.noise_variance;
                    let s = self.full_s[j] + kappa * overlap * overlap;
                    Coordinate { s, q: self.full_q[j] + shift * overlap }
                }
            };
            let resolved = coordinate.s * self.noise_variance >= RESOLVED_S;
            Proposal::new(j, coordinate, Prior::SPARSE, self.gamma[j]).filter(|_| resolved)
        })
    }

    /// Makes the move by a rank-one update.
    pub fn apply(&mut self, proposal: &Proposal) {
        let Proposal { column, coordinate, from, to, .. } = *proposal;
        match self.slot(column) {
            None => self.add(column, coordinate, to),
            Some(slot) => {
                self.rescale(slot, coordinate.variance(to) / coordinate.variance(from));
                if to == 0.0 {
                    self.mean.swap_remove(slot);
                    self.covariance.swap_remove(slot);
                }
                self.set_gamma(column, to);
            }
        }
        self.log_marginal += coordinate.marginal_gain(from, to);
        self.updates += 1;
    }

    fn add(&mut self, column: usize, coordinate: Coordinate, gamma: f64) {
        let precision = self.noise_variance.recip();
        let (mean, variance) = (coordinate.mean(gamma), coordinate.variance(gamma));
        let overlap: Vec<f64> = self.cross_columns().map(|c| precision * c[column]).collect();
        let mut displaced = self.covariance.times(&overlap);
        add_scaled(&mut self.mean, -mean, &displaced);
        self.mean.push(mean);
        self.covariance.push(variance, &displaced);
        self.set_gamma(column, gamma);
        displaced.push(-1.0);
        self.update_columns(&displaced, -variance, mean);
    }

    /// Multiplies one weight's posterior variance by `ratio`.
    fn rescale(&mut self, slot: usize, ratio: f64) {
        let direction = self.covariance.rescale(slot, ratio);
        let (kappa, mean) = ((1.0 - ratio) / direction[slot], self.mean[slot]);
        add_scaled(&mut self.mean, -kappa * mean, &direction);
        self.mean[slot] = ratio * mean;
        self.update_columns(&direction, kappa, kappa * mean);
    }

    /// Follows `Σ −= shrink · vvᵀ` and `μ −= shift · v` in every column's `S` and `Q`.
    fn update_columns(&mut self, v: &[f64], shrink: f64, shift: f64) {
        let precision = self.noise_variance.recip();
        let overlaps = self.cross_times(v);
        for ((s, q), overlap) in self.full_s.iter_mut().zip(&mut self.full_q).zip(overlaps) {
            let overlap = precision * overlap;
            *s += shrink * overlap * overlap;
            *q += shift * overlap;
        }
    }

    /// Keeps `kept` and `cross` in step with `gamma`; the posterior is left to the caller.
    fn set_gamma(&mut self, j: usize, gamma: f64) {
        let columns = self.gamma.len();
        match (self.slot(j), gamma > 0.0) {
            (None, true) => {
                self.cross.extend(self.cross_products.of(&self.problem.design, j));
                self.slots[j] = self.kept.len();
                self.kept.push(j);
            }
            (Some(slot), false) => {
                self.cross_products.remember(j, &self.cross[slot * columns..][..columns]);
                let last = self.kept.len() - 1;
                self.cross.copy_within(last * columns.., slot * columns);
                self.cross.truncate(last * columns);
                self.slots[self.kept[last]] = slot;
                self.kept.swap_remove(slot);
            }
            _ => {}
        }
        self.gamma[j] = gamma;
    }

    fn cross_columns(&self) -> impl Iterator<Item = &[f64]> {
        self.cross.chunks_exact(self.gamma.len())
    }

    fn cross_times(&self, weights: &[f64]) -> Vec<f64> {
        combine(self.gamma.len(), self.cross_columns(), weights)
    }
}
