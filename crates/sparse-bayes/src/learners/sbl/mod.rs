//! Sparse Bayesian regression for any design, one step at a time.

pub(super) mod block;
mod cross;
pub(super) mod moves;
pub(super) mod noise;
mod options;
pub(crate) mod problem;
pub(super) mod rounds;
pub(super) mod search;
pub(super) mod sequential;
pub(super) mod state;
mod sweeps;
#[cfg(test)]
mod tests;

use std::ops::ControlFlow;

pub use self::moves::{Move, MoveKind};
pub use self::options::{Method, Noise, SblOptions};
use self::problem::{FIRST_NOISE, NOISE_FLOOR, Problem, rescaled};
use self::sequential::{Manner, Sequential};
use self::state::State;
use self::sweeps::Sweeps;
use super::design::Design;
use super::prediction::Prediction;
use super::stop::Stop;
use crate::error::{Error, non_negative, positive};

/// The default step limit is this, and `STEPS_PER_COLUMN` more for each column.
const BASE_STEPS: usize = 20_000;
const STEPS_PER_COLUMN: usize = 30;
/// By default sweeps also end once they have cost as much as this many over every column.
const FULL_SWEEPS: f64 = 500.0;
/// A design with fewer columns is allowed as much work as one with this many.
const SMALL_DESIGN: usize = 100;
/// Measured: the time of a sweep grows as this power of the number of columns kept.
const SWEEP_COST_POWER: f64 = 1.5;

/// Sparse Bayesian learning: maximises the objective of eq. 22 over every `γ`, and `σ²` if learned.
///
/// The caller owns the loop. Everything goes in and comes out in the caller's units. If the design
/// has a bias and the targets' mean is over 100 standard deviations from zero, the bias weight's
/// prior is centred on that mean, so the weight is not zero even where its `γ` is.
///
/// ```
/// use sparse_bayes::{Design, Noise, Sbl, SblOptions, Stop};
///
/// let design = Design::from_columns(2, vec![1.0, 0.0, 0.7, 0.7])?;
/// let options = SblOptions::default().noise(Noise::given(1.0)?);
/// let mut learner = Sbl::new(&design, &[5.0, 0.7], options)?;
/// while learner.step().is_continue() {
///     println!("{:?} reaches {}", learner.last_move(), learner.objective());
/// }
/// assert_eq!(learner.stop(), Some(Stop::Converged));
/// assert_eq!(learner.gamma()[1], 0.0);
/// assert!((learner.predict(|column| [1.0, 3.0][column]).mean - 4.8).abs() < 1e-12);
/// # Ok::<(), sparse_bayes::Error>(())
/// ```
#[derive(Debug, Clone)]
pub struct Sbl {
    state: State,
    rule: Rule,
    steps: usize,
    step_limit: usize,
    /// The work that sweeps may still do, in sweeps over every column.
    sweeps_left: f64,
    last_move: Option<Move>,
    stop: Option<Stop>,
}

#[derive(Debug, Clone)]
enum Rule {
    Sequential(Sequential),
    Sweeps(Sweeps),
}

impl Sbl {
    /// A learner at its starting point, with one target in `t` for each row of the design.
    ///
    /// EM and MacKay's rule, and every method at `b > 0`, need `M × M` matrices.
    ///
    /// # Errors
    /// If the sizes differ, a target is not finite or exceeds 1e60 in magnitude, a starting `γ` is
    /// impossible, or a setting is over 75 orders of magnitude from the scale of the data.
    pub fn new(design: &Design, t: &[f64], options: SblOptions) -> Result<Self, Error> {
        let SblOptions { prior, noise, method, step_limit, start, starts_full } = options;
        let problem = Problem::new(design, t, prior, noise)?;
        let unbounded = problem.prunes() && prior.a() > 0.0;
        let gamma = match start {
            Some(gamma) => checked_start(&problem, &gamma)?,
            None if unbounded => vec![0.0; design.columns()],
            None => default_start(&problem, starts_full.unwrap_or(method != Method::Sequential)),
        };
        let sweeps_left = if step_limit.is_some() { f64::INFINITY } else { FULL_SWEEPS };
        let step_limit = step_limit.unwrap_or(default_step_limit(design));
        let noise_variance = problem.noise.given.unwrap_or(FIRST_NOISE);
        let state = State::new(problem, &gamma, noise_variance);
        let rule = match method {
            Method::Sequential => Rule::Sequential(Sequential::new(&state, Manner::Textbook)),
            Method::Em | Method::MacKay => Rule::Sweeps(Sweeps::new(&state, method)),
        };
        let stop = unbounded.then_some(Stop::Unbounded);
        Ok(Self { state, rule, steps: 0, step_limit, sweeps_left, last_move: None, stop })
    }

    /// Makes one move, or says why there is none. Once stopped, it stays stopped.
    pub fn step(&mut self) -> ControlFlow<Stop> {
        if self.steps >= self.step_limit || self.sweeps_left <= 0.0 {
            self.stop.get_or_insert(Stop::StepLimit);
        }
        if let Some(stop) = self.stop {
            return ControlFlow::Break(stop);
        }
        let made = match &mut self.rule {
            Rule::Sequential(rule) => rule.step(&mut self.state),
            Rule::Sweeps(rule) => rule.step(&mut self.state),
        };
        if made.is_none() {
            return ControlFlow::Break(*self.stop.insert(settled(&self.state)));
        }
        if made.is_some_and(|made| made.kind == MoveKind::Sweep) {
            let share =
                self.state.kept.len() as f64 / self.state.gamma.len().max(SMALL_DESIGN) as f64;
            self.sweeps_left -= share.powf(SWEEP_COST_POWER);
        }
        (self.last_move, self.steps) = (made, self.steps + 1);
        ControlFlow::Continue(())
    }

    /// Steps until it stops.
    pub fn run(&mut self) -> Stop {
        loop {
            if let ControlFlow::Break(stop) = self.step() {
                return stop;
            }
        }
    }

    pub(crate) fn state(&self) -> &State {
        &self.state
    }

    /// Why it has stopped, if it has.
    pub fn stop(&self) -> Option<Stop> {
        self.stop
    }

    /// The number of moves made.
    pub fn steps(&self) -> usize {
        self.steps
    }

    /// The latest move, if there has been one.
    pub fn last_move(&self) -> Option<Move> {
        self.last_move
    }

    /// The prior variance of every weight: exactly 0 where pruned, which needs `b = 0`.
    pub fn gamma(&self) -> Vec<f64> {
        let State { gamma, problem, .. } = &self.state;
        gamma.iter().enumerate().map(|(j, gamma)| gamma * problem.weight_unit(j).powi(2)).collect()
    }

    /// The posterior mean `μ` of every weight.
    pub fn mean(&self) -> Vec<f64> {
        let State { kept, mean, problem, .. } = &self.state;
        let mut all = vec![0.0; problem.design.columns()];
        kept.iter().zip(mean).for_each(|(&j, mean)| all[j] = mean * problem.weight_unit(j));
        all[0] += problem.bias_offset();
        all
    }

    /// The posterior covariance `Σᵢⱼ` of two weights: 0 unless both columns are kept.
    pub fn covariance(&self, i: usize, j: usize) -> f64 {
        let State { covariance, problem, .. } = &self.state;
        self.state.slot(i).zip(self.state.slot(j)).map_or(0.0, |(row, column)| {
            covariance.entry(row, column) * problem.weight_unit(i) * problem.weight_unit(j)
        })
    }

    /// `σ²`
    pub fn noise_variance(&self) -> f64 {
        self.state.noise_variance * self.state.problem.scale.powi(2)
    }

    /// Eq. 22, or eq. 18 if the noise is given. At `a = b = c = d = 0` it is the log evidence.
    ///
    /// It is finite, unless `b = 0 < a` and a `γ` is 0.
    pub fn objective(&self) -> f64 {
        let State { problem, log_marginal, noise_variance, .. } = &self.state;
        let weights: f64 = self.gamma().into_iter().map(|g| problem.prior.log_bound_mass(g)).sum();
        let noise = problem.noise.prior;
        let units = (problem.design.rows() as f64 + 2.0 * noise.a()) * problem.scale.ln();
        log_marginal + weights + noise.log_bound_mass(*noise_variance) - units
    }

    /// `(s, q)` for a column, with that column left out of the model; `None` if there is none such.
    ///
    /// At `a = b = 0` the column is worth keeping exactly if `q² > s`.
    pub fn sparsity_and_quality(&self, column: usize) -> Option<(f64, f64)> {
        (column < self.state.gamma.len()).then(|| {
            let (own, unit) =
                (self.state.coordinate(column), self.state.problem.weight_unit(column));
            (own.s / (unit * unit), own.q / unit)
        })
    }

    /// The best move of one column's `γ`; `None` if it has none to make.
    pub fn best_move(&self, column: usize) -> Option<Move> {
        self.state.gamma.get(column)?;
        self.state.propose(column).map(|proposal| proposal.as_move())
    }

    /// The prediction at a new row, whose entry in each kept column is `row(column)`.
    pub fn predict(&self, mut row: impl FnMut(usize) -> f64) -> Prediction {
        let State { kept, mean, covariance, problem, .. } = &self.state;
        let phi: Vec<f64> = kept.iter().map(|&j| row(j) * problem.weight_unit(j)).collect();
        let function_variance = covariance.variance_along(&phi);
        Prediction {
            mean: problem.offset + crate::numerics::dot(&phi, mean),
            function_variance,
            variance: function_variance + self.noise_variance(),
        }
    }
}

pub(super) fn default_step_limit(design: &Design) -> usize {
    BASE_STEPS + STEPS_PER_COLUMN * design.columns()
}

/// The reason to give when nothing more can be gained.
pub(super) fn settled(state: &State) -> Stop {
    let floored = state.problem.noise.given.is_none() && state.noise_variance <= NOISE_FLOOR;
    if floored { Stop::NoiseFloor } else { Stop::Converged }
}

/// As empty as the prior allows, or else where the columns share the targets' sum of squares equally.
fn default_start(problem: &Problem, is_full: bool) -> Vec<f64> {
    let candidates = problem.candidates();
    let share = if is_full { problem.design.rows() as f64 / candidates.len() as f64 } else { 0.0 };
    let mut gamma = vec![0.0; problem.design.columns()];
    candidates.iter().for_each(|&j| gamma[j] = share + problem.priors[j].tight_gamma(0.0));
    gamma
}

fn checked_start(problem: &Problem, gamma: &[f64]) -> Result<Vec<f64>, Error> {
    problem.design.check_columns(gamma.len())?;
    let possible = if problem.prunes() { non_negative } else { positive };
    let own =
        |(j, &gamma)| rescaled("gamma", possible("gamma", gamma)?, problem.weight_unit(j).powi(2));
    gamma.iter().enumerate().map(own).collect()
}
