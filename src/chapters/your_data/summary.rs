//! All that is shown of a fit. Its size does not grow with the table.

use serde::{Deserialize, Serialize};

use super::verdict::verdict;
use crate::chapters::Verdict;
use crate::chapters::shared::fits::Trial;
use crate::figure::Point;
use crate::notation::shorten;
use crate::numerics::{linspace, mean_and_sd};
use crate::{Basis, Dataset, Error, FittedModel, Machine, Task};

/// More dots than this would hide each other and slow the page, so rows are thinned evenly.
pub const MOST_DOTS: usize = 1200;
const MOST_NAMED: usize = 12;

#[derive(Clone, Serialize, Deserialize)]
pub struct FitSummary {
    pub model: FittedModel,
    pub test_error: f64,
    pub verdict: Verdict,
    /// Fitted and held out.
    pub rows: [usize; 2],
    pub likeness: Likeness,
    pub weights: Weights,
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

/// The weight of every kept row or column, over all machines.
#[derive(Clone, Serialize, Deserialize)]
pub struct Weights {
    pub spans: [Span; 2],
    /// The rows or columns to choose from.
    pub offered: usize,
    /// For each machine.
    pub tips: Vec<Vec<Point>>,
    pub heaviest: Vec<(String, Point)>,
}

/// An axis with room for some values.
#[derive(Clone, Serialize, Deserialize)]
pub struct Span {
    pub title: String,
    pub ends: [f64; 2],
}

impl Span {
    fn of(title: &str, values: &mut dyn Iterator<Item = f64>) -> Self {
        let [lo, hi] =
            values.fold([f64::INFINITY, f64::NEG_INFINITY], |[lo, hi], x| [lo.min(x), hi.max(x)]);
        let margin = if hi > lo { 0.06 * (hi - lo) } else { lo.abs().max(1.0) };
        Self { title: shorten(title), ends: [lo - margin, hi + margin] }
    }
}

impl FitSummary {
    pub fn new(Trial { train, test, .. }: Trial, model: FittedModel) -> Result<Self, Error> {
        let test_error = model.error(&test)?;
        Ok(Self {
            test_error,
            verdict: verdict(&train, &test, &model, test_error),
            rows: [train.rows(), test.rows()],
            likeness: match train.task() {
                Task::Regression => Likeness::Numbers(scatter(&train, &test, &model)?),
                _ => Likeness::Classes(confusion(&test, &model)?),
            },
            weights: weights(&train, &model),
            model,
        })
    }
}

fn thinned(points: &[Point]) -> Vec<Point> {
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
    let spans =
        [0, 1].map(|i| Span::of(names[i], &mut fitted.iter().chain(&held_out).map(|at| at[i])));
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

fn weights(train: &Dataset, model: &FittedModel) -> Weights {
    let by_row = model.basis() == Basis::Kernel;
    let (noun, title, offered) = if by_row {
        ("row", "weight", train.rows())
    } else {
        ("column", "weight × the column’s sd", train.dimension())
    };
    let place = |index: usize| 1.0 + if by_row { train.source_rows()[index] } else { index } as f64;
    // A column's weight says how much it matters only once its units are taken out.
    let column_sd =
        |index: usize| mean_and_sd((0..train.rows()).map(|row| train.input(row)[index])).1;
    let (mut indices, mut tips) = (Vec::new(), Vec::new());
    for machine in model.machines() {
        for (&index, weight) in machine.kept().iter().zip(machine.weights()) {
            indices.push(index);
            tips.push([place(index), weight * if by_row { 1.0 } else { column_sd(index) }]);
        }
    }

    let mut by_size = Vec::from_iter(0..tips.len());
    by_size.sort_by(|&one, &other| tips[other][1].abs().total_cmp(&tips[one][1].abs()));
    let mut heaviest: Vec<(String, Point)> = Vec::new();
    for (index, tip) in by_size.into_iter().map(|tip| (indices[tip], tips[tip])) {
        if heaviest.len() < MOST_NAMED && heaviest.iter().all(|(_, named)| named[0] != tip[0]) {
            let name =
                if by_row { tip[0].to_string() } else { shorten(&train.input_names()[index]) };
            heaviest.push((name, tip));
        }
    }
    let spans = [
        Span::of(noun, &mut (0..offered).map(place).chain([0.0])),
        Span::of(title, &mut tips.iter().map(|tip| tip[1]).chain([0.0])),
    ];
    let stride = tips.len().div_ceil(MOST_DOTS).max(1);
    let mut rest = tips.into_iter();
    let of_machine = |machine: &Machine| {
        Vec::from_iter(rest.by_ref().take(machine.kept().len()))
            .into_iter()
            .step_by(stride)
            .collect()
    };
    Weights { spans, offered, tips: model.machines().iter().map(of_machine).collect(), heaviest }
}
