//! From a data set to a fitted model.

mod learner;
#[cfg(test)]
mod long_tests;
mod options;
mod status;
mod tasks;
#[cfg(test)]
mod tests;
mod training;
mod tuning;
mod units;

use std::ops::ControlFlow;

pub use self::options::{Basis, FitOptions, Limits, Model};
pub use self::status::FitStatus;
use self::tasks::Pace;
use self::training::Training;
use self::units::ScaleSearch;
use crate::dataset::{Dataset, Task};
use crate::error::Error;
use crate::predictor::FittedModel;

/// Cross-validation's rough share of the work, where there is any.
const TUNING_SHARE: f64 = 0.7;

/// A fit in progress. It owns all it needs, and dropping it cancels it.
///
/// ```
/// use sparse_bayes::{Dataset, Fit, FitOptions};
///
/// let x: Vec<f64> = (0..60).map(|i| f64::from(i) / 10.0).collect();
/// let t = x.iter().map(|x| x.sin() + 0.05 * (1e3 * x * x).sin()).collect();
/// let data = Dataset::regression(x, 1, t)?;
/// let model = Fit::new(&data, FitOptions::default().width(2.0))?.run()?;
/// assert!(model.kept().len() < 10);
/// let estimate = model.predict(&[1.5])?;
/// assert!((estimate.value - 1.5_f64.sin()).abs() < 2.0 * estimate.sd.unwrap());
/// # Ok::<(), sparse_bayes::Error>(())
/// ```
pub struct Fit {
    stage: Stage,
    /// The share of the work that comes before the final training.
    head_start: f64,
    progress: f64,
    task: Task,
}

enum Stage {
    Tuning(Box<(ScaleSearch, Dataset)>),
    Training(Box<Training>),
    Over(Box<Result<FittedModel, Error>>),
}

impl Fit {
    /// Checks the settings and the limits. The large allocations come later, in steps.
    ///
    /// # Errors
    /// As for [`FitOptions::check`].
    pub fn new(data: &Dataset, options: FitOptions) -> Result<Self, Error> {
        options.check(data)?;
        let (stage, head_start) = match ScaleSearch::new(data, options) {
            Some(tuning) => (Stage::Tuning((tuning, data.clone()).into()), TUNING_SHARE),
            None => (
                Stage::Training(Training::new(data.clone(), units::usual(data, options)).into()),
                0.0,
            ),
        };
        Ok(Self { stage, head_start, progress: 0.0, task: data.task() })
    }

    /// Whether it chooses any setting by cross-validation. With too few rows it keeps the defaults.
    pub fn cross_validates(&self) -> bool {
        self.head_start > 0.0
    }

    /// Does a little work, on this thread. Continues with a guess at the share done, which never
    /// falls, or breaks with the outcome, as every later call does too.
    ///
    /// The outcome is an error if memory runs out, or a setting is absurd at the data's scale.
    ///
    /// ```
    /// use std::ops::ControlFlow::{Break, Continue};
    /// use sparse_bayes::{Dataset, Fit, FitOptions};
    ///
    /// let data = Dataset::regression(vec![0.0, 1.0, 2.0, 3.0], 1, vec![0.1, 0.9, 1.1, 0.2])?;
    /// let mut fit = Fit::new(&data, FitOptions::default())?;
    /// let model = loop {
    ///     match fit.step() {
    ///         Continue(share) => println!("{:.0}%", 100.0 * share),
    ///         Break(outcome) => break outcome?,
    ///     }
    /// };
    /// assert!(model.error(&data)? < 0.2);
    /// # Ok::<(), sparse_bayes::Error>(())
    /// ```
    pub fn step(&mut self) -> ControlFlow<Result<FittedModel, Error>, f64> {
        self.step_at(Pace::Step)
    }

    /// The same, but folds and classes' machines run side by side, for some milliseconds.
    pub fn step_on_all_cores(&mut self) -> ControlFlow<Result<FittedModel, Error>, f64> {
        self.step_at(Pace::AllCores)
    }

    /// `None` until there is a model to keep: while it cross-validates, and builds the kernel.
    pub fn status(&self) -> Option<FitStatus> {
        let Stage::Training(training) = &self.stage else { return None };
        Some(FitStatus::new(training.held()?, training.options(), self.task))
    }

    /// The model as it stands, whenever there is a [`status`](Self::status).
    pub fn interrupted(&self) -> Option<FittedModel> {
        if let Stage::Training(training) = &self.stage { training.interrupted() } else { None }
    }

    fn step_at(&mut self, pace: Pace) -> ControlFlow<Result<FittedModel, Error>, f64> {
        if let Stage::Over(outcome) = &self.stage {
            return ControlFlow::Break((**outcome).clone());
        }
        match self.advance(pace) {
            Ok(share) => self.progress = self.progress.max(share),
            Err(error) => self.stage = Stage::Over(Err(error).into()),
        }
        ControlFlow::Continue(self.progress)
    }

    /// Steps to the end. Natively, folds and classes' machines run on rayon's threads, whose number
    /// changes no digit of the result.
    ///
    /// # Errors
    /// As for [`step`](Self::step).
    pub fn run(mut self) -> Result<FittedModel, Error> {
        loop {
            if let ControlFlow::Break(outcome) = self.step_on_all_cores() {
                return outcome;
            }
        }
    }

    fn advance(&mut self, pace: Pace) -> Result<f64, Error> {
        let (next, share) = match &mut self.stage {
            Stage::Tuning(tuning) => match tuning.0.step(pace)? {
                ControlFlow::Continue(done) => return Ok(self.head_start * done),
                ControlFlow::Break(options) => (
                    Stage::Training(Training::new(tuning.1.clone(), options).into()),
                    self.head_start,
                ),
            },
            Stage::Training(training) => match training.step(pace)? {
                ControlFlow::Continue(done) => {
                    return Ok(1.0 - (1.0 - self.head_start) * (1.0 - done));
                }
                ControlFlow::Break(model) => (Stage::Over(Ok(model).into()), 1.0),
            },
            Stage::Over(_) => return Ok(1.0),
        };
        self.stage = next;
        Ok(share)
    }
}

impl std::fmt::Debug for Fit {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Fit").field("progress", &self.progress).finish_non_exhaustive()
    }
}
