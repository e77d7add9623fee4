//! Choosing the width, and the SVM's `C` and `ε`, by cross-validation.
//!
//! The evidence is not used: it rewards kernels so narrow that each row explains its own noise.

use std::ops::ControlFlow;
use std::sync::Arc;

use super::options::{Basis, FitOptions, Model};
use super::tasks::{Pace, Stepped, Tasks};
use super::training::{Training, machine_count, settle};
use crate::dataset::{Dataset, Task, evenly};
use crate::error::Error;
use crate::numerics::squared_distance;
use crate::predictor::Scaling;
use crate::predictor::{Estimate, FittedModel};

const FOLDS: usize = 5;
/// With many classes each fold costs many machines, so as few as this are scored.
const MIN_SCORED_FOLDS: usize = 2;
/// The search makes dozens of fits, so it looks at no more rows than this.
const SAMPLE_ROWS: usize = 500;
/// The first width tried, in root mean square distances between rows. Each next one is half.
const WIDEST: f64 = 4.0;
const MAX_HALVINGS: i32 = 10;
/// Halving ends once the loss is this many times the best: narrower is worse still, and slow.
const PAST_THE_BEST: f64 = 1.5;
/// Multiples of the default `C` tried at each width, since wide kernels need more.
const COSTS: [f64; 3] = [0.3, 3.0, 30.0];
/// Multiples of the best width, `C` and `ε` so far, tried in turn at the end.
const FINER_WIDTHS: [f64; 2] = [std::f64::consts::SQRT_2, std::f64::consts::FRAC_1_SQRT_2];
const FINER_COSTS: [f64; 2] = [1.0 / 3.0, 3.0];
const FINER_EPSILONS: [f64; 3] = [3.5, 2.0, 0.4];
/// A later candidate must cut the loss by this share, so that rounding never decides.
const IMPROVEMENT: f64 = 1e-6;
/// The SVM's margins only decide between settings with about as many errors.
const MARGIN_WEIGHT: f64 = 0.1;

pub struct Tuning {
    /// Rows to train on and rows to score.
    folds: Vec<Arc<(Dataset, Dataset)>>,
    model: Model,
    free: Free,
    defaults: FitOptions,
    /// The rounds to come and the candidates left in this round, both last first.
    rounds: Vec<Round>,
    round_count: usize,
    candidates: Vec<FitOptions>,
    candidate_count: usize,
    round_loss: f64,
    trial: Option<Trial>,
    best: (f64, FitOptions),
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

/// One candidate on its way through the folds.
struct Trial {
    options: FitOptions,
    folds: Tasks<Fold>,
}

struct Fold {
    rows: Arc<(Dataset, Dataset)>,
    options: FitOptions,
    training: Option<Training>,
}

impl Stepped for Fold {
    /// The loss on the rows held out.
    type Outcome = f64;

    fn step(&mut self) -> Result<Option<f64>, Error> {
        let (fitted, held_out) = &*self.rows;
        let training =
            self.training.get_or_insert_with(|| Training::new(fitted.clone(), self.options));
        training.step(Pace::Step)?.break_value().map(|model| loss(&model, held_out)).transpose()
    }
}

impl Trial {
    /// Once it is known. Losses only add up, so the other folds cannot save one beyond `hopeless`.
    fn loss(&self, hopeless: f64) -> Result<Option<f64>, Error> {
        let mut sum = 0.0;
        for (scored, loss) in (1..).zip(self.folds.outcomes()) {
            sum += loss?;
            if scored == self.folds.slots.len() || sum > hopeless || sum.is_nan() {
                return Ok(Some(sum));
            }
        }
        Ok(None)
    }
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
        let shuffled = data.strata(options.seed).concat();
        let sample: Vec<usize> = evenly(&shuffled, SAMPLE_ROWS.min(data.rows())).collect();
        let folds = folds(data, &sample, &options);
        let scaling = Scaling::new(data, &options);
        let mut defaults = settle(data, options, &scaling);
        if defaults.model == Model::Variational {
            // The sequential machine suits the same widths, at a fraction of the cost.
            defaults.model = Model::Rvm;
        }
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
            folds: folds.into_iter().map(Arc::new).collect(),
            model: options.model,
            free,
            defaults,
            round_count: rounds.len(),
            rounds,
            candidates: Vec::new(),
            candidate_count: 0,
            round_loss: f64::INFINITY,
            trial: None,
            best: (f64::INFINITY, defaults),
        })
    }

    /// The loss of the best settings so far.
    pub fn loss(&self) -> f64 {
        self.best.0
    }

    /// The share done, or the best settings.
    pub fn step(&mut self, pace: Pace) -> Result<ControlFlow<FitOptions, f64>, Error> {
        if let Some(trial) = &mut self.trial {
            trial.folds.advance(pace, 0);
            if let Some(loss) = trial.loss(PAST_THE_BEST * self.best.0)? {
                self.end_trial(loss);
            }
        } else if let Some(options) = self.candidates.pop() {
            let fold = |rows| Fold { rows: Arc::clone(rows), options, training: None };
            self.trial = Some(Trial { options, folds: Tasks::new(self.folds.iter().map(fold)) });
        } else if !self.start_round() {
            return Ok(ControlFlow::Break(FitOptions { model: self.model, ..self.best.1 }));
        }
        Ok(ControlFlow::Continue(self.progress()))
    }

    fn end_trial(&mut self, loss: f64) {
        let Some(Trial { options, .. }) = self.trial.take() else { return };
        self.round_loss = self.round_loss.min(loss);
        if loss < (1.0 - IMPROVEMENT) * self.best.0 {
            self.best = (loss, options);
        }
    }

    fn start_round(&mut self) -> bool {
        if self.round_loss > PAST_THE_BEST * self.best.0 {
            self.rounds.retain(|round| !matches!(round, Round::Coarse { .. }));
        }
        let Some(round) = self.rounds.pop() else { return false };
        let (best, defaults) = (self.best.1, self.defaults);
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
        let trial_left = self.trial.as_ref().map_or(0.0, |trial| {
            1.0 - trial.folds.outcomes().count() as f64 / self.folds.len() as f64
        });
        let round_left =
            (self.candidates.len() as f64 + trial_left) / self.candidate_count.max(1) as f64;
        1.0 - (self.rounds.len() as f64 + round_left) / self.round_count as f64
    }
}

/// The folds of the sampled rows that leave enough to train on.
fn folds(data: &Dataset, sample: &[usize], options: &FitOptions) -> Vec<(Dataset, Dataset)> {
    let part = |fold: usize, held_out: bool| {
        let places = (0..sample.len()).filter(|place| (place % FOLDS == fold) == held_out);
        data.select(&places.map(|place| sample[place]).collect::<Vec<_>>())
    };
    let all = (0..FOLDS.min(sample.len())).map(|fold| (part(fold, false), part(fold, true)));
    let scored = (MIN_SCORED_FOLDS * FOLDS / machine_count(data)).max(MIN_SCORED_FOLDS);
    all.filter(|(training, _)| options.check(training).is_ok()).take(scored).collect()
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

/// Summed over the rows: squared error, Brier's score, or the SVM's count of errors.
fn loss(model: &FittedModel, data: &Dataset) -> Result<f64, Error> {
    let row_loss = |(row, estimate): (usize, &Estimate)| {
        let Some(&label) = data.labels().get(row) else {
            return (estimate.value - data.targets()[row]).powi(2);
        };
        let own = model.classes().iter().position(|class| *class == data.classes()[label]);
        let own_score = own.map_or(0.0, |class| estimate.scores[class]);
        if model.model() == Model::Svm {
            f64::from(estimate.class != own) + MARGIN_WEIGHT * (1.0 - own_score.clamp(-1.0, 1.0))
        } else {
            1.0 - 2.0 * own_score + estimate.scores.iter().map(|p| p * p).sum::<f64>()
        }
    };
    Ok(model.predict_all(data)?.iter().enumerate().map(row_loss).sum())
}
