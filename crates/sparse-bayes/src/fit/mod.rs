//! From a data set to a fitted model.

mod calibration;
mod climbing;
#[cfg(test)]
mod doubt_tests;
mod folds;
mod learner;
#[cfg(test)]
mod long_tests;
mod options;
mod recovery;
mod review;
mod status;
mod tasks;
#[cfg(test)]
mod tests;
mod training;
mod tuning;
mod units;
mod width_climb;

use std::ops::ControlFlow;

use self::calibration::calibration;
pub use self::climbing::Start;
use self::folds::Score;
pub use self::options::{Basis, FitOptions, Limits, Model};
use self::review::{Finding, Review};
pub use self::status::FitStatus;
use self::tasks::Pace;
use self::training::Training;
use self::units::ScaleSearch;
use self::width_climb::WidthClimb;
use crate::dataset::{Dataset, copies};
use crate::error::Error;
use crate::predictor::{Calibration, FittedModel};

/// The rough share of the work that is done once the search, the climb and the first training have ended.
const TUNED: f64 = 0.55;
const CLIMBED: f64 = 0.7;
const TRAINED: f64 = 0.9;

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
    data: Dataset,
    /// The rows that are no copies, if any is one.
    firsts: Option<Vec<usize>>,
    /// The data without those copies.
    distinct: Dataset,
    given: FitOptions,
    stage: Stage,
    cross_validates: bool,
    progress: f64,
}

enum Stage {
    Tuning(Box<ScaleSearch>),
    Climbing(Box<WidthClimb>),
    /// With the settings, and their score if they were tuned.
    Training(Box<(Training, FitOptions, Option<Score>)>),
    Reviewing(Box<(Review, FittedModel, FitStatus)>),
    Retraining(Box<(Training, Finding, FittedModel, FitStatus)>),
    Over(Box<Result<FittedModel, Error>>),
}

impl Fit {
    /// Checks the settings and the limits. The large allocations come later, in steps.
    ///
    /// # Errors
    /// As for [`FitOptions::check`].
    pub fn new(data: &Dataset, options: FitOptions) -> Result<Self, Error> {
        options.check(data)?;
        let firsts = data.originals().map(|originals| copies::firsts(&originals));
        let distinct = firsts.as_ref().map_or_else(|| data.clone(), |rows| data.select(rows));
        let search = ScaleSearch::new(&distinct, options);
        let mut fit = Self {
            data: data.clone(),
            firsts,
            distinct,
            given: options,
            stage: Stage::Over(Err(Error::Internal("the fit has not begun".into())).into()),
            cross_validates: search.is_some(),
            progress: 0.0,
        };
        fit.stage = match search {
            Some(search) => Stage::Tuning(search.into()),
            None => fit.training(units::usual(data, options), None),
        };
        Ok(fit)
    }

    /// Whether it chooses the width, the scale or the SVM's settings by cross-validation. With too few rows it keeps the defaults.
    pub fn cross_validates(&self) -> bool {
        self.cross_validates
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
        match &self.stage {
            Stage::Training(stage) => {
                Some(FitStatus::new(stage.0.held()?, stage.0.options(), self.data.task()))
            }
            Stage::Reviewing(stage) => Some(stage.2),
            Stage::Retraining(stage) => Some(stage.3),
            _ => None,
        }
    }

    /// The model as it stands, whenever there is a [`status`](Self::status). Held-out rows may not have had their say.
    pub fn interrupted(&self) -> Option<FittedModel> {
        let model = match &self.stage {
            Stage::Training(stage) => stage.0.interrupted()?,
            Stage::Reviewing(stage) => stage.1.clone().into_interrupted(),
            Stage::Retraining(stage) => stage.2.clone().into_interrupted(),
            _ => return None,
        };
        let neutral = Calibration::neutral(&model);
        Some(if self.given.calibrates { model.calibrated(&self.distinct, neutral) } else { model })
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
        use ControlFlow::{Break, Continue};

        let begun = if self.cross_validates { CLIMBED } else { 0.0 };
        self.stage = match &mut self.stage {
            Stage::Tuning(search) => match search.step(pace)? {
                Continue(done) => return Ok(TUNED * done),
                Break(score) => {
                    let is_free = self.given.basis == Basis::Kernel && self.given.width.is_none();
                    match is_free.then(|| WidthClimb::new(&self.distinct, score.options)).flatten()
                    {
                        Some(climb) => Stage::Climbing(climb.into()),
                        None => self.training(score.options, Some(score)),
                    }
                }
            },
            Stage::Climbing(climb) => match climb.step(pace)? {
                Continue(done) => return Ok(TUNED + (CLIMBED - TUNED) * done),
                Break(score) => self.training(score.options, Some(score)),
            },
            Stage::Training(stage) => match stage.0.step(pace)? {
                Continue(done) => return Ok(begun + (TRAINED - begun) * done),
                Break(model) if !self.given.calibrates => Stage::Over(Ok(model).into()),
                Break(model) => {
                    let status = FitStatus::new(model.vectors(), stage.0.options(), model.task());
                    let review = Review::new(&self.distinct, &model, stage.1, stage.2.take());
                    Stage::Reviewing((review, model, status).into())
                }
            },
            Stage::Reviewing(stage) => match stage.0.step(pace, &stage.1)? {
                Continue(()) => return Ok(TRAINED),
                Break(finding) => {
                    let (model, status) = (stage.1.clone(), stage.2);
                    match finding.retraining {
                        Some(options) => Stage::Retraining(
                            (self.trainer(options), finding, model, status).into(),
                        ),
                        None => finished(&self.distinct, model, &finding),
                    }
                }
            },
            Stage::Retraining(stage) => match stage.0.step(pace)? {
                Continue(done) => return Ok(TRAINED + (1.0 - TRAINED) * done),
                Break(model) => finished(&self.distinct, model, &stage.1),
            },
            Stage::Over(_) => return Ok(1.0),
        };
        Ok(if matches!(self.stage, Stage::Over(_)) { 1.0 } else { self.progress })
    }

    fn training(&self, options: FitOptions, score: Option<Score>) -> Stage {
        Stage::Training((self.trainer(options), options, score).into())
    }

    fn trainer(&self, options: FitOptions) -> Training {
        match self.firsts.as_ref().filter(|_| options.calibrates) {
            Some(rows) => Training::on_rows(&self.data, rows, options),
            None => Training::new(self.data.clone(), options),
        }
    }
}

fn finished(data: &Dataset, model: FittedModel, Finding { score, source, .. }: &Finding) -> Stage {
    let calibration = match score {
        Some(score) => calibration(&model, data.rows(), score, *source),
        None => Calibration::neutral(&model),
    };
    Stage::Over(Ok(model.calibrated(data, calibration)).into())
}

impl std::fmt::Debug for Fit {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Fit").field("progress", &self.progress).finish_non_exhaustive()
    }
}
