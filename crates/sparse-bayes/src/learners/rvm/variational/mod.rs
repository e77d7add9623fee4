//! The variational relevance vector machine of Bishop and Tipping.

mod likelihood;

use std::ops::ControlFlow;

use self::likelihood::Likelihood;
use super::logistic::signs;
use super::model::{Learned, RvmModel};
use super::progress::Progress;
use crate::error::{Error, positive};
use crate::learners::design::Design;
use crate::learners::prior::Prior;
use crate::learners::sbl::Noise;
use crate::learners::sbl::problem::{FIRST_NOISE, Problem, rescaled, rescaled_prior};
use crate::learners::stop::Stop;
use crate::numerics::{Gaussian, LN_TAU};

/// Bishop and Tipping's shapes and rates, here for targets and columns of unit mean square.
const VAGUE: f64 = 1e-6;
/// A column is relevant if the data determine more than this share of its weight.
const RELEVANT: f64 = 0.1;
/// A sweep that raises the bound by fewer nats is the last.
const MIN_GAIN: f64 = 1e-5;
/// With more columns than this, sweeps start from a leap.
const CROWDED: usize = 128;
/// The share of the way to MacKay's `log γ` that a leap goes.
const LEAP: f64 = 0.75;
/// A leap is worth about a hundred sweeps, so one that gains less than this is the last.
const MIN_LEAP_GAIN: f64 = 1e-3;
/// The default limit on sweeps.
const MAX_SWEEPS: usize = 3000;

/// The settings of [`VariationalRvm`].
///
/// The bound needs proper hyperpriors. Any of `a`, `b`, `c` and `d` left at 0 becomes 1e-6, on the
/// scale of the data, so that by default units do not matter.
///
/// ```
/// use sparse_bayes::{Design, Noise, VariationalOptions, VariationalRvm};
///
/// let design = Design::from_columns(2, vec![1.0, 0.0, 0.0, 1.0])?;
/// let options = VariationalOptions::default().noise(Noise::given(1.0)?).sweeps(500);
/// let mut machine = VariationalRvm::regression(&design, &[5.0, 0.3], options)?;
/// machine.run();
/// assert!(machine.model().weights()[1].abs() < 0.01);
/// # Ok::<(), sparse_bayes::Error>(())
/// ```
#[derive(Debug, Clone, PartialEq)]
#[must_use]
pub struct VariationalOptions {
    prior: Prior,
    noise: Noise,
    first_gamma: Option<f64>,
    first_noise_variance: Option<f64>,
    sweeps: Option<usize>,
}

impl Default for VariationalOptions {
    fn default() -> Self {
        let (prior, noise) = (Prior::SPARSE, Noise::default());
        Self { prior, noise, first_gamma: None, first_noise_variance: None, sweeps: None }
    }
}

impl VariationalOptions {
    /// The `Gamma(a, b)` hyperprior on every `1/γ`.
    pub fn prior(self, prior: Prior) -> Self {
        Self { prior, ..self }
    }

    /// Whether the noise is given or learned. Classification has none.
    pub fn noise(self, noise: Noise) -> Self {
        Self { noise, ..self }
    }

    /// The `γ` that every column starts from, in place of one on the scale of the data.
    pub fn first_gamma(self, gamma: f64) -> Self {
        Self { first_gamma: Some(gamma), ..self }
    }

    /// Where a learned noise variance starts, in place of a tenth of the targets' variance.
    pub fn first_noise_variance(self, variance: f64) -> Self {
        Self { first_noise_variance: Some(variance), ..self }
    }

    /// Makes exactly this many sweeps, however little they gain.
    pub fn sweeps(self, count: usize) -> Self {
        Self { sweeps: Some(count), ..self }
    }
}

/// A proper `Gamma(shape, rate)` prior on a precision.
#[derive(Debug, Clone, Copy)]
struct Hyperprior {
    shape: f64,
    rate: f64,
}

impl Hyperprior {
    fn new(prior: Prior, typical_variance: f64) -> Self {
        let or_vague = |value: f64, unit: f64| if value > 0.0 { value } else { VAGUE * unit };
        Self { shape: or_vague(prior.a(), 1.0), rate: or_vague(prior.b(), typical_variance) }
    }

    /// The reciprocal of the mean precision, after `count` values with this sum of `squares`.
    fn variance(self, count: f64, squares: f64) -> f64 {
        (2.0 * self.rate + squares) / (2.0 * self.shape + count)
    }

    /// The log density of those values, with the precision integrated out.
    fn log_marginal(self, count: f64, squares: f64) -> f64 {
        let (Self { shape, rate }, k) = (self, count / 2.0);
        libm::lgamma(shape + k)
            - libm::lgamma(shape)
            - shape * (squares / (2.0 * rate)).ln_1p()
            - k * ((rate + squares / 2.0).ln() + LN_TAU)
    }
}

/// The variational relevance vector machine, for regression or for two classes.
///
/// It prunes nothing, so every sweep costs `M³`. No sweep lowers the bound.
///
/// ```
/// use sparse_bayes::{Design, VariationalOptions, VariationalRvm};
///
/// let design = Design::from_fn(6, 3, |row, column| (row as f64).powi(column as i32))?;
/// let t = [0.1, 1.9, 8.1, 17.9, 32.1, 50.0];
/// let mut machine = VariationalRvm::regression(&design, &t, VariationalOptions::default())?;
/// machine.run();
/// assert!((machine.model().weights()[2] - 2.0).abs() < 0.01);
/// # Ok::<(), sparse_bayes::Error>(())
/// ```
#[derive(Debug, Clone)]
pub struct VariationalRvm {
    design: Design,
    likelihood: Likelihood,
    /// `1/E[1/γ]` and its hyperprior, for each of the design's distinct columns.
    gamma: Vec<f64>,
    hyperpriors: Vec<Hyperprior>,
    /// Where a leap would take each `γ`.
    ahead: Vec<f64>,
    posterior: Gaussian,
    bound: f64,
    sweeps: usize,
    exact_sweeps: Option<usize>,
    progress: Progress,
    stop: Option<Stop>,
}

impl VariationalRvm {
    /// The most columns accepted: a bias and 1,000 kernels.
    pub const MAX_COLUMNS: usize = 1001;
    /// The most rows accepted.
    pub const MAX_ROWS: usize = 10_000;

    /// A machine for the targets `t`, after its first sweep.
    ///
    /// # Errors
    /// If the design is too large, or as for [`Sbl::new`](crate::Sbl::new).
    pub fn regression(
        design: &Design,
        t: &[f64],
        options: VariationalOptions,
    ) -> Result<Self, Error> {
        check_size(design)?;
        let problem = Problem::new(design, t, Prior::SPARSE, options.noise)?;
        let (scale, noise) = (problem.scale, problem.noise);
        let first = own_variance("noise_variance", options.first_noise_variance, scale * scale)?;
        let phi = design.gather(design.distinct());
        let likelihood = Likelihood::Regression {
            problem,
            gram: (phi.transpose() * &phi).into(),
            noise_variance: noise.given.or(first).unwrap_or(FIRST_NOISE),
            hyperprior: noise.given.is_none().then(|| Hyperprior::new(noise.prior, 1.0)),
        };
        Self::new(design, likelihood, scale, &options)
    }

    /// A machine for two classes, after its first sweep.
    ///
    /// # Errors
    /// If the design is too large, the sizes differ, or all the labels are the same.
    pub fn classification(
        design: &Design,
        labels: &[bool],
        options: VariationalOptions,
    ) -> Result<Self, Error> {
        check_size(design)?;
        let likelihood = Likelihood::Classification {
            signs: signs(design, labels)?,
            phi: design.gather(design.distinct()).into(),
            xi: vec![1.0; design.rows()],
        };
        Self::new(design, likelihood, 1.0, &options)
    }

    fn new(
        design: &Design,
        likelihood: Likelihood,
        scale: f64,
        options: &VariationalOptions,
    ) -> Result<Self, Error> {
        // A unit column needs a weight of this variance to have a mean square of 1.
        let typical = design.rows() as f64;
        let (mut gamma, mut hyperpriors) = (Vec::new(), Vec::new());
        for &j in design.distinct() {
            let unit = (scale / design.length(j)).powi(2);
            gamma.push(own_variance("gamma", options.first_gamma, unit)?.unwrap_or(typical));
            hyperpriors
                .push(Hyperprior::new(rescaled_prior(["a", "b"], options.prior, unit)?, typical));
        }
        let mut machine = Self {
            design: design.clone(),
            likelihood,
            gamma,
            hyperpriors,
            ahead: Vec::new(),
            posterior: Gaussian::default(),
            bound: f64::NEG_INFINITY,
            sweeps: 0,
            exact_sweeps: options.sweeps,
            progress: Progress::default(),
            stop: None,
        };
        machine.sweep();
        Ok(machine)
    }

    /// Makes one sweep, or says why it will not.
    pub fn step(&mut self) -> ControlFlow<Stop> {
        if self.sweeps >= self.exact_sweeps.unwrap_or(MAX_SWEEPS) {
            self.stop.get_or_insert(Stop::StepLimit);
        }
        if let Some(stop) = self.stop {
            return ControlFlow::Break(stop);
        }
        let before = self.bound;
        let is_crowded = self.exact_sweeps.is_none() && self.gamma.len() > CROWDED;
        let has_leapt = is_crowded && self.leap();
        if !has_leapt {
            self.sweep();
        }
        let least = if has_leapt { MIN_LEAP_GAIN } else { MIN_GAIN };
        self.progress.record(self.bound - before, least);
        if self.exact_sweeps.is_none() && self.bound - before < least {
            self.stop = Some(Stop::Converged);
        }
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

    /// The number of sweeps made, the first included.
    pub fn sweeps(&self) -> usize {
        self.sweeps
    }

    /// A guess at the share of the work done. It never falls, and is 1 once stopped.
    pub fn progress(&self) -> f64 {
        let used = self.sweeps as f64 / self.exact_sweeps.unwrap_or(MAX_SWEEPS).max(1) as f64;
        // Late sweeps are many and gain little each, so the fall of the gains runs ahead.
        if self.stop.is_some() { 1.0 } else { used.max(self.progress.done().powi(4)) }
    }

    /// The model as it stands. It lists as kept the columns with `1 − Σⱼⱼ/γⱼ > 0.1`.
    pub fn model(&self) -> RvmModel {
        let Gaussian { mean, covariance, .. } = &self.posterior;
        let learned = Learned {
            columns: self.design.distinct(),
            gamma: self.gamma.clone(),
            mean,
            covariance,
            kept: self.kept().collect(),
            log_evidence: self.bound,
        };
        match &self.likelihood {
            Likelihood::Regression { problem, noise_variance, .. } => {
                RvmModel::regression(problem, learned, *noise_variance)
            }
            Likelihood::Classification { .. } => RvmModel::classification(&self.design, learned),
        }
    }

    /// The columns of [`model`](Self::model).
    pub(crate) fn kept(&self) -> impl Iterator<Item = usize> {
        // Constant targets leave weights that the data determine to be exactly zero.
        let each = self.determined().zip(&self.posterior.mean).zip(self.design.distinct());
        each.filter_map(|((share, &mean), &j)| (share > RELEVANT && mean != 0.0).then_some(j))
    }

    fn determined(&self) -> impl Iterator<Item = f64> {
        let share = |(k, gamma)| 1.0 - self.posterior.covariance.variance(k) / gamma;
        self.gamma.iter().enumerate().map(share)
    }

    /// A sweep from well beyond where the last one left each `γ`. It is taken back unless it gains.
    ///
    /// A sweep is an EM step, which creeps where the data say little. MacKay's rule has the same fixed
    /// points, but swings about them for the many small `γ`, so the leap goes only part of its way.
    fn leap(&mut self) -> bool {
        let before = self.clone();
        self.gamma = std::mem::take(&mut self.ahead);
        self.sweep();
        let gains = self.bound > before.bound;
        if !gains {
            *self = before;
        }
        gains
    }

    fn sweep(&mut self) {
        let columns = self.design.distinct();
        self.posterior = self.likelihood.posterior(&self.design, columns, &self.gamma);
        let (fitted, determined) =
            (self.design.combine(columns, &self.posterior.mean), self.determined().sum());
        let entropy = (columns.len() as f64 * (1.0 + LN_TAU) - self.posterior.log_precision) / 2.0;
        self.bound = entropy + self.likelihood.update(&self.posterior, fitted, determined);
        self.ahead.clear();
        for (k, hyperprior) in self.hyperpriors.iter().enumerate() {
            let (mean, variance) = (self.posterior.mean[k], self.posterior.covariance.variance(k));
            let (square, from) = (mean * mean + variance, self.gamma[k]);
            let mackay = hyperprior.variance((1.0 - variance / from).max(0.0), mean * mean);
            self.ahead.push(from * (mackay / from).powf(LEAP));
            self.gamma[k] = hyperprior.variance(1.0, square);
            self.bound += hyperprior.log_marginal(1.0, square);
        }
        self.sweeps += 1;
    }
}

fn own_variance(name: &'static str, value: Option<f64>, unit: f64) -> Result<Option<f64>, Error> {
    value.map(|value| rescaled(name, positive(name, value)?, unit)).transpose()
}

fn check_size(design: &Design) -> Result<(), Error> {
    let (most_rows, most_columns) = (VariationalRvm::MAX_ROWS, VariationalRvm::MAX_COLUMNS);
    if design.rows() <= most_rows && design.columns() <= most_columns {
        return Ok(());
    }
    Err(Error::Shape(format!(
        "the variational RVM takes at most {most_rows} rows and {most_columns} columns, got {} and {}",
        design.rows(),
        design.columns()
    )))
}
