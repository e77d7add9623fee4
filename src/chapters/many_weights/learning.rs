//! A whole fit as a job, recorded so that it can be played and scrubbed.

use std::cell::OnceCell;
use std::ops::ControlFlow;

use serde::{Deserialize, Serialize};
use sparse_bayes::{Error, Method, MoveKind, Noise, Prior, Sbl, SblOptions, Stop};

use super::problem::Problem;
use crate::cache::Cache;
use crate::data::synthetic::SINC_REACH;
use crate::jobs::{Job, JobStatus};
use crate::numerics::{linspace, milestones};

/// Every step up to this one is recorded, and after it only the milestones.
const EVERY_STEP: usize = 400;
const CURVE_POINTS: usize = 81;

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct Learning {
    pub problem: Problem,
    pub method: Method,
    /// Whether the sequential rule starts from every column. The others always do.
    pub starts_full: bool,
    pub a: f64,
    pub b: f64,
    /// c and d, unless the noise is given.
    pub noise_prior: Option<(f64, f64)>,
}

#[derive(Serialize, Deserialize)]
pub struct Frame {
    pub step: usize,
    pub gamma: Vec<f64>,
    pub mean: Vec<f64>,
    pub noise_variance: f64,
    pub objective: f64,
    pub last_move: Option<(MoveKind, Option<usize>)>,
    /// Worked out only for the frames that are shown.
    #[serde(skip)]
    curve: OnceCell<Vec<[f64; 3]>>,
    #[serde(skip)]
    signal_to_noise: OnceCell<Vec<f64>>,
}

impl Frame {
    fn of(learner: &Sbl) -> Self {
        Self {
            step: learner.steps(),
            gamma: learner.gamma(),
            mean: learner.mean(),
            noise_variance: learner.noise_variance(),
            objective: learner.objective(),
            last_move: learner.last_move().map(|made| (made.kind, made.column)),
            curve: OnceCell::new(),
            signal_to_noise: OnceCell::new(),
        }
    }

    /// For the sinc that was fitted: inputs, each with the predictive mean and standard deviation.
    pub fn curve(&self, problem: Problem) -> &[[f64; 3]] {
        let predictions = || -> Result<_, Error> {
            let (posterior, (centres, _)) = (self.learner(problem)?, problem.points());
            let at = |x: f64| {
                let prediction = posterior.predict(|column| Problem::kernel(x, centres[column]));
                [x, prediction.mean, prediction.variance.sqrt()]
            };
            Ok(linspace(-SINC_REACH, SINC_REACH, CURVE_POINTS).map(at).collect())
        };
        self.curve.get_or_init(|| predictions().unwrap_or_default())
    }

    /// Each column's `|q|/√s`, given all the others.
    pub fn signal_to_noise(&self, problem: Problem) -> &[f64] {
        let ratios = |learner: Sbl| {
            let ratio =
                |j| learner.sparsity_and_quality(j).map_or(0.0, |(s, q)| q.abs() / s.sqrt());
            (0..self.gamma.len()).map(ratio).collect()
        };
        self.signal_to_noise.get_or_init(|| self.learner(problem).map(ratios).unwrap_or_default())
    }

    /// One that stands where this frame does.
    fn learner(&self, problem: Problem) -> Result<Sbl, Error> {
        let (design, t) = problem.design_and_targets()?;
        Sbl::new(
            &design,
            &t,
            SblOptions::default().noise(Noise::given(self.noise_variance)?).start(&self.gamma),
        )
    }

    pub fn kept(&self) -> impl Iterator<Item = usize> {
        (0..self.gamma.len()).filter(|&j| self.gamma[j] > 0.0)
    }
}

#[derive(Serialize, Deserialize)]
pub struct Recording {
    /// Never empty.
    pub frames: Vec<Frame>,
    pub stop: Stop,
}

impl Job for Learning {
    const NAME: &str = "learning";
    /// Or why the learner refused the settings.
    type Outcome = Result<Recording, String>;

    fn start(self, _: Cache) -> impl FnMut() -> JobStatus<Self::Outcome> {
        let mut started = self.learner().map_err(|refusal| refusal.to_string());
        let mut frames: Vec<Frame> = Vec::new();
        let mut due = milestones(EVERY_STEP).peekable();
        move || {
            let learner = match &mut started {
                Ok(learner) => learner,
                Err(refusal) => return JobStatus::Break(Err(refusal.clone())),
            };
            if due.next_if_eq(&learner.steps()).is_some() {
                frames.push(Frame::of(learner));
            }
            let ControlFlow::Break(stop) = learner.step() else {
                // The number of steps is not known ahead, so this only ever approaches 1.
                return JobStatus::Continue(1.0 - 200.0 / (200 + learner.steps()) as f64);
            };
            if frames.last().is_none_or(|frame| frame.step < learner.steps()) {
                frames.push(Frame::of(learner));
            }
            JobStatus::Break(Ok(Recording { frames: std::mem::take(&mut frames), stop }))
        }
    }
}

impl Learning {
    fn learner(self) -> Result<Sbl, Error> {
        let (design, t) = self.problem.design_and_targets()?;
        let noise = match self.noise_prior {
            Some((c, d)) => Noise::learned(c, d)?,
            None => Noise::given(self.problem.noise_sd.powi(2))?,
        };
        let options = SblOptions::default().prior(Prior::new(self.a, self.b)?).noise(noise);
        let learner = Sbl::new(&design, &t, options.clone().method(self.method))?;
        if self.method != Method::Sequential || !self.starts_full || learner.stop().is_some() {
            return Ok(learner);
        }
        let where_em_starts = Sbl::new(&design, &t, options.clone().method(Method::Em))?.gamma();
        Sbl::new(&design, &t, options.start(&where_em_starts))
    }
}
