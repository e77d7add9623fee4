//! Trying settings on rows that are held out.

use std::sync::Arc;

use super::options::{FitOptions, Model};
use super::tasks::{Pace, Slot, Stepped, Tasks};
use super::training::{Training, machine_count};
use crate::dataset::{Dataset, evenly};
use crate::error::Error;
use crate::predictor::{Estimate, FittedModel};

pub const FOLDS: usize = 5;
/// With many classes each fold costs many machines, so as few as this are scored.
const MIN_SCORED_FOLDS: usize = 2;
/// A search makes dozens of fits, so it looks at no more rows than this.
const SAMPLE_ROWS: usize = 500;
/// Beyond this a sample of that size no longer stands for the table.
const LARGE: usize = 750;
/// One large fold trains on half the rows, which takes about a quarter of the time, or on up to this many.
const CHEAP_ROWS: usize = 1000;
/// Scoring more rows than this would sharpen no choice.
const MOST_SCORED: usize = 5000;
/// The SVM's margins only decide between settings with about as many errors.
const MARGIN_WEIGHT: f64 = 0.1;

pub struct Fold {
    pub training: Dataset,
    pub held_out: Dataset,
}

impl Fold {
    /// A row whose category the training part lacks is not scored. The whole table has that
    /// category, so the row's error would be taken for noise.
    fn new(training: Dataset, held_out: Dataset) -> Self {
        let indicators = training.indicators();
        let is_seen = |j: usize| (0..training.rows()).any(|row| training.input(row)[j] == 1.0);
        let unseen =
            Vec::from_iter((0..indicators.len()).filter(|&j| indicators[j] && !is_seen(j)));
        let is_known = |&row: &usize| unseen.iter().all(|&j| held_out.input(row)[j] != 1.0);
        let known = Vec::from_iter((0..held_out.rows()).filter(is_known));
        let is_filtered = !unseen.is_empty() && 2 * known.len() > held_out.rows();
        Self { held_out: if is_filtered { held_out.select(&known) } else { held_out }, training }
    }
}

/// None if there are too few rows. The data must hold no copies.
#[derive(Clone)]
pub struct Folds(Vec<Arc<Fold>>);

pub fn is_large(data: &Dataset) -> bool {
    data.rows() > LARGE
}

/// In the classes' proportions.
pub fn sample(data: &Dataset, options: &FitOptions) -> Vec<usize> {
    evenly(&data.strata(options.seed).concat(), SAMPLE_ROWS.min(data.rows())).collect()
}

impl Folds {
    pub fn none() -> Self {
        Self(Vec::new())
    }

    /// Five folds of a sample.
    pub fn of_sample(data: &Dataset, options: &FitOptions) -> Self {
        let sample = sample(data, options);
        let part = |fold: usize, held_out: bool| {
            let places = (0..sample.len()).filter(|place| (place % FOLDS == fold) == held_out);
            data.select(&places.map(|place| sample[place]).collect::<Vec<_>>())
        };
        let all =
            (0..FOLDS.min(sample.len())).map(|fold| Fold::new(part(fold, false), part(fold, true)));
        let scored = (MIN_SCORED_FOLDS * FOLDS / machine_count(data)).max(MIN_SCORED_FOLDS);
        Self(
            all.filter(|fold| options.check(&fold.training).is_ok())
                .take(scored)
                .map(Arc::new)
                .collect(),
        )
    }

    /// Those that stand for the whole table: of a large one, a single fold.
    pub fn of_whole(data: &Dataset, options: &FitOptions) -> Self {
        if !is_large(data) {
            return Self::of_sample(data, options);
        }
        let (shuffled, rows) = (data.strata(options.seed).concat(), data.rows());
        let mut training =
            Vec::from_iter(evenly(&shuffled, (rows / 2).max(CHEAP_ROWS.min(3 * rows / 4))));
        training.sort_unstable();
        let rest =
            Vec::from_iter(shuffled.into_iter().filter(|row| training.binary_search(row).is_err()));
        let held_out = Vec::from_iter(evenly(&rest, MOST_SCORED.min(rest.len())));
        let fold = Fold::new(data.select(&training), data.select(&held_out));
        Self(Vec::from_iter(options.check(&fold.training).is_ok().then(|| fold.into())))
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn trial(&self, options: FitOptions) -> Trial {
        // The sequential machine suits the same settings, at a fraction of the cost.
        let stand_in =
            if options.model == Model::Variational { options.model(Model::Rvm) } else { options };
        let stand_in = FitOptions { is_for_a_fold: true, ..stand_in };
        let fit =
            |fold: &Arc<Fold>| FoldFit { fold: fold.clone(), options: stand_in, training: None };
        Trial { options, fits: Tasks::new(self.0.iter().map(fit)) }
    }
}

/// One candidate on its way through the folds.
pub struct Trial {
    options: FitOptions,
    fits: Tasks<FoldFit>,
}

struct FoldFit {
    fold: Arc<Fold>,
    options: FitOptions,
    training: Option<Training>,
}

/// A fold's model, and what it says of the rows held out.
pub struct Tried {
    pub fold: Arc<Fold>,
    pub model: FittedModel,
    pub estimates: Vec<Estimate>,
    losses: Vec<f64>,
}

/// How some settings did.
#[derive(Clone)]
pub struct Score {
    pub options: FitOptions,
    /// Summed over the rows: squared error, Brier's score, or the SVM's count of errors.
    pub loss: f64,
    pub folds: Vec<Arc<Tried>>,
}

impl Stepped for FoldFit {
    type Outcome = Arc<Tried>;

    fn step(&mut self) -> Result<Option<Arc<Tried>>, Error> {
        let Self { fold, options, training } = self;
        let training =
            training.get_or_insert_with(|| Training::new(fold.training.clone(), *options));
        let Some(model) = training.step(Pace::Step)?.break_value() else { return Ok(None) };
        let estimates = model.predict_all(&fold.held_out)?;
        let mut tried = Tried { fold: fold.clone(), model, estimates, losses: Vec::new() };
        tried.losses = (0..tried.estimates.len()).map(|row| tried.loss(row)).collect();
        Ok(Some(tried.into()))
    }
}

impl Tried {
    /// A held-out row's class among the model's, if that has it.
    pub fn class(&self, row: usize) -> Option<usize> {
        let rows = &self.fold.held_out;
        self.model.classes().iter().position(|class| *class == rows.classes()[rows.labels()[row]])
    }

    fn loss(&self, row: usize) -> f64 {
        let estimate = &self.estimates[row];
        if let Some(target) = self.fold.held_out.targets().get(row) {
            return (estimate.value - target).powi(2);
        }
        let own = self.class(row);
        let own_score = own.map_or(0.0, |class| estimate.scores[class]);
        if self.model.model() == Model::Svm {
            f64::from(estimate.class != own) + MARGIN_WEIGHT * (1.0 - own_score.clamp(-1.0, 1.0))
        } else {
            1.0 - 2.0 * own_score + estimate.scores.iter().map(|p| p * p).sum::<f64>()
        }
    }
}

impl Trial {
    /// The score, once it is known. Losses only add up, so the other folds cannot save one beyond `hopeless`.
    pub fn step(&mut self, pace: Pace, hopeless: f64) -> Result<Option<Score>, Error> {
        self.fits.advance(pace, 0);
        let mut score = Score { options: self.options, loss: 0.0, folds: Vec::new() };
        for tried in self.fits.outcomes() {
            let tried = tried?;
            score.loss += tried.losses.iter().sum::<f64>();
            score.folds.push(tried.clone());
            if score.folds.len() == self.fits.slots.len()
                || score.loss > hopeless
                || score.loss.is_nan()
            {
                return Ok(Some(score));
            }
        }
        Ok(None)
    }

    pub fn share_done(&self) -> f64 {
        self.fits.outcomes().count() as f64 / self.fits.slots.len() as f64
    }

    /// The most vectors that a fold's machines hold at present.
    pub fn held(&self) -> usize {
        let held = |slot: &Slot<FoldFit>| match slot {
            Slot::Working(fit) => fit.training.as_ref()?.held(),
            Slot::Done(_) => None,
        };
        self.fits.slots.iter().filter_map(held).max().unwrap_or(0)
    }
}

impl Score {
    /// Row by row.
    pub fn losses(&self) -> impl Iterator<Item = f64> + Clone {
        self.folds.iter().flat_map(|tried| tried.losses.iter().copied())
    }

    pub fn mean_loss(&self) -> f64 {
        self.loss / self.losses().count() as f64
    }

    /// The mean over the folds' models.
    pub fn mean_of(&self, value: impl Fn(&Tried) -> f64) -> f64 {
        self.folds.iter().map(|tried| value(tried)).sum::<f64>() / self.folds.len() as f64
    }
}
