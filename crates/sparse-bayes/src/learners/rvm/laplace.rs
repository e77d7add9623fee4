//! Laplace's approximation to the posterior of a logistic model, on unit columns.

use nalgebra::DMatrixView;

use super::logistic::{Expansion, weighted_gaussian, weighted_products, weighted_square};
use crate::learners::coordinate::Coordinate;
use crate::learners::design::Design;
use crate::learners::prior::Prior;
use crate::learners::sbl::block::{Kept, Pool};
use crate::learners::sbl::moves::Proposal;
use crate::learners::sbl::state::RESOLVED_S;
use crate::numerics::{RootCovariance, add_scaled, dot};

/// Newton's method needs a handful from the previous mode; more are for a far start.
const MAX_NEWTON_STEPS: usize = 100;
/// The squared length of a Newton step, in posterior standard deviations, that counts as none.
const AT_MODE: f64 = 1e-15;
/// The same in a rough search, whose moves are all too big to notice the difference.
const NEAR_MODE: f64 = 1e-8;
/// A step this short, in the same measure, is safe, and its gain too small to check.
const QUADRATIC: f64 = 1e-6;
/// Halvings of a Newton step before it is given up.
const MAX_HALVINGS: i32 = 40;

#[derive(Debug, Clone)]
pub struct Laplace {
    pub design: Design,
    signs: Vec<f64>,
    /// The columns with `γ > 0`, in the order of `gamma`, `mode` and `covariance`.
    pub kept: Vec<usize>,
    pub gamma: Vec<f64>,
    pub mode: Vec<f64>,
    pub covariance: RootCovariance,
    pub log_evidence: f64,
    /// Whether so many columns have been kept that they move in batches.
    pub is_crowded: bool,
    /// At the mode.
    likelihood: Expansion,
}

impl Laplace {
    /// At the mode for these `γ`, one for each column.
    pub fn new(design: &Design, signs: Vec<f64>, gamma: &[f64]) -> Self {
        let kept: Vec<usize> = (0..gamma.len()).filter(|&j| gamma[j] > 0.0).collect();
        let mut laplace = Self {
            design: design.clone(),
            signs,
            gamma: kept.iter().map(|&j| gamma[j]).collect(),
            mode: vec![0.0; kept.len()],
            kept,
            covariance: RootCovariance::default(),
            log_evidence: 0.0,
            is_crowded: false,
            likelihood: Expansion::default(),
        };
        laplace.find_mode();
        laplace
    }

    pub fn slot(&self, column: usize) -> Option<usize> {
        self.kept.iter().position(|&j| j == column)
    }

    /// Changes some `γ`, and finds the new mode.
    pub fn change(&mut self, changes: &[(usize, f64)]) {
        for &(column, gamma) in changes {
            self.set_gamma(column, gamma);
        }
        self.find_mode();
    }

    /// A deletion needs the covariance, so it cannot follow an addition until the mode is found.
    fn set_gamma(&mut self, column: usize, gamma: f64) {
        match self.slot(column) {
            Some(slot) if gamma > 0.0 => self.gamma[slot] = gamma,
            Some(slot) => {
                // The others take over the weight's work, or the start would be far from the mode.
                let share = self.mode[slot] / self.covariance.variance(slot);
                let direction = self.covariance.rescale(slot, 0.0);
                add_scaled(&mut self.mode, -share, &direction);
                self.covariance.swap_remove(slot);
                self.kept.swap_remove(slot);
                self.gamma.swap_remove(slot);
                self.mode.swap_remove(slot);
            }
            None => {
                self.kept.push(column);
                self.gamma.push(gamma);
                self.mode.push(0.0);
            }
        }
    }

    /// Whether the search may ignore small gains.
    pub fn is_rough(&self) -> bool {
        self.design.is_large() || self.is_crowded
    }

    fn find_mode(&mut self) {
        let phi = units(&self.design, &self.kept);
        let log_prior_volume: f64 = self.gamma.iter().copied().map(libm::log).sum();
        let mut height;
        (self.likelihood, height) = self.log_posterior(&self.mode);
        let at_mode = if self.is_rough() { NEAR_MODE } else { AT_MODE };
        let mut previous_length = f64::INFINITY;
        for remaining in (0..MAX_NEWTON_STEPS).rev() {
            let Expansion { residual, curvature, .. } = &self.likelihood;
            let slope = |k: usize| dot(phi[k], residual) - self.mode[k] / self.gamma[k];
            let gradient: Vec<f64> = (0..phi.len()).map(slope).collect();
            let newton = weighted_gaussian(&phi, curvature, &self.gamma, &gradient);
            self.log_evidence = height - (log_prior_volume + newton.log_precision) / 2.0;
            self.covariance = newton.covariance;

            let length = dot(&gradient, &newton.mean);
            let only_rounding = length < QUADRATIC && length > previous_length / 2.0;
            if length < at_mode || only_rounding || remaining == 0 {
                return;
            }
            previous_length = length;
            let better = (0..MAX_HALVINGS).find_map(|halvings| {
                let mut mode = self.mode.clone();
                add_scaled(&mut mode, 0.5_f64.powi(halvings), &newton.mean);
                let (likelihood, reached) = self.log_posterior(&mode);
                (reached >= height || length < QUADRATIC).then_some((mode, likelihood, reached))
            });
            let Some(better) = better else { return };
            (self.mode, self.likelihood, height) = better;
        }
    }

    /// The likelihood at `w`, and the log posterior without its normaliser.
    fn log_posterior(&self, w: &[f64]) -> (Expansion, f64) {
        let likelihood = Expansion::at(self.design.combine(&self.kept, w), &self.signs);
        let penalty: f64 = w.iter().zip(&self.gamma).map(|(w, gamma)| w * w / gamma).sum();
        let height = likelihood.log_likelihood - penalty / 2.0;
        (likelihood, height)
    }

    pub fn kept_coordinate(&self, slot: usize) -> Coordinate {
        let variance = self.covariance.variance(slot);
        let s = (variance.recip() - self.gamma[slot].recip()).max(0.0);
        Coordinate { s, q: self.mode[slot] / variance }
    }

    pub fn kept_proposal(&self, slot: usize) -> Option<Proposal> {
        Proposal::new(self.kept[slot], self.kept_coordinate(slot), Prior::SPARSE, self.gamma[slot])
    }

    /// `s` and `q` of columns that are not kept, at a cost of `NK` each.
    pub fn pruned_coordinates(&self, columns: &[usize]) -> Vec<Coordinate> {
        let Expansion { residual, curvature, .. } = &self.likelihood;
        let (phi, kept) = (units(&self.design, columns), units(&self.design, &self.kept));
        let cross = weighted_products(&phi, &kept, curvature);
        let explained =
            self.covariance.variances_along(DMatrixView::from_slice(&cross, phi.len(), kept.len()));
        let coordinate = |(unit, explained): (&[f64], f64)| {
            let whole = weighted_square(unit, curvature);
            let s = if whole - explained > RESOLVED_S * whole { whole - explained } else { 0.0 };
            Coordinate { s, q: dot(unit, residual) }
        };
        phi.into_iter().zip(explained).map(coordinate).collect()
    }

    pub fn posterior(&self) -> Kept<'_> {
        let Self { kept: columns, gamma, mode: mean, covariance, .. } = self;
        Kept { columns, gamma, mean, covariance }
    }

    /// Of columns that are not kept.
    pub fn pool(&self, columns: Vec<usize>) -> Pool {
        let Expansion { residual, curvature, .. } = &self.likelihood;
        let (phi, kept) = (units(&self.design, &columns), units(&self.design, &self.kept));
        let cross = weighted_products(&phi, &kept, curvature);
        let cross = Vec::from_iter(cross.chunks_exact(phi.len().max(1)).map(<[f64]>::to_vec));
        let mut sparsities = weighted_products(&phi, &phi, curvature);
        let largest = sparsities.iter().copied().fold(0.0, f64::max);
        add_scaled(&mut sparsities, -1.0, &self.covariance.covariances_along(&cross, phi.len()));
        let qualities = phi.iter().map(|unit| dot(unit, residual)).collect();
        Pool { columns, sparsities, qualities, least_s: RESOLVED_S * largest }
    }

    /// The additions that gain anything, among those of `columns` that are not kept.
    pub fn additions(&self, columns: &[usize]) -> Vec<Proposal> {
        let pruned: Vec<usize> =
            columns.iter().copied().filter(|j| !self.kept.contains(j)).collect();
        let each = pruned.iter().zip(self.pruned_coordinates(&pruned));
        each.filter_map(|(&j, coordinate)| Proposal::new(j, coordinate, Prior::SPARSE, 0.0))
            .collect()
    }
}

fn units<'a>(design: &'a Design, columns: &[usize]) -> Vec<&'a [f64]> {
    columns.iter().map(|&j| design.unit(j)).collect()
}
