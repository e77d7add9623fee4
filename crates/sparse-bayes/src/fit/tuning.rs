//! Choosing the width, and the SVM's `C` and `ε`, by cross-validation.
//!
//! The evidence is not used: it rewards kernels so narrow that each row explains its own noise.

use std::ops::ControlFlow;

use super::folds::{FOLDS, Folds, Score, Trial, sample};
use super::options::{Basis, FitOptions, Model};
use super::tasks::Pace;
use super::training::settle;
use crate::dataset::{Dataset, Task};
use crate::error::Error;
use crate::numerics::squared_distance;
use crate::predictor::Scaling;

/// The first width tried, in root mean square distances between rows. Each next one is half.
const WIDEST: f64 = 4.0;
const MAX_HALVINGS: i32 = 10;
/// Halving ends once the loss is this many times the best: narrower is worse still, and slow.
pub const PAST_THE_BEST: f64 = 1.5;
/// Multiples of the default `C` tried at each width, since wide kernels need more.
const COSTS: [f64; 3] = [0.3, 3.0, 30.0];
/// Multiples of the best width, `C` and `ε` so far, tried in turn at the end.
const FINER_WIDTHS: [f64; 2] = [std::f64::consts::SQRT_2, std::f64::consts::FRAC_1_SQRT_2];
const FINER_COSTS: [f64; 2] = [1.0 / 3.0, 3.0];
const FINER_EPSILONS: [f64; 3] = [3.5, 2.0, 0.4];
/// A later candidate must cut the loss by this share, so that rounding never decides.
const IMPROVEMENT: f64 = 1e-6;

pub struct Tuning {
    folds: Folds,
    free: Free,
    defaults: FitOptions,
    /// The rounds to come and the candidates left in this round, both last first.
    rounds: Vec<Round>,
    round_count: usize,
    candidates: Vec<FitOptions>,
    candidate_count: usize,
    round_loss: f64,
    trial: Option<Trial>,
    best: Option<Score>,
}

#[derive(Clone, Copy)]
struct Free {
    width: bool,
    cost: bool,
    epsilon: bool,
}

#[derive(Clone, Copy)]
enum Round {
    Coarse { width: Option<f64> },
    Epsilon,
    Width,
    Cost,
}

impl Tuning {
    /// `None` if there are too few rows to choose by, or nothing to choose and no need of a score.
    pub fn new(data: &Dataset, options: FitOptions, needs_score: bool) -> Option<Self> {
        let tune_svm = options.tune_svm && options.model == Model::Svm;
        let free = Free {
            width: options.basis == Basis::Kernel && options.width.is_none(),
            cost: tune_svm && options.cost.is_none(),
            epsilon: tune_svm && options.epsilon.is_none() && data.task() == Task::Regression,
        };
        if !(free.width || free.cost || free.epsilon || needs_score) {
            return None;
        }
        let (sample, folds) = (sample(data, &options), Folds::of_sample(data, &options));
        let scaling = Scaling::new(data, &options);
        let defaults = settle(data, options, &scaling);
        let widths = match defaults.width.filter(|_| free.width) {
            Some(typical) => coarse_widths(
                typical,
                &scaling.apply(data.select(&sample).inputs()),
                data.dimension(),
            ),
            None => vec![defaults.width],
        };
        let finer =
            [(free.epsilon, Round::Epsilon), (free.width, Round::Width), (free.cost, Round::Cost)];
        let finer = finer.into_iter().filter_map(|(is_free, round)| is_free.then_some(round));
        let rounds: Vec<Round> =
            widths.into_iter().map(|width| Round::Coarse { width }).chain(finer).rev().collect();
        (!folds.is_empty()).then_some(Self {
            folds,
            free,
            defaults,
            round_count: rounds.len(),
            rounds,
            candidates: Vec::new(),
            candidate_count: 0,
            round_loss: f64::INFINITY,
            trial: None,
            best: None,
        })
    }

    fn loss(&self) -> f64 {
        self.best.as_ref().map_or(f64::INFINITY, |best| best.loss)
    }

    /// The share done, or the best settings' score.
    pub fn step(&mut self, pace: Pace) -> Result<ControlFlow<Score, f64>, Error> {
        let hopeless = PAST_THE_BEST * self.loss();
        if let Some(trial) = &mut self.trial {
            if let Some(score) = trial.step(pace, hopeless)? {
                self.end_trial(score);
            }
        } else if let Some(options) = self.candidates.pop() {
            self.trial = Some(self.folds.trial(options));
        } else if !self.start_round() {
            let unscored = Score { options: self.defaults, loss: f64::INFINITY, folds: Vec::new() };
            return Ok(ControlFlow::Break(self.best.take().unwrap_or(unscored)));
        }
        Ok(ControlFlow::Continue(self.progress()))
    }

    fn end_trial(&mut self, score: Score) {
        (self.trial, self.round_loss) = (None, self.round_loss.min(score.loss));
        if score.loss < (1.0 - IMPROVEMENT) * self.loss() {
            self.best = Some(score);
        }
    }

    fn start_round(&mut self) -> bool {
        if self.round_loss > PAST_THE_BEST * self.loss() {
            self.rounds.retain(|round| !matches!(round, Round::Coarse { .. }));
        }
        let Some(round) = self.rounds.pop() else { return false };
        let (best, defaults) =
            (self.best.as_ref().map_or(self.defaults, |best| best.options), self.defaults);
        let times = |value: Option<f64>, factor: f64| value.map(|value| value * factor);
        self.candidates = match round {
            Round::Coarse { width } if self.free.cost => {
                COSTS.map(|factor| defaults.width(width).cost(times(defaults.cost, factor))).into()
            }
            Round::Coarse { width } => vec![defaults.width(width)],
            Round::Epsilon => {
                FINER_EPSILONS.map(|factor| best.epsilon(times(best.epsilon, factor))).into()
            }
            Round::Width => FINER_WIDTHS.map(|factor| best.width(times(best.width, factor))).into(),
            Round::Cost => FINER_COSTS.map(|factor| best.cost(times(best.cost, factor))).into(),
        };
        self.candidates.reverse();
        (self.candidate_count, self.round_loss) = (self.candidates.len(), f64::INFINITY);
        true
    }

    fn progress(&self) -> f64 {
        let trial_left = self.trial.as_ref().map_or(0.0, |trial| 1.0 - trial.share_done());
        let round_left =
            (self.candidates.len() as f64 + trial_left) / self.candidate_count.max(1) as f64;
        1.0 - (self.rounds.len() as f64 + round_left) / self.round_count as f64
    }
}

/// Halving widths, down to about where a kernel no longer reaches its row's nearest neighbour.
fn coarse_widths(typical: f64, points: &[f64], dimension: usize) -> Vec<Option<f64>> {
    let rows = points.chunks_exact(dimension);
    let nearest = |row: &[f64]| {
        let distances = rows.clone().map(|other| squared_distance(row, other));
        distances.filter(|&distance| distance > 0.0).fold(f64::INFINITY, f64::min).sqrt()
    };
    let mut gaps: Vec<f64> = rows.clone().step_by(FOLDS).map(nearest).collect();
    gaps.sort_by(f64::total_cmp);
    let narrowest = gaps[gaps.len() / 2].min(typical / 2.0);
    let widths = (0..=MAX_HALVINGS).map(|halvings| WIDEST * typical / 2_f64.powi(halvings));
    widths.take_while(|&width| width >= narrowest).map(Some).collect()
}
