//! All that is shown of a fit. Its points are thinned, so that it stays small.

use serde::{Deserialize, Serialize};
use sparse_bayes::{Basis, Dataset, Error, FittedModel, Model, Task};

use super::fitting::Fitted;
use super::kept_list::kept_list;
use super::study::Work;
use super::verdict::{verdict, when_pinned};
use super::weights::Kept;
use crate::chapters::{KeptList, Verdict};
use crate::figure::{Axis, Point};
use crate::notation::{cut, shorten};
use crate::numerics::linspace;

/// More dots than this would hide each other and slow the page, so rows are thinned evenly.
pub const MOST_DOTS: usize = 1200;

#[derive(Clone, Serialize, Deserialize)]
pub struct FitSummary {
    pub classes: Vec<String>,
    /// Rows or columns.
    pub kept: usize,
    pub width: Option<f64>,
    pub noise_sd: Option<f64>,
    pub log_evidence: Option<f64>,
    pub is_variational: bool,
    pub is_standardized: bool,
    pub stopped_after: Option<usize>,
    pub test_error: f64,
    pub verdict: Verdict,
    pub when_pinned: String,
    /// Fitted and held out.
    pub rows: [usize; 2],
    pub likeness: Likeness,
    pub picture: Kept,
    pub list: KeptList,
}

#[derive(Clone, Serialize, Deserialize)]
pub enum Likeness {
    Numbers(Scatter),
    /// Held-out rows, counted by their class and then by the class predicted.
    Classes(Vec<usize>),
}

/// The target against its one input, or else the predictions against the target.
#[derive(Clone, Serialize, Deserialize)]
pub struct Scatter {
    pub spans: [Span; 2],
    pub fitted: Vec<Point>,
    pub held_out: Vec<Point>,
    pub kept: Vec<Point>,
    /// Over one input: the input, the prediction and its sd.
    pub curve: Vec<[f64; 3]>,
}

/// An axis with room for some values.
#[derive(Clone, Serialize, Deserialize)]
pub struct Span {
    pub title: String,
    pub ends: [f64; 2],
}

impl Span {
    pub fn of(title: &str, values: &mut dyn Iterator<Item = f64>) -> Self {
        let [lo, hi] =
            values.fold([f64::INFINITY, f64::NEG_INFINITY], |[lo, hi], x| [lo.min(x), hi.max(x)]);
        let margin = if hi > lo { 0.06 * (hi - lo) } else { lo.abs().max(1.0) };
        Self { title: shorten(title), ends: [lo - margin, hi + margin] }
    }

    pub fn axis(&self) -> Axis {
        Axis::linear(&self.title, self.ends[0]..self.ends[1])
    }
}

impl FitSummary {
    pub fn new(work: &Work, Fitted { model, stopped_after }: &Fitted) -> Result<Self, Error> {
        let Work { train, test, .. } = work;
        let test_error = model.error(test)?;
        Ok(Self {
            classes: model.classes().iter().map(|class| cut(class, 200)).collect(),
            kept: model.kept().len(),
            width: model.width(),
            noise_sd: model.noise_sd(),
            log_evidence: model.log_evidence(),
            is_variational: model.model() == Model::Variational,
            is_standardized: model.is_standardized(),
            stopped_after: *stopped_after,
            test_error,
            verdict: verdict(work, model, test_error),
            when_pinned: when_pinned(train, model, test_error),
            rows: [train.rows(), test.rows()],
            likeness: match train.task() {
                Task::Regression => Likeness::Numbers(scatter(train, test, model)?),
                _ => Likeness::Classes(confusion(test, model)?),
            },
            picture: Kept::of(train, model),
            list: kept_list(work, model),
        })
    }
}

pub fn thinned(points: &[Point]) -> Vec<Point> {
    points.iter().copied().step_by(points.len().div_ceil(MOST_DOTS).max(1)).collect()
}

fn scatter(train: &Dataset, test: &Dataset, model: &FittedModel) -> Result<Scatter, Error> {
    let is_curve = train.dimension() == 1;
    let points = |data: &Dataset| {
        let point = |(row, &target): (usize, &f64)| match data.input(row) {
            &[x] => Ok([x, target]),
            input => Ok([target, model.predict(input)?.value]),
        };
        data.targets().iter().enumerate().map(point).collect::<Result<Vec<Point>, Error>>()
    };
    let (fitted, held_out) = (points(train)?, points(test)?);
    let names = match train.input_names() {
        [input] => [input, train.target_name()],
        _ => [train.target_name(), "predicted"],
    };
    let spans = [0, 1].map(|i| {
        // A prediction is judged by its distance from the diagonal, so both axes then hold both.
        let own = |at: &Point| if is_curve { [at[i]; 2] } else { *at };
        Span::of(names[i], &mut fitted.iter().chain(&held_out).flat_map(own))
    });
    let curve = linspace(spans[0].ends[0], spans[0].ends[1], if is_curve { 160 } else { 0 })
        .filter_map(|x| model.predict(&[x]).ok().map(|at| [x, at.value, at.sd.unwrap_or(0.0)]));
    let rows = if model.basis() == Basis::Kernel { model.kept() } else { &[] };
    Ok(Scatter {
        curve: curve.collect(),
        kept: thinned(&Vec::from_iter(rows.iter().map(|&row| fitted[row]))),
        fitted: thinned(&fitted),
        held_out: thinned(&held_out),
        spans,
    })
}

fn confusion(test: &Dataset, model: &FittedModel) -> Result<Vec<usize>, Error> {
    let classes = model.classes();
    let mut counts = vec![0; classes.len().pow(2)];
    for (&label, estimate) in test.labels().iter().zip(model.predict_all(test)?) {
        let actual = classes.iter().position(|name| *name == test.classes()[label]);
        if let Some((actual, predicted)) = actual.zip(estimate.class) {
            counts[actual * classes.len() + predicted] += 1;
        }
    }
    Ok(counts)
}
