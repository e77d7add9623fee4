//! The relevance vector machine for regression: a climb from the empty model and, if asked, another
//! from every column.
//!
//! Where columns outnumber rows and the true weights are of like size, the column that best fits the
//! targets is often a false one, and the greedy climb never recovers. The climb from every column
//! makes no early choice. Each finds answers that the other misses.

use std::ops::ControlFlow;

use super::ascent::Ascent;
use super::model::RvmModel;
use super::summit::Summit;
use super::thinning::Thinning;
use crate::error::Error;
use crate::learners::design::Design;
use crate::learners::sbl::Noise;
use crate::learners::stop::Stop;

/// The second climb may take this many multiplications, about a fifth of a second, and this share
/// of what the first took. Its own are the slower, so that is up to half the time.
const FREE_WORK: f64 = 1e9;
const SHARE_OF_FIRST: f64 = 0.3;
/// Thinning may use this share of that, and leaves the rest for the finish.
const THINNING_SHARE: f64 = 0.7;
/// The first climb's share of the progress, where there may be a second.
const FIRST_PROGRESS: f64 = 0.6;

/// The relevance vector machine for regression.
///
/// ```
/// use sparse_bayes::{Design, Noise, RvmRegression};
///
/// let powers = |x: f64, column: usize| x.powi(column as i32);
/// let design = Design::from_fn(6, 4, |row, column| powers(row as f64, column))?;
/// let t = [0.1, 1.9, 8.1, 17.9, 32.1, 50.0];
/// let mut machine = RvmRegression::new(&design, &t, Noise::default())?;
/// while machine.step().is_continue() {
///     println!("{:.0}%", 100.0 * machine.progress());
/// }
/// let model = machine.model();
/// assert_eq!(model.kept(), [2]);
/// assert!((model.predict(|column| powers(6.0, column)).mean - 72.0).abs() < 0.1);
/// # Ok::<(), sparse_bayes::Error>(())
/// ```
#[derive(Debug, Clone)]
pub struct RvmRegression {
    ascent: Ascent,
    stage: Stage,
    tries_both_ends: bool,
    /// The summit from the empty model, while the second climb has not bettered it.
    first: Option<Summit>,
    /// The multiplications that the second climb may take.
    allowance: f64,
}

#[derive(Debug, Clone)]
enum Stage {
    FromEmpty,
    Thinning(Thinning),
    /// Climbing from the columns that thinning left, at the cost of `spent`.
    Finishing {
        spent: f64,
    },
    Stopped(Stop),
}

impl RvmRegression {
    /// An empty model, with one target in `t` for each row of the design.
    ///
    /// # Errors
    /// As for [`Sbl::new`](crate::Sbl::new).
    pub fn new(design: &Design, t: &[f64], noise: Noise) -> Result<Self, Error> {
        let ascent = Ascent::new(design, t, noise)?;
        Ok(Self {
            ascent,
            stage: Stage::FromEmpty,
            tries_both_ends: false,
            first: None,
            allowance: 0.0,
        })
    }

    /// Allows this many more steps, in place of a limit that suits the design.
    #[must_use]
    pub fn step_limit(mut self, steps: usize) -> Self {
        self.ascent.steps_left = steps;
        self
    }

    /// Makes at most this many attempts to better the first local maximum, in place of 8.
    ///
    /// With none, wide kernels can stall. None is made unless some columns are nearly parallel.
    #[must_use]
    pub fn attempts(mut self, most: usize) -> Self {
        self.ascent.most_attempts = most;
        self
    }

    /// Whether to climb from every column as well as from none, and keep the better. By default it does not.
    ///
    /// The second climb is made only with at least three columns for every four rows, and not if the
    /// first has found a few columns that fit too well for chance. It adds at most about half to
    /// the time, and a fifth of a second.
    #[must_use]
    pub fn from_both_ends(self, is_wanted: bool) -> Self {
        Self { tries_both_ends: is_wanted && self.ascent.problem().design.is_wide(), ..self }
    }

    /// Does a little work, a move or a batch of them, or says why there is none left.
    pub fn step(&mut self) -> ControlFlow<Stop> {
        match &mut self.stage {
            Stage::Stopped(_) => {}
            Stage::FromEmpty => {
                if let ControlFlow::Break(stop) = self.ascent.step() {
                    self.stage =
                        self.start_thinning().map_or(Stage::Stopped(stop), Stage::Thinning);
                }
            }
            _ if self.ascent.steps_left == 0 => self.keep_first(),
            Stage::Thinning(thinning) => {
                self.ascent.steps_left -= 1;
                if thinning.step(self.ascent.problem()).is_break() {
                    let (gamma, noise_variance) = thinning.survivors(self.ascent.problem());
                    self.ascent.restart(&gamma, noise_variance);
                    self.stage = Stage::Finishing { spent: thinning.work() };
                }
            }
            &mut Stage::Finishing { spent } => match self.ascent.step() {
                ControlFlow::Break(stop) => self.keep_better(stop),
                _ if spent + self.ascent.work() > self.allowance => self.keep_first(),
                ControlFlow::Continue(()) => {}
            },
        }
        match self.stage {
            Stage::Stopped(stop) => ControlFlow::Break(stop),
            _ => ControlFlow::Continue(()),
        }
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
        let spent = match &self.stage {
            Stage::Stopped(_) => return 1.0,
            Stage::FromEmpty if self.tries_both_ends => {
                return FIRST_PROGRESS * self.ascent.progress();
            }
            Stage::FromEmpty => return self.ascent.progress(),
            Stage::Thinning(thinning) => thinning.work(),
            Stage::Finishing { spent } => spent + self.ascent.work(),
        };
        FIRST_PROGRESS + (1.0 - FIRST_PROGRESS) * (spent / self.allowance).min(1.0)
    }

    /// The best summit so far or, before the first, the model as it stands.
    pub fn model(&self) -> RvmModel {
        self.first.as_ref().map_or_else(|| self.ascent.model(), |first| first.model.clone())
    }

    /// The columns of [`model`](Self::model).
    pub(crate) fn kept(&self) -> &[usize] {
        self.first.as_ref().map_or_else(|| self.ascent.kept(), |first| first.model.kept())
    }

    /// `None` if a second climb is not wanted, not needed or too dear.
    fn start_thinning(&mut self) -> Option<Thinning> {
        let is_open = self.tries_both_ends && self.ascent.steps_left > 0;
        let first = self.ascent.best().filter(|first| is_open && !first.is_recovery)?;
        self.allowance = FREE_WORK + SHARE_OF_FIRST * self.ascent.work();
        let thinning = Thinning::new(self.ascent.problem(), THINNING_SHARE * self.allowance)?;
        self.first = Some(first.clone());
        Some(thinning)
    }

    fn keep_first(&mut self) {
        self.stage =
            Stage::Stopped(self.first.as_ref().map_or(Stop::StepLimit, |first| first.stop));
    }

    fn keep_better(&mut self, second_stop: Stop) {
        let rivals = self.ascent.best().zip(self.first.as_ref());
        if rivals.is_some_and(|(second, first)| second.displaces(first)) {
            (self.first, self.stage) = (None, Stage::Stopped(second_stop));
        } else {
            self.keep_first();
        }
    }
}
