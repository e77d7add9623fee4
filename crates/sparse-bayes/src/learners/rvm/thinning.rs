//! The textbook's iteration from every column, until it is plain which few matter.
//!
//! A sweep forms `Σt = σ²I + ΦΓΦᵀ`, which is `N × N` however many columns there are, and then applies
//! MacKay's rule `γ ← γQ²/S` to each. Both passes take the columns a panel at a time.

use std::mem::take;
use std::ops::ControlFlow;

use super::summit::SPARSE_SHARE;
use crate::learners::sbl::problem::Problem;
use crate::numerics::{Gaussian, Strips, add_scaled, dot};

/// Sweeps beyond these change which columns lead in under one problem in a hundred.
const MAX_SWEEPS: usize = 30;
/// Fewer sweeps over every column seldom bring the true ones to the fore, and are not begun.
const MIN_SWEEPS: f64 = 6.0;
/// The sweeps' noise variance, unless a larger is given: as good as none, with `Σt` still well
/// within Cholesky's reach. A learned noise would only fall to it.
const LEAST_NOISE: f64 = 1e-6;
/// A column is dropped once `γS`, its share of the fit, falls to this part of an equal share.
const FADED: f64 = 1e-2;
/// Multiplications in one step: a few milliseconds.
const STEP_WORK: usize = 20_000_000;
/// A narrower panel would spend its time on adding up `N × N` matrices.
const MIN_PANEL: usize = 128;

#[derive(Debug, Clone)]
pub struct Thinning {
    /// The columns still in play, each with its `γ`.
    gamma: Vec<(usize, f64)>,
    noise_variance: f64,
    pass: Pass,
    /// The columns that this pass has dealt with.
    done: usize,
    sweeps: usize,
    work: f64,
    allowance: f64,
}

#[derive(Debug, Clone)]
enum Pass {
    /// Adding up `ΦΓΦᵀ`.
    Summing(Vec<f64>),
    /// Updating `γ`, from the mean `Σt⁻¹t` and the covariance `Σt⁻¹`.
    Updating(Gaussian),
}

impl Thinning {
    /// `None` if an `allowance` of so many multiplications is too little to be of use.
    pub fn new(problem: &Problem, allowance: f64) -> Option<Self> {
        let (design, columns) = (&problem.design, problem.design.distinct());
        if MIN_SWEEPS * sweep_work(design.rows(), columns.len()) > allowance {
            return None;
        }
        // The columns share the targets' spread equally, and the bias has their mean as well.
        let share = design.rows() as f64 / columns.len() as f64;
        let of_mean =
            |j| if j == 0 && design.has_bias() { problem.projections[0].powi(2) } else { 0.0 };
        Some(Self {
            gamma: columns.iter().map(|&j| (j, share + of_mean(j))).collect(),
            noise_variance: problem.noise.given.unwrap_or(0.0).max(LEAST_NOISE),
            pass: Pass::Summing(Vec::new()),
            done: 0,
            sweeps: 0,
            work: 0.0,
            allowance,
        })
    }

    /// The multiplications in the sweeps that it has finished.
    pub fn work(&self) -> f64 {
        self.work
    }

    /// Deals with one panel, or ends a pass.
    pub fn step(&mut self, problem: &Problem) -> ControlFlow<()> {
        let rows = problem.design.rows();
        let width = (2 * STEP_WORK / (rows * rows)).max(MIN_PANEL);
        let end = self.gamma.len().min(self.done + width);
        let panel = &mut self.gamma[std::mem::replace(&mut self.done, end)..end];
        match &mut self.pass {
            Pass::Summing(sum) if panel.is_empty() => {
                let (sum, noise) = (take(sum), self.noise_variance);
                let entry = |i, j| sum[i * rows + j] + if i == j { noise } else { 0.0 };
                let Some(inverse) = Gaussian::roughly_from_precision(entry, &problem.targets)
                else {
                    return ControlFlow::Break(());
                };
                (self.pass, self.done) = (Pass::Updating(inverse), 0);
            }
            Pass::Summing(sum) => add_outer_products(sum, problem, panel),
            Pass::Updating(_) if panel.is_empty() => return self.end_sweep(rows),
            Pass::Updating(inverse) => update(panel, problem, inverse),
        }
        ControlFlow::Continue(())
    }

    /// The columns with the largest `γ`, as many as a sparse answer may have, and the noise variance.
    pub fn survivors(&self, problem: &Problem) -> (Vec<(usize, f64)>, f64) {
        let mut gamma = self.gamma.clone();
        gamma.sort_by(|one, other| other.1.total_cmp(&one.1));
        gamma.truncate(most_survivors(problem.design.rows()));
        (gamma, problem.noise.given.unwrap_or(self.noise_variance))
    }

    fn end_sweep(&mut self, rows: usize) -> ControlFlow<()> {
        self.work += sweep_work(rows, self.gamma.len());
        self.gamma.retain(|&(_, gamma)| gamma > 0.0);
        (self.pass, self.done, self.sweeps) = (Pass::Summing(Vec::new()), 0, self.sweeps + 1);
        let goes_on = self.sweeps < MAX_SWEEPS
            && self.gamma.len() > most_survivors(rows)
            && self.work + sweep_work(rows, self.gamma.len()) <= self.allowance;
        if goes_on { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    }
}

fn most_survivors(rows: usize) -> usize {
    (SPARSE_SHARE * rows as f64) as usize
}

/// Each pass is half of `N²M`, and the factor with its inverse is a third of `N³` at half the speed.
/// Copying a column into its panels takes as long as `COPYING` multiplications for each entry.
fn sweep_work(rows: usize, columns: usize) -> f64 {
    const COPYING: f64 = 40.0;
    let (rows, columns) = (rows as f64, columns as f64);
    rows * columns * (rows + COPYING) + rows.powi(3) * 2.0 / 3.0
}

/// `sum += Σ γφφᵀ`, where an empty sum is zero.
fn add_outer_products(sum: &mut Vec<f64>, problem: &Problem, panel: &[(usize, f64)]) {
    let scaled = |&(j, gamma): &(usize, f64)| {
        let sd = gamma.sqrt();
        Vec::from_iter(problem.design.unit(j).iter().map(|entry| sd * entry))
    };
    let scaled = Vec::from_iter(panel.iter().map(scaled));
    let part = Strips::of_rows(&scaled, problem.design.rows()).gram();
    if sum.is_empty() { *sum = part } else { add_scaled(sum, 1.0, &part) }
}

/// MacKay's rule, with 0 for a column that has faded.
fn update(panel: &mut [(usize, f64)], problem: &Problem, inverse: &Gaussian) {
    let design = &problem.design;
    let least = FADED * (design.rows() as f64 / design.distinct().len() as f64).min(1.0);
    let columns = Vec::from_iter(panel.iter().map(|&(j, _)| j));
    let sparsities =
        inverse.covariance.variances_along(design.gather(&columns).transpose().as_view());
    for ((j, gamma), s) in panel.iter_mut().zip(sparsities) {
        let next_share = *gamma * dot(design.unit(*j), &inverse.mean).powi(2);
        *gamma = if next_share > least { next_share / s } else { 0.0 };
    }
}
