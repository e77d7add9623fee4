//! Support vector machines by sequential minimal optimisation (SMO).
//!
//! One dual serves regression and classification: maximise `yᵀa − ε Σ|aᵢ| − ½ aᵀKa` subject to
//! `Σ aᵢ = 0` and a box on each `aᵢ`. Pairs are chosen by the second-order rule of Fan, Chen and Lin.

mod columns;
mod slopes;
#[cfg(test)]
mod tests;

use std::ops::ControlFlow;

pub(crate) use self::columns::KernelColumns;
use self::slopes::{Extremes, Slopes};
use crate::error::{Error, check, non_negative, positive};
use crate::learners::design::{MAX_MAGNITUDE, check_magnitudes};
use crate::learners::kernel::KernelMatrix;
use crate::learners::stop::Stop;
use crate::numerics::mean_and_sd;

/// The default violation of optimality allowed, in standard deviations of the targets.
const TOLERANCE: f64 = 1e-8;
/// Ordinary problems take a few steps for each point; a vast `C` can take any number.
const STEPS_PER_POINT: usize = 200;
/// Steps on few points are so cheap that a million take about a second.
const MIN_STEP_LIMIT: usize = 1_000_000;

/// `ε`-insensitive support vector regression, or the C-SVM: `f(x) = w₀ + Σ aᵢ k(xᵢ, x)`.
///
/// The cost `C` multiplies the sum of the losses, with no factor of `N`, as in libsvm.
///
/// ```
/// use sparse_bayes::{KernelMatrix, Stop, Svm};
///
/// let x = [-3.0, -1.0, 1.0, 4.0];
/// let kernel = KernelMatrix::linear(&x, 1)?;
/// let mut svm = Svm::classification(&kernel, &[false, false, true, true], 10.0)?;
/// assert_eq!(svm.run(), Stop::Converged);
/// assert_eq!(svm.support(), [1, 2]);
/// assert!((svm.predict(|point| x[point] * 0.5) - 0.5).abs() < 1e-8);
/// # Ok::<(), sparse_bayes::Error>(())
/// ```
#[derive(Debug, Clone)]
pub struct Svm {
    kernel: KernelColumns,
    /// Less `offset`, which `Σ aᵢ = 0` makes irrelevant to all but `w₀`.
    targets: Vec<f64>,
    offset: f64,
    spread: f64,
    epsilon: f64,
    boxes: Vec<(f64, f64)>,
    coefficients: Vec<f64>,
    slopes: Slopes,
    extremes: Extremes,
    first_violation: f64,
    least_violation: f64,
    tolerance: f64,
    steps_left: usize,
}

impl Svm {
    /// Regression that ignores errors up to `epsilon`. Both it and `cost` are in the units of `t`.
    ///
    /// # Errors
    /// If there is not one finite target for each point, `cost` is not positive or `epsilon` is
    /// negative.
    pub fn regression(
        kernel: &KernelMatrix,
        t: &[f64],
        cost: f64,
        epsilon: f64,
    ) -> Result<Self, Error> {
        Self::regression_on(KernelColumns::Whole(kernel.clone()), t, cost, epsilon)
    }

    pub(crate) fn regression_on(
        kernel: KernelColumns,
        t: &[f64],
        cost: f64,
        epsilon: f64,
    ) -> Result<Self, Error> {
        check_magnitudes("a target", t)?;
        let (cost, epsilon) = (checked_cost(cost)?, non_negative("epsilon", epsilon)?);
        check_magnitudes("epsilon", &[epsilon])?;
        Self::new(kernel, t, mean_and_sd(t.iter().copied()), epsilon, vec![(-cost, cost); t.len()])
    }

    /// Classification by the hinge loss. `f` is positive on the side of `true`.
    ///
    /// # Errors
    /// If there is not one label for each point, all are the same, or `cost` is not positive.
    pub fn classification(
        kernel: &KernelMatrix,
        labels: &[bool],
        cost: f64,
    ) -> Result<Self, Error> {
        Self::classification_on(KernelColumns::Whole(kernel.clone()), labels, cost)
    }

    pub(crate) fn classification_on(
        kernel: KernelColumns,
        labels: &[bool],
        cost: f64,
    ) -> Result<Self, Error> {
        let cost = checked_cost(cost)?;
        if !(labels.contains(&true) && labels.contains(&false)) {
            return Err(Error::OneClass);
        }
        let side = |&label: &bool| if label { (1.0, (0.0, cost)) } else { (-1.0, (-cost, 0.0)) };
        let (signs, boxes): (Vec<f64>, _) = labels.iter().map(side).unzip();
        Self::new(kernel, &signs, (0.0, 1.0), 0.0, boxes)
    }

    fn new(
        kernel: KernelColumns,
        t: &[f64],
        (offset, spread): (f64, f64),
        epsilon: f64,
        boxes: Vec<(f64, f64)>,
    ) -> Result<Self, Error> {
        let points = kernel.points();
        if t.len() != points {
            return Err(Error::Shape(format!(
                "the kernel has {points} points but {} targets",
                t.len()
            )));
        }
        let diagonal: Vec<f64> = (0..points).map(|i| kernel.diagonal(i)).collect();
        let targets: Vec<f64> = t.iter().map(|t| t - offset).collect();
        let mut svm = Self {
            kernel,
            slopes: Slopes::new(&targets, &diagonal),
            targets,
            offset,
            spread,
            epsilon,
            boxes,
            coefficients: vec![0.0; points],
            extremes: Extremes::default(),
            first_violation: 0.0,
            least_violation: 0.0,
            tolerance: TOLERANCE * spread,
            steps_left: MIN_STEP_LIMIT.max(STEPS_PER_POINT * points),
        };
        (0..points).for_each(|i| svm.set(i, 0.0));
        // A move of no length finds the first extremes.
        svm.extremes = svm.slopes.transfer(0.0, &[], &[]);
        (svm.first_violation, svm.least_violation) = (svm.violation(), svm.violation());
        Ok(svm)
    }

    /// Stops once optimality is violated by no more than this, in place of 1e-8. For regression it
    /// is in standard deviations of the targets.
    ///
    /// # Errors
    /// If it is not positive and finite.
    pub fn tolerance(self, tolerance: f64) -> Result<Self, Error> {
        Ok(Self { tolerance: positive("tolerance", tolerance)? * self.spread, ..self })
    }

    /// Allows this many more steps, in place of a limit that suits the number of points.
    #[must_use]
    pub fn step_limit(self, steps: usize) -> Self {
        Self { steps_left: steps, ..self }
    }

    /// Moves one pair of coefficients, which never lowers the dual, or says why it does not.
    pub fn step(&mut self) -> ControlFlow<Stop> {
        if let Some(stop) = self.stop() {
            return ControlFlow::Break(stop);
        }
        self.steps_left -= 1;
        let i = self.extremes.riser;
        let (j, ideal) = self.slopes.partner(self.extremes, self.kernel.column(i));
        let (a_i, a_j) = (self.coefficients[i], self.coefficients[j]);
        // The slope changes at zero, so a move ends there as it does at the edge of the box.
        let top = if a_i < 0.0 { 0.0 } else { self.boxes[i].1 };
        let bottom = if a_j > 0.0 { 0.0 } else { self.boxes[j].0 };
        let length = ideal.min(top - a_i).min(a_j - bottom);
        self.set(i, if length == top - a_i { top } else { top.min(a_i + length) });
        self.set(j, if length == a_j - bottom { bottom } else { bottom.max(a_j - length) });
        self.extremes = self.slopes.transfer(length, self.kernel.column(i), self.kernel.column(j));
        self.least_violation = self.least_violation.min(self.violation());
        ControlFlow::Continue(())
    }

    /// One step, and as many more as surely take under `work` multiplications.
    pub(crate) fn steps(&mut self, work: usize) -> ControlFlow<Stop> {
        (0..=work / (2 * self.kernel.column_work())).try_for_each(|_| self.step())
    }

    /// Steps until it stops.
    pub fn run(&mut self) -> Stop {
        loop {
            if let ControlFlow::Break(stop) = self.step() {
                return stop;
            }
        }
    }

    /// A guess at the share of the work done. It never falls, and is 1 once stopped.
    pub fn progress(&self) -> f64 {
        if self.stop().is_some() {
            return 1.0;
        }
        let digits = |violation: f64| (self.first_violation / violation).ln();
        digits(self.least_violation) / digits(self.tolerance)
    }

    /// The signed `aᵢ` of every point.
    pub fn coefficients(&self) -> &[f64] {
        &self.coefficients
    }

    /// The support vectors: the points whose `aᵢ` is not zero, in rising order.
    pub fn support(&self) -> Vec<usize> {
        (0..self.coefficients.len()).filter(|&i| self.coefficients[i] != 0.0).collect()
    }

    /// `w₀`. Where a whole interval is optimal, this is its middle.
    pub fn bias(&self) -> f64 {
        self.offset + self.extremes.rise.midpoint(self.extremes.fall)
    }

    /// The dual objective, which rises to the least value of `C Σ loss + ½ aᵀKa`.
    pub fn dual_objective(&self) -> f64 {
        let terms = self.coefficients.iter().zip(&self.targets).enumerate();
        terms
            .map(|(i, (a, y))| 0.5 * a * (y + self.slopes.residual(i)) - self.epsilon * a.abs())
            .sum()
    }

    /// `f` at a new input, whose kernel with each support vector is `kernel(point)`.
    pub fn predict(&self, mut kernel: impl FnMut(usize) -> f64) -> f64 {
        let support = self.coefficients.iter().enumerate().filter(|&(_, &a)| a != 0.0);
        self.bias() + support.map(|(point, a)| a * kernel(point)).sum::<f64>()
    }

    fn violation(&self) -> f64 {
        self.extremes.rise - self.extremes.fall
    }

    fn stop(&self) -> Option<Stop> {
        if self.violation() <= self.tolerance {
            return Some(Stop::Converged);
        }
        (self.steps_left == 0).then_some(Stop::StepLimit)
    }

    fn set(&mut self, i: usize, a: f64) {
        let (bottom, top) = self.boxes[i];
        let shift = |positive: bool| if positive { -self.epsilon } else { self.epsilon };
        let rise = if a < top { shift(a >= 0.0) } else { f64::NEG_INFINITY };
        let fall = if a > bottom { shift(a > 0.0) } else { f64::INFINITY };
        self.slopes.set_shifts(i, rise, fall);
        self.coefficients[i] = a;
    }
}

pub(crate) fn checked_cost(cost: f64) -> Result<f64, Error> {
    check("cost", cost, cost > 0.0 && cost <= MAX_MAGNITUDE.powi(3), "above 0 and at most 1e180")
}
