//! The posterior over the kept weights, and every column's `s` and `q`, in the learner's units.
//!
//! With `K` columns kept, changing one `γ` costs `O(MK)`, and a refresh from scratch `O(MK² + NK)`.
//! The first addition of a column costs `O(NM)` for its cross-products.

use std::mem::take;

use nalgebra::DMatrixView;

use super::cross::CrossProducts;
use super::moves::Proposal;
use super::problem::Problem;
use crate::learners::coordinate::Coordinate;
use crate::numerics::{
    Gaussian, LN_TAU, RootCovariance, add_columns, add_scaled, add_squares, argmax, dot,
};

/// Where `Σⱼⱼ/γⱼ` exceeds this, `s = 1/Σⱼⱼ − 1/γⱼ` would cancel more than four digits.
pub const PRIOR_DOMINATES: f64 = 0.9999;
/// `S` is a difference of numbers near `1/σ²`; a smaller share of that is mostly rounding error.
pub const RESOLVED_S: f64 = 1e-12;
/// A variance that falls below this share of itself is found afresh, before cancellation can tell.
const STEEP_FALL: f64 = 0.9;

/// Columns whose cross-products share one pass over the design.
const BATCH: usize = 32;

/// `Σ −= shrink · vvᵀ` and `μ −= shift · v`
pub struct RankOne {
    pub v: Vec<f64>,
    pub shrink: f64,
    pub shift: f64,
}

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
    /// The diagonal of `covariance`.
    pub variances: Vec<f64>,
    /// `log N(t | 0, Σt)`: eq. 18 without the hyperprior's terms.
    pub log_marginal: f64,
    /// Updates since the last refresh.
    pub updates: usize,
    /// Whether the posterior may have only the few digits that a search needs.
    pub is_rough: bool,
    /// Each kept column's place in `kept`.
    slots: Vec<usize>,
    /// `ΦᵀΦ_kept`, column by column.
    cross: Vec<f64>,
    cross_products: CrossProducts,
    /// `S = φᵀΣt⁻¹φ` and `Q = φᵀΣt⁻¹t`, which are `s` and `q` where `γ = 0`.
    pub full_s: Vec<f64>,
    pub full_q: Vec<f64>,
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
            variances: Vec::new(),
            log_marginal: 0.0,
            updates: 0,
            is_rough: false,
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

    /// Jumps to other values of some `γ`, and leaves `S` and `Q` for the caller to refresh.
    pub fn change(&mut self, changes: &[(usize, f64)], noise_variance: f64) {
        for batch in changes.chunks(BATCH) {
            let joining = batch.iter().filter(|&&(j, gamma)| gamma > 0.0 && self.gamma[j] == 0.0);
            self.cross_products.prepare(&self.problem.design, joining.map(|&(j, _)| j));
            batch.iter().for_each(|&(j, gamma)| self.set_gamma(j, gamma));
        }
        self.noise_variance = noise_variance;
        self.refresh_posterior();
    }

    /// `ΦᵀΣt⁻¹Φ` for some pruned columns, whose diagonal is their `S`.
    pub fn sparsity_matrix(&self, columns: &[usize]) -> Vec<f64> {
        let precision = self.noise_variance.recip();
        let overlaps =
            self.cross_columns().map(|cross| columns.iter().map(|&j| cross[j]).collect());
        let explained = self.covariance.covariances_along(&Vec::from_iter(overlaps), columns.len());
        let mut matrix = self.problem.design.gram(columns);
        for (entry, explained) in matrix.iter_mut().zip(explained) {
            *entry = precision * (*entry - precision * explained);
        }
        matrix
    }

    /// Recomputes everything from `γ` and `σ²`, which clears the drift of the updates.
    pub fn refresh(&mut self) {
        self.refresh_posterior();
        self.refresh_columns();
    }

    /// The cheaper half of a refresh, which leaves `S` and `Q` as they were.
    pub fn refresh_posterior(&mut self) {
        let Gaussian { mean, covariance, log_precision } = self.solve();
        (self.mean, self.covariance, self.updates) = (mean, covariance, 0);
        self.variances = (0..self.kept.len()).map(|k| self.covariance.variance(k)).collect();
        let log_noise = self.problem.design.rows() as f64 * (LN_TAU + self.noise_variance.ln());
        let log_prior: f64 = self.kept.iter().map(|&j| self.gamma[j].ln()).sum();
        self.log_marginal = -(log_noise + log_prior + log_precision + self.misfit()) / 2.0;
    }

    /// Recomputes `S` and `Q` from the posterior.
    pub fn refresh_columns(&mut self) {
        let precision = self.noise_variance.recip();
        let cross = DMatrixView::from_slice(&self.cross, self.gamma.len(), self.kept.len());
        self.full_s = self.covariance.variances_along(cross);
        self.full_s.iter_mut().for_each(|s| *s = precision * (1.0 - precision * *s));
        self.full_q = self.cross_times(&self.mean);
        for (q, projection) in self.full_q.iter_mut().zip(&self.problem.projections) {
            *q = precision * (projection - *q);
        }
    }

    /// Multiplies `σ²` and every `γ` by one factor. The mean stays, so nothing needs solving.
    pub fn scale_variances(&mut self, factor: f64) {
        let rows = self.problem.design.rows() as f64;
        self.log_marginal -= (rows * factor.ln() + self.misfit() * (factor.recip() - 1.0)) / 2.0;
        self.noise_variance *= factor;
        self.kept.iter().for_each(|&j| self.gamma[j] *= factor);
        self.covariance.scale(factor);
        self.variances.iter_mut().for_each(|variance| *variance *= factor);
        let inverse = factor.recip();
        self.full_s.iter_mut().for_each(|s| *s *= inverse);
        self.full_q.iter_mut().for_each(|q| *q *= inverse);
    }

    /// Eq. 22 at `a = b = 0`.
    pub fn sparse_objective(&self) -> f64 {
        self.log_marginal + self.problem.noise.prior.log_bound_mass(self.noise_variance)
    }

    /// `tᵀΣt⁻¹t`
    pub fn misfit(&self) -> f64 {
        let kept = self.kept.iter().zip(&self.mean);
        let weights: f64 = kept.map(|(&j, mean)| mean * mean / self.gamma[j]).sum();
        self.squared_error() / self.noise_variance + weights
    }

    fn solve(&self) -> Gaussian {
        let gamma: Vec<f64> = self.kept.iter().map(|&j| self.gamma[j]).collect();
        let gram = |i: usize, j: usize| self.cross[j * self.gamma.len() + self.kept[i]];
        self.problem.posterior(&self.kept, &gamma, self.noise_variance, gram, self.is_rough)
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
        let variance = self.variances[slot];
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

    /// The largest cosine between a kept column and another.
    pub fn coherence(&self) -> f64 {
        let distinct = self.problem.design.distinct();
        let kept = self.kept.iter().zip(self.cross_columns());
        kept.flat_map(|(k, cross)| {
            distinct.iter().filter(move |&j| j != k).map(|&j| cross[j].abs())
        })
        .fold(0.0, f64::max)
    }

    /// Makes the move by a rank-one update.
    pub fn apply(&mut self, proposal: &Proposal) {
        self.update(proposal, true);
    }

    /// The same, but `S` and `Q` are stale until they are refreshed.
    pub fn apply_to_posterior(&mut self, proposal: &Proposal) {
        self.update(proposal, false);
    }

    fn update(&mut self, proposal: &Proposal, columns_follow: bool) {
        let Proposal { column, coordinate, from, to, .. } = *proposal;
        let slot = self.slot(column);
        let change = match slot {
            None => self.add(column, coordinate, to),
            Some(slot) => self.rescale(slot, coordinate.variance(to) / coordinate.variance(from)),
        };
        if columns_follow {
            let (mut s, mut q) = (take(&mut self.full_s), take(&mut self.full_q));
            self.follow(&change, &mut s, &mut q);
            (self.full_s, self.full_q) = (s, q);
        }
        if let Some(slot) = slot.filter(|_| to == 0.0) {
            self.mean.swap_remove(slot);
            self.variances.swap_remove(slot);
            self.covariance.swap_remove(slot);
        }
        self.set_gamma(column, to);
        self.log_marginal += coordinate.marginal_gain(from, to);
        self.updates += 1;
    }

    fn add(&mut self, column: usize, coordinate: Coordinate, gamma: f64) -> RankOne {
        let precision = self.noise_variance.recip();
        let (mean, variance) = (coordinate.mean(gamma), coordinate.variance(gamma));
        let overlap: Vec<f64> = self.cross_columns().map(|c| precision * c[column]).collect();
        let mut displaced = self.covariance.times(&overlap);
        add_scaled(&mut self.mean, -mean, &displaced);
        self.mean.push(mean);
        add_squares(&mut self.variances, variance, &displaced);
        self.variances.push(variance);
        self.covariance.push(variance, &displaced);
        self.set_gamma(column, gamma);
        displaced.push(-1.0);
        RankOne { v: displaced, shrink: -variance, shift: mean }
    }

    /// Multiplies one weight's posterior variance by `ratio`.
    fn rescale(&mut self, slot: usize, ratio: f64) -> RankOne {
        let direction = self.covariance.rescale(slot, ratio);
        let (kappa, mean) = ((1.0 - ratio) / direction[slot], self.mean[slot]);
        add_scaled(&mut self.mean, -kappa * mean, &direction);
        self.mean[slot] = ratio * mean;
        for (k, (variance, along)) in self.variances.iter_mut().zip(&direction).enumerate() {
            let next = *variance - kappa * along * along;
            *variance =
                if next < STEEP_FALL * *variance { self.covariance.variance(k) } else { next };
        }
        RankOne { v: direction, shrink: kappa, shift: kappa * mean }
    }

    /// Follows a change of the posterior in every column's `S` and `Q`.
    pub fn follow(&self, change: &RankOne, s: &mut [f64], q: &mut [f64]) {
        let RankOne { v, shrink, shift } = change;
        let (overlaps, precision) = (self.cross_times(v), self.noise_variance.recip());
        add_squares(s, shrink * precision * precision, &overlaps);
        add_scaled(q, shift * precision, &overlaps);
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
        let mut sum = vec![0.0; self.gamma.len()];
        add_columns(&mut sum, &self.cross, self.gamma.len(), weights);
        sum
    }
}
