//! Adjusting a sample's width to the whole of a large table.
//!
//! More rows can pay for the large weights of a wider kernel, or resolve what only a narrower one can follow.

use std::ops::ControlFlow;

use super::folds::{Folds, Score, Trial, Tried, is_large};
use super::options::FitOptions;
use super::tasks::Pace;
use crate::dataset::Dataset;
use crate::error::Error;
use crate::numerics::{dot, squared_distance};

/// From one width to the next.
const STRIDE: f64 = 1.6;
/// Each takes about a quarter of the final fit's time.
const MOST_TRIALS: usize = 5;
/// A trial with no more vectors than this is quick, and counts for half.
const QUICK_VECTORS: f64 = 50.0;
/// A trial is given up once it holds more vectors than this, and so many times as many as the best.
const FEW_VECTORS: f64 = 150.0;
const CROWDED: f64 = 1.75;
/// Another width must cut the loss by this share.
const IMPROVEMENT: f64 = 0.01;
/// One that raises it by less than this share is no sign that narrower ones are worse.
const LEVEL: f64 = 0.1;
/// Each of so many held-out rows is compared with so many neighbours, which must agree by so many standard errors.
const COMPARED_ROWS: usize = 2000;
const NEIGHBOURS: usize = 8;
const STANDARD_ERRORS: f64 = 3.0;

pub struct WidthClimb {
    folds: Folds,
    start: FitOptions,
    trial: Trial,
    /// The present trial's width, in strides from the sample's.
    place: i32,
    best: Option<(i32, Score)>,
    /// In trials.
    spent: f64,
    /// Once it has been asked.
    leaves_detail: Option<bool>,
}

impl WidthClimb {
    /// `None` unless the table is large.
    pub fn new(data: &Dataset, start: FitOptions) -> Option<Self> {
        let folds =
            is_large(data).then(|| Folds::of_whole(data, &start)).filter(|it| !it.is_empty())?;
        Some(Self {
            trial: folds.trial(start),
            folds,
            start,
            place: 0,
            best: None,
            spent: 0.0,
            leaves_detail: None,
        })
    }

    /// The share done, or the best settings' score.
    pub fn step(&mut self, pace: Pace) -> Result<ControlFlow<Score, f64>, Error> {
        let vectors = |score: &Score| score.mean_of(|tried| tried.model.vectors() as f64);
        let score = self.trial.step(pace, f64::INFINITY)?;
        let most = self
            .best
            .as_ref()
            .map_or(f64::INFINITY, |(_, best)| (CROWDED * vectors(best)).max(FEW_VECTORS));
        if score.is_none() && self.trial.held() as f64 <= most {
            return Ok(ControlFlow::Continue(self.spent / MOST_TRIALS as f64));
        }
        let is_quick = score.as_ref().is_some_and(|score| vectors(score) <= QUICK_VECTORS);
        self.spent += if is_quick { 0.5 } else { 1.0 };
        let loss = score.as_ref().map_or(f64::INFINITY, |score| score.loss);
        let (best_place, best) = match (self.best.take(), score) {
            (Some(best), _) if loss >= (1.0 - IMPROVEMENT) * best.1.loss || loss.is_nan() => best,
            (_, Some(score)) => (self.place, score),
            (_, None) => return Err(Error::Internal("the first width was given up".into())),
        };
        // Fine detail shows only below some width, so a level stretch is crossed while that is quick.
        let is_level = is_quick && loss <= (1.0 + LEVEL) * best.loss;
        let next = match self.place {
            place @ 0.. if place == best_place => Some(place + 1),
            1 => Some(-1),
            place @ ..0 if place == best_place => Some(place - 1),
            place @ ..0
                if is_level
                    && *self.leaves_detail.get_or_insert_with(|| leaves_detail(&best.folds[0])) =>
            {
                Some(place - 2)
            }
            _ => None,
        };
        let Some(next) = next.filter(|_| self.spent < MOST_TRIALS as f64) else {
            return Ok(ControlFlow::Break(best));
        };
        self.trial = self
            .folds
            .trial(self.start.width(self.start.width.map(|width| width * STRIDE.powi(next))));
        (self.place, self.best) = (next, Some((best_place, best)));
        Ok(ControlFlow::Continue(self.spent / MOST_TRIALS as f64))
    }
}

/// Whether neighbouring rows err alike, as they do where a narrower kernel has something to follow.
fn leaves_detail(tried: &Tried) -> bool {
    let (held_out, last) = (&tried.fold.held_out, tried.model.classes().len().checked_sub(1));
    let rows = held_out.rows().min(COMPARED_ROWS);
    let points = tried.model.scaled(&held_out.inputs()[..rows * held_out.dimension()]);
    let points = Vec::from_iter(points.chunks_exact(held_out.dimension()));
    let residual = |row: usize| match (held_out.targets().get(row), &tried.estimates[row]) {
        (Some(target), estimate) => target - estimate.value,
        (None, estimate) => f64::from(tried.class(row) == last) - f64::from(estimate.class == last),
    };
    let residuals = Vec::from_iter((0..rows).map(residual));
    let nearby = |row: usize| {
        let others = (0..rows).filter(|&other| other != row);
        let mut others = Vec::from_iter(
            others.map(|other| (squared_distance(points[row], points[other]), other)),
        );
        others.select_nth_unstable_by(NEIGHBOURS, |one, other| one.0.total_cmp(&other.0));
        others[..NEIGHBOURS].iter().map(|&(_, other)| residuals[other]).sum::<f64>()
    };
    let nearby = Vec::from_iter((0..rows).map(nearby));
    // Most pairs are each other's neighbours, and so count twice.
    let variance =
        2.0 * residuals.iter().zip(&nearby).map(|(own, near)| (own * near).powi(2)).sum::<f64>();
    dot(&residuals, &nearby) > STANDARD_ERRORS * variance.sqrt()
}
