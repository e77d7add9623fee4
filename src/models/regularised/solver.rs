//! Minimising the risk: QR for squares, Newton's method for the smooth losses, SMO for the tube.

use std::ops::ControlFlow::{self, Break, Continue};

use nalgebra::{DMatrix, DVector};
use sparse_bayes::{Error, KernelMatrix, Stop, Svm};

use super::{Loss, Problem};
use crate::numerics::{add_scaled, combine, dot};

/// Added to the Hessian's diagonal, which is singular while no residual is on a curved stretch.
const DAMPING: f64 = 1e-8;
/// Enough to bring a step of `1/DAMPING` down to rounding error.
const HALVINGS: i32 = 80;
/// The risk is piecewise quadratic, so ordinary problems end exactly within a few dozen.
const NEWTON_STEPS: usize = 500;
/// A step that promises less than this share of the risk is lost in its rounding.
const RESOLUTION: f64 = 1e-17;
/// Stands in for a smaller `λ` where the data cannot settle the weights. It picks the smallest.
const VANISHING_LAMBDA: f64 = 1e-10;
/// About a tenth of a second on fifty points.
const SMO_STEPS: usize = 400_000;
const SMO_STEPS_AT_ONCE: usize = 2000;

/// The minimiser of a risk.
#[derive(Debug, Clone)]
pub struct Fit {
    /// `θ`, the intercept first.
    pub weights: Vec<f64>,
    /// `Δ′(uᵢ)`: how hard each point pulls. On a kink it is whatever balances the others.
    pub(crate) pulls: Vec<f64>,
    /// Whether it converged.
    pub stop: Stop,
}

pub(crate) struct Solver {
    problem: Problem,
    pub(super) theta: Vec<f64>,
    steps_left: usize,
    svm: Option<Svm>,
}

impl Problem {
    /// The posterior's mode.
    ///
    /// # Errors
    /// For the tube at `λ = 0`, whose cost `C = κ/λ` is infinite.
    pub fn minimise(&self) -> Result<Fit, Error> {
        Solver::new(self.clone()).map(Solver::run)
    }

    /// The minimiser for the square loss, whatever this problem's own is.
    pub(super) fn ridge(&self) -> Vec<f64> {
        let floor = if self.is_underdetermined() { VANISHING_LAMBDA } else { 0.0 };
        let (size, shrink) = (self.size, (self.lambda.max(floor) / (2.0 * self.kappa)).sqrt());
        // The penalty's rows come first, or a large λ would round the data's away.
        let stacked =
            DMatrix::from_fn(size + self.y.len(), size, |i, j| match i.checked_sub(size) {
                Some(point) => self.rows[point][j],
                None if i == j && j > 0 => shrink,
                None => 0.0,
            });
        let mut targets = DVector::from_vec([&vec![0.0; size], &self.y[..]].concat());
        let qr = stacked.qr();
        qr.q_tr_mul(&mut targets);
        let mut weights = targets.rows(0, size).into_owned();
        qr.unpack_r().solve_upper_triangular_unchecked_mut(&mut weights);
        weights.data.into()
    }

    /// `Xᵀv`
    fn gather(&self, v: &[f64]) -> Vec<f64> {
        combine(self.size, self.rows.iter().map(Vec::as_slice), v)
    }

    fn pulls(&self, theta: &[f64]) -> Vec<f64> {
        self.residuals(theta).map(|u| self.loss.slope(u)).collect()
    }

    /// A point of lower risk along Newton's direction, if there is one.
    fn newton_step(&self, theta: &[f64]) -> Option<Vec<f64>> {
        let mut downhill = self.gather(&self.pulls(theta));
        for (j, slope) in downhill.iter_mut().enumerate() {
            *slope = self.kappa * *slope - self.penalty(j) * theta[j];
        }
        // More damping only where Cholesky would lose too many digits.
        let mut dampings = (0..12).map(|tries| DAMPING * 100_f64.powi(tries));
        let step = dampings
            .find_map(|damping| self.curvature(theta, Loss::curvature, damping))?
            .solve(&downhill);
        let risk = self.risk(theta);
        let moved = |halvings| {
            let mut next = theta.to_vec();
            add_scaled(&mut next, 0.5_f64.powi(halvings), &step);
            next
        };
        if dot(&step, &downhill) <= RESOLUTION * risk {
            return None;
        }
        // The first step that gains may still overshoot a narrow bend, so halve while that helps.
        let (mut best, mut least) = (None, risk);
        for next in (0..HALVINGS).map(moved) {
            let risk = self.risk(&next);
            if risk < least {
                (best, least) = (Some(next), risk);
            } else if best.is_some() {
                break;
            }
        }
        best
    }
}

impl Solver {
    pub fn new(problem: Problem) -> Result<Self, Error> {
        let mut svm = None;
        if let Loss::Tube { epsilon } = problem.loss {
            let features: Vec<f64> =
                problem.rows.iter().flat_map(|row| &row[1..]).copied().collect();
            let kernel = KernelMatrix::linear(&features, problem.size - 1)?;
            let cost = problem.kappa / problem.lambda;
            svm = Some(Svm::regression(&kernel, &problem.y, cost, epsilon)?.step_limit(SMO_STEPS));
        }
        Ok(Self { theta: problem.ridge(), problem, steps_left: NEWTON_STEPS, svm })
    }

    /// Under a millisecond of work. Newton's steps never raise the risk.
    pub fn step(&mut self) -> ControlFlow<Fit> {
        let problem = &self.problem;
        if let Some(svm) = &mut self.svm {
            let Break(stop) = (0..SMO_STEPS_AT_ONCE).try_for_each(|_| svm.step()) else {
                return Continue(());
            };
            let mut weights = problem.gather(svm.coefficients());
            weights[0] = svm.bias();
            let cost = problem.kappa / problem.lambda;
            let pulls = svm.coefficients().iter().map(|a| a / cost).collect();
            return Break(Fit { weights, pulls, stop });
        }
        let next = (problem.loss != Loss::Square).then(|| problem.newton_step(&self.theta));
        let stop = match next.flatten() {
            None => Stop::Converged,
            Some(_) if self.steps_left == 0 => Stop::StepLimit,
            Some(next) => {
                (self.theta, self.steps_left) = (next, self.steps_left - 1);
                return Continue(());
            }
        };
        Break(Fit { weights: self.theta.clone(), pulls: problem.pulls(&self.theta), stop })
    }

    fn run(mut self) -> Fit {
        loop {
            if let Break(fit) = self.step() {
                return fit;
            }
        }
    }
}
